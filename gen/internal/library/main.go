// Library generates what package kernels ships, in and below the current folder.
// It is run by go generate, and uses the same lowering and back ends as the command.
package main

import (
	"bytes"
	"errors"
	"io/fs"
	"log"
	"os"
	"path"
	"path/filepath"
	"strings"

	"github.com/blendgen/blendgen/gen/internal/emit"
)

const (
	module          = "github.com/blendgen/blendgen/"
	specPackage     = module + "spec"
	pipelinePackage = module + "kernels/internal/pipeline"

	// stemSuffix marks the names of generated files.
	stemSuffix = "_blend"
)

// internalPackages has what fills each generated package below internal.
var internalPackages = map[string]func(*emit.Package) error{
	"dispatch": infallible(func(pkg *emit.Package) { pkg.Group("dispatch" + stemSuffix).DeclareISA() }),
	"fill":     fillers,
	"gopix":    images,
	"sample":   samples,
	"mode":     modes,
	"cover":    masks,
	"planar":   planar,
	"mono":     infallible(monomorphs),
	"preset":   presets,
	"stage":    stages,
	"yuv":      video,
}

func infallible(fill func(*emit.Package)) func(*emit.Package) error {
	return func(pkg *emit.Package) error {
		fill(pkg)
		return nil
	}
}

func main() {
	log.SetFlags(0)
	changes, err := changes(os.DirFS("."))
	for name, data := range changes {
		if data == nil {
			err = errors.Join(err, os.Remove(filepath.FromSlash(name)))
		} else {
			err = errors.Join(err, os.WriteFile(filepath.FromSlash(name), data, 0o666))
		}
	}
	if err != nil {
		log.Fatal(err)
	}
}

// changes returns the files that differ from what they should be, with nil for
// one that should go.
func changes(dir fs.FS) (map[string][]byte, error) {
	files, err := generate()
	if err != nil {
		return nil, err
	}
	return files, fs.WalkDir(dir, ".", func(name string, _ fs.DirEntry, err error) error {
		if err != nil || !strings.Contains(path.Base(name), stemSuffix) {
			return err
		}
		old, err := fs.ReadFile(dir, name)
		switch want, wanted := files[name]; {
		case wanted && bytes.Equal(old, want):
			delete(files, name)
		case !wanted && bytes.HasPrefix(old, []byte(emit.Header)):
			files[name] = nil
		}
		return err
	})
}

func generate() (map[string][]byte, error) {
	all := map[string][]byte{}
	add := func(dir, name string, fill func(*emit.Package) error) error {
		pkg := emit.NewLibraryPackage(name)
		if err := fill(pkg); err != nil {
			return err
		}
		files, err := pkg.Files()
		for _, f := range files {
			all[path.Join(dir, f.Name)] = f.Data
		}
		return err
	}
	err := add(".", "kernels", presetWrappers)
	for name, fill := range internalPackages {
		err = errors.Join(err, add(path.Join("internal", name), name, fill))
	}
	return all, err
}
