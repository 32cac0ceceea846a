// Package measure checks the entries of a case, and times them in turns.
package measure

import (
	"fmt"
	"math/rand/v2"
	"time"

	"github.com/blendgen/blendgen/bench/internal/scene"
	"github.com/blendgen/blendgen/bench/internal/suite"
)

// Tolerance is how many codes a peer may be off and still be doing the same job.
const Tolerance = 3

// fewestRounds is run however long it takes.
const fewestRounds = 5

// Budget bounds the timing of one case.
type Budget struct {
	Rounds int           // the most
	Case   time.Duration // after which no further round starts
	Turn   time.Duration // for which an entry repeats its pass in a round
}

// player is an entry that is ready to be timed.
type player struct {
	scene  *scene.Scene
	runner scene.Runner
	series *Series
}

// Case times a case. A peer that is missing or does another job is left out,
// with the reason in its series. It is an error if an exact entry is not.
func Case(c suite.Case, store *scene.Store, budget Budget) (Result, error) {
	all := make(Result, len(c.Entries))
	var players []player
	for i, e := range c.Entries {
		p := player{scene: store.Scene(e.Job), series: &all[i]}
		p.series.Who = e.Who
		var err error
		if p.runner, err = e.Bind(p.scene); err == nil {
			if p.runner.Close != nil {
				defer p.runner.Close()
			}
			err = p.check(e.Exact)
		}
		switch {
		case err == nil:
			players = append(players, p)
		case e.Exact:
			return nil, fmt.Errorf("%s: %s: %w", c.ID, e.Who, err)
		default:
			p.series.Absent = err.Error()
		}
	}

	start := time.Now()
	for round := 0; round < budget.Rounds && (round < fewestRounds || time.Since(start) < budget.Case); round++ {
		for _, i := range rand.Perm(len(players)) {
			players[i].turn(budget.Turn)
		}
	}
	return all, nil
}

// check runs the very pass that will be timed.
func (p player) check(exact bool) error {
	p.scene.Restore()
	p.runner.Pass()
	d := p.scene.Compare()
	p.series.Difference = d
	if d.Worst > Tolerance || exact && d.Wrong > 0 {
		return fmt.Errorf("wrong result: %d of %d channels are off, by up to %d", d.Wrong, d.Channels, d.Worst)
	}
	return nil
}

// turn adds a sample: the median of the passes that fit in the given time.
func (p player) turn(length time.Duration) {
	var passes []float64
	for start := time.Now(); len(passes) == 0 || time.Since(start) < length; {
		p.scene.Restore()
		passes = append(passes, float64(p.runner.Pass()))
	}
	p.series.Samples = append(p.series.Samples, Median(passes)/float64(p.scene.Calls))
	p.series.Calls += len(passes) * p.scene.Calls
}
