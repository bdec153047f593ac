package web

import (
	"net/http"
	"net/http/httptest"
	"path"
	"regexp"
	"strings"
	"testing"
)

func get(route, etag string) *httptest.ResponseRecorder {
	request := httptest.NewRequest(http.MethodGet, route, nil)
	request.Header.Set("If-None-Match", etag)
	reply := httptest.NewRecorder()
	Handler().ServeHTTP(reply, request)
	return reply
}

func TestEveryReferenceIsRelativeAndServed(t *testing.T) {
	references := regexp.MustCompile(`(?:src=|href=|from )"([^"#]+)"`)
	found := 0
	for route, file := range assets() {
		if !strings.HasPrefix(file.contentType, "text/") {
			continue
		}
		for _, match := range references.FindAllSubmatch(file.content, -1) {
			found++
			target := string(match[1])
			if strings.HasPrefix(target, "/") || get(path.Join(path.Dir(route), target), "").Code != http.StatusOK {
				t.Errorf("%s refers to %s", route, target)
			}
		}
	}
	if found == 0 {
		t.Error("no reference was found")
	}
}

func TestFilesAreTypedGuardedAndCached(t *testing.T) {
	for route := range assets() {
		header := get(route, "").Header()
		policy := header.Get("Content-Security-Policy")
		if header.Get("Content-Type") == "" || !strings.HasPrefix(policy, "default-src 'none'") || strings.Contains(policy, "unsafe") {
			t.Errorf("%s: %v", route, header)
		}
		if again := get(route, header.Get("ETag")); again.Code != http.StatusNotModified {
			t.Errorf("%s, asked for again, gave %d", route, again.Code)
		}
	}
}

func TestUnknownFileIsAnErrorInJSON(t *testing.T) {
	for _, route := range []string{"/assets/", "/assets/absent.js", "/assets/../web.go"} {
		if reply := get(route, ""); reply.Code != http.StatusNotFound || !strings.HasPrefix(reply.Body.String(), `{"error":`) {
			t.Errorf("%s: %d %s", route, reply.Code, reply.Body)
		}
	}
}
