package reference_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/blendgen/blendgen/spec"
	"github.com/blendgen/blendgen/spec/reference"
)

func ExampleIntBlender() {
	b, err := reference.NewIntBlender("rgb = (s*k0 + d*k1) >> 4", 0, spec.RGBA8, spec.RGBA8)
	if err != nil {
		panic(err)
	}
	dst := []byte{10, 100, 250, 7}
	b.Pixel(dst, []byte{21, 0, 250, 255}, [4]uint8{10, 9}, 255)
	fmt.Println(dst)
	// Output: [18 56 255 7]
}

func TestIntFormulas(t *testing.T) {
	// Each name doubles the one before, so that evaluating a name at each use would never end.
	doubling := "n0 = s"
	for i := range 200 {
		doubling += fmt.Sprintf("; n%d = max(n%d, n%[2]d)", i+1, i)
	}
	for body, want := range map[string][]byte{
		"s - d":                        {0, 0, 0, 254},
		"(s - d) & dmax":               {253, 156, 206, 254},
		"100 + (s - d)/2":              {99, 50, 75, 227},
		"100 + ((s - d) >> 1)":         {98, 50, 75, 227},
		"d/sg":                         {0, 0, 0, 0},
		"1 + d << 1 | 1":               {21, 201, 101, 3},
		"r = dg; g = dr; a = sa - 1":   {100, 10, 50, 254},
		"w = d - 1; gb = w; a = smax":  {10, 99, 49, 255},
		"r = c; g = k3; b = abs(-sr)":  {9, 4, 7, 1},
		"when(d >= 50, d &^ 2, d ^ 3)": {9, 100, 48, 2},
		doubling + "; r = n200":        {7, 100, 50, 1},
	} {
		b, err := reference.NewIntBlender(body, 0, spec.RGBA8, spec.R8)
		if err != nil {
			t.Fatal(err)
		}
		got := []byte{10, 100, 50, 1, 10, 100, 50, 1}
		b.Row(got, []byte{7, 7}, [4]uint8{1, 2, 3, 4}, []byte{9, 0})
		if want = append(want, 10, 100, 50, 1); !slices.Equal(got, want) {
			t.Errorf("%.40s: got %v, want %v", body, got, want)
		}
	}
}
