package cpp

import (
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

	exit, exitLine int // of the latest return
	gotos          map[string]jump
	skipped        jump // what a goto may have passed over
}

type jump struct{ from, to, line int }

func (fn *function) noteGoto(s span) {
	if fn.gotos == nil {
		fn.gotos = map[string]jump{}
	}
	if _, ok := fn.gotos[s.At(1)]; !ok {
		fn.gotos[s.At(1)] = jump{from: s.Offset(0), line: s.Line(0)}
	}
}

func (fn *function) noteLabel(s span) {
	j, ok := fn.gotos[s.At(0)]
	if !ok {
		return
	}
	if fn.skipped.to == 0 || j.from < fn.skipped.from {
		fn.skipped = j
	}
	fn.skipped.to = s.Offset(0)
}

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
		r.enumeration(last, record < head.Len(), body)
	case last == "namespace" || head.At(0) == "extern" && head.Len() == 2:
		r.statements(body)
	case head.Find("namespace") < head.Len():
		r.qualified(last, func() { r.statements(body) })
	case record < head.Len() && last != ")":
		r.qualified(last, func() {
			r.scope.class = true
			r.statements(body)
		})
	case open == head.Len():
		r.block(body)
	case r.function.start > 0 && !r.scope.class: // catch, or a macro that stands for a loop
		r.expression(head, "")
		r.within(conditional, "block", head.Line(0), func() { r.statements(body) })
	default:
		fn := &function{name: head.At(open - 1)}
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
		r.parameters(fn.name, signature)
		r.expression(initializers, "")
		r.statements(body)
		r.here = head
		for _, o := range fn.outer {
			r.finish(o)
		}
	})
	r.function = outer
}

// parameters binds the parameters of a function, and notes whether it can
// change a desc that it is given.
func (r *reader) parameters(function string, signature span) {
	for i := 0; i < signature.Len(); i = signature.Next(i) {
		if signature.At(i) != "(" {
			continue
		}
		r.here = signature.From(i)
		for parameter := range signature.Inner(i).Split(",") {
			d, ok := r.specifiers(parameter)
			switch {
			case !ok:
			case d.typ.level == 0:
				r.bind(d.identifier, binding{kind: d.otherKind()})
			default:
				r.bind(d.identifier, binding{kind: desc, pointer: d.pointer, place: r.createExternal(r.scope, d.identifier, d.typ).root()})
				readOnly, seen := r.readOnly[function]
				r.readOnly[function] = (readOnly || !seen) && (d.constant || !d.pointer && !d.reference)
			}
		}
	}
}

// lambda reads the lambda that s starts with, and returns its length, or 0.
func (r *reader) lambda(s span) int {
	const longestHead = 16
	for i, n := s.Next(0), 0; i < s.Len() && n < longestHead && s.At(i) != "="; i, n = s.Next(i), n+1 {
		if s.At(i) != "{" {
			continue
		}
		here, fn := r.here, r.function
		returns, exit := fn.returns, fn.exit
		fn.returns = descType{}
		r.within(conditional, "lambda", s.Line(0), func() {
			r.parameters("", s.Slice(0, i))
			r.statements(s.Inner(i))
		})
		r.here, fn.returns, fn.exit = here, returns, exit
		return s.Next(i)
	}
	return 0
}

func (r *reader) returnStatement(value span) {
	fn := r.function
	if value.IsGroup("{") && fn.returns.level != 0 {
		o := r.temporary(fn.returns)
		r.assign(o.root(), value)
		r.returnDesc(o.root())
	} else if p, ok := r.descValue(value); ok {
		r.returnDesc(p)
	} else {
		r.expression(value, "")
	}
	fn.exit, fn.exitLine = value.Offset(0), value.Line(0)
}

func (r *reader) returnDesc(p place) {
	if p.name == "" {
		p.name = r.function.name
	}
	if p.whole() && !p.blank {
		r.use(p.object)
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
			r.bind(item.At(0), next)
			next.value.N++
		}
	}
	r.qualified(draft.Clip(tag), enumerate)
	if !scoped {
		enumerate()
	}
}
