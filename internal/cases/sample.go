package cases

import "testing"

// Sample returns all of Known, then all of Mesa or one case in 40 of it.
func Sample(t testing.TB, all bool) []Case {
	t.Helper()
	list := Known(t)
	for i, c := range Mesa(t) {
		if all || i%40 == 0 {
			list = append(list, c)
		}
	}
	return list
}
