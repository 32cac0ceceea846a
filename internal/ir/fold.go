package ir

// fold returns a simpler value with the same bits as in, or None.
func (b *Builder) fold(in Inst) Value {
	if bits, ok := b.constant(in); ok && in.Op != Join { // a planar program ends in a Join
		return b.Const(in.Type, bits)
	}
	x, y := in.Args[0], in.Args[1]
	switch in.Op {
	case Cast:
		if from := b.insts[x]; from.Op == Cast && b.insts[from.Args[0]].Type == in.Type {
			return from.Args[0]
		}
	case Extract:
		if from := b.insts[x]; from.Op == Join {
			return from.Args[in.Imm]
		}
	case And, Or, Xor:
		return b.foldLogic(in)
	case Merge, Choose, ChooseBytes:
		switch {
		case b.isFull(x) || y == in.Args[2]:
			return y
		case b.is(x, 0):
			return in.Args[2]
		case in.Op != Choose:
			return b.foldMerge(x, y, in.Args[2])
		}
	case IfEqual, IfLess, IfSame, IfBelow:
		if in.Args[2] == in.Args[3] {
			return in.Args[2]
		}
	case Add, Sub, Add16, Sub16, AddSat16, SubSat16:
		if b.is(y, 0) {
			return x
		}
	case MulWord:
		if b.is(y, 0) {
			return y
		}
		if b.is(y, 1) {
			return x
		}
	case Shl, Shr, Sar:
		if in.Imm == 0 {
			return x
		}
	case Swizzle:
		if in.Imm == identity {
			return x
		}
	case AddSat, SubSat, Min, Max, Mul, MulAdd, MulSub, Lerp:
		return b.foldBytes(in)
	case FMul: // x·0 and x+0 stay: they matter for infinities, NaN and −0
		const one = 0x3f800000
		if b.is(y, one) {
			return x
		}
		if b.is(x, one) {
			return y
		}
	}
	return None
}

func (b *Builder) is(v Value, bits uint32) bool {
	return b.insts[v].Op == Const && b.insts[v].Imm == bits
}

func (b *Builder) isFull(v Value) bool { return b.is(v, allBits(b.insts[v].Type)) }

// complements reports whether x + y is 255 in every byte.
func (b *Builder) complements(x, y Value) bool { return b.Not(x) == y }

func (b *Builder) foldLogic(in Inst) Value {
	x, y := in.Args[0], in.Args[1]
	inner := b.insts[x]
	switch {
	case inner.Op == Const && b.insts[y].Op != Const:
		return b.Do(in.Op, y, x)
	case b.is(y, 0) && in.Op == And, b.isFull(y) && in.Op == Or:
		return y
	case b.is(y, 0), b.isFull(y) && in.Op == And:
		return x
	case inner.Op == in.Op && b.insts[y].Op == Const && b.insts[inner.Args[1]].Op == Const:
		return b.Do(in.Op, inner.Args[0], b.Do(in.Op, inner.Args[1], y))
	}
	return None
}

func (b *Builder) foldMerge(mask, set, unset Value) Value {
	switch {
	case b.is(unset, 0):
		return b.Do(And, mask, set)
	case b.isFull(set):
		return b.Do(Or, mask, unset)
	case b.is(set, 0):
		return b.Do(And, b.Not(mask), unset)
	case b.isFull(unset):
		return b.Do(Or, b.Not(mask), set)
	case b.complements(set, unset):
		return b.Do(Xor, mask, unset)
	}
	return None
}

// foldBytes relies on quotients by 255 having no ties: a term that is a whole
// number can be added before or after rounding.
func (b *Builder) foldBytes(in Inst) Value {
	x, y, z, w := in.Args[0], in.Args[1], in.Args[2], in.Args[3]
	switch in.Op {
	case AddSat, Max:
		switch {
		case b.is(y, 0) || b.isFull(x):
			return x
		case b.is(x, 0) || b.isFull(y):
			return y
		}
	case SubSat:
		if b.is(x, 0) || b.is(y, 0) {
			return x
		}
	case Min, Mul:
		switch {
		case b.is(x, 0) || b.isFull(y):
			return x
		case b.is(y, 0) || b.isFull(x):
			return y
		}
	case MulAdd, MulSub:
		whole := func(p, q Value) bool { return b.is(p, 0) || b.is(q, 0) || b.isFull(p) || b.isFull(q) }
		switch {
		case in.Op == MulAdd && (whole(x, y) || whole(z, w)):
			return b.Do(AddSat, b.Do(Mul, x, y), b.Do(Mul, z, w))
		case whole(x, y) || whole(z, w):
			return b.Do(SubSat, b.Do(Mul, x, y), b.Do(Mul, z, w))
		case in.Op == MulAdd:
			if args, ok := b.asLerp(in.Args); ok {
				return b.Do(Lerp, args[:3]...)
			}
		}
	case Lerp:
		switch {
		case b.isFull(z) || x == y:
			return x
		case b.is(x, 0):
			return b.Do(Mul, y, b.Not(z))
		}
	}
	return None
}

// asLerp finds the arguments of a Lerp equal to MulAdd of p. Its weight is
// never a complement, so equal weights get the same value.
func (b *Builder) asLerp(p [4]Value) ([4]Value, bool) {
	for _, i := range [...]int{1, 0} {
		for _, j := range [...]int{3, 2} {
			x, t, y, u := p[i^1], p[i], p[j^1], p[j]
			switch {
			case b.is(y, 0) || b.is(u, 0):
				y, u = b.Const(b.insts[t].Type, 0), b.Not(t)
			case !b.complements(t, u):
				continue
			}
			if b.insts[t].Op == Xor {
				return [4]Value{y, x, u}, true
			}
			return [4]Value{x, y, t}, true
		}
	}
	return p, false
}

// constant computes an instruction whose arguments are all constants. The Go
// back end relies on that, since Go's constant arithmetic is not its run-time
// arithmetic.
func (b *Builder) constant(in Inst) (bits uint32, ok bool) {
	if in.Op == Const || ops[in.Op].stream {
		return 0, false
	}
	var args [4]uint32
	for i, arg := range in.Operands() {
		if b.insts[arg].Op != Const && arg != None {
			return 0, false
		}
		args[i] = b.insts[arg].Imm
	}
	return evaluate(in, args)
}
