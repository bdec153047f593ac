package record

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"testing"
	"time"
)

type runningProxy struct {
	*testing.T
	*Recorder
	url    string
	client *http.Client
	broken chan error
	// begin asks the proxy to stop, and end waits for that too.
	begin func()
	end   func() error
}

func startProxy(t *testing.T, config Config, out io.Writer) *runningProxy {
	t.Helper()
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	stop, ended := make(chan struct{}), make(chan error, 1)
	p := &runningProxy{T: t, Recorder: New(config, out), url: "http://" + listener.Addr().String(), broken: make(chan error, 1)}
	p.client = &http.Client{Transport: &http.Transport{DisableCompression: true}}
	p.begin = sync.OnceFunc(func() { p.client.CloseIdleConnections(); close(stop) })
	p.end = func() error { p.begin(); return <-ended }
	go func() { ended <- p.Proxy(t.Context(), listener, stop, func(err error) { p.broken <- err }) }()
	return p
}

func (p *runningProxy) open(method, path, body string, header ...string) *http.Response {
	p.Helper()
	request, _ := http.NewRequest(method, p.url+path, strings.NewReader(body))
	for i := 0; i < len(header); i += 2 {
		request.Header.Set(header[i], header[i+1])
	}
	response, err := p.client.Do(request)
	if err != nil {
		p.Fatal(err)
	}
	return response
}

// ask returns the status and the body.
func (p *runningProxy) ask(method, path, body string, header ...string) string {
	p.Helper()
	response := p.open(method, path, body, header...)
	defer response.Body.Close()
	text, _ := io.ReadAll(response.Body)
	return fmt.Sprint(response.StatusCode, " ", string(text))
}

func TestOnlyNamedMethodsAreRepeated(t *testing.T) {
	var seen calls
	var out strings.Builder
	config := between(serve(t, seen.as("old")), serve(t, seen.as("new")))
	config.Control, config.Methods = serve(t, seen.as("control")), []string{"PUT"}
	p := startProxy(t, config, &out)
	p.ask("POST", "/pay", "1")
	p.ask("PUT", "/a%2Fb?x=1;y=%", "2")
	equal(t, "error", p.end(), nil)
	equal(t, "calls", seen.String(), "old POST /pay 1\nold PUT /a%2Fb?x=1;y=% 2\nnew PUT /a%2Fb?x=1;y=% 2\ncontrol PUT /a%2Fb?x=1;y=% 2")
	equal(t, "skipped", p.Counts.Skipped.Load(), 1)
	equal(t, "lines", len(parse(t, out.String())), 1)
}

func TestAllThreeSeeTheCallersRequest(t *testing.T) {
	echo := func(w http.ResponseWriter, r *http.Request) {
		text := fmt.Sprint(r.Header["Cookie"], r.Header["X-Forwarded-For"], r.Header["X-Forwarded-Proto"], r.Header["User-Agent"])
		says(packed("br", text), "Content-Encoding", "br")(w, r)
	}
	var out strings.Builder
	p := startProxy(t, between(serve(t, echo), serve(t, echo)), &out)
	const want = "[a=1] [192.0.2.1, 127.0.0.1] [https] []"
	got := p.ask("GET", "/", "", "Cookie", "a=1", "X-Forwarded-For", "192.0.2.1", "X-Forwarded-Proto", "https", "User-Agent", "", "Connection", "Upgrade", "Upgrade", "h2c")
	equal(t, "answer", got, "200 "+packed("br", want))
	equal(t, "error", p.end(), nil)
	l := parse(t, out.String())[0]
	for _, o := range []readOutput{l.OldOutput, l.NewOutput, l.ControlOutput} {
		equal(t, "body", string(o.Body), `"`+want+`"`)
	}
}

func TestCallersNeverWaitForCopies(t *testing.T) {
	for name, c := range map[string]struct{ requests, size int }{"queue": {queueLength + 20, 1}, "memory": {12, MaxBody}} {
		t.Run(name, func(t *testing.T) {
			held, body := make(chan struct{}), strings.Repeat("\x00", c.size)
			config := between(serve(t, says(body)), serve(t, func(http.ResponseWriter, *http.Request) { <-held }))
			config.Control = serve(t, says(""))
			p := startProxy(t, config, io.Discard)
			for range c.requests {
				equal(t, "answer", p.ask("GET", "/", ""), "200 "+body)
			}
			p.begin()
			close(held)
			equal(t, "error", p.end(), nil)
			recorded, dropped := p.Counts.Recorded.Load(), p.Counts.Dropped.Load()
			if recorded == 0 || dropped == 0 || recorded+dropped != int64(c.requests) || p.Counts.New.Count.Load() > 0 {
				t.Errorf("%d recorded and %d dropped, of %d", recorded, dropped, c.requests)
			}
			equal(t, "memory left", p.budget.left.Load(), copyMemory)
		})
	}
}

func TestFailuresAreRecorded(t *testing.T) {
	failsAt := func(path string) *Service {
		return serve(t, func(w http.ResponseWriter, r *http.Request) {
			if r.URL.Path == path {
				hangsUp(w, r)
			}
		})
	}
	var out strings.Builder
	config := between(failsAt("/old"), failsAt("/new"))
	config.Concurrency = 1
	p := startProxy(t, config, &out)
	equal(t, "answer", p.ask("GET", "/old", "")[:3], "502")
	equal(t, "answer", p.ask("GET", "/new", ""), "200 ")
	equal(t, "error", p.end(), nil)
	lines := parse(t, out.String())
	equal(t, "statuses", [4]int{lines[0].OldOutput.Status, lines[0].NewOutput.Status, lines[1].OldOutput.Status, lines[1].NewOutput.Status}, [4]int{0, 200, 200, 0})
}

func TestALongAnswerIsPassedWholeAndDigested(t *testing.T) {
	long := strings.Repeat("a", MaxBody+1)
	var out strings.Builder
	p := startProxy(t, between(serve(t, says(long)), serve(t, says(packed("gzip", long), "Content-Encoding", "gzip"))), &out)
	equal(t, "answer", p.ask("GET", "/", ""), "200 "+long)
	equal(t, "error", p.end(), nil)
	l := parse(t, out.String())[0]
	equal(t, "old", string(l.OldOutput.Body), digestOf(long))
	equal(t, "new", string(l.NewOutput.Body), digestOf(long))
}

func TestStreamsAndUpgradesPassUncopied(t *testing.T) {
	var seen calls
	old := serve(t, func(w http.ResponseWriter, r *http.Request) {
		if r.Header.Get("Upgrade") == "" {
			says("first\n", "Content-Type", r.FormValue("type"))(w, r)
			http.NewResponseController(w).Flush()
			<-r.Context().Done()
			return
		}
		connection, buffered, _ := http.NewResponseController(w).Hijack()
		defer connection.Close()
		fmt.Fprint(connection, "HTTP/1.1 101 Switching Protocols\r\nConnection: Upgrade\r\nUpgrade: echo\r\n\r\n")
		_, _ = io.Copy(connection, buffered) // until the proxy hangs up
	})
	p := startProxy(t, between(old, serve(t, seen.as("new"))), io.Discard)
	for _, contentType := range []string{"text/event-stream", "application/x-ndjson"} {
		response := p.open("GET", "/?type="+contentType, "")
		first, _ := bufio.NewReader(response.Body).ReadString('\n')
		equal(t, contentType, first, "first\n")
		response.Body.Close()
	}
	response := p.open("GET", "/", "", "Connection", "Upgrade", "Upgrade", "echo")
	defer response.Body.Close()
	fmt.Fprint(response.Body.(io.Writer), "ping\n")
	echoed, _ := bufio.NewReader(response.Body).ReadString('\n')
	equal(t, "echo", echoed, "ping\n")
	equal(t, "error, with the upgrade still open", p.end(), nil)
	equal(t, "streams", p.Counts.Streams.Load(), 3)
	equal(t, "copies", seen.String(), "")
}

func TestAServiceMayAnswerWhileTheCallerStillSends(t *testing.T) {
	echo := serve(t, func(w http.ResponseWriter, r *http.Request) {
		connection := http.NewResponseController(w)
		equal(t, "error", connection.EnableFullDuplex(), nil)
		for lines := bufio.NewScanner(r.Body); lines.Scan(); connection.Flush() {
			fmt.Fprintln(w, lines.Text())
		}
	})
	p := startProxy(t, between(echo, echo), io.Discard)
	body, send := io.Pipe()
	// A proxy that waits for the whole request would wait for ever.
	defer time.AfterFunc(time.Minute, func() { send.Close() }).Stop()
	go fmt.Fprintln(send, "first")
	response, err := p.client.Post(p.url, "text/plain", body)
	if err != nil {
		t.Fatal(err)
	}
	defer response.Body.Close()
	fmt.Fprintln(send, "second")
	send.Close()
	echoed, err := io.ReadAll(response.Body)
	equal(t, "error", err, nil)
	equal(t, "answer", string(echoed), "first\nsecond\n")
	equal(t, "error", p.end(), nil)
}

func TestAConnectionOutlivesARequestThatWasNotRead(t *testing.T) {
	proxy := httptest.NewServer(newServer(unreachable{}).Handler)
	defer proxy.Close()
	connection, err := net.Dial("tcp", proxy.Listener.Addr().String())
	if err != nil {
		t.Fatal(err)
	}
	defer connection.Close()
	answers := bufio.NewReader(connection)
	for range 20 {
		fmt.Fprint(connection, "POST / HTTP/1.1\r\nHost: shop\r\nContent-Length: 2\r\n\r\n{}")
		response, err := http.ReadResponse(answers, nil)
		if err != nil {
			t.Fatal(err)
		}
		equal(t, "status", response.StatusCode, http.StatusBadGateway)
		response.Body.Close()
	}
}

type unreachable struct{}

func (unreachable) RoundTrip(*http.Request) (*http.Response, error) { return nil, net.ErrClosed }

type fullDisk struct{}

func (fullDisk) Write([]byte) (int, error) { return 0, io.ErrShortWrite }

func TestCallersOutliveTheRecording(t *testing.T) {
	s := serve(t, says("ok"))
	p := startProxy(t, between(s, s), fullDisk{})
	p.ask("GET", "/", "")
	<-p.broken
	equal(t, "answer", p.ask("GET", "/", ""), "200 ok")
	equal(t, "failed", errors.Is(p.end(), io.ErrShortWrite), true)
}
