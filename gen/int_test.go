package gen_test

import (
	"encoding/binary"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/dave/jennifer/jen"

	"github.com/blendgen/blendgen/gen"
	"github.com/blendgen/blendgen/gen/internal/golang"
	"github.com/blendgen/blendgen/gen/internal/lower"
	"github.com/blendgen/blendgen/internal/abi"
	"github.com/blendgen/blendgen/internal/copied/support"
	"github.com/blendgen/blendgen/internal/crosscheck"
	"github.com/blendgen/blendgen/internal/formula"
	"github.com/blendgen/blendgen/internal/ir"
	"github.com/blendgen/blendgen/internal/scratch"
	"github.com/blendgen/blendgen/spec"
)

// Loops that programs really have.
const (
	quarterAdd   = "rgb = when(sa == 1, d + (s >> 2), s); a = sa"
	weighted     = "(s*k0 + d*k1) >> 4"
	truncated    = "(s*sa + d*(255 - sa))/255"
	straightOver = "w = da*(255 - sa); t = sa*255 + w; rgb = (s*sa*255 + d*w)/t; a = t/255"
)

var console = crosscheck.Named("Console=r5g5b5a1")

func intKernel(t *testing.T, body string, in abi.Prototype) lower.Kernel {
	t.Helper()
	f, err := formula.ParseInt(body, 0)
	if err != nil {
		t.Fatal(err)
	}
	return lower.Kernel{Blend: lower.Int{Int: f}, Prototype: in}
}

func intExpression(rng *rand.Rand, depth int, names []string) string {
	if depth == 0 || rng.IntN(5) == 0 {
		return crosscheck.Pick(rng, names)
	}
	text := crosscheck.Pick(rng, []string{
		"(_ + _)", "(_ - _)", "(_ - _)", "_*_", "_*_", "(_/_)", "(_/N)", "(_/N)", "(_/-N)", "(_*N)", "(_ - N)", "(_ >> S)", "(_ >> S)", "(_ << S)",
		"(_ & _)", "(_ | _)", "(_ ^ _)", "(_ &^ _)", "-_", "abs(_)", "min(_, _)", "max(_, _)", "when(_ C _, _, _)", "when(_ C _, _, _)",
	})
	text = strings.NewReplacer(
		"N", crosscheck.Pick(rng, strings.Fields("0 1 2 3 7 16 31 100 255 255 257 4095 32768 65025 65535 65536 1000003 16777259 0x7fffffff")),
		"S", crosscheck.Pick(rng, strings.Fields("0 1 1 2 4 5 8 8 15 16 17 23 31")),
		"C", crosscheck.Pick(rng, strings.Fields("< <= > >= == !=")),
	).Replace(text)
	for strings.Contains(text, "_") {
		text = strings.Replace(text, "_", intExpression(rng, depth-1, names), 1)
	}
	return text
}

// randomInt returns a random formula in a random shape that it is valid for. Many results
// wrap, as a clamp would hide the faults of most.
func randomInt(t *testing.T, rng *rand.Rand, among ...spec.Format) lower.Kernel {
	format := func() spec.Format {
		if among != nil {
			return crosscheck.Pick(rng, among)
		}
		return crosscheck.Pick(rng, []spec.Format{spec.RGBA8, spec.B5G6R5, console, crosscheck.Pick(rng, spec.Formats()), crosscheck.Layout(rng, true), crosscheck.Layout(rng, false)})
	}
	for {
		names := strings.Fields("s d s d s d sa da sr sg sb dr dg db smax dmax k0 k1 k2 k3 c 1 2 31 255 (255-sa) (s-d)")
		body := "w = " + intExpression(rng, 2, names)
		for _, left := range crosscheck.Pick(rng, [][]string{{"rgba"}, {"rgb", "a"}, {"br"}, {"a", "g"}}) {
			e := intExpression(rng, 3, append(names, "w", "w", "w"))
			body += "; " + left + " = " + crosscheck.Pick(rng, []string{e, e + " & dmax", e + " & dmax", e + " + 9"})
		}
		target := format()
		k := intKernel(t, body, abi.Prototype{Target: target, Source: crosscheck.Pick(rng, []spec.Format{target, format()}), Variant: abi.Variant(rng.IntN(int(abi.Variants)))})
		if k.Blend.(lower.Int).ValidateFormats(k.Target, k.Source) == nil {
			return k
		}
	}
}

// packedState returns a random state onto packed pixels of two bytes.
func packedState(rng *rand.Rand) lower.Kernel {
	for {
		target := crosscheck.Pick(rng, []spec.Format{spec.B5G6R5, console, crosscheck.Layout(rng, true), crosscheck.Layout(rng, true)})
		if source := crosscheck.Pick(rng, []spec.Format{spec.RGBA8, target, spec.A8, crosscheck.Layout(rng, true)}); target.Size() == 2 {
			s := crosscheck.Pick(rng, []spec.RenderTargetBlendDesc{crosscheck.State(rng, target), crosscheck.Pick(rng, spec.Presets()).State})
			return kernel(s, target, source, abi.Variant(rng.IntN(int(abi.Variants))))
		}
	}
}

// words returns pixel i of a row as the interpreter takes it. It suits little-endian machines.
func words(row []byte, f spec.Format, i int) []uint32 {
	list := make([]uint32, (f.Size()+3)/4)
	_, _ = binary.Decode(append(slices.Clone(row[i*f.Size():][:f.Size()]), 0, 0, 0), binary.LittleEndian, list)
	return list
}

// checkForms interprets each form of k's program, and compares it with the reference.
func checkForms(t *testing.T, rng *rand.Rand, k lower.Kernel) (paired bool) {
	t.Helper()
	p := k.Program()
	if err := p.Verify(); err != nil {
		t.Fatalf("%v: %v\n%v", k, err, p)
	}
	forms := []*ir.Program{p, p.Unpack().Tabulate()}
	for range 16 {
		s := support.Sample(crosscheck.Kernel{Target: k.Target, Source: k.Source}.Random(rng, 2))
		if k.Variant.Source() == abi.Uniform {
			copy(s.Src[k.Source.Size():], s.Src)
		}
		s.Coverage = [...][]byte{abi.Absent: nil, abi.Rows: s.Coverage, abi.Uniform: {s.Coverage[0], s.Coverage[0]}}[k.Variant.Coverage()]
		factor, _ := binary.Append(nil, binary.LittleEndian, s.Factor)
		if bytes := support.RandomK(s.Factor); slices.Contains(k.Signature(), abi.Bytes()) {
			factor = bytes[:]
		}
		var pixels [2][][]uint32
		for _, o := range k.Signature() {
			row := [...][]byte{abi.Target: s.Dst, abi.Source: s.Src, abi.Second: s.Src1, abi.Coverage: s.Coverage, abi.Factor: slices.Repeat(factor, 2)}[o.Role]
			pixels[0], pixels[1] = append(pixels[0], words(row, o.Format, 0)), append(pixels[1], words(row, o.Format, 1))
		}
		k.Blend.Reference(k.Prototype)(s)
		for _, form := range forms {
			if got, err := form.Interpret(pixels[0]); err != nil || !slices.Equal(got, words(s.Dst, k.Target, 0)) {
				t.Fatalf("%v on %x: got %x, %v, want %x\n%v", k, pixels[0], got, err, words(s.Dst, k.Target, 0), form)
			}
		}
		if want := [2]uint32{words(s.Dst, k.Target, 0)[0], words(s.Dst, k.Target, 1)[0]}; p.Paired != nil {
			if got, err := p.InterpretPaired(pixels[0], pixels[1]); err != nil || got != want {
				t.Fatalf("%v in pairs, on %x: got %x, %v, want %x\n%v", k, pixels, got, err, want, p.Paired)
			}
		}
	}
	return p.Paired != nil
}

func TestRandomFormulasAndPairs(t *testing.T) {
	t.Parallel()
	if binary.NativeEndian.Uint16([]byte{1, 0}) != 1 {
		t.Skip("the test reads pixels as a little-endian machine does")
	}
	rng, count, paired := crosscheck.Rand(30), map[bool]int{false: 200, true: 5000}[crosscheck.Exhaustive()], map[bool]int{}
	for range count {
		paired[checkForms(t, rng, randomInt(t, rng))]++
		checkForms(t, rng, packedState(rng))
	}
	if min(paired[true], paired[false]) < count/5 {
		t.Errorf("too few formulas have one of the two widths: %v", paired)
	}
}

// TestCompiledFormulas runs random formulas, and states in pairs, on each back end between guard pages.
func TestCompiledFormulas(t *testing.T) {
	t.Parallel()
	rng, bytes := crosscheck.Rand(31), abi.Prototype{Target: spec.RGBA8, Source: spec.RGBA8}
	formulas := []lower.Kernel{intKernel(t, truncated, bytes), intKernel(t, straightOver, bytes), intKernel(t, "s*d*k0*128/-7 & dmax", bytes)}
	states := []lower.Kernel{kernel(spec.NewState(overEquation, overEquation), spec.B5G6R5, spec.RGBA8, abi.Row)}
	for range map[bool]int{false: 20, true: 80}[crosscheck.Exhaustive()] {
		formulas, states = append(formulas, randomInt(t, rng)), append(states, packedState(rng))
	}
	for len(formulas) < len(states)*3/2 { // as Go runs many of these in fours
		if k := randomInt(t, rng, console, spec.B5G6R5, spec.RG8, spec.BGRA4); len(k.Program().Stores) > 0 && strings.Contains(portableGo(t, k), inFours) {
			formulas = append(formulas, k)
		}
	}
	m := scratch.New(t, corpusModule)
	writeCorpus(t, m, "formulas", append(formulas, states[:len(states)/2]...), "int_test.go")
	const tests = "TestInt|TestBlendgen"
	run := func(m scratch.Module, flags ...string) {
		if out := m.Go(t, append([]string{"test", "./formulas", "-v", "-vet=off", "-run=" + tests}, flags...)...); strings.Count(out, "\n--- PASS") != 2 {
			t.Errorf("%s did not both run:\n%s", tests, out)
		}
	}
	if run(m); crosscheck.Full() {
		run(m.With("GOARCH=arm64"), "-exec", "qemu-aarch64")
		run(m.With("GOARCH=s390x"), "-exec", "qemu-s390x")
		run(withWasmSIMD(m), underNode(t, withWasmSIMD(m))...)
	}
}

const inFours = "n -= 4"

func portableGo(t *testing.T, k lower.Kernel) string {
	t.Helper()
	statements, err := golang.NewScope("p").Rectangle(k.Program())
	if err != nil {
		t.Fatal(err)
	}
	return jen.Block(statements...).GoString()
}

func TestGoRunsSmallPixelsInFours(t *testing.T) {
	for _, body := range []string{quarterAdd, "rgb = " + weighted, "(s + d) >> 1", "d - s"} {
		if code := portableGo(t, intKernel(t, body, abi.Prototype{Target: console, Source: console})); !strings.Contains(code, inFours) {
			t.Errorf("%s runs a pixel at a time:\n%s", body, code)
		}
	}
}

// On a big-endian CPU, the first of four pixels is the lowest lane of one row and the highest of the other.
func TestGoKeepsUnlikeByteOrdersOutOfFours(t *testing.T) {
	if code := portableGo(t, intKernel(t, "(s >> 3) + (d >> 1)", abi.Prototype{Target: spec.B5G6R5, Source: spec.RG8})); strings.Contains(code, inFours) {
		t.Errorf("bytes and host-order shorts share lanes:\n%s", code)
	}
}

var overEquation = spec.Equation{Src: spec.BlendOne, Dest: spec.BlendInvSrcAlpha, Op: spec.BlendOpAdd}

// TestRangesChooseTheWork pins what results cannot show: the width of lanes, and that no step is needless.
func TestRangesChooseTheWork(t *testing.T) {
	count := func(p *ir.Program, ops ...ir.Op) (n int) {
		for _, in := range p.Insts {
			if slices.Contains(ops, in.Op) {
				n++
			}
		}
		return n
	}
	for _, c := range []struct {
		body           string
		format         spec.Format
		paired         bool
		clamps, floats int
	}{
		{"(s + d) >> 1", console, true, 0, 0},
		{quarterAdd, console, true, 3, 0},
		{weighted, spec.B5G6R5, true, 3, 0},
		{"d - s", spec.RGBA8, true, 4, 0},
		{truncated, spec.RGBA8, true, 0, 0},
		{"w = sa + 1; rgb = (s*w >> 8) + (d*(256 - w) >> 8)", spec.RGBA8, true, 0, 0},
		{"s*d*sa & dmax", spec.RGBA8, true, 0, 0},
		{weighted, spec.RGBA8, false, 4, 0},
		{straightOver, spec.RGBA8, false, 3, 3},
	} {
		p := intKernel(t, c.body, abi.Prototype{Target: c.format, Source: c.format}).Program()
		if paired, clamps, floats := p.Paired != nil, count(p, ir.IfLess), count(p, ir.FDiv); paired != c.paired || clamps != c.clamps || floats != c.floats {
			t.Errorf("%s on %v: in pairs %v, with %d clamps and %d divisions; want %v, %d and %d", c.body, c.format, paired, clamps, floats, c.paired, c.clamps, c.floats)
		}
	}
}

func TestBackEndsRunPairs(t *testing.T) {
	files, err := gen.Generate(gen.Config{
		Package: "p", States: []gen.State{{Name: "Over", Desc: spec.NewState(overEquation, overEquation)}},
		Formats: []spec.Format{spec.B5G6R5}, Sources: []spec.Format{spec.RGBA8},
	})
	if err != nil {
		t.Fatal(err)
	}
	var text string
	for _, f := range files {
		text += string(f.Data)
	}
	for _, partsHalves := range []string{"VPUNPCKHQDQ", "VPERMT2W", "ld2 {v0.8h", "I16x8NarrowI32x4U"} {
		if !strings.Contains(text, partsHalves) {
			t.Errorf("SourceOver onto 565 has no %s, so a back end does not run its paired form", partsHalves)
		}
	}
}
