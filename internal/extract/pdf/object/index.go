package object

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"

	"chirograph/api"
	"chirograph/internal/extract/pdf/syntax"
)

// maxObjects bounds object numbers, for which the library keeps a dense table.
const maxObjects = 2_000_000

var errIndex = errors.New("its cross-references are damaged")

// place is where an object starts in the file.
type place struct{ offset, generation int }

// index says where the newest revision of each object is.
type index struct {
	plain map[int]place
	// packed maps an object to the object stream that holds it.
	packed    map[int]int
	freed     map[int]bool
	root      int
	encrypted bool
}

func newIndex() *index {
	return &index{plain: map[int]place{}, packed: map[int]int{}, freed: map[int]bool{}}
}

// settled reports whether a newer revision has already said where the object is.
func (x *index) settled(id int) bool {
	_, plain := x.plain[id]
	_, packed := x.packed[id]
	return plain || packed || x.freed[id]
}

func (x *index) noteTrailer(trailer Value) {
	x.root = cmp.Or(x.root, trailer.KeyID("Root"))
	x.encrypted = x.encrypted || entryOf(trailer.raw, "Encrypt").IsValid()
}

// readIndex follows the revisions from the newest to the oldest.
func (f *File) readIndex() (*index, error) {
	lexer := syntax.Lexer{Data: f.data, Pos: max(bytes.LastIndex(f.data, []byte("startxref")), 0)}
	lexer.Next()
	x, seen := newIndex(), map[int]bool{}
	for offset := int(lexer.Next().Number); offset != 0 && !seen[offset]; {
		seen[offset] = true
		offset = f.readSection(x, offset)
		if f.err != nil {
			return nil, f.err
		}
	}
	for id, at := range x.plain {
		if found, _ := objectAt(f.data, at.offset); found != id {
			return nil, errIndex
		}
	}
	return x, nil
}

// objectAt returns the number and generation of the object that starts at offset, or zeros.
func objectAt(data []byte, offset int) (id, generation int) {
	if offset < 0 || offset >= len(data) {
		return 0, 0
	}
	lexer := syntax.Lexer{Data: data[offset:min(offset+64, len(data))]}
	first, second, third := lexer.Next(), lexer.Next(), lexer.Next()
	if first.Number < 1 || first.Number >= maxObjects || second.Kind != syntax.Number || !third.Is("obj") {
		return 0, 0
	}
	return int(first.Number), int(second.Number)
}

// readSection reads one revision's table or stream, and returns the offset of the one before.
func (f *File) readSection(x *index, offset int) int {
	if offset < 0 || offset >= len(f.data) {
		f.Fail(errIndex)
		return 0
	}
	lexer := &syntax.Lexer{Data: f.data, Pos: offset}
	if !lexer.Next().Is("xref") {
		return f.readStreamSection(x, offset)
	}
	freed := f.readTable(x, lexer)
	trailer := f.mount(nil, nil, dictionaryAt(lexer))
	x.noteTrailer(trailer)
	previous := trailer.Key("Prev").Int()
	// Word lists its packed objects as free in the table, and places them in a stream beside it.
	if hybrid := trailer.Key("XRefStm").Int(); hybrid != 0 {
		f.readStreamSection(x, hybrid)
	}
	for _, id := range freed {
		x.freed[id] = true
	}
	return previous
}

func (f *File) readTable(x *index, lexer *syntax.Lexer) (freed []int) {
	for first := lexer.Next(); !first.Is("trailer"); first = lexer.Next() {
		count := lexer.Next()
		if first.Kind != syntax.Number || count.Kind != syntax.Number {
			f.Fail(errIndex)
			return nil
		}
		for i := range int(count.Number) {
			id := int(first.Number) + i
			offset, generation, use := lexer.Next(), lexer.Next(), lexer.Next()
			switch {
			case use.Kind != syntax.Keyword || !f.admits(id):
				f.Fail(errIndex)
				return nil
			case use.Is("f") || offset.Number == 0:
				freed = append(freed, id)
			case !x.settled(id):
				x.plain[id] = place{int(offset.Number), int(generation.Number)}
			}
		}
	}
	return freed
}

func (f *File) admits(id int) bool {
	if id >= maxObjects {
		f.Fail(api.Errorf(api.LimitExceeded, "the PDF numbers more than %d objects, which is the limit", maxObjects))
	}
	return id >= 0 && id < maxObjects
}

// dictionaryAt returns the source of the dictionary that the lexer is about to read.
func dictionaryAt(lexer *syntax.Lexer) []byte {
	start, depth := lexer.Pos, 0
	for {
		switch lexer.Next().Kind {
		case syntax.DictOpen:
			depth++
		case syntax.DictClose:
			depth--
		case syntax.End:
			depth = 0
		default:
		}
		if depth <= 0 {
			return lexer.Data[start:lexer.Pos]
		}
	}
}

func (f *File) readStreamSection(x *index, offset int) int {
	id, generation := objectAt(f.data, offset)
	at := place{offset, generation}
	stream := f.mount(map[int]place{id: at}, nil, reference(id, at))
	rows, err := stream.Stream(nil)
	widths := stream.Key("W")
	a, b, c := widths.Index(0).Int(), widths.Index(1).Int(), widths.Index(2).Int()
	if err != nil || min(a, b-1, c) < 0 || max(a, b, c) > 8 {
		f.Fail(errIndex)
		return 0
	}
	x.noteTrailer(stream)
	ranges := stream.Key("Index").Floats()
	if len(ranges) == 0 {
		ranges = []float64{0, stream.Key("Size").Float()}
	}
	for ; len(ranges) >= 2; ranges = ranges[2:] {
		for id := int(ranges[0]); id < int(ranges[0]+ranges[1]) && len(rows) >= a+b+c && f.admits(id); id++ {
			x.addRow(id, rows[:a], bigEndian(rows[a:a+b]), bigEndian(rows[a+b:a+b+c]))
			rows = rows[a+b+c:]
		}
	}
	return stream.Key("Prev").Int()
}

func (x *index) addRow(id int, kind []byte, first, second int) {
	switch {
	case x.settled(id):
	case first != 0 && (len(kind) == 0 || bigEndian(kind) == 1):
		x.plain[id] = place{first, second}
	case bigEndian(kind) == 2:
		x.packed[id] = first
	default:
		x.freed[id] = true
	}
}

func bigEndian(field []byte) (n int) {
	for _, b := range field {
		n = n<<8 | int(b)
	}
	return n
}

// unpackObjects writes the packed objects out as plain ones, to follow the file, and enters
// them in x.plain. The library would inflate a whole object stream for each of its objects.
func (f *File) unpackObjects(x *index) ([]byte, error) {
	if len(x.packed) == 0 {
		return nil, nil
	}
	var tail []byte
	for stream := range f.mountList(x, slices.Compact(slices.Sorted(maps.Values(x.packed)))).Each() {
		members, err := packedIn(stream)
		if err != nil {
			return nil, err
		}
		for id, source := range members {
			if x.packed[id] == stream.ID() {
				x.plain[id] = place{offset: len(f.data) + len(tail) + 1}
				tail = fmt.Appendf(tail, "\n%d 0 obj\n%s\nendobj\n", id, source)
			}
		}
	}
	return tail, f.err
}

// mountList returns an array of the given plain objects.
func (f *File) mountList(x *index, ids []int) Value {
	list := []byte("[")
	for _, id := range ids {
		list = append(append(list, reference(id, x.plain[id])...), ' ')
	}
	return f.mount(x.plain, nil, append(list, ']'))
}

// packedIn returns the source of each object in an object stream.
func packedIn(stream Value) (map[int][]byte, error) {
	data, err := stream.Stream(nil)
	if err != nil {
		return nil, err
	}
	first := stream.Key("First").Int()
	if first < 0 || first > len(data) {
		return nil, errIndex
	}
	lexer := syntax.Lexer{Data: data[:first]}
	members := map[int][]byte{}
	id, start := lexer.Next(), first+int(lexer.Next().Number)
	for id.Kind == syntax.Number {
		next, end := lexer.Next(), len(data)
		if next.Kind == syntax.Number {
			end = first + int(lexer.Next().Number)
		}
		if start < first || start > end || end > len(data) || len(members) > maxObjects {
			return nil, errIndex
		}
		members[int(id.Number)] = data[start:end]
		id, start = next, end
	}
	return members, nil
}
