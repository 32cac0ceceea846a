package main

import (
	"cmp"
	"flag"
	"fmt"
	"io"
	"strings"
	"text/tabwriter"

	"github.com/blendgen/blendgen/spec"
)

// topics holds the tables that list prints, with tabs between their columns.
var topics = map[string]func(io.Writer){"factors": listFactors, "ops": listOps, "formats": listFormats, "presets": listPresets, "modes": listModes}

func runList(line commandLine, out console) error {
	if err := line.apply(flag.NewFlagSet("list", flag.ContinueOnError)); err != nil {
		return err
	}
	all := []string{"factors", "ops", "formats", "presets", "modes"}
	if len(line.operands) == 0 {
		line.operands = all
	}
	var tables []string
	for _, word := range line.operands {
		write := topics[strings.ToLower(word)]
		if write == nil {
			return usagef("unknown list %q: %s", word, advice(word, all))
		}
		var text strings.Builder
		table := tabwriter.NewWriter(&text, 0, 0, 2, ' ', 0)
		write(table)
		_ = table.Flush() // a Builder does not fail
		tables = append(tables, text.String())
	}
	return out.print(strings.Join(tables, "\n"))
}

// absent fills a cell that has no value.
const absent = "-"

func listFactors(w io.Writer) {
	fmt.Fprintln(w, "FACTOR\tVALUE\tSLOTS\tOPENGL\tVULKAN\tWEBGPU")
	for _, b := range spec.Blends() {
		info, slots := b.Info(), "both"
		if b.AlphaTwin() != b {
			slots = "colour"
		}
		fmt.Fprintf(w, "%v\t%d\t%s\t%s\t%s\t%s\n", b, b, slots, info.OpenGL, info.Vulkan, cmp.Or(info.WebGPU, absent))
	}
}

func listOps(w io.Writer) {
	fmt.Fprintln(w, "OP\tVALUE\tOPENGL\tVULKAN\tWEBGPU")
	for _, op := range spec.BlendOps() {
		info := op.Info()
		fmt.Fprintf(w, "%v\t%d\t%s\t%s\t%s\n", op, op, info.OpenGL, info.Vulkan, info.WebGPU)
	}
	fmt.Fprintln(w, "\nLOGIC OP\tVALUE\tRESULT")
	for _, op := range spec.LogicOps() {
		fmt.Fprintf(w, "logic.%v\t%d\t%s\n", op, op, op.Info().Formula)
	}
}

func listFormats(w io.Writer) {
	fmt.Fprintln(w, "FORMAT\tDXGI\tVALUE\tWEBGPU\tROW\tBYTES\tTAKES")
	for _, f := range spec.Formats() {
		info, takes := f.Info(), "logic ops"
		if f.Blendable() {
			takes = "blending"
		} else if f.Kind() == spec.KindSint {
			takes = "copies"
		}
		fmt.Fprintf(w, "%s\t%v\t%d\t%s\t[]%v\t%d\t%s\n", strings.ToLower(info.Short), f, f, cmp.Or(info.WebGPU, absent), info.Element, info.Size, takes)
	}
}

func listPresets(w io.Writer) {
	fmt.Fprintln(w, "PRESET\tSTATE\tALSO CALLED")
	for _, p := range spec.Presets() {
		fmt.Fprintf(w, "%s\t%v\t%s\n", cmp.Or(p.Name, absent), p.State, cmp.Or(strings.Join(p.Aliases, " "), absent))
	}
}

func listModes(w io.Writer) {
	fmt.Fprintln(w, "MODE\tCSS\tOPENGL\tVULKAN\tXYZ\tCOLOUR")
	for _, m := range spec.Modes() {
		info, weights := m.Info(), absent
		if digit := map[bool]string{false: "0", true: "1"}; info.Weighted {
			weights = digit[info.X] + digit[info.Y] + digit[info.Z]
		}
		fmt.Fprintf(w, "%v\t%s\t%s\t%s\t%s\t%s\n", spec.Composite{Mode: m},
			cmp.Or(strings.Join(info.CSS, " "), absent), cmp.Or(info.OpenGL, absent), cmp.Or(info.Vulkan, absent), weights, info.Color)
	}
}
