package wasm

import (
	"fmt"
	"slices"
	"strings"

	"github.com/blendgen/blendgen/asm/internal/mach"
	"github.com/blendgen/blendgen/internal/ir"
)

// compiler turns one program into one function.
type compiler struct {
	file *File
	err  error

	p *ir.Program
	mach.Form
	mach.Selection[*node]

	nodes map[operation]*node
	code  mach.Code
	loop  mach.Loop

	listing  nesting
	pointers []int // by stream, the register with the address of the step's first pixel
	column   int   // of the copy of the body being emitted, in pixels from the pointers
	compared int   // what the next branch compares the count with
}

// operation pushes its arguments, and runs its text.
type operation struct {
	args    [3]*node
	text    string
	varying bool // it differs from pixel to pixel

	// The text of one that loads is a format, for the address of a byte of a stream.
	loads          bool
	stream, offset int
}

// node is a vector. Most are used once, and stay on the operand stack until then.
// The others get a local, and the line that sets it.
type node struct {
	operation
	constant bool
	uses     int
	local    mach.Reg
}

// add returns the one node for an operation.
func (c *compiler) add(o operation) *node {
	if c.nodes[o] == nil {
		n := &node{operation: o}
		for _, arg := range n.operands() {
			arg.uses++
			n.varying = n.varying || arg.varying
		}
		c.nodes[o] = n
	}
	return c.nodes[o]
}

func (n *node) operands() []*node {
	return slices.DeleteFunc(slices.Clone(n.args[:]), func(arg *node) bool { return arg == nil })
}

func (c *compiler) op(text string, args ...*node) *node {
	o := operation{text: text}
	copy(o.args[:], args)
	return c.add(o)
}

// shift selects one of the macros that shift lanes.
func (c *compiler) shift(macro string, x *node, by int) *node {
	return c.op(fmt.Sprintf("%s(%d)", macro, by), x)
}

// constant selects a constant. It is written out at each use, which leaves the
// locals to other values, and lets the host see the control of each swizzle.
func (c *compiler) constant(k mach.Constant) *node {
	n := c.op(c.file.constant(k))
	n.constant = true
	return n
}

func (c *compiler) bits(word uint32) *node { return c.constant(mach.Bits(word)) }

// An argument with more instructions or more locals than these gets a line of its own.
const longestArgument, widestArgument = 8, 3

// arrange gives lines to what n needs. It returns the locals that n then reads,
// and the number of its instructions.
func (c *compiler) arrange(n *node) (locals []mach.Reg, length int) {
	for _, arg := range n.operands() {
		read, size := []mach.Reg(nil), 1
		if arg.local == 0 && !arg.constant {
			if read, size = c.arrange(arg); arg.uses > 1 || !arg.varying || size > longestArgument || len(read) > widestArgument {
				c.assign(arg, read)
			}
		}
		if arg.local != 0 {
			read, size = []mach.Reg{arg.local}, 1
		}
		locals, length = append(locals, read...), length+size
	}
	return slices.Compact(slices.Sorted(slices.Values(locals))), length + 1
}

// assign adds the line that computes n from these locals.
func (c *compiler) assign(n *node, locals []mach.Reg) {
	n.local = c.code.Add(mach.Inst{Uses: locals, Defs: 1, Varying: n.varying, Emit: func(r []int) {
		c.line("%s; Set V%d", c.expression(n, locals, r[1:]), r[0])
	}})
}

// local returns the local that holds n.
func (c *compiler) local(n *node) mach.Reg {
	if n.local == 0 {
		locals, _ := c.arrange(n)
		c.assign(n, locals)
	}
	return n.local
}

// expression returns the instructions that push n, given the number of each local.
func (c *compiler) expression(n *node, locals []mach.Reg, numbers []int) string {
	var list []string
	for _, arg := range n.operands() {
		if i := slices.Index(locals, arg.local); i >= 0 {
			list = append(list, c.get(numbers[i]))
		} else {
			list = append(list, c.expression(arg, locals, numbers))
		}
	}
	text := n.text
	if n.loads {
		text = fmt.Sprintf(text, c.address(n.stream, n.offset))
	}
	return strings.Join(append(list, text), "; ")
}

// get returns the macro that pushes a local, which is much the commonest instruction.
func (c *compiler) get(local int) string {
	name := fmt.Sprint("v", local)
	c.file.Define(name, fmt.Sprint("Get V", local))
	return name
}

func (c *compiler) line(format string, args ...any) { c.listing.add(fmt.Sprintf(format, args...)) }

// The frame has a partial vector of each row, the target's first, then the program's
// scratch array, then what is spilled.

// stageOffset returns where the partial vector of the i'th row goes.
func (c *compiler) stageOffset(i int) (offset int) {
	for _, stream := range c.p.Rows()[:i] {
		offset += max(16*c.p.Streams[stream].Words(), c.p.Streams[stream].Bytes(c.Lanes))
	}
	return offset
}

func (c *compiler) arrayOffset() int { return c.stageOffset(len(c.p.Rows())) }

func (c *compiler) spillOffset(slot int) int {
	if c.p.Has(ir.Put) {
		slot += ir.Slots
	}
	return c.arrayOffset() + 16*slot
}

func (c *compiler) save(offset, local int) {
	c.line("SAVE(%d, %s)", offset, c.get(local))
}

// Move implements [mach.Target].
func (c *compiler) Move(to, from int) { c.line("%s; Set V%d", c.get(from), to) }

// Spill implements [mach.Target].
func (c *compiler) Spill(slot, from int) { c.save(c.spillOffset(slot), from) }

// Reload implements [mach.Target].
func (c *compiler) Reload(to, slot int) { c.line("V128Load %d(SP); Set V%d", c.spillOffset(slot), to) }
