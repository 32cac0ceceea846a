package scene

import (
	"bytes"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/blendgen/blendgen/spec"
	"github.com/blendgen/blendgen/spec/reference"
)

func TestContent(t *testing.T) {
	for _, test := range []struct {
		content     Content
		least, most float64 // the share of pixels that are transparent or opaque
	}{{Random, 0, 0.01}, {Sprite, 0.9, 0.99}, {Discs, 0.8, 0.97}} {
		row, flat := test.content.pixels(1, spec.RGBA8, 20000, 200, false), 0.
		for i := 0; i < len(row); i += 4 {
			if row[i+3] == 0 || row[i+3] == 255 {
				flat++
			}
		}
		if share := flat / 20000; share < test.least || share > test.most {
			t.Errorf("%v: %.3f of the pixels are transparent or opaque, want %v to %v", test.content, share, test.least, test.most)
		}
	}
}

func TestPremultiplied(t *testing.T) {
	for _, f := range []spec.Format{spec.RGBA8, spec.RGB10A2, spec.RGBA16F} {
		for _, straight := range []bool{false, true} {
			row, exceeds := Random.pixels(1, f, 2000, 0, straight), false
			for i := 0; i < len(row); i += f.Size() {
				p := reference.Decode(f, reference.Unpack(f, row[i:]))
				exceeds = exceeds || max(p[0], p[1], p[2]) > p[spec.Alpha]
			}
			if exceeds != straight {
				t.Errorf("%v, straight %v: some colour exceeds its alpha: %v", f, straight, exceeds)
			}
		}
	}
}

func TestCompareAndRestore(t *testing.T) {
	job := Job{Size: Size{64, 1, 256}, State: spec.DefaultRenderTargetBlendDesc(), Target: spec.RGBA8, Source: spec.RGBA8}
	s := NewStore().Scene(job)
	s.Restore()
	before := bytes.Clone(s.Dst)

	copy(s.Dst, s.Src)
	s.Dst[0] ^= 4
	s.Dst[3] ^= 16
	n := job.Pixels()
	for mask, want := range map[spec.ColorWriteEnable]Difference{
		spec.ColorWriteEnableAll:   {Channels: 4 * n, Wrong: 2, Worst: 16},
		spec.ColorWriteEnableRed:   {Channels: n, Wrong: 1, Worst: 4},
		spec.ColorWriteEnableGreen: {Channels: n},
	} {
		s.Unchecked = spec.ColorWriteEnableAll &^ mask
		if diff := cmp.Diff(want, s.Compare()); diff != "" {
			t.Errorf("channels %v (-want +got):\n%s", mask, diff)
		}
	}
	if s.Restore(); !bytes.Equal(s.Dst, before) {
		t.Error("Restore left other pixels than the first")
	}
}

func TestSamplesStartOutEqualUnlessAskedNotTo(t *testing.T) {
	for _, job := range []Job{{}, {SideBySide: true}, {Unequal: true}} {
		job.Size, job.Samples, job.Target, job.Source = Size{160, 96, 1}, 4, spec.RGBA8, spec.RGBA8
		s := NewStore().Scene(job)
		s.Restore()
		pixel, sample := s.Steps()
		equal := 0
		for i := range s.Pixels() {
			if bytes.Equal(s.Dst[i*pixel:][:4], s.Dst[i*pixel+3*sample:][:4]) {
				equal++
			}
		}
		if job.Unequal && equal > s.Pixels()/100 || !job.Unequal && equal < s.Pixels() {
			t.Errorf("side by side %t, unequal %t: %d of %d pixels have equal samples", job.SideBySide, job.Unequal, equal, s.Pixels())
		}
	}
}
