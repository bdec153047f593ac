// Package docx reads Word files.
//
// A reader holds what the whole file shares, such as styles and counters. Each flow of text
// (the body, a note, a header, a text box) is walked by a story, which writes its lines.
package docx

import (
	"context"
	"slices"
	"strings"

	"chirograph/api"
	"chirograph/internal/document"
)

const (
	maxLines      = 1_000_000
	maxLists      = 100_000
	maxBoxNesting = 32
)

// The rules under which text is set aside.
const (
	ruleComment      = "comment"
	ruleFieldCode    = "field_code"
	ruleDescription  = "picture_description"
	ruleUnusedHeader = "unused_header_or_footer"
)

type reader struct {
	ctx     context.Context
	archive *archive
	main    *part
	doc     *document.Document
	// rejection is nil if all tracked changes are accepted.
	rejection *rejection
	// err is the first failure. It stops the walk, so that the walk need not pass errors up.
	err error

	settings  node
	paper     colour
	styles    *styleSheet
	numbering *numbering
	notes     notes
	sections  []node
	stores    map[string]node
	// pages and bookmarks are indexed when first needed.
	pages     []page
	bookmarks map[string]int

	lines, tables, boxes int
	// breaks counts the page breaks so far, as Word last laid them out.
	breaks int
	// all holds the lines of the stories that have been read.
	all passage
	findings
	commentRanges map[string]commentRange
	parts         []string
	partIndexes   map[string]int32
}

// Read returns the wording of a Word file as if its tracked changes were accepted.
func Read(ctx context.Context, data []byte) (*document.Document, error) {
	return readRejecting(ctx, data, nil)
}

func readRejecting(ctx context.Context, data []byte, rejection *rejection) (*document.Document, error) {
	container, err := openArchive(data)
	if err != nil {
		return nil, err
	}
	main, err := mainPart(ctx, container)
	if err != nil {
		return nil, err
	}
	r := &reader{ctx: ctx, archive: container, main: main, rejection: rejection, commentRanges: map[string]commentRange{}, partIndexes: map[string]int32{}}
	r.doc = &document.Document{Traits: document.Traits{Styled: true, Linked: true}}
	r.settings = r.loadRelated("settings").root
	r.paper = white
	if isOn(r.settings.Child("displayBackgroundShape")) {
		r.paper = parseColour(main.root.Child("background").Attr("color")).over(white)
	}
	r.styles = newStyleSheet(r.loadRelated("styles").root)
	r.numbering = newNumbering(r.loadRelated("numbering"), r.styles)
	r.indexNotes()

	r.readBody()
	r.readMargins()
	r.readNotes()
	r.readComments()
	if r.stopped() {
		return nil, r.err
	}
	r.doc.Lines, r.doc.Parts, r.doc.File = r.all.lines, r.parts, data
	r.copyTo(r.doc)
	return r.doc, nil
}

func mainPart(ctx context.Context, container *archive) (*part, error) {
	const usualName = "word/document.xml"
	top, err := container.load(ctx, "")
	if err != nil {
		return nil, err
	}
	name := top.related("officeDocument")
	if name == "" && container.has(usualName) {
		name = usualName
	}
	if kind := otherKind(container, name); kind != "" {
		return nil, api.Errorf(api.InputMalformed, "the file is %s, which is not supported; send a Word (.docx), PDF, Markdown or text file", kind)
	}
	main, err := container.load(ctx, name)
	if err == nil && !main.root.Is(spaceWord, "document") {
		err = malformed("its main part %q is not a Word document", name)
	}
	return main, err
}

// otherKind names what an archive is if it is not a Word file.
func otherKind(container *archive, mainName string) string {
	switch {
	case strings.HasPrefix(mainName, "xl/"):
		return "an Excel spreadsheet"
	case strings.HasPrefix(mainName, "ppt/"):
		return "a PowerPoint presentation"
	case mainName != "":
		return ""
	case container.has("content.xml"):
		return "an OpenDocument file (ODT, ODS or ODP)"
	case container.has("index/document.iwa") || container.has("index.zip"):
		return "an Apple Pages, Numbers or Keynote file"
	case container.has("meta-inf/container.xml"):
		return "an EPUB book"
	}
	return "a ZIP archive without a Word document's parts"
}

func (r *reader) readBody() {
	body := r.newStory(r.main, document.Flow{})
	paragraphs := 0
	for range r.main.root.Child("body").Children() {
		paragraphs++
	}
	body.out.lines = make([]document.Line, 0, min(paragraphs+paragraphs/8, maxLines))
	r.all = body.read(r.main.root)
	// What follows the last section's settings is a section without any.
	if last := len(r.all.lines) - 1; len(r.sections) == 0 || last >= 0 && r.all.lines[last].Section == len(r.sections) {
		r.sections = append(r.sections, node{})
	}
}

// indexOf returns a part's index in Document.Parts.
func (r *reader) indexOf(p *part) int32 {
	index, known := r.partIndexes[p.name]
	if !known {
		index = int32(len(r.parts))
		r.partIndexes[p.name], r.parts = index, append(r.parts, p.name)
	}
	return index
}

func (r *reader) setAside(rule, text string) bool {
	if isBlank(text) {
		return false
	}
	r.doc.SetAside = append(r.doc.SetAside, document.SetAside{Rule: rule, Text: strings.Clone(strings.TrimSpace(text))})
	return true
}

// load returns a part, which is empty if it cannot be read.
func (r *reader) load(name string) *part {
	if r.stopped() {
		return &part{}
	}
	p, err := r.archive.load(r.ctx, name)
	if err != nil {
		r.fail(err)
		return &part{}
	}
	return p
}

// loadRelated returns the main part's companion of a kind, which is empty if there is none.
func (r *reader) loadRelated(kind string) *part {
	if name := r.main.related(kind); r.archive.has(name) {
		return r.load(name)
	}
	return &part{}
}

func (r *reader) countLines(count int) {
	if r.lines += count; r.lines > maxLines {
		r.fail(api.Errorf(api.LimitExceeded, "the Word file has more than the limit of %d paragraphs", maxLines))
	}
}

// chargeLabel counts a label as unpacked, since one short pattern may be spelled out any number of times.
func (r *reader) chargeLabel(label string) {
	r.fail(r.archive.charge(uint64(len(label))))
	if len(r.numbering.lists) > maxLists {
		r.fail(api.Errorf(api.LimitExceeded, "the Word file has more than the limit of %d lists", maxLists))
	}
}

func (r *reader) fail(err error) {
	if r.err == nil {
		r.err = err
	}
}

func (r *reader) stopped() bool {
	r.fail(r.ctx.Err())
	return r.err != nil
}

func (r *reader) warn(warning string) {
	if !slices.Contains(r.doc.Warnings, warning) {
		r.doc.Warnings = append(r.doc.Warnings, warning)
	}
}
