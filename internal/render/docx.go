package render

import (
	"archive/zip"
	"bytes"
	_ "embed"
	"fmt"
	"io"
	"time"

	"chirograph/internal/report"
)

const (
	xmlDeclaration    = `<?xml version="1.0" encoding="UTF-8" standalone="yes"?>` + "\n"
	relationshipTypes = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
	wordNamespaces    = `xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main" xmlns:r="` + relationshipTypes + `"`

	// An A4 page with margins of an inch, in twentieths of a point.
	pageSetup = `<w:sectPr><w:headerReference w:type="default" r:id="header"/><w:footerReference w:type="default" r:id="footer"/>` +
		`<w:pgSz w:w="11906" w:h="16838"/>` +
		`<w:pgMar w:top="1440" w:right="1440" w:bottom="1440" w:left="1440" w:header="720" w:footer="720" w:gutter="0"/></w:sectPr>`
	textWidth = 11906 - 2*1440

	pageNumber = `<w:p><w:pPr><w:pStyle w:val="Footer"/><w:jc w:val="right"/></w:pPr>` +
		`<w:fldSimple w:instr="PAGE"><w:r><w:t>1</w:t></w:r></w:fldSimple></w:p>`

	// Without the mode, Word opens the file as one from 2007.
	wordSettings = `<w:footnotePr><w:footnote w:id="-1"/><w:footnote w:id="0"/></w:footnotePr>` +
		`<w:compat><w:compatSetting w:name="compatibilityMode" w:uri="http://schemas.microsoft.com/office/word" w:val="15"/></w:compat>`
)

//go:embed styles.xml
var wordStyles string

// wordPart is a part that the main one refers to. Its kind is also its relationship's id.
type wordPart struct {
	kind, file, root, content string
}

// writeDOCX adds no word to the documents' own: what it has to say goes in comments.
func writeDOCX(w io.Writer, result *report.Result, at time.Time) error {
	if result.Word != nil {
		_, err := w.Write(result.Word)
		return err
	}
	paragraphs, footnotes := takeFootnotes(withoutEchoes(result.Redline.Paragraphs))
	l := newLayout(paragraphs)
	markup := newWordMarkup(&result.Report, result.Request.Author, at)
	body := markup.body(l, footnotes)
	parts := []wordPart{
		{"footnotes", "footnotes.xml", "footnotes", markup.citedNotes()},
		{"header", "header1.xml", "hdr", markup.margin(l.Header, "Header")},
		{"footer", "footer1.xml", "ftr", markup.margin(l.Footer, "Footer") + pageNumber},
		{"comments", "comments.xml", "comments", markup.comments.String()},
		{"styles", "styles.xml", "styles", wordStyles},
		{"settings", "settings.xml", "settings", wordSettings},
	}

	archive := zip.NewWriter(w)
	for _, file := range packageFiles("<w:body>"+body+pageSetup+"</w:body>", parts) {
		entry, err := archive.CreateHeader(&zip.FileHeader{Name: file.name, Method: zip.Deflate, Modified: time.Date(1980, 1, 1, 0, 0, 0, 0, time.UTC)})
		if err != nil {
			return err
		}
		if _, err := io.WriteString(entry, xmlDeclaration+file.content); err != nil {
			return err
		}
	}
	return archive.Close()
}

type packageFile struct{ name, content string }

func packageFiles(body string, parts []wordPart) []packageFile {
	const (
		override     = `<Override PartName="/word/%s" ContentType="application/vnd.openxmlformats-officedocument.wordprocessingml.%s+xml"/>`
		relationship = `<Relationship Id="%[1]s" Type="` + relationshipTypes + `/%[1]s" Target="%[2]s"/>`
		relations    = `<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships">%s</Relationships>`
		root         = `<w:%[1]s ` + wordNamespaces + `>%[2]s</w:%[1]s>`
		contentTypes = `<Types xmlns="http://schemas.openxmlformats.org/package/2006/content-types">` +
			`<Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>` +
			`<Default Extension="xml" ContentType="application/xml"/>%s</Types>`
	)
	var overrides, relationships bytes.Buffer
	fmt.Fprintf(&overrides, override, "document.xml", "document.main")
	var files []packageFile
	for _, part := range parts {
		fmt.Fprintf(&overrides, override, part.file, part.kind)
		fmt.Fprintf(&relationships, relationship, part.kind, part.file)
		files = append(files, packageFile{"word/" + part.file, fmt.Sprintf(root, part.root, part.content)})
	}
	return append([]packageFile{
		{"[Content_Types].xml", fmt.Sprintf(contentTypes, &overrides)},
		{"_rels/.rels", fmt.Sprintf(relations, fmt.Sprintf(relationship, "officeDocument", "word/document.xml"))},
		{"word/_rels/document.xml.rels", fmt.Sprintf(relations, &relationships)},
		{"word/document.xml", fmt.Sprintf(root, "document", body)},
	}, files...)
}
