package algebra

import (
	"fmt"
	"strings"

	"github.com/blendgen/blendgen/spec"
)

// byAlpha turns alpha-to-coverage on in the text of a desc.
const byAlpha = "alpha-to-coverage"

// DescText returns the state that all of d's slots share, or those of its first slots, with a ;
// between them. The slots that follow write nothing.
func DescText(d spec.BlendDesc) string {
	words := []string{d.RenderTarget[0].String()}
	for slot := 1; slot < len(d.RenderTarget) && d.IndependentBlendEnable; slot++ {
		words = append(words, d.RenderTarget[slot].String())
	}
	for len(words) > 2 && words[len(words)-1] == (spec.RenderTargetBlendDesc{}).String() {
		words = words[:len(words)-1]
	}
	if d.AlphaToCoverageEnable {
		words = append(words, byAlpha)
	}
	return strings.Join(words, ";")
}

// ParseDesc reads what [DescText] writes.
func ParseDesc(text string) (d spec.BlendDesc, err error) {
	slots := 0
	for word := range strings.SplitSeq(text, ";") {
		switch {
		case strings.EqualFold(strings.TrimSpace(word), byAlpha):
			d.AlphaToCoverageEnable = true
			continue
		case slots == len(d.RenderTarget):
			return d, fmt.Errorf("there are only %d slots, so %q has none", slots, word)
		}
		if d.RenderTarget[slots], err = spec.ParseState(word); err != nil {
			return d, fmt.Errorf("target %d: %w", slots, err)
		}
		slots++
	}
	if d.IndependentBlendEnable = slots > 1; slots == 0 {
		return d, fmt.Errorf("the desc has no state: write one, as in off;%s", byAlpha)
	}
	return d, nil
}
