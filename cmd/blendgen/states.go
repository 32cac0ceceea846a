package main

import (
	"fmt"
	"iter"
	"slices"

	"github.com/blendgen/blendgen/cmd/blendgen/internal/explain"
	"github.com/blendgen/blendgen/cmd/blendgen/internal/statefile"
	"github.com/blendgen/blendgen/gen"
	"github.com/blendgen/blendgen/internal/algebra"
	"github.com/blendgen/blendgen/internal/formula"
	"github.com/blendgen/blendgen/spec"
)

// state is the state of one target, and where it came from.
type state struct {
	desc            spec.RenderTargetBlendDesc
	mode            *algebra.Blend // in place of desc, which then holds only the write mask; or nil
	integer         *formula.Int   // likewise
	stem            string         // the Name that the user or the file gave it, or ""
	suffix          string         // what a wildcard or a target's slot adds to that
	text            string         // the state text, or the file's path
	line            int            // in the file, or 0
	alphaToCoverage bool
	merged          bool // the line has a merger, which applies that
}

func (s state) name() string     { return s.stem + s.suffix }
func (s state) position() string { return fmt.Sprintf("%s:%d", s.text, s.line) }

// label identifies s in a message.
func (s state) label() string {
	switch {
	case s.line > 0 && s.name() != "":
		return s.name() + " (" + s.position() + ")"
	case s.line > 0:
		return s.position()
	case s.name() != "":
		return s.name()
	}
	return s.text
}

// addTo asks cfg for the kernels of s.
func (s state) addTo(cfg *gen.Config) {
	switch {
	case s.integer != nil:
		cfg.IntFormulas = append(cfg.IntFormulas, gen.IntFormula{Name: s.name(), Formula: s.integer.Body, Keep: s.integer.Keep})
	case s.mode != nil:
		cfg.Composites = append(cfg.Composites, gen.Composite{Name: s.name(), Desc: s.mode.Composite, Formula: s.mode.Formula})
	default:
		cfg.States = append(cfg.States, gen.State{Name: s.name(), Desc: s.desc})
	}
}

// stateSet holds the states that the operands name. Wildcards stay unexpanded
// until the count has been checked, since one can stand for over a million.
type stateSet struct {
	count int64
	parts []iter.Seq[state]

	leftOut []leftOut
	descs   []gen.Desc // the states of files, whole
}

func readOperands(args []string, how reading, out console) (stateSet, error) {
	var set stateSet
	for _, arg := range args {
		op, err := parseOperand(arg)
		if err != nil {
			return set, err
		}
		switch {
		case op.integer != nil:
			set.add([]state{{desc: spec.RenderTargetBlendDesc{RenderTargetWriteMask: op.integer.Written()}, integer: op.integer, stem: op.name, text: op.text}})
		case op.modes != nil:
			set.addModes(op)
		case op.files == nil:
			set.addPattern(op)
		default:
			if err := set.addFiles(op, how, out); err != nil {
				return set, err
			}
		}
	}
	return set, nil
}

func (set *stateSet) addPattern(op operand) {
	set.count += int64(op.pattern.Len())
	set.parts = append(set.parts, func(yield func(state) bool) {
		for suffix, desc := range op.pattern.All() {
			if !yield(state{desc: desc, stem: op.name, suffix: suffix, text: op.text}) {
				return
			}
		}
	})
}

func (set *stateSet) addModes(op operand) {
	states := make([]state, len(op.modes))
	for i, m := range op.modes {
		states[i] = state{desc: spec.RenderTargetBlendDesc{RenderTargetWriteMask: m.Written()}, mode: &m, stem: op.name, text: op.text}
		if len(op.modes) > 1 {
			states[i].suffix = m.Mode.Info().Name
		}
	}
	set.add(states)
}

func (set *stateSet) add(states []state) {
	set.count += int64(len(states))
	set.parts = append(set.parts, slices.Values(states))
}

func (set stateSet) expand() []state {
	var states []state
	for _, part := range set.parts {
		states = slices.AppendSeq(states, part)
	}
	return states
}

// warn prints one line for each kind of warning, however many states earn it.
func warn(out console, states []state, targets ...spec.Format) {
	var warnings []string
	labels := map[string][]string{}
	add := func(warning string, s state) {
		if labels[warning] == nil {
			warnings = append(warnings, warning)
		}
		labels[warning] = append(labels[warning], s.label())
	}
	for _, s := range states {
		for _, w := range explain.Warnings(s.desc) {
			if w != explain.NothingWritten || !s.alphaToCoverage { // which writes only coverage, on purpose
				add(w.String(), s)
			}
		}
		for _, f := range targets {
			if f.Valid() && explain.MissesFormat(s.desc, f) {
				add(fmt.Sprintf("on %v, %v", f, explain.NoChannelWritten), s)
			}
		}
		if s.integer != nil && s.integer.Unused != nil {
			add("nothing reads "+some(s.integer.Unused, 3)+": a channel is assigned by its letter, one of rgba", s)
		}
		if s.alphaToCoverage && !s.merged {
			add(statefile.AlphaToCoverageWarning, s)
		}
	}
	for _, warning := range warnings {
		out.say("warning: " + some(labels[warning], 3) + ": " + warning)
	}
}
