// Package stage holds the generated kernels that are not tied to one blend: the
// table-driven ones behind kernels.New, conversions and stores. Those that take a
// state read it from a control block.
//
// Nothing here checks its arguments.
package stage
