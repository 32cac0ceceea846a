package kernels

import (
	"runtime"
	"sync/atomic"
	"testing"
	"time"

	"github.com/blendgen/blendgen/spec"
)

// BenchmarkCollectorLatency reports the slowest runtime.GC while a 1 GB row is
// being blended. The target is under 20 ms.
func BenchmarkCollectorLatency(b *testing.B) {
	row := make([]byte, 1<<30)
	for i := range row {
		row[i] = byte(i) | 1
	}
	for _, c := range []struct {
		name  string
		blend func(dst, src []byte)
	}{
		{"plain-loop", func(dst, src []byte) { // what the runtime and the machine allow
			for i := range dst {
				dst[i] |= src[i]
			}
		}},
		{"preset", ModulateRGBA8},
		{"table-driven", mustNew(b, mustParse(b, "sdl.MUL"), spec.RGBA8, spec.RGBA8).Blend},
		{"staged", mustNew(b, mustParse(b, "sdl.MUL"), spec.RGBA8SRGB, spec.RGBA8SRGB).Blend},
	} {
		b.Run(c.name, func(b *testing.B) {
			var slowest time.Duration
			for b.Loop() {
				var done atomic.Bool
				go func() {
					c.blend(row, row)
					done.Store(true)
				}()
				for !done.Load() {
					start := time.Now()
					runtime.GC()
					slowest = max(slowest, time.Since(start))
				}
			}
			b.ReportMetric(slowest.Seconds()*1e3, "ms/slowest-GC")
		})
	}
}
