package httpapi

import (
	"bytes"
	"io"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"testing"

	"chirograph/internal/auth"
	"chirograph/internal/config"
	"chirograph/internal/service"
)

type discardingWriter struct {
	header http.Header
	status int
}

func (w *discardingWriter) Header() http.Header         { return w.header }
func (w *discardingWriter) Write(p []byte) (int, error) { return len(p), nil }
func (w *discardingWriter) WriteHeader(status int)      { w.status = status }

// BenchmarkOverhead is what a request costs beside net/http and the comparison: the token,
// the limiter, admission, metrics and the log line.
func BenchmarkOverhead(b *testing.B) {
	svc := service.New(service.Config{Limits: config.DefaultLimits()})
	defer svc.Close()
	handler := NewServer(Config{
		Settings: config.Server{RateLimit: 1 << 30},
		Service:  svc,
		Keys:     auth.NewKeyring([]string{token}),
		Logger:   slog.New(slog.NewJSONHandler(struct{ io.Writer }{io.Discard}, nil)),
	}).Handler
	text := []byte(pair)
	body := bytes.NewReader(text)
	r := httptest.NewRequest(http.MethodPost, "/mcp/compare", body)
	r.Header.Set("Authorization", "Bearer "+token)
	w := &discardingWriter{header: http.Header{}}
	b.ReportAllocs()
	for b.Loop() {
		body.Reset(text)
		if handler.ServeHTTP(w, r); w.status != http.StatusOK {
			b.Fatalf("got %d", w.status)
		}
	}
}
