package algebra

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/blendgen/blendgen/internal/formula"
	"github.com/blendgen/blendgen/spec"
)

// ModeEquations returns the lines that say what a row computes with c's alpha
// forms and write mask.
func ModeEquations(row formula.Row, c spec.Composite) []string {
	if state, ok := row.State(c); ok {
		return Equations(state)
	}
	color := func(name string, straight bool) string {
		switch {
		case row.Weighted && !straight:
			return name + ".rgb/" + name + ".a"
		case !row.Weighted && straight:
			return name + ".rgb*" + name + ".a"
		}
		return name + ".rgb"
	}
	lines := []string{fmt.Sprintf("s = %s, sa = S.a, d = %s, da = D.a", color("S", c.StraightSource), color("D", c.StraightTarget))}

	var rgb, alpha string
	if row.Weighted {
		f := "f = " + row.Color.String()
		if row.User {
			f += ", clamped to 0..1 unless the target is FLOAT"
		}
		lines = append(lines, f)
		if p, ok := overlaps[row.Layering]; ok {
			lines = append(lines, "p = "+p)
		}
		rgb, alpha = areas(row)
	} else {
		rgb, alpha = row.Color.String(), row.Alpha.String()
	}
	divisor := "the new alpha"
	if row.Layering == spec.LayeringLocked {
		c.Keep, divisor = c.Keep|spec.ColorWriteEnableAlpha, "da"
	}
	if c.StraightTarget {
		rgb = "(" + rgb + ") / " + divisor
	}
	if written := spec.ColorWriteEnableAll &^ (c.Keep | 1<<spec.Alpha); written != 0 {
		lines = append(lines, fmt.Sprintf("D.%-3v = %s", written, rgb))
	}
	if !c.Keep.Has(spec.Alpha) {
		lines = append(lines, "D.a   = "+alpha)
	}
	if c.Keep != 0 {
		lines = append(lines, fmt.Sprintf("D.%-3v is not written", c.Keep))
	}
	return lines
}

var overlaps = map[spec.Layering]string{spec.LayeringConjoint: "min(sa, da)", spec.LayeringDisjoint: "max(sa + da - 1, 0)"}

// areas returns the sums of a row with weights.
func areas(row formula.Row) (color, alpha string) {
	sizes := [...]string{"sa*da", "sa*(1 - da)", "da*(1 - sa)"}
	if overlaps[row.Layering] != "" {
		sizes = [...]string{"p", "(sa - p)", "(da - p)"}
	}
	var colors, alphas []string
	for _, area := range [...]struct {
		shows       bool
		color, size string
	}{{row.X, "f", sizes[0]}, {row.Y, "s", sizes[1]}, {row.Z, "d", sizes[2]}} {
		if area.shows {
			colors, alphas = append(colors, area.color+"*"+area.size), append(alphas, area.size)
		}
	}
	return cmp.Or(strings.Join(colors, " + "), "0"), cmp.Or(strings.Join(alphas, " + "), "0")
}
