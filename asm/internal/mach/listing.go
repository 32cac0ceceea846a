package mach

import (
	"bytes"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/blendgen/blendgen/internal/ir"
)

// Listing is the body of an assembly file while its functions are added.
type Listing struct {
	// TableSymbol names the Go array that holds a table.
	TableSymbol func(*ir.Table) string

	functions [][]byte
	constants map[string]Constant
	macros    map[string]string // their text, by name
}

// Append adds the text of a function below a comment, which the text may continue.
func (l *Listing) Append(doc []string, text []byte) {
	comment := "\n// " + strings.Join(doc, "\n// ") + "\n"
	if bytes.HasPrefix(text, []byte("//")) {
		comment += "//\n"
	}
	l.functions = append(l.functions, append([]byte(comment), text...))
}

// Define notes that the file needs a macro. Its name must determine its lines.
func (l *Listing) Define(name string, lines ...string) {
	if l.macros == nil {
		l.macros = map[string]string{}
	}
	l.macros[name] = fmt.Sprintf("#define %s %s\n", name, strings.Join(lines, "; \\\n\t"))
}

// Join returns head, the macros, the functions and the constants, and forgets the
// functions. It returns nil if there are none.
func (l *Listing) Join(head string) []byte {
	if l.functions == nil {
		return nil
	}
	if l.macros != nil {
		head += "\n"
	}
	for _, name := range slices.Sorted(maps.Keys(l.macros)) {
		head += l.macros[name]
	}
	parts := slices.Concat([][]byte{[]byte(head)}, l.functions, [][]byte{l.data()})
	l.functions = nil
	return slices.Concat(parts...)
}

// Use notes that the file needs c.
func (l *Listing) Use(c Constant) {
	if l.constants == nil {
		l.constants = map[string]Constant{}
	}
	l.constants[c.Name] = c
}

// data returns the constants that are in use, in order of name.
func (l *Listing) data() (text []byte) {
	for _, name := range slices.Sorted(maps.Keys(l.constants)) {
		pairs := l.constants[name].Pairs()
		text = append(text, '\n')
		for i, pair := range pairs {
			text = fmt.Appendf(text, "DATA %s<>+%d(SB)/8, $0x%016x\n", name, 8*i, pair)
		}
		text = fmt.Appendf(text, "GLOBL %s<>(SB), RODATA|NOPTR, $%d\n", name, 8*len(pairs))
	}
	return text
}
