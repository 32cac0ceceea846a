package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/blendgen/blendgen/bench/internal/measure"
	"github.com/blendgen/blendgen/bench/internal/suite"
)

const legend = `
A lead is blendgen's speed over that of its fastest rival in the same rounds. A row of several cases shows
its worst, with their median lead in brackets. Beside a rival's speed is the share of its channels that
differ from the exact result, where some do. Rivals' speeds are from the run of the first column.
`

// Markdown returns the results. With everyCase, each case has a row of its own.
func (r Report) Markdown(everyCase bool) string {
	var w, tables strings.Builder
	m := r.Machine
	fmt.Fprintf(&w, "# Benchmark\n\n- One thread of %s; %s/%s, %s\n- %s\n", m.CPU, m.OS, m.Arch, m.Go, strings.Join(r.versions(), "; "))
	for _, isa := range r.Lacking {
		fmt.Fprintf(&w, "- %s is not available on this machine or in this build\n", isaName(isa))
	}
	var count tally
	for _, t := range r.Tables {
		if everyCase {
			t.Rows = split(t.Rows)
		}
		fmt.Fprintf(&tables, "\n## %s\n\n%s\nSpeeds are in %s. Rerun with `-group %s`.\n\n", t.Title, t.Note, t.Unit, t.Group)
		r.table(t, &count).write(&tables)
	}
	fmt.Fprintf(&w, "- Goals: %d met, %d missed, %d not measured\n", count.met, count.missed, count.unmeasured)
	return w.String() + legend + tables.String()
}

func split(rows []suite.Row) (single []suite.Row) {
	for _, row := range rows {
		for _, c := range row.Cases {
			single = append(single, suite.Row{Name: row.Name, Goals: row.Goals, Cases: []suite.Case{c}})
		}
	}
	return single
}

// table has leads for the first run, and for each other one that has a goal in it.
func (r Report) table(t suite.Table, count *tally) table {
	head, first := []string{"Job"}, r.Runs[0]
	var judged []measure.Run
	for i, run := range r.Runs {
		head = append(head, isaName(run.ISA))
		if i == 0 || slices.ContainsFunc(t.Rows, func(row suite.Row) bool { return row.Goals.On(run.ISA) > 0 }) {
			judged = append(judged, run)
		}
	}
	rivals := rivals(t)
	head = append(head, rivals...)
	for _, run := range judged {
		head = append(head, "Lead, "+isaName(run.ISA), "Goal")
	}

	rows := table{head}
	for _, row := range t.Rows {
		c := byLead(row, first)[0]
		cells := []string{row.Name}
		if c.Name != "" {
			cells[0] += " (" + c.Name + ")"
		}
		for _, run := range r.Runs {
			cells = append(cells, speedCell(t.Unit, c, run, c.Entries[0].Who))
		}
		for _, who := range rivals {
			cells = append(cells, speedCell(t.Unit, c, first, who))
		}
		for _, run := range judged {
			cells = append(cells, count.verdict(row, run)...)
		}
		rows = append(rows, cells)
	}
	return rows
}

func rivals(t suite.Table) (names []string) {
	for c := range suite.Cases([]suite.Table{t}) {
		for _, e := range c.Entries[1:] {
			if !slices.Contains(names, e.Who) {
				names = append(names, e.Who)
			}
		}
	}
	return names
}

// byLead returns a row's cases, the worst first.
func byLead(row suite.Row, run measure.Run) []suite.Case {
	return slices.SortedStableFunc(slices.Values(row.Cases), func(a, b suite.Case) int {
		return cmp.Compare(run.Results[a.ID].Lead(), run.Results[b.ID].Lead())
	})
}

func speedCell(u suite.Unit, c suite.Case, run measure.Run, who string) string {
	i := slices.IndexFunc(c.Entries, func(e suite.Entry) bool { return e.Who == who })
	if i < 0 {
		return ""
	}
	switch s := run.Results[c.ID][i]; {
	case s.Absent != "":
		return s.Absent
	case s.Difference.Wrong > 0:
		return fmt.Sprintf("%s (%s%%)", number(speed(u, c.Entries[i], s)), number(100*s.Difference.Share()))
	default:
		return number(speed(u, c.Entries[i], s))
	}
}

type tally struct{ met, missed, unmeasured int }

// verdict counts a row's goal, and returns the cells of its lead and of that goal.
func (t *tally) verdict(row suite.Row, run measure.Run) []string {
	var leads []float64
	for _, c := range row.Cases {
		leads = append(leads, run.Results[c.ID].Lead())
	}
	least, goal := slices.Min(leads), row.Goals.On(run.ISA)
	cells := []string{number(least) + "×", fmt.Sprint(goal)}
	if len(leads) > 1 {
		cells[0] += " (" + number(measure.Median(leads)) + "×)"
	}
	if least == 0 {
		cells[0] = ""
	}
	switch {
	case goal == 0:
		cells[1] = ""
	case least == 0:
		t.unmeasured++
	case least < goal:
		t.missed++
		cells[1] += ", **missed**"
	default:
		t.met++
	}
	return cells
}
