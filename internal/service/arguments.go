package service

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"math"
	"reflect"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"chirograph/api"
)

// MaxListLength bounds every list of strings. Each clause pattern, for one, is tried on every title.
const MaxListLength = 1000

var (
	asArguments = json.JoinOptions(json.RejectUnknownMembers(true), jsontext.AllowDuplicateNames(true), json.WithUnmarshalers(argumentReaders))
	// asWritten is for an envelope, whose contents are judged by whoever reads them.
	asWritten = json.JoinOptions(jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true))
)

// DecodeArguments reads a JSON object into a struct, whose tags name the arguments. Null counts
// as absent, an int is at least 1, and a []byte is base64. A failure names the argument.
func DecodeArguments(data []byte, into any) error { return decode(data, into, asArguments) }

// DecodeEnvelope is DecodeArguments for a struct of Spans. It passes over members that the struct lacks.
func DecodeEnvelope(data []byte, into any) error { return decode(data, into, asWritten) }

// Span is where a value stands in a JSON text, which spares a long one a copy. It is empty for an absent value.
type Span struct{ Start, End int }

// UnmarshalJSONFrom implements json.UnmarshalerFrom.
func (s *Span) UnmarshalJSONFrom(d *jsontext.Decoder) error {
	value, err := d.ReadValue()
	if end := int(d.InputOffset()); err == nil {
		*s = Span{end - len(value), end}
	}
	return err
}

// In returns the value as written, or nil if it is absent.
func (s Span) In(data []byte) []byte {
	if s.Start == s.End {
		return nil
	}
	return data[s.Start:s.End:s.End]
}

// GivenIn is In, but takes null for absent.
func (s Span) GivenIn(data []byte) []byte {
	if string(s.In(data)) == "null" {
		return nil
	}
	return s.In(data)
}

// argumentError says what is wrong with an argument, in words that follow its name.
type argumentError struct {
	code  api.Code
	words string
}

func (e *argumentError) Error() string { return e.words }

func mistake(words string) error { return &argumentError{api.InvalidArgs, words} }

func decode(data []byte, into any, options json.Options) error {
	err := json.Unmarshal(data, into, options)
	if err == nil {
		return nil
	}
	// Bad syntax is the better thing to report, wherever it is.
	if syntax, ok := errors.AsType[*jsontext.SyntacticError](json.Unmarshal(data, new(Span), options)); ok {
		return syntaxFailure(data, syntax)
	}
	wrong, ok := errors.AsType[*json.SemanticError](err)
	if !ok {
		return err
	}
	name := "The request"
	if wrong.JSONPointer != "" {
		name = fmt.Sprintf("%.100s", strings.Join(slices.Collect(wrong.JSONPointer.Tokens()), "."))
	}
	if own, ok := errors.AsType[*argumentError](err); ok {
		return api.Errorf(own.code, "%s %s.", name, own.words)
	}
	if !errors.Is(err, json.ErrUnknownName) {
		return api.Errorf(api.InvalidArgs, "%s must be %s, not %s.", name, kindNames[kindOf(wrong.GoType)], kindNames[wrong.JSONKind])
	}
	if known := ArgumentNames(wrong.GoType); known != nil {
		return api.Errorf(api.InvalidArgs, "%s is not an argument; use %s.", name, strings.Join(known, ", "))
	}
	return api.Errorf(api.InvalidArgs, "%s is not an argument; there are none.", name)
}

func syntaxFailure(data []byte, syntax *jsontext.SyntacticError) error {
	before, problem := data[:min(int(syntax.ByteOffset), len(data))], syntax.Err.Error()
	switch {
	case errors.Is(syntax, io.ErrUnexpectedEOF):
		before, problem = data, "it ends too soon"
	case strings.Contains(problem, "max depth"): // jsontext does not export this error
		return api.Errorf(api.LimitExceeded, "The JSON is nested deeper than the limit of 10,000 levels.")
	}
	line := bytes.Count(before, []byte("\n")) + 1
	column := utf8.RuneCount(before[bytes.LastIndexByte(before, '\n')+1:]) + 1
	return api.Errorf(api.InvalidArgs, "Invalid JSON at line %d, column %d: %s.", line, column, problem)
}

var kindNames = map[jsontext.Kind]string{
	'n': "null", 't': "true or false", 'f': "true or false", '0': "a number", '"': "a string", '[': "an array", '{': "an object",
}

// kindOf returns the kind of JSON value that a Go type is read from.
func kindOf(t reflect.Type) jsontext.Kind {
	switch kind := t.Kind(); {
	case kind == reflect.Bool:
		return 't'
	case kind == reflect.String, kind == reflect.Slice && t.Elem().Kind() == reflect.Uint8:
		return '"'
	case kind == reflect.Slice, kind == reflect.Array:
		return '['
	case kind == reflect.Struct, kind == reflect.Map:
		return '{'
	}
	return '0'
}

// ArgumentNames returns the names that the tags of a struct give.
func ArgumentNames(t reflect.Type) (names []string) {
	for _, field := range reflect.VisibleFields(t) {
		if name := argumentName(field); name != "" && name != "-" {
			names = append(names, name)
		}
	}
	return names
}

// Argument returns the field of a request that holds the named argument, which must be one of DocumentArguments.
func Argument(request *api.DocumentsRequest, name string) reflect.Value {
	fields := reflect.VisibleFields(reflect.TypeFor[api.DocumentsRequest]())
	at := slices.IndexFunc(fields, func(field reflect.StructField) bool { return argumentName(field) == name })
	return reflect.ValueOf(request).Elem().FieldByIndex(fields[at].Index)
}

func argumentName(field reflect.StructField) string {
	name, _, _ := strings.Cut(field.Tag.Get("json"), ",")
	return name
}

// readerOf reads a T from JSON values of one kind, and leaves the rest to the library.
func readerOf[T any](kind jsontext.Kind, read func(jsontext.Value) (T, error)) *json.Unmarshalers {
	return json.UnmarshalFromFunc(func(d *jsontext.Decoder, into *T) error {
		if d.PeekKind() != kind {
			return errors.ErrUnsupported
		}
		value, err := d.ReadValue()
		if err == nil {
			*into, err = read(value)
		}
		return err
	})
}

// unquote fails on what is not Unicode, since mending it could make two texts alike.
func unquote(value jsontext.Value) ([]byte, error) {
	return jsontext.AppendUnquote(make([]byte, 0, len(value)), value)
}

// readCount takes 5.0 for 5, as some clients write it.
func readCount(value jsontext.Value) (int, error) {
	var n float64
	if err := json.Unmarshal(value, &n); err != nil || n < 1 || n != math.Trunc(n) {
		return 0, mistake("must be a whole number, 1 or more")
	}
	return int(min(n, math.MaxInt32)), nil
}

// readStrings stops at the limit, since a string takes several times the memory of its JSON.
func readStrings(value jsontext.Value) ([]string, error) {
	d, list := jsontext.NewDecoder(bytes.NewBuffer(value)), []string{}
	for _, err := d.ReadToken(); err == nil && d.PeekKind() != ']'; {
		var item jsontext.Token
		if item, err = d.ReadToken(); item.Kind() != '"' {
			return nil, mistake("must hold only strings")
		}
		if list = append(list, item.String()); len(list) > MaxListLength {
			return nil, &argumentError{api.LimitExceeded, fmt.Sprintf("may hold at most %d strings", MaxListLength)}
		}
	}
	return list, nil
}
