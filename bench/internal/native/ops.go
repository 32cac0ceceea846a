package native

// These give each library's number for the presets and modes that it has.
var (
	// BLCompOp. Its LinearBurn and Minus are other functions than the modes of those names.
	blend2DOps = map[string]int{
		"SourceOver": 0, "Copy": 1, "SourceIn": 2, "SourceOut": 3, "SourceAtop": 4, "DestinationOver": 5,
		"DestinationIn": 7, "DestinationOut": 8, "DestinationAtop": 9, "Xor": 10, "Clear": 11, "Plus": 12,
		"Modulate": 14, "Multiply": 15, "Screen": 16, "Overlay": 17, "Darken": 18, "Lighten": 19,
		"ColorDodge": 20, "ColorBurn": 21, "LinearLight": 23, "PinLight": 24, "HardLight": 25, "SoftLight": 26,
		"Difference": 27, "Exclusion": 28,
	}

	// pixman_op_t. Its OVER takes straight alpha and subpixel coverage through a mask.
	pixmanOps = map[string]int{
		"Clear": 0, "Copy": 1, "SourceOver": 3, "StraightOver": 3, "SubpixelFill": 3, "DestinationOver": 4,
		"SourceIn": 5, "DestinationIn": 6, "SourceOut": 7, "DestinationOut": 8, "SourceAtop": 9, "DestinationAtop": 10,
		"Xor": 11, "Plus": 12, "Multiply": 0x30, "Screen": 0x31, "Overlay": 0x32, "Darken": 0x33, "Lighten": 0x34,
		"ColorDodge": 0x35, "ColorBurn": 0x36, "HardLight": 0x37, "SoftLight": 0x38, "Difference": 0x39, "Exclusion": 0x3a,
		"Hue": 0x3b, "Saturation": 0x3c, "Color": 0x3d, "Luminosity": 0x3e,
	}

	// The functions in libyuv.c. Its SourceOver sets alpha to 255.
	libyuvOps = map[string]int{"Copy": 0, "SourceOver": 1, "Plus": 2, "Subtract": 3, "ReverseSubtract": 4, "Modulate": 5, "CrossFade": 6}

	// SDL_BlendMode.
	sdlOps = map[string]int{"Copy": 0, "StraightOver": 1, "sdl.ADD": 2, "sdl.MOD": 4, "sdl.MUL": 8, "SourceOver": 0x10}
)
