package rect

// The inputs of a Job.
const (
	Src = iota
	Src1
	Coverage
	inputs
)

// Job is a clipped rectangle to blend. It is not empty, and each plane that is
// there holds all of it.
type Job struct {
	Width, Height int
	Dst           Plane
	In            [inputs]Plane
}

// Span is a run of pixels for one call of a kernel.
type Span struct {
	x, y, n int
	staged  uint8 // a bit for each input
}

// Staged reports whether an input overlaps the span's own target pixels, so
// that [Job.Rows] needs a Scratch.
func (s Span) Staged() bool { return s.staged != 0 }

// Scratch holds the inputs of a staged span.
type Scratch [2048]byte

// Rows returns the memory of a span. scratch may be nil unless s is staged.
func (j *Job) Rows(s Span, scratch *Scratch) (dst, src, src1, coverage []byte) {
	src, src1, coverage = j.In[Src].row(s.x, s.y, s.n), j.In[Src1].row(s.x, s.y, s.n), j.In[Coverage].row(s.x, s.y, s.n)
	if s.Staged() {
		used := 0
		stage := func(i int, row []byte) []byte {
			if s.staged&(1<<i) == 0 {
				return row
			}
			used += copy(scratch[used:], row)
			return scratch[used-len(row) : used]
		}
		src, src1, coverage = stage(Src, src), stage(Src1, src1), stage(Coverage, coverage)
	}
	return j.Dst.row(s.x, s.y, s.n), src, src1, coverage
}

// Walk calls visit with spans that cover the rectangle once, in an order that
// reads each input pixel before it is overwritten. It uses up j, and the spans
// mean something only during the call.
func (j *Job) Walk(visit func(Span)) {
	if j.Dst.stride < 0 {
		j.flip()
	}
	var o order
	var copies [inputs]*Buffer
	defer release(&copies)
	for i := range j.In {
		if j.overlaps(&j.In[i]) && !o.admit(j, i) {
			copies[i] = j.detach(i)
		}
	}
	j.join()
	if o.pixelBytes != 0 {
		o.rows(j, 0, j.Height, visit)
		return
	}
	for y := range j.Height {
		visit(Span{y: y, n: j.Width})
	}
}

// flip numbers the rows from the other end.
func (j *Job) flip() {
	flip := func(p *Plane) { p.origin, p.stride = p.index(0, j.Height-1), -p.stride }
	flip(&j.Dst)
	for i := range j.In {
		flip(&j.In[i])
	}
}

// join makes one long row of rows that are contiguous in every plane.
func (j *Job) join() {
	for i := range j.In {
		if j.In[i].stride != j.Width*j.In[i].size {
			return
		}
	}
	if j.Dst.stride == j.Width*j.Dst.size {
		j.Width, j.Height = j.Width*j.Height, 1
	}
}
