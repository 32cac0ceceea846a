package outdir

import (
	"bytes"
	"go/ast"
	"go/build/constraint"
	"go/parser"
	"go/token"
	"slices"
	"strings"

	"github.com/blendgen/blendgen/gen"
)

// parse returns e's syntax, as far as it can be read, or nil if e is no part of
// the folder's package.
func (e entry) parse(mode parser.Mode) *ast.File {
	if e.data == nil || !strings.HasSuffix(e.name, ".go") || e.isHidden() {
		return nil
	}
	if bytes.HasPrefix(e.data, []byte(gen.Header)) {
		e.data = outline(e.data)
	}
	// Syntax errors are the compiler's to report.
	file, _ := parser.ParseFile(token.NewFileSet(), e.name, e.data, mode|parser.SkipObjectResolution)
	if !file.Package.IsValid() {
		return nil
	}
	for line := range strings.Lines(string(e.data[:file.Package-file.FileStart])) {
		if expr, err := constraint.Parse(line); err == nil && neverBuilt(expr) {
			return nil
		}
	}
	return file
}

// outline drops the indented lines of a generated file, but for constants. What is left still has its
// declarations, and the syntax of thousands of bodies would take a gigabyte.
func outline(source []byte) (text []byte) {
	constants := false
	for line := range bytes.Lines(source) {
		if line[0] != '\t' && line[0] != '\n' {
			constants = bytes.HasPrefix(line, []byte("const ("))
		}
		if line[0] != '\t' || constants {
			text = append(text, line...)
		}
	}
	return text
}

// neverBuilt reports whether expr needs one of the tags that, by convention,
// keep a file out of its folder's package.
func neverBuilt(expr constraint.Expr) bool {
	switch e := expr.(type) {
	case *constraint.TagExpr:
		return slices.Contains([]string{"ignore", "generate", "tools", "mage"}, e.Tag)
	case *constraint.AndExpr:
		return neverBuilt(e.X) || neverBuilt(e.Y)
	case *constraint.OrExpr:
		return neverBuilt(e.X) && neverBuilt(e.Y)
	}
	return false
}

func (e entry) isHidden() bool { return e.name[0] == '_' || e.name[0] == '.' }
func (e entry) isTest() bool   { return strings.HasSuffix(e.name, "_test.go") }

func importsC(file *ast.File) bool {
	return slices.ContainsFunc(file.Imports, func(spec *ast.ImportSpec) bool { return spec.Path.Value == `"C"` })
}

// declarations returns the names that file adds to its package's scope.
func declarations(file *ast.File) (names []string) {
	ast.Inspect(file, func(node ast.Node) bool {
		switch n := node.(type) {
		case *ast.File, *ast.GenDecl:
			return true
		case *ast.FuncDecl:
			if n.Recv == nil {
				names = append(names, n.Name.Name)
			}
		case *ast.TypeSpec:
			names = append(names, n.Name.Name)
		case *ast.ValueSpec:
			for _, ident := range n.Names {
				names = append(names, ident.Name)
			}
		}
		return false
	})
	return slices.DeleteFunc(names, func(name string) bool { return name == "_" || name == "init" })
}
