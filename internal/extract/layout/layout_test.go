package layout

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"chirograph/internal/document"
)

// write adds text to a page as OCR would, with nothing but a place and a size for each character.
func (p *Page) write(x, y, size float32, text string) {
	spaced := false
	for _, r := range text {
		if r != ' ' {
			p.Glyphs = append(p.Glyphs, Glyph{Text: string(r), X: x, Y: y, Advance: size / 2, Size: size, Spaced: spaced})
		}
		x, spaced = x+size/2, r == ' '
	}
}

func ExampleBuilder() {
	page := Page{Width: 600, Height: 800}
	page.write(108, 200, 10, "Rent due")
	page.write(72, 200, 10, "7.2")
	var b Builder
	b.Add(page)
	line := b.Document().Lines[0]
	for _, a := range line.Anchors {
		fmt.Println(line.Text[a.Start:a.End], a.Page, a.Box)
	}
	// Output:
	// 7.2 1 {72 192 87 202}
	// Rent 1 {108 192 128 202}
	// due 1 {133 192 148 202}
}

func TestASmallFigureOnTheLineIsAWordOfItsOwn(t *testing.T) {
	page := Page{Width: 600, Height: 800}
	page.write(72, 200, 12, "version 2.0")
	page.write(138, 200, 8, "1")
	var b Builder
	b.Add(page)
	line := b.Document().Lines[0]
	if last := line.Anchors[len(line.Anchors)-1]; line.Text != "version 2.01" || line.Text[last.Start:last.End] != "1" {
		t.Errorf("got %+v", line)
	}
}

func TestAMarkerThatIsDrawnApartStaysInItsLine(t *testing.T) {
	page := Page{Width: 600, Height: 800}
	page.write(72, 200, 11, "DAO")
	page.write(95, 200, 11, "AGREEMENT")
	page.write(88.5, 195.8, 6.6, "1")
	var b Builder
	b.Add(page)
	if lines := b.Document().Lines; len(lines) != 1 || lines[0].Text != "DAO1 AGREEMENT" {
		t.Errorf("got %+v", lines)
	}
}

// jumbled fills the places of a coarse grid with labels, values and prose, and draws some rules among them.
func jumbled(random *rand.Rand) Page {
	texts := []string{"1", "2", "3.", "(a)", "§", "• x", "Item", "500", "Page 2", "Total fee.", "and the tenant shall pay"}
	page := Page{Width: 600, Height: 800}
	columns, pitch := 1+random.IntN(4), float32(12+random.IntN(20))
	for y := float32(30); y < 780; y += pitch * float32(1+random.IntN(2)*random.IntN(4)) {
		for column := range columns {
			if random.IntN(5) > 0 {
				page.write(40+135*float32(column), y, 10, texts[random.IntN(len(texts))])
			}
		}
		if random.IntN(4) == 0 {
			page.Rules = append(page.Rules, document.Box{Left: 35, Top: y + 3, Right: 575, Bottom: y + 3.5})
		}
	}
	for column := range random.IntN(2) * columns {
		x := 35 + 135*float32(column)
		page.Rules = append(page.Rules, document.Box{Left: x, Top: 20, Right: x + 0.5, Bottom: 790})
	}
	return page
}

// Whatever is taken for a table, a header or a line number, each glyph but a bullet is in one anchor.
func TestNoGlyphIsLost(t *testing.T) {
	for seed := range uint64(300) {
		random := rand.New(rand.NewPCG(seed, 0))
		var b Builder
		balance := map[string]int{}
		for number := range 1 + random.IntN(3) {
			page := jumbled(random)
			for _, g := range page.Glyphs {
				balance[fmt.Sprint(number+1, " ", g.Text)]++
			}
			b.Add(page)
		}
		doc := b.Document()
		lines := doc.Lines
		for _, aside := range doc.AsideLines {
			lines = append(lines, aside.Line)
		}
		for _, l := range lines {
			if l.Label != "" {
				balance[fmt.Sprint(l.Page, " ", l.Label)]--
			}
			for _, a := range l.Anchors {
				for text := range strings.SplitSeq(l.Text[a.Start:a.End], "") {
					balance[fmt.Sprint(a.Page, " ", text)]--
				}
			}
		}
		for glyph, missing := range balance {
			if missing != 0 {
				t.Fatalf("seed %d: page and glyph %q: %d missing", seed, glyph, missing)
			}
		}
	}
}

func TestValuesFilledInLaterStayInTheirRows(t *testing.T) {
	page := Page{Width: 600, Height: 800}
	for i, caption := range []string{"Bank", "Account", "Deposit"} {
		page.write(75, 312+20*float32(i), 10, caption)
	}
	page.write(75, 400, 10, "Email:")
	page.write(305, 312, 10, "Ludlow")
	for _, y := range []float32{300, 320, 340, 360} {
		page.Rules = append(page.Rules, document.Box{Left: 70, Top: y, Right: 500, Bottom: y + 0.5})
	}
	for _, x := range []float32{70, 300, 500} {
		page.Rules = append(page.Rules, document.Box{Left: x, Top: 300, Right: x + 0.5, Bottom: 360})
	}
	var b Builder
	b.Add(page)
	if lines := b.Document().Lines; lines[1].Text != "Ludlow" || lines[1].Cell.Row != lines[0].Cell.Row {
		t.Errorf("the second line is %+v", lines[1])
	}
}

func TestAnUnderlineThatTouchesACellsSideDoesNotEndTheCell(t *testing.T) {
	for right, want := range map[float32]float32{190: 360, 200: 322} {
		page := Page{Width: 600, Height: 800, Rules: []document.Box{{Left: 71, Top: 322, Right: right, Bottom: 322.5}}}
		page.write(72, 320, 10, "Fees")
		for _, y := range []float32{300, 360} {
			page.Rules = append(page.Rules, document.Box{Left: 70, Top: y, Right: 500, Bottom: y + 0.5})
		}
		for _, x := range []float32{70, 200, 500} {
			page.Rules = append(page.Rules, document.Box{Left: x, Top: 300, Right: x + 0.5, Bottom: 360})
		}
		var b Builder
		b.Add(page)
		if got := b.Document().Lines[0].Cell.Bounds.Bottom; got != want {
			t.Errorf("with a rule up to %v, the cell ends at %v", right, got)
		}
	}
}

func TestAGapInALoneWordIsUndecidedWhereThePageDrawsItsSpaces(t *testing.T) {
	for above, want := range map[string]bool{"It is the one who acts for us": true, "Representative": false} {
		page := Page{Width: 600, Height: 800}
		page.write(72, 100, 10, above)
		page.write(72, 200, 10, "A")
		page.write(79, 200, 10, "gent")
		var b Builder
		b.Add(page)
		if line := b.Document().Lines[1]; line.Anchors[1].Undecided != want {
			t.Errorf("under %q, got %+v", above, line)
		}
	}
}

func TestAValueAfterALeaderHasItsOwnBox(t *testing.T) {
	for text, want := range map[string]float32{"Duty......90": 122, "Duty______90": 122, "Duty...90": 72} {
		page := Page{Width: 600, Height: 800}
		page.write(72, 100, 10, text)
		var b Builder
		b.Add(page)
		if anchors := b.Document().Lines[0].Anchors; anchors[len(anchors)-1].Box.Left != want || want > 72 && anchors[0].Box.Right != 92 {
			t.Errorf("%s: got %+v", text, anchors)
		}
	}
}
