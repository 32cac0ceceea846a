package cpp

import (
	"cmp"
	"slices"

	"github.com/blendgen/blendgen/cmd/blendgen/internal/statefile/internal/draft"
	"github.com/blendgen/blendgen/spec"
)

// emit makes a state of o as it is now, unless that was its last state too. A
// desc that cannot be read gives a fault, and a state without targets. It returns
// the new state, or nil.
func (r *reader) emit(o *object, to user) *draft.State {
	changed := o.pending
	if o.pending = false; !changed {
		o.line, o.at = r.line(), r.offset()
	}
	s := draft.State{Name: o.name, Line: o.line}
	var caveats []*caveat
	s.Fault = draft.Try(func() {
		d := r.resolve(o, func(c *caveat) {
			// A function that made a state of the desc may be given it again.
			again := c.name == to.name && (!changed || mayCreate(to.name) || c.place.object != o)
			if (!again || c.heeded) && !slices.Contains(caveats, c) {
				caveats = append(caveats, c)
			}
		})
		read := d.State(o.name, o.line)
		for _, c := range caveats {
			r.heed(c, o, to)
		}
		s = read
	})
	if r.found.Note(s.Fault); o.last.Equal(s) && (s.Fault == nil || !changed) || !changed && s.Fault != nil && o.last != nil {
		return nil
	}
	s.Offset, r.results, o.last = o.at, append(r.results, &s), &s
	return o.last
}

// heed warns that a state of o rests on c. It fails instead if a holder such as a
// builder has acted, and the desc now goes to something else.
func (r *reader) heed(c *caveat, o *object, to user) {
	if c.heeded = true; c.called && c.name != to.name {
		fault := changedBy(user{name: c.holder}, c.line).fault(draft.Quote(o.name), c.line)
		if c.made != nil {
			c.made.Fault = fault
		}
		panic(fault)
	}
	r.found.Note(c.warning(o))
}

// sound reports whether o would make a state.
func (r *reader) sound(o *object) bool {
	return draft.Try(func() { r.resolve(o, func(*caveat) {}).State("", o.line) }) == nil
}

// use handles code that takes o as a finished state. It returns the new state, or nil.
func (r *reader) use(o *object, to user) *draft.State {
	if o.written && !o.unproven && (o.pending || o.writer == r.function) && (!to.indirect || r.sound(o)) {
		return r.emit(o, to)
	}
	return nil
}

// finish handles the end of the code that can change o.
func (r *reader) finish(o *object) {
	onlyCleared := o.blank && (o.typ.level == levelPipeline || o.member || o.external || o.copied || o.last != nil)
	switch {
	case o.part || o.unproven || onlyCleared || !o.pending:
	case !o.copied:
		r.emit(o, user{})
	case !r.sound(o): // a half-filled template is no fault, but a field that is not known is
		r.found.Note(draft.Try(func() { r.resolve(o, func(*caveat) {}) }))
	case !o.scratch || !o.local: // a scratch desc gives only its copies
		r.emit(o, user{})
	}
	o.pending = o.pending && !o.copied
}

// resolve returns the fields of o, and fails if one that is in use is in doubt.
// It reports the caveats of those fields.
func (r *reader) resolve(o *object, report func(*caveat)) *draft.Desc {
	d := &draft.Desc{D3D11: o.typ.api != direct3D12 && o.typ.api != vulkan}
	// Direct3D 11 has no logic op, so code that fills a desc from elsewhere
	// seldom mentions these switches: they may stay unset.
	optional := func(f draft.Field, why *region) bool {
		return why.kind == unset && (f == draft.LogicOpEnable || f == draft.AlphaToCoverageEnable ||
			f == draft.IndependentBlendEnable && !slices.Contains(o.touched[1:], true))
	}
	read := func(slot int, f draft.Field, needed bool) bool {
		c := o.cell(o.typ.slotOf(slot, f), f)
		if caveat := r.caveat(o, c); caveat != nil && needed && o.typ.has(f) {
			report(caveat)
		}
		switch why := r.doubt(c); {
		case !o.typ.has(f):
		case why == nil && (needed || c.value != 0):
			d.Set(slot, f, o.typ.direct3DValue(f, c.value), int(c.line))
			return c.value != 0
		case why != nil && needed && !optional(f, why):
			if !f.PerTarget() && why.kind == unclear {
				panic(why.fault(draft.Quote(o.name), why.line))
			}
			panic(why.fault(o.typ.fieldName(f), cmp.Or(int(c.line), why.line, o.line)))
		}
		return false
	}
	read(0, draft.AlphaToCoverageEnable, true)
	touched, independent := o.touched, read(0, draft.IndependentBlendEnable, true)
	if o.typ.api == direct3D10 {
		if touched, independent = r.direct3D10Slots(o); independent {
			d.Set(0, draft.IndependentBlendEnable, 1, o.line)
		}
	}
	several := independent && slices.Contains(touched[:], true)
	for slot := range touched {
		if several && !touched[slot] || !several && slot > 0 {
			continue
		}
		d.Touch(slot)
		blends, logic := read(slot, draft.BlendEnable, true), read(slot, draft.LogicOpEnable, true)
		for f := draft.SrcBlend; f <= draft.BlendOpAlpha; f++ {
			read(slot, f, blends)
		}
		read(slot, draft.LogicOp, logic)
		read(slot, draft.RenderTargetWriteMask, true)
	}
	return d
}

// direct3D10Slots returns the targets that o writes to, and whether they differ.
// Direct3D 10 has no IndependentBlendEnable to say so.
func (r *reader) direct3D10Slots(o *object) (used [spec.MaxRenderTargets]bool, differ bool) {
	for slot := range used {
		unlike := false
		for _, f := range direct3D10Columns {
			c := o.cell(slot, f)
			used[slot] = used[slot] || o.touched[slot] && (c.value != 0 || r.doubt(c) != nil)
			unlike = unlike || c.value != o.cell(0, f).value || r.doubt(c) != nil
		}
		differ = differ || slot > 0 && used[slot] && unlike
	}
	return used, differ
}
