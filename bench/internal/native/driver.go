//go:build cgo && unix

package native

/*
#cgo CFLAGS: -O3
#cgo linux LDFLAGS: -ldl
#include <stdlib.h>
#include "native.h"

// load returns what went wrong, or NULL.
static const char *load(const driver *d, const char *file) {
	void *library = dlopen(file, RTLD_NOW | RTLD_LOCAL);
	if (library && d->load(library)) return NULL;
	const char *message = dlerror();
	return message ? message : "it does not start";
}

static const char *version(const driver *d) { return d->version(); }

static int open_job(const driver *d, job *j) { return (!d->open || d->open(j)) && d->call(j, 0); }

static void close_job(const driver *d, job *j) { if (d->close) d->close(j); }

static int64_t now(void) {
	struct timespec t;
	clock_gettime(CLOCK_MONOTONIC, &t);
	return t.tv_sec * INT64_C(1000000000) + t.tv_nsec;
}

// pass loops and reads the clock here, which leaves out the cost of cgo.
static int64_t pass(const driver *d, const job *j) {
	if (d->before) d->before(j);
	int64_t start = now();
	for (int i = 0; i < j->calls; i++) d->call(j, i * j->width);
	int64_t took = now() - start;
	if (d->after) d->after(j);
	return took;
}
*/
import "C"

import (
	"errors"
	"runtime"
	"time"
	"unsafe"

	"github.com/blendgen/blendgen/bench/internal/scene"
	"github.com/blendgen/blendgen/kernels"
	"github.com/blendgen/blendgen/spec"
)

var drivers = map[*Library]*C.driver{
	Blend2D: &C.blend2d_driver, Pixman: &C.pixman_driver, Libyuv: &C.libyuv_driver, SDL: &C.sdl_driver,
	LLVMpipe: &C.llvmpipe_driver, Libvips: &C.vips_driver, Limit: &C.add_driver,
}

func (l *Library) load() (string, error) {
	name := C.CString(l.File)
	defer C.free(unsafe.Pointer(name))
	runtime.LockOSThread() // dlerror's message belongs to the thread
	defer runtime.UnlockOSThread()
	if message := C.load(drivers[l], name); message != nil {
		return "", errors.New(C.GoString(message))
	}
	return C.GoString(C.version(drivers[l])), nil
}

func (l *Library) bind(s *scene.Scene, op int) (scene.Runner, error) {
	if l != Limit && l.Version == "" {
		return scene.Runner{}, errMissing
	}
	runtime.LockOSThread() // an OpenGL context belongs to the thread
	d, pins := drivers[l], new(pinner)
	j := &C.job{
		dst: pins.row(s.Dst), src: pins.row(s.Src), mask: pins.row(s.Coverage), solid: flag(s.Solid()),
		width: C.int(s.Width), height: C.int(s.Height), calls: C.int(s.Calls),
		op: C.int(op), fade: scene.Fade, avx512: flag(kernels.ISA() == "avx512"),
	}
	switch l {
	case Pixman:
		describeImages(j, s, pins)
	case LLVMpipe:
		describeTargets(j, s, pins)
	case Libvips:
		describeLayers(j, s, pins)
	}
	runner := scene.Runner{
		Pass: func() time.Duration { return time.Duration(C.pass(d, j)) },
		Close: func() {
			C.close_job(d, j)
			pins.Unpin()
			runtime.UnlockOSThread()
		},
	}
	if C.open_job(d, j) == 0 {
		runner.Close()
		return scene.Runner{}, errors.New("cannot do this job here")
	}
	return runner, nil
}

// pinner holds the rows that a library keeps in its images.
type pinner struct{ runtime.Pinner }

func (p *pinner) row(row []byte) *C.uint8_t {
	if row == nil {
		return nil
	}
	p.Pin(&row[0])
	return (*C.uint8_t)(&row[0])
}

func flag(set bool) C.int {
	if set {
		return 1
	}
	return 0
}

// A pixman_format_code_t is the bits in a pixel, the channel order, then the bits in each channel.
var pixmanFormats = map[spec.Format]C.uint32_t{
	spec.A8: 0x08_01_8000, spec.BGRA8: 0x20_02_8888, spec.RGBA8: 0x20_03_8888, spec.BGRA8SRGB: 0x20_0a_8888, spec.RGB10A2: 0x20_03_2aaa,
}

// describeImages makes coverage or the second source pixman's mask. A straight source must be RGBA8,
// and its target BGRA8: pixman has a vector path for that pair, where the source is also its own mask.
func describeImages(j *C.job, s *scene.Scene, pins *pinner) {
	const x8b8g8r8 = 0x20_03_0888
	j.dst_format, j.src_format = pixmanFormats[s.Target], pixmanFormats[s.Source]
	switch {
	case s.Masked:
		j.mask_format = pixmanFormats[spec.A8]
	case s.Src1 != nil:
		j.mask, j.mask_format = pins.row(s.Src1), j.src_format
	case s.Straight:
		j.mask, j.mask_format, j.src_format = j.src, j.src_format, x8b8g8r8
	}
}

// OpenGL's internal format, format and type for each target, and its factors.
var (
	glFormats = map[spec.Format][3]C.uint32_t{
		spec.RGBA8: {0x8058, 0x1908, 0x1401}, spec.RGBA8SRGB: {0x8c43, 0x1908, 0x1401}, spec.R8: {0x8229, 0x1903, 0x1401},
		spec.RGB10A2: {0x8059, 0x1908, 0x8368}, spec.B5G6R5: {0x8d62, 0x1907, 0x8363}, spec.RG11B10F: {0x8c3a, 0x1907, 0x8c3b},
		spec.RGBA16F: {0x881a, 0x1908, 0x140b}, spec.RGBA32F: {0x8814, 0x1908, 0x1406},
	}
	glFactors = map[spec.Blend]C.uint32_t{
		spec.BlendZero: 0, spec.BlendOne: 1, spec.BlendInvSrcColor: 0x301, spec.BlendSrcAlpha: 0x302, spec.BlendInvSrcAlpha: 0x303,
	}
)

// describeTargets takes states that add.
func describeTargets(j *C.job, s *scene.Scene, pins *pinner) {
	j.target_count, j.samples, j.alpha_to_coverage = C.int(len(s.Slots)), C.int(s.Samples), flag(s.AlphaToCoverage)
	for i, t := range s.Slots {
		f, state := glFormats[t.Target], t.State
		j.targets[i] = C.render_target{
			pixels: pins.row(t.Dst), internal_format: f[0], format: f[1], _type: f[2], size: C.uint32_t(t.Target.Size()),
			factors: [4]C.uint32_t{glFactors[state.SrcBlend], glFactors[state.DestBlend], glFactors[state.SrcBlendAlpha], glFactors[state.DestBlendAlpha]},
		}
	}
}

// vipsModes holds values of VipsBlendMode.
var vipsModes = map[spec.Mode]C.int{spec.ModeSourceOver: 2, spec.ModeMultiply: 14, spec.ModeScreen: 15, spec.ModeOverlay: 16}

func describeLayers(j *C.job, s *scene.Scene, pins *pinner) {
	j.layer_count = C.int(len(s.Layers))
	for i, layer := range s.Layers {
		j.layers[i], j.modes[i] = pins.row(s.LayerPix[i]), vipsModes[layer.Mode]
	}
}
