package httpapi

import (
	"context"
	"net/http"
	"slices"
	"time"

	"github.com/go-chi/httprate"

	"chirograph/api"
)

const maxFailuresPerMinute = 60

var errUnauthorized = api.Errorf(api.Unauthorized, "Unauthorized")

func newRateLimiter(perMinute int) *httprate.RateLimiter {
	if perMinute == 0 {
		return nil
	}
	return httprate.NewRateLimiter(perMinute, time.Minute, httprate.WithResponseHeaders(httprate.ResponseHeaders{RetryAfter: "Retry-After"}))
}

// withToken lets a valid token through, within its rate. Only a bad token meets the limit
// on failures, so that others at the same address cannot lock a caller out.
func (s *server) withToken(next handler) handler {
	return func(x *exchange, r *http.Request) error {
		id, ok := s.Keys.Check(r.Header.Get("Authorization"))
		if !ok {
			if s.failures.OnLimit(x, r, httprate.CanonicalizeIP(clientAddress(r))) {
				return api.Errorf(api.RateLimited, "Too many requests with a wrong token. Check the token, and try again in a minute.")
			}
			return errUnauthorized
		}
		x.authorised = true
		trustConnection(r.Context())
		// A scrape is needed most when the limit is being hit.
		if s.requests != nil && r.Method == http.MethodPost && s.requests.OnLimit(x, r, id) {
			return api.Errorf(api.RateLimited, "This token has made over %d requests in a minute. Slow down, or raise RATE_LIMIT.", s.Settings.RateLimit)
		}
		return next(x, r)
	}
}

// withOrigin refuses browsers on pages that are not listed, which also defeats DNS rebinding.
func (s *server) withOrigin(next handler) handler {
	return func(x *exchange, r *http.Request) error {
		origin := r.Header.Get("Origin")
		if origin == "" {
			return next(x, r)
		}
		header := x.Header()
		header.Add("Vary", "Origin")
		if !slices.Contains(s.Settings.AllowedOrigins, origin) {
			return api.Errorf(api.OriginNotAllowed, "Pages from this origin may not call /mcp. Add it to ALLOWED_ORIGINS.")
		}
		header.Set("Access-Control-Allow-Origin", origin)
		header.Set("Access-Control-Expose-Headers", "Retry-After, WWW-Authenticate, "+requestIDHeader)
		return next(x, r)
	}
}

func preflight(x *exchange, r *http.Request) error {
	header := x.Header()
	header.Set("Access-Control-Allow-Methods", http.MethodPost)
	header.Set("Access-Control-Allow-Headers", r.Header.Get("Access-Control-Request-Headers"))
	header.Set("Access-Control-Max-Age", "600")
	x.WriteHeader(http.StatusNoContent)
	return nil
}

// admitted holds a request to the limits on time and memory.
func (s *server) admitted(next func(context.Context, *exchange, *http.Request) error) handler {
	return func(x *exchange, r *http.Request) error {
		ctx, lease := s.Service.Admit(r.Context())
		x.lease = lease
		defer func() {
			x.lease = nil
			lease.Release()
		}()
		return next(ctx, x, r)
	}
}
