package tape

import (
	"bytes"
	"hash/maphash"
	"math/bits"
	"slices"
)

// Row is one name with its value in each of up to three joined objects.
type Row struct {
	// values are node indexes, each just after its name's. 0, which is never a member, is absent.
	values [3]uint32
	hash   uint32
}

// RowBytes is the most that a Joiner allocates for each member of the first two objects.
const RowBytes = 48

// Value returns the row's value in the object that was joined at the given position.
func (r *Row) Value(position int, object Value) Value {
	if r.values[position] == 0 {
		return Value{}
	}
	return Value{object.tape, r.values[position]}
}

// Name returns the row's name, given the first two objects that were joined.
func (r *Row) Name(first, second Value) []byte {
	if r.values[0] != 0 {
		return Value{first.tape, r.values[0] - 1}.Text()
	}
	return Value{second.tape, r.values[1] - 1}.Text()
}

// Joiner lines up objects' members by name. Its rows form a stack, so that a recursive walk
// allocates nothing once the Joiner has grown.
type Joiner struct {
	rows  []Row
	slots []uint32 // an open-addressed table of row indexes plus one
}

// The seed keeps callers from choosing names that collide. No result depends on it.
var seed = maphash.MakeSeed()

// Join returns a row for each name in first, in order, and then for each that only second has.
// The third object adds values but no rows. Of duplicate names the first gives the place and the
// last the value. Any object may be absent; members is at least how many the first two have.
func (j *Joiner) Join(first, second, third Value, members int) []Row {
	size := 1 << bits.Len(uint(members+members/2))
	j.slots = slices.Grow(j.slots[:0], size)[:size]
	clear(j.slots)
	j.rows = slices.Grow(j.rows, members)
	base := len(j.rows)
	rows := j.rows[base:]
	for position, object := range [...]Value{first, second, third} {
		for c := object.Children(); c.at != c.end; c.at = c.tape.next(c.at + 1) {
			name := Value{c.tape, c.at}.Text()
			hash := uint32(maphash.Bytes(seed, name))
			slot := j.find(rows, name, hash, first, second)
			if *slot == 0 {
				if position == 2 {
					continue
				}
				rows = append(rows, Row{hash: hash})
				*slot = uint32(len(rows))
			}
			rows[*slot-1].values[position] = c.at + 1
		}
	}
	j.rows = j.rows[:base+len(rows)]
	return rows
}

// find returns the slot that holds name, or the empty one where it belongs.
func (j *Joiner) find(rows []Row, name []byte, hash uint32, first, second Value) *uint32 {
	for i := hash; ; i++ {
		slot := &j.slots[i&uint32(len(j.slots)-1)]
		if *slot == 0 || rows[*slot-1].hash == hash && bytes.Equal(rows[*slot-1].Name(first, second), name) {
			return slot
		}
	}
}

// Pop gives back the rows of the latest Join that has not been popped.
func (j *Joiner) Pop(rows []Row) { j.rows = j.rows[:len(j.rows)-len(rows)] }

// Release lets go of the Joiner's memory if it is more than keep bytes.
func (j *Joiner) Release(keep int) {
	if cap(j.rows)*RowBytes > keep {
		*j = Joiner{}
	}
}
