//go:build linux

package main

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"time"
)

const token = "bench-0123456789abcdef0123456789abcdef"

type server struct {
	url string
	cmd *exec.Cmd
}

// starter starts a server, which ends with the context.
type starter func(context.Context) (*server, error)

// ours runs as shipped, with the limiter set high and the log going to a file.
func (b *bench) ours(ctx context.Context) (*server, error) {
	return b.start(ctx, exec.CommandContext(ctx, b.program), "RATE_LIMIT=2000000000")
}

func (b *bench) peer(script string) starter {
	return func(ctx context.Context) (*server, error) {
		path, err := filepath.Abs(filepath.Join(peersFolder, script))
		if err != nil {
			return nil, err
		}
		return b.start(ctx, exec.CommandContext(ctx, "node", path), "NODE_ENV=production")
	}
}

// startBoth starts the two sides of a measurement afresh, so that each has its own peak of memory.
func startBoth(ctx context.Context, first, second starter) (servers [2]*server, stop func(), err error) {
	ctx, cancel := context.WithCancel(ctx)
	stop = func() {
		cancel()
		for _, s := range servers {
			if s != nil {
				_ = s.cmd.Wait() // it was killed
			}
		}
	}
	for side, start := range []starter{first, second} {
		if servers[side], err = start(ctx); err != nil {
			stop()
			break
		}
	}
	return servers, stop, err
}

func (b *bench) start(ctx context.Context, cmd *exec.Cmd, settings ...string) (*server, error) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return nil, err
	}
	address := listener.Addr().(*net.TCPAddr)
	listener.Close()
	log, err := os.CreateTemp(b.scratch, "log")
	if err != nil {
		return nil, err
	}
	defer log.Close()

	cmd.Dir, cmd.Stdout, cmd.Stderr = b.scratch, log, log
	cmd.Env = append([]string{"HOST=127.0.0.1", "PORT=" + strconv.Itoa(address.Port), "API_KEY=" + token}, settings...)
	cmd.SysProcAttr = &syscall.SysProcAttr{Pdeathsig: syscall.SIGKILL}
	if err := cmd.Start(); err != nil {
		return nil, err
	}
	s := &server{url: "http://" + address.String(), cmd: cmd}
	for deadline := time.Now().Add(30 * time.Second); ctx.Err() == nil && time.Now().Before(deadline); time.Sleep(20 * time.Millisecond) {
		if response, err := http.Get(s.url + "/health"); err == nil {
			return s, response.Body.Close()
		}
	}
	text, _ := os.ReadFile(log.Name()) // only to explain the failure
	return nil, fmt.Errorf("%s did not start: %s", cmd, text)
}

// post decodes the JSON reply into result, and returns how long it took to arrive.
func (s *server) post(ctx context.Context, route, contentType string, body io.Reader, result any) (time.Duration, error) {
	reply, took, err := s.fetch(ctx, route, contentType, body)
	if err != nil {
		return 0, err
	}
	return took, json.Unmarshal(reply, result)
}

// fetch is post for a reply of any kind.
func (s *server) fetch(ctx context.Context, route, contentType string, body io.Reader) ([]byte, time.Duration, error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, s.url+route, body)
	if err != nil {
		return nil, 0, err
	}
	request.Header.Set("Authorization", "Bearer "+token)
	request.Header.Set("Content-Type", contentType)
	began := time.Now()
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return nil, 0, err
	}
	defer response.Body.Close()
	reply, err := io.ReadAll(response.Body)
	if err != nil {
		return nil, 0, err
	}
	took := time.Since(began)
	if response.StatusCode != http.StatusOK {
		return nil, 0, fmt.Errorf("%s: %s: %.300s", route, response.Status, reply)
	}
	return reply, took, nil
}

// processorTimeEach returns the server's processor time for each of the requests that load makes.
func (s *server) processorTimeEach(load func() (requests int, err error)) (time.Duration, error) {
	before, err := s.processorTime()
	if err != nil {
		return 0, err
	}
	requests, err := load()
	if err != nil {
		return 0, err
	}
	after, err := s.processorTime()
	return (after - before) / time.Duration(requests), err
}

// processorTime is user and system time, of all threads.
func (s *server) processorTime() (time.Duration, error) {
	stat, err := s.proc("stat")
	if err != nil {
		return 0, err
	}
	const tick = 10 * time.Millisecond
	afterName := strings.Fields(stat[strings.LastIndexByte(stat, ')')+1:])
	var user, system int64
	_, err = fmt.Sscan(afterName[11]+" "+afterName[12], &user, &system)
	return time.Duration(user+system) * tick, err
}

// peakMemory returns each server's highest resident size, in MiB.
func peakMemory(servers [2]*server) ([2]float64, error) { return memoryOf(servers, "VmHWM:") }

// memoryOf reads a size in each server's status, in MiB.
func memoryOf(servers [2]*server, field string) (sizes [2]float64, err error) {
	for side, s := range servers {
		status, err := s.proc("status")
		if err != nil {
			return sizes, err
		}
		_, kib, _ := strings.Cut(status, field)
		if _, err := fmt.Sscan(kib, &sizes[side]); err != nil {
			return sizes, err
		}
		sizes[side] /= 1024
	}
	return sizes, nil
}

func (s *server) proc(name string) (string, error) {
	text, err := os.ReadFile(fmt.Sprintf("/proc/%d/%s", s.cmd.Process.Pid, name))
	return string(text), err
}
