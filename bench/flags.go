package main

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"time"

	"github.com/blendgen/blendgen/bench/internal/measure"
	"github.com/blendgen/blendgen/bench/internal/native"
	"github.com/blendgen/blendgen/bench/internal/suite"
	"github.com/blendgen/blendgen/gen"
	"github.com/blendgen/blendgen/kernels"
)

type options struct {
	args                  []string // as given, to pass on to workers
	pattern               regexp.Regexp
	groups                []string
	isas                  []gen.ISA
	sweeps                int
	budget                measure.Budget
	folder                string
	list, verbose, worker bool
}

// parseFlags writes what is wrong to stderr.
func parseFlags(args []string, stderr io.Writer) (options, error) {
	o := options{args: args}
	isas := "avx512,avx2,go"
	if runtime.GOARCH != "amd64" {
		isas = kernels.ISA()
	}
	f := flag.NewFlagSet("bench", flag.ContinueOnError)
	f.SetOutput(stderr)
	f.TextVar(&o.pattern, "run", regexp.MustCompile(""), "time only the cases that match this `regexp`, such as presets/SourceOver")
	f.Func("group", "time only the tables in this `list`", func(list string) error {
		o.groups = strings.Split(strings.ToLower(list), ",")
		return nil
	})
	f.BoolVar(&o.list, "list", false, "list the cases, and time nothing")
	f.StringVar(&isas, "isa", isas, "the instruction sets to run blendgen on, as a `list`")
	f.IntVar(&o.sweeps, "sweeps", 1, "how often to go through all cases, pooling their rounds")
	f.IntVar(&o.budget.Rounds, "rounds", 21, "the most rounds of a case")
	f.DurationVar(&o.budget.Case, "time", 250*time.Millisecond, "the time after which a case stops, once it has had five rounds")
	f.DurationVar(&o.budget.Turn, "turn", 500*time.Microsecond, "how long each party repeats its pass in a round")
	f.StringVar(&o.folder, "o", "out", "the `folder` for the results")
	f.BoolVar(&o.verbose, "v", false, "give each case a row of its own")
	for _, l := range native.Libraries {
		f.StringVar(&l.File, l.Flag, l.File, l.Name+"'s library `file`")
	}
	f.BoolVar(&o.worker, workerFlag, false, "time the cases in this process and write raw results; the benchmark passes this to itself")
	if err := f.Parse(args); err != nil {
		return o, err
	}

	var err error
	switch {
	case f.NArg() > 0:
		err = fmt.Errorf("unexpected argument %q: pick cases with -run", f.Arg(0))
	case o.budget.Rounds < 1 || o.sweeps < 1:
		err = errors.New("-rounds and -sweeps must be at least 1")
	default:
		o.isas, err = parseISAs(isas)
	}
	if err != nil {
		fmt.Fprintln(stderr, "bench:", err)
	}
	return o, err
}

func parseISAs(list string) ([]gen.ISA, error) {
	var isas []gen.ISA
	for name := range strings.SplitSeq(list, ",") {
		isa, err := gen.ParseISA(name)
		if err != nil {
			return nil, err
		}
		isas = append(isas, isa)
	}
	return isas, nil
}

func (o *options) choose(all []suite.Table) ([]suite.Table, error) {
	var groups []string
	for _, t := range all {
		groups = append(groups, t.Group)
	}
	for _, name := range o.groups {
		if !slices.Contains(groups, name) {
			return nil, fmt.Errorf("there is no group %q: the groups are %s", name, strings.Join(groups, ", "))
		}
	}
	tables := suite.Select(all, func(t suite.Table, c suite.Case) bool {
		return (o.groups == nil || slices.Contains(o.groups, t.Group)) && o.pattern.MatchString(string(c.ID))
	})
	if len(tables) == 0 {
		return nil, fmt.Errorf("no case matches %q: -list names them", &o.pattern)
	}
	return tables, nil
}
