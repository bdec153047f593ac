package summary

import (
	"math/bits"
	"strconv"
)

const maxColumns = 64

// columns says where the noise is in arrays that may be rows, such as [time, value].
type columns struct {
	// noisy has a bit for each index.
	noisy             uint64
	length, sightings int
	// ragged says that the arrays differ in length, or are too long for rows.
	ragged bool
}

// Element records that the noise here is at an index of an old array of some length.
func (e *Evidence) Element(index, length int) {
	e.columns.add(columns{noisy: 1 << index, length: length, sightings: 1, ragged: index >= length || length > maxColumns})
}

func (c *columns) add(other columns) {
	c.ragged = c.ragged || other.ragged || min(c.length, other.length) > 0 && c.length != other.length
	c.noisy, c.length, c.sightings = c.noisy|other.noisy, max(c.length, other.length), c.sightings+other.sightings
}

// steps returns the step to each noisy column, or nil unless they are rows with a steady column too.
func (c columns) steps() (steps []string) {
	// Rare noise that may strike anywhere in a list leaves some places untouched by chance.
	const few, enoughForEach = 2, 12
	count := bits.OnesCount64(c.noisy)
	if c.ragged || count == c.length || count > few && c.sightings < enoughForEach*count {
		return nil
	}
	for index := range c.length {
		if c.noisy>>index&1 == 1 {
			steps = append(steps, "["+strconv.Itoa(index)+"]")
		}
	}
	return steps
}
