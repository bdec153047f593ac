package render

import (
	"fmt"
	"slices"

	"chirograph/internal/document"
	"chirograph/internal/redline"
)

const noteSeparators = `<w:footnote w:type="separator" w:id="-1"><w:p><w:r><w:separator/></w:r></w:p></w:footnote>` +
	`<w:footnote w:type="continuationSeparator" w:id="0"><w:p><w:r><w:continuationSeparator/></w:r></w:p></w:footnote>`

// takeFootnotes sets apart, by number, the notes that can be Word's footnotes, which have exactly one citation.
func takeFootnotes(paragraphs []redline.Paragraph) (rest []redline.Paragraph, footnotes map[int][]redline.Paragraph) {
	footnotes = map[int][]redline.Paragraph{}
	citations := map[int][]redline.Run{}
	for _, paragraph := range paragraphs {
		if paragraph.Note != 0 {
			footnotes[paragraph.Note] = append(footnotes[paragraph.Note], paragraph)
		} else if paragraph.Flow == document.Body || paragraph.Flow == document.TextBox {
			for _, run := range paragraph.Runs {
				if run.Note != 0 {
					citations[run.Note] = append(citations[run.Note], run)
				}
			}
		}
	}
	for number, note := range footnotes {
		if !isCitedOnce(note, citations[number], redline.Inserted) || !isCitedOnce(note, citations[number], redline.Deleted) {
			delete(footnotes, number)
		}
	}
	return slices.DeleteFunc(slices.Clone(paragraphs), func(p redline.Paragraph) bool { return footnotes[p.Note] != nil }), footnotes
}

// isCitedOnce looks at the side that lacks the given runs. It may also have neither the note nor a citation.
func isCitedOnce(note []redline.Paragraph, citations []redline.Run, lacked redline.Op) bool {
	isLacked := func(run redline.Run) bool { return run.Op == lacked }
	count := len(slices.DeleteFunc(slices.Clone(citations), isLacked))
	return count == 1 || count == 0 && !slices.ContainsFunc(note, func(p redline.Paragraph) bool { return whole(&p).Op != lacked })
}

// citedBy gives a note as a citation shows it: one that only one side has takes that side's text with it.
func citedBy(citation redline.Run, note []redline.Paragraph) []redline.Paragraph {
	var shown []redline.Paragraph
	for _, paragraph := range note {
		paragraph.Runs = slices.DeleteFunc(slices.Clone(paragraph.Runs), func(run redline.Run) bool {
			return run.Note == citation.Note || citation.Op != redline.Kept && run.Op != redline.Kept && run.Op != citation.Op
		})
		if citation.Op != redline.Kept {
			paragraph.End = citation.Op
			for i := range paragraph.Runs {
				if run := &paragraph.Runs[i]; run.Op == redline.Kept {
					run.Op, run.Class = citation.Op, citation.Class
				}
			}
		}
		shown = append(shown, paragraph)
	}
	space := redline.Run{Op: citation.Op, Class: citation.Class, Text: " "}
	shown[0].Runs = slices.Insert(shown[0].Runs, 0, citation, space)
	shown[len(shown)-1].End = redline.Kept // Its mark is the footnote's own.
	return shown
}

// content writes what a run holds. Word numbers the markers of footnotes itself.
func (m *wordMarkup) content(tag string, run redline.Run) string {
	switch {
	case run.Note != 0 && run.Note == m.openNote:
		return "<w:footnoteRef/>"
	case m.footnotes[run.Note] != nil:
		m.cited = append(m.cited, citedBy(run, m.footnotes[run.Note]))
		return fmt.Sprintf(`<w:footnoteReference w:id="%d"/>`, len(m.cited))
	default:
		return wordText(tag, run.Text)
	}
}

// citedNotes writes the footnotes that the body has cited.
func (m *wordMarkup) citedNotes() string {
	m.out.Reset()
	m.out.WriteString(noteSeparators)
	for i, note := range m.cited {
		m.openNote = note[0].Note
		fmt.Fprintf(&m.out, `<w:footnote w:id="%d">`, i+1)
		m.blocks(newLayout(note).Notes, "FootnoteText")
		m.out.WriteString("</w:footnote>")
	}
	m.openNote = 0
	return m.out.String()
}
