package gen_test

import (
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/blendgen/blendgen/gen/internal/lower"
	"github.com/blendgen/blendgen/internal/abi"
	"github.com/blendgen/blendgen/internal/cases"
	"github.com/blendgen/blendgen/internal/crosscheck"
	"github.com/blendgen/blendgen/internal/scratch"
)

// corpusModule is below blendgen's path so that it may import crosscheck.
const corpusModule = scratch.ModulePath + "/scratch"

// runCorpus runs a package's tests and makes sure that they did run.
func runCorpus(t *testing.T, m scratch.Module, dir string, flags ...string) {
	t.Helper()
	out := m.Go(t, slices.Concat([]string{"test", "-count=1", "-v", "-vet=off", "-gcflags=-dwarf=false", "-timeout=30m"}, flags, []string{"./" + dir})...)
	for _, test := range []string{"TestReference", "TestBlendgen_corpus"} {
		if !strings.Contains(out, "--- PASS: "+test+" ") {
			t.Errorf("%s did not pass:\n%s", test, out)
		}
	}
}

// runTest runs one test of a package and makes sure that it did run.
func runTest(t *testing.T, m scratch.Module, dir, name string, flags ...string) {
	t.Helper()
	if out := m.Go(t, append([]string{"test", "./" + dir, "-count=1", "-v", "-vet=off", "-run=" + name}, flags...)...); !strings.Contains(out, "--- PASS: "+name) {
		t.Errorf("%s did not run:\n%s", name, out)
	}
}

// wasmToolchain is a release of Go that assembles WebAssembly's SIMD instructions.
const wasmToolchain = "GOTOOLCHAIN=go1.27.5"

func withWasmSIMD(m scratch.Module) scratch.Module {
	return m.With(wasmToolchain, "GOOS=js", "GOARCH=wasm", "WANT_ISA=wasm")
}

// underNode returns the flags that run tests in Node, through the script of m's toolchain.
func underNode(t *testing.T, m scratch.Module, more ...string) []string {
	t.Helper()
	return append([]string{"-exec", filepath.Join(strings.TrimSpace(m.Go(t, "env", "GOROOT")), "lib", "wasm", "go_js_wasm_exec")}, more...)
}

// TestSample compiles a seeded sample of kernels and compares each back end
// with the reference. The generated test beside them holds digests computed
// here, so where it passes on another platform, that one gives the same bits.
func TestSample(t *testing.T) {
	t.Parallel()
	m := scratch.New(t, corpusModule)
	writeCorpus(t, m, "sample", slices.Concat(equationCorpus(13), formatCorpus(false), modeCorpus(t, 1), layoutCorpus(12)))
	runCorpus(t, m, "sample")
	m.Go(t, "vet", "./sample")
	if !crosscheck.Full() {
		return
	}
	for _, arch := range []string{"amd64", "arm64"} {
		m.With("GOOS=linux", "GOARCH="+arch).Go(t, "vet", "./sample")
	}

	wasm := withWasmSIMD(m)
	wasm.Go(t, "vet", "./sample")
	for _, tag := range []string{"purego", "tinygo"} {
		if files := wasm.Go(t, "list", "-tags", tag, "-f", "{{.GoFiles}} {{.SFiles}}", "./sample"); files != "[corpus_blend.go corpus_blend_other.go] []\n" {
			t.Errorf("with the tag %s, wasm builds %s", tag, files)
		}
	}
	for _, p := range []struct {
		name, isa string
		env       []string
		flags     []string
	}{
		{"Haswell", "avx2", nil, []string{"-exec", "qemu-x86_64 -cpu Haswell", "-short"}},
		{"Nehalem", "go", nil, []string{"-exec", "qemu-x86_64 -cpu Nehalem", "-short"}},
		{"NoF16C", "go", nil, []string{"-exec", "qemu-x86_64 -cpu Haswell,-f16c", "-short"}},
		{"GODEBUG", "go", []string{"GODEBUG=cpu.avx512f=off,cpu.avx2=off"}, []string{"-short"}},
		{"purego", "go", nil, []string{"-tags", "purego", "-short"}},
		{"v3", "", []string{"GOAMD64=v3"}, []string{"-short"}},
		{"386", "go", []string{"GOARCH=386"}, []string{"-short"}},
		{"arm64", "neon", []string{"GOARCH=arm64"}, []string{"-exec", "qemu-aarch64", "-short"}},
		{"s390x", "go", []string{"GOARCH=s390x"}, []string{"-exec", "qemu-s390x", "-short"}},
		{"wasm", "wasm", wasm.Env, underNode(t, wasm, "-short")},
		{"wasmOfThisGo", "", []string{"GOOS=js", "GOARCH=wasm"}, underNode(t, m, "-short")},
	} {
		t.Run(p.name, func(t *testing.T) {
			runCorpus(t, m.With(p.env...).With("WANT_ISA="+p.isa), "sample", p.flags...)
		})
	}
}

// TestEverything is TestSample for every equation, every pair of formats, and more modes and layouts.
func TestEverything(t *testing.T) {
	if !crosscheck.Exhaustive() {
		t.Skip("needs BLENDGEN_FULL=2")
	}
	t.Parallel()
	if runtime.GOOS+"/"+runtime.GOARCH != "linux/amd64" {
		t.Fatal("the full tests run on linux/amd64, which emulates the other platforms")
	}
	m := scratch.New(t, corpusModule)
	writeCorpus(t, m, "equations", equationCorpus(1))
	writeCorpus(t, m, "formats", formatCorpus(true))
	writeCorpus(t, m, "modes", modeCorpus(t, 4))
	writeCorpus(t, m, "layouts", layoutCorpus(240))
	for _, dir := range []string{"equations", "formats", "modes", "layouts"} {
		runCorpus(t, m, dir)
		runCorpus(t, m.With("GOARCH=arm64", "WANT_ISA=neon"), dir, "-exec", "qemu-aarch64")
	}
}

// TestKnownAnswers makes a kernel for each case in testdata.
func TestKnownAnswers(t *testing.T) {
	t.Parallel()
	m := scratch.New(t, corpusModule)
	for _, name := range []string{"known.tsv", "mesa.txt"} {
		m.Write(t, filepath.Join("testdata", name), scratch.Read(t, filepath.Join("..", "testdata", name)))
	}
	var kernels []lower.Kernel
	for _, c := range cases.Sample(t, crosscheck.Exhaustive()) {
		kernels = append(kernels, kernel(c.State, c.Target, c.Source, abi.Row))
	}
	writeCorpus(t, m, "answers", kernels, "answers_test.go")
	runTest(t, m, "answers", "TestKnownAnswers")
	if crosscheck.Full() {
		runTest(t, m.With("GOARCH=arm64"), "answers", "TestKnownAnswers", "-exec", "qemu-aarch64")
		runTest(t, withWasmSIMD(m), "answers", "TestKnownAnswers", underNode(t, withWasmSIMD(m))...)
	}
}
