package pipeline

import (
	"image"
	"runtime"
	"sync"
	"testing"
	"unsafe"

	"github.com/google/go-cmp/cmp"

	"github.com/blendgen/blendgen/internal/abi"
	"github.com/blendgen/blendgen/internal/copied/support"
)

// Package kernels tests the pixels. These tests are for the work that they take.

// calling returns a stage whose kernel is visit.
func calling(visit func(o *Operands, size image.Point)) *Stage {
	var kernel support.Kernel = func(o *support.Operand, width, height int) { visit(All(o), image.Pt(width, height)) }
	s := &Stage{Kernel: &kernel}
	Share(s)
	return s
}

// job returns a Job on one surface with pixels of one byte, by role.
func job(t *testing.T, size image.Point, s *Surface, origins ...image.Point) *Job {
	j := &Job{Width: size.X, Height: size.Y}
	Share(s)
	for role, p := range origins {
		if !j.Place(abi.Role(role), s, p, 1) {
			t.Fatalf("role %d does not fit", role)
		}
	}
	return j
}

func bytesIn(size image.Point, stride int) *Surface {
	return &Surface{make([]byte, size.Y*stride), stride, image.Rectangle{Max: size}}
}

func TestContiguousRowsBecomeOne(t *testing.T) {
	for _, c := range []struct {
		dstStride, maskStride int
		want                  []image.Point
	}{
		{20, 5, []image.Point{{15, 1}}},
		{-20, -5, []image.Point{{15, 1}}},
		{24, 5, []image.Point{{5, 3}}},
		{20, 6, []image.Point{{5, 3}}},
		{20, -5, []image.Point{{5, 3}}},
	} {
		r, j := image.Rect(0, 0, 5, 3), Job{Width: 5, Height: 3}
		dst, mask := Surface{make([]byte, 72), c.dstStride, r}, Surface{make([]byte, 18), c.maskStride, r}
		j.Place(abi.Target, &dst, r.Min, 4)
		j.Place(abi.Coverage, &mask, r.Min, 1)
		var got []image.Point
		j.Add(calling(func(_ *Operands, size image.Point) { got = append(got, size) }))
		j.Run()
		if diff := cmp.Diff(c.want, got); diff != "" {
			t.Errorf("strides %d and %d: calls (-want +got):\n%s", c.dstStride, c.maskStride, diff)
		}
	}
}

func TestTiles(t *testing.T) {
	const chunk = 16384
	for name, c := range map[string]struct {
		size    image.Point
		scratch int // bytes for each pixel
		want    []image.Point
	}{
		"one chunk":               {image.Pt(128, 128), 0, []image.Point{{128, 128}}},
		"a row more":              {image.Pt(128, 129), 0, []image.Point{{128, 128}, {128, 1}}},
		"a long row":              {image.Pt(2*chunk+1, 1), 0, []image.Point{{chunk, 1}, {chunk, 1}, {1, 1}}},
		"a few pixels, staged":    {image.Pt(3, 2), 48, []image.Point{{3, 2}}},
		"a short row, staged":     {image.Pt(100, 1), 32, []image.Point{{100, 1}}},
		"a long row, staged":      {image.Pt(1000, 1), 20, []image.Point{{576, 1}, {424, 1}}},
		"narrow rows, staged":     {image.Pt(100, 12), 16, []image.Point{{100, 7}, {100, 5}}},
		"the most scratch of all": {image.Pt(70, 1), 112, []image.Point{{70, 1}}},
	} {
		j := job(t, c.size, bytesIn(c.size, c.size.X+1), image.Point{})
		if c.scratch > 0 {
			fetch := calling(func(o *Operands, _ image.Point) {
				if uintptr(o[abi.Target].At)%cacheLine != 0 {
					t.Errorf("%s: the scratch is not aligned", name)
				}
			})
			*fetch = fetch.Fetching(abi.Target, c.scratch)
			j.Add(fetch)
		}
		var got []image.Point
		j.Add(calling(func(_ *Operands, size image.Point) { got = append(got, size) }))
		j.Run()
		if diff := cmp.Diff(c.want, got); diff != "" {
			t.Errorf("%s: tiles (-want +got):\n%s", name, diff)
		}
	}
}

func TestEachFetchHasRoomForWholeWords(t *testing.T) {
	j := job(t, image.Pt(3, 1), bytesIn(image.Pt(3, 1), 3), image.Point{}, image.Point{})
	var scratch []uintptr
	for _, role := range []abi.Role{abi.Source, abi.Target} {
		fetch := calling(func(o *Operands, _ image.Point) { scratch = append(scratch, uintptr(o[abi.Target].At)%cacheLine) })
		*fetch = fetch.Fetching(role, 1)
		j.Add(fetch)
	}
	j.Run()
	if diff := cmp.Diff([]uintptr{0, 8}, scratch); diff != "" {
		t.Errorf("offsets (-want +got):\n%s", diff)
	}
}

func TestAUniformOperandIsConvertedOnce(t *testing.T) {
	size := image.Pt(5000, 2)
	j := job(t, size, bytesIn(size, size.X+1), image.Point{})
	var conversions []image.Point
	fetch, tiles := calling(func(_ *Operands, size image.Point) { conversions = append(conversions, size) }), 0
	*fetch = fetch.Fetching(abi.Source, 16)
	j.Add(fetch)
	j.Add(calling(func(*Operands, image.Point) { tiles++ }))
	j.Run()
	if diff := cmp.Diff([]image.Point{{1, 1}}, conversions); diff != "" || tiles < 2 {
		t.Errorf("conversions for %d tiles (-want +got):\n%s", tiles, diff)
	}
}

func TestDirectTakesTheUsualCalls(t *testing.T) {
	atlas, other := bytesIn(image.Pt(200, 200), 200), bytesIn(image.Pt(200, 200), 200)
	for name, c := range map[string]struct {
		Call
		r    image.Rectangle
		want bool
	}{
		"a tile":                  {Call{Src: other}, image.Rect(1, 1, 9, 13), true},
		"a glyph":                 {Call{Mask: other}, image.Rect(1, 1, 9, 13), true},
		"a chunk":                 {Call{Src: other}, image.Rect(0, 0, 128, 128), true},
		"more":                    {Call{Src: other}, image.Rect(0, 0, 128, 129), false},
		"rows that can be joined": {Call{Src: other}, image.Rect(0, 0, 200, 50), false},
		"the target itself":       {Call{Src: atlas}, image.Rect(1, 1, 9, 13), true},
		"an earlier row":          {Call{Src: atlas, ToSrc: image.Pt(1, -1)}, image.Rect(1, 1, 9, 13), true},
		"a neighbour":             {Call{Src: atlas, ToSrc: image.Pt(8, 0)}, image.Rect(1, 1, 9, 13), true},
		"the row that is written": {Call{Src: atlas, ToSrc: image.Pt(7, 0)}, image.Rect(1, 1, 9, 13), false},
		"a mask in the target":    {Call{Mask: atlas}, image.Rect(1, 1, 9, 13), false},
	} {
		called := false
		c.Dst, c.TargetSize, c.SourceSize = atlas, 1, 1
		if got := c.Direct(calling(func(*Operands, image.Point) { called = true }), c.r); got != c.want || called != c.want {
			t.Errorf("%s: Direct = %v and the kernel ran: %v, want %v", name, got, called, c.want)
		}
	}
}

func TestOnlyOverlapWithoutAnOrderIsCopiedWhole(t *testing.T) {
	for name, c := range map[string]struct {
		src, mask     image.Point // from the target, which is 4×4
		tiles, copies int
	}{
		"in place":             {image.Pt(0, 0), image.Pt(0, 0), 0, 0},
		"neighbours":           {image.Pt(-4, 0), image.Pt(4, 1), 0, 0},
		"above and below":      {image.Pt(0, -4), image.Pt(0, 4), 0, 0},
		"both before":          {image.Pt(-1, 0), image.Pt(2, -1), 2, 0},
		"both after":           {image.Pt(1, 0), image.Pt(-2, 1), 2, 0},
		"before and in place":  {image.Pt(-1, 0), image.Pt(0, 0), 1, 0},
		"before and after":     {image.Pt(-3, 0), image.Pt(3, 0), 1, 1},
		"after and then above": {image.Pt(1, 0), image.Pt(0, -3), 1, 1},
	} {
		atlas := Surface{make([]byte, 12*12), 12, image.Rect(-4, -4, 8, 8)}
		j, copies := job(t, image.Pt(4, 4), &atlas, image.Point{}, c.src, c.mask), 0
		j.Add(calling(func(*Operands, image.Point) {}))
		before := j.Operands
		j.Run()
		for _, role := range mayOverlap {
			fetched := false
			for _, s := range j.stages[:j.copies] {
				fetched = fetched || s.Role == role
			}
			if !fetched && j.Operands[role].At != before[role].At {
				copies++
			}
		}
		if j.copies != c.tiles || copies != c.copies {
			t.Errorf("%s: %d inputs are copied in tiles and %d whole, want %d and %d", name, j.copies, copies, c.tiles, c.copies)
		}
	}
}

// Each band waits for all the others, so this hangs unless they run at once.
func TestBandsCoverEachPixelOnce(t *testing.T) {
	for _, size := range []image.Point{{5, 7}, {7, 1}, {9, 2}, {1, 3}} {
		const bands = 3
		s := bytesIn(size, size.X)
		var started sync.WaitGroup
		started.Add(bands)
		j := job(t, size, s, image.Point{})
		j.Add(calling(func(o *Operands, size image.Point) {
			started.Done()
			started.Wait()
			for i := range size.X * size.Y {
				*(*byte)(unsafe.Add(o[abi.Target].At, i/size.X*o[abi.Target].Stride+i%size.X))++
			}
		}))
		j.runBands(bands)
		for i, visits := range s.Pix {
			if visits != 1 {
				t.Errorf("%v: pixel %d was visited %d times", size, i, visits)
			}
		}
	}
}

func TestBands(t *testing.T) {
	for _, c := range []struct{ width, height, limit, want int }{
		{1, 1, 8, 1}, {511, 256, 8, 1}, {512, 256, 8, 2}, {1920, 1080, 8, 8}, {1920, 1080, 1, 1}, {1 << 18, 1, 8, 4},
		{1920, 1080, 0, min(runtime.GOMAXPROCS(0), 31)},
	} {
		if got := (&Job{Width: c.width, Height: c.height}).bands(c.limit); got != c.want {
			t.Errorf("%+v: got %d", c, got)
		}
	}
}
