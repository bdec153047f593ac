package pdf

import (
	"testing"

	"chirograph/internal/document"
)

func TestHowWordsArePainted(t *testing.T) {
	const slight = document.Slight | document.Small
	not := at(72, 200, "not")
	for name, c := range map[string]struct {
		content string
		want    document.Mark
	}{
		"plainly":                {not, 0},
		"tiny":                   {sized(3, 72, 200, "not"), slight},
		"small":                  {sized(4.5, 72, 200, "not"), document.Small},
		"narrow":                 {shown("20 Tz (not) Tj"), slight},
		"condensed":              {shown("80 Tz -0.5 Tc (not) Tj"), 0},
		"crowded":                {shown("-3.5 Tc (not) Tj"), slight},
		"a small point":          {shown("(1) Tj /C 4.5 Tf (.) Tj /C 10 Tf (5) Tj"), slight},
		"in red":                 {"1 0 0 rg " + not, document.Red.Ink()},
		"nearly black":           {"0.1 0.1 0.2 rg " + not, 0},
		"highlighted":            {"1 1 0 rg 71 597 20 12 re f 0 g " + not, document.Yellow.Ground()},
		"on a coloured page":     {"1 1 0.8 rg 0 0 600 800 re f 0 g " + not, 0},
		"underlined":             {not + rule(72, 201.3, 90, 201.3), document.Ruled},
		"over a border":          {not + rule(66, 203, 300, 203), 0},
		"in a tight cell":        {not + grid([]float64{71, 200, 300}, []float64{190, 201.5}), 0},
		"framed":                 {not + "0.5 w 68 595 26 15 re S", document.Boxed},
		"in the cell of a table": {not + grid([]float64{66, 96, 126}, []float64{190, 205}), 0},
	} {
		var got document.Mark
		for _, l := range mustRead(t, onePage(c.content).bytes()).Lines {
			for _, span := range l.Spans {
				got |= span.Marks & document.Painted
			}
		}
		if got != c.want {
			t.Errorf("%s: got %b, want %b", name, got, c.want)
		}
	}
}

func TestPlainShapesThatChangeATable(t *testing.T) {
	table := grid([]float64{72, 172, 272}, []float64{190, 205, 220}) + at(78, 200, "Fee") + at(178, 200, "450") + at(78, 215, "Tax")
	for name, c := range map[string]struct {
		paint             string
		drawings, patches int
	}{
		"a minus that touches the border": {rule(172.2, 197, 177, 197), 1, 0},
		"a minus that touches a figure":   {rule(174, 197, 179.2, 197), 1, 0},
		"a point between figures":         {"183.4 599.2 1.3 1.4 re f", 1, 0},
		"a point just under their line":   {"183.4 598.4 1.3 1.3 re f", 1, 0},
		"an underlined figure":            {rule(178, 201.3, 184, 201.3), 0, 0},
		"a bar in an empty cell":          {"178 582 40 11 re f", 1, 1},
		"a black cell":                    {"172.3 580.3 99.4 14.4 re f", 0, 1},
		"a rule painted out":              {"1 g 173 594 98 2.5 re f", 1, 0},
		"a rule that is drawn again":      {"1 g 173 594 98 2.5 re f " + rule(172, 205, 272, 205), 0, 0},
	} {
		if doc := mustRead(t, onePage(table, c.paint).bytes()); len(doc.Graphics) != c.drawings || len(doc.Patches) != c.patches {
			t.Errorf("%s: got %d drawings and %d patches", name, len(doc.Graphics), len(doc.Patches))
		}
	}
}

func TestDarkLettersOnADarkGroundNeedALook(t *testing.T) {
	for colours, want := range map[[2]string]int{{"0", "0 0 0.5"}: 1, {"0", "0 0.5 0.5"}: 0, {"0.35", "0 0 0"}: 1, {"0.6", "0 0 0"}: 0} {
		doc := mustRead(t, onePage(colours[1]+" rg 70 595 24 15 re f "+colours[0]+" g "+at(72, 200, "not")).bytes())
		if len(doc.Unverified) != want {
			t.Errorf("%s on %s: got %v", colours[0], colours[1], doc.Unverified)
		}
	}
}
