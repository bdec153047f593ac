package httpapi

import (
	"context"
	"net"
	"net/http"
	"sync/atomic"
	"time"
)

// lastCall is how long an idle connection stays open once draining begins.
const lastCall = 500 * time.Millisecond

// Connections caps those without a token, and stops a server without failing a request. http.Server.Shutdown closes idle
// connections at once, and drops a request that has been sent but not yet read; a proxy
// cannot tell that from a crash, and does not repeat a POST.
type Connections struct {
	server    *http.Server
	strangers *strangers
	open      atomic.Int64
	draining  atomic.Bool
}

// TrackConnections must be called before the server starts, which is then done with Serve.
func TrackConnections(server *http.Server, memoryLimit int64) *Connections {
	c := &Connections{server: server, strangers: newStrangers(memoryLimit)}
	server.ConnContext = func(ctx context.Context, conn net.Conn) context.Context {
		return context.WithValue(ctx, connKey{}, conn)
	}
	server.ConnState = func(conn net.Conn, state http.ConnState) {
		conn.(*watchedConn).changeState(state)
		switch state {
		case http.StateNew:
			c.open.Add(1)
		case http.StateClosed, http.StateHijacked:
			c.open.Add(-1)
		}
	}
	next := server.Handler
	server.Handler = http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if c.draining.Load() {
			w.Header().Set("Connection", "close")
		}
		next.ServeHTTP(w, r)
	})
	return c
}

// Serve is http.Server.Serve, for a TCP listener.
func (c *Connections) Serve(listener net.Listener) error {
	return c.server.Serve(strangerListener{listener.(*net.TCPListener), c.strangers})
}

// Drain refuses new connections, and tells each open one with its next reply that it is the last.
// The channel is closed when all have ended.
func (c *Connections) Drain(listener net.Listener) <-chan struct{} {
	c.draining.Store(true)
	listener.Close()
	drained := make(chan struct{})
	go func() {
		defer close(drained)
		for deadline := time.Now().Add(lastCall); ; {
			if time.Sleep(10 * time.Millisecond); c.open.Load() == 0 || time.Now().After(deadline) {
				break
			}
		}
		_ = c.server.Shutdown(context.Background()) // its only error would be that the listener is closed
	}()
	return drained
}
