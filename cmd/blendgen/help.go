package main

import "flag"

const generateHelp = `blendgen turns Direct3D blend states and blend modes into fast Go and assembly kernels.

Usage:
  blendgen [flags] Name=STATE... [Name=]FILE...   generate kernels and their tests
  blendgen check [PACKAGES]                       compare packages with their go:generate lines
  blendgen explain STATE|FILE                     show equations and other APIs' names
  blendgen preview [STATE|FILE...]                draw states as a PNG
  blendgen list [TABLE]                           print factors, ops, formats, presets or modes
  blendgen version
  blendgen help [VERB]

Flags may stand anywhere, as -flag value, -flag=value or --flag. A bare -- ends them.
  -format LIST    target formats; default rgba8. NAME=LAYOUT is one of your own,
                  from the lowest bit up: NDS=r5g5b5x1,Panel=b5g6r5.be
  -source LIST    source formats: same (default), float (short for rgba32f), planar
                  (floats with a row for each channel), or any format
  -variants LIST  row (default), masked, faded, fill, fillmasked, fillfaded, or all
  -shapes LIST    row (default), rect (a stride for each slice, then the size), or all
  -merger NAME    add the whole blend stage for the formats: any desc at run time, eight
                  targets, multisampling. States are optional, and get faster kernels
  -desc NAME=DESC a desc for the merger: a STATE for each slot, and perhaps the word
                  alpha-to-coverage, with a ; between them
  -trust LIST     functions, macros and included files that leave a FILE's descs alone
  -lookup NAME    add functions that find a state's kernel at run time
  -writer NAME    add types that batch single fragments; needs -source float
  -isa LIST       all (default), or some of avx2, avx512, neon, wasm; go for no assembly
  -pkg NAME       package name; default that of the folder's files, or $GOPACKAGE
  -o DIR          output folder; default .
  -prefix NAME    start of the file names; default the first Name in lower case
  -check          write nothing; exit 1 if the files on disk are stale

STATE is one of these. OP defaults to ADD; MASK is letters of rgba, or none.
  SRC,DEST[,OP][/SRC,DEST[,OP]][:MASK]   colour equation, alpha equation, write mask
  PRESET[:MASK]    off[:MASK]    logic.OP[:MASK]
  mode.NAME[+SUFFIX...][:MASK]           a blend mode, such as mode.Overlay
  mode(FORMULA)[+SUFFIX...][:MASK]       your own, from s d + - * / min max abs sqrt when
  int(FORMULA)[:MASK]                    your loop's arithmetic on stored codes, in Go's
                                         notation: int((s*sa + d*(255 - sa))/255)
SUFFIX is straight, straightsrc or straightdst, without which alpha is premultiplied;
or locked (the target keeps its alpha), conjoint or disjoint.
A * for a factor, op or mode makes one kernel for each value. FILE is C, C++, an
HLSL effect or JSON, or a glob of such files.

Examples:
  //go:generate go tool blendgen -format rgba8,bgra8 Glow=SRC_ALPHA,ONE UI=imgui
  blendgen -merger Merger -format rgba8,rgba16f,r8 UI=imgui
  blendgen -source float -variants row,masked Over=SourceOver
  blendgen -source float -lookup Find -writer Fragments Over=imgui Add=ONE,ONE
  blendgen -shapes rect -variants fill,fillmasked Over=SourceOver
  blendgen -format rgba8uint Cursor=logic.XOR:rgb
  blendgen Hue=mode.hue+straight 'Reflect=mode(min(1,s*s/(1-d)))'
  blendgen -o blend 'All=*,*,*'
  blendgen -check 'states/*.fx'

Exit codes: 0 success; 1 a bad state, name or file, or stale files; 2 bad usage,
which includes a bad flag value.
`

const checkHelp = `Usage: blendgen check [-tags LIST] [PACKAGES]

Reads the packages' go:generate lines as go generate does, and names each stale,
missing or orphaned file with the command that mends it. It writes nothing and runs
no generator. PACKAGES are those of the go command; the default is this folder's.

Flags:
  -tags LIST   build tags, as for go generate

Example, for CI:
  go tool blendgen check ./...

Exit codes: 0 all is up to date, 1 something is not, 2 bad usage.
`

const explainHelp = `Usage: blendgen explain [flags] STATE|FILE...

Prints each state in full, the preset it matches, the inputs it needs, its
equations, and the same state for D3D12, OpenGL, Vulkan and WebGPU. For a mode
it prints the names in CSS, OpenGL and Vulkan. Given pixels, it works the example.

Flags:
  -src PIXEL        the source
  -dst PIXEL        the target
  -src1 PIXEL       the second source
  -factor R,G,B,A   the blend factor, or one number for all four; default 1
  -k K0,K1,K2,K3    the bytes that an integer formula names
  -format FORMAT    of the target; default rgba8, or rgba8uint for a logic op
  -source FORMAT    of both sources: same (default), float, or any format
  -trust LIST       functions, macros and included files that leave a FILE's descs alone

FORMAT may be NAME=LAYOUT, such as NDS=r5g5b5x1.
PIXEL has a value for each channel of its format, in R,G,B,A order: stored codes
such as 255,0,0,128 or, with a decimal point, numbers such as 1,0,0,0.5. A float
format always takes numbers, and those of an sRGB format are linear.

Examples:
  blendgen explain GL_SRC_ALPHA,GL_ONE_MINUS_SRC_ALPHA
  blendgen explain imgui -src 255,0,0,128 -dst 0,0,255,255
  blendgen explain mode.Overlay -src 200,60,128,255 -dst 64,192,100,255
  blendgen explain effect.fx
`

const previewHelp = `Usage: blendgen preview [flags] [[Name=]STATE|[Name=]FILE...]

Writes a PNG of one state applied to two images, over a checkerboard. Several
states, up to 400, make a labelled sheet that also shows colour and alpha apart.
None makes the sheet of all presets. The reference does the blending, in RGBA8.

Flags:
  -o FILE           default preview.png; not an input. A failed write keeps the old one
  -src IMAGE        the source, laid unscaled at the top left; default a built-in disc
  -dst IMAGE        the target, which sets the size; default a built-in square
  -src1 IMAGE       the second source; default the source's alpha in every channel
  -factor R,G,B,A   the blend factor; default 0.5
  -k K0,K1,K2,K3    the bytes that an integer formula names
  -format FORMAT    whose codes an integer formula works on; default rgba8
  -alpha FORM       of the source: straight, premultiplied, or auto (default), which
                    is straight if the state multiplies its colour by SRC_ALPHA,
                    SRC_ALPHA_SAT, SRC1_COLOR or SRC1_ALPHA
  -trust LIST       functions, macros and included files that leave a FILE's descs alone

IMAGE is a PNG or JPEG of up to 100 megapixels, with straight alpha. For a state the
target is premultiplied before blending, and the result is read as premultiplied, so
colour above its alpha brightens the checkerboard. A mode gets each side in the form
that it names. For one picture, the output says which forms were used.

Examples:
  blendgen preview imgui -src sprite.png -dst photo.jpg -o result.png
  blendgen preview SourceOver Screen Glow=SRC_ALPHA,ONE
  blendgen preview 'mode.*' -o modes.png
`

const listHelp = `Usage: blendgen list [factors|ops|formats|presets|modes]

Prints a table of the names that blendgen knows, or all the tables.

A format's ROW is the Go type of a row of its pixels. A mode's XYZ is its weights:
whether it keeps the area that both pixels cover, the source alone covers and the
target alone covers. Its COLOUR is a formula of the source s and the target d.
blendgen explain prints a mode's equations in full.
`

const versionHelp = `Usage: blendgen version

Prints the version, and the best instruction set that kernels can use on this CPU.
`

func runHelp(line commandLine, out console) error {
	if err := line.apply(flag.NewFlagSet("help", flag.ContinueOnError)); err != nil {
		return err
	}
	if len(line.operands) == 0 {
		return out.print(generateHelp)
	}
	v, ok := findVerb(line.operands[0])
	if !ok {
		return unknownVerb(line.operands[0])
	}
	return out.print(v.help)
}

func unknownVerb(word string) error {
	var names []string
	for _, v := range verbs() {
		names = append(names, v.name)
	}
	return usagef("unknown verb %q: %s (to generate, write Name=STATE or name a file)", word, advice(word, names))
}
