package main

import (
	"go/build"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/blendgen/blendgen/internal/scratch"
)

// enterModule makes t's working folder a new module.
func enterModule(t *testing.T) {
	t.Helper()
	enter(t, map[string]string{"go.mod": "module m\n\ngo 1.22\n"})
	t.Setenv("GOWORK", "off")
}

// writeLines writes a Go file with a blendgen line for each part of lines between semicolons.
func writeLines(t *testing.T, path, lines string) {
	t.Helper()
	text := "package p\n\n"
	for line := range strings.SplitSeq(lines, ";") {
		if !strings.Contains(line, "-isa") {
			line += " -isa go"
		}
		if lines != "" {
			text += "//go:generate blendgen " + line + "\n"
		}
	}
	scratch.Module{Dir: "."}.Write(t, path, text)
}

func goGenerate(args ...string) (string, error) {
	said, err := exec.Command("go", append([]string{"generate"}, args...)...).CombinedOutput()
	return string(said), err
}

// regenerate runs go generate, and expects check to be content after it.
func regenerate(t *testing.T) {
	t.Helper()
	if said, err := goGenerate("./..."); err != nil {
		t.Fatalf("go generate: %v\n%s", err, said)
	}
	if got := blendgen("check ./..."); got != (outcome{}) {
		t.Fatalf("check after go generate: %+v", got)
	}
}

// snapshot returns the text of every file below the working folder.
func snapshot(t *testing.T) map[string]string {
	t.Helper()
	files := map[string]string{}
	if err := fs.WalkDir(os.DirFS("."), ".", func(path string, d fs.DirEntry, err error) error {
		if err == nil && !d.IsDir() {
			files[path] = read(t, path)
		}
		return err
	}); err != nil {
		t.Fatal(err)
	}
	return files
}

func wantFiles(t *testing.T, want map[string]string) {
	t.Helper()
	if diff := cmp.Diff(want, snapshot(t)); diff != "" {
		t.Errorf("the files changed (-before +after):\n%s", diff)
	}
}

// wantKernels compares each prefix and its kernels, less the RGBA8 in their names,
// with want. A stub has none.
func wantKernels(t *testing.T, want string) {
	t.Helper()
	var sets []string
	for path, text := range snapshot(t) {
		if prefix, ok := strings.CutSuffix(path, "_blend.go"); ok {
			sets = append(sets, prefix+":"+strings.ReplaceAll(strings.Join(captures(`^func ([^_]\w*)\(`, text), ","), "RGBA8", ""))
		}
	}
	if slices.Sort(sets); strings.Join(sets, " ") != want {
		t.Errorf("the kernels are %q, want %q", sets, want)
	}
}

// TestGoGenerate runs the real go generate, since what that has listed matters.
func TestGoGenerate(t *testing.T) {
	bin := t.TempDir()
	scratch.Module{Dir: "."}.Go(t, "build", "-o", bin, ".")
	t.Setenv("PATH", bin+string(filepath.ListSeparator)+os.Getenv("PATH"))
	t.Run("edits", testEdits)
	t.Run("refusals", testRefusedEdits)
	t.Run("two packages", testTwoPackages)
	t.Run("build tags", testBuildTags)
	t.Run("other files", testOtherFiles)
	t.Run("mends", testMends)
	t.Run("the go command's rules", testGoRules)
	t.Run("left out", testLeftOutOnALine)
	t.Run("at once", testRunsAtOnce)
}

func testEdits(t *testing.T) {
	// go generate reads the generated files after 0.go, and before z.go.
	for _, tt := range []struct{ file, before, after, want string }{
		{"0.go", "G=Plus; G=Plus -format a8", "G=Plus -format a8; G=Plus", "g:G g_2:GA8"},
		{"0.go", "G=Plus", "G=Plus -variants fill; G=Plus -source float; G=Plus", "g:G g_2:GFill g_3:GFromRGBA32F"},
		{"0.go", "G=Plus; G=Plus -format a8", "G=Plus -format r8; G=Plus -format bgra8", "g:GR8 g_2:GBGRA8"},
		{"0.go", "G=Plus", "A=Min -prefix g; G=Plus", "g:A g_2:G"},
		{"0.go", "A=Min -prefix g", "B=Min -prefix g; A=Min -prefix g", "g:A g_2:B"},
		{"0.go", "G=Plus", "G=Plus; G=Plus", "g:G"},
		{"0.go", "G=Plus", "N=Min G=Plus", "g:G,N"},
		{"z.go", "G=Plus", "N=Min G=Plus", "n:G,N"},
		{"z.go", "G=Plus -o zz", "N=Min G=Plus -o zz", "zz/g:G,N"},
		{"0_test.go", "G=Plus N=Min", "N=Min", "g:N"},
		{"0.go", "G=Plus; U=Min", "S=Max; U=Min", "g:S u:U"},
		{"z.go", "G=Plus; U=Min", "S=Max; U=Min", "s:S u:U"},
		{"0.go", "A=Plus; B=Min C=Max", "B=Min A=Plus; C=Max", "a:A,B b:C"},
		{"0.go", "A=Plus B=Min; C=Max D=off", "A=Plus D=off; C=Max B=Min", "a:A,D c:B,C"},
		{"0.go", "A=Plus B=Min", "B=Min; A=Plus", "a:A b:B"},
		{"z.go", "A=Plus; B=Min", "A=Plus B=Min", "a:A,B"},
		{"0.go", "A=Plus; B=Min C=Max; D=off", "A=Plus B=Min; D=off", "a:A,B b: d:D"},
		{"0.go", "A=Plus", "A=Plus -prefix x", "a: x:A"},
		{"0.go", "A=Plus -isa all; B=Min", "A=Plus; B=Min", "a:A b:B"},
	} {
		t.Run(tt.after, func(t *testing.T) {
			enterModule(t)
			writeLines(t, tt.file, tt.before)
			regenerate(t)
			writeLines(t, tt.file, tt.after)
			regenerate(t)
			wantKernels(t, tt.want)

			// A second run only removes the stubs, and each line's own -check agrees.
			files := snapshot(t)
			for path, text := range files {
				if strings.Contains(text, "//go:build ignore") {
					delete(files, path)
				}
			}
			regenerate(t)
			for _, line := range captures("^//go:generate blendgen (.*)", files[tt.file]) {
				succeed(t, line+" -check")
			}
			wantFiles(t, files)
		})
	}
}

func testRefusedEdits(t *testing.T) {
	enterModule(t)
	writeLines(t, "0.go", "A=Plus; B=Min C=Max")
	regenerate(t)
	for lines, want := range map[string]string{
		"A=Plus B=Max; B=Min C=Max":             "lines at 0.go:3 and 0.go:4 both make BRGBA8",
		"A=Min; A=Plus; B=Min C=Max":            "lines at 0.go:3 and 0.go:4 both make ARGBA8",
		"A=Plus B=Min; C=Mxa":                   "0.go:4: C: ",
		"N=off B=Min; A=Plus; C=Max -format \"": "0.go:5: a word in double quotes",
	} {
		writeLines(t, "0.go", lines)
		files := snapshot(t)
		if said, err := goGenerate(); err == nil || !strings.Contains(said, want) {
			t.Errorf("%s: go generate: %v, want %q in:\n%s", lines, err, want, said)
		}
		if got := blendgen("check"); got.code != exitFailure || !strings.Contains(got.stderr, want) || strings.Contains(got.stderr, "rm ") {
			t.Errorf("%s: check: %+v, want %q and nothing to remove", lines, got, want)
		}
		wantFiles(t, files)
	}
}

func testTwoPackages(t *testing.T) {
	enterModule(t)
	scratch.Module{Dir: "."}.Write(t, "b/glow.json", `{"G": `+plusJSON+`}`)
	writeLines(t, "a/a.go", "G=Plus -o ../out")
	writeLines(t, "b/b.go", "*.json -o ../out -format a8")
	regenerate(t)
	writeLines(t, "a/a.go", "S=Plus -o ../out")
	writeLines(t, "out/out.go", "N=Min")
	regenerate(t)
	wantKernels(t, "out/g:S out/g_2:GA8 out/n:N")
	succeed(t, "check ./out")
	writeLines(t, "b/b.go", "")
	fail(t, "check m/out", exitFailure, "rm "+filepath.Join("out", "g_2_blend.go"))
	fail(t, "check ./nowhere", exitFailure, "nowhere")
	fail(t, "check a/a.go", exitUsage, "name its folder")
}

func testBuildTags(t *testing.T) {
	enterModule(t)
	for path, text := range map[string][2]string{"1.go": {"extra", "G=Min; X=Max"}, "2.go": {"!extra", "G=Plus"}} {
		writeLines(t, path, text[1])
		scratch.Module{Dir: "."}.Write(t, path, "//go:build "+text[0]+"\n\n"+read(t, path))
	}
	regenerate(t)
	wantKernels(t, "g:G")
	if got := blendgen("check -tags extra"); got.code != exitFailure || strings.Count(got.stderr, "run: go generate -tags extra .\n") != 2 {
		t.Errorf("check -tags extra: %+v", got)
	}
	if said, err := goGenerate("-tags", "extra"); err != nil {
		t.Fatal(said)
	}
	succeed(t, "check -tags extra")
	regenerate(t)
	wantKernels(t, "g:G x:X")
}

// testGoRules checks a line that only the go command can say it runs, or with what.
func testGoRules(t *testing.T) {
	// As a binary that is older than the toolchain, and was built with cgo, would have it.
	defer func(context build.Context) { build.Default = context }(build.Default)
	build.Default.ReleaseTags, build.Default.CgoEnabled = build.Default.ReleaseTags[:23], true

	for name, tt := range map[string]struct{ env, head, flags, stale string }{
		"go env -w":       {"GOENV=", "//go:build extra\n\npackage p", "", "g_blend.go"},
		"quoted tags":     {"GOFLAGS='-tags=other extra'", "//go:build extra\n\npackage p", "", "g_blend.go"},
		"newer toolchain": {"GOFLAGS=", "//go:build go1.24\n\npackage p", "", "g_blend.go"},
		"go's variable":   {"GOFLAGS=", "package p", " -o k$GOHOSTARCH", filepath.Join("k"+runtime.GOARCH, "g_blend.go")},
		"cgo on":          {"CGO_ENABLED=1", "package p\n\nimport \"C\"", "", "g_blend.go"},
		"cgo off":         {"CGO_ENABLED=0", "package p\n\nimport \"C\"", "", ""},
	} {
		t.Run(name, func(t *testing.T) {
			enterModule(t)
			m := scratch.Module{Dir: "."}
			if key, value, _ := strings.Cut(tt.env, "="); key == "GOENV" {
				t.Setenv(key, filepath.Join(t.TempDir(), "env"))
				t.Setenv("GOFLAGS", "")
				m.Go(t, "env", "-w", "GOFLAGS=-tags=extra")
			} else {
				t.Setenv(key, value)
			}
			write := func(state string) {
				m.Write(t, "0.go", tt.head+"\n\n//go:generate blendgen -isa go G="+state+tt.flags+"\n")
			}
			m.Write(t, "doc.go", "package p\n")
			write("Plus")
			regenerate(t)
			write("Min")
			if tt.stale == "" {
				wantKernels(t, "")
				succeed(t, "check ./...")
			} else {
				fail(t, "check ./...", exitFailure, "stale "+tt.stale)
			}
		})
	}

	enterModule(t)
	writeLines(t, "0.go", "G=Plus"+strings.Repeat(" ", 4096))
	if got := blendgen("check"); got.code != exitFailure || !strings.Contains(got.stderr, "0.go:3: directive too long") {
		t.Errorf("a line that go generate refuses: %+v", got)
	}
	t.Setenv("PATH", "")
	fail(t, "check", exitFailure, "cannot ask go generate")
	succeed(t, "H=Plus -isa go")
}

func testLeftOutOnALine(t *testing.T) {
	enterModule(t)
	m := scratch.Module{Dir: "."}
	m.Write(t, "s.json", namedStates("Fade", plusJSON, "Glow", plusJSON))
	writeLines(t, "0.go", "s.json")
	regenerate(t)
	m.Write(t, "s.json", namedStates("Fade", misspeltJSON, "Glow", plusJSON))
	files := snapshot(t)
	if said, err := goGenerate(); err == nil || !strings.Contains(said, "FadeRGBA8 would be lost") {
		t.Errorf("go generate: %v\n%s", err, said)
	}
	fail(t, "check", exitFailure, "SrcBlnd")
	wantFiles(t, files)

	// Another line may take the state over.
	writeLines(t, "0.go", "s.json; Fade=Plus")
	regenerate(t)
	wantKernels(t, "fade:Fade glow:Glow")
}

// testRunsAtOnce starts processes together, with several spellings of one folder.
func testRunsAtOnce(t *testing.T) {
	together := func(lines ...string) (failed int) {
		var runs []*exec.Cmd
		for _, line := range lines {
			runs = append(runs, exec.Command("blendgen", strings.Fields(line)...))
			if err := runs[len(runs)-1].Start(); err != nil {
				t.Fatal(err)
			}
		}
		for _, run := range runs {
			if run.Wait() != nil {
				failed++
			}
		}
		return failed
	}
	for range 5 {
		enter(t, nil)
		absolute, _ := filepath.Abs("p")
		succeed(t, "A=imgui -o p")
		if failed := together("A=ONE,ONE -o p", "A=ONE,ONE -o ./p/", "A=ONE,ONE -o "+absolute); failed > 0 {
			t.Fatalf("%d equal runs failed", failed)
		}
		succeed(t, "A=ONE,ONE -o p -check")
		if all, made := glob(t, "p/*"), glob(t, "p/a_blend*"); !slices.Equal(all, made) {
			t.Fatalf("the runs left %v", all)
		}
		if failed := together("A=Plus -o q -prefix x", "A=Min -o q -prefix y", "A=Max -o q -prefix z"); failed != 2 {
			t.Fatalf("%d of three runs that declare one name failed, want 2", failed)
		}
	}
}

func testOtherFiles(t *testing.T) {
	enterModule(t)
	m := scratch.Module{Dir: "."}

	// Files without the note, as earlier releases wrote them, go to the line with their kernels.
	succeed(t, "G=Plus U=Min -isa go -pkg p")
	succeed(t, "H=Max I=off -isa go")
	m.Write(t, "backup_blend.go", "// Code generated by blendgen. DO NOT EDIT.\n\n//go:build ignore\n\npackage p\n\nfunc _g_copy() {}\n")
	m.Write(t, "mine_blend.go", "package p\n\nfunc Mine() {}\n")
	writeLines(t, "0.go", "N=off U=Min; check=Plus")
	m.Write(t, "1.go", "package p\n\n//go:generate go env GOOS\n//go:generate blendgen list ops\n")
	if said, err := goGenerate(); err != nil || !strings.Contains(said, "removed kernels GRGBA8\n") {
		t.Fatalf("%v: %s", err, said)
	}
	const kernels = "backup: check:check g:N,U h:H,I mine:Mine"
	fail(t, "G=Plus", exitFailure, "g_blend.go holds the kernels of the go:generate line at 0.go:3")
	wantKernels(t, kernels)
	m.Go(t, "build")

	m.Write(t, "1.go", "package p\n\n//go:generate no-such-generator\n")
	if said := succeed(t, "check").stderr; !strings.Contains(said, "warning: not checked: h_blend.go, h_blend_test.go:") {
		t.Errorf("beside another generator, check says %q", said)
	}
	m.Write(t, "1.go", "package p\n")
	fail(t, "check", exitFailure, "run: rm h_blend.go h_blend_test.go\n")

	for lines, want := range map[string]string{"N=off U=Min H=Max": "already declares HRGBA8", "Mine=Plus -prefix mine": "mine_blend.go is in the way"} {
		writeLines(t, "0.go", lines)
		if said, err := goGenerate(); err == nil || !strings.Contains(said, want) {
			t.Errorf("%s: %v, want %q in:\n%s", lines, err, want, said)
		}
		wantKernels(t, kernels)
	}
}

// testMends runs the commands that check prints.
func testMends(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("the commands are for a POSIX shell")
	}
	enterModule(t)
	m := scratch.Module{Dir: "."}
	writeLines(t, "a/a.go", "A=Plus; A=Plus -format a8; B=Min; C=Max -o sub")
	writeLines(t, "b/b.go", "D=Plus; E=Min")
	writeLines(t, "c/c.go", "F=Plus")
	regenerate(t)
	writeLines(t, "b/b.go", "D=Plus E=Min")
	regenerate(t)
	writeLines(t, "a/a.go", "A=Min; A=Plus -format a8")
	writeLines(t, "b/b.go", "")
	for _, path := range []string{"c/c.go", "c/f_blend.go"} {
		m.Write(t, path, "\uFEFF"+strings.ReplaceAll(read(t, path), "\n", "\r\n"))
	}
	m.Run(t, "rm", "a/a_2_blend.go")
	files := snapshot(t)

	got := blendgen("check ./...")
	want := outcome{exitFailure, "", `blendgen: a/a.go:3: stale a/a_blend.go, a/a_blend_test.go: run: go generate ./a
blendgen: a/a.go:4: missing a/a_2_blend.go: run: go generate ./a
blendgen: orphaned files, which no go:generate line makes: run: rm a/b_blend.go a/b_blend_test.go
blendgen: orphaned files, which no go:generate line makes: run: rm a/sub/c_blend.go a/sub/c_blend_test.go
blendgen: orphaned files, which no go:generate line makes: run: rm b/e_blend.go b/e_blend_test.go b/d_blend.go b/d_blend_test.go
`}
	if got != want {
		t.Errorf("got %+v, want %+v", got, want)
	}
	wantFiles(t, files)
	m.Run(t, "sh", "-ec", strings.Join(captures("run: (.*)", got.stderr), "\n"))
	succeed(t, "check ./...")
	wantKernels(t, "a/a:A a/a_2:AA8 c/f:F")
}

func TestShellWords(t *testing.T) {
	if got, want := shellWords("a/b_1.go", "it's $x"), `a/b_1.go 'it'\''s $x'`; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}
