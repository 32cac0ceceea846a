package cpp

import "github.com/blendgen/blendgen/cmd/blendgen/internal/statefile/internal/draft"

// region is a stretch of code that may or may not run, or some other reason to
// doubt a field. What a region sets holds until it closes, and after that only
// if it is certain.
type region struct {
	parent      *region
	kind        regionKind
	what        string // the keyword or function that a message blames
	macro       string // of another file, which may not be the head of a branch after all
	line        int
	certain     bool
	closed      bool
	certainUpTo int // the statements before this offset ran, even if it is not certain
}

type regionKind uint8

const (
	conditional regionKind = iota
	loop
	switchBody
	switchCase
	functionBody
	faulty  // the statement that set it could not be read
	changed // a call or an assignment changes it in a way that is not followed
	unclear // an expression or an #if gives it a value that is not known
	unset   // nothing here sets it, in a desc that comes from elsewhere
)

const dependsOnIf = "is not a constant, as it depends on an #if: keep one branch, or write a desc for each"

// doubtful returns a region whose fields never hold. Its text follows the name of one.
func doubtful(kind regionKind, line int, text string) *region {
	return &region{kind: kind, what: text, line: line, closed: true}
}

// blame returns a region that stands for a fault.
func blame(fault *draft.Fault) *region { return doubtful(faulty, fault.Line, fault.Message) }

func changedBy(kind regionKind, who string, line int) *region {
	if who = draft.Quote(who); who == `"="` {
		who = "the assignment here"
	}
	return doubtful(kind, line, "may be changed by "+who+": set the fields after that, or write state text")
}

func comesFrom(what string, line int) *region {
	return doubtful(unclear, line, "is not a constant, as it comes from "+what+": write the fields out, in a variable of the desc's type")
}

// fault says why a field, last set on this line, is in doubt.
func (g *region) fault(field string, line int) *draft.Fault {
	switch g.kind {
	case faulty:
		return &draft.Fault{Line: g.line, Message: g.what}
	case changed, unclear, unset:
		return draft.Faultf(line, "%s %s", field, g.what)
	case functionBody:
		return draft.Faultf(line, "%s is set in another function, so it depends on the order of calls: set every field in one function", field)
	}
	if g.macro != "" {
		return draft.Faultf(line, "%s may depend on the macro %s: write one desc for each case, or add %s if what follows it always runs", field, draft.Quote(g.macro), draft.TrustFlag(g.macro))
	}
	return draft.Faultf(line, "%s is not a constant, as it depends on the %s on line %d: write one desc for each case", field, g.what, g.line)
}

// isBody reports whether g, which may be nil, is under no condition.
func (g *region) isBody() bool { return g == nil || g.kind == functionBody }

func (r *reader) enter(kind regionKind, what string, line int) {
	r.region = &region{parent: r.region, kind: kind, what: what, line: line}
}

// leaveTo closes the regions inside outer.
func (r *reader) leaveTo(outer *region) {
	for ; r.region != outer && r.region != nil; r.region = r.region.parent {
		r.region.closed = true
	}
}

// within runs f in a region and a scope of its own.
func (r *reader) within(kind regionKind, what string, line int, f func()) {
	defer r.leaveTo(r.region)
	r.enter(kind, what, line)
	r.scoped(f)
}

// jump notes a break or a continue: the loop that it leaves may not run whole.
func (r *reader) jump(keyword string) {
	for g := r.region; g != nil; g = g.parent {
		if g.kind == loop || g.kind == switchBody && keyword == "break" {
			g.certain = false
			return
		}
	}
}

// doubt returns the reason why c may not hold its value here, or nil.
func (r *reader) doubt(c cell) *region {
	for g := c.region; g != nil && g.closed; g = g.parent {
		if !g.certain && int(c.at) >= g.certainUpTo {
			return g
		}
	}
	if c.branch != 0 && !r.here.Implies(r.branch(), c.branch) {
		return doubtful(unclear, int(c.line), dependsOnIf)
	}
	return nil
}
