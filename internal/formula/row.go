package formula

import (
	"fmt"

	"github.com/blendgen/blendgen/spec"
)

// Row is a mode with its formulas parsed: a row of the table, or a user's own.
// [spec.ModeInfo] says how a row becomes a pixel.
type Row struct {
	Weighted bool // the row has X, Y and Z, and no Alpha
	X, Y, Z  bool
	Layering spec.Layering
	Color    *Expr
	Alpha    *Expr

	// Preset is the state that the mode equals on premultiplied pixels, or nil.
	Preset *spec.RenderTargetBlendDesc

	// User marks a formula that nobody has vetted. In it x/0 is infinite with x's
	// sign, 0/0 and the root of a negative number are 0, and Color is clamped to 0..1
	// unless the target is FLOAT.
	User bool
}

// ModeRow returns the row of m, which must be valid.
func ModeRow(m spec.Mode) Row {
	info := m.Info()
	row := Row{Weighted: info.Weighted, X: info.X, Y: info.Y, Z: info.Z}
	_, row.Layering = m.Split()
	row.Color = must(tableRow.parse(info.Color))
	if !info.Weighted {
		row.Alpha = must(tableRow.parse(info.Alpha))
	}
	if info.Preset != "" {
		state := must(spec.ParseState(info.Preset))
		row.Preset = &state
	}
	return row
}

func must[T any](v T, err error) T {
	if err != nil {
		panic(fmt.Sprintf("formula: mode table: %v", err))
	}
	return v
}

// UserRow returns the row whose colour function is a user's formula, and whose
// weights are SourceOver's. Of m it takes only whether it is locked, conjoint or disjoint.
func UserRow(color *Expr, m spec.Mode) Row {
	_, kind := m.Split()
	return Row{Weighted: true, X: true, Y: kind != spec.LayeringLocked, Z: true, Layering: kind, Color: color, User: true}
}

// Erases reports whether r leaves nothing of the target where it is alone. Such a
// row also clears the colour that a transparent straight pixel hides.
func (r Row) Erases() bool { return r.Weighted && !r.Z }

// State returns the blend state that r is with c's alpha forms and write mask,
// if there is one.
func (r Row) State(c spec.Composite) (state spec.RenderTargetBlendDesc, ok bool) {
	if r.Preset == nil || c.StraightSource || c.StraightTarget {
		return state, false
	}
	state = *r.Preset
	state.RenderTargetWriteMask = spec.ColorWriteEnableAll &^ c.Keep
	return state, true
}
