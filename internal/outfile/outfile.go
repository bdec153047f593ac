// Package outfile writes the files that a command is asked to make, without harm to those that it reads.
package outfile

import (
	"cmp"
	"crypto/rand"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"chirograph/api"
)

// Options says how a file is made. The zero value replaces it in one step, at Commit.
type Options struct {
	// Inputs are never replaced. They are looked at by Create, and again by Commit.
	Inputs *Inputs
	// NoReplace refuses a file that exists, with a message that names --force.
	NoReplace bool
	// Private makes the file its owner's alone.
	Private bool
	// Stream writes under the file's own name from the start, so that what was written outlives the command.
	Stream bool
}

// File is an output on its way. Its errors are *api.Error, and name it.
type File struct {
	file    *os.File
	name    string
	options Options
	// target is where the file is moved at Commit, or "" if it is written in place.
	target string
}

// Write makes a file that holds data.
func Write(name string, data []byte, options Options) error {
	file, err := Create(name, options)
	if err != nil {
		return err
	}
	defer file.Close()
	if _, err := file.Write(data); err != nil {
		return err
	}
	return file.Commit()
}

// Check returns the reason that the options have to refuse a name, so that a command can fail before its work.
func Check(name string, options Options) error {
	info, err := os.Stat(name)
	switch {
	case err != nil || !info.Mode().IsRegular():
		return nil
	case options.Inputs.holds(info):
		return api.Errorf(api.InvalidArgs, "the output would overwrite %s, which this command reads; give it another name", name)
	case options.NoReplace && !isDevice(name):
		return errExists(name)
	}
	return nil
}

// Remove takes a file away. It empties one that is behind a link, or whose folder cannot be changed.
func Remove(name string) {
	if isDevice(name) {
		return
	}
	if info, err := os.Lstat(name); err != nil || !info.Mode().IsRegular() || os.Remove(name) != nil {
		_ = os.Truncate(name, 0) // nothing else is left to try
	}
}

// Create begins a file. A link is written through, and a pipe or device is written as it is. The caller closes the file.
func Create(name string, options Options) (*File, error) {
	if err := Check(name, options); err != nil {
		return nil, err
	}
	f := &File{name: name, options: options}
	if err := f.open(); err != nil {
		return nil, f.failure(err)
	}
	return f, nil
}

func (f *File) open() (err error) {
	target, mode := f.name, fs.FileMode(0o666)
	old, err := os.Stat(f.name)
	exists := err == nil
	if exists {
		// Opening it also keeps a file that is read-only from being replaced.
		if f.file, err = os.OpenFile(f.name, os.O_WRONLY|os.O_APPEND, 0); err != nil || !old.Mode().IsRegular() || isDevice(f.name) {
			return err
		}
		f.file.Close()
		if target, err = filepath.EvalSymlinks(f.name); err != nil {
			return err
		}
		mode = old.Mode().Perm()
	} else if link, err := os.Readlink(f.name); err == nil && !f.options.NoReplace {
		if target = link; !filepath.IsAbs(link) {
			folder, _ := filepath.Split(f.name)
			target = folder + link
		}
	}
	if f.options.Private {
		mode = 0o600
	}
	if !f.options.Stream {
		folder, _ := filepath.Split(target)
		f.target, target = target, folder+".chirograph-"+rand.Text()
	} else if exists {
		if err := os.Remove(target); err != nil {
			return err
		}
	}
	if f.file, err = createNew(target, mode); err == nil && exists {
		_ = f.file.Chmod(mode) // undoes the umask, on a file system that has modes
	}
	return err
}

func (f *File) Write(data []byte) (int, error) {
	n, err := f.file.Write(data)
	return n, f.failure(err)
}

// Commit ends the file, and gives it its name.
func (f *File) Commit() error {
	if f.target == "" {
		return f.failure(f.file.Close())
	}
	if err := cmp.Or(f.failure(f.file.Sync()), f.failure(f.file.Close()), Check(f.name, f.options)); err != nil {
		return err
	}
	if f.options.NoReplace {
		// Taking the name first keeps a file that has appeared since the check.
		placeholder, err := createNew(f.target, 0o600)
		if err != nil {
			return f.failure(err)
		}
		placeholder.Close()
	}
	return f.failure(os.Rename(f.file.Name(), f.target))
}

// Close drops a file that was not committed. What was streamed stays.
func (f *File) Close() {
	f.file.Close()
	if f.target != "" {
		os.Remove(f.file.Name())
	}
}

func createNew(name string, mode fs.FileMode) (*os.File, error) {
	return os.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode)
}

// isDevice tells the names of open streams, such as /dev/stdout, which may lead to a regular file.
func isDevice(name string) bool {
	return strings.HasPrefix(name, "/dev/std") || strings.HasPrefix(name, "/dev/fd/") || strings.HasPrefix(name, "/proc/self/fd/")
}

func (f *File) failure(err error) error {
	switch {
	case err == nil:
		return nil
	case f.options.NoReplace && errors.Is(err, fs.ErrExist):
		return errExists(f.name)
	}
	// The system's message would name the temporary file.
	return api.Errorf(api.InvalidArgs, "cannot write %s: %v", f.name, cmp.Or(errors.Unwrap(err), err))
}

func errExists(name string) error {
	return api.Errorf(api.InvalidArgs, "%s exists; give another name, or --force to replace it", name)
}
