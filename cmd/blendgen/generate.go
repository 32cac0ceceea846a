package main

import (
	"fmt"
	"os"
	"runtime/debug"
	"slices"
	"strings"

	"github.com/blendgen/blendgen/cmd/blendgen/internal/directive"
	"github.com/blendgen/blendgen/cmd/blendgen/internal/outdir"
	"github.com/blendgen/blendgen/gen"
)

// generate returns r's files for the folder. The package is fallback unless the
// folder or -pkg names it.
func (r request) generate(folder outdir.Folder, fallback string, out console) (files []gen.File, err error) {
	cfg := r.cfg
	cfg.Prefix = folder.Prefix
	if cfg.Package, err = folder.Package(cfg.Package, fallback); err != nil {
		return nil, err
	}
	debug.SetMemoryLimit(softMemoryLimit)
	meter := newProgress(out.stderr)
	defer meter.erase()
	cfg.Progress = meter.update
	return gen.Generate(cfg)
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
	p, err := newProject(nil)
	if err != nil {
		return err
	}
	f, err := p.folder(directive.Join(p.dir, r.dir), p.dir)
	if err != nil {
		return err
	}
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

// apply carries out a line's plan, and says what went.
func (f *folder) apply(plan *outdir.Plan, l *line, out console) error {
	var emptied []string
	if l.running() {
		emptied = plan.Postpone(func(path string) bool { return f.pending(l, path) })
	}
	// For a later line, a stub may be one of this go generate's own, which it has listed.
	if os.Getenv("GOFILE") == "" || l.running() && l == f.first() {
		plan.RemoveStubs()
	}
	if err := plan.Apply(); err != nil {
		return err
	}
	if removed := without(plan.Orphaned, emptied); len(removed) > 0 {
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
	return nil
}

// without returns the items of list that an ordered one lacks.
func without(list, ordered []string) []string {
	return slices.DeleteFunc(slices.Clone(list), func(item string) bool {
		_, found := slices.BinarySearch(ordered, item)
		return found
	})
}

// More than manyKernels get a warning, with what each costs to build for amd64.
const manyKernels, buildMilliseconds, buildKilobytes = 2000, 12, 530

// softMemoryLimit makes the collector work harder in the largest runs, whose
// files alone take 400 MB, rather than let the heap double.
const softMemoryLimit = 1 << 30
