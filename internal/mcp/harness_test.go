package mcp

import (
	"bufio"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"os"
	"strings"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"

	"chirograph/internal/config"
	"chirograph/internal/extract/pdfworker"
	"chirograph/internal/service"
)

const initialize = `{"jsonrpc":"2.0","id":0,"method":"initialize","params":{"protocolVersion":"2024-11-05","capabilities":{},"clientInfo":{"name":"test","version":"1"}}}` +
	"\n" + `{"jsonrpc":"2.0","method":"notifications/initialized"}` + "\n"

func TestMain(m *testing.M) {
	pdfworker.ServeIfWorker()
	os.Exit(m.Run())
}

func newServer(t *testing.T, adjust ...func(*service.Config)) *Server {
	c := service.Config{Limits: config.DefaultLimits(), Version: "1.2.3", ReadsAnyPath: true}
	for _, change := range adjust {
		change(&c)
	}
	svc := service.New(c)
	s := New(svc, slog.New(slog.DiscardHandler))
	t.Cleanup(func() {
		svc.Close()
		s.parked.Range(func(ticket, _ any) bool {
			t.Errorf("%v is still parked", ticket)
			return true
		})
	})
	return s
}

// addTool adds a tool that goes through the same handler as the real ones.
func (s *Server) addTool(name string, run func(context.Context) (answer, error)) {
	t := tool{name: name, input: object(nil), output: object(nil), run: func(ctx context.Context, _ []byte) (answer, error) { return run(ctx) }}
	s.sdk.AddTool(t.definition(), s.handler(t))
}

// httpHandler stands in for the HTTP service.
func (s *Server) httpHandler() http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		ctx, lease := s.service.Admit(r.Context())
		defer lease.Release()
		message, _ := io.ReadAll(r.Body)
		s.ServeMessage(w, r.WithContext(ctx), message)
	})
}

type response struct {
	ID     json.RawMessage
	Error  *jsonrpc.Error
	Result struct {
		IsError           bool
		Content           []struct{ Text string }
		StructuredContent json.RawMessage
	}
	status int
	text   string
}

func parseResponse(t *testing.T, text string) response {
	t.Helper()
	r := response{text: text}
	if err := json.Unmarshal([]byte(text), &r); err != nil {
		t.Fatalf("%.200q: %v", text, err)
	}
	return r
}

// post sends a message with curl's headers.
func (s *Server) post(t *testing.T, message string) response {
	t.Helper()
	request := httptest.NewRequestWithContext(t.Context(), http.MethodPost, "/mcp", strings.NewReader(message))
	request.Header.Set("Content-Type", "application/x-www-form-urlencoded")
	recorder := httptest.NewRecorder()
	s.httpHandler().ServeHTTP(recorder, request)
	r := parseResponse(t, recorder.Body.String())
	r.status = recorder.Code
	return r
}

func toolCall(id int, name, arguments string) string {
	return fmt.Sprintf(`{"jsonrpc":"2.0","id":%d,"method":"tools/call","params":{"name":%q,"arguments":%s}}`, id, name, arguments)
}

// session feeds a whole input to the stdio server, and returns the replies after the one to initialize.
func (s *Server) session(t *testing.T, input string) (replies []response) {
	t.Helper()
	var output strings.Builder
	if err := s.ServeStdio(t.Context(), strings.NewReader(initialize+input), &output); err != nil {
		t.Fatal(err)
	}
	lines := bufio.NewScanner(strings.NewReader(output.String()))
	for lines.Buffer(nil, 1<<30); lines.Scan(); {
		if r := parseResponse(t, lines.Text()); string(r.ID) != "0" {
			replies = append(replies, r)
		}
	}
	if reserved := s.service.ReservedBytes(); reserved != 0 {
		t.Errorf("%d bytes are still reserved", reserved)
	}
	return replies
}

// onBothTransports runs a test with a function that sends one message and returns its reply.
func onBothTransports(t *testing.T, s *Server, test func(t *testing.T, send func(string) response)) {
	t.Run("http", func(t *testing.T) { test(t, func(message string) response { return s.post(t, message) }) })
	t.Run("stdio", func(t *testing.T) {
		test(t, func(message string) response {
			replies := s.session(t, message+"\n")
			if len(replies) != 1 {
				t.Fatalf("got %d replies to %.100s", len(replies), message)
			}
			return replies[0]
		})
	})
}

func (r response) wantResult(t *testing.T, words string) {
	t.Helper()
	result := r.Result
	if result.IsError || len(result.Content) == 0 || !strings.Contains(result.Content[0].Text, words) {
		t.Errorf("got %.400s\nwant a result with %.100s", r.text, words)
	}
}

func (r response) wantFailure(t *testing.T, code, words string) {
	t.Helper()
	result := r.Result
	if !result.IsError || !strings.HasPrefix(string(result.StructuredContent), `{"code":"`+code+`"`) ||
		!strings.HasPrefix(result.Content[0].Text, code+": ") || !strings.Contains(result.Content[0].Text, words) {
		t.Errorf("got %.400s\nwant %s with %q", r.text, code, words)
	}
}

func (r response) wantRPCError(t *testing.T, id string, code int64, words string) {
	t.Helper()
	if string(r.ID) != id || r.Error == nil || r.Error.Code != code || !strings.Contains(r.Error.Message, words) {
		t.Errorf("got %.400s\nwant error %d for id %s, with %q", r.text, code, id, words)
	}
}
