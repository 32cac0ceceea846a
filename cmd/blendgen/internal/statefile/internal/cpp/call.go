package cpp

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/blendgen/blendgen/cmd/blendgen/internal/statefile/internal/draft"
)

// access is what a function does to an argument.
type access uint8

const (
	reads access = iota + 1
	unknown
	writes
)

// parameter names a parameter of all functions with one name.
type parameter struct {
	function string
	index    int
}

// signatures is what the file shows of its functions.
type signatures struct {
	access map[parameter]access
	reach  map[string][]string // the keys of the descs that each may change without being given them
	late   map[variable][]loan // the changes of each desc below code that copies it
}

func (r *reader) noteReach(function string, keys ...string) {
	if *r.mentions.of(function) > 1 {
		r.reach[function] = remember(r.reach[function], keys...)
	}
}

// noteWrite records that a function writes through p, which may be nil.
func (r *reader) noteWrite(p *parameter) {
	if p != nil {
		r.access[*p] = writes
	}
}

// call reads the arguments of the function that token i of s names. Its result goes to outer.
func (r *reader) call(s span, i int, outer user) {
	function, arguments := s.At(i), s.Inner(i+1)
	if function == "]" { // one of a table of functions
		function = nameBefore(s, i+1)
	}
	first, rest := arguments.Cut(",")
	second, third := rest.Cut(",")
	switch {
	case isCount(function):
	case function == "as_const" && outer != user{} && !r.isPointer(arguments): // a const pointer still allows a change
		outer.access = reads
		r.expression(arguments, outer)
	case oneOf(function, "move", "forward", "ref", "tie", "as_const"), r.names[function].isIndirect():
		r.expression(arguments, outer)
	case function == "addressof":
		r.expression(arguments, outer.byAddress())
	case isZeroing(function) && r.clear(first, second):
	case function == "memset" && oneOf(spell(second), "0", "0x0", "0x00", "NULL") && r.clear(first, third):
	case oneOf(function, "memcpy", "memmove", "CopyMemory") && r.copyBytes(first, second, third):
	case isZeroing(function), oneOf(function, "memset", "memcpy", "memmove", "CopyMemory", "fread", "GetDesc", "GetDesc1"):
		to := user{name: function, access: writes}
		r.expression(first, to)
		r.expression(rest, user{name: function, access: reads})
		if p, ok := r.locate(first); ok && p.whole() && rest.Len() > 0 && !r.covers(third, p) { // it may run on
			for _, o := range p.array[slices.Index(p.array, p.object)+1:] {
				r.pass(o.root(), to)
			}
		}
	case function == "swap": // each value lives on in the other
		r.expression(arguments, user{name: function, access: reads})
		r.expression(arguments, user{name: function, access: writes})
	default:
		to := user{name: function}
		if outer.access == writes { // the code assigns to a field of the result
			to.access = writes
		}
		r.arguments(arguments, to, s.From(i))
		r.vulkanCall(draft.Clip(function))
		r.remoteCall(s, i)
	}
}

// isLibrary reports whether a function is a macro, or no part of the file's program.
func isLibrary(function string) bool {
	lower := strings.ToLower(function)
	return function == strings.ToUpper(function) || strings.HasPrefix(function, "vk") || strings.HasPrefix(function, "D3D") ||
		strings.Contains(lower, "printf") || strings.Contains(lower, "assert") || strings.Contains(lower, "iffailed")
}

// remoteCall handles what the call at i may change without being given it.
func (r *reader) remoteCall(s span, i int) {
	function, owner, fn := s.At(i), s.At(i-2), r.function
	keys, known := r.reach[function]
	own := !oneOf(s.At(i-1), ".", "->", "::") || owner == "this" || s.At(i-1) == "::" && owner >= "A" && owner < "a" // a base class
	if known && r.names[function] != nil {
		fn.lambdaCall = s.Offset(i)
	}
	r.guessed = r.guessed || !known && len(fn.loans) > 1
	if !known && own && fn.start > 0 && s.Macro(i) == nil && !creates(function) && !isLibrary(function) {
		keys = []string{members, globals}
	}
	for argument := range s.Inner(i + 1).Split(",") {
		if argument = bare(argument); argument.Len() == 1 && argument.At(0) == "this" {
			keys = remember(slices.Clip(keys), members)
		}
	}
	for _, key := range keys {
		to := user{name: function}
		if strings.HasPrefix(key, ".") { // the file shows the change
			to.access = writes
		}
		if !r.trusts(to) {
			r.unseenCode(key, loan{user: to})
			fn.reach = remember(fn.reach, key)
		}
	}
}

func isZeroing(function string) bool {
	return oneOf(function, "ZeroMemory", "RtlZeroMemory", "SecureZeroMemory", "bzero")
}

// arguments reads those of a function or constructor that the reader does not follow.
// call starts with its name, if it may be a macro.
func (r *reader) arguments(list span, function user, call span) {
	n := 0
	for argument := range list.Split(",") {
		to := function
		switch to.access = cmp.Or(r.access[parameter{to.name, n}], unknown); {
		case to.access == writes, function.access == writes, call.Macro(0) != nil && call.Assigns(0, to.name+"#"+strconv.Itoa(n)):
			to.access = writes
		case creates(to.name), isConstCast(argument):
			to.access = reads
		}
		r.expression(argument, to)
		n++
	}
}

// isConstCast reports whether s starts with (const T*) or static_cast<const T&>.
func isConstCast(s span) bool {
	i := 1 + min(castLength(s), 1)
	return (i > 1 || s.At(0) == "(") && (s.At(i) == "const" || s.At(i+1) == "const") && oneOf(s.At(i+2), "*", "&")
}

// covers reports whether size is the size of p.
func (r *reader) covers(size span, p place) bool {
	if size.At(0) != "sizeof" {
		return false
	}
	operand := bare(size.From(1))
	if typ, ok := r.typeAt(operand, 0); ok {
		return typ.level == p.level && operand.Len() == 1
	}
	other, ok := r.locate(operand)
	return ok && other.level == p.level && other.field == p.field
}

// clear zeroes target, and reports whether it understood the call.
func (r *reader) clear(target, size span) bool {
	if b, _ := r.lookup(bare(target)); b != nil && b.kind == descArray && bare(target).Len() == 1 {
		return !slices.ContainsFunc(b.elements, func(o *object) bool { return o.written })
	}
	p, ok := r.locate(target)
	if !ok {
		r.writeThrough(target, true)
		if size.IsName(0) || size.Len() > 1 {
			r.noteZeroed(target)
		}
		return pathLength(bare(target)) == bare(target).Len()
	}
	if !r.covers(size, p) {
		return false
	}
	r.copy(p, place{object: r.temporary(p.typ), level: p.level})
	return true
}

// copyBytes copies a desc, and reports whether it understood the call.
func (r *reader) copyBytes(target, source, size span) bool {
	from, ok := r.locate(source)
	if !ok || from.level >= levelColumn || !r.covers(size, from) {
		return false
	}
	to, ok := r.adopt(target, from.level, from.typ.api)
	if ok && to.level == from.level {
		r.copy(to, from)
	}
	return !ok || to.level == from.level
}

// creates reports whether a function is known to make a state object from a const
// desc. In C its name follows the interface's, as in ID3D11Device_CreateBlendState.
func creates(function string) bool {
	if strings.HasPrefix(function, "ID3D") {
		_, function, _ = strings.Cut(function, "_")
	}
	return oneOf(function, "CreateBlendState", "CreateBlendState1", "CreateGraphicsPipelineState", "CreatePipelineState")
}

// mayCreate reports whether a function is named like a wrapper of those. It may
// as well be one that fills a desc in, such as CreateAdditive.
func mayCreate(function string) bool {
	lower := strings.ToLower(draft.Clip(function))
	return strings.Contains(lower, "create") && !strings.Contains(lower, "desc")
}

// printer matches the functions that are taken to leave a field alone.
var printer = regexp.MustCompile(`(?i)printf|assert|^expect_`)

// remember adds keys to a set, which stays small as every call walks it.
func remember(set []string, keys ...string) []string {
	for _, key := range keys {
		if !slices.Contains(set, key) && len(set) < mostLoans {
			set = append(set, key)
		} else if len(set) == mostLoans {
			set[0], set[1] = members, globals
		}
	}
	return set
}
