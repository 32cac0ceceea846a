package main

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func TestLayoutSignatures(t *testing.T) {
	for line, want := range map[string][]string{
		"-format NDS=r5g5b5x1,Panel=b5g6r5.be,ARGB=a8r8g8b8,GreyAlpha=r8a8": {
			"GlowARGB(dst, src []byte)", "GlowGreyAlpha(dst, src []byte)", "GlowNDS(dst, src []uint16)", "GlowPanel(dst, src []uint16)",
		},
		"-variants fill -format A=r3g3b2,B=r6g6b6a6,C=a2r10g10b10,D=r16g16b16,E=r12g12b12a12,F=r12g12b12a12x16": {
			"GlowAFill(dst []byte, color [1]byte)", "GlowBFill(dst []byte, color [3]byte)", "GlowCFill(dst []uint32, color [1]uint32)",
			"GlowDFill(dst []uint16, color [3]uint16)", "GlowEFill(dst []byte, color [6]byte)", "GlowFFill(dst []uint64, color [1]uint64)",
		},
		"-source NDS -format=NDS=r5g5b5x1,rgba8,NDS=R5G5B5X1": {"GlowNDS(dst, src []uint16)", "GlowRGBA8FromNDS(dst []byte, src []uint16)"},
	} {
		enter(t, nil)
		succeed(t, line+" -isa go Glow=SRC_ALPHA,ONE")
		if diff := cmp.Diff(want, captures(`^func ([^_].*) {`, read(t, "glow_blend.go"))); diff != "" {
			t.Errorf("%s (-want +got):\n%s", line, diff)
		}
	}
}

func TestRecordedCommandMakesTheSameFiles(t *testing.T) {
	for _, line := range []string{
		"-format Z=R5G5B5X1,rgba8,panel=b5g6r5.BE -source Z,same,In=a8r8 Glow=SRC_ALPHA,ONE Hue=mode.hue",
		"-source float,planar -shapes all -variants row,faded -lookup Find -writer Put Glow=imgui:none B=DEST_COLOR,BLEND_FACTOR,MIN",
		"-format r8uint -prefix Glow states/oit.json L=logic.XOR:r",
		"Glow=mode.add+straightsrc+disjoint:gb Long=mode(" + strings.Repeat("s+d-", 699) + "1e-9)+locked",
	} {
		enter(t, stateFiles)
		succeed(t, "-isa go "+line)
		var args []string
		for _, text := range captures(`^//\t+(?:blendgen )?([-'].*?)(?: \\)?$`, read(t, "glow_blend.go")) {
			if text[0] == '-' {
				args = append(args, strings.Fields(text)...)
			} else {
				args = append(args, strings.Trim(text, "'"))
			}
		}
		var said strings.Builder
		if run(append(args, "-check"), &said, &said) != exitOK {
			t.Errorf("%.100s: %.300s", line, &said)
		}
	}
}

func TestBadLayoutsChangeNothing(t *testing.T) {
	enter(t, nil)
	const good = "-isa go Glow=SRC_ALPHA,ONE -format NDS=r5g5b5x1"
	succeed(t, good)
	for flags, want := range map[string]string{
		"-format N=r8r8":          "channel r appears twice",
		"-source N=r17g15":        "channel r has 17 bits",
		"-format N=r5g5b5":        "15 bits",
		"-format BGRA8=a8r8g8b8":  "already means the format",
		"-source Float=r8":        "already means a kind of source",
		"-format 3DS=r8":          "not a Go identifier",
		"-format NDS=b5g5r5x1":    "given to two layouts",
		"-source NDS=r5g5b5x1.be": "given to two layouts",
		"-source Missing":         "unknown format",
		"-format r4g4b4x4":        "write Name=r4g4b4x4",
	} {
		fail(t, good+" "+flags, exitUsage, want)
		fail(t, "explain SourceOver -format NDS=r5g5b5x1 "+flags, exitUsage, want)
	}
	succeed(t, good+" -check")
}

func TestExplainLayouts(t *testing.T) {
	for line, want := range map[string]string{
		"SourceOver -format NDS=r5g5b5x1 -source ARGB=a8r8g8b8 -src 128,0,0,128 -dst 0,0,31": "result: 16,0,15",
		"mode.Multiply -format Deep=r12a12.be -src 4095,4095 -dst 1000,4095":                 "result: 1000,4095",
	} {
		if got := succeed(t, "explain "+line).stdout; !strings.Contains(got, want) {
			t.Errorf("%s: no %q in\n%s", line, want, got)
		}
	}
}
