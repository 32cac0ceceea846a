package main

import (
	"bytes"
	"encoding/gob"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"

	"github.com/blendgen/blendgen/bench/internal/generated"
	"github.com/blendgen/blendgen/bench/internal/measure"
	"github.com/blendgen/blendgen/bench/internal/scene"
	"github.com/blendgen/blendgen/bench/internal/suite"
	"github.com/blendgen/blendgen/gen"
	"github.com/blendgen/blendgen/kernels"
)

// blendgen picks its instruction set at start-up, so each gets a process of its
// own, a worker. Every worker times all the peers too, and no ratio spans two.

const workerFlag = "worker"

// stepDown holds the GODEBUG settings that hide the better instruction sets of amd64.
var stepDown = map[gen.ISA]string{gen.AVX2: "cpu.avx512f=off", gen.Go: "cpu.avx512f=off,cpu.avx2=off"}

// runWorkers returns a run for each instruction set asked for, or lists it as lacking.
func runWorkers(opts options) (runs []measure.Run, lacking []gen.ISA, err error) {
	scratch, err := os.MkdirTemp("", "blendgen-bench")
	if err != nil {
		return nil, nil, err
	}
	defer os.RemoveAll(scratch)
	native := sync.OnceValues(func() ([]string, error) { return nativeWorker(opts.isas, scratch) })
	wasm := sync.OnceValues(func() ([]string, error) { return wasmWorker(scratch) })
	for sweep := range opts.sweeps {
		for _, isa := range opts.isas {
			worker := native
			if isa == gen.Wasm {
				worker = wasm
			}
			run, err := runWorker(worker, isa, opts.args)
			switch {
			case err != nil:
				return nil, nil, fmt.Errorf("the %v worker: %w", isa, err)
			case run.ISA == isa:
				runs = measure.Pool(runs, run)
			case sweep == 0:
				lacking = append(lacking, isa)
			}
		}
	}
	if len(runs) == 0 {
		return nil, nil, errors.New("no instruction set of -isa is available: the best here is " + kernels.ISA())
	}
	return runs, lacking, nil
}

// nativeWorker returns the command that starts a worker for this machine.
func nativeWorker(isas []gen.ISA, scratch string) ([]string, error) {
	fmt.Fprintln(os.Stderr, "generating code and building the worker")
	program, err := generated.BuildWorker(scratch, isas)
	return []string{program}, err
}

// wasmWorker returns the command that starts a worker under Node. Go 1.27 is the first
// release that assembles its kernels, and the go command fetches that if it must.
func wasmWorker(scratch string) ([]string, error) {
	env := []string{"GOTOOLCHAIN=go1.27.5", "GOOS=js", "GOARCH=wasm"}
	root, err := generated.GoCommand(env, "env", "GOROOT")
	if err != nil {
		return nil, err
	}
	fmt.Fprintln(os.Stderr, "building the wasm worker")
	program, err := generated.BuildWorker(scratch, []gen.ISA{gen.Wasm}, env...)
	return []string{"node", filepath.Join(root, "lib", "wasm", "wasm_exec_node.js"), program}, err
}

func runWorker(worker func() ([]string, error), isa gen.ISA, args []string) (measure.Run, error) {
	command, err := worker()
	if err != nil {
		return measure.Run{}, err
	}
	cmd := exec.Command(command[0], slices.Concat(command[1:], args, []string{"-" + workerFlag, "-isa", isa.String()})...)
	cmd.Stderr = os.Stderr
	if runtime.GOARCH == "amd64" {
		cmd.Env = append(os.Environ(), "GODEBUG="+strings.Trim(os.Getenv("GODEBUG")+","+stepDown[isa], ","))
	}
	var run measure.Run
	out, err := cmd.Output()
	if err == nil {
		err = gob.NewDecoder(bytes.NewReader(out)).Decode(&run)
	}
	return run, err
}

// work is a worker's job. On another instruction set than was asked for, it
// times nothing.
func work(tables []suite.Table, opts options, stdout io.Writer) error {
	runtime.LockOSThread()
	isa, err := gen.ParseISA(kernels.ISA())
	if err != nil {
		return err
	}
	run := measure.Run{ISA: isa, Results: map[suite.ID]measure.Result{}}
	if isa == opts.isas[0] {
		fmt.Fprintln(os.Stderr, "timing on", isa)
		store := scene.NewStore()
		for c := range suite.Cases(tables) {
			if run.Results[c.ID], err = measure.Case(c, store, opts.budget); err != nil {
				return err
			}
		}
	}
	return gob.NewEncoder(stdout).Encode(run)
}
