package docx

import (
	"fmt"
	"path"
	"strings"

	"chirograph/api"
	"chirograph/internal/document"
)

// surroundings is what the enclosing elements say of their content. Whoever changes it puts it back.
type surroundings struct {
	marks         document.Mark
	link          string
	contents      bool
	inArray       bool
	cell          *document.Cell
	cellFormat    format
	cellAlignment string
	// cellIsBare: the cell has others beside it and holds no text, so that a bullet is all that it says.
	cellIsBare bool
	// rungs counts the lines of the cell.
	rungs      *int
	background colour
	// paragraphFormat is what the table's and the paragraph's styles give each run.
	paragraphFormat format
	paragraphLayout *layout
	paragraphNode   node
	// change is the innermost tracked change.
	change  *change
	deleted bool
	// restored is set within a deletion that is rejected.
	restored bool
	// unknown is set beneath an element that was reported as not understood.
	unknown bool
	// bound is set beneath a control whose binding was checked.
	bound bool
}

// source is where the text that is written next comes from.
type source struct {
	// run is the offset of the w:r, or 0 outside any, and offset how much of its text has been read.
	run, offset int32
	// literal says that the text is the run's own, letter for letter.
	literal bool
}

// story walks one flow of text.
type story struct {
	*reader
	surroundings
	part      *part
	partIndex int32
	source    source
	// section is the one that a note is cited in.
	section int
	flow    document.Flow
	out     passage
	// nesting is how many text boxes the story lies in.
	nesting int

	draft   draft
	fields  []*field
	table   *table
	figure  *figure
	placed  placing
	counted struct {
		paragraph node
		letters   int
	}
	// frame is the flow of the run of framed paragraphs that is being read.
	frame      document.Flow
	framePlace [4]string
	// customMarked is the citation whose marker is the text that comes next.
	customMarked *note
	// ownMarker is the custom marker that a note's text repeats at its start.
	ownMarker string
}

func (r *reader) newStory(p *part, flow document.Flow) *story {
	s := &story{reader: r, part: p, partIndex: r.indexOf(p), flow: flow, figure: &figure{}}
	s.background, s.paragraphLayout = r.paper, &layout{}
	return s
}

// floating returns a story for text that floats beside this one's. In a note,
// header or footer it stays in that flow.
func (s *story) floating() *story {
	inner := &story{reader: s.reader, part: s.part, partIndex: s.partIndex, section: s.section, flow: s.boxFlow(), nesting: s.nesting + 1, figure: &figure{}}
	inner.surroundings = surroundings{
		marks: s.marks & document.Hidden, background: s.background, paragraphLayout: &layout{},
		change: s.change, deleted: s.deleted, restored: s.restored, unknown: s.unknown, bound: s.bound,
	}
	if inner.nesting > maxBoxNesting {
		s.fail(api.Errorf(api.LimitExceeded, "the Word file nests text boxes deeper than the limit of %d levels", maxBoxNesting))
	}
	return inner
}

func (s *story) boxFlow() document.Flow {
	if s.flow.Kind != document.Body && s.flow.Kind != document.TextBox {
		return s.flow
	}
	s.boxes++
	return document.Flow{Kind: document.TextBox, ID: s.boxes}
}

// read returns the lines of what n holds.
func (s *story) read(n node) passage {
	s.walk(n)
	return s.finish()
}

func (s *story) finish() passage {
	s.closeFields()
	s.flush()
	return s.out
}

func (s *story) walk(parent node) {
	for n := range parent.Children() {
		if s.err != nil {
			return
		}
		s.element(n)
	}
}

// element reads anything that can stand in a body, a table or a paragraph. One function serves
// all three because controls and tracked changes may wrap the content of any of them.
func (s *story) element(n node) {
	switch wordName(n) {
	case "r":
		s.run(n)
	case "p":
		s.paragraph(n)
	case "tbl":
		s.readTable(n)
	case "tr":
		s.row(n)
	case "tc":
		s.readCell(n)
	case "hyperlink":
		s.hyperlink(n)
	case "fldSimple":
		s.simpleField(n)
	case "sdt":
		s.control(n)
	case "ins", "moveTo":
		s.trackedContent(n, true)
	case "del", "moveFrom":
		s.trackedContent(n, false)
	case "body", "sdtContent", "customXml", "smartTag", "dir", "proofErr", "bookmarkStart", "bookmarkEnd":
		s.walk(n)
	case "commentRangeStart", "commentRangeEnd":
		s.commentMark(n)
	case "bdo":
		s.overridden(n)
	case "sectPr":
		s.endSection(n)
	case "altChunk", "subDoc":
		s.embedded(n, "an embedded document")
	case "pPr", "rPr", "tblPr", "tblPrEx", "tblGrid", "trPr", "tcPr", "sdtPr", "sdtEndPr", "fldData", "background":
	default:
		s.other(n)
	}
}

// other reads what does not belong to a paragraph's usual content.
func (s *story) other(n node) {
	switch {
	case isAlternatives(n):
		s.walk(s.branch(n))
	case n.Space() == spaceMath:
		s.draft.equation = true
		s.math(n)
	case n.Space() == spaceWord && s.runContent(n, s.styles.defaults):
	default:
		s.unknownElement(n, s.element)
	}
}

func (s *story) hyperlink(n node) {
	outer := s.link
	if target := s.part.target(n, "id").target; target != "" && !strings.HasPrefix(target, "#") {
		s.link = withAnchor(target, n.Attr("anchor"))
	}
	s.walk(n)
	s.link = outer
}

func withAnchor(target, anchor string) string {
	if anchor == "" {
		return target
	}
	return target + "#" + anchor
}

// overridden spells out a forced direction, which can show 15 as 51.
func (s *story) overridden(n node) {
	if n.Attr("val") != "rtl" {
		s.walk(n)
		return
	}
	s.write("\u202E", s.styles.defaults)
	s.walk(n)
	s.write("\u202C", s.styles.defaults)
}

func (s *story) embedded(n node, what string) {
	if s.deleted {
		return
	}
	rel := s.part.target(n, "id")
	if rel.target != "" {
		what = fmt.Sprintf("%s (%q)", what, rel.target)
	}
	report := s.unverified
	if s.standsAlone(rel) {
		report = func(reason, content string) { s.unverifiedWhole(reason, content) }
	}
	report(what+" could not be read", s.file(rel).digest)
}

// standsAlone reports whether a file is stored here and names no other, as an ActiveX control names the one with its value.
func (s *story) standsAlone(rel relationship) bool {
	folder, name := path.Split(rel.target)
	return !rel.external && s.archive.has(rel.target) && !s.archive.has(folder+"_rels/"+name+".rels")
}
