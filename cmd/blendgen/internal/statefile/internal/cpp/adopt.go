package cpp

import (
	"cmp"
	"slices"

	"github.com/blendgen/blendgen/cmd/blendgen/internal/statefile/internal/draft"
)

// A desc that the file does not declare, such as a class member, is adopted
// when the code treats it as one. It is known by the text of its path, until
// the end of the function.

const longestAdopted = 32 // tokens in such a path

type adoptedKey struct {
	root *binding
	path string
}

func (r *reader) adoptedKey(path span) adoptedKey {
	root, _ := r.lookup(path)
	return adoptedKey{root, spell(path)}
}

// adoptedAt returns the adopted desc that s starts with, or nil, and the length of its path.
func (r *reader) adoptedAt(s span) (*object, int) {
	for n := 1; len(r.function.adopted) > 0 && n <= min(s.Len(), longestAdopted); n++ {
		if n < s.Len() && !oneOf(s.At(n), ".", "->") {
			continue
		}
		if o := r.function.adopted[r.adoptedKey(s.Slice(0, n))]; o != nil {
			return o, n
		}
	}
	return nil, 0
}

// adopt returns the place that s names, and adopts its desc if that is not known
// yet. end is the level of that place, or 0 if only the last member of s can tell.
// from is the API of the value that is assigned to it.
func (r *reader) adopt(s span, end level, from api) (place, bool) {
	if p, ok := r.locate(s); ok {
		return p, true
	}
	s = bare(s)
	if s.Len() == 0 || pathLength(s) != s.Len() || s.Len() > longestAdopted {
		return place{}, false
	}
	n, top := ownerOf(s, end)
	root, _ := r.lookup(s)
	if n < 1 || root != nil && root.kind > untyped {
		return place{}, false
	}
	unproven := top == levelTarget && end == 0
	if unproven && n == 1 && root != nil && root.kind == unrelated {
		return place{}, false
	}
	owner, fn := s.Slice(0, n), r.function
	key := r.adoptedKey(owner)
	if fn.adopted[key] != nil {
		return place{}, false
	}
	if end == 0 {
		r.otherPath(owner, assigner)
	}
	o := r.create(fn.scope, lastName(owner), descType{top, direct3D12}).fromElsewhere()
	if slices.Contains(draft.VulkanNames, s.At(s.Len()-1)) {
		from = vulkan
	}
	if from == vulkan || from == direct3D10 {
		o.typ.api = from
	}
	if o.unproven, o.keys = unproven, ownersOf(owner); root == nil || !root.local {
		o.keys = append(o.keys, members, "."+o.name)
	}
	if fn.adopted[key] = o; root != nil {
		o.parameter = root.parameter
		o.root().fill(cell{region: cmp.Or(root.unset, elsewhere)})
	}
	if zero, ok := fn.zeroed[key]; ok {
		o.root().fill(zero)
		o.firstChange, o.writer = int(zero.at), fn
	}
	return r.follow(o.root(), s.From(n))
}

// ownersOf returns what leads to a desc that is or may be adopted: s, s.descs and i in s.descs[i].
func ownersOf(path span) (keys []string) {
	for i := 0; i < path.Len(); i = path.Next(i) {
		keys = append(keys, spell(path.Slice(0, path.Next(i))), spell(path.Inner(i)))
	}
	return slices.DeleteFunc(keys, func(key string) bool { return key == allDescs })
}

// ownerOf strips the API's member names from the end of s, and returns the
// number of tokens left and the level of what they name.
func ownerOf(s span, end level) (int, level) {
	n := s.Len()
	f, isField := draft.FieldNamed(s.At(n - 1))
	switch {
	case isField && f.PerTarget():
		n, end = n-2, levelTarget
	case isField:
		n, end = n-2, levelDesc
	}
	if end == 0 || end == levelTarget || end == levelTargets {
		if i := s.Slice(0, n).Find(renderTarget); i < n && (i+1 == n || s.At(i+1) == "[" && s.Next(i+1) == n) {
			n, end = i-1, levelDesc
		}
	}
	if end == levelDesc && s.At(n-1) == blendState && n > 2 {
		n, end = n-2, levelPipeline
	}
	if end == 0 || end == levelTargets {
		return 0, 0
	}
	return n, end
}

// lastName returns the last identifier of a path, with its index if it has one.
func lastName(s span) string {
	start := 0
	for i := 0; i < s.Len(); i = s.Next(i) {
		if s.IsName(i) {
			start = i
		}
	}
	return spell(s.From(start))
}

// noteZeroed remembers that an undeclared variable was cleared, in case it
// turns out to be a desc.
func (r *reader) noteZeroed(s span) {
	if s = bare(s); s.Len() > longestAdopted {
		return
	}
	r.function.watch(append(ownersOf(s), members, "."+lastName(s)))
	r.function.zeroed[r.adoptedKey(s)] = r.newCell(0, r.line())
}
