//go:build unix

package main

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"syscall"
	"testing"
	"time"
)

const (
	asProgram = "TEST_AS_PROGRAM"
	pair      = `{"oldOutput":1,"newOutput":1}`
)

func TestMain(m *testing.M) {
	if os.Getenv(asProgram) != "" {
		main()
	}
	os.Exit(m.Run())
}

// program runs this test binary as the program, with nothing in its environment but the settings.
func program(t *testing.T, settings []string, args ...string) *exec.Cmd {
	self, err := os.Executable()
	if err != nil {
		t.Fatal(err)
	}
	command := exec.CommandContext(t.Context(), self, args...)
	command.Dir, command.Env = t.TempDir(), append([]string{asProgram + "=1"}, settings...)
	return command
}

type server struct {
	*exec.Cmd
	t       *testing.T
	log     *os.File
	output  *bufio.Scanner
	address string
}

func serve(t *testing.T, settings ...string) *server {
	s := &server{Cmd: program(t, append(settings, "PORT=0")), t: t}
	output, input, err := os.Pipe()
	if err != nil {
		t.Fatal(err)
	}
	s.Stdout, s.Stderr, s.log, s.output = input, input, output, bufio.NewScanner(output)
	if err := s.Start(); err != nil {
		t.Fatal(err)
	}
	input.Close()
	_ = output.SetReadDeadline(time.Now().Add(30 * time.Second))
	t.Cleanup(func() {
		_ = s.Wait()
		output.Close()
	})
	s.address = s.await(`"listening","address":"(127\.0\.0\.1:\d+)"`)[1]
	return s
}

// await returns the groups of the next line of output that matches.
func (s *server) await(pattern string) []string {
	s.t.Helper()
	for expression := regexp.MustCompile(pattern); s.output.Scan(); {
		if match := expression.FindStringSubmatch(s.output.Text()); match != nil {
			return match
		}
	}
	s.t.Fatalf("no line matched %s: %v", pattern, s.output.Err())
	return nil
}

func (s *server) want(status int, token, url, body string) {
	s.t.Helper()
	request, _ := http.NewRequest(http.MethodPost, url, strings.NewReader(body))
	request.Header.Set("Authorization", "Bearer "+token)
	reply, err := new(http.Transport).RoundTrip(request)
	if err != nil {
		s.t.Fatal(err)
	}
	if reply.Body.Close(); reply.StatusCode != status {
		s.t.Errorf("with the token %q: got %s", token, reply.Status)
	}
}

// beginRequest returns once the server waits for the body of a pair.
func (s *server) beginRequest() (net.Conn, *bufio.Reader) {
	conn, err := net.Dial("tcp", s.address)
	if err != nil {
		s.t.Fatal(err)
	}
	s.t.Cleanup(func() { conn.Close() })
	fmt.Fprintf(conn, "POST /mcp/compare HTTP/1.1\r\nHost: test\r\nAuthorization: Bearer key\r\nExpect: 100-continue\r\nContent-Length: %d\r\n\r\n", len(pair))
	replies := bufio.NewReader(conn)
	if line, _ := replies.ReadString('\n'); !strings.Contains(line, "100") {
		s.t.Fatalf("got %q", line)
	}
	return conn, replies
}

func TestWithoutAKeyItPrintsACurlLineThatWorks(t *testing.T) {
	s := serve(t)
	curl := s.await(`curl -H 'Authorization: Bearer (\w+)' -d '(.+)' (\S+)`)
	s.want(200, curl[1], curl[3], curl[2])
	s.want(401, "", curl[3], curl[2])
}

func TestItRefusesToStartAndNamesEachBadSetting(t *testing.T) {
	output, err := program(t, []string{"PORT=web", "MEMORY_LIMIT=1"}).CombinedOutput()
	if err == nil || !regexp.MustCompile(`^chirograph: MEMORY_LIMIT: .*\n.*PORT: `).Match(output) {
		t.Errorf("got %s, error %v", output, err)
	}
}

func TestSIGHUPRotatesTheTokens(t *testing.T) {
	keys := filepath.Join(t.TempDir(), "keys")
	save := func(content string) {
		if err := os.WriteFile(keys, []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	save("old\n")
	s := serve(t, "HOST=127.0.0.1", "API_KEY_FILE="+keys)
	url := "http://" + s.address + "/mcp/compare"
	s.want(200, "old", url, pair)

	save("new\n")
	_ = s.Process.Signal(syscall.SIGHUP)
	s.await("tokens reloaded")
	s.want(401, "old", url, pair)

	save("")
	_ = s.Process.Signal(syscall.SIGHUP)
	s.await("tokens were not reloaded")
	s.want(200, "new", url, pair)
}

func TestSIGTERMFinishesTheRequestInFlight(t *testing.T) {
	s := serve(t, "HOST=127.0.0.1", "API_KEY=key")
	_, port, _ := net.SplitHostPort(s.address)
	healthcheck := func() error { return program(t, []string{"PORT=" + port}, "healthcheck").Run() }
	if err := healthcheck(); err != nil {
		t.Errorf("healthcheck: %v", err)
	}
	conn, replies := s.beginRequest()

	_ = s.Process.Signal(syscall.SIGTERM)
	s.await("stopping")
	if healthcheck() == nil {
		t.Error("healthcheck passed while stopping")
	}
	fmt.Fprint(conn, pair)
	if reply, _ := io.ReadAll(replies); !strings.Contains(string(reply), `"match":true`) {
		t.Errorf("got %q", reply)
	}
	s.await(`"route":"/mcp/compare","status":200`)
	if err := s.Wait(); err != nil {
		t.Error(err)
	}
}

func TestOnlyALaterSignalCutsARequestShort(t *testing.T) {
	s := serve(t, "HOST=127.0.0.1", "API_KEY=key")
	s.beginRequest()
	ended := make(chan struct{})
	go func() {
		for {
			_ = s.Process.Signal(syscall.SIGTERM)
			select {
			case <-ended:
				return
			case <-time.After(5 * time.Millisecond):
			}
		}
	}()
	began := time.Now()
	s.await("stopped before every request was answered")
	close(ended)
	if waited := time.Since(began); waited < time.Second/2 {
		t.Errorf("a signal's echo ended the server after %v", waited)
	}
}

func TestALogReaderThatClosesOrStallsStopsNothing(t *testing.T) {
	for _, closes := range []bool{true, false} {
		s := serve(t, "API_KEY=key", "HOST=127.0.0.1")
		if closes {
			s.log.Close()
		}
		// Long ids fill the pipe in fewer requests.
		scrape := func() string {
			request, _ := http.NewRequest(http.MethodGet, "http://"+s.address+"/metrics", nil)
			request.Header = http.Header{"Authorization": {"Bearer key"}, "X-Request-Id": {strings.Repeat("x", 128)}}
			reply, err := (&http.Client{Timeout: 30 * time.Second}).Do(request)
			if err != nil {
				t.Fatal(err)
			}
			defer reply.Body.Close()
			text, _ := io.ReadAll(reply.Body)
			return string(text)
		}
		for range 600 {
			scrape()
		}
		for deadline := time.Now().Add(30 * time.Second); closes && !regexp.MustCompile(`dropped_total [1-9]`).MatchString(scrape()); {
			if time.Now().After(deadline) {
				t.Fatal("no dropped line was counted")
			}
		}
		if err := errors.Join(s.Process.Signal(syscall.SIGTERM), s.Wait()); err != nil {
			t.Errorf("with a reader that closes (%t): %v", closes, err)
		}
	}
}

func TestStdioWritesOnlyRepliesToStandardOutput(t *testing.T) {
	command := program(t, nil, "stdio")
	command.Stdin = strings.NewReader(`{"jsonrpc":"2.0","id":1,"method":"ping"}`)
	if output, err := command.Output(); err != nil || string(output) != `{"jsonrpc":"2.0","id":1,"result":{}}`+"\n" {
		t.Errorf("got %q, error %v", output, err)
	}
}

func TestVersion(t *testing.T) {
	if output, err := program(t, nil, "version").Output(); err != nil || !regexp.MustCompile(`^chirograph \d\S+ \(go`).Match(output) {
		t.Errorf("got %q, error %v", output, err)
	}
}
