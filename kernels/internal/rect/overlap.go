package rect

// overlaps reports whether writing one target pixel may change what another
// reads from in. The answer is exact for equal strides, so that neighbours in an
// atlas do not count, and errs towards true for others.
func (j *Job) overlaps(in *Plane) bool {
	if in.size == 0 {
		return false
	}
	dstFirst, dstLength := j.Dst.extent(j.Width, j.Height)
	inFirst, inLength := in.extent(j.Width, j.Height)
	ahead := distance(&in.pix[inFirst], &j.Dst.pix[dstFirst])
	switch {
	case ahead >= dstLength || ahead <= -inLength:
		return false
	case j.Height > 1 && in.stride != j.Dst.stride:
		return true
	case ahead == 0 && in.size == j.Dst.size:
		return false // each pixel is its own input
	case j.Height == 1:
		return true
	}
	stride := max(in.stride, -in.stride)
	column := ahead % stride
	if column < 0 {
		column += stride
	}
	return column < j.Width*j.Dst.size || stride-column < j.Width*in.size
}

// lead says how many bytes an input's pixel lies after the target's.
type lead struct{ origin, perPixel, perRow int64 }

func (l lead) at(x, y int) int64 { return l.origin + int64(x)*l.perPixel + int64(y)*l.perRow }

// order finds a safe sequence of spans by halving, as memmove picks a direction.
// While addresses rise with x and y in both planes, an input that leads at the
// cut has its whole second half beyond the first half of the target, so that
// half can be written first. One that trails allows the second half first. This
// holds for any strides and pixel sizes.
type order struct {
	admitted      [inputs]bool
	leads         [inputs]lead
	pixelBytes    int  // of the admitted inputs together
	ahead, behind bool // whether any of them ever leads, or trails
}

// admit takes in an input that overlaps the target, unless no order serves it:
// it runs the other way up, or it pulls against an earlier one.
func (o *order) admit(j *Job, i int) bool {
	in, dst := &j.In[i], &j.Dst
	if in.stride < 0 && j.Height > 1 {
		return false
	}
	l := lead{
		origin:   int64(distance(&in.pix[in.origin], &dst.pix[dst.origin])),
		perPixel: int64(in.size - dst.size),
		perRow:   int64(in.stride - dst.stride),
	}
	ahead, behind := o.ahead, o.behind
	for _, corner := range [...]int64{l.at(0, 0), l.at(j.Width-1, 0), l.at(0, j.Height-1), l.at(j.Width-1, j.Height-1)} {
		ahead, behind = ahead || corner > 0, behind || corner < 0
	}
	if ahead && behind && o.pixelBytes != 0 {
		return false
	}
	o.admitted[i], o.leads[i], o.ahead, o.behind = true, l, ahead, behind
	o.pixelBytes += in.size
	return true
}

// forward reports whether what lies before a cut at (x, y) can go first.
func (o *order) forward(x, y int) bool {
	return o.leads[Src].at(x, y) >= 0 && o.leads[Src1].at(x, y) >= 0 && o.leads[Coverage].at(x, y) >= 0
}

// rows visits the n rows from y.
func (o *order) rows(j *Job, y, n int, visit func(Span)) {
	switch half := n / 2; {
	case n == 1:
		o.pixels(j, 0, y, j.Width, visit)
	case o.forward(0, y+half):
		o.rows(j, y, half, visit)
		o.rows(j, y+half, n-half, visit)
	default:
		o.rows(j, y+half, n-half, visit)
		o.rows(j, y, half, visit)
	}
}

// pixels visits the n pixels from (x, y).
func (o *order) pixels(j *Job, x, y, n int, visit func(Span)) {
	s := Span{x: x, y: y, n: n}
	for i, l := range &o.leads {
		if ahead := l.at(x, y); o.admitted[i] && ahead < int64(n*j.Dst.size) && -ahead < int64(n*j.In[i].size) {
			s.staged |= 1 << i
		}
	}
	switch half := n / 2; {
	case !s.Staged() || n <= len(Scratch{})/o.pixelBytes:
		visit(s)
	case o.forward(x+half, y):
		o.pixels(j, x, y, half, visit)
		o.pixels(j, x+half, y, n-half, visit)
	default:
		o.pixels(j, x+half, y, n-half, visit)
		o.pixels(j, x, y, half, visit)
	}
}
