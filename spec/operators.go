package spec

import (
	"slices"
	"strings"

	"github.com/blendgen/blendgen/internal/suggest"
)

// What the names of modes begin with in OpenRaster, cairo, pixman and XRender.
const (
	svgPrefix     = "svg:"
	cairoPrefix   = "CAIRO_OPERATOR_"
	pixmanPrefix  = "PIXMAN_OP_"
	xrenderPrefix = "PictOp"
)

// operatorTable has those names without their prefixes. XRender's are pixman's. From
// Multiply to Luminosity, OpenRaster has the names of CSS and the others Vulkan's.
var operatorTable = [...]struct{ svg, cairo, pixman string }{
	ModeClear:           {"clear", "CLEAR", "CLEAR"},
	ModeCopy:            {"src", "SOURCE", "SRC"},
	ModeDestination:     {"dst", "DEST", "DST"},
	ModeSourceOver:      {"src-over", "OVER", "OVER"},
	ModeDestinationOver: {"dst-over", "DEST_OVER", "OVER_REVERSE"},
	ModeSourceIn:        {"src-in", "IN", "IN"},
	ModeDestinationIn:   {"dst-in", "DEST_IN", "IN_REVERSE"},
	ModeSourceOut:       {"src-out", "OUT", "OUT"},
	ModeDestinationOut:  {"dst-out", "DEST_OUT", "OUT_REVERSE"},
	ModeSourceAtop:      {"src-atop", "ATOP", "ATOP"},
	ModeDestinationAtop: {"dst-atop", "DEST_ATOP", "ATOP_REVERSE"},
	ModeXor:             {"xor", "XOR", "XOR"},
	ModePlusClamped:     {"plus", "ADD", "ADD"},
}

// operatorNames returns the names of a row in those four, and in image editors.
func (m Mode) operatorNames() []string {
	var svg, cairo, pixman string
	switch row := &modeTable[m]; {
	case ModeMultiply <= m && m <= ModeLuminosity:
		svg, cairo, pixman = row.css, vulkanStem(row.vulkan), vulkanStem(row.vulkan)
	case m == ModeLinearDodge:
		return []string{"Add", "Addition"}
	case int(m) < len(operatorTable) && operatorTable[m].svg != "":
		svg, cairo, pixman = operatorTable[m].svg, operatorTable[m].cairo, operatorTable[m].pixman
	default:
		return nil
	}
	names := []string{svgPrefix + svg, cairoPrefix + cairo, pixmanPrefix + pixman, xrenderPrefix + suggest.Camel(pixman)}
	if m <= ModeXor {
		names = append(names, cairo) // Porter and Duff's own over, in, out and atop
	}
	return names
}

// operatorKey folds a mode's name. An operator's may be as Go's bindings have it:
// C.PIXMAN_OP_OVER, cairo.OPERATOR_OVER or OperatorOver.
func operatorKey(name string) string {
	key := unqualified(fold(name), cairoPrefix, pixmanPrefix, xrenderPrefix, "Operator")
	if strings.HasPrefix(key, "OPERATOR") {
		return "CAIRO" + key
	}
	return key
}

// isOperatorName reports whether name begins as those of one of the four do.
func isOperatorName(name string) bool {
	return slices.ContainsFunc([]string{svgPrefix, cairoPrefix, pixmanPrefix, xrenderPrefix}, func(prefix string) bool {
		return strings.HasPrefix(operatorKey(name), fold(prefix))
	})
}

// overlapOperators returns the names that pixman and XRender have for a conjoint or
// disjoint m. They and cairo also call one of those SATURATE.
func (m Mode) overlapOperators() (names []string) {
	row, kind := m.Split()
	if row > ModeXor || kind == LayeringLocked {
		return nil
	}
	stems := []string{strings.ToUpper(kind.String()) + "_" + operatorTable[row].pixman}
	if m == ModeDestinationOver.Disjoint() {
		names, stems = []string{cairoPrefix + "SATURATE"}, append(stems, "SATURATE")
	}
	for _, stem := range stems {
		names = append(names, pixmanPrefix+stem, xrenderPrefix+suggest.Camel(stem))
	}
	return names
}
