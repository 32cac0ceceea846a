package explain

import (
	"fmt"
	"math"
	"slices"

	"github.com/blendgen/blendgen/internal/algebra"
	"github.com/blendgen/blendgen/internal/formula"
	"github.com/blendgen/blendgen/spec"
	"github.com/blendgen/blendgen/spec/reference"
)

// IntSummary is [Summary] for an integer formula that is valid for the formats.
func IntSummary(f *formula.Int, target, source spec.Format) string {
	var ranges []string
	channels, _ := f.Channels(target, source)
	for c, work := range channels {
		if work != nil {
			ranges = append(ranges, fmt.Sprintf("%s: within %v", algebra.Letters(c), work.Range(f.Results[c])))
		}
	}
	if ranges == nil {
		ranges = []string{"none"}
	}
	return fmt.Sprintf("state: %v\n\n%s\n%s", f, section("Equations", f.Equations()), section(fmt.Sprintf("Results on %v, before the clamp", target), ranges))
}

// IntExample is [Example] for such a formula. It shows the value of each part, and the
// result of the reference.
func IntExample(f *formula.Int, target, source spec.Format, p Pixels, k [4]uint8) string {
	channels, _ := f.Channels(target, source)
	blender, _ := reference.NewIntBlender(f.Body, f.Keep, target, source)
	dst := pack(target, p.Dst)
	blender.Pixel(dst, pack(source, p.Src), k, math.MaxUint8)
	result := reference.Unpack(target, dst)

	lines := []string{"S  = " + pixelText(source, p.Src), "D  = " + pixelText(target, p.Dst)}
	for _, c := range channelsOf(target) {
		work := channels[c]
		if work == nil {
			lines = append(lines, fmt.Sprintf("%s: not written -> %d", algebra.Letters(c), result[c]))
			continue
		}
		work.Assume(p.Src, p.Dst, k)
		part := []string{fmt.Sprintf("%s: %v -> stored as %d", algebra.Letters(c), work.Range(f.Results[c]), result[c])}
		for _, e := range work.Parts {
			value := work.Range(e).String()
			if e.Compares() {
				value = fmt.Sprint(value == "1")
			}
			if line := fmt.Sprintf("  %s is %s", shortened(e.String()), value); e.Op != formula.Number && !slices.Contains(part, line) {
				part = append(part, line)
			}
		}
		lines = append(lines, part...)
	}
	return section(exampleTitle(target, source), append(lines, "result: "+pixelText(target, result)))
}

// shortened leaves out the middle of a long part, which earlier lines have shown.
func shortened(text string) string {
	const side = 40
	if len(text) <= 2*side+3 {
		return text
	}
	return text[:side] + "..." + text[len(text)-side:]
}
