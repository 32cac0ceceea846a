package rect

import "sync"

// Buffer is memory for a copy of an input. Buffers are reused, so a blend that
// needs one in every frame does not allocate in every frame.
type Buffer struct{ Pix []byte }

var buffers sync.Pool

// Borrow returns a buffer of n bytes that may hold anything.
func Borrow(n int) *Buffer {
	b, ok := buffers.Get().(*Buffer)
	if !ok || cap(b.Pix) < n {
		return &Buffer{make([]byte, n)}
	}
	b.Pix = b.Pix[:n]
	return b
}

// Release gives b back.
func (b *Buffer) Release() { buffers.Put(b) }

func release(copies *[inputs]*Buffer) {
	for _, b := range copies {
		if b != nil {
			b.Release()
		}
	}
}

// detach replaces input i with a copy, which lives in the result.
func (j *Job) detach(i int) *Buffer {
	in := &j.In[i]
	stride := j.Width * in.size
	b := Borrow(stride * j.Height)
	for y := range j.Height {
		copy(b.Pix[y*stride:], in.row(0, y, j.Width))
	}
	in.pix, in.origin, in.stride = b.Pix, 0, stride
	return b
}
