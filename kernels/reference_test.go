package kernels

import (
	"flag"
	"slices"
	"testing"

	"github.com/blendgen/blendgen/internal/abi"
	"github.com/blendgen/blendgen/internal/cases"
	"github.com/blendgen/blendgen/internal/copied/support"
	"github.com/blendgen/blendgen/internal/crosscheck"
	"github.com/blendgen/blendgen/spec"
)

func randomKernel(t testing.TB, seed uint64) crosscheck.Kernel {
	rng := crosscheck.Rand(seed)
	target := crosscheck.Pick(rng, spec.Formats())
	if rng.IntN(8) == 0 {
		target = crosscheck.Pick(rng, []spec.Format{spec.RGBA8, spec.BGRA8})
	}
	return atRunTime(t, crosscheck.State(rng, target), target, crosscheck.Source(rng, target), abi.Variant(rng.IntN(int(abi.Variants))))
}

func TestRandomStatesEqualTheReference(t *testing.T) {
	impls := implementations(t)
	for seed := range uint64(rounds(100_000, 100_000)) {
		k, rng := randomKernel(t, seed), crosscheck.Rand(^seed)
		n := 1 + rng.IntN(40)
		if seed%100 == 0 {
			n += 512
		}
		r := k.Random(rng, n)
		want := k.Want(r)
		for _, impl := range impls {
			impl.Use()
			if err := k.Check(r, want); err != nil {
				t.Fatalf("%s, seed %d: %v\nreplay: go test ./kernels -run %s", impl.Name, seed, err, t.Name())
			}
		}
	}
}

func TestRandomStatesStayInBounds(t *testing.T) {
	impls := implementations(t)
	for seed := range uint64(rounds(500, 2000)) {
		crosscheck.All(t, randomKernel(t, seed), impls, seed, 1)
	}
}

func TestRowsLongerThanAChunk(t *testing.T) {
	impls := implementations(t)
	check := func(k crosscheck.Kernel, seed int) {
		r := k.Random(crosscheck.Rand(uint64(seed)), 2*support.Chunk+3)
		want := k.Want(r)
		for _, impl := range impls {
			impl.Use()
			if err := k.Check(r, want); err != nil {
				t.Fatalf("%s: %v", impl.Name, err)
			}
		}
	}
	for seed := range rounds(30, 100) {
		check(randomKernel(t, uint64(seed)), seed)
	}
}

// Some targets have only the kernel with coverage, which must get every operand.
func TestSecondSourceReachesEveryTarget(t *testing.T) {
	impls, state := implementations(t), mustParse(t, "SRC1_COLOR,INV_SRC1_ALPHA")
	for i, target := range spec.Formats() {
		if target.Blendable() {
			crosscheck.All(t, atRunTime(t, state, target, spec.RGBA32F, abi.Row), impls, uint64(i), 1)
		}
	}
}

func TestCopyOfALongRow(t *testing.T) {
	src := make([]byte, 2*support.Streaming+4)
	for i := range src {
		src[i] = byte(i ^ i>>8 ^ i>>16)
	}
	dst := make([]byte, len(src)+1)
	if CopyRGBA8(dst[:len(src)], src); !slices.Equal(dst, append(src, 0)) {
		t.Error("the copy differs")
	}
}

// Without vector units these are the monomorphized kernels, each one of them.
func TestEveryEquation(t *testing.T) {
	impls, alphas := implementations(t), spec.AlphaEquations()
	for i, color := range spec.ColorEquations() {
		s := spec.NewState(color, alphas[i%len(alphas)])
		crosscheck.All(t, atRunTime(t, s, spec.RGBA8, spec.RGBA8, 0), impls, uint64(i), 67)
	}
}

var sweep = flag.Bool("sweep", false, "run all 24,403,600 states on RGBA8, which takes minutes")

func TestSweep(t *testing.T) {
	if !*sweep {
		t.Skip("needs -sweep")
	}
	pattern, err := spec.ParsePattern("*,*,*/*,*,*")
	if err != nil {
		t.Fatal(err)
	}
	// Each state gets a few pixels from a pool; together they meet all of it.
	const pixels, pool = 5, 4093
	rng := crosscheck.Rand(1)
	rows := make([]crosscheck.Rows, pool)
	for i := range rows {
		rows[i] = crosscheck.Kernel{Target: spec.RGBA8, Source: spec.RGBA8}.Random(rng, pixels)
	}
	impls, states := implementations(t), 0
	for _, s := range pattern.All() {
		for s.RenderTargetWriteMask = range spec.ColorWriteEnableAll + 1 {
			k, r := atRunTime(t, s, spec.RGBA8, spec.RGBA8, 0), rows[states%pool]
			want := k.Want(r)
			for _, impl := range impls {
				impl.Use()
				if err := k.Check(r, want); err != nil {
					t.Fatalf("%s: %v", impl.Name, err)
				}
			}
			states++
		}
	}
	if states != 24_403_600 {
		t.Errorf("swept %d states, want 24,403,600", states)
	}
}

func TestKnownAnswers(t *testing.T) {
	all := cases.Sample(t, true)
	onEachISA(t, func(t *testing.T) {
		for _, c := range all {
			dst := slices.Clone(c.Dst)
			mustNew(t, c.State, c.Target, c.Source).WithFactor(c.Factor).BlendInputs(dst, Inputs{Src: c.Src, Src1: c.Src1})
			if err := c.Check(dst); err != nil {
				t.Error(err)
			}
		}
	})
}
