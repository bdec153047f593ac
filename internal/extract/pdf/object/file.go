// Package object opens a PDF file and gives bounded, cached access to its objects.
//
// Objects are parsed by ledongthuc/pdf. That library reads only the plainest files quickly
// and whole, so it is shown each file with one new cross-reference table, in which every
// revision is merged and every object stream unpacked.
package object

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"

	"github.com/ledongthuc/pdf"

	"chirograph/api"
)

// ErrEncrypted says that only Rewrite can open the file.
var ErrEncrypted = errors.New("it is encrypted")

// File is an open PDF. It is not safe for concurrent use.
type File struct {
	// Catalog is the root of the document.
	Catalog Value
	// Miscounted says that Pages met a count that is not the number of pages under it.
	Miscounted bool
	Progress   *Progress

	data   []byte
	parsed map[int]pdf.Value
	// view is the file as the library sees it, and places says where its objects are.
	view      joined
	places    map[int]place
	respelled bool
	digests   map[int]string
	inflater  io.ReadCloser
	unpacked  int
	err       error
}

// Size is the file's, in bytes.
func (f *File) Size() int { return len(f.data) }

// Open reads the cross-references of a file. An *api.Error is final; after any other, Rewrite or Rescan may help.
func Open(data []byte, progress *Progress) (*File, error) {
	data, err := trim(data)
	if err != nil {
		return nil, err
	}
	f := &File{data: data, Progress: progress}
	index, err := f.readIndex()
	if err != nil {
		return nil, err
	}
	return f, f.load(index)
}

// Err returns the first failure met while objects were read.
func (f *File) Err() error { return f.err }

// Fail records a failure, unless there is one already.
func (f *File) Fail(err error) {
	if f.err == nil {
		f.err = err
	}
}

// trim drops what precedes the header, and refuses a file that has lost its end: what is
// left of it may well be readable, but is an earlier revision or a part.
func trim(data []byte) ([]byte, error) {
	start := bytes.Index(data, []byte("%PDF-"))
	if start < 0 {
		return nil, api.Errorf(api.InputMalformed, "the file is not a PDF: it has no %%PDF header")
	}
	end := max(bytes.LastIndex(data, []byte("startxref")), bytes.LastIndex(data, []byte("%%EOF")))
	if end < start || bytes.Contains(data[end:], []byte(" obj")) {
		return nil, api.Errorf(api.InputMalformed, "the PDF is truncated: its end is missing; download or export it again")
	}
	return data[start:], nil
}

func (f *File) load(index *index) error {
	if index.encrypted {
		return ErrEncrypted
	}
	unpacked, err := f.unpackObjects(index)
	if err != nil {
		return err
	}
	f.Catalog = f.mount(index.plain, unpacked, reference(index.root, index.plain[index.root]))
	if f.Catalog.Key("Pages").IsNull() {
		f.Fail(errors.New("it has no list of pages"))
	}
	return f.err
}

func reference(id int, at place) []byte { return fmt.Appendf(nil, "%d %d R", id, at.generation) }

// header is put before the file, since the library refuses versions that it does not know.
const header = "%PDF-1.7\n"

// mount shows the library the file, followed by tail, as holding the given objects, and
// returns the value that source spells. Values from an earlier mount must not be used again.
func (f *File) mount(objects map[int]place, tail, source []byte) Value {
	f.Progress.Add(len(objects) * objectCost / 4)
	table := len(header) + len(f.data) + len(tail)
	tail = append(tail, "\nxref\n"...)
	for _, id := range slices.Sorted(maps.Keys(objects)) {
		tail = fmt.Appendf(tail, "%d 1\n%d %d n\n", id, len(header)+objects[id].offset, objects[id].generation)
	}
	// The library looks for the end in the last 100 bytes, which must therefore exist.
	tail = fmt.Appendf(tail, "trailer\n<</Size %d/Value %s>>%100s\nstartxref\n%d\n%%%%EOF\n", maxObjects, source, "", table)
	f.view, f.places, f.respelled = joined{[]byte(header), f.data, tail}, objects, false
	reader, err := pdf.NewReader(f.view, int64(len(header)+len(f.data)+len(tail)))
	if err != nil {
		f.Fail(fmt.Errorf("its cross-references are damaged: %w", err))
		return Value{}
	}
	f.parsed, f.digests = map[int]pdf.Value{}, map[int]string{}
	return Value{file: f, raw: reader.Trailer()}.Key("Value")
}

func (f *File) resolve(id int, parse func() pdf.Value) Value {
	if id == 0 {
		return Value{file: f, raw: f.guarded(id, parse)}
	}
	raw, ok := f.parsed[id]
	if !ok {
		f.Progress.Add(objectCost)
		raw = f.guarded(id, parse)
		f.parsed[id] = raw
	}
	return Value{file: f, raw: raw, id: id}
}

// guarded turns the library's panics into the file's error. Their messages may quote the document, so they are dropped.
func (f *File) guarded(id int, parse func() pdf.Value) (value pdf.Value) {
	defer func() {
		switch {
		case recover() == nil:
		case f.respell(id):
			value = f.guarded(id, parse)
		default:
			f.Fail(fmt.Errorf("object %d cannot be parsed", id))
		}
	}()
	return parse()
}

// joined reads several slices as one, without copying them together.
type joined [][]byte

func (j joined) ReadAt(p []byte, offset int64) (int, error) {
	n := 0
	for _, part := range j {
		if offset >= 0 && offset < int64(len(part)) {
			n += copy(p[n:], part[offset:])
		}
		offset = max(offset-int64(len(part)), 0)
	}
	if n < len(p) {
		return n, io.EOF
	}
	return n, nil
}
