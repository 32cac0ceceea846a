// Package support holds the functions that generated code calls. Generated
// code may import nothing of ours, so the generator copies in the ones it
// needs, under private names. Keeping them as real Go lets them be compiled,
// linted and tested.
//
// They must build with Go 1.22, and must not use the builtins min, max and
// clear, which many packages declare for themselves.
package support
