package httpapi

import (
	"bufio"
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"log/slog"
	"mime/multipart"
	"net"
	"net/http"
	"os"
	"strings"
	"sync"
	"testing"
	"time"

	"chirograph/api"
	"chirograph/internal/auth"
	"chirograph/internal/config"
	"chirograph/internal/extract/pdfworker"
	"chirograph/internal/mcp"
	"chirograph/internal/service"
)

const (
	token      = "first-token"
	otherToken = "second-token"
	pair       = `{"oldOutput":{"a":"é"},"newOutput":{"a":"e"}}`
	pairReport = `{"match":false,"diffCount":1,"diffs":[{"path":"$.a","oldValue":"é","newValue":"e"}]}`
)

func TestMain(m *testing.M) {
	pdfworker.ServeIfWorker()
	os.Exit(m.Run())
}

// setup is what a test may change before its server starts.
type setup struct {
	config.Limits
	config.Server
	mcp MCP
}

type mcpFunc func(http.ResponseWriter, *http.Request)

func (f mcpFunc) ServeMessage(w http.ResponseWriter, r *http.Request, _ []byte) { f(w, r) }

// fixture is a real server on loopback.
type fixture struct {
	t           *testing.T
	listener    net.Listener
	connections *Connections
	service     *service.Service
	log         lockedBuffer
}

type lockedBuffer struct {
	mu   sync.Mutex
	text strings.Builder
}

func (b *lockedBuffer) Write(p []byte) (int, error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.text.Write(p)
}

func (b *lockedBuffer) String() string {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.text.String()
}

func start(t *testing.T, adjust ...func(*setup)) *fixture {
	s := setup{Limits: config.DefaultLimits(), Server: config.Server{RateLimit: 60000}}
	for _, change := range adjust {
		change(&s)
	}
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	f := &fixture{t: t, listener: listener, service: service.New(service.Config{Limits: s.Limits, Version: "1.2.3"})}
	logger := slog.New(slog.NewJSONHandler(&f.log, nil))
	if s.mcp == nil {
		s.mcp = mcp.New(f.service, logger)
	}
	server := NewServer(Config{Settings: s.Server, Service: f.service, MCP: s.mcp, Keys: auth.NewKeyring([]string{token, otherToken}), Logger: logger})
	f.connections = TrackConnections(server, s.MemoryLimit)
	go func() { _ = f.connections.Serve(listener) }()
	t.Cleanup(func() {
		server.Close()
		f.eventually("all memory is given back", func() bool { return f.service.ReservedBytes() == 0 })
		f.service.Close()
	})
	return f
}

func (f *fixture) eventually(what string, holds func() bool) {
	f.t.Helper()
	for deadline := time.Now().Add(20 * time.Second); !holds(); time.Sleep(2 * time.Millisecond) {
		if time.Now().After(deadline) {
			f.t.Fatalf("it never came about that %s", what)
		}
	}
}

type reply struct {
	status int
	header http.Header
	body   string
	closes bool
}

// request returns a request with a valid token. Headers come as name and value; "" removes one.
func (f *fixture) request(method, route string, body io.Reader, headers ...string) *http.Request {
	r, err := http.NewRequestWithContext(f.t.Context(), method, "http://"+f.listener.Addr().String()+route, body)
	if err != nil {
		f.t.Fatal(err)
	}
	r.Header.Set("Authorization", "Bearer "+token)
	r.Header.Set("Content-Type", "application/json")
	for i := 0; i < len(headers); i += 2 {
		if r.Header.Set(headers[i], headers[i+1]); headers[i+1] == "" {
			r.Header.Del(headers[i])
		}
	}
	return r
}

func (f *fixture) do(r *http.Request) reply {
	f.t.Helper()
	return f.collect(new(http.Transport).RoundTrip(r))
}

func (f *fixture) collect(response *http.Response, err error) reply {
	f.t.Helper()
	if err != nil {
		f.t.Fatal(err)
	}
	defer response.Body.Close()
	body, err := io.ReadAll(response.Body)
	if err != nil {
		f.t.Fatal(err)
	}
	return reply{response.StatusCode, response.Header, string(body), response.Close}
}

func (f *fixture) get(route string, headers ...string) reply {
	f.t.Helper()
	return f.do(f.request(http.MethodGet, route, nil, headers...))
}

func (f *fixture) post(route, body string, headers ...string) reply {
	f.t.Helper()
	return f.do(f.request(http.MethodPost, route, strings.NewReader(body), headers...))
}

// rawClient sends a request piece by piece.
type rawClient struct {
	net.Conn
	f       *fixture
	replies *bufio.Reader
}

func (f *fixture) dial() rawClient {
	conn, err := net.Dial("tcp", f.listener.Addr().String())
	if err != nil {
		f.t.Fatal(err)
	}
	f.t.Cleanup(func() { conn.Close() })
	_ = conn.SetDeadline(time.Now().Add(30 * time.Second))
	return rawClient{conn, f, bufio.NewReader(conn)}
}

// begin sends the headers of a request with a body of the given length.
func (c rawClient) begin(route, bearer string, length int) rawClient {
	return c.send(fmt.Sprintf("POST %s HTTP/1.1\r\nHost: test\r\nAuthorization: Bearer %s\r\nContent-Length: %d\r\n\r\n", route, bearer, length))
}

func (c rawClient) send(text string) rawClient {
	c.f.t.Helper()
	if _, err := io.WriteString(c, text); err != nil {
		c.f.t.Fatal(err)
	}
	return c
}

func (c rawClient) reply() reply {
	c.f.t.Helper()
	return c.f.collect(http.ReadResponse(c.replies, nil))
}

func (r reply) want(t *testing.T, status int, words string) reply {
	t.Helper()
	if r.status != status || !strings.Contains(r.body, words) {
		t.Errorf("got %d %.300s\nwant %d with %s", r.status, r.body, status, words)
	}
	return r
}

func (r reply) wantFailure(t *testing.T, code api.Code, words string) reply {
	t.Helper()
	var failure api.Error
	if err := json.Unmarshal([]byte(r.body), &failure); err != nil || r.status != statusOf[code] || failure.Code != code || !strings.Contains(failure.Message, words) {
		t.Errorf("got %d %.300s\nwant %s with %q", r.status, r.body, code, words)
	}
	return r
}

func (r reply) wantHeader(t *testing.T, name, value string) reply {
	t.Helper()
	if got := r.header.Get(name); got != value {
		t.Errorf("%s is %q, want %q", name, got, value)
	}
	return r
}

// form encodes fields given as name and value. A name such as "base@a.md" makes a file.
func form(fields ...string) (body, contentType string) {
	var buffer bytes.Buffer
	w := multipart.NewWriter(&buffer)
	for i := 0; i < len(fields); i += 2 {
		if name, fileName, isFile := strings.Cut(fields[i], "@"); isFile {
			part, _ := w.CreateFormFile(name, fileName)
			_, _ = io.WriteString(part, fields[i+1])
		} else {
			_ = w.WriteField(name, fields[i+1])
		}
	}
	w.Close()
	return buffer.String(), w.FormDataContentType()
}
