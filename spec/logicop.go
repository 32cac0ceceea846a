package spec

import "fmt"

// LogicOp is a bitwise operation on a UINT target: a D3D12_LOGIC_OP value.
type LogicOp uint32

// The 16 logic ops.
const (
	LogicOpClear        LogicOp = 0
	LogicOpSet          LogicOp = 1
	LogicOpCopy         LogicOp = 2
	LogicOpCopyInverted LogicOp = 3
	LogicOpNoop         LogicOp = 4
	LogicOpInvert       LogicOp = 5
	LogicOpAnd          LogicOp = 6
	LogicOpNand         LogicOp = 7
	LogicOpOr           LogicOp = 8
	LogicOpNor          LogicOp = 9
	LogicOpXor          LogicOp = 10
	LogicOpEquiv        LogicOp = 11
	LogicOpAndReverse   LogicOp = 12
	LogicOpAndInverted  LogicOp = 13
	LogicOpOrReverse    LogicOp = 14
	LogicOpOrInverted   LogicOp = 15
)

// LogicOpInfo is a row of the logic op table.
type LogicOpInfo struct {
	Name    string // without the D3D12_LOGIC_OP_ prefix
	Formula string // in C notation, of source s and target d
	Truth   uint8  // bit 2s+d is the result for source bit s and target bit d
}

var logicOpTable = [...]LogicOpInfo{
	LogicOpClear:        {"CLEAR", "0", 0b0000},
	LogicOpSet:          {"SET", "all ones", 0b1111},
	LogicOpCopy:         {"COPY", "s", 0b1100},
	LogicOpCopyInverted: {"COPY_INVERTED", "~s", 0b0011},
	LogicOpNoop:         {"NOOP", "d", 0b1010},
	LogicOpInvert:       {"INVERT", "~d", 0b0101},
	LogicOpAnd:          {"AND", "s & d", 0b1000},
	LogicOpNand:         {"NAND", "~(s & d)", 0b0111},
	LogicOpOr:           {"OR", "s | d", 0b1110},
	LogicOpNor:          {"NOR", "~(s | d)", 0b0001},
	LogicOpXor:          {"XOR", "s ^ d", 0b0110},
	LogicOpEquiv:        {"EQUIV", "~(s ^ d)", 0b1001},
	LogicOpAndReverse:   {"AND_REVERSE", "s & ~d", 0b0100},
	LogicOpAndInverted:  {"AND_INVERTED", "~s & d", 0b0010},
	LogicOpOrReverse:    {"OR_REVERSE", "s | ~d", 0b1101},
	LogicOpOrInverted:   {"OR_INVERTED", "~s | d", 0b1011},
}

// LogicOps returns the logic ops in order of value.
func LogicOps() []LogicOp { return valid[LogicOp](len(logicOpTable)) }

// Valid reports whether op is a logic op.
func (op LogicOp) Valid() bool { return op < LogicOp(len(logicOpTable)) }

// Info returns op's row of the table, or a zero row if op is not valid.
func (op LogicOp) Info() LogicOpInfo {
	if !op.Valid() {
		return LogicOpInfo{}
	}
	return logicOpTable[op]
}

// String returns the Direct3D name without its prefix, such as "XOR".
func (op LogicOp) String() string {
	if !op.Valid() {
		return fmt.Sprintf("LogicOp(%d)", uint32(op))
	}
	return logicOpTable[op].Name
}
