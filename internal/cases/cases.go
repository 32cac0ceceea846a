// Package cases reads the known answers in testdata, for the tests of the
// reference and of generated kernels.
package cases

import (
	"fmt"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/blendgen/blendgen/spec"
	"github.com/blendgen/blendgen/spec/reference"
)

// Case is one pixel blended at full coverage. Pixels are in host byte order.
type Case struct {
	What                 string // the file and line, and what the case shows
	State                spec.RenderTargetBlendDesc
	Target, Source       spec.Format
	Factor               [4]float32
	Src, Src1, Dst, Want []byte // Src1 is nil if the case gives none

	steps      int  // how far a channel narrower than 32 bits may be off
	eitherZero bool // the sign of a float zero is not known
}

// Check compares a blended pixel with Want, within the tolerance of the case's
// file. Any NaN equals any other.
func (c Case) Check(got []byte) error {
	if len(got) != len(c.Want) {
		return fmt.Errorf("%s: got %d bytes, want %d", c.What, len(got), len(c.Want))
	}
	gotCodes, wantCodes := reference.Unpack(c.Target, got), reference.Unpack(c.Target, c.Want)
	for i := range gotCodes {
		if !c.near(i, gotCodes, wantCodes) {
			return fmt.Errorf("%s: %v on %v, factor %v, src %x, src1 %x, dst %x: got %x, want %x: channel %c differs",
				c.What, c.State, c.Target, c.Factor, c.Src, c.Src1, c.Dst, got, c.Want, "rgba"[i])
		}
	}
	return nil
}

func (c Case) near(channel int, got, want reference.Codes) bool {
	ch := c.Target.Info().Channels[channel]
	a, b := int64(got[channel]), int64(want[channel])
	if ch.Kind == spec.KindFloat {
		x, y := float64(reference.Decode(c.Target, got)[channel]), float64(reference.Decode(c.Target, want)[channel])
		switch {
		case math.IsNaN(x) || math.IsNaN(y):
			return math.IsNaN(x) && math.IsNaN(y)
		case ch.Width == 32 || !c.eitherZero:
			return a == b || c.eitherZero && x == y
		}
		a, b = halfRank(a), halfRank(b)
	}
	return max(a-b, b-a) <= int64(c.steps)
}

// halfRank orders 16-bit floats by value, with both zeros at 0.
func halfRank(code int64) int64 {
	const sign = 1 << 15
	if code >= sign {
		return sign - code
	}
	return code
}

// read parses each line of a file in the module's testdata, except comments.
func read(t testing.TB, name string, parse func(line string) (Case, error)) []Case {
	t.Helper()
	data, err := os.ReadFile(find(t, filepath.Join("testdata", name)))
	if err != nil {
		t.Fatal(err)
	}
	var list []Case
	for i, line := range strings.Split(string(data), "\n") {
		if line = strings.TrimSpace(line); line == "" || line[0] == '#' {
			continue
		}
		c, err := parse(line)
		if err == nil {
			err = c.State.ValidateFormats(c.Target, c.Source)
		}
		if err != nil {
			t.Fatalf("%s:%d: %v", name, i+1, err)
		}
		c.What = strings.TrimSpace(fmt.Sprintf("%s:%d %s", name, i+1, c.What))
		list = append(list, c)
	}
	if len(list) == 0 {
		t.Fatalf("%s has no cases", name)
	}
	return list
}

// find looks for path in the test's folder and in each folder above it.
func find(t testing.TB, path string) string {
	t.Helper()
	dir, err := os.Getwd()
	if err != nil {
		t.Fatal(err)
	}
	for {
		if _, err := os.Stat(filepath.Join(dir, path)); err == nil {
			return filepath.Join(dir, path)
		}
		if dir == filepath.Dir(dir) {
			t.Fatalf("no folder above the test's holds %s", path)
		}
		dir = filepath.Dir(dir)
	}
}
