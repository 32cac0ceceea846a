package emit

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"math/bits"
	"slices"
	"strings"

	"github.com/dave/jennifer/jen"

	"github.com/blendgen/blendgen/gen/internal/lower"
	"github.com/blendgen/blendgen/internal/copied/support"
	"github.com/blendgen/blendgen/internal/suggest"
	"github.com/blendgen/blendgen/spec"
)

// Lookup adds, for each kind of kernel that has been added, a function that finds the
// one for a state at run time, and their tests. Modes have no state to be found by.
//
// The functions share one hash table, so a lookup takes the same time among any number
// of states.
func (g *Group) Lookup(name string) error {
	keys, numbers := []uint64{0}, map[uint64]int{} // number 0 stands for no state
	kinds := map[string][]Entry{}                  // by suffix
	var second, factor bool
	for _, e := range g.entries {
		if s, ok := e.Blend.(lower.State); ok {
			kinds[e.Suffix()] = append(kinds[e.Suffix()], e)
			second, factor = second || s.Desc.UsesSrc1(), factor || s.Desc.UsesFactor()
			if key := keyOf(e); numbers[key] == 0 {
				numbers[key], keys = len(keys), append(keys, key)
			}
		}
	}
	if len(kinds) == 0 {
		return errors.New("a lookup finds kernels by their Direct3D state, and modes have none: add a state, or call the modes by name")
	}

	if err := g.declareState(name); err != nil {
		return err
	}
	for _, suffix := range slices.Sorted(maps.Keys(kinds)) {
		if err := g.claim(name + suffix); err != nil {
			return err
		}
		// The first kernel of several with one key serves them all.
		kind, kernels := kinds[suffix][0], make([]jen.Code, len(keys))
		operands := kind.Shape.Signature(second, factor)
		signature := jen.Func().Params(kind.params(operands)...)
		for _, e := range slices.Backward(kinds[suffix]) {
			kernel := jen.Id(e.Name)
			if len(e.Signature()) < len(operands) {
				kernel = jen.Add(signature).Block(kernel.Call(e.arguments()...))
			}
			kernels[numbers[keyOf(e)]] = kernel
		}
		kernels[0] = jen.Nil()
		table := g.id("kernels" + suffix)
		g.main.Add(fmt.Sprintf("%s%s returns the %[2]s kernel for a state, or nil if none was generated.\nIt allocates nothing.", name, suffix),
			jen.Func().Id(name+suffix).Params(jen.Id("s").Id(name+"State")).Add(signature).Block(
				jen.Return(jen.Add(table).Index(g.id("find").Call(jen.Op("&s"))))))
		g.main.Add("", jen.Var().Add(table).Op("=").Index(jen.Op("...")).Add(signature).Custom(onLines, kernels...))

		for _, e := range kinds[suffix] {
			found := jen.Id(name + suffix).Call(stateLiteral(name, stateOf(e)))
			g.indirect = append(g.indirect, testCase{name + suffix + "(" + e.Name + ")", e.Kernel, 1, func() []jen.Code { return g.testCall(found, e, operands) }})
		}
	}
	g.declareTable(name, keys)
	return nil
}

func stateOf(e Entry) support.BlendState {
	s := e.Blend.(lower.State).Desc.Canonical()
	return support.BlendState{
		BlendEnable: s.BlendEnable, LogicOpEnable: s.LogicOpEnable,
		SrcBlend: uint8(s.SrcBlend), DestBlend: uint8(s.DestBlend), BlendOp: uint8(s.BlendOp),
		SrcBlendAlpha: uint8(s.SrcBlendAlpha), DestBlendAlpha: uint8(s.DestBlendAlpha), BlendOpAlpha: uint8(s.BlendOpAlpha),
		LogicOp: uint8(s.LogicOp), RenderTargetWriteMask: uint8(s.RenderTargetWriteMask),
	}
}

func keyOf(e Entry) uint64 {
	s := stateOf(e)
	return support.StateKey(&s)
}

func stateLiteral(name string, s support.BlendState) *jen.Statement {
	_, fields, _ := strings.Cut(fmt.Sprintf("%#v", s), "{")
	return jen.Id(name + "State").Op("{" + fields)
}

// declareState adds the type that a lookup takes, and the names of its numbers.
func (g *Group) declareState(name string) error {
	errs := []error{g.claim(name + "State")}
	g.main.Add(fmt.Sprintf(`%sState is a blend state, with Direct3D's fields and numbers. A lookup ignores
what cannot matter: factors with blending off or under MIN and MAX, the logic op
when it is off, and the equation of channels that the write mask leaves out.`, name),
		jen.Type().Id(name+"State").Struct(
			jen.Op("BlendEnable, LogicOpEnable bool"),
			jen.Op("SrcBlend, DestBlend, BlendOp, SrcBlendAlpha, DestBlendAlpha, BlendOpAlpha uint8"),
			jen.Op("LogicOp, RenderTargetWriteMask uint8")))

	var defs []jen.Code
	define := func(kind, words string, number uint32) {
		constant := name + kind + suggest.Camel(words)
		errs, defs = append(errs, g.claim(constant)), append(defs, jen.Id(constant).Uint8().Op("=").Lit(int(number)))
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
	return cmp.Or(errs...)
}

// declareTable adds the function that gives the index of a state's key.
func (g *Group) declareTable(name string, keys []uint64) {
	slots := make([]uint16, 4<<bits.Len(uint(len(keys)-1))) // few keys collide in a table that is three quarters empty
	for number := 1; number < len(keys); number++ {
		*support.Probe(slots, keys, keys[number]) = uint16(number)
	}
	g.main.Add(g.scope.Name("find")+" returns the index of a state's kernels, or 0.",
		jen.Func().Add(g.id("find")).Params(jen.Id("s").Op("*").Id(name+"State")).Uint16().Block(
			jen.Id("key").Op(":=").Add(g.scope.Helper("StateKey")).Call(jen.Parens(jen.Op("*").Add(g.scope.Helper("BlendState"))).Call(jen.Id("s"))),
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
