// Package structure reads the tags of a PDF: what its producer declares each piece of content to be.
package structure

import (
	"chirograph/internal/extract/layout"
	"chirograph/internal/extract/pdf/object"
)

// Page maps the marked-content ids of one page to their tags.
type Page map[int32]*layout.Tag

// maxDepth is far beyond what real documents nest. Content below it is read as untagged.
const maxDepth = 200

// maxVisits bounds a tree whose branches are shared.
const maxVisits = 5_000_000

// Read returns the tags of each page, by the number of the page's object.
func Read(catalog object.Value) map[int]Page {
	root := catalog.Key("StructTreeRoot")
	w := walker{roles: root.Key("RoleMap"), standard: map[string]string{}, pages: map[int]Page{}, seen: map[int]bool{}}
	w.children(root, scope{})
	return w.pages
}

type walker struct {
	roles    object.Value
	standard map[string]string
	pages    map[int]Page
	seen     map[int]bool
	serial   int
}

// scope is what an element inherits.
type scope struct {
	tag         layout.Tag
	page, depth int
	table, row  int
	inRow       *int
}

func (w *walker) children(parent object.Value, s scope) {
	for kid := range parent.Key("K").Each() {
		if w.serial++; w.serial > maxVisits {
			return
		}
		if kid.IsNumber() {
			w.content(s.page, kid.Int(), s.tag)
			continue
		}
		own := s
		if page := kid.KeyID("Pg"); page != 0 {
			own.page = page
		}
		if role := kid.Key("S").Name(); role != "" {
			w.element(kid, w.standardRole(role), own)
		} else if id := kid.Key("MCID"); id.IsNumber() && kid.KeyID("Stm") == 0 {
			w.content(own.page, id.Int(), s.tag)
		}
	}
}

func (w *walker) content(page, id int, tag layout.Tag) {
	if w.pages[page] == nil {
		w.pages[page] = Page{}
	}
	tag.Order = w.serial
	w.pages[page][int32(id)] = &tag
}

func (w *walker) standardRole(name string) string {
	role, ok := w.standard[name]
	if !ok {
		role = name
		for range 8 { // The map may loop.
			if mapped := w.roles.Key(role).Name(); mapped != "" {
				role = mapped
			}
		}
		w.standard[name] = role
	}
	return role
}

func (w *walker) element(element object.Value, role string, s scope) {
	if s.depth++; s.depth > maxDepth || w.seen[element.ID()] {
		return
	}
	w.seen[element.ID()] = element.ID() != 0
	switch role {
	case "H1", "H2", "H3", "H4", "H5", "H6":
		s.tag.Block, s.tag.Heading = w.serial, int(role[1]-'0')
	case "H":
		s.tag.Block, s.tag.Heading = w.serial, 1
	case "TOC", "TOCI":
		s.tag.Block, s.tag.Contents = w.serial, true
	case "P", "LI", "Div", "Caption", "BlockQuote", "Note", "FENote", "Title":
		s.tag.Block = w.serial
	case "Table":
		s.table, s.inRow = w.serial, nil
	case "TR":
		s.row, s.inRow = w.serial, new(int)
	case "TD", "TH":
		s.tag.Block = w.serial
		if s.inRow != nil && s.table != 0 {
			s.tag.Cell = &layout.TaggedCell{Table: s.table, Row: s.row, Index: *s.inRow, InRow: s.inRow}
			*s.inRow++
		}
	}
	w.children(element, s)
}
