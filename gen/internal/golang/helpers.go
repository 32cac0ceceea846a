package golang

import (
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"path"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/dave/jennifer/jen"

	"github.com/blendgen/blendgen/internal/copied"
)

const copiedPath = "github.com/blendgen/blendgen/internal/copied/"

// helper is what is copied as one: a declaration below copiedPath, with any methods.
type helper struct {
	name, pkg string // of the first thing that it declares
	decls     []declaration
}

// declaration is the source of one.
type declaration struct {
	doc    string
	pieces []piece
}

// piece is source text, then a reference that the output spells its own way.
type piece struct {
	text      string
	pkg, name string // pkg is "" for another helper; name is "" at the end
}

// helpers has each under every name that it declares.
var helpers = sync.OnceValue(func() map[string]*helper {
	paths, _ := fs.Glob(copied.Source, "*/*.go")
	all, fset := map[string]*helper{}, token.NewFileSet()
	var fill []func() // once all names are known
	for _, name := range slices.DeleteFunc(paths, func(name string) bool { return strings.HasSuffix(name, "_test.go") }) {
		source, _ := copied.Source.ReadFile(name)
		file, err := parser.ParseFile(fset, name, source, parser.ParseComments|parser.SkipObjectResolution)
		if err != nil {
			panic(err)
		}
		for _, decl := range file.Decls {
			names, doc := describe(decl)
			if names == nil {
				continue
			}
			if all[names[0]] == nil {
				all[names[0]] = &helper{name: names[0], pkg: copiedPath + file.Name.Name}
			}
			h := all[names[0]]
			for _, name := range names {
				all[name] = h
			}
			add := func() { h.decls = append(h.decls, declaration{doc, cut(file, string(source), decl, all)}) }
			if _, isFunction := decl.(*ast.FuncDecl); isFunction {
				fill = append(fill, add)
			} else {
				fill = slices.Insert(fill, 0, add) // a type comes before its methods
			}
		}
	}
	for _, add := range fill {
		add()
	}
	return all
})

// describe returns the names that decl declares, or for a method that of its type, and its
// comment with any directives.
func describe(decl ast.Decl) (names []string, doc string) {
	f, ok := decl.(*ast.FuncDecl)
	if !ok {
		for _, s := range decl.(*ast.GenDecl).Specs {
			switch s := s.(type) {
			case *ast.TypeSpec:
				names = append(names, s.Name.Name)
			case *ast.ValueSpec:
				for _, name := range s.Names {
					names = append(names, name.Name)
				}
			}
		}
		return names, decl.(*ast.GenDecl).Doc.Text()
	}
	name := f.Name
	if f.Recv != nil {
		name = f.Recv.List[0].Type.(*ast.StarExpr).X.(*ast.Ident)
	}
	doc, gap := f.Doc.Text(), "\n"
	for i := 0; f.Doc != nil && i < len(f.Doc.List); i++ {
		if line := f.Doc.List[i].Text; strings.HasPrefix(line, "//go:") {
			doc, gap = doc+gap+line+"\n", ""
		}
	}
	return []string{name.Name}, doc
}

// cut splits a declaration at its references to helpers and imports.
func cut(file *ast.File, source string, decl ast.Decl, known map[string]*helper) []piece {
	imports := map[string]string{}
	for _, spec := range file.Imports {
		p, _ := strconv.Unquote(spec.Path.Value)
		if imports[path.Base(p)] = p; strings.HasPrefix(p, copiedPath) {
			imports[path.Base(p)] = ""
		}
	}
	var pieces []piece
	from, members := decl.Pos(), map[ast.Node]bool{} // the names of fields and methods stay as they are
	upTo := func(pos token.Pos) string { return source[from-file.FileStart : pos-file.FileStart] }
	ast.Inspect(decl, func(n ast.Node) bool {
		switch n := n.(type) {
		case *ast.FuncDecl:
			members[n.Name] = n.Recv != nil
		case *ast.KeyValueExpr:
			members[n.Key] = true
		case *ast.StructType:
			for _, field := range n.Fields.List {
				for _, name := range field.Names {
					members[name] = true
				}
			}
		case *ast.SelectorExpr:
			x, _ := n.X.(*ast.Ident)
			if pkg, ok := imports[x.String()]; ok {
				pieces, from = append(pieces, piece{upTo(n.Pos()), pkg, n.Sel.Name}), n.End()
				return false
			}
			members[n.Sel] = true
		case *ast.Ident:
			if known[n.Name] != nil && !members[n] {
				pieces, from = append(pieces, piece{upTo(n.Pos()), "", n.Name}), n.End()
			}
		}
		return true
	})
	return append(pieces, piece{text: upTo(decl.End())})
}

// code returns d with the names that it has in s.
func (d declaration) code(s *Scope) *jen.Statement {
	decl := jen.Null()
	for _, p := range d.pieces {
		switch decl.Op(p.text); {
		case p.pkg != "":
			decl.Qual(p.pkg, p.name)
		case p.name != "":
			decl.Add(s.Helper(p.name))
		}
	}
	return decl
}
