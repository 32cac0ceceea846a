package gen

import (
	"fmt"
	"slices"
	"strings"

	"github.com/blendgen/blendgen/internal/abi"
	"github.com/blendgen/blendgen/internal/isa"
	"github.com/blendgen/blendgen/spec"
)

// checkLayoutNames refuses layouts whose names would clash in generated code. The
// names of the table's formats never do.
func checkLayoutNames(shapes []abi.Prototype) error {
	formats, suffixes := map[string]spec.Format{}, map[string]abi.Prototype{}
	for _, in := range shapes {
		for _, f := range [...]spec.Format{in.Target, in.Source} {
			name := f.Info().Short
			if other, taken := formats[name]; taken && other != f {
				return fmt.Errorf("the name %s is given to two layouts, %v and %v: rename one", name, other, f)
			}
			if slices.ContainsFunc(isa.Names(), func(set string) bool { return strings.HasSuffix(name, "_"+set) }) {
				return fmt.Errorf("the name %s ends as the functions for an instruction set do: choose another", name)
			}
			formats[name] = f
		}
		if other, taken := suffixes[in.Suffix()]; taken && other != in {
			return fmt.Errorf("kernels from %v onto %v, and from %v onto %v, would both end in %s: rename a layout",
				other.Source, other.Target, in.Source, in.Target, in.Suffix())
		}
		suffixes[in.Suffix()] = in
	}
	return nil
}
