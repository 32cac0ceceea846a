package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/blendgen/blendgen/kernels"
)

func TestCommand(t *testing.T) {
	folder := t.TempDir()
	program := filepath.Join(folder, "bench.exe")
	if out, err := exec.Command("go", "build", "-o", program, ".").CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	bench := func(args ...string) (string, int) {
		cmd := exec.Command(program, append([]string{"-o", folder}, args...)...)
		out, _ := cmd.CombinedOutput()
		return string(out), cmd.ProcessState.ExitCode()
	}

	// These groups have all the generated code, and the run fails unless it is exact.
	out, status := bench("-group", "spans,fragments,shapes,loops,corners,paths", "-isa", kernels.ISA(), "-rounds", "1", "-turn", "1ns", "-llvmpipe", filepath.Join(folder, "absent.so"))
	if status != 0 || !strings.Contains(out, "llvmpipe is missing") || !strings.Contains(out, "| Put: scattered") || strings.Contains(out, "## Presets") {
		t.Fatalf("without llvmpipe: exit status %d\n%s", status, out)
	}
	for name, want := range map[string]string{"results.md": "| missing", "results.txt": "/by=Plain_Go\t", "chart.svg": ">blendgen, "} {
		if data, err := os.ReadFile(filepath.Join(folder, name)); err != nil || !strings.Contains(string(data), want) {
			t.Errorf("%s lacks %q (%v)", name, want, err)
		}
	}
	if out, status := bench("-list", "-group", "modes", "-run", "Hue"); status != 0 || out != "modes/Hue\n" {
		t.Errorf("-list: exit status %d\n%s", status, out)
	}

	for args, want := range map[string]string{
		"-run Nothing": "no case matches", "-run (": "missing closing )", "-isa mmx": "mmx", "-rounds 0": "at least 1", "Plus": "pick cases with -run",
		"-group glyphs": "the groups are spans,", "-group modes -run Xor": "no case matches",
	} {
		if out, status := bench(strings.Fields(args)...); status == 0 || !strings.Contains(out, want) {
			t.Errorf("%s: exit status %d, want a failure that says %q\n%s", args, status, want, out)
		}
	}
}
