package ctoken

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/blendgen/blendgen/cmd/blendgen/internal/statefile/internal/draft"
)

// These marks stand among the words of a macro.
const (
	setsFields = " fields"   // it assigns to a blend field
	setsMember = " member"   // it assigns to a target, or to a member that an argument names or is pasted into
	governs    = " governs"  // it is the head of an if or a loop
	assigns    = " assigns " // before the variable, or the macro and its parameter's number
)

// summarize records the words of a macro, less its parameters and members, and what it does.
func (f *file) summarize(name string, m *macro) {
	body, parameters := f.texts(m.body), map[string]string{}
	if end := slices.Index(body, ")"); m.parameters && end > 0 {
		for i := 1; i < end; i += 2 {
			parameters[body[i]] = name + "#" + strconv.Itoa(i/2)
		}
		body = body[end+1:]
	}
	words, last, isMember, hasTargets := f.bodies[name], "", false, slices.Contains(body, "RenderTarget")
	for _, word := range body {
		switch {
		case (word == "if" || word == "for" || word == "while") && !strings.ContainsAny(body[len(body)-1], ";}"):
			words = append(words, governs)
		case word != "=" && word != "|=" && word != "&=" && word != "^=":
		case draft.IsField(last):
			words = append(words, setsFields)
		case last == "]" && hasTargets || isMember && (parameters[last] != "" || slices.Contains(body, "#")):
			words = append(words, setsMember)
		case !isMember:
			words = append(words, assigns+cmp.Or(parameters[last], last))
		}
		if word != ")" {
			last, isMember = word, last == "." || last == "->" || isMember && (word == "#" || last == "#")
		}
		if !isMember && parameters[word] == "" {
			words = append(words, word)
		}
	}
	f.bodies[name] = words
}

// Assigns reports whether token i is a macro that assigns to a variable that it
// mentions, or to an argument, which is named as in "SET#0".
func (s Span) Assigns(i int, target string) bool {
	return slices.Contains(s.Macro(i), assigns+target) || slices.Contains(s.Macro(i), setsMember)
}

// Governs reports whether token i is a macro that stands for the head of an if or a loop.
func (s Span) Governs(i int) bool { return slices.Contains(s.Macro(i), governs) }

// Macro returns the words that token i may stand for, through other macros too,
// if it is a macro of the file that was not expanded.
func (s Span) Macro(i int) []string {
	name := s.At(i)
	if len(s.file.bodies[name]) == 0 || s.file.reach[name] != nil {
		return s.file.reach[name]
	}
	words, seen := []string{name}, map[string]bool{}
	for n := 0; n < len(words) && n < 1000; n++ {
		for _, word := range s.file.bodies[words[n]] {
			if !seen[word] {
				words, seen[word] = append(words, word), true
			}
		}
	}
	s.file.reach[name] = words
	return words
}

// SetsFields reports whether token i is a macro that assigns to a blend field.
func (s Span) SetsFields(i int) bool { return slices.Contains(s.Macro(i), setsFields) }
