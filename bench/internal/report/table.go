package report

import (
	"fmt"
	"strings"
	"unicode/utf8"
)

// table is a Markdown table, whose first row is its head.
type table [][]string

// write pads the cells, so that a terminal shows them in columns too. It writes
// nothing, not even the heading, if there is only a head.
func (t table) write(w *strings.Builder, heading string) {
	if len(t) < 2 {
		return
	}
	widths := make([]int, len(t[0]))
	rule := make([]string, len(widths))
	for i := range widths {
		for _, row := range t {
			widths[i] = max(widths[i], utf8.RuneCountInString(row[i]))
		}
		rule[i] = strings.Repeat("-", widths[i])
	}
	fmt.Fprintf(w, "\n%s\n\n", heading)
	for _, row := range append(table{t[0], rule}, t[1:]...) {
		for i, cell := range row {
			fmt.Fprintf(w, "| %-*s ", widths[i], cell)
		}
		w.WriteString("|\n")
	}
}
