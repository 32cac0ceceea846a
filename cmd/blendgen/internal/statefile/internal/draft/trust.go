package draft

import (
	"regexp"
	"slices"
	"strings"
)

// Trust lists the functions, macros and included files that the user says leave descs alone.
type Trust []string

// Has reports whether t lists name. Folders and namespaces do not count.
func (t Trust) Has(name string) bool {
	return slices.ContainsFunc(t, func(trusted string) bool { return plainName(trusted) == plainName(name) })
}

var unsafeInShell = regexp.MustCompile(`^-|[^\pL\pN_.+-]`)

// plainName returns the last part of name, as a word that any shell leaves alone.
func plainName(name string) string {
	return unsafeInShell.ReplaceAllString(Clip(name[strings.LastIndexAny(name, `/\:>`)+1:]), "_")
}

// TrustFlag returns the flag that trusts names.
func TrustFlag(names ...string) string {
	var list []string
	for _, name := range names {
		if name = plainName(name); !slices.Contains(list, name) {
			list = append(list, name)
		}
	}
	return "-trust " + strings.Join(list, ",")
}
