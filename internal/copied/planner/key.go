package planner

// StateKey returns a number that valid states share if they differ only in what cannot
// matter. Its bytes are the write mask, the logic op, the color equation and the alpha
// equation. It is 0 if the mask is too high or both enables are set.
func StateKey(s *MergerState) uint64 {
	const valid, blending, logic = 0x10, 0x20, 0x40 // beside the mask
	mask := s.RenderTargetWriteMask
	key := uint64(mask) | valid
	switch {
	case mask > WritesAll || s.BlendEnable && s.LogicOpEnable:
		return 0
	case mask == 0:
		return key
	case s.LogicOpEnable:
		return key | logic | uint64(s.LogicOp)<<8
	case !s.BlendEnable:
		return key
	}
	if mask&writesColor != 0 {
		if key |= uint64(s.BlendOp) << 16; !opOf(s.BlendOp).extreme {
			key |= uint64(s.SrcBlend)<<24 | uint64(s.DestBlend)<<32
		}
	}
	if mask&writesAlpha != 0 {
		if key |= uint64(s.BlendOpAlpha) << 40; !opOf(s.BlendOpAlpha).extreme {
			key |= uint64(factorOf(s.SrcBlendAlpha).inAlpha)<<48 | uint64(factorOf(s.DestBlendAlpha).inAlpha)<<56
		}
	}
	return key | blending
}

// Probe finds a key in a hash table, and returns its slot or else the empty slot where it
// would go. A slot holds an index into keys, or 0 if it is empty. The number of slots
// is a power of two.
func Probe(slots []uint16, keys []uint64, key uint64) *uint16 {
	for at := key * 0x9e3779b97f4a7c15 >> 32 * uint64(len(slots)) >> 32; ; at++ {
		if slot := &slots[at&uint64(len(slots)-1)]; keys[*slot] == key || *slot == 0 {
			return slot
		}
	}
}
