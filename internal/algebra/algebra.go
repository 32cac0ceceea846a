// Package algebra writes what a blend state or mode computes as formulas.
package algebra

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/blendgen/blendgen/spec"
)

var symbols = map[spec.Operand]string{
	spec.OperandSrc: "S", spec.OperandDest: "D", spec.OperandSrc1: "S1", spec.OperandFactor: "K",
}

// Symbol returns the letter that stands for an operand.
func Symbol(o spec.Operand) string { return symbols[o] }

// Speller writes an operand's value in the channel being blended, or its alpha.
type Speller func(o spec.Operand, alpha bool) string

// Groups returns the written channels, grouped by the equation they share.
func Groups(s spec.RenderTargetBlendDesc) [][]int {
	var color []int
	for c := range spec.Alpha {
		if s.RenderTargetWriteMask.Has(c) {
			color = append(color, c)
		}
	}
	var groups [][]int
	if color != nil {
		groups = append(groups, color)
	}
	if s.RenderTargetWriteMask.Has(spec.Alpha) {
		groups = append(groups, []int{spec.Alpha})
	}
	return groups
}

// Letters returns the letters of these channels.
func Letters(channels ...int) string {
	var mask spec.ColorWriteEnable
	for _, c := range channels {
		mask |= 1 << c
	}
	return mask.String()
}

// Equations returns a line for each group of channels.
func Equations(s spec.RenderTargetBlendDesc) []string {
	var lines []string
	for _, group := range Groups(s) {
		right := Formula(s, group[0], func(o spec.Operand, alpha bool) string {
			if alpha {
				return symbols[o] + ".a"
			}
			return symbols[o] + "." + Letters(group...)
		})
		lines = append(lines, fmt.Sprintf("D.%-3s = %s", Letters(group...), right))
	}
	if kept := spec.ColorWriteEnableAll &^ s.RenderTargetWriteMask; kept != 0 {
		lines = append(lines, fmt.Sprintf("D.%-3v is not written", kept))
	}
	return lines
}

// Formula returns what s stores in channel c. It spells only the operands that
// appear in the result.
func Formula(s spec.RenderTargetBlendDesc, c int, spell Speller) string {
	switch {
	case s.LogicOpEnable:
		return logicFormula(s.LogicOp, spell)
	case !s.BlendEnable:
		return spell(spec.OperandSrc, false)
	}
	e := s.Color()
	if c == spec.Alpha {
		e = s.Canonical().Alpha()
	}
	op := e.Op.Info()
	if !e.Op.UsesFactors() {
		return fmt.Sprintf("%s(%s, %s)", strings.ToLower(op.Name), spell(spec.OperandSrc, false), spell(spec.OperandDest, false))
	}
	first, second := term(spec.OperandSrc, e.Src, spell), term(spec.OperandDest, e.Dest, spell)
	if op.Reversed {
		first, second = second, first
	}
	switch {
	case second == "":
		return cmp.Or(first, "0")
	case op.Combiner == spec.CombineDifference:
		return cmp.Or(first, "0") + " - " + second
	case first == "":
		return second
	}
	return first + " + " + second
}

// term returns an operand times its factor, or "" for a ZERO factor.
func term(o spec.Operand, factor spec.Blend, spell Speller) string {
	switch factor {
	case spec.BlendZero:
		return ""
	case spec.BlendOne:
		return spell(o, false)
	case spec.BlendSrcAlphaSat:
		return fmt.Sprintf("%s * min(%s, 1 - %s, 1)", spell(o, false), spell(spec.OperandSrc, true), spell(spec.OperandDest, true))
	}
	info := factor.Info()
	weight := spell(info.Operand, info.Alpha)
	if info.Inverted {
		weight = "(1 - " + weight + ")"
	}
	return spell(o, false) + " * " + weight
}

func logicFormula(op spec.LogicOp, spell Speller) string {
	if op == spec.LogicOpSet {
		return op.Info().Formula
	}
	var b strings.Builder
	for _, r := range op.Info().Formula {
		switch r {
		case 's':
			b.WriteString(spell(spec.OperandSrc, false))
		case 'd':
			b.WriteString(spell(spec.OperandDest, false))
		default:
			b.WriteRune(r)
		}
	}
	return b.String()
}
