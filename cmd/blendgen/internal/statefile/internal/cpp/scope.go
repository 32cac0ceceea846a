package cpp

import (
	"cmp"
	"hash/maphash"
	"slices"
	"strings"

	"github.com/blendgen/blendgen/cmd/blendgen/internal/statefile/internal/ctoken"
	"github.com/blendgen/blendgen/cmd/blendgen/internal/statefile/internal/draft"
)

type bindingKind uint8

const (
	unrelated bindingKind = iota // of a type that is not Direct3D's
	untyped                      // auto, and of unknown type
	number
	counter // of a loop that is being unrolled
	desc    // a variable, reference or pointer
	lost    // may refer to a desc, and it is not known which
	descArray
	typeName
)

// binding is what a name stands for.
type binding struct {
	kind               bindingKind
	value              ctoken.Value
	fault              *draft.Fault // of code that uses the value
	unset              *region      // why the elements of an array are not known, if not because they come from elsewhere
	local              bool         // of a function
	parameter          *parameter   // through which a caller's value can be changed
	place              place
	elements           []*object
	typ                descType
	pointer, reference bool
	constant           bool // of a typedef: what it is or leads to is const
	line               int
	branch             ctoken.Branch
	region             *region
	scope              *scope
	shadowed           *binding
}

type scope struct {
	parent  *scope
	class   bool
	names   []string
	objects []*object
}

// scoped runs f in a new scope, and then finishes the objects of that scope.
func (r *reader) scoped(f func()) {
	r.scope = &scope{parent: r.scope}
	f()
	here := r.here
	for _, o := range r.scope.objects {
		r.here = o.declared
		r.finish(o)
	}
	r.here = here
	r.leaveScope()
}

func (r *reader) leaveScope() {
	for _, n := range r.scope.names {
		if outer := r.names[n].shadowed; outer != nil {
			r.names[n] = outer
		} else {
			delete(r.names, n)
		}
	}
	r.scope = r.scope.parent
}

// qualified runs f in the scope of a namespace, class or enum, whose names stay
// reachable as qualifier::name.
func (r *reader) qualified(qualifier string, f func()) {
	const longest = 200 // keeps the cost of a member independent of the file's size
	members := map[string]*binding{}
	r.scoped(func() {
		r.mask(qualifier)
		f()
		for _, n := range r.scope.names {
			if !strings.Contains(n, "::") && len(qualifier) < longest {
				members[n] = r.names[n]
			}
		}
	})
	for identifier, b := range members {
		if b.kind > untyped {
			r.insert(qualifier+"::"+identifier, b) // no scope holds b any longer
		}
		if r.isConstant(identifier) && !slices.Contains(r.masks[qualifier], identifier) && len(r.masks[qualifier]) < longest {
			r.masks[qualifier] = append(r.masks[qualifier], identifier)
		}
	}
}

func (r *reader) isConstant(identifier string) bool {
	b := r.names[identifier]
	return b != nil && b.kind == number
}

// mask declares again the members of a class or namespace that have the name of an
// outer constant, for code that is in that class but is written outside its braces.
func (r *reader) mask(qualifier string) {
	for _, identifier := range r.masks[qualifier] {
		r.bind(identifier, *cmp.Or(r.names[qualifier+"::"+identifier], &binding{}))
	}
}

// hide makes unknown the constants that s may declare anew, in a way that is not understood.
func (r *reader) hide(s span) {
	inValue := false
	for i := 0; i < s.Len(); i = s.Next(i) {
		text := s.At(i)
		if end := angleEnd(s.Slice(0, i+longestAdopted), i); end > 0 { // template arguments declare nothing
			i = end - 1
		}
		inValue = text == "=" || inValue && text != "," && text != ";"
		if !inValue && oneOf(s.At(i+1), "", ",", ";", "=", "{", ">") && r.isConstant(text) {
			r.bind(text, binding{})
		}
	}
}

// mentions counts how often each name of a file occurs, up to 2, so that a name
// which is never used takes no memory. It is indexed by hash: a collision only
// makes a name seem more frequent.
type mentions []uint8

var seed = maphash.MakeSeed()

func countMentions(s span) mentions {
	m := make(mentions, min(4*s.Len()+1, 1<<24))
	for i := range s.Len() {
		if s.IsName(i) {
			count := m.of(s.At(i))
			*count = min(*count+1, 2)
		}
	}
	return m
}

func (m mentions) of(identifier string) *uint8 {
	return &m[maphash.String(seed, identifier)%uint64(len(m))]
}

func (r *reader) isLocal() bool { return r.function.start > 0 && !r.scope.class }

// bind leaves out what is declared and never used, which is most of a large header.
func (r *reader) bind(identifier string, meaning binding) {
	if meaning.kind <= number && *r.mentions.of(identifier) < 2 {
		return
	}
	b := meaning
	b.branch, b.region, b.line, b.local = r.branch(), r.region, r.line(), r.isLocal()
	r.insert(identifier, &b)
}

func (r *reader) insert(n string, b *binding) {
	b.scope, b.shadowed, r.names[n] = r.scope, r.names[n], b
	if old := b.shadowed; old != nil && old.scope == r.scope && old.kind <= number {
		b.shadowed = old.shadowed // nothing can reach the old one again
		return
	}
	r.scope.names = append(r.scope.names, n)
}

// lookup returns the binding of the name that s starts with, or nil, and the
// number of tokens in the name.
func (r *reader) lookup(s span) (*binding, int) {
	length := 1
	for s.At(length) == "::" && s.IsName(length+1) {
		length += 2
	}
	n := s.At(length - 1)
	if length > 1 {
		n = s.At(length-3) + "::" + n
	}
	b := r.names[n]
	if b == nil || b.branch == 0 || s.Implies(s.Branch(0), b.branch) {
		return b, length
	}
	switch {
	case b.kind == number:
		return nil, length
	case b.kind == desc && (b.pointer || b.place.name != s.At(length-1)):
		return &binding{kind: lost}, length
	}
	return b, length
}
