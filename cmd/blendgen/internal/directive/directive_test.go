package directive

import (
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func folder(t *testing.T, files map[string]string) string {
	t.Helper()
	dir := Join(t.TempDir(), ".")
	for name, text := range files {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(strings.ReplaceAll(text, "@ ", marker+" ")), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	return dir
}

// go generate -n prints the commands that it would run.
func TestReadAgreesWithGoGenerate(t *testing.T) {
	t.Setenv("FORMAT", "rgba8 bgra8")
	dir := folder(t, map[string]string{
		"go.mod":     "module m\n",
		"a_test.go":  "package p_test\n@ external $GOPACKAGE\n",
		"b.go":       "package p\n@ -command bg go tool \"blend gen\" $DOLLAR{GOLINE}\n@ bg  \"a\\tb\\\"\" c\"d ''\t$FORMAT ${GOFILE}x $UNSET_ $DOLLAR\n",
		"c.go":       "\uFEFF@ hidden by the BOM\r\npackage p\r\n@ bg $GOOS $GOARCH $GOLINE $PWD $GOHOSTARCH $GOVERSION $GOROOT [$GOMOD]\r\n // @ indented\r\n",
		"d_test.go":  "package p\nconst s = `\n" + marker + "\tin a string\n" + marker + "not\n`\n",
		"e.go":       "//go:build generate\n\npackage p\n@ generate\n",
		"f.go":       "//go:build ignore\n\npackage main\n@ ignored\n",
		"g.go":       "//go:build extra\n\npackage p\n@ extra\n",
		"h_plan9.go": "package p\n@ plan9\n",
		"i.go":       "@ no package clause\n",
		"_j.go":      "package p\n@ hidden\n",
	})
	cmd := exec.Command("go", "generate", "-n", "-tags", "extra")
	cmd.Dir = dir
	want, err := cmd.CombinedOutput()
	if err != nil {
		t.Fatalf("%v: %s", err, want)
	}
	got := ""
	for _, l := range slices.SortedFunc(slices.Values(NewReader("-tags", "extra").Read(dir)), Compare) {
		if !l.Excluded {
			got += strings.Join(l.Words, " ") + "\n"
		}
	}
	if diff := cmp.Diff(string(want), got); diff != "" || strings.Count(got, "\n") != 6 {
		t.Errorf("want six commands (-go generate +got):\n%s", diff)
	}
}

func TestRefusedLines(t *testing.T) {
	for text, want := range map[string]string{
		"@ a \"b\n":                        "double quotes",
		"@ a \"b\"c\n":                     "double quotes",
		"@ a \"\\q\"\n":                    "double quotes",
		"@ \n":                             "no command",
		"@ -command\n":                     "needs a name",
		"@ -command a b\n@ -command a c\n": "not yet defined",
	} {
		lines := NewReader().Read(folder(t, map[string]string{"a.go": "package p\n" + text}))
		if len(lines) != 1 || lines[0].Err == nil || !strings.Contains(lines[0].Err.Error(), want) {
			t.Errorf("%.40q: got %+v, want an error with %q", text, lines, want)
		}
	}
}

func TestBlendgen(t *testing.T) {
	const path = "github.com/blendgen/blendgen/cmd/blendgen"
	for command, dir := range map[string]string{ // "" for another program
		"blendgen":                                  "p",
		"../bin/blendgen.exe":                       "p",
		"go tool blendgen":                          "p",
		"go tool " + path:                           "p",
		"go tool -modfile tools.mod blendgen":       "p",
		"/go/bin/go run " + path + "@v1.2.3":        "p",
		"go run -mod=mod -trimpath ../cmd/blendgen": "p",
		"go run -tags x -- ./cmd/blendgen/":         "p",
		"go -C sub tool blendgen":                   "p/sub",
		"go run -C=../q " + path:                    "q",
		"go run ./blendgen":                         "",
		"go run gen.go " + path:                     "",
		"go tool stringer -type blendgen":           "",
		"go install " + path:                        "",
		"echo blendgen":                             "",
	} {
		l := Line{File: filepath.Join("p", "a.go"), Words: strings.Fields(command + " -o x")}
		got, args, ok := l.Blendgen()
		if ok != (dir != "") || ok && (filepath.ToSlash(got) != dir || !slices.Equal(args, []string{"-o", "x"})) {
			t.Errorf("%s: got %q, %q, %v", command, got, args, ok)
		}
	}
}
