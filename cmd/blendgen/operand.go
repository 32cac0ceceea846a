package main

import (
	"errors"
	"fmt"
	"go/token"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/blendgen/blendgen/cmd/blendgen/internal/statefile"
	"github.com/blendgen/blendgen/internal/algebra"
	"github.com/blendgen/blendgen/internal/formula"
	"github.com/blendgen/blendgen/spec"
)

// operand is an argument of the form [Name=]STATE or [Name=]FILE.
type operand struct {
	name    string // or ""
	text    string // what follows Name=
	pattern spec.Pattern
	modes   []algebra.Blend // in place of pattern, or nil
	integer *formula.Int    // likewise
	files   []string        // nil for state text
}

func parseOperand(arg string) (operand, error) {
	name, text, named := strings.Cut(arg, "=")
	switch {
	case !named, formula.IsFormula(arg), formula.IsInt(arg), !token.IsIdentifier(name) && isFile(arg):
		name, text = "", arg
	case !token.IsIdentifier(name) && !token.IsKeyword(name):
		return operand{}, fmt.Errorf("name %q is not a Go identifier: start with a letter and use only letters, digits and _, as in Glow=%s", name, text)
	}

	// State text comes first, so that no file can change what sdl.BLEND means.
	op := operand{name: name, text: text}
	var err error
	switch {
	case formula.IsInt(text):
		op.integer, err = formula.ParseIntState(text)
	case formula.IsMode(text):
		op.modes, err = parseModes(text)
	default:
		op.pattern, err = spec.ParsePattern(text)
	}
	if everyMode := len(op.modes) > 1; everyMode || err != nil && namesFiles(text) {
		if files, err := expand(text); err == nil || !everyMode { // mode.* is a glob too, if files match it
			return operand{name: name, text: text, files: files}, err
		}
	}
	if err != nil && name != "" {
		err = fmt.Errorf("%s: %w", name, err)
	}
	return op, err
}

// parseModes reads a mode or a formula, or mode.* for every mode that takes its suffixes.
func parseModes(text string) ([]algebra.Blend, error) {
	before, after, wild := strings.Cut(text, "*")
	if !wild || !isWord(strings.TrimSpace(before), "mode.") {
		b, err := algebra.ParseMode(text)
		return []algebra.Blend{b}, err
	}
	first, err := algebra.ParseMode(before + spec.ModeSourceOver.String() + after) // which takes any suffix
	if err != nil {
		return nil, err
	}
	var list []algebra.Blend
	for _, m := range spec.Modes() {
		b := first
		if _, kind := first.Mode.Split(); m.With(kind).Valid() {
			b.Mode = m.With(kind)
			list = append(list, b)
		}
	}
	return list, nil
}

const globMarks = "*?["

// namesFiles reports whether text that is no valid state was meant as files.
func namesFiles(text string) bool {
	if statefile.IsStateFile(text) || isFile(text) {
		return true
	}
	if formula.IsFormula(text) || formula.IsInt(text) || formula.IsMode(text) && strings.Contains(text, "+") {
		return false
	}
	return text != "*" && !strings.ContainsAny(text, ",:") && strings.ContainsAny(text, globMarks) ||
		!strings.Contains(text, ",") && strings.ContainsAny(text, "/"+string(filepath.Separator))
}

func isFile(path string) bool {
	info, err := os.Stat(path)
	return err == nil && !info.IsDir()
}

// expand does a shell's job, as go generate has none. A glob matches only the
// kinds of file that can hold a state.
func expand(glob string) ([]string, error) {
	if isFile(glob) {
		return []string{glob}, nil
	}
	if !strings.ContainsAny(glob, globMarks) {
		if _, err := os.Stat(glob); err != nil {
			return nil, fmt.Errorf("cannot read %s: %w", glob, errors.Unwrap(err))
		}
		return nil, fmt.Errorf("%s is a folder: name its files, as in %s", glob, filepath.Join(glob, "*"))
	}
	paths, err := filepath.Glob(glob)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", glob, err)
	}
	paths = slices.DeleteFunc(paths, func(path string) bool { return !statefile.IsStateFile(path) || !isFile(path) })
	if len(paths) == 0 {
		return nil, fmt.Errorf("%s matches no C, C++, HLSL or JSON file", glob)
	}
	return paths, nil
}

// isStrayWord reports whether arg is neither state text nor a file, and so is
// most likely a mistyped verb.
func isStrayWord(arg string) bool {
	_, err := spec.ParsePattern(arg)
	_, modeErr := spec.ParseMode(arg)
	return err != nil && modeErr != nil && !formula.IsMode(arg) && !formula.IsInt(arg) && !strings.ContainsAny(arg, "=,.:*") && !namesFiles(arg)
}
