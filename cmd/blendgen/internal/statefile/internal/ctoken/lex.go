package ctoken

import (
	"slices"
	"strings"
	"text/scanner"
	"unicode"
	"unicode/utf8"

	"github.com/blendgen/blendgen/cmd/blendgen/internal/statefile/internal/draft"
)

// lexer adds to text/scanner what C++ has and Go lacks: raw strings with a
// delimiter, digit separators, spliced lines and operators of its own.
type lexer struct {
	source  string
	scanner scanner.Scanner
}

func newLexer(source string) *lexer {
	l := &lexer{source: source}
	l.scanner.Init(strings.NewReader(source))
	l.scanner.Mode = scanner.ScanIdents
	l.scanner.Whitespace = 1<<' ' | 1<<'\t' | 1<<'\v' | 1<<'\f' | 1<<0x1a
	l.scanner.IsIdentRune = func(r rune, _ int) bool { return r == '_' || unicode.IsLetter(r) || unicode.IsDigit(r) }
	l.scanner.Error = func(*scanner.Scanner, string) {} // comments and strings may be in any encoding
	return l
}

var operators = []string{
	"::", "->", "++", "--", "<<", ">>", "<=", ">=", "==", "!=", "&&", "||",
	"+=", "-=", "*=", "/=", "%=", "&=", "|=", "^=", "<<=", ">>=",
}

func (l *lexer) offset() int { return l.scanner.Pos().Offset }

// next returns the next token or "\n", and false at the end.
func (l *lexer) next() (token, bool) {
	s := &l.scanner
	for {
		r := s.Scan()
		start, line := s.Offset, s.Line
		switch {
		case r == scanner.EOF:
			return token{}, false
		case r == 0:
			draft.Fail(line, "a NUL byte is not source text: save the file as UTF-8, or as UTF-16 with a byte-order mark")
		case r > unicode.MaxASCII && (unicode.IsSpace(r) || unicode.Is(unicode.Cf, r)):
			continue
		case r == '\\' && s.Peek() == '\n':
			s.Next()
			continue
		case r == '/' && s.Peek() == '/':
			l.skipLineComment()
			continue
		case r == '/' && s.Peek() == '*':
			s.Next()
			l.skipPast("*/", line, "comment")
			continue
		case r == '"' || r == '\'':
			l.skipQuoted(r)
		case r == scanner.Ident:
			l.finishWord(start, line)
		default:
			for end := l.offset(); end < len(l.source) && strings.IndexByte(":<>+-=&|", l.source[end]) >= 0 &&
				slices.Contains(operators, l.source[start:end+1]); end++ {
				s.Next()
			}
		}
		return token{start: int32(start), end: int32(l.offset()), line: int32(line)}, true
	}
}

// skipLineComment follows a final backslash to the next line, unless a byte
// outside ASCII precedes it: then it is half of a Shift JIS, GBK or Big5 character.
func (l *lexer) skipLineComment() {
	s := &l.scanner
	for s.Peek() != '\n' && s.Peek() != scanner.EOF {
		if s.Next() != '\\' || s.Peek() != '\n' {
			continue
		}
		if l.source[l.offset()-2] < utf8.RuneSelf {
			s.Next()
		}
	}
}

func (l *lexer) skipPast(closer string, line int, what string) {
	n := strings.Index(l.source[l.offset():], closer)
	if n < 0 {
		draft.Fail(line, "the %s is never closed: add %s", what, draft.Quote(closer))
	}
	for end := l.offset() + n + len(closer); l.offset() < end; {
		l.scanner.Next()
	}
}

// skipQuoted stops at the end of the line too: prose under #if 0 has lone quotes.
func (l *lexer) skipQuoted(quote rune) {
	s := &l.scanner
	for s.Peek() != '\n' && s.Peek() != scanner.EOF {
		switch s.Next() {
		case quote:
			return
		case '\\':
			s.Next()
		}
	}
}

// finishWord extends a number over its digit separators, and the prefix of a
// raw string over the string.
func (l *lexer) finishWord(start, line int) {
	s := &l.scanner
	word := l.source[start:l.offset()]
	if word[0] >= '0' && word[0] <= '9' {
		for s.Peek() == '\'' || s.IsIdentRune(s.Peek(), 1) {
			s.Next()
		}
	}
	if s.Peek() == '"' && slices.Contains([]string{"R", "LR", "uR", "UR", "u8R"}, word) {
		const longestDelimiter = 16
		rest := l.source[l.offset()+1:]
		if delimiter, _, ok := strings.Cut(rest[:min(len(rest), longestDelimiter+1)], "("); ok {
			l.skipPast(")"+delimiter+`"`, line, "raw string")
		}
	}
}
