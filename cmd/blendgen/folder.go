package main

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"

	"github.com/blendgen/blendgen/cmd/blendgen/internal/directive"
	"github.com/blendgen/blendgen/cmd/blendgen/internal/outdir"
	"github.com/blendgen/blendgen/gen"
)

// folder is an output folder and the lines that write to it. It knows which line
// owns which files, for generation and for check alike.
type folder struct {
	*project
	outdir.Folder
	unlock func()
	path   string
	lines  []*line // in go generate's order
	fault  error   // of the first line that cannot be read
}

// folder finds the lines that write to path: those of the given packages, of its
// own, and of those that its files say they came from. Other runs wait until it is unlocked.
func (p *project) folder(path string, packages ...string) (*folder, error) {
	unlock, err := outdir.Lock(path)
	if err != nil {
		return nil, err
	}
	f := &folder{project: p, unlock: unlock, path: path}
	if f.Folder, err = outdir.Read(p.short(path)); err != nil {
		unlock()
		return nil, err
	}
	packages = append(slices.Clone(packages), path)
	for _, s := range f.Sets {
		packages = append(packages, directive.Join(path, filepath.FromSlash(s.Origin)))
	}
	for _, dir := range slices.Compact(slices.Sorted(slices.Values(packages))) {
		for _, l := range p.read(dir) {
			switch {
			case l.outDir != path:
			case l.Err == nil:
				f.lines = append(f.lines, l)
			case f.fault == nil:
				f.fault = fmt.Errorf("%s: %w", p.position(l), l.Err)
			}
		}
	}
	slices.SortFunc(f.lines, func(a, b *line) int { return directive.Compare(a.Line, b.Line) })
	return f, nil
}

// identify returns the line that r stands for: one that makes the same kernels,
// however it is spelled. If there is none, r's files are simply those with its prefix.
func (f *folder) identify(r request) (*line, error) {
	var self *line
	for _, l := range f.lines {
		if slices.Equal(l.kernels, r.kernels) && l.cfg.Prefix == r.cfg.Prefix && (l.running() || self == nil && !l.Excluded) {
			self = l
		}
	}
	if self == nil {
		return &line{
			Line: directive.Line{Package: os.Getenv("GOPACKAGE")}, request: r, Grant: outdir.Grant{Prefix: r.prefix},
			workDir: f.dir, outDir: f.path,
		}, f.checkPrefix(r)
	}
	if self.Excluded { // go generate was given other tags, which may leave out other files
		for _, l := range f.lines {
			l.Excluded = l.File != self.File && (l.Excluded || l.Tagged)
		}
	}
	err := f.assign()
	self.request = r
	return self, err
}

// checkPrefix keeps a command that stands on no line from files that a line has
// kept since its first Name changed.
func (f *folder) checkPrefix(r request) error {
	for _, s := range f.Sets {
		if s.Prefix != r.prefix || len(outdir.Shared(s.Kernels, r.kernels)) > 0 {
			continue
		}
		for _, l := range f.lines {
			if l.prefix != r.prefix && len(outdir.Shared(s.Kernels, l.kernels)) > 0 {
				return fmt.Errorf("%s holds the kernels of the go:generate line at %s: choose other file names with -prefix", s.Paths[0], f.position(l))
			}
		}
	}
	return nil
}

// assign gives each line its files. It fails if two lines make one kernel.
func (f *folder) assign() error {
	var claims []outdir.Claim
	var claimants []*line
	twins := map[*line]*line{}
	for i, l := range f.lines {
		rival, shared := f.rival(i)
		switch {
		case rival == nil:
			claimants = append(claimants, l)
			claims = append(claims, outdir.Claim{Prefix: l.prefix, Fixed: l.cfg.Prefix != "", Kernels: l.kernels, Origin: f.origin(l), Excluded: l.Excluded})
		case l.Excluded: // the same kernel for other build tags
		case reflect.DeepEqual(l.cfg, rival.cfg):
			twins[l] = rival
		default:
			return f.clash(rival, l, shared)
		}
	}
	removable := func(s outdir.Set) bool {
		return !slices.ContainsFunc(s.Paths, func(path string) bool { return f.first().Pending(f.path, path) })
	}
	for i, grant := range outdir.Assign(f.Sets, claims, f.fault == nil, removable) {
		claimants[i].Grant = grant
	}
	for l, twin := range twins {
		l.Grant = twin.Grant
	}
	return nil
}

// rival returns a line that has a prior right to a kernel of line i, and that kernel.
func (f *folder) rival(i int) (*line, string) {
	for j, other := range f.lines {
		if shared := outdir.Shared(f.lines[i].kernels, other.kernels); len(shared) > 0 && !other.Excluded && (j < i || f.lines[i].Excluded) {
			return other, shared[0]
		}
	}
	return nil, ""
}

func (f *folder) clash(a, b *line, name string) error {
	return fmt.Errorf("the go:generate lines at %s and %s both make %s: rename it on one of them, or drop it", f.position(a), f.position(b), name)
}

// first returns the line that go generate runs first.
func (f *folder) first() *line {
	return f.lines[slices.IndexFunc(f.lines, func(l *line) bool { return !l.Excluded })]
}

func (f *folder) origin(l *line) string {
	return filepath.ToSlash(relative(f.path, filepath.Dir(l.File)))
}

// owner returns the line that has or will have the files with prefix, or nil.
func (f *folder) owner(prefix string) *line {
	if i := slices.IndexFunc(f.lines, func(l *line) bool { return l.Prefix == prefix || l.Former == prefix }); i >= 0 {
		return f.lines[i]
	}
	return nil
}

// unmade returns those of the kernels that no line makes.
func (f *folder) unmade(kernels []string) []string {
	for _, l := range f.lines {
		kernels = outdir.Without(kernels, l.kernels)
	}
	return kernels
}

// checkLeftOut fails if one of l's kernels would go because its state can no longer be read.
func (f *folder) checkLeftOut(l *line) error {
	for _, s := range f.Sets {
		if len(l.leftOut) == 0 || s.Prefix != l.Prefix && s.Prefix != l.Former && len(outdir.Shared(s.Kernels, l.kernels)) == 0 {
			continue
		}
		for _, kernel := range f.unmade(outdir.Without(s.Kernels, l.kernels)) {
			for _, left := range l.leftOut {
				// Desc2RGBA8 starts with Desc, but is not its kernel if Desc2 is read.
				closer := func(s state) bool { return len(s.name()) >= len(left.name) && strings.HasPrefix(kernel, s.name()) }
				if left.name == "" || strings.HasPrefix(kernel, left.name) && !slices.ContainsFunc(l.states, closer) {
					return fmt.Errorf("%s would be lost with a state that cannot be read (if it is meant to go, delete %s first): %s", kernel, filepath.Join(f.Dir, s.Prefix+"_blend*"), left.cause)
				}
			}
		}
	}
	return nil
}

// plan returns what it takes to bring l's files up to date. If l has taken over a
// state, the files that held it change in the same step, so the package always builds.
func (f *folder) plan(l *line, out console) (*outdir.Plan, error) {
	var files []gen.File
	var replaced []string
	for next := l; ; {
		if next != nil {
			more, err := f.generate(next, out)
			if err != nil && next != l {
				err = fmt.Errorf("%s: %w", f.position(next), err)
			}
			if err != nil {
				return nil, err
			}
			files, replaced = append(files, more...), append(replaced, next.Prefix, next.Former)
		}
		plan, err := f.Plan(files, replaced...)
		var clash *outdir.Clash
		if !errors.As(err, &clash) || l.File == "" {
			return plan, err
		}
		switch next = f.owner(clash.Prefix); {
		case slices.Contains(replaced, clash.Prefix):
			return nil, f.clash(f.owner(clash.With), next, clash.Name)
		case next != nil:
		case f.fault != nil: // the files may be that line's
			return nil, f.fault
		case f.abandoned(clash.Prefix):
			replaced = append(replaced, clash.Prefix)
		default:
			return nil, err
		}
	}
}

// abandoned reports whether a set that no line owns can go: a line wrote it, or
// lines make all its kernels.
func (f *folder) abandoned(prefix string) bool {
	return slices.ContainsFunc(f.Sets, func(s outdir.Set) bool {
		return s.Prefix == prefix && (s.Origin != "" || len(f.unmade(s.Kernels)) == 0)
	})
}
