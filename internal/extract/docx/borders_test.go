package docx

import "testing"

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
