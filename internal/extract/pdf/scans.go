package pdf

import (
	"chirograph/internal/document"
	"chirograph/internal/extract/layout"
	"chirograph/internal/extract/pdf/content"
)

// Scans stands in for the pages whose wording is a picture, when there is OCR to read them.
type Scans struct {
	// Read holds what OCR made of them, by their numbers. A page that it lacks is left empty.
	Read map[int]layout.Page
	// Found is set to their numbers.
	Found []int
}

// ReadScanned is ReadWithProgress for a file that may have scanned pages. Their own text, which a scanner may have added, is left out.
func ReadScanned(data []byte, scans *Scans, pageRead func()) (*document.Document, error) {
	return readSafely(data, scans, pageRead)
}

// needsOCR also holds for a scan that a few words were typed on, and for outlined letters.
func (p *surveyed) needsOCR(glyphs int) bool {
	const fewGlyphs = 400
	return p.isScan() || !p.hasWording && p.mayBeWording() || !p.tagged && p.ImageShare > 0.85 && glyphs < fewGlyphs
}

// replace puts OCR's reading in the place of the page that was just surveyed, if that needs one.
// What the page does not show, such as a comment, is kept.
func (s *Scans) replace(page *content.Page, found *survey, builder *layout.Builder) bool {
	number := len(found.pages)
	p := &found.pages[number-1]
	if s == nil || !p.needsOCR(len(page.Glyphs)) {
		return false
	}
	read, isRead := s.Read[number]
	if !isRead {
		read = layout.Page{Width: page.Width, Height: page.Height}
	}
	read.Comments = page.Comments
	builder.Add(read)
	s.Found, *p = append(s.Found, number), surveyed{Page: content.Page{Unverified: p.Unverified}, hasWording: true}
	return true
}
