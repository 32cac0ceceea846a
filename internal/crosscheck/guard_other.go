//go:build !unix

package crosscheck

// guarded has no guard pages to offer here, so only stray writes are caught.
func guarded(size int) []byte { return make([]byte, size) }
