package trackchanges_test

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"chirograph/internal/render"
)

var seeds = flag.Int("seeds", 100, "how many contracts to generate")

// block is a paragraph or a table of a generated contract.
type block struct {
	// level is that of its number, from 1, or 0.
	level int
	words []string
	note  string
	rows  []string
}

type generator struct{ *rand.Rand }

var vocabulary = strings.Fields("the the of and to shall buyer supplier goods deliver invoice notice within days price order quality remedy " +
	"warrant liable party term written consent damage insure audit records renew agent carrier title risk défaut A&amp;B")

func (g generator) words(n int) (words []string) {
	for range n {
		words = append(words, vocabulary[g.IntN(len(vocabulary))])
	}
	return words
}

func (g generator) phrase(n int) string { return strings.Join(g.words(n), " ") }

func (g generator) row() string {
	return fmt.Sprintf("item%d %s|%s|%d", g.IntN(1e6), g.phrase(2), g.phrase(3), 100+g.IntN(900))
}

func (g generator) paragraph(level int) block {
	b := block{level: level, words: slices.Concat([]string{fmt.Sprint("Clause", g.IntN(1e6))}, g.words(8+g.IntN(12)), []string{"hereof."})}
	if g.IntN(6) == 0 {
		b.note = g.phrase(8) + "."
	}
	return b
}

func (g generator) contract() (blocks []block) {
	for range 4 + g.IntN(3) {
		blocks = append(blocks, g.paragraph(1))
		switch g.IntN(4) {
		case 0:
			blocks = append(blocks, g.paragraph(2), g.paragraph(2), g.paragraph(2))
		case 1:
			blocks = append(blocks, block{rows: []string{g.row(), g.row(), g.row()}}, g.paragraph(0))
		case 2:
			blocks = append(blocks, g.paragraph(0))
		}
	}
	return blocks
}

func (g generator) edit(blocks []block) []block {
	blocks = slices.Clone(blocks)
	i := g.IntN(len(blocks))
	b := &blocks[i]
	if b.rows != nil {
		b.rows = slices.Clone(b.rows)
		switch at := g.IntN(len(b.rows)); g.IntN(3) {
		case 0:
			b.rows = slices.Insert(b.rows, at+g.IntN(2), g.row())
		case 1:
			b.rows = slices.Delete(b.rows, at, min(at+1, len(b.rows)-1+min(at, 1)))
		default:
			cells := strings.Split(b.rows[at], "|")
			cells[1+g.IntN(2)] = fmt.Sprint(1000 + g.IntN(900))
			b.rows[at] = strings.Join(cells, "|")
		}
		return blocks
	}
	// A list keeps its first item, and a table the paragraph after it.
	free := i > 0 && blocks[i-1].rows == nil && (i+1 == len(blocks) || blocks[i+1].level < 2 || b.level == 2)
	at := 1 + g.IntN(len(b.words)-1)
	switch kind := g.IntN(8); {
	case kind == 0:
		return slices.Insert(blocks, i+1, g.paragraph(b.level))
	case kind == 1 && free:
		return slices.Delete(blocks, i, i+1)
	case kind == 2 && free && i+1 < len(blocks) && blocks[i+1].level == b.level && blocks[i+1].rows == nil:
		blocks[i], blocks[i+1] = blocks[i+1], blocks[i]
	case kind == 3 && b.note == "":
		b.note = g.phrase(6) + "."
	case kind == 3:
		b.note = []string{"", "See " + b.note}[g.IntN(2)]
	case kind == 4 && at > 2:
		second := block{level: b.level, words: slices.Concat([]string{"Also"}, b.words[at:]), note: b.note}
		b.words, b.note = slices.Concat(b.words[:at], []string{"only."}), ""
		return slices.Insert(blocks, i+1, second)
	default:
		b.words = slices.Concat(b.words[:at], []string{fmt.Sprint("new", g.IntN(1e3))}, g.words(g.IntN(3)), b.words[min(at+g.IntN(4), len(b.words)-1):])
	}
	return blocks
}

// file cuts the text into runs at random, as editing does, and even within words.
func (g generator) file(blocks []block) []byte {
	var body, notes string
	for i, b := range blocks {
		if b.rows != nil {
			body += table(b.rows...)
			continue
		}
		var runs []string
		for text := []rune(strings.ReplaceAll(strings.Join(b.words, " "), "&amp;", "&")); len(text) > 0; {
			n := min(len(text), 1+g.IntN(40))
			runs = append(runs, styled([]string{"", `<w:sz w:val="22"/>`, `<w:lang w:val="en-GB"/>`}[g.IntN(3)], strings.ReplaceAll(string(text[:n]), "&", "&amp;")))
			text = text[n:]
		}
		if b.note != "" {
			runs, notes = append(runs, cite(i+1)), notes+note(i+1, b.note)
		}
		if b.level > 0 {
			body += item(b.level-1, runs...)
		} else {
			body += p(runs...)
		}
	}
	return word(body, parts{"footnotes": notes})
}

func TestRejectingAllGivesTheBaseAndAcceptingAllTheCandidate(t *testing.T) {
	for seed := range uint64(*seeds) {
		g := generator{rand.New(rand.NewPCG(seed, 14))}
		agreed := g.contract()
		edited := agreed
		for range 1 + g.IntN(4) {
			edited = g.edit(edited)
		}
		base, candidate := g.file(agreed), g.file(edited)
		redline := unpack(t, compared(t, base, candidate, render.DOCX).Word)
		for _, name := range []string{"word/document.xml", "word/footnotes.xml"} {
			got := parse(t, redline[name])
			for accept, side := range map[bool][]byte{false: base, true: candidate} {
				lines := func(n *tree) []string {
					lines := strings.Split(n.resolved(accept, !accept), "\n")
					if name == "word/footnotes.xml" {
						slices.Sort(lines)
					}
					return lines
				}
				if diff := cmp.Diff(lines(parse(t, unpack(t, side)[name])), lines(got)); diff != "" {
					t.Errorf("seed %d, %s, accepting %v (-want +got):\n%s\n%s", seed, name, accept, diff, strings.ReplaceAll(got.sketch(), "¶", "¶\n"))
				}
			}
		}
		if comments := redline["word/comments.xml"]; comments != "" {
			t.Errorf("seed %d needs comments: %s", seed, parse(t, comments).sketch())
		}
	}
}
