package golang

import (
	"embed"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strconv"
	"strings"
	"sync"
	"unicode"

	"github.com/dave/jennifer/jen"

	"github.com/blendgen/blendgen/internal/ir"
)

//go:embed support/bytes.go support/floats.go support/rows.go support/digest.go support/selftest/selftest.go
var supportFiles embed.FS

// helper is a declaration of package support or selftest.
type helper struct {
	doc    string // without its first word, the name
	pieces []piece
}

// piece is source text, then a reference that the output spells its own way.
type piece struct {
	text      string
	pkg, name string // pkg is "" for another helper; name is "" at the end
}

var helpers = sync.OnceValue(func() map[string]helper {
	paths, _ := fs.Glob(supportFiles, "support/*.go")
	paths = append(paths, "support/selftest/selftest.go")
	all := map[string]helper{}
	fset, sources, files := token.NewFileSet(), map[*ast.File]string{}, []*ast.File{}
	for _, name := range paths {
		source, _ := supportFiles.ReadFile(name)
		file, err := parser.ParseFile(fset, name, source, parser.ParseComments|parser.SkipObjectResolution)
		if err != nil {
			panic(err)
		}
		files, sources[file] = append(files, file), string(source)
		for _, decl := range file.Decls {
			if name, doc, ok := strings.Cut(docOf(decl), " "); ok {
				all[name] = helper{doc: doc}
			}
		}
	}
	for _, file := range files {
		for _, decl := range file.Decls {
			if name, doc, ok := strings.Cut(docOf(decl), " "); ok {
				all[name] = helper{doc, cut(file, sources[file], decl, all)}
			}
		}
	}
	return all
})

func docOf(decl ast.Decl) string {
	if f, ok := decl.(*ast.FuncDecl); ok {
		return f.Doc.Text()
	}
	return decl.(*ast.GenDecl).Doc.Text()
}

// cut splits a declaration at its references to helpers and imports.
func cut(file *ast.File, source string, decl ast.Decl, known map[string]helper) []piece {
	imports := map[string]string{"support": ""}
	for _, spec := range file.Imports {
		if p, _ := strconv.Unquote(spec.Path.Value); path.Base(p) != "support" {
			imports[path.Base(p)] = p
		}
	}
	var pieces []piece
	from := decl.Pos()
	upTo := func(pos token.Pos) string { return source[from-file.FileStart : pos-file.FileStart] }
	ast.Inspect(decl, func(n ast.Node) bool {
		switch n := n.(type) {
		case *ast.SelectorExpr:
			x, _ := n.X.(*ast.Ident)
			if pkg, ok := imports[x.String()]; ok {
				pieces, from = append(pieces, piece{upTo(n.Pos()), pkg, n.Sel.Name}), n.End()
				return false
			}
		case *ast.Ident:
			if _, ok := known[n.Name]; ok {
				pieces, from = append(pieces, piece{upTo(n.Pos()), "", n.Name}), n.End()
			}
		}
		return true
	})
	return append(pieces, piece{text: upTo(decl.End())})
}

// Scope names the private declarations that the kernels of one run share, and
// tracks which of them the output needs.
type Scope struct {
	prefix  string
	pending []string // helpers that are used and not yet declared
	used    map[string]bool
	tables  map[string]*ir.Table
}

// NewScope returns a scope whose names are unlike those of other prefixes.
func NewScope(prefix string) *Scope {
	return &Scope{prefix: prefix, used: map[string]bool{}, tables: map[string]*ir.Table{}}
}

// Name returns the private name for a word.
func (s *Scope) Name(word string) string {
	return "_" + s.prefix + "_" + string(unicode.ToLower(rune(word[0]))) + word[1:]
}

// Helper refers to a declaration of package support or selftest.
func (s *Scope) Helper(name string) *jen.Statement {
	if _, ok := helpers()[name]; !ok {
		panic("golang: no helper " + name)
	}
	if !s.used[name] {
		s.used[name], s.pending = true, append(s.pending, name)
	}
	return jen.Id(s.Name(name))
}

// Table returns the name of the array that holds t.
func (s *Scope) Table(t *ir.Table) string {
	s.tables[t.Name] = t
	return s.Name(t.Name)
}

// Declare adds to f what has been used since the last call.
func (s *Scope) Declare(f *jen.File) {
	for ; len(s.pending) > 0; s.pending = s.pending[1:] {
		h := helpers()[s.pending[0]]
		Comment(f, s.Name(s.pending[0])+" "+h.doc)
		decl := f.Null()
		for _, p := range h.pieces {
			switch decl.Op(p.text); {
			case p.pkg != "":
				decl.Qual(p.pkg, p.name)
			case p.name != "":
				decl.Add(s.Helper(p.name))
			}
		}
	}
	for _, name := range slices.Sorted(maps.Keys(s.tables)) {
		t := s.tables[name]
		Comment(f, s.Name(name)+" "+t.Doc)
		f.Var().Id(s.Name(name)).Op("=").Index(jen.Op("...")).Uint32().ValuesFunc(func(g *jen.Group) {
			for i, word := range t.Words {
				entry := g.Null()
				if i%8 == 0 {
					entry.Line()
				}
				entry.Op(fmt.Sprintf("0x%08x", word))
			}
			g.Line()
		})
	}
	clear(s.tables)
}

// Comment adds a blank line and then a comment, which may have several lines.
func Comment(f *jen.File, text string) {
	f.Line()
	for line := range strings.SplitSeq(strings.TrimSuffix(text, "\n"), "\n") {
		f.Comment(line)
	}
}
