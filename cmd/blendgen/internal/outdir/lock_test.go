package outdir

import (
	"path/filepath"
	"testing"
	"time"
)

func TestSpellingsShareALock(t *testing.T) {
	enter(t, tree{"real/": "", "link": arrow + "real"})
	absolute, err := filepath.Abs("real/new")
	if err != nil {
		t.Fatal(err)
	}
	for _, spelling := range []string{absolute, "link/new", "./real/../real/new/", "real/NEW"} {
		unlock, err := Lock("real/new")
		if err != nil {
			t.Fatal(err)
		}
		got := make(chan error, 1)
		go func() {
			unlock, err := Lock(spelling)
			if got <- err; err == nil {
				unlock()
			}
		}()
		time.Sleep(20 * time.Millisecond)
		if len(got) > 0 {
			t.Errorf("%s did not wait", spelling)
		}
		unlock()
		if err := <-got; err != nil {
			t.Error(err)
		}
	}
	wantTree(t, tree{"real/": "", "link": arrow + "real"})
}
