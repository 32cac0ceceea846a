package draft

import (
	"fmt"
	"strconv"
)

// MaxNesting is how deep brackets, statements and macros may nest.
const MaxNesting = 100

// Fault is an error at a line of a file.
type Fault struct {
	Line    int
	Message string // "cause: fix"
}

func (f *Fault) Error() string { return f.Message }

// Fail abandons reading: the nearest [Try] returns the fault. The readers are
// deeply recursive and stop at the first fault, so they unwind as go/parser does.
func Fail(line int, format string, args ...any) {
	panic(&Fault{line, fmt.Sprintf(format, args...)})
}

// Try runs f, and returns the [*Fault] it failed with, if any.
func Try(f func()) (err error) {
	defer func() {
		switch r := recover().(type) {
		case nil:
		case *Fault:
			err = r
		default:
			panic(r)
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
