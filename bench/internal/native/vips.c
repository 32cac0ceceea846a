//go:build cgo && unix

#include <stddef.h>

#include "native.h"

enum { FORMAT_UCHAR = 0, INTERPRETATION_SRGB = 22 };

// Those that return an int return 0 on success. A NULL ends a list of options.
static int (*vips_init)(const char *program);
static const char *(*vips_version_string)(void);
static void (*vips_concurrency_set)(int threads);
static void (*vips_cache_set_max)(int operations);
static void *(*vips_image_new_from_memory)(const void *pixels, size_t size, int width, int height, int bands, int format);
static int (*vips_copy)(void *in, void **out, ...);
static int (*vips_composite)(void **in, void **out, int n, const int *modes, ...);
static int (*vips_image_write)(void *in, void *out);
static void (*g_object_unref)(void *);

static int load(void *library) {
	LOAD(vips_init);
	LOAD(vips_version_string);
	LOAD(vips_concurrency_set);
	LOAD(vips_cache_set_max);
	LOAD(vips_image_new_from_memory);
	LOAD(vips_copy);
	LOAD(vips_composite);
	LOAD(vips_image_write);
	LOAD(g_object_unref);
	if (vips_init("bench")) return 0;
	vips_concurrency_set(1);
	vips_cache_set_max(0);
	return 1;
}

static const char *version(void) { return vips_version_string(); }

static void *wrap(const job *j, const uint8_t *pixels) {
	return vips_image_new_from_memory(pixels, (size_t)4 * j->width * j->height, j->width, j->height, 4, FORMAT_UCHAR);
}

// All layers go through one operation, which is the way that libvips is made for. Its
// images are lazy and copy no pixels, so building them takes no time to speak of.
static int call(const job *j, int x) {
	void *in[1 + MAX_LAYERS] = {0}, *flat = NULL, *out = wrap(j, j->dst);
	int ok = 1;
	for (int i = 0; i <= j->layer_count; i++) {
		void *bands = wrap(j, i ? j->layers[i - 1] : j->dst);
		ok = ok && !vips_copy(bands, &in[i], "interpretation", INTERPRETATION_SRGB, NULL);
		g_object_unref(bands);
	}
	ok = ok && !vips_composite(in, &flat, 1 + j->layer_count, j->modes, NULL) && !vips_image_write(flat, out);
	g_object_unref(out);
	if (flat) g_object_unref(flat);
	for (int i = 0; i <= j->layer_count && in[i]; i++) g_object_unref(in[i]);
	return ok;
}

const driver vips_driver = {.load = load, .version = version, .call = call};
