package main

import (
	"fmt"
	"io"
	"os"
	"strings"
	"time"

	"golang.org/x/term"
)

// progress keeps one line of a terminal up to date.
type progress struct {
	terminal io.Writer
	due      time.Time
	shown    string
}

// newProgress returns a progress that writes to w only if that is a terminal, and
// only once the run has proved to be long.
func newProgress(w io.Writer) *progress {
	if f, ok := w.(*os.File); !ok || !term.IsTerminal(int(f.Fd())) {
		w = io.Discard
	}
	return &progress{terminal: w, due: time.Now().Add(time.Second / 2)}
}

func (p *progress) update(done, total int) {
	if now := time.Now(); now.After(p.due) {
		p.due, p.shown = now.Add(time.Second/10), fmt.Sprintf("blendgen: %s of %s kernels", thousands(int64(done)), thousands(int64(total)))
		fmt.Fprint(p.terminal, "\r"+p.shown)
	}
}

// erase blanks the line with spaces, which works on terminals without escape codes.
func (p *progress) erase() {
	if p.shown != "" {
		fmt.Fprint(p.terminal, "\r"+strings.Repeat(" ", len(p.shown))+"\r")
	}
}
