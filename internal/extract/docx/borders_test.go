package docx

import (
	"strings"
	"testing"
)

func TestATableIsRuledUnlessALineIsOff(t *testing.T) {
	const lines = `<tblBorders><insideH val="single"/><insideV val="single"/></tblBorders>`
	for body, want := range map[string]bool{
		tbl(lines, tr("", tc("", "a"), tc("", "b"))):                                        true,
		tbl("", tr("", tc("", "a"), tc("", "b"))):                                           false,
		tbl(lines, tr("", tc("", "a"), tc(`<tcBorders><left val="nil"/></tcBorders>`, ""))): false,
	} {
		if got := read(t, body, nil).Lines[0].Cell.Ruled; got != want {
			t.Errorf("got %v for %s", got, body)
		}
	}
}

func TestACellWithoutItsLineJoinsAnEmptyOne(t *testing.T) {
	const lines = `<tblBorders><insideH val="single"/><insideV val="single"/></tblBorders>`
	off := func(sides ...string) string {
		return "<tcBorders><" + strings.Join(sides, ` val="nil"/><`) + ` val="nil"/></tcBorders>`
	}
	beside := func(left, right string) string {
		return tbl(lines, tr("", left, right), tr("", tc("", "c"), tc("", "d")))
	}
	under := func(upper, lower string) string {
		return tbl(lines, tr("", upper, tc("", "")), tr("", lower, tc("", "")))
	}
	unruled := func(first string) string {
		return tbl("", tr("", first, tc(off("left"), "")), tr("", tc("", "c"), tc("", "d")))
	}
	// Each is how many rows above, rows below and columns the first text's cell covers.
	for body, want := range map[string][3]int{
		beside(tc(off("right"), "a"), tc(off("left"), "")):                                                   {0, 0, 2},
		beside(tc(off("right"), ""), tc(off("left"), "a")):                                                   {0, 0, 2},
		beside(tc(off("right"), "a"), tc(off("left"), "b")):                                                  {0, 0, 1},
		beside(tc(off("right", "top"), "a"), tc(off("left", "top"), "")):                                     {0, 0, 1},
		under(tc(off("bottom"), "a"), tc(off("top"), "")):                                                    {0, 1, 1},
		under(tc(off("bottom"), ""), tc(off("top"), "a")):                                                    {1, 0, 1},
		tbl(lines, tr("", tc(off("right"), "a"), tc(off("left"), ""))):                                       {0, 0, 1},
		unruled(tc(`<tcBorders><top val="single"/><left val="single"/><right val="nil"/></tcBorders>`, "a")): {0, 0, 2},
		unruled(tc(off("right"), "a")):                                                                       {0, 0, 1},
	} {
		c := read(t, body, nil).Lines[0].Cell
		if got := [3]int{c.RowsAbove, c.RowsBelow, int(c.Columns.Right - c.Columns.Left)}; got != want {
			t.Errorf("got %v for %s", got, body)
		}
	}
}

func TestADiagonalIsADrawingInAnEmptyCellToo(t *testing.T) {
	for kind, want := range map[string]int{"single": 1, "nil": 0} {
		same(t, len(read(t, tbl("", tr("", tc("", "a"), tc("<tcBorders>"+val("tl2br", kind)+"</tcBorders>", ""))), nil).Graphics), want)
	}
}

func TestALineSinksAsItsCellIsAligned(t *testing.T) {
	const width = `<tcW type="dxa" w="2000"/>`
	for _, c := range []struct {
		align, last string
		want        int
	}{{"top", "c", 1}, {"center", "c", 2}, {"bottom", "c", 3}, {"bottom", "words that are too many for one line", 0}} {
		list := "<tc><tcPr>" + width + "</tcPr>" + plain("a") + plain("b") + plain(c.last) + "</tc>"
		same(t, read(t, tbl("", tr("", list, tc(width+val("vAlign", c.align), "5%"))), nil).Lines[3].Rung, c.want)
	}
}

func TestSpaceBeforeALineSinksItInItsCell(t *testing.T) {
	for before, want := range map[string]int{"120": 1, "480": 2} {
		same(t, read(t, tbl("", tr("", "<tc>"+p(`<spacing before="`+before+`"/>`, r("", "5%"))+"</tc>")), nil).Lines[0].Rung, want)
	}
}

func TestATableMayBeRuledOnlyAcross(t *testing.T) {
	cell := read(t, tbl(`<tblBorders><insideH val="single"/></tblBorders>`, tr("", tc("", "Fee"))), nil).Lines[0].Cell
	same(t, [2]bool{cell.Ruled, cell.RuledAcross}, [2]bool{false, true})
}
