package mach

import (
	"errors"
	"maps"
	"slices"
)

// Target is what the allocator needs from a back end.
type Target interface {
	Move(to, from int)
	Spill(slot, from int)
	Reload(to, slot int)
}

// ErrRegisters says that a program needs more registers than the machine has.
var ErrRegisters = errors.New("too few registers")

// Steps is allocated code.
type Steps []func()

// Emit emits it.
func (s Steps) Emit() {
	for _, emit := range s {
		emit()
	}
}

// Loop is the code of a loop, and what it needs.
type Loop struct {
	Setup, Body Steps
	Slots       int   // vector-sized stack slots that it needs
	Free        []int // registers that hold nothing between passes of the body
	Used        int   // how many of those, from the first, the body uses
}

// Allocate hoists what does not vary out of the loop and assigns the physical
// registers from first up to end. Hoisted values keep a register while there are
// enough; the rest, and whatever else does not fit, are fetched where they are used.
// A body of more than unscheduled instructions is scheduled first.
func (c *Code) Allocate(t Target, first, end, unscheduled int) (Loop, error) {
	var registers []int
	for r := first; r < end; r++ {
		registers = append(registers, r)
	}
	setup, body := c.split()
	if len(registers) < widest(slices.Concat(setup, body)) {
		return Loop{}, ErrRegisters
	}
	if len(body) > unscheduled {
		body = c.schedule(body, len(registers)*5/8)
	}
	kept, fetched := c.invariants(body, len(registers))
	a := &allocator{code: c, target: t, registers: registers, at: map[Reg]int{}, slot: map[Reg]int{}, fixed: c.fixed(body)}

	// The setup ends by saving what the body fetches and loading what it keeps.
	for _, r := range fetched {
		if !c.reloadable(r) {
			setup = append(setup, &Inst{Uses: []Reg{r}, Emit: func(regs []int) { t.Spill(a.slot[r], regs[0]) }})
		}
	}
	setup = append(setup, &Inst{Uses: kept, Emit: func([]int) {}})
	var loop Loop
	a.keep = kept
	loop.Setup = a.run(setup)
	for _, r := range fetched {
		if !c.reloadable(r) {
			a.slotOf(r)
		}
	}

	a.registers = slices.DeleteFunc(slices.Clone(registers), func(phys int) bool { return a.holder(phys) != 0 })
	a.highest = 0
	loop.Body = a.run(body)
	loop.Used = a.highest
	loop.Slots, loop.Free = len(a.slot), a.registers
	return loop, nil
}

// widest returns the most registers that one of these instructions can need. It
// is at least the two that a shortcut borrows.
func widest(insts []*Inst) int {
	most := 2
	for _, in := range insts {
		most = max(most, in.Defs-len(in.FixedDefs)+len(in.Uses)+in.Temps)
	}
	return most
}

// invariants sorts the hoisted values that the body uses into those that keep
// a register and those that do not.
func (c *Code) invariants(body []*Inst, registers int) (kept, fetched []Reg) {
	uses, last := map[Reg]int{}, map[Reg]int{}
	for i, in := range body {
		for _, r := range in.Uses {
			if last[r] = i; !c.Varying(r) {
				uses[r]++
			}
		}
	}
	live, pressure := map[Reg]bool{}, 0
	for i, in := range body {
		before := len(live)
		for _, r := range in.Uses {
			if last[r] == i {
				delete(live, r)
			}
		}
		for r := in.first; in.FixedDefs == nil && r < in.first+Reg(in.Defs); r++ {
			live[r] = true
		}
		need := max(before, len(live))
		if in.Early || in.Tied {
			need = before + 1
		}
		pressure = max(pressure, need+in.Temps)
	}

	all := slices.Sorted(maps.Keys(uses))
	slices.SortStableFunc(all, func(x, y Reg) int { return uses[y] - uses[x] })
	room := registers - max(pressure, 2) // shortcuts borrow two
	if room < len(all) {
		room = max(min(room-1, registers-widest(body)), 0)
	}
	room = min(room, len(all))
	return all[:room], all[room:]
}

// fixed assigns the registers that instructions demand. A value that is used in
// a fixed register is computed straight into it where it can be.
func (c *Code) fixed(body []*Inst) map[Reg]int {
	fixed, uses := map[Reg]int{}, map[Reg]int{}
	for _, in := range body {
		for i, phys := range in.FixedDefs {
			fixed[in.first+Reg(i)] = phys
		}
		for _, r := range in.Uses {
			uses[r]++
		}
	}
	for _, in := range body {
		for i, phys := range in.FixedUses {
			for r := in.Uses[i]; c.Varying(r); r = c.defs[r].Uses[0] {
				if _, taken := fixed[r]; taken {
					break
				}
				fixed[r] = phys
				if def := c.defs[r]; !def.Tied || uses[def.Uses[0]] > 1 {
					break
				}
			}
		}
	}
	return fixed
}

// allocator walks straight-line code. When it runs out of registers it evicts
// the value whose next use is furthest away.
type allocator struct {
	code      *Code
	target    Target
	registers []int // that it may hand out
	fixed     map[Reg]int
	keep      []Reg // stay where they are after their last use

	at      map[Reg]int   // values now in registers
	slot    map[Reg]int   // values on the stack
	next    map[Reg][]int // positions of the uses still to come
	busy    []int         // registers that the current instruction has claimed
	highest int           // registers, from the first, that have been claimed
	out     []func()
}

func (a *allocator) run(insts []*Inst) []func() {
	a.out, a.next = nil, map[Reg][]int{}
	for i, in := range insts {
		for _, r := range in.Uses {
			a.next[r] = append(a.next[r], i)
		}
	}
	for _, in := range insts {
		if in.Defs == 0 || !a.code.reloadable(in.first) { // those are loaded on demand
			a.place(in)
		}
	}
	return a.out
}

func (a *allocator) place(in *Inst) {
	a.busy = a.busy[:0]
	for _, r := range in.Uses {
		if phys, ok := a.at[r]; ok {
			a.busy = append(a.busy, phys)
		}
	}
	uses := make([]int, len(in.Uses))
	for i, r := range in.Uses {
		uses[i] = a.fetch(r)
	}
	for i, phys := range in.FixedUses {
		a.move(phys, uses[i])
		uses[i] = phys
	}
	temps := make([]int, in.Temps)
	for i := range temps {
		temps[i] = a.claim()
	}

	var freed []int
	for _, r := range in.Uses {
		if a.next[r] = a.next[r][1:]; len(a.next[r]) == 0 && !slices.Contains(a.keep, r) {
			if slices.Contains(a.registers, a.at[r]) {
				freed = append(freed, a.at[r])
			}
			delete(a.at, r)
		}
	}

	defs := make([]int, in.Defs)
	for i := range defs {
		r := in.first + Reg(i)
		phys, isFixed := a.fixed[r]
		switch {
		case isFixed:
		case in.Tied && slices.Contains(freed, uses[0]):
			phys = uses[0]
		case !in.Tied && !in.Early && len(freed) > 0:
			phys, freed = freed[0], freed[1:]
		default:
			phys = a.claim()
		}
		if in.Tied {
			a.move(phys, uses[0])
			uses[0] = phys
		}
		if defs[i] = phys; len(a.next[r]) > 0 {
			a.at[r] = phys
		}
	}
	regs := slices.Concat(defs, uses, temps)
	a.out = append(a.out, func() { in.Emit(regs) })
}

func (a *allocator) move(to, from int) {
	if to != from {
		a.out = append(a.out, func() { a.target.Move(to, from) })
	}
}

// fetch returns the register that holds r, after loading it if need be.
func (a *allocator) fetch(r Reg) int {
	if phys, ok := a.at[r]; ok {
		return phys
	}
	phys := a.claim()
	if a.code.reloadable(r) {
		a.out = append(a.out, func() { a.code.defs[r].Emit([]int{phys}) })
	} else {
		a.out = append(a.out, func() { a.target.Reload(phys, a.slot[r]) })
	}
	a.at[r] = phys
	return phys
}

// claim finds a register for the current instruction.
func (a *allocator) claim() int {
	best, furthest := -1, -1
	for _, phys := range a.registers {
		if slices.Contains(a.busy, phys) {
			continue
		}
		r := a.holder(phys)
		if r == 0 {
			best = phys
			break
		}
		distance := a.next[r][0]
		if a.code.reloadable(r) {
			distance += evictionBias
		}
		if distance > furthest {
			best, furthest = phys, distance
		}
	}
	if r := a.holder(best); r != 0 {
		if _, saved := a.slot[r]; !saved && !a.code.reloadable(r) {
			slot := a.slotOf(r)
			a.out = append(a.out, func() { a.target.Spill(slot, best) })
		}
		delete(a.at, r)
	}
	a.busy, a.highest = append(a.busy, best), max(a.highest, 1+slices.Index(a.registers, best))
	return best
}

// evictionBias is how many instructions sooner a value may be needed and still
// be evicted first, because evicting it takes no store.
const evictionBias = 16

func (a *allocator) holder(phys int) Reg {
	for r, at := range a.at {
		if at == phys {
			return r
		}
	}
	return 0
}

func (a *allocator) slotOf(r Reg) int {
	if _, ok := a.slot[r]; !ok {
		a.slot[r] = len(a.slot)
	}
	return a.slot[r]
}
