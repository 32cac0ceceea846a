package formula

import (
	"fmt"
	"strings"

	"github.com/blendgen/blendgen/spec"
)

// IsFormula reports whether state text starts with "mode(".
func IsFormula(text string) bool { return startsWith(text, "mode", "(") }

// IsMode reports whether state text is meant as a mode or a formula, and not as
// a fixed-function state. The text may still have faults.
func IsMode(text string) bool {
	if IsFormula(text) || startsWith(text, "mode", ".") || startsWith(text, "svg", ":") {
		return true
	}
	name := text[:strings.IndexAny(text+":", "+:")]
	if strings.HasPrefix(text[len(name):], "+") { // only a mode has a suffix
		name = "mode." + name
	}
	_, err := spec.ParseComposite(name)
	return err == nil
}

func startsWith(text, word, mark string) bool {
	head, _, found := strings.Cut(text, mark)
	return found && strings.EqualFold(strings.TrimSpace(head), word)
}

// Split takes apart the state text
//
//	mode(FORMULA)[+SUFFIX…][:MASK]
//
// without parsing the formula. The Composite's Mode is SourceOver, and means
// nothing but for being locked, conjoint or disjoint.
func Split(text string) (formula string, c spec.Composite, err error) {
	formula, suffix, err := cutCall(text, "mode", "+:", "suffixes such as +straight and a write mask")
	if err != nil {
		return "", c, err
	}
	if c, err = spec.ParseComposite(c.String() + suffix); err != nil {
		return "", c, err
	}
	return formula, c, nil
}

// cutCall takes apart name(FORMULA)SUFFIX. A suffix starts with one of the marks.
func cutCall(text, name, marks, suffixes string) (formula, suffix string, err error) {
	first, last := strings.Index(text, "("), strings.LastIndex(text, ")")
	if !startsWith(text, name, "(") || last < first {
		return "", "", fmt.Errorf("a formula goes between parentheses, as in %s(s*d)", name)
	}
	if suffix = strings.TrimSpace(text[last+1:]); suffix != "" && !strings.Contains(marks, suffix[:1]) {
		return "", "", fmt.Errorf("%s follows the last ): the whole formula goes inside %s(…), and only %s after it", excerpt(suffix), name, suffixes)
	}
	return text[first+1 : last], suffix, nil
}

// StateText returns the canonical state text of a user's formula with c's suffixes
// and write mask.
func StateText(color *Expr, c spec.Composite) string {
	suffix := strings.TrimPrefix(c.String(), "mode."+c.Mode.Info().Name)
	return "mode(" + color.String() + ")" + suffix
}
