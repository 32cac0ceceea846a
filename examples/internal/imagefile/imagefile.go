// Package imagefile reads and writes the examples' pictures.
package imagefile

import (
	"bytes"
	"fmt"
	"image"
	_ "image/jpeg" // for image.Decode
	"image/png"
	"log"
	"os"
)

// Read decodes PNG and JPEG files.
func Read(paths ...string) ([]image.Image, error) {
	var images []image.Image
	for _, path := range paths {
		data, err := os.ReadFile(path)
		if err != nil {
			return nil, err
		}
		img, _, err := image.Decode(bytes.NewReader(data))
		if err != nil {
			return nil, fmt.Errorf("%s: %w", path, err)
		}
		images = append(images, img)
	}
	return images, nil
}

// WritePNG encodes an image into a file.
func WritePNG(path string, img image.Image) error {
	var file bytes.Buffer
	if err := png.Encode(&file, img); err != nil {
		return err
	}
	return os.WriteFile(path, file.Bytes(), 0o666)
}

// Main is the main function of a command that writes a picture to the PNG that it is given.
func Main[Image image.Image](command string, picture func() (Image, error)) {
	log.SetFlags(0)
	if len(os.Args) != 2 {
		log.Fatalf("usage: %s OUT.png", command)
	}
	img, err := picture()
	if err == nil {
		err = WritePNG(os.Args[1], img)
	}
	if err != nil {
		log.Fatal(command, ": ", err)
	}
}
