package cpp

import (
	"slices"
	"strings"

	"github.com/blendgen/blendgen/cmd/blendgen/internal/statefile/internal/draft"
)

func isAssignment(text string) bool {
	return strings.HasSuffix(text, "=") && oneOf(text, "=", "|=", "&=", "^=", "+=", "-=", "*=", "/=", "%=", "<<=", ">>=")
}

func isStep(text string) bool { return text == "++" || text == "--" }

// expression finds what s does to descs. callee is the function that s is an
// argument of, or "".
func (r *reader) expression(s span, callee string) {
	for item := range s.Split(",") {
		outer := r.region
		for i := 0; i < item.Len(); {
			if text := item.At(i); r.region == outer && oneOf(text, "?", "&&", "||") {
				r.enter(conditional, text, item.Line(i))
			}
			i = r.term(item, i, callee)
		}
		r.leaveTo(outer)
	}
}

// term reads the operand or operator at i, and returns the index after it.
func (r *reader) term(s span, i int, callee string) int {
	rest, text := s.From(i), s.At(i)
	afterOperand := s.IsName(i-1) || oneOf(s.At(i-1), ")", "]", ">")
	if _, ok := r.typeAt(s, i); ok && oneOf(s.At(i+1), "{", "(") {
		p, _ := r.descValue(s.Slice(i, s.Next(i+1)))
		if r.mentions++; !p.blank && s.At(i+1) == "{" {
			r.use(p.object)
		}
		return s.Next(i + 1)
	}
	switch {
	case s.HidesFields(i):
		draft.Fail(s.Line(i), "the macro %s sets blend fields and cannot be expanded: write them out", draft.Quote(text))
	case oneOf(text, "sizeof", "decltype", "alignof", "offsetof"):
		return s.Next(i + 1)
	case castLength(rest) > 0:
		i += castLength(rest)
		r.expression(s.Inner(i), callee)
		return s.Next(i)
	case text == "[" && !afterOperand:
		if n := r.lambda(rest); n > 0 {
			return i + n
		}
	case pathLength(rest) > 0 && (text != "(" || !afterOperand):
		return r.path(s, i, callee)
	}
	switch {
	case text == "(" && callee == "" && oneOf(s.At(i-1), ")", "]", ">"):
		r.expression(s.Inner(i), "a function")
	case text == "(":
		r.expression(s.Inner(i), callee)
	case text == "[" || text == "{":
		r.expression(s.Inner(i), "")
	}
	return s.Next(i)
}

// path reads the path at i, with the call or assignment that follows it.
func (r *reader) path(s span, i int, callee string) int {
	end := i + pathLength(s.From(i))
	path, before, after := s.Slice(i, end), s.At(i-1), s.At(end)
	member := before == "." || before == "->"
	switch {
	case after == "(":
		r.call(path.At(path.Len()-1), s.Inner(end), callee)
		return s.Next(end)
	case isAssignment(after) && member:
		r.refuseUntracked(s.Slice(0, i), path, s.From(end+1))
		return end + 1
	case isAssignment(after):
		if callee != "" && (r.region == nil || r.region.what != "macro") { // which may drop its argument
			r.enter(conditional, "macro", s.Line(i))
		}
		return r.assignment(s, i)
	case member:
		return end
	case isStep(before) || isStep(after):
		if r.modify(path) {
			return end
		}
	}
	p, ok := r.locate(path)
	if !ok {
		r.otherPath(path, callee)
		return end
	}
	address := before == "&" && !s.IsName(i-2) && !oneOf(s.At(i-2), ")", "]")
	switch {
	case p.level != levelField:
		r.mentions++
		r.pass(p, callee)
	case isStep(before) || isStep(after) || before == ">>":
		r.forget(p, doubtful(lent, "the operator here", s.Line(i)))
	case address || oneOf(callee, "swap", "exchange", "tie"):
		r.mentions++
		r.pass(p, callee)
	}
	return end
}

// otherPath handles a path that names no single desc.
func (r *reader) otherPath(path span, callee string) {
	if b, _ := r.lookup(path); b != nil && b.kind == descArray && path.Len() == 1 {
		r.mentions++
		for _, o := range b.elements {
			r.pass(o.root(), callee)
		}
	}
	for i := 0; i < path.Len(); i = path.Next(i) {
		if path.Next(i) > i+1 {
			r.expression(path.Inner(i), "")
		}
	}
}

// modify handles a change to a pointer or a loop counter, and reports whether
// path is one.
func (r *reader) modify(path span) bool {
	b, n := r.lookup(path)
	switch {
	case b == nil || n != path.Len():
	case b.kind == counter:
		draft.Fail(path.Line(0), "the loop changes its counter %s, so its slots are not known: write them out", draft.Quote(path.At(0)))
	case b.kind == desc && b.pointer:
		b.kind = lost
		return true
	}
	return false
}

// assignment reads a = b = value from right to left, and returns the index at
// which the walk goes on.
func (r *reader) assignment(s span, i int) int {
	type target struct {
		path, op     span
		dereferenced bool
	}
	var targets []target
	for {
		end := i + pathLength(s.From(i))
		if end == i || !isAssignment(s.At(end)) {
			break
		}
		targets = append(targets, target{s.Slice(i, end), s.From(end), s.At(i-1) == "*"})
		i = end + 1
	}
	value, next := s.From(i), i
	for n, t := range slices.Backward(targets) {
		if r.assignTo(t.path, t.op.At(0), value, t.dereferenced) && n == len(targets)-1 {
			next = s.Len()
		}
		value = t.path
	}
	return next
}

// assignTo reports whether it has read value.
func (r *reader) assignTo(path span, op string, value span, dereferenced bool) bool {
	if b, n := r.lookup(path); b != nil && n == path.Len() && !dereferenced && (b.pointer || b.kind == counter) {
		r.repoint(b, path, op, value)
		return false
	}
	if p, ok := r.adopt(path, 0); ok && (p.level == levelField || p.written || !p.external) {
		if p.level == levelField {
			r.assignField(p, op, value)
		} else {
			r.assign(p, value)
		}
		return true
	}
	if source, ok := r.descValue(value); ok && value.At(0) != "&" {
		if p, ok := r.adopt(path, source.level); ok && p.level == source.level {
			r.copy(p, source)
			return true
		}
		r.refuseUntracked(span{}, path, value)
		return true
	}
	if p, ok := r.locate(path); ok && (value.IsGroup("{") || !p.unproven && p.level < levelTargets) {
		r.assign(p, value)
		return true
	}
	r.refuseUntracked(span{}, path, value)
	if value.IsGroup("{") && (value.Len() == 2 || value.Len() == 3 && value.At(1) == "0") {
		r.noteZeroed(path)
	}
	return false
}

// repoint handles an assignment to a pointer itself.
func (r *reader) repoint(b *binding, path span, op string, value span) {
	r.modify(path)
	p, ok := r.locate(value)
	switch {
	case !ok:
	case op == "=" && b.region == r.region && b.branch == r.branch():
		b.kind, b.place = desc, p
	default:
		b.kind = lost
	}
}

// refuseUntracked fails if an assignment that reaches no known desc sets what
// can only be a blend field. before is what the path is a member of, with its dot.
func (r *reader) refuseUntracked(before, path, value span) {
	member, designator := before.Len() > 0, before.Len() == 1
	f, isField := draft.FieldNamed(path.At(path.Len() - 1))
	root, _ := r.lookup(bare(path.Slice(0, path.Next(0))))
	var refuse bool
	switch {
	case root != nil && (root.kind == lost || root.kind == descArray):
		refuse = true
	case !isField || root != nil && root.kind == unrelated:
	case designator:
		refuse = f == draft.RenderTargetWriteMask
	default:
		refuse = path.Find(renderTarget) < path.Len() || isDirect3DName(value.At(0)) && (member || path.Len() > 1)
	}
	if refuse {
		draft.Fail(path.Line(0), "it is not known which desc %s is part of: set the fields through a variable of the desc's type", draft.Quote(spell(path)))
	}
}
