package outdir

import (
	"cmp"
	"fmt"
	"go/parser"
	"go/token"
	"path/filepath"
	"strings"
	"unicode"
)

// clause is a file's package clause.
type clause struct{ file, name string }

// Package returns the package name for the files with prefix. That is requested,
// which the folder's other files must agree with; else the package of the
// folder's files; else fallback; else a name made from the folder's own.
func (f Folder) Package(prefix, requested, fallback string) (string, error) {
	// The user's files outrank generated ones, which lag when a package is renamed.
	var source, test, generated, own clause
	for _, e := range f.entries {
		file := e.parse(parser.PackageClauseOnly)
		if file == nil {
			continue
		}
		c := clause{e.name, file.Name.Name}
		switch by := e.generatedBy(); {
		case by == prefix:
			own = cmp.Or(own, c)
		case by != "":
			generated = cmp.Or(generated, c)
		case e.isTest():
			test = cmp.Or(test, clause{c.file, strings.TrimSuffix(c.name, "_test")})
		default:
			source = cmp.Or(source, c)
		}
	}
	found := cmp.Or(source, test, generated)
	if requested != "" && found.name != "" && requested != found.name {
		return "", fmt.Errorf("-pkg is %s, but %s is in package %s: drop -pkg, or name another folder with -o", requested, f.path(found.file), found.name)
	}
	return cmp.Or(requested, found.name, own.name, fallback, nameAfter(f.Dir)), nil
}

// nameAfter returns an importable package name that suits dir.
func nameAfter(dir string) string {
	dir, _ = filepath.Abs(dir) // without a working folder there is no name
	name := strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, filepath.Base(dir))
	if !token.IsIdentifier(name) || name == "main" || name == "init" {
		return "blend"
	}
	return name
}
