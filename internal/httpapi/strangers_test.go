package httpapi

import (
	"errors"
	"os"
	"strings"
	"testing"

	"chirograph/internal/config"
)

func (c rawClient) wantClosed(t *testing.T) {
	t.Helper()
	if _, err := c.replies.ReadByte(); err == nil || errors.Is(err, os.ErrDeadlineExceeded) {
		t.Errorf("the connection is open: %v", err)
	}
}

func TestTheOldestStrangerMakesRoomAndATokenHolderNever(t *testing.T) {
	const health = "GET /health HTTP/1.1\r\nHost: test\r\n"
	for name, beginning := range map[string]string{"short": health, "long": health + "Cookie: " + strings.Repeat("a", 2*usualHeaderBytes) + "\r\n"} {
		t.Run(name, func(t *testing.T) {
			f := start(t, func(s *setup) { s.MemoryLimit = config.MinMemoryLimit })
			s := f.connections.strangers
			capped := map[string]*roster{"short": &s.all, "long": &s.long}[name]
			s.mu.Lock()
			capped.limit = 2
			s.mu.Unlock()
			holds := func(n int) func() bool {
				return func() bool {
					s.mu.Lock()
					defer s.mu.Unlock()
					return capped.Len() == n
				}
			}
			trusted := f.dial()
			trusted.begin("/mcp/compare", token, len(pair)).send(pair).reply().want(t, 200, pairReport)
			oldest := f.dial().send(beginning)
			f.eventually("the first is counted", holds(1))
			second := f.dial().send(beginning)
			f.eventually("the second is counted", holds(2))
			third := f.dial().send(beginning)

			oldest.wantClosed(t)
			trusted.begin("/mcp/compare", token, len(pair)).send(pair).reply().want(t, 200, pairReport)
			for _, client := range []rawClient{second, third} {
				client.send("\r\n").reply().want(t, 200, "ok")
				client.Close()
			}
			f.eventually("none is left", holds(0))
		})
	}
}
