package draw

import (
	"go/ast"
	"go/build"
	"go/parser"
	"go/token"
	"image/draw"
	"path/filepath"
	"testing"

	"github.com/google/go-cmp/cmp"
)

// These compile only if the types are identical, not merely alike.
var (
	_ *draw.Drawer      = (*Drawer)(nil)
	_ *draw.Image       = (*Image)(nil)
	_ *draw.RGBA64Image = (*RGBA64Image)(nil)
	_ *draw.Quantizer   = (*Quantizer)(nil)
	_ *draw.Op          = (*Op)(nil)
)

// exports returns the kind of each exported name of the package in dir.
func exports(t *testing.T, dir string) map[string]token.Token {
	pkg, err := build.ImportDir(dir, 0)
	if err != nil {
		t.Skipf("needs the source: %v", err)
	}
	kinds := map[string]token.Token{}
	add := func(kind token.Token, names ...*ast.Ident) {
		for _, name := range names {
			if name.IsExported() {
				kinds[name.Name] = kind
			}
		}
	}
	for _, name := range pkg.GoFiles {
		file, err := parser.ParseFile(token.NewFileSet(), filepath.Join(dir, name), nil, parser.SkipObjectResolution)
		if err != nil {
			t.Fatal(err)
		}
		for _, decl := range file.Decls {
			switch decl := decl.(type) {
			case *ast.FuncDecl:
				if decl.Recv == nil {
					add(token.FUNC, decl.Name)
				}
			case *ast.GenDecl:
				for _, s := range decl.Specs {
					switch s := s.(type) {
					case *ast.TypeSpec:
						add(decl.Tok, s.Name)
					case *ast.ValueSpec:
						add(decl.Tok, s.Names...)
					}
				}
			}
		}
	}
	return kinds
}

func TestExportsAreThoseOfImageDraw(t *testing.T) {
	want := exports(t, filepath.Join(build.Default.GOROOT, "src", "image", "draw"))
	if want["DrawMask"] != token.FUNC {
		t.Fatalf("found no DrawMask among %v", want)
	}
	if diff := cmp.Diff(want, exports(t, ".")); diff != "" {
		t.Errorf("(-image/draw +ours):\n%s", diff)
	}
	if Over != draw.Over || Src != draw.Src || FloydSteinberg != draw.FloydSteinberg {
		t.Error("a constant or variable has another value than in image/draw")
	}
}
