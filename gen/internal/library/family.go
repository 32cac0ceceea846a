package main

import (
	"errors"

	"github.com/dave/jennifer/jen"

	"github.com/blendgen/blendgen/gen/internal/emit"
	"github.com/blendgen/blendgen/gen/internal/golang"
	"github.com/blendgen/blendgen/gen/internal/lower"
	"github.com/blendgen/blendgen/internal/control"
	"github.com/blendgen/blendgen/internal/ir"
)

const (
	controlPackage = "github.com/blendgen/blendgen/internal/control"
	specPackage    = "github.com/blendgen/blendgen/spec"
)

// family is a function that runs one of many kernels, chosen by a key. It
// takes every pointer that any of them needs.
type family struct {
	name, doc string
	pointers  []string
	cases     []jen.Code
	err       error
}

// include makes the key call an existing function with these streams.
func (f *family) include(key control.Key, function string, streams []ir.Stream) {
	var args []jen.Code
	for _, s := range streams {
		if s.Name == lower.Color {
			s.Name = lower.Src
		}
		args = append(args, jen.Id(s.Name))
	}
	f.cases = append(f.cases, jen.Case(jen.Lit(int(key))).Block(jen.Id(function).Call(append(args, jen.Id("n"))...)))
}

// add generates a member of the family in g.
func (f *family) add(g *emit.Group, key control.Key, function string, p *ir.Program, reach emit.Reach, doc ...string) {
	f.err = errors.Join(f.err, g.Function(function, doc, p, reach))
	f.include(key, function, p.Streams)
}

// addBoth generates a member without coverage and one with a row of it.
func (f *family) addBoth(g *emit.Group, key control.Key, function string, p func(lower.Coverage) *ir.Program, reach emit.Reach, doc string) {
	f.add(g, key, function, p(lower.Full), reach, doc+".")
	f.add(g, key.Covered(), function+"Masked", p(lower.PerPixel), reach, doc+", with coverage.")
}

// declare adds the family's function to g.
func (f *family) declare(g *emit.Group) error {
	var pointers []jen.Code
	for _, name := range f.pointers {
		pointers = append(pointers, jen.Id(name))
	}
	golang.Comment(g.Source(), f.name+" "+f.doc)
	g.Source().ImportAlias(controlPackage, "_control")
	g.Source().Func().Id(f.name).Params(jen.Id("key").Qual(controlPackage, "Key"), jen.List(pointers...).Qual("unsafe", "Pointer"), jen.Id("n").Int()).Block(
		jen.Switch(jen.Id("key")).Block(append(f.cases, jen.Default().Block(jen.Panic(jen.Lit("kernels: no such kernel in "+f.name))))...))
	return f.err
}
