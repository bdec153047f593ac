package pdfworker

import (
	"encoding/binary"
	"errors"
	"math"

	"chirograph/internal/document"
)

// batch is some lines with their anchors packed apart. There is an anchor for each word, and a gob
// of them takes longer than all the rest.
type batch struct {
	Lines []document.Line
	// Counts says how many of the anchors are each line's, and Total is their sum.
	Counts []int
	Total  int
	// Anchors has, for each, a varint of flags and then varints of its numbers, with four bytes for a side of its box.
	Anchors []byte
}

const (
	derived = 1 << iota
	undecided
	// elsewhere says that more of its origin follows than the left and right sides. Most words differ in no more from the one before.
	elsewhere
)

func (b *batch) pack(lines []document.Line) {
	*b = batch{Lines: append(b.Lines[:0], lines...), Counts: b.Counts[:0], Anchors: b.Anchors[:0]}
	var last document.Origin
	for i := range b.Lines {
		l := &b.Lines[i]
		for _, a := range l.Anchors {
			last.Box.Left, last.Box.Right = a.Box.Left, a.Box.Right
			flags := flagIf(a.Derived, derived) | flagIf(a.Undecided, undecided) | flagIf(a.Origin != last, elsewhere)
			b.Anchors = appendSides(appendNumbers(b.Anchors, flags, a.Start, a.End), a.Box.Left, a.Box.Right)
			if last = a.Origin; flags&elsewhere != 0 {
				b.Anchors = appendSides(appendNumbers(b.Anchors, a.Part, a.Run, a.Offset, a.Page), a.Box.Top, a.Box.Bottom)
			}
		}
		b.Counts, b.Total, l.Anchors = append(b.Counts, len(l.Anchors)), b.Total+len(l.Anchors), nil
	}
}

func (b *batch) unpack() error {
	errMismatch := errors.New("the anchors do not match the lines")
	if len(b.Counts) != len(b.Lines) || b.Total < 0 || b.Total > len(b.Anchors) {
		return errMismatch
	}
	anchors, from := make([]document.Anchor, b.Total), unpacker{rest: b.Anchors}
	var a document.Anchor
	for i := range anchors {
		flags := from.number()
		a.Derived, a.Undecided = flags&derived != 0, flags&undecided != 0
		a.Start, a.End, a.Box.Left, a.Box.Right = from.number(), from.number(), from.side(), from.side()
		if flags&elsewhere != 0 {
			a.Part, a.Run, a.Offset, a.Page = from.number(), from.number(), from.number(), from.number()
			a.Box.Top, a.Box.Bottom = from.side(), from.side()
		}
		anchors[i] = a
	}
	for i, n := range b.Counts {
		if from.short || n > len(anchors) {
			return errMismatch
		}
		if n > 0 {
			b.Lines[i].Anchors, anchors = anchors[:n:n], anchors[n:]
		}
	}
	return nil
}

func flagIf(set bool, flag int32) int32 {
	if set {
		return flag
	}
	return 0
}

func appendNumbers(to []byte, numbers ...int32) []byte {
	for _, n := range numbers {
		to = binary.AppendUvarint(to, uint64(uint32(n)))
	}
	return to
}

func appendSides(to []byte, first, second float32) []byte {
	return binary.LittleEndian.AppendUint32(binary.LittleEndian.AppendUint32(to, math.Float32bits(first)), math.Float32bits(second))
}

// unpacker reads packed values, and is short once it has been asked for more than there are.
type unpacker struct {
	rest  []byte
	short bool
}

func (u *unpacker) number() int32 {
	n, size := binary.Uvarint(u.rest)
	u.rest, u.short = u.rest[max(size, 0):], u.short || size <= 0
	return int32(n)
}

func (u *unpacker) side() float32 {
	if len(u.rest) < 4 {
		u.short = true
		return 0
	}
	bits := binary.LittleEndian.Uint32(u.rest)
	u.rest = u.rest[4:]
	return math.Float32frombits(bits)
}
