package httpapi

import (
	"bytes"
	"reflect"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"chirograph/api"
	"chirograph/internal/service"
)

var bareFileName = regexp.MustCompile(`(?i)^[^\n]{1,255}\.(docx?|pdf|md|txt|json)$`)

func decodeForm(body []byte, boundary string) (api.DocumentsRequest, error) {
	var request api.DocumentsRequest
	fields, err := readFields(body, boundary)
	if err != nil {
		return request, err
	}
	seen := make(map[string]bool)
	// An upload has nowhere to name its encoding, so that has a field of its own.
	sides := map[string]**api.Source{"base_encoding": &request.Base, "candidate_encoding": &request.Candidate}
	var encodings []field
	for _, f := range fields {
		if sides[f.name] != nil {
			encodings = append(encodings, f)
			continue
		}
		if f.name == "format" {
			return request, api.Errorf(api.InvalidArgs, "format belongs in the query, as in ?format=text.")
		} else if !slices.Contains(service.DocumentArguments, f.name) {
			return request, api.Errorf(api.InvalidArgs, "%.100q is not an argument; use %s.", f.name, strings.Join(service.DocumentArguments, ", "))
		}
		argument := service.Argument(&request, f.name)
		if seen[f.name] && argument.Kind() != reflect.Slice {
			return request, api.Errorf(api.InvalidArgs, "%s is given twice.", f.name)
		}
		seen[f.name] = true
		if err := f.set(argument); err != nil {
			return request, err
		}
	}
	for _, f := range encodings {
		if side := *sides[f.name]; side != nil && len(f.value) > 0 {
			side.Encoding = string(f.value)
		}
	}
	return request, nil
}

// set reads a field by the type of its argument, so that each argument of the JSON is one of the form too.
func (f field) set(argument reflect.Value) (err error) {
	switch target := argument.Addr().Interface().(type) {
	case **api.Source:
		*target, err = f.source()
	case **api.Negotiation:
		*target, err = &api.Negotiation{JSON: f.value, Name: f.fileName}, f.checkUploaded()
	case *bool:
		*target, err = f.flag()
	case *[]string:
		var more []string
		more, err = f.list()
		*target = append(*target, more...)
	case *int:
		if *target, err = strconv.Atoi(string(f.value)); err != nil || *target < 1 {
			err = api.Errorf(api.InvalidArgs, "%s must be a whole number, 1 or more.", f.name)
		}
	default:
		argument.SetString(string(f.value))
	}
	return err
}

// source takes a file for content, and any other field for a source in JSON or else for text.
func (f field) source() (*api.Source, error) {
	switch {
	case f.fileName != "":
		return &api.Source{Content: f.value, Name: f.fileName}, nil
	case bytes.HasPrefix(f.value, []byte(`{"`)):
		return service.DecodeSource(f.name, f.value)
	}
	return &api.Source{Text: f.value}, f.checkUploaded()
}

// checkUploaded catches a forgotten @, which would have the files' names compared.
func (f field) checkUploaded() error {
	if f.fileName == "" && bareFileName.Match(f.value) {
		return api.Errorf(api.InvalidArgs, "%s holds a file's name, not the file. With curl, write -F %s=@FILE.", f.name, f.name)
	}
	return nil
}

func (f field) flag() (bool, error) {
	text := strings.ToLower(string(f.value))
	value, err := strconv.ParseBool(text)
	if err != nil && text != "on" {
		return false, api.Errorf(api.InvalidArgs, "%s must be true or false.", f.name)
	}
	return value || text == "on", nil
}

// list takes a JSON array for several strings, and anything else for one.
func (f field) list() ([]string, error) {
	var several []string
	switch err := service.DecodeArguments(f.value, &several); {
	case err == nil && several != nil:
		return several, nil
	case err != nil && service.Failure(err).Code == api.LimitExceeded:
		return nil, api.Errorf(api.LimitExceeded, "%s may hold at most %d strings.", f.name, service.MaxListLength)
	}
	return []string{string(f.value)}, nil
}
