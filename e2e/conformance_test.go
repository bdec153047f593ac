//go:build e2e && linux

package e2e

import (
	"encoding/json"
	"net/http/httputil"
	"os/exec"
	"path/filepath"
	"slices"
	"testing"
)

// needFixtureTools are the checks that call tools which only the suite's own sample server has.
var needFixtureTools = []string{
	"sep-2575-server-rejects-undeclared-capability",
	"sep-2575-missing-capability-http-400",
	"sep-2575-http-server-no-independent-requests-on-stream",
	"sep-2575-server-no-log-without-loglevel",
}

func TestMCPConformance(t *testing.T) {
	at := freePort(t)
	// The suite cannot send a token, so a proxy adds it.
	proxy := startProxy(t, &httputil.ReverseProxy{Rewrite: func(r *httputil.ProxyRequest) {
		r.Out.URL.Scheme, r.Out.URL.Host = "http", at.address()
		r.Out.Header.Set("Authorization", "Bearer "+token)
	}})
	startServer(t, program, at, "ALLOWED_ORIGINS="+proxy.URL)

	for _, scenario := range []string{
		"server-initialize", "ping", "tools-list", "dns-rebinding-protection", "caching", "http-header-validation", "server-stateless",
	} {
		t.Run(scenario, func(t *testing.T) {
			passed := 0
			for _, c := range runScenario(t, proxy.URL+"/mcp", scenario) {
				switch {
				case c.Status == "SUCCESS":
					passed++
				case c.Status == "FAILURE" && !slices.Contains(needFixtureTools, c.ID):
					t.Errorf("%s: %s", c.ID, c.ErrorMessage)
				default:
					t.Logf("%s: %s %s", c.ID, c.Status, c.ErrorMessage)
				}
			}
			if passed == 0 {
				t.Error("no check passed")
			}
		})
	}
}

type conformanceCheck struct{ ID, Status, ErrorMessage string }

func runScenario(t *testing.T, url, scenario string) (checks []conformanceCheck) {
	t.Helper()
	results := t.TempDir()
	output, err := exec.Command("e2e/node_modules/.bin/conformance", "server",
		"--url", url, "--scenario", scenario, "--output-dir", results).CombinedOutput()
	found, _ := filepath.Glob(filepath.Join(results, "*", "checks.json"))
	if len(found) != 1 {
		t.Fatalf("no results: %v\n%s", err, output)
	}
	check(t, json.Unmarshal(readFile(t, found[0]), &checks))
	return checks
}
