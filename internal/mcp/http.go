package mcp

import (
	"bytes"
	"encoding/json"
	"io"
	"net/http"
	"strings"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"

	"chirograph/api"
)

// ServeMessage answers a message that came over HTTP. The caller has checked the token and
// the origin, admitted the request to the service, and read its body as UTF-8.
func (s *Server) ServeMessage(w http.ResponseWriter, r *http.Request, message []byte) {
	envelope, done, refusal := s.park(r.Context(), message)
	if refusal != nil {
		refuse(w, http.StatusBadRequest, idOf(message), refusal)
		return
	}
	defer done()

	r = r.Clone(r.Context())
	r.Body, r.ContentLength = io.NopCloser(bytes.NewReader(envelope)), int64(len(envelope))
	// The SDK refuses what curl sends by default, though every reply is JSON.
	r.Header.Set("Content-Type", "application/json")
	r.Header.Set("Accept", "application/json, text/event-stream")
	r.Header.Del("Content-Encoding")

	catcher := &refusalCatcher{ResponseWriter: w}
	s.http.ServeHTTP(catcher, r)
	if catcher.status == 0 {
		return
	}
	id, reason := idOf(envelope), strings.TrimSpace(catcher.reason.String())
	status, code := catcher.status, int64(jsonrpc.CodeInvalidRequest)
	if id != nil && strings.HasSuffix(reason, `" unsupported`) {
		status, code = http.StatusOK, jsonrpc.CodeMethodNotFound
	}
	refuse(w, status, id, rpcError(code, api.Errorf(api.InvalidArgs, "%s", reason)))
}

func refuse(w http.ResponseWriter, status int, id json.RawMessage, refusal *jsonrpc.Error) {
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	_, _ = w.Write(errorReply(id, refusal)) // a client that has gone cannot be told
}

// refusalCatcher holds back what the SDK refuses in plain text, to be sent as JSON-RPC instead.
type refusalCatcher struct {
	http.ResponseWriter
	status int
	reason strings.Builder
}

func (c *refusalCatcher) Unwrap() http.ResponseWriter { return c.ResponseWriter }

func (c *refusalCatcher) WriteHeader(status int) {
	if status >= http.StatusBadRequest && strings.HasPrefix(c.Header().Get("Content-Type"), "text/plain") {
		c.status = status
		return
	}
	c.ResponseWriter.WriteHeader(status)
}

func (c *refusalCatcher) Write(p []byte) (int, error) {
	if c.status != 0 {
		return c.reason.Write(p)
	}
	return c.ResponseWriter.Write(p)
}
