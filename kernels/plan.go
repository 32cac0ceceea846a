package kernels

import (
	"unsafe"

	"github.com/blendgen/blendgen/internal/control"
	"github.com/blendgen/blendgen/kernels/internal/stage"
	"github.com/blendgen/blendgen/spec"
)

// planKind names the family of kernels that does a plan's blending.
type planKind uint8

const (
	idle          planKind = iota // nothing is written
	table                         // integer arithmetic on vector units
	monomorphized                 // integer arithmetic without them
	floating                      // float arithmetic
	storing                       // blending off, in float arithmetic
	copying                       // blending off, between equal blendable formats
	logical                       // a UINT target
)

// plan is how a state runs on the kernels of package stage.
type plan struct {
	kind      planKind
	direct    planKind // kind, unless a format needs staging
	key       control.Key
	readsSrc1 bool

	dstSize, srcSize int
	workSize         int         // bytes in a source pixel as the kernel takes it
	decodeSource     control.Key // converts to that, or 0
	decodeTarget     control.Key // widens the target to RGBA8, or 0
	store            control.Key // for the kernel that takes mask

	// Of these, only what the kind needs is filled in.
	rows  [2][2]spec.Operand
	table control.Table
	mask  control.Mask
	mono  monoPlan
	logic control.Logic
	float control.Float
}

// init plans a canonical state.
func (p *plan) init(s spec.RenderTargetBlendDesc, target, source spec.Format, k [4]float32) {
	*p = plan{readsSrc1: s.UsesSrc1(), dstSize: target.Size(), srcSize: source.Size()}
	p.mask.Keep = control.Keep(target, s.RenderTargetWriteMask)
	work := source
	switch {
	case p.mask.Keep == control.Keep(target, 0):
	case !s.BlendEnable && source == target:
		op := spec.LogicOpCopy
		if s.LogicOpEnable {
			op = s.LogicOp
		}
		if p.kind = logical; target.Blendable() {
			p.kind, p.store = copying, control.PairKey(target, target)
		}
		p.key, p.logic = control.LogicKey(target), control.NewLogic(op, target, s.RenderTargetWriteMask)
	case spec.IntegerArithmetic(target, source):
		work = p.initInteger(s, target, k)
	case !s.BlendEnable:
		p.kind, p.store, work = storing, control.PairKey(target, spec.RGBA32F), spec.RGBA32F
	default:
		general := p.readsSrc1 || !s.BlendOp.UsesFactors() || !s.BlendOpAlpha.UsesFactors()
		p.kind, p.key, work = floating, control.FloatKey(target, general), spec.RGBA32F
		p.float = control.NewFloat(s, k, target)
	}
	if p.workSize = work.Size(); work != source {
		p.decodeSource = control.PairKey(work, source)
	} else if p.decodeTarget == 0 {
		p.direct = p.kind
	}
}

// run blends n pixels, at most stage.Chunk. coverage is nil if v has none.
func (p *plan) run(dst, src, src1, coverage unsafe.Pointer, n int, v control.Variant) {
	switch {
	case v <= control.Masked && p.decodeSource == 0 && !p.stagesTarget(coverage):
		p.apply(dst, src, src1, coverage, n)
	case n <= 4*shortChunk:
		p.runShort(dst, src, src1, coverage, n, v)
	default:
		p.runLong(dst, src, src1, coverage, n, v)
	}
}

// operandRows holds a row for each [spec.Operand] from OperandZero to OperandSrc1.
type operandRows [4]unsafe.Pointer

// apply runs the plan's kernel on rows that are in the form it takes.
func (p *plan) apply(dst, src, src1, coverage unsafe.Pointer, n int) {
	key, store := p.key, p.store
	if coverage != nil {
		key, store = key.Covered(), store.Covered()
	}
	if !p.readsSrc1 {
		src1 = src // a general kernel loads it all the same
	}
	switch {
	case p.kind == table:
		rows := operandRows{src, src, dst, src1}
		stage.Table(key, dst, src, rows[p.rows[0][0]&3], rows[p.rows[0][1]&3], rows[p.rows[1][0]&3], rows[p.rows[1][1]&3], coverage, unsafe.Pointer(&p.table), n)
	case p.kind == floating:
		stage.Float(key, dst, src, src1, coverage, unsafe.Pointer(&p.float), n)
	case p.kind == monomorphized:
		p.mono.apply(dst, src, src1, n)
	case p.kind == storing, p.kind == copying && coverage != nil:
		stage.Store(store, dst, src, coverage, unsafe.Pointer(&p.mask), n)
	case p.kind != idle:
		stage.Logic(key, dst, src, coverage, unsafe.Pointer(&p.logic), n)
	}
}
