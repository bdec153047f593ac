package httpapi

import (
	"bytes"
	"regexp"
	"strconv"
	"strings"

	"chirograph/api"
	"chirograph/internal/jsonargs"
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
	for _, f := range fields {
		if seen[f.name] && !strings.HasSuffix(f.name, "_clauses") {
			return request, api.Errorf(api.InvalidArgs, "%s is given twice.", f.name)
		}
		seen[f.name] = true
		if err := f.apply(&request); err != nil {
			return request, err
		}
	}
	return request, nil
}

func (f field) apply(request *api.DocumentsRequest) (err error) {
	switch f.name {
	case "base":
		request.Base, err = f.source()
	case "candidate":
		request.Candidate, err = f.source()
	case "negotiation":
		request.Negotiation, err = &api.Negotiation{JSON: f.value, Name: f.fileName}, f.checkUploaded()
	case "require_signoffs":
		request.RequireSignoffs, err = f.flag()
	case "strict":
		request.Strict, err = f.flag()
	case "strict_cosmetic":
		request.StrictCosmetic, err = f.flag()
	case "include_human_report":
		request.IncludeHumanReport, err = f.flag()
	case "only_clauses":
		request.OnlyClauses = append(request.OnlyClauses, f.patterns()...)
	case "ignore_clauses":
		request.IgnoreClauses = append(request.IgnoreClauses, f.patterns()...)
	case "detail":
		request.Detail = api.Detail(f.value)
	case "max_differences":
		if request.MaxDifferences, err = strconv.Atoi(string(f.value)); err != nil || request.MaxDifferences < 1 {
			err = api.Errorf(api.InvalidArgs, "max_differences must be a whole number, 1 or more.")
		}
	case "format":
		err = api.Errorf(api.InvalidArgs, "format belongs in the query, as in ?format=text.")
	default:
		err = api.Errorf(api.InvalidArgs, "%.100q is not an argument; use %s.", f.name, strings.Join(service.DocumentArguments, ", "))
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

// patterns takes a JSON array for several patterns, and anything else for one.
func (f field) patterns() []string {
	d := jsonargs.NewDecoder(f.value)
	if patterns := d.Strings(maxFormFields); d.Finish() == nil {
		return patterns
	}
	return []string{string(f.value)}
}
