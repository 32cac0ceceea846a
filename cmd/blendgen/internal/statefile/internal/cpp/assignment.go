package cpp

import (
	"slices"
	"strings"

	"github.com/blendgen/blendgen/cmd/blendgen/internal/statefile/internal/draft"
)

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
	r.writeThrough(path, dereferenced)
	b, n := r.lookup(path)
	switch alone := b != nil && n == path.Len() && !dereferenced; {
	case alone && b.kind == number: // no constant can be assigned to, so a declaration that hides it was missed
		r.hide(path)
	case alone && (b.pointer || b.kind == counter):
		return r.repoint(b, path, op, value)
	}
	if p, ok := r.adopt(path, 0, direct3D12); ok && (p.level == levelField || p.written || !p.external) {
		if p.level == levelField {
			r.assignField(p, op, value)
		} else {
			r.assign(p, value)
		}
		if p.unproven {
			r.noteOwnType(path)
		}
		return true
	}
	if source, ok := r.descValue(value); ok && op == "=" && value.At(0) != "&" && source.level != levelTargets {
		if p, ok := r.adopt(path, source.level, source.typ.api); ok && p.level == source.level {
			r.copy(p, source)
		} else {
			r.untracked(span{}, path, value)
		}
		return true
	}
	if p, ok := r.locate(path); ok && (value.IsGroup("{") || !p.unproven && p.level < levelTargets) {
		r.assign(p, value)
		return true
	}
	r.untracked(span{}, path, value)
	delete(r.function.zeroed, r.adoptedKey(path))
	if value.IsGroup("{") && (value.Len() == 2 || value.Len() == 3 && value.At(1) == "0") {
		r.noteZeroed(path)
	}
	return false
}

// repoint handles a change to a pointer itself or to a loop counter, and reports
// whether the pointer now leads to the desc that value names.
func (r *reader) repoint(b *binding, path span, op string, value span) bool {
	if b.kind == counter {
		b.kind = lost
		draft.Fail(path.Line(0), "the loop changes its counter %s, so its slots are not known: write them out", draft.Quote(path.At(0)))
	}
	p, ok := r.locate(value)
	certain := op == "=" && b.region == r.region && b.branch == r.branch()
	if b.kind == desc && !certain { // it may still lead into its desc
		r.pass(b.place.root(), heldBy(path.At(0)).byAddress())
	}
	if ok && certain {
		b.kind, b.place = desc, p
	} else if ok || b.kind == desc {
		b.kind = lost
	}
	return ok && certain
}

// untracked handles an assignment that reaches no known desc, and fails if it sets
// what can only be a blend field. If a dot precedes path, before holds the tokens
// up to that dot: "Get()." for a member of a result, or "." for a designator.
func (r *reader) untracked(before, path, value span) {
	member, designator := before.Len() > 0, before.Len() == 1
	f, isField := draft.FieldNamed(path.At(path.Len() - 1))
	root, _ := r.lookup(bare(path.Slice(0, path.Next(0))))
	if isField {
		r.otherPath(path, assigner)
	}
	var refuse bool
	switch {
	case root != nil && (root.kind == lost || root.kind == descArray):
		refuse = true
	case !isField || root != nil && root.kind == unrelated:
	case designator:
		refuse = f == draft.RenderTargetWriteMask
	default:
		refuse = path.Find(renderTarget) < path.Len() || direct3DName.MatchString(value.At(0)) && (member || path.Len() > 1)
	}
	if refuse {
		draft.Fail(path.Line(0), "it is not known which desc %s is part of: set the fields through a variable of the desc's type", draft.Quote(spell(path)))
	}
	r.notePath(path, "")
	r.noteOwnType(path)
}

// noteOwnType points out an assignment to what looks like the source factor of
// a struct that is not read.
func (r *reader) noteOwnType(path span) {
	field := strings.ToLower(strings.ReplaceAll(draft.Clip(path.At(path.Len()-1)), "_", ""))
	if !oneOf(field, "srcblend", "sourceblend", "srcblendfactor", "srccolorblendfactor", "srccolorblend", "srcfactorrgb", "srccolorfactor") {
		return
	}
	line := path.Line(0)
	if root, _ := r.lookup(path); root != nil && root.parameter == nil {
		line = root.line
	}
	r.found.Note(draft.Faultf(line, "%s is set in a struct whose type and defaults are not known: write state text, as in Name=SRC_ALPHA,INV_SRC_ALPHA", draft.Quote(spell(path))))
}
