package crosscheck

import (
	"bytes"
	"fmt"
	"runtime/debug"
	"sync"

	"github.com/blendgen/blendgen/internal/abi"
)

// Longest is the longest row that [Kernel.CheckBounds] tries.
const Longest = 200

// arenaSize is a multiple of every page size, and holds the longest row twice.
const arenaSize = 1 << 16

// arenas has room for each row of a call, between pages that fault.
var arenas = sync.OnceValue(func() [4][]byte {
	return [...][]byte{Guarded(), Guarded(), Guarded(), Guarded()}
})

// Guarded returns 64 KB between pages that fault, where the system has those.
func Guarded() []byte { return guarded(arenaSize) }

// CheckBounds runs k on each multiple of stride from 0 to Longest pixels: flush
// against a guard page in front, flush against one behind, and at a changing
// alignment. r and want are for Longest pixels.
func (k Kernel) CheckBounds(r Rows, want []byte, stride int) error {
	const margin, canary = 128, 0xa5
	pad := bytes.Repeat([]byte{canary}, margin)
	for n := 0; n <= Longest; n += stride {
		for _, side := range [...]string{"front", "back", "middle"} {
			var dstAt int
			place := func(i int, row []byte, pixels, element int) []byte {
				row = row[:len(row)/Longest*pixels]
				at := 0
				switch side {
				case "back":
					at = arenaSize - len(row)
				case "middle":
					at = 2*margin + (n*7+i*13)%64&^(element-1)
				}
				if i == 0 {
					dstAt = at
					copy(arenas()[i][max(at-margin, 0):], pad)
					copy(arenas()[i][at+len(row):], pad)
				}
				return append(arenas()[i][at:at:at+len(row)], row...)
			}
			srcPixels, coveragePixels := n, n
			if k.Variant.Source() == abi.Uniform {
				srcPixels = 1
			}
			if k.Variant.Coverage() == abi.Uniform {
				coveragePixels = 1
			}
			element := k.Source.Info().Element.Size()
			call := Rows{
				place(0, r.Dst, n, k.Target.Info().Element.Size()), place(1, r.Src, srcPixels, element),
				place(2, r.Src1, n, element), place(3, r.Coverage, coveragePixels, 1), r.Factor,
			}
			if fault := Faults(func() { k.Blend(call) }); fault != nil {
				return fmt.Errorf("%v: %d pixels at the %s: %w", k, n, side, fault)
			}
			before, after := arenas()[0][max(dstAt-margin, 0):dstAt], arenas()[0][dstAt+len(call.Dst):]
			if !bytes.HasPrefix(pad, before) || !bytes.HasPrefix(pad, after[:min(len(after), margin)]) {
				return fmt.Errorf("%v: %d pixels at the %s: wrote outside dst", k, n, side)
			}
			if err := k.Compare(r, call.Dst, want); err != nil {
				return err
			}
		}
	}
	return nil
}

// Faults returns the panic or memory fault of f as an error.
func Faults(f func()) (err error) {
	defer debug.SetPanicOnFault(debug.SetPanicOnFault(true))
	defer func() {
		if r := recover(); r != nil {
			err = fmt.Errorf("%v", r)
		}
	}()
	f()
	return nil
}
