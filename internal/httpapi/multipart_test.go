package httpapi

import (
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
