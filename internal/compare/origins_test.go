package compare_test

import (
	"archive/zip"
	"bytes"
	"encoding/xml"
	"fmt"
	"html"
	"math/rand/v2"
	"strings"
	"testing"

	"golang.org/x/text/unicode/norm"

	"chirograph/internal/compare/tokenize"
	"chirograph/internal/compare/trace"
	"chirograph/internal/document"
	"chirograph/internal/extract/docx"
	"chirograph/internal/extract/pdf"
	"chirograph/internal/script"
)

// styled is some text with at most one mark.
type styled struct {
	text string
	mark document.Mark
}

// randomParagraphs mixes words with all that tokenizing cuts out or respells. Only struck and hidden text has a "q".
func randomParagraphs(random *rand.Rand) (paragraphs [][]styled) {
	phrases := [][]styled{
		{{text: "pay"}}, {{text: "fee,"}}, {{text: "£1,500.25"}}, {{text: "café"}}, {{text: "R&D"}}, {{text: "sub-let"}},
		{{text: "de\ufb01ned"}}, {{text: "\ufb01t"}}, {{text: "______"}}, {{text: "by____date"}},
		{{text: "Ten"}, {"ant", document.Bold}},
		{{"qq", document.Struck}}, {{"qq", document.Hidden}},
		{{text: "un"}, {"qq", document.Struck}, {text: "paid"}},
		{{"q", document.Hidden}, {text: "\ufb01rm"}, {"q", document.Struck}},
		{{text: "10"}, {"2", document.Raised}},
		{{text: "rate"}, {"3 or 4", document.Raised}},
		{{text: "5"}, {"n+k", document.Raised}},
	}
	for n := range 2 + random.IntN(6) {
		paragraph := []styled{{text: []string{"", fmt.Sprintf("%d. ", n+1), "(a) "}[random.IntN(3)] + "The "}}
		for range 1 + random.IntN(24) {
			paragraph = append(append(paragraph, phrases[random.IntN(len(phrases))]...), styled{text: " "})
		}
		paragraphs = append(paragraphs, append(paragraph, styled{text: "end."}))
	}
	return paragraphs
}

// A sourceReader gives the text that stands in a file at an origin, without the help of the code that read the file.
type sourceReader func(document.Anchor) string

func writeMarkdown(paragraphs [][]styled) (*document.Document, sourceReader) {
	forms := map[document.Mark]string{0: "%s", document.Bold: "<b>%s</b>", document.Struck: "~~%s~~", document.Hidden: "<!--%s-->", document.Raised: "<sup>%s</sup>"}
	source := ""
	for _, paragraph := range paragraphs {
		for _, s := range paragraph {
			source += fmt.Sprintf(forms[s.mark], strings.NewReplacer("&", "&amp;", "é", "&eacute;", "_", `\_`, "pay", "pa\u00ady", ", ", ",\n").Replace(s.text))
		}
		source += "\n\n"
	}
	return md(source), func(a document.Anchor) string {
		if rest := source[a.Offset:]; a.Derived && rest[0] == '&' {
			return html.UnescapeString(rest[:strings.IndexByte(rest, ';')+1])
		}
		return source[a.Offset:][:a.End-a.Start]
	}
}

func writeText(paragraphs [][]styled) (*document.Document, sourceReader) {
	source := ""
	for _, paragraph := range paragraphs {
		for _, s := range paragraph {
			if s.mark&(document.Struck|document.Hidden) == 0 {
				source += strings.NewReplacer("sub-", "sub-\n  ", "pay", "pa\u200by", "fee", "租金").Replace(s.text)
			}
		}
		source += "\n\n"
	}
	return txt(source), func(a document.Anchor) string { return source[a.Offset:][:a.End-a.Start] }
}

// writeWord puts the last paragraph in a header, so that the file has two parts.
func writeWord(t *testing.T, paragraphs [][]styled) (*document.Document, sourceReader) {
	const schemas = "http://schemas.openxmlformats.org/"
	const spaces = ` xmlns="` + schemas + `wordprocessingml/2006/main" xmlns:r="` + schemas + `officeDocument/2006/relationships">`
	forms := map[document.Mark]string{document.Bold: "<b/>", document.Struck: "<strike/>", document.Hidden: "<vanish/>", document.Raised: `<vertAlign val="superscript"/>`}
	content := func(paragraphs [][]styled) (out string) {
		for _, paragraph := range paragraphs {
			out += "<p>"
			for _, s := range paragraph {
				out += `<r><rPr>` + forms[s.mark] + `</rPr><t xml:space="preserve">` + html.EscapeString(s.text) + `</t></r>`
			}
			out += "</p>"
		}
		return out
	}
	relation := func(kind, target string) string {
		return `<Relationships xmlns="` + schemas + `package/2006/relationships"><Relationship Id="one" Type="` +
			schemas + `officeDocument/2006/relationships/` + kind + `" Target="` + target + `"/></Relationships>`
	}
	last := len(paragraphs) - 1
	parts := map[string]string{
		"_rels/.rels":                  relation("officeDocument", "word/document.xml"),
		"word/_rels/document.xml.rels": relation("header", "header.xml"),
		"word/header.xml":              "<hdr" + spaces + content(paragraphs[last:]) + "</hdr>",
		"word/document.xml":            "<document" + spaces + "<body>" + content(paragraphs[:last]) + `<sectPr><headerReference type="default" r:id="one"/></sectPr></body></document>`,
	}
	var file bytes.Buffer
	archive := zip.NewWriter(&file)
	for name, part := range parts {
		must(must(archive.CreateHeader(&zip.FileHeader{Name: name})).Write([]byte(part)))
	}
	must(0, archive.Close())
	doc := must(docx.Read(t.Context(), file.Bytes()))
	return doc, func(a document.Anchor) string {
		var run struct {
			Text string `xml:"t"`
		}
		must(0, xml.NewDecoder(strings.NewReader(parts[doc.Parts[a.Part]][a.Run:])).Decode(&run))
		return run.Text[a.Offset:][:a.End-a.Start]
	}
}

// writePDF sets two paragraphs to a page in Courier, and may break a line after a hyphen.
func writePDF(paragraphs [][]styled) (*document.Document, sourceReader) {
	type glyph struct {
		page int32
		x, y float32
		text rune
	}
	var glyphs []glyph
	contents := make([]string, (len(paragraphs)+1)/2)
	for n, paragraph := range paragraphs {
		x, y, previous := float32(72), float32(200+n%2*150), ' '
		for _, s := range paragraph {
			for _, r := range s.text {
				if x > 400 && previous == ' ' || x > 300 && previous == '-' {
					x, y = 72, y+14
				}
				size, rise, mode, code := float32(10), 0, 0, map[bool]rune{true: 1, false: r}[r == '\ufb01']
				switch s.mark {
				case document.Raised:
					size, rise = 6, 4
				case document.Hidden:
					mode = 3
				case document.Struck:
					contents[n/2] += fmt.Sprintf("%v %v 6 0.5 re f\n", x, 800-y+2.5)
				}
				contents[n/2] += fmt.Sprintf("BT /F %v Tf %d Ts %d Tr %v %v Td <%02x> Tj ET\n", size, rise, mode, x, 800-y, code)
				glyphs = append(glyphs, glyph{int32(n/2 + 1), x + 0.3*size, y - float32(rise) - 2, r})
				x, previous = x+0.6*size, r
			}
		}
	}
	objects, kids := []string{"<</Type/Catalog/Pages 2 0 R>>", ""}, ""
	for _, content := range contents {
		kids += fmt.Sprintf("%d 0 R ", len(objects)+1)
		objects = append(objects, fmt.Sprintf("<</Type/Page/Parent 2 0 R/Contents %d 0 R>>", len(objects)+2), fmt.Sprintf("<</Length %d>>stream\n%s\nendstream", len(content), content))
	}
	objects[1] = fmt.Sprintf("<</Type/Pages/Kids[%s]/Count %d/MediaBox[0 0 600 800]/Resources<</Font<</F<</Subtype/Type1/BaseFont/Courier"+
		"/Encoding<</BaseEncoding/WinAnsiEncoding/Differences[1/fi]>>>>>>>>>>", kids, len(contents))
	file, offsets := "%PDF-1.7\n", "0000000000 65535 f \n"
	for i, object := range objects {
		offsets += fmt.Sprintf("%010d 00000 n \n", len(file))
		file += fmt.Sprintf("%d 0 obj\n%s\nendobj\n", i+1, object)
	}
	file += fmt.Sprintf("xref\n0 %d\n%strailer<</Size %[1]d/Root 1 0 R>>\nstartxref\n%[3]d\n%%%%EOF\n", len(objects)+1, offsets, len(file))
	return must(pdf.Read([]byte(file))), func(a document.Anchor) (held string) {
		for _, g := range glyphs {
			if g.page == a.Page && a.Box.Contains(g.x, g.y) {
				held += string(g.text)
			}
		}
		return held
	}
}

// checkOrigins follows each token to its file and back. A box is that of a whole word, so on a page it need only hold the token.
func checkOrigins(t *testing.T, doc *document.Document, sourceAt sourceReader) {
	t.Helper()
	plain := func(text string) string {
		return strings.NewReplacer("q", "", "\n", "", "\u00ad", "", "\u200b", "").Replace(norm.NFKC.String(text))
	}
	stream, side := tokenize.Read(doc, nil), script.Side{Document: doc}
	if len(stream.Tokens) < 4 {
		t.Fatalf("only %q was read", stream.Text)
	}
	for at := range stream.Tokens {
		sources := stream.Sources(tokenize.Only(at))
		var read, filed string
		for _, source := range sources {
			read += doc.Lines[source.Line].Text[source.Start:source.End]
		}
		for _, origin := range side.Origins(sources) {
			filed += sourceAt(origin)
		}
		want := strings.TrimPrefix(plain(stream.Word(at)), "^") // It stands for the raising of what follows.
		if len(sources) == 0 || plain(read) != want || strings.Trim(read, "q") != read {
			t.Fatalf("%q is traced to %q in %q", stream.Word(at), read, stream.LineOf(at).Line.Text)
		}
		if filed != read && !(doc.Traits.LaidOut && strings.Contains(plain(filed), want)) {
			t.Fatalf("%q has its origin at %q in %q", read, filed, stream.LineOf(at).Line.Text)
		}
	}
}

func TestEachTokensOriginGivesBackItsSourceText(t *testing.T) {
	for seed := range uint64(25) {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			paragraphs := randomParagraphs(rand.New(rand.NewPCG(seed, 0)))
			markdown, inMarkdown := writeMarkdown(paragraphs)
			checkOrigins(t, markdown, inMarkdown)
			text, inText := writeText(paragraphs)
			checkOrigins(t, text, inText)
			word, inWord := writeWord(t, paragraphs)
			checkOrigins(t, word, inWord)
			pages, onPages := writePDF(paragraphs)
			checkOrigins(t, pages, onPages)
			checkOrigins(t, trace.Reread(word, pages).Pages, onPages)
		})
	}
}
