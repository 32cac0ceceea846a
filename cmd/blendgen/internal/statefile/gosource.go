package statefile

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/blendgen/blendgen/spec"
)

var (
	goComment = regexp.MustCompile(`(?s)//[^\n]*|/\*.*?\*/`)
	// goState matches a preset or a literal, which may be given to a variable.
	goState = regexp.MustCompile(`(?:var (\w+) += *&?)?\b(\w+\.Blend\w*)(\{(?:[^{}]|\{[^{}]*\})*\})?(?:,\s*WriteMask:([^,}]*))?`)
	goField = regexp.MustCompile(`(\w+):\s*([\w.]*)(\{)?`)
	goMasks = strings.NewReplacer("Red", "r", "Green", "g", "Blue", "b", "Alpha", "a", "All", "rgba", "None", "none")
	// maskNoise is all of a write mask but the names of its channels.
	maskNoise = regexp.MustCompile(`\w+\.ColorWriteMask_?|[\s|]`)
)

// goKeys holds the fields of ebiten.Blend, then those of WebGPU's components, in the order of state text.
var goKeys = []string{
	"BlendFactorSourceRGB", "BlendFactorDestinationRGB", "BlendOperationRGB",
	"BlendFactorSourceAlpha", "BlendFactorDestinationAlpha", "BlendOperationAlpha",
	"ColorSrcFactor", "ColorDstFactor", "ColorOperation", "AlphaSrcFactor", "AlphaDstFactor", "AlphaOperation",
}

// goRefusal returns the error for a Go file, with the state text that says the
// same as each of its Ebitengine and WebGPU states.
func goRefusal(path, source string) error {
	source = goComment.ReplaceAllStringFunc(source, func(text string) string { return strings.Repeat("\n", strings.Count(text, "\n")) })
	var advice []string
	for _, at := range goState.FindAllStringIndex(source, 200) {
		match := goState.FindStringSubmatch(source[at[0]:at[1]])
		name, text := cmp.Or(match[1], "Name"), match[2]
		if match[3] != "" {
			text = literalText(match[2], match[3])
		}
		if match[4] != "" {
			text += ":" + goMasks.Replace(maskNoise.ReplaceAllString(match[4], ""))
		}
		line := 1 + strings.Count(source[:at[0]], "\n")
		if s, err := spec.ParseState(text); err == nil {
			advice = append(advice, fmt.Sprintf("%s%s=%v for line %d", strings.ToUpper(name[:1]), name[1:], s, line))
		} else if strings.Contains(text, "?") {
			advice = append(advice, fmt.Sprintf("one state for each case of line %d, which has a variable", line))
		}
	}
	return fmt.Errorf("%s: Go source is not read: write state text: %s", path,
		cmp.Or(strings.Join(advice, "; "), "Name=SRC,DEST, as in Name=ebiten.BlendFactorSourceAlpha,ebiten.BlendFactorOne"))
}

// literalText returns the state text of a composite literal, with ? for each variable, or "".
func literalText(typeName, literal string) string {
	dest := "ZERO"
	if strings.HasSuffix(typeName, ".Blend") {
		dest = "INV_SRC_ALPHA"
	} else if !strings.HasSuffix(typeName, ".BlendState") {
		return ""
	}
	parts, component := []string{"ONE", dest, "ADD", "ONE", dest, "ADD"}, ""
	for _, f := range goField.FindAllStringSubmatch(literal, -1) {
		switch i := slices.Index(goKeys, component+f[1]); {
		case f[3] != "":
			component = f[1]
		case i < 0 || !strings.Contains(f[2], ".Blend"):
			return "?"
		default:
			parts[i%len(parts)] = f[2]
		}
	}
	return strings.Join(parts[:3], ",") + "/" + strings.Join(parts[3:], ",")
}
