package pdf

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/google/go-cmp/cmp"

	"chirograph/api"
	"chirograph/internal/document"
)

func fixture(t testing.TB, name string) []byte {
	t.Helper()
	data, err := os.ReadFile(filepath.Join("testdata", name+".pdf"))
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func TestEveryWayOfSavingReadsAlike(t *testing.T) {
	plain, packed, rc4 := fixture(t, "plain"), fixture(t, "packed"), fixture(t, "rc4")
	lostIndex := func(data []byte) []byte {
		return regexp.MustCompile(`startxref\s+\d+`).ReplaceAll(data, []byte("startxref\n7"))
	}
	encrypt := regexp.MustCompile(`(?s)<< /Filter /Standard.*?>>`).Find(rc4)
	want := outline(mustRead(t, plain))
	for name, data := range map[string][]byte{
		"object streams":          packed,
		"AES-256":                 fixture(t, "aes256"),
		"RC4":                     rc4,
		"/Encrypt in the trailer": regexp.MustCompile(`/Encrypt \d+ 0 R`).ReplaceAllLiteral(rc4, slices.Concat([]byte("/Encrypt"), encrypt)),
		"PDF 2.0":                 slices.Concat([]byte("%PDF-2.0"), plain[len("%PDF-2.0"):]),
		"junk before":             slices.Concat([]byte("\xef\xbb\xbfHTTP/1.1 200 OK\r\n\r\n"), plain),
		"junk after":              slices.Concat(plain, make([]byte, 4096)),
		"shifted offsets":         bytes.Replace(plain, []byte("\n"), []byte("\n% a comment that was added\n"), 1),
		"lost index":              lostIndex(plain),
		"lost index, packed":      lostIndex(packed),
	} {
		t.Run(name, func(t *testing.T) {
			if diff := cmp.Diff(want, outline(mustRead(t, data))); diff != "" {
				t.Error(diff)
			}
		})
	}
}

func TestProducers(t *testing.T) {
	contract := []string{
		"header: Master Services Agreement | Brindlewood Retail plc | Confidential", "footer: Page {page 3} of {page 6}",
		"note 3: The policy excess must not exceed GBP 50,000.", "1.1\t{b Definitions.} In this Agreement:",
	}
	for name, want := range map[string][]string{
		"libreoffice": contract,
		"ghostscript": contract,
		"chromium":    {"footer: {page 2} / {page 3}", "[1.4 @309] Title: Chief Executive"},
	} {
		got := outline(mustRead(t, fixture(t, name)))
		for _, line := range want {
			if !slices.Contains(got, line) {
				t.Errorf("%s lacks %q in\n%s", name, line, strings.Join(got, "\n"))
			}
		}
	}
}

// updated appends a revision.
func updated(base []byte, objects map[int]string, trailer string) []byte {
	return revision(slices.Clip(base), objects, fmt.Sprintf("/Prev %d%s", bytes.LastIndex(base, []byte("\nxref"))+1, trailer))
}

func TestRevisions(t *testing.T) {
	base := onePage(at(72, 200, "old")).bytes()
	page := "<</Type/Page/Parent 2 0 R/Contents 20 0 R>>"
	packed := updated(base, map[int]string{20: stream("", at(72, 200, "new")), 21: stream("/Type/ObjStm/N 1/First 6", "100 0 "+page)}, "")
	for name, data := range map[string][]byte{
		"an update": updated(base, map[int]string{101: stream("", at(72, 200, "new"))}, ""),
		"a hybrid index": updated(packed, map[int]string{22: stream("/Type/XRef/Size 200/W[1 1 1]/Index[100 1]", "\x02\x15\x00")},
			fmt.Sprintf("/XRefStm %d", len(packed))),
		"filters":         updated(base, map[int]string{101: stream("/Filter[/ASCIIHexDecode/FlateDecode]", fmt.Sprintf("%x>", deflated([]byte(at(72, 200, "new")))))}, ""),
		"a wrong length":  updated(base, map[int]string{101: "<</Length 3>>\nstream\n" + at(72, 200, "new") + "endstream"}, ""),
		"a looping /Prev": bytes.Replace(onePage(at(72, 200, "new")).bytes(), []byte("/Root"), fmt.Appendf(nil, "/Prev %d/Root", bytes.Index(base, []byte("xref"))), 1),
	} {
		if got := outline(mustRead(t, data)); !slices.Equal(got, []string{"new"}) {
			t.Errorf("%s: got %q", name, got)
		}
	}
}

func TestRefusals(t *testing.T) {
	base := onePage(at(72, 200, "text")).bytes()
	replaced := func(id int, object string) []byte { return updated(base, map[int]string{id: object}, "") }
	whole := deflated([]byte(strings.Repeat(at(72, 200, "text"), 9)))
	update := replaced(101, stream("", ""))
	forms := func(objects ...string) []byte {
		return file{pages: []string{"/X Do"}, resources: "/XObject<</X 10 0 R/Y 11 0 R>>", objects: objects}.bytes()
	}
	for _, c := range []struct {
		name string
		data []byte
		code api.Code
		says string
	}{
		{"no PDF", []byte("hello"), api.InputMalformed, "not a PDF"},
		{"truncated", base[:len(base)/2], api.InputMalformed, "truncated"},
		{"a truncated update", update[:len(base)+20], api.InputMalformed, "truncated"},
		{"a stream cut short", replaced(101, stream("/Filter/FlateDecode", whole[:len(whole)/2])), api.InputMalformed, "cut short"},
		{"a password", fixture(t, "password"), api.InputMalformed, "password"},
		{"a missing page", replaced(2, "<</Kids[100 0 R 50 0 R]>>"), api.InputMalformed, "missing"},
		{"pages that loop", replaced(2, "<</Kids[2 0 R]>>"), api.InputMalformed, "loops"},
		{"a form that draws itself", forms(stream("/Subtype/Form", "/X Do")), api.InputMalformed, "contains itself"},
		{"a scan", pictured(scan, scan).bytes(), api.PDFNoTextLayer, "no text layer"},
		{"too many pages", replaced(2, "<</Kids["+strings.Repeat("100 0 R ", 5001)+"]>>"), api.LimitExceeded, "5000 pages"},
		{"a stream that swells", replaced(101, stream("/Filter/FlateDecode", deflated(make([]byte, 257<<20)))), api.LimitExceeded, "256 MiB"},
		{"forms that multiply", forms(stream("/Subtype/Form", strings.Repeat("/Y Do ", 300)), stream("/Subtype/Form", "%"+strings.Repeat("x", 1<<20))), api.LimitExceeded, "256 MiB"},
		{"too many glyphs", onePage(shown(strings.Repeat("("+strings.Repeat("x", 1000)+") Tj ", 501))).bytes(), api.LimitExceeded, "glyphs"},
		{"deep nesting", onePage(strings.Repeat("q ", 10_001)).bytes(), api.LimitExceeded, "levels"},
	} {
		t.Run(c.name, func(t *testing.T) {
			if _, err := Read(c.data); codeOf(err) != c.code || !strings.Contains(err.Error(), c.says) {
				t.Errorf("got %v (%s), want %s that says %q", err, codeOf(err), c.code, c.says)
			}
		})
	}
}

// checkModel fails on a panic, and on a document that breaks the model's promises.
func checkModel(t *testing.T, data []byte) {
	t.Helper()
	doc, err := readAnyhow(data, nil, func() {})
	if err != nil {
		if codeOf(err) == "" {
			t.Fatalf("an error without a code: %v", err)
		}
		return
	}
	for _, l := range doc.Lines {
		if !isSound(l) {
			t.Fatalf("a broken line: %+v", l)
		}
	}
}

func isSound(l document.Line) bool {
	end := 0
	for _, s := range l.Spans {
		if s.Start < end || s.End <= s.Start || s.End > len(l.Text) || !utf8.ValidString(l.Text[s.Start:s.End]) {
			return false
		}
		end = s.End
	}
	end = 0
	for _, c := range l.Citations {
		if c.Offset < end || c.Offset > len(l.Text) {
			return false
		}
		end = c.Offset
	}
	return utf8.ValidString(l.Text) && l.Page > 0
}

func FuzzContent(f *testing.F) {
	table := grid([]float64{72, 222, 372}, []float64{100, 120, 140}) + row(112, "Debit", "Credit") + row(132, "", "500")
	f.Add(table, table+at(72, 770, "2"))
	f.Add(row(112, "a", "b", "c")+row(132, "d", "", "5")+row(152, "e", "2"), row(112, "a", "b", "c")+row(132, "d"))
	f.Add(shown("(a) Tj /C 6 Tf 4 Ts (1,2) Tj")+rule(72, 688, 216, 688)+sized(8, 72, 700, "1 In"), rule(72, 688, 216, 688)+sized(8, 72, 700, "more"))
	f.Add(shown("/Span<</ActualText<FEFF05D0>>>BDC [(\\251) 600 (\\264e)] TJ EMC"), "q 1 g 0 0 99 99 re W f BI /W 1 ID x EI Q /OC /Off BDC EMC")
	f.Fuzz(func(t *testing.T, first, second string) {
		pdf := around("", "")
		pdf.pages = []string{first, second}
		checkModel(t, pdf.bytes())
	})
}

func FuzzFont(f *testing.F) {
	f.Add([]byte("begincodespacerange <00> <7f> <8000> <ffff> endcodespacerange begincidrange <01> <09> 6 endcidrange"), []byte("\x01\x80\x02"))
	f.Add([]byte("beginbfchar <0001> <00740069> endbfchar beginbfrange <0002> <0004> <0061> <0005> <0006> [<05D0> /A] endbfrange"), []byte("\x00\x01\x00\x05"))
	f.Add([]byte("\x01\x00\x04\x01\x00\x01\x01\x01\x02F\x00\x01\x01\x01\x07\xa4\x0f\xa9\x10\xad\x11\x00\x00\x00\x00\x00\x00\x4f\x00\xcf\x00\x02\x01\x02\x00\x03"), []byte("\x01\x02"))
	f.Add(trueTypeProgram(), []byte("\x00\x01"))
	f.Fuzz(func(t *testing.T, source, codes []byte) {
		for _, font := range []string{
			composite("/Identity-H/ToUnicode 10 0 R", "/FontDescriptor<</FontFile2 10 0 R>>"), composite(" 10 0 R", ""), composite("/GBK-EUC-H", ""),
			"/FontDescriptor<</Flags 4/FontFile 10 0 R>>", "/FontDescriptor<</Flags 4/FontFile3 10 0 R>>",
		} {
			checkModel(t, withFont(font, fmt.Sprintf("<%x> Tj", codes), stream("", string(source))).bytes())
		}
	})
}

func FuzzFile(f *testing.F) {
	f.Add(annotated("/Subtype/Widget/FT/Tx/V(1)/Rect[0 0 9 9]").bytes())
	f.Add(tagged(at(75, 112, "a"), at(225, 112, "b")).bytes())
	f.Add(updated(onePage().bytes(), map[int]string{22: stream("/Type/XRef/Size 200/W[1 1 1]/Index[100 1]", "\x02\x15\x00")}, "/XRefStm 600"))
	f.Fuzz(checkModel)
}

func BenchmarkRead(b *testing.B) {
	for _, name := range []string{"libreoffice", "chromium", "aes256"} {
		data := fixture(b, name)
		b.Run(name, func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				if _, err := Read(data); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
