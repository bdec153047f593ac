package pdfworker

import (
	"context"
	"io"
	"os"
	"os/exec"
	"runtime"
	"strconv"

	"chirograph/api"
)

// process is the pool's end of one worker.
type process struct {
	cmd      *exec.Cmd
	memory   int64
	requests io.Writer
	replies  io.Reader
	ended    chan struct{}
}

var errNotListening = api.Errorf(api.InternalError, "a PDF worker ended before it was given the file")

func start(lifetime context.Context, memory int64) (*process, error) {
	program, err := ownProgram()
	if err != nil {
		return nil, err
	}
	cmd := exec.CommandContext(lifetime, program, workerFlag, strconv.FormatInt(memory, 10))
	cmd.Args[0] = os.Args[0]
	// A nil Env would hand down ours, tokens included.
	cmd.Env = []string{}
	requests, err := cmd.StdinPipe()
	if err != nil {
		return nil, err
	}
	replies, err := cmd.StdoutPipe()
	if err != nil {
		return nil, err
	}
	if err := cmd.Start(); err != nil {
		return nil, err
	}
	return &process{cmd: cmd, memory: memory, requests: requests, replies: replies, ended: make(chan struct{})}, nil
}

// ownProgram names the running program: on Linux, even after an upgrade has replaced its file.
func ownProgram() (string, error) {
	if runtime.GOOS == "linux" {
		return "/proc/self/exe", nil
	}
	return os.Executable()
}

// reap waits for the worker to end, and closes its pipes.
func (p *process) reap() {
	_ = p.cmd.Wait() // causeOfDeath reads the outcome
	close(p.ended)
}

func (p *process) kill() {
	_ = p.cmd.Process.Kill() // fails only if it has ended already
	<-p.ended
}

// ask sends the worker a request. After an error, the worker has ended.
func (p *process) ask(ctx context.Context, r request) (reply, error) {
	spare := context.AfterFunc(ctx, p.kill)
	answer, accepted, err := p.exchange(r)
	if spare() && err == nil {
		return answer, nil
	}
	p.kill()
	if !accepted {
		return reply{}, errNotListening
	}
	return reply{}, p.causeOfDeath()
}

func (p *process) exchange(r request) (answer reply, accepted bool, err error) {
	if err := offer(p.requests, p.replies, r); err != nil {
		return reply{}, false, err
	}
	for _, part := range [][]byte{r.order, r.data} {
		if _, err := p.requests.Write(part); err != nil {
			return reply{}, true, err
		}
	}
	answer, err = readReply(io.LimitReader(p.replies, p.memory))
	return answer, true, err
}

func (p *process) causeOfDeath() error {
	switch p.cmd.ProcessState.ExitCode() {
	case exitOutOfMemory:
		return errOutOfMemory(p.memory)
	case exitNeedsRoom:
		return ErrNeedsRoom
	case exitStalled:
		return api.Errorf(api.InputMalformed,
			"reading the PDF makes no progress: its structure loops, or one page is far too complex; export it again")
	case exitOverworked:
		return api.Errorf(api.LimitExceeded,
			"the PDF is past the limit on processor time for a file of its size and pages; export it again")
	case exitCrashed:
		return api.Errorf(api.InputMalformed, "the PDF is damaged, or nested too deeply to read; export it again")
	default:
		return api.Errorf(api.InternalError, "the PDF worker ended unexpectedly (%v); try again", p.cmd.ProcessState)
	}
}

func errOutOfMemory(limit int64) error {
	return api.Errorf(api.LimitExceeded, "reading the PDF needs more than the limit of %d MiB of memory for one file", limit>>20)
}
