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

	Text      bytes.Buffer
	constants map[string]Constant
}

// Introduce starts the comment above a function. The signature goes next.
func (l *Listing) Introduce(k Kernel) {
	l.Text.WriteByte('\n')
	for _, line := range k.Doc {
		fmt.Fprintf(&l.Text, "// %s\n", line)
	}
	l.Text.WriteString("//\n")
}

// Use notes that the file needs c.
func (l *Listing) Use(c Constant) {
	if l.constants == nil {
		l.constants = map[string]Constant{}
	}
	l.constants[c.Name] = c
}

// Constants returns those in use, in order of name.
func (l *Listing) Constants() []Constant {
	return slices.SortedFunc(maps.Values(l.constants), func(a, b Constant) int { return strings.Compare(a.Name, b.Name) })
}
