package compare_test

import (
	"strings"
	"testing"

	"chirograph/internal/document"
)

const threeLines = "The fees are these.\nThe term is a year.\nEnglish law applies."

func showing(doc *document.Document, graphics ...document.Graphic) *document.Document {
	doc.Graphics = graphics
	if doc.Traits.LaidOut {
		doc.Pages = []document.Size{{Width: 600, Height: 800}, {Width: 600, Height: 800}}
	} else {
		doc.Parts = []string{"word/document.xml"}
	}
	return doc
}

func TestGraphicsAreMatchedInTheirPlace(t *testing.T) {
	type graphic = document.Graphic
	before := func(line int, digest string) graphic {
		return graphic{Digest: digest, Place: document.Place{Line: line}, Size: document.Size{Width: 100, Height: 50}}
	}
	with := func(g graphic, change func(*graphic)) graphic { change(&g); return g }
	on := func(page int, top float32, g graphic) graphic {
		g.Page, g.Box = page, document.Box{Left: 70, Top: top, Right: 170, Bottom: top + 50}
		return g
	}
	inWord := func(g ...graphic) *document.Document { return showing(word(threeLines), g...) }
	inPDF := func(g ...graphic) *document.Document {
		return showing(pages(strings.Replace(threeLines, "\nEnglish", "\n===\nEnglish", 1)), g...)
	}
	a := before(1, "a")
	floating := with(before(0, "a"), func(g *graphic) { g.Floats = true })
	banded := with(floating, func(g *graphic) { g.Band = &document.Band{Top: 200, Bottom: 250, FromText: true} })
	bar := with(banded, func(g *graphic) {
		g.Kind, g.Plain, g.Frame = document.Drawing, true, &document.Frame{Box: document.Box{Right: 100}, Margin: 70, From: 1}
	})
	patched := func(right float32) *document.Document {
		doc := inPDF()
		doc.Patches = []document.Patch{{Page: 1, Box: document.Box{Left: 70, Top: 300, Right: right, Bottom: 350}}}
		return doc
	}
	logo := with(a, func(g *graphic) { g.Flow = document.Flow{Kind: document.Header, ID: 1} })
	inColumn := func(n float32) graphic {
		return with(a, func(g *graphic) { g.Cell = document.Cell{Table: 1, Columns: document.Extent{Left: n, Right: n + 1}} })
	}
	box := func(top float32) graphic {
		return with(floating, func(g *graphic) {
			g.Kind, g.Plain, g.Box = document.Drawing, true, document.Box{Top: top, Right: 90, Bottom: top + 9}
		})
	}
	drawn := func(digest string, width, height float32) graphic {
		return with(before(1, digest), func(g *graphic) { g.Kind, g.Size = document.Drawing, document.Size{Width: width, Height: height} })
	}
	const services = "Backup | \nTraining | \nSupport | "
	// Each row's second cell holds only a small picture.
	ticked := func(doc *document.Document, digests ...string) *document.Document {
		var ticks []graphic
		for row, digest := range digests {
			l, g := doc.Lines[row], graphic{Digest: digest, Size: document.Size{Width: 10, Height: 10}, Place: document.Place{Line: row + 1}}
			if g.Page = l.Page; l.Page > 0 {
				g.Box, g.Place = document.Box{Left: 110, Top: l.Box.Top, Right: 120, Bottom: l.Box.Bottom}, document.Place{Line: row, Offset: len(l.Text)}
			} else {
				g.Cell = document.Cell{Table: 1, Row: l.Cell.Row, Columns: document.Extent{Left: 1, Right: 2}}
			}
			ticks = append(ticks, g)
		}
		return showing(doc, ticks...)
	}
	barInCell := with(bar, func(g *graphic) { g.Frame, g.Cell = nil, document.Cell{Table: 1, RowsBelow: 1} })
	for name, c := range map[string]struct {
		base, candidate *document.Document
		looks           int
	}{
		"the same":                          {inWord(a), inWord(a), 0},
		"another":                           {inWord(a), inWord(before(1, "b")), 2},
		"under another sentence":            {inWord(a), inWord(before(2, "a")), 2},
		"in the other column":               {inWord(inColumn(0)), inWord(inColumn(1)), 2},
		"on a page":                         {inWord(a), inPDF(on(1, 300, a)), 0},
		"on a page, under another sentence": {inWord(a), inPDF(on(1, 300, before(0, "a"))), 2},
		"floating on its page":              {inWord(floating), inPDF(on(1, 300, a)), 0},
		"floating on another page":          {inWord(floating), inPDF(on(2, 300, before(2, "a"))), 2},
		"floating as far down as declared":  {inWord(banded), inPDF(on(1, 300, a)), 0},
		"floating further down":             {inWord(banded), inPDF(on(1, 400, a)), 2},
		"moved while its page stayed":       {inPDF(on(1, 300, a)), inPDF(on(1, 360, a)), 2},
		"a bar":                             {inWord(bar), patched(170), 0},
		"a bar that runs off the paper":     {inWord(with(bar, func(g *graphic) { g.Size.Width = 700 })), patched(600), 0},
		"a longer bar":                      {inWord(bar), patched(270), 1},
		"a bar in a cell":                   {inWord(barInCell), patched(170), 0},
		"a longer bar in a cell":            {inWord(barInCell), patched(270), 1},
		"ticks in their rows":               {ticked(word(services), "yes", "no"), ticked(pages(services), "yes", "no"), 0},
		"ticks that traded rows":            {ticked(word(services), "yes", "no"), ticked(pages(services), "no", "yes"), 4},
		"a logo on each page":               {inWord(logo), inPDF(on(1, 20, a), on(2, 20, before(2, "a"))), 0},
		"a logo amid the wording":           {inWord(logo), inPDF(on(1, 20, a), on(2, 300, before(2, "a"))), 1},
		"a new logo is reported once":       {inWord(), inPDF(on(1, 20, logo), on(2, 20, logo)), 1},
		"a plain box against a page":        {inWord(box(20)), inPDF(), 0},
		"a plain box that was dragged":      {inWord(box(20)), inWord(box(40)), 2},
		"a stroke":                          {inWord(drawn("a", 250, 0)), inPDF(on(1, 300, drawn("b", 251, 1.5))), 0},
		"a longer stroke":                   {inWord(drawn("a", 150, 0)), inPDF(on(1, 300, drawn("b", 251, 1.5))), 2},
		"a diagram in many parts":           {inWord(), inPDF(on(1, 300, a), on(1, 400, before(1, "c")), on(1, 350, drawn("b", 100, 50)), on(1, 600, before(1, "d"))), 2},
		"a chart of the same size":          {inWord(drawn("a", 250, 90)), inPDF(on(1, 300, drawn("b", 250, 90))), 2},
	} {
		if r := report(t, c.base, c.candidate); len(r.Base.Unverified)+len(r.Candidate.Unverified) != c.looks || r.OK != (c.looks == 0) {
			t.Errorf("%s: %+v and %+v are unverified, and ok is %t", name, r.Base.Unverified, r.Candidate.Unverified, r.OK)
		}
	}
}

func TestPicturesKeepTheirOrderAndShape(t *testing.T) {
	inRow := func(width float32, digests ...string) *document.Document {
		doc := showing(word(threeLines))
		for _, digest := range digests {
			// The pixels are the digest's too, so that they are paired by either.
			pixels := &document.Image{Pixels: []byte(strings.Repeat(digest+"\x00\xff", 12)), Width: 6, Height: 6, Channels: 1}
			doc.Graphics = append(doc.Graphics, document.Graphic{Digest: digest, Image: pixels, Place: document.Place{Line: 1}, Size: document.Size{Width: width, Height: 6}})
		}
		return doc
	}
	for name, c := range map[string]struct {
		copy  *document.Document
		looks int
	}{
		"a little wider": {inRow(7, " ", "~"), 0},
		"stretched":      {inRow(12, " ", "~"), 4},
		"swapped":        {inRow(6, "~", " "), 2},
	} {
		if r := report(t, inRow(6, " ", "~"), c.copy); r.Summary.Unverified != c.looks {
			t.Errorf("%s: got %+v", name, r.Candidate.Unverified)
		}
	}
}

func TestASignatureMayNotCrossThePage(t *testing.T) {
	signature := document.Graphic{Digest: "a", Place: document.Place{Line: 1}, Size: document.Size{Width: 100, Height: 50}}
	set := func(l document.Line) *document.Document {
		g := signature
		g.Setting = &document.Setting{Line: l, Room: document.Extent{Left: 72, Right: 528}}
		return showing(word(threeLines), g)
	}
	printedAt := func(left float32) *document.Document {
		g := signature
		g.Page, g.Box = 1, document.Box{Left: left, Top: 111, Right: left + 100, Bottom: 113}
		return showing(pages(threeLines), g)
	}
	for name, c := range map[string]struct {
		candidate *document.Document
		want      int
	}{
		"a little further in":   {set(document.Line{Indent: 36}), 0},
		"aligned to the right":  {set(document.Line{Align: 1}), 2},
		"tabbed across":         {set(document.Line{Text: strings.Repeat("\t", 8)}), 2},
		"tabbed into next line": {set(document.Line{Text: strings.Repeat("\t", 13)}), 0},
		"ending at a tab":       {set(document.Line{Text: "\t", TabStops: []document.TabStop{{Position: 300, Align: 1}}}), 0},
		"printed in its place":  {printedAt(72), 0},
		"printed at the right":  {printedAt(420), 2},
	} {
		for _, r := range []int{report(t, set(document.Line{}), c.candidate).Summary.Unverified, report(t, c.candidate, set(document.Line{})).Summary.Unverified} {
			if r != c.want {
				t.Errorf("%s: got %d things to look at, want %d", name, r, c.want)
			}
		}
	}
}

func TestPicturesInAParagraphWithoutWordsDoNotOpenTheNext(t *testing.T) {
	const sketch = "Before\t\t\t\t\t\tAfter\nThe term is a year."
	printed := pages(sketch)
	after := printed.Lines[0].Anchors[1]
	shown := document.Graphic{Digest: "a", Page: 1, Place: document.Place{Line: 1}, Box: document.Box{Left: after.Box.Left, Top: 111, Right: after.Box.Left + 60, Bottom: 170}}
	for apart, want := range map[bool]int{true: 0, false: 2} {
		declared := document.Graphic{Digest: "a", Place: document.Place{Line: 1}, Apart: apart}
		if got := report(t, showing(word(sketch), declared), showing(printed, shown)).Summary.Unverified; got != want {
			t.Errorf("apart is %v: got %d things to look at, want %d", apart, got, want)
		}
	}
}
