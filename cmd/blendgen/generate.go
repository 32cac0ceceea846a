package main

import (
	"cmp"
	"fmt"
	"go/build"
	"os"
	"path/filepath"
	"runtime/debug"
	"slices"
	"strings"

	"github.com/blendgen/blendgen/cmd/blendgen/internal/directive"
	"github.com/blendgen/blendgen/cmd/blendgen/internal/outdir"
	"github.com/blendgen/blendgen/gen"
)

// generate returns l's files.
func (f *folder) generate(l *line, out console) (files []gen.File, err error) {
	cfg := l.cfg
	cfg.Prefix = l.Prefix
	cfg.Package, err = f.Package(l.Prefix, cfg.Package, l.fallbackPackage())
	if err := cmp.Or(err, f.checkLeftOut(l)); err != nil {
		return nil, err
	}
	debug.SetMemoryLimit(softMemoryLimit)
	meter := newProgress(out.stderr)
	defer meter.erase()
	cfg.Progress = meter.update
	if files, err = gen.Generate(cfg); l.File != "" {
		files = outdir.WithOrigin(files, f.origin(l))
	}
	return files, err
}

func runGenerate(line commandLine, out console) error {
	r, err := readRequest(line, out)
	if err != nil {
		return err
	}
	if total := kernelCount(int64(len(r.states)), r.cfg); total > manyKernels {
		out.say(fmt.Sprintf("warning: up to %s kernels will take go build about %d s and %.1f GB: ask for fewer, or use kernels.New at run time",
			thousands(total), total*buildMilliseconds/1000, float64(total*buildKilobytes)/1e6))
	}
	p, err := newProject()
	if err != nil {
		return err
	}
	f, err := p.folder(directive.Join(p.dir, r.dir), p.dir)
	if err != nil {
		return err
	}
	defer f.unlock()
	self, err := f.identify(r)
	if err != nil {
		return err
	}
	plan, err := f.plan(self, out)
	if err != nil {
		return err
	}
	warn(out, r.states, r.cfg.Formats...)
	if r.check {
		if stale := slices.Concat(plan.Stale, plan.Missing, plan.Orphaned); len(stale) > 0 {
			return fmt.Errorf("stale files: %s: run go generate, or this command without -check", strings.Join(stale, ", "))
		}
		return nil
	}
	return f.apply(plan, self, out)
}

// apply carries out a line's plan, and says what went or changed.
func (f *folder) apply(plan *outdir.Plan, l *line, out console) error {
	var emptied, removed []string
	for _, path := range plan.Orphaned {
		if l.running() && l.Pending(f.path, path) {
			plan.LeaveStub(path)
			emptied = append(emptied, path)
		} else {
			removed = append(removed, path)
		}
	}
	// For a later line, a stub may be one of this go generate's own, which it has listed.
	if os.Getenv("GOFILE") == "" || l.running() && l == f.first() {
		plan.RemoveStubs()
	}
	if err := plan.Apply(); err != nil {
		return err
	}
	if len(removed) > 0 {
		out.say("removed stale files " + strings.Join(removed, ", "))
	}
	if len(emptied) > 0 {
		out.say("emptied stale files " + strings.Join(emptied, ", ") + ", which go generate has listed: its next run removes them")
	}
	if l.File == "" && len(plan.Lost) > 0 {
		out.say(fmt.Sprintf("removed kernels %s; if another command with the prefix %q made them, give one of the two its own -prefix", some(plan.Lost, 20), l.Prefix))
	} else if lost := f.unmade(plan.Lost); len(lost) > 0 {
		out.say("removed kernels " + some(lost, 20))
	}
	if len(plan.Changed) > 0 {
		out.say("these kernels keep their names but have other states: " + some(plan.Changed, 20))
	}
	warnOfCFiles(l.states, out)
	return nil
}

// warnOfCFiles names the C and C++ files that go build will refuse, in the folders of the states' files.
func warnOfCFiles(states []state, out console) {
	context, seen := build.Default, map[string]bool{}
	context.CgoEnabled = true // as it is wherever there is a C compiler
	for _, s := range states {
		dir := filepath.Dir(s.text)
		if s.line == 0 || seen[dir] {
			continue
		}
		seen[dir] = true
		pkg, _ := context.ImportDir(dir, 0) // other faults are the compiler's to report
		refused := slices.Concat(pkg.CFiles, pkg.CXXFiles, pkg.MFiles)
		if len(refused) > 0 && len(pkg.GoFiles) > 0 && len(pkg.CgoFiles)+len(pkg.SwigFiles)+len(pkg.SwigCXXFiles) == 0 {
			out.say(fmt.Sprintf("warning: go build will refuse %s beside Go files that do not use cgo: move it to a folder such as %s, or start it with //go:build ignore",
				some(refused, 3), filepath.Join(dir, "testdata")))
		}
	}
}

// More than manyKernels get a warning, with what each costs to build for amd64.
const manyKernels, buildMilliseconds, buildKilobytes = 2000, 12, 530

// softMemoryLimit makes the collector work harder in the largest runs, whose
// files alone take 400 MB, rather than let the heap double.
const softMemoryLimit = 1 << 30
