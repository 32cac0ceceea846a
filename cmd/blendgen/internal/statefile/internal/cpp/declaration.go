package cpp

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/blendgen/blendgen/cmd/blendgen/internal/statefile/internal/ctoken"
	"github.com/blendgen/blendgen/cmd/blendgen/internal/statefile/internal/draft"
)

// declarator is one name of a declaration, with what was said of its type.
type declarator struct {
	typ      descType
	convert  ctoken.Conversion // to its integer type, or nil
	kind     bindingKind       // of a variable that is neither a desc nor a constant
	typeName string
	length   span     // of a std::array
	element  descType // of any other template

	alias binding // of its type, if that is a typedef

	constant, auto, typedef, extern, static bool
	pointer, reference                      bool

	identifier string
	rest       span // after the identifier
}

// specifiers reads s up to the first name that it declares, if it is a declaration.
func (r *reader) specifiers(s span) (d declarator, ok bool) {
	words, i := 0, 0
scan:
	for ; i < s.Len(); i++ {
		switch text := s.At(i); {
		case oneOf(text, "delete", "throw", "new", "co_await", "sizeof", "operator"):
			return d, false
		case text == "*":
			d.pointer = true
		case text == "&" || text == "&&":
			d.reference = true
		case text == "::":
			words--
		case text == "[" && s.At(i+1) == "[":
			i = s.Next(i) - 1
		case s.IsName(i) && s.At(i+1) == "(" && s.IsName(s.Next(i+1)) && d.typ.level == 0: // alignas(16), or a macro
			if s.At(i+2) == "auto" { // decltype(auto)
				words, d.reference = words+1, s.At(s.Next(i+1)+2) == "("
			}
			i = s.Next(i+1) - 1
		case text == "<" && words > 0:
			end := angleEnd(s, i)
			if end == 0 {
				return d, false
			}
			if typ, ok := r.typeAt(s, i+1); ok && s.At(i-1) == "array" {
				d.typ, d.length = typ, s.Slice(i+3, end-1)
			} else {
				d.element = typ
			}
			i = end - 1
		case s.IsName(i):
			words++
			d.note(r, s, i)
		default:
			break scan
		}
	}
	d.identifier, d.rest = s.At(i-1), s.From(i)
	_, isType := descTypes[d.identifier]
	isType = isType || !d.typedef && r.typedefAt(s, i-1) != nil && d.typ.level != 0
	d.constant = d.constant && !d.alias.isIndirect() || d.alias.constant // const before a pointer's typedef is the pointer's own
	return d, words > 1 && s.IsName(i-1) && !isType && oneOf(s.At(i), "", "=", ",", "[", "{", "(")
}

// note takes in word i of a declaration. The last word is the variable, and the one before it the type.
func (d *declarator) note(r *reader, s span, i int) {
	text := s.At(i)
	typ := descTypes[text]
	if declared := d.typedef && s.At(i-1) != "::" && oneOf(s.At(i+1), "", "=", ",", "["); !declared {
		if b := r.typedefAt(s, i); b != nil {
			d.alias, typ, d.pointer, d.reference = *b, b.typ, b.pointer, b.reference
		}
	}
	if typ.level != 0 {
		d.typ = typ
	}
	if convert, n := ctoken.IntegerType(s.From(i)); n > 0 && d.convert == nil {
		d.convert = convert
	}
	d.constant = d.constant || !d.pointer && oneOf(text, "const", "constexpr", "CONST")
	if text == "auto" {
		d.auto, d.kind = true, untyped
	}
	d.typedef = d.typedef || text == "typedef" || text == "using"
	d.extern = d.extern || text == "extern"
	d.static = d.static || text == "static"
	d.typeName, d.identifier = d.identifier, text
}

// declaration reads s if it declares variables or type names.
func (r *reader) declaration(s span) bool {
	if s.Len() < 2 {
		return false
	}
	d, ok := r.specifiers(s)
	if variables, value := s.Cut("="); !ok && d.auto && d.rest.At(0) == "[" { // a structured binding
		r.bindUnknown(variables, value)
		return true
	}
	if !ok || d.reference && d.rest.Len() == 0 && r.function.start > 0 && !r.scope.class { // "archive & desc;" is an expression
		return false
	}
	own, others := d.rest.Cut(",")
	d.rest = own
	r.declare(d)
	for item := range others.Split(",") {
		d.pointer, d.reference = d.alias.pointer || item.At(0) == "*", d.alias.reference || item.At(0) == "&"
		if oneOf(item.At(0), "*", "&") {
			item = item.From(1)
		}
		if r.here = item; item.IsName(0) && oneOf(item.At(1), "", "=", "[", "{", "(") {
			d.identifier, d.rest = item.At(0), item.From(1)
			r.declare(d)
		} else { // the comma was between template arguments
			r.expression(item, user{})
		}
	}
	return true
}

// bindUnknown declares variables that take their values in a way that is not followed.
func (r *reader) bindUnknown(variables, value span) {
	to := user{}
	if n := variables.Len(); min(variables.Find("&"), variables.Find("&&"), variables.Find("*")) < n && variables.Find("const") == n {
		to = user{name: variables.At(n - 1 - strings.Count(variables.At(n-1), "]")), holder: "&", access: unknown, indirect: true}
	}
	r.expression(value, to)
	for i := range variables.Len() {
		if variables.IsName(i) && oneOf(variables.At(i+1), "", ",", "]") {
			r.bind(variables.At(i), binding{kind: untyped})
			r.function.holders[variables.At(i)] = r.function.holders[to.holder]
		}
	}
	delete(r.function.holders, to.holder)
}

func (r *reader) declare(d declarator) {
	delete(r.function.holders, d.identifier)
	value, array := d.rest, d.length.Len() > 0
	if value.At(0) == "[" {
		array, d.length, value = true, value.Inner(0), value.From(value.Next(0))
	}
	call := value.At(0) == "("
	switch {
	case value.At(0) == "=":
		value = value.From(1)
	case call:
		value = value.Inner(0)
	}
	switch {
	case d.typedef:
		r.declareType(d, value, array)
	case call && r.isPrototype(d, value):
	case array && d.typ.level != 0 && !d.pointer:
		r.declareArray(d, value)
	case array || !r.declareAlias(d, value) && !r.declareDesc(d, value):
		r.declareOther(d, value, call)
	}
}

// isPrototype tells the function "T f(U);" from the variable "T v(value);".
func (r *reader) isPrototype(d declarator, arguments span) bool {
	if d.typ.level == 0 || arguments.Len() == 0 {
		return arguments.Len() == 0 || r.function.start == 0 && !d.constant || r.scope.class
	}
	if _, ok := r.typeAt(arguments, 0); isDefault(arguments) || ok && oneOf(arguments.At(1), "(", "{") {
		return false
	}
	return !r.isPlace(arguments) && (r.function.start == 0 || r.scope.class)
}

// declareAlias handles references and pointers that may lead to a desc.
func (r *reader) declareAlias(d declarator, value span) bool {
	if !d.pointer && !d.reference && (!d.auto || !r.isPointer(value)) {
		return false
	}
	if value.IsGroup("{") {
		value = value.Inner(0)
	}
	b := binding{kind: d.kind, pointer: !d.reference}
	if p, ok := r.adopt(value, d.typ.level, d.typ.api); ok {
		b.kind, b.place = desc, p
	} else if p, ok := r.descValue(value); ok { // a const reference keeps a temporary alive
		p.name, p.constant = d.identifier, true
		b.kind, b.place = desc, p
		r.scope.objects = append(r.scope.objects, p.object)
	} else {
		to := heldBy(d.identifier)
		if d.constant {
			to = user{}
		}
		switch r.expression(value, to); {
		case r.function.holders[d.identifier] != nil:
			b.kind = lost
		case d.typ.level != 0:
			b.kind, b.place = desc, r.create(r.scope, d.identifier, d.typ).fromElsewhere().root()
		}
	}
	r.bind(d.identifier, b)
	return true
}

func (r *reader) declareDesc(d declarator, value span) bool {
	if d.typ.level == 0 {
		source, ok := r.descValue(value)
		if !ok || !d.auto || source.level == levelTargets {
			return false
		}
		d.typ = descType{source.level, source.typ.api}
	}
	o := r.variable(d, d.identifier)
	if value.Len() == 0 && (d.extern || r.scope.class) {
		o.fromElsewhere()
	}
	r.bind(d.identifier, binding{kind: desc, place: o.root()})
	if value.Len() > 0 {
		r.assign(o.root(), value)
	}
	return true
}

func (r *reader) variable(d declarator, identifier string) *object {
	o := r.create(r.scope, identifier, d.typ)
	o.constant, o.member, o.local = d.constant, r.scope.class, r.function.start > 0
	switch {
	case o.member:
		o.keys = []string{members, "." + identifier}
	case d.extern || !o.local && !d.static:
		o.keys = []string{globals, "." + identifier}
	case !o.local:
		o.keys = []string{"." + identifier}
	}
	return o
}

const longestArray = 64

var tooLong = "has more than " + strconv.Itoa(longestArray) + " descs, which is the limit for an array: split it"

func (r *reader) declareArray(d declarator, value span) {
	list := value.Inner(0)
	included := value.Included(1, value.Len()-1)
	r.found.Note(included)
	if d.rest.At(0) != "[" && list.IsGroup("{") { // the inner braces of a std::array
		list = list.Inner(0)
	}
	items := slices.Collect(list.Split(","))
	if !value.IsGroup("{") || list.Len() == 1 && list.At(0) == "0" {
		items = nil
	}
	length := len(items)
	var why *region
	switch n, err := ctoken.Evaluate(d.length, r.operand); {
	case err != nil:
	case n.N > longestArray && length == 0:
		why = doubtful(unset, 0, "is not known, as "+draft.Quote(d.identifier)+" "+tooLong)
	default:
		length = max(length, int(min(n.N, longestArray)))
	}
	if length == 0 || len(items) == 0 && (d.extern || r.scope.class) {
		r.bind(d.identifier, binding{kind: untyped, unset: why})
		return
	}
	if length > longestArray {
		draft.Fail(r.line(), "%s %s", draft.Quote(d.identifier), tooLong)
	}
	b := binding{kind: descArray, elements: make([]*object, length)}
	for i := range length {
		o := r.variable(d, draft.Clip(d.identifier)+strconv.Itoa(i))
		if i < len(items) {
			o.declared = items[i]
			if fault := draft.Try(func() {
				draft.Check(included)
				r.checkBranch(items[i], "an element of "+draft.Quote(d.identifier))
				r.assign(o.root(), items[i])
			}); fault != nil {
				r.forget(o.root(), blame(fault))
			}
		}
		b.elements[i], o.array = o, b.elements
	}
	r.bind(d.identifier, b)
}

// declareOther binds a constant number, or hides an outer name.
func (r *reader) declareOther(d declarator, value span, call bool) {
	b := binding{kind: d.kind, typ: d.element}
	r.borrowed = nil
	if d.constant && (d.auto || d.convert != nil) && d.rest.At(0) != "[" && value.Branch(0) == r.branch() {
		if v, err := ctoken.Evaluate(value, r.operand); err == nil && r.borrowed == nil {
			if b.kind, b.value = number, v; !d.auto {
				b.value = d.convert(v)
			}
			if r.scope.class && !d.static && !r.found.Trust.Has(d.identifier) {
				b.fault = draft.Faultf(r.line(), "a constructor may give %s another value: make it static, or add %s if none does", draft.Quote(d.identifier), draft.TrustFlag(d.identifier))
			}
		}
	}
	to := user{name: cmp.Or(d.typeName, d.identifier), holder: d.identifier, access: unknown, indirect: !call}
	if value.IsGroup("{") {
		value, call = value.Inner(0), true
	}
	if n := pathLength(value); d.auto && n > 0 && value.From(n).IsGroup("{") { // auto b = Builder{desc}
		to.name, value, call, d.auto = value.At(n-1), value.Inner(n), true, false
	}
	switch {
	case value.At(0) == "[" && r.lambda(value, d.identifier) > 0:
	case call && d.convert == nil && !d.auto:
		r.arguments(value, to, value.Slice(0, 0))
	case d.convert == nil && !d.auto && r.isPlace(value): // the type may be a pointer or a reference under another name
		if !r.isPointer(value) {
			to.holder = ""
		}
		r.expression(value, to)
	default:
		r.expression(value, user{})
	}
	r.bind(d.identifier, b)
}
