//go:build cgo && unix

// Mesa's llvmpipe, through OSMesa and OpenGL 4.5. Its blend stage cannot be called
// alone, so a call is a whole draw: one quad over the target, with a trivial shader.

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "native.h"

enum {
	OSMESA_DEPTH_BITS = 0x30, OSMESA_PROFILE = 0x33, OSMESA_CORE_PROFILE = 0x34, OSMESA_MAJOR = 0x36, OSMESA_MINOR = 0x37,
	TRIANGLE_STRIP = 5, BLEND = 0x0be2, TEXTURE_2D = 0x0de1, UNSIGNED_BYTE = 0x1401, RENDERER = 0x1f01, VERSION = 0x1f02,
	SAMPLE_ALPHA_TO_COVERAGE = 0x809e, FRAGMENT_SHADER = 0x8b30, VERTEX_SHADER = 0x8b31, COLOR_ATTACHMENT0 = 0x8ce0,
	FRAMEBUFFER = 0x8d40, FRAMEBUFFER_SRGB = 0x8db9, SAMPLE_MASK = 0x8e51, TEXTURE_2D_MULTISAMPLE = 0x9100,
};

typedef uint32_t name;

static void *(*OSMesaCreateContextAttribs)(const int *attributes, void *shared);
static uint8_t (*OSMesaMakeCurrent)(void *context, void *pixels, name type, int width, int height);
static void (*OSMesaDestroyContext)(void *context);
static void *(*OSMesaGetProcAddress)(const char *);

#define FUNCTIONS(F) \
	F(const char *, glGetString, name) \
	F(name, glGetError, void) \
	F(void, glEnable, name) \
	F(void, glDisable, name) \
	F(void, glFinish, void) \
	F(void, glViewport, int x, int y, int width, int height) \
	F(void, glDrawArrays, name mode, int first, int count) \
	F(void, glCreateVertexArrays, int n, name *) \
	F(void, glBindVertexArray, name) \
	F(name, glCreateShader, name kind) \
	F(void, glShaderSource, name, int n, const char *const *texts, const int *lengths) \
	F(void, glCompileShader, name) \
	F(name, glCreateProgram, void) \
	F(void, glAttachShader, name program, name shader) \
	F(void, glLinkProgram, name) \
	F(void, glUseProgram, name) \
	F(void, glUniform1i, int location, int value) \
	F(void, glCreateTextures, name kind, int n, name *) \
	F(void, glTextureStorage2D, name, int levels, name format, int width, int height) \
	F(void, glTextureStorage2DMultisample, name, int samples, name format, int width, int height, uint8_t fixed) \
	F(void, glTextureSubImage2D, name, int level, int x, int y, int width, int height, name format, name type, const void *) \
	F(void, glGetTextureImage, name, int level, name format, name type, int size, void *) \
	F(void, glBindTextureUnit, name unit, name texture) \
	F(void, glCreateFramebuffers, int n, name *) \
	F(void, glNamedFramebufferTexture, name, name attachment, name texture, int level) \
	F(void, glNamedFramebufferDrawBuffers, name, int n, const name *attachments) \
	F(void, glBindFramebuffer, name kind, name) \
	F(void, glBlendFuncSeparatei, name slot, name src, name dest, name src_alpha, name dest_alpha) \
	F(void, glSampleMaski, name word, name mask)

#define DECLARE(result, function, ...) static result (*function)(__VA_ARGS__);
#define FIND(result, function, ...) \
	if (!(*(void **)&function = OSMesaGetProcAddress(#function))) return 0;
FUNCTIONS(DECLARE)

// The first is shade in scene/content.go. The others move one sample from and to a plain texture.
static const char
	shade_text[] = "layout(location = 0) out vec4 first; layout(location = 1) out vec4 second;"
		"void main() { vec2 p = gl_FragCoord.xy; first = second = vec4(p/256, 1 - p.x/256, fract((p.x + p.y)/4 + 0.1875)); }",
	put_text[] = "uniform sampler2D plane; out vec4 color; void main() { color = texelFetch(plane, ivec2(gl_FragCoord.xy), 0); }",
	get_text[] = "uniform sampler2DMS target; layout(location = 0) uniform int index; out vec4 color;"
		"void main() { color = texelFetch(target, ivec2(gl_FragCoord.xy), index); }",
	corner_text[] = "void main() { gl_Position = vec4(gl_VertexID % 2 * 2 - 1, gl_VertexID / 2 * 2 - 1, 0, 1); }";

// The objects of a job, which end with its context. A job with several samples has one target.
typedef struct {
	void *context;
	name plain[MAX_TARGETS], multisampled; // textures
	name plain_frame, multisampled_frame;
	name shade, put, get; // programs
} objects;

static void *new_context(void) {
	static uint32_t window; // never drawn to
	const int attributes[] = {OSMESA_DEPTH_BITS, 0, OSMESA_PROFILE, OSMESA_CORE_PROFILE, OSMESA_MAJOR, 4, OSMESA_MINOR, 5, 0};
	void *context = OSMesaCreateContextAttribs(attributes, NULL);
	return context && OSMesaMakeCurrent(context, &window, UNSIGNED_BYTE, 1, 1) ? context : NULL;
}

static void end_context(void *context) {
	OSMesaMakeCurrent(NULL, NULL, 0, 0, 0);
	OSMesaDestroyContext(context);
}

static char version_text[200];

static int load(void *library) {
	LOAD(OSMesaCreateContextAttribs);
	LOAD(OSMesaMakeCurrent);
	LOAD(OSMesaDestroyContext);
	LOAD(OSMesaGetProcAddress);
	FUNCTIONS(FIND)
	setenv("GALLIUM_DRIVER", "llvmpipe", 1);
	setenv("LP_NUM_THREADS", "0", 1); // it draws on the caller's thread
	setenv("LP_NATIVE_VECTOR_WIDTH", "256", 1);
	setenv("MESA_SHADER_CACHE_DISABLE", "true", 1);
	void *context = new_context();
	if (!context) return 0;
	const char *gl = glGetString(VERSION), *mesa = strstr(gl, "Mesa");
	snprintf(version_text, sizeof version_text, "%s %s", mesa ? mesa : gl, glGetString(RENDERER) + strlen("llvmpipe "));
	end_context(context);
	return 1;
}

static const char *version(void) { return version_text; }

static name program(const char *fragment_text) {
	name p = glCreateProgram();
	for (int i = 0; i < 2; i++) {
		name shader = glCreateShader(i ? FRAGMENT_SHADER : VERTEX_SHADER);
		glShaderSource(shader, 2, (const char *[]){"#version 450\n", i ? fragment_text : corner_text}, NULL);
		glCompileShader(shader);
		glAttachShader(p, shader);
	}
	glLinkProgram(p);
	return p;
}

static name framebuffer(int n, const name *textures) {
	const name attachments[MAX_TARGETS] = {COLOR_ATTACHMENT0, COLOR_ATTACHMENT0 + 1};
	name frame;
	glCreateFramebuffers(1, &frame);
	for (int i = 0; i < n; i++) glNamedFramebufferTexture(frame, attachments[i], textures[i], 0);
	glNamedFramebufferDrawBuffers(frame, n, attachments);
	return frame;
}

static int plane_size(const job *j, const render_target *t) { return j->width * j->height * t->size; }

static void prepare_copy(name program, name from_texture, name to_frame) {
	glDisable(BLEND);
	glDisable(SAMPLE_ALPHA_TO_COVERAGE);
	glUseProgram(program);
	glBindTextureUnit(0, from_texture);
	glBindFramebuffer(FRAMEBUFFER, to_frame);
}

static int draw(const job *j, int x) {
	glDrawArrays(TRIANGLE_STRIP, 0, 4);
	glFinish();
	return 1;
}

// upload also sets the state of the timed draw.
static void upload(const job *j) {
	const objects *o = j->dst_image;
	glEnable(SAMPLE_MASK);
	for (int i = 0; i < j->target_count; i++) {
		const render_target *t = &j->targets[i];
		for (int s = 0; s < j->samples; s++) {
			glTextureSubImage2D(o->plain[i], 0, 0, 0, j->width, j->height, t->format, t->type, t->pixels + s * plane_size(j, t));
			if (j->samples == 1) break;
			prepare_copy(o->put, o->plain[i], o->multisampled_frame);
			glSampleMaski(0, 1 << s);
			draw(j, 0);
		}
	}
	glDisable(SAMPLE_MASK);
	glEnable(BLEND);
	if (j->alpha_to_coverage) glEnable(SAMPLE_ALPHA_TO_COVERAGE);
	glUseProgram(o->shade);
	glBindFramebuffer(FRAMEBUFFER, j->samples > 1 ? o->multisampled_frame : o->plain_frame);
	glFinish();
}

static void download(const job *j) {
	const objects *o = j->dst_image;
	for (int i = 0; i < j->target_count; i++) {
		const render_target *t = &j->targets[i];
		for (int s = 0; s < j->samples; s++) {
			if (j->samples > 1) {
				prepare_copy(o->get, o->multisampled, o->plain_frame);
				glUniform1i(0, s);
				draw(j, 0);
			}
			glGetTextureImage(o->plain[i], 0, t->format, t->type, plane_size(j, t), t->pixels + s * plane_size(j, t));
		}
	}
}

static int open_objects(job *j) {
	objects *o = j->dst_image = calloc(1, sizeof(objects));
	if (!o || !(o->context = new_context())) return 0;
	name no_vertices;
	glCreateVertexArrays(1, &no_vertices);
	glBindVertexArray(no_vertices);
	glViewport(0, 0, j->width, j->height);
	glEnable(FRAMEBUFFER_SRGB);
	glCreateTextures(TEXTURE_2D, j->target_count, o->plain);
	for (int i = 0; i < j->target_count; i++) {
		const render_target *t = &j->targets[i];
		glTextureStorage2D(o->plain[i], 1, t->internal_format, j->width, j->height);
		glBlendFuncSeparatei(i, t->factors[0], t->factors[1], t->factors[2], t->factors[3]);
	}
	o->plain_frame = framebuffer(j->target_count, o->plain);
	o->shade = program(shade_text);
	if (j->samples > 1) {
		glCreateTextures(TEXTURE_2D_MULTISAMPLE, 1, &o->multisampled);
		glTextureStorage2DMultisample(o->multisampled, j->samples, j->targets[0].internal_format, j->width, j->height, 1);
		o->multisampled_frame = framebuffer(1, &o->multisampled);
		o->put = program(put_text);
		o->get = program(get_text);
	}
	upload(j);
	return !glGetError();
}

static void close_objects(job *j) {
	objects *o = j->dst_image;
	if (o && o->context) end_context(o->context);
	free(o);
}

const driver llvmpipe_driver = {load, version, open_objects, draw, close_objects, upload, download};
