// This file joins a generated package whose prefix is "corpus".

package corpus

import (
	"os"
	"testing"

	"github.com/blendgen/blendgen/internal/crosscheck"
)

func implementations() (list []crosscheck.Implementation) {
	for _, impl := range _corpus_implementations {
		if impl.Runnable {
			list = append(list, crosscheck.Implementation{Name: impl.Name, Use: func() { _corpus_isa = impl.ISA }})
		}
	}
	return list
}

func kernels(t *testing.T) (list []crosscheck.Kernel) {
	for _, c := range _corpus_cases {
		list = append(list, crosscheck.Generated(t, c.State, c.Target.Name, c.Source.Name, c.Variant, func(r crosscheck.Rows) { c.Blend(_corpus_sample(r)) }))
	}
	return list
}

var picked = _corpus_names[_corpus_isa]

func TestDispatchPicksTheBest(t *testing.T) {
	impls := implementations()
	if best := impls[len(impls)-1].Name; picked != best {
		t.Errorf("dispatch picked %s, want %s", picked, best)
	}
	if want := os.Getenv("WANT_ISA"); want != "" && picked != want {
		t.Errorf("dispatch picked %s, want %s", picked, want)
	}
}

func TestReference(t *testing.T) {
	stride := 1
	if testing.Short() {
		stride = 7
	}
	for i, k := range kernels(t) {
		crosscheck.All(t, k, implementations(), uint64(i), stride)
	}
}
