package docx

import (
	"cmp"
	"slices"
	"strconv"

	"chirograph/internal/document"
)

// table is the table that is being read.
type table struct {
	across, down float32
	id           int
	style        *style
	shade        colour
	look         node
	rows, width  int
	row, column  int
	// begun counts the cells of the row so far.
	begun int
	// once says that the row is not repeated on each page.
	once bool
	// edges are where the grid's columns start and the last one ends, in points.
	edges  []float32
	floats bool
	// fromText: down counts from the paragraph after it.
	fromText           bool
	ruled, ruledAcross bool
	// rightToLeft: its first column is on the right.
	rightToLeft bool
	// height is that of the row, if it is fixed.
	height float32
	outer  *document.Cell
	// above is the latest cell that starts in each column, and left the one before in this row.
	above  map[int]*tableCell
	left   *tableCell
	merged []*tableCell
	// cells are those of this row.
	cells []*tableCell
	// lostRules: it is ruled, but for a few lines that its cells turn off.
	lostRules bool
}

// tableCell is a cell with its lines. A merge can widen or lengthen it after they are written.
type tableCell struct {
	document.Cell
	from, to int
	merged   bool
	borders  node
	// rungs counts its lines, and sinks says how much of the room that they leave is above them.
	rungs int
	sinks float32
}

// merge extends an earlier cell over the one that is being read.
func (t *table) merge(into *tableCell, covered *document.Cell) {
	if into.Row == covered.Row {
		into.Columns.Right, into.Width = covered.Columns.Right, into.Width+covered.Width
	}
	into.RowsBelow = max(into.RowsBelow, covered.Row-into.Row)
	if !into.merged {
		into.merged, t.merged = true, append(t.merged, into)
	}
}

// cellWidth is the greater of what the grid and the cell declare, since either may be stale.
func (t *table) cellWidth(properties node, span int) (width float32) {
	if declared := properties.Child("tcW"); declared.Attr("type") == "dxa" {
		width, _ = twips(declared.Attr("w"))
	}
	if end := t.column + span; end < len(t.edges) {
		return max(width, t.edges[end]-t.edges[t.column])
	}
	return width
}

func gridEdges(grid node) []float32 {
	edges := []float32{0}
	for n := range grid.Children() {
		if wordName(n) == "gridCol" {
			width, _ := twips(n.Attr("w"))
			edges = append(edges, edges[len(edges)-1]+width)
		}
	}
	return edges
}

func isDrawn(border node) bool {
	return border.Exists() && border.Attr("val") != "nil" && border.Attr("val") != "none"
}

func continuesMerge(n node) bool { return n.Exists() && n.Attr("val") != "restart" }

// cellLook is what a table style says of the cells in one region.
type cellLook struct {
	format format
	shade  colour
	ruling ruling
	// alignment is that of its paragraphs, and vAlign that of all they hold.
	alignment, vAlign string
}

const wholeTable = "wholeTable"

// regionNames are in the order in which they override each other.
var regionNames = []string{wholeTable, "band1Vert", "band2Vert", "band1Horz", "band2Horz", "firstCol", "lastCol", "firstRow", "lastRow"}

func (l cellLook) with(top cellLook) cellLook {
	return cellLook{l.format.with(top.format), cmp.Or(top.shade, l.shade), cmp.Or(top.ruling, l.ruling), cmp.Or(top.alignment, l.alignment), cmp.Or(top.vAlign, l.vAlign)}
}

// withRegions adds a table style's own looks to those that it inherits.
func withRegions(regions map[string]cellLook, definition node) map[string]cellLook {
	if regions == nil {
		regions = map[string]cellLook{}
	}
	add := func(name string, n node) {
		shade := cmp.Or(parseShade(n.Child("tcPr").Child("shd")), parseShade(n.Child("tblPr").Child("shd")))
		regions[name] = regions[name].with(cellLook{parseFormat(n.Child("rPr")), shade, rulingOf(n.Child("tblPr")), value(n.Child("pPr"), "jc"), value(n.Child("tcPr"), "vAlign")})
		if dropsRule(n) {
			regions[wholeTable] = regions[wholeTable].with(cellLook{ruling: partlyRuled})
		}
	}
	add(wholeTable, definition)
	for n := range definition.Children() {
		if wordName(n) == "tblStylePr" && slices.Contains(regionNames, n.Attr("type")) {
			add(n.Attr("type"), n)
		}
	}
	return regions
}

// shows reads one switch of tblLook, which older files give as a bit.
func (t *table) shows(name string, bit uint64) bool {
	if attr := t.look.Attr(name); attr != "" {
		return isTrue(attr)
	}
	const wordsDefault = "04A0"
	bits, _ := strconv.ParseUint(cmp.Or(t.look.Attr("val"), wordsDefault), 16, 16)
	return bits&bit != 0
}

func (t *table) isIn(region string, span int) bool {
	headRow, headColumn := t.shows("firstRow", 0x20), t.shows("firstColumn", 0x80)
	switch region {
	case "firstRow":
		return headRow && t.row == 0
	case "lastRow":
		return t.shows("lastRow", 0x40) && t.row == t.rows-1
	case "firstCol":
		return headColumn && t.column == 0
	case "lastCol":
		return t.shows("lastColumn", 0x100) && t.column+span >= t.width
	case "band1Horz", "band2Horz":
		return !t.shows("noHBand", 0x200) && (t.row%2 == 0 != headRow) == (region == "band1Horz")
	case "band1Vert", "band2Vert":
		return !t.shows("noVBand", 0x400) && (t.column%2 == 0 != headColumn) == (region == "band1Vert")
	}
	return true
}

func (t *table) cellLook(span int) cellLook {
	var look cellLook
	for _, name := range regionNames {
		if region := t.style.regions[name]; region != (cellLook{}) && t.isIn(name, span) {
			look = look.with(region)
		}
	}
	return look
}

func countChildren(n node, name string) int {
	count := 0
	for child := range n.Children() {
		if wordName(child) == name {
			count++
		}
	}
	return count
}

// declaredWidth is the most that a table, its grid or its first row asks for, since any of them may be stale. It is 0 for a share of the page.
func declaredWidth(table node, edges []float32) float32 {
	own := table.Child("tblPr").Child("tblW")
	if own.Attr("type") == "pct" {
		return 0
	}
	var row float32
	for cell := range table.Child("tr").Children() {
		width, _ := twips(cell.Child("tcPr").Child("tcW").Attr("w"))
		row += width
	}
	width, _ := twips(own.Attr("w"))
	return max(width, row, edges[len(edges)-1])
}

func (s *story) readTable(n node) {
	s.flush()
	properties, outer := n.Child("tblPr"), s.table
	s.tables++
	s.checkProperties(properties, n)
	first := len(s.out.lines)
	x, _ := twips(cmp.Or(properties.Child("tblpPr").Attr("tblpX"), properties.Child("tblInd").Attr("w")))
	y, _ := twips(properties.Child("tblpPr").Attr("tblpY"))
	s.table = &table{
		across: x, down: y, id: s.tables, style: s.styles.ofTable(value(properties, "tblStyle")),
		shade: parseShade(properties.Child("shd")), look: properties.Child("tblLook"),
		rows: countChildren(n, "tr"), width: countChildren(n.Child("tblGrid"), "gridCol"),
		edges: gridEdges(n.Child("tblGrid")), floats: properties.Child("tblpPr").Exists(), outer: s.cell, above: map[int]*tableCell{},
	}
	if properties.Child("tblpPr").Attr("tblpXSpec") != "" {
		s.table.across = 0 // an alignment overrules the offset
	} else if width := declaredWidth(n, s.table.edges); !s.table.floats && width > 0 {
		s.table.across += justifications[value(properties, "jc")] * max(0, s.page().textWidth()-width)
	}
	s.table.fromText = properties.Child("tblpPr").Attr("vertAnchor") == "text" && properties.Child("tblpPr").Attr("tblpYSpec") == ""
	styled := s.table.style.regions[wholeTable].ruling
	ruling := cmp.Or(rulingOf(properties), styled)
	s.table.ruledAcross = (ruling == fullyRuled || ruling == ruledAcross) && styled != partlyRuled && !hasOwnBorders(n)
	if ruling == fullyRuled && styled != partlyRuled && styled != ruledAcross {
		s.table.ruled = !hasOwnBorders(n)
		s.table.lostRules = !s.table.ruled && keepsMostRules(n)
	} else if first := n.Child("tr").Child("tc").Child("tcPr").Child("tcBorders"); isPlainLine(first.Child("top")) && isPlainLine(first.Child("left")) {
		s.table.lostRules = keepsMostRules(n) // each cell has its own lines
	}
	if turned := properties.Child("bidiVisual"); turned.Exists() {
		s.table.rightToLeft = isOn(turned) && s.table.width != 1
	}
	s.walk(n)
	for _, cell := range s.table.merged {
		for i := cell.from; i < cell.to; i++ {
			if line := &s.out.lines[i]; line.Cell.Table == cell.Table {
				line.Cell = cell.Cell
			}
		}
	}
	edges := s.table.edges
	width := edges[len(edges)-1]
	s.table = outer
	if outer == nil {
		s.checkColumnsOnPage(properties, x, edges, s.out.lines[first:])
	}
	if x != 0 || y != 0 {
		s.checkOnPage(document.Box{Left: x, Top: y, Right: x + width, Bottom: y}, s.out.lines[first:])
	}
}

func (s *story) row(n node) {
	if s.table == nil {
		s.walk(n)
		return
	}
	properties := n.Child("trPr")
	s.table.column, s.table.left, s.table.begun = max(integer(value(properties, "gridBefore"), 0), 0), nil, 0
	s.checkProperties(properties, n)
	s.table.once = !isOn(properties.Child("tblHeader"))
	if s.table.height = 0; properties.Child("trHeight").Attr("hRule") == "exact" {
		s.table.height, _ = twips(value(properties, "trHeight"))
	}
	outer := s.background
	s.background = parseShade(n.Child("tblPrEx").Child("shd")).over(s.table.shade.over(outer))
	if s.readUnlessDeleted(n, properties.Child("ins"), properties.Child("del")) {
		s.table.row++
	}
	s.settleRungs(properties)
	s.background = outer
}

func (s *story) readCell(n node) {
	t := s.table
	if t == nil {
		s.walk(n)
		return
	}
	properties := n.Child("tcPr")
	span := max(integer(value(properties, "gridSpan"), 1), 1)
	look, outer := t.cellLook(span), s.surroundings
	cell := &tableCell{from: len(s.out.lines), Cell: document.Cell{
		Table: t.id, Row: t.row, Columns: document.Extent{Left: float32(t.column), Right: float32(t.column + span)},
		Width: t.cellWidth(properties, span), Once: t.once, Floats: t.floats, Across: t.across, Down: t.down, FromText: t.fromText, Ruled: t.ruled, RuledAcross: t.ruledAcross, RightToLeft: t.rightToLeft, Outer: t.outer,
	}}
	s.cell, s.cellFormat, s.cellAlignment, s.rungs = &cell.Cell, look.format, look.alignment, &cell.rungs
	s.cellIsBare = t.width != 1 && !holdsText(n)
	cell.borders, cell.sinks, t.cells = properties.Child("tcBorders"), alignments[cmp.Or(value(properties, "vAlign"), look.vAlign)], append(t.cells, cell)
	cell.Sinks = cell.sinks > 0
	s.background = cmp.Or(parseShade(properties.Child("shd")), look.shade).over(s.background)
	if s.background.isRGB() && s.background != s.paper {
		cell.Shading = uint32(s.background)
	}
	var covering *tableCell
	switch {
	case continuesMerge(properties.Child("vMerge")) && t.row > 0:
		// The cell above covers this one, so whatever it holds is not shown.
		covering, s.marks = t.above[t.column], s.marks|document.Hidden
	case continuesMerge(properties.Child("hMerge")):
		covering = t.left
	case t.lostRules:
		covering = t.joinOpen(cell, holdsText(n))
	}
	if s.readUnlessDeleted(n, properties.Child("cellIns"), properties.Child("cellDel")) {
		if covering != nil && !s.deleted {
			t.merge(covering, s.cell)
		} else if !s.deleted {
			t.above[t.column], t.left = cell, cell
		}
		t.column += span
	}
	s.flush()
	if cell.to = len(s.out.lines); cell.to == cell.from && cell.Shading != 0 && covering == nil && !properties.Child("cellDel").Exists() && !s.deleted {
		s.doc.Shaded = append(s.doc.Shaded, document.ShadedCell{Cell: cell.Cell, Before: t.begun})
	}
	t.begun++
	s.checkProperties(properties, n)
	for i := cell.from; i < cell.to && t.height > 0; i++ {
		s.out.lines[i].Confined = t.height
	}
	if t.height > 0 && !properties.Child("vMerge").Exists() && !properties.Child("textDirection").Exists() {
		s.checkFit(document.Size{Width: cell.Width, Height: t.height}, slices.DeleteFunc(slices.Clone(s.out.lines[cell.from:]), func(l document.Line) bool { return l.Cell.Table != t.id }))
	}
	if borders := cell.borders; covering == nil && !s.deleted && (isDrawn(borders.Child("tl2br")) || isDrawn(borders.Child("tr2bl"))) {
		// A diagonal strikes the cell's words, or says that an empty one does not apply.
		s.addGraphic(document.Size{}, markupOf(borders.Child("tl2br"))+markupOf(borders.Child("tr2bl")))
	}
	s.surroundings = outer
}

// readUnlessDeleted walks a row or cell that may be tracked, and reports whether it stays.
func (s *story) readUnlessDeleted(n, inserted, deleted node) bool {
	inserted, deleted = s.standing(inserted, deleted, n)
	if tracked := cmp.Or(deleted, inserted); tracked.Exists() {
		s.tracked(tracked, !deleted.Exists(), func() { s.walk(n) })
	} else {
		s.walk(n)
	}
	return !deleted.Exists()
}
