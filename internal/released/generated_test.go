package released

import (
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/blendgen/blendgen/internal/scratch"
)

// packages holds, for each release, the arguments with which it wrote its folder
// generated, and what it read from its states.cpp. Those files must never change.
var packages = []struct {
	release, prefix string
	args            []string
	caller          string // a user's own code, which relies on names and signatures
	states          string
}{
	{"4ab9e48", "glow", []string{"Glow=SRC_ALPHA,ONE"}, "var _ func(dst, src []byte) = GlowRGBA8", "Glow ONE,ONE,ADD/ZERO,ONE,ADD:rg"},
	{
		"aa07a19", "tint", []string{"-source", "same,planar", "Tint=mode.Multiply+straight"},
		"var _ func(dst, src []byte) = TintRGBA8\nvar _ func(dst []byte, src [4][]float32) = TintRGBA8FromPlanar",
		"Halo SRC_ALPHA,ONE,ADD/ZERO,ONE,ADD:rgba",
	},
	{
		"1fd512d", "clip", []string{"-isa", "go,avx2", "Clip=mode.Multiply+locked"}, "var _ func(dst, src []byte) = ClipRGBA8",
		"Shade DEST_COLOR,ZERO,ADD/ZERO,ONE,ADD:rgba Light ONE,ONE,ADD/ZERO,ONE,ADD:rgba MDesc ONE,ONE,ADD/ZERO,ONE,ADD:rgba",
	},
}

var explained = regexp.MustCompile(`(?m)^name: (\w+).*\nstate: (\S+)`)

// TestReleasedPackages puts the files of all releases into one package.
func TestReleasedPackages(t *testing.T) {
	m := scratch.New(t, "example.com/p")
	prefixes := []string{"fresh", "engine"}
	for _, p := range packages {
		prefixes = append(prefixes, p.prefix)
		m.Write(t, "use_"+p.prefix+".go", "package p\n\n"+p.caller+"\n")
		for name, text := range read(t, filepath.Join("testdata", p.release, "generated", "*.txt")) {
			m.Write(t, strings.TrimSuffix(name, ".txt"), text)
		}
	}

	t.Run("state files", func(t *testing.T) {
		for _, p := range packages {
			m.Write(t, "states.h", scratch.Read(t, filepath.Join("testdata", p.release, "states.cpp")))
			var got []string
			for _, match := range explained.FindAllStringSubmatch(m.Go(t, "tool", "blendgen", "explain", "states.h"), -1) {
				got = append(got, match[1:]...)
			}
			if diff := cmp.Diff(strings.Fields(p.states), got); diff != "" {
				t.Errorf("%s: the states differ (-want +got):\n%s", p.release, diff)
			}
		}
	})

	t.Run("beside new files", func(t *testing.T) {
		m.Go(t, "tool", "blendgen", "-format", "RGBA8,RGBA8SRGB", "-variants", "row,fillmasked", "Fresh=ONE,INV_SRC_ALPHA")
		m.Go(t, "tool", "blendgen", "-source", "float", "-shapes", "all", "-lookup", "Find", "-writer", "Fragments", "Engine=imgui")
		passes(t, m, prefixes...)
		// Each platform has files of its own, whose names could clash.
		m.With("GOARCH=amd64").Go(t, "build", ".")
		m.With("GOARCH=arm64").Go(t, "build", ".")
		m.Go(t, "build", "-tags", "purego", ".")
	})

	t.Run("generated again", func(t *testing.T) {
		for _, p := range packages {
			command, empty, files := slices.Concat([]string{"tool", "blendgen", "-pkg", "p"}, p.args), t.TempDir(), p.prefix+"_*"
			m.Go(t, append(command, "-o", empty)...)
			m.Go(t, command...)
			if diff := cmp.Diff(read(t, filepath.Join(empty, files)), read(t, filepath.Join(m.Dir, files))); diff != "" {
				t.Errorf("%s: the files differ from those in an empty folder (-want +got):\n%s", p.release, diff)
			}
			m.Go(t, append(command, "-check")...)
		}
		passes(t, m, prefixes...)
	})
}

// read returns the text of the matching files, by name.
func read(t *testing.T, pattern string) map[string]string {
	t.Helper()
	paths, err := filepath.Glob(pattern)
	if len(paths) == 0 {
		t.Fatalf("no file matches %s (%v)", pattern, err)
	}
	texts := map[string]string{}
	for _, path := range paths {
		texts[filepath.Base(path)] = scratch.Read(t, path)
	}
	return texts
}

// passes runs the package's generated tests, and expects one for each prefix.
func passes(t *testing.T, m scratch.Module, prefixes ...string) {
	t.Helper()
	out := m.Go(t, "test", "-v", ".")
	for _, prefix := range prefixes {
		if !strings.Contains(out, "--- PASS: TestBlendgen_"+prefix+" ") {
			t.Errorf("the test of prefix %s did not pass:\n%s", prefix, out)
		}
	}
}
