package docx

import (
	"slices"
	"strings"
)

// ruling says whether plain lines part all of a table's cells.
type ruling uint8

const (
	inheritsRules ruling = iota
	fullyRuled
	// ruledAcross: they part only its rows.
	ruledAcross
	partlyRuled
)

func isPlainLine(border node) bool {
	return border.Attr("val") == "single" && !strings.EqualFold(border.Attr("color"), "FFFFFF") && border.Attr("sz") != "0"
}

// rulingOf reads the properties of a table or of its style.
func rulingOf(properties node) ruling {
	switch borders := properties.Child("tblBorders"); {
	case !borders.Exists():
		return inheritsRules
	case isPlainLine(borders.Child("insideH")) && isPlainLine(borders.Child("insideV")):
		return fullyRuled
	case isPlainLine(borders.Child("insideH")):
		return ruledAcross
	}
	return partlyRuled
}

// dropsRule reports whether a cell, or a region of a table style, has a border that is no plain line.
func dropsRule(owner node) bool {
	for border := range owner.Child("tcPr").Child("tcBorders").Children() {
		if wordName(border) != "" && !isPlainLine(border) {
			return true
		}
	}
	return false
}

// hasOwnBorders reports whether a row or cell of a table may turn one of its lines off.
func hasOwnBorders(table node) bool {
	for row := range table.Children() {
		if row.Child("tblPrEx").Child("tblBorders").Exists() || wordName(row) == "sdt" {
			return true
		}
		for cell := range row.Children() {
			if dropsRule(cell) || wordName(cell) == "sdt" {
				return true
			}
		}
	}
	return false
}

// turnsOff reports whether a cell turns off the line on one of its sides.
func turnsOff(borders node, sides ...string) bool {
	return slices.ContainsFunc(sides, func(side string) bool {
		border := borders.Child(side)
		return border.Exists() && (!isDrawn(border) || strings.EqualFold(border.Attr("color"), "FFFFFF"))
	})
}

// keepsMostRules reports whether at most half of a table's cells turn off a line. Where more do, that is its style.
func keepsMostRules(table node) bool {
	balance := 0
	for row := range table.Children() {
		for cell := range row.Children() {
			if turnsOff(cell.Child("tcPr").Child("tcBorders"), "top", "bottom", "left", "right") {
				balance--
			} else if wordName(cell) == "tc" {
				balance++
			}
		}
	}
	return balance >= 0
}

// opensOnto reports whether the line between two cells is off, though those at its ends are drawn, so that they look like one.
func (c *tableCell) opensOnto(other *tableCell, own, theirs string, ends ...string) bool {
	return turnsOff(c.borders, own) && turnsOff(other.borders, theirs) && !turnsOff(c.borders, ends...) && !turnsOff(other.borders, ends...)
}

// joinOpen makes one of a cell and that above or before it, if no line parts them and only one has text.
// It returns the earlier cell if that covers this one.
func (t *table) joinOpen(c *tableCell, hasText bool) (covering *tableCell) {
	up, left := t.above[t.column], t.left
	switch {
	case up != nil && up.to > up.from != hasText && up.Columns == c.Columns && up.Row+up.RowsBelow+1 == c.Row && c.opensOnto(up, "top", "bottom", "left", "right"):
		if !hasText {
			return up
		}
		c.RowsAbove = c.Row - up.Row
	case left != nil && left.to > left.from != hasText && left.Columns.Right == c.Columns.Left && left.RowsBelow == 0 && c.opensOnto(left, "left", "right", "top", "bottom"):
		if !hasText {
			return left
		}
		c.Columns.Left = left.Columns.Left
	}
	return nil
}
