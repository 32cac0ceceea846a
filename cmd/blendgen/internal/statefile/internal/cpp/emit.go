package cpp

import (
	"cmp"
	"slices"

	"github.com/blendgen/blendgen/cmd/blendgen/internal/statefile/internal/draft"
)

// emit makes a state of o as it is now, unless that was its last state too.
func (r *reader) emit(o *object) {
	if !o.pending {
		o.line, o.at = r.line(), r.offset()
	}
	s := r.resolve(o).State(o.name, o.line)
	o.pending = false
	if last := o.last; last != nil && last.Independent == s.Independent &&
		last.AlphaToCoverage == s.AlphaToCoverage && slices.Equal(last.Targets, s.Targets) {
		return
	}
	o.last = &s
	r.results = append(r.results, result{s, o.at})
}

// use handles code that takes o as a finished state.
func (r *reader) use(o *object) {
	if o.written && !o.unproven && (o.pending || o.writer == r.function) {
		r.emit(o)
	}
}

// finish handles the end of the code that can change o.
func (r *reader) finish(o *object) {
	onlyCleared := o.blank && (o.typ.level == levelPipeline || o.member || o.external || o.copied || o.last != nil)
	if !o.pending || o.part || o.unproven || onlyCleared {
		return
	}
	if o.exit != 0 {
		draft.Fail(o.exit, "%s is changed before and after this return, so it is not a constant: write one desc for each case", draft.Quote(o.name))
	}
	if o.copied {
		_ = draft.Try(func() { r.emit(o) }) // a fault that matters shows in the copy
		o.pending = false
		return
	}
	r.emit(o)
}

// resolve returns the fields of o, and fails if one that is in use is in doubt.
func (r *reader) resolve(o *object) *draft.Desc {
	d := &draft.Desc{D3D11: o.typ.d3d11}
	// Direct3D 11 has no logic op, so code that fills a desc from elsewhere
	// seldom mentions these switches: they may stay unset.
	optional := func(f draft.Field, why *region) bool {
		return why.kind == elsewhere && (f == draft.LogicOpEnable || f == draft.AlphaToCoverageEnable ||
			f == draft.IndependentBlendEnable && !slices.Contains(o.touched[1:], true))
	}
	read := func(slot int, f draft.Field, inUse bool) bool {
		c := o.cells[slot][f]
		why := r.doubt(c)
		switch {
		case why == nil:
			d.Set(slot, f, c.value, int(c.line))
			return c.value != 0
		case inUse && !optional(f, why):
			cause, fix := why.explain()
			draft.Fail(cmp.Or(int(c.line), why.line, o.line), "%v %s: %s", f, cause, fix)
		}
		return false
	}
	read(0, draft.AlphaToCoverageEnable, true)
	independent := read(0, draft.IndependentBlendEnable, true)
	several := independent && slices.Contains(o.touched[:], true)
	for slot, touched := range o.touched {
		if several && !touched || !several && slot > 0 {
			continue
		}
		d.Touch(slot)
		blends := read(slot, draft.BlendEnable, true)
		logic := !o.typ.noLogic && read(slot, draft.LogicOpEnable, true)
		for f := draft.SrcBlend; f <= draft.BlendOpAlpha; f++ {
			read(slot, f, blends)
		}
		read(slot, draft.LogicOp, logic)
		read(slot, draft.RenderTargetWriteMask, true)
	}
	return d
}
