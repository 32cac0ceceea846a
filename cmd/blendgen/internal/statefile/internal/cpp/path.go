package cpp

import (
	"slices"
	"strings"

	"github.com/blendgen/blendgen/cmd/blendgen/internal/statefile/internal/ctoken"
	"github.com/blendgen/blendgen/cmd/blendgen/internal/statefile/internal/draft"
	"github.com/blendgen/blendgen/spec"
)

// pathLength returns how many tokens at the start of s spell a path such as
// a.b->c[i] or (*p).x, or 0.
func pathLength(s span) int {
	n := 0
	switch {
	case s.IsName(0):
		n = 1
	case s.At(0) == "(" && oneOf(s.At(s.Next(0)), ".", "->", "["):
		n = s.Next(0)
	}
	for n > 0 {
		switch text := s.At(n); {
		case text == "[":
			n = s.Next(n)
		case (text == "." || text == "->" || text == "::") && s.IsName(n+1):
			n += 2
		default:
			return n
		}
	}
	return 0
}

// castLength returns the tokens in a leading "..._cast<T>", or 0.
func castLength(s span) int {
	const longest = 16
	if !strings.HasSuffix(s.At(0), "_cast") || s.At(1) != "<" {
		return 0
	}
	return s.Slice(0, longest).Find(">") + 1
}

// hasPointerCast reports whether s starts with "(T*)".
func hasPointerCast(s span) bool { return s.At(0) == "(" && s.At(s.Next(0)-2) == "*" }

func unbracketed(s span) span {
	for s.IsGroup("(") {
		s = s.Inner(0)
	}
	return s
}

// bare strips what does not change which desc s refers to. Pointers, references
// and the things they refer to are all one here.
func bare(s span) span {
	for {
		switch {
		case s.At(0) == "&" || s.At(0) == "*":
			s = s.From(1)
		case s.IsGroup("("):
			s = s.Inner(0)
		case s.At(0) == "this" && s.At(1) == "->", s.At(0) == "std" && oneOf(s.At(2), "move", "addressof"):
			s = s.From(2)
		case oneOf(s.At(0), "move", "addressof") && s.From(1).IsGroup("("):
			s = s.From(1)
		case hasPointerCast(s):
			s = s.From(s.Next(0))
		case castLength(s) > 0:
			s = s.From(castLength(s))
		default:
			return s
		}
	}
}

// isPointer reports whether s, which may lead to a desc, is an address and not the desc itself.
func (r *reader) isPointer(s span) bool {
	s = unbracketed(s)
	b, n := r.lookup(s)
	return s.At(0) == "&" || s.Find("addressof") < s.Len() || s.At(s.Len()-1) == renderTarget || b != nil && b.pointer && n == s.Len() ||
		hasPointerCast(s) || s.At(castLength(s)-2) == "*"
}

// locate returns the place that all of s names.
func (r *reader) locate(s span) (place, bool) {
	s = bare(s)
	if s.Len() == 0 || pathLength(s) != s.Len() {
		return place{}, false
	}
	if s.At(0) == "(" {
		if p, ok := r.locate(s.Inner(0)); ok {
			return r.follow(p, s.From(s.Next(0)))
		}
	}
	switch b, n := r.lookup(s); {
	case b == nil:
	case b.kind == desc:
		return r.follow(b.place, s.From(n))
	case b.kind == descArray && s.At(n) == "[":
		p := b.elements[0].root()
		switch i, err := ctoken.Evaluate(s.Inner(n), r.operand); {
		case err != nil:
			p.vague = vagueIndex(s, s.At(0), err, "write each element out")
		case i.N >= longestArray:
			draft.Fail(s.Line(0), "%s %s", draft.Quote(s.At(0)), tooLong)
		case i.N < 0 || i.N >= int64(len(b.elements)):
			draft.Fail(s.Line(0), "%s has no element %d: it has %d", draft.Quote(s.At(0)), i.N, len(b.elements))
		default:
			p = b.elements[i.N].root()
		}
		return r.follow(p, s.From(s.Next(n)))
	case b.kind == lost || b.kind == descArray:
		return place{}, false
	}
	if o, n := r.adoptedAt(s); o != nil {
		return r.follow(o.root(), s.From(n))
	}
	return place{}, false
}

func (r *reader) isPlace(s span) bool {
	_, ok := r.locate(s)
	return ok
}

// follow applies members and indexes to p. It reports false for a member that
// holds no blend field.
func (r *reader) follow(p place, s span) (place, bool) {
	for i := 0; i < s.Len(); {
		if s.At(i) == "[" {
			index, err := ctoken.Evaluate(s.Inner(i), r.operand)
			isSlot := p.isArray() || p.level == levelTarget && p.typ.level != levelTarget
			switch {
			case !isSlot && (err != nil || index.N != 0):
				p.vague = draft.Faultf(s.Line(i), "%s points into an array that is not known here: declare the array in this function, and write each element out", draft.Quote(p.name))
			case err != nil:
				index.N, p.vague = 0, vagueIndex(s, p.name, err, "write 0 to 7, or a for loop with constant bounds")
			}
			switch {
			case p.level == levelColumn:
				p.level, p.slot = levelField, draft.Slot(s.Line(i), index.N)
			case isSlot:
				p.level, p.slot = levelTarget, draft.Slot(s.Line(i), int64(p.slot)+index.N)
			}
			i = s.Next(i)
			continue
		}
		var ok bool
		if p, ok = member(p, s.At(i+1), s.Line(i)); !ok {
			return place{}, false
		}
		i += 2
	}
	return p, true
}

func vagueIndex(s span, name string, err error, fix string) *draft.Fault {
	return draft.Faultf(s.Line(0), "the index of %s is not a constant: %v: %s", draft.Quote(name), err, fix)
}

// at returns the member of p that is the field f.
func (p place) at(f draft.Field) place {
	if p.level, p.field = levelField, f; p.typ.api == direct3D10 && slices.Contains(direct3D10Columns, f) {
		p.level = levelColumn
	}
	return p
}

func (p place) hasTargets() bool { return p.level == levelDesc && p.typ.api != direct3D10 }

func member(p place, identifier string, line int) (place, bool) {
	f, isField := draft.FieldNamed(identifier)
	fields := p.typ.members(p.level)
	switch {
	case p.level == levelPipeline:
		p.level = levelDesc
		return p, identifier == blendState
	case p.level >= levelColumn:
	case p.hasTargets() && identifier == renderTarget:
		p.level = levelTargets
		return p, true
	case isField && slices.Contains(fields, f) && p.typ.fieldName(f) == identifier:
		return p.at(f), true
	case p.unproven || p.external && !p.written || identifier == "operator":
	case isField && p.hasTargets():
		draft.Fail(line, "%v is a field of each target: write RenderTarget[0].%v", f, f)
	default:
		var known []string
		for _, f := range fields {
			known = append(known, p.typ.fieldName(f))
		}
		if p.hasTargets() {
			known = append(known, renderTarget)
		}
		draft.FailUnknownField(line, identifier, known)
	}
	return p, false
}

// operand gives the value of a constant, or of a field that is known.
func (r *reader) operand(s span) (ctoken.Value, int, error) {
	path := s.Slice(0, pathLength(s))
	last := path.At(path.Len() - 1)
	if s.At(path.Len()) == "(" {
		if p, ok := r.locate(s.Inner(path.Len())); ok && p.isArray() && isCount(last) {
			return ctoken.Value{N: spec.MaxRenderTargets}, s.Next(path.Len()), nil
		}
		return ctoken.Value{}, 0, ctoken.Unknown(last + "()")
	}
	b, n := r.lookup(path)
	if b != nil && n == path.Len() && (b.kind == number || b.kind == counter) && s.Macro(0) == nil {
		draft.Check(b.fault)
		return b.value, n, nil
	}
	if v, ok := constants()[last]; ok && n == path.Len() {
		return v, n, nil
	}
	if p, ok := r.locate(path); ok && p.level == levelField && p.vague == nil {
		if c := p.cell(p.slot, p.field); r.doubt(c) == nil {
			r.borrowed = append(r.borrowed, r.loans(p.object, c)...)
			return ctoken.Value{N: int64(c.value)}, path.Len(), nil
		}
	}
	return ctoken.Value{}, 0, unknownValue(spell(path))
}

// isCount reports whether a function or macro gives the length of an array.
func isCount(identifier string) bool {
	return oneOf(identifier, "_countof", "countof", "ARRAYSIZE", "_ARRAYSIZE", "ARRAY_SIZE", "size")
}

// spell joins the first tokens of s.
func spell(s span) string {
	var b strings.Builder
	for i := range min(s.Len(), longestAdopted) {
		b.WriteString(s.At(i))
	}
	return b.String()
}
