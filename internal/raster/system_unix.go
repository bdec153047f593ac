//go:build unix

package raster

import (
	"io/fs"
	"os"
	"runtime"
	"syscall"
)

// reserve takes memory from outside Go's heap. A collection that began as PDFium grew could not
// end while PDFium loops, and would stop the worker's watchdog with it.
func reserve(size int) ([]byte, error) {
	return syscall.Mmap(-1, 0, size, syscall.PROT_READ|syscall.PROT_WRITE, syscall.MAP_ANON|syscall.MAP_PRIVATE)
}

func release(memory []byte) {
	_ = syscall.Munmap(memory) // fails only if it is released already
}

func isPrivate(folder fs.FileInfo) bool {
	return int(folder.Sys().(*syscall.Stat_t).Uid) == os.Geteuid() && folder.Mode().Perm()&0o077 == 0
}

// sharedFolders may hold a cache, since the owner of a folder in them can be told.
// A container with a read-only file system still has /dev/shm.
func sharedFolders() []string {
	if runtime.GOOS == "linux" {
		return []string{os.TempDir(), "/dev/shm"}
	}
	return []string{os.TempDir()}
}
