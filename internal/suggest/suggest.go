// Package suggest finds the name that a typo was probably meant to be.
package suggest

import "strings"

// longest bounds the work spent on one word; no name comes near it.
const longest = 80

// Nearest returns the name with the least edit distance from word, ignoring
// letter case. The first of equally near names wins.
func Nearest(word string, names []string) string {
	word = strings.ToUpper(word[:min(len(word), longest)])
	best, least := "", -1
	for _, name := range names {
		if d := distance(word, strings.ToUpper(name)); least < 0 || d < least {
			best, least = name, d
		}
	}
	return best
}

// distance counts insertions, deletions, replacements and swaps of neighbours.
func distance(a, b string) int {
	before, above, row := make([]int, len(b)+1), make([]int, len(b)+1), make([]int, len(b)+1)
	for j := range row {
		row[j] = j
	}
	for i := 1; i <= len(a); i++ {
		before, above, row = above, row, before
		row[0] = i
		for j := 1; j <= len(b); j++ {
			replace := above[j-1]
			if a[i-1] != b[j-1] {
				replace++
			}
			row[j] = min(above[j]+1, row[j-1]+1, replace)
			if i > 1 && j > 1 && a[i-1] == b[j-2] && a[i-2] == b[j-1] {
				row[j] = min(row[j], before[j-2]+1)
			}
		}
	}
	return row[len(b)]
}
