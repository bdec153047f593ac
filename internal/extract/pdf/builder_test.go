package pdf

import (
	"bytes"
	"compress/zlib"
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"chirograph/api"
	"chirograph/internal/document"
)

// file builds a PDF of 600 by 800 points. Its font /C is Courier, 6 points wide at size 10.
type file struct {
	pages []string
	// resources, fonts, page and catalog are added to those dictionaries.
	resources, fonts, page, catalog string
	// objects are numbered from 10, and pages from 100 in steps of two.
	objects []string
}

func (f file) bytes() []byte {
	objects := map[int]string{1: "<</Type/Catalog/Pages 2 0 R" + f.catalog + ">>"}
	for i, object := range f.objects {
		objects[10+i] = object
	}
	var kids strings.Builder
	for i, content := range f.pages {
		fmt.Fprintf(&kids, "%d 0 R ", 100+2*i)
		objects[100+2*i] = fmt.Sprintf("<</Type/Page/Parent 2 0 R/Contents %d 0 R%s>>", 101+2*i, f.page)
		objects[101+2*i] = stream("", content)
	}
	objects[2] = fmt.Sprintf("<</Type/Pages/Count %d/Kids[%s]/MediaBox[0 0 600 800]/Resources<</Font<</C 3 0 R/B 4 0 R%s>>%s>>>>",
		len(f.pages), &kids, f.fonts, f.resources)
	objects[3] = "<</Type/Font/Subtype/Type1/BaseFont/Courier/Encoding/WinAnsiEncoding>>"
	objects[4] = "<</Type/Font/Subtype/Type1/BaseFont/Courier-Bold/Encoding/WinAnsiEncoding>>"
	return revision([]byte("%PDF-1.7\n"), objects, "")
}

// revision appends objects with their cross-references.
func revision(out []byte, objects map[int]string, trailer string) []byte {
	xref, size := []byte("xref\n0 1\n0000000000 65535 f \n"), 0
	for id := 1; size < len(objects); id++ {
		if object, ok := objects[id]; ok {
			xref = fmt.Appendf(xref, "%d 1\n%010d 00000 n \n", id, len(out))
			out = fmt.Appendf(out, "%d 0 obj\n%s\nendobj\n", id, object)
			size++
		}
	}
	return fmt.Appendf(out, "%strailer\n<</Size 20000/Root 1 0 R%s>>\nstartxref\n%d\n%%%%EOF\n", xref, trailer, len(out))
}

func stream(dict, data string) string {
	return fmt.Sprintf("<<%s/Length %d>>\nstream\n%s\nendstream", dict, len(data), data)
}

func deflated(data []byte) string {
	var out bytes.Buffer
	w, _ := zlib.NewWriterLevel(&out, zlib.BestSpeed)
	_, _ = w.Write(data)
	_ = w.Close()
	return out.String()
}

func onePage(content ...string) file { return file{pages: []string{strings.Join(content, "")}} }

// at shows text in Courier, y points from the top.
func at(x, y float64, text string) string { return sized(10, x, y, text) }

func sized(size, x, y float64, text string) string {
	return fmt.Sprintf("BT /C %g Tf %g %g Td (%s) Tj ET\n", size, x, 800-y, text)
}

// paragraph shows lines one under the other.
func paragraph(x, y float64, lines ...string) string {
	var out strings.Builder
	for i, text := range lines {
		out.WriteString(at(x, y+12*float64(i), text))
	}
	return out.String()
}

// shown wraps text operators that start at the top left of the body.
func shown(operators string) string { return "BT /C 10 Tf 72 600 Td " + operators + " ET\n" }

func rule(x0, y0, x1, y1 float64) string {
	return fmt.Sprintf("0.5 w %g %g m %g %g l S\n", x0, 800-y0, x1, 800-y1)
}

func grid(xs, ys []float64) string {
	var out strings.Builder
	for _, x := range xs {
		out.WriteString(rule(x, ys[0], x, ys[len(ys)-1]))
	}
	for _, y := range ys {
		out.WriteString(rule(xs[0], y, xs[len(xs)-1], y))
	}
	return out.String()
}

func mustRead(t *testing.T, data []byte) *document.Document {
	t.Helper()
	doc, err := Read(data)
	if err != nil {
		t.Fatal(err)
	}
	return doc
}

func codeOf(err error) api.Code {
	if failure, ok := errors.AsType[*api.Error](err); ok {
		return failure.Code
	}
	return ""
}

var markNames = []struct {
	mark document.Mark
	name string
}{
	{document.Bold, "b"}, {document.Italic, "i"}, {document.Raised, "up"}, {document.Lowered, "down"},
	{document.Struck, "struck"}, {document.Hidden, "hidden"}, {document.PageNumber, "page"},
}

// outline spells a document out, a line to each line, with what was set aside and unverified at the end.
func outline(doc *document.Document) []string {
	var out []string
	for _, l := range doc.Lines {
		prefix := [...]string{"", fmt.Sprintf("note %d: ", l.Flow.ID), "box: ", "header: ", "footer: "}[l.Flow.Kind]
		if c := l.Cell; c.Table != 0 {
			prefix += fmt.Sprintf("[%d.%d @%.0f] ", c.Table, c.Row, c.Columns.Left)
		}
		if l.Label != "" {
			prefix += "<" + l.Label + ">"
		}
		out = append(out, prefix+marked(l))
	}
	for _, s := range doc.SetAside {
		out = append(out, s.Rule+": "+s.Text)
	}
	for _, g := range doc.Graphics {
		if g.Kind != document.Bitmap {
			out = append(out, [...]string{document.Drawing: "drawing", document.Ink: "ink", document.Stamp: "stamp"}[g.Kind])
		}
	}
	for _, u := range doc.Unverified {
		out = append(out, fmt.Sprintf("unverified %d", u.Page))
	}
	return out
}

func marked(l document.Line) string {
	before := make([]string, len(l.Text)+1)
	for _, s := range l.Spans {
		if s.Marks&^document.Painted == 0 && s.Link == "" {
			continue
		}
		before[s.Start] += "{" + s.Link
		for _, m := range markNames {
			if s.Marks&m.mark != 0 {
				before[s.Start] += m.name
			}
		}
		before[s.Start] += " "
		before[s.End] += "}"
	}
	for _, c := range l.Citations {
		before[c.Offset] += fmt.Sprintf("[^%d]", c.Note)
	}
	var out strings.Builder
	for i := range len(l.Text) {
		out.WriteString(before[i] + l.Text[i:i+1])
	}
	return out.String() + before[len(l.Text)]
}

type example struct {
	name string
	file file
	// want is the outline, with " | " between its lines.
	want string
}

func check(t *testing.T, examples []example) {
	t.Helper()
	for _, e := range examples {
		t.Run(e.name, func(t *testing.T) {
			if diff := cmp.Diff(strings.Split(e.want, " | "), outline(mustRead(t, e.file.bytes()))); diff != "" {
				t.Errorf("(-want +got)\n%s", diff)
			}
		})
	}
}
