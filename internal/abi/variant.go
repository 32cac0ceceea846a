package abi

// Variant is the steps of a kernel's source and coverage.
type Variant uint8

// The variants.
const (
	Row Variant = iota
	Masked
	Faded
	Fill
	FillMasked
	FillFaded
	Variants // how many there are
)

var variants = [Variants]struct {
	name, suffix     string
	source, coverage Step
}{
	Row:        {"row", "", Rows, Absent},
	Masked:     {"masked", "Masked", Rows, Rows},
	Faded:      {"faded", "Faded", Rows, Uniform},
	Fill:       {"fill", "Fill", Uniform, Absent},
	FillMasked: {"fillmasked", "FillMasked", Uniform, Rows},
	FillFaded:  {"fillfaded", "FillFaded", Uniform, Uniform},
}

// VariantOf returns the variant with a solid source or rows of it, and this coverage.
func VariantOf(solid bool, coverage Step) Variant {
	if solid {
		return Fill + Variant(coverage)
	}
	return Row + Variant(coverage)
}

// Source returns Rows or Uniform.
func (v Variant) Source() Step { return variants[v].source }

// Coverage returns the step of the coverage, which may be Absent.
func (v Variant) Coverage() Step { return variants[v].coverage }

// Suffix returns what the name of a kernel for v ends in.
func (v Variant) Suffix() string { return variants[v].suffix }

// String returns what the command calls v.
func (v Variant) String() string { return variants[v].name }

// VariantNames returns the String of each variant, in order.
func VariantNames() []string {
	var names []string
	for v := range Variants {
		names = append(names, v.String())
	}
	return names
}
