//go:build !cgo || !unix

package native

import (
	"errors"

	"github.com/blendgen/blendgen/bench/internal/scene"
)

func (*Library) load() (string, error) { return "", errors.New("needs cgo on a Unix system") }

func (*Library) bind(*scene.Scene, int) (scene.Runner, error) { return scene.Runner{}, errMissing }
