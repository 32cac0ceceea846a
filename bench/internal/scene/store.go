package scene

import (
	"cmp"
	"math/rand/v2"
	"slices"

	"github.com/blendgen/blendgen/spec"
)

const (
	// The backdrop is short, so that restoring a target from it does not push
	// the source out of the cache.
	backdropPixels = 4096

	// Larger inputs repeat this many pixels, which take a moment to make.
	patternPixels = 1 << 18

	// Discs and shaded pixels repeat after so many rows instead.
	patternRows = 256
)

type role uint8

const (
	target role = iota
	backdrop
	source
	secondSource
	coverage
	firstLayer
)

type rowKey struct {
	role     role
	format   spec.Format
	pixels   int
	content  Content
	straight bool
	width    int // for Discs and Shaded, and otherwise 0
}

// Store makes scenes. Those that need the same pixels get the same memory, so
// everyone in a comparison meets the same cache sets and pages.
type Store struct{ rows map[rowKey][]byte }

// NewStore returns an empty store.
func NewStore() *Store { return &Store{rows: map[rowKey][]byte{}} }

// Scene returns the scene of a job. Its target is random whatever the content,
// and holds nothing useful before [Scene.Restore].
func (st *Store) Scene(job Job) *Scene { return st.scene(job, source) }

func (st *Store) scene(job Job, from role) *Scene {
	job.Samples = max(job.Samples, 1)
	n := job.Pixels()
	input := func(r role, f spec.Format, pixels int, c Content, straight bool) []byte {
		k := rowKey{r, f, pixels, c, straight, 0}
		if c == Discs || c == Shaded {
			k.width = job.Bounds().Dx()
		}
		return st.row(k)
	}
	s := &Scene{Job: job, Dst: st.row(rowKey{role: target, format: job.Target, pixels: n * job.Samples}), backdrop: st.backdrop(job), Src: job.Color[:]}
	s.Slots = []*Scene{s}
	if job.Second != nil {
		s.Slots = append(s.Slots, st.scene(*job.Second, secondSource))
	}
	for i, layer := range job.Layers {
		s.LayerPix = append(s.LayerPix, input(firstLayer+role(i), job.Source, n, layer.Content, true))
	}
	if !job.Solid() {
		s.Src = input(from, job.Source, n*max(job.Resolves, 1), job.Content, job.Straight)
	}
	if job.State.UsesSrc1() {
		s.Src1 = input(secondSource, job.Source, n, job.Content, false)
	}
	if job.Masked {
		s.Coverage = input(coverage, spec.A8, n, job.Content, false)
	}
	if job.Run > 0 && job.Samples > 1 {
		s.SampleBits = runEnds(n, job.Run, job.Samples)
	}
	return s
}

// backdrop returns the pattern of a target. A pixel's samples are equal if they lie side by side
// and the pattern repeats each pixel, or if they lie in planes and its length divides a plane's.
func (st *Store) backdrop(job Job) []byte {
	straight := job.Layers != nil || job.Composite != nil && job.Composite.StraightTarget
	k := rowKey{backdrop, job.Target, min(job.Pixels(), backdropPixels), Random, straight, 0}
	if job.OpaqueTarget {
		k.content = Opaque
	}
	switch size := job.Target.Size(); {
	case job.Samples == 1:
	case job.Unequal:
		k.pixels--
	case job.SideBySide:
		var pattern []byte
		for pixel := range slices.Chunk(st.row(k), size) {
			pattern = append(pattern, slices.Repeat(pixel, job.Samples)...)
		}
		return pattern
	default:
		for job.Pixels()%k.pixels != 0 {
			k.pixels--
		}
	}
	return st.row(k)
}

// runEnds covers some samples of the first and last pixel of each run, and all of the others.
func runEnds(n, run, samples int) []uint16 {
	rng, all := rand.New(rand.NewPCG(1, 0)), 1<<samples-1
	bits := slices.Repeat([]uint16{uint16(all)}, n)
	for i := 0; i < n; i += run {
		bits[i], bits[i+run-1] = uint16(1+rng.IntN(all-1)), uint16(1+rng.IntN(all-1))
	}
	return bits
}

func (st *Store) row(k rowKey) []byte {
	if k.format == spec.BGRA8 {
		k.format = spec.RGBA8 // red and blue are equally random, so one row serves both orders
	}
	row, ok := st.rows[k]
	if !ok {
		row = make([]byte, k.pixels*k.format.Size())
		if k.role != target {
			repeat(row, k.content.pixels(uint64(k.role), k.format, min(k.pixels, cmp.Or(k.width*patternRows, patternPixels)), k.width, k.straight))
		}
		st.rows[k] = row
	}
	return row
}
