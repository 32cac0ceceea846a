package formula

import (
	"errors"
	goparser "go/parser"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/blendgen/blendgen/spec"
)

var good = map[string]string{
	"min(1,s*s/(1-d))":                  "min(1, s*s/(1 - d))",
	"\ufeff s\u00a0*\td\r\n+ 1\n":       "s*d + 1",
	"((s))-(d-.50)+(s*d)":               "s - (d - 0.5) + s*d",
	"s/(d*2.)/+3E+0":                    "s/(d*2)/3",
	"--s- -(d*1e-3)":                    "- -s - -(d*0.001)",
	"when((s<-1),abs(s),sqrt(d))":       "when(s < -1, abs(s), sqrt(d))",
	"when(s+1!=2*d,0e999999999999,0.0)": "when(s + 1 != 2*d, 0, 0)",

	strings.Repeat("(", 100) + "s" + strings.Repeat(")", 100): "s",
}

var bad = []struct {
	text   string
	column int
	cause  string
}{
	{" ", 1, "the formula is empty"},
	{"s*x", 3, `unknown name "x"`},
	{"S*d", 1, "lower case, so write s"},
	{"s*da", 3, "sees no alpha"},
	{"lum(s)", 1, `unknown name "lum"`},
	{"d + min(s)", 5, "min takes 2, not 1"},
	{"abs()", 1, "abs takes 1, not 0"},
	{"min(s, 0,5)", 1, "write fractions with a point"},
	{"0,5*s", 2, "write fractions with a point"},
	{"min(s, d,)", 10, `a value is missing before ")"`},
	{"s < d", 3, "a comparison is used as a number"},
	{"2*(s >= d)", 6, "a comparison is used as a number"},
	{"when(0 < s < 1, s, d)", 8, "a comparison is used as a number"},
	{"when(+(s < 1), s, d)", 10, "a comparison is used as a number"},
	{"when(s, 1, 0)", 6, "a number is used as a condition"},
	{"when(s = d, 1, 0)", 8, "compare with =="},
	{"when(s < 1 && d < 1, 1, 0)", 12, "one when inside another"},
	{"sqrt d", 1, "sqrt is a function"},
	{"2s", 2, "an operator is missing"},
	{"s(1 - d)", 2, "an operator is missing"},
	{"s**2", 2, "there is no power"},
	{"s +", 4, "missing at the end"},
	{"(s", 1, "never closed"},
	{"s)", 2, "closes nothing"},
	{"\u00a0s − d", 4, "(U+2212): write the ASCII -"},
	{"s\xff", 2, `"\xff"`},
	{"s // x\nfunc init() {}", 3, "no comments"},
	{"010", 1, "bad number"},
	{"0x10", 1, "bad number"},
	{"0.5f", 1, "bad number"},
	{"1.2.3", 1, "bad number"},
	{"1e", 1, "bad number"},
	{"1e999999999", 1, "out of range"},
	{strings.Repeat("(", 101) + "s" + strings.Repeat(")", 101), 101, "nested more than 100"},
	{strings.Repeat("-", 4000) + "s", 101, "nested more than 100"},
	{strings.Repeat("s+", 2048) + "s", 4097, "the limit is 4096"},
}

func TestParse(t *testing.T) {
	for text, want := range good {
		if e, err := Parse(text); err != nil || e.String() != want {
			t.Errorf("Parse(%q) = %v, %v, want %s", text, e, err, want)
		}
	}
	for _, c := range bad {
		var fault *Error
		if _, err := Parse(c.text); !errors.As(err, &fault) || fault.Column != c.column || !strings.Contains(fault.Cause, c.cause) {
			t.Errorf("Parse(%.40q): %v, want column %d: %s", c.text, err, c.column, c.cause)
		}
	}
}

func TestTablePrintsAsWritten(t *testing.T) {
	for _, m := range spec.Modes() {
		got, want := ModeRow(m).Color.String(), m.Info().Color
		if bare := strings.NewReplacer(" ", "", "(sa - s)", "sa-s"); bare.Replace(got) != bare.Replace(want) {
			t.Errorf("%v: got %s, want %s", m, got, want)
		}
	}
}

func TestStateText(t *testing.T) {
	for text, want := range map[string]string{
		"Mode (min(s,d)) +straightdst:rg": "mode(min(s, d))+straightdst:rg",
		"mode(s*d)":                       "mode(s*d)",
		"mode(s)*d":                       `"*d" follows the last )`,
		"mode(s*d":                        "a formula goes between parentheses",
		"mode(s)+d":                       `unknown alpha form "+d"`,
	} {
		body, c, err := Split(text)
		if err == nil && StateText(must(Parse(body)), c) != want || err != nil && !strings.HasPrefix(err.Error(), want) {
			t.Errorf("Split(%q) = %q, %v, %v, want %s", text, body, c, err, want)
		}
	}
	for text, want := range map[string]bool{
		"mode(s": true, "MODE.nonesuch": true, "GL_OVERLAY_KHR+x:y": true,
		"Screen": false, "overlay": false, "GL_ZERO,GL_ONE": false, "": false,
	} {
		if IsMode(text) != want {
			t.Errorf("IsMode(%q) is not %v", text, want)
		}
	}
}

func FuzzParse(f *testing.F) {
	for text := range good {
		f.Add(text)
	}
	f.Add(strings.Repeat("1e-30+", 2047) + "s") // prints six times as long
	for _, c := range bad {
		f.Add(c.text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		e, err := Parse(text)
		if err != nil {
			var fault *Error
			if !errors.As(err, &fault) || fault.Column < 1 || fault.Column > 1+utf8.RuneCountInString(text) ||
				len(fault.Cause) > 600 || strings.ContainsAny(fault.Cause, "\n\r\x1b") {
				t.Fatalf("bad error %q", err)
			}
			return
		}
		printed := e.String()
		if _, err := goparser.ParseExpr(printed); err != nil || strings.Trim(printed, "0123456789 .,()+-*/<>=!abdehimnqrstwx") != "" {
			t.Fatalf("%q is not plain arithmetic in Go: %v", printed, err)
		}
		if again, err := Parse(printed); err != nil || again.String() != printed {
			t.Fatalf("%q parses back as %v, %v", printed, again, err)
		}
	})
}
