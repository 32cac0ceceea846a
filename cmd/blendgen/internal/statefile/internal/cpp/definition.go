package cpp

import (
	"cmp"

	"github.com/blendgen/blendgen/cmd/blendgen/internal/statefile/internal/ctoken"
	"github.com/blendgen/blendgen/cmd/blendgen/internal/statefile/internal/draft"
)

// function is the body being read. The code outside all functions counts as one.
type function struct {
	name    string
	returns descType
	start   int // offset; 0 outside all functions
	scope   *scope
	outer   []*object // declared outside it and changed in it
	adopted map[adoptedKey]*object
	zeroed  map[adoptedKey]cell
	lambda  int // offset of the lambda being read, or 0

	holders map[string][]loan  // by the variable or member that may keep a reference
	loans   map[string][]*loan // to code that is not given a desc, by key
	reach   []string           // the keys of what it, or the lambda being read, may change
	gotos   map[string]int     // the offset of the first to each label
	pipelines

	// The offsets of the latest code that may use a desc without naming it: a call
	// without arguments or a return, and the call of a lambda.
	unseenUse, lambdaCall int
}

func newFunction(name string) *function {
	return &function{
		name: name, adopted: map[adoptedKey]*object{}, zeroed: map[adoptedKey]cell{},
		holders: map[string][]loan{}, loans: map[string][]*loan{allDescs: nil}, gotos: map[string]int{},
	}
}

// body returns where the function, or the lambda being read in it, starts.
func (fn *function) body() int { return max(fn.start, fn.lambda) }

// definition reads braces that are no initialiser.
func (r *reader) definition(head, body span) {
	open := head.Find("(")
	record := min(head.Find("struct"), head.Find("class"), head.Find("union"))
	tag, _ := head.Cut(":")
	last := tag.At(tag.Len() - 1)
	if last == "final" {
		last = tag.At(tag.Len() - 2)
	}
	switch {
	case head.Find("enum") < head.Len() && last != ")":
		r.guard(body, func() { r.enumeration(last, record < head.Len(), body) })
	case last == "namespace" || head.At(0) == "extern" && head.Len() == 2:
		r.statements(body)
	case head.Find("namespace") < head.Len():
		r.qualified(last, func() { r.statements(body) })
	case record < head.Len() && last != ")":
		r.qualified(last, func() {
			r.scope.class = true
			for i := tag.Len(); i < head.Len(); i++ { // the base classes
				r.mask(head.At(i))
			}
			r.hide(body) // a member is in scope above its declaration too
			r.statements(body)
		})
	case open == head.Len():
		r.block(body)
	case r.function.start > 0 && !r.scope.class: // catch, or a macro that stands for a loop
		r.guard(head, func() { r.expression(head, user{}) })
		r.within(conditional, "block", head.Line(0), func() {
			r.hide(head.Inner(open))
			r.statements(body)
		})
	default:
		fn := newFunction(head.At(open - 1))
		for i := range open - 1 {
			if typ, ok := r.typeAt(head, i); ok {
				fn.returns = typ
			}
		}
		r.functionBody(fn, head, body)
	}
}

func (r *reader) functionBody(fn *function, head, body span) {
	outer := r.function
	fn.start, r.function = head.Offset(0)+1, fn
	r.within(functionBody, "", head.Line(0), func() {
		fn.scope = r.scope
		signature, initializers := head.Cut(":")
		r.mask(head.At(head.Find("(") - 3))
		r.parameters(fn.name, signature, true)
		r.guard(initializers, func() { r.expression(initializers, user{}) })
		r.statements(body)
		r.here = head
		for _, o := range fn.outer {
			r.finish(o)
		}
	})
	r.noteReach(fn.name, fn.reach...)
	r.function = outer
}

// parameters notes what a function may do to each of its arguments, and in a definition binds them.
func (r *reader) parameters(function string, signature span, definition bool) {
	for i := 0; i < signature.Len(); i = signature.Next(i) {
		if signature.At(i) != "(" {
			continue
		}
		r.here = signature.From(i)
		n := 0
		for text := range signature.Inner(i).Split(",") {
			d, named := r.specifiers(text)
			b, p, a := binding{kind: d.kind, pointer: d.pointer}, parameter{function, n}, reads
			if n++; !d.constant && (d.pointer || d.reference || d.rest.At(0) == "[") {
				b.parameter, a = &p, unknown
			}
			if *r.mentions.of(function) > 1 {
				r.access[p] = max(r.access[p], a)
			}
			switch {
			case !definition:
			case !named:
				r.hide(text)
			case d.typ.level != 0:
				b.kind, b.place = desc, r.create(r.scope, d.identifier, d.typ).fromElsewhere().root()
				b.place.parameter = b.parameter
				fallthrough
			default:
				r.bind(d.identifier, b)
			}
		}
	}
}

// lambda reads the lambda that s starts with, and returns its length, or 0. name is its variable, or "".
func (r *reader) lambda(s span, name string) int {
	const longestHead = 16
	for i, n := s.Next(0), 0; i < s.Len() && n < longestHead && s.At(i) != "="; i, n = s.Next(i), n+1 {
		if s.At(i) != "{" {
			continue
		}
		here, fn := r.here, r.function
		returns, outer, reach := fn.returns, fn.lambda, fn.reach
		fn.returns, fn.lambda, fn.reach = descType{}, s.Offset(0), nil
		r.within(conditional, "lambda", s.Line(0), func() {
			for capture := range s.Inner(0).Split(",") {
				if variable, value := capture.Cut("="); value.Len() > 0 {
					r.bindUnknown(variable, value)
				}
			}
			r.parameters(name, s.Slice(0, i), true)
			r.statements(s.Inner(i))
		})
		r.noteReach(name, fn.reach...)
		r.here, fn.returns, fn.lambda, fn.reach = here, returns, outer, remember(reach, fn.reach...)
		return s.Next(i)
	}
	return 0
}

func (r *reader) returnStatement(value span) {
	fn := r.function
	p, ok := r.descValue(value)
	if value.IsGroup("{") && fn.returns.level != 0 {
		p, ok = r.temporary(fn.returns).root(), true
		r.assign(p, value)
	}
	if !ok {
		r.expression(value, user{})
	} else if p.name = cmp.Or(p.name, fn.name); p.whole() && !p.blank {
		r.use(p.object, user{})
	}
	if fn.lambda == 0 {
		fn.unseenUse = value.Offset(0)
	}
}

func (r *reader) enumeration(tag string, scoped bool, body span) {
	enumerate := func() {
		next := binding{kind: number}
		for item := range body.Split(",") {
			if _, value := item.Cut("="); value.Len() > 0 {
				v, err := ctoken.Evaluate(value, r.operand)
				if next = (binding{kind: number, value: ctoken.Value{N: v.N}}); err != nil {
					next.kind = unrelated
				}
			}
			if item.Branch(0) != r.branch() { // this and the later ones depend on an #if
				next.kind = unrelated
			}
			next.fault = cmp.Or(next.fault, item.Included(0, 0))
			r.bind(item.At(0), next)
			next.value.N++
		}
	}
	r.qualified(draft.Clip(tag), enumerate)
	if !scoped {
		enumerate()
	}
}
