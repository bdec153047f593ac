//go:build e2e && linux

package e2e

import (
	"bytes"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"chirograph/api"
)

func TestMemoryLimitHoldsUnder32LargeBodies(t *testing.T) {
	const size = 56_000_000
	for name, element := range map[string]string{
		"records":     `{"id":12345,"name":"A product's name","price":19.99,"tags":["new","sale"],"stock":{"shop":4,"depot":null}},`,
		"tiny values": `[0],`,
	} {
		t.Run(name, func(t *testing.T) {
			at := freePort(t)
			server := startServer(t, program, at)
			_, report, err := exampleUpload(t)(at)
			check(t, err)
			wantExampleReport(t, report)

			elements := strings.Repeat(element, size/2/len(element))
			body := []byte(`{"oldOutput":[` + elements + `1],"newOutput":[` + elements + `2]}`)
			// The later waves meet the garbage of the earlier ones.
			var served int64
			for range 3 {
				served += postAtOnce(t, at, 32, body)
			}
			peak, processes := peakMemory(t, strconv.Itoa(server.cmd.Process.Pid))
			t.Logf("%d were served; %d processes took %d MiB", served, processes, peak>>20)
			if served == 0 || processes < 2 || peak >= 1<<30 {
				t.Error("want some served, by a server and its PDF workers, within 1 GiB")
			}
		})
	}
}

// postAtOnce counts the clients that were served. The rest must be told that the server is busy.
func postAtOnce(t *testing.T, to port, clients int, body []byte) int64 {
	t.Helper()
	var all sync.WaitGroup
	var served atomic.Int64
	for range clients {
		all.Go(func() {
			switch status, reply, err := to.post("/mcp/compare", bytes.NewReader(body)); {
			case status == http.StatusOK && bytes.Contains(reply, []byte(`"diffCount":1,`)):
				served.Add(1)
			case status != http.StatusServiceUnavailable || codeIn(reply) != api.Busy:
				t.Errorf("status %d, error %v: %.300s", status, err, reply)
			}
		})
	}
	all.Wait()
	return served.Load()
}

// peakMemory adds up the highest resident size of a process and of each of its children.
func peakMemory(t *testing.T, pid string) (total int64, processes int) {
	t.Helper()
	family := regexp.MustCompile(`(?ms)^P?Pid:\s+` + pid + `$.*^VmHWM:\s+(\d+) kB`)
	statuses, err := filepath.Glob("/proc/[0-9]*/status")
	check(t, err)
	for _, name := range statuses {
		status, _ := os.ReadFile(name) // unrelated processes come and go
		if match := family.FindSubmatch(status); match != nil {
			var kib int64
			_, err := fmt.Sscan(string(match[1]), &kib)
			check(t, err)
			total += kib << 10
			processes++
		}
	}
	return total, processes
}
