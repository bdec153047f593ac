// Package scantest makes scans, for tests and the benchmark.
package scantest

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"image"
	"image/jpeg"
	"math"
	"math/rand/v2"

	"golang.org/x/image/draw"
	"golang.org/x/image/math/f64"
)

// Scanned gives a page as a scanner would: turned clockwise, on grey paper, with grain.
func Scanned(page image.Image, degrees float64) *image.Gray {
	from := page.Bounds().Size()
	to := from
	sin, cos := math.Sincos(degrees * math.Pi / 180)
	if math.Abs(sin) > math.Abs(cos) {
		to = image.Pt(from.Y, from.X)
	}
	x, y := float64(from.X)/2, float64(from.Y)/2
	turned := image.NewRGBA(image.Rectangle{Max: to})
	draw.Draw(turned, turned.Rect, image.White, image.Point{}, draw.Src)
	draw.ApproxBiLinear.Transform(turned, f64.Aff3{cos, -sin, float64(to.X)/2 - cos*x + sin*y, sin, cos, float64(to.Y)/2 - sin*x - cos*y}, page, page.Bounds(), draw.Over, nil)
	scan, grain := image.NewGray(turned.Rect), rand.New(rand.NewPCG(1, 2))
	for i := range scan.Pix {
		scan.Pix[i] = uint8(24 + int(turned.Pix[4*i+1])*200/255 + grain.IntN(20))
	}
	return scan
}

// JPEG packs a scan as office scanners do.
func JPEG(scan image.Image) []byte {
	var file bytes.Buffer
	_ = jpeg.Encode(&file, scan, &jpeg.Options{Quality: 60}) // a buffer takes all
	return file.Bytes()
}

// Page is a page of a PDF, in points. Content may show its picture, which is /Scan, and text in the font /F.
type Page struct {
	Width, Height int
	Content       string
	// Picture holds the picture's dictionary entries, and Data its stream.
	Picture string
	Data    []byte
}

func pictured(pixels image.Point, dpi int, coding string, data []byte) Page {
	width, height := 72*pixels.X/dpi, 72*pixels.Y/dpi
	return Page{
		width, height, fmt.Sprintf("q %d 0 0 %d 0 0 cm /Scan Do Q\n", width, height),
		fmt.Sprintf("/Width %d/Height %d/ColorSpace/DeviceGray%s", pixels.X, pixels.Y, coding), data,
	}
}

// GreyPage holds a scan as a JPEG.
func GreyPage(scan *image.Gray, dpi int) Page {
	return pictured(scan.Rect.Size(), dpi, "/BitsPerComponent 8/Filter/DCTDecode", JPEG(scan))
}

// FaxPage holds pixels that are coded as in a Group 4 fax.
func FaxPage(pixels image.Point, dpi int, group4 []byte) Page {
	return pictured(pixels, dpi, fmt.Sprintf("/BitsPerComponent 1/Filter/CCITTFaxDecode/DecodeParms<</K -1/Columns %d>>", pixels.X), group4)
}

// JBIG2Page holds the same in a generic region of JBIG2.
func JBIG2Page(pixels image.Point, dpi int, group4 []byte) Page {
	const pageInformation, genericRegion, codedAsFax = 48, 38, 1
	var data []byte
	segment := func(number uint32, kind byte, rest ...byte) {
		body := binary.BigEndian.AppendUint32(binary.BigEndian.AppendUint32(nil, uint32(pixels.X)), uint32(pixels.Y))
		body = append(append(body, make([]byte, 9)...), rest...)
		data = append(binary.BigEndian.AppendUint32(data, number), kind, 0, 1)
		data = append(binary.BigEndian.AppendUint32(data, uint32(len(body))), body...)
	}
	segment(0, pageInformation, 0, 0)
	segment(1, genericRegion, append([]byte{codedAsFax}, group4...)...)
	return pictured(pixels, dpi, "/BitsPerComponent 1/Filter/JBIG2Decode", data)
}

// PDF binds pages.
func PDF(pages ...Page) []byte {
	file, xref, count, kids := []byte("%PDF-1.4\n"), "0000000000 65535 f \n", 1, ""
	add := func(format string, values ...any) {
		xref += fmt.Sprintf("%010d 00000 n \n", len(file))
		file = fmt.Appendf(file, "%d 0 obj\n%s\nendobj\n", count, fmt.Sprintf(format, values...))
		count++
	}
	for i := range pages {
		kids += fmt.Sprintf("%d 0 R ", 3+3*i)
	}
	add("<</Type/Catalog/Pages 2 0 R>>")
	add("<</Type/Pages/Count %d/Kids[%s]>>", len(pages), kids)
	for _, p := range pages {
		add("<</Type/Page/Parent 2 0 R/MediaBox[0 0 %d %d]/Contents %d 0 R/Resources<</XObject<</Scan %d 0 R>>"+
			"/Font<</F<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>>>>>>>", p.Width, p.Height, count+1, count+2)
		add("<</Length %d>>\nstream\n%s\nendstream", len(p.Content), p.Content)
		add("<</Subtype/Image%s/Length %d>>\nstream\n%s\nendstream", p.Picture, len(p.Data), p.Data)
	}
	return fmt.Appendf(file, "xref\n0 %d\n%strailer\n<</Size %[1]d/Root 1 0 R>>\nstartxref\n%[3]d\n%%%%EOF\n", count, xref, len(file))
}
