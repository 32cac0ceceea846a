package cpp

import "github.com/blendgen/blendgen/cmd/blendgen/internal/statefile/internal/draft"

// guard runs f, which reads s. If that fails, the descs that s mentions are unknown,
// but for constants that were complete before.
func (r *reader) guard(s span, f func()) {
	scope, region, function, unrolled, depth := r.scope, r.region, r.function, r.unrolled, r.depth
	fault := draft.Try(func() {
		r.noteSettings(s)
		f()
	})
	if fault == nil {
		return
	}
	for r.scope != scope {
		r.leaveScope()
	}
	r.leaveTo(region)
	r.function, r.unrolled, r.depth = function, unrolled, depth
	r.found.Note(fault)
	for i := range s.Len() {
		mentioned := r.descsNamed(s.At(i))
		for _, word := range s.Macro(i) {
			mentioned = append(mentioned, r.descsNamed(word)...)
		}
		if o, _ := r.adoptedAt(s.Slice(i, i+pathLength(s.Slice(i, i+longestAdopted)))); o != nil {
			mentioned = append(mentioned, o)
		}
		for _, o := range mentioned {
			if !o.constant || !o.written || o.declared.Offset(0) >= r.offset() {
				r.forget(o.root(), blame(fault))
			}
		}
	}
}

// descsNamed returns the descs that a name may stand for, under any #if.
func (r *reader) descsNamed(identifier string) (list []*object) {
	for b := r.names[identifier]; b != nil; b = b.shadowed {
		if list = append(list, b.elements...); b.kind == desc {
			list = append(list, b.place.candidates()...)
		}
		if b.kind != desc || r.here.Implies(r.branch(), b.branch) {
			break
		}
	}
	return list
}
