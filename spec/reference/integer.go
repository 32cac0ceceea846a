package reference

import "github.com/blendgen/blendgen/spec"

// blendIntegers is the arithmetic of UNORM formats of at most 8 bits a channel.
func (b Blender) blendIntegers(s, s1, d Codes, coverage int) Codes {
	in := inputs[int]{
		s: widen(b.Source, s), s1: widen(b.Source, s1), d: widen(b.Target, d),
		one: 255, least: func(a, b int) int { return min(a, b) },
	}
	for c, k := range b.Factor {
		in.k[c] = int(encodeChannel(spec.Channel{Width: 8, Kind: spec.KindUnorm}, k))
	}

	var out Codes
	for c, ch := range b.Target.Info().Channels {
		r := in.s[c]
		if e := b.equation(c); b.State.BlendEnable {
			switch e.Op.Info().Combiner {
			case spec.CombineMin:
				r = min(in.s[c], in.d[c])
			case spec.CombineMax:
				r = max(in.s[c], in.d[c])
			default:
				r = min(divide(max(in.weighted(e, c), 0), 255), 255)
			}
		}
		r = divide(r*coverage+in.d[c]*(255-coverage), 255)
		out[c] = uint32(divide(r*int(ones(ch.Width)), 255))
	}
	return out
}

// widen scales each channel to 8 bits.
func widen(f spec.Format, codes Codes) [4]int {
	wide := [4]int{spec.Alpha: 255}
	for c, ch := range f.Info().Channels {
		if ch.Kind != spec.KindNone {
			wide[c] = divide(int(codes[c])*255, int(ones(ch.Width)))
		}
	}
	return wide
}

// divide rounds to nearest. Every divisor here is odd, so there are no ties.
func divide(n, by int) int { return (2*n + by) / (2 * by) }
