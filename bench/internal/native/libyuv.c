//go:build cgo && unix

#define _GNU_SOURCE
#include <limits.h>
#include <stdlib.h>
#include <string.h>

#include "native.h"

// The numbers in ops.go.
enum { COPY, BLEND, ADD, SUBTRACT, REVERSE_SUBTRACT, MULTIPLY, INTERPOLATE };

typedef int binary(const uint8_t *a, int a_stride, const uint8_t *b, int b_stride,
	uint8_t *dst, int dst_stride, int width, int height);

static binary *ARGBBlend, *ARGBAdd, *ARGBSubtract, *ARGBMultiply;
static int (*ARGBCopy)(const uint8_t *src, int src_stride, uint8_t *dst, int dst_stride, int width, int height);
static int (*ARGBInterpolate)(const uint8_t *a, int a_stride, const uint8_t *b, int b_stride,
	uint8_t *dst, int dst_stride, int width, int height, int b_share);

static int load(void *library) {
	LOAD(ARGBCopy);
	LOAD(ARGBBlend);
	LOAD(ARGBAdd);
	LOAD(ARGBSubtract);
	LOAD(ARGBMultiply);
	LOAD(ARGBInterpolate);
	return 1;
}

// libyuv has no call for its version, which ends the name of its file.
static const char *version(void) {
	static char path[PATH_MAX];
	Dl_info info;
	if (!dladdr((void *)ARGBBlend, &info) || !realpath(info.dli_fname, path)) return "unknown";
	const char *name = strrchr(path, '/') + 1, *suffix = strstr(name, ".so.");
	return suffix ? suffix + strlen(".so.") : name;
}

static int call(const job *j, int x) {
	uint8_t *s = j->src + 4 * x, *d = j->dst + 4 * x;
	int w = j->width, h = j->height, n = 4 * w; // libyuv joins rows that have no gap
	switch (j->op) {
	case COPY: return !ARGBCopy(s, n, d, n, w, h);
	case BLEND: return !ARGBBlend(s, n, d, n, d, n, w, h);
	case ADD: return !ARGBAdd(s, n, d, n, d, n, w, h);
	case SUBTRACT: return !ARGBSubtract(s, n, d, n, d, n, w, h);
	case REVERSE_SUBTRACT: return !ARGBSubtract(d, n, s, n, d, n, w, h);
	case MULTIPLY: return !ARGBMultiply(s, n, d, n, d, n, w, h);
	case INTERPOLATE: return !ARGBInterpolate(d, n, s, n, d, n, w, h, j->fade);
	}
	return 0;
}

const driver libyuv_driver = {.load = load, .version = version, .call = call};
