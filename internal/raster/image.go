package raster

import (
	"bytes"
	"encoding/binary"
	"image"
	"image/color"
	"image/jpeg"
	"image/png"

	"github.com/hhrutter/tiff"
	"golang.org/x/image/draw"
	"golang.org/x/image/math/f64"

	"chirograph/api"
	"chirograph/internal/document"
)

// mostImagePages bounds the pages of a TIFF file, whose list of them may loop.
const mostImagePages = 5000

// imageFile is a PNG or JPEG file, which is one page, or a TIFF file of any number.
type imageFile struct {
	memory int64
	pages  []imagePage
	// decoded is the last page that was drawn, and current its number.
	decoded image.Image
	current int
}

type imagePage struct {
	width, height, bytesPerPixel int
	// pixelHeight is in pixel widths. It is about 2 in a fax of standard resolution.
	pixelHeight float32
	decode      func() (image.Image, error)
}

func damagedImage(cause error) error {
	return api.Errorf(api.InputMalformed, "the image is damaged, or of a kind that cannot be read (%v); scan it again, or save it as PDF", cause)
}

// OpenImage opens a PNG, JPEG or TIFF file, of which one page may take so many bytes of memory.
func OpenImage(data []byte, memory int64) (_ *File, err error) {
	f := &imageFile{memory: memory}
	switch data[0] {
	case 'I':
		f.pages, err = tiffPages(data, binary.LittleEndian)
	case 'M':
		f.pages, err = tiffPages(data, binary.BigEndian)
	default:
		f.pages, err = onlyPage(data)
	}
	if err != nil {
		return nil, damagedImage(err)
	}
	return &File{f, len(f.pages)}, nil
}

func onlyPage(data []byte) ([]imagePage, error) {
	decodeConfig, decode, colourBytes := png.DecodeConfig, png.Decode, 4
	if data[0] == 0xFF {
		decodeConfig, decode, colourBytes = jpeg.DecodeConfig, jpeg.Decode, 3
	}
	config, err := decodeConfig(bytes.NewReader(data))
	page := imagePage{config.Width, config.Height, colourBytes, 1, func() (image.Image, error) { return decode(bytes.NewReader(data)) }}
	if _, paletted := config.ColorModel.(color.Palette); paletted || config.ColorModel == color.GrayModel {
		page.bytesPerPixel = 1
	}
	return []imagePage{page}, err
}

// tiffPages walks the file's directories, of which the decoder reads only one at a time.
func tiffPages(data []byte, order binary.ByteOrder) (pages []imagePage, err error) {
	const imageWidth, imageLength, compression, photometric, samplesPerPixel, xResolution, yResolution = 256, 257, 259, 262, 277, 282, 283
	number := func(at, size int) int {
		switch {
		case at < 0 || at+size > len(data):
			err = tiff.FormatError("it is cut short")
			return 0
		case size == 2:
			return int(order.Uint16(data[at:]))
		}
		return int(order.Uint32(data[at:]))
	}
	for next := number(4, 4); err == nil && (next != 0 || pages == nil); {
		directory, entries, tags := next, number(next, 2), map[int]float32{}
		for i := 0; i < entries && err == nil; i++ {
			at := directory + 2 + 12*i
			switch tag, kind := number(at, 2), number(at+2, 2); {
			case tag == xResolution || tag == yResolution:
				tags[tag] = float32(number(number(at+8, 4), 4)) / float32(max(1, number(number(at+8, 4)+4, 4)))
			case kind == 3: // 16 bits
				tags[tag] = float32(number(at+8, 2))
			default:
				tags[tag] = float32(number(at+8, 4))
			}
		}
		page := imagePage{int(tags[imageWidth]), int(tags[imageLength]), 1, 1, func() (image.Image, error) {
			decoded, err := tiff.DecodeAt(bytes.NewReader(data), int64(directory))
			// The decoder takes a fax's "white" runs for white, even where the file says that they are black.
			const group3, group4, blackIsZero = 3, 4, 1
			if grey, isGrey := decoded.(*image.Gray); isGrey && (tags[compression] == group3 || tags[compression] == group4) && tags[photometric] == blackIsZero {
				for i := range grey.Pix {
					grey.Pix[i] ^= 0xFF
				}
			}
			return decoded, err
		}}
		if tags[samplesPerPixel] > 1 {
			page.bytesPerPixel = 4
		}
		if ratio := tags[xResolution] / tags[yResolution]; ratio > 0.25 && ratio < 4 {
			page.pixelHeight = ratio
		}
		if pages, next = append(pages, page), number(directory+2+12*entries, 4); len(pages) > mostImagePages {
			return nil, tiff.FormatError("its pages do not end")
		}
	}
	return pages, err
}

func (f *imageFile) Close() {}

// size takes the picture for a sheet of paper whose shorter side is that of A4, since the resolution
// that files state is often untrue. A strip, such as a cropped signature block, is as long as A4 at most.
func (f *imageFile) size(number int) (document.Size, error) {
	page := f.pages[number-1]
	if page.width < 1 || page.height < 1 {
		return document.Size{}, damagedImage(tiff.FormatError("it has no pixels"))
	}
	width, height := float32(page.width), float32(page.height)*page.pixelHeight
	scale := min(595/min(width, height), 1008/max(width, height))
	return document.Size{Width: scale * width, Height: scale * height}, nil
}

func (f *imageFile) draw(canvas image.Image, number int, box document.Box) (err error) {
	if page := f.pages[number-1]; f.current != number {
		if float64(page.width)*float64(page.height)*float64(page.bytesPerPixel) > float64(f.memory) {
			return tooLarge(number)
		}
		f.decoded, f.current = nil, 0
		if f.decoded, err = page.decode(); err != nil {
			return damagedImage(err)
		}
		f.current = number
	}
	size, err := f.size(number)
	if err != nil {
		return err
	}
	from, to := f.decoded.Bounds(), canvas.Bounds()
	across, down := float64(to.Dx())/float64(box.Width()), float64(to.Dy())/float64(box.Height())
	place := f64.Aff3{
		across * float64(size.Width) / float64(from.Dx()), 0, -across * float64(box.Left),
		0, down * float64(size.Height) / float64(from.Dy()), -down * float64(box.Top),
	}
	scaler := draw.ApproxBiLinear
	if place[0] < 0.5 {
		scaler = draw.BiLinear // The quick one would skip thin strokes.
	}
	grey, isGrey := canvas.(*image.Gray)
	if !isGrey {
		scaler.Transform(canvas.(*image.RGBA), place, f.decoded, from, draw.Over, nil)
		return nil
	}
	// The scalers are quick only into RGBA, so grey goes through that, a strip at a time.
	const strip = 64
	for top := 0; top < to.Dy(); top += strip {
		part := image.Rect(0, top, to.Dx(), min(top+strip, to.Dy()))
		colour := &image.RGBA{Pix: white(part, 4), Stride: 4 * part.Dx(), Rect: part}
		scaler.Transform(colour, place, f.decoded, from, draw.Over, nil)
		for i, out := 0, grey.Pix[top*grey.Stride:]; 4*i < len(colour.Pix); i++ {
			out[i] = uint8((77*int(colour.Pix[4*i]) + 150*int(colour.Pix[4*i+1]) + 29*int(colour.Pix[4*i+2])) >> 8)
		}
	}
	return nil
}

func (f *imageFile) resolution(page int) float64 {
	size, _ := f.size(page) // drawing reports it
	return 72 * float64(f.pages[page-1].width) / float64(max(size.Width, 1))
}
