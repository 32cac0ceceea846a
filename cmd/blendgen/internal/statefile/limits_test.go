package statefile

import (
	"errors"
	"fmt"
	"go/token"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/blendgen/blendgen/cmd/blendgen/internal/statefile/internal/draft"
)

// fuzz checks that any input gives valid, safely named states or a one-line
// fault inside the file.
func fuzz(f *testing.F, extension string, readings []reading, refusals []refusal) {
	for _, test := range readings {
		f.Add(test.text)
	}
	for _, test := range refusals {
		f.Add(test.text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		states, err := parseAs(extension, text)
		var fault *draft.Fault
		if errors.As(err, &fault) {
			if lines := 1 + strings.Count(text, "\n") + strings.Count(text, "\r"); fault.Line < 1 || fault.Line > lines || strings.ContainsAny(fault.Message, "\r\n") {
				t.Fatalf("fault %q on line %d of %d", fault.Message, fault.Line, lines)
			}
		} else if err != nil || len(states) == 0 {
			t.Fatalf("%d states and error %v", len(states), err)
		}
		seen := map[string]bool{}
		for _, s := range states {
			if s.Name != "" && (!token.IsIdentifier(s.Name) || !token.IsExported(s.Name) || seen[s.Name]) {
				t.Errorf("name %q is not a new exported identifier", s.Name)
			}
			seen[s.Name] = true
			if s.Line < 1 || len(s.Targets) == 0 || !s.Independent && (len(s.Targets) > 1 || s.Targets[0].Slot != 0) {
				t.Errorf("malformed state %+v", s)
			}
			for _, target := range s.Targets {
				if err := target.State.Validate(); err != nil {
					t.Errorf("%+v: %v", s, err)
				}
			}
		}
	})
}

func TestUnreadableFiles(t *testing.T) {
	for _, name := range []string{"s.cpp", "s.fx", "s.json"} {
		testRefusals(t, name, []refusal{{"empty", "", 1, "empty"}, {"blank", "\ufeff \r\n", 1, "empty"}})
	}
	const state = "BlendState b {};"
	largest := state + "//" + strings.Repeat(" ", maxSize-len(state)-2)
	if states, message := readText(t, "s.fx", largest); len(states) != 1 {
		t.Errorf("a file of 16 MB: %s", message)
	}
	if _, message := readText(t, "s.fx", largest+" "); !strings.Contains(message, "over 16 MB") {
		t.Errorf("a file over 16 MB: error %q", message)
	}
	if _, message := readText(t, "s.txt", state); !strings.Contains(message, "extension") {
		t.Errorf("a .txt file: error %q", message)
	}
	_, err := ReadFile(filepath.Join(t.TempDir(), "no\nfile.cpp"))
	if err == nil || !strings.Contains(err.Error(), `no\nfile.cpp": `) {
		t.Errorf("a missing file: error %q", err)
	}
}

func TestNesting(t *testing.T) {
	const c = "D3D12_BLEND_DESC d = {};"
	for _, test := range []struct{ extension, before, open, middle, close string }{
		{".json", "", "[", `{"SrcBlend": 1}`, "]"},
		{".fx", "BlendState b {};", "(", "()", ")"},
		{".cpp", c, "{", "{}", "}"},
		{".cpp", c, "if (a) {", "{}", "}"},
		{".cpp", c, "if (a) ", "if (a);", ""},
		{".cpp", c + "\n", "#if A\n", "#if A\n#endif\n", "#endif\n"},
		{".cpp", c + "d.AlphaToCoverageEnable = ", "!", "!1", ""},
	} {
		for _, depth := range []int{draft.MaxNesting, draft.MaxNesting + 1, 100_000} {
			text := test.before + strings.Repeat(test.open, depth-1) + test.middle + strings.Repeat(test.close, depth-1)
			_, err := parseAs(test.extension, text)
			if depth == draft.MaxNesting && err != nil || depth > draft.MaxNesting && !strings.Contains(fmt.Sprint(err), "nesting") {
				t.Errorf("%q nested %d deep in %s: error %v", test.open, depth, test.extension, err)
			}
		}
	}
}

func TestMacroBomb(t *testing.T) {
	text := "#define M0 x\n"
	for i := range 60 {
		text += fmt.Sprintf("#define M%d M%d M%d\n", i+1, i, i)
	}
	testRefusals(t, "s.cpp", []refusal{{"doubling", text + "M60", 62, "macros expand"}})
}

// TestLinearTime reads 16 times as much of each shape. Quadratic time would
// take 256 times as long, which leaves room for a busy machine.
func TestLinearTime(t *testing.T) {
	const c = "CD3DX12_BLEND_DESC d(D3D12_DEFAULT);"
	for _, shape := range []struct{ extension, before, unit, after string }{
		{".json", "{", "\"k@\": {\"SrcBlend\": 1},\n", `"z": 0}`},
		{".json", "[", `{"name": "a", "SrcBlend": 1},`, "0]"},
		{".fx", "", "BlendState b { SrcBlend = One; };", ""},
		{".fx", "BlendState b {};", "static const int a = ", ""},
		{".cpp", "", "void f() {" + c + "}", ""},
		{".cpp", c, "d.AlphaToCoverageEnable = ", "1;"},
		{".cpp", c, "d.AlphaToCoverageEnable ^= 1; Create(&d);", ""},
		{".cpp", c, "if (a) {} else ", ";"},
		{".cpp", c, "a < ", "b;"},
		{".cpp", c, "a = b ? c : ", "e;"},
		{".cpp", c, "[] + ", "x;"},
		{".cpp", c, "template < ", ""},
		{".cpp", c, "a.b.", "c = 1;"},
		{".cpp", c, "int a@, b; ", ""},
		{".cpp", c, "for (;;) x; case ", ""},
		{".cpp", c, "m@.RenderTarget[0] = d.RenderTarget[0];", ""},
		{".cpp", c + "\n", "#if A@\nx;\n#endif\n", ""},
	} {
		elapsed := func(units int) time.Duration {
			var text strings.Builder
			for i := range units {
				text.WriteString(strings.ReplaceAll(shape.unit, "@", fmt.Sprint(i)))
			}
			start := time.Now()
			if _, err := parseAs(shape.extension, shape.before+text.String()+shape.after); err != nil {
				t.Fatalf("%q: %v", shape.unit, err)
			}
			return time.Since(start)
		}
		var small, large time.Duration
		for range 3 {
			if small, large = elapsed(1000), elapsed(16_000); large < 80*small {
				break
			}
		}
		if large >= 80*small {
			t.Errorf("%q: 1,000 units took %v and 16,000 took %v", shape.unit, small, large)
		}
	}
}
