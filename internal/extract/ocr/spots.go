package ocr

import (
	"context"
	"image"
	"slices"

	"golang.org/x/image/draw"

	"chirograph/internal/document"
)

// Spot is a few words of a line that are to be read again, or ink that gave none.
type Spot struct {
	page *Page
	box  document.Box
	size float32
	// readings holds the words of each further reading.
	readings [len(magnifications)][]Word
}

// magnifications are the type sizes, in pixels, at which a spot is read again.
var magnifications = [...]float32{52, 34}

const (
	// mostSpots bounds the work on a page that has nothing in common with the other document.
	mostSpots = 60
	// largestType is in points. Tesseract passes over a title that is much larger than the text.
	largestType = 48
	// SpotsAtOnce is how many one run of Tesseract takes.
	SpotsAtOnce = 24
)

// Spots gives what is to be read again: the words in the boxes, other words that are neither sure nor
// expected, and ink of the size of print that gave no word. Each word comes with those beside it.
func (p *Page) Spots(boxes []document.Box, expected *Wording) (spots []*Spot) {
	if !p.IsLegible() {
		return nil
	}
	isSuspect := func(w Word) bool {
		return w.Confidence < legible || w.Confidence < sure && !expected.has(w.Text) || slices.ContainsFunc(boxes, w.Box.Meets)
	}
	for _, run := range runsOf(p.Words) {
		var last *Spot
		end := -1
		for i, w := range run {
			if !isSuspect(w) {
				continue
			}
			if i-1 > end || last == nil {
				last = &Spot{page: p, box: run[max(i-1, 0)].Box, size: max(w.Size, 4)}
				spots = append(spots, last)
			}
			end = min(i+1, len(run)-1)
			last.box = last.box.Union(w.Box).Union(run[end].Box)
		}
	}
	usual := usualSize(p.Words)
	for _, mark := range p.unread(p.Words) {
		if mark.Height() > 0.4*usual && mark.Height() < largestType {
			spots = append(spots, &Spot{page: p, box: mark, size: max(usual, mark.Height())})
		}
	}
	return spots[:min(len(spots), mostSpots)]
}

// ReadAgain reads some spots, each cut out and enlarged to each size, as the lines of one picture.
func (t *Tesseract) ReadAgain(ctx context.Context, spots []*Spot) error {
	const margin, widest = 24, 3000
	type strip struct {
		spot    *Spot
		reading int
		// from is in the page's pixels, and to in the picture's.
		from, to image.Rectangle
	}
	var strips []strip
	bounds := image.Rect(0, 0, margin, margin)
	for reading, size := range magnifications {
		for _, s := range spots {
			box := scaled(s.box.Grown(0.8), s.page.perPoint())
			from := image.Rect(int(box.Left), int(box.Top), int(box.Right)+1, int(box.Bottom)+1).Intersect(s.page.Bounds)
			scale := min(size/s.size/s.page.perPoint(), widest/box.Width(), 2*size/box.Height())
			to := image.Rect(0, 0, int(scale*float32(from.Dx()))+1, int(scale*float32(from.Dy()))+1).Add(image.Pt(margin, bounds.Max.Y))
			strips, bounds = append(strips, strip{s, reading, from, to}), bounds.Union(to.Inset(-margin))
		}
	}
	picture := image.NewGray(bounds)
	draw.Draw(picture, bounds, image.White, image.Point{}, draw.Src)
	var pixels *image.Gray
	for i, s := range spots {
		if i == 0 || s.page != spots[i-1].page {
			var err error
			if pixels, err = s.page.pixels(); err != nil {
				return err
			}
		}
		for at := i; at < len(strips); at += len(spots) {
			enlarged := image.NewRGBA(strips[at].to)
			draw.CatmullRom.Scale(enlarged, enlarged.Rect, pixels, strips[at].from, draw.Src, nil)
			draw.Draw(picture, enlarged.Rect, enlarged, enlarged.Rect.Min, draw.Src)
		}
	}
	words, err := t.read(ctx, picture, 300, false)
	for _, w := range words {
		middle := int(w.Box.Top+w.Box.Bottom) / 2
		at := slices.IndexFunc(strips, func(s strip) bool { return middle >= s.to.Min.Y && middle < s.to.Max.Y })
		if at < 0 {
			continue
		}
		s := strips[at]
		scale, perPoint := float32(s.from.Dx())/float32(s.to.Dx()), s.spot.page.perPoint()
		x := func(v float32) float32 { return (float32(s.from.Min.X) + (v-float32(s.to.Min.X))*scale) / perPoint }
		y := func(v float32) float32 { return (float32(s.from.Min.Y) + (v-float32(s.to.Min.Y))*scale) / perPoint }
		w.Box = document.Box{Left: x(w.Box.Left), Top: y(w.Box.Top), Right: x(w.Box.Right), Bottom: y(w.Box.Bottom)}.Intersect(s.spot.box)
		w.Baseline, w.Size = y(w.Baseline), s.spot.size
		s.spot.readings[s.reading] = append(s.spot.readings[s.reading], w)
	}
	return err
}
