// This file joins a generated package of integer formulas and states, whose prefix is "corpus".

package corpus

import (
	"bytes"
	"errors"
	"slices"
	"testing"

	"github.com/blendgen/blendgen/internal/abi"
	"github.com/blendgen/blendgen/internal/copied/support"
	"github.com/blendgen/blendgen/internal/crosscheck"
	"github.com/blendgen/blendgen/internal/formula"
	"github.com/blendgen/blendgen/spec/reference"
)

func TestInt(t *testing.T) {
	for i, c := range _corpus_cases {
		blend := func(r crosscheck.Rows) { c.Blend(_corpus_sample(r)) }
		if !formula.IsInt(c.State) {
			crosscheck.All(t, crosscheck.Generated(t, c.State, c.Target.Name, c.Source.Name, c.Variant, blend), implementations(), uint64(i), 1)
			continue
		}
		k := crosscheck.Generated(t, "off", c.Target.Name, c.Source.Name, c.Variant, blend)
		f, err := formula.ParseIntState(c.State)
		if err != nil {
			t.Fatal(err)
		}
		exact, err := reference.NewIntBlender(f.Body, f.Keep, k.Target, k.Source)
		if err != nil {
			t.Fatal(err)
		}
		r := k.Random(crosscheck.Rand(uint64(i)), crosscheck.Longest)
		want, src := slices.Clone(r.Dst), r.Src
		if k.Variant.Source() == abi.Uniform {
			src = bytes.Repeat(src[:k.Source.Size()], crosscheck.Longest)
		}
		coverage := [...][]byte{abi.Absent: nil, abi.Rows: r.Coverage, abi.Uniform: bytes.Repeat(r.Coverage[:1], crosscheck.Longest)}
		exact.Row(want, src, support.RandomK(r.Factor), coverage[k.Variant.Coverage()])
		for _, impl := range implementations() {
			impl.Use()
			if err := errors.Join(k.Check(r, want), k.CheckBounds(r, want, 1)); err != nil {
				t.Fatalf("%s on %s, where off stands for it: %v", c.State, impl.Name, err)
			}
		}
	}
}
