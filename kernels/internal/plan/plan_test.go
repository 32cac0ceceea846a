package plan

import (
	"fmt"
	"path"
	"reflect"
	"runtime"
	"strings"
	"testing"

	"github.com/blendgen/blendgen/internal/abi"
	"github.com/blendgen/blendgen/kernels/internal/dispatch"
	"github.com/blendgen/blendgen/kernels/internal/pipeline"
	"github.com/blendgen/blendgen/spec"
)

// describe prints the stages of a variant.
func describe(p *Plan, v abi.Variant) string {
	var j pipeline.Job
	var stages []string
	j.Follow(&p.Plan, v)
	for _, s := range j.Stages() {
		text := [...]string{pipeline.Blend: "blend", pipeline.Fetch: "fetch", pipeline.Store: "store"}[s.Kind]
		if s.Kind == pipeline.Fetch {
			text += fmt.Sprintf(" %s/%d", abi.Operand{Role: s.Role}.Name(), s.Size)
		}
		if s.Kernel != nil {
			text += " " + path.Base(runtime.FuncForPC(reflect.ValueOf(*s.Kernel).Pointer()).Name())
		}
		stages = append(stages, text)
	}
	return strings.Join(stages, ", ")
}

func TestStages(t *testing.T) {
	if !dispatch.Vector() {
		t.Skip("these are the plans for vector units")
	}
	for _, c := range []struct {
		blend          string
		target, source spec.Format
		v              abi.Variant
		want           string
	}{
		{"SourceOver", spec.RGBA8, spec.RGBA8, abi.FillMasked, "blend preset.RunSourceOverRGBA8FillMasked"},
		{"sdl.MUL", spec.BGRX8, spec.BGRA8, abi.Masked, "blend stage.runTable"},
		{"sdl.MUL", spec.RGBA8, spec.RGBA8, abi.FillFaded, "fetch src/4, fetch coverage/1, blend stage.runTable"},
		{"sdl.MUL", spec.BGRA8, spec.RGBA8, abi.Row, "fetch src/4 stage.runDecode, blend stage.runTable"},
		{"sdl.MUL", spec.B5G6R5, spec.RGBA8, abi.Masked, "fetch dst/4 stage.runDecode, blend stage.runTable, store stage.runStore"},
		{"sdl.MUL", spec.RGBA16F, spec.RGBA32F, abi.Row, "blend stage.runSideSum"},
		{"sdl.MUL:rgb", spec.RGBA16F, spec.RGBA32F, abi.Row, "blend stage.runWeightedSum"},
		{"sdl.MUL", spec.RG8, spec.RGBA32F, abi.Masked, "blend stage.runWeightedSum"},
		{"sdl.MUL", spec.A8, spec.A8, abi.Masked, "blend stage.runByteSum"},
		{"Min", spec.RGBA16, spec.RGBA32F, abi.Row, "blend stage.runFloat"},
		{"SubpixelText", spec.RGBA16, spec.RGBA16, abi.Row, "fetch src/16 stage.runDecode, fetch src1/16 stage.runDecode, blend stage.runFloat"},
		{"mode.Overlay", spec.BGRA8, spec.BGRA8, abi.Row, "blend mode.runNarrow"},
		{"mode.Hue", spec.BGRA8, spec.RGBA8, abi.Row, "fetch dst/4 stage.runDecode, blend mode.runNarrow, store stage.runStoreMode"},
		{"mode.Overlay", spec.RGBA32F, spec.RGBA32F, abi.Row, "blend mode.runWide"},
		{"mode.Overlay", spec.RGBA32F, spec.RGBA32F, abi.Masked, "fetch dst/16, blend mode.runWide, store stage.runStoreMode"},
	} {
		var p Plan
		if mode, err := spec.ParseComposite(c.blend); err == nil && strings.HasPrefix(c.blend, "mode.") {
			p.Composite(mode, c.target, c.source)
		} else if state, err := spec.ParseState(c.blend); err == nil {
			p.State(state, c.target, c.source, [4]float32{})
		} else {
			t.Fatal(err)
		}
		if got := describe(&p, c.v); got != c.want {
			t.Errorf("%s onto %v from %v, %v:\ngot  %s\nwant %s", c.blend, c.target, c.source, c.v, got, c.want)
		}
	}
}
