// Package native runs the peers that have a C interface, and the saturating
// add that is the limit. A library that cannot be loaded fails only its own jobs.
package native

import (
	"errors"

	"github.com/blendgen/blendgen/bench/internal/scene"
)

// errMissing is the error of every job of a library that was not loaded.
var errMissing = errors.New("missing")

// Library is a peer that is loaded at run time.
type Library struct {
	Name string
	Flag string // that sets File
	File string // a path, or a name for the dynamic linker to find

	// Load sets one of these.
	Version string
	Err     error

	ops map[string]int
}

// The libraries, with the names that their files have on Linux.
var (
	Blend2D  = &Library{Name: "Blend2D", Flag: "blend2d", File: "libblend2d.so", ops: blend2DOps}
	Pixman   = &Library{Name: "pixman", Flag: "pixman", File: "libpixman-1.so.0", ops: pixmanOps}
	Libyuv   = &Library{Name: "libyuv", Flag: "libyuv", File: "libyuv.so.0", ops: libyuvOps}
	SDL      = &Library{Name: "SDL", Flag: "sdl", File: "libSDL3.so.0", ops: sdlOps}
	LLVMpipe = &Library{Name: "llvmpipe", Flag: "llvmpipe", File: "libOSMesa.so.8"}
	Libvips  = &Library{Name: "libvips", Flag: "libvips", File: "libvips.so.42"}

	Libraries = []*Library{Blend2D, Pixman, Libyuv, SDL, LLVMpipe, Libvips}
)

// Limit is a saturating add, on vectors as wide as blendgen's best. It needs no loading.
var Limit = &Library{Name: "A saturating add"}

// Load loads those of the libraries that it can.
func Load() {
	for _, l := range Libraries {
		l.Version, l.Err = l.load()
	}
}

// Op returns what runs the library's operator for a preset or a mode, or nil if it has none.
func (l *Library) Op(name string) scene.Binder {
	op, ok := l.ops[name]
	if !ok {
		return nil
	}
	return func(s *scene.Scene) (scene.Runner, error) { return l.bind(s, op) }
}

// Bind runs a library that takes its whole job from the scene: llvmpipe, libvips or the limit.
func (l *Library) Bind(s *scene.Scene) (scene.Runner, error) { return l.bind(s, 0) }
