//go:build !cgo || !unix

package native

import (
	"errors"

	"github.com/blendgen/blendgen/bench/internal/scene"
)

var errNoCgo = errors.New("needs cgo on a Unix system")

func (driver) load(string) (string, error) { return "", errNoCgo }

func (driver) bind(*scene.Scene, request) (scene.Runner, error) { return scene.Runner{}, errNoCgo }
