package algebra

import (
	"github.com/blendgen/blendgen/internal/control"
	"github.com/blendgen/blendgen/internal/formula"
	"github.com/blendgen/blendgen/spec"
	"github.com/blendgen/blendgen/spec/reference"
)

// Blend is a blend mode as the generator and the command take it: a row of the table
// or a user's formula, with alpha forms and a write mask.
type Blend struct {
	spec.Composite

	// Formula is the colour function as the user wrote it, in place of Mode, or "".
	// It is only ever parsed: what is printed comes from the tree.
	Formula string
	tree    *formula.Expr
}

// WithFormula returns the blend that has a formula in s and d in place of the row
// of c.Mode.
func WithFormula(c spec.Composite, text string) (Blend, error) {
	tree, err := formula.Parse(text)
	return Blend{c, text, tree}, err
}

// ParseMode reads state text for which [formula.IsMode] holds.
func ParseMode(text string) (Blend, error) {
	if !formula.IsFormula(text) {
		c, err := spec.ParseComposite(text)
		return Blend{Composite: c}, err
	}
	body, c, err := formula.Split(text)
	if err != nil {
		return Blend{}, err
	}
	return WithFormula(c, body)
}

// String returns the canonical state text.
func (b Blend) String() string {
	if b.tree != nil {
		return formula.StateText(b.tree, b.Composite)
	}
	return b.Composite.String()
}

// Row returns b's formulas and weights.
func (b Blend) Row() formula.Row {
	if b.tree != nil {
		return formula.UserRow(b.tree, b.Mode)
	}
	return formula.ModeRow(b.Mode)
}

// Written returns the channels that b may change.
func (b Blend) Written() spec.ColorWriteEnable { return control.Written(b.Composite) }

// Equations returns the lines that say what b computes.
func (b Blend) Equations() []string { return ModeEquations(b.Row(), b.Composite) }

// Reference returns the reference for formats that pass [spec.Composite.ValidateFormats].
func (b Blend) Reference(target, source spec.Format) (c *reference.Compositor) {
	var err error
	if b.tree == nil {
		c, err = reference.NewCompositor(b.Composite, target, source)
	} else {
		c, err = reference.NewFormulaCompositor(b.Formula, b.Composite, target, source)
	}
	if err != nil {
		panic("algebra: " + err.Error())
	}
	return c
}
