#include "textflag.h"

// RET is spelt alike on every architecture.

// func empty(dst, src unsafe.Pointer, n int)
TEXT ·empty(SB), NOSPLIT, $0
	RET
