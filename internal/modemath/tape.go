package modemath

import (
	"math"
	"slices"
)

// Tape is a list of steps, recorded once to be run on the float32s of many pixels.
type Tape struct {
	start   []float32 // each slot before the first step: the inputs' places, and the constants
	steps   []step
	outputs []Slot
}

// Slot stands for a number while a tape is recorded.
type Slot int32

type operation uint8

const (
	number operation = iota // the float32 whose bits are a
	add
	sub
	mul
	div
	sqrt
	abs
	ifLess
	ifEqual
)

// step stores the result of an operation in a slot. Unused operands repeat a.
type step struct {
	op                 operation
	a, b, yes, no, out Slot
}

// Record returns the steps that f takes from its inputs to its outputs.
func Record(inputs int, f func(ar Arithmetic[Slot], in []Slot) []Slot) *Tape {
	t, in := &Tape{start: make([]float32, inputs)}, make([]Slot, inputs)
	for i := range in {
		in[i] = Slot(i)
	}
	t.outputs = f(recorder{t, map[step]Slot{}}, in)
	used := make([]bool, len(t.start))
	for _, out := range t.outputs {
		used[out] = true
	}
	for _, s := range slices.Backward(t.steps) {
		if used[s.out] {
			used[s.a], used[s.b], used[s.yes], used[s.no] = true, true, true, true
		}
	}
	t.steps = slices.DeleteFunc(t.steps, func(s step) bool { return !used[s.out] })
	return t
}

// Run fills out with the outputs for all the inputs. It is safe for concurrent use.
func (t *Tape) Run(out, in []float32) {
	slots := append(make([]float32, 0, 256), t.start...)
	copy(slots, in)
	for i := range t.steps {
		s := &t.steps[i]
		a, b, x := slots[s.a], slots[s.b], slots[s.no]
		switch s.op {
		case add:
			x = a + b
		case sub:
			x = a - b
		case mul:
			x = float32(a * b) // the conversion rounds, which forbids fusing
		case div:
			x = a / b
		case sqrt:
			x = float32(math.Sqrt(float64(a)))
		case abs:
			x = float32(math.Abs(float64(a)))
		default:
			if s.op == ifLess && a < b || s.op == ifEqual && a == b {
				x = slots[s.yes]
			}
		}
		slots[s.out] = x
	}
	for c, slot := range t.outputs {
		out[c] = slots[slot]
	}
}

// recorder is the Arithmetic that writes a Tape.
type recorder struct {
	*Tape
	results map[step]Slot // of the steps so far, each with out left zero
}

// record adds a step, unless an equal one has given its result.
func (r recorder) record(op operation, a, b, yes, no Slot) Slot {
	s := step{op: op, a: a, b: b, yes: yes, no: no}
	out, ok := r.results[s]
	if !ok {
		out, r.start = Slot(len(r.start)), append(r.start, 0)
		if r.results[s] = out; op == number {
			r.start[out] = math.Float32frombits(uint32(a))
		} else {
			r.steps = append(r.steps, step{op, a, b, yes, no, out})
		}
	}
	return out
}

func (r recorder) Mul(a, b Slot) Slot {
	switch r.Const(1) {
	case a:
		return b
	case b:
		return a
	}
	return r.record(mul, a, b, a, a)
}

func (r recorder) Const(x float32) Slot            { return r.record(number, Slot(math.Float32bits(x)), 0, 0, 0) }
func (r recorder) Add(a, b Slot) Slot              { return r.record(add, a, b, a, a) }
func (r recorder) Sub(a, b Slot) Slot              { return r.record(sub, a, b, a, a) }
func (r recorder) Div(a, b Slot) Slot              { return r.record(div, a, b, a, a) }
func (r recorder) Sqrt(a Slot) Slot                { return r.record(sqrt, a, a, a, a) }
func (r recorder) Abs(a Slot) Slot                 { return r.record(abs, a, a, a, a) }
func (r recorder) Min(a, b Slot) Slot              { return r.IfLess(a, b, a, b) }
func (r recorder) Max(a, b Slot) Slot              { return r.IfLess(b, a, a, b) }
func (r recorder) IfLess(a, b, yes, no Slot) Slot  { return r.record(ifLess, a, b, yes, no) }
func (r recorder) IfEqual(a, b, yes, no Slot) Slot { return r.record(ifEqual, a, b, yes, no) }
