package generated

import (
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime/debug"
	"strings"

	"github.com/blendgen/blendgen/gen"
)

const module = "github.com/blendgen/blendgen/bench"

// BuildWorker builds the benchmark again, in a scratch folder, with generated code for these
// instruction sets and with env added to the environment. It returns the program's
// path. The working directory must lie in the benchmark's module.
func BuildWorker(scratch string, isas []gen.ISA, env ...string) (string, error) {
	files, err := generate(isas)
	if err != nil {
		return "", err
	}
	folder, err := GoCommand(env, "list", "-f", "{{.Dir}}", module+"/internal/generated")
	if err != nil {
		return "", err
	}
	if scratch, err = os.MkdirTemp(scratch, ""); err != nil {
		return "", err
	}
	overlay := struct{ Replace map[string]string }{map[string]string{}}
	for _, f := range files {
		overlay.Replace[filepath.Join(folder, f.Name)] = filepath.Join(scratch, f.Name)
	}
	const listName = "overlay.json"
	for _, f := range append(files, gen.File{Name: listName, Data: must(json.Marshal(overlay))}) {
		if err := os.WriteFile(filepath.Join(scratch, f.Name), f.Data, 0o666); err != nil {
			return "", err
		}
	}
	worker := filepath.Join(scratch, "worker.exe")
	_, err = GoCommand(env, "build", "-buildvcs=false", "-tags", "worker,"+buildTags(), "-overlay", filepath.Join(scratch, listName), "-o", worker, module)
	return worker, err
}

// buildTags returns the tags of this program, such as purego.
func buildTags() string {
	if info, ok := debug.ReadBuildInfo(); ok {
		for _, setting := range info.Settings {
			if setting.Key == "-tags" {
				return setting.Value
			}
		}
	}
	return ""
}

// GoCommand returns what the go command prints, with env added to its environment.
func GoCommand(env []string, args ...string) (string, error) {
	cmd := exec.Command("go", args...)
	cmd.Env, cmd.Stderr = append(os.Environ(), env...), os.Stderr
	out, err := cmd.Output()
	if err != nil {
		return "", fmt.Errorf("go %s: %w; run the benchmark from its folder, as go run -C bench . does", args[0], err)
	}
	return strings.TrimSpace(string(out)), nil
}
