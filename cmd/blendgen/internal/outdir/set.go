package outdir

import (
	"bytes"
	"cmp"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/blendgen/blendgen/gen"
)

// Set is the files in a folder that one run wrote.
type Set struct {
	Prefix  string
	Paths   []string
	Kernels []string // in order
	Origin  string   // the folder of the go:generate line that wrote it, from the set's own; or ""
}

// sets groups the generated files by prefix.
func (f Folder) sets() (sets []Set) {
	byPrefix := map[string]Set{}
	for _, e := range f.entries {
		if prefix := e.generatedBy(); prefix != "" && !e.isStub() {
			s := byPrefix[prefix]
			s.Prefix, s.Paths, s.Origin = prefix, append(s.Paths, f.path(e.name)), cmp.Or(s.Origin, e.origin)
			s.Kernels = append(s.Kernels, slices.Sorted(maps.Keys(e.kernels()))...)
			byPrefix[prefix] = s
		}
	}
	for _, prefix := range slices.Sorted(maps.Keys(byPrefix)) {
		if !slices.ContainsFunc(f.entries, func(e entry) bool { return e.isLookalike(prefix) }) {
			sets = append(sets, byPrefix[prefix])
		}
	}
	return sets
}

// mainSuffix ends the name of the file that declares the kernels.
const mainSuffix = "_blend.go"

// isLookalike reports whether e is prefix's main file and its private names lack the
// prefix, as do those of a renamed copy and of the library's files.
func (e entry) isLookalike(prefix string) bool {
	return e.name == prefix+mainSuffix && e.generatedBy() != "" && !e.isStub() && !bytes.Contains(e.data, []byte(" _"+strings.ReplaceAll(prefix, "-", "_")+"_"))
}

// In a main file, a kernel's comment gives its state, and the recorded command names the merger.
var (
	kernelComment = regexp.MustCompile(`\n// (\S+) blends .*\n// with the state (.*)\.\n`)
	descComment   = regexp.MustCompile(`\n// (\S+) returns the desc (.*)\.\n`)
	mergerFlag    = regexp.MustCompile(`\n//\t\t-merger (\S+)`)
)

// mainText returns the text of a main file, and nil for any other.
func (e entry) mainText() []byte {
	if !strings.HasSuffix(e.name, mainSuffix) {
		return nil
	}
	return e.data
}

// kernels returns the state of each kernel of a main file. A merger counts as a kernel with none.
func (e entry) kernels() map[string]string {
	states := e.described(kernelComment)
	if match := mergerFlag.FindSubmatch(e.mainText()); match != nil {
		states[string(match[1])] = ""
	}
	return states
}

// described returns the state in each comment of one kind, by the name that it starts with.
func (e entry) described(comment *regexp.Regexp) map[string]string {
	states := map[string]string{}
	for _, match := range comment.FindAllSubmatch(e.mainText(), -1) {
		states[string(match[1])] = string(match[2])
	}
	return states
}

// A file that a go:generate line wrote ends in a note of where the line is. That
// tells the files of a line that was rewritten from those made by other means.
const originNote = "\n// From a go:generate line in the folder "

// WithOrigin returns files with a note of their [Set.Origin].
func WithOrigin(files []gen.File, origin string) []gen.File {
	for i := range files {
		files[i].Data = fmt.Appendf(files[i].Data, "%s%q\n", originNote, origin)
	}
	return files
}

// cutOrigin parts a file's text from its note.
func cutOrigin(data []byte) (text []byte, origin string) {
	if at := bytes.LastIndex(data, []byte(originNote)); at >= 0 {
		if origin, err := strconv.Unquote(strings.TrimSpace(string(data[at+len(originNote):]))); err == nil {
			return data[:at], origin
		}
	}
	return data, ""
}

// stub takes the place of a file that cannot be removed yet. No build includes it.
const stub = gen.Header + `

// go generate had listed this file, so it could only be emptied. The next run removes it.

//go:build ignore

package ignore
`

func (e entry) isStub() bool { return e.generatedBy() != "" && string(e.data) == stub }
