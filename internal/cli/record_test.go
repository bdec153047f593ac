package cli

import (
	"bufio"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"regexp"
	"runtime"
	"strings"
	"sync/atomic"
	"testing"
	"time"
)

func countingService(t *testing.T) (url string, calls *atomic.Int64) {
	calls = new(atomic.Int64)
	server := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { calls.Add(1) }))
	t.Cleanup(server.Close)
	return server.URL, calls
}

func TestReplay(t *testing.T) {
	url, calls := countingService(t)
	files := map[string]string{"list": "GET /a\nPOST /a\nGET http://cdn.example/b\n", "bad": "GET /a\nnonsense\n", "empty": "# none\n", "kept": "kept\n"}
	for _, want := range []struct {
		arguments   string
		code, calls int
		message     string
	}{
		{"list -o out", 0, 6, "2 recorded in out\n      1 skipped"},
		{"list -o out --methods POST --only-host shop.example", 0, 6, "2 recorded"},
		{"- -o -", 0, 3, `"group":"GET /piped"`},
		{"list -o kept", 2, 0, "--force"},
		{"list -o ./list --force", 2, 0, "which this command reads"},
		{"bad -o kept --force", 2, 0, "bad: line 2"},
		{"empty -o out", 2, 0, "empty has no request"},
		{"missing -o out", 2, 0, "cannot read missing"},
		{"list", 2, 0, "-o are needed"},
		{"list -o out -H hush", 2, 0, "header 1 of -H"},
		{"list -o out --control ann:hush@localhost", 2, 0, "--control: want a URL"},
	} {
		t.Chdir(t.TempDir())
		for name, content := range files {
			if err := os.WriteFile(name, []byte(content), 0o644); err != nil {
				t.Fatal(err)
			}
		}
		calls.Store(0)
		var said strings.Builder
		code := Run(t.Context(), strings.Fields("replay --old "+url+" --new "+url+" "+want.arguments), strings.NewReader("/piped"), &said, &said)
		if code != want.code || calls.Load() != int64(want.calls) || !strings.Contains(said.String(), want.message) || strings.Contains(said.String(), "hush") {
			t.Errorf("%+v: exit code %d after %d calls, with %q", want, code, calls.Load(), &said)
		}
		for name, content := range files {
			if got, _ := os.ReadFile(name); string(got) != content {
				t.Errorf("%s: %s became %q", want.arguments, name, got)
			}
		}
		if info, err := os.Stat("out"); err == nil && (code != 0 || runtime.GOOS != "windows" && info.Mode().Perm() != 0o600) {
			t.Errorf("%s left a recording with mode %v", want.arguments, info.Mode())
		}
	}
}

func TestProxyEndsItsRecordingAtASignal(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("a process cannot interrupt itself there")
	}
	t.Chdir(t.TempDir())
	url, _ := countingService(t)
	screen, stderr := io.Pipe()
	code := make(chan int, 1)
	go func() {
		defer stderr.Close()
		code <- Run(t.Context(), strings.Fields("proxy --listen :0 -o out --old "+url+" --new "+url), nil, io.Discard, stderr)
	}()
	said := bufio.NewReader(screen)
	first, _ := said.ReadString('\n')
	address := regexp.MustCompile(`^Listening on (http://127\.0\.0\.1:\d+)`).FindStringSubmatch(first)
	if address == nil {
		t.Fatalf("want a loopback address in %q", first)
	}
	response, err := http.Get(address[1] + "/orders/7")
	if err != nil {
		t.Fatal(err)
	}
	response.Body.Close()
	self, _ := os.FindProcess(os.Getpid())
	if err := self.Signal(os.Interrupt); err != nil {
		t.Fatal(err)
	}
	rest, _ := io.ReadAll(said)
	recording, _ := os.ReadFile("out")
	if got := <-code; got != 0 || !strings.Contains(string(rest), "1 recorded") || !strings.Contains(string(recording), "GET /orders/{id}") {
		t.Errorf("exit code %d, with %q and the recording %q", got, rest, recording)
	}
}

func TestReplayStatus(t *testing.T) {
	if got := replayStatus(100, 400, 10*time.Second); got != "100 of 400 requests, 30s left" {
		t.Error(got)
	}
}
