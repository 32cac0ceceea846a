package crosscheck

import (
	"errors"
	"slices"
	"testing"

	"github.com/blendgen/blendgen/internal/abi"
	"github.com/blendgen/blendgen/internal/formula"
	"github.com/blendgen/blendgen/spec"
)

// Generated returns the kernel that a row of a generated test describes.
func Generated(t *testing.T, state, target, source, variant string, blend func(Rows)) Kernel {
	t.Helper()
	to, targetErr := spec.ParseFormat(target)
	from, sourceErr := spec.ParseFormat(source)
	if err := errors.Join(targetErr, sourceErr); err != nil {
		t.Fatal(err)
	}
	in := abi.Prototype{Target: to, Source: from, Variant: abi.Variant(slices.Index(abi.VariantNames(), variant))}
	if formula.IsMode(state) {
		return ForMode(t, state, in, blend)
	}
	s, err := spec.ParseState(state)
	if err != nil {
		t.Fatal(err)
	}
	return Kernel{State: s, Target: to, Source: from, Variant: in.Variant, Blend: blend}
}

// Implementation is a back end that the CPU can run, and how to switch to it.
type Implementation struct {
	Name string
	Use  func()
}

// All checks k on each implementation: on one long row, in place, and against guard
// pages at every length that is a multiple of stride. The seed picks the pixels.
func All(t *testing.T, k Kernel, implementations []Implementation, seed uint64, stride int) {
	t.Helper()
	r := k.Random(Rand(seed), Longest)
	want := k.Want(r)
	for _, impl := range implementations {
		impl.Use()
		if err := errors.Join(k.Check(r, want), k.CheckBounds(r, want, stride), k.CheckInPlace(r)); err != nil {
			t.Fatalf("%s, seed %d: %v\nreplay: go test -run '^%s$'", impl.Name, seed, err, t.Name())
		}
	}
}
