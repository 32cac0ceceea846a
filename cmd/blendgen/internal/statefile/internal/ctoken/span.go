// Package ctoken is what C, C++ and HLSL have in common: tokens with matched
// brackets, as much of the preprocessor as one file determines, and integer
// constant expressions. It fails through [draft.Fail].
package ctoken

import (
	"iter"
	"sort"
	"unicode"
	"unicode/utf8"

	"github.com/blendgen/blendgen/cmd/blendgen/internal/statefile/internal/draft"
)

// token is small and holds no pointers, as a file may have millions.
type token struct {
	start  int32 // in the source
	size   int32 // in bytes, or for an opening bracket minus the distance to its closer
	line   int32
	branch Branch
}

// Include is an #include that is not trusted.
type Include struct {
	Name   string
	Line   int
	before int // the token that follows it
}

// Branch names a stretch of code under one combination of #if conditions that
// the file does not decide. 0 is the code under none.
type Branch int32

type file struct {
	source   string
	tokens   []token
	parents  []Branch            // by branch
	includes []Include           // in order
	bodies   map[string][]string // the words in each macro's definitions
	reach    map[string][]string // what Macro has returned
}

func (f *file) text(t token) string { return f.source[t.start : t.start+max(t.size, 1)] }

func (f *file) texts(list []token) (texts []string) {
	for _, l := range list {
		texts = append(texts, f.text(l))
	}
	return texts
}

// Span is a run of tokens. Its indexes count from its first token.
type Span struct {
	file   *file
	lo, hi int
}

// Len returns the number of tokens.
func (s Span) Len() int { return s.hi - s.lo }

// At returns the text of token i, or "" outside the span.
func (s Span) At(i int) string {
	if uint(i) >= uint(s.hi-s.lo) {
		return ""
	}
	return s.file.text(s.file.tokens[s.lo+i])
}

// IsName reports whether token i is an identifier or a keyword.
func (s Span) IsName(i int) bool {
	text := s.At(i)
	if text == "" || text[0] < 'A' {
		return false
	}
	r, _ := utf8.DecodeRuneInString(text)
	return r == '_' || unicode.IsLetter(r)
}

// token returns token i, or the file's last token if i is past it.
func (s Span) token(i int) token {
	if len(s.file.tokens) == 0 {
		return token{line: 1}
	}
	return s.file.tokens[max(min(s.lo+i, len(s.file.tokens)-1), 0)]
}

// Line returns the line of token i.
func (s Span) Line(i int) int { return int(s.token(i).line) }

// Offset returns the position of token i among all tokens of the file.
func (s Span) Offset(i int) int { return s.lo + i }

// Branch returns the branch of token i.
func (s Span) Branch(i int) Branch { return s.token(i).branch }

// Implies reports whether outer is compiled whenever inner is.
func (s Span) Implies(inner, outer Branch) bool {
	for inner > outer {
		inner = s.file.parents[inner]
	}
	return inner == outer
}

// Includes returns those that stand before one of the tokens from first to last.
func (s Span) Includes(first, last int) []Include {
	from := func(i int) int {
		return sort.Search(len(s.file.includes), func(k int) bool { return s.file.includes[k].before >= s.lo+i })
	}
	return s.file.includes[from(first):from(max(first, last+1))]
}

// Included returns the fault for the [Span.Includes] in a value, or nil.
func (s Span) Included(first, last int) *draft.Fault {
	list := s.Includes(first, last)
	if len(list) == 0 {
		return nil
	}
	var names []string
	for _, include := range list[:min(len(list), draft.MaxNesting)] {
		names = append(names, include.Name)
	}
	return draft.Faultf(list[0].Line, "the #include is not followed: write its text out, or add %s if it sets no field", draft.TrustFlag(names...))
}

// Next returns the index after token i, or after its closer if it opens a bracket.
func (s Span) Next(i int) int {
	if i >= s.Len() {
		return s.Len()
	}
	return min(i+1-int(min(s.file.tokens[s.lo+i].size, 0)), s.Len())
}

// Slice returns tokens lo up to hi, as far as s has them.
func (s Span) Slice(lo, hi int) Span {
	hi = min(max(hi, 0), s.Len())
	return Span{s.file, s.lo + min(lo, hi), s.lo + hi}
}

// From returns the tokens from i on.
func (s Span) From(i int) Span { return s.Slice(i, s.Len()) }

// Before returns up to n tokens of the file that end before token i.
func (s Span) Before(i, n int) Span { return Span{s.file, max(s.lo+i-n, 0), s.lo + i} }

// Inner returns the tokens between the bracket at i and its closer.
func (s Span) Inner(i int) Span { return s.Slice(i+1, s.Next(i)-1) }

// IsGroup reports whether s is one pair of this bracket and its contents.
func (s Span) IsGroup(bracket string) bool { return s.At(0) == bracket && s.Next(0) == s.Len() }

// Find returns the index of the first token with this text that is in no
// bracket, or Len.
func (s Span) Find(text string) int {
	i := 0
	for i < s.Len() && s.At(i) != text {
		i = s.Next(i)
	}
	return i
}

// Cut splits s around the token that Find finds.
func (s Span) Cut(separator string) (before, after Span) {
	i := s.Find(separator)
	return s.Slice(0, i), s.From(i + 1)
}

// Split yields the parts between separators. A separator may also end the last.
func (s Span) Split(separator string) iter.Seq[Span] {
	return func(yield func(Span) bool) {
		for rest := s; rest.Len() > 0; {
			var part Span
			if part, rest = rest.Cut(separator); !yield(part) {
				return
			}
		}
	}
}
