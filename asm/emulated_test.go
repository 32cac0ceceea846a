package asm_test

import (
	"encoding/binary"
	"errors"
	"fmt"
	"go/version"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"testing"
	"unsafe"

	"github.com/blendgen/blendgen/asm"
	"github.com/blendgen/blendgen/internal/copied/support"
	"github.com/blendgen/blendgen/internal/crosscheck"
	"github.com/blendgen/blendgen/internal/ir"
	"github.com/blendgen/blendgen/internal/irtest"
	"github.com/blendgen/blendgen/internal/isa"
	"github.com/blendgen/blendgen/internal/scratch"
)

func TestNEONUnderQEMU(t *testing.T) {
	t.Parallel()
	need(t, "qemu-aarch64")
	checkEmulated(t, isa.NEON, "arm64", scratch.Module{Dir: t.TempDir()}.With("GOOS=linux"), "qemu-aarch64")
}

func TestWasmUnderNode(t *testing.T) {
	t.Parallel()
	need(t, "node")
	m := scratch.Module{Dir: t.TempDir()}.With("GOOS=js")
	if version.Compare(runtime.Version(), "go1.27") < 0 {
		m = m.With("GOTOOLCHAIN=go1.27.5", "GOPROXY=off")
	}
	probe := exec.Command("go", "env", "GOROOT")
	probe.Env = append(probe.Environ(), m.Env...)
	root, err := probe.Output()
	if err != nil {
		t.Skip("needs a Go that assembles SIMD. This fetches one: GOTOOLCHAIN=go1.27.5 go version")
	}
	checkEmulated(t, isa.Wasm, "wasm", m, "node", filepath.Join(strings.TrimSpace(string(root)), "lib", "wasm", "wasm_exec_node.js"))
}

func need(t *testing.T, program string) {
	if _, err := exec.LookPath(program); err != nil {
		t.Skip("needs " + program)
	}
}

// comparisons returns a program for each op that compares. In a random program, its operands
// would seldom be equal, or zeros of both signs.
func comparisons() (list []irtest.Case) {
	for _, op := range []ir.Op{
		ir.IfEqual, ir.IfLess, ir.IfSame, ir.IfBelow, ir.Equal16, ir.Min16, ir.Max16, ir.Min, ir.Max,
		ir.MinNum, ir.MaxNum, ir.Lesser, ir.Greater, ir.Saturate, ir.ZeroNaN,
	} {
		in := ir.Inst{Op: op, Type: op.Results()[len(op.Results())-1]}
		var streams []ir.Stream
		for i := range in.ArgTypes() {
			streams = append(streams, ir.Stream{Name: fmt.Sprint("in", i), Operand: i, Size: 4, Element: 4})
		}
		b := ir.NewBuilder(streams)
		var args []ir.Value
		for i, t := range in.ArgTypes() {
			args = append(args, b.Cast(t, b.Load(i, 0)))
		}
		result := b.Do(op, args...)
		bits := b.Cast(ir.Word, result)
		if in.Type == ir.Float { // one pattern for every NaN
			bits = b.Do(ir.IfSame, result, result, bits, b.Word(1))
		}
		p := b.Finish(bits)
		list = append(list, irtest.Case{Name: "only" + op.String(), Program: p, Original: p})
	}
	return list
}

// checkEmulated builds a sample of programs into testdata/runner.go, runs that with a command,
// and compares each with the interpreter.
func checkEmulated(t *testing.T, target isa.Set, goarch string, m scratch.Module, command ...string) {
	cases, tables := append(comparisons(), irtest.Corpus(16)...), map[*ir.Table]bool{}
	files := asm.NewFiles(func(table *ir.Table) string { tables[table] = true; return table.Name })
	var functions, names string
	for _, c := range cases {
		if err := files.Add(target, c.Name, nil, c.Program); err != nil {
			t.Fatal(err)
		}
		functions += "func " + c.Name + "(operands *operand, width, height int)\n"
		names += c.Name + ", "
	}
	for table := range tables {
		functions += fmt.Sprintf("var %s = [...]%s\n", table.Name, strings.TrimPrefix(fmt.Sprintf("%#v", table.Words), "[]"))
	}
	text, err := files.Text(goarch, "")
	if err != nil {
		t.Fatal(err)
	}
	m.Write(t, "go.mod", "module runner\n\ngo 1.24\n")
	m.Write(t, "runner.go", scratch.Read(t, "testdata/runner.go"))
	m.Write(t, "kernels.go", "package main\n"+functions+"var kernels = []func(*operand, int, int){"+names+"}\n")
	m.Write(t, "kernels.s", string(text))
	m.With("GOARCH="+goarch).Go(t, "build", "-o", "runner")

	call := start(t, exec.Command(command[0], append(command[1:], filepath.Join(m.Dir, "runner"))...))
	for i, c := range cases {
		rng := crosscheck.Rand(uint64(i))
		widths := []int{1 + rng.IntN(7), 9 + rng.IntN(23), 129 + rng.IntN(32)}
		if strings.HasPrefix(c.Name, "only") {
			widths = []int{4000}
		}
		kernel := func(operands *support.Operand, width, height int) {
			call(i, c.Original.Streams, operands, width, height)
		}
		for _, width := range widths {
			arenas.Lock()
			err := irtest.Check(rng, c.Original, kernel, width, 3)
			if arenas.Unlock(); err != nil {
				t.Fatalf("%s: %v\n%v", c.Name, err, c.Program)
			}
		}
	}
}

// arenas guards the memory that all calls of irtest.Check share.
var arenas sync.Mutex

// start starts the runner, and returns a function that has it run a kernel. That panics if it fails.
func start(t *testing.T, runner *exec.Cmd) func(kernel int, streams []ir.Stream, operands *support.Operand, width, height int) {
	runner.Stderr = os.Stderr
	requests, inErr := runner.StdinPipe()
	replies, outErr := runner.StdoutPipe()
	if err := errors.Join(inErr, outErr, runner.Start()); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		if err := errors.Join(requests.Close(), runner.Wait()); err != nil {
			t.Error(err)
		}
	})
	return func(kernel int, streams []ir.Stream, operands *support.Operand, width, height int) {
		var request []byte
		numbers := func(list ...int) {
			for _, n := range list {
				request = binary.LittleEndian.AppendUint32(request, uint32(n))
			}
		}
		numbers(kernel, width, height, len(streams))
		var planes [][]byte
		for i, o := range unsafe.Slice(operands, len(streams)) {
			length := streams[i].Size
			if !streams[i].Uniform {
				length = (height-1)*o.Stride + streams[i].Bytes(width)
			}
			planes = append(planes, unsafe.Slice((*byte)(o.At), length))
			numbers(o.Stride, length)
			request = append(request, planes[i]...)
		}
		_, writeErr := requests.Write(request)
		if _, readErr := io.ReadFull(replies, planes[0]); writeErr != nil || readErr != nil {
			panic(errors.Join(writeErr, readErr))
		}
	}
}
