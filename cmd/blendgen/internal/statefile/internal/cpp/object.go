package cpp

import (
	"cmp"
	"slices"

	"github.com/blendgen/blendgen/cmd/blendgen/internal/statefile/internal/ctoken"
	"github.com/blendgen/blendgen/cmd/blendgen/internal/statefile/internal/draft"
	"github.com/blendgen/blendgen/spec"
)

const maxObjects = 200_000

// cell is a field's value, and where it was set.
type cell struct {
	value    uint32
	line, at int32
	branch   ctoken.Branch
	region   *region
	loans    *chain
}

// row holds the fields of one target, and in slot 0 also those of the whole desc.
// A row never changes, so equal neighbours share one, which keeps a large file small.
type row [draft.IndependentBlendEnable + 1]cell

var zeroRow row

// object is a variable of a desc type, or a temporary.
type object struct {
	name     string
	typ      descType
	declared span
	constant bool
	external bool // its contents come from outside the code at hand
	member   bool // of a class
	local    bool // of a function
	unproven bool // its type is not known, and may not be Direct3D's

	parameter *parameter // that it is reached through
	keys      []string   // by which code can reach it without being given it
	array     []*object  // that it is an element of

	rows    [spec.MaxRenderTargets]*row // nil is a row of zeros
	touched [spec.MaxRenderTargets]bool

	written     bool         // the file sets some of it
	pending     bool         // changed since it last became a state
	blank       bool         // nothing but zeroed
	copied      bool         // since the last change, so it may be a half-filled template
	copiedLater bool         // by a function or a lambda, which is read where it is written
	scratch     bool         // it was changed after it had been copied
	origin      *object      // that all of it was copied from, in the last change
	part        bool         // copied into a larger desc since the last change
	writer      *function    // of the last change
	offered     bool         // to code that may make a Vulkan pipeline of it unseen
	lastUser    user         // since the last change
	refusals    int          // how often it was left out since then
	firstChange int          // the offset of the first change by writer
	changedAt   int          // the offset of the last change
	line        int          // where the pending state starts in the file
	at          int          // the offset of the same place
	last        *draft.State // the latest that was made of it
}

// place is an object or a part of one.
type place struct {
	*object
	level level
	slot  int
	field draft.Field
	vague *draft.Fault // why the element or the slot is not known
}

func (o *object) root() place { return place{object: o, level: o.typ.level} }

// candidates returns the objects that p may be in.
func (p place) candidates() []*object {
	if p.vague != nil && p.array != nil {
		return p.array
	}
	return []*object{p.object}
}

// whole reports whether p holds all blend fields of its object.
func (p place) whole() bool { return p.level <= max(p.typ.level, levelDesc) }

// isArray reports whether p holds one element for each target.
func (p place) isArray() bool { return p.level == levelTargets || p.level == levelColumn }

func (o *object) cell(slot int, f draft.Field) cell { return cmp.Or(o.rows[slot], &zeroRow)[f] }

// update replaces each cell in p by what next makes of it.
func (p place) update(next func(slot int, f draft.Field, old cell) cell) {
	first, last, fields := p.slot, p.slot, allTargetFields
	if p.level < levelTarget || p.level == levelColumn {
		first, last = 0, spec.MaxRenderTargets-1
	}
	if p.level >= levelColumn {
		fields = []draft.Field{p.field}
	}
	for slot := first; slot <= last; slot++ {
		cells := *cmp.Or(p.rows[slot], &zeroRow)
		for _, f := range fields {
			cells[f] = next(slot, f, cells[f])
		}
		if slot == 0 && p.level < levelTargets {
			for _, f := range descFields {
				cells[f] = next(0, f, cells[f])
			}
		}
		if slot > 0 && cells == *cmp.Or(p.rows[slot-1], &zeroRow) {
			p.rows[slot] = p.rows[slot-1]
		} else {
			kept := cells
			p.rows[slot] = &kept
		}
	}
}

func (p place) fill(c cell) { p.update(func(int, draft.Field, cell) cell { return c }) }

// temporary returns a zeroed object that no scope holds.
func (r *reader) temporary(typ descType) *object {
	return &object{typ: typ, declared: r.here, firstChange: r.offset(), blank: true}
}

// create returns a zeroed object that lives as long as s.
func (r *reader) create(s *scope, name string, typ descType) *object {
	r.objects++
	r.limit(r.objects, maxObjects, "blend descs")
	o := r.temporary(typ)
	o.name = name
	s.objects = append(s.objects, o)
	return o
}

var elsewhere = doubtful(unset, 0, "is not set here, and the desc comes from elsewhere: set it, or declare the desc with = {}")

// fromElsewhere makes the fields of a new object unknown.
func (o *object) fromElsewhere() *object {
	o.external, o.blank = true, false
	o.root().fill(cell{region: elsewhere})
	return o
}

// change notes that p is about to be written.
func (r *reader) change(p place) {
	draft.Check(p.vague)
	o, fn := p.object, r.function
	if r.noteWrite(o.parameter); o.copiedLater {
		r.noteLateChange(p)
	}
	if o.pending && o.writer == fn && !o.blank && !o.copied && !o.unproven {
		// The value lives on if it is that of a named desc which has not changed since.
		lost := o.origin == nil && (!o.local && fn.unseenUse > o.changedAt || fn.lambdaCall > o.changedAt && o.last != nil) ||
			o.origin != nil && !o.origin.copied && !o.local && p.whole()
		if lost && r.sound(o) {
			r.found.Note(draft.Faultf(r.line(), "%s is changed here, and what it held before gives no state: if that is one, write a desc for each", draft.Quote(o.name)))
		}
	}
	if !o.pending || o.writer != fn {
		o.line, o.at = r.line(), r.offset()
		if o.last == nil && !o.external && o.declared.Offset(0) >= fn.start {
			o.line, o.at = o.declared.Line(0), o.declared.Offset(0)
		}
	}
	if o.writer != fn {
		o.firstChange = r.offset()
		if o.declared.Offset(0) < fn.start {
			fn.outer = append(fn.outer, o)
		}
	}
	if name := "." + o.name; o.declared.Offset(0) < fn.lambda || slices.Contains(o.keys, name) {
		o.keys, fn.reach = remember(o.keys, name), remember(fn.reach, name)
	}
	fn.watch(o.keys)
	o.written, o.pending, o.writer, o.origin, o.changedAt = true, true, fn, nil, r.offset()
	o.lastUser, o.refusals = user{}, 0
	o.blank, o.copied, o.part, o.scratch = false, false, false, o.scratch || o.copied
}

func (r *reader) newCell(value uint32, line int) cell {
	return cell{value: value, line: int32(line), at: int32(r.offset()), branch: r.branch(), region: r.region}
}

// store returns what a cell becomes when it is given a value. Under a
// condition, storing the value it has changes nothing.
func (r *reader) store(o *object, c cell, value uint32, line int) cell {
	if c.value != value || r.doubt(c) != nil || r.loans(o, c) != nil {
		return r.newCell(value, line)
	}
	c.line = int32(line)
	return c
}

// forget handles a change that gives the fields of p unknown values.
func (r *reader) forget(p place, why *region) {
	r.change(p)
	p.update(func(slot int, f draft.Field, _ cell) cell {
		p.touched[slot] = p.touched[slot] || p.level >= levelTarget && f.PerTarget()
		return cell{line: int32(why.line), region: why}
	})
}

// copy assigns src to dst, which have the same level.
func (r *reader) copy(dst, src place) {
	if src.vague != nil {
		r.forget(dst, comesFrom("an element with a variable index", r.line()))
		return
	}
	blank, foreign := src.blank && (dst.whole() || dst.blank), src.external && !src.written
	r.change(dst)
	value := r.whenCopied(src.object)
	dst.update(func(slot int, f draft.Field, old cell) cell {
		from := value.cell(slot-dst.slot+src.slot, f)
		c := cell{line: from.line, region: r.doubt(from)}
		if c.region == nil {
			c = r.store(dst.object, old, from.value, int(from.line))
		}
		return c.lent(r.loans(src.object, from)...)
	})
	if dst.level == levelTarget {
		dst.touched[dst.slot] = !src.blank
	} else if dst.level < levelTarget || !src.blank {
		dst.touched = src.touched
	}
	dst.blank = blank
	if foreign && dst.whole() {
		dst.external, dst.written, dst.pending = true, false, false
	}
	if src.object == dst.object {
		return
	}
	if src.copied = true; dst.whole() && src.name != "" {
		dst.origin = src.object
	}
	src.part = src.part || src.typ.level == levelTarget && dst.typ.level != levelTarget && (!src.constant || src.local)
	// A pipeline that takes a named desc as it is adds no state of its own.
	if dst.typ.level == levelPipeline && src.typ.level == levelDesc && src.name != "" && src.written && dst.whole() && r.sound(src.object) {
		r.emit(src.object, user{})
		dst.pending, dst.last = false, src.last
	}
}
