package render

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"chirograph/api"
	"chirograph/internal/document"
	"chirograph/internal/redline"
)

// indentStep is a quarter of an inch.
const indentStep = 360

var xmlText = strings.NewReplacer("&", "&amp;", "<", "&lt;", ">", "&gt;", `"`, "&quot;")

// wordMarkup writes WordprocessingML. Word refuses elements that are out of the schema's order.
type wordMarkup struct {
	out, comments strings.Builder
	// date is the attribute that dates revisions and comments, or empty.
	date   string
	author string
	lastID int
	// opening is the comment on the first paragraph, and remarks those on changes; each is cleared once written.
	opening []string
	remarks map[int]string
	// footnotes may be cited while the body is written; cited lists those that were, and openNote is the one being written.
	footnotes map[int][]redline.Paragraph
	cited     [][]redline.Paragraph
	openNote  int
}

func newWordMarkup(report *api.Report, author string, at time.Time) *wordMarkup {
	m := &wordMarkup{author: xmlText.Replace(replaceRunes(cmp.Or(author, redline.DefaultAuthor), isBarredFromXML, spelled)), opening: unread(report), remarks: remarks(report)}
	if !at.IsZero() {
		m.date = ` w:date="` + at.UTC().Format(time.RFC3339) + `"`
	}
	return m
}

// unread lists what could not be compared, and so cannot be among the tracked changes.
func unread(report *api.Report) (lines []string) {
	for _, entry := range unverified(report) {
		lines = append(lines, "Not shown as a tracked change. In the "+entry.Text+".")
	}
	return lines
}

// remarks explains, by their numbers, the changes that a reader would not see in the text.
func remarks(report *api.Report) map[int]string {
	byChange := map[int]string{}
	for _, difference := range numberChanges(report) {
		for i, edit := range difference.Edits {
			switch change := difference.change(i); {
			case change == 0:
			case isLink(&edit):
				byChange[change] = caption(difference.Class, &edit) + ": " + cmp.Or(edit.Base, "none") + " → " + cmp.Or(edit.Candidate, "none")
			case edit.Kind == api.KindLookalike, edit.Base == edit.Candidate:
				byChange[change] = caption(difference.Class, &edit)
			}
		}
	}
	return byChange
}

func (m *wordMarkup) body(l layout, footnotes map[int][]redline.Paragraph) string {
	m.footnotes = footnotes
	m.blocks(l.Body, "")
	m.footnotes = nil
	m.blocks(l.Notes, "Note")
	if m.opening != nil {
		m.paragraph(&redline.Paragraph{}, "")
	}
	return m.out.String()
}

// margin writes a header or footer. Word allows no comment there.
func (m *wordMarkup) margin(blocks []block, style string) string {
	m.out.Reset()
	m.remarks = nil
	m.blocks(blocks, style)
	if len(blocks) == 0 {
		return "<w:p/>"
	}
	return m.out.String()
}

func (m *wordMarkup) blocks(blocks []block, style string) {
	for _, b := range blocks {
		if b.paragraph != nil {
			m.paragraph(b.paragraph, style)
			continue
		}
		m.table(b.rows, style)
		// Word joins tables that touch, and ends no part with one.
		m.out.WriteString(`<w:p><w:pPr><w:spacing w:after="0" w:line="120" w:lineRule="exact"/></w:pPr></w:p>` + "\n")
	}
}

func (m *wordMarkup) paragraph(paragraph *redline.Paragraph, style string) {
	m.out.WriteString("<w:p>")
	m.element("w:pPr", m.paragraphProperties(paragraph, style))
	if m.opening != nil {
		m.commented(m.opening, func() {})
		m.opening = nil
	}
	for _, run := range paragraph.Runs {
		if remark, ok := m.remarks[run.Change]; ok {
			delete(m.remarks, run.Change)
			m.commented([]string{remark}, func() { m.run(run) })
		} else {
			m.run(run)
		}
	}
	m.out.WriteString("</w:p>\n")
}

func (m *wordMarkup) paragraphProperties(paragraph *redline.Paragraph, style string) string {
	switch {
	case paragraph.Heading:
		style = "Heading1"
	case paragraph.Flow == document.TextBox:
		style = "Boxed"
	}
	var properties string
	if style != "" {
		properties += `<w:pStyle w:val="` + style + `"/>`
	}
	if isRightToLeft(paragraph.Runs...) {
		properties += "<w:bidi/>"
	}
	if paragraph.Depth > 0 && !paragraph.Heading {
		properties += fmt.Sprintf(`<w:ind w:left="%d"/>`, min(paragraph.Depth, maxDepth)*indentStep)
	}
	if paragraph.End != redline.Kept {
		properties += "<w:rPr><" + m.revision(endMark(paragraph)) + "/></w:rPr>"
	}
	return properties
}

// endMark gives a paragraph mark the class of the change beside it, so that Word takes them as one.
func endMark(paragraph *redline.Paragraph) redline.Run {
	for _, run := range slices.Backward(paragraph.Runs) {
		if run.Op == paragraph.End {
			return run
		}
	}
	return redline.Run{Op: paragraph.End, Class: api.Clean}
}

func (m *wordMarkup) run(run redline.Run) {
	tag, closing := "w:t", ""
	switch run.Op {
	case redline.Deleted:
		tag, closing = "w:delText", "</w:del>"
	case redline.Inserted:
		closing = "</w:ins>"
	case redline.Kept:
	}
	if closing != "" {
		m.out.WriteString("<" + m.revision(run) + ">")
	}
	m.out.WriteString("<w:r>")
	m.element("w:rPr", runProperties(run))
	m.out.WriteString(m.content(tag, run) + "</w:r>" + closing)
}

func runProperties(run redline.Run) string {
	var properties string
	add := func(wanted bool, property string) {
		if wanted {
			properties += property
		}
	}
	add(run.Marks&document.Bold != 0, "<w:b/>")
	add(run.Marks&document.Italic != 0, "<w:i/>")
	add(run.Op == redline.Kept && isMarked(run), `<w:highlight w:val="yellow"/>`)
	add(run.Marks&document.Underlined != 0, `<w:u w:val="single"/>`)
	add(run.Marks&document.Raised != 0, `<w:vertAlign w:val="superscript"/>`)
	add(run.Marks&(document.Raised|document.Lowered) == document.Lowered, `<w:vertAlign w:val="subscript"/>`)
	add(isRightToLeft(run), "<w:rtl/>")
	return properties
}

// wordText writes the content of a run, in which tabs and line breaks are elements.
func wordText(tag, text string) string {
	var out strings.Builder
	for text = replaceRunes(text, isBarredFromXML, spelled); text != ""; {
		end := strings.IndexAny(text, "\t\n")
		switch {
		case end < 0:
			end = len(text)
			fallthrough
		case end > 0:
			fmt.Fprintf(&out, `<%s xml:space="preserve">%s</%[1]s>`, tag, xmlText.Replace(text[:end]))
		case text[0] == '\t':
			out.WriteString("<w:tab/>")
		default:
			out.WriteString("<w:br/>")
		}
		text = text[max(end, 1):]
	}
	return out.String()
}

func isBarredFromXML(r rune) bool {
	return r < ' ' && r != '\t' && r != '\n' || r == '\ufffe' || r == '\uffff'
}

// revision returns the name and attributes of a tracked change. Word colours and filters
// changes by author, so moves and what the verdict leaves out have authors of their own.
func (m *wordMarkup) revision(run redline.Run) string {
	name, by := "w:ins", m.author
	if run.Op == redline.Deleted {
		name = "w:del"
	}
	switch {
	case isUncounted(run):
		by += " (not counted)"
	case run.Class == api.Moved:
		by += " (moved)"
	}
	m.lastID++
	return fmt.Sprintf(`%s w:id="%d" w:author="%s"%s`, name, m.lastID, by, m.date)
}

// commented attaches a comment to what write writes.
func (m *wordMarkup) commented(lines []string, write func()) {
	m.lastID++
	id := m.lastID
	fmt.Fprintf(&m.comments, `<w:comment w:id="%d" w:author="%s"%s>`, id, m.author, m.date)
	for _, line := range lines {
		fmt.Fprintf(&m.comments, `<w:p><w:pPr><w:pStyle w:val="CommentText"/></w:pPr><w:r>%s</w:r></w:p>`+"\n", wordText("w:t", plain(line)))
	}
	m.comments.WriteString("</w:comment>")

	fmt.Fprintf(&m.out, `<w:commentRangeStart w:id="%d"/>`, id)
	write()
	fmt.Fprintf(&m.out, `<w:commentRangeEnd w:id="%d"/><w:r><w:commentReference w:id="%[1]d"/></w:r>`, id)
}

// element writes nothing if there is no content.
func (m *wordMarkup) element(name, content string) {
	if content != "" {
		m.out.WriteString("<" + name + ">" + content + "</" + name + ">")
	}
}
