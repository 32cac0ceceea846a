package preview

import (
	"bytes"
	"encoding/binary"
	"hash/crc32"
	"image"
	"image/jpeg"
	"image/png"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

func TestLoad(t *testing.T) {
	small := image.NewGray(image.Rect(0, 0, 3, 2))
	var asPNG, asJPEG bytes.Buffer
	if err := png.Encode(&asPNG, small); err != nil {
		t.Fatal(err)
	}
	if err := jpeg.Encode(&asJPEG, small, nil); err != nil {
		t.Fatal(err)
	}
	// A header alone: decoding it would fail in another way.
	huge := slices.Clone(asPNG.Bytes()[:33])
	binary.BigEndian.PutUint32(huge[16:], 10001)
	binary.BigEndian.PutUint32(huge[20:], 10000)
	binary.BigEndian.PutUint32(huge[29:], crc32.ChecksumIEEE(huge[12:29]))

	for _, tt := range []struct {
		what string
		data []byte
		err  string
	}{
		{"PNG", asPNG.Bytes(), ""},
		{"JPEG", asJPEG.Bytes(), ""},
		{"huge", huge, "is 10001x10000, over the limit of 100 megapixels"},
		{"cut short", asPNG.Bytes()[:40], "EOF"},
		{"text", []byte("hello, world"), "not a PNG or JPEG"},
	} {
		path := filepath.Join(t.TempDir(), "image")
		if err := os.WriteFile(path, tt.data, 0o666); err != nil {
			t.Fatal(err)
		}
		switch img, err := Load(path); {
		case (err != nil) != (tt.err != ""), err != nil && !strings.Contains(err.Error(), tt.err):
			t.Errorf("%s: error %v, want %q", tt.what, err, tt.err)
		case err == nil && img.Bounds() != small.Rect:
			t.Errorf("%s: bounds %v, want %v", tt.what, img.Bounds(), small.Rect)
		}
	}
}
