package target

import (
	"slices"

	"github.com/blendgen/blendgen/bench/internal/scene"
	"github.com/blendgen/blendgen/bench/internal/suite"
)

// selection is some of the cases.
type selection []suite.Case

func (s selection) where(keep func(suite.Case) bool) selection {
	return slices.DeleteFunc(slices.Clone(s), func(c suite.Case) bool { return !keep(c) })
}

func (s selection) named(name string) selection {
	return s.where(func(c suite.Case) bool { return c.Name == name })
}

func (s selection) in(group suite.Group) selection {
	return s.where(func(c suite.Case) bool { return c.Group == group })
}

func (s selection) on(content scene.Content, sizes ...scene.Size) selection {
	return s.where(func(c suite.Case) bool { return c.Content == content && slices.Contains(sizes, c.Size) })
}
