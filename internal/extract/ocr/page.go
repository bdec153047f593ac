// Package ocr reads scanned pages with Tesseract, and hands their words to the layout analysis.
//
//	Prepare      pixels → a clean sheet, its rules and its ink (in a worker)
//	Read         the sheet → words
//	Proofread    the spots that differ from the other document are read twice more
//	Layout       words → glyphs, and Described → what the document must say of the page
//
// OCR finds changes, and never proves that there are none: each page stays unverified.
package ocr

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"image"
	"slices"

	"github.com/klauspost/compress/s2"

	"chirograph/internal/document"
	"chirograph/internal/each"
	"chirograph/internal/extract/ocr/sheet"
)

// Page is a scanned page. Boxes are in points, on the page as it was turned and levelled.
type Page struct {
	document.Turn
	Size document.Size
	// Digest is of the pixels as they were drawn.
	Digest string
	// Rules are the straight lines, and Ink every other connected piece, letters included.
	Rules, Ink []document.Box
	Words      []Word
	// Packed is the clean sheet, compressed, with Bounds pixels.
	Packed []byte
	Bounds image.Rectangle
	// Replaced holds the first readings that a second one overruled.
	Replaced []string
}

// Word is a word as Tesseract read it.
type Word struct {
	Text           string
	Box            document.Box
	Baseline, Size float32
	// Confidence is from 0 to 100.
	Confidence float32
	// Confirmed: a second reading agreed. Disputed: one differed, and it is not settled which is right.
	Confirmed, Disputed bool
}

// Levels of Word.Confidence.
const (
	// Below legible, a word is taken for ink that is no print.
	legible = 25
	sure    = 80
)

// mostInk bounds the pieces of ink on a page. Small print has a third as many; more is a photograph.
const mostInk = 30_000

// Prepare makes a page of its pixels, which it takes over. It is turned by extraQuarters more than its letters suggest.
func Prepare(number int, pixels *image.Gray, size document.Size, extraQuarters int) *Page {
	digest, perPoint := sha256.Sum256(pixels.Pix), float32(pixels.Rect.Dx())/size.Width
	s := sheet.Prepare(pixels, float64(perPoint), extraQuarters)
	inPoints := func(r image.Rectangle) document.Box {
		return scaled(document.Box{Left: float32(r.Min.X), Top: float32(r.Min.Y), Right: float32(r.Max.X), Bottom: float32(r.Max.Y)}, 1/perPoint)
	}
	if len(s.Ink) > mostInk {
		s.Ink, s.Rules = []image.Rectangle{s.Image.Rect}, nil
	}
	whole := inPoints(s.Image.Rect)
	return &Page{
		Turn: document.Turn{Page: number, Quarters: s.Quarters, Skew: float32(s.Skew)}, Size: document.Size{Width: whole.Right, Height: whole.Bottom},
		Digest: hex.EncodeToString(digest[:]), Rules: each.Map(s.Rules, inPoints), Ink: each.Map(s.Ink, inPoints),
		Packed: s2.Encode(nil, s.Image.Pix), Bounds: s.Image.Rect,
	}
}

func scaled(b document.Box, by float32) document.Box {
	return document.Box{Left: b.Left * by, Top: b.Top * by, Right: b.Right * by, Bottom: b.Bottom * by}
}

func (p *Page) perPoint() float32 { return float32(p.Bounds.Dx()) / p.Size.Width }

func (p *Page) pixels() (*image.Gray, error) {
	pixels, err := s2.Decode(nil, p.Packed)
	return &image.Gray{Pix: pixels, Stride: p.Bounds.Dx(), Rect: p.Bounds}, err
}

// Held is about how many bytes the page takes, with the glyphs that are made of it.
func (p *Page) Held() int64 { return int64(len(p.Packed) + 200*len(p.Ink)) }

// Read finds the page's words.
func (t *Tesseract) Read(ctx context.Context, p *Page) error {
	if len(p.Ink) <= 1 {
		return nil
	}
	pixels, err := p.pixels()
	if err != nil {
		return err
	}
	words, err := t.read(ctx, pixels, int(72*p.perPoint()), p.hasColumns())
	for _, w := range words {
		by := 1 / p.perPoint()
		w.Box, w.Baseline, w.Size = scaled(w.Box, by), w.Baseline*by, w.Size*by
		p.Words = append(p.Words, w)
	}
	p.fitWords()
	return err
}

// hasColumns reports whether much print stands on both sides of a strip that has next to none.
func (p *Page) hasColumns() bool {
	const strips, muchPrint = 150, 250
	var counts [strips + 1]int
	for _, piece := range p.Ink {
		counts[int(strips*(piece.Left+piece.Right)/2/p.Size.Width)]++
	}
	left := 0
	for i, count := range counts[:strips] {
		left += count
		if isGutter := count+counts[i+1] < len(p.Ink)/strips/3; isGutter && min(left, len(p.Ink)-left) > max(muchPrint, len(p.Ink)/6) {
			return true
		}
	}
	return false
}

// Legibility is the share of the page's ink that is in words which were read with confidence.
// A page that lies the wrong way has little.
func (p *Page) Legibility() float64 {
	if len(p.Ink) == 0 {
		return 1
	}
	confident := each.Filter(p.Words, func(w Word) bool { return w.Confidence >= sure })
	return 1 - float64(len(outside(p.Ink, confident)))/float64(len(p.Ink))
}

// IsLegible reports whether so much was read that the page cannot be lying the wrong way.
func (p *Page) IsLegible() bool { return p.Legibility() >= 0.4 }

// fitWords gives each word the bounds of its own ink, since Tesseract's often take in a neighbour's height
// or width, and drops those that have none.
func (p *Page) fitWords() {
	fitted := make([]document.Box, len(p.Words))
	for _, piece := range p.Ink {
		best, most := -1, piece.Area()/2
		for i := range p.Words {
			w := &p.Words[i]
			if shared := piece.Intersect(w.Box.Grown(1)).Area(); shared > most || shared == most && best >= 0 && w.Box.Area() < p.Words[best].Box.Area() {
				best, most = i, shared
			}
		}
		if best >= 0 && fitted[best] == (document.Box{}) {
			fitted[best] = piece
		} else if best >= 0 {
			fitted[best] = fitted[best].Union(piece)
		}
	}
	for i := range p.Words {
		w := &p.Words[i]
		// Letters that touch a pen stroke or a neighbour are no piece of their own.
		if fitted[i].Width() > 0.6*w.Box.Width() {
			w.Box = fitted[i].Intersect(w.Box.Grown(1))
		} else if !slices.ContainsFunc(p.Ink, w.Box.Meets) {
			w.Text = ""
		}
	}
	p.Words = slices.DeleteFunc(p.Words, func(w Word) bool { return w.Text == "" })
}
