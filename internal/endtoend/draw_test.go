package endtoend

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/blendgen/blendgen/internal/scratch"
)

const compatPath = scratch.ModulePath + "/kernels/compat/draw"

// The tests of image/draw run from a temporary copy, in a package that has our exports
// in place of its own. Those of its private functions are left out.
func TestCompatPassesTheTestsOfImageDraw(t *testing.T) {
	t.Parallel()
	m := scratch.New(t, "example.com/std")
	from := filepath.Join(strings.TrimSpace(m.Go(t, "env", "GOROOT")), "src", "image")
	tests := scratch.Read(t, filepath.Join(from, "draw", "draw_test.go"))
	m.Write(t, "draw/draw_test.go", strings.Replace(tests, "import (", fmt.Sprintf("import (\n. %q", compatPath), 1)+"\nvar sqDiff func(x, y int32) uint32\n")
	m.Write(t, "testdata/video-001.png", scratch.Read(t, filepath.Join(from, "testdata", "video-001.png")))
	out := m.Go(t, "test", "-v", "-vet=off", "-skip", "SqDiff", "./draw")
	for _, name := range []string{"TestDraw", "TestDrawOverlap", "TestFill", "TestDrawSrcNonpremultiplied"} {
		if !strings.Contains(out, "--- PASS: "+name+" ") {
			t.Errorf("%s did not pass:\n%s", name, out)
		}
	}
}

func TestDrawPackagesStaySmall(t *testing.T) {
	t.Parallel()
	m := scratch.New(t, "example.com/engine")
	build := func(path string) (size int64, symbols string) {
		const call = "var dst draw.Image = image.NewRGBA(image.Rect(0, 0, 1, 1)); draw.Draw(dst, dst.Bounds(), image.White, image.Point{}, draw.Over)"
		return linkedSize(t, m, fmt.Sprintf(`"image"; %q`, path), call), m.Go(t, "tool", "nm", "engine.exe")
	}
	base, _ := build("image/draw")
	for path, limit := range map[string]int64{compatPath: 700e3, scratch.ModulePath + "/kernels/draw": 900e3} {
		size, symbols := build(path)
		if t.Logf("%s adds %d bytes", path, size-base); size-base >= limit {
			t.Errorf("want under %d", limit)
		}
		if !strings.Contains(symbols, "kernels/internal/gopix.") || strings.Contains(symbols, "kernels/internal/mode.") {
			t.Errorf("Draw of %s should link the kernels on images, and no modes", path)
		}
	}
}
