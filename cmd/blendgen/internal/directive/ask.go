package directive

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

// Reader reads the lines of packages. Which files count, and what a variable holds,
// depend on the go command's version and settings, so it asks that.
type Reader struct {
	flags  []string
	files  map[string][]string // that go generate reads, by folder
	values map[string]string   // of variables
}

// NewReader returns a reader for a go generate that is given these flags.
func NewReader(flags ...string) *Reader {
	return &Reader{flags, map[string][]string{}, map[string]string{}}
}

// dryRun returns what go generate prints in dir when it runs no command.
func (r *Reader) dryRun(dir string, args ...string) (string, error) {
	cmd := exec.Command("go", append(append([]string{"generate", "-n"}, r.flags...), args...)...)
	cmd.Dir = dir
	text, err := cmd.CombinedOutput()
	return string(text), err
}

// List returns the folders in which go generate, started in dir, would work, and its messages.
func (r *Reader) List(dir string, patterns ...string) (folders, messages []string, err error) {
	text, err := r.dryRun(dir, append([]string{"-v", "-run=^$", "--"}, patterns...)...) // prints each file and no line
	for line := range strings.Lines(text) {
		line = strings.TrimSuffix(line, "\n")
		folder, name := Join(dir, filepath.Dir(line)), filepath.Base(line)
		if !isSource(filepath.Join(folder, name)) {
			messages = append(messages, line)
			continue
		}
		if r.files[folder] == nil {
			folders = append(folders, folder)
		}
		r.files[folder] = append(r.files[folder], name)
	}
	return folders, messages, err
}

// variable returns what $name stands for on a line in dir. go env would not do: it
// has variables that lines lack, such as GOMOD.
func (r *Reader) variable(dir, name string) (string, error) {
	if value, ok := r.values[name]; ok {
		return value, nil
	}
	probe, err := os.CreateTemp("", "blendgen*.go")
	if err != nil {
		return "", err
	}
	defer os.Remove(probe.Name())
	defer probe.Close()
	const label = "the value is "
	if _, err := fmt.Fprintf(probe, "package p\n%s %q\n", marker, label+"${"+name+"}"); err != nil {
		return "", err
	}
	text, err := r.dryRun(dir, "-run=", "-skip=", probe.Name())
	if err != nil {
		return "", fmt.Errorf("cannot ask go generate for $%s: %w: %s", name, err, text)
	}
	_, r.values[name], _ = strings.Cut(strings.TrimSuffix(text, "\n"), label)
	return r.values[name], nil
}
