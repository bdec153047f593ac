package ocr

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"time"
)

var (
	errSwollen = errors.New("needs more than the limit of memory")
	errStalled = errors.New("needs more than the limit of time")
)

// longestRun ends a run where nothing else would, as in the terminal. A page takes a second or two.
const longestRun = 5 * time.Minute

// runLimited runs a program, and kills it if it swells or does not end.
func runLimited(cmd *exec.Cmd, memory int64) error {
	detach(cmd)
	if err := cmd.Start(); err != nil {
		return err
	}
	ended := make(chan error, 1)
	go func() { ended <- cmd.Wait() }()
	kill := func(why error) error {
		_ = cmd.Process.Kill() // fails only if it has ended already
		<-ended
		return why
	}
	for ticks, late := time.Tick(20*time.Millisecond), time.After(longestRun); ; {
		select {
		case err := <-ended:
			return err
		case <-late:
			return kill(errStalled)
		case <-ticks:
			if ownMemory(cmd.Process.Pid) > memory {
				return kill(errSwollen)
			}
		}
	}
}

// ownMemory is what a process has in memory and does not share. It is 0 except on Linux;
// elsewhere the limit on a page's pixels is the only bound.
func ownMemory(pid int) int64 {
	var size, resident, shared int64
	pages, _ := os.ReadFile(fmt.Sprintf("/proc/%d/statm", pid)) // the process may have ended
	_, _ = fmt.Sscan(string(pages), &size, &resident, &shared)
	return (resident - shared) * int64(os.Getpagesize())
}
