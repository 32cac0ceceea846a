// Package x86 compiles IR to AVX2 and AVX-512, through avo.
//
// avo checks and prints the instructions. It gets physical registers from
// package mach, because its own allocator never spills and may hand AVX2 code
// registers that only AVX-512 has.
package x86

import (
	"bytes"
	"fmt"
	"slices"

	avo "github.com/mmcloughlin/avo/ir"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/pass"
	"github.com/mmcloughlin/avo/printer"

	"github.com/blendgen/blendgen/asm/internal/mach"
)

// File is the body of an amd64 assembly file.
type File struct{ mach.Listing }

// Add compiles k for AVX-512 if wide is set, and else for AVX2.
func (f *File) Add(k mach.Kernel, wide bool) error {
	fn, err := compile(f, k, wide)
	if err != nil {
		return err
	}
	text, err := render(fn)
	if k.Program.Compact {
		text = asMacro(text)
	}
	f.Append(k.Doc, text)
	return err
}

// asMacro makes the body of a function one macro. All its instructions then count
// as one line, which spares a binary tables that are a third of their size. Only the
// library has such functions, and so many that comments and padding would take megabytes.
func asMacro(function []byte) []byte {
	var out []byte
	inBody := false
	for line := range bytes.Lines(function) {
		switch line = bytes.TrimSuffix(line, []byte("\n")); {
		case bytes.HasPrefix(line, []byte("TEXT")):
			out, inBody = fmt.Appendf(out, "%s\n#define BODY ", line), true
		case inBody && len(line) > 0 && !bytes.Contains(line, []byte("//")):
			opcode, operands, _ := bytes.Cut(line, []byte(" "))
			line = slices.Concat(opcode, []byte(" "), bytes.ReplaceAll(operands, []byte(" "), nil))
			out = fmt.Appendf(out, "\\\n%s", bytes.TrimRight(line, " "))
		}
	}
	return append(out, "\n\tBODY\n#undef BODY\n"...)
}

// AddF16CTest adds a function that returns bit 29 of ECX in CPUID's leaf 1.
func (f *File) AddF16CTest(name string) {
	f.Append([]string{"Whether the CPU converts 16-bit floats."}, fmt.Appendf(nil, `// func %s() bool
TEXT ·%[1]s(SB), NOSPLIT, $0-1
	MOVL  $1, AX
	CPUID
	BTL   $29, CX
	SETCS ret+0(FP)
	RET
`, name))
}

// AddSwitch adds a function that jumps to one of several kernels, by its last argument.
func (f *File) AddSwitch(name string, kernels []string) {
	text := fmt.Appendf(nil, `TEXT ·%s(SB), NOSPLIT|NOFRAME, $0-32
	MOVQ index+24(FP), AX
	CMPQ AX, $%d
	JCC  none
	LEAQ %[1]s<>(SB), CX
	JMP  (CX)(AX*8)

none:
	RET

GLOBL %[1]s<>(SB), RODATA|NOPTR, $%[3]d
`, name, len(kernels), 8*len(kernels))
	for i, kernel := range kernels {
		text = fmt.Appendf(text, "DATA %s<>+%d(SB)/8, $·%s(SB)\n", name, 8*i, kernel)
	}
	f.Append([]string{"The kernel with this index."}, text)
}

func (f *File) constant(c mach.Constant) operand.Mem {
	f.Use(c)
	return operand.NewDataAddr(operand.NewStaticSymbol(c.Name), 0)
}

// render prints fn without avo's file header. Printing each function as
// it is compiled keeps a run of thousands of kernels small.
func render(fn *avo.Function) ([]byte, error) {
	file := &avo.File{Sections: []avo.Section{fn}}
	err := pass.Concat(
		pass.Verify,
		pass.FunctionPass(pass.PruneDanglingLabels),
		pass.FunctionPass(pass.RequiredISAExtensions),
	).Execute(file)
	if err != nil {
		return nil, err
	}
	text, err := printer.NewGoAsm(printer.Config{Name: "blendgen"}).Print(file)
	_, text, _ = bytes.Cut(text, []byte("\n\n"))
	return text, err
}
