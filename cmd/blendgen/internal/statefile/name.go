package statefile

import (
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

const maxNameLength = 100

// assignNames turns the names that a file wrote into distinct identifiers. A repeat gets
// the lowest free number from 2 up, in the order of the file, whether it was read or not.
func assignNames(states []State) {
	written := map[string]bool{}
	for i, s := range states {
		states[i].Name = identifier(s.Name)
		if written[states[i].Name] = true; s.Misspelt != nil {
			s.Misspelt.Name = identifier(s.Misspelt.Name)
		}
	}
	last := map[string]int{}
	for i, s := range states {
		if last[s.Name]++; s.Name == "" || last[s.Name] == 1 {
			continue
		}
		for written[s.Name+strconv.Itoa(last[s.Name])] {
			last[s.Name]++
		}
		states[i].Name += strconv.Itoa(last[s.Name])
		written[states[i].Name] = true
	}
}

// identifier makes an exported Go identifier of the ASCII letters and digits in
// name, or "" if it has none. Nothing else of a file's text reaches the output.
func identifier(name string) string {
	name = norm.NFD.String(name[:min(len(name), maxNameLength)])
	words := strings.Fields(strings.Map(func(r rune) rune {
		switch {
		case unicode.IsMark(r):
			return -1
		case r <= unicode.MaxASCII && (unicode.IsLetter(r) || unicode.IsDigit(r)):
			return r
		}
		return ' '
	}, name))
	allCapitals := len(words) > 1 && !strings.ContainsFunc(name, unicode.IsLower)
	var b strings.Builder
	for i, word := range words {
		if i == 0 && unicode.IsDigit(rune(word[0])) {
			b.WriteString("State")
		}
		if allCapitals {
			word = strings.ToLower(word)
		}
		b.WriteString(strings.ToUpper(word[:1]) + word[1:])
	}
	return b.String()
}
