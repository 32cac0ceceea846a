// Package hlsl reads the BlendState blocks of HLSL effect files.
package hlsl

import (
	"slices"
	"strings"

	"github.com/blendgen/blendgen/cmd/blendgen/internal/statefile/internal/ctoken"
	"github.com/blendgen/blendgen/cmd/blendgen/internal/statefile/internal/draft"
	"github.com/blendgen/blendgen/cmd/blendgen/internal/statefile/internal/foreign"
	"github.com/blendgen/blendgen/spec"
)

// constant is a "static const" number of the file.
type constant struct {
	value  ctoken.Value
	branch ctoken.Branch
}

type reader struct{ constants map[string]constant }

// Read finds the states in source. It fails through [draft.Fail].
func Read(source string, found *draft.Findings) {
	r := reader{constants: map[string]constant{}}
	s := ctoken.Tokenize(source, found.Trust)
	for i := 0; i < s.Len(); i = s.Next(i) {
		switch noteMacro(s, i, found); {
		case s.At(i) == "{":
			notePassStates(s.Inner(i), found)
		case s.At(i) == "static" && s.At(i+1) == "const" && s.At(i+4) == "=":
			value, _ := s.From(i + 5).Cut(";")
			delete(r.constants, s.At(i+3))
			if v, err := ctoken.Evaluate(value, r.constant); err == nil {
				r.constants[s.At(i+3)] = constant{v, s.Branch(i)}
			}
			i += 5 + value.Len()
		case strings.EqualFold(s.At(i), "BlendState") && s.IsName(i+1):
			name, line := s.At(i+1), s.Line(i)
			if i += 2; s.At(i) == "<" { // annotations
				i += s.From(i).Find(">") + 1
			}
			if s.At(i) == ";" {
				continue
			}
			found.Add(name, line, func() *draft.Desc {
				if s.At(i) != "{" {
					draft.Fail(line, "%s is not followed by a block: write one BlendState Name { ... } for each state", draft.Quote(name))
				}
				draft.Check(s.Included(i+1, s.Next(i)-1))
				return r.block(s.Inner(i), s.Branch(i))
			})
		}
	}
	if len(found.States)+len(found.Faults) == 0 {
		foreign.Factor(s, found)
	}
}

const passRecipe = "Name=SrcBlend,DestBlend,BlendOp, then / and the same for alpha if it differs, as in Name=SrcAlpha,InvSrcAlpha"

func isEquationField(word string) bool {
	f, isField := draft.FieldFolded(word)
	return isField && f.Kind() != draft.Bool
}

// notePassStates finds the passes of a technique that set blending themselves.
func notePassStates(technique ctoken.Span, found *draft.Findings) {
	inPass := false
	for i := range technique.Len() {
		noteMacro(technique, i, found)
		word := technique.At(i)
		if inPass = inPass || strings.EqualFold(word, "pass"); inPass && isEquationField(word) && technique.At(i+1) == "=" {
			inPass = false
			found.Note(foreign.Unread(technique.Line(i), "the states of a pass", passRecipe))
		}
	}
}

// noteMacro points out a macro at i that holds a pass or a block with blend fields.
func noteMacro(s ctoken.Span, i int, found *draft.Findings) {
	if slices.ContainsFunc(s.Macro(i), isEquationField) || s.SetsFields(i) {
		found.Note(draft.Faultf(s.Line(i), "the macro %s sets the blending of a pass or a block, and is not expanded: write a BlendState block out, or state text: %s", draft.Quote(s.At(i)), passRecipe))
	}
}

func (r reader) block(body ctoken.Span, branch ctoken.Branch) *draft.Desc {
	d := draft.Defaults()
	independent := false
	for s := range body.Split(";") {
		if s.Len() == 0 {
			continue
		}
		line := s.Line(0)
		f, ok := draft.FieldFolded(s.At(0))
		if !ok {
			draft.FailUnknownField(line, s.At(0), draft.FieldNames)
		}
		left, right := s.Cut("=")
		if s.Branch(0) != branch || right.Branch(0) != branch {
			draft.Fail(line, "%v depends on an #if: keep one branch, or write a BlendState for each", f)
		}
		first, last := r.slots(f, left.From(1))
		value := f.Fit(line, ctoken.FieldValue(f, f.String(), right, r.operand(f)).N)
		for slot := first; slot <= last; slot++ {
			d.Set(slot, f, value, line)
		}
		if f.PerTarget() {
			d.Touch(first)
		}
		independent = independent || first > 0
	}
	if independent && !d.Has(0, draft.IndependentBlendEnable) {
		d.Set(0, draft.IndependentBlendEnable, 1, body.Line(0))
	}
	return d
}

// slots returns the range that an assignment sets. Direct3D 10 had one set of
// factors and ops for all targets, and without an index they still reach all.
func (r reader) slots(f draft.Field, index ctoken.Span) (first, last int) {
	line := index.Line(0)
	switch {
	case index.Len() == 0 && (f.Kind() == draft.Factor || f.Kind() == draft.Op):
		return 0, spec.MaxRenderTargets - 1
	case index.Len() == 0:
		return 0, 0
	case !index.IsGroup("[") || !f.PerTarget():
		draft.Fail(line, "%v is followed by %s: write %v = VALUE;", f, draft.Quote(index.At(0)), f)
	}
	v, err := ctoken.Evaluate(index.Inner(0), r.constant)
	if err != nil {
		draft.Fail(line, "the index of %v is not a constant: %v: write 0 to 7", f, err)
	}
	slot := draft.Slot(line, v.N)
	return slot, slot
}

func (r reader) constant(s ctoken.Span) (ctoken.Value, int, error) {
	if c, ok := r.constants[s.At(0)]; ok && s.Implies(s.Branch(0), c.branch) {
		return c.value, 1, nil
	}
	return ctoken.Value{}, 0, ctoken.Unknown(s.At(0))
}

// operand reads the file's constants, and the names of f's values.
func (r reader) operand(f draft.Field) ctoken.Operand {
	return func(s ctoken.Span) (ctoken.Value, int, error) {
		name := s.At(0)
		if _, declared := r.constants[name]; declared || s.At(1) == "?" || s.At(1) == "(" {
			return r.constant(s)
		}
		n, err := f.Parse(name)
		if err != nil {
			draft.Fail(s.Line(0), "%v: %v", f, err)
		}
		return ctoken.Value{N: int64(n)}, 1, nil
	}
}
