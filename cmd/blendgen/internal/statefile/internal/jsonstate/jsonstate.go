// Package jsonstate finds Direct3D blend descs and WebGPU colour targets in JSON.
package jsonstate

import (
	"cmp"
	"slices"

	"github.com/blendgen/blendgen/cmd/blendgen/internal/statefile/internal/draft"
	"github.com/blendgen/blendgen/cmd/blendgen/internal/statefile/internal/foreign"
	"github.com/blendgen/blendgen/internal/suggest"
)

// Read finds the states in source, at any depth. It fails through [draft.Fail].
func Read(source string, found *draft.Findings) { find(found, parseTree(source), "") }

// find adds the states at or under n. name is the nearest key that can name one.
func find(found *draft.Findings, n *node, name string) {
	if n.kind < array {
		return
	}
	if n.key != "" && !slices.ContainsFunc([]string{"BlendState", "fragment", "targets"}, n.is) {
		name = n.key
	}
	for _, key := range [...]string{"name", "label"} {
		label := n.member(key)
		if i := slices.IndexFunc(n.children, func(c *node) bool { return c.kind == text && isTypo(c, key) }); label == nil && i >= 0 && (isDirect3D(n) || isWebGPU(n)) {
			label = n.children[i] // the state is left out, under the name that it had
		}
		if label != nil && label.kind == text && (n.key == "" || name == "") {
			name = label.text
		}
	}
	vulkan := slices.ContainsFunc(draft.VulkanNames[draft.SrcBlend:draft.LogicOp], func(key string) bool { return n.member(key) != nil })
	if vulkan {
		found.Note(foreign.Unread(int(n.line), "Vulkan's field names in JSON",
			"Name=srcColorBlendFactor,dstColorBlendFactor,colorBlendOp, then / and the same for alpha"))
	}
	if n.is(renderTargets) && n.kind == object && (hasField(n) || slices.ContainsFunc(n.children, hasField)) {
		found.Note(draft.Faultf(int(n.line), "%s is an object, so each target is a state of its own: write a list of targets, as in [{...}]", n.key))
	}
	switch {
	case isDirect3D(n) && !vulkan:
		found.Add(name, int(n.line), func() *draft.Desc { return readDirect3D(n) })
	case isWebGPU(n) && !vulkan:
		found.Add(name, int(n.line), func() *draft.Desc { return webGPU{found}.read(n) })
	default:
		first := len(found.States)
		var misspelt *draft.Fault
		for _, child := range n.children {
			if child.kind != object && !child.is(alphaToCoverage) && !vulkan {
				fault := typo(child)
				found.Note(fault)
				if misspelt = cmp.Or(misspelt, fault); fault != nil && isTypo(child, renderTarget) {
					continue // its targets are no states of their own
				}
			}
			below := len(found.States)
			find(found, child, name)
			if fault := typoOf(child, "blend", "targets", "fragment", "BlendState"); fault != nil && len(found.States) > below {
				found.States[below].Misspelt = &draft.State{Name: name, Fault: fault}
			}
		}
		if misspelt != nil && len(found.States) == first {
			found.States = append(found.States, draft.State{Name: name, Line: int(n.line), Fault: misspelt})
		}
		webGPU{found}.multisample(n, found.States[first:])
	}
}

var telltaleKeys = slices.Concat(draft.FieldNames, []string{renderTarget, "writeMask"})

// typo keeps a state whose only telltale key is misspelt from passing for
// unrelated data.
func typo(n *node) *draft.Fault {
	const shortest = 7 // of the field names; shorter keys are near too many words
	if len(n.key) < shortest || n.is(renderTargets) {
		return nil
	}
	return typoOf(n, telltaleKeys...)
}

func typoOf(n *node, keys ...string) *draft.Fault {
	if name, ok := suggest.Typo(n.key, keys); ok && !n.is(name) {
		return draft.Faultf(int(n.line), "unknown field %s: did you mean %s?", draft.Quote(n.key), name)
	}
	return nil
}

func isTypo(n *node, key string) bool {
	_, ok := suggest.Typo(n.key, []string{key})
	return ok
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
