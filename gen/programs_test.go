package gen_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/blendgen/blendgen/gen/internal/emit"
	"github.com/blendgen/blendgen/internal/crosscheck"
	"github.com/blendgen/blendgen/internal/irtest"
	"github.com/blendgen/blendgen/internal/isa"
	"github.com/blendgen/blendgen/internal/scratch"
)

// TestAnyProgram compiles IR that no lowering makes, and compares each back end
// with the interpreter.
func TestAnyProgram(t *testing.T) {
	t.Parallel()
	count := 48
	if crosscheck.Exhaustive() {
		count = 160
	}
	pkg := emit.NewPackage("corpus", "corpus", isa.All())
	group := pkg.Group("corpus_blend")
	index := fmt.Sprintf("package corpus\n\nconst random = %d\n\nvar kernels = []func(*_corpus_operand, int, int){\n", count)
	for _, c := range irtest.Corpus(count) {
		if _, err := group.Function(c.Name, []string{c.Name}, c.Program, emit.Everywhere); err != nil {
			t.Fatalf("%v\n%v", err, c.Program)
		}
		index += c.Name + ",\n"
	}
	if _, err := group.Function("telltale", []string{"telltale"}, irtest.Telltale(), emit.Everywhere); err != nil {
		t.Fatal(err)
	}
	m := scratch.New(t, corpusModule)
	m.Write(t, "programs/index.go", index+"}\n")
	writePackage(t, m, "programs", pkg, "programs_test.go")
	runTest(t, m, "programs", "TestPrograms")
	if crosscheck.Full() {
		runTest(t, m.With("GOARCH=arm64"), "programs", "TestPrograms", "-exec", "qemu-aarch64")
		runTest(t, withWasmSIMD(m), "programs", "TestPrograms", underNode(t, withWasmSIMD(m))...)
	}
}

func TestWhatCannotBeCompiledIsAnError(t *testing.T) {
	illTyped := irtest.Layers(2, irtest.Over)
	illTyped.Stores[0]--
	for _, set := range isa.All() {
		group := emit.NewPackage("p", "p", []isa.Set{set}).Group("p")
		if _, err := group.Function("illTyped", nil, illTyped, emit.Everywhere); err == nil {
			t.Errorf("%v compiles a program that is not well typed", set)
		}
		_, err := group.Function("wide", nil, irtest.Layers(12, irtest.Over), emit.Everywhere)
		if (err != nil && strings.Contains(err.Error(), "too few registers")) != (set != isa.Go) {
			t.Errorf("%v on twelve streams: %v", set, err)
		}
	}
}
