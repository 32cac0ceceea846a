// Library generates what package kernels ships: the presets in the current
// folder, and the kernels behind kernels.New in internal/stage below it. It is
// run by go generate, and uses the same lowering and back ends as the command.
package main

import (
	"bytes"
	"errors"
	"log"
	"os"
	"path/filepath"
	"slices"

	"github.com/blendgen/blendgen/asm"
	"github.com/blendgen/blendgen/gen/internal/emit"
)

var targets = []asm.Target{asm.AVX2, asm.AVX512, asm.NEON}

func main() {
	log.SetFlags(0)
	if err := errors.Join(write(".", presets), write(filepath.Join("internal", "stage"), stages)); err != nil {
		log.Fatal(err)
	}
}

// write makes the generated files in dir exactly those of a package.
func write(dir string, generate func() ([]emit.File, error)) error {
	files, err := generate()
	if err != nil {
		return err
	}
	stale, err := filepath.Glob(filepath.Join(dir, "*"+stemSuffix+"*"))
	if err != nil {
		return err
	}
	for _, f := range files {
		path := filepath.Join(dir, f.Name)
		stale = slices.DeleteFunc(stale, func(s string) bool { return s == path })
		if old, _ := os.ReadFile(path); !bytes.Equal(old, f.Data) {
			err = errors.Join(err, os.WriteFile(path, f.Data, 0o666))
		}
	}
	for _, path := range stale {
		if old, _ := os.ReadFile(path); bytes.HasPrefix(old, []byte(emit.Header)) {
			err = errors.Join(err, os.Remove(path))
		}
	}
	return err
}

// stemSuffix marks the names of generated files.
const stemSuffix = "_blend"
