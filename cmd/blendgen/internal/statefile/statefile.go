// Package statefile reads blend states from the files people keep them in: C
// and C++ sources, HLSL effects and JSON. docs/state-files.md says what is read
// and what is refused.
package statefile

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"path/filepath"
	"runtime/debug"
	"slices"
	"strconv"
	"strings"
	"unicode"

	utf "golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/blendgen/blendgen/cmd/blendgen/internal/statefile/internal/cpp"
	"github.com/blendgen/blendgen/cmd/blendgen/internal/statefile/internal/draft"
	"github.com/blendgen/blendgen/cmd/blendgen/internal/statefile/internal/foreign"
	"github.com/blendgen/blendgen/cmd/blendgen/internal/statefile/internal/hlsl"
	"github.com/blendgen/blendgen/cmd/blendgen/internal/statefile/internal/jsonstate"
)

// State is one blend state of a file.
type State = draft.State

// Fault is why a state is left out.
type Fault = draft.Fault

// AlphaToCoverageWarning is for a state that has it.
const AlphaToCoverageWarning = "AlphaToCoverageEnable is set, and blend kernels do not apply it: -merger makes code that does"

const maxSize = 16 << 20

// language is a reader, and what a file needs for it to find a state.
type language struct {
	read  func(text string, found *draft.Findings)
	needs string
}

func languageOf(path string) (language, bool) {
	switch strings.ToLower(filepath.Ext(path)) {
	case ".c", ".cc", ".cpp", ".cxx", ".c++", ".cppm", ".ixx", ".h", ".hh", ".hpp", ".hxx", ".inl", ".inc", ".ipp":
		return language{cpp.Read, "fill in a blend desc of Direct3D 10, 11 or 12, or a VkPipelineColorBlendAttachmentState"}, true
	case ".fx", ".fxh", ".hlsl", ".hlsli":
		return language{hlsl.Read, "write a BlendState Name { ... } block"}, true
	case ".json":
		return language{jsonstate.Read, "write the fields of a Direct3D blend desc or a WebGPU colour target"}, true
	case ".shader": // only to say how its states are written
		return language{foreign.ShaderLab, "ShaderLab is not read, so write state text"}, false
	}
	return language{}, false
}

// IsStateFile reports whether path has the extension of a file that [ReadFile] reads.
func IsStateFile(path string) bool {
	_, ok := languageOf(path)
	return ok
}

// File is what could be read of a file.
type File struct {
	States    []State  // in the file's order
	Pipelines []State  // Vulkan's that have several of those, and no Targets of their own
	LeftOut   []State  // those with a Fault
	Warnings  []string // "path:line: cause: fix", in order of line
}

// ReadFile reads the states of a file. If there is none, the last of the warnings becomes
// the error. trust names the functions, macros and included files that leave descs alone.
func ReadFile(path string, trust []string) (File, error) {
	if strings.EqualFold(filepath.Ext(path), ".go") {
		source, err := os.ReadFile(path)
		return File{}, cmp.Or(err, goRefusal(path, string(source)))
	}
	found, err := readFile(path, trust)
	if strings.ContainsFunc(path, unicode.IsControl) {
		path = strconv.Quote(path)
	}
	var fault *draft.Fault
	if errors.As(err, &fault) {
		return File{}, fmt.Errorf("%s:%d: %w", path, fault.Line, err)
	} else if err != nil {
		return File{}, fmt.Errorf("%s: %w", path, cmp.Or(errors.Unwrap(err), err)) // less the path of a PathError
	}
	assignNames(found.States)
	assignNames(found.Pipelines)
	f := File{Pipelines: found.Pipelines, LeftOut: slices.DeleteFunc(slices.Clone(found.States), isRead), Warnings: warnings(path, found)}
	if f.States = slices.DeleteFunc(found.States, func(s State) bool { return !isRead(s) }); len(f.States) == 0 {
		last := len(f.Warnings) - 1
		return File{Warnings: f.Warnings[:last]}, errors.New(f.Warnings[last])
	}
	return f, nil
}

func isRead(s State) bool { return s.Fault == nil }

// warnings gives one line for each message, however many lines of the file earn it.
func warnings(path string, found draft.Findings) []string {
	var list []string
	for _, message := range slices.SortedFunc(maps.Keys(found.Faults), func(a, b string) int {
		return cmp.Or(slices.Min(found.Faults[a])-slices.Min(found.Faults[b]), strings.Compare(a, b))
	}) {
		lines := slices.Sorted(slices.Values(found.Faults[message]))
		if len(lines) > 1 {
			message += " (also on line " + strings.ReplaceAll(strings.Trim(fmt.Sprint(lines[1:]), "[]"), " ", ", ") + ")"
		}
		list = append(list, fmt.Sprintf("%s:%d: %s", path, lines[0], message))
	}
	if found.Excess > 0 {
		list = append(list, fmt.Sprintf("%s: %d more faults are not shown", path, found.Excess))
	}
	return list
}

func readFile(path string, trust []string) (none draft.Findings, err error) {
	lang, _ := languageOf(path)
	if lang.read == nil {
		return none, errors.New("the extension names no kind of state file: use one such as .cpp, .h, .fx or .json")
	}
	f, err := os.Open(path)
	if err != nil {
		return none, err
	}
	defer f.Close()
	data, err := io.ReadAll(io.LimitReader(f, maxSize+1))
	if err != nil {
		return none, err
	}
	if len(data) > maxSize {
		return none, errors.New("the file is over 16 MB: move the blend states to a smaller one")
	}
	return lang.parse(data, trust)
}

// parse finds at least one state or fault, or returns what stops the whole file.
func (l language) parse(data []byte, trust []string) (found draft.Findings, err error) {
	// Most of what a large file takes stays in use, and by default as much again would be garbage.
	defer debug.SetGCPercent(debug.SetGCPercent(20))
	if data, _, err = transform.Bytes(utf.BOMOverride(transform.Nop), data); err != nil {
		return found, err
	}
	text := strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(string(data))
	found.Trust, found.Faults = trust, map[string][]int{}
	if fault := draft.Try(func() {
		if strings.TrimSpace(text) == "" {
			draft.Fail(1, "the file is empty: %s", l.needs)
		}
		if l.read(text, &found); len(found.Faults)+len(found.States) == 0 {
			draft.Fail(1, "no blend state in the file: %s", l.needs)
		}
	}); fault != nil {
		return found, fault
	}
	return found, nil
}
