package rect

import (
	"image"
	"sync"
	"testing"

	"github.com/google/go-cmp/cmp"
)

// Package kernels tests the pixels. These tests are for the work it takes.

func TestContiguousRowsBecomeOne(t *testing.T) {
	for _, c := range []struct {
		dstStride, maskStride int
		want                  []int
	}{
		{20, 5, []int{15}},
		{-20, -5, []int{15}},
		{24, 5, []int{5, 5, 5}},
		{20, 6, []int{5, 5, 5}},
		{20, -5, []int{5, 5, 5}},
	} {
		r := image.Rect(0, 0, 5, 3)
		j := Job{Width: 5, Height: 3, Dst: (&Surface{make([]byte, 72), c.dstStride, r}).Plane(r.Min, 4)}
		j.In[Coverage] = (&Surface{make([]byte, 18), c.maskStride, r}).Plane(r.Min, 1)
		var got []int
		j.Walk(func(s Span) { got = append(got, s.n) })
		if diff := cmp.Diff(c.want, got); diff != "" {
			t.Errorf("strides %d and %d: spans (-want +got):\n%s", c.dstStride, c.maskStride, diff)
		}
	}
}

func TestOnlyOverlapWithoutAnOrderIsCopied(t *testing.T) {
	for name, c := range map[string]struct {
		src, src1 image.Point // from the target, which is 4×4
		copies    int
	}{
		"in place":             {image.Pt(0, 0), image.Pt(0, 0), 0},
		"neighbours":           {image.Pt(-4, 0), image.Pt(4, 1), 0},
		"above and below":      {image.Pt(0, -4), image.Pt(0, 4), 0},
		"both before":          {image.Pt(-1, 0), image.Pt(2, -1), 0},
		"both after":           {image.Pt(1, 0), image.Pt(-2, 1), 0},
		"before and in place":  {image.Pt(-1, 0), image.Pt(0, 0), 0},
		"before and after":     {image.Pt(-3, 0), image.Pt(3, 0), 1},
		"after and then above": {image.Pt(1, 0), image.Pt(0, -3), 1},
	} {
		atlas := Surface{make([]byte, 12*12), 12, image.Rect(-4, -4, 8, 8)}
		j := Job{4, 4, atlas.Plane(image.Point{}, 1), [inputs]Plane{atlas.Plane(c.src, 1), atlas.Plane(c.src1, 1)}}
		j.Walk(func(Span) {})
		copies := 0
		for _, in := range j.In[:Coverage] {
			if &in.pix[0] != &atlas.Pix[0] {
				copies++
			}
		}
		if copies != c.copies {
			t.Errorf("%s: %d copies, want %d", name, copies, c.copies)
		}
	}
}

func TestBands(t *testing.T) {
	for _, c := range []struct{ width, height, limit, want int }{
		{1, 1, 8, 1}, {511, 256, 8, 1}, {512, 256, 8, 2}, {1920, 1080, 8, 8}, {1920, 1080, 1, 1}, {1 << 18, 1, 8, 4},
	} {
		if got := (&Job{Width: c.width, Height: c.height}).Bands(c.limit); got != c.want {
			t.Errorf("%+v: got %d", c, got)
		}
	}
}

// Each band waits for all the others, so this hangs unless they run at once.
func TestSpreadCoversEachPixelOnce(t *testing.T) {
	for _, size := range []image.Point{{5, 7}, {7, 1}, {9, 2}, {1, 3}} {
		const bands = 3
		s := Surface{make([]byte, size.X*size.Y), size.X, image.Rectangle{Max: size}}
		var started sync.WaitGroup
		started.Add(bands)
		Job{Width: size.X, Height: size.Y, Dst: s.Plane(image.Point{}, 1)}.Spread(bands, func(band Job) {
			started.Done()
			started.Wait()
			band.Walk(func(span Span) {
				dst, _, _, _ := band.Rows(span, nil)
				for i := range dst {
					dst[i]++
				}
			})
		})
		for i, visits := range s.Pix {
			if visits != 1 {
				t.Errorf("%v: pixel %d was visited %d times", size, i, visits)
			}
		}
	}
}
