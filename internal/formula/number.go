package formula

import (
	"fmt"
	"math/big"
	"strconv"
	"strings"
)

// parseNumber reads a literal exactly. It checks the size first, since an exact
// 1e999999999 would fill the memory.
func (l language) parseNumber(text string) (*big.Rat, error) {
	if l == integer {
		n, err := strconv.ParseInt(text, 0, 32)
		if err != nil {
			return nil, fmt.Errorf("bad number %s: write a whole one below 2^31, such as 255 or 0x1f, and a product with its *", excerpt(text))
		}
		return big.NewRat(n, 1), nil
	}
	mantissa, exponent, scaled := strings.Cut(strings.ToLower(text), "e")
	whole, fraction, _ := strings.Cut(mantissa, ".")
	if strings.HasPrefix(exponent, "+") || strings.HasPrefix(exponent, "-") {
		exponent = exponent[1:]
	}
	octal := len(whole) > 1 && whole[0] == '0' // in Go 010 is eight
	if octal || scaled && exponent == "" || strings.TrimFunc(whole+fraction+exponent, isDigit) != "" {
		return nil, fmt.Errorf("bad number %s: write a plain decimal, such as 2, 0.5 or 1e-3", excerpt(text))
	}
	if strings.Trim(mantissa, "0.") == "" {
		return new(big.Rat), nil
	}
	if x, _ := strconv.ParseFloat(text, 64); 1e-30 <= x && x <= 1e30 {
		if value, ok := new(big.Rat).SetString(text); ok {
			return value, nil
		}
	}
	return nil, fmt.Errorf("the number %s is out of range: other than 0, numbers run from 1e-30 to 1e30", excerpt(text))
}
