package ctoken

import "strings"

// Conversion gives a value another type.
type Conversion func(Value) Value

// IntegerType returns the conversion to the integer or enum type that s starts
// with, and the number of tokens that spell the type: 0 if there is none.
func IntegerType(s Span) (Conversion, int) {
	convert := func(v Value) Value { return Value{N: v.N} }
	start := 0
	if s.At(0) == "std" && s.At(1) == "::" {
		start = 2
	}
	const longest = 4 // unsigned long long int
	for n := start; n <= start+longest; n++ {
		word := s.At(n)
		if strings.HasPrefix(word, "D3D1") && len(word) > len("D3D1x") {
			word = word[len("D3D1x"):]
		}
		switch word {
		case "UINT8", "uint8_t", "BYTE", "UCHAR", "char", "u8", "uint8":
			convert = func(v Value) Value { return Value{N: int64(uint8(v.N))} }
		case "bool":
			convert = func(v Value) Value { return boolean(v.N != 0) }
		case "unsigned", "int", "long", "short", "BOOL", "INT", "UINT", "DWORD", "UINT32", "uint", "uint32_t", "int32_t", "size_t",
			"_BLEND", "_BLEND_OP", "_LOGIC_OP", "_COLOR_WRITE_ENABLE", "VkBool32", "VkBlendFactor", "VkBlendOp", "VkColorComponentFlags":
		default:
			return convert, n * min(n-start, 1)
		}
	}
	return convert, 0
}

// castAt recognises (T), static_cast<T> and T before a bracket, and returns the
// number of tokens before the operand: 0 if s starts with no cast.
func castAt(s Span) (Conversion, int) {
	before, after := 0, ""
	switch {
	case s.At(0) == "(":
		before, after = 1, ")"
	case s.At(0) == "static_cast" && s.At(1) == "<":
		before, after = 2, ">"
	}
	convert, n := IntegerType(s.From(before))
	switch next := s.At(before + n); {
	case n > 0 && before > 0 && next == after:
		return convert, before + n + 1
	case n > 0 && before == 0 && (next == "(" || next == "{"):
		return convert, n
	}
	return nil, 0
}
