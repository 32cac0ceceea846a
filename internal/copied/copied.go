// Package copied holds the source of the packages below it, which are the run time.
// The library imports them. Generated code may import nothing of ours, so the generator
// copies the declarations that it needs, under private names.
//
// They must therefore build with Go 1.22 and import only each other and the standard
// library. They must not use the builtins min, max and clear, which many packages declare
// for themselves. All share one namespace, in which the case of the first letter does not
// count, and a key in a composite literal is always taken for the name of a field.
package copied

import "embed"

// Source has the Go files of the packages.
//
//go:embed support/*.go planner/*.go merge/*.go selftest/*.go
var Source embed.FS
