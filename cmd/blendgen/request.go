package main

import (
	"cmp"
	"flag"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/blendgen/blendgen/gen"
	"github.com/blendgen/blendgen/internal/algebra"
	"github.com/blendgen/blendgen/spec"
)

// request is what one command line asks to have generated.
type request struct {
	cfg     gen.Config // whose Prefix and Package are only what the flags say
	states  []state
	leftOut []leftOut
	kernels []string
	prefix  string // that the files get, unless other lines have a say
	dir     string // as -o gives it
	check   bool
}

func readRequest(line commandLine, out console) (request, error) {
	var cfg gen.Config
	flags := flag.NewFlagSet("generate", flag.ContinueOnError)
	flags.Func("format", "", listInto(&cfg.Formats, line.withLayouts(spec.ParseFormat), nil))
	flags.Func("source", "", listInto(&cfg.Sources, line.withLayouts(parseSourceToGenerate), nil))
	flags.Func("variants", "", listInto(&cfg.Variants, gen.ParseVariant, gen.Variants()))
	flags.Func("shapes", "", listInto(&cfg.Shapes, gen.ParseShape, gen.Shapes()))
	flags.Func("merger", "", nameInto(&cfg.Merger))
	flags.Func("desc", "", func(text string) error {
		name, slots, _ := strings.Cut(text, "=")
		desc, err := algebra.ParseDesc(slots)
		cfg.Descs = append(cfg.Descs, gen.Desc{Name: name, Desc: desc})
		return err
	})
	flags.Func("lookup", "", nameInto(&cfg.Lookup))
	flags.Func("writer", "", nameInto(&cfg.Writer))
	flags.Func("isa", "", listInto(&cfg.ISAs, gen.ParseISA, gen.ISAs()))
	flags.StringVar(&cfg.Package, "pkg", "", "")
	flags.StringVar(&cfg.Prefix, "prefix", "", "")
	trust := trustFlag(flags)
	dir := flags.String("o", ".", "")
	check := flags.Bool("check", false, "")
	if err := line.apply(flags); err != nil {
		return request{}, err
	}
	set, err := readOperands(line.operands, reading{*trust, cfg.Merger != ""}, out)
	if err != nil {
		return request{}, err
	}
	states, err := set.toGenerate(cfg)
	if err != nil {
		return request{}, err
	}
	first := cfg.Merger
	for i, s := range states {
		if s.addTo(&cfg); i == 0 {
			first = s.stem
		}
		states[i].merged = cfg.Merger != ""
	}
	if cfg.Merger != "" {
		cfg.Descs = append(cfg.Descs, set.descs...)
	}
	kernels, err := gen.KernelNames(cfg)
	return request{cfg, states, set.leftOut, kernels, strings.ToLower(cmp.Or(cfg.Prefix, first)), filepath.Clean(*dir), *check}, err
}

func parseSourceToGenerate(text string) (spec.Format, error) {
	if isWord(text, "planar") {
		return gen.PlanarSource, nil
	}
	return parseSourceAmong(text, "same, float or planar")
}

func parseSource(text string) (spec.Format, error) { return parseSourceAmong(text, "same or float") }

// parseSourceAmong reads a format, "same" or "float". Its error lists words, which
// are all that the flag takes besides formats.
func parseSourceAmong(text, words string) (spec.Format, error) {
	switch {
	case isWord(text, "same"):
		return gen.SameSource, nil
	case isWord(text, "float"):
		return spec.RGBA32F, nil
	}
	f, err := spec.ParseFormat(text)
	if err != nil {
		return f, fmt.Errorf("%w (a source may also be %s)", err, words)
	}
	return f, nil
}

func kernelCount(states int64, cfg gen.Config) int64 {
	return states * int64(max(1, len(cfg.Formats))*max(1, len(cfg.Sources))*max(1, len(cfg.Variants)))
}

// toGenerate returns the states, each with a name of its own, unless they would make too many
// kernels with the lists in cfg.
func (set stateSet) toGenerate(cfg gen.Config) ([]state, error) {
	if set.count == 0 && cfg.Merger == "" {
		return nil, usagef("nothing to generate: name a state, as in Glow=SRC_ALPHA,ONE, or a file")
	}
	if total := kernelCount(set.count, cfg); total > gen.MaxKernels {
		return nil, fmt.Errorf("that is %s kernels, over the limit of %s in one run: use fewer wildcards, formats or variants, or split the run", thousands(total), thousands(gen.MaxKernels))
	}

	states := set.expand()
	inFiles := map[string]state{}
	for _, s := range states {
		switch first, taken := inFiles[s.name()]; {
		case s.stem == "" && s.line == 0:
			return nil, usagef("the state %s needs a name for its kernels: write Name=%[1]s", s.text)
		case s.stem == "":
			return nil, usagef("%s: the state has no name for its kernels: write Name=%s", s.position(), s.text)
		case taken && s.line > 0:
			return nil, fmt.Errorf("%s and %s both name a state %s: rename one, or write Name=%s", first.position(), s.position(), s.name(), s.text)
		case s.line > 0:
			inFiles[s.name()] = s
		}
	}
	return states, nil
}
