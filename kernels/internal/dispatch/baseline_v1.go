//go:build amd64 && !amd64.v3 && !purego

package dispatch

const hasAVX2 = false
