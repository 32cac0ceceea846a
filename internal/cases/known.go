package cases

import (
	"encoding/binary"
	"errors"
	"fmt"
	"strconv"
	"strings"
	"testing"

	"github.com/blendgen/blendgen/spec"
)

// Known returns the corner cases of testdata/known.tsv. They are exact.
func Known(t testing.TB) []Case {
	t.Helper()
	return read(t, "known.tsv", parseKnown)
}

func parseKnown(line string) (Case, error) {
	columns := strings.Split(line, "\t")
	if len(columns) != 8 {
		return Case{}, fmt.Errorf("%d columns, want 8", len(columns))
	}
	c := Case{What: columns[0], Factor: [4]float32{1, 1, 1, 1}}
	var errs [7]error
	c.Target, errs[0] = spec.ParseFormat(columns[1])
	c.Source = c.Target
	c.State, errs[1] = spec.ParseState(columns[2])
	if k := &c.Factor; columns[3] != "-" {
		_, errs[2] = fmt.Sscanf(columns[3], "%g,%g,%g,%g", &k[0], &k[1], &k[2], &k[3])
	}
	for i, pixel := range []*[]byte{&c.Src, &c.Src1, &c.Dst, &c.Want} {
		if text := columns[4+i]; text != "-" || pixel != &c.Src1 {
			*pixel, errs[3+i] = parseElements(c.Target, text)
		}
	}
	return c, errors.Join(errs[:]...)
}

// parseElements reads a pixel's bytes or float32s in memory order.
func parseElements(f spec.Format, text string) (pixel []byte, err error) {
	for field := range strings.SplitSeq(text, ",") {
		if f.Info().Element == spec.ElementFloat32 {
			var x float64
			if x, err = strconv.ParseFloat(field, 32); err == nil {
				pixel, err = binary.Append(pixel, binary.NativeEndian, float32(x))
			}
		} else {
			var n uint64
			n, err = strconv.ParseUint(field, 10, 8)
			pixel = append(pixel, byte(n))
		}
		if err != nil {
			return nil, err
		}
	}
	if len(pixel) != f.Size() {
		return nil, fmt.Errorf("%q is not one pixel of %v", text, f)
	}
	return pixel, nil
}
