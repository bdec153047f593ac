//go:build unix

package ocr

import (
	"os/exec"
	"syscall"
)

// detach spares a program the signals to our process group: a server finishes its requests first.
func detach(cmd *exec.Cmd) { cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true} }
