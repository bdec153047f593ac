package httpapi

import (
	"net"
	"net/http"
	"strings"
	"sync"
	"testing"
	"time"

	"chirograph/api"
	"chirograph/examples/contracts"
	"chirograph/internal/config"
	"chirograph/internal/memory"
)

func TestABodyThatStallsTimesOut(t *testing.T) {
	f := start(t, func(s *setup) { s.RequestTimeout = 300 * time.Millisecond })
	for _, route := range []string{"/mcp", "/mcp/compare", "/mcp/compare/batch"} {
		f.dial().begin(route, token, 1000).send(pair+"\n").reply().wantFailure(t, api.Timeout, "REQUEST_TIMEOUT")
	}
}

func TestABatchMayOutlastTheTimeoutWhileItKeepsSending(t *testing.T) {
	const lines, timeout = 30, time.Second
	f := start(t, func(s *setup) { s.RequestTimeout = timeout })
	client := f.dial().begin("/mcp/compare/batch", token, lines*len(pair+"\n"))
	for range lines {
		time.Sleep(timeout / 20)
		client.send(pair + "\n")
	}
	client.reply().want(t, 200, `"total":30`)
}

func TestABatchThatBreaksOffHasNoSummary(t *testing.T) {
	client := start(t).dial().begin("/mcp/compare/batch", token, 1000).send(`{"oldOutput":1,"newOutput":1}` + "\n")
	_ = client.Conn.(*net.TCPConn).CloseWrite()
	client.reply().wantFailure(t, api.InvalidArgs, "broke off")
}

func TestAClosedConnectionStopsTheWork(t *testing.T) {
	started, stopped := make(chan struct{}), make(chan struct{})
	f := start(t, func(s *setup) {
		s.mcp = mcpFunc(func(_ http.ResponseWriter, r *http.Request) {
			close(started)
			<-r.Context().Done()
			close(stopped)
		})
	})
	client := f.dial().begin("/mcp", token, len(ping)).send(ping)
	<-started
	client.Close()
	<-stopped
}

func TestAClientThatHangsUpIsNotCountedAsATimeout(t *testing.T) {
	f := start(t)
	ctx, other := f.service.Admit(t.Context())
	defer other.Release()
	step, err := other.Begin(ctx, memory.Estimate{Worst: config.DefaultLimits().MemoryLimit})
	if err != nil {
		t.Fatal(err)
	}
	defer step.End(0)
	// The body is small, and the request then waits for room to read so many lines.
	lines := `{"content_text":"` + strings.Repeat(`\n`, 200_000) + `"}`
	body := `{"base":` + lines + `,"candidate":` + lines + `}`
	f.dial().begin("/mcp/compare/documents", token, len(body)).send(body).Close()
	f.eventually("the request is logged", func() bool { return strings.Contains(f.log.String(), `"status"`) })
	if log := f.log.String(); !strings.Contains(log, `"status":499`) {
		t.Errorf("logged %s", log)
	}
}

func TestSlowUploadsCannotHoldAllTheRoom(t *testing.T) {
	const size = 30 << 20
	f := start(t, func(s *setup) { s.MemoryLimit = config.MinMemoryLimit })
	body := pair + strings.Repeat(" ", size-len(pair))
	older := f.dial().begin("/mcp/compare", token, size).send(body[:size/2])
	f.eventually("the first is charged", func() bool { return f.service.ReservedBytes() > size })
	younger := f.dial().begin("/mcp/compare", token, size).send(body[:size/2])
	f.eventually("the second is charged", func() bool { return f.service.ReservedBytes() > 2*size })

	f.post("/mcp/compare", pair).want(t, 200, pairReport)
	f.post("/mcp/compare", body).want(t, 200, pairReport)
	younger.reply().wantFailure(t, api.Busy, "MEMORY_LIMIT").wantHeader(t, "Retry-After", "1")
	older.send(body[size/2:]).reply().want(t, 200, pairReport)
}

func (f *fixture) postWordAndPDF() reply {
	body, contentType := form("base@a.docx", string(contracts.Agreed), "candidate@b.pdf", string(contracts.Final))
	return f.post("/mcp/compare/documents", body, "Content-Type", contentType)
}

func TestABurstOfPDFsIsServed(t *testing.T) {
	f := start(t, func(s *setup) { s.MemoryLimit = config.MinMemoryLimit })
	var all sync.WaitGroup
	for range 30 {
		all.Go(func() { f.postWordAndPDF().want(t, 200, "substantive") })
	}
	all.Wait()
}

func TestSlowClientsLeaveRoomForAPDF(t *testing.T) {
	large := `{"oldOutput":"` + strings.Repeat("x", 30<<20) + `","newOutput":1}`
	for name, c := range map[string]struct {
		clients int
		begin   func(rawClient)
	}{
		"uploads": {20, func(c rawClient) { c.begin("/mcp/compare/documents", token, 55<<20).send("{") }},
		"batches": {10, func(c rawClient) { c.begin("/mcp/compare/batch", token, 1<<30).send(pair + "\n") }},
		"replies": {2, func(c rawClient) { _, _ = c.begin("/mcp/compare", token, len(large)).send(large).replies.Peek(1) }},
	} {
		t.Run(name, func(t *testing.T) {
			f := start(t)
			for range c.clients {
				before := f.service.ReservedBytes()
				c.begin(f.dial())
				f.eventually("the client is charged", func() bool { return f.service.ReservedBytes() > before })
			}
			f.postWordAndPDF().want(t, 200, "substantive")
			if log := f.log.String(); strings.Contains(log, "BUSY") {
				t.Errorf("a client was ended: %s", log)
			}
		})
	}
}

func TestBatchesThatKeepPaceAreNotEndedForANewcomer(t *testing.T) {
	const rounds = 15
	f := start(t, func(s *setup) { s.MemoryLimit = config.MinMemoryLimit })
	lines := strings.Repeat(`{"oldOutput":1,"newOutput":1,"more":"`+strings.Repeat("x", stride/16)+"\"}\n", 16)
	running := []rawClient{f.dial(), f.dial(), f.dial()}
	for _, client := range running {
		before := f.service.ReservedBytes()
		client.begin("/mcp/compare/batch", token, rounds*len(lines))
		f.eventually("the batch is admitted", func() bool { return f.service.ReservedBytes() > before })
	}
	var newcomer sync.WaitGroup
	defer newcomer.Wait()
	newcomer.Go(func() { f.postWordAndPDF().want(t, 200, "substantive") })
	for range rounds {
		time.Sleep(100 * time.Millisecond)
		for _, client := range running {
			client.send(lines)
		}
	}
	for _, client := range running {
		client.reply().want(t, 200, `"matched":240`)
	}
}

func TestAClientThatNeverReadsLosesItsRoom(t *testing.T) {
	reached := make(chan struct{})
	f := start(t, func(s *setup) {
		s.RequestTimeout = 300 * time.Millisecond
		s.mcp = mcpFunc(func(w http.ResponseWriter, _ *http.Request) {
			close(reached)
			if _, err := w.Write(make([]byte, 64<<20)); err == nil {
				t.Error("the reply was sent")
			}
		})
	})
	f.dial().begin("/mcp", token, len(ping)).send(ping)
	<-reached
	f.eventually("the room is free", func() bool { return f.service.ReservedBytes() == 0 })
}

func TestDrainingFailsNoRequest(t *testing.T) {
	f := start(t)
	idle := f.dial()
	idle.begin("/mcp/compare", token, len(pair)).send(pair).reply().want(t, 200, pairReport)
	f.eventually("the first request has ended", func() bool { return f.service.ReservedBytes() == 0 })
	busy := f.dial().begin("/mcp/compare", token, len(pair))
	f.eventually("the second is in flight", func() bool { return f.service.ReservedBytes() > 0 })

	drained := f.connections.Drain(f.listener)
	if !idle.begin("/mcp/compare", token, len(pair)).send(pair).reply().want(t, 200, pairReport).closes {
		t.Error("the last reply on a connection did not say so")
	}
	select {
	case <-drained:
		t.Fatal("drained with a request in flight")
	case <-time.After(lastCall + 100*time.Millisecond):
	}
	busy.send(pair).reply().want(t, 200, pairReport)
	<-drained
}
