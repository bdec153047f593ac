package httpapi

import (
	"errors"
	"io"
	"mime/multipart"
	"slices"
	"strings"
	"testing"

	"chirograph/api"
)

// A form that has lost its last field, such as strict, must not be compared without it.
func TestAFormThatIsCutShortAnywhereIsRefused(t *testing.T) {
	body, contentType := form("base@a.md", "Pay.\r\n--", "strict", "true")
	_, boundary, _ := strings.Cut(contentType, "boundary=")
	body = strings.TrimSpace(body)
	if fields, err := readFields([]byte(body), boundary); err != nil || len(fields) != 2 || string(fields[0].value) != "Pay.\r\n--" {
		t.Fatalf("got %q, error %v", fields, err)
	}
	for end := range len(body) {
		if fields, err := readFields([]byte(body[:end]), boundary); err == nil {
			t.Errorf("%q gave %q", body[:end], fields)
		}
	}
}

func TestMisplacedAndEncodedFormsAreExplained(t *testing.T) {
	f := start(t)
	body, contentType := form("pairs@p.ndjson", pair)
	f.post("/mcp/compare", body, "Content-Type", contentType).wantFailure(t, api.InvalidArgs, "takes no form")
	for _, route := range []string{"/mcp/compare", "/mcp/compare/batch"} {
		f.post(route, pair, "Content-Type", contentType).want(t, 200, `"path":"$.a"`)
	}
	const documents = "/mcp/compare/documents"
	encoded := strings.Replace(body, "Content-Type:", "Content-Transfer-Encoding: base64\r\nContent-Type:", 1)
	f.post(documents, encoded, "Content-Type", contentType).wantFailure(t, api.InvalidArgs, "Content-Transfer-Encoding")
	body, contentType = form("format", "text")
	f.post(documents, body, "Content-Type", contentType).wantFailure(t, api.InvalidArgs, "?format=text")
}

// FuzzFields requires the values that the library gives when it reads every byte itself.
func FuzzFields(f *testing.F) {
	const head = "--b\r\nContent-Disposition: form-data; name=a; filename=a\r\n"
	for _, value := range []string{"", "x", "\r\n", "--b", "x--b", "x\r\n--bb\r\ny\r", "x\n--b\n", strings.Repeat("long ", 2000), "a=3Db=\r\nc"} {
		for _, header := range []string{"\r\n", "X: y\r\n z\r\n\r\n", "Content-Transfer-Encoding: quoted-printable\r\n\r\n"} {
			body := strings.Repeat(head+header+value+"\r\n", 2) + head + "\r\n--b--\r\n"
			f.Add(body)
			f.Add(strings.ReplaceAll("preamble\r\n"+body, "\r\n", "\n"))
		}
	}
	f.Fuzz(func(t *testing.T, body string) {
		var got, want []string
		parts := multipart.NewReader(strings.NewReader(body), "b")
		part, wantErr := parts.NextPart()
		for ; wantErr == nil; part, wantErr = parts.NextPart() {
			value, err := io.ReadAll(part)
			if wantErr = err; err != nil {
				break
			} else if len(value) > 0 || part.FileName() != "" {
				want = append(want, string(value))
			}
		}
		fields, err := readFields([]byte(body), "b")
		for _, field := range fields {
			got = append(got, string(field.value))
		}
		// The library wraps io.EOF where a form is cut short.
		if isWhole := errors.Is(wantErr, io.EOF) && errors.Unwrap(wantErr) == nil; err == nil && (!isWhole || !slices.Equal(got, want)) {
			t.Fatalf("got %q, want %q, error %v", got, want, wantErr)
		} else if err != nil && isWhole && strings.Contains(body, "--b--") && !strings.Contains(strings.ToLower(body), "base64") {
			t.Fatalf("got error %v, want %q", err, want)
		}
	})
}
