package spec

import (
	"fmt"
	"strings"
)

// Mode is a blend mode: one of Vulkan's advanced blend operations, or one that
// image editors add. The zero value is [ModeSourceOver]. [Mode.Locked],
// [Mode.Conjoint] and [Mode.Disjoint] give more values.
type Mode uint8

// ModeInfo is a row of the mode table. Its formulas are in Go's expression
// syntax.
//
// In a row with weights, Color is a function f of the base colours s and d,
// which are not multiplied by the alphas sa and da, and the result is
//
//	colour = f·sa·da + Y·s·sa·(1 − da) + Z·d·da·(1 − sa)
//	alpha  = X·sa·da +   Y·sa·(1 − da) +   Z·da·(1 − sa)
//
// In a conjoint or disjoint mode, sa·da is replaced by its overlap p, and the other two
// areas by sa − p and da − p.
//
// In a row without, Color and Alpha give the result from premultiplied s and d.
type ModeInfo struct {
	Name     string   // as in kernel names, such as "SoftLight"
	Vulkan   string   // or "" where Vulkan lacks the mode
	OpenGL   string   // the KHR name if there is one, or "" where OpenGL lacks the mode
	CSS      []string // in CSS and on a canvas
	Weighted bool     // the row has X, Y and Z
	X, Y, Z  bool
	Color    string
	Alpha    string // or "" in a row with weights
	Preset   string // the preset that the mode equals on premultiplied pixels, or ""
}

// Modes returns the rows of the table, in order of value.
func Modes() []Mode {
	list := make([]Mode, len(modeTable))
	for i := range list {
		list[i] = Mode(i)
	}
	return list
}

// Valid reports whether m is a row of the table, or a locked, conjoint or disjoint
// form that its row has.
func (m Mode) Valid() bool {
	switch row, kind := m.Split(); {
	case int(row) >= len(modeTable):
		return false
	case kind == LayeringLocked:
		return modeTable[row].weights == "111"
	default:
		return kind == LayeringPlain || modeTable[row].weights != ""
	}
}

// Info returns m's row of the table, or a zero row if m is not valid. A locked mode
// has no Y. It and the conjoint and disjoint ones keep the row's Name, and lack the
// names of what cannot compute them.
func (m Mode) Info() ModeInfo {
	if !m.Valid() {
		return ModeInfo{}
	}
	index, kind := m.Split()
	row := &modeTable[index]
	info := ModeInfo{Name: row.name, Color: row.color, Alpha: row.alpha}
	if w := row.weights; w != "" {
		info.Weighted, info.X, info.Y, info.Z = true, w[0] == '1', w[1] == '1' && kind != LayeringLocked, w[2] == '1'
	}
	if kind != LayeringLocked {
		info.Vulkan, info.OpenGL = row.vulkan, row.openGL
	}
	if kind == LayeringPlain {
		info.CSS, info.Preset = strings.Fields(row.css), row.preset
	}
	return info
}

// String returns the mode's name, such as "SoftLight" or "Multiply+locked".
func (m Mode) String() string {
	if !m.Valid() {
		return fmt.Sprintf("Mode(%d)", uint8(m))
	}
	if row, kind := m.Split(); kind != LayeringPlain {
		return modeTable[row].name + "+" + kind.String()
	}
	return modeTable[m].name
}
