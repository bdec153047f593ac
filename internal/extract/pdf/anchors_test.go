package pdf

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"chirograph/internal/document"
)

// letter is a glyph that a test has drawn, by the middle of its small letters.
type letter struct {
	page int32
	x, y float32
	text byte
}

// sheet draws pages at random, and remembers where each letter went.
type sheet struct {
	*rand.Rand
	file
	letters []letter
}

func (s *sheet) draw(content string) { s.pages[len(s.pages)-1] += content }

// show draws text along the direction (cos, sin), and returns its width.
func (s *sheet) show(size, x, y, cos, sin float64, text string) float64 {
	s.draw(fmt.Sprintf("BT /C %g Tf %g %g %g %g %g %g Tm (%s) Tj ET\n", size, cos, -sin, sin, cos, x, 800-y, text))
	for i := range len(text) {
		along, up := (0.6*float64(i)+0.3)*size, 0.3*size
		if text[i] != ' ' {
			s.letters = append(s.letters, letter{int32(len(s.pages)), float32(x + along*cos + up*sin), float32(y + along*sin - up*cos), text[i]})
		}
	}
	return 0.6 * size * float64(len(text))
}

func (s *sheet) words(count int) string {
	words := make([]string, count)
	for i := range words {
		words[i] = []string{"rent", "Tenant", "a", "not", "1,500.00", "due;", "well-kept"}[s.IntN(7)]
	}
	return strings.Join(words, " ")
}

// addPage draws a header, the rest of a table, paragraphs, a footnote, turned text, and the start of a table.
func (s *sheet) addPage() {
	s.pages = append(s.pages, "")
	upright := func(size, x, y float64, text string) float64 { return x + s.show(size, x, y, 1, 0, text) }
	table := func(y float64) {
		s.draw(grid([]float64{72, 222, 372}, []float64{y, y + 20, y + 40}))
		for i, text := range []string{"Item", "Terms", s.words(2), s.words(2)} {
			upright(10, 75+150*float64(i%2), y+12+20*float64(i/2), text)
		}
	}
	upright(10, 72, 40, fmt.Sprint("Lease, page ", len(s.pages)))
	table(100)
	y := 200.0
	for range 3 + s.IntN(10) {
		x := 72.0
		if y += 14; s.IntN(3) == 0 {
			s.draw(at(x, y, `\225`))
			x += 18
		}
		for range 1 + s.IntN(3) {
			x = upright(10, x, y, s.words(1+s.IntN(2))) + []float64{0.5, 1.2, 2, 6, 30}[s.IntN(5)]
		}
	}
	x := upright(10, 72, 420, s.words(3))
	s.draw(sized(6, x, 416, "1"))
	upright(10, x+9, 420, s.words(2))
	turn := [][2]float64{{0, 1}, {0, -1}, {0.8, -0.6}}[s.IntN(3)]
	s.show(10, 480, 520, turn[0], turn[1], s.words(2))
	table(620)
	s.draw(rule(72, 688, 216, 688) + sized(8, 72, 700, "1"))
	upright(8, []float64{81, 100}[s.IntN(2)], 700, s.words(4))
}

// Every letter but a bullet's or a marker's is in one anchor, whose box holds just the letters of its text.
func TestAnchorsHoldTheirGlyphs(t *testing.T) {
	for seed := range uint64(40) {
		s := sheet{Rand: rand.New(rand.NewPCG(seed, 0))}
		for range 1 + s.IntN(3) {
			s.addPage()
		}
		doc := mustRead(t, s.bytes())
		if want := slices.Repeat([]document.Size{{Width: 600, Height: 800}}, len(s.pages)); !slices.Equal(doc.Pages, want) {
			t.Fatalf("seed %d: pages %v", seed, doc.Pages)
		}
		lines := doc.Lines
		for _, aside := range doc.AsideLines {
			lines = append(lines, aside.Line)
		}
		for _, l := range lines {
			covered := ""
			for _, a := range l.Anchors {
				text, held := l.Text[a.Start:a.End], ""
				covered += text
				s.letters = slices.DeleteFunc(s.letters, func(g letter) bool {
					inside := g.page == a.Page && a.Box.Contains(g.x, g.y)
					if inside {
						held += string(g.text)
					}
					return inside
				})
				if held != text || l.Box.Union(a.Box) != l.Box {
					t.Fatalf("seed %d: the box of %q in %q holds %q", seed, text, l.Text, held)
				}
			}
			if covered != strings.Join(strings.Fields(l.Text), "") {
				t.Fatalf("seed %d: the anchors of %q cover %q", seed, l.Text, covered)
			}
			if (l.Label != "" || l.Flow.Kind == document.Note) && l.Box.Left != 72 {
				t.Errorf("seed %d: the box of %q leaves out its bullet or marker", seed, l.Text)
			}
		}
		if len(s.letters) > 0 {
			t.Errorf("seed %d: no anchor holds %v", seed, s.letters)
		}
	}
}

// Between words, "?" is an undecided gap and "|" any other end of a word where the text has no space.
func TestWordEnds(t *testing.T) {
	for operators, want := range map[string]string{
		`(pay the fee) Tj`:                     "pay the fee",
		`[(A) 80 (V) -60 (E)] TJ`:              "AVE",
		`[(pay) -250 (the) -250 (fee)] TJ`:     "pay the fee",
		`[(the C) -200 (lass)] TJ`:             "the C ?lass",
		`[(the C) -120 (lass)] TJ`:             "the C?lass",
		`[(is now) -400 (here)] TJ`:            "is now here",
		`[(part of ) 600 (a)] TJ`:              "part of?a",
		`3 Tc (SALE TERMS) Tj`:                 "S?A?L?E T?E?R?M?S",
		`[(fee 1) -200 (500)] TJ`:              "fee 1 500",
		`[(fee 1,) -200 (500)] TJ`:             "fee 1, 500",
		`[(fee 1 ) 600 (1/2)] TJ`:              "fee 11/2",
		`(10) Tj /C 6 Tf 4 Ts (2) Tj`:          "10|2",
		`(un) Tj 3 Tr (not) Tj 0 Tr (paid) Tj`: "un|not|paid",
		`(Ten) Tj /B 10 Tf (ant) Tj`:           "Tenant",
		`[(30) -350] TJ /F 10 Tf <c77c> Tj`:    "30 ?일",
		`[(30 ) 250] TJ /F 10 Tf <c77c> Tj`:    "30 일",
	} {
		l := mustRead(t, withFont(composite("/UniKS-UCS2-H", ""), "/C 10 Tf "+operators).bytes()).Lines[0]
		got, end := "", int32(0)
		for _, a := range l.Anchors {
			if got += l.Text[end:a.Start]; a.Undecided {
				got += "?"
			} else if end > 0 && end == a.Start {
				got += "|"
			}
			got, end = got+l.Text[a.Start:a.End], a.End
		}
		if got != want {
			t.Errorf("%s: got %q, want %q", operators, got, want)
		}
	}
}

func TestCellBounds(t *testing.T) {
	doc := mustRead(t, onePage(grid([]float64{72, 222, 372}, []float64{100, 140}), rule(222, 120, 522, 120),
		row(112, "Rent", "500", "open"), row(132, "", "600")).bytes())
	var got []string
	for _, l := range doc.Lines {
		got = append(got, fmt.Sprintf("%s %.0f %d", l.Text, l.Cell.Bounds, l.Cell.RowsBelow))
	}
	want := []string{"Rent {72 100 222 140} 1", "500 {222 100 372 120} 0", "open {0 0 0 0} 0", "600 {222 120 372 140} 0"}
	if !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}
