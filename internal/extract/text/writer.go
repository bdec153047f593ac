package text

import (
	"crypto/sha256"
	"encoding/base64"
	"encoding/hex"
	"regexp"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/yuin/goldmark/ast"

	"chirograph/internal/document"
)

const (
	bullet          = "•"
	pointsPerColumn = 6
)

// writer turns the tree into lines.
type writer struct {
	// paragraph is what the next line starts out as.
	paragraph document.Line
	// line and text are the line being written, and source the line of the source that it has reached.
	line   document.Line
	text   []byte
	source piece
	// block is the source of the paragraph being written, and row that of its table row, if it has one.
	block, row piece
	// item is what the next paragraph gets for being the first of a list item.
	item    item
	toggled document.Mark
	// open holds the HTML elements that have not ended. They outlast a paragraph.
	open []element
}

// item is the start of a list item. Its marker is either a label or, where it may be wording, kept as text.
type item struct {
	label        string
	marker, kept piece
	depth        int
	continues    bool
}

// style is what the markup around some text says of it.
type style struct {
	marks document.Mark
	link  string
	// raw: backslashes and entities mean nothing in it.
	raw bool
}

// writeBlocks writes the children of a block. Their lines start out as around does.
func (r *reader) writeBlocks(parent ast.Node, around document.Line) {
	var list numbering
	for node := parent.FirstChild(); node != nil; node = node.NextSibling() {
		line, s := around, style{raw: !r.markup || node.IsRaw()}
		r.out.row = piece{}
		switch n := node.(type) {
		case *ast.LinkReferenceDefinition:
			r.setAside(ruleLink, r.spanned(n.Lines()).text)
			continue
		case *ast.Heading:
			line.Heading = n.Level
		case *ast.FencedCodeBlock:
			if n.Info != nil {
				r.setAside(ruleMarkup, string(n.Info.Value(r.parsed)))
			}
		case *ast.Blockquote:
			line.Indent += 2 * pointsPerColumn
			// Pandoc starts a list item's quote in mid-sentence, on the item's second line.
			if parent.Kind() == ast.KindListItem && n.PreviousSibling() != nil && !n.HasBlankPreviousLines() {
				r.out.item = item{depth: line.Depth, continues: true}
			}
		case *ast.ListItem:
			line.Depth, line.Indent = line.Depth+1, line.Indent+float32(n.Offset*pointsPerColumn)
			r.flushItem(around)
			r.out.item = r.startItem(n, &list, line.Depth)
		case *block:
			if n.note > 0 {
				line = document.Line{Flow: document.Flow{Kind: document.Note, ID: n.note}}
			} else {
				line.Indent += float32(n.indent * pointsPerColumn)
			}
			if n.blank {
				r.doc.Blanks = append(r.doc.Blanks, document.Blank{Place: document.Place{Line: len(r.doc.Lines)}})
			}
			if n.hidden {
				s.marks = document.Hidden
			}
			line.Cell, r.out.row = n.cell, piece{r.source, 0}.slice(n.row.Start, n.row.Stop)
		}
		if node.Lines().Len() > 0 {
			r.writeParagraph(node, line, s)
		} else if r.writeBlocks(node, line); node.Kind() == ast.KindListItem {
			r.flushItem(line)
		}
	}
}

// numbering is the last number of a list: as it was typed, and as a renderer counts it.
type numbering struct{ typed, shown int }

var itemMarker = regexp.MustCompile(`^(\d*)(.)[\s\pZ]*`)

func (r *reader) startItem(node *ast.ListItem, list *numbering, depth int) item {
	line := r.markers[node]
	match := itemMarker.FindStringSubmatch(line.text)
	marker := line.slice(0, len(match[0]))
	it := item{marker: marker, depth: depth}
	number, err := strconv.Atoi(match[1])
	follows := node.PreviousSibling() != nil && (number == list.typed || number == list.typed+1)
	switch {
	case err != nil && r.mayBeSign(line):
		it.kept = marker
	case err != nil:
		it.label = bullet
	case follows:
		*list = numbering{number, list.shown + 1}
		it.label = strconv.Itoa(list.shown) + match[2]
	case number <= 1:
		*list, it.label = numbering{number, number}, strconv.Itoa(number)+match[2]
	default:
		// A number that fits no sequence may be wording, such as a year at the start of a wrapped line.
		it.kept, it.continues = marker, node.PreviousSibling() != nil && !node.HasBlankPreviousLines()
		if !it.continues {
			*list = numbering{number, number}
		}
	}
	return it
}

// mayBeSign reports whether a line's bullet may be wording, as in "- 5%" or, in a text file, "+ VAT".
func (r *reader) mayBeSign(line piece) bool {
	return !r.declared && line.text[0] != '-' || line.text[0] != '*' && figure.MatchString(line.text[1:])
}

// flushItem writes the marker of an item that turned out to have no text of its own.
func (r *reader) flushItem(line document.Line) {
	if it := r.out.item; it.label != "" || it.kept.text != "" {
		r.startParagraph(line, it.marker)
		r.endParagraph()
	}
}

func (r *reader) startParagraph(line document.Line, source piece) {
	w := &r.out
	it := w.item
	line.Label, line.Depth, line.Hanging, line.Continues = it.label, it.depth, float32(utf8.RuneCountInString(it.marker.text)*pointsPerColumn), it.continues
	w.paragraph, w.block, w.item, w.toggled = line, source, item{}, 0
	w.source = r.lineAt(source.start)
	w.line.SourceStart = w.source.start
	r.writeSource(it.kept.start, it.kept.end(), style{raw: true})
}

func (r *reader) endParagraph() {
	r.endLine(false)
	if line := r.out.paragraph; line.Label != "" && line.Label != bullet {
		line.SourceStart, line.SourceEnd = r.out.source.start, r.out.source.end()
		r.doc.Lines = append(r.doc.Lines, line)
	}
}

func (r *reader) writeParagraph(node ast.Node, line document.Line, s style) {
	r.startParagraph(line, r.spanned(node.Lines()))
	first := len(r.doc.Lines)
	if node.IsRaw() {
		for _, segment := range node.Lines().Sliced(0, node.Lines().Len()) {
			if isBlank(r.source[segment.Start:segment.Stop]) {
				r.endLine(false)
			}
			r.writeSource(segment.Start, segment.Stop, s)
		}
	}
	r.writeInlines(node, s)
	r.endParagraph()
	r.closeWithParagraph()
	// A heading's underline is part of it.
	if own := r.out.source; line.Heading > 0 && len(r.doc.Lines) > first && !strings.Contains(r.source[own.start:max(own.start, r.out.block.start)], "#") {
		r.doc.Lines[len(r.doc.Lines)-1].SourceEnd = r.lineAt(own.end() + 1).end()
	}
}

func (r *reader) writeInlines(parent ast.Node, around style) {
	w := &r.out
	for node := parent.FirstChild(); node != nil; node = node.NextSibling() {
		s := around
		switch n := node.(type) {
		case *ast.Text:
			// In plain text, a backslash at the end of a line is no break.
			kept := !r.markup && n.HardLineBreak() && r.source[n.Segment.Stop] == '\\'
			r.writeSource(n.Segment.Start, n.Segment.Stop+count(kept), s)
		case *ast.CodeSpan:
			s.raw = true
		case *ast.Link:
			if s.link = unescaped(string(n.Destination)); n.Reference == nil {
				r.setAside(ruleLink, string(n.Title))
			}
		case *ast.AutoLink:
			if s.link, s.raw = string(n.Label(r.parsed)), true; n.AutoLinkType == ast.AutoLinkEmail {
				s.link = "mailto:" + s.link
			}
			r.writeSource(n.Pos()+1, n.Pos()+1+len(n.Label(r.parsed)), s)
		case *ast.Image:
			r.reach(n.Pos())
			r.addPicture(unescaped(string(n.Destination)), r.description(n))
			continue
		case *ast.RawHTML:
			r.writeHTML(n, s)
		case *inline:
			s.marks, w.toggled = s.marks|n.marks, w.toggled^n.toggles
			if n.shown != "" {
				r.writeText(n.shown, n.Pos(), true, s)
			} else if n.note > 0 {
				r.reach(n.Pos())
				w.source = r.lineAt(n.end)
				w.line.Citations = append(w.line.Citations, document.Citation{Offset: len(w.text), Note: n.note, Marker: r.notes.markers[n.note]})
			}
		}
		r.writeInlines(node, s)
	}
}

func (r *reader) description(image ast.Node) string {
	var words strings.Builder
	_ = ast.Walk(image, func(node ast.Node, entering bool) (ast.WalkStatus, error) {
		if t, ok := node.(*ast.Text); ok && entering {
			words.WriteString(r.source[t.Segment.Start:t.Segment.Stop] + strings.Repeat(" ", count(t.SoftLineBreak())))
		}
		return ast.WalkContinue, nil
	})
	return unescaped(words.String())
}

// addPicture knows a picture by its bytes where the text holds them, and otherwise by its address.
func (r *reader) addPicture(target, description string) {
	graphic := document.Graphic{Flow: r.out.paragraph.Flow, Place: r.place(), Digest: digest(target)}
	if kind, encoded, _ := strings.Cut(target, ";base64,"); strings.HasPrefix(kind, "data:") {
		if file, err := base64.StdEncoding.DecodeString(encoded); err == nil && len(file) > 0 {
			graphic.Digest, graphic.Image = digest(string(file)), &document.Image{File: file}
		}
	}
	r.doc.Graphics = append(r.doc.Graphics, graphic)
	r.setAside(ruleDescription, description)
}

func digest(content string) string {
	sum := sha256.Sum256([]byte(content))
	return hex.EncodeToString(sum[:])
}
