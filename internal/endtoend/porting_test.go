package endtoend

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/blendgen/blendgen/internal/scratch"
	"github.com/blendgen/blendgen/spec"
)

// numbering is an API's names, in runs that count up from the key, as in its C header.
type numbering struct {
	variable, factorPrefix, opPrefix string
	factors, ops                     map[int]string
}

var numberings = []numbering{
	{"webGPU", "", "", map[int]string{
		1: "zero one src one-minus-src src-alpha one-minus-src-alpha dst one-minus-dst dst-alpha one-minus-dst-alpha src-alpha-saturated " +
			"constant one-minus-constant src1 one-minus-src1 src1-alpha one-minus-src1-alpha",
	}, map[int]string{1: "add subtract reverse-subtract min max"}},
	{"vulkan", "VK_BLEND_FACTOR_", "VK_BLEND_OP_", map[int]string{
		0: "ZERO ONE SRC_COLOR ONE_MINUS_SRC_COLOR DST_COLOR ONE_MINUS_DST_COLOR SRC_ALPHA ONE_MINUS_SRC_ALPHA DST_ALPHA ONE_MINUS_DST_ALPHA " +
			"CONSTANT_COLOR ONE_MINUS_CONSTANT_COLOR CONSTANT_ALPHA ONE_MINUS_CONSTANT_ALPHA SRC_ALPHA_SATURATE " +
			"SRC1_COLOR ONE_MINUS_SRC1_COLOR SRC1_ALPHA ONE_MINUS_SRC1_ALPHA",
	}, map[int]string{0: "ADD SUBTRACT REVERSE_SUBTRACT MIN MAX"}},
	{"openGL", "GL_", "GL_", map[int]string{
		0:      "ZERO ONE",
		0x300:  "SRC_COLOR ONE_MINUS_SRC_COLOR SRC_ALPHA ONE_MINUS_SRC_ALPHA DST_ALPHA ONE_MINUS_DST_ALPHA DST_COLOR ONE_MINUS_DST_COLOR SRC_ALPHA_SATURATE",
		0x8001: "CONSTANT_COLOR ONE_MINUS_CONSTANT_COLOR CONSTANT_ALPHA ONE_MINUS_CONSTANT_ALPHA",
		0x8589: "SRC1_ALPHA",
		0x88f9: "SRC1_COLOR ONE_MINUS_SRC1_COLOR ONE_MINUS_SRC1_ALPHA",
	}, map[int]string{0x8006: "FUNC_ADD MIN MAX", 0x800a: "FUNC_SUBTRACT FUNC_REVERSE_SUBTRACT"}},
}

type constant struct {
	name   string
	number int
}

func constants(prefix string, runs map[int]string) (list []constant) {
	for first, names := range runs {
		for i, name := range strings.Fields(names) {
			list = append(list, constant{prefix + name, first + i})
		}
	}
	return list
}

const portingMain = `package main

import "fmt"

func show(s MergerState) {
	frame := MergerFrame{Width: 1, Height: 1, Targets: []MergerTarget{{Format: MergerRGBA8, Pix: make([]byte, 4), Stride: 4}}}
	err := new(Merger).Reset(&MergerDesc{RenderTarget: [8]MergerState{s}}, &frame)
	fmt.Println(s.SrcBlend, s.DestBlend, s.BlendOp, s.SrcBlendAlpha, s.DestBlendAlpha, s.BlendOpAlpha, s.RenderTargetWriteMask, err == nil)
}

func main() {
	show(vulkan.state(99, 0, 0, 0, 0, 0, 7))
%s}
`

// The page's code must make of each number, in each slot, what state text makes of its name.
func TestPortingPageTranslatesEveryNumber(t *testing.T) {
	t.Parallel()
	var calls strings.Builder
	want := "0 1 1 1 1 1 7 false\n"
	for _, api := range numberings {
		factors, ops := constants(api.factorPrefix, api.factors), constants(api.opPrefix, api.ops)
		for i := range factors {
			f := func(slot int) constant { return factors[(i+slot)%len(factors)] }
			op, alphaOp := ops[i%len(ops)], ops[(i+1)%len(ops)]
			fmt.Fprintf(&calls, "\tshow(%s.state(%d, %d, %d, %d, %d, %d, 7))\n", api.variable, f(0).number, f(1).number, op.number, f(2).number, f(3).number, alphaOp.number)
			s, err := spec.ParseState(fmt.Sprintf("%s,%s,%s/%s,%s,%s:rgb", f(0).name, f(1).name, op.name, f(2).name, f(3).name, alphaOp.name))
			if err != nil {
				t.Fatal(err)
			}
			want += fmt.Sprintf("%d %d %d %d %d %d 7 true\n", s.SrcBlend, s.DestBlend, s.BlendOp, s.SrcBlendAlpha, s.DestBlendAlpha, s.BlendOpAlpha)
		}
	}

	m := scratch.New(t, "example.com/engine")
	for _, block := range fenced.FindAllStringSubmatch(scratch.Read(t, filepath.Join(scratch.Root(t), "docs", "porting.md")), -1) {
		if name := block[2]; name != "" {
			m.Write(t, name, block[3])
		}
	}
	m.Write(t, "main.go", fmt.Sprintf(portingMain, &calls))
	m.Go(t, "generate")
	if diff := cmp.Diff(want, m.Go(t, "run", ".")); diff != "" {
		t.Errorf("(-want +got):\n%s\nfrom the calls:\n%s", diff, &calls)
	}
}
