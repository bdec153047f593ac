package pdfworker

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"os"
	"os/exec"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"chirograph/api"
	"chirograph/internal/document"
)

// ownerVariable makes the test program a server whose worker reads the file in the variable.
const ownerVariable = "PDFWORKER_TEST_OWNER"

func TestMain(m *testing.M) {
	serveIfWorker(obey)
	if order := os.Getenv(ownerVariable); order != "" {
		_, err := NewPool(Config{}).Read(context.Background(), []byte(order))
		panic(err)
	}
	os.Exit(m.Run())
}

// obey stands in for the PDF reader: the file says what to do.
func obey(data []byte, pageRead func()) (*document.Document, error) {
	order, argument, _ := strings.Cut(string(data), " ")
	switch order {
	case "pid":
		fmt.Println("noise from a library")
		return saying(strconv.Itoa(os.Getpid())), nil
	case "environment":
		return saying(strings.Join(os.Environ(), " ")), nil
	case "refuse":
		return nil, fmt.Errorf("page 3: %w", api.Errorf(api.PDFNoTextLayer, "a scan"))
	case "panic":
		panic("damaged")
	case "recurse":
		return obey(data, pageRead)
	case "swell":
		var kept [][]byte
		for len(kept) < 1024 {
			kept = append(kept, make([]byte, 1<<20))
			time.Sleep(100 * time.Microsecond)
		}
	case "loop":
		burn(time.Minute)
	case "long":
		for range 3 * stallAllowance / 2 / time.Millisecond {
			burn(time.Millisecond)
			pageRead()
		}
	case "starve":
		time.Sleep(3 * stallAllowance / 2)
	case "hold":
		return nil, hold(argument)
	}
	return saying("done"), nil
}

func saying(text string) *document.Document {
	return &document.Document{Lines: []document.Line{{Text: text}}}
}

func burn(d time.Duration) {
	for end := processorTime() + d; processorTime() < end; {
		continue
	}
}

// hold keeps a connection open for as long as the worker lives, or until the test closes it.
func hold(address string) error {
	conn, err := net.Dial("tcp", address)
	if err != nil {
		return err
	}
	fmt.Fprintln(conn, os.Getpid())
	_, err = io.Copy(io.Discard, conn)
	return err
}

// holder gives the order that makes a worker call back, and a function that waits for the call.
func holder(t *testing.T) (order string, called func() (conn net.Conn, pid int)) {
	t.Helper()
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { listener.Close() })
	return "hold " + listener.Addr().String(), func() (conn net.Conn, pid int) {
		conn, err := listener.Accept()
		if err != nil {
			t.Fatal(err)
		}
		t.Cleanup(func() { conn.Close() })
		if _, err := fmt.Fscanln(bufio.NewReader(conn), &pid); err != nil {
			t.Fatal(err)
		}
		return conn, pid
	}
}

func wantEnded(t *testing.T, worker net.Conn) {
	t.Helper()
	if err := worker.SetReadDeadline(time.Now().Add(time.Minute)); err != nil {
		t.Fatal(err)
	}
	if _, err := worker.Read(make([]byte, 1)); errors.Is(err, os.ErrDeadlineExceeded) {
		t.Error("the worker is still running")
	}
}

func wantCode(t *testing.T, err error, code api.Code, words string) {
	t.Helper()
	if got, ok := errors.AsType[*api.Error](err); !ok || got.Code != code || !strings.Contains(got.Message, words) {
		t.Errorf("got %#v, want %s with %q", err, code, words)
	}
}

func newPool(t *testing.T, workers int) *Pool {
	t.Helper()
	pool := NewPool(Config{Workers: workers, WorkerMemory: 64 << 20})
	t.Cleanup(pool.Close)
	return pool
}

func answer(t *testing.T, pool *Pool, order string) string {
	t.Helper()
	doc, err := pool.Read(t.Context(), []byte(order))
	if err != nil {
		t.Errorf("%s: %v", order, err)
		return ""
	}
	return doc.Lines[0].Text
}

func readLater(ctx context.Context, pool *Pool, order string) <-chan error {
	outcome := make(chan error, 1)
	go func() {
		_, err := pool.Read(ctx, []byte(order))
		outcome <- err
	}()
	return outcome
}

func TestBadFileFailsAlone(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		order, words string
		code         api.Code
		survives     bool
	}{
		{"refuse", "page 3: a scan", api.PDFNoTextLayer, true},
		{"panic", "damaged", api.InputMalformed, false},
		{"recurse", "nested too deeply", api.InputMalformed, false},
		{"loop", "no progress", api.InputMalformed, false},
		{"swell", "64 MiB of memory", api.LimitExceeded, false},
	} {
		t.Run(c.order, func(t *testing.T) {
			t.Parallel()
			pool := newPool(t, 1)
			before := answer(t, pool, "pid")
			wantCode(t, <-readLater(t.Context(), pool, c.order), c.code, c.words)
			if after := answer(t, pool, "pid"); (after == before) != c.survives {
				t.Errorf("worker %s was followed by %s", before, after)
			}
		})
	}
}

func TestSlowHonestFileIsRead(t *testing.T) {
	t.Parallel()
	for _, order := range []string{"long", "starve"} {
		t.Run(order, func(t *testing.T) {
			t.Parallel()
			if got := answer(t, newPool(t, 1), order); got != "done" {
				t.Errorf("got %q", got)
			}
		})
	}
}

func TestWorkersAreCappedInNumber(t *testing.T) {
	pool := newPool(t, 2)
	pids := make([]string, 20)
	var all sync.WaitGroup
	for i := range pids {
		all.Go(func() { pids[i] = answer(t, pool, "pid") })
	}
	all.Wait()
	distinct := map[string]bool{}
	for _, pid := range pids {
		distinct[pid] = true
	}
	if len(distinct) > 2 {
		t.Errorf("workers: %v", distinct)
	}
}

func TestWorkerThatDiedIdleIsReplaced(t *testing.T) {
	pool := newPool(t, 1)
	before := answer(t, pool, "pid")
	pool.idle[0].kill()
	if after := answer(t, pool, "pid"); after == before {
		t.Errorf("worker %s answered after its death", after)
	}
}

func TestWorkerKilledAtWorkIsNotTheFilesFault(t *testing.T) {
	order, called := holder(t)
	outcome := readLater(t.Context(), newPool(t, 1), order)
	_, pid := called()
	worker, err := os.FindProcess(pid)
	if err != nil {
		t.Fatal(err)
	}
	if err := worker.Kill(); err != nil {
		t.Fatal(err)
	}
	wantCode(t, <-outcome, api.InternalError, "ended unexpectedly")
}

func TestWorkerHasNoToken(t *testing.T) {
	t.Setenv("API_KEY", "a-secret")
	if got := answer(t, newPool(t, 1), "environment"); strings.Contains(got, "a-secret") {
		t.Errorf("the worker's environment is %q", got)
	}
}

func TestCancellingStopsWorkAndWaiting(t *testing.T) {
	pool := newPool(t, 1)
	order, called := holder(t)
	working, stopWorking := context.WithCancel(t.Context())
	defer stopWorking()
	outcome := readLater(working, pool, order)
	worker, _ := called()

	waiting, stopWaiting := context.WithTimeout(t.Context(), 10*time.Millisecond)
	defer stopWaiting()
	if err := <-readLater(waiting, pool, "pid"); !errors.Is(err, context.DeadlineExceeded) {
		t.Errorf("waiting for a worker: %v", err)
	}

	stopWorking()
	if err := <-outcome; !errors.Is(err, context.Canceled) {
		t.Errorf("working: %v", err)
	}
	wantEnded(t, worker)
	answer(t, pool, "pid")
}

func TestCloseEndsWorkers(t *testing.T) {
	pool := newPool(t, 1)
	order, called := holder(t)
	outcome := readLater(t.Context(), pool, order)
	worker, _ := called()
	pool.Close()
	wantEnded(t, worker)
	wantCode(t, <-outcome, api.Busy, "shutting down")
	wantCode(t, <-readLater(t.Context(), pool, "pid"), api.Busy, "shutting down")
}

func TestWorkerEndsWithKilledServer(t *testing.T) {
	order, called := holder(t)
	program, err := os.Executable()
	if err != nil {
		t.Fatal(err)
	}
	ctx, kill := context.WithCancel(t.Context())
	defer kill()
	server := exec.CommandContext(ctx, program)
	server.Env = append(os.Environ(), ownerVariable+"="+order)
	if err := server.Start(); err != nil {
		t.Fatal(err)
	}
	worker, _ := called()
	kill()
	if server.Wait() == nil {
		t.Error("the server ended by itself")
	}
	wantEnded(t, worker)
}
