package record

import (
	"bufio"
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"iter"
	"net/http"
	"net/url"
	"regexp"
	"strings"
	"unicode/utf8"

	"github.com/go-json-experiment/json/jsontext"

	"chirograph/internal/charset"
)

// Request is one to be repeated.
type Request struct {
	// Number is its line in a list, or its place in a HAR file or among a proxy's requests.
	Number int64
	Method string
	// URL has the host that the request once went to, if that is known. It is never called.
	URL    *url.URL
	Header http.Header
	Body   []byte
}

// Requests reads a HAR file, or lines of METHOD /path. An error is the last thing that it yields.
// Errors quote nothing, since a line may hold a secret.
func Requests(source io.Reader) iter.Seq2[*Request, error] {
	return func(yield func(*Request, error) bool) {
		text := bufio.NewReader(charset.NewReader(source))
		head, err := text.Peek(text.Size())
		if err != nil && err != io.EOF {
			yield(nil, err)
			return
		}
		read := readList
		if kind := jsontext.Value(head).Kind(); kind == '{' || kind == '[' {
			read = readHAR
		}
		if err := read(text, func(request *Request) bool { return yield(request, nil) }); err != nil {
			yield(nil, err)
		}
	}
}

// A method, a path or URL, and perhaps a protocol, a body of JSON or a comment. A spreadsheet puts a comma or a semicolon after the method.
var listLine = regexp.MustCompile(`^(?:([A-Za-z-]+)[\s\p{Zs},;]+)?((?:/|(?i:https?)://)\S*)(?:\s+HTTP/[\d.]+)?(?:\s+([{\[].*)|\s+#.*)?$`)

func readList(text io.Reader, yield func(*Request) bool) error {
	lines := bufio.NewScanner(text)
	lines.Buffer(nil, MaxBody)
	lines.Split(scanLines)
	number := int64(1)
	for ; lines.Scan(); number++ {
		// Files that were joined have a byte order mark in the middle.
		line := strings.TrimSpace(strings.TrimPrefix(lines.Text(), "\uFEFF"))
		if line == "" || line[0] == '#' {
			continue
		}
		request, err := parseLine(line)
		if err != nil {
			return fmt.Errorf("line %d: %w", number, err)
		}
		if request.Number = number; !yield(request) {
			return nil
		}
	}
	if errors.Is(lines.Err(), bufio.ErrTooLong) {
		return fmt.Errorf("line %d is over the limit of %d MiB", number, MaxBody>>20)
	}
	return lines.Err()
}

// scanLines is bufio.ScanLines, for which a carriage return alone ends a line too.
func scanLines(data []byte, atEOF bool) (int, []byte, error) {
	if end := bytes.IndexByte(data, '\r'); end >= 0 && end+1 < len(data) && data[end+1] != '\n' && bytes.IndexByte(data[:end], '\n') < 0 {
		return end + 1, data[:end], nil
	}
	return bufio.ScanLines(data, atEOF)
}

func parseLine(line string) (*Request, error) {
	if !utf8.ValidString(line) || strings.ContainsRune(line, 0) {
		return nil, errors.New("this is not UTF-8 text; unpack the file, or save it as UTF-8")
	}
	if len(line) > 2 && line[0] == '"' && line[len(line)-1] == '"' {
		line = strings.ReplaceAll(line[1:len(line)-1], `""`, `"`)
	}
	parts := listLine.FindStringSubmatch(line)
	if parts == nil {
		return nil, errors.New("want a method and a path, such as GET /orders/7, with any space in the path written as %20")
	}
	if parts[3] != "" && !jsontext.Value(parts[3]).IsValid(asWritten) {
		return nil, errors.New("the body after the path is not valid JSON")
	}
	return newRequest(cmp.Or(parts[1], http.MethodGet), parts[2], "application/json", parts[3])
}

// unsent is what a browser escapes before it sends a URL.
var unsent = regexp.MustCompile(`[^!-~]+|["<>]`)

func newRequest(method, target, contentType, body string) (*Request, error) {
	target, _, _ = strings.Cut(target, "#")
	u, err := url.ParseRequestURI(unsent.ReplaceAllStringFunc(target, url.PathEscape))
	if err != nil {
		return nil, errors.New("the URL is malformed; a percent sign is written as %25")
	}
	u.Path = cmp.Or(u.Path, "/")
	request := &Request{Method: strings.ToUpper(method), URL: u, Header: http.Header{"Accept-Encoding": {"gzip"}, "User-Agent": {"chirograph"}}}
	if body != "" {
		request.Body = []byte(body)
		if contentType != "" {
			request.Header.Set("Content-Type", contentType)
		}
	}
	return request, nil
}
