package httpapi

import (
	"bytes"
	"errors"
	"io"
	"mime"
	"mime/multipart"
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

// readFields returns a form's fields, which take as much memory again as its body.
// Empty fields without a file name, which a browser sends for what was left blank, are skipped.
func readFields(body []byte, boundary string) (fields []field, err error) {
	parts := multipart.NewReader(bytes.NewReader(body), boundary)
	values := bytes.NewBuffer(make([]byte, 0, len(body)+bytes.MinRead))
	for range maxFormFields + 1 {
		part, err := parts.NextPart()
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
		start := values.Len()
		if _, err := values.ReadFrom(part); err != nil {
			return nil, brokenForm(err)
		}
		if f.value = slices.Clip(values.Bytes()[start:]); len(f.value) > 0 || f.fileName != "" {
			fields = append(fields, f)
		}
	}
	return nil, api.Errorf(api.LimitExceeded, "A form may hold at most %d fields.", maxFormFields)
}

func brokenForm(cause error) error {
	if errors.Is(cause, io.EOF) || errors.Is(cause, io.ErrUnexpectedEOF) {
		return api.Errorf(api.InvalidArgs, "The multipart form ends before its closing boundary.")
	}
	return api.Errorf(api.InvalidArgs, "The multipart form is broken: %.200v.", cause)
}
