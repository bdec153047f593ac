package service

import (
	"bytes"
	"context"
	"encoding/base64"
	jsonv1 "encoding/json"
	"reflect"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"chirograph/api"
	"chirograph/internal/charset"
	"chirograph/internal/memory"
)

// DocumentArguments are the names that a request to compare documents may hold.
var DocumentArguments = ArgumentNames(reflect.TypeFor[api.DocumentsRequest]())

// longestAuthor is the most that Word keeps of a name.
const longestAuthor = 255

var formatNames = map[string]api.Format{
	"":         "",
	"docx":     api.FormatDOCX,
	"pdf":      api.FormatPDF,
	"md":       api.FormatMarkdown,
	"markdown": api.FormatMarkdown,
	"txt":      api.FormatText,
	"text":     api.FormatText,
}

var argumentReaders = json.JoinUnmarshalers(
	readerOf('0', readCount),
	readerOf('[', readStrings),
	readerOf('"', readBase64),
	readerOf('"', func(value jsontext.Value) (api.Text, error) { return unquote(value) }),
	// A negotiation's state may come as a string of JSON.
	readerOf('"', func(value jsontext.Value) (jsonv1.RawMessage, error) { return unquote(value) }),
	readerOf('n', func(jsontext.Value) (jsonv1.RawMessage, error) { return nil, nil }),
	readerOf('"', func(value jsontext.Value) (api.Source, error) {
		path, err := unquote(value)
		return api.Source{Path: string(path)}, err
	}),
)

// DecodeDocuments reads a request to compare documents from JSON in UTF-8.
func DecodeDocuments(ctx context.Context, data []byte) (request api.DocumentsRequest, err error) {
	err = decodeWithFiles(ctx, data, &request)
	return request, err
}

// decodeWithFiles reserves room for the files among the arguments.
func decodeWithFiles(ctx context.Context, data []byte, request any) error {
	if err := memory.From(ctx).Grow(ctx, decodingCost*int64(len(data))); err != nil {
		return err
	}
	return DecodeArguments(data, request)
}

// DecodeSource reads one side of a request, the named argument, from JSON.
func DecodeSource(name string, data []byte) (*api.Source, error) {
	source := new(api.Source)
	return source, about(name, DecodeArguments(data, source))
}

// readBase64 takes it as tools write it: in either alphabet, with or without padding, wrapped in lines, or as a data: URL.
func readBase64(value jsontext.Value) (_ []byte, err error) {
	text := value[1 : len(value)-1]
	if bytes.IndexByte(text, '\\') >= 0 {
		if text, err = unquote(value); err != nil {
			return nil, err
		}
	}
	if bytes.HasPrefix(text, []byte("data:")) {
		if _, payload, ok := bytes.Cut(text, []byte(";base64,")); ok {
			text = payload
		}
	}
	alphabet := base64.RawStdEncoding
	if bytes.IndexByte(text, '-') >= 0 || bytes.IndexByte(text, '_') >= 0 {
		alphabet = base64.RawURLEncoding
	}
	decoded, err := alphabet.AppendDecode([]byte{}, bytes.TrimRight(text, "=\r\n"))
	if err != nil {
		return nil, mistake("is not valid base64; send plain text as content_text")
	}
	return decoded, nil
}

// validate checks what holds for a request however it arrived.
func validate(request api.DocumentsRequest) error {
	negotiation := request.Negotiation
	switch {
	case request.Base == nil && negotiation == nil:
		return api.Errorf(api.InvalidArgs, "base is missing. Give the agreed document as base, or the state of a negotiation as negotiation.")
	case request.Base != nil && negotiation != nil:
		return api.Errorf(api.InvalidArgs, "negotiation replaces base. Give only one of them.")
	case request.Candidate == nil:
		return api.Errorf(api.InvalidArgs, "candidate is missing. Give the document that is to be signed.")
	case negotiation != nil && (negotiation.Path != "") == (negotiation.JSON != nil):
		return api.Errorf(api.InvalidArgs, "negotiation needs exactly one of path and content_json.")
	case request.RequireSignoffs && negotiation == nil:
		return api.Errorf(api.InvalidArgs, "require_signoffs needs a negotiation, where sign-offs are recorded.")
	case len(request.OCRLanguages) > 0 && !request.OCR:
		return api.Errorf(api.InvalidArgs, "ocr_languages needs ocr.")
	case !slices.Contains([]api.Detail{"", api.DetailFull, api.DetailEdits}, request.Detail):
		return api.Errorf(api.InvalidArgs, `detail must be "full" or "edits", not %.40q.`, request.Detail)
	case max(len(request.OnlyClauses), len(request.IgnoreClauses)) > MaxListLength:
		return api.Errorf(api.LimitExceeded, "only_clauses and ignore_clauses may each hold at most %d patterns.", MaxListLength)
	case utf8.RuneCountInString(request.Author) > longestAuthor || strings.ContainsFunc(request.Author, unicode.IsControl):
		return api.Errorf(api.InvalidArgs, "author must be a name on one line, of at most %d characters.", longestAuthor)
	case len(request.Accept) > MaxListLength:
		return api.Errorf(api.LimitExceeded, "accept may hold at most %d ids.", MaxListLength)
	}
	if err := validateSource("base", request.Base); err != nil {
		return err
	}
	return validateSource("candidate", request.Candidate)
}

func validateSource(role string, source *api.Source) error {
	if source == nil {
		return nil
	}
	given := 0
	for _, isGiven := range []bool{source.Path != "", source.Content != nil, source.Text != nil} {
		if isGiven {
			given++
		}
	}
	if given != 1 {
		return api.Errorf(api.InvalidArgs, "%s needs exactly one of path, content_base64 and content_text.", role)
	}
	if _, known := formatNames[source.Format]; !known {
		return api.Errorf(api.InvalidArgs, "%s.format must be docx, pdf, md or txt, not %.40q.", role, source.Format)
	}
	if source.Encoding != "" && source.Text != nil {
		return api.Errorf(api.InvalidArgs, "%s.encoding is for a file, but content_text is always Unicode.", role)
	}
	if _, err := charset.Decode(nil, source.Encoding); err != nil {
		return api.Errorf(api.InvalidArgs, "%s.encoding must be a name such as windows-1252, macintosh or gb18030, not %.40q.", role, source.Encoding)
	}
	return nil
}
