// Package directive reads go:generate lines as go generate does, and runs none.
package directive

import (
	"bytes"
	"cmp"
	"errors"
	"go/parser"
	"go/token"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
)

// Line is a go:generate line, other than one that defines an alias.
type Line struct {
	File     string
	Number   int
	Package  string // in the file's package clause
	Tagged   bool   // the file has a //go:build line
	Excluded bool   // go generate does not read the file

	Words []string // the command, with quotes, aliases and variables resolved
	Err   error    // why go generate refuses the line
}

// Compare puts lines in the order in which go generate runs them: by folder and then
// by file, with external tests last.
func Compare(a, b Line) int {
	order := func(l Line) []string {
		external := strings.HasSuffix(l.Package, "_test") && strings.HasSuffix(l.File, "_test.go")
		return []string{filepath.Dir(l.File), strconv.FormatBool(external), l.File}
	}
	return cmp.Or(slices.Compare(order(a), order(b)), a.Number-b.Number)
}

// Pending reports whether go generate may still have to read a generated file of dir once
// it has run l. It lists the files of all packages first, and fails if one is gone.
// A generator is not told the build tags, so any Go file may be on that list.
func (l Line) Pending(dir, file string) bool {
	passed := dir == filepath.Dir(l.File) && Compare(Line{File: filepath.Join(dir, filepath.Base(file))}, l) < 0
	return filepath.Ext(file) == ".go" && !passed
}

// Read returns the lines of all the Go files in dir, which need not exist.
func (r *Reader) Read(dir string) (lines []Line) {
	entries, _ := os.ReadDir(dir) // what cannot be listed is no package
	for _, e := range entries {
		if path := filepath.Join(dir, e.Name()); isSource(path) && !strings.ContainsAny(e.Name()[:1], "._") {
			lines = append(lines, r.readFile(path)...)
		}
	}
	if lines != nil && r.files[dir] == nil {
		_, _, _ = r.List(dir) // where go generate fails, it runs no line
	}
	for i, l := range lines {
		lines[i].Excluded = !slices.Contains(r.files[dir], filepath.Base(l.File))
	}
	return lines
}

func isSource(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.Mode().IsRegular() && filepath.Ext(path) == ".go"
}

const marker = "//go:generate"

func (r *Reader) readFile(path string) (lines []Line) {
	source, err := os.ReadFile(path)
	if err != nil {
		return []Line{{File: path, Number: 1, Err: err}}
	}
	file, err := parser.ParseFile(token.NewFileSet(), "", source, parser.PackageClauseOnly)
	if err != nil {
		return nil // go generate skips such a file too
	}
	l := Line{File: path, Package: file.Name.Name, Tagged: bytes.Contains(source, []byte("//go:build"))}
	aliases := map[string][]string{}
	for text := range bytes.Lines(source) {
		l.Number++
		if !bytes.HasPrefix(text, []byte(marker+" ")) && !bytes.HasPrefix(text, []byte(marker+"\t")) {
			continue
		}
		l.Words, l.Err = r.resolve(l, strings.TrimRight(string(text[len(marker):]), "\r\n"), aliases)
		switch {
		case l.Err != nil || l.Words[0] != "-command":
		case len(l.Words) == 1 || aliases[l.Words[1]] != nil:
			l.Err = errors.New("-command needs a name that the file has not yet defined")
		default:
			aliases[l.Words[1]] = l.Words[2:]
			continue
		}
		lines = append(lines, l)
	}
	return lines
}

// resolve returns the words of l's text, of which there is at least one. go generate -n
// prints them too, but without the quotes that say where each ends.
func (r *Reader) resolve(l Line, text string, aliases map[string][]string) ([]string, error) {
	words, err := split(text)
	if len(words) > 0 && aliases[words[0]] != nil {
		words = slices.Concat(aliases[words[0]], words[1:])
	}
	if len(words) == 0 {
		return nil, cmp.Or(err, errors.New("the line has no command"))
	}
	own := map[string]string{"GOFILE": filepath.Base(l.File), "GOLINE": strconv.Itoa(l.Number), "GOPACKAGE": l.Package, "PWD": filepath.Dir(l.File)}
	for i, word := range words {
		words[i] = os.Expand(word, func(name string) string {
			value, ok := own[name]
			if !ok && err == nil {
				value, err = r.variable(own["PWD"], name)
			}
			return value
		})
	}
	return words, err
}

// split cuts text at blanks. A word that starts with a double quote is a Go string.
func split(text string) (words []string, err error) {
	const blanks = " \t"
	for text = strings.TrimLeft(text, blanks); text != ""; text = strings.TrimLeft(text, blanks) {
		end := strings.IndexAny(text+" ", blanks)
		word := text[:end]
		if text[0] == '"' {
			quoted, err := strconv.QuotedPrefix(text)
			if end = len(quoted); err != nil || strings.IndexAny(text[end:]+" ", blanks) != 0 {
				return nil, errors.New("a word in double quotes must be a Go string, with a space after it")
			}
			word, _ = strconv.Unquote(quoted)
		}
		words, text = append(words, word), text[end:]
	}
	return words, nil
}
