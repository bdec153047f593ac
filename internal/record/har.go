package record

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"net/url"
	"regexp"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
)

// harEntry leaves out a request's headers and cookies, which were meant for another host.
type harEntry struct {
	Request struct {
		Method   string `json:"method"`
		URL      string `json:"url"`
		PostData struct {
			MimeType string `json:"mimeType"`
			Text     string `json:"text"`
			Params   []struct {
				Name  string `json:"name"`
				Value string `json:"value"`
			} `json:"params"`
		} `json:"postData"`
	} `json:"request"`
}

var (
	errNotHAR = errors.New("this is JSON, but no HAR file: it has no list at log.entries")
	// A browser also lists what it got without HTTP, from data:, blob:, ws: and its extensions.
	otherScheme = regexp.MustCompile(`^[a-z][a-z0-9+-]*:`)
	httpTarget  = regexp.MustCompile(`^(?i:/|https?://)`)
)

// readHAR holds one entry at a time, since a browser saves every answer's body too.
func readHAR(text io.Reader, yield func(*Request) bool) error {
	decoder := jsontext.NewDecoder(text, asWritten)
	if err := enterEntries(decoder); err != nil {
		return explainHAR(decoder, err)
	}
	for number := int64(1); decoder.PeekKind() != ']'; number++ {
		var entry harEntry
		if err := json.UnmarshalDecode(decoder, &entry); err != nil {
			return fmt.Errorf("entry %d: %w", number, explainHAR(decoder, err))
		}
		r := entry.Request
		if r.Method == "" || r.URL == "" {
			return fmt.Errorf("entry %d has no request with a method and a URL", number)
		}
		if r.Method, r.URL = strings.TrimSpace(r.Method), strings.TrimSpace(r.URL); !httpTarget.MatchString(r.URL) {
			if otherScheme.MatchString(r.URL) {
				continue
			}
			return fmt.Errorf("entry %d: the URL must begin with http://, https:// or /", number)
		}
		form := url.Values{}
		if strings.HasPrefix(r.PostData.MimeType, "application/x-www-form-urlencoded") {
			for _, field := range r.PostData.Params {
				form.Add(field.Name, field.Value)
			}
		}
		request, err := newRequest(r.Method, r.URL, r.PostData.MimeType, cmp.Or(r.PostData.Text, form.Encode()))
		if err != nil {
			return fmt.Errorf("entry %d: %w", number, err)
		}
		if request.Number = number; !yield(request) {
			return nil
		}
	}
	for decoder.StackDepth() > 0 {
		if _, err := decoder.ReadToken(); err != nil {
			return explainHAR(decoder, err)
		}
	}
	if _, err := decoder.ReadToken(); err != io.EOF {
		return errors.New("more follows the end of the HAR file; replay each file by itself")
	}
	return nil
}

// enterEntries reads up to the first entry.
func enterEntries(decoder *jsontext.Decoder) error {
	for {
		token, err := decoder.ReadToken()
		switch {
		case err != nil:
			return err
		case decoder.StackDepth() == 0:
			return errNotHAR
		case token.Kind() == '[' && decoder.StackPointer() == "/log/entries":
			return nil
		}
	}
}

func explainHAR(decoder *jsontext.Decoder, err error) error {
	if errors.Is(err, io.ErrUnexpectedEOF) {
		return errors.New("the HAR file is cut short; save it again")
	}
	if syntax, ok := errors.AsType[*jsontext.SyntacticError](err); ok {
		return fmt.Errorf("the HAR file is not valid JSON at byte %d", syntax.ByteOffset)
	}
	if _, ok := errors.AsType[*json.SemanticError](err); ok {
		return fmt.Errorf("the value at %s has the wrong type for a HAR file", decoder.StackPointer())
	}
	return err
}
