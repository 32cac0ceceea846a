package cpp

import (
	"cmp"
	"slices"

	"github.com/blendgen/blendgen/cmd/blendgen/internal/statefile/internal/draft"
	"github.com/blendgen/blendgen/spec"
)

// emit makes a state of o as it is now, which is left out if it has a fault. It
// returns the state, or nil if that is the last one of o again.
func (r *reader) emit(o *object, to user) *draft.State {
	changed := o.pending
	if o.pending = false; !changed {
		o.line, o.at = r.line(), r.offset()
	}
	if o.refusals > mostLoans { // every name that a message can hold has been given
		return nil
	}
	var d *draft.Desc
	var loans []*loan
	s := &draft.State{Name: o.name, Line: o.line}
	fault := draft.Try(func() {
		d = r.resolve(o, func(l *loan, needed bool) bool {
			// A function that made a state of the desc may be given it again.
			again := l.name == to.name && (!changed || mayCreate(to.name) || l.place.object != o) && !l.blamed
			last := to == scopeEnd && l.remote && l.at >= o.changedAt // the call is then what uses the desc
			if !again && !last && needed && !slices.Contains(loans, l) {
				loans = append(loans, l)
			}
			return !again && !last
		})
		*s = d.State(o.name, o.line)
	})
	if d == nil { // a field is unknown whatever is trusted
		loans = slices.DeleteFunc(loans, func(l *loan) bool { return l.made == nil })
	}
	if len(loans) > 0 {
		o.refusals++
		if lent := r.blameLoans(o, loans); d != nil {
			fault = lent
		}
	}
	r.found.Note(fault)
	s.Fault = fault
	a := attachmentState{s, o, r.function, o.typ.api == vulkan && makesPipeline(to.name)}
	for i := 0; a.bound && i < len(r.function.settings); i++ {
		r.apply(r.function.settings[i], a)
	}
	switch same := s.Targets != nil && o.last.Equal(*s); {
	case same && s.Fault == nil && (a.bound || o.typ.api != vulkan):
		o.last.Fault = nil
		return nil
	case same, o.last != nil && s.Fault != nil && !changed:
		return nil
	}
	s.Offset, r.results, o.last = o.at, append(r.results, s), s
	if o.typ.api == vulkan {
		r.attached, r.function.hasAttachments = append(r.attached, a), true
	}
	return s
}

// sound reports whether o would make a state.
func (r *reader) sound(o *object) bool {
	return draft.Try(func() { r.resolve(o, nil).State("", o.line) }) == nil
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
	case o.part || o.unproven || onlyCleared || !o.pending || r.isUnused(o):
	case !o.copied:
		r.emit(o, scopeEnd)
	case !r.sound(o): // a half-filled template is no fault, but a field that is not known is
		r.found.Note(draft.Try(func() { r.resolve(o, nil) }))
	case !o.scratch || !o.local: // a scratch desc gives only its copies
		r.emit(o, scopeEnd)
	}
	o.pending = o.pending && !o.copied
}

// resolve returns the fields of o, and fails if one that is in use is in doubt.
// It gives the loans of those fields to report, which may be nil, and says whether one counts.
func (r *reader) resolve(o *object, report func(l *loan, needed bool) bool) *draft.Desc {
	d := &draft.Desc{D3D11: o.typ.api != direct3D12 && o.typ.api != vulkan}
	// Code that fills a desc from elsewhere seldom mentions these switches: they may stay unset.
	optional := func(f draft.Field) bool {
		return f == draft.LogicOpEnable || f == draft.AlphaToCoverageEnable || f == draft.IndependentBlendEnable && !slices.Contains(o.touched[1:], true)
	}
	read := func(slot int, f draft.Field, needed bool) (on bool) {
		c := o.cell(o.typ.slotOf(slot, f), f)
		why := r.doubt(c)
		absent := f == draft.LogicOpEnable && o.typ.api == direct3D11 // unless an #if sets it
		switch {
		case !o.typ.has(f):
			return false
		case why == nil && (needed || c.value != 0):
			d.Set(slot, f, o.typ.direct3DValue(f, c.value), int(c.line))
			on = c.value != 0
		case why == nil, !needed, why.kind == unset && optional(f), why.kind == changed && absent:
		case !f.PerTarget() && (why.kind == changed || why.kind == unclear):
			panic(why.fault(draft.Quote(o.name), why.line))
		default:
			panic(why.fault(o.typ.fieldName(f), cmp.Or(int(c.line), why.line, o.line)))
		}
		if report != nil && needed && !absent && (why == nil || why.line != 0) {
			for _, l := range r.loans(o, c) {
				report(l, true)
			}
		}
		return on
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
			for _, f := range allTargetFields { // it gets no kernel, but a whole desc has what it started with
				c := o.cell(o.typ.slotOf(slot, f), f)
				if r.doubt(c) == nil {
					d.Set(slot, f, c.value, int(c.line))
				}
				if several && d.Unsure == nil && o.typ.has(f) && report != nil &&
					(r.doubt(c) != nil || slices.ContainsFunc(r.loans(o, c), func(l *loan) bool { return report(l, false) })) {
					d.Unsure = draft.Faultf(o.line, "target %d of %s is not known: set its fields, or write the desc with -desc", slot, draft.Quote(o.name))
				}
			}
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
