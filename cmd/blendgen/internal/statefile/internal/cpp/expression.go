package cpp

import (
	"regexp"
	"strings"

	"github.com/blendgen/blendgen/cmd/blendgen/internal/statefile/internal/ctoken"
	"github.com/blendgen/blendgen/cmd/blendgen/internal/statefile/internal/draft"
)

func isAssignment(text string) bool {
	return strings.HasSuffix(text, "=") && oneOf(text, "=", "|=", "&=", "^=", "+=", "-=", "*=", "/=", "%=", "<<=", ">>=")
}

func isStep(text string) bool { return text == "++" || text == "--" }

// expression finds what s does to descs.
func (r *reader) expression(s span, to user) {
	for item := range s.Split(",") {
		outer := r.region
		for i := 0; i < item.Len(); {
			if text := item.At(i); r.region == outer && (text == "?" || text == "&&" || text == "||") {
				r.enter(conditional, text, item.Line(i))
			}
			i = r.term(item, i, to)
		}
		r.leaveTo(outer)
	}
}

// term reads the operand or operator at i, and returns the index after it.
func (r *reader) term(s span, i int, to user) int {
	rest, text := s.From(i), s.At(i)
	if !s.IsName(i) && s.Next(i) == i+1 {
		return i + 1
	}
	if _, ok := r.typeAt(s, i); ok && oneOf(s.At(i+1), "{", "(") {
		if p, _ := r.descValue(s.Slice(i, s.Next(i+1))); !p.blank && s.At(i+1) == "{" {
			r.use(p.object, user{})
		}
		if source, ok := r.locate(s.Inner(i + 1)); ok {
			source.copied = false // no variable takes its place as a state
		}
		return s.Next(i + 1)
	}
	r.macro(s, i)
	_, integer := ctoken.IntegerType(rest)
	afterOperand := s.IsName(i-1) || oneOf(s.At(i-1), ")", "]", ">")
	switch {
	case oneOf(text, "sizeof", "decltype", "alignof", "offsetof"):
		return s.Next(i + 1)
	case castLength(rest) > 0:
		i += castLength(rest)
		afterOperand, text = false, "("
	case integer > 0 && s.At(i+integer) == "(":
		r.expression(s.Inner(i+integer), user{})
		return s.Next(i + integer)
	case text == "[" && !afterOperand:
		if n := r.lambda(rest, ""); n > 0 {
			return i + n
		}
	case pathLength(rest) > 0 && (text != "(" || !afterOperand):
		return r.path(s, i, to)
	}
	switch {
	case text == "[":
		to = user{}
	case text == "(" && isChanged(s, i, s.Next(i)), setsField(s.From(s.Next(i))):
		to = assigner
	case text == "{" && to == user{}, text == "(" && oneOf(s.At(i-1), ")", "]", ">") && afterOperand:
		to = user{name: nameBefore(s, i), holder: to.holder, access: unknown, indirect: text == "{"}
	case text == "{":
		to.indirect = true
	}
	if isAddress(s, i) {
		to = to.byAddress()
	}
	r.expression(s.Inner(i), to)
	return s.Next(i)
}

// nameBefore returns the name of what the bracket at i calls or constructs, as well as tokens show that.
func nameBefore(s span, i int) string {
	s = s.Before(i, longestAdopted) // a comma between template arguments may have cut s short
	for j, open := s.Len()-1, 0; j >= 0 && !oneOf(s.At(j), ";", "{", "}"); j-- {
		if text := s.At(j); open <= 0 && s.IsName(j) {
			return text
		} else if text != "->" {
			open += strings.Count(text, ">") + strings.Count(text, "]") - strings.Count(text, "<") - strings.Count(text, "[")
		}
	}
	return "unnamed"
}

// noteElement points out an element that path adds to a vector of descs, unless it is a desc that is read.
func (r *reader) noteElement(path, element span) {
	if b := r.names[path.At(0)]; b != nil && b.typ.level != 0 && b.kind == unrelated && oneOf(path.At(2), "push_back", "emplace_back") && element.Len() > 0 {
		if _, typed := r.typeAt(element, 0); !typed && !r.isPlace(element) {
			r.found.Note(comesFrom(draft.Quote(spell(element)), 0).fault("an element of "+draft.Quote(path.At(0)), element.Line(0)))
		}
	}
}

// macro hands over the descs that an unexpanded macro at i mentions. One that
// stands for an if or a loop governs the rest of the statement.
func (r *reader) macro(s span, i int) {
	if s.SetsFields(i) {
		draft.Fail(s.Line(i), "the macro %s sets blend fields and cannot be expanded: write them out", draft.Quote(s.At(i)))
	}
	for _, word := range s.Macro(i) {
		if word == "break" || word == "continue" {
			r.jump(word)
		}
		for _, o := range r.descsNamed(word) {
			to := user{name: s.At(i), access: unknown, indirect: true}
			if after := s.From(s.Next(i + 1)); s.Assigns(i, word) || setsField(after) || isAssignment(after.At(0)) {
				to.access = writes
			}
			r.pass(o.root(), to)
		}
	}
	next := i + 1
	if s.At(next) == "(" {
		next = s.Next(next)
	}
	switch {
	case i > 0 || !s.IsName(next):
	case s.Governs(i):
		r.enter(conditional, "macro", s.Line(i))
	case r.descsNamed(s.At(next)) != nil && control.MatchString(s.At(i)) && !r.found.Trust.Has(s.At(i)):
		r.enter(conditional, "macro", s.Line(i))
		r.region.macro = s.At(i)
	}
}

// setsField reports whether s, which follows an operand, assigns to a blend field of that.
func setsField(s span) bool {
	end := pathLength(s.From(1))
	return oneOf(s.At(0), ".", "->") && draft.IsField(s.At(end)) && isAssignment(s.At(end+1))
}

// isChanged reports whether an operator writes to the operand from i to end.
func isChanged(s span, i, end int) bool {
	after := s.At(end)
	return isAssignment(after) || isStep(after) || oneOf(after, "and_eq", "or_eq", "xor_eq") || isStep(s.At(i-1)) || s.At(i-1) == ">>"
}

// isAddress reports whether the & before i takes an address.
func isAddress(s span, i int) bool {
	return s.At(i-1) == "&" && (!s.IsName(i-2) && !oneOf(s.At(i-2), ")", "]") || oneOf(s.At(i-3), "*", "LPVOID", "PVOID"))
}

// isComputed reports whether the number from i to end is the operand of an
// operator that only reads it. A & before it does not count: serialisers write "archive & x".
func isComputed(s span, i, end int) bool {
	operator := func(text string) bool { return !oneOf(text, "", "?", ":", "&", ")", "=") }
	cast := s.At(i-1) == ")" && s.At(i-2) != "&"
	return cast || operator(s.At(i-1)) || operator(s.At(end)) || oneOf(s.At(end), "?", "&")
}

// path reads the path at i, with the call or assignment that follows it.
func (r *reader) path(s span, i int, to user) int {
	end := i + pathLength(s.From(i))
	path, before, after := s.Slice(i, end), s.At(i-1), s.At(end)
	last, member := path.At(path.Len()-1), before == "." || before == "->"
	switch {
	case last == "pAttachments" && after == "=":
		r.expression(s.From(end+1), user{name: "VkPipelineColorBlendStateCreateInfo"})
		return s.Len()
	case after == "(":
		if to.access == writes {
			to.access = unknown
		}
		if setsField(s.From(s.Next(end))) || last == "tie" && s.At(s.Next(end)) == "=" {
			to = assigner
		}
		r.call(s, end-1, to)
		r.noteElement(path, s.Inner(end))
		// A macro of another file that is given the bare name of a field may set it in any desc.
		if draft.IsField(s.At(end+1)) && last == strings.ToUpper(last) && r.names[s.At(end+1)] == nil {
			r.unseenCode(allDescs, loan{user: user{name: last}, line: s.Line(i)})
		}
		if oneOf(path.At(path.Len()-2), ".", "->") && !member && !isCount(last) {
			r.method(path.Slice(0, path.Len()-2), last, to)
		} else if s.Len() == 3 && s.Offset(i) == r.offset() {
			r.function.unseenUse = s.Offset(i)
		}
		return s.Next(end)
	case isAssignment(after) && member:
		r.untracked(s.Slice(0, i), path, s.From(end+1))
		return end + 1
	case isAssignment(after) && !isAddress(s, i):
		// An assignment among arguments may be a macro's, which can drop it: DEBUG_ONLY(x = 1).
		if to != (user{}) && !to.indirect && (r.region == nil || r.region.what != "macro") {
			r.enter(conditional, "macro", s.Line(i))
		}
		return r.assignment(s, i)
	case member:
		return end
	}
	if b := r.names[last]; path.Len() == 1 && b != nil && (b.kind == counter || b.kind == desc && b.pointer) && isChanged(s, i, end) {
		r.repoint(b, path, after, s.Slice(0, 0))
		return end
	}
	if p, ok := r.locate(path); ok {
		r.mention(p, s, i, end, to)
		return end
	}
	switch {
	case isChanged(s, i, end):
		r.writeThrough(path, to.access == writes)
		r.notePath(path, "")
	case to.access == writes:
		r.writeThrough(path, true)
		fallthrough
	case to.access == unknown:
		r.notePath(path, to.name)
	}
	r.otherPath(path, to)
	return end
}

// mention handles tokens i to end of s, which name p and are not assigned to.
func (r *reader) mention(p place, s span, i, end int, to user) {
	before, after := s.At(i-1), s.At(end)
	isPointer := p.isArray() || r.isPointer(s.Slice(i, end)) && before != "*"
	stored := to == user{} && (isAddress(s, i) || isPointer && (oneOf(before, "=", "?", ":") || oneOf(after, "+", "-")))
	switch {
	case stored:
		r.pass(p, heldBy(spell(bare(s.Slice(0, s.Find("="))))).byAddress())
	case !isPointer && oneOf(after, ".", "->"): // .* or ->*
		if to = (user{name: s.At(end + 2), access: unknown, indirect: true}); isAssignment(s.At(end + 3)) {
			to = assigner
		}
		r.pass(p, to)
	case before == "&" && s.IsName(0) && s.At(pathLength(s)) == "&" && r.here.Offset(0) == s.Offset(0),
		!isPointer && p.level != levelField && oneOf(before, "<<", ">>", "|", "+", "+=", "|="): // overloaded by an archive or a builder
		r.pass(p, user{name: nameBefore(s, 1), access: unknown, indirect: true})
	case isAddress(s, i) || isPointer:
		r.pass(p, to.byAddress())
	case p.level != levelField:
		r.pass(p, to)
	case isChanged(s, i, end):
		r.forget(p, changedBy(changed, assigner.name, s.Line(i)))
	case !isComputed(s, i, end) && !printer.MatchString(draft.Clip(to.name)):
		r.pass(p, to)
	}
}

// control matches the macros of other files that start a branch or a loop, such as IF_DEBUG and BOOST_FOREACH.
var control = regexp.MustCompile(`(?i)^(if|for|while)_|foreach`)

// method handles the call of a member function, whose result goes to outer.
func (r *reader) method(owner span, function string, outer user) {
	if p, ok := r.locate(owner); ok {
		r.pass(p, user{name: function, access: unknown, indirect: true})
		return
	}
	r.notePath(owner, function)
	r.otherPath(owner, outer)
}

// otherPath handles a path that names no single desc.
func (r *reader) otherPath(path span, to user) {
	if b := r.names[path.At(0)]; b != nil && b.kind == descArray && path.Len() == 1 {
		for _, o := range b.elements {
			r.pass(o.root(), to)
		}
	}
	for i := 0; i < path.Len(); i = path.Next(i) {
		switch path.At(i) {
		case "(":
			r.expression(path.Inner(i), to)
		case "[":
			r.expression(path.Inner(i), user{})
		}
	}
}
