package outdir

import (
	"errors"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/blendgen/blendgen/gen"
)

// tree maps paths to contents. A folder's path ends in a slash, and a link's
// contents are an arrow and its target.
type tree map[string]string

const arrow = "-> "

// enter makes t's working folder a new one that holds tr.
func enter(t *testing.T, tr tree) {
	t.Helper()
	t.Chdir(t.TempDir())
	for path, text := range tr {
		var err error
		if target, ok := strings.CutPrefix(text, arrow); ok {
			if err := os.Symlink(target, path); err != nil {
				t.Skip(err)
			}
		} else if strings.HasSuffix(path, "/") {
			err = os.Mkdir(path, 0o777)
		} else {
			err = os.WriteFile(path, []byte(text), 0o666)
		}
		if err != nil {
			t.Fatal(err)
		}
	}
}

func wantTree(t *testing.T, want tree) {
	t.Helper()
	got := tree{}
	err := fs.WalkDir(os.DirFS("."), ".", func(path string, d fs.DirEntry, err error) error {
		switch {
		case err != nil || path == ".":
		case d.IsDir():
			got[path+"/"] = ""
		case d.Type()&fs.ModeSymlink != 0:
			got[path], err = os.Readlink(path)
			got[path] = arrow + got[path]
		default:
			var data []byte
			data, err = os.ReadFile(path)
			got[path] = string(data)
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("folder (-want +got):\n%s", diff)
	}
}

func generated(funcs ...string) string {
	text := gen.Header + "\n\npackage p\n"
	for _, name := range funcs {
		if name[0] != '_' {
			text += "\n// " + name + " blends a row\n// with the state off:rgba.\n"
		}
		text += "func " + name + "(dst []byte) {}\n"
	}
	return text
}

var (
	assembly = gen.Header + "\nRET\n"
	fresh    = tree{"a_blend.go": generated("_aHelper", "A"), "a_blend_amd64.s": assembly, "a_blend_test.go": generated("TestA")}
)

func (tr tree) files() []gen.File {
	var files []gen.File
	for _, name := range slices.Sorted(maps.Keys(tr)) {
		files = append(files, gen.File{Name: name, Data: []byte(tr[name])})
	}
	return files
}

func (tr tree) with(more tree) tree {
	all := maps.Clone(tr)
	maps.Copy(all, more)
	return all
}

func read(t *testing.T, dir string) Folder {
	t.Helper()
	f, err := Read(dir)
	if err != nil {
		t.Fatal(err)
	}
	return f
}

func plan(t *testing.T, dir string) *Plan {
	t.Helper()
	p, err := read(t, dir).Plan(fresh.files(), "a")
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func TestApply(t *testing.T) {
	bystanders := tree{
		"a_blend_other.go":   "package p // the user's\n",
		"a_blend_old.go":     generated("Copied"),
		"a_b_blend.go":       generated("AB"),
		"a_blend_arm64.go":   arrow + "a_b_blend.go",
		".#lock.go":          arrow + "nowhere",
		"folder.go/":         "",
		"method.go":          "package p\ntype T int\nfunc (T) A() {}\nfunc init() {}\n",
		"external_test.go":   "package p_test\nfunc TestA() {}\n",
		"script.go":          "//go:build ignore && linux\n\npackage main\nimport \"C\"\nfunc A() {}\n",
		"_draft.go":          "package p\nfunc A() {}\n",
		"half_written.go":    "package p\nfunc (",
		"a_blend_test.go":    strings.ReplaceAll(fresh["a_blend_test.go"], "\n", "\r\n"),
		"not_go_at_all.go":   "",
		"a_blend_amd64.s.gz": assembly,
	}
	enter(t, bystanders.with(tree{"a_blend.go": generated("A", "Gone", "_gone"), "a_blend_arm64.s": strings.ReplaceAll(assembly, "\n", "\r\n")}))
	past := time.Date(2001, 1, 1, 0, 0, 0, 0, time.UTC)
	if err := os.Chtimes("a_blend_test.go", past, past); err != nil {
		t.Fatal(err)
	}

	p := plan(t, ".")
	want := [][]string{{"a_blend.go"}, {"a_blend_amd64.s"}, {"a_blend_arm64.s"}, {"Gone"}}
	if diff := cmp.Diff(want, [][]string{p.Stale, p.Missing, p.Orphaned, p.Lost}); diff != "" {
		t.Errorf("stale, missing and orphaned files, and lost kernels (-want +got):\n%s", diff)
	}
	if err := p.Apply(); err != nil {
		t.Fatal(err)
	}
	wantTree(t, fresh.with(bystanders))
	if info, err := os.Stat("a_blend_test.go"); err != nil || !info.ModTime().Equal(past) {
		t.Errorf("an unchanged file was touched: %v, %v", info, err)
	}
	if p := plan(t, "."); p.Stale != nil || p.Missing != nil || p.Orphaned != nil {
		t.Errorf("still to do: %+v", p)
	}
}

func TestRefusals(t *testing.T) {
	for want, before := range map[string]tree{
		"a_blend.go is in the way, and was not generated": {"a_blend.go": "package p\n" + gen.Header + "\n"},
		"a_blend_amd64.s is in the way":                   {"a_blend_amd64.s": ""},
		"is a folder":                                     {"a_blend.go/": ""},
		"is a symbolic link":                              {"a_blend.go": arrow + "real", "real": generated("A")},
		"only in letter case":                             {"A_Blend.go": generated()},
		"c.go uses cgo":                                   {"c.go": "package p\nimport \"C\"\n"},
		"u.go already declares A: rename":                 {"u.go": "//go:build js\n\npackage p\nvar x, A int\n"},
		"t.go already declares A":                         {"t.go": "package p\ntype A int\n"},
		"link.go already declares A":                      {"link.go": arrow + "real", "real": "package p\nfunc A() {}\n"},
		"u_test.go already declares TestA":                {"u_test.go": "package p\nfunc TestA() {}\n"},
		"b_blend.go, generated with another prefix, already declares A: give the state, merger, lookup or writer another name or, if it moved or the first Name changed, delete b_blend*": {"b_blend.go": generated("_aHelper", "A")},
	} {
		t.Run(want[:11], func(t *testing.T) {
			enter(t, before)
			if _, err := read(t, ".").Plan(fresh.files(), "a"); err == nil || !strings.Contains(err.Error(), want) {
				t.Errorf("error %v, want %q", err, want)
			}
			wantTree(t, before)
		})
	}
}

func TestCgoWithoutAssembly(t *testing.T) {
	enter(t, tree{"c.go": "package p\nimport \"C\"\n"})
	if _, err := read(t, ".").Plan(tree{"a_blend.go": generated("A")}.files(), "a"); err != nil {
		t.Error(err)
	}
}

func TestFailureLeavesTheFolderAsItWas(t *testing.T) {
	for _, tt := range []struct {
		folder string
		before tree
		moves  int
	}{
		{".", tree{"a_blend.go": generated("Old"), "a_blend_arm64.s": assembly}, 5},
		{filepath.Join("old", "new", "newer"), tree{"old/": ""}, 3},
	} {
		for failAt := range tt.moves {
			enter(t, tt.before)
			calls, full := 0, errors.New("disk full")
			err := plan(t, tt.folder).apply(func(from, to string) error {
				if calls++; calls == failAt+1 {
					return full
				}
				return os.Rename(from, to)
			})
			if !errors.Is(err, full) {
				t.Errorf("failing move %d in %s: error %v", failAt, tt.folder, err)
			}
			wantTree(t, tt.before)
		}
	}
}

func TestFailedUndoKeepsTheOldFiles(t *testing.T) {
	enter(t, tree{"a_blend.go": generated("Old")})
	calls := 0
	err := plan(t, ".").apply(func(from, to string) error {
		if calls++; calls > 1 {
			return fs.ErrPermission
		}
		return os.Rename(from, to)
	})
	kept, _ := filepath.Glob(".blendgen-*/a_blend.go.old")
	if err == nil || len(kept) != 1 || !strings.Contains(err.Error(), filepath.Dir(kept[0])) {
		t.Errorf("error %v, kept %v", err, kept)
	}
}

func TestPackage(t *testing.T) {
	for _, tt := range []struct {
		what                     string
		before                   tree
		dir, requested, fallback string
		want                     string
	}{
		{"requested", nil, "x", "mine", "env", "mine"},
		{"fallback", nil, "x", "", "env", "env"},
		{"folder's name", nil, "Soft-Raster", "", "", "softraster"},
		{"unusable name", nil, "2d", "", "", "blend"},
		{"files beat the fallback", tree{"u.go": "package u"}, ".", "", "env", "u"},
		{"external test", tree{"u_test.go": "package u_test"}, ".", "", "", "u"},
		{"script", tree{"a.go": "//go:build ignore\n\npackage main", "u.go": "package u"}, ".", "", "", "u"},
		{"renamed package", tree{"b_blend.go": generated(), "u.go": "package u"}, ".", "u", "", "u"},
		{"own files", tree{"a_blend.go": generated()}, ".", "", "env", "p"},
		{"own files can be renamed", tree{"a_blend.go": generated()}, ".", "q", "", "q"},
		{"disagrees with the user", tree{"u.go": "package u"}, ".", "q", "", "-pkg is q, but u.go is in package u"},
		{"disagrees with another run", tree{"b_blend.go": generated()}, ".", "q", "", "-pkg is q, but b_blend.go is in package p"},
	} {
		enter(t, tt.before)
		got, err := read(t, tt.dir).Package("a", tt.requested, tt.fallback)
		if err != nil {
			got, _, _ = strings.Cut(err.Error(), ":")
		}
		if got != tt.want {
			t.Errorf("%s: got %q, want %q", tt.what, got, tt.want)
		}
	}
}

func TestMergerCountsAsAKernel(t *testing.T) {
	enter(t, tree{"a_blend.go": strings.Replace(generated("_a_helper", "Z"), "\n", "\n//\n//\tblendgen -pkg p \\\n//\t\t-merger M \\\n//\t\t'Z=off'\n", 1)})
	if diff := cmp.Diff([]Set{{Prefix: "a", Paths: []string{"a_blend.go"}, Kernels: []string{"M", "Z"}}}, read(t, ".").Sets); diff != "" {
		t.Errorf("-want +got:\n%s", diff)
	}
}
