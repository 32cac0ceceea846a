package main

import (
	"flag"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/blendgen/blendgen/internal/suggest"
	"github.com/blendgen/blendgen/spec"
)

// commandLine holds the arguments, sorted into flags and operands. Package flag
// cannot do that: it stops at the first operand.
type commandLine struct {
	settings []setting
	operands []string
}

// setting is a flag as it was written.
type setting struct {
	name, value string
	hasValue    bool
}

// switches are the flags, of any verb, that do not take the next argument.
var switches = []string{"check", "h", "help", "version"}

func splitArgs(args []string) commandLine {
	var line commandLine
	for i := 0; i < len(args); i++ {
		arg := args[i]
		if arg == "--" {
			line.operands = append(line.operands, args[i+1:]...)
			break
		}
		if len(arg) < 2 || arg[0] != '-' {
			line.operands = append(line.operands, arg)
			continue
		}
		var s setting
		s.name, s.value, s.hasValue = strings.Cut(strings.TrimPrefix(arg[1:], "-"), "=")
		switch {
		case s.hasValue:
		case slices.Contains(switches, s.name):
			s.value, s.hasValue = "true", true
		case i+1 < len(args):
			i++
			s.value, s.hasValue = args[i], true
		}
		line.settings = append(line.settings, s)
	}
	return line
}

// values returns what the line gives to the flags with these names.
func (line commandLine) values(names ...string) (list []string) {
	for _, s := range line.settings {
		if slices.Contains(names, s.name) {
			list = append(list, s.value)
		}
	}
	return list
}

func (line commandLine) has(names ...string) bool { return line.values(names...) != nil }

// apply sets a verb's flags.
func (line commandLine) apply(flags *flag.FlagSet) error {
	for _, s := range line.settings {
		if flags.Lookup(s.name) == nil {
			names := []string{"-help"}
			flags.VisitAll(func(f *flag.Flag) { names = append(names, "-"+f.Name) })
			return usagef("unknown flag -%s for %s: %s", s.name, flags.Name(), advice("-"+s.name, names))
		}
		if !s.hasValue {
			return usagef("-%s needs a value: see blendgen help %s", s.name, flags.Name())
		}
		if err := flags.Set(s.name, s.value); err != nil {
			return usagef("-%s: %w", s.name, err)
		}
	}
	return nil
}

// longForms holds what other tools call blendgen's flags.
var longForms = map[string]string{"-out": "-o", "-output": "-o", "-package": "-pkg"}

// advice is [suggest.Advice] that also knows abbreviations and long forms.
func advice(word string, names []string) string {
	related := slices.DeleteFunc(slices.Clone(names), func(name string) bool {
		return !strings.HasPrefix(name, word) && longForms[word] != name
	})
	if len(related) == 1 {
		word = related[0]
	}
	return suggest.Advice(word, names, names)
}

// checkLists refuses a list that a space has cut in two, whose second half would
// pass for a verb or a state.
func (line commandLine) checkLists() error {
	for _, s := range line.settings {
		if strings.HasSuffix(s.value, ",") && s.name != "o" {
			return usagef("-%s %s ends in a comma: write the list without spaces", s.name, s.value)
		}
	}
	for _, operand := range line.operands {
		if len(line.settings) > 0 && strings.HasPrefix(operand, ",") {
			return usagef("%q starts with a comma: write lists and states without spaces", operand)
		}
	}
	return nil
}

// into makes a flag that stores what parse reads.
func into[T any](value *T, parse func(string) (T, error)) func(string) error {
	return func(text string) (err error) {
		*value, err = parse(text)
		return err
	}
}

// nameInto makes a flag that stores one name, which is not empty.
func nameInto(name *string) func(string) error {
	return func(text string) error {
		if text == "" || text[0] == '-' || strings.Contains(text, "=") {
			return fmt.Errorf("%q is no name: write one after the flag", text)
		}
		if *name != "" && *name != text {
			return fmt.Errorf("a line has one name for it, not both %s and %s", *name, text)
		}
		*name = text
		return nil
	}
}

// listInto makes a flag that adds the items of a comma-separated list, each
// once. If all is not nil, the item "all" stands for it.
func listInto[T comparable](list *[]T, parse func(string) (T, error), all []T) func(string) error {
	return func(text string) error {
		for item := range strings.SplitSeq(text, ",") {
			values := all
			if all == nil || !isWord(item, "all") {
				v, err := parse(item)
				if err != nil {
					return err
				}
				values = []T{v}
			}
			for _, v := range values {
				if !slices.Contains(*list, v) {
					*list = append(*list, v)
				}
			}
		}
		return nil
	}
}

func isWord(text, word string) bool { return strings.EqualFold(strings.TrimSpace(text), word) }

// parseFactor reads the blend factor: four numbers, or one for all channels.
func parseFactor(text string) (k [4]float32, err error) {
	fields := strings.Split(text, ",")
	for c := range k {
		x, err := strconv.ParseFloat(strings.TrimSpace(fields[c%len(fields)]), 32)
		if err != nil || len(fields) != 1 && len(fields) != len(k) {
			return k, fmt.Errorf("%q is not a blend factor: write R,G,B,A such as 1,0.5,0.5,1, or one number for all four", text)
		}
		k[c] = float32(x)
	}
	return k, nil
}

// withLayouts adds NAME=LAYOUT to what parse reads, and the bare NAME of a layout
// that -format or -source gives anywhere on the line.
func (line commandLine) withLayouts(parse func(string) (spec.Format, error)) func(string) (spec.Format, error) {
	return func(text string) (found spec.Format, err error) {
		name, _, _ := strings.Cut(text, "=")
		for _, item := range strings.Split(strings.Join(line.values("format", "source"), ","), ",") {
			if given, _, ok := strings.Cut(item, "="); !ok || strings.TrimSpace(given) != strings.TrimSpace(name) {
				continue
			}
			f, err := spec.ParseFormat(item)
			if err != nil {
				return f, err
			}
			if found.Valid() && f != found {
				return f, fmt.Errorf("the name %s is given to two layouts, %v and %v: rename one", name, found, f)
			}
			found = f
		}
		if found.Valid() {
			return found, nil
		}
		return parse(text)
	}
}
