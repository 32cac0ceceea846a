package statefile

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/blendgen/blendgen/cmd/blendgen/internal/statefile/internal/draft"
)

const samples = "../../../../testdata/states"

// rows describes each target as "Name slot state".
func rows(states []State) []string {
	var list []string
	for _, s := range states {
		for _, target := range s.Targets {
			list = append(list, fmt.Sprintf("%s %d %v", s.Name, target.Slot, target.State))
		}
	}
	return list
}

func parseAs(extension, text string) (draft.Findings, error) {
	lang, _ := languageOf(extension)
	return lang.parse([]byte(text), nil)
}

// readText reads text from a file. It returns the warnings and the error as lines without the path.
func readText(t *testing.T, name, text string, trust ...string) ([]State, string) {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	file, err := ReadFile(path, trust)
	if (err == nil) != (len(file.States) > 0) {
		t.Errorf("%d states, and error %v", len(file.States), err)
	}
	messages := file.Warnings
	if err != nil {
		messages = append(messages, err.Error())
	}
	for i, message := range messages {
		var ok bool
		if messages[i], ok = strings.CutPrefix(message, path+":"); !ok || strings.Contains(message, "\n") {
			t.Errorf("%q is not one line that starts with the path", message)
		}
	}
	return file.States, strings.Join(messages, "\n")
}

// says reports whether one of the messages is at this line and holds want.
func says(messages string, line int, want string) bool {
	return slices.ContainsFunc(strings.Split(messages, "\n"), func(message string) bool {
		return strings.HasPrefix(message, fmt.Sprintf("%d: ", line)) && strings.Contains(message, want)
	})
}

// reading is a file and its targets, as rows joined by "; ".
type reading struct{ what, text, want string }

func testReadings(t *testing.T, name string, tests []reading) {
	for _, test := range tests {
		t.Run(test.what, func(t *testing.T) {
			states, message := readText(t, name, test.text)
			if diff := cmp.Diff(strings.Split(test.want, "; "), rows(states)); diff != "" {
				t.Errorf("%s\nerror %q; (-want +got):\n%s", test.text, message, diff)
			}
		})
	}
}

// testSilent expects readings of C++ without a warning.
func testSilent(t *testing.T, tests []reading) {
	for _, test := range tests {
		states, message := readText(t, "s.cpp", cppShorthand.Replace(test.text))
		if got := strings.Join(rows(states), "; "); got != test.want || message != "" {
			t.Errorf("%s: %s\ngave %q and %q, want %q", test.what, test.text, got, message, test.want)
		}
	}
}

// partial is a file that gives states and a warning.
type partial struct {
	what, text, states string
	line               int
	warning            string
}

func testPartials(t *testing.T, name string, tests []partial) {
	for _, test := range tests {
		t.Run(test.what, func(t *testing.T) {
			states, message := readText(t, name, cppShorthand.Replace(test.text))
			if got := strings.Join(rows(states), "; "); got != test.states || !says(message, test.line, test.warning) {
				t.Errorf("%s\ngave %q and %q; want %q, line %d and %q", test.text, got, message, test.states, test.line, test.warning)
			}
		})
	}
}

// refusal is a file without a readable state, and the line and a part of its error.
type refusal struct {
	what, text string
	line       int
	want       string
}

func testRefusals(t *testing.T, name string, tests []refusal) {
	for _, test := range tests {
		t.Run(test.what, func(t *testing.T) {
			states, message := readText(t, name, test.text)
			if states != nil || !says(message, test.line, test.want) {
				t.Errorf("%.500s\ngave %q, error %q; want line %d and %q", test.text, rows(states), message, test.line, test.want)
			}
		})
	}
}

// sampleText returns a sample as UTF-8 with LF line ends.
func sampleText(t testing.TB, name string) string {
	data, err := os.ReadFile(filepath.Join(samples, name))
	if err == nil {
		data, _, err = transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	}
	if err != nil {
		t.Fatal(err)
	}
	return strings.ReplaceAll(string(data), "\r\n", "\n")
}

// expected returns the rows of expected.tsv by file.
func expected(t testing.TB) map[string][]string {
	want := map[string][]string{}
	for line := range strings.Lines(sampleText(t, "expected.tsv")) {
		if file, row, _ := strings.Cut(strings.TrimSpace(line), "\t"); !strings.HasPrefix(file, "#") {
			want[file] = append(want[file], strings.ReplaceAll(row, "\t", " "))
		}
	}
	if len(want) == 0 {
		t.Fatal("expected.tsv has no rows")
	}
	return want
}

func TestSamples(t *testing.T) {
	encode := func(order unicode.Endianness) func(string) string {
		return func(s string) string {
			encoded, err := unicode.UTF16(order, unicode.UseBOM).NewEncoder().String(s)
			if err != nil {
				t.Fatal(err)
			}
			return encoded
		}
	}
	savedAs := map[string]func(string) string{
		"LF":       strings.Clone,
		"CRLF":     strings.NewReplacer("\n", "\r\n").Replace,
		"CR":       strings.NewReplacer("\n", "\r").Replace,
		"BOM":      func(s string) string { return "\ufeff" + s },
		"UTF-16LE": encode(unicode.LittleEndian),
		"UTF-16BE": encode(unicode.BigEndian),
		"spaced":   strings.NewReplacer(" ", " \t ", "[", " [ ", ",", " , ").Replace,
		"tight":    strings.NewReplacer(" = ", "=", ", ", ",", ": ", ":").Replace,
	}
	for file, want := range expected(t) {
		check := func(form string, states []State, message string) {
			if reason, ok := strings.CutPrefix(want[0], "- - error: line "); ok {
				if !strings.Contains(message, strings.Replace(reason, ",", ":", 1)) {
					t.Errorf("%s, %s: error %q, want line %s", file, form, message, reason)
				}
			} else if diff := cmp.Diff(want, rows(states)); diff != "" {
				t.Errorf("%s, %s: error %q; (-want +got):\n%s", file, form, message, diff)
			}
		}
		stored, err := ReadFile(filepath.Join(samples, file), nil)
		check("as stored", stored.States, fmt.Sprint(err))
		for form, save := range savedAs {
			states, message := readText(t, file, save(sampleText(t, file)))
			check(form, states, message)
		}
	}
}

// TestFolders reads files that are easily misread, or easily given up on. A row has
// a state or the start of a message, and its file may be followed by a -trust flag.
func TestFolders(t *testing.T) {
	for _, folder := range []string{"faults/", "regressions/", "unsure/"} {
		want := map[string][]string{}
		for line := range strings.Lines(sampleText(t, folder+"expected.tsv")) {
			if file, row, _ := strings.Cut(strings.TrimSpace(line), "\t"); !strings.HasPrefix(file, "#") {
				want[file] = append(want[file], row)
			}
		}
		files, err := os.ReadDir(filepath.Join(samples, folder))
		if err != nil {
			t.Fatal(err)
		}
		for _, file := range files {
			if want[file.Name()] == nil && file.Name() != "expected.tsv" {
				t.Errorf("%s%s has no rows", folder, file.Name())
			}
		}
		for command, wantRows := range want {
			file, trust, _ := strings.Cut(command, " -trust ")
			states, messages := readText(t, file, sampleText(t, folder+file), strings.Fields(strings.ReplaceAll(trust, ",", " "))...)
			got := slices.AppendSeq(rows(states), strings.Lines(messages))
			if !slices.EqualFunc(got, wantRows, strings.HasPrefix) {
				t.Errorf("%s gave %q, want %q", command, got, wantRows)
			}
		}
	}
}

func TestStateFields(t *testing.T) {
	type summary struct {
		Name                         string
		Line                         int
		Independent, AlphaToCoverage bool
	}
	want := []summary{{"A", 2, false, true}, {"B", 3, true, false}}
	for name, text := range map[string]string{
		"s.cpp":  "\nD3D12_BLEND_DESC a = {TRUE};\nD3D12_BLEND_DESC b;\nb.IndependentBlendEnable = 1;",
		"s.fx":   "\nBlendState a { AlphaToCoverageEnable = true; };\nBlendState b { BlendEnable[1] = true; };",
		"s.json": "{\n\"a\": {\"AlphaToCoverageEnable\": true},\n\"b\": {\"IndependentBlendEnable\": 1}}",
	} {
		states, message := readText(t, name, text)
		var got []summary
		for _, s := range states {
			got = append(got, summary{s.Name, s.Line, s.Independent, s.AlphaToCoverage})
		}
		if diff := cmp.Diff(want, got); diff != "" {
			t.Errorf("%s: error %q; (-want +got):\n%s", name, message, diff)
		}
	}
}

func TestIsStateFile(t *testing.T) {
	for path, want := range map[string]bool{
		"a.cpp": true, "dir/A.H": true, "a.fx": true, "a.hlsli": true, "a.JSON": true,
		"sdl.BLEND": false, "logic.XOR": false, "cpp": false, "a.png": false, "ONE,ONE/ONE,ZERO": false,
	} {
		if got := IsStateFile(path); got != want {
			t.Errorf("IsStateFile(%q) = %v, want %v", path, got, want)
		}
	}
}

func TestNames(t *testing.T) {
	tests := []struct{ written, want string }{
		{"glow", "Glow"}, {"UI", "UI"}, {"m_blendDesc", "MBlendDesc"}, {"ALPHA_BLEND", "AlphaBlend"},
		{"ombre portée", "OmbrePortee"}, {"2x", "State2x"}, {"", ""}, {"影", ""}, {"../../x", "X"},
		{"a() {}\nfunc init() { panic(1) } //", "AFuncInitPanic1"},
		{"desc", "Desc"}, {"desc", "Desc3"}, {"desc2", "Desc2"}, {"Desc", "Desc4"},
		{strings.Repeat("n", 1000), "N" + strings.Repeat("n", maxNameLength-1)},
	}
	states := make([]State, len(tests))
	for i, test := range tests {
		states[i] = State{Name: test.written}
	}
	assignNames(states)
	for i, test := range tests {
		if states[i].Name != test.want {
			t.Errorf("%q became %q, want %q", test.written, states[i].Name, test.want)
		}
	}
}
