//go:build e2e && linux

package e2e

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"syscall"
	"testing"

	"chirograph/api"
)

const pair = `{"oldOutput":{"id":1},"newOutput":{"id":2}}`

// startNginx runs the configuration in deploy/nginx, with only its addresses changed.
func startNginx(t *testing.T, replicas [2]port) port {
	t.Helper()
	folder, front := openFolder(t), freePort(t)
	site := string(readFile(t, "deploy/nginx/upstream.conf")) + string(readFile(t, "deploy/nginx/chirograph.conf"))
	for old, address := range map[string]string{
		"listen 8080":           "listen " + front.address(),
		"server 127.0.0.1:3001": "server " + replicas[0].address(),
		"server 127.0.0.1:3002": "server " + replicas[1].address(),
	} {
		if !strings.Contains(site, old) {
			t.Fatalf("the configuration lacks %q", old)
		}
		site = strings.Replace(site, old, address, 1)
	}
	config := "daemon off; pid nginx.pid; events {}\nhttp { access_log off; client_body_temp_path bodies; proxy_temp_path replies;\n" + site + "}"
	check(t, os.WriteFile(filepath.Join(folder, "nginx.conf"), []byte(config), 0o644))
	nginx := startDaemon(t, exec.Command("nginx", "-p", folder, "-c", "nginx.conf", "-e", "stderr"))
	nginx.await(t, func() bool {
		_, _, err := front.call(http.MethodGet, "/health", "", nil)
		return err == nil
	})
	return front
}

func startReplica(t *testing.T, at port) *daemon {
	t.Helper()
	return startServer(t, program, at, "TRUSTED_PROXIES=127.0.0.1/32", "RATE_LIMIT=1000000")
}

func TestNoRequestFailsWhileAReplicaRestarts(t *testing.T) {
	ports := [2]port{freePort(t), freePort(t)}
	first := startReplica(t, ports[0])
	startReplica(t, ports[1])
	front := startNginx(t, ports)
	awaitMore := startLoad(t, front)

	for _, signal := range []syscall.Signal{syscall.SIGTERM, syscall.SIGKILL} {
		awaitMore(200)
		check(t, first.cmd.Process.Signal(signal))
		eventually(t, "the replica has ended", func() bool { return !first.running() })
		if signal == syscall.SIGTERM && !first.cmd.ProcessState.Success() {
			t.Errorf("after SIGTERM: %v", first.cmd.ProcessState)
		}
		awaitMore(200)
		first = startReplica(t, ports[0])
		first.await(t, func() bool { return bytes.Contains(readFile(t, first.log), []byte("/mcp/compare")) })
	}
	awaitMore(200)
}

// startLoad keeps six clients busy, one request after another, until the test ends or one fails.
// It returns a function that waits for more replies.
func startLoad(t *testing.T, front port) (awaitMore func(int64)) {
	t.Helper()
	upload := exampleUpload(t)
	outputs := func(to port) (int, []byte, error) { return to.post("/mcp/compare", strings.NewReader(pair)) }
	tool := func(to port) (int, []byte, error) {
		return to.post("/mcp", strings.NewReader(
			`{"jsonrpc":"2.0","id":1,"method":"tools/call","params":{"name":"compare_outputs","arguments":`+pair+`}}`))
	}
	ctx, cancel := context.WithTimeout(t.Context(), patience)
	var clients sync.WaitGroup
	var replies atomic.Int64
	client := func(send func(port) (int, []byte, error), want string) {
		clients.Go(func() {
			for ctx.Err() == nil && replies.Add(1) < 1_000_000 {
				if status, reply, err := send(front); status != http.StatusOK || !bytes.Contains(reply, []byte(want)) {
					t.Errorf("status %d, error %v: %.300s", status, err, reply)
					cancel()
				}
			}
		})
	}
	for range 2 {
		client(outputs, `"diffCount":1`)
		client(tool, `"diffCount":1`)
		client(upload, `"substantive"`)
	}
	t.Cleanup(func() {
		cancel()
		clients.Wait()
		t.Logf("%d requests", replies.Load())
	})
	return func(more int64) {
		want := replies.Load() + more
		eventually(t, "more replies have come", func() bool { return replies.Load() >= want || t.Failed() })
		if t.Failed() {
			t.FailNow()
		}
	}
}

// The batch is longer than any one body may be, and its replica is told to stop halfway through.
func TestBatchStreamsThroughNginxAndOutlastsSIGTERM(t *testing.T) {
	ports := [2]port{freePort(t), freePort(t)}
	only := startReplica(t, ports[0])
	front := startNginx(t, ports)

	const half = 4500
	padding := strings.Repeat("x", 8<<10)
	lines := strings.Repeat(fmt.Sprintf(`{"oldOutput":%q,"newOutput":%q}`+"\n", padding, padding), half)
	body, sender := io.Pipe()
	defer body.Close()
	go func() {
		_, err := io.WriteString(sender, lines)
		if err == nil {
			err = only.cmd.Process.Signal(syscall.SIGTERM)
		}
		if err == nil {
			_, err = io.WriteString(sender, lines+pair)
		}
		sender.CloseWithError(err)
	}()
	_, reply, err := front.post("/mcp/compare/batch", body)
	check(t, err)
	var summary struct{ Matched, Mismatched int }
	if err := json.Unmarshal(reply, &summary); err != nil || summary.Matched != 2*half || summary.Mismatched != 1 {
		t.Errorf("got %.300s", reply)
	}
}

func TestNginxPassesLargeBodiesAndFailsInJSON(t *testing.T) {
	ports := [2]port{freePort(t), freePort(t)}
	front := startNginx(t, ports)
	sized := func(size int) io.Reader { return strings.NewReader(pair + strings.Repeat(" ", size-len(pair))) }
	expect := func(body io.Reader, wantStatus int, wantCode api.Code) {
		t.Helper()
		if status, reply, err := front.post("/mcp/compare", body); status != wantStatus || codeIn(reply) != wantCode {
			t.Errorf("status %d, error %v: %.300s; want %d %s", status, err, reply, wantStatus, wantCode)
		}
	}
	expect(sized(100), http.StatusServiceUnavailable, api.Busy)
	startReplica(t, ports[0]).await(t, front.healthy)
	expect(sized(64<<20), http.StatusOK, "")
	expect(sized(66<<20), http.StatusRequestEntityTooLarge, api.LimitExceeded)
}
