package endtoend

import (
	"debug/elf"
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/blendgen/blendgen/internal/crosscheck"
	"github.com/blendgen/blendgen/internal/scratch"
)

// program prints a row after doing something to it.
const program = `package main

import (
	"fmt"
	%s
)

func main() {
	row := []byte{1, 2, 3, 4}
	%s
	fmt.Println(row)
}
`

const (
	importKernels = `"` + scratch.ModulePath + `/kernels"`
	importSpec    = `"` + scratch.ModulePath + `/spec"`
	callMerger    = `var m stage.Merger; f, d := stage.MergerFrame{}, stage.UIDesc(); _ = m.Reset(&d, &f)
		m.Put(0, 0, 0, 0, 0, 0); m.PutSamples(0, 0, 1); m.PutSpan(0, 0, 0, nil); m.SetFactor([4]float32{}); m.Flush()`
	callNew = `b, _ := kernels.New(spec.DefaultRenderTargetBlendDesc(), spec.RGBA8SRGB); b.Blend(row, row); kernels.PlusRGBA8SRGB(row, row)`
)

// linkedSize builds the program as engine.exe, for one platform whatever the host. It returns
// its size without the padding, which comes and goes by whole pages.
func linkedSize(t *testing.T, m scratch.Module, imports, statement string) (size int64) {
	m.Write(t, "main.go", fmt.Sprintf(program, imports, statement))
	m.With("GOOS=linux", "GOARCH=amd64").Go(t, "build", "-o", "engine.exe")
	f, err := elf.Open(filepath.Join(m.Dir, "engine.exe"))
	if err != nil {
		t.Fatal(err)
	}
	defer f.Close()
	for _, s := range f.Sections {
		if s.Type != elf.SHT_NOBITS {
			size += int64(s.FileSize)
		}
	}
	return size
}

func TestProgramsLinkOnlyWhatTheyCall(t *testing.T) {
	t.Parallel()
	m := scratch.New(t, "example.com/engine")
	size := func(imports, statement string) int64 {
		bytes := linkedSize(t, m, imports, statement)
		if deps := m.Go(t, "list", "-deps"); strings.Contains(deps, "/avo") || strings.Contains(deps, "/jennifer") {
			t.Errorf("%s links the generator:\n%s", statement, deps)
		}
		return bytes
	}
	base := size("", "")
	m.Go(t, "tool", "blendgen", "-o", "stage", "-merger", "Merger", "UI=imgui")
	for _, c := range []struct {
		imports, statement string
		limit              int64
	}{
		{importKernels, "kernels.SourceOverRGBA8(row, row)", 100e3},
		{`"example.com/engine/stage"`, callMerger, 150e3},
		{`"example.com/engine/stage"`, callMerger + "; f.Clear(0, [4]float32{}); f.Resolve(row, 0, 0)", 190e3},
		{importKernels + ";" + importSpec, callNew, 3e6},
		{importKernels + ";" + importSpec, "b, _ := kernels.NewComposite(spec.Composite{}, spec.RGBA8); b.Blend(row, row)", 3e6},
	} {
		grown := size(c.imports, c.statement) - base
		if t.Logf("%s adds %d bytes", c.statement, grown); grown >= c.limit {
			t.Errorf("want under %d", c.limit)
		}
	}
	if crosscheck.Full() { // a CPU that has AVX2 needs no portable Go
		m = m.With("GOAMD64=v3")
		grown := -size("", "") + size(importKernels+";"+importSpec, callNew)
		if t.Logf("under GOAMD64=v3, New adds %d bytes", grown); grown >= 2e6 || m.Run(t, "./engine.exe") != "[2 4 6 8]\n" {
			t.Error("want under 2 MB, and the sum of the rows")
		}
	}
}

// Under -buildmode=plugin the assembler rewrites each access to a global, with
// R15 as its scratch register.
func TestPlugin(t *testing.T) {
	if !crosscheck.Full() {
		t.Skip("needs BLENDGEN_FULL=1")
	}
	t.Parallel()
	m := scratch.New(t, "example.com/engine")
	source := fmt.Sprintf(program, importKernels+";"+importSpec, callNew)
	m.Write(t, "plugin/main.go", source+"\nfunc Main() { main() }\n")
	m.Write(t, "main.go", `package main

import "plugin"

func main() {
	p, err := plugin.Open("./blend.so")
	if err != nil {
		panic(err)
	}
	run, _ := p.Lookup("Main")
	run.(func())()
}
`)
	m.Go(t, "build", "-buildmode=plugin", "-o", "blend.so", "./plugin")
	if got, want := m.Go(t, "run", "."), "[2 4 6 8]\n"; got != want {
		t.Errorf("the plugin prints %q, want %q", got, want)
	}
}

func TestVideoLinksOnlyWhatItUses(t *testing.T) {
	t.Parallel()
	m := scratch.New(t, "example.com/player")
	m.Write(t, "main.go", fmt.Sprintf(program, `"image"; "`+scratch.ModulePath+`/kernels/video"`,
		"r := image.Rect(0, 0, 1, 1); video.NewOverlay(&image.RGBA{row, 4, r}, video.JPEG).Draw(image.NewYCbCr(r, 0), r.Min, 255)"))
	m.Go(t, "build", "-o", "player.exe")
	symbols := m.Go(t, "tool", "nm", "player.exe")
	for name, want := range map[string]bool{"yuv.over": true, "gopix.draw": false, "mode.": false, "stage.": false, "preset.": false} {
		if strings.Contains(symbols, "kernels/internal/"+name) != want {
			t.Errorf("linking %s should be %v", name, want)
		}
	}
}
