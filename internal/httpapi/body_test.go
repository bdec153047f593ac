package httpapi

import (
	"bytes"
	"compress/flate"
	"compress/gzip"
	"compress/zlib"
	"io"
	"net/http"
	"strings"
	"testing"

	"github.com/andybalholm/brotli"
	"github.com/klauspost/compress/zstd"
	"golang.org/x/text/encoding/unicode"

	"chirograph/api"
)

var compressors = []struct {
	encoding string
	open     func(io.Writer) io.WriteCloser
}{
	{"gzip", func(w io.Writer) io.WriteCloser { return gzip.NewWriter(w) }},
	{"", func(w io.Writer) io.WriteCloser { return gzip.NewWriter(w) }},
	{"Deflate", func(w io.Writer) io.WriteCloser { return zlib.NewWriter(w) }},
	{"deflate", func(w io.Writer) io.WriteCloser { c, _ := flate.NewWriter(w, 1); return c }},
	{"br", func(w io.Writer) io.WriteCloser { return brotli.NewWriter(w) }},
	{"zstd", func(w io.Writer) io.WriteCloser { c, _ := zstd.NewWriter(w); return c }},
}

func compress(open func(io.Writer) io.WriteCloser, text string) string {
	var buffer bytes.Buffer
	w := open(&buffer)
	_, _ = io.WriteString(w, text)
	w.Close()
	return buffer.String()
}

// chunked hides a body's length.
func chunked(body string) io.Reader { return io.MultiReader(strings.NewReader(body)) }

func TestBodiesAsPeopleSendThem(t *testing.T) {
	f := start(t)
	for route, body := range map[string]string{
		"/mcp/compare":           pair,
		"/mcp/compare/batch":     pair + "\n" + pair,
		"/mcp/compare/documents": `{"base":{"content_text":"Café"},"candidate":{"content_text":"Cafe"}}`,
		"/mcp":                   `{"jsonrpc":"2.0","id":1,"method":"tools/call","params":{"name":"compare_outputs","arguments":` + pair + `}}`,
	} {
		want := f.post(route, body).want(t, 200, "é").body
		for _, contentType := range []string{"", "application/x-www-form-urlencoded", "text/plain; charset=latin1", "multipart/form-data; boundary=x"} {
			f.post(route+"/", body, "Content-Type", contentType).want(t, 200, want)
		}
		for _, encoding := range []unicode.Endianness{unicode.LittleEndian, unicode.BigEndian} {
			wide, _ := unicode.UTF16(encoding, unicode.UseBOM).NewEncoder().String(body)
			f.post(route, wide).want(t, 200, want)
		}
		f.post(route, "\ufeff"+body+"\r\n", "Content-Encoding", "identity").want(t, 200, want)
		f.do(f.request(http.MethodPost, route, chunked(body))).want(t, 200, want)
		for _, c := range compressors {
			f.post(route, compress(c.open, body), "Content-Encoding", c.encoding).want(t, 200, want)
		}
	}
}

func TestDamagedCompressionIsNeverTakenForTheEnd(t *testing.T) {
	f := start(t)
	lines := strings.Repeat(`{"oldOutput":1,"newOutput":1}`+"\n", 100)
	for _, c := range compressors {
		packed := compress(c.open, lines)
		for _, route := range []string{"/mcp/compare", "/mcp/compare/batch"} {
			f.post(route, packed[:len(packed)-3], "Content-Encoding", c.encoding).wantFailure(t, api.InvalidArgs, "not valid")
			f.post(route, packed+"and more lines", "Content-Encoding", c.encoding).wantFailure(t, api.InvalidArgs, "not valid")
		}
	}
	f.post("/mcp/compare", pair, "Content-Encoding", "gzip").wantFailure(t, api.InvalidArgs, "not valid gzip")
	f.post("/mcp/compare", pair, "Content-Encoding", "lzma").want(t, 415, "not supported").wantHeader(t, "Accept-Encoding", knownEncodings)
}

func TestTheSizeLimitCountsDecompressedBytes(t *testing.T) {
	const limit = 10_000
	f := start(t, func(s *setup) { s.MaxBodyBytes = limit })
	full := pair + strings.Repeat(" ", limit-len(pair))
	f.post("/mcp/compare", full).want(t, 200, pairReport)
	f.post("/mcp/compare", full+" ").wantFailure(t, api.LimitExceeded, "MAX_BODY_BYTES")
	f.do(f.request(http.MethodPost, "/mcp/compare", chunked(full+" "))).wantFailure(t, api.LimitExceeded, "MAX_BODY_BYTES")
	for _, c := range compressors {
		f.post("/mcp/compare", compress(c.open, full), "Content-Encoding", c.encoding).want(t, 200, pairReport)
		f.post("/mcp/compare", compress(c.open, full+" "), "Content-Encoding", c.encoding).wantFailure(t, api.LimitExceeded, "MAX_BODY_BYTES")
	}
	f.post("/mcp/compare/batch", strings.Repeat(pair+"\n", 1000)+"{"+strings.Repeat(" ", limit)+pair[1:]+"\n"+pair).want(t, 200, `"mismatched":1001,"invalid":1`)
}

func TestAClientThatSendsEverythingFirstStillGetsItsRefusal(t *testing.T) {
	const size = 16 << 20
	f := start(t, func(s *setup) { s.MaxBodyBytes = 1000 })
	f.dial().begin("/mcp/compare", token, size).send(strings.Repeat(" ", size)).reply().wantFailure(t, api.LimitExceeded, "")

	badOptions := `{"options":{"ignroe":[]}}` + "\n" + strings.Repeat(pair+"\n", size/len(pair))
	f.dial().begin("/mcp/compare/batch", token, len(badOptions)).send(badOptions).reply().wantFailure(t, api.InvalidArgs, "ignroe")
}

func TestForms(t *testing.T) {
	const agreed, upper = "## 1. Term\n\nTwo years.\n", "## 1. Term\n\nTWO years.\n"
	f := start(t)
	post := func(fields ...string) reply {
		body, contentType := form(fields...)
		return f.post("/mcp/compare/documents", body, "Content-Type", contentType)
	}
	with := func(fields ...string) reply {
		return post(append(fields, "base@agreed.md", agreed, "candidate@final.md", upper)...)
	}
	with("detail", "").want(t, 200, `"path":"agreed.md","format":"markdown"`).wantHeader(t, "X-Exit-Class", "typographic")
	with("strict", "on").wantHeader(t, "X-Exit-Class", "substantive")
	with("strict", "false").wantHeader(t, "X-Exit-Class", "typographic")
	with("ignore_clauses", "term", "ignore_clauses[]", "fees").wantHeader(t, "X-Exit-Class", "clean")
	with("ignore_clauses", `["fees","term"]`).wantHeader(t, "X-Exit-Class", "clean")
	post("base", agreed, "candidate", `{"content_text":"x","format":"md"}`).want(t, 200, `"format":"text"`).want(t, 200, `"format":"markdown"`)
	post("negotiation@n.json", `{"rounds":[{"text":"A.","agreed":true}]}`, "candidate", "A.").want(t, 200, `"negotiation_resolution":"per_round_agreed"`)
	post("base@a.md", agreed, "candidate@empty.md", "").wantHeader(t, "X-Exit-Class", "substantive")

	legacy := []string{"base@a.txt", "€500", "candidate@b.txt", "\x80500"}
	post(legacy...).wantFailure(t, api.InputMalformed, "encoding")
	post(append(legacy, "candidate_encoding", "windows-1252", "base_encoding", "")...).wantHeader(t, "X-Exit-Class", "clean")
	with("base_encoding", "ansi").wantFailure(t, api.InvalidArgs, "base.encoding must be")
	post("base", "a", "candidate", "a", "base_encoding", "latin1").wantFailure(t, api.InvalidArgs, "always Unicode")

	with("stict", "true").wantFailure(t, api.InvalidArgs, `"stict" is not an argument`)
	with("strict", "maybe").wantFailure(t, api.InvalidArgs, "strict must be true or false")
	with("max_differences", "0").wantFailure(t, api.InvalidArgs, "max_differences")
	with("base@other.md", agreed).wantFailure(t, api.InvalidArgs, "base is given twice")
	post("base", "a.docx", "candidate", "a.docx").wantFailure(t, api.InvalidArgs, "-F base=@FILE")

	body, contentType := form("base@a.md", agreed, "candidate@b.md", agreed+"A further term.")
	cutShort, _, _ := strings.Cut(body, "A further")
	f.post("/mcp/compare/documents", cutShort, "Content-Type", contentType).wantFailure(t, api.InvalidArgs, "closing boundary")
	f.post("/mcp/compare/documents?strict=true", body, "Content-Type", contentType).wantFailure(t, api.InvalidArgs, "strict belongs in the request's body")
}
