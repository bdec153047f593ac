package pdf

import (
	"slices"

	"chirograph/api"
	"chirograph/internal/document"
	"chirograph/internal/extract/pdf/content"
	"chirograph/internal/extract/pdf/object"
)

// survey notes what the pages hold besides text, to tell a scanned page from one with pictures.
type survey struct {
	pages []surveyed
	// uses counts the pages that show each image.
	uses    map[int]int
	counted map[int]bool
}

type surveyed struct {
	content.Page
	// wording counts the glyphs that are seen, but for those in the margins, where a scan is stamped.
	wording int
}

func (s *survey) add(page *content.Page) {
	own := surveyed{Page: content.Page{
		Width: page.Width, Height: page.Height, Images: page.Images, Outlines: page.Outlines, Unread: page.Unread,
	}}
	inner := document.Box{Left: 0.05 * page.Width, Top: 0.09 * page.Height, Right: 0.95 * page.Width, Bottom: 0.91 * page.Height}
	for i := 0; i < len(page.Glyphs) && own.wording < plentyOfGlyphs; i++ {
		if g := &page.Glyphs[i]; g.Marks&document.Hidden == 0 && g.Annotation == 0 && inner.Contains(g.X, g.Y) {
			own.wording++
		}
	}
	if s.uses == nil {
		s.uses, s.counted = map[int]int{}, map[int]bool{}
	}
	seen := map[int]bool{0: true}
	for _, image := range page.Images {
		if !seen[image.ID] {
			seen[image.ID] = true
			s.uses[image.ID]++
		}
	}
	s.pages = append(s.pages, own)
}

// Counts of glyphs, and of shapes that could be letters.
const (
	fewGlyphs      = 40
	plentyOfGlyphs = 200
	// aLogo has fewer letters than this, and aDrawing has at least that many shapes.
	aLogo    = 100
	aDrawing = 5
)

// unreadable says why a page seems to show wording that is not text, or returns "".
func (s *survey) unreadable(p *surveyed) string {
	all := p.ImageShare(func(content.Image) bool { return true })
	// An image that several pages show is stationery.
	own := p.ImageShare(func(image content.Image) bool { return s.uses[image.ID] < 2 })
	switch {
	case p.wording == 0 && (all > 0.5 || own > 0.1), p.wording < fewGlyphs && own > 0.5, p.wording < plentyOfGlyphs && own > 0.9:
		return "the page is a scan or a picture, with no text to read"
	case p.Outlines >= aLogo || p.wording == 0 && p.Outlines >= aLogo/3:
		return "the page has letters that are drawn as shapes, not as text"
	}
	return ""
}

// report adds the pictures and the unverified pages to doc, or refuses a file that is all scan.
func (s *survey) report(doc *document.Document) error {
	scans, hasWording := 0, false
	for i := range s.pages {
		p, number := &s.pages[i], i+1
		reasons := p.Unread
		if reason := s.unreadable(p); reason != "" {
			scans++
			if len(reasons) == 0 {
				reasons = []string{reason}
			}
		} else {
			doc.Pictures = append(doc.Pictures, slices.Repeat([]document.Picture{{Page: number}}, s.newPictures(p))...)
		}
		hasWording = hasWording || p.wording > 0
		for _, reason := range reasons {
			doc.Unverified = append(doc.Unverified, document.Unverified{Page: number, Reason: reason})
		}
	}
	if scans > 0 && !hasWording {
		return api.Errorf(api.PDFNoTextLayer, "the PDF has no text layer: its pages are pictures; export it from the original, or run OCR on it")
	}
	slices.SortStableFunc(doc.Unverified, func(a, b document.Unverified) int { return a.Page - b.Page })
	return nil
}

// newPictures counts an image that several pages show only on the first.
func (s *survey) newPictures(p *surveyed) (count int) {
	if p.Outlines >= aDrawing {
		count++
	}
	for _, image := range p.Images {
		if !s.counted[image.ID] {
			count++
		}
		s.counted[image.ID] = image.ID != 0
	}
	return count
}

// unreadParts reports what a file carries beside its pages.
func unreadParts(catalog object.Value) []document.Unverified {
	var parts []document.Unverified
	if files := catalog.Key("Names").Key("EmbeddedFiles"); files.Key("Names").Len()+files.Key("Kids").Len()+catalog.Key("AF").Len() > 0 {
		parts = append(parts, document.Unverified{Reason: "the PDF has other files embedded in it"})
	}
	if !catalog.Key("AcroForm").Key("XFA").IsNull() && catalog.Key("NeedsRendering").Bool() {
		parts = append(parts, document.Unverified{Reason: "the PDF is an XFA form, whose wording is not on its pages"})
	}
	return parts
}
