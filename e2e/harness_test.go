//go:build e2e && linux

// Package e2e tries the built program with the real things that surround it in production, all on
// loopback. The tests run as root, and .ci/install provides the programs that they need.
package e2e

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"log"
	"mime/multipart"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"chirograph/api"
)

const (
	token = "e2e-0123456789abcdef0123456789abcdef"
	// patience only ends a test that hangs. Nothing is judged by how long it takes.
	patience = 2 * time.Minute

	agreed = "examples/contracts/agreed.docx"
	final  = "examples/contracts/final.pdf"
)

// program is built once, as a release is. Tests run in the checkout's root.
var program string

func TestMain(m *testing.M) {
	folder, err := os.MkdirTemp("", "chirograph-e2e")
	if err != nil {
		log.Fatal(err)
	}
	if err := os.Chdir(".."); err != nil {
		log.Fatal(err)
	}
	program = filepath.Join(folder, "chirograph")
	build := withEnv(exec.Command("go", "build", "-trimpath", "-o", program, "./cmd/server"), "CGO_ENABLED=0")
	if output, err := build.CombinedOutput(); err != nil {
		log.Fatalf("%v\n%s", err, output)
	}
	m.Run()
	os.RemoveAll(folder)
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func readFile(t *testing.T, name string) []byte {
	t.Helper()
	content, err := os.ReadFile(name)
	check(t, err)
	return content
}

func absolute(t *testing.T, name string) string {
	t.Helper()
	path, err := filepath.Abs(name)
	check(t, err)
	return path
}

// openFolder is a temporary folder for programs that give up root.
func openFolder(t *testing.T) string {
	t.Helper()
	folder := t.TempDir()
	check(t, os.Chmod(filepath.Dir(folder), 0o755))
	check(t, os.Chmod(folder, 0o777))
	return folder
}

func withEnv(cmd *exec.Cmd, settings ...string) *exec.Cmd {
	cmd.Env = append(cmd.Environ(), settings...)
	return cmd
}

func inFolder(folder string, cmd *exec.Cmd) *exec.Cmd {
	cmd.Dir = folder
	return cmd
}

// run returns the standard output of a command that must succeed.
func run(t *testing.T, cmd *exec.Cmd) string {
	t.Helper()
	return runExpecting(t, 0, cmd)
}

func runExpecting(t *testing.T, exitCode int, cmd *exec.Cmd) string {
	t.Helper()
	var stderr bytes.Buffer
	cmd.Stderr = &stderr
	stdout, err := cmd.Output()
	if cmd.ProcessState.ExitCode() != exitCode {
		t.Fatalf("%s: %v, want exit code %d\n%s%s", cmd, err, exitCode, stdout, &stderr)
	}
	return strings.TrimSpace(string(stdout))
}

// daemon is a program that runs, with its children, until the test ends.
type daemon struct {
	cmd   *exec.Cmd
	log   string
	ended chan struct{}
}

func startDaemon(t *testing.T, cmd *exec.Cmd) *daemon {
	t.Helper()
	output, err := os.Create(filepath.Join(t.TempDir(), "log"))
	check(t, err)
	defer output.Close()
	cmd.Stdout, cmd.Stderr = output, output
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	check(t, cmd.Start())
	d := &daemon{cmd: cmd, log: output.Name(), ended: make(chan struct{})}
	go func() {
		_ = cmd.Wait() // tests that care read cmd.ProcessState
		close(d.ended)
	}()
	t.Cleanup(func() {
		if d.running() {
			check(t, syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL))
		}
		<-d.ended
		if text := readFile(t, d.log); t.Failed() {
			t.Logf("the log of %s ends:\n%s", cmd, text[max(0, len(text)-3000):])
		}
	})
	return d
}

func (d *daemon) running() bool {
	select {
	case <-d.ended:
		return false
	default:
		return true
	}
}

// await returns once the daemon is as ready wants it.
func (d *daemon) await(t *testing.T, ready func() bool) {
	t.Helper()
	eventually(t, d.cmd.String()+" is ready", func() bool {
		if !d.running() {
			t.Fatalf("%s: %v", d.cmd, d.cmd.ProcessState)
		}
		return ready()
	})
}

func eventually(t *testing.T, what string, holds func() bool) {
	t.Helper()
	for deadline := time.Now().Add(patience); !holds(); time.Sleep(20 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("gave up waiting until %s", what)
		}
	}
}

// port is a TCP port on loopback.
type port int

// lastPort counts up below the range that the system gives to outgoing connections, so that a port
// stays free while its server restarts.
var lastPort = port(20000 + os.Getpid()%100*100)

func freePort(t *testing.T) port {
	t.Helper()
	for lastPort++; lastPort < 32768; lastPort++ {
		if listener, err := net.Listen("tcp", lastPort.address()); err == nil {
			check(t, listener.Close())
			return lastPort
		}
	}
	t.Fatal("no port is free")
	return 0
}

func (p port) address() string { return fmt.Sprintf("127.0.0.1:%d", p) }

func (p port) url() string { return "http://" + p.address() }

// settings are the environment of a server on this port.
func (p port) settings() []string {
	return []string{"HOST=127.0.0.1", fmt.Sprintf("PORT=%d", p), "API_KEY=" + token}
}

func (p port) healthy() bool {
	status, _, err := p.call(http.MethodGet, "/health", "", nil)
	return err == nil && status == http.StatusOK
}

func (p port) post(route string, body io.Reader) (status int, reply []byte, err error) {
	return p.call(http.MethodPost, route, "application/json", body)
}

func (p port) call(method, route, contentType string, body io.Reader) (status int, reply []byte, err error) {
	ctx, cancel := context.WithTimeout(context.Background(), patience)
	defer cancel()
	request, err := http.NewRequestWithContext(ctx, method, p.url()+route, body)
	if err != nil {
		return 0, nil, err
	}
	request.Header.Set("Authorization", "Bearer "+token)
	request.Header.Set("Content-Type", contentType)
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return 0, nil, err
	}
	defer response.Body.Close()
	reply, err = io.ReadAll(response.Body)
	return response.StatusCode, reply, err
}

// startServer runs a program in an empty folder, with no settings but the given ones.
func startServer(t *testing.T, path string, at port, settings ...string) *daemon {
	t.Helper()
	cmd := inFolder(t.TempDir(), exec.Command(path))
	cmd.Env = append(at.settings(), settings...)
	server := startDaemon(t, cmd)
	server.await(t, at.healthy)
	return server
}

// exampleUpload returns a function that posts the example Word file and PDF as a form.
func exampleUpload(t *testing.T) func(port) (status int, reply []byte, err error) {
	t.Helper()
	var body bytes.Buffer
	form := multipart.NewWriter(&body)
	for field, name := range map[string]string{"base": agreed, "candidate": final} {
		part, err := form.CreateFormFile(field, filepath.Base(name))
		check(t, err)
		_, err = part.Write(readFile(t, name))
		check(t, err)
	}
	check(t, form.Close())
	return func(to port) (int, []byte, error) {
		return to.call(http.MethodPost, "/mcp/compare/documents", form.FormDataContentType(), bytes.NewReader(body.Bytes()))
	}
}

// wantExampleReport holds a report on the example Word file and PDF to the one that the program gives here.
func wantExampleReport(t *testing.T, got []byte) {
	t.Helper()
	want := runExpecting(t, 2, exec.Command(program, "compare", agreed, final, "--json"))
	if got, want := differencesIn(t, got), differencesIn(t, []byte(want)); got != want || want == "[]" {
		t.Errorf("the differences are\n%s\nwant\n%s", got, want)
	}
}

func differencesIn(t *testing.T, report []byte) string {
	t.Helper()
	var parsed api.Report
	if err := json.Unmarshal(report, &parsed); err != nil || parsed.Candidate.Format != "pdf" {
		t.Fatalf("not a report on a PDF (%v): %s", err, report)
	}
	differences, err := json.Marshal(parsed.Differences)
	check(t, err)
	return string(differences)
}

func codeIn(reply []byte) api.Code {
	var failure api.Error
	if json.Unmarshal(reply, &failure) != nil {
		return ""
	}
	return failure.Code
}

// startProxy serves a reverse proxy, and gives it each request whole. net/http closes a request's body
// when the answer begins, and a transport that has yet to see the body's end then cuts the answer short.
func startProxy(t *testing.T, proxy http.Handler) *httptest.Server {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		body, err := io.ReadAll(r.Body)
		if err != nil {
			http.Error(w, err.Error(), http.StatusBadRequest)
			return
		}
		r.Body = io.NopCloser(bytes.NewReader(body))
		proxy.ServeHTTP(w, r)
	}))
	t.Cleanup(server.Close)
	return server
}
