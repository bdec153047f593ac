package picture

import (
	"image"
)

// plane is one channel of a raster.
type plane struct {
	pixels        []uint8
	width, height int
}

func (p plane) row(y int) []uint8 { return p.pixels[y*p.width : (y+1)*p.width] }

// scaler resizes a plane that is given row by row. Each new pixel is the mean of the area that it covers.
type scaler struct {
	out plane
	// width and height are the source's.
	width, height int
	across, sums  []int64
	// filled is how much of the row in sums has been added, where a source row counts out.height and a whole one is height.
	filled int
}

func newScaler(width, height, toWidth, toHeight int) *scaler {
	s := &scaler{out: plane{make([]uint8, 0, toWidth*toHeight), toWidth, toHeight}, width: width, height: height}
	if width != toWidth || height != toHeight {
		s.across, s.sums = make([]int64, toWidth), make([]int64, toWidth)
	}
	return s
}

func (s *scaler) add(row []uint8) {
	if s.sums == nil {
		s.out.pixels = append(s.out.pixels, row...)
		return
	}
	clear(s.across)
	x, room := 0, s.width
	for _, v := range row {
		left := s.out.width
		for ; left >= room && x < len(s.across)-1; x++ {
			s.across[x] += int64(v) * int64(room)
			left, room = left-room, s.width
		}
		s.across[x] += int64(v) * int64(left)
		room -= left
	}
	for left := s.out.height; left > 0; {
		share := min(left, s.height-s.filled)
		for x, v := range s.across {
			s.sums[x] += v * int64(share)
		}
		if left, s.filled = left-share, s.filled+share; s.filled == s.height {
			perUnit := 1 / float64(s.width*s.height)
			for _, sum := range s.sums {
				s.out.pixels = append(s.out.pixels, uint8(float64(sum)*perUnit+0.5))
			}
			s.filled = 0
			clear(s.sums)
		}
	}
}

func (p plane) scaled(width, height int) plane {
	if width == p.width && height == p.height {
		return p
	}
	s := newScaler(p.width, p.height, width, height)
	for y := range p.height {
		s.add(p.row(y))
	}
	return s.out
}

// cropped keeps the top left.
func (p plane) cropped(width, height int) plane {
	out := plane{make([]uint8, 0, width*height), width, height}
	for y := range height {
		out.pixels = append(out.pixels, p.row(y)[:width]...)
	}
	return out
}

// turned mirrors a plane from left to right if asked, then turns it clockwise by quarters.
func (p plane) turned(mirrored bool, quarters int) plane {
	if !mirrored && quarters == 0 {
		return p
	}
	out := plane{make([]uint8, len(p.pixels)), p.width, p.height}
	if quarters%2 == 1 {
		out.width, out.height = p.height, p.width
	}
	for y := range p.height {
		for x, v := range p.row(y) {
			if mirrored {
				x = p.width - 1 - x
			}
			toX, toY, width, height := x, y, p.width, p.height
			for range quarters {
				toX, toY, width, height = height-1-toY, toX, height, width
			}
			out.pixels[toY*width+toX] = v
		}
	}
	return out
}

// blurred weighs each pixel with its neighbours, 1:2:1 each way. That evens out JPEG's noise and the differences between ways of scaling.
func (p plane) blurred() plane {
	out, down := plane{make([]uint8, len(p.pixels)), p.width, p.height}, make([]int, p.width)
	for y := range p.height {
		above, own, below := p.row(max(y-1, 0)), p.row(y), p.row(min(y+1, p.height-1))
		for x := range down {
			down[x] = int(above[x]) + 2*int(own[x]) + int(below[x])
		}
		for x, row := 0, out.row(y); x < len(row); x++ {
			row[x] = uint8((down[max(x-1, 0)] + 2*down[x] + down[min(x+1, p.width-1)] + 8) / 16)
		}
	}
	return out
}

// darkness sums how far the pixels are from white. It is never 0.
func (p plane) darkness() float64 {
	sum := 1
	for _, v := range p.pixels {
		sum += 0xFF - int(v)
	}
	return float64(sum)
}

// deepened multiplies how far each pixel is from white.
func (p plane) deepened(gain float64) plane {
	out := plane{make([]uint8, len(p.pixels)), p.width, p.height}
	for i, v := range p.pixels {
		out.pixels[i] = 0xFF - uint8(min(float64(0xFF-v)*gain+0.5, 0xFF))
	}
	return out
}

// levels is the range that pixels lie in.
type levels struct{ least, most int }

func (l levels) contrast() int { return l.most - l.least }

func (p plane) levels(part image.Rectangle) levels {
	l := levels{least: 0xFF}
	for y := max(part.Min.Y, 0); y < min(part.Max.Y, p.height); y++ {
		for _, v := range p.row(y)[max(part.Min.X, 0):min(part.Max.X, p.width)] {
			l = levels{min(l.least, int(v)), max(l.most, int(v))}
		}
	}
	return l
}

// around gives the levels of some pixels and their neighbours.
func (p plane) around(left, top, right, bottom int) levels {
	return p.levels(image.Rect(left-1, top-1, right+2, bottom+2))
}
