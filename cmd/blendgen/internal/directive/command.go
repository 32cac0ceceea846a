package directive

import (
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
)

// switches are the flags of go run and go tool that do not take the next word.
var switches = strings.Fields("a asan buildvcs cover json linkshared modcacherw msan n race trimpath v work x")

// Blendgen returns the arguments that l gives to blendgen, and the folder in which
// that runs. For any other command, ok is false.
func (l Line) Blendgen() (dir string, args []string, ok bool) {
	dir, words := filepath.Dir(l.File), l.Words
	if len(words) == 0 {
		return dir, nil, false
	}
	if program(words[0]) != "go" {
		return dir, words[1:], program(words[0]) == "blendgen" || program(words[0]) == program(os.Args[0])
	}
	verb := ""
	for words = words[1:]; len(words) > 0; words = words[1:] {
		switch name, value, hasValue := strings.Cut(strings.TrimLeft(words[0], "-"), "="); {
		case strings.HasPrefix(words[0], "-"):
			if !hasValue && name != "" && !slices.Contains(switches, name) && len(words) > 1 {
				words, value = words[1:], words[1]
			}
			if name == "C" {
				dir = Join(dir, value)
			}
		case verb == "":
			verb = words[0]
		default:
			pkg, _, _ := strings.Cut(words[0], "@")
			isPath := strings.HasSuffix(path.Clean("/"+filepath.ToSlash(pkg)), "/cmd/blendgen")
			return dir, words[1:], verb == "run" && isPath || verb == "tool" && (isPath || pkg == "blendgen")
		}
	}
	return dir, nil, false
}

func program(word string) string { return strings.TrimSuffix(filepath.Base(word), ".exe") }

// Join returns the folder that path names for a command which runs in dir. It
// resolves links, so that one folder has one name, even before it exists.
func Join(dir, path string) string {
	if !filepath.IsAbs(path) {
		path = filepath.Join(dir, path)
	}
	if resolved, err := filepath.EvalSymlinks(path); err == nil {
		return resolved
	}
	if path = filepath.Clean(path); path == filepath.Dir(path) {
		return path
	}
	return filepath.Join(Join("", filepath.Dir(path)), filepath.Base(path))
}
