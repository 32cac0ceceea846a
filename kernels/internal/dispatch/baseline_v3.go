//go:build amd64.v3 && !purego

package dispatch

// hasAVX2 says that the program runs only on CPUs that have all that AVX2's kernels need.
const hasAVX2 = true
