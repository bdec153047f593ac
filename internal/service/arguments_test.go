package service

import (
	"bytes"
	"encoding/base64"
	"encoding/json"
	"net/url"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"chirograph/api"
)

func TestErrorsSayWhereAndWhat(t *testing.T) {
	for text, want := range map[string]string{
		"{\n  \"strict\": true\n  \"a\": 1}":        "Invalid JSON at line 3, column 3",
		`{"strict": ["é", 01]}`:                     "Invalid JSON at line 1, column 19",
		"{\"base\":{\"content_text\":\"\x80500\"}}": "Invalid JSON at line 1, column 26: invalid UTF-8",
		`{"strict": tru`:                            "Invalid JSON at line 1, column 15: it ends too soon.",
		``:                                          "Invalid JSON at line 1, column 1: it ends too soon.",
		`{} {}`:                                     "Invalid JSON at line 1, column 4",
		`[]`:                                        "The request must be an object, not an array.",
		`{"strict": "yes"}`:                         "strict must be true or false, not a string.",
		`{"base": {"content_text": 1}}`:             "base.content_text must be a string, not a number.",
		`{"base": {"content_base64": []}}`:          "base.content_base64 must be a string, not an array.",
		`{"base": {"content_base64": "no way"}}`:    "base.content_base64 is not valid base64",
		`{"only_clauses": ["a", null]}`:             "only_clauses must hold only strings.",
		`{"max_differences": "1"}`:                  "max_differences must be a number, not a string.",
		`{"max_differences": 1.5}`:                  "max_differences must be a whole number, 1 or more.",
		`{"max_differences": 0}`:                    "max_differences must be a whole number, 1 or more.",
		`{"Strict": true}`:                          "Strict is not an argument; use base, negotiation, ",
		`{"negotiation": {"json": {}}}`:             "negotiation.json is not an argument; use path, content_json.",

		`{"only_clauses": [` + strings.Repeat(`"",`, MaxListLength) + `""]}`: "only_clauses may hold at most 1000 strings.",
		`{"strict":` + strings.Repeat("[", 20000):                            "The JSON is nested deeper than the limit of 10,000 levels.",
	} {
		if _, err := DecodeDocuments(t.Context(), []byte(text)); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%.40q: got %v, want %s", text, err, want)
		}
	}
}

func TestArgumentsAsClientsWriteThem(t *testing.T) {
	got, err := DecodeDocuments(t.Context(), []byte(`{"base":"a.md","strict":null,"max_differences":5.0,"only_clauses":["\u00e9"],
		"candidate":{"content_text":"","content_base64":null},"negotiation":{"content_json":"{}"}}`))
	want := api.DocumentsRequest{
		Base: &api.Source{Path: "a.md"}, Candidate: &api.Source{Text: api.Text{}}, Negotiation: &api.Negotiation{JSON: json.RawMessage("{}")},
		MaxDifferences: 5, OnlyClauses: []string{"é"},
	}
	if diff := cmp.Diff(want, got); err != nil || diff != "" {
		t.Errorf("error %v\n%s", err, diff)
	}
}

func TestASideMayBeAFileURL(t *testing.T) {
	folder := t.TempDir()
	s := newService(t, func(c *Config) { c.BaseDir = folder })
	writeFile(t, filepath.Join(folder, "a b#2.md"), agreed)
	at := (&url.URL{Scheme: "file", Path: filepath.ToSlash(folder)}).String()
	compare := func(path string) (api.Report, error) {
		return reportOn(t, s, api.DocumentsRequest{Base: &api.Source{Path: path}, Candidate: markdown(agreed)})
	}
	for _, name := range []string{"/a%20b%232.md", "/a b#2.md"} {
		if got, err := compare(at + name); err != nil || !got.OK {
			t.Errorf("%s: got %s, error %v", name, got.ExitClass, err)
		}
	}
	_, err := compare(at + "/%2e%2e/a.md")
	wantFailure(t, err, api.PathOutsideBaseDir, "")
}

func FuzzBase64AsToolsWriteIt(f *testing.F) {
	for _, size := range []int{0, 1, 2, 3, 47, 100, 1000} {
		f.Add(bytes.Repeat([]byte{0xfb, 0xff, 0x3e, 'a'}, size)[:size])
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		standard := base64.StdEncoding.EncodeToString(data)
		var wrapped strings.Builder
		for i := 0; i < len(standard); i += 76 {
			wrapped.WriteString(standard[i:min(i+76, len(standard))] + `\r\n`)
		}
		for _, text := range []string{
			standard, wrapped.String(), base64.RawStdEncoding.EncodeToString(data), base64.URLEncoding.EncodeToString(data),
			strings.ReplaceAll(standard, "/", `\/`), "data:application/x-pdf;base64," + standard,
		} {
			if got, err := readBase64([]byte(`"` + text + `"`)); got == nil || !bytes.Equal(got, data) {
				t.Errorf("%q: got %q, error %v", text, got, err)
			}
		}
	})
}

func BenchmarkDecodeDocuments(b *testing.B) {
	text := bytes.Repeat(demoBase, 350_000/len(demoBase))
	for name, source := range map[string]*api.Source{"text": {Text: text}, "base64": {Content: text[:len(text)*3/4]}} {
		body, _ := json.Marshal(api.DocumentsRequest{Base: source, Candidate: source})
		b.Run(name, func(b *testing.B) {
			b.SetBytes(int64(len(body)))
			for b.Loop() {
				if _, err := DecodeDocuments(b.Context(), body); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
