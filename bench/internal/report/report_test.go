package report

import (
	"encoding/xml"
	"errors"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/blendgen/blendgen/bench/internal/measure"
	"github.com/blendgen/blendgen/bench/internal/native"
	"github.com/blendgen/blendgen/bench/internal/scene"
	"github.com/blendgen/blendgen/bench/internal/suite"
	"github.com/blendgen/blendgen/gen"
)

func sample() Report {
	newCase := func(id suite.ID, name string, rivals ...string) suite.Case {
		c := suite.Case{ID: id, Name: name}
		for _, who := range append([]string{"blendgen"}, rivals...) {
			c.Entries = append(c.Entries, suite.Entry{Who: who, Job: scene.Job{Size: scene.Tile}})
		}
		return c
	}
	timed := func(who string, ns float64) measure.Series {
		return measure.Series{Who: who, Samples: []float64{ns}, Calls: 10}
	}
	inexact, missing := timed("libyuv", 32768), measure.Series{Who: "SDL", Absent: "missing"}
	inexact.Difference = scene.Difference{Channels: 8, Wrong: 2, Worst: 1}
	return Report{
		Machine: Machine{"Chip", "linux", "amd64", "go1"}, Lacking: []gen.ISA{gen.AVX512},
		Peers: []*native.Library{{Name: "pixman", Version: "1.2"}, {Name: "SDL", Err: errors.New("no <file>")}},
		Tables: []suite.Table{{Group: "presets", Unit: suite.Gigapixels, Rows: []suite.Row{
			{Name: "Over", Goals: suite.Goals{Native: 2}, Cases: []suite.Case{newCase("presets/SourceOver", "", "pixman", "libyuv", "SDL")}},
			{Name: "Many", Goals: suite.Goals{Native: 2}, Cases: []suite.Case{newCase("a", "fast", "pixman"), newCase("b", "slow", "pixman")}},
			{Name: "Alone", Goals: suite.Goals{Native: 1}, Cases: []suite.Case{newCase("c", "", "SDL")}},
		}}},
		Runs: []measure.Run{{ISA: gen.AVX2, Results: map[suite.ID]measure.Result{
			"presets/SourceOver": {timed("blendgen", 8192), timed("pixman", 16384), inexact, missing},
			"a":                  {timed("blendgen", 4096), timed("pixman", 16384)},
			"b":                  {timed("blendgen", 16384), timed("pixman", 16384)},
			"c":                  {timed("blendgen", 8192), missing},
		}}},
	}
}

func wantLines(t *testing.T, markdown string, lines ...string) {
	t.Helper()
	for _, want := range lines {
		if !strings.Contains(strings.Join(strings.Fields(markdown), " "), want) {
			t.Errorf("the results lack %q:\n%s", want, markdown)
		}
	}
}

func TestMarkdown(t *testing.T) {
	wantLines(t, sample().Markdown(false),
		"- pixman 1.2; SDL is missing (no <file>)", "- AVX-512 is not available", "1 met, 1 missed, 1 not measured",
		"| Job | AVX2 | pixman | libyuv | SDL | Lead, AVX2 | Goal |",
		"| Over | 8.00 | 4.00 | 2.00 (25.0%) | missing | 2.00× | 2 |",
		"| Many (slow) | 4.00 | 4.00 | | | 1.00× (2.50×) | 2, **missed** |",
		"| Alone | 8.00 | | | missing | | 1 |")
	wantLines(t, sample().Markdown(true), "| Many (fast) | 16.0 | 4.00 | | | 4.00× | 2 |")
}

func TestAnotherRunHasALeadOnlyWhereItHasAGoal(t *testing.T) {
	r := sample()
	r.Runs = append(r.Runs, measure.Run{ISA: gen.Wasm, Results: r.Runs[0].Results})
	wantLines(t, r.Markdown(false), "| AVX2 | wasm | pixman | libyuv | SDL | Lead, AVX2 | Goal | |")
	r.Tables[0].Rows[0].Goals.Wasm = 3
	wantLines(t, r.Markdown(false), "| Lead, wasm | Goal |", "| 2.00× | 2 | 2.00× | 3, **missed** |")
}

func TestBenchstat(t *testing.T) {
	wantLines(t, sample().Benchstat(), "goos: linux goarch: amd64 cpu: Chip", "BenchmarkBlend/case=presets_SourceOver/isa=avx2/by=pixman 10 16384.00 ns/op")
}

func TestEveryPanelHasACase(t *testing.T) {
	for _, p := range charted {
		if suite.Select(suite.Tables(), func(_ suite.Table, c suite.Case) bool { return c.ID == p.id }) == nil {
			t.Errorf("no case is %q", p.id)
		}
	}
}

func TestChart(t *testing.T) {
	text, err := sample().Chart()
	if err != nil {
		t.Fatal(err)
	}
	type rect struct {
		Width int `xml:"width,attr"`
	}
	var svg struct {
		Bars  []rect   `xml:"g>g>rect"`
		Texts []string `xml:"g>g>text"`
	}
	if err := xml.Unmarshal([]byte(text), &svg); err != nil {
		t.Fatal(err)
	}
	if diff := cmp.Diff([]rect{{longestBar}, {longestBar / 2}, {longestBar / 4}}, svg.Bars); diff != "" {
		t.Errorf("bars (-want +got):\n%s", diff)
	}
	if diff := cmp.Diff([]string{"blendgen, AVX2", "8.00", "pixman", "4.00", "libyuv", "2.00"}, svg.Texts); diff != "" {
		t.Errorf("labels (-want +got):\n%s", diff)
	}
}

func TestNumber(t *testing.T) {
	for x, want := range map[float64]string{0: "0", 0.01234: "0.0123", 0.999: "0.999", 0.9999: "1.00", 12.34: "12.3", 1546.2: "1546"} {
		if got := number(x); got != want {
			t.Errorf("number(%v) = %s, want %s", x, got, want)
		}
	}
}
