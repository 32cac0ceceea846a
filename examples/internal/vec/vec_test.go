package vec

import (
	"math"
	"testing"
)

func TestSinHasFourPlaces(t *testing.T) {
	for i := -300; i <= 300; i++ {
		turns := float32(i) / 101
		if got, want := Sin(turns), math.Sin(2*math.Pi*float64(turns)); math.Abs(float64(got)-want) > 5e-5 {
			t.Errorf("Sin(%v) is %v, want %v", turns, got, want)
		}
	}
}
