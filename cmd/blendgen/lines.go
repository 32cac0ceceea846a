package main

import (
	"cmp"
	"fmt"
	"go/token"
	"io"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/blendgen/blendgen/cmd/blendgen/internal/directive"
	"github.com/blendgen/blendgen/cmd/blendgen/internal/outdir"
)

// line is a go:generate line that makes kernels, or one that cannot be read and
// so might. A command that stands on no line is one without a File.
type line struct {
	directive.Line
	request
	outdir.Grant
	workDir, outDir string
}

// running reports whether go generate has started this process for l.
func (l *line) running() bool {
	return l.File != "" && os.Getenv("GOFILE") == filepath.Base(l.File) && os.Getenv("GOLINE") == strconv.Itoa(l.Number)
}

// fallbackPackage returns the package that go generate is working on, if that
// suits the output folder: a command in another folder could not be imported.
func (l *line) fallbackPackage() string {
	name := strings.TrimSuffix(l.Package, "_test")
	if !token.IsIdentifier(name) || name == "main" && l.outDir != l.workDir {
		return ""
	}
	return name
}

// project reads the lines of packages, each once. It names a folder by its
// absolute path, without links.
type project struct {
	*directive.Reader
	dir    string             // the working folder
	lines  map[string][]*line // by the folder of their package
	others []string           // the folders that have a line for another generator
}

// newProject takes the flags that go generate is given.
func newProject(flags ...string) (*project, error) {
	dir, err := os.Getwd()
	return &project{directive.NewReader(flags...), directive.Join(dir, "."), map[string][]*line{}, nil}, err
}

// short returns path as a message shows it: from the working folder.
func (p *project) short(path string) string { return relative(p.dir, path) }

func relative(from, to string) string {
	if rel, err := filepath.Rel(from, to); err == nil {
		return rel
	}
	return to
}

func (p *project) position(l *line) string { return fmt.Sprintf("%s:%d", p.short(l.File), l.Number) }

// read returns the lines of the package in dir.
func (p *project) read(dir string) []*line {
	lines, done := p.lines[dir]
	if done {
		return lines
	}
	for _, d := range p.Read(dir) {
		workDir, args, ok := d.Blendgen()
		if l := (&line{Line: d, workDir: workDir, outDir: dir}); d.Err != nil || ok && p.parse(l, splitArgs(args)) {
			lines = append(lines, l)
		} else if !ok {
			p.others = append(p.others, dir)
		}
	}
	p.lines[dir] = lines
	return lines
}

// parse fills in l's request or its error, and reports whether l is meant to write kernels.
func (p *project) parse(l *line, args commandLine) bool {
	// A line with a fault has a folder too, whose files may be its own.
	l.outDir = l.workDir
	for _, dir := range args.values("o") {
		l.outDir = directive.Join(l.workDir, dir)
	}
	// State files and globs are relative to where the line runs.
	if l.Err = os.Chdir(l.workDir); l.Err != nil {
		return true
	}
	defer func() { l.Err = cmp.Or(l.Err, os.Chdir(p.dir)) }()
	v, args, err := chooseVerb(args)
	if v.name != "generate" {
		return false
	}
	if l.Err = err; err == nil {
		l.request, l.Err = readRequest(args, console{io.Discard, io.Discard})
	}
	return !l.check
}
