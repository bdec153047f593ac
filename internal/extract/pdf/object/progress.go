package object

import "io"

// Progress counts the work of reading a file, so that whoever watches can tell a long file from one that loops,
// on a processor of any speed. Every kind of work that it counts has a limit of its own.
type Progress struct {
	// Step is called for each millisecond or so that the work takes on an ordinary machine.
	Step func()
	done int
}

// The cost of work, in units of which a step has stepCost. Unpacking a byte costs one.
const (
	stepCost   = 200_000
	objectCost = 2000
)

// Add counts work that is done, or about to be.
func (p *Progress) Add(units int) {
	if p == nil {
		return
	}
	for p.done += units; p.done >= stepCost; p.done -= stepCost {
		p.Step()
	}
}

// countedReader counts each read as an object parsed, up to as many as the file could hold.
type countedReader struct {
	io.ReadSeeker
	progress *Progress
	left     int
}

func (r *countedReader) Read(p []byte) (int, error) {
	if r.left--; r.left >= 0 {
		r.progress.Add(objectCost)
	}
	return r.ReadSeeker.Read(p)
}
