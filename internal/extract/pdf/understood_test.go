package pdf

import (
	"encoding/binary"
	"fmt"
	"slices"
	"strings"
	"testing"

	"chirograph/internal/document"
)

const (
	seen     = "do not pay"
	unseen   = "do {hidden not} pay"
	doubted  = "do not pay | unverified 1"
	overWord = " 88 596 22 14 re "
)

// with is around, with other resources. Its objects are numbered from 10.
func with(resources, before, after string, objects ...string) file {
	f := around(before, after)
	f.resources, f.catalog, f.objects = resources, "", objects
	return f
}

func withState(entries, before, after string) file {
	return with("/ExtGState<</G<<"+entries+">>>>", before, after)
}

func inSpace(definition, components string, objects ...string) file {
	return with("/ColorSpace<</S "+definition+">>", "/S cs "+components+" scn", "", objects...)
}

func TestColours(t *testing.T) {
	const palette, spot = "[/Indexed/DeviceRGB 1<000000ffffff>]", "[/Separation/Spot/DeviceGray<</FunctionType 2/Domain[0 1]/N 1"
	table := stream("/FunctionType 0/Domain[0 1]/Range[0 1]/Size[2]/BitsPerSample 8", "\x00\xff")
	gradient := func(from, to string) string {
		return "<</ShadingType 2/ColorSpace/DeviceGray/Coords[0 0 600 0]/Function<</FunctionType 2/Domain[0 1]/N 1/C0[" + from + "]/C1[" + to + "]>>>>"
	}
	tile := func(content string) string {
		return stream("/PatternType 1/PaintType 1/BBox[0 0 4 4]/XStep 4/YStep 4", content)
	}
	const patterned = "/Pattern cs /P scn"
	check(t, []example{
		{"black from a palette", inSpace(palette, "0"), seen},
		{"white from a palette", inSpace(palette, "1"), unseen},
		{"a spot colour", inSpace(spot+"/C0[1]/C1[0]>>]", "1"), seen},
		{"a white spot colour", inSpace(spot+"/C0[1]/C1[1]>>]", "1"), unseen},
		{"a white spot colour from a table", inSpace("[/Separation/Spot/DeviceGray 10 0 R]", "1", table), unseen},
		{"a spot colour from a program", inSpace("[/Separation/Spot/DeviceGray 10 0 R]", "1", stream("/FunctionType 4/Domain[0 1]/Range[0 1]", "{}")), doubted},
		{"white by its lightness", inSpace("[/Lab<<>>]", "100 0 0"), unseen},
		{"too many numbers", around("1 1 1 0 g", ""), doubted},
		{"very pale", around("0.93 g", ""), doubted},
		{"pale", around("0.75 g", ""), seen},
		{"on a light gradient", with("/Shading<</S"+gradient("1", "0.7")+">>", "q"+overWord+"W n /S sh Q", ""), seen},
		{"on a dark gradient", with("/Shading<</S"+gradient("0", "0.1")+">>", "q"+overWord+"W n /S sh Q", ""), unseen},
		{"under a gradient", with("/Shading<</S"+gradient("1", "0.7")+">>", "", overWord+"W n /S sh"), unseen},
		{"on a mesh", with("/Shading<</S<</ShadingType 4>>>>", "q"+overWord+"W n /S sh Q", ""), doubted},
		{"in a white gradient", with("/Pattern<</P<</PatternType 2/Shading"+gradient("1", "1")+">>>>", patterned, ""), unseen},
		{"on hatching", with("/Pattern<</P 10 0 R>>", "q "+patterned+overWord+"f Q", "", tile("0 g 0 0 1 4 re f")), seen},
		{"under heavy hatching", with("/Pattern<</P 10 0 R>>", "", patterned+overWord+"f", tile("0 g 0 0 3 3 re f")), doubted},
		{"under a white pattern", with("/Pattern<</P 10 0 R>>", "", patterned+overWord+"f", tile("1 g 0 0 4 4 re f")), unseen},
	})
}

func TestPaintOverWords(t *testing.T) {
	const rounded = "1 g 90 596 m 108 596 l 110 596 110 596 110 598 c 110 608 l 110 610 110 610 108 610 c 90 610 l 88 610 88 610 88 608 c 88 598 l 88 596 88 596 90 596 c f"
	var stripes strings.Builder
	for y := 596; y < 610; y++ {
		fmt.Fprintf(&stripes, "88 %d 22 1 re f ", y)
	}
	group := stream("/Subtype/Form/BBox[0 0 600 800]/Group<</S/Transparency>>", at(90, 212, "now")+"1 g 88 584 22 14 re f")
	knockedOut := func(state string) file {
		return with("/ExtGState<</G<</ca 0.9>>>>/XObject<</X 10 0 R>>", "", "/X Do", stream("/Subtype/Form/BBox[0 0 600 800]/Group<</S/Transparency/K true>>", state+at(90, 212, "now")))
	}
	check(t, []example{
		{"a rounded patch", around("", rounded), unseen},
		{"a patch of thin stripes", around("", "1 g "+stripes.String()), unseen},
		{"a white scribble", around("", "1 G 12 w 1 J 93 602 m 105 604 l S"), unseen},
		{"a patch clipped to a triangle", around("", "1 g 90 596 m 108 596 l 99 606 l W n"+overWord+"f"), "do n{hidden o}t pay | drawing"},
		{"a patch on the tail of a letter", around("", "1 g 126 597 5 2.8 re f"), seen + " | drawing"},
		{"a patch beside the words", around("", "1 g 140 596 22 14 re f"), seen},
		{"white letters over black", around("", "1 g "+at(90.2, 200.2, "xyz")), "do not{hidden xyz} pay | unverified 1"},
		{"a hole in the clipping", around("0 0 600 800 re"+overWord+"W* n", ""), unseen},
		{"the lower half clipped", around("0 602.8 600 100 re W n", ""), seen},
		{"most of the height clipped", around("0 604 600 100 re W n", ""), doubted},
		{"an upright line", around("", rule(99, 100, 99, 300)), seen + " | drawing"},
		{"a line between words", around("", rule(87, 100, 87, 300)), seen},
		{"a darkening blend", withState("/BM/Darken", "", "/G gs"+overWord+"f"), unseen},
		{"a grey bar beneath", around("0.5 g 90 601 18 5 re f 0 g", ""), "do {struck not} pay"},
		{"a blend that is not modelled", withState("/BM/Lighten", "", "/G gs"+overWord+"f"), doubted},
		{"a soft mask", withState("/SMask<</S/Alpha>>", "/G gs", ""), doubted},
		{"no soft mask", withState("/SMask/None/TR/Identity/SA true/AAPL:AA false", "/G gs", ""), seen},
		{"a transfer function", withState("/TR<</FunctionType 2>>", "/G gs", ""), doubted},
		{"an unknown setting", withState("/Novel 1", "/G gs", ""), doubted},
		{"a see-through group", with("/ExtGState<</G<</ca 0.5>>>>/XObject<</X 10 0 R>>", "", "/G gs /X Do", group), seen + " | now | unverified 1"},
		{"opaque words in a knockout group", knockedOut(""), seen + " | now"},
		{"see-through ones", knockedOut("/G gs "), seen + " | now | unverified 1"},
		{"piled letters", around("-5.5 Tc", ""), "do n o t pay | unverified 1"},
		{"letters that clip", around("7 Tr", ""), doubted},
		{"a blotting outline", around("2 Tr 9 w", ""), "do {b not} pay | unverified 1"},
		{"an outline for bold", around("2 Tr 0.3 w", ""), "do {b not} pay"},
		{"an unknown operator", around("", "zz"), doubted},
		{"an unknown operator that may be ignored", around("", "BX zz EX"), seen},
		{"a missing operand", around("", "1 0 0 cm"), doubted},
		{"PostScript", with("/XObject<</X 10 0 R>>", "", "/X Do", stream("/Subtype/PS", "")), doubted},
	})
}

func TestLayers(t *testing.T) {
	layered := func(usage string) file {
		f := withLayer("On")
		f.objects[1] = "<</Type/OCG/Usage<<" + usage + ">>>>"
		return f
	}
	check(t, []example{
		{"shown everywhere", layered("/View<</ViewState/ON>>/Print<</PrintState/ON>>"), "text"},
		{"off on screen", layered("/View<</ViewState/OFF>>"), "text | unverified 1"},
		{"off in print", layered("/Print<</PrintState/OFF>>"), "text | unverified 1"},
		{"off when zoomed", layered("/Zoom<</min 2>>"), "text | unverified 1"},
	})
}

// markedUp puts an annotation on "not", with a drawing if one is given.
func markedUp(entries string, drawing ...string) file {
	f := with("", "", "")
	for _, content := range drawing {
		entries += "/AP<</N 10 0 R>>"
		f.objects = []string{stream("/BBox[0 0 22 14]/Resources<</Font<</C 3 0 R>>/ExtGState<</M<</BM/Multiply>>>>>>", content)}
	}
	if !strings.Contains(entries, "/F ") {
		entries += "/F 4"
	}
	f.page = "/Annots[<</Rect[88 596 110 610]" + entries + ">>]"
	return f
}

func TestMarkup(t *testing.T) {
	const yellow, struck = "/M gs 1 1 0 rg 1 0 m -1 3 -1 11 1 14 c 21 14 l 23 11 23 3 21 0 c f", "do {struck not} pay"
	flatLink := markedUp("/Subtype/Link/Border[0 0 3]/C[0 0 0]")
	flatLink.page = strings.Replace(flatLink.page, "88 596 110 610", "90 601.5 108 604.5", 1)
	check(t, []example{
		{"a yellow highlight", markedUp("/Subtype/Highlight/C[1 1 0]"), seen},
		{"a drawn highlight", markedUp("/Subtype/Highlight/C[1 1 0]", yellow), seen},
		{"a highlight that is not printed", markedUp("/Subtype/Highlight/C[1 1 0]/F 0"), seen},
		{"a black highlight", markedUp("/Subtype/Highlight/C[0 0 0]"), unseen},
		{"a black highlight that is drawn yellow", markedUp("/Subtype/Highlight/C[0 0 0]", yellow), doubted},
		{"an underline", markedUp("/Subtype/Underline"), seen},
		{"an underline that is drawn as a patch", markedUp("/Subtype/Underline", "1 g 0 0 22 14 re f"), unseen},
		{"a drawn strike", markedUp("/Subtype/StrikeOut", "0 7 m 22 7 l S"), struck},
		{"a strike that draws nothing", markedUp("/Subtype/StrikeOut", ""), doubted},
		{"a pending redaction", markedUp("/Subtype/Redact"), doubted},
		{"a flat link that its border fills", flatLink, unseen},
		{"a ring", markedUp("/Subtype/Circle/C[1 0 0]"), seen + " | ink"},
		{"a box", markedUp("/Subtype/Square/C[1 0 0]"), seen + " | ink"},
		{"a white box", markedUp("/Subtype/Square/C[1]/IC[1]"), unseen},
		{"a white box that is not printed", markedUp("/Subtype/Square/C[1]/IC[1]/F 0"), doubted},
		{"a cross", markedUp("/Subtype/Ink/InkList[[88 596 110 610][88 610 110 596]]"), seen + " | ink"},
		{"ink that is described and not drawn", markedUp("/Subtype/Ink/InkList[[88 596 110 610]]", ""), seen + " | ink"},
		{"drawings to choose from", markedUp("/Subtype/Link/AP<</N<</A null>>>>"), doubted},
		{"a comment in a bare pop-up", markedUp("/Subtype/Popup/Contents(Void)"), seen + " | box: Void"},
		{"hidden ink", markedUp("/Subtype/Ink/F 2/InkList[[88 596 110 610]]"), seen},
		{"a stamp", markedUp("/Subtype/Stamp", "0 0 m 9 9 l S"), seen + " | stamp"},
		{"a stamp by name", markedUp("/Subtype/Stamp/Name/Draft"), doubted},
		{"a link with a broad border", markedUp("/Subtype/Link/C[1]/Border[0 0 16]/Rect[96 601 102 605]"), unseen},
		{"an unknown kind", markedUp("/Subtype/Novel"), doubted},
	})
}

func TestTwoAccounts(t *testing.T) {
	const lines = "Rent of\ta month | is due."
	field := func(entries, drawing string) file {
		return annotated("/Subtype/Widget/Rect[120 596 196 610]/AP<</N 10 0 R>>"+entries, stream("/BBox[0 0 76 14]/Resources<</Font<</C 3 0 R>>>>", drawing))
	}
	const amount, filled = "BT /C 10 Tf 0 3 Td ($1,000.00 US) Tj ET", "Rent of $1,000.00 US a month | is due."
	tick := func(entries, drawing string) file {
		return annotated("/Subtype/Widget/FT/Btn/Rect[400 300 412 312]/AP<</N<</Yes 10 0 R/Off 10 0 R>>>>"+entries, stream("/BBox[0 0 12 12]", "0.5 0.5 11 11 re S "+drawing))
	}
	undrawn := func(entries string) file {
		return annotated("/Subtype/Widget/FT/Tx/V($1,000.00 US)/Rect[120 596 196 610]" + entries)
	}
	const cross = "2 2 m 10 10 l 2 10 m 10 2 l S"
	onScreen := field("/FT/Tx/V($1,000.00 US)", amount)
	onScreen.page = strings.Replace(onScreen.page, "/F 4", "", 1)
	catalogued := func(entries string) file { return file{pages: []string{at(72, 200, "text")}, catalog: entries} }
	check(t, []example{
		{"another value", field("/FT/Tx/V(9,000.00 US)", amount), filled + " | unverified 1"},
		{"a formatted value", field("/FT/Tx/V(1000)/AA<</F<<>>>>", amount), filled},
		{"another formatted value", field("/FT/Tx/V(9000)/AA<</F<<>>>>", amount), filled + " | unverified 1"},
		{"a value on a light ground", undrawn("/DA(/C 10 Tf)/MK<</BG[0.9]>>"), filled},
		{"a value on black", undrawn("/MK<</BG[0]>>"), "Rent of {hidden $1,000.00 US} a month | is due."},
		{"a value shown as stars", undrawn("/Ff 8192"), filled + " | unverified 1"},
		{"a value too long for its field", undrawn("/DA(/C 16 Tf)"), filled + " | unverified 1"},
		{"no value", field("/FT/Tx", amount), filled + " | unverified 1"},
		{"a choice by its code", field("/FT/Ch/Ff 131072/V(a)/Opt[[(a)($1,000.00 US)]]", amount), filled},
		{"a field that is not printed", onScreen, filled + " | unverified 1"},
		{"a ticked box", tick("/V/Yes/AS/Yes", cross), lines + " | box: ☒"},
		{"an empty box", tick("/V/Off/AS/Off", ""), lines + " | box: ☐"},
		{"an empty box that is drawn ticked", tick("/V/Off/AS/Off", cross), lines + " | box: ☐ | unverified 1"},
		{"a ticked box that is drawn empty", tick("/V/Yes/AS/Yes", ""), lines + " | box: ☒ | unverified 1"},
		{"a box whose value is not its state", tick("/V/Yes/AS/Off", ""), lines + " | box: ☐ | unverified 1"},
		{"a script", catalogued("/OpenAction<</S/JavaScript/JS(x)>>"), "text | unverified 0"},
		{"a first view", catalogued("/OpenAction[100 0 R/Fit]"), "text"},
		{"XFA", catalogued("/AcroForm<</XFA[]>>"), "text | unverified 0"},
		{"ActualText that restores a word", onePage(shown(`/Span<</ActualText(it\220s not)>>BDC (it\222s) Tj EMC`)), "it’s"},
		{"ActualText that lengthens a letter", onePage(shown(`/Span<</ActualText(not)>>BDC (n) Tj EMC`)), "n"},
	})
	miscounted := strings.Replace(string(file{pages: []string{at(72, 200, "one"), at(72, 200, "two")}}.bytes()), "/Count 2", "/Count 1", 1)
	if got := outline(mustRead(t, []byte(miscounted))); !slices.Equal(got, []string{"one", "two", "unverified 0"}) {
		t.Errorf("a wrong count of pages gave %q", got)
	}
}

// sfnt makes a TrueType program whose glyphs from 1 have the given widths of outline, where 0 is blank. The names are ASCII.
func sfnt(outlines []uint16, names string) string {
	words := func(out []byte, numbers ...uint16) []byte {
		for _, n := range numbers {
			out = binary.BigEndian.AppendUint16(out, n)
		}
		return out
	}
	var shapes []byte
	offsets, post := words(nil, 0, 0), words(append(words(nil, 2), make([]byte, 30)...), uint16(len(names)+1), 0)
	for _, width := range outlines {
		shapes = words(shapes, 1, 0, 0, width, 700)
		offsets = words(offsets, uint16(len(shapes)/2))
	}
	for _, r := range names {
		post = words(post, uint16(r-' '+3))
	}
	head, body := words(nil, 1, 0, 3, 0, 0, 0), []byte{}
	for i, table := range [][]byte{shapes, offsets, post} {
		head = words(append(head, []string{"glyf", "loca", "post"}[i]...), 0, 0, 0, uint16(60+len(body)), 0, uint16(len(table)))
		body = append(body, table...)
	}
	return stream("", string(head)+string(body))
}

func TestDeclaredLetters(t *testing.T) {
	declaring := func(first, second rune, program string) file {
		return withFont(composite("/Identity-H", "/FontDescriptor<</FontFile2 11 0 R>>")+"/ToUnicode 10 0 R", "<00010002> Tj",
			toUnicode(fmt.Sprintf("beginbfchar <0001> <%04x> <0002> <%04x> endbfchar", first, second)), program)
	}
	two := []uint16{400, 450}
	named := func(declared string) file {
		return withFont("/Subtype/Type1/Encoding/WinAnsiEncoding/ToUnicode 10 0 R/FontDescriptor<</FontFile3 11 0 R>>", "(9) Tj",
			toUnicode("beginbfchar <39> <"+declared+"> endbfchar"), stream("", ""))
	}
	aptos := func(face, width string) file {
		return withFont("/Subtype/TrueType/BaseFont/AAAAAC+"+face+"/ToUnicode 10 0 R/FirstChar 1/Widths[550 "+width+"]/FontDescriptor<</Flags 4/FontFile2 11 0 R>>", "<0102> Tj",
			toUnicode("beginbfchar <01> <006f> <02> <0049> endbfchar"), sfnt(two, ""))
	}
	words := func(numbers ...uint16) string {
		var out []byte
		for _, n := range numbers {
			out = binary.BigEndian.AppendUint16(out, n)
		}
		return string(out)
	}
	program := func(tables ...string) string {
		head, body := words(1, 0, 3, 0, 0, 0), ""
		for i, table := range tables {
			head, body = head+[]string{"cmap", "glyf", "loca"}[i]+words(0, 0, 0, uint16(60+len(body)), 0, uint16(len(table))), body+table
		}
		return stream("", head+body)
	}
	// The second glyph is one character to the font, and is declared to be another.
	mislabelled := func(own, declared uint16, width int) file {
		return withFont(composite("/Identity-H", fmt.Sprintf("/W[1[500 %d]]/FontDescriptor<</FontFile2 11 0 R>>", width))+"/ToUnicode 10 0 R", "<000100020001> Tj",
			toUnicode(fmt.Sprintf("beginbfchar <0001> <0438> <0002> <%04x> endbfchar", declared)),
			program(words(0, 1, 3, 1, 0, 12, 6, 12, 0, own, 1, 2), words(1, 0, 0, 400, 700, 1, 0, 500, 200, 700), words(0, 0, 5, 10)))
	}
	// Word for Mac 2011 numbers the glyphs of a font from "!", and declares those of its spaces and hyphens to be their own codes.
	quartz := func(width, bottom uint16) file {
		return withFont("/Subtype/TrueType/ToUnicode 10 0 R/FirstChar 47/Widths[500 300]/FontDescriptor<</Flags 4/FontFile2 11 0 R>>", "(/0/) Tj",
			toUnicode("beginbfchar <2f> <0061> <30> <0030> endbfchar"),
			program(words(0, 1, 1, 0, 0, 12, 6, 14, 0, '/', 2, 1, 2), words(1, 0, 0, 400, 700, 1, 0, bottom, width, 700), words(0, 0, 5, 10)))
	}
	check(t, []example{
		{"as its cmap says", declaring('a', 'b', trueType()), "ab"},
		{"small capitals", declaring('A', 'B', trueType()), "AB"},
		{"against its cmap", declaring('a', 'x', trueType()), "ab | unverified 1"},
		{"a letter as a space", declaring('a', ' ', trueType()), "ab | unverified 1"},
		{"as its names say", declaring('9', '0', sfnt(two, "90")), "90"},
		{"against its names", declaring('3', '0', sfnt(two, "90")), "90 | unverified 1"},
		{"as its encoding says", named("0039"), "9"},
		{"against its encoding", named("0033"), "9 | unverified 1"},
		{"two shapes for a digit", declaring('3', '3', sfnt(two, "")), "33 | unverified 1"},
		{"one shape for two digits", declaring('3', '9', sfnt([]uint16{400, 400}, "")), "39 | unverified 1"},
		{"a letter with no shape", declaring('n', 'o', sfnt([]uint16{400, 0}, "")), "no | unverified 1"},
		{"a space with a shape", declaring('n', ' ', sfnt(two, "")), "n\ufffd | unverified 1"},
		{"a space that is declared to be its own code", quartz(0, 0), "a a"},
		{"a hyphen that is", quartz(300, 640), "a-a"},
		{"a figure that is", quartz(300, 0), "a0a"},
		{"a space that is named as a sign", declaring('n', ' ', sfnt(two, "n)")), "n)"},
		{"a space that is an accent", mislabelled(0x301, ' ', 0), "и\u0301и"},
		{"a space that is a joiner", mislabelled(0x200d, ' ', 0), "ии"},
		{"an apostrophe that is declared as another quote", mislabelled('’', '‟', 200), "и’и"},
		{"a letter that is declared as a quote", mislabelled('o', '‟', 200), "иoи | unverified 1"},
		{"an unmapped stroke on the baseline", declaring(0, 'ب', sfnt([]uint16{2000, 400}, "")), "ب\u0640"},
		{"an unmapped letter", declaring('n', 0, sfnt(two, "")), "n\ufffd | unverified 1"},
		{"a symbol font's space", declaring(0xF020, 'n', sfnt([]uint16{0, 400}, "")), "n"},
		{"a shape with that code", declaring(0xF020, 'n', sfnt(two, "")), "\uf020n"},
		{"a space with none", declaring('n', ' ', sfnt([]uint16{400, 0}, "")), "n"},
		{"a bracket declared as a star", withFont("/Subtype/Type1/BaseFont/Courier/ToUnicode 10 0 R", "([5]) Tj", toUnicode("beginbfchar <5b> <002a> endbfchar")), "[5]"},
		{"a sign in a standard font", withFont("/Subtype/Type1/BaseFont/Courier/ToUnicode 10 0 R", "($5) Tj", toUnicode("beginbfchar <24> <00a3> endbfchar")), "$5"},
		{"bare glyph numbers", withFont(composite("/Identity-H", "/CIDSystemInfo<</Ordering(Identity)>>")+"/ToUnicode 10 0 R", "<0001> Tj",
			toUnicode("beginbfchar <0001> <0039> endbfchar")), "9 | unverified 1"},
		{"a Type 3 letter in its own colour", withFont("/Subtype/Type3/FontMatrix[0.01 0 0 0.01 0 0]/FirstChar 97/Widths[50]/Encoding<</Differences[97/a]>>/CharProcs<</a 10 0 R>>",
			"(a) Tj", stream("", "50 0 d0 1 g 0 0 40 50 re f")), "a | unverified 1"},
		{"Aptos's ff", aptos("Aptos", "603"), "off"},
		{"Aptos's bold ff", aptos("Aptos-Bold", "670"), "{b off}"},
		{"Aptos's I", aptos("Aptos", "260"), "oI"},
		{"Symbol's bar declared as a fraction", withFont("/Subtype/TrueType/BaseFont/SymbolMT/ToUnicode 10 0 R/FontDescriptor<</FontFile2 11 0 R>>", `(\276) Tj`,
			toUnicode("beginbfchar <be> <00be> endbfchar"), trueType()), "\uF0BE"},
		{"Symbol declared as Latin", withFont("/Subtype/TrueType/BaseFont/SymbolMT/ToUnicode 10 0 R/FontDescriptor<</FontFile2 11 0 R>>", "(m) Tj",
			toUnicode("beginbfchar <6d> <006d> endbfchar"), trueType()), "μ"},
	})
}

func TestEscapesInObjects(t *testing.T) {
	check(t, []example{
		{"unknown and overflowing", annotated(`/Subtype/Text/Contents(a\qb\501\\q\))/Rect[400 300 420 320]`), "Rent of\ta month | is due. | box: aqbA\\q)"},
	})
}

func TestProgressCountsTags(t *testing.T) {
	f := onePage(at(72, 200, "text"))
	var kids strings.Builder
	f.objects = []string{""}
	for i := range 3000 {
		fmt.Fprintf(&kids, "%d 0 R ", 1000+i)
	}
	elements := map[int]string{}
	for i := range 3000 {
		elements[1000+i] = "<</S/P>>"
	}
	f.catalog, f.objects[0] = "/StructTreeRoot 10 0 R", "<</K["+kids.String()+"]>>"
	steps := 0
	if _, err := ReadWithProgress(updated(f.bytes(), elements, ""), func() { steps++ }); err != nil || steps < 30 {
		t.Errorf("3,000 tags on one page made %d steps: %v", steps, err)
	}
}

func TestAWhiteStripHidesUnderscores(t *testing.T) {
	blank := "BT /C 10 Tf 72 600 Td (Fee: ____) Tj ET "
	check(t, []example{
		{"over them", file{pages: []string{blank + "1 g 101 597 26 3 re f"}}, "Fee: {hidden ____}"},
		{"below them", file{pages: []string{blank + "1 g 101 594 26 3 re f"}}, "Fee: ____"},
	})
}

func TestClippedWordsAreToldFromCoveredOnes(t *testing.T) {
	for name, c := range map[string]struct {
		file    file
		clipped bool
	}{"clipped": {around("0 0 600 800 re"+overWord+"W* n", ""), true}, "covered": {around("", "1 g"+overWord+"f"), false}} {
		if marks := mustRead(t, c.file.bytes()).Lines[0].Spans[0].Marks; marks&document.Hidden == 0 || marks&document.Clipped == document.Clipped != c.clipped {
			t.Errorf("%s: got %b", name, marks)
		}
	}
}
