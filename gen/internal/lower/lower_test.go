package lower

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/blendgen/blendgen/internal/abi"
	"github.com/blendgen/blendgen/internal/ir"
	"github.com/blendgen/blendgen/spec"
)

// What the programs of states compute is checked by running them, in package gen.
// These tests pin what results cannot show: that they do no needless work.

func mustState(t *testing.T, text string) spec.RenderTargetBlendDesc {
	t.Helper()
	s, err := spec.ParseState(text)
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func program(t *testing.T, state string, f spec.Format, v abi.Variant) *ir.Program {
	t.Helper()
	return Kernel{State{mustState(t, state)}, abi.Prototype{Target: f, Source: f, Variant: v}}.Program()
}

func TestStraightOverPacksIntoOneLerp(t *testing.T) {
	const want = `  v1 word = load src[0]
  v2 quad = cast v1
^ v3 quad = const 0xff000000
  v4 quad = or v2 v3
  v5 word = load dst[0]
  v6 quad = cast v5
  v7 quad = swizzle v2 0x3030303
  v8 quad = lerp v4 v6 v7
  v9 word = cast v8
  store dst[0] v9
  skip where src & 0xff000000 is 0x0
  copy where src & 0xff000000 is 0xff000000
`
	if diff := cmp.Diff(want, program(t, "StraightOver", spec.RGBA8, 0).Pack().String()); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

func describeShortcuts(p *ir.Program) string {
	var list []string
	for _, s := range p.Shortcuts {
		list = append(list, p.Describe(s))
	}
	return strings.Join(list, "; ")
}

func TestShortcuts(t *testing.T) {
	for _, c := range []struct {
		state   string
		format  spec.Format
		variant abi.Variant
		want    string
	}{
		// Colour above alpha is valid input, so alpha 0 alone does not allow a skip.
		{"SourceOver", spec.RGBA8, 0, "skip where src & 0xffffffff is 0x0; copy where src & 0xff000000 is 0xff000000"},
		{"SourceOver", spec.RGB10A2, 0, "skip where src & 0xffffffff is 0x0; copy where src & 0xc0000000 is 0xc0000000"},
		{"SourceOver:rgb", spec.RGBA8SRGB, 0, "skip where src & 0xffffffff is 0x0"},
		{"SourceOver", spec.RGBA8, abi.Faded, "skip where src & 0xffffffff is 0x0"},
		{"SourceOver", spec.RGBA8, abi.FillMasked, "skip where coverage & 0xff is 0x0; copy where coverage & 0xff is 0xff and color & 0xff000000 is 0xff000000"},
		{"SubpixelFill", spec.BGRA8, abi.Fill, "skip where src1 & 0xffffffff is 0x0"},
		{"DestinationOver", spec.RGBA8, 0, "skip where src & 0xffffffff is 0x0"},
		{"SourceOver", spec.RGBA8Snorm, 0, ""}, // it changes −128
		{"SourceOver", spec.RGBA16F, 0, ""},    // 0·Inf is NaN
		{"Modulate", spec.RGBA8, 0, ""},
		{"Plus", spec.RGBA8, 0, ""},
	} {
		if got := describeShortcuts(program(t, c.state, c.format, c.variant)); got != c.want {
			t.Errorf("%s on %v: got %q, want %q", c.state, c.format, got, c.want)
		}
	}
}

func TestDestinationStoresOnlyWhereItChangesBits(t *testing.T) {
	for format, stores := range map[spec.Format]bool{spec.RGBA8: false, spec.B5G6R5: false, spec.RGBA8SRGB: false, spec.R8Snorm: true, spec.R16F: true} {
		if p := program(t, "Destination", format, abi.Masked); len(p.Stores) > 0 != stores {
			t.Errorf("%v:\n%v", format, p)
		}
	}
}
