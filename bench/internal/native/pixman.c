//go:build cgo && unix

#include "native.h"

typedef struct { uint16_t red, green, blue, alpha; } color;

static const char *(*pixman_version_string)(void);
static void *(*pixman_image_create_bits)(uint32_t format, int width, int height, void *bits, int stride);
static void *(*pixman_image_create_solid_fill)(const color *);
static void (*pixman_image_set_component_alpha)(void *image, int enable);
static int (*pixman_image_unref)(void *image);
static void (*pixman_image_composite32)(int op, void *src, void *mask, void *dst,
	int src_x, int src_y, int mask_x, int mask_y, int dst_x, int dst_y, int width, int height);

static int load(void *library) {
	LOAD(pixman_version_string);
	LOAD(pixman_image_create_bits);
	LOAD(pixman_image_create_solid_fill);
	LOAD(pixman_image_set_component_alpha);
	LOAD(pixman_image_unref);
	LOAD(pixman_image_composite32);
	return 1;
}

static const char *version(void) { return pixman_version_string(); }

static void *image(const job *j, uint32_t format, uint8_t *bits) {
	int width = j->width * j->calls, bytes = (format >> 24) / 8;
	return pixman_image_create_bits(format, width, j->height, bits, width * bytes);
}

static int open_images(job *j) {
	j->dst_image = image(j, j->dst_format, j->dst);
	if (j->solid) {
		color c = {257 * j->src[2], 257 * j->src[1], 257 * j->src[0], 257 * j->src[3]};
		j->src_image = pixman_image_create_solid_fill(&c);
	} else {
		j->src_image = image(j, j->src_format, j->src);
	}
	if (j->mask) {
		if (!(j->mask_image = image(j, j->mask_format, j->mask))) return 0;
		// A solid colour through a mask in the target's format is subpixel text.
		pixman_image_set_component_alpha(j->mask_image, j->solid && j->mask_format == j->dst_format);
	}
	return j->dst_image && j->src_image;
}

static int call(const job *j, int x) {
	pixman_image_composite32(j->op, j->src_image, j->mask_image, j->dst_image, x, 0, x, 0, x, 0, j->width, j->height);
	return 1;
}

static void close_images(job *j) {
	if (j->dst_image) pixman_image_unref(j->dst_image);
	if (j->src_image) pixman_image_unref(j->src_image);
	if (j->mask_image) pixman_image_unref(j->mask_image);
}

const driver pixman_driver = {load, version, open_images, call, close_images};
