// Command bench times blendgen beside other blenders, and judges it by its
// goals. README.md gives the method.
package main

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"github.com/blendgen/blendgen/bench/internal/native"
	"github.com/blendgen/blendgen/bench/internal/report"
	"github.com/blendgen/blendgen/bench/internal/suite"
)

func main() {
	opts, err := parseFlags(os.Args[1:], os.Stderr)
	switch {
	case errors.Is(err, flag.ErrHelp):
		return
	case err != nil:
		os.Exit(2)
	}
	if err := run(opts, os.Stdout); err != nil {
		fmt.Fprintln(os.Stderr, "bench:", err)
		os.Exit(1)
	}
}

func run(opts options, stdout io.Writer) error {
	tables, err := opts.choose(suite.Tables())
	if err != nil {
		return err
	}
	if opts.list {
		for c := range suite.Cases(tables) {
			fmt.Fprintln(stdout, c.ID)
		}
		return nil
	}
	if native.Load(); opts.worker {
		return work(tables, opts, stdout)
	}

	if err := os.MkdirAll(opts.folder, 0o777); err != nil {
		return err
	}
	r := report.Report{Machine: report.ThisMachine(), Peers: native.Libraries, Tables: tables}
	if r.Runs, r.Lacking, err = runWorkers(opts); err != nil {
		return err
	}
	fmt.Fprint(stdout, r.Markdown(opts.verbose))
	return save(r, opts.folder)
}

func save(r report.Report, folder string) error {
	chart, err := r.Chart()
	if err != nil {
		return err
	}
	for name, text := range map[string]string{"results.md": r.Markdown(false), "results.txt": r.Benchstat(), "chart.svg": chart} {
		if err := os.WriteFile(filepath.Join(folder, name), []byte(text), 0o666); err != nil {
			return err
		}
	}
	fmt.Fprintf(os.Stderr, "wrote results.md, results.txt and chart.svg to %s\n", folder)
	return nil
}
