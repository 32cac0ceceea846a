// Package statefile reads blend states from the files people keep them in: C
// and C++ sources, HLSL effects and JSON. docs/state-files.md says what is read
// and what is refused.
package statefile

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"unicode"

	utf "golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/blendgen/blendgen/cmd/blendgen/internal/statefile/internal/cpp"
	"github.com/blendgen/blendgen/cmd/blendgen/internal/statefile/internal/draft"
	"github.com/blendgen/blendgen/cmd/blendgen/internal/statefile/internal/hlsl"
	"github.com/blendgen/blendgen/cmd/blendgen/internal/statefile/internal/jsonstate"
)

// Target is the state of one render-target slot.
type Target = draft.Target

// State is one valid blend state of a file.
type State = draft.State

const maxSize = 16 << 20

// language is a reader, and what a file needs for it to find a state.
type language struct {
	read  func(text string) []State
	needs string
}

func languageOf(path string) (language, bool) {
	switch strings.ToLower(filepath.Ext(path)) {
	case ".c", ".cc", ".cpp", ".cxx", ".c++", ".cppm", ".ixx", ".h", ".hh", ".hpp", ".hxx", ".inl", ".inc", ".ipp":
		return language{cpp.Read, "fill in a D3D11_BLEND_DESC, a D3D12_BLEND_DESC or the desc of one target"}, true
	case ".fx", ".fxh", ".hlsl", ".hlsli":
		return language{hlsl.Read, "write a BlendState Name { ... } block"}, true
	case ".json":
		return language{jsonstate.Read, "write the fields of a Direct3D blend desc or a WebGPU colour target"}, true
	}
	return language{}, false
}

// IsStateFile reports whether path has the extension of a file that [ReadFile] reads.
func IsStateFile(path string) bool {
	_, ok := languageOf(path)
	return ok
}

// ReadFile returns the states of a file, at least one, in the file's order. An
// error is one line: "path:line: cause: fix".
func ReadFile(path string) ([]State, error) {
	states, err := readFile(path)
	if err == nil {
		return states, nil
	}
	if strings.ContainsFunc(path, unicode.IsControl) {
		path = strconv.Quote(path)
	}
	var fault *draft.Fault
	var pathErr *fs.PathError
	switch {
	case errors.As(err, &fault):
		return nil, fmt.Errorf("%s:%d: %w", path, fault.Line, err)
	case errors.As(err, &pathErr):
		err = pathErr.Err
	}
	return nil, fmt.Errorf("%s: %w", path, err)
}

func readFile(path string) ([]State, error) {
	lang, ok := languageOf(path)
	if !ok {
		return nil, errors.New("the extension names no kind of state file: use one such as .cpp, .h, .fx or .json")
	}
	f, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	data, err := io.ReadAll(io.LimitReader(f, maxSize+1))
	if err != nil {
		return nil, err
	}
	if len(data) > maxSize {
		return nil, errors.New("the file is over 16 MB: move the blend states to a smaller one")
	}
	return lang.parse(data)
}

func (l language) parse(data []byte) (states []State, err error) {
	data, _, err = transform.Bytes(utf.BOMOverride(transform.Nop), data)
	if err != nil {
		return nil, err
	}
	text := strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(string(data))
	err = draft.Try(func() {
		if strings.TrimSpace(text) == "" {
			draft.Fail(1, "the file is empty: %s", l.needs)
		}
		if states = l.read(text); len(states) == 0 {
			draft.Fail(1, "no blend state in the file: %s", l.needs)
		}
	})
	if err != nil {
		return nil, err
	}
	assignNames(states)
	return states, nil
}
