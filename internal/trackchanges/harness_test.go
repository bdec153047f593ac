package trackchanges_test

import (
	"archive/zip"
	"bytes"
	"encoding/xml"
	"fmt"
	"io"
	"maps"
	"os"
	"slices"
	"strings"
	"testing"

	"chirograph/api"
	"chirograph/internal/config"
	"chirograph/internal/extract/pdfworker"
	"chirograph/internal/render"
	"chirograph/internal/service"
)

const (
	namespaces = ` xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main" xmlns:r="` + relations + `"` +
		` xmlns:mc="http://schemas.openxmlformats.org/markup-compatibility/2006" xmlns:v="urn:schemas-microsoft-com:vml"` +
		` xmlns:m="http://schemas.openxmlformats.org/officeDocument/2006/math"`
	relations = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
	numbering = `<w:abstractNum w:abstractNumId="0">` +
		`<w:lvl w:ilvl="0"><w:start w:val="1"/><w:numFmt w:val="decimal"/><w:lvlText w:val="%1."/></w:lvl>` +
		`<w:lvl w:ilvl="1"><w:start w:val="1"/><w:numFmt w:val="lowerLetter"/><w:lvlText w:val="(%2)"/></w:lvl>` +
		`</w:abstractNum><w:num w:numId="1"><w:abstractNumId w:val="0"/></w:num>`
)

// parts gives the content of a file's other parts by their kind, such as "footnotes".
type parts map[string]string

func word(body string, others parts) []byte {
	list := func(entries string) string {
		return `<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships">` + entries + `</Relationships>`
	}
	related := func(id, kind, target string) string {
		return fmt.Sprintf(`<Relationship Id=%q Type="%s/%s" Target=%q/>`, id, relations, kind, target)
	}
	all := parts{"numbering": numbering}
	maps.Copy(all, others)
	files, entries := map[string]string{}, related("a", "hyperlink", "https://a.example/")+related("b", "hyperlink", "https://b.example/")
	for _, kind := range slices.Sorted(maps.Keys(all)) {
		root := strings.Replace(kind, "header", "hdr", 1)
		files["word/"+kind+".xml"] = "<w:" + root + namespaces + ">" + all[kind] + "</w:" + root + ">"
		entries += related(kind, kind, kind+".xml")
	}
	if all["header"] != "" {
		body += `<w:sectPr><w:headerReference w:type="default" r:id="header"/></w:sectPr>`
	}
	files["[Content_Types].xml"] = `<Types xmlns="http://schemas.openxmlformats.org/package/2006/content-types"/>`
	files["_rels/.rels"], files["word/_rels/document.xml.rels"] = list(related("main", "officeDocument", "word/document.xml")), list(entries)
	files["word/document.xml"] = "<w:document" + namespaces + "><w:body>" + body + "</w:body></w:document>"
	return pack(files)
}

func pack(files map[string]string) []byte {
	var out bytes.Buffer
	archive := zip.NewWriter(&out)
	for _, name := range slices.Sorted(maps.Keys(files)) {
		w, _ := archive.CreateHeader(&zip.FileHeader{Name: name}) // a buffer takes all
		_, _ = io.WriteString(w, files[name])
	}
	archive.Close()
	return out.Bytes()
}

func unpack(t *testing.T, data []byte) map[string]string {
	t.Helper()
	archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		t.Fatal(err)
	}
	files := map[string]string{}
	for _, file := range archive.File {
		content, err := file.Open()
		if err != nil {
			t.Fatal(err)
		}
		text, err := io.ReadAll(content)
		if err != nil {
			t.Fatal(err)
		}
		files[file.Name] = string(text)
	}
	return files
}

func p(content ...string) string { return "<w:p>" + strings.Join(content, "") + "</w:p>" }
func r(text string) string       { return styled("", text) }
func plain(text string) string   { return p(r(text)) }

func styled(format, text string) string {
	if format != "" {
		format = "<w:rPr>" + format + "</w:rPr>"
	}
	return `<w:r>` + format + `<w:t xml:space="preserve">` + text + `</w:t></w:r>`
}

func item(level int, content ...string) string {
	return p(append([]string{fmt.Sprintf(`<w:pPr><w:numPr><w:ilvl w:val="%d"/><w:numId w:val="1"/></w:numPr></w:pPr>`, level)}, content...)...)
}

// table takes rows whose cells are parted by "|".
func table(rows ...string) string {
	out := "<w:tbl><w:tblPr/><w:tblGrid>" + strings.Repeat(`<w:gridCol w:w="3000"/>`, strings.Count(rows[0], "|")+1) + "</w:tblGrid>"
	for _, row := range rows {
		out += "<w:tr>"
		for text := range strings.SplitSeq(row, "|") {
			out += "<w:tc>" + plain(text) + "</w:tc>"
		}
		out += "</w:tr>"
	}
	return out + "</w:tbl>"
}

func cite(id int) string { return fmt.Sprintf(`<w:r><w:footnoteReference w:id="%d"/></w:r>`, id) }

func note(id int, text string) string {
	return fmt.Sprintf(`<w:footnote w:id="%d">%s</w:footnote>`, id, p("<w:r><w:footnoteRef/></w:r>", r(" "+text)))
}

func field(code, result string) string {
	character := func(kind string) string { return `<w:r><w:fldChar w:fldCharType="` + kind + `"/></w:r>` }
	return character("begin") + "<w:r><w:instrText>" + code + "</w:instrText></w:r>" + character("separate") + r(result) + character("end")
}

func ins(author, text string) string {
	return `<w:ins w:id="1" w:author="` + author + `" w:date="2027-01-02T03:04:00Z">` + r(text) + "</w:ins>"
}

func del(author, text string) string {
	return `<w:del w:id="2" w:author="` + author + `" w:date="2027-01-02T03:04:00Z">` + strings.ReplaceAll(r(text), "w:t", "w:delText") + "</w:del>"
}

var comparer = service.New(service.Config{Limits: config.DefaultLimits()})

func TestMain(m *testing.M) {
	pdfworker.ServeIfWorker()
	code := m.Run()
	comparer.Close()
	os.Exit(code)
}

func compared(t *testing.T, base, candidate []byte, format render.Format) *service.Result {
	t.Helper()
	source := func(data []byte) *api.Source {
		if bytes.HasPrefix(data, []byte("PK")) || bytes.HasPrefix(data, []byte("%PDF")) {
			return &api.Source{Content: data}
		}
		return &api.Source{Content: data, Format: "md"}
	}
	result, err := comparer.CompareDocuments(t.Context(), api.DocumentsRequest{Base: source(base), Candidate: source(candidate), Author: "Us"}, format)
	if err != nil {
		t.Fatal(err)
	}
	return result
}

// tree is XML as encoding/xml reads it, so that the tests share no code with what they test.
type tree struct {
	XMLName  xml.Name
	Attrs    []xml.Attr `xml:",any,attr"`
	Text     string     `xml:",chardata"`
	Children []*tree    `xml:",any"`
}

func parse(t *testing.T, source string) *tree {
	t.Helper()
	root := &tree{}
	if err := xml.Unmarshal([]byte(source), root); err != nil && source != "" {
		t.Fatalf("%v in %s", err, source)
	}
	return root
}

func (n *tree) is(names ...string) bool { return n != nil && slices.Contains(names, n.XMLName.Local) }

func (n *tree) child(names ...string) *tree {
	for _, child := range n.children() {
		if child.is(names...) {
			return child
		}
	}
	return nil
}

func (n *tree) children() []*tree {
	if n == nil {
		return nil
	}
	return n.Children
}

func (n *tree) attr(name string) string {
	for _, a := range n.Attrs {
		if a.Name.Local == name {
			return a.Value
		}
	}
	return ""
}

// sketch shows a part in brief: [-deleted-], {+inserted+}, [<moved from<], {>moved to>}, «code|result», ¶ with its
// own sign, and before a paragraph # for each level of numbering. Another author than ours is named.
func (n *tree) sketch() (text string) {
	for _, child := range n.children() {
		text += child.sketch()
	}
	signs := map[string]string{"ins": "{++}", "del": "[--]", "moveTo": "{>>}", "moveFrom": "[<<]"}
	sign := func(change *tree) string {
		if change == nil {
			return ""
		}
		return signs[change.XMLName.Local][1:2]
	}
	switch name := n.XMLName.Local; name {
	case "t", "delText", "instrText", "delInstrText":
		return n.Text
	case "pPr", "rPr", "trPr":
		return ""
	case "fldChar":
		return map[string]string{"begin": "«", "separate": "|", "end": "»"}[n.attr("fldCharType")]
	case "br", "tab", "footnoteReference", "commentRangeStart", "commentRangeEnd":
		return map[string]string{"br": "↵", "tab": "→", "footnoteReference": "†", "commentRangeStart": "⟦", "commentRangeEnd": "⟧"}[name]
	case "hyperlink", "sdt":
		return "<" + text + ">"
	case "r":
		if format := n.child("rPr"); format.child("b") != nil && format.child("b").attr("val") == "" {
			return "*" + text + "*"
		}
	case "ins", "del", "moveTo", "moveFrom":
		if author := n.attr("author"); author != "Us" {
			text = author + ":" + text
		}
		return signs[name][:2] + text + signs[name][2:]
	case "p":
		if list := n.child("pPr").child("numPr"); list != nil && list.child("numId").attr("val") != "0" {
			text = map[string]string{"0": "#", "1": "##"}[list.child("ilvl").attr("val")] + text
		}
		return text + "¶" + sign(n.child("pPr").child("rPr").child("ins", "del", "moveTo", "moveFrom"))
	case "tr":
		return "(" + sign(n.child("trPr").child("ins", "del")) + text + ")"
	case "tc":
		return text + "|"
	}
	return text
}

// resolved is a part once all changes are accepted or rejected, as Word does it: each letter with its format, and each
// paragraph with its properties. Without markup it is only the letters, the numbering and the cells.
func (n *tree) resolved(accept, markup bool) (text string) {
	goes := []string{"ins", "moveTo"}
	if accept {
		goes = []string{"del", "moveFrom"}
	}
	var describe func(*tree) string
	describe = func(n *tree) (text string) {
		if change := n.child("pPrChange", "rPrChange"); change != nil && !accept {
			return describe(change.Children[0])
		}
		for _, child := range n.children() {
			if !child.is("rPr", "pPrChange", "rPrChange") && (markup || child.is("numPr", "ilvl")) {
				text += fmt.Sprint(child.XMLName.Local, child.attr("val"), describe(child), " ")
			}
		}
		return text
	}
	if n.is(goes...) || n.is("pPr", "rPr", "trPr") || n.child("trPr").child(goes...) != nil {
		return ""
	}
	for i, child := range n.Children {
		inner := child.resolved(accept, markup)
		last := !slices.ContainsFunc(n.Children[i+1:], func(n *tree) bool { return n.is("p", "tbl") })
		if child.is("p") && (child.child("pPr").child("rPr").child(goes...) == nil || last && !n.is("footnote")) {
			inner += "¶" + describe(child.child("pPr")) + "\n"
		}
		text += inner
	}
	switch {
	case n.is("t", "delText", "instrText", "delInstrText"):
		return n.Text
	case n.is("footnoteReference"):
		return "†"
	case n.is("r") && markup:
		format := "{" + describe(n.child("rPr")) + "}"
		return strings.Join(append(strings.Split(text, ""), ""), format)
	case n.is("tc"):
		return text + "|"
	case n.is("tr"):
		return "(" + text + ")"
	}
	return text
}
