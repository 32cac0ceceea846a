// Package suite states what is timed, as the tables of the results: each job, who
// else does it, and how far ahead of them blendgen should be.
package suite

import (
	"image/draw"
	"iter"
	"path"
	"slices"

	"github.com/blendgen/blendgen/bench/internal/contender"
	"github.com/blendgen/blendgen/bench/internal/scene"
	"github.com/blendgen/blendgen/gen"
	"github.com/blendgen/blendgen/spec"
)

// Tables returns every table, whether or not its peers were loaded.
func Tables() []Table {
	tables := []Table{
		spans(), fragments(), libraryMerger(), layers(), presets(), modes(), frames(), shapes(),
		images(), programs(), anyState(), loops(), corners(), paths(), limit(),
	}
	for _, t := range tables {
		for _, r := range t.Rows {
			for i, c := range r.Cases {
				r.Cases[i].ID = ID(path.Join(t.Group, r.Name, c.Name))
			}
		}
	}
	return tables
}

// Cases yields the cases of these tables.
func Cases(tables []Table) iter.Seq[Case] {
	return func(yield func(Case) bool) {
		for _, t := range tables {
			for _, r := range t.Rows {
				for _, c := range r.Cases {
					if !yield(c) {
						return
					}
				}
			}
		}
	}
}

// Select returns the tables with only the cases that keep wants, and without empty rows or tables.
func Select(tables []Table, keep func(Table, Case) bool) (kept []Table) {
	for _, t := range tables {
		rows := t.Rows
		t.Rows = nil
		for _, r := range rows {
			if r.Cases = slices.DeleteFunc(slices.Clone(r.Cases), func(c Case) bool { return !keep(t, c) }); len(r.Cases) > 0 {
				t.Rows = append(t.Rows, r)
			}
		}
		if t.Rows != nil {
			kept = append(kept, t)
		}
	}
	return kept
}

// Table is a group of rows.
type Table struct {
	Group       string // its name for -group
	Title, Note string
	Unit        Unit
	Rows        []Row
}

// Unit is how a table gives speeds.
type Unit string

// The units.
const (
	Gigapixels   Unit = "Gpixel/s"
	NsPerPixel   Unit = "ns a pixel"
	NsPerCall    Unit = "ns a call"
	Milliseconds Unit = "ms"
)

// Row has one figure: blendgen's speed over that of its fastest rival, in the worst of the cases.
type Row struct {
	Name  string
	Goals Goals
	Cases []Case
}

// Goals holds the least that a row's figure should be, or 0 for no goal.
type Goals struct{ Native, Wasm, Go float64 }

// On returns the goal on an instruction set. AVX2, AVX-512 and NEON share one.
func (g Goals) On(isa gen.ISA) float64 {
	switch isa {
	case gen.Wasm:
		return g.Wasm
	case gen.Go:
		return g.Go
	}
	return g.Native
}

// Case is the entries that are timed side by side. The first is blendgen's.
type Case struct {
	ID      ID
	Name    string // empty if its row has no other
	Entries []Entry
}

// ID is the group, row and name of a case, joined by slashes.
type ID string

// Entry is one party's way to take part in a case.
type Entry struct {
	Who   string
	Job   scene.Job
	Bind  scene.Binder // nil for generated code, outside a worker
	Exact bool         // it must give the reference's bits, and not just come close
}

// row returns the row of one case.
func row(name string, goal float64, job scene.Job, ours scene.Binder, rivals ...Entry) Row {
	return worst(name, goal, versus("", job, ours, rivals...))
}

func worst(name string, goal float64, cases ...Case) Row {
	return Row{name, Goals{Native: goal}, cases}
}

// portable adds goals for WebAssembly and for portable Go.
func (r Row) portable(wasm, pure float64) Row {
	r.Goals.Wasm, r.Goals.Go = wasm, pure
	return r
}

// versus gives blendgen's job to each rival that has none of its own.
func versus(name string, job scene.Job, ours scene.Binder, rivals ...Entry) Case {
	entries := append([]Entry{exact("blendgen", ours)}, rivals...)
	for i, e := range entries {
		if e.Job.Target == spec.FormatUnknown {
			entries[i].Job = job
		}
	}
	return Case{Name: name, Entries: entries}
}

func peer(who string, bind scene.Binder) Entry { return Entry{Who: who, Bind: bind} }

func exact(who string, bind scene.Binder) Entry { return Entry{Who: who, Bind: bind, Exact: true} }

// doing gives a rival another job than blendgen's.
func (e Entry) doing(job scene.Job) Entry {
	e.Job = job
	return e
}

func imageDraw(op draw.Op) Entry { return peer("image/draw", contender.Draw(draw.DrawMask, op)) }

// stateJob is a state on a tile of random alpha. Its source is straight if the state multiplies it by its alpha.
func stateJob(text string, target, source spec.Format) scene.Job {
	state, err := spec.ParseState(text)
	if err != nil {
		panic(err)
	}
	return scene.Job{Size: scene.Tile, State: state, Target: target, Source: source, Straight: state.SrcBlend == spec.BlendSrcAlpha}
}

func rgba8(state string) scene.Job { return stateJob(state, spec.RGBA8, spec.RGBA8) }

func modeJob(c spec.Composite, f spec.Format) scene.Job {
	return scene.Job{Size: scene.Tile, Composite: &c, Target: f, Source: f, Straight: c.StraightSource}
}

// Colours for fills, premultiplied.
var (
	translucent = [4]byte{0x30, 0x60, 0x90, 0xb0}
	opaque      = [4]byte{0x30, 0x60, 0x90, 0xff}
)

func filled(job scene.Job, color [4]byte) scene.Job {
	job.Color = color
	return job
}

func masked(job scene.Job) scene.Job {
	job.Masked = true
	return job
}

// small gives a job enough calls on a small shape to dwarf the reading of the clock. Their number
// keeps the stride off a power of two, which would put all rows of a shape in the same cache sets.
func small(job scene.Job, width, height int) scene.Job {
	job.Size = scene.Size{Width: width, Height: height, Calls: 122}
	if height == 1 {
		job.Calls = 500
	}
	return job
}
