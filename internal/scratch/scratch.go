// Package scratch builds throwaway Go modules outside the checkout, so that
// tests can compile and run generated code as a user would. Only tests import it.
package scratch

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// ModulePath is blendgen's own.
const ModulePath = "github.com/blendgen/blendgen"

// Module is a folder that the go command runs in.
type Module struct {
	Dir string
	Env []string // added to the environment of every command
}

// Root returns the folder of blendgen's go.mod.
func Root(t testing.TB) string {
	t.Helper()
	return strings.TrimSpace(Module{Dir: "."}.Go(t, "list", "-m", "-f", "{{.Dir}}", ModulePath))
}

// New returns a module that has the checkout as a dependency and as a tool.
// One whose path is below [ModulePath] may import internal packages.
func New(t testing.TB, path string) Module {
	t.Helper()
	m, root := Module{Dir: t.TempDir()}, Root(t)
	for _, name := range []string{"go.mod", "go.sum"} {
		m.Write(t, name, Read(t, filepath.Join(root, name)))
	}
	m.Go(t, "mod", "edit", "-module", path, "-require", ModulePath+"@v0.0.0", "-replace", ModulePath+"="+root, "-tool", ModulePath+"/cmd/blendgen")
	return m
}

// Read returns the text of a file.
func Read(t testing.TB, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

// Write puts a file in the module, and makes its folder.
func (m Module) Write(t testing.TB, name, text string) {
	t.Helper()
	path := filepath.Join(m.Dir, name)
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, []byte(text), 0o666); err != nil {
		t.Fatal(err)
	}
}

// With returns m with more environment variables.
func (m Module) With(env ...string) Module {
	m.Env = append(m.Env[:len(m.Env):len(m.Env)], env...)
	return m
}

// Run runs a command in the module and returns its standard output. The test
// ends if the command fails or is missing.
func (m Module) Run(t testing.TB, name string, args ...string) string {
	t.Helper()
	var stderr strings.Builder
	cmd := exec.Command(name, args...)
	cmd.Dir, cmd.Stderr = m.Dir, &stderr
	cmd.Env = append(append(cmd.Environ(), "GOWORK=off", "GOGC=400"), m.Env...) // which speeds the compiler up
	out, err := cmd.Output()
	if err != nil {
		t.Fatalf("%s %s %s: %v\n%s%s", strings.Join(m.Env, " "), name, strings.Join(args, " "), err, out, &stderr)
	}
	return string(out)
}

// Go runs the go command.
func (m Module) Go(t testing.TB, args ...string) string {
	t.Helper()
	return m.Run(t, "go", args...)
}
