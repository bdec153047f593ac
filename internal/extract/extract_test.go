package extract

import (
	"archive/zip"
	"bytes"
	"context"
	"errors"
	"io"
	"strings"
	"testing"

	"chirograph/api"
	"chirograph/internal/document"
	"chirograph/internal/extract/extracttest"
)

var testReader = Reader{PDF: func(context.Context, []byte) (*document.Document, error) { return &document.Document{}, nil }}

func wordFile(t *testing.T) string {
	t.Helper()
	var out bytes.Buffer
	archive := zip.NewWriter(&out)
	w, err := archive.Create("word/document.xml")
	if err == nil {
		_, err = io.WriteString(w, `<document xmlns="http://schemas.openxmlformats.org/wordprocessingml/2006/main"><body/></document>`)
	}
	if err = errors.Join(err, archive.Close()); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func TestFormatGoesByContentThenName(t *testing.T) {
	for _, c := range []struct {
		data, name    string
		claimed, want api.Format
		warns         bool
	}{
		{data: wordFile(t), want: api.FormatDOCX},
		{data: wordFile(t), name: "a.pdf", want: api.FormatDOCX, warns: true},
		{data: "%PDF-1.7", name: "a.bin", want: api.FormatPDF},
		{data: "\r\n%PDF-1.7\nendobj", claimed: api.FormatText, want: api.FormatPDF, warns: true},
		{data: "Files start with %PDF-1.7.", want: api.FormatText},
		{data: "Terms", name: "A.MD", want: api.FormatMarkdown},
		{data: "Terms", name: "a.txt", claimed: api.FormatMarkdown, want: api.FormatMarkdown},
		{data: "Terms of sale", name: "a.docx", want: api.FormatText, warns: true},
		{data: "<!-- licence -->\n<h1>Terms</h1>", name: "a.md", want: api.FormatMarkdown},
		{data: "From: Owner\nTo: Hirer\nReceived: by hand on 1 May\n\nNotice", want: api.FormatText},
		{data: "", want: api.FormatText},
	} {
		doc, got, err := testReader.Read(t.Context(), Input{Data: []byte(c.data), Name: c.name, Format: c.claimed})
		if err != nil || got != c.want || (len(doc.Warnings) > 0) != c.warns {
			t.Errorf("%.20q named %q: got %s, %+v, %v", c.data, c.name, got, doc, err)
		}
	}
}

func TestANamedEncoding(t *testing.T) {
	for encoding, data := range map[string]string{"windows-1252": "\x80500\x1A", "utf-16le": "\xAC\x205\x000\x000\x00"} {
		doc, _, err := testReader.Read(t.Context(), Input{Data: []byte(data), Encoding: encoding})
		extracttest.Want(t, doc, err, "€500")
	}
	_, _, err := testReader.Read(t.Context(), Input{Data: []byte("\x80500"), Encoding: "euc-kr"})
	extracttest.WantError(t, err, api.InputMalformed, "not valid euc-kr")
}

func TestRefusalsNameTheCause(t *testing.T) {
	compound := func(stream string) string { return compoundFile + strings.Join(strings.Split(stream, ""), "\x00") }
	for _, c := range []struct{ data, name, cause string }{
		{compound("WordDocument"), "a.docx", "legacy .doc"},
		{compound("EncryptedPackage"), "a.docx", "password-protected"},
		{compound("Workbook"), "", "spreadsheet"},
		{`{\rtf1\ansi Terms}`, "a.txt", "RTF"},
		{"version https://git-lfs.github.com/spec/v1\noid sha256:00", "a.pdf", "Git LFS pointer"},
		{"\x89PNG\r\n\x1A\n", "a.pdf", "PNG"},
		{"\xFF\xD8\xFF\xE0", "", "JPEG"},
		{"\x1F\x8B\x08", "", "compressed"},
		{"\uFEFF<!DOCTYPE html><title>Sign in</title>", "a.pdf", "HTML"},
		{"\xFF\xFE<\x00h\x00t\x00m\x00l\x00>\x00", "a.doc", "HTML"},
		{"UEsDBBQABgAIAAAAIQDfpNJsWgEAACAF", "", "base64"},
		{wordFile(t)[:60], "", "truncated"},
		{"From: a@b.example\r\nTo: c@d.example,\r\n e@d.example\r\nMessage-ID: <1@b.example>\r\n\r\nTerms", "a.txt", "e-mail"},
		{"Subject: Terms\n\nAttached.", "a.EML", "e-mail"},
		{compound("__substg1.0_"), "a.msg", "Outlook"},
		{"Fee\r\n\x80500", "a.txt", "line 2 of the file is not valid UTF-8; save it as UTF-8, or name its encoding"},
		{"F\x00e\x00e\x00", "a.txt", "utf-16le"},
		{"", "a.docx", "empty"},
		{"\x01\x02\x03\x04\x05\x06", "a.pdf", "given as pdf"},
		{"\x01\x02\x03\x04\x05\x06", "a.txt", "binary"},
	} {
		_, _, err := testReader.Read(t.Context(), Input{Data: []byte(c.data), Name: c.name})
		extracttest.WantError(t, err, api.InputMalformed, c.cause)
	}
}
