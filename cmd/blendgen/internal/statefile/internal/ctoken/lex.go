package ctoken

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/blendgen/blendgen/cmd/blendgen/internal/statefile/internal/draft"
)

type lexer struct {
	source   string
	at, line int
}

var operators = []string{
	"::", "->", "++", "--", "<<", ">>", "<=", ">=", "==", "!=", "&&", "||",
	"+=", "-=", "*=", "/=", "%=", "&=", "|=", "^=", "<<=", ">>=",
}

// next returns the next token or "\n", and false at the end.
func (l *lexer) next() (token, bool) {
	for l.at < len(l.source) {
		start, line, rest := l.at, l.line, l.source[l.at:]
		r, n := utf8.DecodeRuneInString(rest)
		skip := false
		switch {
		case r == 0:
			draft.Fail(line, "a NUL byte is not source text: save the file as UTF-8, or as UTF-16 with a byte-order mark")
		case isWordRune(r):
			n = l.wordLength(rest)
		case r != '\n' && unicode.IsSpace(r) || r == 0x1a || r > unicode.MaxASCII && unicode.Is(unicode.Cf, r):
			skip = true
		case strings.HasPrefix(rest, "\\\n"):
			n, skip = 2, true
		case strings.HasPrefix(rest, "//"):
			n, skip = lineCommentLength(rest), true
		case strings.HasPrefix(rest, "/*"):
			n, skip = 2+l.lengthThrough(rest[2:], "*/", "comment"), true
		case r == '"' || r == '\'':
			n = quotedLength(rest)
		default:
			for n < len(rest) && strings.IndexByte(":<>+-=&|", rest[n]) >= 0 && slices.Contains(operators, rest[:n+1]) {
				n++
			}
		}
		if l.at += n; n > 1 || r == '\n' {
			l.line += strings.Count(rest[:n], "\n")
		}
		if !skip {
			return token{start: int32(start), size: int32(n), line: int32(line)}, true
		}
	}
	return token{}, false
}

func isWordRune(r rune) bool { return r == '_' || unicode.IsLetter(r) || unicode.IsDigit(r) }

// lineCommentLength follows a final backslash to the next line, unless a byte
// outside ASCII precedes it: then it is half of a Shift JIS, GBK or Big5 character.
func lineCommentLength(text string) int {
	n := len("//")
	for n < len(text) && (text[n] != '\n' || text[n-1] == '\\' && text[n-2] < utf8.RuneSelf) {
		n++
	}
	return n
}

func (l *lexer) lengthThrough(text, closer, what string) int {
	n := strings.Index(text, closer)
	if n < 0 {
		draft.Fail(l.line, "the %s is never closed: add %s", what, draft.Quote(closer))
	}
	return n + len(closer)
}

// quotedLength stops at the end of the line too: prose under #if 0 has lone quotes.
func quotedLength(text string) int {
	n := 1
	for ; n < len(text) && text[n] != '\n'; n++ {
		switch text[n] {
		case text[0]:
			return n + 1
		case '\\':
			n++
		}
	}
	return min(n, len(text))
}

// wordLength measures a name, a number with its digit separators, or a raw string.
func (l *lexer) wordLength(text string) int {
	const longestDelimiter = 16
	number := text[0] >= '0' && text[0] <= '9'
	for n, r := range text {
		if isWordRune(r) || number && r == '\'' {
			continue
		}
		if r == '"' && slices.Contains([]string{"R", "LR", "uR", "UR", "u8R"}, text[:n]) {
			if delimiter, _, ok := strings.Cut(text[n+1:min(len(text), n+longestDelimiter+2)], "("); ok {
				return n + l.lengthThrough(text[n:], ")"+delimiter+`"`, "raw string")
			}
		}
		return n
	}
	return len(text)
}
