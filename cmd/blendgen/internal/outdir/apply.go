package outdir

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
)

// Apply carries out the plan. If it fails, the folder is as it was.
func (p *Plan) Apply() error { return p.apply(os.Rename) }

func (p *Plan) apply(rename func(from, to string) error) error {
	dir := p.folder.Dir
	if len(p.write)+len(p.remove) == 0 {
		_ = os.RemoveAll(filepath.Join(dir, stageName)) // tidying after a killed run is no reason to fail
		return nil
	}
	for _, made := range missingFolders(dir) {
		defer os.Remove(made) // which fails, rightly, once anything has been put there
	}
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return err
	}
	return staged(dir, func(stage string) error {
		var moves []move
		for _, path := range p.remove {
			moves = append(moves, move{path, filepath.Join(stage, filepath.Base(path)+".old")})
		}
		for _, file := range p.write {
			fresh := filepath.Join(stage, file.Name)
			if err := os.WriteFile(fresh, file.Data, 0o666); err != nil {
				return err
			}
			moves = append(moves, move{fresh, p.folder.path(file.Name)})
		}
		return moveAll(moves, stage, rename)
	})
}

// move is a rename, which can be undone.
type move struct{ from, to string }

// moveAll makes all the moves or none.
func moveAll(moves []move, stage string, rename func(from, to string) error) error {
	for i, next := range moves {
		if err := rename(next.from, next.to); err != nil {
			for _, m := range slices.Backward(moves[:i]) {
				if undoErr := rename(m.to, m.from); undoErr != nil {
					return fmt.Errorf("%w; %w in %s: %w", err, errKeepStage, stage, undoErr)
				}
			}
			return err
		}
	}
	return nil
}

// missingFolders returns dir's parents and dir, as far as they do not exist.
func missingFolders(dir string) []string {
	if _, err := os.Lstat(dir); !errors.Is(err, fs.ErrNotExist) || dir == filepath.Dir(dir) {
		return nil
	}
	return append(missingFolders(filepath.Dir(dir)), dir)
}
