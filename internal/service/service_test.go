package service

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"chirograph/api"
	"chirograph/internal/config"
	"chirograph/internal/extract/pdfworker"
	"chirograph/internal/render"
)

const (
	agreed  = "## 1. Term\n\nTwo years.\n\n## 2. Fees\n\nPay $1,000 monthly.\n"
	changed = "## 1. Term\n\nThree years.\n\n## 2. Fees\n\nPay $1,000 monthly.\n"
)

func TestMain(m *testing.M) {
	pdfworker.ServeIfWorker()
	os.Exit(m.Run())
}

func newService(t testing.TB, adjust ...func(*Config)) *Service {
	c := Config{Limits: config.DefaultLimits()}
	for _, f := range adjust {
		f(&c)
	}
	s := New(c)
	t.Cleanup(s.Close)
	return s
}

func markdown(text string) *api.Source { return &api.Source{Text: api.Text(text), Format: "md"} }

// reportOn compares two documents as an admitted request.
func reportOn(t testing.TB, s *Service, request api.DocumentsRequest) (api.Report, error) {
	ctx, lease := s.Admit(t.Context())
	defer lease.Release()
	result, err := s.CompareDocuments(ctx, request, render.JSON)
	if err != nil {
		return api.Report{}, err
	}
	return result.Report, nil
}

func wantFailure(t *testing.T, err error, code api.Code, words string) {
	t.Helper()
	if failure, ok := errors.AsType[*api.Error](err); !ok || failure.Code != code || !strings.Contains(failure.Message, words) {
		t.Errorf("got %#v, want %s with %q", err, code, words)
	}
}

func writeFile(t *testing.T, path, content string) {
	t.Helper()
	if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o700), os.WriteFile(path, []byte(content), 0o600)); err != nil {
		t.Fatal(err)
	}
}
