package cpp

import (
	"strings"

	"github.com/blendgen/blendgen/cmd/blendgen/internal/statefile/internal/draft"
)

// user is what an expression's value goes to. The zero value is an operator that reads it.
type user struct {
	name     string // of the function, type or variable
	holder   string // the variable or member that may keep a reference to the value
	access   access
	indirect bool // the value is no argument of a call
	address  bool // it gets the value's address
}

func (u user) byAddress() user {
	u.address = u != user{}
	return u
}

func (u user) String() string {
	if strings.Contains(u.name, " ") {
		return u.name
	}
	return draft.Quote(u.name)
}

var assigner = user{name: "the assignment here", access: writes}

func heldBy(holder string) user {
	return user{name: holder, holder: holder, access: unknown, indirect: true}
}

// caveat marks fields that a user may have changed. They are read all the same, with a warning.
type caveat struct {
	user
	place  place // that it was given, if any
	line   int
	made   *draft.State // for that user
	heeded bool         // a state rests on it
	called bool         // a method of the holder has run for its effect
}

// pass handles a desc, a part of one or a field on its way to a user. A whole desc becomes a state.
func (r *reader) pass(p place, to user) {
	if to.access == writes {
		r.noteWrite(p.parameter)
	}
	switch last := p.cell(0, draft.BlendEnable).caveat; {
	case to == user{}, p.external && !p.written:
		return
	case last != nil && last.user == to && last.place.object == p.object && p.whole() && !last.heeded && !p.pending && to.holder == "": // nothing new
		return
	case p.typ.api == vulkan && p.whole() && isCreateInfo(to.name):
		r.function.attached = remember(r.function.attached, p.object)
		return
	}
	creating := !to.indirect && to.access != writes && mayCreate(to.name)
	if p.constant {
		to.access = reads
	}
	c := &caveat{user: to, place: p, line: r.line()}
	switch {
	case to.access == writes && !p.blank:
		r.overwrite(c)
		return
	case to.access == writes, p.blank && to.access >= unknown && !to.indirect && !creating && (p.level < levelField || to.address):
		r.forget(p, doubtful(unset, c.line, changedBy(to, c.line).what))
		p.pending = !p.whole()
	case p.whole() && p.vague == nil && (creating || !p.blank):
		c.made = r.use(p.object, to)
	}
	if to.access == reads {
		return
	}
	if to.holder != "" && len(r.function.holders[to.holder]) < longestArray {
		r.function.holders[to.holder] = append(r.function.holders[to.holder], c)
	}
	r.guessed = r.guessed || to.access == unknown
	if p.mark(c); p.vague != nil && !creating { // so any other element or target may be meant
		r.found.Note(c.warning(p.object))
	}
}

func (c *caveat) warning(o *object) *draft.Fault {
	if c.access == declaredConst {
		return nil
	}
	return draft.Faultf(c.line, "%s may be changed by %v, and is read as if it were not: check that, or show that it is const", draft.Quote(o.name), c.user)
}

func (p place) mark(c *caveat) {
	p.update(func(_ int, _ draft.Field, old cell) cell {
		old.caveat = c
		return old
	})
}

// overwrite handles a user that the file shows changing what it was given.
func (r *reader) overwrite(c *caveat) {
	if c.made != nil {
		c.made.Fault = changedBy(c.user, c.line).fault(draft.Quote(c.made.Name), c.line)
		r.found.Note(c.made.Fault)
	}
	r.forget(c.place, changedBy(c.user, c.line))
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
	_, inDesc := draft.FieldNamed(last)
	for n := 1; len(r.function.holders) > 0 && n <= min(path.Len(), longestAdopted); n++ {
		for _, c := range r.function.holders[spell(path.Slice(0, n))] {
			if n == path.Len() && (dereferenced || reference && !c.address) || n < path.Len() && (inDesc || oneOf(last, "]", blendState)) {
				r.overwrite(c)
			}
		}
	}
}

// caveat returns what may have changed a cell of o, or nil.
func (r *reader) caveat(o *object, c cell) *caveat {
	if fn := r.function; !o.constant && max(int(c.at), o.declared.Offset(0)) < fn.unseenAt {
		return fn.unseen
	}
	return c.caveat
}

// unseenCode handles code that may set any field without naming its desc.
func (r *reader) unseenCode(what string, line int) {
	r.function.unseen, r.function.unseenAt = &caveat{user: user{name: what, access: unknown, indirect: true}, line: line}, r.offset()
}

// guard runs f, which reads s. If that fails, the descs that s mentions are unknown,
// but for constants that were complete before.
func (r *reader) guard(s span, f func()) {
	scope, region, function, unrolled, depth := r.scope, r.region, r.function, r.unrolled, r.depth
	fault := draft.Try(f)
	if fault == nil {
		return
	}
	for r.scope != scope {
		r.leaveScope()
	}
	r.leaveTo(region)
	r.function, r.unrolled, r.depth = function, unrolled, depth
	r.found.Note(fault)
	for i := range s.Len() {
		mentioned := r.descsNamed(s.At(i))
		for _, word := range s.Macro(i) {
			mentioned = append(mentioned, r.descsNamed(word)...)
		}
		if o, _ := r.adoptedAt(s.Slice(i, i+pathLength(s.Slice(i, i+longestAdopted)))); o != nil {
			mentioned = append(mentioned, o)
		}
		for _, o := range mentioned {
			if !o.constant || !o.written || o.declared.Offset(0) >= r.offset() {
				r.forget(o.root(), blame(fault))
			}
		}
	}
}

// descsNamed returns the descs that a name may stand for, under any #if.
func (r *reader) descsNamed(identifier string) (list []*object) {
	for b := r.names[identifier]; b != nil; b = b.shadowed {
		if list = append(list, b.elements...); b.kind == desc {
			list = append(list, b.place.object)
		}
		if b.kind != desc || r.here.Implies(r.branch(), b.branch) {
			break
		}
	}
	return list
}
