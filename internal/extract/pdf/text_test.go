package pdf

import (
	"encoding/binary"
	"strings"
	"testing"
)

func TestTextOperators(t *testing.T) {
	check(t, []example{
		{"next-line operators", onePage(shown(`12 TL (one) Tj T* (two) Tj (three) ' 0 0 (four) " 0 -12 TD (five) Tj`)), "one | two | three | four | five"},
		{"escapes", onePage(shown(`(a\(b\) \251 c\` + "\n" + `d) Tj <2045> Tj`)), "a(b) © cd E"},
		{"kerning is no space", onePage(shown(`[(A) 80 (V) -60 (E)] TJ`)), "AVE"},
		{"a gap is a space", onePage(shown(`[(pay) -250 (the) -250 (fee)] TJ`)), "pay the fee"},
		{"digits apart stay apart", onePage(shown(`[(1) -330 (2) -330 (3) -330 (4)] TJ`)), "1 2 3 4"},
		{"a space that is closed up is none", onePage(shown(`[(fee 1 ) 600 (1/2)] TJ`)), "fee 11/2"},
		{"letter-spacing", onePage(shown(`3 Tc (TERMS OF SALE) Tj`)), "TERMS OF SALE"},
		{"justification", onePage(shown(`8 Tw (wide word spaces) Tj`)), "wide word spaces"},
		{"a wide gap is a tab", onePage(at(72, 200, "Name"), at(300, 200, "Date")), "Name\tDate"},
		{"a hanging label", onePage(at(72, 200, "7.2"), at(108, 200, "The cap applies.")), "7.2\tThe cap applies."},
		{"raised and lowered", onePage(shown(`(10) Tj /C 6 Tf 4 Ts (2) Tj /C 10 Tf 0 Ts ( of H) Tj /C 6 Tf -2 Ts (2) Tj /C 10 Tf 0 Ts (O) Tj`)), "10{up 2} of H{down 2}O"},
		{"bold and slanted", onePage(shown(`/B 10 Tf (Fee) Tj /C 10 Tf 1 0 0.3 1 96 600 Tm (due) Tj`)), "{b Fee} {i due}"},
		{"a line struck twice", onePage(at(72, 200, "Total fee"), at(72.3, 200, "Total fee")), "{b Total fee}"},
		{"glyphs struck twice", onePage(shown(`[(a) 580 (al) 580 (ll) 580 (l)] TJ`)), "{b all}"},
		{"an accent before its letter", onePage(shown(`[(caf\264) 600 (e)] TJ`)), "café"},
		{"an accent after its letter", onePage(shown(`[(fu) 600 (\250r)] TJ`)), "für"},
		{"a word drawn later", onePage(at(72, 200, "shall     pay"), at(72, 212, "the fee"), at(108, 200, "not")), "shall not pay | the fee"},
		{"a turned page", file{pages: []string{"0 1 -1 0 600 0 cm 1 0 0 1 0 -300 cm" + " " + paragraph(72, 200, "one", "two")}, page: "/Rotate 90"}, "one | two"},
		{"turned text", onePage("0 1 -1 0 600 0 cm 1 0 0 1 0 -300 cm " + paragraph(72, 200, "one", "two")), "one | two"},
		{"an inline image", onePage("q 9 0 0 9 9 9 cm BI /W 4 /H 1 /BPC 8 /CS /G ID EI (\nEI Q ", at(72, 200, "after")), "after"},
		{"a form", file{
			pages: []string{at(72, 200, "outer") + "q 1 0 0 1 0 -12 cm /X Do Q"}, resources: "/XObject<</X 10 0 R>>",
			objects: []string{stream("/Subtype/Form/BBox[0 0 600 800]", at(72, 200, "inner"))},
		}, "outer | inner"},
		{"a drawing that is missing", onePage(at(72, 200, "text"), "/X Do"), "text | unverified 1"},
	})
}

func withFont(dict, operators string, objects ...string) file {
	return file{pages: []string{shown("/F 10 Tf " + operators)}, fonts: "/F<</Type/Font" + dict + ">>", objects: objects}
}

func composite(encoding, descendant string) string {
	return "/Subtype/Type0/Encoding" + encoding + "/DescendantFonts[<</Subtype/CIDFontType2/DW 500" + descendant + ">>]"
}

func toUnicode(body string) string { return stream("", "begincmap "+body+" endcmap") }

func trueType() string { return stream("", string(trueTypeProgram())) }

// trueTypeProgram has the small letters as glyphs 1 to 26.
func trueTypeProgram() []byte {
	var program []byte
	for _, n := range []uint16{1, 0, 1, 0, 0, 0, 'c'<<8 | 'm', 'a'<<8 | 'p', 0, 0, 0, 28, 0, 36, 0, 1, 3, 1, 0, 12, 4, 24, 0, 2, 0, 0, 0, 'z', 0, 'a', 0x10001 - 'a', 0} {
		program = binary.BigEndian.AppendUint16(program, n)
	}
	return program
}

func TestFonts(t *testing.T) {
	const helvetica, embedded = "/Subtype/Type1/BaseFont/Helvetica", "/FirstChar 1/Widths[500 557 500]/FontDescriptor<</Flags 4"
	identity := composite("/Identity-H", "")
	cff := "\x01\x00\x04\x01" + "\x00\x01\x01\x01\x02F" + "\x00\x01\x01\x01\x07\xa4\x0f\xa9\x10\xad\x11" + "\x00\x00" + "\x00\x00" +
		"\x00\x00\x4f\x00\xcf" + "\x00\x02\x01\x02" + "\x00\x03"
	check(t, []example{
		{"standard widths", withFont(helvetica, "(ill) Tj 6.66 0 Td (egal) Tj"), "illegal"},
		{"standard encoding", withFont(helvetica, `(it's \256ne\320) Tj`), "it’s fine—"},
		{"Mac Roman", withFont(helvetica+"/Encoding/MacRomanEncoding", `(caf\216) Tj`), "café"},
		{"glyph names", withFont(helvetica+"/Encoding<</Differences[1/Euro/uni0416/f_f_i/one.oldstyle/sterling]>>", "<0102030405> Tj"), "€Жffi1£"},
		{"ToUnicode", withFont(identity+"/ToUnicode 10 0 R", "<000100020003000400050006> Tj", toUnicode(
			"1 beginbfchar <0001> <00740069> endbfchar 2 beginbfrange <0002> <0004> <0061> <0005> <0006> [<D835DC00> <FB02>] endbfrange")), "tiabc𝐀fl"},
		{"a symbol that is named by both codes", withFont(identity+"/ToUnicode 10 0 R", "<00020001> Tj", toUnicode("beginbfchar <0001> <00A7F0A7> <0002> <0061> endbfchar")), "a\uf0a7"},
		{"an emoji that is named twice", withFont(identity+"/ToUnicode 10 0 R", "<00010002> Tj", toUnicode("beginbfchar <0001> <D83DDCDED83DDCDE> <0002> <00660066> endbfchar")), "📞ff"},
		{"ToUnicode cannot overrule a standard font", withFont(helvetica+"/ToUnicode 10 0 R", "(90 days) Tj", toUnicode("beginbfchar <39> <0033> endbfchar")), "90 days"},
		{"CID widths", withFont(composite("/Identity-H", "/W[1[900] 2 3 900]")+"/ToUnicode 10 0 R", "<00010002> Tj 18 0 Td <0003> Tj",
			toUnicode("beginbfrange <0001> <0003> <0061> endbfrange")), "abc"},
		{"a Unicode CMap", withFont(composite("/UniGB-UCS2-H", ""), "<5408540c> Tj"), "合同"},
		{"a GBK CMap", withFont(composite("/GBK-EUC-H", ""), "<bacf33cdac> Tj"), "合3同"},
		{"a Shift-JIS CMap", withFont(composite("/90ms-RKSJ-H", ""), "<8c5f96f141> Tj"), "契約A"},
		{"vertical writing", withFont(composite("/UniJIS-UCS2-V", ""), "<59517d04> Tj -14 0 Td <66f8> Tj"), "契約 | 書"},
		{"an embedded CMap", withFont(composite(" 10 0 R", "/FontDescriptor<</FontFile2 11 0 R>>"), "<01028003> Tj",
			toUnicode("begincodespacerange <00> <7f> <8000> <ffff> endcodespacerange begincidrange <01> <02> 6 endcidrange begincidchar <8003> 8 endcidchar"), trueType()), "fgh"},
		{"a TrueType program", withFont(composite("/Identity-H", "/FontDescriptor<</FontFile2 10 0 R>>"), "<000600050005> Tj", trueType()), "fee"},
		{"a Type 1 program", withFont("/Subtype/Type1"+embedded+"/FontFile 10 0 R>>", "<0102> Tj",
			stream("", "/Encoding 256 array dup 1 /n put dup 2 /o put readonly def")), "no"},
		{"a CFF program", withFont("/Subtype/Type1"+embedded+"/FontFile3 10 0 R>>", "<0102> Tj", stream("", cff)), "né"},
		{"Type 3", withFont("/Subtype/Type3/FontMatrix[0.01 0 0 0.01 0 0]/FirstChar 97/Widths[50 50]/Encoding<</Differences[97/a97/b]>>", "(ab) Tj 10 0 Td (a) Tj"), "aba"},
		{"a Calibri ligature that passes for a sign", withFont("/Subtype/TrueType/BaseFont/AAAAAB+Calibri/ToUnicode 10 0 R"+embedded+"/FontFile2 11 0 R>>", "<010203> Tj",
			toUnicode("beginbfchar <01> <0061> <02> <0028> <03> <0028> endbfchar"), trueType()), "ati("},
		{"a Carlito ligature that is given its first letter", withFont("/Subtype/TrueType/BaseFont/AAAAAB+Carlito/ToUnicode 10 0 R"+embedded+"/FontFile2 11 0 R>>", "<010203> Tj",
			toUnicode("beginbfchar <01> <0061> <02> <0074> <03> <0063> endbfchar"), trueType()), "atic"},
		{"Symbol", withFont("/Subtype/Type1/BaseFont/Symbol", `(m \243 5) Tj`), "μ ≤ 5"},
		{"a Symbol bullet", withFont("/Subtype/Type1/BaseFont/Symbol", `(\267) Tj /C 10 Tf 18 0 Td (item) Tj`), "<•>item"},
		{"a ticked box is no bullet", withFont("/Subtype/TrueType/BaseFont/Wingdings/FirstChar 254/Widths[800]", `(\376) Tj /C 10 Tf ( yes) Tj`), "☑ yes"},
		{"a ticked box in a substitute font", withFont("/Subtype/TrueType/BaseFont/OpenSymbol/FirstChar 1/Widths[800]/Encoding<</Differences[1/uniF0FE]>>", `(\001) Tj /C 10 Tf ( yes) Tj`), "☑ yes"},
		{"Symbol's arrow, declared as Latin-1", declaredAs("SymbolMT", "00AE", "987"), "→ 5"},
		{"Symbol's own ®", declaredAs("SymbolMT", "00AE", "790"), "® 5"},
		{"a ligature with a private code", declaredAs("ArialMT", "F001", "500"), "fi 5"},
		{"a substitute for Symbol", substitute("F0A3", "794"), "≤ 5"},
		{"a substitute for Wingdings 2, with the same code", substitute("F0A3", "890"), "☐ 5"},
		{"a Webdings tick is no bullet", withFont("/Subtype/TrueType/BaseFont/Webdings/FirstChar 97/Widths[800]", `(a) Tj /C 10 Tf ( yes) Tj`), "✓ yes"},
		{"a filled mark stays", withFont("/Subtype/Type1/BaseFont/Courier/Encoding<</Differences[1/uni25CF]>>", `(\001 yes) Tj`), "● yes"},
		{"an empty mark stays", withFont("/Subtype/TrueType/BaseFont/Wingdings/FirstChar 161/Widths[800]", `(\241) Tj /C 10 Tf ( no) Tj`), "○ no"},
		{"an unmapped bullet", withFont(identity, "<0007> Tj /C 10 Tf 18 0 Td (item) Tj"), "<•>item"},
		{"an unmapped glyph in wording", withFont(identity, "/C 10 Tf (pay ) Tj /F 10 Tf <0007> Tj /C 10 Tf ( now) Tj"), "pay \ufffd now | unverified 1"},
		{"an unmapped glyph by itself", withFont(identity, "<0007> Tj"), "\ufffd | unverified 1"},
		{"an unmapped glyph after a tab", withFont(identity, "/C 10 Tf (fee) Tj /F 10 Tf 90 0 Td <0007> Tj"), "fee\t\ufffd | unverified 1"},
		{"an unmapped signature rule", withFont(identity, "/C 10 Tf (By: ) Tj /F 10 Tf <"+strings.Repeat("0007", 12)+"> Tj"), "By: | signature_rule: ____"},
		{"unmapped words are no rule", withFont(identity, "<"+strings.Repeat("00070008", 4)+"> Tj"), strings.Repeat("\ufffd", 8) + " | unverified 1"},
		{"ActualText for unmapped glyphs", withFont(identity, "/Span<</ActualText(ti)>>BDC <0007> Tj EMC /C 10 Tf (me) Tj"), "time"},
		{"ActualText cannot overrule what is shown", onePage(shown("/Span<</ActualText(30 days)>>BDC (90 days) Tj EMC")), "90 days"},
		{"right to left", withFont(composite("/UniGB-UCS2-H", ""), "<05dd 05d5 05d9 0020 0033 002e 0035 0020 0028 05d1 05d0 0029> Tj"), "(אב) 3.5 יום"},
		{"right to left within English", withFont(composite("/UniGB-UCS2-H", ""), "/C 10 Tf (the word ) Tj /F 10 Tf <05d1 05d0> Tj /C 10 Tf ( means) Tj"), "the word אב means"},
	})
}

// substitute shows a sign before a figure, from a subset of LibreOffice's own font of symbols.
func substitute(code, width string) file { return declaredAs("OpenSymbol", code, width) }

func declaredAs(font, code, width string) file {
	return withFont("/Subtype/TrueType/BaseFont/AAAAAB+"+font+"/FirstChar 1/Widths["+width+"]/ToUnicode 10 0 R/FontDescriptor<</Flags 4/FontFile2 11 0 R>>",
		"<01> Tj /C 10 Tf ( 5) Tj", toUnicode("beginbfchar <01> <"+code+"> endbfchar"), trueType())
}

func TestUnknownSignsOfSubsetsDiffer(t *testing.T) {
	for code, want := range map[string]string{"F0C8": "is \uF0C8 5", "F0C9": "is \uF0C9 5"} {
		f := substitute(code, "700")
		f.pages[0] = at(54, 200, "is") + f.pages[0]
		check(t, []example{{code, f, want}})
	}
}
