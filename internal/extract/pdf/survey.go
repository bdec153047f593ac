package pdf

import (
	"cmp"
	"slices"

	"chirograph/api"
	"chirograph/internal/document"
	"chirograph/internal/extract/pdf/content"
	"chirograph/internal/extract/pdf/object"
)

// survey notes what the pages hold besides text.
type survey struct{ pages []surveyed }

type surveyed struct {
	content.Page
	// hasWording: some glyph is seen, other than in the margins, where a scan is stamped.
	hasWording, tagged bool
	// unmapped identifies the glyphs that stand for no known character.
	unmapped string
}

func (s *survey) add(page *content.Page, tagged bool) {
	inner := document.Box{Left: 0.05 * page.Width, Top: 0.09 * page.Height, Right: 0.95 * page.Width, Bottom: 0.91 * page.Height}
	own := surveyed{Page: *page, tagged: tagged}
	own.Glyphs, own.Rules = nil, nil
	own.hasWording = slices.ContainsFunc(page.Glyphs, func(g content.Glyph) bool {
		return g.Marks&document.Hidden == 0 && g.Annotation == 0 && inner.Contains(g.X, g.Y)
	})
	for i := range page.Glyphs {
		if g := &page.Glyphs[i]; g.Digest != "" {
			own.unmapped = object.Digest(own.unmapped, g.Digest)
		}
	}
	s.pages = append(s.pages, own)
}

// isScan tells a page that is one picture to its edges from one on which a word processor has set a picture.
func (p *surveyed) isScan() bool {
	return p.TextLayer || !p.hasWording && !p.tagged && p.ImageShare > 0.85
}

// mayBeWording reports whether a page shows enough pictures or outlined letters to hold wording.
func (p *surveyed) mayBeWording() bool { return p.ImageShare > 0.1 || p.Outlines > 30 }

// report adds to doc what its pages hold besides text, or refuses a file that is all scan.
func (s *survey) report(doc *document.Document) error {
	for i, u := range doc.Unverified { // The layout says which pages have such glyphs in their wording.
		doc.Unverified[i].Digest, doc.Unverified[i].Appearance = s.pages[u.Page-1].unmapped, s.pages[u.Page-1].unmapped
	}
	hasWording, hasPictures := false, false
	places := newPlaces(doc)
	for i, blank := range doc.Blanks {
		doc.Blanks[i].Place = places.of(blank.Page, blank.Box)
	}
	for i := range s.pages {
		p, number := &s.pages[i], i+1
		hasWording, hasPictures = hasWording || p.hasWording, hasPictures || p.mayBeWording()
		if p.Quarters != 0 {
			doc.Turns = append(doc.Turns, document.Turn{Page: number, Quarters: p.Quarters})
		}
		if p.isScan() {
			p.Unverified, p.Graphics = append(p.Unverified, p.asScan()), nil
		}
		sortAsRead(p.Graphics)
		for _, g := range p.Graphics {
			g.Page = number
			g.Flow, g.Place = places.flowOf(number, g.Box), places.of(number, g.Box)
			doc.Graphics = append(doc.Graphics, g)
		}
		for _, box := range slices.DeleteFunc(p.Blanks, func(box document.Box) bool { return edgesCell(doc, number, box) }) {
			if !places.isAboveNote(number, box) {
				doc.Blanks = append(doc.Blanks, document.Blank{Place: places.of(number, box), Page: number, Box: box})
			}
		}
		doc.Decoration = append(doc.Decoration, p.Decoration)
		for _, divider := range p.Dividers {
			divider.Page = number
			doc.Dividers = append(doc.Dividers, divider)
		}
		for _, patch := range p.Patches {
			patch.Page = number
			doc.Patches = append(doc.Patches, patch)
		}
		for _, u := range p.Unverified {
			u.Page, u.Place = number, new(places.of(number, u.Box))
			doc.Unverified = append(doc.Unverified, u)
		}
	}
	if hasPictures && !hasWording {
		return api.Errorf(api.PDFNoTextLayer, "the PDF has no text layer: its pages are pictures; export it from the original, or set ocr (--ocr) to read it")
	}
	slices.SortStableFunc(doc.Unverified, func(a, b document.Unverified) int { return a.Page - b.Page })
	return nil
}

// asScan returns the one entry that stands for all that a scanned page shows.
func (p *surveyed) asScan() document.Unverified {
	u := document.Unverified{Reason: "the page is a scan or a picture, with no text to read", Box: document.Box{Right: p.Width, Bottom: p.Height}}
	if p.TextLayer {
		u.Reason = "the page is a scan, and its text layer may differ from what it shows"
	}
	for _, g := range p.Graphics {
		u.Digest = object.Digest(u.Digest, g.Digest, g.Box)
	}
	u.Appearance = u.Digest
	return u
}

// noteAppearance ties what is doubted on a page to all that draws that page. A script may draw anything.
func noteAppearance(page *content.Page, dict, catalog object.Value) {
	if len(page.Unverified) == 0 || !dict.Key("AA").IsNull() {
		return
	}
	whole := object.Digest(dict.Digest(), dict.Inherited("Resources").Digest(), catalog.Key("OCProperties").Digest(), page.Width, page.Height)
	if dict.Key("Annots").Len() > 0 { // A field may keep its value in its parent.
		whole = object.Digest(whole, catalog.Key("AcroForm").Digest())
	}
	for i := range page.Unverified {
		page.Unverified[i].Appearance = whole
	}
}

// unreadParts reports what a file carries beside its pages, or says about them, that can change what a reader gets.
func unreadParts(file *object.File) []document.Unverified {
	var parts []document.Unverified
	catalog := file.Catalog
	note := func(found bool, reason string, causes ...object.Value) {
		if found {
			u := document.Unverified{Reason: reason}
			for _, cause := range causes {
				u.Digest = object.Digest(u.Digest, cause.Digest())
			}
			parts = append(parts, u)
		}
	}
	hasEntries := func(tree object.Value) bool { return tree.Key("Names").Len()+tree.Key("Kids").Len() > 0 }
	files, scripts, form := catalog.Key("Names").Key("EmbeddedFiles"), catalog.Key("Names").Key("JavaScript"), catalog.Key("AcroForm").Key("XFA")
	opening, count := catalog.Key("OpenAction"), catalog.Key("Pages").Key("Count")
	acts := !slices.Contains([]string{"", "GoTo", "Named"}, opening.Key("S").Name()) || !opening.Key("Next").IsNull() || len(catalog.Key("AA").Keys()) > 0
	note(hasEntries(files) || catalog.Key("AF").Len() > 0, "the PDF has other files embedded in it", files, catalog.Key("AF"))
	if len(parts) > 0 {
		parts[0].Appearance = parts[0].Digest
	}
	note(!form.IsNull(), "the PDF is an XFA form, whose wording is not all on its pages", form)
	note(hasEntries(scripts) || acts, "the PDF runs a script or an action, which may change what it shows", scripts, opening, catalog.Key("AA"))
	note(file.Miscounted, "the PDF's count of its pages is wrong, so viewers differ in which they show", count)
	return parts
}

// edgesCell reports whether a blank's rule is only the top border of a table's cell.
func edgesCell(doc *document.Document, page int, blank document.Box) bool {
	const slack = 1.5
	from, _ := slices.BinarySearchFunc(doc.Lines, page, func(l document.Line, page int) int { return l.Page - page })
	for i := from; i < len(doc.Lines) && doc.Lines[i].Page <= page; i++ {
		cell := doc.Lines[i].Cell.Bounds
		if top := (document.Box{Left: cell.Left, Top: cell.Top, Right: cell.Right, Bottom: cell.Top}).Grown(slack); top.Contains(blank.Left, blank.Bottom) && top.Contains(blank.Right, blank.Bottom) {
			return true
		}
	}
	return false
}

// sortAsRead orders graphics from the top down, and those that stand side by side from the left.
func sortAsRead(graphics []document.Graphic) {
	slices.SortStableFunc(graphics, func(a, b document.Graphic) int { return cmp.Compare(a.Box.Top, b.Box.Top) })
	for len(graphics) > 0 {
		row := 1
		for row < len(graphics) && graphics[row].Box.Top < graphics[row-1].Box.Bottom-1 && graphics[row].Box.Top < graphics[0].Box.Bottom-1 {
			row++
		}
		slices.SortStableFunc(graphics[:row], func(a, b document.Graphic) int { return cmp.Compare(a.Box.Left, b.Box.Left) })
		graphics = graphics[row:]
	}
}
