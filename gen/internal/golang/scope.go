package golang

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/dave/jennifer/jen"

	"github.com/blendgen/blendgen/internal/ir"
)

// Scope names the declarations that the kernels of one run share, and tracks
// which of them the output needs.
type Scope struct {
	// Merger, unless empty, takes the place of that word in the names of the helpers
	// that users see. It must be set before any is used.
	Merger string

	prefix   string
	declared map[string]bool // by the name of each helper that is used
	tables   map[string]*ir.Table
}

// NewScope returns a scope whose names are private, and unlike those of other
// prefixes. With no prefix it is the library's, which imports the helpers.
func NewScope(prefix string) *Scope {
	return &Scope{prefix: prefix, declared: map[string]bool{}, tables: map[string]*ir.Table{}}
}

// MergerNames lists the helpers that users of a merger see.
var MergerNames = []string{"Merger", "MergerState", "MergerDesc", "MergerFormat", "MergerTarget", "MergerFrame", "MergerUints", "MergerBytes"}

// Library reports whether s is the library's.
func (s *Scope) Library() bool { return s.prefix == "" }

// Name returns the name for a word.
func (s *Scope) Name(word string) string {
	switch {
	case s.Library():
		return word
	case s.Merger != "" && slices.Contains(MergerNames, word):
		return s.Merger + strings.TrimPrefix(word, "Merger")
	case word == strings.ToUpper(word):
		return "_" + s.prefix + "_" + strings.ToLower(word)
	}
	return "_" + s.prefix + "_" + strings.ToLower(word[:1]) + word[1:]
}

// Helper refers to a declaration of the copied run time.
func (s *Scope) Helper(name string) *jen.Statement {
	h, ok := helpers()[name]
	if !ok {
		panic("golang: no helper " + name)
	}
	if s.Library() {
		return jen.Qual(h.pkg, name)
	}
	if _, used := s.declared[h.name]; !used {
		s.declared[h.name] = false
		for _, d := range h.decls {
			d.code(s) // for the helpers that it uses in turn
		}
	}
	return jen.Id(s.Name(name))
}

// Replace says that the caller declares all that the declaration of a helper does.
func (s *Scope) Replace(name string) { s.declared[helpers()[name].name] = true }

// mentions matches the names in a comment that a copy spells its own way: the first word, and those that users see.
var mentions = regexp.MustCompile(`^\w+|\bMerger\w*`)

// Table returns the name of the array that holds t.
func (s *Scope) Table(t *ir.Table) string {
	s.tables[t.Name] = t
	return s.Name(t.Name)
}

// Declare adds to f what has been used since the last call, in order of name.
func (s *Scope) Declare(f *File) {
	for _, name := range slices.Sorted(maps.Keys(s.declared)) {
		for _, d := range helpers()[name].decls {
			if !s.declared[name] {
				f.Add(mentions.ReplaceAllStringFunc(d.doc, func(word string) string {
					if word == name || slices.Contains(MergerNames, word) {
						return s.Name(word)
					}
					return word
				}), d.code(s))
			}
		}
		s.declared[name] = true
	}
	for _, name := range slices.Sorted(maps.Keys(s.tables)) {
		t := s.tables[name]
		f.Add(s.Name(name)+" "+t.Doc, jen.Var().Id(s.Name(name)).Op("=").Index(jen.Op("...")).Uint32().ValuesFunc(func(g *jen.Group) {
			for i, word := range t.Words {
				entry := g.Null()
				if i%8 == 0 {
					entry.Line()
				}
				entry.Op(fmt.Sprintf("0x%08x", word))
			}
			g.Line()
		}))
	}
	clear(s.tables)
}
