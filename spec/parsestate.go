package spec

import (
	"cmp"
	"errors"
	"fmt"
	"iter"
	"strings"

	"github.com/blendgen/blendgen/internal/suggest"
)

// ParseState reads state text:
//
//	SRC,DEST[,OP][/SRC,DEST[,OP]][:MASK]
//	off[:MASK]
//	logic.OP[:MASK]
//	PRESET[:MASK]
//
// OP defaults to ADD, and MASK, letters of "rgba" or "none", to all channels.
// Without an alpha part the colour equation serves alpha too. Factors and ops
// take any form that [ParseBlend] accepts. The result is always valid.
func ParseState(text string) (RenderTargetBlendDesc, error) {
	p, err := ParsePattern(text)
	if err != nil {
		return RenderTargetBlendDesc{}, err
	}
	if p.Len() > 1 {
		return RenderTargetBlendDesc{}, fmt.Errorf("%q stands for %d states, and one is needed here: name a value for each *", text, p.Len())
	}
	return p.state(p.color.at(0), p.alpha.at(0)), nil
}

// Pattern is state text in which * may stand for a factor or an op.
type Pattern struct {
	base         RenderTargetBlendDesc // the mask, and all else if blending is off
	color, alpha equationPattern       // zero where the text has no such part
}

// equationPattern holds the values that each place of an equation can take.
type equationPattern struct {
	src, dest []Blend
	op        []BlendOp
}

// ParsePattern is [ParseState] with wildcards: * for a factor or an op stands
// for every value that is valid in its place.
func ParsePattern(text string) (Pattern, error) {
	body, maskText, masked := cutMask(text)
	p, err := parseBody(strings.TrimSpace(body))
	if err == nil && masked {
		p.base.RenderTargetWriteMask, err = parseMask(maskText)
	}
	return p, err
}

// cutMask cuts text at its first colon, other than the one in svg:multiply.
func cutMask(text string) (body, mask string, found bool) {
	body, mask, found = strings.Cut(text, ":")
	if name, _ := cutModePrefix(body); found && fold(name+":") == fold(svgPrefix) {
		name, mask, found = strings.Cut(mask, ":")
		body += ":" + name
	}
	return body, mask, found
}

func parseBody(body string) (Pattern, error) {
	p := Pattern{base: DefaultRenderTargetBlendDesc()}
	head, tail, dotted := strings.Cut(body, ".")
	switch {
	case body == "":
		return p, errors.New("the state is empty: write SRC,DEST[,OP], off, logic.OP or a preset")
	case strings.EqualFold(body, "off"):
		return p, nil
	case dotted && fold(head) == "MODE", callsMode(body):
		return p, errors.New("a blend mode is not a Direct3D blend state, and a state is needed here")
	case strings.HasPrefix(fold(body), "INT("):
		return p, errors.New("an integer formula is not a Direct3D blend state, and works only where kernels are generated")
	case dotted && fold(head) == "LOGIC":
		p.base.LogicOpEnable = true
		if strings.TrimSpace(tail) == wildcard {
			p.base.LogicOp = anyLogicOp
			return p, nil
		}
		var err error
		p.base.LogicOp, err = ParseLogicOp(tail)
		return p, err
	case body != wildcard && !strings.ContainsAny(body, ",/"):
		text, err := presetText(body)
		if err != nil {
			return p, err
		}
		return ParsePattern(text)
	}
	color, alpha, separate := strings.Cut(body, "/")
	var err error
	if p.color, err = parseEquation(color, ParseBlend, Blends); err == nil && separate {
		p.alpha, err = parseEquation(alpha, ParseAlphaBlend, AlphaBlends)
	}
	return p, err
}

const (
	wildcard   = "*"
	anyLogicOp = ^LogicOp(0) // marks "logic.*" in Pattern.base
)

func parseEquation(text string, parse func(string) (Blend, error), factors func() []Blend) (equationPattern, error) {
	fields := strings.Split(text, ",")
	if len(fields) == 2 {
		fields = append(fields, BlendOpAdd.String())
	}
	if len(fields) != 3 || strings.Contains(text, "/") {
		return equationPattern{}, fmt.Errorf("%q is not an equation: write SRC,DEST[,OP], with one / before the alpha equation", strings.TrimSpace(text))
	}
	if src, _, ok := defaultFactors(fields[0]); ok {
		fields[0] = src.String()
	}
	if _, dest, ok := defaultFactors(fields[1]); ok {
		fields[1] = dest.String()
	}
	src, srcErr := choices(fields[0], parse, factors)
	dest, destErr := choices(fields[1], parse, factors)
	op, opErr := choices(fields[2], ParseBlendOp, BlendOps)
	return equationPattern{src, dest, op}, cmp.Or(srcErr, destErr, opErr)
}

func choices[T enum](text string, parse func(string) (T, error), all func() []T) ([]T, error) {
	if strings.TrimSpace(text) == wildcard {
		return all(), nil
	}
	v, err := parse(text)
	return []T{v}, err
}

// Len returns the number of states that p stands for.
func (p Pattern) Len() int {
	if p.base.LogicOp == anyLogicOp {
		return len(logicOpTable)
	}
	return p.color.len() * p.alpha.len()
}

// All yields each state of p with a suffix for its name: the values that the
// wildcards took, such as "SrcAlphaAdd", or "" if p has no wildcard.
func (p Pattern) All() iter.Seq2[string, RenderTargetBlendDesc] {
	return func(yield func(string, RenderTargetBlendDesc) bool) {
		for i := range p.Len() {
			color, alpha := p.color.at(i/p.alpha.len()), p.alpha.at(i%p.alpha.len())
			suffix, s := p.color.suffix(color)+p.alpha.suffix(alpha), p.state(color, alpha)
			if s.LogicOp == anyLogicOp {
				s.LogicOp = LogicOp(i)
				suffix = suggest.Camel(s.LogicOp.String())
			}
			if !yield(suffix, s) {
				return
			}
		}
	}
}

func (p Pattern) state(color, alpha Equation) RenderTargetBlendDesc {
	if color == (Equation{}) {
		return p.base
	}
	if alpha == (Equation{}) {
		alpha = color
	}
	s := NewState(color, alpha)
	s.RenderTargetWriteMask = p.base.RenderTargetWriteMask
	return s
}

func (e equationPattern) len() int { return max(1, len(e.src)*len(e.dest)*len(e.op)) }

func (e equationPattern) at(i int) Equation {
	if e.op == nil {
		return Equation{}
	}
	return Equation{e.src[i/len(e.op)/len(e.dest)], e.dest[i/len(e.op)%len(e.dest)], e.op[i%len(e.op)]}
}

func (e equationPattern) suffix(chosen Equation) string {
	var words string
	if len(e.src) > 1 {
		words += suggest.Camel(chosen.Src.String())
	}
	if len(e.dest) > 1 {
		words += suggest.Camel(chosen.Dest.String())
	}
	if len(e.op) > 1 {
		words += suggest.Camel(chosen.Op.String())
	}
	return words
}
