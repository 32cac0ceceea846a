package cpp

import (
	"strings"

	"github.com/blendgen/blendgen/cmd/blendgen/internal/statefile/internal/draft"
)

// call reads the arguments of a function. outer is the call that it stands in.
func (r *reader) call(function string, arguments span, outer string) {
	first, rest := arguments.Cut(",")
	second, third := rest.Cut(",")
	switch {
	case isCount(function):
	case oneOf(function, "move", "addressof", "forward"):
		r.expression(arguments, outer)
	case oneOf(function, "ZeroMemory", "RtlZeroMemory", "SecureZeroMemory", "bzero") && r.clear(first, second):
	case function == "memset" && oneOf(spell(second), "0", "0x0", "0x00", "NULL") && r.clear(first, third):
	case oneOf(function, "memcpy", "memmove", "CopyMemory") && r.copyBytes(first, second, third):
	default:
		r.expression(arguments, function)
	}
}

// covers reports whether size is the size of p.
func (r *reader) covers(size span, p place) bool {
	if size.At(0) != "sizeof" {
		return false
	}
	operand := bare(size.From(1))
	if typ, ok := r.typeAt(operand, 0); ok {
		return typ.level == p.level && operand.Len() == 1
	}
	other, ok := r.locate(operand)
	return ok && other.level == p.level && other.field == p.field
}

func (r *reader) clear(target, size span) bool {
	if b, _ := r.lookup(bare(target)); b != nil && b.kind == descArray && bare(target).Len() == 1 {
		for _, o := range b.elements {
			if o.written {
				return false
			}
		}
		return true
	}
	p, ok := r.locate(target)
	if !ok {
		r.noteZeroed(target)
		return true
	}
	if !r.covers(size, p) {
		return false
	}
	r.copy(p, place{object: r.temporary(p.typ), level: p.level})
	return true
}

func (r *reader) copyBytes(target, source, size span) bool {
	from, ok := r.locate(source)
	if !ok || from.level == levelField || !r.covers(size, from) {
		return false
	}
	to, ok := r.adopt(target, from.level)
	if ok && to.level == from.level {
		r.copy(to, from)
	}
	return !ok || to.level == from.level
}

// creates reports whether a function makes a state object from its argument,
// as CreateBlendState and CreateGraphicsPipelineState do.
func creates(function string) bool {
	lower := strings.ToLower(draft.Clip(function))
	return strings.Contains(lower, "create") && !strings.Contains(lower, "desc")
}

// pass handles a desc, or the address of a field, that is given to a function.
func (r *reader) pass(p place, callee string) {
	readOnly := creates(callee) || r.readOnly[callee] || p.constant
	switch {
	case callee == "" || p.external && !p.written || p.lent && !readOnly:
		return
	case p.vague != nil && readOnly:
		return
	case p.whole() && p.vague == nil && (creates(callee) || !p.blank):
		r.use(p.object)
	}
	if readOnly {
		return
	}
	r.forget(p, doubtful(lent, draft.Quote(callee)+", which is given the desc", r.line()))
	if p.whole() {
		p.pending, p.lent = false, true
	}
}
