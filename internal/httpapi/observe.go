package httpapi

import (
	"encoding/binary"
	"encoding/hex"
	"fmt"
	"log/slog"
	"math/rand/v2"
	"net"
	"net/http"
	"runtime/debug"
	"strings"
	"time"

	"github.com/go-chi/chi/v5/middleware"

	"chirograph/api"
)

const (
	requestIDHeader = "X-Request-Id"
	// unknownRoute stands for every path that is not a route, so that callers cannot add labels or log text.
	unknownRoute = "other"
)

// observe gives each request an id, survives its panic, and logs and counts it.
func (s *server) observe(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		started := time.Now()
		x := &exchange{
			ResponseWriter: w,
			timeout:        s.limits.RequestTimeout,
			unread:         r.ContentLength != 0,
			id:             requestID(r),
			route:          unknownRoute,
		}
		w.Header()[requestIDHeader] = []string{x.id}
		s.metrics.inFlight.Inc()
		s.serveSafely(next, x, r)
		s.metrics.inFlight.Dec()
		s.record(x, r, started)
		if x.unread && x.authorised && x.failure != nil && x.failure.Code != api.Timeout {
			x.drain(r.Body)
		}
	})
}

func (s *server) serveSafely(next http.Handler, x *exchange, r *http.Request) {
	defer func() {
		if cause := recover(); cause != nil {
			s.Logger.Error("panic", "id", x.id, "stack", string(debug.Stack()))
			if x.status == 0 {
				x.fail(fmt.Errorf("unexpected fault: %v", cause))
			}
		}
	}()
	next.ServeHTTP(x, r)
}

func (s *server) record(x *exchange, r *http.Request, started time.Time) {
	now := time.Now()
	elapsed := now.Sub(started)
	if x.status == 0 {
		x.status = http.StatusOK
	}
	s.metrics.observe(x.route, x.status, elapsed)
	if x.route == "/health" {
		return
	}
	// A record made by hand spares the logger its search of the stack for the caller.
	line := slog.NewRecord(now, slog.LevelInfo, "request", 0)
	line.AddAttrs(
		slog.String("id", x.id),
		slog.String("route", x.route),
		slog.Int("status", x.status),
		slog.Int64("micros", elapsed.Microseconds()),
		slog.String("client", clientAddress(r)),
	)
	// Other messages than those of our own faults may quote the input.
	if x.failure != nil {
		line.AddAttrs(slog.String("code", string(x.failure.Code)))
		if x.failure.Code == api.InternalError {
			line.Level = slog.LevelError
			line.AddAttrs(slog.String("error", x.failure.Message))
		}
	}
	_ = s.Logger.Handler().Handle(r.Context(), line) // there is nowhere left to report it
}

// requestID keeps the id that a caller or proxy gave, if it is a plain one, and otherwise makes one.
func requestID(r *http.Request) string {
	if id := r.Header.Get(requestIDHeader); id != "" && len(id) <= 128 && !strings.ContainsFunc(id, isOddInID) {
		return id
	}
	var random [8]byte
	binary.LittleEndian.PutUint64(random[:], rand.Uint64())
	return hex.EncodeToString(random[:])
}

func isOddInID(r rune) bool {
	isPlain := 'a' <= r && r <= 'z' || 'A' <= r && r <= 'Z' || '0' <= r && r <= '9' || strings.ContainsRune("-_.:=/+", r)
	return !isPlain
}

// clientAddress falls back on the peer, since no address is found where every hop is a trusted proxy.
func clientAddress(r *http.Request) string {
	if forwarded := middleware.GetClientIP(r.Context()); forwarded != "" {
		return forwarded
	}
	host, _, _ := net.SplitHostPort(r.RemoteAddr)
	return host
}
