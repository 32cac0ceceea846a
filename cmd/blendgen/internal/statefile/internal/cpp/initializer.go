package cpp

import (
	"slices"

	"github.com/blendgen/blendgen/cmd/blendgen/internal/statefile/internal/ctoken"
	"github.com/blendgen/blendgen/cmd/blendgen/internal/statefile/internal/draft"
	"github.com/blendgen/blendgen/spec"
)

// descValue returns the desc, or the part of one, that s names or constructs.
func (r *reader) descValue(s span) (place, bool) {
	s = unbracketed(s)
	typ, ok := r.typeAt(s, 0)
	arguments := s.From(1)
	if s.At(0) == "(" { // a cast, or a compound literal of C
		typ, ok = r.typeAt(s, s.Next(0)-2)
		arguments = s.From(s.Next(0))
	}
	if !ok || !arguments.IsGroup("{") && !arguments.IsGroup("(") {
		p, ok := r.locate(s)
		return p, ok && p.level < levelColumn
	}
	if arguments.At(0) == "(" && arguments.Len() > 2 {
		arguments = arguments.Inner(0)
	}
	p := r.temporary(typ).root()
	if arguments.Len() == 2 && !arguments.IsName(1) {
		r.change(p)
		p.blank = true
	} else {
		r.assign(p, arguments)
	}
	return p, true
}

// assign gives p the value s.
func (r *reader) assign(p place, s span) {
	if p.level == levelField {
		r.assignField(p, "=", s)
		return
	}
	draft.Check(s.Included(0, s.Len()))
	r.checkBranch(s, "the value of "+draft.Quote(p.name))
	if inner := s.Inner(0); s.IsGroup("{") && isDefault(inner) {
		s = inner
	}
	switch {
	case s.IsGroup("{"):
		r.assignList(p, s.Inner(0))
	case isDefault(s) && p.level == levelDesc:
		r.change(p)
		p.touched = [spec.MaxRenderTargets]bool{}
		p.update(func(_ int, f draft.Field, old cell) cell { return r.store(p.object, old, f.Default(), s.Line(0)) })
	default:
		source, ok := r.descValue(s)
		if ok && source.level == p.level {
			r.copy(p, source)
			return
		}
		if !ok {
			r.expression(s, user{})
		}
		r.forget(p, comesFrom(draft.Quote(spell(s)), s.Line(0)))
	}
}

// assignField leaves a field unknown if its value is. That is a fault only once the field is in use.
func (r *reader) assignField(p place, op string, s span) {
	p.unproven = p.unproven && !p.typ.isNamedIn(spell(s))
	r.borrowed = nil
	var value uint32
	if fault := draft.Try(func() { value = r.fieldValue(p, op, s) }); fault != nil {
		r.expression(s, user{})
		r.forget(p, blame(fault))
		return
	}
	r.change(p)
	p.update(func(_ int, _ draft.Field, old cell) cell {
		return r.store(p.object, old, value, s.Line(0)).lent(r.borrowed...)
	})
	p.touched[p.slot] = p.touched[p.slot] || p.field.PerTarget()
}

func (r *reader) fieldValue(p place, op string, s span) uint32 {
	line, field := s.Line(0), p.typ.fieldName(p.field)
	r.checkBranch(s, field)
	draft.Check(s.Included(0, s.Len()))
	if p.typ.api == direct3D11 && r.branch() == 0 && !slices.Contains(fieldsWithoutLogic, p.field) && p.field.PerTarget() {
		draft.Fail(line, "the structs of Direct3D 11.0 have no %s: use D3D11_BLEND_DESC1", field)
	}
	if p.field.Kind() == draft.Op {
		for _, m := range spec.Modes() {
			if name := m.Info().Vulkan; name != "" && name == s.At(s.Len()-1) {
				draft.Fail(line, "%s is an advanced op, which is a blend mode and no state: write Name=mode.%v", name, m)
			}
		}
	}
	v := ctoken.FieldValue(p.field, field, s, r.operand)
	if op != "=" {
		old := p.cell(p.slot, p.field)
		if why := r.doubt(old); why != nil {
			panic(why.fault(field, line))
		}
		r.borrowed = append(r.borrowed, r.loans(p.object, old)...)
		var ok bool
		if v, ok = ctoken.Apply(op[:len(op)-1], ctoken.Value{N: int64(old.value)}, v); !ok {
			draft.Fail(line, "%s is out of range after %s: assign a constant", field, op)
		}
		if g := r.region; g != nil && g.kind == loop && !g.certain {
			draft.Fail(line, "%s is not a constant, as %s may run any number of times: assign a constant", field, op)
		}
	}
	if p.typ.api == vulkan && !isVulkanValue(p.field, v.N) {
		draft.Fail(line, "%s is %d, which is no %v of core Vulkan: write its name", field, v.N, p.field.Kind())
	}
	return p.field.Fit(line, v.N)
}

// checkBranch refuses a part of a statement that is under an #if of its own.
func (r *reader) checkBranch(s span, what string) {
	if s.Len() > 0 && s.Branch(0) != r.branch() {
		draft.Fail(s.Line(0), "%s %s", what, dependsOnIf)
	}
}

// assignList builds the value aside, as the list may read the fields of p.
func (r *reader) assignList(p place, list span) {
	o := r.temporary(p.typ)
	value := place{object: o, level: p.level, field: p.field}
	if list.Len() > 1 || list.Len() == 1 && !oneOf(list.At(0), "0", "NULL", "nullptr") {
		r.members(value, &list, true)
	}
	o.name = ""
	r.copy(p, value)
	if o.written && !o.pending && p.whole() { // all of it came from a named desc
		p.pending, p.last = false, o.last
	}
}

// child returns member n of p, in the order of declaration.
func (p place) child(n int) (place, bool) {
	fields := p.typ.members(p.level)
	if p.typ.api == direct3D11 && p.level == levelTarget {
		fields = fieldsWithoutLogic
	}
	switch {
	case p.isArray():
		p.level, p.slot = p.level+1, n
		return p, n < spec.MaxRenderTargets
	case p.hasTargets() && n == len(fields):
		p.level = levelTargets
		return p, true
	case n >= len(fields):
		return p, false
	}
	return p.at(fields[n]), true
}

// members takes the values of p's members from the front of list. If the braces
// are not p's own, C has let them be left out, and p takes only what it needs.
func (r *reader) members(p place, list *span, own bool) {
	if p.level == levelPipeline {
		r.pipelineMembers(p, *list)
		return
	}
	for n := 0; list.Len() > 0; n++ {
		item, rest := list.Cut(",")
		if oneOf(item.At(0), ".", "[") {
			if !own {
				return
			}
			n, *list = r.designated(p, item), rest
			continue
		}
		next, ok := p.child(n)
		switch {
		case !ok && own:
			draft.Fail(item.Line(0), "%s has no field to go to: check the number and order of the values", draft.Quote(spell(item)))
		case !ok:
			return
		case item.IsGroup("{") || !r.placeValue(p, next, item, n == 0 && own && rest.Len() == 0):
			if next.level != levelField && !item.IsGroup("{") {
				r.members(next, list, false)
				continue
			}
			r.assign(next, item)
		}
		*list = rest
	}
}

// placeValue copies item if it is a desc that fits next, or, as the only item, p.
func (r *reader) placeValue(p, next place, item span, only bool) bool {
	source, ok := r.descValue(item)
	switch {
	case !ok:
		return false
	case only && source.level == p.level:
		next = p
	case source.level == levelTarget && next.level == levelTargets:
		return false
	case source.level != next.level:
		draft.Fail(item.Line(0), "%s does not fit here: check the number and order of the values", draft.Quote(spell(item)))
	}
	r.checkBranch(item, draft.Quote(spell(item)))
	r.copy(next, source)
	return true
}

// designated reads ".member = value" or "[index] = value", and returns the
// number of the member of p, after which plain values go on.
func (r *reader) designated(p place, item span) int {
	const none = 1 << 20 // past every member: only another designator may follow
	path, value := item.Cut("=")
	if value.Len() == 0 {
		path, value = item.Slice(0, item.Find("{")), item.From(item.Find("{"))
	}
	target, ok := r.follow(p, path)
	if !ok {
		r.expression(value, user{})
		return none
	}
	r.checkBranch(item, draft.Quote(spell(path)))
	r.assign(target, value)
	for n := 0; p.level != levelPipeline; n++ {
		next, ok := p.child(n)
		if !ok {
			break
		}
		if next.level == target.level && next.slot == target.slot && next.field == target.field {
			return n
		}
	}
	return none
}

func (r *reader) pipelineMembers(p place, list span) {
	const position = 7 // of BlendState in D3D12_GRAPHICS_PIPELINE_STATE_DESC
	n := 0
	for item := range list.Split(",") {
		if item.At(0) == "." {
			r.designated(p, item)
			continue
		}
		blend := place{object: p.object, level: levelDesc}
		switch {
		case item.Len() == list.Len() && r.placeValue(p, blend, item, true):
		case n > position:
		case item.Branch(0) != r.branch() || n > 0 && !item.IsGroup("{") && !item.IsName(0) || n > 0 && oneOf(item.At(0), "NULL", "nullptr"):
			draft.Fail(item.Line(0), "BlendState cannot be found among these values: name it, as in .BlendState = ...")
		case n == position:
			r.assign(blend, item)
		}
		n++
	}
}
