package pdfworker

import (
	"syscall"
	"time"
)

// processorTime is what all of this process's threads have used.
func processorTime() time.Duration {
	var created, exited, kernel, user syscall.Filetime
	// Neither call can fail on the process's own handle.
	self, _ := syscall.GetCurrentProcess()
	_ = syscall.GetProcessTimes(self, &created, &exited, &kernel, &user)
	return duration(kernel) + duration(user)
}

func duration(t syscall.Filetime) time.Duration {
	return time.Duration(int64(t.HighDateTime)<<32|int64(t.LowDateTime)) * 100 * time.Nanosecond
}
