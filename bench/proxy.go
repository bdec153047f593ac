//go:build linux

package main

import (
	"context"
	"fmt"
	"log"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"time"
)

// bareTarget, in the environment, makes this program the baseline: a reverse proxy for that URL.
const bareTarget = "BARE_PROXY_TARGET"

func serveIfBareProxy() {
	target, err := url.Parse(os.Getenv(bareTarget))
	if err != nil || target.Host == "" {
		return
	}
	proxy := httputil.NewSingleHostReverseProxy(target)
	// By default it would keep only two connections, and spend its time dialling.
	proxy.Transport = &http.Transport{MaxIdleConnsPerHost: 256}
	log.Fatal(http.ListenAndServe("127.0.0.1:"+os.Getenv("PORT"), proxy))
}

func (b *bench) proxy(ctx context.Context) (rows []row, err error) {
	body := outputsBody(4000, false)
	answer := func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "application/json")
		w.Header().Set("Content-Length", strconv.Itoa(len(body)))
		_, _ = w.Write(body) // wrk counts what fails
	}
	quick := httptest.NewServer(http.HandlerFunc(answer))
	defer quick.Close()
	slow := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		time.Sleep(200 * time.Millisecond)
		answer(w, r)
	}))
	defer slow.Close()
	for _, load := range []struct{ name, newURL string }{{"a quick new service", quick.URL}, {"a slow one", slow.URL}} {
		each, err := b.throughProxies(ctx, quick.URL, load.newURL)
		if err != nil {
			return nil, err
		}
		rows = append(rows, row{"Requests, " + load.name, [2]float64{1000 / each[0], 1000 / each[1]}, "a second", atLeast(0.5)})
	}
	return rows, nil
}

var wrkRate = regexp.MustCompile(`Requests/sec:\s*(\S+)`)

// throughProxies returns the milliseconds between two answers, of ours and of the bare one.
func (b *bench) throughProxies(ctx context.Context, oldURL, newURL string) (each [2]float64, err error) {
	self, err := os.Executable()
	if err != nil {
		return each, err
	}
	recording := filepath.Join(b.scratch, "traffic.ndjson")
	defer os.Remove(recording)
	servers, stop, err := startBoth(ctx,
		func(ctx context.Context) (*server, error) {
			return b.start(ctx, exec.CommandContext(ctx, "sh", "-c", `exec "$0" proxy --listen "$PORT" "$@"`, b.program, "--old", oldURL, "--new", newURL, "-o", recording))
		},
		func(ctx context.Context) (*server, error) {
			return b.start(ctx, exec.CommandContext(ctx, self), bareTarget+"="+oldURL)
		})
	if err != nil {
		return each, err
	}
	defer stop()
	each, err = b.inTurns(func(side int) (time.Duration, error) {
		text, err := output(exec.CommandContext(ctx, "wrk", "--threads=1", "--connections=32", "--timeout=30s",
			fmt.Sprintf("--duration=%.0fs", b.turn.Seconds()), servers[side].url+"/orders/7"))
		if err != nil {
			return 0, err
		}
		// The copies that are left in the queue must not fall into the other side's turn.
		time.Sleep(time.Second)
		var rate float64
		if found := wrkRate.FindSubmatch(text); found != nil && !wrkFailures.Match(text) {
			rate, _ = strconv.ParseFloat(string(found[1]), 64)
		}
		if rate == 0 {
			return 0, fmt.Errorf("requests to %s failed:\n%s", servers[side].cmd, text)
		}
		return time.Duration(float64(time.Second) / rate), nil
	})
	if info, statErr := os.Stat(recording); err == nil && (statErr != nil || info.Size() < 100_000) {
		err = fmt.Errorf("%s recorded next to nothing", servers[0].cmd)
	}
	return each, err
}

var wrkFailures = regexp.MustCompile(`Non-2xx|Socket errors`)
