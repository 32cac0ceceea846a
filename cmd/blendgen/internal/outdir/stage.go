package outdir

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"path/filepath"
)

// stageName is that of the folder in which a run writes its files before it moves them
// into place. Being inside the output folder keeps each rename on one file system, and
// the dot hides it from the go command. Only the holder of the [Lock] may use it.
const stageName = ".blendgen-stage"

// errKeepStage marks a failure after which the stage has the only copy of some files.
var errKeepStage = errors.New("undoing failed too, so the old files are kept")

// staged calls work with an empty stage in dir, in place of any that a killed run has left.
// It ignores signals meanwhile: finishing takes a moment, and stopping half way would break the package.
func staged(dir string, work func(stage string) error) error {
	ignored := make(chan os.Signal, 1)
	signal.Notify(ignored)
	defer signal.Stop(ignored)

	stage := filepath.Join(dir, stageName)
	if err := cmp.Or(os.RemoveAll(stage), os.Mkdir(stage, 0o777)); err != nil {
		return fmt.Errorf("cannot write in %s: %w", dir, cmp.Or(errors.Unwrap(err), err))
	}
	err := work(stage)
	if errors.Is(err, errKeepStage) {
		return err
	}
	return cmp.Or(err, os.RemoveAll(stage))
}

// WriteFile is [os.WriteFile], except that a failure leaves the old file whole.
func WriteFile(path string, data []byte) error { return writeFile(path, data, os.WriteFile) }

func writeFile(path string, data []byte, write func(string, []byte, os.FileMode) error) error {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	old, _ := os.Stat(path)
	if old != nil && (!old.Mode().IsRegular() || old.Mode()&0o200 == 0) { // a pipe, or read-only: not ours to replace
		return write(path, data, 0o666)
	}
	unlock, err := Lock(filepath.Dir(path))
	if err != nil {
		return err
	}
	defer unlock()
	return staged(filepath.Dir(path), func(stage string) error {
		fresh := filepath.Join(stage, filepath.Base(path))
		if err = write(fresh, data, 0o666); err == nil && old != nil {
			err = os.Chmod(fresh, old.Mode().Perm())
		}
		if err != nil {
			return fmt.Errorf("cannot write %s: %w", path, cmp.Or(errors.Unwrap(err), err))
		}
		return os.Rename(fresh, path)
	})
}
