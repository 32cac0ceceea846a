package cases

import (
	"testing"

	"github.com/blendgen/blendgen/spec"
	"github.com/blendgen/blendgen/spec/reference"
)

func TestCheck(t *testing.T) {
	known, mesa := Known(t)[0], Mesa(t)[0]
	for _, test := range []struct {
		what      string
		rules     Case
		format    spec.Format
		got, want uint32
		ok        bool
	}{
		{"equal", known, spec.R8, 7, 7, true},
		{"exact means exact", known, spec.R8, 8, 7, false},
		{"two NaNs", known, spec.R32F, 0x7fc00000, 0xff800001, true},
		{"NaN and infinity", known, spec.R32F, 0x7fc00000, 0x7f800000, false},
		{"exact zeros", known, spec.R32F, 0x80000000, 0, false},
		{"one step", mesa, spec.B5G6R5, 6, 7, true},
		{"two steps", mesa, spec.B5G6R5, 9, 7, false},
		{"no wrap-around", mesa, spec.R8, 255, 0, false},
		{"Mesa's zeros", mesa, spec.R32F, 0x80000000, 0, true},
		{"no step at 32 bits", mesa, spec.R32F, 0x3f800001, 0x3f800000, false},
		{"one step across zero", mesa, spec.R16F, 0x8001, 0, true},
		{"two steps across zero", mesa, spec.R16F, 0x8001, 1, false},
	} {
		c, got := test.rules, make([]byte, test.format.Size())
		c.Target, c.Want = test.format, make([]byte, len(got))
		reference.Pack(c.Target, got, reference.Codes{test.got})
		reference.Pack(c.Target, c.Want, reference.Codes{test.want})
		if err := c.Check(got); (err == nil) != test.ok {
			t.Errorf("%s: Check gave %v", test.what, err)
		}
	}
	if known.Check(nil) == nil {
		t.Error("Check accepts a missing pixel")
	}
}
