package docx

import "strings"

// ruling says whether plain lines part all of a table's cells.
type ruling uint8

const (
	inheritsRules ruling = iota
	fullyRuled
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
