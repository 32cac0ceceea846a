// Package gen turns blend states and modes into Go and assembly source. It is what the
// blendgen command runs, for programs that would rather call it.
package gen

import (
	"cmp"
	"errors"
	"fmt"
	"go/token"
	"slices"
	"strings"

	"github.com/blendgen/blendgen/gen/internal/emit"
	"github.com/blendgen/blendgen/gen/internal/lower"
	"github.com/blendgen/blendgen/internal/abi"
	"github.com/blendgen/blendgen/internal/isa"
	"github.com/blendgen/blendgen/spec"
)

// Generate returns the files that hold the kernels of cfg and their test. It
// does no I/O, and equal configs give equal bytes. An error is one line.
func Generate(cfg Config) ([]File, error) {
	blends, err := cfg.blends()
	if err != nil {
		return nil, err
	}
	kernels, err := cfg.kernels(blends)
	if err != nil {
		return nil, err
	}
	for _, flag := range [...][3]string{{"merger name", cfg.Merger, "Merger"}, {"lookup name", cfg.Lookup, "Find"}, {"writer name", cfg.Writer, "Fragments"}} {
		if err := checkName(flag[0], flag[1], flag[2]); err != nil && flag[1] != "" {
			return nil, err
		}
	}
	descs, err := cfg.descs()
	if err != nil {
		return nil, err
	}
	if !token.IsIdentifier(cfg.Package) || cfg.Package == "_" {
		return nil, fmt.Errorf("package name %q is not a Go identifier: use letters, digits and _", cfg.Package)
	}
	first := cfg.Merger
	if len(blends) > 0 {
		first = blends[0].name
	}
	prefix := strings.ToLower(cmp.Or(cfg.Prefix, first))
	identifier := strings.ReplaceAll(prefix, "-", "_")
	if !token.IsIdentifier("_"+identifier) || identifier[0] == '_' {
		return nil, fmt.Errorf("prefix %q cannot start a Go file's name: use a letter or digit, then letters, digits, _ and -", prefix)
	}
	sets, err := cfg.sets()
	if err != nil {
		return nil, err
	}

	// The suffix keeps a prefix such as "linux" or "a_test" from changing how Go builds the files.
	pkg := emit.NewPackage(cfg.Package, identifier, sets)
	pkg.Origin, pkg.Scope().Merger = cfg.command(prefix, blends), cfg.Merger
	group := pkg.Group(prefix + "_blend")
	for i, twins := range kernels {
		if _, err := group.Entries(twins...); err != nil {
			return nil, err
		}
		if cfg.Progress != nil {
			cfg.Progress(i+1, len(kernels))
		}
	}
	if cfg.Merger != "" {
		if err := group.Merger(slices.Compact(slices.Sorted(slices.Values(orDefault(cfg.Formats, spec.RGBA8)))), descs); err != nil {
			return nil, err
		}
	}
	if cfg.Lookup != "" {
		if err := group.Lookup(cfg.Lookup); err != nil {
			return nil, err
		}
	}
	if cfg.Writer != "" {
		if err := group.Writer(cfg.Writer); err != nil {
			return nil, err
		}
	}
	emitted, err := pkg.Files()
	if err != nil {
		return nil, err
	}
	files := make([]File, len(emitted))
	for i, f := range emitted {
		files[i] = File(f)
	}
	return files, nil
}

// kernels checks all that cfg asks for, and lists it in order of name: each kernel
// as its entries, one for each of cfg.Shapes.
func (cfg Config) kernels(blends []namedBlend) ([][]emit.Entry, error) {
	prototypes, err := cfg.prototypes()
	if err != nil {
		return nil, err
	}
	shapes := slices.Compact(slices.Sorted(slices.Values(orDefault(cfg.Shapes, ShapeRow))))
	if last := shapes[len(shapes)-1]; !slices.Contains(Shapes(), last) {
		return nil, fmt.Errorf("%v is no shape: use one of gen.Shapes()", last)
	}
	if count := int64(len(blends)) * int64(len(prototypes)); count > MaxKernels {
		return nil, fmt.Errorf("%d kernels are more than the %d that one run makes: ask for fewer, or use kernels.New at run time", count, MaxKernels)
	}

	var list [][]emit.Entry
	owners := map[string]string{}
	for _, s := range blends {
		var refusal error
		before := len(list)
		for _, in := range prototypes {
			k := lower.Kernel{Blend: s.Blend, Prototype: in}
			if err := s.validate(k.Target, k.Source); err != nil {
				if _, integer := s.Blend.(lower.Int); integer && cfg.Merger != "" {
					return nil, fmt.Errorf("%s: %w; a merger's sources are floats, so give the formula a line of its own", s.name, err)
				}
				if refusal = cmp.Or(refusal, fmt.Errorf("%s: %w", s.name, err)); cfg.Merger == "" {
					return nil, refusal
				}
				continue
			}
			if k.Planar && s.readsSecond {
				return nil, fmt.Errorf("%s: the state reads a second source, which a planar kernel lacks: use the source rgba32f", s.name)
			}
			name := s.name + k.Suffix()
			switch owner, taken := owners[name]; {
			case taken && owner == s.name:
				return nil, fmt.Errorf("duplicate name %s: give each state a name of its own", s.name)
			case taken:
				return nil, fmt.Errorf("duplicate kernel %s, from both %s and %s: rename one", name, owner, s.name)
			}
			owners[name] = s.name
			var twins []emit.Entry
			for _, shape := range shapes {
				e := emit.Entry{Kernel: k, Rect: shape == ShapeRect}
				e.Name = s.name + e.Suffix()
				twins = append(twins, e)
			}
			list = append(list, twins)
		}
		if len(list) == before {
			return nil, refusal
		}
	}
	slices.SortFunc(list, func(a, b []emit.Entry) int { return strings.Compare(a[0].Name, b[0].Name) })
	return list, nil
}

// prototypes returns each format × source × variant once, without a state.
func (cfg Config) prototypes() ([]abi.Prototype, error) {
	var list []abi.Prototype
	seen := map[abi.Prototype]bool{}
	for _, target := range orDefault(cfg.Formats, spec.RGBA8) {
		if err := (spec.RenderTargetBlendDesc{}).ValidateFormats(target, target); err != nil && cfg.Merger != "" {
			return nil, err
		}
		for _, source := range cfg.sources() {
			for _, v := range orDefault(cfg.Variants, Row) {
				if !slices.Contains(Variants(), v) {
					return nil, fmt.Errorf("%v is no variant: use one of gen.Variants()", v)
				}
				k := abi.Prototype{Target: target, Source: cmp.Or(source, target), Variant: abi.Variant(v)}
				if source == PlanarSource {
					k.Source, k.Planar = spec.RGBA32F, true
				} else if cfg.Merger != "" && source == spec.RGBA32F && !target.Blendable() {
					k.Source = target
				}
				if !seen[k] && (!k.Planar || k.Variant.Source() == abi.Rows) {
					seen[k], list = true, append(list, k)
				}
			}
		}
	}
	if len(list) == 0 {
		return nil, errors.New("a planar source is rows, so it has no fill variants: use row, masked or faded")
	}
	return list, checkLayoutNames(list)
}

func (cfg Config) sets() (sets []isa.Set, err error) {
	for _, s := range orDefault(cfg.ISAs, ISAs()...) {
		if !slices.Contains(ISAs(), s) {
			return nil, fmt.Errorf("%v is no instruction set: use one of gen.ISAs()", s)
		}
		sets = append(sets, isa.Set(s))
	}
	return sets, nil
}

func orDefault[T spec.Format | Variant | Shape | ISA](list []T, defaults ...T) []T {
	if len(list) == 0 {
		return defaults
	}
	return list
}
