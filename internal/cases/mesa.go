package cases

import (
	"encoding/binary"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/blendgen/blendgen/spec"
)

// Mesa returns the pixels of testdata/mesa.txt, which llvmpipe blended from
// float sources. A channel may be one step off; 32-bit floats are equal as numbers.
func Mesa(t testing.TB) []Case {
	t.Helper()
	return read(t, "mesa.txt", parseMesa)
}

func parseMesa(line string) (Case, error) {
	c := Case{State: spec.DefaultRenderTargetBlendDesc(), Source: spec.RGBA32F, steps: 1, eitherZero: true}
	s, in := &c.State, strings.NewReader(line)
	s.BlendEnable = true
	var format string
	_, err := fmt.Fscan(in, &format, &s.SrcBlend, &s.DestBlend, &s.BlendOp, &s.SrcBlendAlpha, &s.DestBlendAlpha, &s.BlendOpAlpha, &s.RenderTargetWriteMask)
	if err != nil {
		return c, err
	}
	var src, src1 [4]float32
	for _, v := range []*[4]float32{&c.Factor, &src, &src1} {
		if _, err := fmt.Fscan(in, &v[0], &v[1], &v[2], &v[3]); err != nil {
			return c, err
		}
	}
	if _, err := fmt.Fscanf(in, " %x %x", &c.Dst, &c.Want); err != nil {
		return c, err
	}
	if c.Target, err = spec.ParseFormat(format); err != nil {
		return c, err
	}
	for _, pixel := range [][]byte{c.Dst, c.Want} {
		if len(pixel) != c.Target.Size() {
			return c, fmt.Errorf("%x is not one pixel of %v", pixel, c.Target)
		}
		toHostOrder(pixel, c.Target.Info().Element)
	}
	if c.Src, err = binary.Append(nil, binary.NativeEndian, src); err != nil {
		return c, err
	}
	c.Src1, err = binary.Append(nil, binary.NativeEndian, src1)
	return c, err
}

func toHostOrder(littleEndian []byte, e spec.Element) {
	if binary.NativeEndian.Uint16([]byte{1, 0}) == 1 {
		return
	}
	for element := range slices.Chunk(littleEndian, e.Size()) {
		slices.Reverse(element)
	}
}
