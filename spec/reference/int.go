package reference

import (
	"math"

	"github.com/blendgen/blendgen/internal/formula"
	"github.com/blendgen/blendgen/spec"
)

// IntBlender applies an integer formula to pixels. It shares only the parser with
// the generator, and is safe for concurrent use.
type IntBlender struct {
	results        [4]*formula.Expr
	target, source spec.Format
}

// NewIntBlender returns the IntBlender of int(body) for a pair of formats. The
// channels in keep are left unwritten.
func NewIntBlender(body string, keep spec.ColorWriteEnable, target, source spec.Format) (*IntBlender, error) {
	f, err := formula.ParseInt(body, keep)
	if err != nil {
		return nil, err
	}
	if err := f.ValidateFormats(target, source); err != nil {
		return nil, err
	}
	return &IntBlender{f.Results, target, source}, nil
}

// Row blends each pixel of src onto the pixel of dst at the same index. k holds k0
// to k3. coverage has a byte for each pixel, or is nil for full coverage.
func (b *IntBlender) Row(dst, src []byte, k [4]uint8, coverage []byte) {
	for i := range len(dst) / b.target.Size() {
		c := byte(255)
		if coverage != nil {
			c = coverage[i]
		}
		b.Pixel(dst[i*b.target.Size():], src[i*b.source.Size():], k, c)
	}
}

// Pixel blends the first pixel of src onto the first pixel of dst.
func (b *IntBlender) Pixel(dst, src []byte, k [4]uint8, coverage byte) {
	if coverage == 0 {
		return
	}
	codes := Unpack(b.target, dst)
	v := variables{k: k, coverage: int64(coverage), locals: map[string]int64{}}
	v.s, v.smax = integers(b.source, Unpack(b.source, src))
	v.d, v.dmax = integers(b.target, codes)
	for c, e := range b.results {
		if e != nil && b.target.Info().Channels[c].Kind != spec.KindNone {
			clear(v.locals)
			codes[c] = uint32(min(max(v.evaluate(e, c), 0), v.dmax[c]))
		}
	}
	Pack(b.target, dst, codes)
}

// integers returns each channel's code and its greatest one, also for those that f lacks.
func integers(f spec.Format, codes Codes) (values, greatest [4]int64) {
	values[spec.Alpha] = math.MaxUint8
	for c, ch := range f.Info().Channels {
		if greatest[c] = math.MaxUint8; ch.Kind != spec.KindNone {
			values[c], greatest[c] = int64(codes[c]), int64(ones(ch.Width))
		}
	}
	return values, greatest
}

// variables is what a formula can name.
type variables struct {
	s, d, smax, dmax [4]int64
	k                [4]uint8
	coverage         int64
	locals           map[string]int64 // those that this channel has needed so far
}

// evaluate returns the value of e in channel c.
func (v *variables) evaluate(e *formula.Expr, c int) int64 {
	if known, ok := v.locals[e.Name]; ok {
		return known
	}
	var args [3]int64
	for i, arg := range e.Args {
		args[i] = v.evaluate(arg, c)
	}
	switch e.Op {
	case formula.Number:
		return e.Value.Num().Int64()
	case formula.Local:
		v.locals[e.Name] = args[0]
		return args[0]
	case formula.S:
		return v.s[c]
	case formula.D:
		return v.d[c]
	case formula.SMax:
		return v.smax[c]
	case formula.DMax:
		return v.dmax[c]
	case formula.SR, formula.SG, formula.SB, formula.SA:
		return v.s[e.Op-formula.SR]
	case formula.DR, formula.DG, formula.DB, formula.DA:
		return v.d[e.Op-formula.DR]
	case formula.K0, formula.K1, formula.K2, formula.K3:
		return int64(v.k[e.Op-formula.K0])
	case formula.Coverage:
		return v.coverage
	case formula.When:
		return args[2-args[0]]
	}
	return operate(e.Op, args[0], args[1])
}

// operate applies an operator or a function. A comparison gives 1 if it holds, and otherwise 0.
func operate(op formula.Op, x, y int64) int64 {
	switch op {
	case formula.Neg:
		return -x
	case formula.Abs:
		return max(x, -x)
	case formula.Min:
		return min(x, y)
	case formula.Max:
		return max(x, y)
	case formula.Add:
		return x + y
	case formula.Sub:
		return x - y
	case formula.Mul:
		return x * y
	case formula.Div:
		if y == 0 {
			return 0
		}
		return x / y
	case formula.Shl:
		return x << y
	case formula.Shr:
		return x >> y
	case formula.And:
		return x & y
	case formula.Or:
		return x | y
	case formula.Xor:
		return x ^ y
	case formula.AndNot:
		return x &^ y
	}
	if [...]bool{
		formula.Less: x < y, formula.LessEqual: x <= y, formula.Greater: x > y,
		formula.GreaterEqual: x >= y, formula.Equal: x == y, formula.NotEqual: x != y,
	}[op] {
		return 1
	}
	return 0
}
