// Package httpapi serves the HTTP routes.
package httpapi

import (
	"log/slog"
	"net/http"
	"strings"
	"time"

	"github.com/go-chi/chi/v5"
	"github.com/go-chi/chi/v5/middleware"
	"github.com/go-chi/httprate"

	"chirograph/api"
	"chirograph/internal/auth"
	"chirograph/internal/config"
	"chirograph/internal/service"
	"chirograph/internal/web"
)

// MCP answers one MCP message that came over HTTP, and whose body has been read.
type MCP interface {
	ServeMessage(w http.ResponseWriter, r *http.Request, message []byte)
}

// Config holds the parts of a server.
type Config struct {
	Settings config.Server
	Service  *service.Service
	MCP      MCP
	Keys     *auth.Keyring
	Logger   *slog.Logger
	// DroppedLogLines, if set, counts the lines that the log's reader did not take.
	DroppedLogLines func() int64
}

type server struct {
	Config
	limits  config.Limits
	metrics *metrics
	// requests counts by token, and is nil if there is no limit. failures counts bad tokens by address.
	requests, failures *httprate.RateLimiter
}

// handler serves a route. If it returns an error, it has written nothing.
type handler func(*exchange, *http.Request) error

// NewServer returns a server that is ready to be given a listener.
func NewServer(c Config) *http.Server {
	s := &server{
		Config:   c,
		limits:   c.Service.Limits(),
		metrics:  newMetrics(c.Service, c.DroppedLogLines),
		requests: newRateLimiter(c.Settings.RateLimit),
		failures: newRateLimiter(maxFailuresPerMinute),
	}
	return &http.Server{
		Handler:           s.behindProxies(s.observe(s.router())),
		ReadHeaderTimeout: min(10*time.Second, s.limits.RequestTimeout),
		ReadTimeout:       s.limits.RequestTimeout,
		// Longer than proxies keep an idle connection, so that they never reuse one that we are closing.
		IdleTimeout:    2 * time.Minute,
		MaxHeaderBytes: 64 << 10,
		ErrorLog:       slog.NewLogLogger(c.Logger.Handler(), slog.LevelWarn),
	}
}

func (s *server) router() http.Handler {
	router := chi.NewRouter()
	router.Use(middleware.StripSlashes)
	route := func(method, pattern string, h handler) {
		router.Method(method, pattern, adapt(pattern, h))
		if method == http.MethodGet {
			router.Method(http.MethodHead, pattern, adapt(pattern, h))
		}
	}
	route(http.MethodPost, "/mcp/compare", s.withToken(s.admitted(s.compareOutputs)))
	route(http.MethodPost, "/mcp/compare/batch", s.withToken(s.admitted(s.compareBatch)))
	route(http.MethodPost, "/mcp/compare/documents", s.withToken(s.admitted(s.compareDocuments)))
	route(http.MethodPost, "/mcp", s.withOrigin(s.withToken(s.admitted(s.serveMCP))))
	route(http.MethodOptions, "/mcp", s.withOrigin(preflight))
	route(http.MethodGet, "/metrics", s.withToken(mount(s.metrics.handler)))
	route(http.MethodGet, "/health", s.health)
	route(http.MethodGet, "/openapi.yaml", specification)
	route(http.MethodGet, "/", mount(web.Handler()))
	route(http.MethodGet, "/assets/*", mount(web.Handler()))
	router.NotFound(adapt(unknownRoute, notFound))
	router.MethodNotAllowed(adapt(unknownRoute, methodNotAllowed(router)))
	return router
}

func adapt(route string, h handler) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		x := w.(*exchange)
		x.route = route
		if err := h(x, r); err != nil {
			x.fail(err)
		}
	}
}

func mount(h http.Handler) handler {
	return func(x *exchange, r *http.Request) error {
		h.ServeHTTP(x, r)
		return nil
	}
}

func notFound(*exchange, *http.Request) error {
	return api.Errorf(api.NotFound, "There is no such route. GET /openapi.yaml lists them.")
}

func methodNotAllowed(router chi.Routes) handler {
	return func(x *exchange, r *http.Request) error {
		path := "/" + strings.Trim(r.URL.Path, "/")
		var allowed []string
		for _, method := range []string{http.MethodGet, http.MethodHead, http.MethodPost} {
			if router.Match(chi.NewRouteContext(), method, path) {
				allowed = append(allowed, method)
			}
		}
		if allowed == nil {
			return notFound(x, r)
		}
		x.Header().Set("Allow", strings.Join(allowed, ", "))
		return api.Errorf(api.MethodNotAllowed, "This route does not take that method. Use %s.", allowed[0])
	}
}

// behindProxies finds the client's address in X-Forwarded-For, where that can be believed.
func (s *server) behindProxies(next http.Handler) http.Handler {
	var trusted []string
	for _, prefix := range s.Settings.TrustedProxies {
		trusted = append(trusted, prefix.String())
	}
	if trusted == nil {
		return next
	}
	return middleware.ClientIPFromXFF(trusted...)(next)
}
