package outfile

import (
	"io"
	"io/fs"
	"os"
	"slices"
	"sync"
)

// Inputs are the files that a command reads, known by their identity and not by their names.
// The zero value is empty, and so is nil. It is safe for concurrent use.
type Inputs struct {
	mu    sync.Mutex
	files []fs.FileInfo
}

// Add notes what was opened, if that is a file, as standard input may be.
func (in *Inputs) Add(opened io.Reader) {
	if file, ok := opened.(*os.File); ok {
		in.add(file.Stat())
	}
}

// AddPaths notes files that are yet to be opened. The path "-" stands for stdin.
func (in *Inputs) AddPaths(stdin io.Reader, paths ...string) {
	for _, path := range paths {
		if path == "-" {
			in.Add(stdin)
		} else {
			in.add(os.Stat(path))
		}
	}
}

func (in *Inputs) add(info fs.FileInfo, err error) {
	if in == nil || err != nil {
		return
	}
	in.mu.Lock()
	defer in.mu.Unlock()
	in.files = append(in.files, info)
}

func (in *Inputs) holds(info fs.FileInfo) bool {
	if in == nil {
		return false
	}
	in.mu.Lock()
	defer in.mu.Unlock()
	return slices.ContainsFunc(in.files, func(file fs.FileInfo) bool { return os.SameFile(file, info) })
}
