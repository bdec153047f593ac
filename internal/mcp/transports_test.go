package mcp

import (
	"context"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"chirograph/internal/service"
)

const ping = `{"jsonrpc":"2.0","id":1,"method":"ping"}`

func TestProtocolErrors(t *testing.T) {
	onBothTransports(t, newServer(t), func(t *testing.T, send func(string) response) {
		send(`{broken`).wantRPCError(t, "null", jsonrpc.CodeParseError, "line 1, column 2")
		send("["+ping+","+ping+"]").wantRPCError(t, "null", jsonrpc.CodeInvalidRequest, "Batches are not supported")
		send(`{"id":"a","method":"ping"}`).wantRPCError(t, `"a"`, jsonrpc.CodeInvalidRequest, "version")
		send(`{"jsonrpc":"2.0","id":1,"method":"tools/none"}`).wantRPCError(t, "1", jsonrpc.CodeMethodNotFound, "")
		send(toolCall(1, "compare_nothing", "{}")).wantRPCError(t, "1", jsonrpc.CodeInvalidParams, "compare_nothing")
		send(toolCall(1, strings.Repeat("x", maxEnvelopeBytes), "{}")).wantRPCError(t, "1", jsonrpc.CodeInvalidRequest, "at most")
	})
}

func TestArgumentsMayBeAbsentButNotOfAnotherKind(t *testing.T) {
	onBothTransports(t, newServer(t), func(t *testing.T, send func(string) response) {
		send(`{"jsonrpc":"2.0","id":1,"method":"tools/call","params":{"name":"compare_demo"}}`).wantResult(t, "substantive")
		send(toolCall(1, "compare_demo", "null")).wantResult(t, "substantive")
		send(toolCall(1, "compare_files", "[]")).wantFailure(t, "INVALID_ARGS", "must be an object")
	})
}

func TestAPanicIsAnswered(t *testing.T) {
	s := newServer(t)
	s.addTool("faulty", func(context.Context) (answer, error) { panic("lost") })
	s.sdk.AddTool(&sdk.Tool{Name: "unguarded", InputSchema: object(nil)}, func(context.Context, *sdk.CallToolRequest) (*sdk.CallToolResult, error) { panic("lost") })
	onBothTransports(t, s, func(t *testing.T, send func(string) response) {
		send(toolCall(1, "faulty", "{}")).wantFailure(t, "INTERNAL_ERROR", "lost")
		send(toolCall(1, "unguarded", "{}")).wantRPCError(t, "1", jsonrpc.CodeInternalError, "lost")
	})
}

func TestArgumentsMayBeLargerAndDeeperThanTheSDKAllows(t *testing.T) {
	large := `"` + strings.Repeat("x", 9<<20) + `"`
	nested := func(depth int) string { return strings.Repeat("[", depth) + strings.Repeat("]", depth) }
	onBothTransports(t, newServer(t), func(t *testing.T, send func(string) response) {
		call := func(before, after string) response {
			return send(toolCall(1, "compare_outputs", `{"oldOutput":`+before+`,"newOutput":`+after+`}`))
		}
		call(large, large).wantResult(t, `"match":true`)
		call(nested(9000), "1").wantResult(t, `"diffCount":1`)
		call(nested(9997), "1").wantFailure(t, "LIMIT_EXCEEDED", "10,000 levels")
		call(nested(20000), "1").wantRPCError(t, "1", jsonrpc.CodeParseError, "10,000 levels")
	})
}

func TestNoCapabilityHoldsAStreamOpen(t *testing.T) {
	message, _, _ := strings.Cut(initialize, "\n")
	if got := newServer(t).post(t, message).text; !strings.Contains(got, `"tools":{}`) || strings.Contains(got, "listChanged") || strings.Contains(got, "logging") {
		t.Errorf("got %s", got)
	}
}

func TestHTTPNeedsNoSessionAndWorksBehindAProxy(t *testing.T) {
	web := httptest.NewServer(newServer(t).httpHandler())
	defer web.Close()
	for _, accept := range []string{"", "*/*", "application/json", "text/event-stream"} {
		request, _ := http.NewRequest(http.MethodPost, web.URL, strings.NewReader(ping))
		request.Host = "compare.example"
		request.Header.Set("Accept", accept)
		reply, err := web.Client().Do(request)
		if err != nil {
			t.Fatal(err)
		}
		reply.Body.Close()
		if reply.StatusCode != http.StatusOK || reply.Header.Get("Content-Type") != "application/json" || reply.Header.Get("Mcp-Session-Id") != "" {
			t.Errorf("Accept %q: got %s %v", accept, reply.Status, reply.Header)
		}
	}
}

// addEndlessTool adds a tool that works until it is stopped.
func (s *Server) addEndlessTool() (started, stopped chan struct{}) {
	started, stopped = make(chan struct{}), make(chan struct{})
	s.addTool("endless", func(ctx context.Context) (answer, error) {
		close(started)
		<-ctx.Done()
		close(stopped)
		return answer{}, ctx.Err()
	})
	return started, stopped
}

func TestADisconnectStopsTheCallOfAnOldClient(t *testing.T) {
	s := newServer(t)
	started, stopped := s.addEndlessTool()
	web := httptest.NewServer(s.httpHandler())
	defer web.Close()
	ctx, disconnect := context.WithCancel(t.Context())
	go func() {
		<-started
		disconnect()
	}()
	request, _ := http.NewRequestWithContext(ctx, http.MethodPost, web.URL, strings.NewReader(toolCall(1, "endless", "{}")))
	request.Header.Set("Mcp-Protocol-Version", "2025-03-26")
	if reply, err := web.Client().Do(request); err == nil {
		reply.Body.Close()
		t.Fatalf("got %s", reply.Status)
	}
	<-stopped
}

func TestACancelledCallOnStdioStopsAndIsNotAnswered(t *testing.T) {
	s := newServer(t)
	started, stopped := s.addEndlessTool()
	in, client := io.Pipe()
	go func() {
		defer client.Close()
		fmt.Fprintln(client, initialize+toolCall(7, "endless", "{}"))
		<-started
		fmt.Fprintln(client, toolCall(7, "compare_demo", "{}"))
		fmt.Fprintln(client, `{"jsonrpc":"2.0","method":"notifications/cancelled","params":{"requestId":7}}`)
		<-stopped
	}()
	var out strings.Builder
	err := s.ServeStdio(t.Context(), in, &out)
	if got := out.String(); err != nil || strings.Count(got, `"id":7`) != 1 || !strings.Contains(got, "still running") {
		t.Errorf("got %s, error %v", got, err)
	}
}

func TestACallTimesOut(t *testing.T) {
	s := newServer(t, func(c *service.Config) { c.RequestTimeout = time.Nanosecond })
	onBothTransports(t, s, func(t *testing.T, send func(string) response) {
		send(toolCall(1, "compare_demo", "{}")).wantFailure(t, "TIMEOUT", "REQUEST_TIMEOUT")
	})
}

func TestStdioGoesOnAfterABadLineAndAnswersEverythingBeforeItEnds(t *testing.T) {
	s := newServer(t, func(c *service.Config) { c.MaxBodyBytes = 100_000 })
	s.addTool("slow", func(context.Context) (answer, error) {
		time.Sleep(50 * time.Millisecond)
		return answer{structured: []byte("{}")}, nil
	})
	long := `{"id":99,"text":"` + strings.Repeat("x", 200_000) + `","more":{"a":1,"id":98}}`
	replies := s.session(t, strings.Join([]string{
		"{broken", "", " \r",
		toolCall(1, "compare_demo", long),
		`{"method":"tools/call","params":{"name":"compare_demo","arguments":` + long + `},"jsonrpc":"2.0","id":"b"}`,
		`{"method":"tools/call","params":` + long + `}`,
		"\uFEFF" + toolCall(2, "slow", "{}"),
	}, "\r\n"))
	var ids []string
	for _, r := range replies {
		ids = append(ids, string(r.ID))
	}
	if want := []string{"null", "1", `"b"`, "null", "2"}; !slices.Equal(ids, want) {
		t.Fatalf("answered %q", ids)
	}
	replies[1].wantRPCError(t, "1", jsonrpc.CodeInvalidRequest, "MAX_BODY_BYTES")
	replies[4].wantResult(t, "{}")
}
