package service

import (
	"context"
	"slices"

	"chirograph/api"
	"chirograph/internal/jsonargs"
	"chirograph/internal/memory"
)

// DocumentArguments are the names that a request to compare documents may hold.
var DocumentArguments = []string{
	"base", "negotiation", "candidate", "require_signoffs", "strict", "strict_cosmetic",
	"only_clauses", "ignore_clauses", "detail", "max_differences", "include_human_report",
}

// MaxClausePatterns bounds each list of clause patterns, which is tried on every title.
const MaxClausePatterns = 1000

var formatNames = map[string]api.Format{
	"":         "",
	"docx":     api.FormatDOCX,
	"pdf":      api.FormatPDF,
	"md":       api.FormatMarkdown,
	"markdown": api.FormatMarkdown,
	"txt":      api.FormatText,
	"text":     api.FormatText,
}

// DecodeDocuments reads a request to compare documents from JSON in UTF-8. The result may share data.
func DecodeDocuments(ctx context.Context, data []byte) (api.DocumentsRequest, error) {
	var request api.DocumentsRequest
	if err := memory.From(ctx).Grow(ctx, decodingCost*int64(len(data))); err != nil {
		return request, err
	}
	d := jsonargs.NewDecoder(data)
	for name := range d.Arguments() {
		decodeDocumentArgument(d, name, &request)
	}
	return request, d.Finish()
}

func decodeDocumentArgument(d *jsonargs.Decoder, name string, request *api.DocumentsRequest) {
	switch name {
	case "base":
		request.Base = decodeSource(d)
	case "candidate":
		request.Candidate = decodeSource(d)
	case "negotiation":
		request.Negotiation = decodeNegotiation(d)
	case "require_signoffs":
		request.RequireSignoffs = d.Bool()
	case "strict":
		request.Strict = d.Bool()
	case "strict_cosmetic":
		request.StrictCosmetic = d.Bool()
	case "only_clauses":
		request.OnlyClauses = d.Strings(MaxClausePatterns)
	case "ignore_clauses":
		request.IgnoreClauses = d.Strings(MaxClausePatterns)
	case "detail":
		request.Detail = api.Detail(d.Text())
	case "max_differences":
		request.MaxDifferences = d.Count()
	case "include_human_report":
		request.IncludeHumanReport = d.Bool()
	default:
		d.Unknown(DocumentArguments...)
	}
}

// DecodeSource reads one side of a request, the named argument, from JSON.
func DecodeSource(name string, data []byte) (*api.Source, error) {
	d := jsonargs.NewDecoder(data)
	source := decodeSource(d)
	return source, about(name, d.Finish())
}

func decodeSource(d *jsonargs.Decoder) *api.Source {
	if d.Kind() == jsonargs.String {
		d.Fail(`must be an object, such as {"path": "…"}, {"content_text": "…"} or {"content_base64": "…"}`)
	}
	source := new(api.Source)
	for name := range d.Arguments() {
		switch name {
		case "path":
			source.Path = string(d.Text())
		case "content_base64":
			source.Content = d.Base64()
		case "content_text":
			source.Text = d.Text()
		case "format":
			source.Format = string(d.Text())
		default:
			d.Unknown("path", "content_base64", "content_text", "format")
		}
	}
	return source
}

func decodeNegotiation(d *jsonargs.Decoder) *api.Negotiation {
	negotiation := new(api.Negotiation)
	for name := range d.Arguments() {
		switch {
		case name == "path":
			negotiation.Path = string(d.Text())
		case name == "content_json" && d.Kind() == jsonargs.String:
			negotiation.JSON = d.Text()
		case name == "content_json":
			negotiation.JSON = d.Raw()
		default:
			d.Unknown("path", "content_json")
		}
	}
	return negotiation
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
	case !slices.Contains([]api.Detail{"", api.DetailFull, api.DetailEdits}, request.Detail):
		return api.Errorf(api.InvalidArgs, `detail must be "full" or "edits", not %.40q.`, request.Detail)
	case max(len(request.OnlyClauses), len(request.IgnoreClauses)) > MaxClausePatterns:
		return api.Errorf(api.LimitExceeded, "only_clauses and ignore_clauses may each hold at most %d patterns.", MaxClausePatterns)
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
	return nil
}
