package gen

import (
	"github.com/blendgen/blendgen/gen/internal/emit"
	"github.com/blendgen/blendgen/spec"
)

// MaxKernels is the most kernels that one call of [Generate] makes.
const MaxKernels = 20000

// Config asks for a kernel for every state or composite × format × source × variant, in
// each shape.
type Config struct {
	// Package is the name in the package clause of the files.
	Package string

	// Prefix starts the name of every file and of the private declarations
	// that the kernels share, so runs with different prefixes can share a
	// package. It defaults to the first name in lower case: States first, and Merger last.
	Prefix string

	// There must be at least one state, composite or integer formula, unless there is a Merger.
	States      []State
	Composites  []Composite
	IntFormulas []IntFormula

	// Formats lists the target formats. It defaults to [spec.RGBA8]. Here and in
	// Sources, a format may come from [spec.ParseLayout].
	Formats []spec.Format

	// Sources lists the source formats. It defaults to [SameSource].
	Sources []spec.Format

	// Variants defaults to [Row].
	Variants []Variant

	// Shapes defaults to [ShapeRow].
	Shapes []Shape

	// Merger, unless empty, names a type that is the whole blend stage for Formats, and
	// starts the names that go with it. It takes any desc at run time, and runs fused kernels
	// for States and Descs. It adds [spec.RGBA32F] to Sources, which for a UINT or SINT
	// format means its own, and a blend is left out for the formats that cannot take it.
	Merger string

	// Descs needs a Merger. Each gets a function that returns it, such as LeavesDesc. So does
	// each of States, unless it has the name of a desc, or that and a slot, as in LeavesRT1.
	Descs []Desc

	// Lookup, unless empty, starts the names of functions that find the kernel for
	// one of States at run time: one for each kind of kernel, such as FindRGBA8.
	Lookup string

	// Writer, unless empty, starts the names of types that batch single fragments:
	// one for each target format, such as FragmentsRGBA8. It needs the source
	// [spec.RGBA32F].
	Writer string

	// ISAs defaults to all of them. The portable Go kernel is always made, so
	// [Go] alone means no assembly.
	ISAs []ISA

	// Progress, if not nil, is called after each kernel.
	Progress func(done, total int)
}

// State is a blend state and the name that its kernels start with.
type State struct {
	Name string
	Desc spec.RenderTargetBlendDesc
}

// Desc is the state of all of a merger's slots, and the name that its function starts with.
type Desc struct {
	Name string
	Desc spec.BlendDesc
}

// Composite is a blend mode and the name that its kernels start with.
type Composite struct {
	Name string
	Desc spec.Composite

	// Formula, unless empty, is a colour function in s and d that takes the place
	// of Desc.Mode, such as "min(1, s*s/(1 - d))". It is locked, conjoint or disjoint
	// if Desc.Mode is, as spec.ModeSourceOver.Locked() is.
	Formula string
}

// IntFormula is arithmetic on stored codes, and the name that its kernels start with.
type IntFormula struct {
	Name    string
	Formula string                // the BODY of int(BODY), such as "rgb = (s + d) >> 1; a = sa"
	Keep    spec.ColorWriteEnable // the channels that are left unwritten
}

// SameSource in [Config.Sources] stands for each target's own format.
const SameSource = spec.FormatUnknown

// PlanarSource in [Config.Sources] stands for RGBA32F with a row for each channel.
// Its kernels end in FromPlanar, and take src as a [4][]float32. They have no
// second source, and none is made for the variants that fill.
const PlanarSource spec.Format = 1 << 16

// File is a generated file.
type File struct {
	Name string // without a folder
	Data []byte
}

// Header is the first line of every generated file.
const Header = emit.Header
