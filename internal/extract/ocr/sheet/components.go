package sheet

import (
	"encoding/binary"
	"image"
	"math"
)

// darkRuns yields where each stretch of pixels darker than a level starts and ends.
func darkRuns(pixels []uint8, level uint8, yield func(start, end int)) {
	for x := 0; x < len(pixels); x++ {
		for x+8 < len(pixels) && binary.LittleEndian.Uint64(pixels[x:]) == math.MaxUint64 {
			x += 8
		}
		if start := x; pixels[x] < level {
			for x < len(pixels) && pixels[x] < level {
				x++
			}
			yield(start, x)
		}
	}
}

// joiner finds which runs of pixels touch, given a row at a time.
type joiner struct {
	parents           []int32
	boxes             [][4]int32
	previous, current []run
}

type run struct{ start, end, set int32 }

// mostSets bounds the memory for a page of noise. A page of small print has a tenth as many.
const mostSets = 1 << 19

func (j *joiner) root(set int32) int32 {
	for j.parents[set] != set {
		j.parents[set] = j.parents[j.parents[set]]
		set = j.parents[set]
	}
	return set
}

func (j *joiner) add(y, start, end int) {
	own, box := run{int32(start), int32(end), -1}, [4]int32{int32(start), int32(y), int32(end), int32(y + 1)}
	for len(j.previous) > 0 && j.previous[0].end < own.start {
		j.previous = j.previous[1:]
	}
	for _, above := range j.previous {
		if above.start > own.end {
			break
		}
		set := j.root(above.set)
		if own.set < 0 {
			own.set = set
		}
		other := j.boxes[set]
		j.parents[set], box = own.set, [4]int32{min(box[0], other[0]), min(box[1], other[1]), max(box[2], other[2]), box[3]}
	}
	if own.set < 0 {
		if len(j.parents) == mostSets {
			return
		}
		own.set = int32(len(j.parents))
		j.parents, j.boxes = append(j.parents, own.set), append(j.boxes, box)
	}
	j.boxes[own.set], j.current = box, append(j.current, own)
}

// joinRuns gives the bounds of each connected set of the runs that runsOf yields for each row.
func joinRuns(rows int, runsOf func(y int, yield func(start, end int))) (found []image.Rectangle) {
	var j joiner
	var spare []run
	for y := range rows {
		j.previous, j.current, spare = j.current, spare[:0], j.current
		runsOf(y, func(start, end int) { j.add(y, start, end) })
	}
	for set, box := range j.boxes {
		if j.parents[set] == int32(set) {
			found = append(found, image.Rect(int(box[0]), int(box[1]), int(box[2]), int(box[3])))
		}
	}
	return found
}

// components gives the bounds of each connected piece that is darker than a level.
func components(page *image.Gray, level uint8) []image.Rectangle {
	return joinRuns(page.Rect.Dy(), func(y int, yield func(start, end int)) { darkRuns(row(page, y), level, yield) })
}
