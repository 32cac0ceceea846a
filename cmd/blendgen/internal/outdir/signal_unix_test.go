//go:build unix

package outdir

import (
	"os"
	"syscall"
	"testing"
	"time"
)

// A signal that is not held ends the test binary.
func TestSignalsDoNotStopTheSwap(t *testing.T) {
	for _, sig := range []syscall.Signal{syscall.SIGHUP, syscall.SIGINT, syscall.SIGQUIT, syscall.SIGTERM} {
		enter(t, tree{"a_blend.go": generated("Old")})
		err := plan(t, ".").apply(func(from, to string) error {
			if err := syscall.Kill(os.Getpid(), sig); err != nil {
				return err
			}
			time.Sleep(20 * time.Millisecond) // delivery is asynchronous
			return os.Rename(from, to)
		})
		if err != nil {
			t.Fatal(err)
		}
		wantTree(t, fresh)
	}
}
