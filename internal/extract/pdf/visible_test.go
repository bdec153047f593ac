package pdf

import (
	"fmt"
	"strings"
	"testing"

	"chirograph/internal/document"
)

// around shows "do not pay" with operators before and after "not", which spans 90 to 108 across.
func around(before, after string) file {
	return file{
		pages:     []string{at(72, 200, "do") + "q " + before + " " + at(90, 200, "not") + " Q " + at(114, 200, "pay") + after},
		resources: "/ExtGState<</Clear<</ca 0>>/Half<</ca 0.5>>/Multiply<</BM/Multiply>>>>/Properties<</Off 10 0 R/On 11 0 R>>",
		catalog:   "/OCProperties<</OCGs[10 0 R 11 0 R]/D<</OFF[10 0 R]>>>>",
		objects:   []string{"<</Type/OCG>>", "<</Type/OCG>>"},
	}
}

func TestWhatIsSeen(t *testing.T) {
	const hidden, struck, plain, box = "do {hidden not} pay", "do {struck not} pay", "do not pay", " 88 596 22 14 re "
	check(t, []example{
		{"render mode 3", around("3 Tr", ""), hidden},
		{"white", around("1 g", ""), hidden},
		{"white in CMYK", around("0 0 0 0 k", ""), hidden},
		{"white on a dark fill", around(box+"f 1 g", ""), plain},
		{"black on a black fill", around(box+"f", ""), hidden},
		{"black within a black frame", around("60 590 90 30 re 61 591 88 28 re f*", ""), plain},
		{"no opacity", around("/Clear gs", ""), hidden},
		{"half opacity", around("/Half gs", ""), plain},
		{"clipped", around("0 0 10 10 re W n", ""), hidden},
		{"covered", around("", "1 g"+box+"f"), hidden},
		{"covered by a broad line", around("", "1 G 14 w 88 603 m 110 603 l S"), hidden},
		{"highlighted", around("", "/Multiply gs 1 1 0 rg"+box+"f"), plain},
		{"covered and drawn again", around("", "1 g"+box+"f 0 g "+at(90, 200, "not")), plain},
		{"covered and replaced", around("", "1 g"+box+"f 0 g "+at(90, 200, "now")), "do {hidden not} now pay"},
		{"off the page", onePage(at(72, 200, "seen"), at(700, 300, "unseen")), "seen | {hidden unseen}"},
		{"tiny", onePage(at(72, 200, "seen"), sized(0.5, 72, 300, "unseen")), "seen | {hidden unseen}"},
		{"a layer that is off", withLayer("Off"), "{hidden text}"},
		{"a layer that is on", withLayer("On"), "text"},
		{"struck by a line", around("", rule(90, 197, 108, 197)), struck},
		{"struck by a thin box", around("", "90 602.5 18 0.6 re f"), struck},
		{"underlined", around("", rule(90, 201.5, 108, 201.5)), plain},
		{"a line across the page", around("", rule(20, 197, 580, 197)), plain + " | drawing"},
	})
}

func TestATablesBorderStrikesNothing(t *testing.T) {
	words := at(72, 200, "no rent is due")
	for name, c := range map[string]struct {
		rules    string
		isBorder bool
	}{
		"a grid":                {grid([]float64{66, 170}, []float64{170, 197, 230}), true},
		"level rules alone":     {rule(66, 170, 170, 170) + rule(66, 197, 170, 197), true},
		"between two uprights":  {rule(66, 170, 66, 230) + rule(170, 170, 170, 230) + rule(66, 197, 170, 197), true},
		"a strike in a cell":    {grid([]float64{66, 170}, []float64{170, 230}) + rule(72, 197, 156, 197), false},
		"a strike that runs on": {rule(66, 197, 170, 197), false},
		"a double strike":       {rule(66, 196, 170, 196) + rule(66, 198, 170, 198), false},
	} {
		doc := mustRead(t, onePage(words, c.rules).bytes())
		spans := doc.Lines[0].Spans
		isStruck, isBorder := len(spans) > 0 && spans[0].Marks&document.Struck != 0, len(doc.Graphics) == 1 && doc.Graphics[0].Border
		if isStruck == c.isBorder || isBorder != c.isBorder {
			t.Errorf("%s: got spans %v and graphics %v", name, spans, doc.Graphics)
		}
	}
}

func withLayer(name string) file {
	f := around("", "")
	f.pages = []string{"/OC /" + name + " BDC " + at(72, 200, "text") + "EMC"}
	return f
}

func annotated(annotation string, objects ...string) file {
	return file{
		pages: []string{at(72, 200, "Rent of") + at(200, 200, "a month") + at(72, 212, "is due.")},
		page:  "/Annots[<</F 4" + annotation + ">>]", objects: objects,
	}
}

func TestAnnotations(t *testing.T) {
	const blank, margin, lines = "/Rect[120 596 196 610]", "/Rect[400 300 500 330]", "Rent of\ta month | is due."
	appearance := stream("/BBox[0 0 76 14]/Resources<</Font<</C 3 0 R>>>>", "BT /C 10 Tf 0 3 Td (900 dollars) Tj ET")
	check(t, []example{
		{"a link", annotated("/Subtype/Link/Rect[70 596 97 610]/A<</URI(https://example.com)>>"), "{https://example.com Rent} of\ta month | is due."},
		{"a strike-out", annotated("/Subtype/StrikeOut/QuadPoints[70 610 97 610 70 598 97 598]"), "{struck Rent} of\ta month | is due."},
		{"a filled field", annotated("/Subtype/Widget/FT/Tx/V(900 dollars)/AP<</N 10 0 R>>"+blank, appearance), "Rent of 900 dollars a month | is due."},
		{"a field without a drawing", annotated("/Subtype/Widget/Parent<</FT/Tx/V(nine hundred USD)>>" + blank), "Rent of nine hundred USD a month | is due."},
		{"an empty field", annotated("/Subtype/Widget/FT/Tx" + blank), lines},
		{"a ticked box", annotated("/Subtype/Widget/FT/Btn/AS/Yes" + margin), lines + " | box: ☒"},
		{"text in the margin", annotated("/Subtype/FreeText/Contents(Void)" + margin), lines + " | box: Void"},
		{"a hidden annotation", annotated("/Subtype/FreeText/F 2/Contents(Void)" + margin), lines + " | box: {hidden Void}"},
		{"a sticky note", annotated("/Subtype/Text/Contents<FEFF00E9>" + margin), lines + " | box: é"},
		{"an attachment", annotated("/Subtype/FileAttachment" + margin), lines + " | unverified 1"},
		{"an embedded file", file{pages: []string{at(72, 200, "text")}, catalog: "/Names<</EmbeddedFiles<</Names[(a) null]>>>>"}, "text | unverified 0"},
	})
}

func pictured(pages ...string) file {
	image := stream("/Subtype/Image/Width 1/Height 1/BitsPerComponent 8/ColorSpace/DeviceGray", "x")
	return file{pages: pages, resources: "/XObject<</I 10 0 R>>", objects: []string{image}}
}

const scan = "q 600 0 0 800 0 0 cm /I Do Q "

func TestScans(t *testing.T) {
	text := at(72, 200, "text")
	var outlines strings.Builder
	for i := range 120 {
		fmt.Fprintf(&outlines, "%d 300 m %s f\n", 72+i, strings.Repeat(fmt.Sprintf("0 0 %d 308 %[1]d 304 c ", 74+i), 6))
	}
	check(t, []example{
		{"a scan among text", pictured(text, scan), "text | unverified 2"},
		{"a stamped scan", pictured(text, scan+at(72, 20, "Copy")), "text | Copy | unverified 2"},
		{"an OCR layer", pictured(scan + "3 Tr " + text), "text | unverified 1"},
		{"an OCR layer beneath", pictured(text + scan), "text | unverified 1"},
		{"stationery", pictured(scan+text, scan+at(72, 200, "more")), "text | more"},
		{"a picture over words", pictured(text + at(72, 300, "seen") + "q 40 0 0 20 70 595 cm /I Do Q"), "{hidden text} | seen | unverified 1"},
		{"letters as shapes", pictured(text + outlines.String()), "text | drawing"},
	})
	if doc := mustRead(t, pictured(text+"q 90 0 0 40 72 700 cm /I Do Q").bytes()); len(doc.Graphics) != 1 || len(doc.Unverified) != 0 {
		t.Errorf("a logo gave pictures %v and unverified %v", doc.Graphics, doc.Unverified)
	}
}

func TestPicturesOverText(t *testing.T) {
	const over, covered = "q 26 0 0 16 86 595 cm /I Do Q ", "do {hidden not} pay | unverified 1"
	masked := func(entries, mask, samples string) file {
		f := pictured(at(72, 200, "do not pay") + over)
		f.objects = []string{stream("/Subtype/Image/Width 1/Height 1/BitsPerComponent 8/ColorSpace/DeviceGray"+entries, "\x7f"), stream("/Width 2/Height 2"+mask, samples)}
		return f
	}
	const soft, eight = "/SMask 11 0 R", "/BitsPerComponent 8"
	beneath := func(mode, character string) file {
		f := pictured(at(99, 200, "text") + "q BT " + mode + " Tr /E 10 Tf 90 600 Td (x) Tj ET Q q 12 0 0 12 88 597 cm /I Do Q")
		f.fonts = "/E<</Subtype/Type1/BaseFont/Courier/Encoding<</Differences[120/" + character + "]>>>>"
		return f
	}
	check(t, []example{
		{"a patch with an alpha channel", masked(soft, eight, "\xff\xff\xff\xff"), covered},
		{"half of a patch", masked(soft, eight, "\xff\x00\xff\x00"), "do {hidden n}ot pay | unverified 1"},
		{"a patch on the tops of letters", masked(soft, eight, "\xff\xff\x00\x00"), "do not pay | unverified 1"},
		{"a signature", masked(soft, eight+"/Height 4", "\xff\xff\x00\x00\x00\x00\xff\xff"), "do not pay"},
		{"a faint watermark", masked(soft, eight, "\x40\x40\x40\x40"), "do not pay"},
		{"a mask read backwards", masked(soft, eight+"/Decode[1 0]", "\x00\x00\x00\x00"), covered},
		{"a mask that cannot be read", masked(soft, eight+"/Filter/JPXDecode", "\x00\x00\x00\x00"), "do not pay | unverified 1"},
		{"a hard mask", masked("/Mask 11 0 R", "", "\xc0\xc0"), "do not pay"},
		{"a stencil", masked("/ImageMask true", "", ""), covered},
		{"a slanted patch", pictured(at(72, 200, "do not pay") + "q 26 1 -1 16 86 595 cm /I Do Q"), covered},
		{"an emoji", beneath("3", "u1F4CD"), "📍 text"},
		{"a patch on an emoji", beneath("0", "u1F4CD"), "{hidden 📍} text"},
		{"a tick box under a picture", beneath("3", "uni2610"), "☐ text | unverified 1"},
		{"a digit under a picture", beneath("3", "seven"), "{hidden 7} text | unverified 1"},
	})
}
