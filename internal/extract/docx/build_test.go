package docx

import (
	"archive/zip"
	"bytes"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"chirograph/internal/extract/extracttest"
)

const namespaces = ` xmlns="http://schemas.openxmlformats.org/wordprocessingml/2006/main"` +
	` xmlns:r="http://schemas.openxmlformats.org/officeDocument/2006/relationships"` +
	` xmlns:m="http://schemas.openxmlformats.org/officeDocument/2006/math"` +
	` xmlns:mc="http://schemas.openxmlformats.org/markup-compatibility/2006"` +
	` xmlns:wp="http://schemas.openxmlformats.org/drawingml/2006/wordprocessingDrawing"` +
	` xmlns:a="http://schemas.openxmlformats.org/drawingml/2006/main"` +
	` xmlns:c="http://schemas.openxmlformats.org/drawingml/2006/chart"` +
	` xmlns:dgm="http://schemas.openxmlformats.org/drawingml/2006/diagram"` +
	` xmlns:wps="http://schemas.microsoft.com/office/word/2010/wordprocessingShape"` +
	` xmlns:v="urn:schemas-microsoft-com:vml" xmlns:o="urn:schemas-microsoft-com:office:office" xmlns:x="urn:example"`

// parts gives the content of a file's parts by name. A name's letters are the kind of its
// relationship, and the whole name is that relationship's ID.
type parts map[string]string

var rootsByKind = map[string]string{"header": "hdr", "footer": "ftr"}

func relationships(entries ...string) string {
	return `<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships">` + strings.Join(entries, "") + `</Relationships>`
}

func related(id, kind, target string) string {
	return fmt.Sprintf(`<Relationship Id=%q Type="http://schemas.openxmlformats.org/officeDocument/2006/relationships/%s" Target=%q/>`, id, kind, target)
}

// files lays out a Word file with a body and other parts.
func files(body string, others parts) map[string]string {
	all := map[string]string{
		"_rels/.rels":       relationships(related("main", "officeDocument", "word/document.xml")),
		"word/document.xml": `<?xml version="1.0"?><document` + namespaces + `><body>` + body + `</body></document>`,
	}
	entries := []string{related("link", "hyperlink", "https://a.example/terms")}
	for _, name := range slices.Sorted(maps.Keys(others)) {
		kind := strings.TrimRight(name, "0123456789")
		root := kind
		if rootsByKind[kind] != "" {
			root = rootsByKind[kind]
		}
		all["word/"+strings.ToLower(name)+".xml"] = "<" + root + namespaces + ">" + others[name] + "</" + root + ">"
		entries = append(entries, related(name, kind, name+".xml"))
	}
	all["word/_rels/document.xml.rels"] = relationships(entries...)
	return all
}

// pack does not compress, which would take most of a fuzzer's time.
func pack(t testing.TB, contents map[string]string) []byte {
	t.Helper()
	return packBy(t, zip.Store, contents)
}

func packBy(t testing.TB, method uint16, contents map[string]string) []byte {
	t.Helper()
	var out bytes.Buffer
	archive := zip.NewWriter(&out)
	for _, name := range slices.Sorted(maps.Keys(contents)) {
		w, err := archive.CreateHeader(&zip.FileHeader{Name: name, Method: method})
		if err == nil {
			_, err = w.Write([]byte(contents[name]))
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	if err := archive.Close(); err != nil {
		t.Fatal(err)
	}
	return out.Bytes()
}

// p makes a paragraph with properties, and r a run.
func p(properties string, content ...string) string {
	return "<p><pPr>" + properties + "</pPr>" + strings.Join(content, "") + "</p>"
}

func r(properties, text string) string {
	return `<r><rPr>` + properties + `</rPr><t xml:space="preserve">` + text + `</t></r>`
}

func plain(text string) string { return p("", r("", text)) }

func val(name string, value any) string { return fmt.Sprintf(`<%s val="%v"/>`, name, value) }

type example struct {
	name, body string
	parts      parts
	want       string
}

func runExamples(t *testing.T, examples []example) {
	t.Helper()
	for _, e := range examples {
		t.Run(e.name, func(t *testing.T) {
			doc, err := Read(t.Context(), pack(t, files(e.body, e.parts)))
			extracttest.Want(t, doc, err, e.want)
		})
	}
}
