// Package contender binds the blenders that are called from Go to scenes:
// blendgen's kernels, image/draw, bild and plain Go loops.
package contender

import (
	"time"
	"unsafe"

	"github.com/blendgen/blendgen/bench/internal/scene"
)

type element interface {
	byte | uint16 | uint32 | float32
}

// View returns the memory of a row as elements.
func View[T element](row []byte) []T {
	return unsafe.Slice((*T)(unsafe.Pointer(unsafe.SliceData(row))), len(row)/int(unsafe.Sizeof(T(0))))
}

// Row runs a kernel that takes a target and a source. It calls the kernel with
// nothing in between, as the short rows need.
func Row[D, S element](kernel func(dst []D, src []S)) scene.Binder {
	return func(s *scene.Scene) (scene.Runner, error) {
		dst, src := View[D](s.Dst), View[S](s.Src)
		d, n := len(dst)/s.Calls, len(src)/s.Calls
		return scene.Runner{Pass: func() time.Duration {
			start := time.Now()
			for i := range s.Calls {
				kernel(dst[i*d:(i+1)*d], src[i*n:(i+1)*n])
			}
			return time.Since(start)
		}}, nil
	}
}

// WithFactor runs a kernel that also takes the blend factor.
func WithFactor(kernel func(dst, src []byte, factor [4]float32)) scene.Binder {
	k := scene.Factor()
	return Row(func(dst, src []byte) { kernel(dst, src, k) })
}

// Masked runs a kernel that also takes coverage, on the whole scene.
func Masked(kernel func(dst, src, coverage []byte)) scene.Binder {
	return Pass(func(s *scene.Scene) { kernel(s.Dst, s.Src, s.Coverage) })
}

// Fill runs a kernel that takes one colour.
func Fill(kernel func(dst []byte, color [4]byte)) scene.Binder {
	return Pass(func(s *scene.Scene) { kernel(s.Dst, s.Color) })
}

// FillThrough runs a kernel that takes one colour, and coverage or a second source.
func FillThrough(kernel func(dst []byte, color [4]byte, row []byte)) scene.Binder {
	return Pass(func(s *scene.Scene) {
		if s.Masked {
			kernel(s.Dst, s.Color, s.Coverage)
		} else {
			kernel(s.Dst, s.Color, s.Src1)
		}
	})
}

// Pass binds a pass that needs nothing prepared.
func Pass(pass func(*scene.Scene)) scene.Binder {
	return func(s *scene.Scene) (scene.Runner, error) { return Whole(func() { pass(s) }) }
}

// Whole returns the runner that times one call of pass.
func Whole(pass func()) (scene.Runner, error) {
	return scene.Runner{Pass: func() time.Duration {
		start := time.Now()
		pass()
		return time.Since(start)
	}}, nil
}
