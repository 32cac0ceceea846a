package main

import (
	"bytes"
	"cmp"
	"flag"
	"fmt"
	"image"
	"image/png"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/blendgen/blendgen/cmd/blendgen/internal/outdir"
	"github.com/blendgen/blendgen/cmd/blendgen/internal/preview"
	"github.com/blendgen/blendgen/spec"
)

func runPreview(line commandLine, out console) error {
	scene := preview.Scene{Factor: [4]float32{0.5, 0.5, 0.5, 0.5}}
	flags := flag.NewFlagSet("preview", flag.ContinueOnError)
	output := flags.String("o", "preview.png", "")
	src, dst, src1 := flags.String("src", "", ""), flags.String("dst", "", ""), flags.String("src1", "", "")
	flags.Func("factor", "", into(&scene.Factor, parseFactor))
	var integers intFlags
	flags.Func("k", "", into(&integers.k, parseK))
	flags.Func("format", "", into(&integers.format, line.withLayouts(spec.ParseFormat)))
	flags.Func("alpha", "", into(&scene.Alpha, parseAlpha))
	trust := trustFlag(flags)
	if err := line.apply(flags); err != nil {
		return err
	}
	if !isPNG(*output) {
		return usagef("-o: preview writes a PNG, so the name must end in .png, and %q does not", *output)
	}
	entries, err := previewEntries(line.operands, *trust, integers, out)
	if err != nil {
		return err
	}
	if line.has("format", "k") && !slices.ContainsFunc(entries, func(e preview.Entry) bool { return e.Int != nil }) {
		return usagef("preview takes -format and -k only for an int(...) formula: all else is drawn in RGBA8")
	}
	for _, in := range []struct {
		path  string
		image *image.Image
	}{{*src, &scene.Src}, {*dst, &scene.Dst}, {*src1, &scene.Src1}} {
		if in.path == "" {
			continue
		}
		if sameFile(in.path, *output) {
			return usagef("writing %s would destroy the input %s: name another file with -o", *output, in.path)
		}
		if *in.image, err = preview.Load(in.path); err != nil {
			return err
		}
	}

	var picture image.Image
	var shown string
	if len(entries) == 1 {
		e := entries[0]
		picture = scene.Picture(e)
		shown = fmt.Sprintf("%v, %v source onto %v target, over a checkerboard", e, scene.Alpha.For(e), e.Target())
	} else {
		picture, shown = scene.Sheet(entries), fmt.Sprintf("a sheet of %d states", len(entries))
	}
	var encoded bytes.Buffer
	if err := png.Encode(&encoded, picture); err != nil {
		return err
	}
	if err := outdir.WriteFile(*output, encoded.Bytes()); err != nil {
		return err
	}
	return out.print(fmt.Sprintf("wrote %s: %s\n", printable(*output), shown))
}

// intFlags are what only integer formulas take.
type intFlags struct {
	format spec.Format
	k      *[4]uint8
}

// previewEntries returns the states that the operands name, or else all presets.
func previewEntries(operands, trust []string, integers intFlags, out console) ([]preview.Entry, error) {
	var entries []preview.Entry
	if len(operands) == 0 {
		for _, p := range spec.Presets() {
			entries = append(entries, preview.Entry{Label: cmp.Or(p.Name, strings.Join(p.Aliases, " ")), State: p.State})
		}
		return entries, nil
	}
	for _, arg := range operands {
		if ext := filepath.Ext(arg); isPNG(arg) || isWord(ext, ".jpg") || isWord(ext, ".jpeg") {
			return nil, usagef("%s is an image, not a state: put -src, -dst or -o before it", arg)
		}
	}
	set, err := readOperands(operands, reading{trust: trust}, out)
	if err != nil {
		return nil, err
	}
	if set.count > preview.MaxEntries {
		return nil, fmt.Errorf("that is %s states, and a sheet holds %d: use fewer wildcards", thousands(set.count), preview.MaxEntries)
	}
	for _, s := range set.expand() {
		e := preview.Entry{Label: cmp.Or(s.name(), s.label()), State: s.desc, Mode: s.mode}
		if s.integer != nil {
			k, err := kFor(s.integer, integers.k)
			if err != nil {
				return nil, err
			}
			if e.Int, err = preview.NewInt(s.integer, cmp.Or(integers.format, spec.RGBA8), k); err != nil {
				return nil, fmt.Errorf("%s: %w", s.label(), err)
			}
		}
		entries = append(entries, e)
	}
	return entries, nil
}

func isPNG(path string) bool { return isWord(filepath.Ext(path), ".png") }

func parseAlpha(text string) (preview.Alpha, error) {
	for _, a := range []preview.Alpha{preview.Auto, preview.Straight, preview.Premultiplied} {
		if isWord(text, a.String()) {
			return a, nil
		}
	}
	return 0, fmt.Errorf("unknown form %q: write straight, premultiplied or auto", text)
}

// sameFile reports whether both paths exist and lead to one file or folder.
func sameFile(a, b string) bool {
	first, errFirst := os.Stat(a)
	second, errSecond := os.Stat(b)
	return errFirst == nil && errSecond == nil && os.SameFile(first, second)
}
