package preview

import (
	"errors"
	"fmt"
	"image"
	_ "image/jpeg" // registers the format
	_ "image/png"  // registers the format
	"io"
	"os"
)

const maxPixels = 100_000_000

// Load reads a PNG or JPEG file. It refuses one of over 100 megapixels from
// its header, before decoding any.
func Load(path string) (image.Image, error) {
	f, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer f.Close()

	header, _, err := image.DecodeConfig(f)
	switch pixels := int64(header.Width) * int64(header.Height); {
	case errors.Is(err, image.ErrFormat):
		return nil, fmt.Errorf("%s is not a PNG or JPEG image", path)
	case err != nil:
		return nil, fmt.Errorf("%s: %w", path, err)
	case pixels == 0:
		return nil, fmt.Errorf("%s has no pixels", path)
	case pixels > maxPixels:
		return nil, fmt.Errorf("%s is %dx%d, over the limit of 100 megapixels: scale it down", path, header.Width, header.Height)
	}
	if _, err := f.Seek(0, io.SeekStart); err != nil {
		return nil, err
	}
	img, _, err := image.Decode(f)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return img, nil
}
