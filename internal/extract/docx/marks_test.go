package docx

import (
	"testing"

	"chirograph/internal/document"
)

func TestALabelKeepsItsShapeAndItsStrike(t *testing.T) {
	lists := parts{"numbering": abstract(0, lvl(0, "bullet", "◦", "")) + num(1, 0, "")}
	lines := read(t, item(1, 0)+p(numPr(1, 0)+"<rPr><strike/></rPr>", r("", "x")), lists).Lines
	same(t, lines[0].Bullet, '◦')
	same(t, []document.Mark{lines[0].LabelInk, lines[1].LabelInk}, []document.Mark{0, document.Struck})
}

func TestADoubleUnderlineIsKnown(t *testing.T) {
	spans := read(t, p("", r(val("u", "single"), "a"), r(val("u", "double"), "b")), nil).Lines[0].Spans
	same(t, []document.Mark{spans[0].Marks, spans[1].Marks}, []document.Mark{document.Underlined, document.Underlined | document.Doubled})
}

func TestABlackParagraphWithoutWordsIsAPanel(t *testing.T) {
	const black, grey = `<shd val="clear" fill="000000"/>`, `<shd val="clear" fill="CCCCCC"/>`
	graphics := read(t, p(black)+p(grey)+p(black, r("", "a")), nil).Graphics
	same(t, len(graphics) == 1 && graphics[0].Black, true)
}

func TestAFrameThatMovesWithTheTextHasAPlace(t *testing.T) {
	const note = `<framePr w="1200" hAnchor="margin" x="-1400" vAnchor=`
	lines := read(t, p(note+`"text"/>`, r("", "a"))+plain("b")+p(note+`"page"/>`, r("", "c")), nil).Lines
	same(t, []float32{lines[0].Frame.Box.Left, lines[0].Frame.Box.Right}, []float32{-70, -10})
	same(t, lines[0].Frame.From, lines[0].SourceStart)
	same(t, lines[2].Frame == nil, true)
	const aligned = `<framePr w="1200" hAnchor="page" vAnchor="text" xAlign=`
	lines = read(t, p(aligned+`"right"/>`, r("", "a"))+plain("b")+p(aligned+`"outside"/>`, r("", "c")), nil).Lines
	same(t, []float32{lines[0].Frame.Box.Left, lines[0].Frame.Box.Right}, []float32{480, 540})
	same(t, lines[2].Frame == nil, true)
}

func TestWordsInReliefAreKnown(t *testing.T) {
	relief := r(`<w14:props3d`+word2010+`/>`, "a")
	lines := read(t, p("", relief, r("", " "))+p("", relief, r("", "b"))+plain("c"), nil).Lines
	same(t, []bool{lines[0].InRelief, lines[1].InRelief, lines[2].InRelief}, []bool{true, false, false})
}

func TestANumberInMidLineCountsUnseen(t *testing.T) {
	lists := parts{"numbering": abstract(0, lvl(0, "decimal", "%1.", "")) + num(1, 0, "")}
	lines := read(t, p(numPr(1, 0)+"<rPr><vanish/></rPr>", r("", "x"))+item(1, 0)+item(1, 0), lists).Lines
	same(t, []string{lines[0].Label, lines[1].Label, lines[2].Label}, []string{"1.", "", "3."})
}

func TestATextBoxThatHangsFromACellHasAPlaceInIt(t *testing.T) {
	box := `<r><drawing><wp:anchor layoutInCell="1"><wp:positionH relativeFrom="column"><wp:posOffset>1270000</wp:posOffset></wp:positionH>` +
		`<wp:positionV relativeFrom="paragraph"><wp:posOffset>0</wp:posOffset></wp:positionV><wp:extent cx="254000" cy="254000"/>` +
		`<wps:wsp><wps:txbx><txbxContent>` + p("", r("", "X")) + `</txbxContent></wps:txbx></wps:wsp></wp:anchor></drawing></r>`
	lines := read(t, tbl("", tr("", "<tc>"+p("", r("", "Design"), box)+"</tc>")), nil).Lines
	same(t, lines[1].InCell, &document.CellFrame{Frame: document.Frame{Box: document.Box{Left: 100, Right: 120, Bottom: 20}, From: lines[0].SourceStart}, Cell: lines[0].Cell})
	same(t, lines[1].Frame == nil, true)
}
