// This file joins a generated package that has a kernel for each of cases.Sample, in order.

package corpus

import (
	"slices"
	"testing"

	"github.com/blendgen/blendgen/internal/cases"
	"github.com/blendgen/blendgen/internal/crosscheck"
)

func TestKnownAnswers(t *testing.T) {
	all := kernels(t)
	for i, c := range cases.Sample(t, crosscheck.Exhaustive()) {
		for _, impl := range implementations() {
			impl.Use()
			dst := slices.Clone(c.Dst)
			all[i].Blend(crosscheck.Rows{Dst: dst, Src: c.Src, Src1: c.Src1, Factor: c.Factor})
			if err := c.Check(dst); err != nil {
				t.Errorf("%s: %v", impl.Name, err)
			}
		}
	}
}
