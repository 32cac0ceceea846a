package report

import (
	"cmp"
	_ "embed"
	"html/template"
	"slices"
	"strings"

	"github.com/blendgen/blendgen/bench/internal/suite"
)

//go:embed chart.svg.tmpl
var chartText string

var chartTemplate = template.Must(template.New("chart").Parse(chartText))

// charted lists the chart's panels, which fill two columns row by row.
var charted = []struct {
	id          suite.ID
	title, note string
}{
	{"spans/RGBA8", "A shader's output onto RGBA8", "llvmpipe: a whole draw"},
	{"layers/Six 1080p layers", "Six layers", "1920×1080, finished pixels"},
	{"presets/SourceOver", "Premultiplied over", "256×256, random alpha"},
	{"presets/StraightOver", "Straight-alpha over", "256×256, random alpha"},
	{"modes/Overlay", "Overlay", "256×256, random alpha"},
	{"frames/SourceOver: 1920x1080, random", "Premultiplied over", "1920×1080, random alpha"},
}

// The layout, in pixels.
const (
	margin, panelWidth   = 24, 440
	headHeight, barPitch = 76, 20
	panelPadding         = 46 // its title and the gap below it
	longestBar           = 212
)

type chart struct {
	Subtitle, Footer string
	Width, Height    int
	Panels           []panel
}

type panel struct {
	Title, Note string
	X, Y        int
	Bars        []bar
}

type bar struct {
	Label, Value string
	Ours         bool
	Y, Width     int

	speed float64
}

// Chart returns an SVG of those of the main cases that were timed.
func (r Report) Chart() (string, error) {
	ch := chart{
		Subtitle: "Higher is faster, and each panel has its own scale. " + r.Machine.CPU + ", " + r.Machine.Go + ".",
		Footer:   strings.Join(r.versions(), ", "),
		Width:    margin + 2*panelWidth,
	}
	top, bottom := headHeight, headHeight
	for _, p := range charted {
		bars := r.bars(p.id)
		if len(bars) == 0 {
			continue
		}
		column := len(ch.Panels) % 2
		if column == 0 {
			top = bottom
		}
		ch.Panels = append(ch.Panels, panel{p.title, p.note, margin + column*panelWidth, top, bars})
		bottom = max(bottom, top+panelPadding+len(bars)*barPitch)
	}
	ch.Height = bottom + margin
	var w strings.Builder
	err := chartTemplate.Execute(&w, ch)
	return w.String(), err
}

// bars has blendgen once for each run, and its rivals from the first.
func (r Report) bars(id suite.ID) (bars []bar) {
	for c := range suite.Cases(r.Tables) {
		if c.ID != id {
			continue
		}
		for _, run := range r.Runs {
			bars = append(bars, bar{Label: "blendgen, " + isaName(run.ISA), Ours: true, speed: speed(suite.Gigapixels, c.Entries[0], run.Results[id][0])})
		}
		for i, s := range r.Runs[0].Results[id] {
			if i > 0 && s.Absent == "" {
				bars = append(bars, bar{Label: s.Who, speed: speed(suite.Gigapixels, c.Entries[i], s)})
			}
		}
	}
	slices.SortStableFunc(bars, func(a, b bar) int { return cmp.Compare(b.speed, a.speed) })
	for i := range bars {
		b := &bars[i]
		b.Y, b.Width, b.Value = (i+1)*barPitch, max(1, int(longestBar*b.speed/bars[0].speed)), number(b.speed)
	}
	return bars
}
