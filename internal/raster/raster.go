// Package raster draws the pages of a PDF, or of an image file, as pixels.
//
// A file can make a decoder loop or swell, so this package is for a worker process only.
package raster

import (
	"bytes"
	"cmp"
	"image"
	"math"

	"chirograph/api"
	"chirograph/internal/document"
)

// File is a PDF, PNG, JPEG or TIFF file that is open for drawing. Its errors are *api.Error.
type File struct {
	source
	// Pages counts them.
	Pages int
}

// source is a kind of file. Pages count from 1.
type source interface {
	size(page int) (document.Size, error)
	// draw fills canvas, which is white, with the part of a page that is in box.
	draw(canvas image.Image, page int, box document.Box) error
	resolution(page int) float64
	Close()
}

// Size gives a page's size as it is displayed.
func (f *File) Size(page int) (document.Size, error) {
	if page < 1 || page > f.Pages {
		return document.Size{}, api.Errorf(api.InvalidArgs, "there is no page %d; the last is %d", page, f.Pages)
	}
	return f.size(page)
}

// Resolution gives the dots to the inch of the finest picture on a page. One without pictures can be drawn at any.
func (f *File) Resolution(page int) float64 {
	if _, err := f.Size(page); err != nil {
		return 0
	}
	return cmp.Or(f.resolution(page), math.Inf(1))
}

// View is a part of a page, and how to draw it.
type View struct {
	Page int
	// Box is cut to the page. The zero Box is all of it.
	Box document.Box
	// DPI is lowered as far as it takes to stay within MostPixels.
	DPI        float64
	MostPixels int
	// Grey asks for an *image.Gray, and not an *image.RGBA.
	Grey bool
}

// Draw returns a view's pixels, and the box that they show.
func (f *File) Draw(v View) (image.Image, document.Box, error) {
	size, err := f.Size(v.Page)
	if err != nil {
		return nil, v.Box, err
	}
	box := document.Box{Right: size.Width, Bottom: size.Height}
	if v.Box != (document.Box{}) {
		box = box.Intersect(v.Box)
	}
	if box.Width() < 1 || box.Height() < 1 {
		return nil, box, api.Errorf(api.InvalidArgs, "the box holds nothing of page %d, which is %.0f by %.0f points", v.Page, size.Width, size.Height)
	}
	scale := min(v.DPI/72, math.Sqrt(float64(v.MostPixels)/float64(box.Area())))
	pixels := func(points float32) int { return max(1, int(math.Round(scale*float64(points)))) }
	bounds := image.Rect(0, 0, pixels(box.Width()), pixels(box.Height()))
	var canvas image.Image
	if v.Grey {
		canvas = &image.Gray{Pix: white(bounds, 1), Stride: bounds.Dx(), Rect: bounds}
	} else {
		canvas = &image.RGBA{Pix: white(bounds, 4), Stride: 4 * bounds.Dx(), Rect: bounds}
	}
	return canvas, box, f.draw(canvas, v.Page, box)
}

func white(bounds image.Rectangle, channels int) []byte {
	return bytes.Repeat([]byte{0xFF}, channels*bounds.Dx()*bounds.Dy())
}

func tooLarge(page int) error {
	return api.Errorf(api.LimitExceeded, "drawing page %d needs more memory than one file may have; scan it at 300 dpi, or in grey", page)
}
