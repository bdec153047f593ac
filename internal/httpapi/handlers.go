package httpapi

import (
	"context"
	"net/http"

	"chirograph"
	"chirograph/api"
	"chirograph/internal/render"
	"chirograph/internal/service"
)

func (s *server) compareOutputs(ctx context.Context, x *exchange, r *http.Request) error {
	body, err := s.readJSON(ctx, x, r)
	if err != nil {
		return err
	}
	report, err := s.Service.CompareOutputsBody(ctx, body)
	if err != nil {
		return err
	}
	x.send(http.StatusOK, jsonType, report)
	return nil
}

func (s *server) compareDocuments(ctx context.Context, x *exchange, r *http.Request) error {
	format, err := renderingOf(r)
	if err != nil {
		return err
	}
	request, err := s.readDocumentsRequest(ctx, x, r)
	if err != nil {
		return err
	}
	result, err := s.Service.CompareDocuments(ctx, request, format)
	if err != nil {
		return err
	}
	rendering, err := s.Service.Render(ctx, result, format)
	if err != nil {
		return err
	}
	header := x.Header()
	header.Set("X-Exit-Class", string(result.Report.ExitClass))
	header.Set("X-Content-Type-Options", "nosniff")
	header.Set("Cache-Control", "no-store")
	switch format {
	case render.HTML:
		header.Set("Content-Security-Policy", render.ContentSecurityPolicy)
	case render.DOCX, render.PDF:
		header.Set("Content-Disposition", `attachment; filename="redline.`+string(format)+`"`)
	}
	x.send(http.StatusOK, format.ContentType(), rendering)
	return nil
}

// renderingOf refuses an argument that was put in the query, where it would silently have no effect.
func renderingOf(r *http.Request) (render.Format, error) {
	query := r.URL.Query()
	for _, name := range service.DocumentArguments {
		if query.Has(name) {
			return "", api.Errorf(api.InvalidArgs, "%s belongs in the request's body. The query takes only format.", name)
		}
	}
	return render.ParseFormat(query.Get("format"))
}

func (s *server) readDocumentsRequest(ctx context.Context, x *exchange, r *http.Request) (api.DocumentsRequest, error) {
	body, err := s.readBody(ctx, x, r)
	if err != nil {
		return api.DocumentsRequest{}, err
	}
	if boundary, ok := formBoundary(r, body); ok {
		if err := x.lease.Grow(ctx, int64(len(body))); err != nil {
			return api.DocumentsRequest{}, err
		}
		return decodeForm(body, boundary)
	}
	if body, err = toUTF8(ctx, body); err != nil {
		return api.DocumentsRequest{}, err
	}
	return service.DecodeDocuments(ctx, body)
}

func (s *server) serveMCP(ctx context.Context, x *exchange, r *http.Request) error {
	message, err := s.readJSON(ctx, x, r)
	if err == nil {
		s.MCP.ServeMessage(x, r.WithContext(ctx), message)
	}
	return err
}

func (s *server) readJSON(ctx context.Context, x *exchange, r *http.Request) ([]byte, error) {
	body, err := s.readBody(ctx, x, r)
	if err != nil {
		return nil, err
	}
	if err := refuseForm(r, body); err != nil {
		return nil, err
	}
	return toUTF8(ctx, body)
}

func (s *server) health(x *exchange, _ *http.Request) error {
	return x.sendJSON(api.Health{Status: "ok", Version: s.Service.Version()})
}

func specification(x *exchange, _ *http.Request) error {
	x.send(http.StatusOK, "application/yaml", chirograph.OpenAPI)
	return nil
}
