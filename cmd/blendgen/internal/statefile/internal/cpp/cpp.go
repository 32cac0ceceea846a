// Package cpp reads blend descs from C and C++. It is no front end: it walks
// the statements once, in order, follows the variables of the desc types,
// and passes over code that does not mention them. A field that may have been
// changed in a way that is not followed is unknown, until it is set again.
//
// Each field remembers the region of code that set it. When a desc is used (it
// is given to a function, returned, or goes out of scope) it becomes a state,
// provided that every field in use was set by code that certainly ran.
package cpp

import (
	"cmp"
	"slices"
	"strings"

	"github.com/blendgen/blendgen/cmd/blendgen/internal/statefile/internal/ctoken"
	"github.com/blendgen/blendgen/cmd/blendgen/internal/statefile/internal/draft"
	"github.com/blendgen/blendgen/cmd/blendgen/internal/statefile/internal/foreign"
)

type span = ctoken.Span

type reader struct {
	here     span                // starts at the statement being read
	depth    int                 // of statements
	names    map[string]*binding // by identifier, or by qualifier::identifier
	mentions mentions
	scope    *scope
	region   *region
	function *function
	signatures
	masks     map[string][]string // the members of each class or namespace that hide a constant
	unrolled  bool                // in a loop that is being unrolled
	guessed   bool                // a function that may be defined further down could reach a desc
	borrowed  []*loan             // of the fields that the value being read comes from
	objects   int                 // created so far
	excess    *draft.Fault        // a limit that the file has passed
	results   []*draft.State
	isVulkan  bool // the file may have settings
	attached  []attachmentState
	made      []pipeline
	overrides []setting // all that were ever on
	found     *draft.Findings
}

// Read finds the states in source. It fails through [draft.Fail].
func Read(source string, found *draft.Findings) {
	s := ctoken.Tokenize(source, found.Trust)
	isVulkan := strings.Contains(source, "Vk") || strings.Contains(source, "VK_")
	known := signatures{map[parameter]access{}, map[string][]string{}, map[variable][]loan{}}
	r := walk(s, known, isVulkan, found)
	if r.guessed { // now every function of the file is known
		*found = draft.Findings{Trust: found.Trust, Faults: map[string][]int{}}
		r = walk(s, known, isVulkan, found)
	}
	foreign.Calls(s, found)
	if len(r.results)+len(found.Faults) == 0 {
		foreign.Factor(s, found)
	}
	slices.SortStableFunc(r.results, func(a, b *draft.State) int { return cmp.Compare(a.Offset, b.Offset) })
	for _, state := range r.results {
		found.States = append(found.States, *state)
	}
	for _, p := range r.made {
		found.Pipelines = append(found.Pipelines, p.whole())
	}
}

func walk(s span, known signatures, isVulkan bool, found *draft.Findings) *reader {
	r := &reader{
		here: s, found: found, mentions: countMentions(s), function: newFunction(""), signatures: known, isVulkan: isVulkan,
		names: map[string]*binding{}, masks: map[string][]string{},
	}
	r.scoped(func() {
		r.function.scope = r.scope
		r.statements(s)
	})
	draft.Check(r.excess)
	r.applyRemaining()
	return r
}

// limit fails the whole file if it has more than most of something.
func (r *reader) limit(count, most int, what string) {
	if count > most {
		r.excess = cmp.Or(r.excess, draft.Faultf(r.line(), "there are more than %d %s, which is the limit: split the file", most, what))
		panic(r.excess)
	}
}

func (r *reader) line() int             { return r.here.Line(0) }
func (r *reader) offset() int           { return r.here.Offset(0) }
func (r *reader) branch() ctoken.Branch { return r.here.Branch(0) }

func oneOf(text string, list ...string) bool { return slices.Contains(list, text) }
