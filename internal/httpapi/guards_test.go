package httpapi

import (
	"fmt"
	"net/http"
	"net/netip"
	"strings"
	"testing"

	"chirograph/api"
)

const ping = `{"jsonrpc":"2.0","id":1,"method":"ping"}`

func TestEveryComparisonAndTheMetricsNeedAToken(t *testing.T) {
	f := start(t)
	for _, header := range []string{"", "Bearer", "Bearer wrong", "Basic " + token} {
		for _, route := range []string{"/mcp", "/mcp/compare", "/mcp/compare/", "/mcp/compare/batch", "/mcp/compare/documents"} {
			f.post(route, "{broken", "Authorization", header).wantFailure(t, api.Unauthorized, "Unauthorized").wantHeader(t, "WWW-Authenticate", "Bearer")
		}
		f.get("/metrics", "Authorization", header).wantFailure(t, api.Unauthorized, "Unauthorized")
	}
	f.get("/health", "Authorization", "").want(t, 200, `{"status":"ok","version":"1.2.3"}`)
}

func TestTheTokenIsCheckedBeforeTheBodyIsRead(t *testing.T) {
	start(t).dial().begin("/mcp/compare", "wrong", 1000).reply().wantFailure(t, api.Unauthorized, "")
}

func TestWrongTokensAreLimitedByAddressAndLockNobodyOut(t *testing.T) {
	for name, c := range map[string]struct {
		trusted     string
		otherClient api.Code
	}{
		"behind a trusted proxy":  {"127.0.0.0/8", api.Unauthorized},
		"with an untrusted claim": {"10.0.0.0/8", api.RateLimited},
	} {
		t.Run(name, func(t *testing.T) {
			f := start(t, func(s *setup) { s.TrustedProxies = []netip.Prefix{netip.MustParsePrefix(c.trusted)} })
			from := func(client, bearer string) reply {
				return f.post("/mcp/compare", pair, "Authorization", "Bearer "+bearer, "X-Forwarded-For", client)
			}
			for i := range maxFailuresPerMinute {
				from(fmt.Sprintf("198.51.100.%d, 192.0.2.1", i), "wrong").wantFailure(t, api.Unauthorized, "")
			}
			from("192.0.2.1", "wrong").wantFailure(t, api.RateLimited, "token").wantHeader(t, "Retry-After", "60")
			from("192.0.2.1", token).want(t, 200, pairReport)
			from("192.0.2.2", "wrong").wantFailure(t, c.otherClient, "")
		})
	}
}

func TestEachTokenHasItsOwnRate(t *testing.T) {
	f := start(t, func(s *setup) { s.RateLimit = 2 })
	f.post("/mcp/compare", pair).want(t, 200, "")
	f.post("/mcp", ping).want(t, 200, "")
	f.post("/mcp/compare", pair).wantFailure(t, api.RateLimited, "RATE_LIMIT").wantHeader(t, "Retry-After", "60")
	f.post("/mcp/compare", pair, "Authorization", "Bearer "+otherToken).want(t, 200, "")
	f.get("/metrics").want(t, 200, "")

	start(t, func(s *setup) { s.RateLimit = 0 }).post("/mcp/compare", pair).want(t, 200, "")
}

func TestOnlyListedOriginsMayCallMCP(t *testing.T) {
	const listed = "https://app.example"
	f := start(t, func(s *setup) { s.AllowedOrigins = []string{listed} })
	for _, origin := range []string{"https://other.example", listed + ".other.example", "null", "http://" + f.listener.Addr().String()} {
		f.post("/mcp", ping, "Origin", origin).wantFailure(t, api.OriginNotAllowed, "ALLOWED_ORIGINS").wantHeader(t, "Access-Control-Allow-Origin", "")
	}
	f.post("/mcp", ping, "Origin", listed).want(t, 200, `"result"`).wantHeader(t, "Access-Control-Allow-Origin", listed)
	f.do(f.request(http.MethodOptions, "/mcp", nil, "Origin", listed, "Authorization", "", "Access-Control-Request-Headers", "authorization")).
		want(t, 204, "").wantHeader(t, "Access-Control-Allow-Headers", "authorization")
}

func TestUnknownRoutesAndMethodsGetJSON(t *testing.T) {
	f := start(t)
	f.get("/nowhere").wantFailure(t, api.NotFound, "openapi.yaml")
	f.get("/mcp/compare/").wantFailure(t, api.MethodNotAllowed, "Use POST").wantHeader(t, "Allow", "POST")
	f.get("/mcp").wantFailure(t, api.MethodNotAllowed, "Use POST")
	f.post("/health", "").wantFailure(t, api.MethodNotAllowed, "Use GET").wantHeader(t, "Allow", "GET, HEAD")
	f.do(f.request("BREW", "/nowhere", nil)).wantFailure(t, api.NotFound, "")
	f.do(f.request(http.MethodHead, "/health", nil)).want(t, 200, "")
}

func TestAPanicIsAnErrorWithoutAStack(t *testing.T) {
	f := start(t, func(s *setup) { s.mcp = mcpFunc(func(http.ResponseWriter, *http.Request) { panic("lost") }) })
	if got := f.post("/mcp", ping).wantFailure(t, api.InternalError, "lost"); strings.Contains(got.body, "goroutine") {
		t.Errorf("the reply holds a stack: %s", got.body)
	}
	f.post("/mcp/compare", pair).want(t, 200, pairReport)
}

func TestRequestIDs(t *testing.T) {
	f := start(t)
	f.get("/nowhere", requestIDHeader, "trace-1").wantHeader(t, requestIDHeader, "trace-1")
	first := f.get("/nowhere", requestIDHeader, `<b>"`).header.Get(requestIDHeader)
	second := f.get("/nowhere").header.Get(requestIDHeader)
	if len(first) != 16 || len(second) != 16 || first == second {
		t.Errorf("got %q and %q", first, second)
	}
	f.eventually("the ids are logged", func() bool {
		return strings.Contains(f.log.String(), `"id":"trace-1"`) && strings.Contains(f.log.String(), second)
	})
}

func TestNothingOfARequestReachesTheLogOrTheLabels(t *testing.T) {
	f := start(t)
	f.post("/mcp/compare?s3cret", `{"oldOutput":"s3cret","newOutput":1}`).want(t, 200, "s3cret")
	f.post("/mcp/compare/documents", `{"s3cret":1}`).wantFailure(t, api.InvalidArgs, "s3cret")
	f.post("/mcp/compare", pair, "Authorization", "Bearer s3cret")
	f.do(f.request("s3cret", "/s3cret", nil))
	f.eventually("all is logged", func() bool { return strings.Count(f.log.String(), "\n") == 4 })

	metrics := f.get("/metrics").
		want(t, 200, `chirograph_http_requests_total{route="/mcp/compare",status="401"} 1`).
		want(t, 200, `chirograph_http_requests_total{route="other",status="404"} 1`).
		want(t, 200, `chirograph_http_request_duration_seconds_count{route="/mcp/compare"} 2`)
	if all := f.log.String() + metrics.body; strings.Contains(all, "s3cret") || strings.Contains(all, token) {
		t.Errorf("leaked:\n%s", all)
	}
}
