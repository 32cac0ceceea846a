// Package suggest proposes names: the one that a typo was probably meant to be, and a constant's name in Go.
package suggest

import (
	"bytes"
	"slices"
	"strings"
	"unicode"
)

// longest bounds the work spent on one word; no name comes near it.
const longest = 80

// Advice completes a message about an unknown word: it names the one of names
// that word is a slip of the keys for, or else lists the choices.
func Advice(word string, names, choices []string) string {
	if name, ok := Typo(word, names); ok {
		return "did you mean " + name + "?"
	}
	return "the choices are " + strings.Join(choices, ", ")
}

// Typo returns the name that is one slip away from word, if there is just one.
// Letter case and the marks between words do not count.
func Typo(word string, names []string) (string, bool) {
	if len(word) > longest {
		return "", false
	}
	found, a := "", fold(make([]byte, 0, longest), word)
	for _, name := range names {
		switch b := fold(make([]byte, 0, longest), name); {
		case !isSlip(a, b, name):
		case found == "":
			found = name
		case !bytes.Equal(fold(nil, found), b):
			return "", false
		}
	}
	return found, found != ""
}

// isSlip reports whether one edit turns a into b, the folded name. It leaves out
// the edits that tend to change the meaning: another number, as in Modulate4x,
// and another letter in a short word, as NOT for NOR.
func isSlip(a, b []byte, name string) bool {
	const shortWord = 4
	for len(a) > 0 && len(b) > 0 && a[0] == b[0] {
		a, b = a[1:], b[1:]
	}
	for len(a) > 0 && len(b) > 0 && a[len(a)-1] == b[len(b)-1] {
		a, b = a[:len(a)-1], b[:len(b)-1]
	}
	const digits = "0123456789"
	switch {
	case len(a) == 2 && len(b) == 2: // swapped
		return a[0] == b[1] && a[1] == b[0] && max(a[0], a[1]) > '9'
	case len(a) > 1 || len(b) > 1 || bytes.ContainsAny(a, digits) || bytes.ContainsAny(b, digits):
		return false
	}
	return len(a)+len(b) < 2 || len(name)-strings.LastIndexAny(name, "._-")-1 > shortWord
}

// SameLetters reports whether a and b differ at most in the order of their
// letters and digits.
func SameLetters(a, b string) bool {
	x, y := fold(nil, a), fold(nil, b)
	slices.Sort(x)
	slices.Sort(y)
	return slices.Equal(x, y)
}

// fold appends the letters and digits of name, in upper case.
func fold(to []byte, name string) []byte {
	for _, c := range []byte(name) {
		if 'a' <= c && c <= 'z' {
			c -= 'a' - 'A'
		}
		if 'A' <= c && c <= 'Z' || '0' <= c && c <= '9' || c > unicode.MaxASCII {
			to = append(to, c)
		}
	}
	return to
}

// Camel turns INV_SRC_ALPHA into InvSrcAlpha.
func Camel(name string) string {
	var b strings.Builder
	for word := range strings.SplitSeq(name, "_") {
		b.WriteString(word[:1] + strings.ToLower(word[1:]))
	}
	return b.String()
}
