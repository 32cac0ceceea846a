package main

import (
	"flag"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/blendgen/blendgen/cmd/blendgen/internal/statefile"
	"github.com/blendgen/blendgen/gen"
)

// leftOut is a state of a file that could not be read.
type leftOut struct {
	name  string // that its kernels would start with, or "" if that is unknown too
	cause string // "path:line: cause: fix"
}

// trustFlag adds -trust: the functions, macros and included files that leave descs alone.
func trustFlag(flags *flag.FlagSet) *[]string {
	trust := new([]string)
	flags.Func("trust", "", listInto(trust, parseTrusted, nil))
	return trust
}

var trustedName = regexp.MustCompile(`^[\pL\pN_./\\:][\pL\pN_./\\:+ -]*$`)

func parseTrusted(name string) (string, error) {
	if name = strings.TrimSpace(name); !trustedName.MatchString(name) || strings.ContainsAny(name[len(name)-1:], `/\:.`) {
		return "", fmt.Errorf("%q is not the name of a function, a macro or an included file: write it bare, as in -trust Describe,hud_ps.h", name)
	}
	return name, nil
}

// reading says how files are to be read.
type reading struct {
	trust []string
	whole bool // a state is of use only if all of its desc is known
}

// addFiles reads op's files, and warns of what it cannot read. Its Name replaces
// that of a lone state, and goes before the names of several.
func (set *stateSet) addFiles(op operand, how reading, out console) error {
	var states []state
	for _, path := range op.files {
		file, err := statefile.ReadFile(path, how.trust)
		for _, warning := range file.Warnings {
			out.say("warning: " + warning)
		}
		if err != nil {
			return err
		}
		if len(file.States) > gen.MaxKernels {
			return fmt.Errorf("%s has %s states, over the limit of %s in one run: split the file", path, thousands(int64(len(file.States))), thousands(gen.MaxKernels))
		}
		lone := op.name != "" && len(op.files) == 1 && len(file.States)+len(file.LeftOut) == 1
		leaveOut := func(name string, fault *statefile.Fault) string {
			set.leftOut = append(set.leftOut, leftOut{op.name + name, fmt.Sprintf("%s:%d: %v", path, fault.Line, fault)})
			return set.leftOut[len(set.leftOut)-1].cause
		}
		for _, s := range file.LeftOut {
			leaveOut(s.Name, s.Fault)
		}
		for _, s := range slices.Concat(file.States, file.Pipelines) {
			if lone {
				s.Name = ""
			}
			if s.Misspelt != nil {
				leaveOut(s.Misspelt.Name, s.Misspelt.Fault)
			}
			if s.Unsure != nil && how.whole {
				out.say("warning: " + leaveOut(s.Name, s.Unsure))
				continue
			}
			set.descs = append(set.descs, gen.Desc{Name: op.name + s.Name, Desc: s.Whole()})
			for _, target := range s.Targets {
				next := state{desc: target.State, stem: s.Name, text: path, line: s.Line, alphaToCoverage: s.AlphaToCoverage}
				if s.Independent {
					next.suffix = fmt.Sprintf("RT%d", target.Slot)
				}
				if op.name != "" {
					next.stem, next.suffix = op.name, next.name()
				}
				states = append(states, next)
			}
		}
	}
	set.add(states)
	return nil
}
