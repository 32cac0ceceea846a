package statefile

import (
	"errors"
	"fmt"
	"go/token"
	"path/filepath"
	"slices"
	"strings"
	"testing"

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
		found, err := parseAs(extension, text)
		var fault *draft.Fault
		if errors.As(err, &fault) {
			found = draft.Findings{Faults: map[string][]int{fault.Message: {fault.Line}}}
		}
		assignNames(found.States)
		states := slices.DeleteFunc(found.States, func(s State) bool { return !isRead(s) })
		lines := 1 + strings.Count(text, "\n") + strings.Count(text, "\r")
		for message, at := range found.Faults {
			if slices.Min(at) < 1 || slices.Max(at) > lines || strings.ContainsAny(message, "\r\n") {
				t.Fatalf("fault %q on lines %d of %d", message, at, lines)
			}
		}
		if len(states)+len(found.Faults) == 0 {
			t.Fatalf("no state and no fault: error %v", err)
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
	_, err := ReadFile(filepath.Join(t.TempDir(), "no\nfile.cpp"), nil)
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
			_, message := readText(t, "s"+test.extension, text)
			if depth == draft.MaxNesting && message != "" || depth > draft.MaxNesting && !strings.Contains(message, "nesting") {
				t.Errorf("%q nested %d deep in %s: error %s", test.open, depth, test.extension, message)
			}
		}
	}
}

func TestManyStates(t *testing.T) {
	for _, test := range []struct {
		extension, unit string
		count           int
	}{
		{".cpp", "D3D11_RENDER_TARGET_BLEND_DESC t = {};", 50_000},
		{".fx", "BlendState b {};", 200_001},
	} {
		found, err := parseAs(test.extension, strings.Repeat(test.unit, test.count))
		if err != nil || len(found.Faults) > 0 || len(found.States) != test.count {
			t.Errorf("%s: %d states, faults %v and error %v; want %d states", test.extension, len(found.States), found.Faults, err, test.count)
		}
	}
}

func TestTooManyDescs(t *testing.T) {
	array := "{ D3D11_RENDER_TARGET_BLEND_DESC t[64]; }"
	_, err := parseAs(".cpp", "D3D11_BLEND_DESC d = {};"+strings.Repeat(array, 200_000/64))
	if err == nil || !strings.Contains(err.Error(), "more than 200000 blend descs, which is the limit") {
		t.Errorf("got the error %v, want one that names the limit", err)
	}
}

func TestMacroBomb(t *testing.T) {
	text := "#define M0 x\n"
	for i := range 60 {
		text += fmt.Sprintf("#define M%d M%d M%d\n", i+1, i, i)
	}
	testRefusals(t, "s.cpp", []refusal{{"doubling", text + "M60", 62, "macros expand"}})
}

func TestLongElifChain(t *testing.T) {
	text := "#ifndef G\n#define M 3\n#if A\n"
	for i := range 1000 {
		text += fmt.Sprintf("#define N%d 1\n#elif A%[1]d\n", i)
	}
	text += "D3D12_RENDER_TARGET_BLEND_DESC a = {.RenderTargetWriteMask = M};\nD3D12_RENDER_TARGET_BLEND_DESC b = {.RenderTargetWriteMask = N7};\n#endif\n#endif"
	testPartials(t, "s.cpp", []partial{{"1,000 parts", text, "A 0 off:rg", 2005, `"N7" has no fixed value`}})
}

// BenchmarkLargest reads 16 MB of each shape. One that is far slower than the
// others shows time that is not linear.
func BenchmarkLargest(b *testing.B) {
	const c = "CD3DX12_BLEND_DESC d(D3D12_DEFAULT);"
	for _, shape := range []struct{ extension, before, unit, after string }{
		{".json", "{", "\"k@\": {\"SrcBlend\": 1},\n", `"z": 0}`},
		{".json", "[", `{"name": "a", "SrcBlend": 1},`, "0]"},
		{".json", "[", "0,", "0]"},
		{".json", "[", "{},", "0]"},
		{".json", "{", `"k@":0,`, `"z":0}`},
		{".json", "[", `{"position": 1, "color": {"srcFactor": "src-alpha"}},`, "0]"},
		{".fx", "", "BlendState b { SrcBlend = One; };", ""},
		{".fx", "BlendState b {};", "static const int a = ", ""},
		{".cpp", "", "void f() {" + c + "}", ""},
		{".cpp", c, ";", ""},
		{".cpp", c, "a;\n", ""},
		{".cpp", c, "f(a,1);", ""},
		{".cpp", c, "d.AlphaToCoverageEnable = ", "1;"},
		{".cpp", c, "d.AlphaToCoverageEnable ^= 1; Create(&d);", ""},
		{".cpp", c, "if (a) {} else ", ";"},
		{".cpp", c, "a < ", "b;"},
		{".cpp", c, "a = b ? c : ", "e;"},
		{".cpp", c, "[] + ", "x;"},
		{".cpp", c, "template < ", ""},
		{".cpp", c + "x = {", "&d,", "};"},
		{".cpp", "void R::f() { m = CD3DX12_BLEND_DESC(D3D12_DEFAULT);", "g@(); m.AlphaToCoverageEnable = 1;", "}"},
		{".cpp", c, "g@(d);", ""},
		{".cpp", c, "a.b.", "c = 1;"},
		{".cpp", c, "int a@, b; ", ""},
		{".cpp", c, "int a;", ""},
		{".cpp", c + "enum {", "e@,", "};"},
		{".cpp", c, "for (;;) x; case ", ""},
		{".cpp", c, "m@.RenderTarget[0] = d.RenderTarget[0];", ""},
		{".cpp", c + "\n", "#if A@\nx;\n#endif\n", ""},
		{".cpp", c + "\n#if A\n", "#elif A@\nd;\n", "#endif"},
	} {
		b.Run(shape.unit, func(b *testing.B) {
			text := []byte(shape.before)
			for i := 0; len(text) < maxSize-100; i++ {
				text = append(text, strings.ReplaceAll(shape.unit, "@", fmt.Sprint(i))...)
			}
			text = append(text, shape.after...)
			lang, _ := languageOf(shape.extension)
			b.SetBytes(int64(len(text)))
			for b.Loop() {
				_, _ = lang.parse(text, nil) // some shapes pass a limit, which should be quick too
			}
		})
	}
}
