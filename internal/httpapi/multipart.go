package httpapi

import (
	"bufio"
	"bytes"
	"mime"
	"mime/multipart"
	"net/http"
	"net/textproto"
	"strings"

	"chirograph/api"
	"chirograph/internal/service"
)

const (
	// maxFormFields leaves room for two full lists of clause patterns.
	maxFormFields       = 2*service.MaxListLength + 100
	maxFieldHeaderBytes = 16 << 10
)

var errFormCutShort = api.Errorf(api.InvalidArgs, "The multipart form ends before its closing boundary.")

// field is one part of a form.
type field struct {
	name, fileName string
	value          []byte
}

// declaredBoundary returns the boundary of a request whose Content-Type says that it is a form, or "".
func declaredBoundary(r *http.Request) string {
	const formType = "multipart/form-data"
	contentType := r.Header.Get("Content-Type")
	if len(contentType) < len(formType) || !strings.EqualFold(contentType[:len(formType)], formType) {
		return ""
	}
	_, parameters, _ := mime.ParseMediaType(contentType)
	return parameters["boundary"]
}

// formBoundary reports whether a body is a form. JSON is JSON whatever its Content-Type says.
func formBoundary(r *http.Request, body []byte) (string, bool) {
	boundary := declaredBoundary(r)
	return boundary, boundary != "" && bytes.Contains(body, []byte("--"+boundary))
}

// refuseForm is for the routes that take none, and needs only the beginning of the body.
func refuseForm(r *http.Request, body []byte) error {
	if _, isForm := formBoundary(r, body); isForm {
		return api.Errorf(api.InvalidArgs, "This route takes no form. Send the JSON itself as the body: with curl, --data-binary @FILE in place of -F.")
	}
	return nil
}

// readFields cuts a form's values out of its body. multipart.Reader would need room for a copy of
// each file, and a tenth of the time that a long Markdown pair takes.
// Empty fields without a file name, which a browser sends for what was left blank, are skipped.
func readFields(body []byte, boundary string) ([]field, error) {
	start, rest, closed, found := nextDelimiter(body, "--"+boundary)
	if !found {
		return nil, errFormCutShort
	}
	// The first delimiter shows how the form's lines end.
	lineEnd := "\n"
	if bytes.HasSuffix(body[start:len(body)-len(rest)], []byte("\r\n")) {
		lineEnd = "\r\n"
	}
	var fields []field
	headers := bufio.NewReader(nil)
	for count := 0; !closed; count++ {
		if count == maxFormFields {
			return nil, api.Errorf(api.LimitExceeded, "A form may hold at most %d fields.", maxFormFields)
		}
		part := rest
		if start, rest, closed, found = nextDelimiter(part, lineEnd+"--"+boundary); !found {
			return nil, errFormCutShort
		}
		f, err := readField(headers, part[:start+len(lineEnd)], len(lineEnd))
		if err != nil {
			return nil, err
		}
		if len(f.value) > 0 || f.fileName != "" {
			fields = append(fields, f)
		}
	}
	return fields, nil
}

// nextDelimiter finds the first delimiter that ends its line, and says whether it closes the form.
func nextDelimiter(text []byte, delimiter string) (start int, rest []byte, closes, found bool) {
	for from := 0; ; from = start + len(delimiter) {
		at := bytes.Index(text[from:], []byte(delimiter))
		if at < 0 {
			return 0, nil, false, false
		}
		start = from + at
		rest, closes = bytes.CutPrefix(text[start+len(delimiter):], []byte("--"))
		rest, found = bytes.CutPrefix(bytes.TrimLeft(rest, " \t\r"), []byte("\n"))
		if found || closes && len(rest) == 0 {
			return start, rest, closes, true
		}
	}
}

// readField reads a part's headers. The last trailing bytes of the part belong to the next delimiter.
func readField(buffer *bufio.Reader, part []byte, trailing int) (field, error) {
	head := part[:min(len(part), maxFieldHeaderBytes)]
	source := bytes.NewReader(head)
	buffer.Reset(source)
	header, err := textproto.NewReader(buffer).ReadMIMEHeader()
	if err != nil {
		return field{}, api.Errorf(api.InvalidArgs, "The multipart form is broken: a field's headers cannot be read: %.200v.", err)
	}
	named := multipart.Part{Header: header}
	f := field{name: strings.TrimSuffix(named.FormName(), "[]"), fileName: named.FileName()}
	if encoding := header.Get("Content-Transfer-Encoding"); strings.EqualFold(encoding, "base64") || strings.EqualFold(encoding, "quoted-printable") {
		return f, api.Errorf(api.InvalidArgs, "%.100q has the Content-Transfer-Encoding %s. Send its bytes as they are.", f.name, encoding)
	}
	start := len(head) - source.Len() - buffer.Buffered()
	end := max(start, len(part)-trailing)
	f.value = part[start:end:end]
	return f, nil
}
