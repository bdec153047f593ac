package httpapi

import (
	"container/list"
	"context"
	"net"
	"net/http"
	"sync"
	"sync/atomic"
)

const (
	// usualHeaderBytes is what net/http reads at once. Past it, parsed headers can take a megabyte.
	usualHeaderBytes = 4 << 10
	// MEMORY_LIMIT allows one stranger, and one with long headers, for each so many bytes.
	memoryPerStranger, memoryPerLongHeaders = 256 << 10, 16 << 20
)

// strangers caps the connections that have not shown a valid token, whose memory no lease covers.
// To make room it closes the one that has gone longest without sending a whole request.
type strangers struct {
	mu        sync.Mutex
	all, long roster
}

// roster holds at most limit connections, the first to close in front.
type roster struct {
	list.List
	limit int
}

func newStrangers(memoryLimit int64) *strangers {
	return &strangers{all: roster{limit: int(memoryLimit / memoryPerStranger)}, long: roster{limit: int(memoryLimit / memoryPerLongHeaders)}}
}

// watchedConn is a connection that starts as a stranger.
type watchedConn struct {
	*net.TCPConn
	strangers *strangers
	// forgotten says that it has shown a token, or has been closed.
	forgotten atomic.Bool

	// The rest is guarded by the strangers' lock.
	inAll, inLong *list.Element
	requestBytes  int
}

type strangerListener struct {
	*net.TCPListener
	strangers *strangers
}

func (l strangerListener) Accept() (net.Conn, error) {
	conn, err := l.AcceptTCP()
	if err != nil {
		return nil, err
	}
	c := &watchedConn{TCPConn: conn, strangers: l.strangers}
	c.update(func() { c.inAll = l.strangers.all.PushBack(c) })
	return c, nil
}

func (c *watchedConn) Read(p []byte) (int, error) {
	n, err := c.TCPConn.Read(p)
	c.update(func() {
		if c.requestBytes += n; c.requestBytes > usualHeaderBytes && c.inLong == nil {
			c.inLong = c.strangers.long.PushBack(c)
		}
	})
	return n, err
}

func (c *watchedConn) changeState(state http.ConnState) {
	c.update(func() {
		switch state {
		case http.StateActive:
			c.strangers.all.MoveToBack(c.inAll)
		case http.StateIdle:
			c.leaveLong()
		case http.StateClosed, http.StateHijacked:
			c.forget()
		}
	})
}

// update changes a stranger's record, and closes those for whom there is then no room.
func (c *watchedConn) update(change func()) {
	if c.forgotten.Load() {
		return
	}
	s := c.strangers
	s.mu.Lock()
	if !c.forgotten.Load() {
		change()
	}
	var surplus *watchedConn
	for _, r := range []*roster{&s.all, &s.long} {
		if r.Len() > r.limit {
			surplus = r.Front().Value.(*watchedConn)
			surplus.forget()
		}
	}
	s.mu.Unlock()
	if surplus != nil {
		surplus.Close()
	}
}

func (c *watchedConn) forget() {
	c.forgotten.Store(true)
	c.strangers.all.Remove(c.inAll)
	c.leaveLong()
}

func (c *watchedConn) leaveLong() {
	if c.inLong != nil {
		c.strangers.long.Remove(c.inLong)
	}
	c.inLong, c.requestBytes = nil, 0
}

type connKey struct{}

// trustConnection lifts the cap from the connection of a request that has a valid token.
func trustConnection(ctx context.Context) {
	if c, ok := ctx.Value(connKey{}).(*watchedConn); ok {
		c.update(c.forget)
	}
}
