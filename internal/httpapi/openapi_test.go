package httpapi

import (
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/getkin/kin-openapi/openapi3"
	"github.com/getkin/kin-openapi/openapi3filter"
	"github.com/getkin/kin-openapi/routers"
	"github.com/go-chi/chi/v5"

	"chirograph"
	"chirograph/api"
	"chirograph/examples/contracts"
	"chirograph/internal/render"
	"chirograph/internal/service"
)

// loadSpecification also closes every object in it, so that a field that is not described fails.
func loadSpecification(t *testing.T) *openapi3.T {
	t.Helper()
	spec, err := openapi3.NewLoader().LoadFromData(chirograph.OpenAPI)
	if err == nil {
		err = spec.Validate(t.Context())
	}
	if err != nil {
		t.Fatal(err)
	}
	var closeObjects func(*openapi3.SchemaRef)
	closeObjects = func(ref *openapi3.SchemaRef) {
		if ref == nil {
			return
		}
		closeObjects(ref.Value.Items)
		for _, property := range ref.Value.Properties {
			ref.Value.AdditionalProperties.Has = new(false)
			closeObjects(property)
		}
	}
	for _, schema := range spec.Components.Schemas {
		closeObjects(schema)
	}
	return spec
}

func TestTheSpecificationListsEveryRouteCodeAndArgument(t *testing.T) {
	spec := loadSpecification(t)
	var served, specified []string
	s := &server{metrics: new(metrics)}
	_ = chi.Walk(s.router().(chi.Routes), func(method, route string, _ http.Handler, _ ...func(http.Handler) http.Handler) error {
		if method != http.MethodHead && route != "/assets/*" {
			served = append(served, method+" "+route)
		}
		return nil
	})
	for route, item := range spec.Paths.Map() {
		for method := range item.Operations() {
			specified = append(specified, method+" "+route)
		}
	}
	wantSame(t, served, specified)

	var codes []api.Code
	for _, code := range spec.Components.Schemas["Error"].Value.Properties["code"].Value.Enum {
		codes = append(codes, api.Code(code.(string)))
	}
	wantSame(t, slices.Collect(maps.Keys(statusOf)), codes)
	for name, more := range map[string][]string{"DocumentsRequest": nil, "DocumentsForm": {"base_encoding", "candidate_encoding"}} {
		wantSame(t, append(more, service.DocumentArguments...), slices.Collect(maps.Keys(spec.Components.Schemas[name].Value.Properties)))
	}
}

func wantSame[T ~string](t *testing.T, served, specified []T) {
	t.Helper()
	if a, b := slices.Sorted(slices.Values(served)), slices.Sorted(slices.Values(specified)); !slices.Equal(a, b) {
		t.Errorf("served:    %q\nspecified: %q", a, b)
	}
}

// conforms sends a request and holds its reply to the specification, and the request too if it succeeds.
func (f *fixture) conforms(spec *openapi3.T, status int, r *http.Request) {
	f.t.Helper()
	got := f.do(r).want(f.t, status, "")
	item := spec.Paths.Value(r.URL.Path)
	options := &openapi3filter.Options{IncludeResponseStatus: true, AuthenticationFunc: openapi3filter.NoopAuthenticationFunc}
	input := &openapi3filter.RequestValidationInput{
		Request: r,
		Route:   &routers.Route{Spec: spec, PathItem: item, Operation: item.GetOperation(r.Method)},
		Options: options,
	}
	if r.GetBody != nil {
		r.Body, _ = r.GetBody()
	}
	if err := openapi3filter.ValidateRequest(f.t.Context(), input); err != nil && status < 400 {
		f.t.Errorf("the request to %s: %.600v", r.URL, err)
	}
	err := openapi3filter.ValidateResponse(f.t.Context(), &openapi3filter.ResponseValidationInput{
		RequestValidationInput: input, Status: got.status, Header: got.header, Body: io.NopCloser(strings.NewReader(got.body)), Options: options,
	})
	if err != nil {
		f.t.Errorf("the reply from %s: %.600v", r.URL, err)
	}
}

func TestRealRequestsAndRepliesFitTheSpecification(t *testing.T) {
	for _, mediaType := range []string{"application/x-ndjson", "text/html", render.DOCX.ContentType()} {
		openapi3filter.RegisterBodyDecoder(mediaType, openapi3filter.FileBodyDecoder)
	}
	openapi3filter.RegisterBodyDecoder("application/sarif+json", openapi3filter.JSONBodyDecoder)
	spec, f := loadSpecification(t), start(t, func(s *setup) { s.MaxBodyBytes = 1 << 20 })
	post := func(status int, route, body string, headers ...string) {
		t.Helper()
		f.conforms(spec, status, f.request(http.MethodPost, route, strings.NewReader(body), headers...))
	}

	for route, item := range spec.Paths.Map() {
		if item.Get != nil {
			f.conforms(spec, 200, f.request(http.MethodGet, route, nil))
			continue
		}
		for mediaType, media := range item.Post.RequestBody.Value.Content {
			if text, ok := media.Example.(string); ok {
				post(200, route, text, "Content-Type", mediaType)
			} else if media.Example != nil {
				post(200, route, toJSON(media.Example))
			}
		}
		post(401, route, "{}", "Authorization", "")
		post(400, route, "{}", "Content-Encoding", "gzip")
		post(415, route, "{}", "Content-Encoding", "lzma")
	}

	const options = `{"ignore":["$..etag"],"maxDiffs":1,"rules":[{"path":"$.a","key":["id"]},{"path":"$.b","unordered":true},{"path":"$.c","align":true},` +
		`{"tolerance":0.1,"relativeTolerance":1e-9,"dates":true,"timeTolerance":2,"nullIsMissing":true,"embeddedJson":true},{"path":"$.d","pattern":"x+"}]}`
	const noisy = `"oldOutput":{"t":"a","x":1,"y":2},"controlOutput":{"t":"b","x":1,"y":2},"newOutput":{"t":"c","x":null,"z":[]}`
	post(200, "/mcp/compare", `{"options":`+options+`,`+noisy+`}`)
	post(200, "/mcp/compare", `{"oldOutput":null,"newOutput":null}`)
	post(413, "/mcp/compare", strings.Repeat(" ", 1<<20+1))
	long := fmt.Sprintf(`{"oldOutput":%q,"newOutput":1}`, strings.Repeat("x", 100_000))
	post(200, "/mcp/compare/batch", `{"options":`+options+"}\n"+`{"id":7,`+noisy+"}\n{broken\n"+long, "Content-Type", "application/x-ndjson")
	post(200, "/mcp/compare/batch", "\n", "Content-Type", "application/x-ndjson")

	files := api.DocumentsRequest{Base: &api.Source{Content: contracts.Agreed}, Candidate: &api.Source{Content: contracts.Final, Format: "pdf"}}
	for _, format := range []render.Format{render.JSON, render.Text, render.HTML, render.SARIF, render.DOCX} {
		post(200, "/mcp/compare/documents?format="+string(format), toJSON(files))
	}
	upload, contentType := form("base@a.docx", string(contracts.Agreed), "candidate@b.docx", string(contracts.Agreed), "detail", "edits")
	post(200, "/mcp/compare/documents", upload, "Content-Type", contentType)
	negotiation := api.DocumentsRequest{
		Negotiation: &api.Negotiation{JSON: []byte(`{"status":"converged","rounds":[{"text":"## 1. Old\n\nGone.\n\n## 2. Term\n\nA year."}]}`)},
		Candidate:   &api.Source{Text: api.Text("## 1. Term\n\nA year.\n\n## 2. New\n\nWholly other words."), Format: "md"},
		Strict:      true, OnlyClauses: []string{"none"}, Detail: api.DetailEdits, MaxDifferences: 5,
	}
	post(200, "/mcp/compare/documents", toJSON(negotiation))
	negotiation.RequireSignoffs = true
	post(422, "/mcp/compare/documents", toJSON(negotiation))
	post(403, "/mcp/compare/documents", `{"base":{"path":"a"},"candidate":{"path":"b"}}`)
	post(400, "/mcp/compare/documents?format=rtf", toJSON(files))

	post(202, "/mcp", `{"jsonrpc":"2.0","method":"notifications/initialized"}`)
	post(200, "/mcp", `{"jsonrpc":"2.0","id":"a","method":"tools/call","params":{"name":"none"}}`)
	post(400, "/mcp", "["+ping+"]")
	post(403, "/mcp", ping, "Origin", "https://other.example")
}

func toJSON(value any) string {
	encoded, _ := json.Marshal(value)
	return string(encoded)
}
