// Package outdir brings a folder in line with freshly generated files: wholly
// or not at all, and without touching a file that is not its own. It also says
// which of a folder's files belong to which go:generate line.
package outdir

import (
	"bytes"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/blendgen/blendgen/gen"
	"github.com/blendgen/blendgen/internal/isa"
)

// Folder is an output folder as [Read] found it. It need not exist yet.
type Folder struct {
	Dir     string
	Sets    []Set    // in order of prefix
	Stubs   []string // their paths
	entries []entry  // in order of name
}

// suffixes holds every ending that gen gives a file's name.
var suffixes = func() []string {
	list := []string{mainSuffix, "_blend_test.go", "_blend_other.go"}
	for _, s := range isa.All() {
		if arch := s.GOARCH(); arch != "" {
			list = append(list, "_blend_"+arch+".go", "_blend_"+arch+".s")
		}
	}
	return list
}()

// entry is something in the folder.
type entry struct {
	name   string
	mode   fs.FileMode // the type bits
	data   []byte      // with LF line ends, and no BOM or note; nil unless it is Go or assembly source
	origin string      // from the note
}

// generatedBy returns the prefix of the run that wrote e, or "" if none did.
// Links and files that Go ignores do not count, as no run makes one.
func (e entry) generatedBy() string {
	if !e.mode.IsRegular() || e.isHidden() || !bytes.HasPrefix(e.data, []byte(gen.Header+"\n")) {
		return ""
	}
	for _, suffix := range suffixes {
		if prefix, ok := strings.CutSuffix(e.name, suffix); ok {
			return prefix
		}
	}
	return ""
}

func (f Folder) path(name string) string { return filepath.Join(f.Dir, name) }

// Read reads dir. What it returns holds for as long as the caller has the [Lock].
func Read(dir string) (Folder, error) {
	f := Folder{Dir: dir}
	list, err := os.ReadDir(dir)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return f, err
	}
	for _, item := range list {
		e := entry{name: item.Name(), mode: item.Type()}
		// A folder, a pipe or a dangling link, such as an editor's lock, is no source.
		if info, err := os.Stat(f.path(e.name)); err == nil && info.Mode().IsRegular() && slices.Contains([]string{".go", ".s"}, filepath.Ext(e.name)) {
			data, err := os.ReadFile(f.path(e.name))
			if err != nil {
				return f, err
			}
			e.data, e.origin = cutOrigin(bytes.TrimPrefix(bytes.ReplaceAll(data, []byte("\r\n"), []byte("\n")), []byte("\uFEFF")))
		}
		if e.isStub() {
			f.Stubs = append(f.Stubs, f.path(e.name))
		}
		f.entries = append(f.entries, e)
	}
	f.Sets = f.sets()
	return f, nil
}
