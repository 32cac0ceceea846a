package formula

import (
	"errors"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/blendgen/blendgen/spec"
)

var goodInts = map[string]string{
	"int((s+d)>>1)": "int((s + d)>>1)",
	"INT ( w := sa+0x1d ; bgr=s*w>>0b11;a=1_0;)": "int(w = sa + 29; bgr = s*w>>3; a = 10)",
	"int(s|d&^010^(k0|c)):ga":                    "int(s | d&^8 ^ (k0 | c)):ga",
	"int(d+(s>>2)+(s+d<<1))":                     "int(d + s>>2 + (s + d<<1))",
	"int(größe=-smax;r=when(größe<-1,0,dmax))":   "int(größe = -smax; r = when(größe < -1, 0, dmax))",

	// The terms' ranges add up to twice 255³, but no one alpha makes both that great.
	"int((s*sa*255 + d*da*(255 - sa))/k0)": "int((s*sa*255 + d*da*(255 - sa))/k0)",
	"int(w = s*s*s*s*s; rgb = s; a = w):r": "int(w = s*s*s*s*s; rgb = s; a = w):r",
}

var badInts = []struct {
	body   string
	column int
	cause  string
}{
	{"", 1, "the formula is empty"},
	{"s + x", 5, `unknown name "x": a formula has s, d, sr to sa`},
	{"rgb = w; w = s", 7, `unknown name "w"`},
	{"a = sa; rgb = s*a", 17, "reads the pixel as it was"},
	{"SA", 1, "lower case, so write sa"},
	{"uint8(s)", 1, "leave conversions out"},
	{"s % 3", 3, "write x - x/n*n"},
	{"sqrt(s)", 1, `unknown name "sqrt"`},
	{"s*0.5", 3, `bad number "0.5"`},
	{"2s", 1, "a product with its *"},
	{"1 + 2147483648", 5, "below 2^31"},
	{"rgb = s, a = d", 10, "reads the pixel as it was"},
	{"s, d", 2, "put ; between assignments"},
	{"rgb = s; d", 10, "assigned to nothing"},
	{"s; a = d", 1, "assigned to nothing"},
	{"rgb = ; a = d", 7, "a value is missing"},
	{"rgb = (s; a = d)", 7, "never closed"},
	{"rgb = s; ab = d", 11, "channel b is assigned twice"},
	{"d = s", 1, `"d" has a meaning already`},
	{"w = s; w = d; r = w", 8, `"w" has a meaning already`},
	{"RGB = s", 8, "no channel gets a result"},
	{"w = s < d; r = when(w, s, d)", 7, "a comparison is used as a number"},
	{"s >> k0", 3, `"k0" can be 0 to 255, and a shift count is a constant from 0 to 31`},
	{"s << 32", 3, `"32" can be 32, and a shift count`},
	{"s >> -1", 3, "a shift count"},
	{"a = s; g = 1 + s*d*sa*da", 22, `in channel g of R8G8B8A8_UNORM, "s*d*sa*da" can be 0 to 4228250625, which overflows`},
	{"-(-2147483647 - 1)", 1, "can be 2147483648"},
	{"(s << 17)/d", 10, `"s<<17" can be 0 to 33423360, and both sides`},
	{"s/(d - 16777216)", 2, "below 2^24"},
	{strings.Repeat("(", 101) + "s" + strings.Repeat(")", 101), 101, "nested more than 100"},
	{strings.Repeat("s+", 2048) + "s", 4097, "the limit is 4096"},
}

func checkedInt(text string) (*Int, error) {
	f, err := ParseIntState(text)
	if err != nil {
		return nil, err
	}
	return f, f.ValidateFormats(spec.RGBA8, spec.RGBA8)
}

func TestParseInt(t *testing.T) {
	for text, want := range goodInts {
		if f, err := checkedInt(text); err != nil || f.String() != want {
			t.Errorf("%s reads as %v, %v, want %s", text, f, err, want)
		}
	}
	for _, c := range badInts {
		var fault *Error
		if _, err := checkedInt("int(" + c.body + ")"); !errors.As(err, &fault) || fault.Column != c.column || !strings.Contains(fault.Cause, c.cause) {
			t.Errorf("%.40q: %v, want column %d: %s", c.body, err, c.column, c.cause)
		}
	}
}

func TestFormatsWithCodes(t *testing.T) {
	f := must(ParseInt("s", 0))
	for format, want := range map[spec.Format]bool{
		spec.RGBA16: true, spec.RGBA8Uint: true, spec.A8: true, spec.RGB10A2: true,
		spec.RGBA8SRGB: false, spec.R8Snorm: false, spec.R16F: false, spec.R32Uint: false, spec.FormatUnknown: false,
	} {
		if (f.ValidateFormats(format, spec.R8) == nil) != want || (f.ValidateFormats(spec.R8, format) == nil) != want {
			t.Errorf("%v: want valid %v", format, want)
		}
	}
}

// Every value that an op gives for small operands must lie in the range of any intervals around them.
func TestRangesHoldEveryValue(t *testing.T) {
	var intervals []Range
	for low := int64(-5); low <= 5; low++ {
		for high := low; high <= 5; high++ {
			intervals = append(intervals, Range{low, high})
		}
	}
	for _, op := range []Op{Neg, Abs, Add, Sub, Mul, Div, Min, Max, Shl, Shr, And, AndNot, Or, Xor, Less, LessEqual, Greater, GreaterEqual, Equal, NotEqual} {
		for i := range len(intervals) * len(intervals) {
			x, y := intervals[i%len(intervals)], intervals[i/len(intervals)]
			whole := rangeOf(op, x, y, Range{})
			for a := x.Low; a <= x.High; a++ {
				for b := y.Low; b <= y.High; b++ {
					if value := rangeOf(op, Only(a), Only(b), Range{}); !value.Constant() || value.within(whole) != value {
						t.Fatalf("%d %s %d is %v, but on %v and %v the range is %v", a, ops[op].text, b, value, x, y, whole)
					}
				}
			}
		}
	}
}

func FuzzParseInt(f *testing.F) {
	for text := range goodInts {
		f.Add(text)
	}
	for _, c := range badInts {
		f.Add("int(" + c.body + ")")
	}
	f.Fuzz(func(t *testing.T, text string) {
		parsed, err := checkedInt(text)
		if fault := new(Error); errors.As(err, &fault) && (fault.Column < 1 || fault.Column > utf8.RuneCountInString(text) ||
			len(fault.Cause) > 600 || strings.ContainsAny(fault.Cause, "\n\r\x1b")) {
			t.Fatalf("bad error %q", err)
		}
		if err != nil {
			return
		}
		printed := parsed.String()
		if again, err := checkedInt(printed); err != nil || again.String() != printed || strings.ContainsAny(printed, "\n\r\"'`\\$") {
			t.Fatalf("%q parses back as %v, %v", printed, again, err)
		}
	})
}
