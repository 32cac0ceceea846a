// This file joins the package that TestMerger generates.

package p

import (
	"bytes"
	"fmt"
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/blendgen/blendgen/internal/control"
	"github.com/blendgen/blendgen/internal/crosscheck"
	"github.com/blendgen/blendgen/spec"
	"github.com/blendgen/blendgen/spec/reference"
)

// numbers lists the line's formats, and formats has what each means.
var numbers, formats = func() (list []StageFormat, formats map[StageFormat]spec.Format) {
	formats = map[StageFormat]spec.Format{}
	for f := range StageFormat(400) {
		if codec := _stage_codecOf(f); codec != nil {
			list, formats[f] = append(list, f), crosscheck.Named(codec.Encoding.Name)
		}
	}
	return list, formats
}()

func descOf(d spec.BlendDesc) *StageDesc {
	desc := StageDesc{AlphaToCoverageEnable: d.AlphaToCoverageEnable, IndependentBlendEnable: d.IndependentBlendEnable}
	for slot, s := range d.RenderTarget {
		desc.RenderTarget[slot] = StageState(control.StateOf(s))
	}
	return &desc
}

func parse(texts ...string) (d spec.BlendDesc) {
	d.IndependentBlendEnable = len(texts) > 1
	for slot, text := range texts {
		var err error
		if d.RenderTarget[slot], err = spec.ParseState(text); err != nil {
			panic(err)
		}
	}
	return d
}

var listed = parse("imgui", "logic.XOR", "ONE,ONE", "BLEND_FACTOR,INV_SRC_COLOR").RenderTarget

func formatsOf(frame *StageFrame) (list []spec.Format) {
	for _, t := range frame.Targets {
		list = append(list, formats[t.Format])
	}
	return list
}

// randomDesc returns a desc that is often valid for the frame.
func randomDesc(rng *rand.Rand, frame *StageFrame) (d spec.BlendDesc) {
	d.AlphaToCoverageEnable, d.IndependentBlendEnable = rng.IntN(4) == 0, rng.IntN(3) > 0
	for slot, f := range formatsOf(frame) {
		switch d.RenderTarget[slot] = crosscheck.State(rng, f); {
		case f == spec.FormatUnknown:
			d.RenderTarget[slot].SrcBlend = 99
		case rng.IntN(3) == 0:
			d.RenderTarget[slot] = listed[rng.IntN(4)]
		case !f.Blendable() && d.IndependentBlendEnable:
			d.RenderTarget[slot].LogicOpEnable = false
		}
	}
	return d
}

var arenas = [...][]byte{
	crosscheck.Guarded(), crosscheck.Guarded(), crosscheck.Guarded(), crosscheck.Guarded(), crosscheck.Guarded(),
	crosscheck.Guarded(), crosscheck.Guarded(), crosscheck.Guarded(), crosscheck.Guarded(), crosscheck.Guarded(),
}

// flush copies data to an arena, against one of its guard pages.
func flush(rng *rand.Rand, arena, data []byte) []byte {
	at := rng.IntN(2) * (len(arena) - len(data))
	return append(arena[at:at:at+len(data)], data...)
}

func sample(frame *StageFrame, slot, x, y, i int) []byte {
	t, size := frame.Targets[slot], formats[frame.Targets[slot].Format].Size()
	if t.PlaneStride == 0 {
		return t.Pix[y*t.Stride+(x*max(frame.Samples, 1)+i)*size:][:size]
	}
	return t.Pix[y*t.Stride+x*size+i*t.PlaneStride:][:size]
}

// randomFrame has samples side by side, in whole planes, or in planes that alternate by rows.
func randomFrame(rng *rand.Rand) *StageFrame {
	frame := &StageFrame{Samples: crosscheck.Pick(rng, []int{0, 1, 1, 2, 4, 4, 4, 8, 16}), Width: 1 + rng.IntN(40), Height: 1 + rng.IntN(4)}
	if rng.IntN(6) == 0 {
		frame.Width, frame.Height = 60+rng.IntN(140), 1
	}
	frame.Targets = make([]StageTarget, crosscheck.Pick(rng, []int{1, 1, 1, 1, 2, 2, 3, 8, rng.IntN(9)}))
	samples := max(frame.Samples, 1)
	for slot := range frame.Targets {
		if rng.IntN(8) == 0 {
			continue
		}
		t, pitch := StageTarget{Format: crosscheck.Pick(rng, numbers)}, frame.Width+rng.IntN(3)
		if rng.IntN(5) == 0 {
			t.Format = StageRGBA8
		}
		size, last := formats[t.Format].Size(), frame.Width
		switch rng.IntN(3) {
		case 0:
			t.Stride, last = pitch*samples*size, frame.Width*samples
		case 1:
			t.Stride, t.PlaneStride = pitch*size, pitch*size*frame.Height
		default:
			t.Stride, t.PlaneStride = pitch*size*samples, pitch*size
		}
		t.Pix = flush(rng, arenas[slot], crosscheck.Pixels(rng, formats[t.Format], ((frame.Height-1)*t.Stride+(samples-1)*t.PlaneStride)/size+last))
		frame.Targets[slot] = t
		for at, odd := 0, rng.IntN(3)*rng.IntN(200); odd != 0 && at < frame.Width*frame.Height*samples; at++ { // most pixels get equal samples
			if x, y := at/samples%frame.Width, at/samples/frame.Width; rng.IntN(odd*samples) > 0 {
				copy(sample(frame, slot, x, y, at%samples), sample(frame, slot, x, y, 0))
			}
		}
	}
	return frame
}

func clone(frame *StageFrame) *StageFrame {
	c := *frame
	c.Targets = slices.Clone(c.Targets)
	for i := range c.Targets {
		c.Targets[i].Pix = slices.Clone(c.Targets[i].Pix)
	}
	return &c
}

func compare(got, want *StageFrame) error {
	for slot, t := range got.Targets {
		for f, at := formats[t.Format], 0; at < len(t.Pix); at += f.Size() {
			g, w := t.Pix[at:][:f.Size()], want.Targets[slot].Pix[at:][:f.Size()]
			if crosscheck.AdoptNaNs(f, spec.ColorWriteEnableAll, g, w); !bytes.Equal(g, w) {
				return fmt.Errorf("target %d (%v, strides %d and %d) has %x at byte %d, want %x", slot, f, t.Stride, t.PlaneStride, g, at, w)
			}
		}
	}
	return nil
}

// model blends one fragment at a time with the reference.
type model struct {
	frame  *StageFrame
	desc   spec.BlendDesc
	factor [4]float32
	mask   uint32
}

func (m *model) covered(coverage uint16, alpha float32) (bits uint16) {
	samples := max(m.frame.Samples, 1)
	marks, probe := make([]byte, samples), spec.BlendDesc{AlphaToCoverageEnable: m.desc.AlphaToCoverageEnable}
	probe.RenderTarget[0] = spec.NewLogicState(spec.LogicOpSet)
	reference.Merger{Desc: probe, Formats: []spec.Format{1: spec.R8Uint}, Samples: samples, SampleMask: m.mask}.
		Row(1, [][][]byte{1: slices.Collect(slices.Chunk(marks, 1))}, [][]byte{StageBytes([]float32{3: alpha}), {0}}, []uint16{coverage})
	for i, mark := range marks {
		bits |= uint16(mark&1) << i
	}
	return bits
}

func (m *model) put(x, y int, coverage uint16, outputs [][4]float32) {
	coverage = m.covered(coverage, outputs[0][3])
	for slot, f := range formatsOf(m.frame) {
		for i := 0; i < 16 && f != spec.FormatUnknown && x >= 0 && x < m.frame.Width && y >= 0 && y < m.frame.Height; i++ {
			if coverage>>i&1 != 0 {
				reference.Blender{State: m.desc.Target(slot), Target: f, Source: spec.RGBA32F, Factor: m.factor}.
					Pixel(sample(m.frame, slot, x, y, i), StageBytes(outputs[slot][:]), StageBytes(outputs[1][:]), 255)
			}
		}
	}
}

func randomOutputs(rng *rand.Rand, frame *StageFrame) [][4]float32 {
	outputs := make([][4]float32, max(len(frame.Targets), 2))
	for slot := range outputs {
		if outputs[slot] = crosscheck.Factor(rng); slot < len(frame.Targets) && frame.Targets[slot].Format != 0 && !formats[frame.Targets[slot].Format].Blendable() {
			word := func() uint32 { return uint32(int32(rng.Uint32()) >> rng.IntN(32)) }
			outputs[slot] = StageUints(word(), word(), word(), word())
		}
	}
	return outputs
}

// draw makes random calls of both, and returns the first difference in what they cover.
func draw(rng *rand.Rand, m *Stage, want *model) error {
	frame, edges := want.frame, crosscheck.Pick(rng, []int{1, 4, 1000})
	onlyOne := len(frame.Targets) <= 1 && !want.desc.RenderTarget[0].UsesSrc1()
	coverage := func() uint16 {
		return crosscheck.Pick(rng, []uint16{0, uint16(rng.Uint32()), uint16(rng.Uint32())}) | uint16(-min(rng.IntN(edges), 1))
	}
	favourite, longest := rng.IntN(4), crosscheck.Pick(rng, []int{1, 4, frame.Width + 4})
	for left := rng.IntN(600); left > 0; {
		x, y, n := rng.IntN(frame.Width+6)-4, rng.IntN(frame.Height+1)-rng.IntN(2)*rng.IntN(2), 1+rng.IntN(longest)
		if rng.IntN(50) == 0 {
			x = crosscheck.Pick(rng, []int{math.MinInt, math.MaxInt - n})
		}
		left -= n
		switch call := crosscheck.Pick(rng, []int{favourite, favourite, favourite, favourite, favourite, favourite, rng.IntN(7)}); call {
		case 0, 1, 2:
			for i, step := 0, min(rng.IntN(8), 1); i < n; i++ {
				bits, o := coverage(), randomOutputs(rng, frame)
				if call == 0 && onlyOne {
					bits = math.MaxUint16
					m.Put(x+i*step, y, o[0][0], o[0][1], o[0][2], o[0][3])
				} else {
					m.PutSamples(x+i*step, y, bits, o...)
				}
				if want.put(x+i*step, y, bits, o); m.Covered(bits, o[0][3]) != want.covered(bits, o[0][3]) {
					return fmt.Errorf("Covered(%#x, %v) is %#x", bits, o[0][3], m.Covered(bits, o[0][3]))
				}
			}
		case 3:
			rows, masks, full := make([][]float32, max(len(frame.Targets), 2)), make([]uint16, n), rng.IntN(2) == 0
			for i := range masks {
				o := randomOutputs(rng, frame)
				for slot := range o {
					rows[slot] = append(rows[slot], o[slot][:]...)
				}
				if masks[i] = coverage(); full {
					masks[i] = math.MaxUint16
				}
				want.put(x+i, y, masks[i], o)
			}
			rows[0], masks = _stage_view[float32](flush(rng, arenas[8], StageBytes(rows[0]))), _stage_view[uint16](flush(rng, arenas[9], StageBytes(masks)))
			if full {
				masks = nil
			}
			m.PutSpan(x, y, n, masks, rows...)
		case 4:
			want.factor = crosscheck.Factor(rng)
			m.SetFactor(want.factor)
		case 5:
			want.mask = crosscheck.Pick(rng, []uint32{math.MaxUint32, rng.Uint32() | rng.Uint32()})
			m.SetSampleMask(want.mask)
		default:
			m.Flush()
		}
	}
	return nil
}

// eachSeed runs a check on each implementation.
func eachSeed(t *testing.T, seeds uint64, check func(*rand.Rand) error) {
	defer func(best int) { _stage_isa = best }(_stage_isa)
	if seeds *= uint64(1 + len(numbers)/20); testing.Short() {
		seeds /= 8
	}
	for isa, name := range _stage_names {
		for seed := uint64(0); seed < seeds && _stage_runs(isa); seed++ {
			_stage_isa = isa
			var err error
			if fault := crosscheck.Faults(func() { err = check(crosscheck.Rand(seed)) }); fault != nil || err != nil {
				t.Fatalf("%s, seed %d: %v %v", name, seed, fault, err)
			}
		}
	}
}

func TestRandomFramesEqualTheReference(t *testing.T) {
	var m Stage
	eachSeed(t, 700, func(rng *rand.Rand) error {
		frame := randomFrame(rng)
		want := model{clone(frame), spec.BlendDesc{}, [4]float32{1, 1, 1, 1}, math.MaxUint32}
		for try := 0; ; try++ {
			if want.desc = randomDesc(rng, frame); try > 200 {
				want.desc = parse("off")
			}
			refusal, err := want.desc.ValidateTargets(formatsOf(frame)), m.Reset(descOf(want.desc), frame)
			if (refusal == nil) != (err == nil) || err != nil && strings.Fields(err.Error())[2] != strings.Fields(refusal.Error())[1] {
				return fmt.Errorf("Reset says %v, and spec %v", err, refusal)
			}
			if err == nil {
				break
			}
		}
		if err := draw(rng, &m, &want); err != nil {
			return err
		}
		if rng.IntN(2) == 0 {
			m.Flush()
		} else if m.Reset(nil, nil) == nil {
			return fmt.Errorf("Reset takes nil")
		}
		if err := compare(frame, want.frame); err != nil {
			return fmt.Errorf("%+v on %dx%dx%d: %w", want.desc, frame.Width, frame.Height, frame.Samples, err)
		}
		return nil
	})
}

func TestClearAndResolveEqualTheReference(t *testing.T) {
	eachSeed(t, 300, func(rng *rand.Rand) error {
		frame := randomFrame(rng)
		colors, want := randomOutputs(rng, frame), clone(frame)
		for slot, f := range formatsOf(frame) {
			if f == spec.FormatUnknown {
				continue
			}
			stride := (frame.Width + rng.IntN(2)) * f.Size()
			dst := flush(rng, arenas[8], crosscheck.Pixels(rng, f, (frame.Height-1)*stride/f.Size()+frame.Width))
			means := slices.Clone(dst)
			for at := range frame.Width * frame.Height {
				var codes []reference.Codes
				for i := range max(frame.Samples, 1) {
					pixel := sample(want, slot, at%frame.Width, at/frame.Width, i)
					codes = append(codes, reference.Unpack(f, pixel))
					reference.Blender{State: spec.DefaultRenderTargetBlendDesc(), Target: f, Source: spec.RGBA32F}.Pixel(pixel, StageBytes(colors[slot][:]), nil, 255)
				}
				if f.Blendable() {
					reference.Pack(f, means[at/frame.Width*stride+at%frame.Width*f.Size():], reference.Resolve(f, codes))
				}
			}
			if f.Blendable() {
				frame.Resolve(dst, stride, slot)
			}
			as := func(pix []byte) *StageFrame {
				return &StageFrame{Targets: []StageTarget{{Format: frame.Targets[slot].Format, Pix: pix}}}
			}
			if err := compare(as(dst), as(means)); err != nil {
				return fmt.Errorf("the mean of %d: %w", frame.Samples, err)
			}
			frame.Clear(slot, colors[slot])
		}
		return compare(frame, want)
	})
}

// twoTargets has 4x2 pixels of two samples, in one buffer: side by side, and then in planes.
func twoTargets(memory []byte) *StageFrame {
	return &StageFrame{4, 2, 2, []StageTarget{{StageRGBA8, memory[:64], 32, 0}, {}, {StageR8, memory[64:80], 4, 8}}}
}

func TestResetNamesTheSlotAndTheField(t *testing.T) {
	memory := make([]byte, 200)
	for want, spoil := range map[string]func(*StageDesc, *StageFrame){
		"":                                  func(_ *StageDesc, f *StageFrame) { f.Targets[2].Stride, f.Targets[2].PlaneStride = 8, 4 },
		"Samples is 3":                      func(_ *StageDesc, f *StageFrame) { f.Samples = 3 },
		"Samples is -1":                     func(_ *StageDesc, f *StageFrame) { f.Samples = -1 },
		"Width and Height are -1 and 2":     func(_ *StageDesc, f *StageFrame) { f.Width = -1 },
		"Targets has 9 entries":             func(_ *StageDesc, f *StageFrame) { f.Targets = make([]StageTarget, 9) },
		"target 1: Format is 40":            func(_ *StageDesc, f *StageFrame) { f.Targets[1].Format = 40 },
		"stride 32) is too short":           func(_ *StageDesc, f *StageFrame) { f.Targets[0].Pix = memory[:63] },
		"stride 31) has a stride that is":   func(_ *StageDesc, f *StageFrame) { f.Targets[0].Stride = 31 },
		"stride -32) has a negative stride": func(_ *StageDesc, f *StageFrame) { f.Targets[0].Stride = -32 },
		"overflows":                         func(_ *StageDesc, f *StageFrame) { f.Width = math.MaxInt },
		"target 2: Pix is too short":        func(_ *StageDesc, f *StageFrame) { f.Targets[2].Pix = memory[64:79] },
		"PlaneStride is negative":           func(_ *StageDesc, f *StageFrame) { f.Targets[2].PlaneStride = -8 },
		"target 2: PlaneStride is 7":        func(_ *StageDesc, f *StageFrame) { f.Targets[2].PlaneStride = 7 },
		"target 2 overlaps target 0":        func(_ *StageDesc, f *StageFrame) { f.Targets[2].Pix = memory[63:] },
		"target 2: DestBlendAlpha is 4":     func(d *StageDesc, _ *StageFrame) { d.RenderTarget[2].DestBlendAlpha = StageBlendInvSrcColor },
		"target 0: BlendOp is 0":            func(d *StageDesc, _ *StageFrame) { d.RenderTarget[0].BlendOp = 0 },
	} {
		var m Stage
		desc, frame := LeavesDesc(), twoTargets(memory)
		if err := m.Reset(&desc, frame); err != nil {
			t.Fatal(err)
		}
		spoil(&desc, frame)
		if err := m.Reset(&desc, frame); (err == nil) != (want == "") || err != nil && !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestNoFragmentIsLostInSilence(t *testing.T) {
	memory, one, row := make([]byte, 200), [4]float32{1, 1, 1, 1}, slices.Repeat([]float32{1}, 16)
	leaves, frame := LeavesDesc(), twoTargets(memory)
	ready := func() *Stage {
		m := new(Stage)
		if err := m.Reset(&leaves, frame); err != nil {
			t.Fatal(err)
		}
		return m
	}
	failed := func() *Stage {
		m := ready()
		_ = m.Reset(&leaves, &StageFrame{Samples: 3})
		return m
	}
	const notReady, tooFew = "before the first Reset, or after one that failed", "output 2 is missing: target 2 needs it"
	for i, c := range []struct {
		m    *Stage
		call func(*Stage)
		want string
	}{
		{new(Stage), func(m *Stage) { m.Put(0, 0, 1, 1, 1, 1) }, notReady},
		{new(Stage), func(m *Stage) { m.PutSamples(0, 0, 1, one) }, notReady},
		{new(Stage), func(m *Stage) { m.PutSpan(0, 0, 1, nil, row) }, notReady},
		{failed(), func(m *Stage) { m.Put(0, 0, 1, 1, 1, 1) }, notReady},
		{failed(), func(m *Stage) { m.PutSamples(0, 0, 1, one, one, one) }, notReady},
		{failed(), func(m *Stage) { m.PutSpan(0, 0, 1, nil, row, row, row) }, notReady},
		{ready(), func(m *Stage) { m.Put(0, 0, 1, 1, 1, 1) }, tooFew},
		{ready(), func(m *Stage) { m.Put(0, 0, 1, 1, 1, 1); m.PutSamples(0, 0, 1, one, one, one) }, tooFew},
		{ready(), func(m *Stage) { m.PutSamples(0, 0, 1, one, one) }, tooFew},
		{ready(), func(m *Stage) { m.PutSpan(0, 0, 4, nil, row, row) }, tooFew},
		{ready(), func(m *Stage) { m.PutSpan(0, 0, 4, nil, row, nil, row[1:]) }, "output 2 is too short: it has 3 of 4"},
		{ready(), func(m *Stage) { m.PutSpan(0, 0, 4, make([]uint16, 3), row, nil, row) }, "coverage is too short"},
		{ready(), func(m *Stage) { m.PutSpan(0, 0, -1, nil, row, nil, row) }, "the pixel count is -1"},
		{ready(), func(m *Stage) { m.PutSpan(0, 0, 4, nil, _stage_view[float32](memory), nil, row) }, "target 0 overlaps output 0"},
		{ready(), func(*Stage) { frame.Clear(1, one) }, "StageFrame.Clear: slot 1 has no target"},
		{ready(), func(*Stage) { frame.Resolve(memory[100:131], 16, 0) }, "is too short"},
		{ready(), func(*Stage) { frame.Resolve(memory[79:], 4, 2) }, "dst overlaps target 2"},
		{ready(), func(*Stage) { (&StageFrame{Targets: []StageTarget{{Format: StageRG16Sint}}}).Resolve(nil, 0, 0) }, "has no mean"},
	} {
		if err := crosscheck.Faults(func() { c.call(c.m); c.m.Flush() }); err == nil || !strings.Contains(err.Error(), c.want) || slices.Max(memory) != 0 {
			t.Errorf("case %d: got %v and the pixels %v, want a panic with %q", i, err, memory, c.want)
		}
	}
}

func TestNothingAllocatesOrEscapes(t *testing.T) {
	memory, dst := make([]byte, 200), make([]byte, 32)
	if n := testing.AllocsPerRun(3, func() {
		var m Stage
		var row [16]float32
		var masks [4]uint16
		for _, desc := range [...]StageDesc{LeavesDesc(), *descOf(spec.DefaultBlendDesc())} {
			frame := StageFrame{4, 2, 2, []StageTarget{{StageRGBA8, memory[:64], 32, 0}, {}, {StageR8, memory[64:80], 4, 8}}}
			frame.Clear(0, [4]float32{})
			_ = m.Reset(&desc, &frame)
			m.SetFactor([4]float32{})
			for i := range 300 {
				m.PutSamples(i%3, i%2, uint16(i), [4]float32{3: 1}, [4]float32{}, [4]float32{})
			}
			m.PutSpan(0, 0, 4, masks[:], row[:], nil, row[:])
			m.Flush()
			frame.Resolve(dst, 16, 0)
		}
	}); n != 0 {
		t.Errorf("%v allocations", n)
	}
}

func TestDescs(t *testing.T) {
	leaves := parse("ONE,ONE", "off:none", "BLEND_FACTOR,INV_SRC_COLOR", "off:none", "off:none", "off:none", "off:none", "off:none")
	if leaves.AlphaToCoverageEnable = true; LeavesDesc() != *descOf(leaves) || UIDesc() != *descOf(parse("imgui")) {
		t.Errorf("got %+v and %+v", LeavesDesc(), UIDesc())
	}
}

// calls returns the width and height of each call of the first target's kernel.
func calls(t *testing.T, desc StageDesc, frame *StageFrame, draw func(*Stage)) (kernel _stage_kernel, sizes [][2]int) {
	var m Stage
	if err := m.Reset(&desc, frame); err != nil {
		t.Fatal(err)
	}
	kernel = m.stage.Targets[0].Plan.Kernel
	m.stage.Targets[0].Plan.Kernel = func(o *_stage_operand, width, height int) { sizes = append(sizes, [2]int{width, height}) }
	draw(&m)
	m.Flush()
	return kernel, sizes
}

func TestEachStateTakesItsQuickestKernel(t *testing.T) {
	for _, c := range []struct {
		state  string
		format StageFormat
		want   _stage_kernel
	}{
		{"imgui", StageRGBA8, _UIRGBA8FromRGBA32F}, {"imgui", StageRGBA32F, _UIRGBA32F}, {"ONE,ONE", StageR8, _stage_codecR8.Fused[_stage_find(&descOf(parse("ONE,ONE")).RenderTarget[0])]},
		{"imgui:rgb", StageRGBA16F, _stage_sumRGBA16F}, {"SourceOver", StageRGBA16F, _stage_sideSumRGBA16F}, {"SourceOver", StageRGBA8, _stage_sumRGBA8},
		{"ONE,ZERO/ONE,ONE,MAX", StageR8, _stage_sumR8}, {"Max", StageRGBA8, _stage_anyOpRGBA8}, {"off", StageRGBA8, _stage_storeRGBA8}, {"off:none", StageRGBA8, nil},
	} {
		got, _ := calls(t, *descOf(parse(c.state)), &StageFrame{Targets: []StageTarget{{Format: c.format}}}, func(*Stage) {})
		if reflect.ValueOf(got).Pointer() != reflect.ValueOf(c.want).Pointer() {
			t.Errorf("%s onto %v takes another kernel", c.state, formats[c.format])
		}
	}
}

func TestRunsStayInPlaceAndEqualSamplesAreBlendedOnce(t *testing.T) {
	const n = 40
	span := func(m *Stage) { m.PutSpan(0, 0, n, nil, make([]float32, 4*n)) }
	put := func(step int) func(*Stage) {
		return func(m *Stage) {
			for i := range 2 * n {
				m.Put(i*step%n, i/n, 0, 0, 0, 0)
			}
		}
	}
	edges := func(step int) func(*Stage) {
		return func(m *Stage) {
			for i := range n {
				m.PutSamples(i*step%n, 0, 0b1011, [4]float32{})
			}
		}
	}
	for name, c := range map[string]struct {
		samples, planeStride int
		odd                  byte
		draw                 func(*Stage)
		want                 [][2]int
	}{
		"runs":                    {1, 0, 0, put(1), [][2]int{{n, 1}, {n, 1}}},
		"scattered":               {1, 0, 0, put(7), [][2]int{{1, 1}, {1, 1}, {2*n - 2, 1}}},
		"runs of equal samples":   {4, 0, 0, put(1), [][2]int{{n, 1}, {n, 1}}},
		"scattered equal samples": {4, 0, 0, edges(7), [][2]int{{n, 1}}},
		"and one that differs":    {4, 32 * n, 1, edges(7), [][2]int{{n, 1}, {1, 1}}},
		"after many that did": {4, 32 * n, 1, func(m *Stage) {
			m.PutSamples(0, 0, 0b11, [4]float32{})
			m.Flush()
			edges(7)(m)
		}, [][2]int{{1, 1}, {1, 1}, {n + 1, 1}}},
		"equal planes":               {4, 32 * n, 0, span, [][2]int{{n, 1}}},
		"unequal planes":             {4, 32 * n, 1, span, [][2]int{{n, 4}}},
		"equal samples side by side": {8, 0, 0, span, [][2]int{{32, 1}, {8, 1}}},
		"unequal ones":               {4, 0, 1, span, [][2]int{{4 * n, 1}}},
	} {
		pix := make([]byte, 128*n)
		pix[0] = c.odd
		frame := &StageFrame{n, 2, c.samples, []StageTarget{{StageRGBA8, pix, 4 * n * max(c.samples, 4), c.planeStride}}}
		if _, got := calls(t, UIDesc(), frame, c.draw); !slices.Equal(got, c.want) {
			t.Errorf("%s: the calls have the sizes %v, want %v", name, got, c.want)
		}
	}
}

func TestAPlanLastsUntilItsInputsChange(t *testing.T) {
	var m Stage
	for i, c := range []struct {
		state  string
		format StageFormat
		factor float32
		kept   bool
	}{
		{"BLEND_FACTOR,ONE", StageRGBA8, 1, false}, {"BLEND_FACTOR,ONE", StageRGBA8, 0.5, true}, {"BLEND_FACTOR,ONE", StageRGBA8, 1, false},
		{"BLEND_FACTOR,ONE", StageR8, 1, false}, {"Max", StageR8, 1, false}, {"Max", StageR8, 1, true},
	} {
		m.stage.Targets[0].Plan.Kernel = nil
		if err := m.Reset(descOf(parse(c.state)), &StageFrame{Targets: []StageTarget{{Format: c.format}}}); err != nil || c.kept != (m.stage.Targets[0].Plan.Kernel == nil) {
			t.Errorf("draw %d: %v, or the plan is kept: %v", i, err, !c.kept)
		}
		m.SetFactor([4]float32{c.factor, 1, 1, 1})
	}
}
