//go:build cgo && unix

// The limit: a saturating add, which loads and stores what a blend must and
// computes next to nothing.

#include "native.h"

static void add_bytes(uint8_t *restrict d, const uint8_t *restrict s, size_t n) {
	for (size_t i = 0; i < n; i++) {
		uint8_t room = 255 - d[i];
		d[i] += s[i] < room ? s[i] : room;
	}
}

#if defined(__x86_64__)
#include <immintrin.h>

#define ADD(name, feature, vector, bits) \
	__attribute__((target(feature))) static void name(uint8_t *d, const uint8_t *s, size_t n) { \
		size_t whole = n - n % sizeof(vector); \
		_Pragma("GCC unroll 4") for (size_t i = 0; i < whole; i += sizeof(vector)) { \
			vector a = _mm##bits##_loadu_si##bits((const vector *)(d + i)); \
			vector b = _mm##bits##_loadu_si##bits((const vector *)(s + i)); \
			_mm##bits##_storeu_si##bits((vector *)(d + i), _mm##bits##_adds_epu8(a, b)); \
		} \
		add_bytes(d + whole, s + whole, n - whole); \
	}

ADD(add_avx2, "avx2", __m256i, 256)
ADD(add_avx512, "avx512bw", __m512i, 512)
#endif

static int call(const job *j, int x) {
	void (*add)(uint8_t *, const uint8_t *, size_t) = add_bytes; // the compiler vectorises it
#if defined(__x86_64__)
	if (__builtin_cpu_supports("avx2")) add = add_avx2;
	if (j->avx512) add = add_avx512;
#endif
	add(j->dst + 4 * x, j->src + 4 * x, (size_t)4 * j->width * j->height);
	return 1;
}

const driver add_driver = {.call = call};
