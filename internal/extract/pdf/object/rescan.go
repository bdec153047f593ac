package object

import (
	"bytes"
	"cmp"

	"chirograph/internal/extract/pdf/syntax"
)

// Rescan opens a file whose cross-references are useless by looking for its objects, as
// viewers do. Of two objects with one number, the later counts.
func Rescan(data []byte, progress *Progress) (*File, error) {
	data, err := trim(data)
	if err != nil {
		return nil, err
	}
	f, x := &File{data: data, Progress: progress}, newIndex()
	x.encrypted = bytes.Contains(data, []byte("/Encrypt"))
	var containers []int
	for at := 0; ; {
		next := bytes.Index(data[at:], []byte("obj"))
		if next < 0 {
			break
		}
		at += next + len("obj")
		start := startOfHeader(data, at-len("obj"))
		if id, generation := objectAt(data, start); id != 0 {
			x.plain[id] = place{start, generation}
			if head, _, _ := bytes.Cut(data[at:min(at+256, len(data))], []byte("stream")); bytes.Contains(head, []byte("/ObjStm")) {
				containers = append(containers, id)
			}
		}
	}
	if at := bytes.LastIndex(data, []byte("/Root")); at >= 0 {
		x.root = int((&syntax.Lexer{Data: data, Pos: at + len("/Root")}).Next().Number)
	}
	if !x.encrypted {
		f.findPacked(x, containers)
	}
	return f, cmp.Or(f.err, f.load(x))
}

// startOfHeader steps back over the two numbers before "obj".
func startOfHeader(data []byte, at int) int {
	limit := max(at-32, 0)
	for range 2 {
		for at > limit && syntax.IsSpace(data[at-1]) {
			at--
		}
		for at > limit && data[at-1]-'0' < 10 {
			at--
		}
	}
	return at
}

func (f *File) findPacked(x *index, containers []int) {
	for stream := range f.mountList(x, containers).Each() {
		members, err := packedIn(stream)
		if err != nil {
			f.Fail(err)
			return
		}
		for id := range members {
			if id > 0 && id < maxObjects && x.plain[id].offset < x.plain[stream.ID()].offset {
				x.packed[id] = stream.ID()
			}
		}
	}
}
