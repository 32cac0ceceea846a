//go:build cgo && unix

#include <stdbool.h>
#include <stdio.h>

#include "native.h"

// Of SDL's pixel orders, this one has the most vector blitters.
enum { SDL_PIXELFORMAT_ARGB8888 = 0x16362004 };

typedef struct { int x, y, width, height; } rect;

static int (*SDL_GetVersion)(void);
static void *(*SDL_CreateSurfaceFrom)(int width, int height, uint32_t format, void *pixels, int pitch);
static bool (*SDL_SetSurfaceBlendMode)(void *surface, uint32_t mode);
static bool (*SDL_BlitSurfaceUnchecked)(void *src, const rect *, void *dst, const rect *);
static void (*SDL_DestroySurface)(void *surface);

static int load(void *library) {
	LOAD(SDL_GetVersion);
	LOAD(SDL_CreateSurfaceFrom);
	LOAD(SDL_SetSurfaceBlendMode);
	LOAD(SDL_BlitSurfaceUnchecked);
	LOAD(SDL_DestroySurface);
	return 1;
}

static const char *version(void) {
	static char text[40];
	int v = SDL_GetVersion();
	snprintf(text, sizeof text, "%d.%d.%d", v / 1000000, v / 1000 % 1000, v % 1000);
	return text;
}

static int open_surfaces(job *j) {
	int width = j->width * j->calls;
	j->dst_image = SDL_CreateSurfaceFrom(width, j->height, SDL_PIXELFORMAT_ARGB8888, j->dst, 4 * width);
	j->src_image = SDL_CreateSurfaceFrom(width, j->height, SDL_PIXELFORMAT_ARGB8888, j->src, 4 * width);
	return j->dst_image && j->src_image && SDL_SetSurfaceBlendMode(j->src_image, j->op);
}

static int call(const job *j, int x) {
	rect r = {x, 0, j->width, j->height};
	return SDL_BlitSurfaceUnchecked(j->src_image, &r, j->dst_image, &r);
}

static void close_surfaces(job *j) {
	SDL_DestroySurface(j->dst_image);
	SDL_DestroySurface(j->src_image);
}

const driver sdl_driver = {load, version, open_surfaces, call, close_surfaces};
