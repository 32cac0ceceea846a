#ifndef NATIVE_H
#define NATIVE_H

#include <dlfcn.h>
#include <stdint.h>
#include <time.h>

// A render target of llvmpipe, in OpenGL's numbers. Its samples lie in planes.
typedef struct {
	uint8_t *pixels;
	uint32_t internal_format, format, type, size;
	uint32_t factors[4]; // as glBlendFuncSeparate takes them
} render_target;

enum { MAX_TARGETS = 2, MAX_LAYERS = 8 };

// A job is a scene, of 4-byte pixels unless it has targets. Call i blends
// width×height pixels at x = i·width of an image that is calls·width wide.
typedef struct {
	uint8_t *dst, *src, *mask;
	int width, height, calls;
	int op, solid;
	uint32_t dst_format, src_format, mask_format; // pixman's codes
	int fade;
	int avx512; // blendgen is using it, so Blend2D and the add may

	render_target targets[MAX_TARGETS];
	int target_count, samples, alpha_to_coverage;

	uint8_t *layers[MAX_LAYERS];
	int modes[MAX_LAYERS], layer_count;

	void *dst_image, *src_image, *mask_image;
} job;

// A driver runs one library. The libraries are loaded at run time and their
// few functions declared here, so that building needs none of them.
typedef struct {
	int (*load)(void *library); // like open and call, returns 0 on failure
	const char *(*version)(void);
	int (*open)(job *);
	int (*call)(const job *, int x);
	void (*close)(job *);

	// A library that keeps the target in memory of its own copies it in and out, outside the clock.
	void (*before)(const job *), (*after)(const job *);
} driver;

extern const driver pixman_driver, libyuv_driver, sdl_driver, blend2d_driver, llvmpipe_driver, vips_driver, add_driver;

#define LOAD(name) \
	if (!(*(void **)&name = dlsym(library, #name))) return 0

#endif
