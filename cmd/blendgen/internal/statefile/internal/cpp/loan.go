package cpp

import (
	"cmp"
	"math"
	"slices"

	"github.com/blendgen/blendgen/cmd/blendgen/internal/statefile/internal/draft"
)

// user is what an expression's value goes to. The zero value is an operator that reads it.
type user struct {
	name     string // of the function, type or variable, for -trust
	holder   string // the variable or member that may keep a reference to the value
	access   access
	indirect bool // the value is no argument of a call
	address  bool // it gets the value's address
}

var (
	assigner = user{name: "=", access: writes}
	scopeEnd = user{indirect: true}
)

func (u user) byAddress() user {
	u.address = u != user{}
	return u
}

func (r *reader) trusts(u user) bool { return u.access != writes && r.found.Trust.Has(u.name) }

func heldBy(holder string) user {
	return user{name: holder, holder: holder, access: unknown, indirect: true}
}

// loan records that code which is not read may have changed some fields. They keep
// their values, so that a state has the same number with -trust as without.
type loan struct {
	user
	place    place // that it was given, if any
	line     int
	from, at int          // it reaches the fields that were set between these offsets; from is a goto's
	remote   bool         // nothing shows that it knows of the desc
	made     *draft.State // for that user, who may as well have filled the desc in
	blamed   bool         // a state was left out for it
	body     int          // of the function or lambda, if it stands for a change below a copy

	before, latest *chain // of the last call of after, so that neighbouring cells share a chain
}

// chain is the loans of a cell, of which no two have one name.
type chain struct {
	*loan
	earlier *chain
}

const mostLoans = 64 // that are kept for a cell: any two make it unknown

func (l *loan) after(earlier *chain) *chain {
	if l.latest == nil || l.before != earlier {
		l.before, l.latest = earlier, &chain{l, earlier}
		for c, n := earlier, 1; c != nil; c, n = c.earlier, n+1 {
			if c.name == l.name && c.remote == l.remote || n == mostLoans {
				l.latest = earlier
			}
		}
	}
	return l.latest
}

func (c cell) lent(loans ...*loan) cell {
	for _, l := range loans {
		c.loans = l.after(c.loans)
	}
	return c
}

func (p place) lend(l *loan) {
	p.update(func(_ int, _ draft.Field, old cell) cell { return old.lent(l) })
}

// Code that is not given a desc reaches it by a key: one of these, the desc's
// name after a dot, or a path that leads to it.
const (
	allDescs = ""
	members  = "this"
	globals  = "::"
)

// watch keeps the loans to keys from here on.
func (fn *function) watch(keys []string) {
	for _, key := range keys {
		fn.loans[key] = slices.Clip(fn.loans[key])
	}
}

// unseenCode handles code that may set the fields of the descs with this key.
func (r *reader) unseenCode(key string, l loan) {
	if list, watched := r.function.loans[key]; watched && !r.trusts(l.user) {
		l.at, l.line, l.remote = r.offset(), cmp.Or(l.line, r.line()), key == members || key == globals
		r.function.loans[key] = append(list[max(0, len(list)-mostLoans):], &l)
	}
}

// variable tells a desc from all others, in either walk of the file.
type variable struct {
	name     string
	declared int
}

// noteLateChange records a change of p, which a function or a lambda above has copied.
func (r *reader) noteLateChange(p place) {
	key, l := variable{p.name, p.declared.Offset(0)}, loan{user: user{name: p.name}, place: p, line: r.line(), at: r.offset(), body: r.function.body()}
	if len(r.late[key]) == mostLoans { // one then stands for all
		l.place, l.at, l.body, r.late[key] = p.root(), math.MaxInt, math.MaxInt, nil
	}
	r.late[key], r.guessed = append(r.late[key], l), true
}

// whenCopied returns o as the code at hand finds it: code further down may have run first.
func (r *reader) whenCopied(o *object) *object {
	fn, declared := r.function, o.declared.Offset(0)
	if declared >= fn.lambda && (declared >= fn.start || o.writer == fn) {
		return o
	}
	o.copiedLater = true
	then := *o
	for _, l := range r.late[variable{o.name, declared}] {
		if l.place.object = &then; l.at > r.offset() && l.body != fn.body() && !r.trusts(l.user) {
			l.place.lend(&l)
		}
	}
	return &then
}

// loans returns what may have changed a cell of o since it was set.
func (r *reader) loans(o *object, c cell) (list []*loan) {
	for link := c.loans; link != nil; link = link.earlier {
		list = append(list, link.loan)
	}
	since := func(key string, at int) {
		for _, l := range r.function.loans[key] {
			if l.from <= at && at < l.at && !o.constant {
				list = append(list, l)
			}
		}
	}
	since(allDescs, max(int(c.at), min(o.declared.Offset(0), o.firstChange)))
	for i := 0; i < len(o.keys) && o.writer == r.function; i++ {
		since(o.keys[i], max(int(c.at), o.firstChange))
	}
	return list
}

// blameLoans leaves out the states that were made for loans, and returns the fault of one that rests on them.
func (r *reader) blameLoans(o *object, loans []*loan) *draft.Fault {
	slices.SortStableFunc(loans, func(a, b *loan) int { return a.at - b.at })
	var names []string
	for _, l := range loans {
		names = append(names, l.name)
	}
	format := "%s may be changed by %s: set its fields after that, or add %s if that leaves it alone"
	if loans[0].from > 0 {
		format = "%s depends on the goto to %s: write one desc for each case, or add %s if no state is made after that jump"
	} else if loans[0].body > 0 {
		format = "%s is a copy of %s, which this line may change first: set its fields after the copy, or add %s if the copy comes first"
	}
	fault := draft.Faultf(loans[0].line, format, draft.Quote(o.name), draft.Quote(names[0]), draft.TrustFlag(names...))
	if i := slices.IndexFunc(loans, func(l *loan) bool { return l.access == writes }); i >= 0 {
		fault = changedBy(changed, names[i], 0).fault(draft.Quote(o.name), loans[i].line)
	}
	for _, l := range loans {
		if l.blamed, r.guessed = true, true; l.made != nil {
			l.made.Fault = fault
		}
	}
	r.found.Note(fault)
	return fault
}

// pass handles a desc, a part of one or a field on its way to a user. A whole desc becomes a state.
func (r *reader) pass(p place, to user) {
	if to.access == writes {
		r.noteWrite(p.parameter)
	}
	if p.typ.api == vulkan && p.whole() && isCreateInfo(to.name) {
		for _, o := range p.candidates() {
			r.addSetting(attachments, r.here.Slice(0, 0), o)
		}
		return
	}
	if p.offered = p.offered || p.whole(); to == (user{}) || p.external && !p.written {
		return
	}
	if p.whole() && p.vague == nil && p.lastUser == to && to.access == unknown && (to.holder == "" || r.function.holders[to.holder] != nil) {
		return // nothing new
	}
	creating := !to.indirect && to.access != writes && mayCreate(to.name)
	if p.vague != nil && to.access != writes { // any element and any target may be meant
		for _, o := range p.candidates() {
			if creating && p.whole() {
				r.pass(o.root(), to)
			} else {
				r.lend(o.root(), to, nil)
			}
		}
		return
	}
	if p.constant {
		to.access = reads
	}
	var made *draft.State
	switch {
	case to.access == writes && !p.blank:
		r.forget(p, changedBy(changed, to.name, r.line()))
		return
	case to.access == writes:
		r.forget(p, changedBy(unset, to.name, r.line()))
		p.pending = !p.whole()
	case p.blank && to.access == unknown && !to.indirect && !creating && (p.level < levelField || to.address) && !r.trusts(to):
		r.change(p) // it is filled in, most likely
		p.pending = !p.whole()
	case p.whole() && (creating || !p.blank):
		made = r.use(p.object, to)
	}
	if r.lend(p, to, made); p.whole() {
		p.lastUser = to
	}
}

// lend gives p to a user, for whom a state may have been made.
func (r *reader) lend(p place, to user, made *draft.State) {
	if to.access < unknown || p.constant {
		return
	}
	p.lastUser = user{}
	l := loan{user: to, place: p, line: r.line(), at: r.offset(), made: made}
	if holders := r.function.holders; to.holder != "" && len(holders[to.holder]) < longestArray {
		holders[to.holder] = append(holders[to.holder], l)
	}
	if !r.trusts(to) {
		p.lend(&l)
		r.guessed = true
	}
}

// notePath handles a possible change to something that is no known desc, but may lead to one.
// by is the function, or "" for an assignment.
func (r *reader) notePath(path span, by string) {
	key := spell(bare(path))
	if key == allDescs || key == members {
		return
	}
	r.unseenCode(key, loan{user: user{name: cmp.Or(by, key)}})
	for _, l := range r.function.holders[key] {
		if by != "" && !r.found.Trust.Has(by) {
			l.place.lend(&loan{user: user{name: by}, place: l.place, line: r.line(), at: r.offset(), remote: true})
		}
	}
}

// writeThrough handles an assignment to path, which may start with a parameter or a holder.
func (r *reader) writeThrough(path span, dereferenced bool) {
	path = bare(path)
	b, length := r.lookup(path)
	if b != nil && length == path.Len() && (dereferenced || !b.pointer) {
		r.noteWrite(b.parameter)
	}
	reference := b != nil && b.kind != unrelated // and not an object that was made from the desc
	last := path.At(path.Len() - 1)
	for n := 1; len(r.function.holders) > 0 && n <= min(path.Len(), longestAdopted); n++ {
		for _, l := range r.function.holders[spell(path.Slice(0, n))] {
			if n == path.Len() && (dereferenced || reference && !l.address) || n < path.Len() && (draft.IsField(last) || oneOf(last, "]", blendState)) {
				why := changedBy(changed, l.name, l.line)
				if r.forget(l.place, why); l.made != nil {
					l.made.Fault = why.fault(draft.Quote(l.made.Name), l.line)
					r.found.Note(l.made.Fault)
				}
			}
		}
	}
}
