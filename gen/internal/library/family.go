package main

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/dave/jennifer/jen"

	"github.com/blendgen/blendgen/gen/internal/emit"
	"github.com/blendgen/blendgen/internal/abi"
	"github.com/blendgen/blendgen/internal/ir"
	"github.com/blendgen/blendgen/internal/suggest"
	"github.com/blendgen/blendgen/spec"
)

// family is a generated function that looks up one of many kernels. A program
// links all of a family or none.
type family struct {
	*emit.Group
	name, doc   string
	params      []param
	reach       emit.Reach
	partial     bool   // it returns no kernels for other arguments, rather than panic
	otherwise   string // or the family that serves those
	unrolled    bool   // speed matters more than size
	unrolledRow bool   // the same, for the kernels without coverage only

	functions []string // the implementations, by the Member of their pipeline.Stage, less 1
	members   []numbered
	err       error
}

// param is a parameter of a family's function.
type param struct {
	name   string
	goType jen.Code
}

// args has a constant for each parameter.
type args []jen.Code

// numbered is the arguments of a member, and its numbers without and with coverage.
type numbered struct{ args, numbers []jen.Code }

// member is what a family returns for some arguments.
type member struct {
	when     args
	function string
	doc      string
	program  func(abi.Variant) *ir.Program // or nil for a variant that it lacks
}

// add generates m without coverage and with a row of it.
func (f *family) add(m member) {
	var numbers []jen.Code
	for _, v := range [...]abi.Variant{abi.Row, abi.Masked} {
		p, name, doc := m.program(v), m.function, m.doc
		switch {
		case p == nil:
			numbers = append(numbers, jen.Lit(0))
			continue
		case len(p.Stores) == 0:
			numbers = append(numbers, jen.Lit(-1))
			continue
		}
		if p.Compact = !f.unrolled && (!f.unrolledRow || v != abi.Row); v == abi.Masked {
			name, doc = name+"Masked", doc+", with coverage"
		}
		name, err := f.Implement(name, []string{doc + "."}, p, f.reach)
		if f.err = errors.Join(f.err, err); !slices.Contains(f.functions, name) {
			f.functions = append(f.functions, name)
		}
		numbers = append(numbers, jen.Lit(1+slices.Index(f.functions, name)))
	}
	f.members = append(f.members, numbered{m.when, numbers})
}

// declare adds the family's function, and the one kernel that all members are run through.
func (f *family) declare() error {
	stem := strings.ToUpper(f.name[:1]) + f.name[1:]
	f.Switch("run"+stem, jen.Qual(pipelinePackage, "Member").Call(jen.Id("operands")).Op("-").Lit(1), f.functions, f.reach)
	f.Source().Add("", jen.Var().Id("kernel"+stem).Add(f.Scope().Helper("Kernel")).Op("=").Id("run"+stem))
	var params, names []jen.Code
	for _, p := range f.params {
		params, names = append(params, jen.Id(p.name).Add(p.goType)), append(names, jen.Id(p.name))
	}
	body := []jen.Code{jen.Var().Id("plain, masked").Int16(), f.choose(f.members, 0)}
	switch missing := jen.If(jen.Id("plain == 0 && masked == 0")); {
	case f.otherwise != "":
		body = append(body, missing.Block(jen.Return(jen.Id(f.otherwise).Call(names...))))
	case !f.partial:
		body = append(body, missing.Block(jen.Panic(jen.Lit("kernels: no such kernel in "+f.name))))
	}
	f.Source().Add(f.name+" returns the kernels that "+f.doc, jen.Func().Id(f.name).Params(params...).Qual(pipelinePackage, "Family").Block(
		append(body, jen.Return(jen.Qual(pipelinePackage, "Family").Values(jen.Id("Kernel: &kernel"+stem+", Plain: plain, Masked: masked"))))...))
	return f.err
}

// choose returns a switch on parameter i and those after it, which finds one of the members.
func (f *family) choose(members []numbered, i int) jen.Code {
	if i == len(f.params) {
		return jen.Id("plain, masked").Op("=").List(members[0].numbers...)
	}
	var values []string
	groups := map[string][]numbered{}
	for _, m := range members {
		value := fmt.Sprintf("%#v", m.args[i])
		if groups[value] = append(groups[value], m); len(groups[value]) == 1 {
			values = append(values, value)
		}
	}
	var cases []jen.Code
	for _, value := range values {
		cases = append(cases, jen.Case(groups[value][0].args[i]).Block(f.choose(groups[value], i+1)))
	}
	return jen.Switch(jen.Id(f.params[i].name)).Block(cases...)
}

// paramsOf returns parameters of one type.
func paramsOf(goType jen.Code, names ...string) (list []param) {
	for _, name := range names {
		list = append(list, param{name, goType})
	}
	return list
}

func formatParams(names ...string) []param {
	return paramsOf(jen.Qual(specPackage, "Format"), names...)
}

func format(f spec.Format) jen.Code { return jen.Qual(specPackage, f.Info().Short) }

// constant returns the name in package spec of a factor or an op.
func constant(prefix string, v fmt.Stringer) jen.Code {
	return jen.Qual(specPackage, prefix+suggest.Camel(v.String()))
}

func equation(e spec.Equation) jen.Code {
	return jen.Qual(specPackage, "Equation").Values(
		jen.Id("Src").Op(":").Add(constant("Blend", e.Src)), jen.Id("Dest").Op(":").Add(constant("Blend", e.Dest)), jen.Id("Op").Op(":").Add(constant("BlendOp", e.Op)))
}
