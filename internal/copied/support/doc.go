// Package support is the part of the run time that every kernel needs: how it is called,
// the checks of its arguments, the loop over chunks, and arithmetic for portable Go.
package support
