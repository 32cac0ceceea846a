package gen_test

import (
	"flag"
	"go/parser"
	"go/token"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/blendgen/blendgen/gen"
	"github.com/blendgen/blendgen/internal/crosscheck"
	"github.com/blendgen/blendgen/internal/scratch"
	"github.com/blendgen/blendgen/spec"
)

var update = flag.Bool("update", false, "rewrite the golden files")

func state(t testing.TB, name, text string) gen.State {
	t.Helper()
	desc, err := spec.ParseState(text)
	if err != nil {
		t.Fatal(err)
	}
	return gen.State{Name: name, Desc: desc}
}

// generate returns the files of cfg by name.
func generate(t testing.TB, cfg gen.Config) map[string]string {
	t.Helper()
	if cfg.Package == "" {
		cfg.Package = "p"
	}
	files, err := gen.Generate(cfg)
	if err != nil {
		t.Fatal(err)
	}
	texts := map[string]string{}
	for _, f := range files {
		texts[f.Name] = string(f.Data)
	}
	return texts
}

func TestGoldenOutput(t *testing.T) {
	for name, got := range generate(t, gen.Config{States: []gen.State{state(t, "Glow", "SRC_ALPHA,ONE")}}) {
		golden := filepath.Join("..", "testdata", "golden", name+".txt")
		if *update {
			if err := os.WriteFile(golden, []byte(got), 0o666); err != nil {
				t.Fatal(err)
			}
		}
		if diff := cmp.Diff(scratch.Read(t, golden), got); diff != "" {
			t.Errorf("%s (-want +got); if that is meant, run go test ./gen -run Golden -update:\n%s", name, diff)
		}
	}
}

func TestSignatures(t *testing.T) {
	for _, c := range []struct {
		state          string
		target, source spec.Format
		variant        gen.Variant
		want           string
	}{
		{"SRC_ALPHA,ONE", spec.RGBA8, gen.SameSource, gen.Row, "KRGBA8(dst, src []byte)"},
		{"SRC_ALPHA,ONE", spec.RGBA16F, spec.RGBA16F, gen.Row, "KRGBA16F(dst, src []uint16)"},
		{"SRC_ALPHA,ONE", spec.RGBA8, spec.RGBA32F, gen.Row, "KRGBA8FromRGBA32F(dst []byte, src []float32)"},
		{"SRC_ALPHA,ONE", spec.RGBA8, gen.SameSource, gen.Faded, "KRGBA8Faded(dst, src []byte, coverage byte)"},
		{"SRC_ALPHA,ONE", spec.RGBA8, gen.SameSource, gen.FillMasked, "KRGBA8FillMasked(dst []byte, color [4]byte, coverage []byte)"},
		{"SRC_ALPHA,ONE", spec.RGB10A2, gen.SameSource, gen.FillFaded, "KRGB10A2FillFaded(dst []uint32, color [1]uint32, coverage byte)"},
		{"BLEND_FACTOR,SRC1_COLOR", spec.RGBA8, gen.SameSource, gen.Masked, "KRGBA8Masked(dst, src, src1 []byte, factor [4]float32, coverage []byte)"},
		{"BLEND_FACTOR,SRC1_COLOR,MIN:none", spec.RGBA8, gen.SameSource, gen.Row, "KRGBA8(dst, src, src1 []byte, factor [4]float32)"},
		{"ONE,SRC1_ALPHA", spec.B5G6R5, spec.BGRA8, gen.Fill, "KB5G6R5FromBGRA8Fill(dst []uint16, color [4]byte, src1 []byte)"},
		{"SRC_ALPHA,ONE", spec.RGBA8, gen.PlanarSource, gen.Masked, "KRGBA8FromPlanarMasked(dst []byte, src [4][]float32, coverage []byte)"},
		{"logic.XOR", spec.RG32Uint, gen.SameSource, gen.Row, "KRG32Uint(dst, src []uint32)"},
	} {
		files := generate(t, gen.Config{
			States: []gen.State{state(t, "K", c.state)}, Formats: []spec.Format{c.target}, Sources: []spec.Format{c.source}, Variants: []gen.Variant{c.variant},
		})
		if got := regexp.MustCompile(`\nfunc (K.*) {`).FindStringSubmatch(files["k_blend.go"])[1]; got != c.want {
			t.Errorf("%s: got %s, want %s", c.state, got, c.want)
		}
	}
}

func TestFilesAndImports(t *testing.T) {
	for _, c := range []struct {
		isas []gen.ISA
		want string
	}{
		{nil, ".go _amd64.go _amd64.s _arm64.go _arm64.s _other.go _test.go _wasm.go _wasm.s"},
		{[]gen.ISA{gen.Wasm}, ".go _other.go _test.go _wasm.go _wasm.s"},
		{[]gen.ISA{gen.Go}, ".go _test.go"},
		{[]gen.ISA{gen.AVX512}, ".go _amd64.go _amd64.s _other.go _test.go"},
		{[]gen.ISA{gen.NEON}, ".go _arm64.go _arm64.s _other.go _test.go"},
	} {
		cfg := gen.Config{Prefix: "a_linux", States: []gen.State{state(t, "K", "imgui")}, ISAs: c.isas, Formats: []spec.Format{spec.RGBA8SRGB}}
		files := generate(t, cfg)
		if diff := cmp.Diff(files, generate(t, cfg)); diff != "" {
			t.Errorf("two runs differ:\n%s", diff)
		}
		var endings []string
		for name, text := range files {
			endings = append(endings, strings.TrimPrefix(name, "a_linux_blend"))
			if !strings.HasPrefix(text, gen.Header+"\n") {
				t.Errorf("%s lacks the header", name)
			}
			if filepath.Ext(name) != ".go" {
				continue
			}
			file, err := parser.ParseFile(token.NewFileSet(), name, text, parser.ImportsOnly)
			if err != nil {
				t.Fatal(err)
			}
			for _, imported := range file.Imports {
				if path := imported.Path.Value; strings.Contains(path, ".") && (path != `"golang.org/x/sys/cpu"` || !strings.HasSuffix(name, "_amd64.go")) {
					t.Errorf("%s imports %s", name, path)
				}
			}
		}
		if slices.Sort(endings); strings.Join(endings, " ") != c.want {
			t.Errorf("%v: files end in %v, want %s", c.isas, endings, c.want)
		}
	}
}

func TestTextIsIndependentOfOrderAndNeighbours(t *testing.T) {
	a, b, c := state(t, "A", "imgui"), state(t, "B", "SourceOver"), state(t, "C", "imgui")
	formats := []spec.Format{spec.RGBA8SRGB, spec.BGRA8}
	all := generate(t, gen.Config{Prefix: "k", States: []gen.State{a, b, c}, Formats: formats})
	if diff := cmp.Diff(all, generate(t, gen.Config{Prefix: "k", States: []gen.State{c, a, b}, Formats: []spec.Format{formats[1], formats[0]}})); diff != "" {
		t.Errorf("another order gives other text:\n%s", diff)
	}
	for name, alone := range generate(t, gen.Config{Prefix: "k", States: []gen.State{c}, Formats: formats}) {
		for paragraph := range strings.SplitSeq(alone, "\n\n") {
			if listed := strings.Contains(paragraph, "blendgen -pkg") || strings.Contains(paragraph, "_k_cases ="); !listed && !strings.Contains(all[name], paragraph) {
				t.Errorf("%s: beside other states this changes:\n%s", name, paragraph)
			}
		}
	}
}

func TestBadConfigs(t *testing.T) {
	plus := state(t, "K", "plus")
	named := func(names ...string) (states []gen.State) {
		for _, name := range names {
			states = append(states, gen.State{Name: name, Desc: plus.Desc})
		}
		return states
	}
	for want, cfg := range map[string]gen.Config{
		"no states":                             {},
		`name "" is not`:                        {States: named("")},
		`name "2x" is not`:                      {States: named("2x")},
		`name "_x" is not`:                      {States: named("_x")},
		`name "a\nb" is not`:                    {States: named("a\nb")},
		"duplicate name A":                      {States: named("A", "A")},
		"duplicate kernel ARGBA8FromA8":         {States: named("A", "ARGBA8From"), Formats: []spec.Format{spec.RGBA8, spec.A8}, Sources: []spec.Format{spec.A8}},
		`package name "a-b"`:                    {States: named("A"), Package: "a-b"},
		`prefix "../x"`:                         {States: named("A"), Prefix: "../x"},
		`prefix "_x"`:                           {States: named("A"), Prefix: "_x"},
		`prefix "a.b"`:                          {States: named("A"), Prefix: "a.b"},
		"K: BlendEnable is true":                {States: []gen.State{plus}, Formats: []spec.Format{spec.R8Uint}},
		"depth":                                 {States: []gen.State{plus}, Formats: []spec.Format{40}},
		"K: SrcBlend is 0":                      {States: []gen.State{{Name: "K", Desc: spec.RenderTargetBlendDesc{BlendEnable: true}}}},
		"no fill variants":                      {States: named("A"), Sources: []spec.Format{gen.PlanarSource}, Variants: []gen.Variant{gen.Fill}},
		"a planar kernel lacks":                 {States: []gen.State{state(t, "K", "ONE,SRC1_COLOR")}, Sources: []spec.Format{gen.PlanarSource}},
		"M: formula, column 3: unknown name":    {Composites: []gen.Composite{{Name: "M", Formula: "s*x"}}},
		"M: a mode cannot blend onto the SNORM": {Composites: []gen.Composite{{Name: "M"}}, Formats: []spec.Format{spec.R8Snorm}},
		"duplicate name M":                      {States: named("M"), Composites: []gen.Composite{{Name: "M"}}},
		"Variant(6)":                            {States: named("A"), Variants: []gen.Variant{6}},
		"Shape(2)":                              {States: named("A"), Shapes: []gen.Shape{2, 0}},
		`lookup name "a b"`:                     {States: named("A"), Lookup: "a b"},
		`writer name "_w"`:                      {States: named("A"), Writer: "_w"},
		"the line has none":                     {Composites: []gen.Composite{{Name: "M"}}, Lookup: "Find"},
		"no kernel onto RGBA8 does":             {States: named("A"), Formats: []spec.Format{spec.RGBA32F, spec.RGBA8}, Writer: "W"},
		"add the source float":                  {States: named("A"), Sources: []spec.Format{gen.PlanarSource}, Writer: "W"},
		"duplicate name ARGBA8:":                {States: named("A"), Lookup: "A"},
		"duplicate name BRGBA32F:":              {States: named("A"), Formats: []spec.Format{spec.RGBA32F}, Lookup: "B", Writer: "B"},
		"ISA(9)":                                {States: named("A"), ISAs: []gen.ISA{9}},
		"20004 kernels":                         {States: slices.Repeat(named("A"), 3334), Variants: gen.Variants()},
	} {
		if cfg.Package == "" {
			cfg.Package = "p"
		}
		if _, err := gen.Generate(cfg); err == nil || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), "\n") {
			t.Errorf("got %v, want one line with %q", err, want)
		}
	}
}

// A user's package may have its own cpu, min or binary, and several runs.
func TestOutputSharesAPackage(t *testing.T) {
	t.Parallel()
	m := scratch.New(t, "example.com/engine")
	m.Write(t, "engine.go", "package p\n\nvar cpu, binary, math, unsafe, strconv, testing, min, max, clear, isa, n int\n")
	for _, cfg := range []gen.Config{
		{States: []gen.State{state(t, "Glow", "SRC_ALPHA,ONE"), state(t, "nop", "destination")}, Formats: []spec.Format{spec.RGBA8SRGB, spec.R16F}},
		{States: []gen.State{state(t, "Höhe", "min"), state(t, "Erase", "clear")}, ISAs: []gen.ISA{gen.AVX2}},
		{
			States: []gen.State{state(t, "Shade", "BLEND_FACTOR,INV_SRC_ALPHA"), state(t, "Put", "off")}, Sources: []spec.Format{gen.PlanarSource},
			Formats: []spec.Format{spec.BGRA8, spec.RGBA32F}, Variants: gen.Variants(),
		},
		{States: []gen.State{state(t, "Idle", "off:none")}, Prefix: "a-test"},
		{States: []gen.State{state(t, "Plain", "imgui")}, ISAs: []gen.ISA{gen.Go}, Formats: []spec.Format{spec.RGBA8SRGB}},
	} {
		for name, text := range generate(t, cfg) {
			m.Write(t, name, text)
		}
	}
	m.Go(t, "test", ".")
	// Vet compiles and analyses package testing for each platform, which takes longer than all else here.
	for platform, vet := range map[string]bool{
		"linux/amd64": true, "linux/arm64": crosscheck.Full(), "darwin/arm64": crosscheck.Full(), "windows/amd64": crosscheck.Full(),
		"darwin/amd64": crosscheck.Exhaustive(), "windows/arm64": crosscheck.Exhaustive(),
	} {
		goos, arch, _ := strings.Cut(platform, "/")
		if m := m.With("GOOS="+goos, "GOARCH="+arch); vet {
			m.Go(t, "vet", ".")
		} else if goos == "linux" {
			m.Go(t, "build", ".")
		}
	}
}

// loop returns the instructions of a kernel's main loop, without its probes.
func loop(t *testing.T, assembly, function string) []string {
	t.Helper()
	_, text, _ := strings.Cut(assembly, "TEXT ·"+function+"(SB)")
	text = regexp.MustCompile(`(?s)\nblock:(?:.*?\nblend:)??((?:\n\t[^\n]*|\n|\nnext:)*?GE +block)`).FindStringSubmatch(text)[1]
	return regexp.MustCompile(`(?m)^\t.*`).FindAllString(text, -1)
}

func TestNEONSourceOverIsShort(t *testing.T) {
	files := generate(t, gen.Config{States: []gen.State{state(t, "K", "SourceOver")}})
	body := loop(t, files["k_blend_arm64.s"], "_KRGBA8_neon")
	if len(body) > 36 || !slices.Contains(body, "\tSUBS $16, R20") {
		t.Errorf("want at most 36 instructions for 16 pixels, got %d:\n%s", len(body), strings.Join(body, "\n"))
	}
}

func TestWasmSourceOverIsShort(t *testing.T) {
	files := generate(t, gen.Config{States: []gen.State{state(t, "K", "SourceOver")}})
	body := regexp.MustCompile(`(?s)\nvector: Loop.*?BrIf vector`).FindString(files["k_blend_wasm.s"])
	operations := regexp.MustCompile(`\b(?:[IF]\d+x\d+\w+|V128\w+|SH[LR]\d+)`).FindAllString(body, -1)
	if len(operations) > 19 || !strings.Contains(body, "MOVD $-4(R0), R0") {
		t.Errorf("want at most 19 vector instructions for 4 pixels, got %d:\n%s", len(operations), body)
	}
}

func TestKernelsAreSpecialised(t *testing.T) {
	for _, c := range []struct{ state, needs, lacks string }{
		{"ONE,ONE", "VPADDUSB", "MUL|MADD"},
		{"ONE,ZERO", `\(SI\)`, `MUL|\(DI\)\(DX\*4\),`},
		{"ZERO,DEST_ALPHA", "VPMULHUW", `\(SI\)`},
		{"SRC1_COLOR,BLEND_FACTOR,MAX", "VPMAXUB", `MUL|R8|R9`},
	} {
		files := generate(t, gen.Config{States: []gen.State{state(t, "K", c.state)}})
		body := strings.Join(loop(t, files["k_blend_amd64.s"], "_KRGBA8_avx2"), "\n")
		if !regexp.MustCompile(c.needs).MatchString(body) || regexp.MustCompile(c.lacks+"|CALL").MatchString(body) || strings.Count(body, "\tJ") != 1 {
			t.Errorf("%s: want %s, no %s and one branch:\n%s", c.state, c.needs, c.lacks, body)
		}
	}
}

// Each case names what makes a portable kernel fast, and the most multiplications that it leaves.
func TestPortableKernelsTakeTheirFastPaths(t *testing.T) {
	for _, c := range []struct {
		state    string
		target   spec.Format
		needs    string
		products int
	}{
		{"SourceOver", spec.RGBA8, `(?s)_quotients\(.*if .* {\s+v\d+ = _k_addBytes`, 1},
		{"StraightOver", spec.RGBA8, `_quotients\(`, 2},
		{"Plus", spec.RGBA8, `_addBytes\(`, 0},
		{"Modulate", spec.RGBA8, `_quotients\(`, 4},
		{"Plus", spec.B5G6R5, `_table`, 0},
		{"SourceOver", spec.B5G6R5, `_table`, 6},
		{"mode.Multiply", spec.RGBA8, `:= v\d+ \+ v\d+ - `, 8},
	} {
		cfg := gen.Config{Formats: []spec.Format{c.target}, Sources: []spec.Format{spec.RGBA8}, ISAs: []gen.ISA{gen.Go}}
		if c.state == "mode.Multiply" {
			cfg.Composites = []gen.Composite{{Name: "K", Desc: spec.Composite{Mode: spec.ModeMultiply}}}
		} else {
			cfg.States = []gen.State{state(t, "K", c.state)}
		}
		body := regexp.MustCompile(`(?s)for n := width.*?break`).FindString(generate(t, cfg)["k_blend.go"])
		if products := len(regexp.MustCompile(`[\w)] ?\* ?[\w(]`).FindAllString(strings.ReplaceAll(body, "*dstPx = *srcPx", ""), -1)); products > c.products || !regexp.MustCompile(c.needs).MatchString(body) {
			t.Errorf("%s on %v: want %s and at most %d products, got %d:\n%s", c.state, c.target, c.needs, c.products, products, body)
		}
	}
}

func BenchmarkGenerate(b *testing.B) {
	for _, text := range []string{"SRC_ALPHA,ONE", "*,*,*"} {
		pattern, err := spec.ParsePattern(text)
		if err != nil {
			b.Fatal(err)
		}
		var cfg gen.Config
		for suffix, desc := range pattern.All() {
			cfg.States = append(cfg.States, gen.State{Name: "K" + suffix, Desc: desc})
		}
		b.Run(text, func(b *testing.B) {
			for b.Loop() {
				generate(b, cfg)
			}
		})
	}
}
