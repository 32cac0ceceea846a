package cpp

import (
	"cmp"

	"github.com/blendgen/blendgen/cmd/blendgen/internal/statefile/internal/draft"
)

func (r *reader) statements(s span) {
	for {
		for _, include := range s.Includes(0, 0) {
			if r.here = s; r.function.start > 0 {
				r.unseenCode(allDescs, loan{user: user{name: include.Name}, line: include.Line})
			}
		}
		if s.Len() == 0 {
			return
		}
		s = r.statement(s)
	}
}

func (r *reader) block(s span) {
	defer r.leaveTo(r.region) // the last case of a switch
	r.scoped(func() { r.statements(s) })
}

// statement reads the statement that s starts with, and returns the rest.
func (r *reader) statement(s span) span {
	if r.here = s; s.At(0) == "{" {
		r.block(s.Inner(0))
		return s.From(s.Next(0))
	}
	draft.CheckNesting(s.Line(0), r.depth)
	r.depth++
	defer func() { r.depth-- }()
	switch keyword := s.At(0); keyword {
	case "if":
		return r.ifStatement(s)
	case "else": // of an if that a macro or an #if hides
		return r.guarded(conditional, s, 1)
	case "switch":
		return r.guarded(switchBody, s, s.Next(1))
	case "while":
		return r.guarded(loop, s, s.Next(1))
	case "for":
		return r.forStatement(s)
	case "do":
		return r.doStatement(s)
	case "case", "default":
		if r.region != nil && r.region.kind == switchCase {
			r.leaveTo(r.region.parent)
		}
		r.enter(switchCase, "case", s.Line(0))
		_, rest := s.Cut(":")
		return rest
	case "break", "continue":
		r.jump(keyword)
		return s.From(1)
	case "goto":
		r.function.gotos[s.At(1)] = cmp.Or(r.function.gotos[s.At(1)], s.Offset(1))
		return s.From(2)
	case "return", "co_return", "co_yield":
		value, rest := s.From(1).Cut(";")
		r.guard(value, func() { r.returnStatement(value) })
		return rest
	case "template":
		return r.template(s)
	case "try", "__try":
		return r.tryStatement(s)
	}
	if s.IsName(0) && s.At(1) == ":" {
		if from := r.function.gotos[s.At(0)]; from > 0 {
			r.unseenCode(allDescs, loan{user: user{name: s.At(0)}, from: from})
		}
		return s.From(2)
	}
	return r.simpleStatement(s)
}

// tryStatement reads the block of a try. The code after its handlers may have
// skipped part of it, if it has a call and a handler goes on.
func (r *reader) tryStatement(s span) span {
	body, rest, goesOn := s.Inner(1), s.From(s.Next(1)), false
	for h := rest; h.At(0) == "catch"; h = h.From(h.Next(h.Next(1))) {
		handler := h.Inner(h.Next(1))
		goesOn = goesOn || min(handler.Find("return"), handler.Find("throw"), handler.Find("exit"), handler.Find("abort")) == handler.Len()
	}
	r.within(conditional, "try", s.Line(0), func() {
		if r.region.certainUpTo = body.Offset(body.Len()); goesOn {
			r.region.certainUpTo = body.Offset(body.Find("("))
		}
		r.statements(body)
	})
	return rest
}

// template passes over the parameters of a template, and reads what follows if they hide a constant.
func (r *reader) template(s span) span {
	end := max(angleEnd(s, 1), 1)
	rest := s.From(end)
	r.scoped(func() {
		if r.hide(s.Slice(2, end)); r.scope.names != nil {
			r.scope.class = r.scope.parent.class
			rest = r.statement(rest)
		}
	})
	return rest
}

// guarded reads a keyword, its condition, and the statement that starts at token body.
func (r *reader) guarded(kind regionKind, s span, body int) (rest span) {
	head := s.Slice(0, body)
	r.scoped(func() {
		for part := range head.Inner(head.Find("(")).Split(";") {
			if variable, over := part.Cut(":"); kind == loop && over.Len() > 0 && part.Find("?") == part.Len() {
				r.guard(over, func() { r.bindUnknown(variable, over) })
			} else {
				r.plain(part)
			}
		}
		r.within(kind, s.At(0), s.Line(0), func() { rest = r.statement(s.From(body)) })
	})
	return rest
}

// ifStatement takes a chain of else-ifs as one level of nesting.
func (r *reader) ifStatement(s span) span {
	outer := r.region
	defer r.leaveTo(outer)
	for {
		line, condition := s.Line(0), 1
		if r.here = s; s.At(1) == "constexpr" {
			condition++
		}
		if s = r.guarded(conditional, s, s.Next(condition)); s.At(0) != "else" {
			return s
		}
		if s.At(1) != "if" {
			return r.guarded(conditional, s, 1)
		}
		if s = s.From(1); r.region == outer {
			r.enter(conditional, "if", line)
		}
	}
}

// simpleStatement reads up to a semicolon, or to the end of the body of a
// function, class or namespace.
func (r *reader) simpleStatement(s span) span {
	var assigns, parameters, initializers, record bool
	for i := 0; i < s.Len(); i = s.Next(i) {
		switch text := s.At(i); text {
		case ";":
			r.plain(s.Slice(0, i))
			return s.From(i + 1)
		case "if", "else", "for", "while", "do", "switch", "case", "return", "break", "continue", "goto", "template":
			if !oneOf(s.At(i-1), ".", "->", "::") { // a macro without a semicolon came first
				r.plain(s.Slice(0, i))
				return s.From(i)
			}
		case "=":
			assigns = assigns || s.At(i-1) != "operator"
		case "(":
			parameters = true
		case ",":
			parameters = initializers
		case ":":
			initializers = parameters && !record
		case "struct", "class", "union", "enum", "namespace":
			_, elaborated := r.typeAt(s, i+1)
			record = !elaborated || oneOf(s.At(i+2), "{", ":")
		case "{":
			named := s.IsName(i-1) || oneOf(s.At(i-1), "]", ">")
			ends := oneOf(s.At(s.Next(i)), ";", ",")
			if !assigns && (!named || record || !initializers && (parameters || !ends)) {
				r.definition(s.Slice(0, i), s.Inner(i))
				return s.From(s.Next(i))
			}
		}
	}
	r.plain(s)
	return s.From(s.Len())
}

// plain reads a declaration or an expression.
func (r *reader) plain(s span) {
	if s.Len() == 0 {
		return
	}
	r.here = s
	r.guard(s, func() {
		open := s.Find("(")
		typed := s.IsName(open-2) || oneOf(s.At(open-2), "*", "&", ">")
		if open < s.Find("=") && (r.scope.class || typed && (r.function.start == 0 || s.At(open+1) == "const")) { // a prototype
			r.parameters(s.At(open-1), s.Slice(open, s.Next(open)), false)
			if r.here = s; !r.scope.class {
				r.noteReach(s.At(open-1), globals)
			} else if s.At(s.Next(open)) == "const" {
				r.noteReach(s.At(open - 1))
			}
		}
		if !r.declaration(s) {
			r.expression(s, user{})
		}
	})
}

// guard runs f, which reads s. If that fails, the descs that s mentions are unknown,
// but for constants that were complete before.
func (r *reader) guard(s span, f func()) {
	scope, region, function, unrolled, depth := r.scope, r.region, r.function, r.unrolled, r.depth
	fault := draft.Try(func() {
		if r.isVulkan {
			r.noteSettings(s)
		}
		f()
	})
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
			list = append(list, b.place.candidates()...)
		}
		if b.kind != desc || r.here.Implies(r.branch(), b.branch) {
			break
		}
	}
	return list
}

// angleEnd returns the index after the template arguments that open at i, or 0.
func angleEnd(s span, i int) int {
	if s.At(i) != "<" {
		return 0
	}
	for depth := 0; i < s.Len() && !oneOf(s.At(i), ";", "{", "template"); i = s.Next(i) {
		switch text := s.At(i); text {
		case "<":
			depth++
		case ">", ">>":
			if depth -= len(text); depth <= 0 {
				return i + 1
			}
		}
	}
	return 0
}
