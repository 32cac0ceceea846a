package endtoend

import (
	"archive/zip"
	"bytes"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/mod/module"
	modzip "golang.org/x/mod/zip"

	"github.com/blendgen/blendgen/internal/crosscheck"
	"github.com/blendgen/blendgen/internal/scratch"
	"github.com/blendgen/blendgen/kernels"
)

// engine blends two decoded PNGs with a generated kernel.
const engine = `package main

import (
	"bytes"
	"fmt"
	"image"
	"image/png"
)

` + "//go:generate go tool blendgen -format rgba8,bgra8 Glow=SRC_ALPHA,ONE UI=imgui" + `

func decoded(pixel ...byte) *image.NRGBA {
	var file bytes.Buffer
	if err := png.Encode(&file, &image.NRGBA{Pix: bytes.Repeat(pixel, 100), Stride: 40, Rect: image.Rect(0, 0, 10, 10)}); err != nil {
		panic(err)
	}
	m, err := png.Decode(&file)
	if err != nil {
		panic(err)
	}
	return m.(*image.NRGBA)
}

func main() {
	dst, src := decoded(0, 0, 255, 200), decoded(255, 0, 0, 128)
	UIRGBA8(dst.Pix, src.Pix)
	fmt.Println(dst.NRGBAAt(9, 9), _glow_names[_glow_isa])
}
`

// strictProxy returns the URL of a module proxy that must not be asked about
// blendgen's path or a prefix of it. It leaves other modules to the next proxy.
func strictProxy(t *testing.T) string {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		asked, _, _ := strings.Cut(r.URL.Path[1:], "/@")
		status := http.StatusNotFound
		if tool := scratch.ModulePath + "/cmd/blendgen"; strings.HasPrefix(tool, asked) {
			t.Errorf("the proxy was asked for %s", r.URL.Path)
			status = http.StatusForbidden
		}
		w.WriteHeader(status)
	}))
	t.Cleanup(server.Close)
	return server.URL
}

func TestInstall(t *testing.T) {
	if !crosscheck.Full() {
		t.Skip("needs BLENDGEN_FULL=1")
	}
	root, version := scratch.Root(t), module.Version{Path: scratch.ModulePath, Version: "v0.1.0"}
	var archive bytes.Buffer
	if err := modzip.CreateFromDir(&archive, version, root); err != nil {
		t.Fatal(err)
	}
	// A module cache of its own keeps this made-up version out of the real one.
	env := []string{"GOMODCACHE=" + t.TempDir(), "GOFLAGS=-modcacherw -buildvcs=false"}
	install := func(t *testing.T, query string, more []string) {
		m := scratch.Module{Dir: t.TempDir(), Env: env}.With(more...)
		m.Write(t, "main.go", engine)
		m.Go(t, "mod", "init", "example.com/engine")
		m.Go(t, "mod", "edit", "-require", scratch.ModulePath+"@"+query, "-tool", scratch.ModulePath+"/cmd/blendgen")
		m.Go(t, "mod", "tidy")
		m.Go(t, "generate")
		m.Go(t, "vet")
		if out := m.Go(t, "test", "-v"); !strings.Contains(out, "--- PASS: TestBlendgen_glow") {
			t.Errorf("the generated test did not run:\n%s", out)
		}
		if got, want := m.Go(t, "run", "."), "{128 0 127 228} "+kernels.ISA()+"\n"; got != want {
			t.Errorf("the engine prints %q, want %q", got, want)
		}
	}

	t.Run("proxy", func(t *testing.T) {
		proxy, at := scratch.Module{Dir: t.TempDir()}, scratch.ModulePath+"/@v/"
		proxy.Write(t, at+"list", version.Version+"\n")
		proxy.Write(t, at+version.Version+".info", `{"Version":"`+version.Version+`"}`)
		proxy.Write(t, at+version.Version+".mod", scratch.Read(t, filepath.Join(root, "go.mod")))
		proxy.Write(t, at+version.Version+".zip", archive.String())
		install(t, version.Version, cachedModules(t, "file://"+proxy.Dir))
	})

	t.Run("git", func(t *testing.T) {
		files, err := zip.NewReader(bytes.NewReader(archive.Bytes()), int64(archive.Len()))
		if err != nil {
			t.Fatal(err)
		}
		dir := t.TempDir()
		if err := os.CopyFS(dir, files); err != nil {
			t.Fatal(err)
		}
		repo := scratch.Module{Dir: filepath.Join(dir, version.String())}
		// A worktree's .git is a file, which the archive keeps. It would lead git to the real repository.
		if err := os.RemoveAll(filepath.Join(repo.Dir, ".git")); err != nil {
			t.Fatal(err)
		}
		repo.Run(t, "git", "init", "-q", "-b", "main")
		repo.Run(t, "git", "add", ".")
		repo.Run(t, "git", "-c", "user.name=test", "-c", "user.email=test@example.com", "commit", "-q", "-m", "Test")
		install(t, "main", append(cachedModules(t, strictProxy(t)),
			"GOPRIVATE=github.com/blendgen", "GIT_ALLOW_PROTOCOL=file", "GIT_CONFIG_COUNT=1",
			"GIT_CONFIG_KEY_0=url.file://"+repo.Dir+".insteadOf", "GIT_CONFIG_VALUE_0=https://"+scratch.ModulePath))
	})
}
