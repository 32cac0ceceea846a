package spec

import (
	"errors"
	"fmt"
)

// Layering is a way to weigh a mode's three areas. A [Mode] is a row of the table and one of these.
type Layering uint8

// The layerings.
const (
	LayeringPlain    Layering = iota // uncorrelated overlap, as in every row of the table
	LayeringConjoint                 // see [Mode.Conjoint]
	LayeringDisjoint                 // see [Mode.Disjoint]
	LayeringLocked                   // see [Mode.Locked]
)

// String returns "uncorrelated", "conjoint", "disjoint" or "locked".
func (l Layering) String() string {
	return [...]string{"uncorrelated", "conjoint", "disjoint", "locked", "invalid"}[min(l, LayeringLocked+1)]
}

const rowBits = 6

// Split takes m apart. [Mode.With] joins the parts again.
func (m Mode) Split() (row Mode, l Layering) { return m % (1 << rowBits), Layering(m >> rowBits) }

// Locked returns m with the target's transparency locked, which is also how a layer
// is clipped to the one below it: Y is 0, and the target's alpha keeps its bits.
//
// It is valid for a mode whose X, Y and Z are all 1, and that is neither conjoint
// nor disjoint. [Composite.ValidateFormats] gives the reason for any other.
func (m Mode) Locked() Mode { return m.With(LayeringLocked) }

// Conjoint returns m for pixels whose covered parts overlap as much as they can, as
// when one edge is drawn twice. Their overlap is min(sa, da), in place of sa·da.
//
// It is valid for a mode with weights that is neither locked nor disjoint.
func (m Mode) Conjoint() Mode { return m.With(LayeringConjoint) }

// Disjoint returns m for pixels whose covered parts overlap as little as they can, as
// when two edges abut. Their overlap is max(sa + da − 1, 0), in place of sa·da.
//
// It is valid for a mode with weights that is neither locked nor conjoint.
func (m Mode) Disjoint() Mode { return m.With(LayeringDisjoint) }

// Two of those methods on one mode give one of these, which name no row.
const (
	twoOverlaps   Mode = 253
	lockedOverlap Mode = 254
)

// With is [Mode.Locked], [Mode.Conjoint] or [Mode.Disjoint], as kind says. LayeringPlain changes nothing.
func (m Mode) With(kind Layering) Mode {
	switch row, had := m.Split(); {
	case int(row) >= len(modeTable) || kind == LayeringPlain:
		return m
	case had == LayeringPlain || had == kind:
		return row | Mode(kind)<<rowBits
	case had == LayeringLocked || kind == LayeringLocked:
		return lockedOverlap
	}
	return twoOverlaps
}

// validate says why m is not valid.
func (m Mode) validate() error {
	switch row, kind := m.Split(); {
	case m.Valid():
		return nil
	case m == twoOverlaps:
		return errors.New("a mode has one overlap: choose conjoint or disjoint")
	case m == lockedOverlap:
		return errors.New("a locked mode has the default overlap: choose locked, conjoint or disjoint")
	case !row.Valid():
		return fmt.Errorf("modes are 0 to %d, and what their Locked, Conjoint and Disjoint return", len(modeTable)-1)
	case modeTable[row].weights == "":
		return fmt.Errorf("%v cannot be %s, as it has no weights X, Y and Z: it gives its colour and alpha directly", row, kind)
	default:
		return fmt.Errorf("%v cannot be locked, as its weights X, Y and Z are %s: only a mode with 111 can, such as SourceOver", row, modeTable[row].weights)
	}
}
