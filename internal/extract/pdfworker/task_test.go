package pdfworker

import (
	"errors"
	"runtime"
	"testing"
	"time"

	"chirograph/api"
)

func swell(mebibytes int) {
	var kept [][]byte
	for len(kept) < mebibytes {
		kept = append(kept, make([]byte, 1<<20))
	}
	time.Sleep(100 * watchInterval)
	runtime.KeepAlive(kept)
}

var obeyTask = NewTask("obey", 0, func(job *Job, order string) (string, error) {
	switch order {
	case "set up":
		job.SetUp(func() { swell(80) })
	case "swell beside":
		job.UseOutsideHeap(48 << 20)
		swell(24)
	case "refuse":
		return "", api.Errorf(api.InvalidArgs, "no such page")
	}
	return order + " " + string(job.Data), nil
})

func TestTask(t *testing.T) {
	pool := newPool(t, 1)
	run := func(order string, setUpRoom int64) (string, error) {
		return obeyTask.Run(t.Context(), pool, []byte("file"), order, setUpRoom)
	}
	if got, err := run("echo", 0); got != "echo file" || err != nil {
		t.Errorf("got %q, %v", got, err)
	}
	_, err := run("refuse", 0)
	wantCode(t, err, api.InvalidArgs, "no such page")
	_, err = run("swell beside", 0)
	wantCode(t, err, api.LimitExceeded, "memory")
	if _, err := run("set up", 0); !errors.Is(err, ErrNeedsRoom) {
		t.Errorf("a large set-up without room gave %v", err)
	}
	if got, err := run("set up", 128<<20); got != "set up file" || err != nil {
		t.Errorf("with room it gave %q, %v", got, err)
	}
}
