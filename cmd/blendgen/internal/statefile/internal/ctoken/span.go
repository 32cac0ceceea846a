// Package ctoken is what C, C++ and HLSL have in common: tokens with matched
// brackets, as much of the preprocessor as one file determines, and integer
// constant expressions. It fails through [draft.Fail].
package ctoken

import (
	"iter"
	"unicode"
	"unicode/utf8"
)

// token holds no pointers, as a file may have millions.
type token struct {
	start, end int32 // in the source
	line       int32
	length     int32 // of an opening bracket, the distance to its closer
	branch     Branch
}

// Branch names a stretch of code under one combination of #if conditions that
// the file does not decide. 0 is the code under none.
type Branch int32

type file struct {
	source   string
	tokens   []token
	parents  []Branch        // by branch
	settings map[string]bool // unexpanded macros that touch blend fields
}

func (f *file) text(t token) string { return f.source[t.start:t.end] }

// implies reports whether outer is compiled whenever inner is.
func (f *file) implies(inner, outer Branch) bool {
	for inner > outer {
		inner = f.parents[inner]
	}
	return inner == outer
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
	if i < 0 || i >= s.Len() {
		return ""
	}
	return s.file.text(s.file.tokens[s.lo+i])
}

// IsName reports whether token i is an identifier or a keyword.
func (s Span) IsName(i int) bool { return isName(s.At(i)) }

func isName(text string) bool {
	r, _ := utf8.DecodeRuneInString(text)
	return r == '_' || unicode.IsLetter(r)
}

// near returns token i, or the file's last if i is past it.
func (s Span) near(i int) token {
	if len(s.file.tokens) == 0 {
		return token{line: 1}
	}
	return s.file.tokens[min(s.lo+i, len(s.file.tokens)-1)]
}

// Line returns the line of token i.
func (s Span) Line(i int) int { return int(s.near(i).line) }

// Offset returns the position of token i among all tokens of the file.
func (s Span) Offset(i int) int { return s.lo + i }

// Branch returns the branch of token i.
func (s Span) Branch(i int) Branch { return s.near(i).branch }

// Implies reports whether outer is compiled whenever inner is.
func (s Span) Implies(inner, outer Branch) bool { return s.file.implies(inner, outer) }

// HidesFields reports whether token i names a macro that touches blend fields
// and was not expanded.
func (s Span) HidesFields(i int) bool { return s.file.settings[s.At(i)] }

// Next returns the index after token i, or after its closer if it opens a bracket.
func (s Span) Next(i int) int {
	if i >= s.Len() {
		return s.Len()
	}
	return min(i+int(s.file.tokens[s.lo+i].length)+1, s.Len())
}

// Slice returns tokens lo up to hi, as far as s has them.
func (s Span) Slice(lo, hi int) Span {
	hi = min(max(hi, 0), s.Len())
	return Span{s.file, s.lo + min(lo, hi), s.lo + hi}
}

// From returns the tokens from i on.
func (s Span) From(i int) Span { return s.Slice(i, s.Len()) }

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
