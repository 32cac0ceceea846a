package outdir

import (
	"errors"
	"io/fs"
	"os"
	"testing"
)

func TestKilledRunsAreSweptAway(t *testing.T) {
	for _, before := range []tree{{}, fresh} {
		enter(t, before.with(tree{stageName + "/": "", ".blendgen/": ""}))
		if err := errors.Join(os.WriteFile(stageName+"/a_blend.go.old", nil, 0o666), plan(t, ".").Apply()); err != nil {
			t.Fatal(err)
		}
		wantTree(t, fresh.with(tree{".blendgen/": ""}))
	}
}

func TestWriteFile(t *testing.T) {
	before := tree{"a.png": "old", "link.png": arrow + "a.png"}
	enter(t, before)
	err := writeFile("link.png", []byte("new"), func(path string, data []byte, mode os.FileMode) error {
		return errors.Join(os.WriteFile(path, data[:1], mode), fs.ErrClosed)
	})
	if !errors.Is(err, fs.ErrClosed) {
		t.Errorf("a write that stops half way: error %v", err)
	}
	wantTree(t, before)
	if err := errors.Join(WriteFile("link.png", []byte("new")), WriteFile("b.png", []byte("b"))); err != nil {
		t.Fatal(err)
	}
	wantTree(t, before.with(tree{"a.png": "new", "b.png": "b"}))
}
