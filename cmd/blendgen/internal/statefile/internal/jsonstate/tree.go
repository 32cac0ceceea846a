package jsonstate

import (
	"encoding/json"
	"errors"
	"io"
	"strconv"
	"strings"

	"github.com/blendgen/blendgen/cmd/blendgen/internal/statefile/internal/draft"
)

type kind uint8

const (
	null kind = iota
	boolean
	number
	text
	array
	object
)

// node is a JSON value with what json.Unmarshal loses: its line, and the order
// of its members.
type node struct {
	key      string // in the enclosing object
	text     string // of a scalar
	children []*node
	line     int32 // of the key, if there is one
	kind     kind
}

func (n *node) fail(format string, args ...any) { draft.Fail(int(n.line), format, args...) }

// is reports whether n's key is name, in any letter case.
func (n *node) is(name string) bool { return strings.EqualFold(n.key, name) }

// member returns the member of n with this key, or nil.
func (n *node) member(name string) *node {
	for _, child := range n.children {
		if child.is(name) {
			return child
		}
	}
	return nil
}

type treeReader struct {
	source  string
	decoder *json.Decoder
	offset  int64 // how far line has been counted
	line    int
}

func parseTree(source string) *node {
	r := treeReader{source: source, decoder: json.NewDecoder(strings.NewReader(source)), line: 1}
	r.decoder.UseNumber()
	root := r.value(1)
	if _, err := r.decoder.Token(); !errors.Is(err, io.EOF) {
		r.failSyntax()
	}
	return root
}

func (r *treeReader) token() json.Token {
	t, err := r.decoder.Token()
	if err != nil {
		r.failSyntax()
	}
	end := r.decoder.InputOffset()
	r.line += strings.Count(r.source[r.offset:end], "\n")
	r.offset = end
	return t
}

// failSyntax asks Unmarshal for the error, as Token gives no dependable offset.
func (r *treeReader) failSyntax() {
	var syntax *json.SyntaxError
	if errors.As(json.Unmarshal([]byte(r.source), new(json.RawMessage)), &syntax) {
		line := 1 + strings.Count(r.source[:max(syntax.Offset-1, 0)], "\n")
		draft.Fail(line, "%v: write one JSON value, without comments or trailing commas", syntax)
	}
	draft.Fail(r.line, "the JSON cannot be read past this line: check its syntax")
}

func (r *treeReader) value(depth int) *node {
	t := r.token()
	n := &node{line: int32(r.line)}
	switch t := t.(type) {
	case bool:
		n.kind, n.text = boolean, strconv.FormatBool(t)
	case json.Number:
		n.kind, n.text = number, t.String()
	case string:
		n.kind, n.text = text, t
	case json.Delim:
		draft.CheckNesting(r.line, depth)
		if t == '{' {
			n.kind, n.children = object, r.members(depth)
		} else {
			n.kind = array
			for r.decoder.More() {
				n.children = append(n.children, r.value(depth+1))
			}
		}
		r.token()
	}
	return n
}

func (r *treeReader) members(depth int) []*node {
	var members []*node
	lines := map[string]int{}
	for r.decoder.More() {
		key, _ := r.token().(string)
		line := r.line
		if first, ok := lines[key]; ok {
			failDuplicate(line, key, first)
		}
		lines[key] = line
		member := r.value(depth + 1)
		member.key, member.line = key, int32(line)
		members = append(members, member)
	}
	return members
}

func failDuplicate(line int, key string, first int) {
	draft.Fail(line, "duplicate key %s, first on line %d: keep one", draft.Quote(key), first)
}
