// Blendgen turns Direct3D blend states and blend modes into Go functions, with
// assembly, that blend rows of pixels.
//
//	//go:generate go tool blendgen -format rgba8,bgra8 Glow=SRC_ALPHA,ONE UI=imgui
//
// It also explains states and draws them. Run "blendgen help" for the verbs and
// flags, or see docs/command.md.
package main

import (
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"
)

func main() { os.Exit(run(os.Args[1:], os.Stdout, os.Stderr)) }

// The exit codes.
const (
	exitOK      = 0
	exitFailure = 1
	exitUsage   = 2
)

// usageError is a fault in the form of the command line, not in what it names.
type usageError struct{ error }

func usagef(format string, args ...any) error { return usageError{fmt.Errorf(format, args...)} }

// errReported is a failure whose causes have been printed.
var errReported = errors.New("failed")

// verb is one of the things that blendgen does.
type verb struct {
	name string
	run  func(commandLine, console) error
	help string
}

// verbs returns the verbs, the default one first.
func verbs() []verb {
	return []verb{
		{"generate", runGenerate, generateHelp},
		{"check", runCheck, checkHelp},
		{"explain", runExplain, explainHelp},
		{"preview", runPreview, previewHelp},
		{"list", runList, listHelp},
		{"version", runVersion, versionHelp},
		{"help", runHelp, generateHelp},
	}
}

func findVerb(name string) (verb, bool) {
	i := slices.IndexFunc(verbs(), func(v verb) bool { return v.name == name })
	return verbs()[max(i, 0)], i >= 0
}

func run(args []string, stdout, stderr io.Writer) int {
	if len(args) == 0 {
		fmt.Fprint(stderr, generateHelp)
		return exitUsage
	}
	out := console{stdout, stderr}
	v, line, err := chooseVerb(splitArgs(args))
	if err == nil {
		err = v.run(line, out)
	}
	if err == nil {
		return exitOK
	}
	if !errors.Is(err, errReported) {
		out.say(err.Error())
	}
	if errors.As(err, new(usageError)) {
		return exitUsage
	}
	return exitFailure
}

// chooseVerb returns the verb that line asks for, and the line to give it.
func chooseVerb(line commandLine) (verb, commandLine, error) {
	v, named := verbs()[0], false
	if len(line.operands) > 0 {
		v, named = findVerb(line.operands[0])
	}
	switch err := line.checkLists(); {
	case line.has("h", "help"):
		help, _ := findVerb("help")
		return help, commandLine{operands: []string{v.name}}, nil
	case line.has("version"):
		v, _ = findVerb("version")
		return v, commandLine{}, nil
	case err != nil:
		return v, line, err
	case named:
		line.operands = line.operands[1:]
	case len(line.operands) > 0 && isStrayWord(line.operands[0]):
		return v, line, unknownVerb(line.operands[0])
	}
	return v, line, nil
}

// console is where results and messages go.
type console struct{ stdout, stderr io.Writer }

func (c console) print(text string) error {
	_, err := io.WriteString(c.stdout, text)
	return err
}

// say writes a message as one line.
func (c console) say(message string) { fmt.Fprintln(c.stderr, "blendgen:", printable(message)) }

// printable escapes what a terminal could act on, since messages quote files
// and their names.
func printable(text string) string {
	var b strings.Builder
	for _, r := range strings.ToValidUTF8(text, string(utf8.RuneError)) {
		if strconv.IsPrint(r) {
			b.WriteRune(r)
		} else {
			b.WriteString(strings.Trim(strconv.QuoteRune(r), "'"))
		}
	}
	return b.String()
}

// some lists the first few names, and counts the rest.
func some(names []string, few int) string {
	if len(names) <= few {
		return strings.Join(names, ", ")
	}
	return fmt.Sprintf("%s and %s more", strings.Join(names[:few], ", "), thousands(int64(len(names)-few)))
}

// thousands writes n with commas between groups of digits.
func thousands(n int64) string {
	if n < 1000 {
		return strconv.FormatInt(n, 10)
	}
	return fmt.Sprintf("%s,%03d", thousands(n/1000), n%1000)
}
