package main

import (
	"flag"
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

// checker holds packages against their go:generate lines.
type checker struct {
	*project
	out      console
	flags    []string        // for go generate
	packages []string        // their folders
	named    map[string]bool // the files that a finding has named
	failed   bool
}

func runCheck(args commandLine, out console) (err error) {
	c := checker{out: out, named: map[string]bool{}}
	flags := flag.NewFlagSet("check", flag.ContinueOnError)
	flags.Func("tags", "", func(list string) error {
		c.flags = []string{"-tags", list}
		return nil
	})
	if err := args.apply(flags); err != nil {
		return err
	}
	if c.project, err = newProject(c.flags...); err != nil {
		return err
	}
	if err := c.list(args.operands); err != nil {
		return err
	}
	folders := slices.Clone(c.packages)
	for _, dir := range c.packages {
		for _, l := range c.read(dir) {
			if l.Excluded {
				continue
			}
			if folders = append(folders, l.outDir); l.Err != nil {
				c.report("%s: %v", c.position(l), l.Err)
			}
		}
	}
	for _, dir := range slices.Compact(slices.Sorted(slices.Values(folders))) {
		if err := c.checkFolder(dir); err != nil {
			c.report("%v", err)
		}
	}
	if c.failed {
		return errReported
	}
	return nil
}

// list finds the packages that go generate would work on.
func (c *checker) list(patterns []string) error {
	if i := slices.IndexFunc(patterns, isFile); i >= 0 && strings.HasSuffix(patterns[i], ".go") {
		return usagef("check takes packages, and %s is a file: name its folder, with -tags if the file needs any", patterns[i])
	}
	packages, messages, err := c.List(c.dir, patterns...)
	if err != nil && messages == nil {
		return fmt.Errorf("cannot ask go generate for the packages: %w", err)
	}
	for _, message := range messages {
		c.out.say(message)
	}
	c.packages, c.failed = packages, err != nil
	return nil
}

func (c *checker) checkFolder(dir string) error {
	f, err := c.folder(dir, c.packages...)
	if err != nil {
		return err
	}
	defer f.unlock()
	if err := f.assign(); err != nil {
		return err
	}
	settled := f.fault == nil
	for _, l := range f.lines {
		if l.Excluded || !slices.Contains(c.packages, filepath.Dir(l.File)) {
			continue
		}
		plan, err := f.plan(l, c.out)
		if err != nil {
			c.report("%s: %v", c.position(l), err)
			settled = false
			continue
		}
		for kind, paths := range [][]string{plan.Stale, plan.Missing, plan.Orphaned} {
			if paths = c.unnamed(paths); len(paths) > 0 {
				c.report("%s: %s %s: run: %s", c.position(l), [...]string{"stale", "missing", "orphaned"}[kind], strings.Join(paths, ", "), c.generateCommand(l))
			}
		}
	}
	if settled { // else a file without an owner may be that of the line at fault
		c.checkOrphans(f)
	}
	return nil
}

func (c *checker) checkOrphans(f *folder) {
	var orphans []string
	if len(f.lines) == 0 { // else the next go generate removes them
		orphans = f.Stubs
	}
	for _, s := range f.Sets {
		switch paths := c.unnamed(s.Paths); {
		case len(paths) == 0 || f.owner(s.Prefix) != nil:
		case s.Origin == "" && c.hasOtherGenerator(f.path):
			c.out.say(fmt.Sprintf("warning: not checked: %s: no blendgen line makes these, but another generator may", strings.Join(paths, ", ")))
		default:
			orphans = append(orphans, paths...)
		}
	}
	if len(orphans) > 0 {
		c.report("orphaned files, which no go:generate line makes: run: rm %s", shellWords(orphans...))
	}
}

func (c *checker) report(format string, args ...any) {
	c.failed = true
	c.out.say(fmt.Sprintf(format, args...))
}

// unnamed returns the paths that it has not returned before.
func (c *checker) unnamed(paths []string) (list []string) {
	for _, path := range paths {
		if !c.named[path] {
			c.named[path], list = true, append(list, path)
		}
	}
	return list
}

// hasOtherGenerator reports whether dir, or a package above it, has a line for what
// may be a script that runs blendgen, or a program that calls package gen.
func (c *checker) hasOtherGenerator(dir string) bool {
	return slices.ContainsFunc(c.others, func(other string) bool { return filepath.IsLocal(relative(other, dir)) })
}

func (c *checker) generateCommand(l *line) string {
	dir := c.short(filepath.Dir(l.File))
	if dir != "." && filepath.IsLocal(dir) {
		dir = "./" + dir
	}
	return "go generate " + shellWords(append(c.flags, filepath.ToSlash(dir))...)
}

var plainWord = regexp.MustCompile(`^[\pL\d_./,-]+$`)

// shellWords quotes the words for a POSIX shell.
func shellWords(words ...string) string {
	quoted := slices.Clone(words)
	for i, word := range words {
		if !plainWord.MatchString(word) {
			quoted[i] = "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
		}
	}
	return strings.Join(quoted, " ")
}
