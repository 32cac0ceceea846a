package main

import (
	"cmp"
	"flag"
	"fmt"
	"strconv"
	"strings"

	"github.com/blendgen/blendgen/cmd/blendgen/internal/explain"
	"github.com/blendgen/blendgen/gen"
	"github.com/blendgen/blendgen/internal/formula"
	"github.com/blendgen/blendgen/spec"
	"github.com/blendgen/blendgen/spec/reference"
)

// exampleFlags describe a worked example. Pixels stay text until the state has
// settled their formats.
type exampleFlags struct {
	src, dst, src1 string
	target, source spec.Format
	factor         [4]float32
	k              *[4]uint8 // or nil
}

func runExplain(line commandLine, out console) error {
	example := exampleFlags{factor: [4]float32{1, 1, 1, 1}}
	flags := flag.NewFlagSet("explain", flag.ContinueOnError)
	flags.StringVar(&example.src, "src", "", "")
	flags.StringVar(&example.dst, "dst", "", "")
	flags.StringVar(&example.src1, "src1", "", "")
	flags.Func("factor", "", into(&example.factor, parseFactor))
	flags.Func("k", "", into(&example.k, parseK))
	flags.Func("format", "", into(&example.target, line.withLayouts(spec.ParseFormat)))
	flags.Func("source", "", into(&example.source, line.withLayouts(parseSource)))
	trust := trustFlag(flags)
	if err := line.apply(flags); err != nil {
		return err
	}
	if len(line.operands) == 0 {
		return usagef("explain needs a state or a file, as in: blendgen explain SRC_ALPHA,INV_SRC_ALPHA")
	}
	worked := line.has("src", "dst", "src1", "factor", "k")
	if worked && (example.src == "" || example.dst == "") {
		return usagef("an example needs both -src and -dst, as in -src 255,0,0,128 -dst 0,0,255,255")
	}
	set, err := readOperands(line.operands, reading{trust: *trust}, out)
	if err != nil {
		return err
	}
	if set.count > gen.MaxKernels {
		return fmt.Errorf("that is %s states, over the limit of %s: use fewer wildcards", thousands(set.count), thousands(gen.MaxKernels))
	}

	states := set.expand()
	var blocks []string
	for _, s := range states {
		block, err := example.explain(s, worked)
		if err != nil {
			return err
		}
		if s.label() != s.text {
			block = "name: " + printable(s.label()) + "\n" + block
		}
		blocks = append(blocks, block)
	}
	err = out.print(strings.Join(blocks, "\n"))
	warn(out, states, example.target)
	return err
}

// explain returns the sections on s, with the example if it is to be worked.
func (f exampleFlags) explain(s state, worked bool) (string, error) {
	usual, validate := spec.RGBA8, s.desc.ValidateFormats
	switch {
	case s.desc.LogicOpEnable:
		usual = spec.RGBA8Uint
	case s.integer != nil:
		validate = s.integer.ValidateFormats
	case s.mode != nil:
		validate = s.mode.ValidateFormats
	}
	target := cmp.Or(f.target, usual)
	b := reference.Blender{State: s.desc, Target: target, Source: cmp.Or(f.source, target), Factor: f.factor}
	if err := validate(b.Target, b.Source); err != nil {
		return "", fmt.Errorf("%s: %w", s.label(), err)
	}

	var example string
	if worked {
		pixels, err := f.pixels(b)
		switch {
		case err != nil:
			return "", err
		case s.integer != nil:
			k, err := kFor(s.integer, f.k)
			if err != nil {
				return "", err
			}
			example = explain.IntExample(s.integer, b.Target, b.Source, pixels, k) + "\n"
		case s.mode != nil:
			example = explain.ModeExample(*s.mode, b.Target, b.Source, pixels) + "\n"
		default:
			example = explain.Example(b, pixels) + "\n"
		}
	}
	if s.integer != nil {
		return explain.IntSummary(s.integer, b.Target, b.Source) + "\n" + example + explain.NoAPI, nil
	}
	if s.mode != nil {
		return explain.ModeSummary(*s.mode) + "\n" + example + explain.ModeAPIs(*s.mode, b.Target), nil
	}
	return explain.Summary(s.desc) + "\n" + example + explain.APIs(s.desc, b.Target), nil
}

func (f exampleFlags) pixels(b reference.Blender) (p explain.Pixels, err error) {
	if p.Src, err = explain.ParsePixel(b.Source, f.src); err != nil {
		return p, usagef("-src: %w", err)
	}
	if p.Dst, err = explain.ParsePixel(b.Target, f.dst); err != nil {
		return p, usagef("-dst: %w", err)
	}
	switch {
	case f.src1 != "":
		if p.Src1, err = explain.ParsePixel(b.Source, f.src1); err != nil {
			return p, usagef("-src1: %w", err)
		}
	case b.State.UsesSrc1():
		return p, usagef("%v names the second source: give its pixel with -src1", b.State)
	}
	return p, nil
}

// parseK reads k0 to k3. Those left out are 0.
func parseK(text string) (*[4]uint8, error) {
	var k [4]uint8
	for i, field := range strings.Split(text, ",") {
		n, err := strconv.ParseUint(strings.TrimSpace(field), 10, 8)
		if err != nil || i == len(k) {
			return nil, fmt.Errorf("%q is not k0 to k3: write up to four numbers from 0 to 255, such as 10,6", text)
		}
		k[i] = uint8(n)
	}
	return &k, nil
}

// kFor returns what -k gave, which a formula that names k cannot do without.
func kFor(f *formula.Int, given *[4]uint8) ([4]uint8, error) {
	if given == nil && f.NamesK() {
		return [4]uint8{}, usagef("%v names k0 to k3: give them with -k, as in -k 10,6", f)
	}
	return *cmp.Or(given, new([4]uint8)), nil
}
