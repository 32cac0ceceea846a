package formula

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// word is a name, a number or a mark. Its text is empty at the formula's end.
type word struct {
	text   string
	offset int // in bytes
}

// pairs are the marks of two characters. Those that are no operator here are
// read whole so that a message can name them.
var pairs = [...]string{"<=", ">=", "==", "!=", "&&", "||", "**", "//", "/*", "=<", "=>", "<<", ">>", "&^", ":="}

// split returns the words of text. The last is the end.
func (l language) split(text string) []word {
	var list []word
	for rest := text; ; {
		rest = strings.TrimLeftFunc(rest, isSpace)
		n := l.wordLength(rest)
		list = append(list, word{rest[:n], len(text) - len(rest)})
		if n == 0 {
			return list
		}
		rest = rest[n:]
	}
}

// isSpace includes the byte order mark and the zero-width space, which come
// along unseen with pasted text.
func isSpace(r rune) bool { return unicode.IsSpace(r) || r == '\ufeff' || r == '\u200b' }

func isDigit(r rune) bool { return '0' <= r && r <= '9' }

func inName(r rune) bool { return unicode.IsLetter(r) || isDigit(r) || r == '_' }

func (l language) wordLength(text string) int {
	switch w := (word{text: text}); {
	case w.isNumber() && l == integer: // in 0x1d, d is a digit
		return len(text) - len(strings.TrimLeftFunc(text, func(r rune) bool { return inName(r) || r == '.' }))
	case w.isNumber():
		return l.numberLength(text)
	case w.isName():
		return len(text) - len(strings.TrimLeftFunc(text, inName))
	case len(text) >= 2 && slices.Contains(pairs[:], text[:2]):
		return 2
	}
	_, size := utf8.DecodeRuneInString(text)
	return size
}

// numberLength takes in what follows the digits of a bad number, as in 0x10 and
// 0.5f, but stops at a name that wants a * before it, as in 2s.
func (l language) numberLength(text string) int {
	for i, r := range text {
		if unicode.IsLetter(r) {
			name := text[i : i+l.wordLength(text[i:])]
			if _, known := l.named(name); known {
				return i
			}
		}
		signsExponent := (r == '+' || r == '-') && (text[i-1] == 'e' || text[i-1] == 'E')
		if !inName(r) && r != '.' && !signsExponent {
			return i
		}
	}
	return len(text)
}

func (w word) isNumber() bool {
	first, _ := utf8.DecodeRuneInString(strings.TrimPrefix(w.text, "."))
	return isDigit(first)
}

func (w word) isName() bool {
	first, _ := utf8.DecodeRuneInString(w.text)
	return inName(first) && !isDigit(first)
}

func (w word) startsValue() bool { return w.isNumber() || w.isName() || w.text == "(" }
