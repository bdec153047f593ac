package record

import (
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"testing"
	"time"
)

// serve starts a service on loopback.
func serve(t *testing.T, handler http.HandlerFunc) *Service {
	t.Helper()
	server := httptest.NewServer(handler)
	t.Cleanup(func() { server.CloseClientConnections(); server.Close() })
	return service(t, server.URL)
}

func service(t *testing.T, url string) *Service {
	t.Helper()
	s, err := ParseService(url)
	if err != nil {
		t.Fatal(err)
	}
	return s
}

// says answers with a body, and headers given as name and value.
func says(body string, header ...string) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) {
		for i := 0; i < len(header); i += 2 {
			w.Header().Add(header[i], header[i+1])
		}
		fmt.Fprint(w, body)
	}
}

func hangsUp(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) }

func between(old, updated *Service) Config {
	return Config{Old: old, New: updated, Timeout: time.Minute, Concurrency: 4}
}

// calls notes what services were asked.
type calls struct {
	mutex sync.Mutex
	seen  []string
}

func (c *calls) as(name string) http.HandlerFunc {
	return func(_ http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		c.mutex.Lock()
		defer c.mutex.Unlock()
		c.seen = append(c.seen, strings.TrimSpace(strings.Join([]string{name, r.Method, r.RequestURI, string(body)}, " ")))
	}
}

func (c *calls) String() string {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	return strings.Join(c.seen, "\n")
}

type readOutput struct {
	Status    int
	Error     string
	Headers   map[string]json.RawMessage
	Body      json.RawMessage
	Malformed bool
}

type readLine struct {
	ID, Group                           string
	OldOutput, NewOutput, ControlOutput readOutput
}

func parse(t *testing.T, recording string) (lines []readLine) {
	t.Helper()
	for text := range strings.Lines(recording) {
		var l readLine
		if err := json.Unmarshal([]byte(text), &l); err != nil {
			t.Fatalf("%v in %.200s", err, text)
		}
		lines = append(lines, l)
	}
	return lines
}

func replayed(t *testing.T, config Config, list string) (string, *Counts) {
	t.Helper()
	var out strings.Builder
	recorder := New(config, &out)
	if err := recorder.Replay(t.Context(), Requests(strings.NewReader(list)), nil); err != nil {
		t.Fatal(err)
	}
	return out.String(), &recorder.Counts
}

func equal[T comparable](t *testing.T, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s: got %.400v, want %.400v", what, got, want)
	}
}
