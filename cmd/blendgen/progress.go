package main

import (
	"fmt"
	"io"
	"os"
	"strings"
	"time"

	"golang.org/x/term"
)

// A run shows progress only once it has proved to be long.
const (
	progressDelay    = 500 * time.Millisecond
	progressInterval = 100 * time.Millisecond
)

// progress keeps one line of a terminal up to date.
type progress struct {
	terminal io.Writer
	due      time.Time
	width    int // of the line on show
}

// newProgress returns a progress that writes to w only if that is a terminal.
func newProgress(w io.Writer) *progress {
	if f, ok := w.(*os.File); !ok || !term.IsTerminal(int(f.Fd())) {
		w = io.Discard
	}
	return &progress{terminal: w, due: time.Now().Add(progressDelay)}
}

func (p *progress) update(done, total int) {
	if now := time.Now(); now.After(p.due) {
		p.due = now.Add(progressInterval)
		text := fmt.Sprintf("blendgen: %s of %s kernels", thousands(int64(done)), thousands(int64(total)))
		p.width = len(text)
		fmt.Fprint(p.terminal, "\r"+text)
	}
}

// erase blanks the line with spaces, which works on terminals without escape codes.
func (p *progress) erase() {
	if p.width > 0 {
		fmt.Fprint(p.terminal, "\r"+strings.Repeat(" ", p.width)+"\r")
	}
}
