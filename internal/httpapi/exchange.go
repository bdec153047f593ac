package httpapi

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"io"
	"net/http"
	"slices"
	"strconv"
	"time"

	"chirograph/api"
	"chirograph/internal/memory"
	"chirograph/internal/service"
)

const (
	jsonType = "application/json; charset=utf-8"
	// bufferedReply is the size up to which a reply goes into net/http's buffer, without waiting for the client.
	bufferedReply = 2048
	// statusClientGone is logged and counted, as by nginx, for a request whose client hung up.
	statusClientGone = 499
	// stride is how much a transfer must move to start afresh. A client that takes a second over it is slow.
	stride = 1 << 20
	// drainTime is how long the rest of a refused body is read and thrown away.
	drainTime = 10 * time.Second
)

var statusOf = map[api.Code]int{
	api.InvalidArgs:        http.StatusBadRequest,
	api.Unauthorized:       http.StatusUnauthorized,
	api.PathOutsideBaseDir: http.StatusForbidden,
	api.OriginNotAllowed:   http.StatusForbidden,
	api.NotFound:           http.StatusNotFound,
	api.MethodNotAllowed:   http.StatusMethodNotAllowed,
	api.LimitExceeded:      http.StatusRequestEntityTooLarge,
	api.InputNotFound:      http.StatusUnprocessableEntity,
	api.InputMalformed:     http.StatusUnprocessableEntity,
	api.PDFNoTextLayer:     http.StatusUnprocessableEntity,
	api.NoAgreedRound:      http.StatusUnprocessableEntity,
	api.NotSignedOff:       http.StatusUnprocessableEntity,
	api.RateLimited:        http.StatusTooManyRequests,
	api.InternalError:      http.StatusInternalServerError,
	api.OCRUnavailable:     http.StatusNotImplemented,
	api.Busy:               http.StatusServiceUnavailable,
	api.Timeout:            http.StatusGatewayTimeout,
}

// exchange is one request's ResponseWriter. It holds the client to its pace, and remembers what to log.
type exchange struct {
	http.ResponseWriter
	timeout time.Duration
	// lease is set while an admitted request is served.
	lease *memory.Lease
	// unread says that some of the request's body may still be on its way.
	unread     bool
	authorised bool

	id, route string
	status    int
	replying  bool
	failure   *api.Error
}

// Unwrap lets http.ResponseController reach the connection.
func (x *exchange) Unwrap() http.ResponseWriter { return x.ResponseWriter }

func (x *exchange) connection() *http.ResponseController {
	return http.NewResponseController(x.ResponseWriter)
}

func (x *exchange) WriteHeader(status int) {
	x.status = status
	x.ResponseWriter.WriteHeader(status)
}

func (x *exchange) Write(p []byte) (written int, err error) {
	if x.status == 0 {
		x.status = http.StatusOK
	}
	if !x.replying {
		x.replying = true
		_ = x.connection().SetWriteDeadline(time.Now().Add(x.timeout)) // fails only if the write will
	}
	if x.lease == nil || len(p) <= bufferedReply {
		return x.ResponseWriter.Write(p)
	}
	for part := range slices.Chunk(p, stride) {
		x.lease.BeginTransfer(download{x})
		n, err := x.ResponseWriter.Write(part)
		written += n
		if err := cmp.Or(x.lease.EndTransfer(), err); err != nil {
			return written, err
		}
	}
	return written, nil
}

// download is a reply on its way to the client.
type download struct{ x *exchange }

func (d download) Abort() { _ = d.x.connection().SetWriteDeadline(time.Now()) }

// send writes a whole reply. Of the request's memory, it keeps only what the reply takes.
func (x *exchange) send(status int, contentType string, body []byte) {
	if x.lease != nil && len(body) > bufferedReply {
		x.lease.ShrinkTo(int64(cap(body)))
	}
	header := x.Header()
	header["Content-Type"] = []string{contentType}
	header["Content-Length"] = []string{strconv.Itoa(len(body))}
	x.WriteHeader(status)
	_, _ = x.Write(body) // a client that has gone cannot be told
}

func (x *exchange) sendJSON(value any) error {
	body, err := json.Marshal(value)
	if err == nil {
		x.send(http.StatusOK, jsonType, body)
	}
	return err
}

func (x *exchange) fail(err error) {
	x.failure = service.Failure(err)
	switch x.failure.Code {
	case api.Unauthorized:
		x.Header()["WWW-Authenticate"] = []string{"Bearer"}
	case api.Busy:
		x.Header().Set("Retry-After", "1")
	}
	status := statusOf[x.failure.Code]
	if errors.Is(err, errUnknownEncoding) {
		status = http.StatusUnsupportedMediaType
		x.Header().Set("Accept-Encoding", knownEncodings)
	}
	if x.unread {
		// Otherwise net/http would wait for the body before it replied.
		x.Header().Set("Connection", "close")
	}
	body, _ := json.Marshal(x.failure) // two strings always marshal
	x.send(status, jsonType, body)
	if errors.Is(err, context.Canceled) {
		x.status = statusClientGone
	}
}

// drain discards the rest of a refused body. Closing a connection with bytes unread
// resets it, and a client that is still sending would lose the reason for the refusal.
func (x *exchange) drain(body io.Reader) {
	connection := x.connection()
	if connection.EnableFullDuplex() == nil && connection.Flush() == nil &&
		connection.SetReadDeadline(time.Now().Add(min(drainTime, x.timeout))) == nil {
		_, _ = io.Copy(io.Discard, body)
	}
}
