// Command examples draws each scene into a PNG file.
//
//	go run . [-o DIR]
package main

import (
	"bytes"
	"flag"
	"fmt"
	"image/png"
	"os"
	"path/filepath"

	"github.com/blendgen/blendgen/examples/internal/scene"
)

func main() {
	dir := flag.String("o", "pictures", "the output `folder`, made if missing")
	flag.Parse()
	if flag.NArg() > 0 {
		fmt.Fprintf(os.Stderr, "examples: unexpected argument %q\n", flag.Arg(0))
		flag.Usage()
		os.Exit(2)
	}
	if err := writePictures(*dir); err != nil {
		fmt.Fprintln(os.Stderr, "examples:", err)
		os.Exit(1)
	}
}

func writePictures(dir string) error {
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return err
	}
	for _, s := range scene.All() {
		var file bytes.Buffer
		if err := png.Encode(&file, s.Render()); err != nil {
			return err
		}
		if err := os.WriteFile(filepath.Join(dir, s.Name+".png"), file.Bytes(), 0o666); err != nil {
			return err
		}
	}
	return nil
}
