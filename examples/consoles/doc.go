// Package consoles holds integer formulas that give the bits of three consoles' blenders,
// and of two loops that image code often has. blendgen writes the rest of the package.
package consoles

// The PlayStation's four modes, which blend a texel only if its top bit is set, and the
// Game Boy Advance's effects, whose k0 and k1 are EVA and EVB, or EVY, at most 16.
//go:generate go tool blendgen -prefix console -format Console=r5g5b5a1 "Average=int(rgb = when(sa == 1, (s + d) >> 1, s); a = sa)" "Add=int(rgb = when(sa == 1, d + s, s); a = sa)" "Subtract=int(rgb = when(sa == 1, max(0, d - s), s); a = sa)" "AddQuarter=int(rgb = when(sa == 1, d + (s >> 2), s); a = sa)" "Alpha=int(rgb = (s*k0 + d*k1) >> 4)" "Brighten=int(rgb = s + ((31 - s)*k0 >> 4))" "Darken=int(rgb = s - (s*k0 >> 4))"

// A translucent polygon on the Nintendo DS, with each channel in a byte of its own.
//go:generate go tool blendgen -format DS=r6x2g6x2b6x2a5x3 "Polygon=int(mixed = (s*(sa + 1) + d*(31 - sa)) >> 5; rgb = when(sa == 0, d, when(da == 0, s, mixed)); a = max(sa, da))"

// Straight alpha, onto an opaque picture and onto one with straight alpha.
//go:generate go tool blendgen -prefix straight "Mix=int((s*sa + d*(255 - sa))/255)" "Over=int(u = sa*255; v = da*(255 - sa); rgb = (s*u + d*v)/(u + v); a = (u + v)/255)"
