package gen

import (
	"fmt"
	"slices"
	"strings"

	"github.com/blendgen/blendgen/internal/abi"
	"github.com/blendgen/blendgen/internal/isa"
	"github.com/blendgen/blendgen/internal/suggest"
)

// Variant says what form a kernel's source and coverage take.
type Variant uint8

// The variants.
const (
	Row        = Variant(abi.Row)        // a row of source pixels
	Masked     = Variant(abi.Masked)     // a row of source pixels and a row of coverage
	Faded      = Variant(abi.Faded)      // a row of source pixels and one coverage value
	Fill       = Variant(abi.Fill)       // one source pixel
	FillMasked = Variant(abi.FillMasked) // one source pixel and a row of coverage
	FillFaded  = Variant(abi.FillFaded)  // one source pixel and one coverage value
)

// Variants returns all six variants.
func Variants() []Variant { return []Variant{Row, Masked, Faded, Fill, FillMasked, FillFaded} }

// String returns the name that [ParseVariant] reads.
func (v Variant) String() string { return nameOf("Variant", abi.VariantNames(), int(v)) }

// ParseVariant reads a variant's name in any letter case.
func ParseVariant(text string) (Variant, error) {
	i, err := indexOf("variant", abi.VariantNames(), text)
	if _, notShape := ParseShape(text); err != nil && notShape == nil {
		err = fmt.Errorf("%q is a shape, not a variant: write -shapes %[1]s", text)
	}
	return Variant(i), err
}

// Shape says what area a kernel blends.
type Shape uint8

// The shapes.
const (
	ShapeRow  Shape = iota // a row, as long as its target
	ShapeRect              // a rectangle, with a stride for each slice
)

var shapeNames = [...]string{ShapeRow: "row", ShapeRect: "rect"}

// Shapes returns both shapes.
func Shapes() []Shape { return []Shape{ShapeRow, ShapeRect} }

// String returns the name that [ParseShape] reads.
func (s Shape) String() string { return nameOf("Shape", shapeNames[:], int(s)) }

// ParseShape reads a shape's name in any letter case.
func ParseShape(text string) (Shape, error) {
	i, err := indexOf("shape", shapeNames[:], text)
	return Shape(i), err
}

// ISA is an instruction set that kernels are generated for.
type ISA uint8

// The instruction sets.
const (
	Go     = ISA(isa.Go) // portable Go
	AVX2   = ISA(isa.AVX2)
	AVX512 = ISA(isa.AVX512)
	NEON   = ISA(isa.NEON)
	Wasm   = ISA(isa.Wasm) // WebAssembly SIMD
)

// ISAs returns all the instruction sets.
func ISAs() []ISA { return []ISA{Go, AVX2, AVX512, NEON, Wasm} }

// String returns the name that [ParseISA] reads.
func (s ISA) String() string { return nameOf("ISA", isa.Names(), int(s)) }

// ParseISA reads an instruction set's name in any letter case.
func ParseISA(text string) (ISA, error) {
	i, err := indexOf("instruction set", isa.Names(), text)
	return ISA(i), err
}

func nameOf(kind string, names []string, i int) string {
	if i >= len(names) {
		return fmt.Sprintf("%s(%d)", kind, i)
	}
	return names[i]
}

func indexOf(noun string, names []string, text string) (int, error) {
	key := strings.ReplaceAll(strings.ToLower(strings.TrimSpace(text)), "-", "")
	if i := slices.Index(names, key); i >= 0 {
		return i, nil
	}
	return 0, fmt.Errorf("unknown %s %q: %s", noun, text, suggest.Advice(key, names, names))
}
