package support

// Slice describes an argument that holds a rectangle. The zero value stands for an
// operand that is not rows.
type Slice struct {
	Name           string
	Length, Stride int // in elements
	Elements       int // in a pixel
	Element        int // its size in bytes
}

// Misfit says why s does not hold a rectangle of this size, or returns "". The rectangle may
// be empty. An input may repeat its row with a stride of 0.
func Misfit(s Slice, width, height int, input bool) string {
	var fault string
	row, extent, fits := Extent(uint(width), uint(height), uint(s.Elements), uint(s.Stride))
	switch {
	case width < 0 || height < 0:
		fault = "has a negative size"
	case s.Stride < 0:
		fault = "has a negative stride"
	case width == 0 || height == 0:
		return ""
	case !fits:
		fault = "has a size that overflows an int"
	case s.Stride < row && height > 1 && (s.Stride > 0 || !input):
		fault = "has a stride that is smaller than a row of " + Decimal(row) + " elements"
	case s.Length < extent:
		fault = "is too short: it has " + Decimal(s.Length) + " elements and needs " + Decimal(extent)
	default:
		return ""
	}
	return s.Name + " (" + Decimal(width) + "x" + Decimal(height) + " pixels, stride " + Decimal(s.Stride) + ") " + fault
}

// Require panics, in the name of a function, unless a fault is "".
func Require(function, fault string) {
	if fault != "" {
		panic(function + ": " + fault)
	}
}

// Rectangle checks the slices of a call, which stand in the order of its operands, and
// then runs the kernel. That is nil if the blend changes nothing.
func Rectangle(function string, kernel Kernel, operands []Operand, slices []Slice, width, height int) {
	var sizes [MostOperands]int
	for i := range slices {
		if s := &slices[i]; s.Elements > 0 {
			Require(function, Misfit(*s, width, height, i > 0))
			sizes[i] = s.Elements * s.Element
		}
	}
	if width == 0 || height == 0 {
		return
	}
	for i := 1; i < len(slices); i++ {
		if sizes[i] > 0 && Clashes(operands[0], width*sizes[0], operands[i], width*sizes[i], height) {
			panic(function + ": " + slices[i].Name + " partly overlaps dst: pass the same rectangle or a separate one")
		}
	}
	if kernel != nil {
		InChunks(kernel, operands, sizes[:len(slices)], width, height)
	}
}
