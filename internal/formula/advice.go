package formula

import (
	"cmp"
	"fmt"
	"strings"
	"unicode/utf8"
)

const usePoint = "write fractions with a point, as in 0.5"

// advice has what to write in place of habits from other languages, and of
// characters pasted from a document: in a mode's formula, and in an integer one where that differs.
var advice = [...]struct{ words, hint, integerHint string }{
	{"^ ** pow ² ³", "there is no power: write s*s or sqrt(s)", "there is no power: write s*s"},
	{"if else select ? :", "write a choice as when(s < 0.5, a, b)", "write a choice as when(sa == 0, d, s)"},
	{"&& || & | ! and or not", "there is no and, or or not: put one when inside another", ""},
	{"= =< =>", "compare with ==, <= or >=", ""},
	{"// /*", "a formula has no comments", ""},
	{"≤", "write <=", ""},
	{"≥", "write >=", ""},
	{"≠", "write !=", ""},
	{"− – —", "write the ASCII -", ""},
	{"× ·", "write *", ""},
	{"÷", "write /", ""},
	{"√", "write sqrt(d)", "there is no root"},
	{"clamp saturate", "write min(1, max(0, x))", "write min(dmax, max(0, x)), which the result gets anyway"},
	{"sa da", "a formula sees no alpha, which is applied to its result", ""},
	{"r g b a rgb rgba", "", "every expression reads the pixel as it was, as in sa and da: to use a result twice, give it a new name"},
	{"byte int int16 int32 int64 uint uint8 uint16 uint32 uint64", "", "leave conversions out, and write & 0xff where one wraps"},
	{"%", "", "write x - x/n*n"},
}

// unknown describes a word that can be in no formula of l.
func (l language) unknown(w word) string {
	hint := "a formula has s, d, numbers, + - * /, min, max, abs, sqrt and when"
	if l == integer {
		hint = "a formula has s, d, sr to sa, dr to da, smax, dmax, k0 to k3, c, the names assigned before, numbers, + - * / << >> & | ^ &^, min, max, abs and when"
	}
	for _, a := range advice {
		if l != integer {
			a.integerHint = ""
		}
		if strings.Contains(" "+a.words+" ", " "+w.text+" ") {
			hint = cmp.Or(a.integerHint, a.hint, hint)
		}
	}
	if op, ok := l.named(strings.ToLower(w.text)); ok {
		hint = "names are in lower case, so write " + ops[op].text
	}
	if w.isName() {
		return fmt.Sprintf("unknown name %s: %s", excerpt(w.text), hint)
	}
	if c, _ := utf8.DecodeRuneInString(w.text); c >= utf8.RuneSelf {
		return fmt.Sprintf("unexpected %s (%U): %s", excerpt(w.text), c, hint)
	}
	return fmt.Sprintf("unexpected %s: %s", excerpt(w.text), hint)
}

// usage returns a sample call of a function.
func usage(op Op) string {
	return ops[op].text + [...]string{1: "(d)", 2: "(s, d)", 3: "(s < d, s, d)"}[ops[op].arity]
}

// excerpt quotes the start of a user's text.
func excerpt(text string) string { return fmt.Sprintf("%.40q", text) }
