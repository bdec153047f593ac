package trackchanges

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"slices"
	"strings"

	"chirograph/api"
	"chirograph/internal/document"
	"chirograph/internal/each"
	"chirograph/internal/script"
	"chirograph/internal/wording"
)

// landing says where the bytes from start to end of one of the other side's lines are in the file:
// in a tracked change of ours, or else at an offset of one of the host's lines.
type landing struct {
	start, end           int
	wrapper              *element
	line, offset, length int
}

// copyComments brings along the other side's comments, but for those that the host has too.
func (w *writer) copyComments() {
	if len(w.theirs.Comments) == 0 {
		return
	}
	for _, f := range w.flows {
		for _, m := range f.Matches[:len(f.Matches)-1] {
			line, from, to := f.Lines[w.other][m.From[w.other].Line].Index, m.From[w.host], m.To[w.host]
			w.landings[line] = append(w.landings[line], landing{
				start: m.From[w.other].Offset, end: m.To[w.other].Offset, line: f.Lines[w.host][from.Line].Index, offset: from.Offset, length: to.Offset - from.Offset,
			})
		}
	}
	known := map[[2]string]int{}
	for _, c := range w.doc.Comments {
		known[[2]string{c.Author, c.Text}]++
	}
	for _, c := range w.theirs.Comments {
		if known[[2]string{c.Author, c.Text}]--; known[[2]string{c.Author, c.Text}] < 0 {
			first, last := w.landed(c.From, true), w.landed(c.To, false)
			if !c.From.Before(c.To) {
				first = nil
			}
			w.comment(author{c.Author, c.Date}, c.Text, first, last)
		}
	}
}

// landed gives the run or tracked change that starts with the other side's text at a place, or that ends with the text before it.
func (w *writer) landed(at document.Place, starts bool) *element {
	for line := min(at.Line, len(w.theirs.Lines)-1); line >= 0; line-- {
		if len(w.landings[line]) == 0 {
			continue
		}
		offset := at.Offset
		if line < at.Line {
			offset = len(w.theirs.Lines[line].Text)
		}
		inner := offset // a byte of the text
		if !starts {
			inner--
		}
		distance := func(l landing) int { return max(l.start-inner, inner-l.end+1, 0) }
		l := slices.MinFunc(w.landings[line], func(a, b landing) int { return cmp.Compare(distance(a), distance(b)) })
		own := l.offset + max(0, min(offset-l.start, l.length))
		if l.wrapper != nil {
			return l.wrapper
		} else if starts && own < l.offset+l.length || own == l.offset {
			return w.runAfter(&w.doc.Lines[l.line], own)
		}
		return w.runBefore(&w.doc.Lines[l.line], own)
	}
	return nil
}

// commentable gives what a comment on e is attached to, or nil. Word allows none in a header, footer or text box.
func commentable(e *element) *element {
	for box := e.within("txbxContent"); box != nil; box = e.within("txbxContent") {
		e = box.within("r")
	}
	if e.within("body", "footnote", "endnote") == nil || e.within("p") == nil {
		return nil
	}
	return e
}

// comment adds one on the text from first to last. Without them it stands at the start of the body.
func (f *file) comment(by author, text string, first, last *element) {
	comments := f.companion("comments", "")
	id := f.newID()
	comment := create(fmt.Sprintf(`comment w:id="%d"%s`, id, by.attributes()))
	for line := range strings.SplitSeq(text, "\n") {
		comment.add(create("p", textRun(nil, line)))
	}
	comments.add(comment)

	first, last = commentable(first), commentable(last)
	if first == nil || last == nil || first.within("body", "footnote", "endnote") != last.within("body", "footnote", "endnote") {
		last = cmp.Or(last, first)
		first = last
	}
	mark := func(name string) *element { return create(fmt.Sprintf(`%s w:id="%d"`, name, id)) }
	var at spot
	if first == nil {
		at = f.startOfBody()
		at.put(mark("commentRangeStart"))
	} else {
		before(first).put(mark("commentRangeStart"))
		at = after(last)
	}
	at.put(mark("commentRangeEnd"))
	at.put(create("r", mark("commentReference")))
}

func (f *file) startOfBody() spot {
	for p := range f.body().all("p") {
		if p.open().first.is("pPr") {
			return spot{p, p.first.next}
		}
		return spot{p, p.first}
	}
	p := create("p")
	f.body().link(p, f.body().first)
	return spot{parent: p}
}

// Remarks reports whether Remark has anything to say about a comparison.
func Remarks(left *script.Script, host int) bool { return len(remarks(left, host)) > 0 }

// Remark writes a redline again, with a comment on each thing that its tracked changes do not show.
// left compares the redline, on the host's side, with the other side.
func Remark(ctx context.Context, out io.Writer, left *script.Script, host int, options Options) error {
	f, err := openFile(ctx, left.Sides[host].Document)
	if err != nil {
		return err
	}
	for _, r := range remarks(left, host) {
		var first, last *element
		if len(r.sources) > 0 && r.sources[0].Line < len(f.doc.Lines) {
			from, to := r.sources[0], r.sources[len(r.sources)-1]
			first, last = f.runAfter(&f.doc.Lines[from.Line], from.Start), f.runBefore(&f.doc.Lines[to.Line], to.End)
			if from == to && from.Start == from.End {
				first, last = cmp.Or(first, last), nil
			}
		}
		f.comment(options.author(), r.text, first, last)
	}
	return f.write(out)
}

type remark struct {
	text    string
	sources []script.Source
}

func remarks(left *script.Script, host int) (all []remark) {
	for _, section := range left.Sections {
		for _, change := range section.Changes {
			if change.Class == api.Substantive || change.Class == api.Typographic {
				all = append(all, remark{describe(change, section.Title), change.Sources[host]})
			}
		}
	}
	// Word counts by itself, and may come to other numbers than the other side shows.
	if len(left.Renumbered) > 0 {
		const most = 10
		labels := each.Map(left.Renumbered[:min(len(left.Renumbered), most)], func(r api.Renumbered) string { return r.Base + " as " + r.Candidate })
		if more := len(left.Renumbered) - most; more > 0 {
			labels = append(labels, fmt.Sprint("and ", more, " more"))
		}
		all = append(all, remark{text: "Not shown as a tracked change: the later version numbers " + strings.Join(labels, ", ") + "."})
	}
	for side := range left.Sides {
		for _, u := range left.Sides[side].Unverified {
			r := remark{text: "Not shown as a tracked change. In the " + versions[side] + ", " + u.Reason + "."}
			if u.Page != nil {
				r.text += fmt.Sprintf(" See its page %d.", *u.Page)
			}
			if at, ok := left.Sides[side].Places[u.ID]; ok {
				r.sources = at[host : host+1]
			}
			all = append(all, r)
		}
	}
	return all
}

// versions names the sides for a reader who knows nothing of the comparison.
var versions = [2]string{"earlier version (the base)", "later version (the candidate)"}

func describe(e script.Change, title string) string {
	const longest = 2000
	base, candidate := "“"+wording.Shorten(e.Base, longest)+"”", "“"+wording.Shorten(e.Candidate, longest)+"”"
	what := "has " + candidate + " in place of " + base
	switch {
	case e.Rule == "hidden_wording":
		what = "holds " + candidate + " as hidden text"
	case e.Base == e.Candidate && e.Note != "":
		what = "sets " + base + " otherwise: " + e.Note
	case e.Base == e.Candidate:
		what = "has " + base + " in another place"
	case e.Base == "":
		what = "adds " + candidate
	case e.Candidate == "":
		what = "lacks " + base
	}
	return fmt.Sprintf("Not shown as a tracked change (%s): the later version %s.", cmp.Or(e.Label, title), what)
}
