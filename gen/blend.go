package gen

import (
	"errors"
	"fmt"
	"go/token"
	"unicode"

	"github.com/blendgen/blendgen/gen/internal/lower"
	"github.com/blendgen/blendgen/internal/algebra"
	"github.com/blendgen/blendgen/internal/formula"
	"github.com/blendgen/blendgen/spec"
)

// namedBlend is a [State], a [Composite] or an [IntFormula].
type namedBlend struct {
	name string
	lower.Blend
	validate    func(target, source spec.Format) error
	readsSecond bool
}

// blends returns cfg's states, then its composites, then its integer formulas.
func (cfg Config) blends() (list []namedBlend, err error) {
	for _, s := range cfg.States {
		list = append(list, namedBlend{s.Name, lower.State{Desc: s.Desc}, s.Desc.ValidateFormats, s.Desc.UsesSrc1()})
	}
	for _, c := range cfg.Composites {
		b := algebra.Blend{Composite: c.Desc}
		if c.Formula != "" {
			if b, err = algebra.WithFormula(c.Desc, c.Formula); err != nil {
				return nil, fmt.Errorf("%s: %w", c.Name, err)
			}
		}
		list = append(list, namedBlend{c.Name, lower.Mode{Blend: b}, c.Desc.ValidateFormats, false})
	}
	for _, f := range cfg.IntFormulas {
		parsed, err := formula.ParseInt(f.Formula, f.Keep)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", f.Name, err)
		}
		list = append(list, namedBlend{f.Name, lower.Int{Int: parsed}, parsed.ValidateFormats, false})
	}
	if len(list) == 0 && cfg.Merger == "" {
		return nil, errors.New("no states: give at least one, such as Glow=SRC_ALPHA,ONE")
	}
	for _, b := range list {
		if err := checkName("name", b.name, "Glow"); err != nil {
			return nil, err
		}
	}
	return list, nil
}

// checkName returns an error unless name can start the names of declarations.
func checkName(noun, name, example string) error {
	if !token.IsIdentifier(name) || !unicode.IsLetter([]rune(name)[0]) {
		return fmt.Errorf("%s %q is not a Go identifier that starts with a letter: use one such as %s", noun, name, example)
	}
	return nil
}
