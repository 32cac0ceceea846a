package rect

import (
	"runtime"
	"sync"
)

// minBand is the fewest pixels that repay waking a thread.
const minBand = 1 << 16

// Bands returns how many goroutines j deserves, from 1 to limit. A limit below 1
// stands for GOMAXPROCS.
func (j *Job) Bands(limit int) int {
	n := j.Width * j.Height / minBand
	if n < 2 {
		return 1
	}
	if limit < 1 {
		limit = runtime.GOMAXPROCS(0)
	}
	return min(n, limit, max(j.Width, j.Height))
}

// Spread cuts j into n bands, runs them at once and waits for them. Bands have
// no order, so it first copies each input that overlaps the target.
func (j Job) Spread(n int, run func(band Job)) {
	var copies [inputs]*Buffer
	defer release(&copies)
	for i := range j.In {
		if j.overlaps(&j.In[i]) {
			copies[i] = j.detach(i)
		}
	}
	var wg sync.WaitGroup
	defer wg.Wait()
	for ; n > 1; n-- {
		band := j.cut(n)
		wg.Add(1)
		go func() {
			defer wg.Done()
			run(band)
		}()
	}
	run(j)
}

// cut removes the first of n bands from j: rows, or columns if rows are too few.
func (j *Job) cut(n int) Job {
	band, x, y := *j, 0, 0
	if j.Height >= n {
		y = j.Height / n
		band.Height = y
	} else {
		x = j.Width / n
		band.Width = x
	}
	j.Width, j.Height, j.Dst.origin = j.Width-x, j.Height-y, j.Dst.index(x, y)
	for i := range j.In {
		j.In[i].origin = j.In[i].index(x, y)
	}
	return band
}
