// Package trackchanges writes a comparison into one side's own Word file, as tracked changes.
//
// That side is the host: the base, or the candidate if only that is Word. What only the host has is marked
// where it stands, in runs that are cut to fit. What only the other side has is added, in the format of its
// neighbours. All else is copied byte for byte.
//
// What cannot be put as a tracked change, such as another picture, is left alone. The caller compares the
// result with the other side, and hands what still differs to Remark.
package trackchanges

import (
	"cmp"
	"context"
	"io"
	"time"

	"chirograph/internal/document"
	"chirograph/internal/redline"
	"chirograph/internal/script"
)

// Options say who makes the changes, and when.
type Options struct {
	Author string
	// Time may be zero, for no date.
	Time time.Time
}

func (o Options) author() author {
	by := author{name: cmp.Or(o.Author, redline.DefaultAuthor)}
	if !o.Time.IsZero() {
		by.date = o.Time.UTC().Format(time.RFC3339)
	}
	return by
}

// Host says which side's file takes the changes. One must be Word.
func Host(s *script.Script) int {
	if s.Sides[script.Base].Document.File == nil {
		return script.Candidate
	}
	return script.Base
}

// writer is the work on one file.
type writer struct {
	*file
	*authors
	flows []redline.Flow
	// entries are those of each side's tables of contents.
	entries [2][]entry
	// host and other are indexes of the script's sides, and theirs is the other's document.
	host, other int
	theirs      *document.Document
	// own and added are the kinds of change for what only the host has, and for what only the other has: "del" and "ins" in the base's file.
	own, added string
	// bothWord: white space and emphasis mean the same on both sides. emphatic: the other shows emphasis at all.
	bothWord, emphatic bool
	telling            map[int][]script.Source
	// shifted pairs each of the host's lines whose words stand elsewhere with the other side's line.
	shifted map[int]int

	// withdrawn holds the notes whose citations were tracked as the host's alone.
	withdrawn map[int]bool
	lastNote  int
	// edited lists the paragraphs with changes, perhaps more than once.
	edited      []*element
	passages    []*passage
	withdrawals []withdrawal
	// landings says where the other side's text is in the file, by the index of its line.
	landings map[int][]landing
}

// Write writes the host's file with all changes tracked.
func Write(ctx context.Context, out io.Writer, s *script.Script, options Options) error {
	host := Host(s)
	f, err := openFile(ctx, s.Sides[host].Document)
	if err != nil {
		return err
	}
	w := &writer{
		file: f, authors: newAuthors(s, options.author()), flows: s.Flows(), host: host, other: 1 - host, theirs: s.Sides[1-host].Document,
		own: "del", added: "ins", withdrawn: map[int]bool{}, landings: map[int][]landing{}, telling: tellingMarks(s, host), shifted: shiftedLines(s, host),
	}
	if host == script.Candidate {
		w.own, w.added = w.added, w.own
	}
	w.bothWord, w.emphatic = w.theirs.File != nil, hasEmphasis(w.theirs)
	for side := range w.entries {
		w.entries[side] = entriesOf(s, w.flows, side)
	}
	for i := range w.flows {
		if ctx.Err() == nil {
			w.writeFlow(i)
		}
	}
	w.writeContents()
	w.finishRows()
	w.setOffAppendix()
	w.settleLastMarks()
	w.markMoves()
	w.copyComments()
	w.copyToFallbacks()
	if err := ctx.Err(); err != nil {
		return err
	}
	return f.write(out)
}

func hasEmphasis(doc *document.Document) bool {
	for i := range doc.Lines {
		for _, span := range doc.Lines[i].Spans {
			if span.Marks&document.Emphasis != 0 {
				return true
			}
		}
	}
	return doc.File != nil
}

func (w *writer) writeFlow(index int) {
	f := &flow{writer: w, Flow: &w.flows[index]}
	switch {
	case f.Kind == document.Note && (w.withdrawn[index] || len(f.Lines[w.host]) == 0):
		// It went with its citation.
	case len(f.Lines[w.host]) == 0 && index > 0 && !f.findHome():
	default:
		f.write()
	}
}

// copyToFallbacks repeats the changes of a text box in the copy of it that Word keeps for older programs.
func (w *writer) copyToFallbacks() {
	done := map[*element]bool{}
	for _, p := range w.edited {
		for box := p.within("txbxContent"); box != nil && !done[box]; box = box.within("txbxContent") {
			done[box] = true
			for _, twin := range twinsOf(box) {
				twin.putBefore(box.clone())
				twin.remove()
			}
		}
	}
}

// twinsOf finds a text box's content in the other branches of the mc:AlternateContent that holds it.
func twinsOf(box *element) (twins []*element) {
	branch := box
	for branch.parent != nil && branch.parent.source.Name() != "AlternateContent" {
		branch = branch.parent
	}
	if branch.parent == nil || branch.parent.within("txbxContent") != box.within("txbxContent") {
		return nil
	}
	place := 0
	for other := range branch.all("txbxContent") {
		if other == box {
			break
		}
		place++
	}
	for other := range branch.parent.children {
		n := 0
		for twin := range other.all("txbxContent") {
			if n++; other != branch && n == place+1 && twin.source.Text() == box.source.Text() {
				twins = append(twins, twin)
			}
		}
	}
	return twins
}
