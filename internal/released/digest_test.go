package released

import (
	_ "embed"
	"encoding/binary"
	"flag"
	"fmt"
	"hash"
	"hash/fnv"
	"math"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/blendgen/blendgen/kernels"
	"github.com/blendgen/blendgen/spec"
	"github.com/blendgen/blendgen/spec/reference"
)

var record = flag.String("record", "", "write the results to this `file`; only the release may do that")

//go:embed testdata/1fd512d/digests.tsv
var recorded string

// corrected has today's digests of the checks in which the release gave wrong pixels.
var corrected = map[string]string{
	// On FLOAT, a disjoint overlap lost the base colour of a pixel whose alpha is above 1.
	"NewComposite/Destination+disjoint/float":     "946477ea7b51081b",
	"NewComposite/DestinationOver+disjoint/float": "2e119d202c23c58a",
	"NewComposite/DestinationAtop+disjoint/float": "8045bc3765ce04c2",
	"NewComposite/Overlay+disjoint/float":         "8085dbd0cd6ce03a",
	"NewComposite/Saturation+disjoint/float":      "c1e72d29fffb4ec6",
	"NewComposite/Color+disjoint/float":           "208ba6accc093b60",
	"NewComposite/Invert+disjoint/float":          "58a7683823eef2f0",

	// On FLOAT, PinLight did not follow Vulkan's formula below 0.
	"NewComposite/PinLight/float":          "4472026fc69d317c",
	"NewComposite/PinLight+locked/float":   "2d8cd7002a9d7982",
	"NewComposite/PinLight+conjoint/float": "9f72f1cab942e6de",
	"NewComposite/PinLight+disjoint/float": "1a6d6cbded0f8754",
}

func TestDigests(t *testing.T) {
	checks := [][]check{
		presetChecks(presets), rowChecks(), rectChecks(), imageChecks(), mergerChecks(), conversionChecks(blendableFormats),
		shaderChecks(), modeChecks(), formulaChecks(), anyImageChecks(),
	}
	var got []string
	for _, c := range slices.Concat(checks...) {
		tr := &trial{T: t, digest: fnv.New64a()}
		tr.digest.Write([]byte(c.name))
		tr.random = &random{tr.digest.Sum64()}
		c.run(tr)
		got = append(got, fmt.Sprintf("%s\t%016x\n", c.name, tr.digest.Sum64()))
	}
	if *record != "" {
		if err := os.WriteFile(*record, []byte(strings.Join(got, "")), 0o666); err != nil {
			t.Fatal(err)
		}
		return
	}
	var want []string
	for row := range strings.Lines(recorded) {
		if name, _, _ := strings.Cut(row, "\t"); corrected[name] != "" {
			row = name + "\t" + corrected[name] + "\n"
		}
		want = append(want, row)
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("on %s, results differ from the release's (-want +got):\n%s", kernels.ISA(), diff)
	}
}

// check is the calls behind one digest. Its name seeds them, so a new check
// changes no other digest.
type check struct {
	name string
	run  func(*trial)
}

// trial is one run of a check.
type trial struct {
	*testing.T
	*random
	digest hash.Hash64
}

// add enters pixels in the digest, leaving out byte order and which NaN they hold.
func (t *trial) add(f spec.Format, row []byte) {
	info := f.Info()
	if info.Element == spec.ElementByte {
		t.digest.Write(row) // with any padding, which only such formats have
		return
	}
	for pixel := range slices.Chunk(row, info.Size) {
		codes := reference.Unpack(f, pixel)
		if f.Kind() == spec.KindFloat {
			for i, value := range reference.Decode(f, codes) {
				if math.IsNaN(float64(value)) {
					codes[i] = math.MaxUint32
				}
			}
		}
		t.addCodes(codes)
	}
}

func (t *trial) addCodes(codes reference.Codes) {
	data := make([]byte, 0, 4*len(codes))
	for _, code := range codes {
		data = binary.LittleEndian.AppendUint32(data, code)
	}
	t.digest.Write(data)
}

func (t *trial) parse(text string) spec.RenderTargetBlendDesc {
	s, err := spec.ParseState(text)
	if err != nil {
		t.Fatal(err)
	}
	return s
}

// blender returns a Blender that has a random blend factor or the default one.
func (t *trial) blender(s spec.RenderTargetBlendDesc, target, source spec.Format) *kernels.Blender {
	b, err := kernels.New(s, target, kernels.From(source))
	if err != nil {
		t.Fatal(err)
	}
	if t.oneIn(4) {
		return b
	}
	return b.WithFactor(t.factor())
}

// forEachFormat returns a check for each format of the release.
func forEachFormat(name string, rounds int, run func(*trial, spec.Format)) []check {
	var checks []check
	for _, f := range slices.Concat(blendableFormats, uintFormats, sintFormats) {
		checks = append(checks, repeated(name+"/"+f.Info().Short, rounds, func(t *trial) { run(t, f) }))
	}
	return checks
}

func repeated(name string, rounds int, run func(*trial)) check {
	return check{name, func(t *trial) {
		for range rounds {
			run(t)
		}
	}}
}
