package outdir

import (
	"cmp"
	"fmt"
	"slices"
)

// Claim is what a go:generate line asks of its output folder.
type Claim struct {
	Prefix   string   // that it would like
	Fixed    bool     // the user has chosen Prefix
	Kernels  []string // in order
	Origin   string   // as in [Set]
	Excluded bool     // go generate skips it here, so it only keeps what it has
}

// Grant is the answer to a [Claim].
type Grant struct {
	Prefix string // of the line's files from now on; "" for an excluded line that has none
	Former string // of those that it has, or ""
}

// Without returns the names of a that the ordered list b lacks.
func Without(a, b []string) []string {
	return slices.DeleteFunc(slices.Clone(a), func(name string) bool {
		_, found := slices.BinarySearch(b, name)
		return found
	})
}

// Shared returns the names that two ordered lists of kernels both have.
func Shared(a, b []string) []string { return Without(a, Without(a, b)) }

// Assign says which line owns which of a folder's sets, and names the files of the
// others. No two lines have a kernel in common, so a line that has run finds its
// set again whatever happens to the rest. Unless the claims are complete, a line
// gets no set that could be another's. A set is renamed only if it is removable.
func Assign(sets []Set, claims []Claim, complete bool, removable func(Set) bool) []Grant {
	grants := make([]Grant, len(claims))
	granted := func(prefix string) bool {
		return slices.ContainsFunc(grants, func(g Grant) bool { return g.Prefix == prefix || g.Former == prefix })
	}
	find := func(prefix string) int {
		return slices.IndexFunc(sets, func(s Set) bool { return s.Prefix == prefix })
	}
	free := func(prefix string) bool { return !granted(prefix) && find(prefix) < 0 }

	for _, b := range bids(sets, claims, complete) {
		if grants[b.claim].Prefix == "" && !granted(b.prefix) {
			grants[b.claim] = Grant{b.prefix, b.prefix}
		}
	}
	for i, c := range claims {
		if c.Excluded || !free(c.Prefix) {
			continue
		}
		// Files whose kernels stay the same keep their names, so one go generate settles all.
		if at := find(grants[i].Former); at < 0 || !slices.Equal(sets[at].Kernels, c.Kernels) && removable(sets[at]) {
			grants[i].Prefix = c.Prefix
		}
	}
	for i, c := range claims {
		for n := 2; grants[i].Prefix == "" && !c.Excluded; n++ {
			if prefix := fmt.Sprintf("%s_%d", c.Prefix, n); free(prefix) {
				grants[i].Prefix = prefix
			}
		}
	}
	return grants
}

// bid is a reason to give a prefix to a claim.
type bid struct {
	claim  int
	prefix string
	weight float64
}

// The weights of the reasons, each above the sum of those before it.
const (
	byOrigin  = 1 << iota // the set is that of a line in the same package
	byName                // it has the prefix that the line would like
	byKernels = 1 << 20   // times their share of kernels in common, at least 1 in 2*gen.MaxKernels
	byChoice  = 1 << 21   // the user has chosen that prefix
)

// bids returns the weightiest first, and equal ones in the order of the lines.
func bids(sets []Set, claims []Claim, complete bool) (list []bid) {
	for i, c := range claims {
		if c.Fixed && !c.Excluded {
			list = append(list, bid{i, c.Prefix, byChoice})
		}
		for _, s := range sets {
			shared, named := len(Shared(s.Kernels, c.Kernels)), s.Prefix == c.Prefix
			if shared == 0 && (c.Excluded || !complete) || !complete && !named && shared < len(s.Kernels) {
				continue
			}
			weight := byKernels * float64(shared) / float64(len(s.Kernels)+len(c.Kernels)-shared)
			switch {
			case named && c.Fixed:
				weight += byChoice
			case named:
				weight += byName
			case s.Origin == c.Origin:
				weight += byOrigin
			}
			if weight > 0 {
				list = append(list, bid{i, s.Prefix, weight})
			}
		}
	}
	slices.SortStableFunc(list, func(a, b bid) int { return cmp.Compare(b.weight, a.weight) })
	return list
}
