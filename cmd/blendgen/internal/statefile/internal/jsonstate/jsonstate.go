// Package jsonstate finds Direct3D blend descs and WebGPU colour targets in JSON.
package jsonstate

import (
	"slices"
	"strings"

	"github.com/blendgen/blendgen/cmd/blendgen/internal/statefile/internal/draft"
)

// Read returns the states in source, at any depth. It fails through [draft.Fail].
func Read(source string) []draft.State { return find(nil, parseTree(source), "") }

// find appends the states at or under n. name is the nearest key that can name one.
func find(states []draft.State, n *node, name string) []draft.State {
	if n.key != "" && !slices.ContainsFunc([]string{"BlendState", "fragment", "targets"}, n.is) {
		name = n.key
	}
	for _, key := range [...]string{"name", "label"} {
		if label := n.member(key); label != nil && label.kind == text && (n.key == "" || name == "") {
			name = label.text
		}
	}
	var d *draft.Desc
	switch {
	case isDirect3D(n):
		d = readDirect3D(n)
	case isWebGPU(n):
		d = readWebGPU(n)
	default:
		for _, child := range n.children {
			if child.kind != object {
				refuseTypo(child)
			}
			states = find(states, child, name)
		}
		return states
	}
	return append(states, d.State(name, int(n.line)))
}

var telltaleKeys = append(draft.FieldNames(), renderTarget, "writeMask")

// refuseTypo keeps a state whose only telltale key is misspelt from passing for
// unrelated data.
func refuseTypo(n *node) {
	const shortest = 7 // of the field names; shorter keys are near too many words
	if len(n.key) < shortest {
		return
	}
	key := strings.ToLower(n.key)
	for _, name := range telltaleKeys {
		if oneEditApart(key, strings.ToLower(name)) {
			draft.FailUnknownField(int(n.line), n.key, []string{name})
		}
	}
}

func oneEditApart(a, b string) bool {
	for a != "" && b != "" && a[0] == b[0] {
		a, b = a[1:], b[1:]
	}
	for a != "" && b != "" && a[len(a)-1] == b[len(b)-1] {
		a, b = a[:len(a)-1], b[:len(b)-1]
	}
	return max(len(a), len(b)) == 1 || len(a) == 2 && len(b) == 2 && a[0] == b[1] && a[1] == b[0]
}

// fields returns the members of the object n, less labels and comments. It
// fails on a key that is not in known, or that stands twice in different case.
func fields(n *node, known ...string) []*node {
	if n.kind != object {
		n.fail("an object is needed here: write one with fields such as %s", known[0])
	}
	var list []*node
	for _, member := range n.children {
		if slices.ContainsFunc([]string{"name", "label", "comment", "_comment", "description", "$schema", "$comment"}, member.is) {
			continue
		}
		if !slices.ContainsFunc(known, member.is) {
			draft.FailUnknownField(int(member.line), member.key, known)
		}
		if i := slices.IndexFunc(list, func(other *node) bool { return other.is(member.key) }); i >= 0 {
			failDuplicate(int(member.line), member.key, int(list[i].line))
		}
		list = append(list, member)
	}
	return list
}
