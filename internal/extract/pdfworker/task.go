package pdfworker

import (
	"bytes"
	"context"
	"encoding/gob"
	"errors"
	"runtime/debug"
	"time"

	"chirograph/api"
)

// Task is work on a file other than reading it, such as drawing a page. A is its arguments and R its
// result, and both travel as gobs. The workers must know it too, so it is made in a package-level variable.
type Task[A, R any] struct{ name string }

// task is a worker's end of a Task.
type task struct {
	perPage time.Duration
	run     func(job *Job, arguments []byte) ([]byte, error)
}

var tasks = map[string]task{}

// NewTask declares a task. It may spend so much more processor time on each page than reading does.
func NewTask[A, R any](name string, perPage time.Duration, run func(*Job, A) (R, error)) Task[A, R] {
	tasks[name] = task{perPage, func(job *Job, encoded []byte) ([]byte, error) {
		var arguments A
		if err := decode(encoded, &arguments); err != nil {
			return nil, err
		}
		result, err := run(job, arguments)
		if err != nil {
			return nil, err
		}
		return encode(result)
	}}
	return Task[A, R]{name}
}

// ErrNeedsRoom says that a task's set-up did not fit in a worker's limits. Run it again with room for that.
var ErrNeedsRoom = errors.New("the worker needs room to set up")

// Run has a worker do the task, and fails as Pool.Read does. The worker may use setUpRoom more bytes within Job.SetUp.
func (t Task[A, R]) Run(ctx context.Context, pool *Pool, data []byte, arguments A, setUpRoom int64) (result R, err error) {
	o := order{Task: t.name, SetUpRoom: setUpRoom}
	if o.Arguments, err = encode(arguments); err != nil {
		return result, err
	}
	encoded, err := encode(o)
	if err != nil {
		return result, err
	}
	answer, err := pool.ask(ctx, request{encoded, data})
	if err == nil {
		err = decode(answer.Result, &result)
	}
	return result, err
}

// order says which task to do.
type order struct {
	Task      string
	Arguments []byte
	SetUpRoom int64
}

// Job is one run of a task, in the worker.
type Job struct {
	// Data is the file, and Memory what the worker may use, that included.
	Data   []byte
	Memory int64

	setUpRoom int64
	watchdog  *watchdog
}

// PageDone shows the watchdog that the job makes progress.
func (j *Job) PageDone() { j.watchdog.pageRead() }

// UseOutsideHeap counts memory that Go does not see against the worker's limit.
func (j *Job) UseOutsideHeap(bytes int64) {
	j.Memory -= bytes
	j.watchdog.memory.Store(j.Memory)
	limitHeap(j.Memory)
}

// SetUp does what a worker does once, and that is mostly quick but now and then far from it, as loading
// compiled code is when it must be compiled first. If it is not quick and the job has no room for
// that, the worker ends and the caller gets ErrNeedsRoom. The file has no part in it, so it is not timed.
func (j *Job) SetUp(setUp func()) {
	const quick = 64 << 20
	j.watchdog.stop()
	limit := min(memoryInUse()+quick, j.Memory)
	if j.setUpRoom > 0 {
		limit = j.Memory + j.setUpRoom
		limitHeap(limit)
	}
	meanwhile := startMemoryWatchdog(limit, exitNeedsRoom)
	setUp()
	debug.FreeOSMemory()
	meanwhile.stop()
	limitHeap(j.Memory)
	j.watchdog = startWatchdog(j.Memory, j.watchdog.allowed)
}

// perform does an order and sends the reply.
func perform(r request, memory int64, send func(reply) error) error {
	var o order
	err := decode(r.order, &o)
	t, known := tasks[o.Task]
	if err != nil || !known {
		return send(newReply(nil, api.Errorf(api.InternalError, "the worker does not know the task %q; restart the program", o.Task)))
	}
	job := &Job{Data: r.data, Memory: memory, setUpRoom: o.SetUpRoom}
	job.watchdog = startWatchdog(memory, budget{fileSize: len(r.data), perPage: t.perPage})
	defer limitHeap(memory)
	result, err := t.run(job, o.Arguments)
	job.watchdog.stop()
	answer := newReply(nil, err)
	answer.Result = result
	return send(answer)
}

func encode(value any) ([]byte, error) {
	var buffer bytes.Buffer
	err := gob.NewEncoder(&buffer).Encode(value)
	return buffer.Bytes(), err
}

func decode(encoded []byte, into any) error {
	return gob.NewDecoder(bytes.NewReader(encoded)).Decode(into)
}
