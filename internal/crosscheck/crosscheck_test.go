package crosscheck

import (
	"fmt"
	"math"
	"runtime"
	"strings"
	"testing"
	"unsafe"

	"github.com/blendgen/blendgen/spec"
	"github.com/blendgen/blendgen/spec/reference"
)

var sink byte

// The checks must fail for a kernel that is wrong in any of the ways they look for.
func TestFaultyKernelsAreCaught(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("no guard pages")
	}
	at := func(row []byte, i int) *byte { return (*byte)(unsafe.Add(unsafe.Pointer(unsafe.SliceData(row)), i)) }
	for want, fault := range map[string]func(Rows){
		"<nil>":                       func(Rows) {},
		"at the front: runtime error": func(r Rows) { sink = *at(r.Src, -1) },
		"at the back: runtime error":  func(r Rows) { sink = *at(r.Src, len(r.Src)) },
		"wrote outside dst":           func(r Rows) { *at(r.Dst, len(r.Dst)) = 0 },
		"(-want +got)":                func(r Rows) { r.Dst[len(r.Dst)-1]++ },
	} {
		k := Kernel{State: spec.DefaultRenderTargetBlendDesc(), Target: spec.RGBA8, Source: spec.RGBA8, Blend: func(r Rows) {
			if copy(r.Dst, r.Src) > 0 {
				fault(r)
			}
		}}
		r := k.Random(Rand(1), Longest)
		if err := k.CheckBounds(r, k.Want(r), 1); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestOnlyComputedNaNsAreAlike(t *testing.T) {
	pixel := func(bits uint32) []byte {
		p := make([]byte, 4)
		reference.Pack(spec.R32F, p, reference.Codes{bits})
		return p
	}
	const nan, otherNaN = 0x7fc00000, 0xffc00001
	for _, c := range []struct {
		state     string
		got, want uint32
		equal     bool
	}{
		{"ONE,ONE", nan, otherNaN, true},
		{"ONE,ONE:gba", nan, otherNaN, false},
		{"off", nan, otherNaN, false},
		{"ONE,ONE", math.Float32bits(float32(math.Inf(1))), nan, false},
		{"ONE,ONE", 1 << 31, 0, false},
	} {
		s, err := spec.ParseState(c.state)
		if err != nil {
			t.Fatal(err)
		}
		k := Kernel{State: s, Target: spec.R32F, Source: spec.R32F}
		if err := k.Compare(k.Random(Rand(1), 1), pixel(c.got), pixel(c.want)); (err == nil) != c.equal {
			t.Errorf("%s: %#x against %#x: %v", c.state, c.got, c.want, err)
		}
	}
}
