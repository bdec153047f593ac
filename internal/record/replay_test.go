package record

import (
	"bytes"
	"compress/flate"
	"compress/gzip"
	"compress/zlib"
	"crypto/rand"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/andybalholm/brotli"
	"github.com/klauspost/compress/zstd"
)

func TestLine(t *testing.T) {
	s := serve(t, says("{ \"id\": 9007199254740993,\n \"a\": [1.0, \"\\u00e9 <\\ud800\"], \"a\": 1E2 }", "Content-Type", "application/json", "Vary", "A", "Vary", "B", "Server", "x"))
	recording, _ := replayed(t, between(s, s), "\nGET /orders/7?full=1")
	output := `{"status":200,"headers":{"content-type":"application/json","vary":"A, B"},"body":{"id":9007199254740993,"a":[1.0,"\u00e9 <\ud800"],"a":1E2}}`
	want := `{"id":"#2 GET /orders/7?full=1","group":"GET /orders/{id}","request":{"method":"GET","path":"/orders/7?full=1"},` +
		`"oldOutput":` + output + `,"newOutput":` + output + `,"controlOutput":` + output + "}\n"
	if recording != want {
		t.Errorf("got  %swant %s", recording, want)
	}
}

func digestOf(body string) string {
	return fmt.Sprintf(`{"sha256":"%x","bytes":%d}`, sha256.Sum256([]byte(body)), len(body))
}

func TestBodies(t *testing.T) {
	long := strings.Repeat("a", MaxBody+1)
	for _, c := range []struct {
		contentType, body, want string
		malformed               bool
	}{
		{"application/problem+json; charset=utf-8", ` "ok" `, `"ok"`, false},
		{"application/json", `ok`, `"ok"`, true},
		{"application/json", `{"a":1}{"a":2}`, `"{\"a\":1}{\"a\":2}"`, true},
		{"application/json", ``, `""`, false},
		{"text/plain", `[1, 2]`, `[1,2]`, false},
		{"text/plain", "1.0\n", `"1.0\n"`, false},
		{"image/png", "\x89PNG", digestOf("\x89PNG"), false},
		{"application/json", "\"caf\xe9\"", digestOf("\"caf\xe9\""), false},
		{"text/plain", long, digestOf(long), false},
	} {
		s := serve(t, says(c.body, "Content-Type", c.contentType))
		recording, _ := replayed(t, between(s, s), "/")
		got := parse(t, recording)[0].NewOutput
		equal(t, "body", string(got.Body), c.want)
		equal(t, "malformed "+c.want, got.Malformed, c.malformed)
	}
}

func packed(encoding, text string) string {
	var out bytes.Buffer
	var w io.WriteCloser
	switch encoding {
	case "gzip":
		w = gzip.NewWriter(&out)
	case "deflate":
		w = zlib.NewWriter(&out)
	case "Deflate":
		w, _ = flate.NewWriter(&out, flate.BestSpeed)
	case "br":
		w = brotli.NewWriter(&out)
	case "zstd":
		w, _ = zstd.NewWriter(&out)
	}
	fmt.Fprint(w, text)
	w.Close()
	return out.String()
}

func TestCompressionIsUndone(t *testing.T) {
	for _, encoding := range []string{"gzip", "deflate", "Deflate", "br", "zstd"} {
		s := serve(t, says(packed(encoding, `{"a":1}`), "Content-Encoding", encoding))
		recording, _ := replayed(t, between(s, s), "GET /\nHEAD /")
		lines := parse(t, recording)
		equal(t, encoding, string(lines[0].NewOutput.Body), `{"a":1}`)
		equal(t, encoding+" after HEAD", string(lines[1].NewOutput.Body), `""`)
	}
}

func TestNoAnswer(t *testing.T) {
	for want, handler := range map[string]http.HandlerFunc{
		"the connection was closed without an answer":        hangsUp,
		"the body of a 200 answer broke off: unexpected EOF": says("{}", "Content-Length", "9"),
		"the body of a 200 answer broke off: gzip":           says("not packed at all", "Content-Encoding", "gzip"),
		"no whole answer in":                                 func(_ http.ResponseWriter, r *http.Request) { <-r.Context().Done() },
	} {
		s := serve(t, handler)
		config := between(s, s)
		if strings.HasPrefix(want, "no whole") {
			config.Timeout = 20 * time.Millisecond
		}
		recording, counts := replayed(t, config, "/")
		if got := parse(t, recording)[0].NewOutput; got.Status != 0 || !strings.HasPrefix(got.Error, want) || got.Body != nil || counts.New.First != got.Error {
			t.Errorf("got %+v, want the error %q", got, want)
		}
	}
}

func TestRequestsGoToTheServicesAlone(t *testing.T) {
	var seen calls
	elsewhere := serve(t, seen.as("elsewhere"))
	config := between(service(t, serve(t, seen.as("old")).String()+"/v1/"), serve(t, func(w http.ResponseWriter, r *http.Request) {
		seen.as("new")(w, r)
		http.Redirect(w, r, elsewhere.String(), http.StatusFound)
	}))
	config.Concurrency, config.Methods = 1, []string{"put"}
	host := strings.TrimPrefix(elsewhere.String(), "http:")
	recording, counts := replayed(t, config, "GET "+elsewhere.String()+"/a%2Fb?q=é;r\nDELETE /a\nPUT "+host+` {"n": 1}`)
	equal(t, "calls", seen.String(), strings.NewReplacer("HOST", host).Replace(`old GET /v1/a%2Fb?q=%C3%A9;r
new GET /a%2Fb?q=%C3%A9;r
old GET /v1/a%2Fb?q=%C3%A9;r
old PUT /v1HOST {"n": 1}
new PUT HOST {"n": 1}
old PUT /v1HOST {"n": 1}`))
	equal(t, "skipped", counts.Skipped.Load(), 1)
	equal(t, "location", string(parse(t, recording)[0].NewOutput.Headers["location"]), `"`+elsewhere.String()+`"`)
}

func TestOwnAddressInAHeaderIsNoDifference(t *testing.T) {
	redirect := func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Link", "<http://"+r.Host+"/2>, <http://"+r.Host+".example.com/3>")
	}
	old := serve(t, redirect)
	recording, _ := replayed(t, between(old, serve(t, redirect)), "/")
	equal(t, "link", string(parse(t, recording)[0].OldOutput.Headers["link"]), `"<{origin}/2>, <`+old.String()+`.example.com/3>"`)
}

func TestSecretsAreSentButNotWritten(t *testing.T) {
	s := serve(t, func(w http.ResponseWriter, r *http.Request) {
		user, password, _ := r.BasicAuth()
		sent := user+password == "annhush" && r.Header.Get("X-Api-Key") == "hush-4c1d" && r.FormValue("apiKey") == "hush" && r.Host == "shop.example"
		says(fmt.Sprint(sent),
			"Set-Cookie", "sid=hush; Path=/; HttpOnly, other=hush; Path=/, third=hush", "Set-Cookie", "hush", "X-Auth-Token", "hush", "X-Caller", "key hush-4c1d",
			"Location", "/in;jsessionid=hush?page=2&access_token=hush#id_token=hush", "Access-Control-Allow-Credentials", "true")(w, r)
	})
	s = service(t, strings.Replace(s.String(), "//", "//ann:hush@", 1))
	config := between(s, s)
	config.Header = http.Header{"X-Api-Key": {"hush-4c1d"}, "Host": {"shop.example"}}
	recording, _ := replayed(t, config, "/a;sid=hush?apiKey=hush&user%5Bpassword%5D=hush&next=%2Fb%3Ftoken%3Dhush&X-Amz-Signature=hush&author=ann&token=")
	if strings.Contains(recording, "hush") {
		t.Errorf("a secret is in %s", recording)
	}
	for _, kept := range []string{`"body":"true"`, "author=ann&token=\"", "page=2", `"httponly, other"`, `"access-control-allow-credentials":"true"`, `"group":"GET /a"`} {
		if !strings.Contains(recording, kept) {
			t.Errorf("%s is not in %s", kept, recording)
		}
	}
}

func TestASteadySecretThatChangesIsShown(t *testing.T) {
	sets := func(language, consent string) *Service {
		return serve(t, func(w http.ResponseWriter, r *http.Request) {
			says("", "Set-Cookie", "sid="+rand.Text()+"; HttpOnly", "Set-Cookie", "lang="+language, "Set-Cookie", "consent="+consent, "Set-Cookie", "same=1")(w, r)
		})
	}
	recording, _ := replayed(t, between(sets("en-GB", "1"), sets("en", "")), "/")
	equal(t, "cookies", string(parse(t, recording)[0].NewOutput.Headers["set-cookie"]), `{"consent":{"value":"","attributes":{}},`+
		`"lang":{"value":"[redacted, changed]","attributes":{}},"same":{"value":"[redacted]","attributes":{}},"sid":{"value":"[redacted]","attributes":{"httponly":""}}}`)
}

func TestReplayKeepsTheOrder(t *testing.T) {
	lastSeen := make(chan struct{})
	config := between(serve(t, says("")), serve(t, func(_ http.ResponseWriter, r *http.Request) {
		switch r.URL.Path {
		case "/first":
			<-lastSeen
		case "/last":
			close(lastSeen)
		}
	}))
	recording, _ := replayed(t, config, "/first\n/second\n/last")
	var groups []string
	for _, l := range parse(t, recording) {
		groups = append(groups, l.Group)
	}
	equal(t, "order", strings.Join(groups, ", "), "GET /first, GET /second, GET /last")
}

func TestAStoppedReplayFinishesWhatItBegan(t *testing.T) {
	stop := make(chan struct{})
	config := between(serve(t, says("old")), serve(t, func(w http.ResponseWriter, r *http.Request) { close(stop); says("new")(w, r) }))
	config.Concurrency = 1
	var out strings.Builder
	err := New(config, &out).Replay(t.Context(), Requests(strings.NewReader("/1\n/2\n/3")), stop)
	if lines := parse(t, out.String()); !errors.Is(err, ErrStopped) || len(lines) != 1 || string(lines[0].NewOutput.Body) != `"new"` {
		t.Errorf("got %v and %s", err, &out)
	}
}

func TestRoute(t *testing.T) {
	for path, want := range map[string]string{
		"/":                                  "/",
		"/v2/orders/7/items":                 "/v2/orders/{id}/items",
		"/v1beta1/oauth2/2fa/products/top10": "/v1beta1/oauth2/2fa/products/top10",
		"/users/3f2b8c1e-aaaa-4bbb-8ccc-0123456789ab": "/users/{id}",
		"/pay/ch_3MmlLrLk/SKU-12/2026-01-31/u7":       "/pay/{id}/{id}/{id}/{id}",
		"/people/ann%40example.com/@me":               "/people/{id}/@me",
		"/orders/7.json/8:cancel/caf%C3%A9":           "/orders/{id}.json/{id}:cancel/caf%C3%A9",
		"/wiki/Main_Page":                             "/wiki/{title}",
		"/wiki/Main_Page/history":                     "/wiki/Main_Page/history",
		"/wiki/":                                      "/wiki/",
	} {
		equal(t, path, route(path, []string{"/wiki/{title}"}), want)
	}
}
