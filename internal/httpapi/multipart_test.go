package httpapi

import (
	"io"
	"math/rand/v2"
	"mime/multipart"
	"reflect"
	"strings"
	"testing"

	"chirograph/api"
)

func libraryFields(body, boundary string) (fields []field, err error) {
	parts := multipart.NewReader(strings.NewReader(body), boundary)
	for {
		part, err := parts.NextPart()
		if err == io.EOF { //nolint:errorlint // a wrapped EOF is a form that was cut short
			return fields, nil
		} else if err != nil {
			return nil, err
		}
		value, err := io.ReadAll(part)
		if err != nil {
			return nil, err
		}
		fields = append(fields, field{part.FormName(), part.FileName(), value})
	}
}

func TestFieldsAreThoseThatTheLibraryReads(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	pick := func(choices ...string) string { return choices[r.IntN(len(choices))] }
	for range 2000 {
		end := pick("\r\n", "\n")
		body := pick("", end, "a preamble"+end)
		for range 1 + r.IntN(3) {
			body += "--b" + pick("", " \t") + end + `Content-Disposition: form-data; name="n"; filename="dir/f"` + end + pick("", "Content-Type: text/plain"+end) + end
			for range r.IntN(6) {
				body += pick("x", "\r", "\n", "\r\n", "x--b", "\r\n--bx", "\n--b-x", "\x00")
			}
			body += end
		}
		body += "--b--"
		whole := body + pick("", end, end+"an epilogue")
		want, err := libraryFields(whole, "b")
		if err != nil {
			t.Fatalf("%q: %v", whole, err)
		}
		if got, err := readFields([]byte(whole), "b"); err != nil || !reflect.DeepEqual(got, want) {
			t.Fatalf("%q:\n got %q, %v\nwant %q", whole, got, err, want)
		}
		cut := body[:r.IntN(len(body))]
		if got, err := readFields([]byte(cut), "b"); err == nil {
			t.Fatalf("%q is cut short, and gave %q", cut, got)
		}
	}
}

func TestMisplacedAndEncodedFormsAreExplained(t *testing.T) {
	f := start(t)
	body, contentType := form("pairs@p.ndjson", pair)
	for _, route := range []string{"/mcp/compare", "/mcp/compare/batch"} {
		f.post(route, body, "Content-Type", contentType).wantFailure(t, api.InvalidArgs, "takes no form")
		f.post(route, pair, "Content-Type", contentType).want(t, 200, `"path":"$.a"`)
	}
	const documents = "/mcp/compare/documents"
	encoded := strings.Replace(body, "Content-Type:", "Content-Transfer-Encoding: base64\r\nContent-Type:", 1)
	f.post(documents, encoded, "Content-Type", contentType).wantFailure(t, api.InvalidArgs, "Content-Transfer-Encoding")
	body, contentType = form("format", "text")
	f.post(documents, body, "Content-Type", contentType).wantFailure(t, api.InvalidArgs, "?format=text")
}

func BenchmarkReadFields(b *testing.B) {
	body, contentType := form("base@a.md", strings.Repeat("The Supplier shall pay.\n", 15_000))
	_, boundary, _ := strings.Cut(contentType, "boundary=")
	b.Run("in place", func(b *testing.B) {
		for text := []byte(body); b.Loop(); {
			_, _ = readFields(text, boundary)
		}
	})
	b.Run("library", func(b *testing.B) {
		for b.Loop() {
			_, _ = libraryFields(body, boundary)
		}
	})
}
