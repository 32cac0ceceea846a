package draft

import "slices"

// Findings is what a reader makes of a file.
type Findings struct {
	Trust Trust // what it is given

	States []State
	Faults map[string][]int // the lines of each message
	Excess int              // how many faults were dropped, as there were too many
}

// Note records what was not read, or what its own API would reject. It ignores nil.
func (f *Findings) Note(fault *Fault) {
	const mostMessages, mostLines = 200, 50
	if fault == nil {
		return
	}
	switch lines := f.Faults[fault.Message]; {
	case slices.Contains(lines, fault.Line):
	case lines == nil && len(f.Faults) == mostMessages, len(lines) == mostLines:
		f.Excess++
	default:
		f.Faults[fault.Message] = append(lines, fault.Line)
	}
}

// Add records the state that read returns, or one that is left out for the fault of read.
func (f *Findings) Add(name string, line int, read func() *Desc) {
	s := State{Name: name, Line: line}
	s.Fault = Try(func() { s = read().State(name, line) })
	f.Note(s.Fault)
	f.States = append(f.States, s)
}
