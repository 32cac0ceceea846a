package emit

import (
	"errors"
	"fmt"
	"maps"
	"math/bits"
	"slices"
	"strings"

	"github.com/dave/jennifer/jen"

	"github.com/blendgen/blendgen/gen/internal/lower"
	"github.com/blendgen/blendgen/internal/control"
	"github.com/blendgen/blendgen/internal/copied/planner"
	"github.com/blendgen/blendgen/internal/suggest"
	"github.com/blendgen/blendgen/spec"
)

// Lookup adds, for each kind of kernel that has been added, a function that finds the
// one for a state at run time, and their tests. Modes have no state to be found by.
func (g *Group) Lookup(name string) error {
	kinds := map[string][]Entry{} // by suffix
	var second, factor bool
	for _, e := range g.entries {
		if s, ok := e.Blend.(lower.State); ok {
			kinds[e.Suffix()] = append(kinds[e.Suffix()], e)
			second, factor = second || s.Desc.UsesSrc1(), factor || s.Desc.UsesFactor()
		}
	}
	if len(kinds) == 0 {
		return errors.New("a lookup finds kernels by their Direct3D state, and the line has none: add one, or call modes and formulas by name")
	}

	g.claim(name + "State")
	g.main.Add(fmt.Sprintf(`%sState is a blend state, with Direct3D's fields and numbers. A lookup ignores
what cannot matter: factors with blending off or under MIN and MAX, the logic op
when it is off, and the equation of channels that the write mask leaves out.`, name),
		jen.Type().Id(name+"State").Struct(
			jen.Op("BlendEnable, LogicOpEnable bool"),
			jen.Op("SrcBlend, DestBlend, BlendOp, SrcBlendAlpha, DestBlendAlpha, BlendOpAlpha uint8"),
			jen.Op("LogicOp, RenderTargetWriteMask uint8")))
	if g.declareNumbers(name); g.states == nil {
		g.listStates(nil)
	}
	numbers := map[uint64]int{}
	for number, s := range g.states[1:] {
		numbers[control.KeyOf(s)] = number + 1
	}
	for _, suffix := range slices.Sorted(maps.Keys(kinds)) {
		g.claim(name + suffix)
		// The first kernel of several with one key serves them all.
		kind, kernels := kinds[suffix][0], slices.Repeat([]jen.Code{jen.Nil()}, len(g.states))
		operands := kind.Prototype.Signature(second, factor)
		signature := jen.Func().Params(kind.params(operands)...)
		for _, e := range slices.Backward(kinds[suffix]) {
			kernel := jen.Id(e.Name)
			if len(e.Signature()) < len(operands) {
				kernel = jen.Add(signature).Block(kernel.Call(e.arguments()...))
			}
			kernels[numbers[control.KeyOf(e.Blend.(lower.State).Desc)]] = kernel
		}
		table := g.id("kernels" + suffix)
		g.main.Add(fmt.Sprintf("%s%s returns the %[2]s kernel for a state, or nil if none was generated.\nIt allocates nothing.", name, suffix),
			jen.Func().Id(name+suffix).Params(jen.Id("s").Id(name+"State")).Add(signature).Block(
				jen.Return(jen.Add(table).Index(g.id("find").Call(jen.Parens(jen.Op("*").Add(g.scope.Helper("MergerState"))).Call(jen.Op("&s")))))))
		g.main.Add("", jen.Var().Add(table).Op("=").Index(jen.Op("...")).Add(signature).Custom(onLines, kernels...))

		for _, e := range kinds[suffix] {
			found := jen.Id(name + suffix).Call(jen.Id(name + "State").Op(fieldsOf(control.StateOf(e.Blend.(lower.State).Desc.Canonical()))))
			g.indirect = append(g.indirect, testCase{name + suffix + "(" + e.Name + ")", e.Kernel, referenceOf(e.Kernel), func() []jen.Code { return g.testCall(found, e, operands) }})
		}
	}
	return g.Err()
}

// fieldsOf returns the braces of a literal for a struct of numbers.
func fieldsOf[T planner.MergerState | planner.Encoding](v T) string {
	return strings.TrimPrefix(fmt.Sprintf("%#v", v), fmt.Sprintf("%T", v))
}

// declareNumbers adds the names of the numbers in a state.
func (g *Group) declareNumbers(name string) {
	var defs []jen.Code
	define := func(kind, words string, number uint32) {
		constant := name + kind + suggest.Camel(words)
		g.claim(constant)
		defs = append(defs, jen.Id(constant).Uint8().Op("=").Lit(int(number)))
	}
	for _, b := range spec.Blends() {
		define("Blend", b.String(), uint32(b))
	}
	for _, op := range spec.BlendOps() {
		define("BlendOp", op.String(), uint32(op))
	}
	for _, op := range spec.LogicOps() {
		define("LogicOp", op.String(), uint32(op))
	}
	for channel, word := range [...]string{"RED", "GREEN", "BLUE", "ALPHA"} {
		define("ColorWriteEnable", word, 1<<channel)
	}
	define("ColorWriteEnable", "ALL", uint32(spec.ColorWriteEnableAll))
	g.main.Add("The factors, ops, logic ops and write masks of a "+name+"State.", jen.Const().Defs(defs...))
}

// listStates numbers the states of the kernels and of these descs from 1, and adds the function
// that finds a state's number. Its hash table takes the same time among any number of states.
func (g *Group) listStates(descs []Desc) {
	keys, listed := []uint64{0}, map[uint64]bool{}
	g.states = make([]spec.RenderTargetBlendDesc, 1)
	list := func(s spec.RenderTargetBlendDesc) {
		if key := control.KeyOf(s); !listed[key] {
			listed[key], keys, g.states = true, append(keys, key), append(g.states, s.Canonical())
		}
	}
	for _, e := range g.entries {
		if s, ok := e.Blend.(lower.State); ok {
			list(s.Desc)
		}
	}
	for _, d := range descs {
		for slot := range d.RenderTarget {
			list(d.Target(slot))
		}
	}
	slots := make([]uint16, 4<<bits.Len(uint(len(keys)-1))) // few keys collide in a table that is three quarters empty
	for number := 1; number < len(keys); number++ {
		*planner.Probe(slots, keys, keys[number]) = uint16(number)
	}
	g.main.Add(g.scope.Name("find")+" returns the number of a listed state, or 0.",
		jen.Func().Add(g.id("find")).Params(jen.Id("s").Op("*").Add(g.scope.Helper("MergerState"))).Uint16().Block(
			jen.Id("key").Op(":=").Add(g.scope.Helper("StateKey")).Call(jen.Id("s")),
			jen.Return(jen.Op("*").Add(g.scope.Helper("Probe")).Call(g.id("stateSlots").Op("[:]"), g.id("stateKeys").Op("[:]"), jen.Id("key")))))
	g.main.Add("", jen.Var().Add(g.id("stateKeys")).Op("=").Index(jen.Op("...")).Uint64().CustomFunc(onLines, func(list *jen.Group) {
		for _, key := range keys {
			list.Op(fmt.Sprintf("0x%016x", key))
		}
	}))
	g.main.Add("", jen.Var().Add(g.id("stateSlots")).Op("=").Index(jen.Lit(len(slots))).Uint16().CustomFunc(onLines, func(list *jen.Group) {
		for at, number := range slots {
			if number != 0 {
				list.Lit(at).Op(":").Lit(int(number))
			}
		}
	}))
}
