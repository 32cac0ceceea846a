package formula

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/blendgen/blendgen/spec"
)

// Int is an integer formula, which computes on stored codes, and its write mask.
type Int struct {
	// Body is the formula as the user wrote it. It is only ever parsed: what is
	// printed comes from the trees.
	Body string
	Keep spec.ColorWriteEnable // the channels that the mask leaves out

	Results [4]*Expr // by channel, or nil for one that keeps its bits
	Unused  []string // the names that are assigned and never read

	nodes      []*Expr
	statements []string
}

const channelLetters = "rgba"

// IsInt reports whether state text starts with "int(".
func IsInt(text string) bool { return startsWith(text, "int", "(") }

// ParseIntState reads the state text int(BODY)[:MASK].
func ParseIntState(text string) (*Int, error) {
	body, mask, err := cutCall(text, "int", ":", "a write mask")
	if err != nil {
		return nil, err
	}
	masked, err := spec.ParseState("off" + mask)
	if err != nil {
		return nil, err
	}
	return ParseInt(body, masked.RenderTargetWriteMask^spec.ColorWriteEnableAll)
}

// ParseInt reads one expression for every channel, or assignments with ; between them.
// A fault in the body is an [*Error].
func ParseInt(body string, keep spec.ColorWriteEnable) (_ *Int, err error) {
	if keep > spec.ColorWriteEnableAll {
		return nil, fmt.Errorf("the Keep mask is %d: the highest mask is 15", uint8(keep))
	}
	defer catch(&err)
	p, f := integer.newParser(body), &Int{Body: body, Keep: keep}
	for p.peek().text != "" {
		f.readStatement(p)
	}
	if f.Results == [4]*Expr{} {
		p.fail(len(body), "no channel gets a result: assign one, as in rgb = s")
	}
	for c := range f.Results {
		if keep.Has(c) {
			f.Results[c] = nil
		}
	}
	f.nodes = p.nodes
	for _, e := range f.nodes {
		delete(p.locals, e.Name)
	}
	f.Unused = slices.Sorted(maps.Keys(p.locals))
	return f, nil
}

func (f *Int) readStatement(p *parser) {
	left, prefix := word{channelLetters, p.peek().offset}, ""
	if sign := p.words[1].text; p.peek().isName() && (sign == "=" || sign == ":=") {
		left, p.words = p.peek(), p.words[2:]
		prefix = left.text + " = "
	}
	e := p.expression()
	_, builtIn := p.named(left.text)
	switch {
	case prefix == "" && (f.statements != nil || p.peek().text != ""):
		p.fail(left.offset, "this expression is assigned to nothing: put channels such as rgb, or a new name, and = before it")
	case builtIn || p.locals[left.text] != nil:
		p.fail(left.offset, "%s has a meaning already: assign to channels, such as rgb, or to a new name", excerpt(left.text))
	}
	f.statements = append(f.statements, prefix+e.String())
	if strings.Trim(left.text, channelLetters) != "" {
		p.locals[left.text] = e
		return
	}
	for i, letter := range left.text {
		c := strings.IndexRune(channelLetters, letter)
		if f.Results[c] != nil {
			p.fail(left.offset+i, "channel %c is assigned twice: a name of only the letters rgba stands for channels", letter)
		}
		f.Results[c] = e
	}
}

// String returns the canonical state text.
func (f *Int) String() string {
	text := "int(" + strings.Join(f.statements, "; ") + ")"
	if f.Keep != 0 {
		text += ":" + (f.Keep ^ spec.ColorWriteEnableAll).String()
	}
	return text
}

// Equations returns the lines that say what f computes.
func (f *Int) Equations() []string {
	note := fmt.Sprintf("On stored codes, clamped to 0..dmax. Channels written: %v.", f.Written())
	return append(slices.Clone(f.statements), note)
}

// Written returns the channels that f may change.
func (f *Int) Written() (mask spec.ColorWriteEnable) {
	for c, e := range f.Results {
		if e != nil {
			mask |= 1 << c
		}
	}
	return mask
}

// NamesK reports whether f names any of k0 to k3, which its kernels then take.
func (f *Int) NamesK() bool {
	return slices.ContainsFunc(f.nodes, func(e *Expr) bool { return K0 <= e.Op && e.Op <= K3 })
}

// ValidateFormats checks that both formats have codes, and that no part of f can
// overflow on them.
func (f *Int) ValidateFormats(target, source spec.Format) error {
	_, err := f.Channels(target, source)
	return err
}

// Channels returns the work for each channel that the target has and f writes, or nil.
func (f *Int) Channels(target, source spec.Format) (list [4]*Channel, err error) {
	for _, format := range [...]spec.Format{target, source} {
		channels := format.Info().Channels
		if kind := format.Kind(); kind != spec.KindUnorm && kind != spec.KindUint ||
			slices.ContainsFunc(channels[:], func(ch spec.Channel) bool { return ch.Width > 16 }) {
			return list, fmt.Errorf("%v has no codes for an integer formula: use a UNORM or UINT format with at most 16 bits a channel, such as rgba8 for sRGB's bytes, or a layout", format)
		}
	}
	for c, ch := range target.Info().Channels {
		if f.Results[c] == nil || ch.Kind == spec.KindNone {
			continue
		}
		list[c] = f.newChannel(c, target, source)
		for _, e := range list[c].Parts {
			if cause := list[c].objection(e); cause != "" {
				return list, errorAt(f.Body, e.offset, "in channel %c of %v, %s", channelLetters[c], target, cause)
			}
		}
	}
	return list, nil
}
