package report

import (
	"fmt"
	"strings"
	"unicode/utf8"
)

// table is a Markdown table, whose first row is its head.
type table [][]string

// write pads the cells, so that a terminal shows them in columns too.
func (t table) write(w *strings.Builder) {
	widths := make([]int, len(t[0]))
	rule := make([]string, len(widths))
	for i := range widths {
		for _, row := range t {
			widths[i] = max(widths[i], utf8.RuneCountInString(row[i]))
		}
		rule[i] = strings.Repeat("-", widths[i])
	}
	for _, row := range append(table{t[0], rule}, t[1:]...) {
		for i, cell := range row {
			fmt.Fprintf(w, "| %-*s ", widths[i], cell)
		}
		w.WriteString("|\n")
	}
}
