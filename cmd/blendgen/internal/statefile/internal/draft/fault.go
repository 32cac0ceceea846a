package draft

import (
	"fmt"
	"slices"
	"strconv"
)

// MaxNesting is how deep brackets, statements and macros may nest.
const MaxNesting = 100

// Fault is what keeps a state, or a whole file, from being read.
type Fault struct {
	Line    int
	Message string // "cause: fix"
}

func (f *Fault) Error() string { return f.Message }

// Faultf returns a fault with a formatted message.
func Faultf(line int, format string, args ...any) *Fault {
	return &Fault{line, fmt.Sprintf(format, args...)}
}

// Fail abandons a state: the nearest [Try] returns the fault. The readers are
// deeply recursive, so they unwind as go/parser does.
func Fail(line int, format string, args ...any) { panic(Faultf(line, format, args...)) }

// Check abandons a state as [Fail] does, unless fault is nil.
func Check(fault *Fault) {
	if fault != nil {
		panic(fault)
	}
}

// Try runs f, and returns the fault that it failed with, or nil.
func Try(f func()) (fault *Fault) {
	defer func() {
		if r := recover(); r != nil {
			if fault, _ = r.(*Fault); fault == nil {
				panic(r)
			}
		}
	}()
	f()
	return nil
}

// CheckNesting fails if depth is past [MaxNesting].
func CheckNesting(line, depth int) {
	if depth > MaxNesting {
		Fail(line, "nesting is deeper than %d: move the blend states to a plainer file", MaxNesting)
	}
}

// Clip shortens text from a file to a length that suits a message.
func Clip(text string) string {
	const longest = 80
	if len(text) > longest {
		return text[:longest] + "..."
	}
	return text
}

// Quote makes text from a file safe to show in a one-line message.
func Quote(text string) string { return strconv.Quote(Clip(text)) }

// Findings is what a reader makes of a file.
type Findings struct {
	Trust Trust // what it is given

	States    []State
	Pipelines []State          // of Vulkan, with several of those as Untouched
	Faults    map[string][]int // the lines of each message
	Excess    int              // how many faults were dropped, as there were too many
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
