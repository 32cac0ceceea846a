package outdir

import (
	"fmt"
	"hash/crc32"
	"os"
	"path/filepath"
	"strings"

	"github.com/rogpeppe/go-internal/lockedfile"

	"github.com/blendgen/blendgen/cmd/blendgen/internal/directive"
)

// Lock waits until no other run of this user has dir, however either spells it.
//
// A lock file cannot safely be deleted, so it lies in the temporary folder. Folders
// share 256 of them, which bounds the litter; a run must not hold two.
func Lock(dir string) (unlock func(), err error) {
	if dir, err = filepath.Abs(dir); err != nil {
		return nil, err
	}
	hash := crc32.ChecksumIEEE([]byte(strings.ToLower(directive.Join(dir, ".")))) // Windows and macOS ignore case
	name := fmt.Sprintf("blendgen-%d-%02x.lock", os.Getuid(), byte(hash))
	if unlock, err = lockedfile.MutexAt(filepath.Join(os.TempDir(), name)).Lock(); err != nil {
		return nil, fmt.Errorf("cannot keep other runs out of %s, which takes a file in the temporary folder: %w", dir, err)
	}
	return unlock, nil
}
