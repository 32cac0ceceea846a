package mach

import "github.com/blendgen/blendgen/internal/ir"

// Selection holds what a back end has made of each value. It runs from the stores
// back, so a value that every user folds into itself is never computed.
type Selection[T any] struct {
	Chosen map[ir.Value]T
	choose func(ir.Value) T
}

// Select starts a selection in which choose picks the instructions for a value.
func Select[T any](choose func(ir.Value) T) Selection[T] {
	return Selection[T]{map[ir.Value]T{}, choose}
}

// Value selects the instructions for v, once.
func (s Selection[T]) Value(v ir.Value) T {
	if _, ok := s.Chosen[v]; !ok {
		s.Chosen[v] = s.choose(v)
	}
	return s.Chosen[v]
}

// Values is [Selection.Value] for each of a list.
func (s Selection[T]) Values(list []ir.Value) (chosen []T) {
	for _, v := range list {
		chosen = append(chosen, s.Value(v))
	}
	return chosen
}
