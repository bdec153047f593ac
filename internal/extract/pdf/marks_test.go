package pdf

import (
	"testing"

	"chirograph/internal/document"
)

func TestFractions(t *testing.T) {
	// Letters are 6 points wide.
	text := func(x, y, words string) string { return "BT /C 10 Tf " + x + " " + y + " Td (" + words + ") Tj ET\n" }
	inLine := func(bar string) file {
		return onePage(text("72", "600", "It is"), text("113", "606", "12"), bar, text("110", "593", "a+1"), text("134", "600", "of it."))
	}
	alone := func(bar string) file { return onePage(text("113", "606", "365"), bar, text("110", "593", "lost")) }
	check(t, []example{
		{"in a line", inLine("109 602.5 20 0.5 re f\n"), "It is 12/(a+1) of it."},
		{"by itself", alone("109 602.5 26 0.5 re f\n"), "365/(lost)"},
		{"an underline", alone("110 604.5 24 0.5 re f\n"), "365 | lost"},
		{"a typewriter's low underline", onePage(text("110", "606", "lost"), "110 603 24 0.5 re f\n", text("113", "593", "365")), "lost | 365"},
		{"a longer rule", alone("90 602.5 66 0.5 re f\n"), "365 | lost"},
	})
}

func TestRoots(t *testing.T) {
	// The sign ends at 77.5, and letters are 6 points wide.
	root := func(terms, bar string) file {
		return withFont("/Subtype/Type1/BaseFont/Symbol", `(\326) Tj /C 10 Tf (`+terms+`) Tj ET `+bar+` re f BT`)
	}
	check(t, []example{
		{"over one letter", root("a+b", "77.5 609 6 0.5"), "√a+b"},
		{"over a number", root("25+b", "77.5 609 12 0.5"), "√25+b"},
		{"over a sum", root("a+b", "77.5 609 18 0.5"), "√(a+b)"},
		{"over part of a product", root("abc", "77.5 609 12 0.5"), "√(ab)c"},
		{"over a fraction, stretched", withFont("/Subtype/Type1/BaseFont/Symbol",
			`/F 30 Tf 33 Tz 0 -8 Td (\326) Tj /C 10 Tf 100 Tz 10 14 Td (a) Tj ET 78 602.5 14 0.5 re f BT 79 593 Td (12) Tj 14 7 Td (+c) Tj ET 77.5 616 15 0.5 re f BT`), "√( a/12)+c"},
		{"over a denominator's subscript", withFont("/Subtype/Type1/BaseFont/Symbol",
			`(\326) Tj /C 10 Tf (a) Tj /C 6 Tf 12 -6 Td (i) Tj ET 77.5 616 10 0.5 re f BT`), "√(a){down i}"},
		{"a rule that starts elsewhere", root("a+b", "60 609 100 0.5"), "√a+b"},
	})
}

func TestADoubleUnderlineIsKnown(t *testing.T) {
	const first, second = "72 598.6 24 0.4 re f\n", "72 597.4 24 0.4 re f\n"
	for rules, want := range map[string]document.Mark{first: document.Ruled, first + second: document.Ruled | document.Doubled} {
		if got := mustRead(t, onePage(shown("(fees) Tj"), rules).bytes()).Lines[0].Spans[0].Marks; got != want {
			t.Errorf("got %b for %s", got, rules)
		}
	}
}

func TestABulletKeepsItsShapeAndItsStrike(t *testing.T) {
	l := mustRead(t, onePage(shown(`(\225 fees) Tj`), "72 602.8 6 0.5 re f\n").bytes()).Lines[0]
	if l.Bullet != '•' || l.LabelInk != document.Struck {
		t.Errorf("got %+v", l)
	}
}

func TestAPatchSaysWhetherItIsBlack(t *testing.T) {
	patches := mustRead(t, onePage(shown("(fees) Tj"), "72 400 300 60 re f 0.8 g 72 300 300 60 re f\n").bytes()).Patches
	if len(patches) != 2 || !patches[0].Black || patches[1].Black {
		t.Errorf("got %+v", patches)
	}
}

func TestALineIsToldByItsEndings(t *testing.T) {
	seen := map[string]string{}
	for _, endings := range []string{"/None/None", "/OpenArrow/None", "/None/OpenArrow", "/None/ROpenArrow", "/None/Butt"} {
		digest := mustRead(t, annotated("/Subtype/Line/Rect[190 290 310 310]/L[200 300 300 300]/LE["+endings+"]").bytes()).Graphics[0].Digest
		if seen[digest] != "" {
			t.Errorf("%s is taken for %s", endings, seen[digest])
		}
		seen[digest] = endings
	}
}

func TestAnUnderlineByHandMayOverhang(t *testing.T) {
	f := onePage(shown("(Sea) Tj"))
	f.page = "/Annots[<</Subtype/Underline/F 4/Rect[64 596 100 610]>>]"
	if spans := mustRead(t, f.bytes()).Lines[0].Spans; len(spans) != 1 || spans[0].Marks != document.Ruled {
		t.Errorf("got %+v", spans)
	}
}

func TestDecorationChangesWithARuleOrAShade(t *testing.T) {
	const line, panel = "72 500 200 1 re f ", "0.8 g 72 300 300 60 re f 0 g "
	checksum := func(paint string) uint32 {
		return mustRead(t, onePage(shown("(fees) Tj"), paint).bytes()).Decoration[0]
	}
	for paint, same := range map[string]bool{
		panel + line:                             true,
		line + panel + "1 g 72 100 300 60 re f":  true,
		"72 480 200 1 re f " + panel:             false,
		line + "0.8 0.8 1 rg 72 300 300 60 re f": false,
	} {
		if checksum(paint) == checksum(line+panel) != same {
			t.Errorf("%q: want the same to be %v", paint, same)
		}
	}
}
