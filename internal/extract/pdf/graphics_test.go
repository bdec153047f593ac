package pdf

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/jpeg"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"chirograph/internal/document"
	"chirograph/internal/extract/extracttest"
)

func graphicOf(t *testing.T, f file) document.Graphic {
	t.Helper()
	doc := mustRead(t, f.bytes())
	if len(doc.Graphics) != 1 {
		t.Fatalf("got %d graphics: %+v", len(doc.Graphics), doc.Graphics)
	}
	return doc.Graphics[0]
}

// imaged draws an image of 2 by 2 pixels between two lines.
func imaged(operators, entries, data string) file {
	return file{
		pages: []string{at(72, 200, "above") + at(72, 400, "below") + operators}, resources: "/XObject<</I 10 0 R>>",
		objects: []string{stream("/Subtype/Image/Width 2/Height 2"+entries, data)},
	}
}

const placed, grey = "100 0 0 50 72 500 cm /I Do", "/BitsPerComponent 8/ColorSpace/DeviceGray"

// greys decodes an image, and returns the red part of its pixels.
func greys(t *testing.T, of *document.Image) (out []byte) {
	t.Helper()
	for i := 0; i < len(of.Pixels); i += of.Channels {
		out = append(out, of.Pixels[i])
	}
	if of.File == nil {
		return out
	}
	decoded, _, err := image.Decode(bytes.NewReader(of.File))
	if err != nil {
		t.Fatal(err)
	}
	for i := range of.Width * of.Height {
		red, _, _, _ := decoded.At(i%of.Width, i/of.Width).RGBA()
		out = append(out, byte(red>>8))
	}
	return out
}

func TestEveryPackingGivesThePixels(t *testing.T) {
	const want, rgb = "\x00\xff\xff\x00", "\x00\x00\x00\xff\xff\xff\xff\xff\xff\x00\x00\x00"
	const flate = "/Filter/FlateDecode"
	for name, f := range map[string]file{
		"plain":     imaged(placed, grey, want),
		"deflated":  imaged(placed, grey+flate, deflated([]byte(want))),
		"RGB":       imaged(placed, "/BitsPerComponent 8/ColorSpace/DeviceRGB"+flate, deflated([]byte(rgb))),
		"predicted": imaged(placed, grey+flate+"/DecodeParms<</Predictor 15/Columns 2>>", deflated([]byte("\x00\x00\xff\x02\xff\x01"))),
		"one bit":   imaged(placed, "/BitsPerComponent 1/ColorSpace/DeviceGray"+flate, deflated([]byte("\x40\x80"))),
		"inverted":  imaged(placed, grey+flate+"/Decode[1 0]", deflated([]byte("\xff\x00\x00\xff"))),
		"a palette": imaged(placed, "/BitsPerComponent 4/ColorSpace[/Indexed/DeviceRGB 1<ffffff000000>]", "\x10\x01"),
		"CMYK":      imaged(placed, "/BitsPerComponent 2/ColorSpace/DeviceCMYK", "\x03\x00\x00\x03"),
		"inline":    imaged("100 0 0 50 72 500 cm BI /W 2 /H 2 /BPC 8 /CS /G /F /AHx ID 00ffff00> EI", grey, ""),
	} {
		t.Run(name, func(t *testing.T) {
			if got := greys(t, graphicOf(t, f).Image); string(got) != want {
				t.Errorf("got %v", got)
			}
		})
	}
	if got := greys(t, graphicOf(t, imaged(placed, "/ImageMask true", "\x40\x80")).Image.Mask); string(got) != "\xff\x00\x00\xff" {
		t.Errorf("a stencil's mask is %v", got)
	}
	if got := greys(t, graphicOf(t, imaged(placed, grey+"/Mask[255 255]", want)).Image.Mask); string(got) != "\xff\x00\x00\xff" {
		t.Errorf("a colour key's mask is %v", got)
	}
	if g := graphicOf(t, imaged(placed, grey+"/Filter/JPXDecode", want)); g.Image != nil || g.Digest == "" {
		t.Errorf("JPEG 2000 gave %+v", g)
	}
}

func TestBitmapInItsPlace(t *testing.T) {
	var photo bytes.Buffer
	if err := jpeg.Encode(&photo, &image.Paletted{Pix: make([]byte, 4), Stride: 2, Rect: image.Rect(0, 0, 2, 2), Palette: color.Palette{color.White}}, nil); err != nil {
		t.Fatal(err)
	}
	shownBy := func(operators string) document.Graphic {
		return graphicOf(t, imaged(operators, "/BitsPerComponent 8/ColorSpace/DeviceRGB/Filter/DCTDecode", photo.String()))
	}
	g := shownBy(placed)
	want := document.Graphic{
		Page: 1, Place: document.Place{Line: 1}, Box: document.Box{Left: 72, Top: 250, Right: 172, Bottom: 300}, Size: document.Size{Width: 100, Height: 50},
		Digest: g.Digest, Image: &document.Image{File: photo.Bytes(), Width: 2, Height: 2, Channels: 3},
	}
	if diff := cmp.Diff(want, g); diff != "" {
		t.Error(diff)
	}
	if logo := shownBy("40 0 0 20 72 750 cm /I Do"); logo.Digest != g.Digest || logo.Flow.Kind != document.Header {
		t.Errorf("in the margin: %+v", logo)
	}
	if cropped := shownBy("72 525 50 25 re W n " + placed); cropped.Image.Crop != (document.Box{Right: 0.5, Bottom: 0.5}) || cropped.Digest == g.Digest {
		t.Errorf("cropped: %+v", cropped.Image.Crop)
	}
	if turned := shownBy("0 -100 50 0 72 550 cm /I Do"); turned.Image.Turn != 90 || turned.Image.Mirrored || turned.Digest == g.Digest {
		t.Errorf("turned: %+v", turned.Image.Turn)
	}
	if mirrored := shownBy("-100 0 0 50 172 500 cm /I Do"); mirrored.Image.Turn != 0 || !mirrored.Image.Mirrored {
		t.Errorf("mirrored: %+v", mirrored.Image.Turn)
	}
	if holed := shownBy("0 0 600 800 re 100 510 9 9 re W* n " + placed); holed.Image != nil || holed.Digest == g.Digest {
		t.Error("a picture with a hole cut in it passes for the whole")
	}
	check(t, []example{{"a patch on a picture", imaged("q "+placed+" Q 1 g 100 510 30 20 re f", grey, "abcd"), "above | below | drawing"}})
}

func TestARuleOnALabelledPictureIsADrawing(t *testing.T) {
	const white, line = "\xff\xff\xff\xfe", " 1 0 0 RG 300 410 m 300 490 l S"
	plan := "q 300 0 0 100 72 405 cm /I Do Q "
	const row = "Thirty letters stand on this row of it"
	label, text := at(80, 350, "Bins"), ""
	for i := range 7 {
		text += sized(8, 80, float64(310+10*i), row)
	}
	check(t, []example{
		{"a boundary", imaged(plan+label+line, grey, white), "above | Bins | below | drawing"},
		{"the label's frame", imaged(plan+label+" 76 445 40 16 re S", grey, white), "above | Bins | below"},
		{"a page's background", imaged(plan+text+line, grey, white), "above | " + strings.Repeat(row+" | ", 7) + "below"},
	})
}

func TestStripsAreJoined(t *testing.T) {
	var strips strings.Builder
	for i := range 3 {
		fmt.Fprintf(&strips, "q 40 0 0 1 72 %d cm BI /W 4 /H 1 /BPC 8 /CS /G ID %s EI Q ", 500+i, strings.Repeat("abc"[i:i+1], 4))
	}
	f := onePage(at(72, 200, "text"), "1 0 0 4 0 -1500 cm ", strips.String())
	if got := greys(t, graphicOf(t, f).Image); string(got) != "ccccbbbbaaaa" {
		t.Errorf("got %q", got)
	}
}

func TestDrawingDigest(t *testing.T) {
	const star = " cm 0 0 m 50 90 l 100 0 l 0 60 l 100 60 l f"
	digest := func(operators string) string {
		return graphicOf(t, onePage(at(72, 200, "YES  /  NO!"), operators)).Digest
	}
	plain := digest("1 0 0 1 72 400" + star)
	if digest("1.37 0 0 1.37 201.113 150.7"+star) != plain {
		t.Error("scaling and moving a drawing changed its digest")
	}
	if digest("1 0 0 1 72 400"+strings.Replace(star, "50 90", "50 80", 1)) == plain || digest("1 0 0 rg 1 0 0 1 72 400"+star) == plain {
		t.Error("another shape or colour has the same digest")
	}
	const ring = " 603 cm 14 0 m 14 12 -14 12 -14 0 c -14 -12 14 -12 14 0 c S"
	if digest("1 0 0 1 81"+ring) == digest("1 0 0 1 129"+ring) {
		t.Error("a ring has the same digest round another word")
	}
}

func TestDecoration(t *testing.T) {
	var dashes, code strings.Builder
	for i := range 40 {
		fmt.Fprintf(&dashes, "%d 500 3 0.5 re f ", 72+5*i)
		fmt.Fprintf(&code, "%d %d 2 2 re f ", 72+4*(i%7), 500+3*(i/7))
	}
	page := func(operators string) file { return onePage(at(72, 200, "pay 100"), operators) }
	const dot = " cm 1.5 0 m 1.5 .8 .8 1.5 0 1.5 c -.8 1.5 -1.5 .8 -1.5 0 c -1.5 -.8 -.8 -1.5 0 -1.5 c .8 -1.5 1.5 -.8 1.5 0 c f"
	check(t, []example{
		{"shading and a border", onePage("0.9 g 60 580 200 40 re B 0 g ", at(72, 200, "pay 100")), "pay 100"},
		{"a rounded border", page("65 580 m 255 580 l 260 580 260 580 260 585 c 260 615 l 260 620 260 620 255 620 c 60 620 l 60 585 l 60 580 60 580 65 580 c S"), "pay 100"},
		{"a dashed rule", page(dashes.String()), "pay 100"},
		{"a short underline", page(rule(96, 201.5, 102, 201.5)), "pay 100"},
		{"a bullet", page("1 0 0 1 62 603" + dot), "pay 100"},
		{"a rule of no width", page("300 500 0.05 1.5 re f"), "pay 100"},
		{"a border drawn line by line", page("400 500 0.5 9 re 400 509 0.5 9 re f"), "pay 100"},
		{"the joint of a double border", page("300 500 100 0.5 re f 298.5 500 0.5 0.5 re f"), "pay 100"},
		{"a change bar", page("48 597 0.7 13 re f"), "pay 100"},
		{"a stroke as tall as a figure", page("48 600 0.7 7 re f"), "pay 100 | drawing"},
		{"a tall stroke after a figure", page("120 597 0.7 13 re f"), "pay 100 | drawing"},
		{"a stop above a rule", page("300 500 100 0.5 re f 340 501.5 1 1 re f"), "pay 100 | drawing"},
		{"a drawn stop", page("300 500 1.5 1.5 re f"), "pay 100 | drawing"},
		{"a drawn decimal point", page("1 0 0 1 108 600.5" + dot), "pay 100 | drawing"},
		{"a drawn minus", page(rule(91, 197, 95.5, 197)), "pay 100 | drawing"},
		{"a code of squares", page(code.String()), "pay 100 | drawing"},
		{"a slanted line", page(rule(72, 300, 200, 400)), "pay 100 | drawing"},
	})
}

func TestDrawnTickBoxes(t *testing.T) {
	box := func(more string) file { return onePage("72 599 9 9 re S ", at(86, 200, "Yearly"), more) }
	check(t, []example{
		{"empty", box(""), "☐ Yearly"},
		{"crossed", box("72 599 m 81 608 l 72 608 m 81 599 l S"), "☒ Yearly"},
		{"ticked beyond its edge", box("73 604 m 76 600 l 83 611 l S"), "☒ Yearly"},
		{"a typed cross", box(at(73.5, 200, "X")), "☒ Yearly"},
		{"a typed digit", box(at(73.5, 200, "7")), "7\tYearly | drawing"},
		{"filled", box("72 599 9 9 re f"), "Yearly | drawing"},
		{"filled with grey", box("0.6 g 72 599 9 9 re f"), "Yearly | drawing"},
		{"tinted", box("0.85 g 72 599 9 9 re f"), "☐ Yearly"},
		{"against a row's rule", box("60 608 200 0.5 re f 72 599 m 81 608 l 72 608 m 81 599 l S"), "☒ Yearly"},
		{"with a rule through it", box("60 603 22 0.5 re f"), "Yearly | drawing"},
		{"a cross that is whited out", box("72 599 m 81 608 l S 1 g 72.5 599.5 8 8 re f"), "Yearly | drawing"},
	})
}

func TestBlanks(t *testing.T) {
	for name, c := range map[string]struct {
		file file
		want []document.Place
	}{
		"beside a caption":      {onePage(at(72, 200, "Name:"), rule(110, 201, 250, 201)), []document.Place{{Offset: 5}}},
		"within a sentence":     {onePage(at(72, 200, "pay"), rule(94, 201, 130, 201), at(134, 200, "euros")), []document.Place{{Offset: 4}}},
		"over a caption":        {onePage(at(72, 100, "Signed"), rule(72, 188, 250, 188), at(72, 200, "Director")), []document.Place{{Line: 1}}},
		"an empty field":        {annotated("/Subtype/Widget/FT/Tx/Rect[120 596 196 610]"), []document.Place{{Offset: 8}}},
		"an underline":          {onePage(at(72, 200, "underlined"), rule(72, 201, 132, 201)), nil},
		"a low underline":       {onePage(at(72, 200, "underlined"), rule(72, 203, 132, 203), at(300, 202, "beside")), nil},
		"a justified link":      {onePage(at(72, 200, "see"), at(120, 200, "our"), at(168, 200, "page"), rule(72, 201, 192, 201)), nil},
		"a heading's border":    {onePage(at(72, 200, "Heading"), rule(72, 205, 520, 205)), nil},
		"the border of a table": {onePage(at(75, 200, "cell"), grid([]float64{72, 250}, []float64{188, 201})), nil},
	} {
		var got []document.Place
		for _, blank := range mustRead(t, c.file.bytes()).Blanks {
			got = append(got, blank.Place)
		}
		if diff := cmp.Diff(c.want, got); diff != "" {
			t.Errorf("%s: %s", name, diff)
		}
	}
}

func TestPictureOrScan(t *testing.T) {
	text := at(72, 200, "text")
	for name, f := range map[string]file{
		"a title over a picture":  pictured(scan + "1 g " + text),
		"a picture within a page": pictured(text, "450 0 0 650 75 75 cm /I Do"),
	} {
		if doc := mustRead(t, f.bytes()); len(doc.Graphics) != 1 || len(doc.Unverified) != 0 || len(doc.Lines[0].Spans) != 0 {
			t.Errorf("%s: %+v", name, doc)
		}
	}
	scanned := func(pixel string) string {
		f := pictured(text, scan)
		f.objects[0] = strings.Replace(f.objects[0], "\nx\n", "\n"+pixel+"\n", 1)
		return mustRead(t, f.bytes()).Unverified[0].Digest
	}
	if scanned("x") == scanned("y") {
		t.Error("two scans have one digest")
	}
}

func TestAFigureAtTheFootOfAColumnComesBeforeTheNext(t *testing.T) {
	const words = "the words of this column run on"
	parts := []string{"1 0 0 rg 80 500 m 150 500 150 560 120 560 c f 0 g"}
	for line := range 14 {
		if parts = append(parts, at(320, float64(100+14*line), "right "+words)); line < 8 {
			parts = append(parts, at(72, float64(100+14*line), "left "+words))
		}
	}
	doc := mustRead(t, onePage(parts...).bytes())
	if len(doc.Graphics) != 1 || doc.Graphics[0].Place != (document.Place{Line: 8}) || !strings.HasPrefix(doc.Lines[8].Text, "right") {
		t.Errorf("got %+v before %q", doc.Graphics, doc.Lines[8].Text)
	}
}

func TestDividers(t *testing.T) {
	const pieces, band = "72 500 100 0.5 re f 172 500 100 0.5 re f ", "0.9 g 72 400 200 20 re f 72 380 200 20 re f 80 385 100 10 re f 0 g "
	doc := mustRead(t, onePage(at(72, 200, "underlined words"), rule(72, 201, 168, 201), pieces, band).bytes())
	across := document.Extent{Left: 72, Right: 272}
	want := []document.Divider{{Page: 1, Y: 299.75, Extent: across}, {Page: 1, Y: 380, Extent: across}, {Page: 1, Y: 420, Extent: across}}
	if diff := cmp.Diff(want, doc.Dividers); diff != "" {
		t.Error(diff)
	}
}

func TestASmallPictureStaysInItsColumn(t *testing.T) {
	f := imaged("", grey, "abcd")
	f.pages[0] = at(72, 100, "For the Seller") + at(72, 120, "Name: Moore") + at(72, 140, "Title: Chair") + at(72, 160, "Date: today") +
		at(310, 105, "For the Buyer") + at(310, 150, "Name: Patel") + "q 80 0 0 22 320 668 cm /I Do Q"
	doc, err := Read(f.bytes())
	if err != nil {
		t.Fatal(err)
	}
	if place := doc.Graphics[0].Place; place.Offset != 0 || doc.Lines[place.Line].Text != "Name: Patel" {
		t.Errorf("got %+v in %s", place, extracttest.Describe(doc))
	}
}

func TestALineThroughTheFeetOfLetters(t *testing.T) {
	words := at(72, 200, "exclusive")
	check(t, []example{
		{"just above the baseline", onePage(words, "72 600.6 54 0.3 re f"), "exclusive | drawing"},
		{"on the baseline", onePage(words, "72 599.8 54 0.3 re f"), "exclusive"},
	})
}

func TestALineDownAColumnOfBoxesIsADrawing(t *testing.T) {
	boxed := func(left string) file {
		f := onePage("BT /W 10 Tf 72 600 Td (o) Tj ET ", at(90, 200, "Agree"), left+" 560 0.5 80 re f")
		f.fonts = "/W<</Type/Font/Subtype/TrueType/BaseFont/Wingdings/FirstChar 111/LastChar 111/Widths[890]>>"
		return f
	}
	check(t, []example{{"through a box", boxed("76"), "☐\tAgree | drawing"}, {"beside it", boxed("60"), "☐\tAgree"}})
}
