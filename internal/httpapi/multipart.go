package httpapi

import (
	"bytes"
	"errors"
	"io"
	"mime"
	"mime/multipart"
	"mime/quotedprintable"
	"net/http"
	"slices"
	"strings"

	"chirograph/api"
	"chirograph/internal/service"
)

// maxFormFields leaves room for two full lists of clause patterns.
const maxFormFields = 2*service.MaxListLength + 100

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

// readFields returns a form's fields, whose values are parts of its body.
// Empty fields without a file name, which a browser sends for what was left blank, are skipped.
func readFields(body []byte, boundary string) (fields []field, err error) {
	form := &formReader{body: body}
	parts := multipart.NewReader(form, boundary)
	for range maxFormFields + 1 {
		part, err := parts.NextRawPart()
		// The library also gives io.EOF for a form that ends within a field's headers.
		if err == io.EOF && bytes.Contains(body, []byte("--"+boundary+"--")) {
			return fields, nil
		} else if err != nil {
			return nil, brokenForm(err)
		}
		f := field{name: strings.TrimSuffix(part.FormName(), "[]"), fileName: part.FileName()}
		if strings.EqualFold(part.Header.Get("Content-Transfer-Encoding"), "base64") {
			return nil, api.Errorf(api.InvalidArgs, "%.100q has the Content-Transfer-Encoding base64. Send its bytes as they are.", f.name)
		}
		if f.value, err = form.value(part, boundary); err != nil {
			return nil, brokenForm(err)
		}
		if len(f.value) > 0 || f.fileName != "" {
			fields = append(fields, f)
		}
	}
	return nil, api.Errorf(api.LimitExceeded, "A form may hold at most %d fields.", maxFormFields)
}

// formReader gives the library one line at a time. It then stands at a field's value once the headers
// have been read, and can skip most of it, which the library would search and copy slowly.
type formReader struct {
	body []byte
	at   int
}

func (r *formReader) Read(p []byte) (int, error) {
	if r.at == len(r.body) {
		return 0, io.EOF
	}
	line := r.body[r.at:min(len(r.body), r.at+len(p))]
	if end := bytes.IndexByte(line, '\n'); end >= 0 {
		line = line[:end+1]
	}
	r.at += len(line)
	return copy(p, line), nil
}

// value gives that of the part that has just begun. Where it ends is still for the library to say.
func (r *formReader) value(part *multipart.Part, boundary string) ([]byte, error) {
	start := r.at
	skipped := max(0, bytes.Index(r.body[start:], []byte("--"+boundary))-len("\r\n"))
	r.at += skipped
	rest, err := io.Copy(io.Discard, part)
	value := slices.Clip(r.body[start:][:skipped+int(rest)])
	if err != nil || !strings.EqualFold(part.Header.Get("Content-Transfer-Encoding"), "quoted-printable") {
		return value, err
	}
	// Decoding never lengthens, so the body has the room.
	decoded := bytes.NewBuffer(value[:0])
	_, err = io.Copy(struct{ io.Writer }{decoded}, quotedprintable.NewReader(bytes.NewReader(value)))
	return decoded.Bytes(), err
}

func brokenForm(cause error) error {
	if errors.Is(cause, io.EOF) || errors.Is(cause, io.ErrUnexpectedEOF) {
		return api.Errorf(api.InvalidArgs, "The multipart form ends before its closing boundary.")
	}
	return api.Errorf(api.InvalidArgs, "The multipart form is broken: %.200v.", cause)
}
