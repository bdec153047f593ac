package pdfworker

import (
	"cmp"
	"encoding/binary"
	"encoding/gob"
	"errors"
	"io"
	"slices"

	"chirograph/api"
	"chirograph/internal/document"
)

// One exchange over the worker's standard input and output: the pool offers a request's size, the
// worker accepts with one byte, the pool sends the request, and the worker sends a reply. The
// acceptance tells a worker that was dead already from one that the file killed.

// workerFlag starts a worker, and is followed by its memory limit in bytes.
const workerFlag = "--pdf-worker"

// A worker that cannot be trusted to reply says why by its exit code.
const (
	exitCrashed     = 2 // the Go runtime's, for a panic or a stack overflow
	exitOutOfMemory = 10
	exitStalled     = 11
	exitOverworked  = 12
	exitNeedsRoom   = 13
)

// request is a file, and the order of a Task. Without an order the file is to be read.
type request struct{ order, data []byte }

func offer(requests io.Writer, replies io.Reader, r request) error {
	if err := binary.Write(requests, binary.LittleEndian, [2]int64{int64(len(r.order)), int64(len(r.data))}); err != nil {
		return err
	}
	_, err := io.ReadFull(replies, make([]byte, 1))
	return err
}

// accept waits for an offer and returns the request.
func accept(requests io.Reader, replies io.Writer) (request, error) {
	var sizes [2]int64
	if err := binary.Read(requests, binary.LittleEndian, &sizes); err != nil {
		return request{}, err
	}
	if _, err := replies.Write([]byte{0}); err != nil {
		return request{}, err
	}
	both := make([]byte, sizes[0]+sizes[1])
	_, err := io.ReadFull(requests, both)
	return request{both[:sizes[0]], both[sizes[0]:]}, err
}

// reply travels as a gob, so a field that is added to the model needs no change here, unless it is
// an anchor's. Each has its own encoder and decoder, because they hold on to the last message.
type reply struct {
	Document *document.Document
	// Result is that of a Task.
	Result  []byte
	Failure *api.Error
}

func newReply(doc *document.Document, err error) reply {
	if err == nil {
		return reply{Document: doc}
	}
	failure := &api.Error{Code: api.InternalError}
	if known, ok := errors.AsType[*api.Error](err); ok {
		failure.Code = known.Code
	}
	failure.Message = err.Error()
	return reply{Failure: failure}
}

func (r reply) err() error {
	if r.Failure != nil {
		return r.Failure
	}
	return nil
}

// linesPerMessage keeps a gob's buffer small beside the document, and lets the pool decode one
// message while the worker encodes the next.
const linesPerMessage = 256

// writeReply sends the reply without its lines and graphics, then the graphics, then the number of lines, then the lines in batches.
func writeReply(w io.Writer, r reply) error {
	var lines []document.Line
	var graphics []document.Graphic
	if r.Document != nil {
		rest := *r.Document
		graphics, rest.Graphics = rest.Graphics, nil
		lines, rest.Lines, r.Document = rest.Lines, nil, &rest
	}
	encoder := gob.NewEncoder(w)
	if err := errors.Join(encoder.Encode(r), writeGraphics(encoder, graphics), encoder.Encode(len(lines))); err != nil {
		return err
	}
	var b batch
	for some := range slices.Chunk(lines, linesPerMessage) {
		b.pack(some)
		if err := encoder.Encode(b); err != nil {
			return err
		}
	}
	return nil
}

func readReply(r io.Reader) (reply, error) {
	var answer reply
	var count int
	decoder := gob.NewDecoder(r)
	if err := errors.Join(decoder.Decode(&answer), readGraphics(decoder, &answer), decoder.Decode(&count)); err != nil || count == 0 {
		return answer, err
	}
	answer.Document.Lines = make([]document.Line, count)
	// A gob is decoded into the slice that it is given, where that has room.
	var b batch
	for some := range slices.Chunk(answer.Document.Lines, linesPerMessage) {
		b = batch{Lines: some, Anchors: b.Anchors[:0]}
		if err := decoder.Decode(&b); err != nil {
			return reply{}, err
		}
		if err := b.unpack(); err != nil {
			return reply{}, err
		}
	}
	return answer, nil
}

// writeGraphics sends their number, then each by itself. An image that many pages show goes with the first only.
func writeGraphics(encoder *gob.Encoder, graphics []document.Graphic) error {
	err, sent := encoder.Encode(len(graphics)), map[string]bool{}
	for _, g := range graphics {
		if sent[g.Digest] {
			g.Image = nil
		}
		if sent[g.Digest] = true; err == nil {
			err = encoder.Encode(g)
		}
	}
	return err
}

func readGraphics(decoder *gob.Decoder, into *reply) error {
	var count int
	err, images := decoder.Decode(&count), map[string]*document.Image{}
	for ; count > 0 && err == nil && into.Document != nil; count-- {
		var g document.Graphic
		err = decoder.Decode(&g)
		g.Image = cmp.Or(g.Image, images[g.Digest])
		into.Document.Graphics, images[g.Digest] = append(into.Document.Graphics, g), g.Image
	}
	return err
}
