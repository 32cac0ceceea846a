package neon

import (
	"encoding/binary"
	"strings"
	"testing"

	"golang.org/x/arch/arm64/arm64asm"
)

// decodes checks w against a disassembler that shares nothing with the encoder.
func decodes(t *testing.T, w word) {
	t.Helper()
	if w.err != nil {
		t.Fatal(w.err)
	}
	inst, err := arm64asm.Decode(binary.LittleEndian.AppendUint32(nil, w.bits))
	if err != nil {
		t.Fatalf("%#08x (%s): %v", w.bits, w.text, err)
	}
	squeeze := func(s string) string { return strings.ReplaceAll(s, " ", "") }
	if got := arm64asm.GNUSyntax(inst); squeeze(got) != squeeze(w.text) {
		t.Fatalf("%#08x is %q, but its comment says %q", w.bits, got, w.text)
	}
}

// Register fields are independent, so each takes every value while the others vary.
func eachTriple(f func(d, n, m int)) {
	for r := range 32 {
		f(r, (r+7)%32, (5*r+3)%32)
		f(31-r, r, r)
	}
}

func TestEveryOpcodeDecodes(t *testing.T) {
	for _, op := range opcodes {
		for _, arr := range op.accepts {
			eachTriple(func(d, n, m int) {
				switch op.class {
				case shiftLeft:
					m %= arr.laneBits()
				case shiftRight:
					m = 1 + m%arr.laneBits()
				}
				decodes(t, op.encode(arr, d, n, m))
			})
		}
	}
}

func TestEveryMoveDecodes(t *testing.T) {
	for _, dir := range []direction{load, store} {
		eachTriple(func(v, base, i int) {
			for _, size := range []int{1, 2, 4, 8, 16} {
				for _, offset := range []int{0, i * size, 4095 * size} {
					decodes(t, transfer(dir, size, v, base, offset, false))
				}
				decodes(t, transfer(dir, size, v, base, size, true))
			}
			for form := range 24 {
				count, arr := 2+form/8, []arrangement{b16, h4, h8, s4}[form/2%4]
				decodes(t, planes(dir, count, arr, min(v, 32-count), base, form%2 != 0))
			}
		})
	}
	eachTriple(func(d, n, lane int) {
		decodes(t, duplicate(b16, d, n, lane%16))
		decodes(t, duplicate(s4, d, n, lane%4))
	})
	for value := range 256 {
		decodes(t, fill(value%32, uint8(value)))
	}
}

func TestWhatCannotBeEncodedIsAnError(t *testing.T) {
	for name, w := range map[string]word{
		"float bytes":         fadd.encode(b16, 0, 1, 2),
		"register 32":         add.encode(s4, 0, 1, 32),
		"negative register":   add.encode(s4, -1, 1, 2),
		"right shift by 0":    ushr.encode(s4, 0, 1, 0),
		"right shift too far": urshr.encode(h8, 0, 1, 17),
		"left shift too far":  shl.encode(s4, 0, 1, 32),
		"unaligned offset":    transfer(load, 16, 0, 1, 8, false),
		"distant offset":      transfer(load, 4, 0, 1, 4*4096, false),
		"three bytes":         transfer(store, 3, 0, 1, 0, false),
		"five planes":         planes(load, 5, b16, 0, 1, false),
		"planes past V31":     planes(load, 4, b16, 30, 1, false),
		"lane 4 of 4":         duplicate(s4, 0, 1, 4),
		"fill of V32":         fill(32, 0),
	} {
		if w.err == nil {
			t.Errorf("%s: encoded as %#08x (%s)", name, w.bits, w.text)
		}
	}
}
