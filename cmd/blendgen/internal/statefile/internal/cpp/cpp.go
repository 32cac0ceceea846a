// Package cpp reads blend descs from C and C++. It is no front end: it walks
// the statements once, in order, follows the variables of Direct3D's desc
// types, and passes over everything else.
//
// Each field remembers the region of code that set it. When a desc is used (it
// is given to a function, returned, or goes out of scope) it becomes a state,
// provided that every field in use was set by code that certainly ran.
package cpp

import (
	"cmp"
	"slices"

	"github.com/blendgen/blendgen/cmd/blendgen/internal/statefile/internal/ctoken"
	"github.com/blendgen/blendgen/cmd/blendgen/internal/statefile/internal/draft"
)

type span = ctoken.Span

// result is a state, and the offset of the token that started it.
type result struct {
	state draft.State
	at    int
}

type reader struct {
	here     span // starts at the statement being read
	depth    int  // of statements
	names    map[name]*binding
	scope    *scope
	region   *region
	function *function
	readOnly map[string]bool // functions of the file, by whether they leave descs unchanged
	unrolled bool            // in a loop that is being unrolled
	indexes  map[string][]int
	mentions int // descs met in expressions so far
	objects  int
	results  []result
}

// Read returns the states in source. It fails through [draft.Fail].
func Read(source string) []draft.State {
	s := ctoken.Tokenize(source)
	r := &reader{here: s, names: map[name]*binding{}, readOnly: map[string]bool{}, indexes: slotIndexes(s)}
	r.scoped(func() {
		r.function = &function{scope: r.scope}
		r.statements(s)
	})
	slices.SortStableFunc(r.results, func(a, b result) int { return cmp.Compare(a.at, b.at) })
	states := make([]draft.State, len(r.results))
	for i, result := range r.results {
		states[i] = result.state
	}
	return states
}

func (r *reader) line() int             { return r.here.Line(0) }
func (r *reader) offset() int           { return r.here.Offset(0) }
func (r *reader) branch() ctoken.Branch { return r.here.Branch(0) }

func oneOf(text string, list ...string) bool { return slices.Contains(list, text) }
