package service

import (
	"context"
	"errors"
	"io"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"syscall"

	"chirograph/api"
	"chirograph/internal/memory"
)

const (
	maxPathBytes = 4096
	maxLinkHops  = 40
)

// readFile returns the whole of a file that a request names.
func (s *Service) readFile(ctx context.Context, path string) ([]byte, error) {
	file, size, err := s.open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	data, err := memory.ReadAll(ctx, file, size, s.config.MaxBodyBytes)
	if _, unreadable := errors.AsType[*fs.PathError](err); unreadable {
		return nil, notFound(path, err)
	}
	return data, err
}

// open opens a file that a request names, if the request may. The size is -1 where it is unknown.
func (s *Service) open(path string) (io.ReadCloser, int64, error) {
	if len(path) > maxPathBytes || strings.ContainsRune(path, 0) {
		return nil, 0, api.Errorf(api.InvalidArgs, "path is not the name of a file; send a file's content as content_text or content_base64")
	}
	file, size, err := s.openLocal(LocalPath(path))
	if failure, ok := errors.AsType[*api.Error](err); ok {
		failure.Input.Path = path
	}
	return file, size, err
}

func (s *Service) openLocal(path string) (io.ReadCloser, int64, error) {
	switch {
	case s.config.Stdin != nil:
		return s.openTyped(path)
	case s.config.BaseDir != "":
		return openWithin(s.config.BaseDir, s.config.BaseDir, path)
	case s.config.ReadsAnyPath:
		return openRegular(os.OpenFile, path, path)
	}
	return nil, 0, api.Errorf(api.PathOutsideBaseDir,
		"this server reads no paths; send the file's content, or set COMPARE_MCP_BASE_DIR to the folder that it may read")
}

// LocalPath returns the path that a file: URL of this machine stands for. Anything else is a path already.
func LocalPath(path string) string {
	// A name may hold ? or #, and dropping what follows would open another file.
	u, err := url.Parse(strings.NewReplacer("?", "%3F", "#", "%23").Replace(path))
	if err != nil || u.Scheme != "file" || u.Path == "" || u.Host != "" && u.Host != "localhost" {
		return path
	}
	if filepath.VolumeName(u.Path[1:]) != "" { // file:///C:/a.docx
		return u.Path[1:]
	}
	return u.Path
}

// openTyped opens a path from the command line. It starts at the working folder; a base folder only confines it.
func (s *Service) openTyped(path string) (file io.ReadCloser, size int64, err error) {
	if path == "-" {
		s.inputs.Add(s.config.Stdin)
		return io.NopCloser(s.config.Stdin), -1, nil
	}
	defer func() { s.inputs.Add(file) }()
	if s.config.BaseDir == "" {
		opened, err := os.Open(path)
		if err != nil {
			return nil, 0, notFound(path, err)
		}
		if info, err := opened.Stat(); err == nil && info.Mode().IsRegular() {
			return opened, info.Size(), nil
		}
		return opened, -1, nil
	}
	folder, err := os.Getwd()
	if err != nil {
		return nil, 0, notFound(path, err)
	}
	return openWithin(s.config.BaseDir, folder, path)
}

// openWithin opens a path, which starts at folder, if it leads to a file under baseDir.
func openWithin(baseDir, folder, path string) (io.ReadCloser, int64, error) {
	hops := maxLinkHops
	baseDir = resolveLinks(baseDir, &hops)
	inside, err := filepath.Rel(baseDir, resolveLinks(joinUncleaned(folder, path), &hops))
	if err != nil || !filepath.IsLocal(inside) {
		return nil, 0, api.Errorf(api.PathOutsideBaseDir,
			"%s is outside COMPARE_MCP_BASE_DIR; move the file there, or send its content", path)
	}
	// Opening through a root keeps a link that is swapped in after the check from leading out.
	root, err := os.OpenRoot(baseDir)
	if err != nil {
		return nil, 0, notFound(path, err)
	}
	defer root.Close()
	return openRegular(root.OpenFile, inside, path)
}

// resolveLinks is filepath.EvalSymlinks for a path whose end, or whose link's target, may not exist.
func resolveLinks(path string, hops *int) string {
	if resolved, err := filepath.EvalSymlinks(path); err == nil {
		return resolved
	}
	parent, name := filepath.Split(strings.TrimRight(filepath.FromSlash(path), string(filepath.Separator)))
	if parent == "" || name == "" {
		return filepath.Clean(path)
	}
	parent = resolveLinks(parent, hops)
	path = filepath.Join(parent, name)
	target, err := os.Readlink(path)
	if err != nil || *hops == 0 {
		return path
	}
	*hops--
	return resolveLinks(joinUncleaned(parent, target), hops)
}

// joinUncleaned leaves ".." in place, since what it means depends on the links before it.
func joinUncleaned(folder, path string) string {
	if filepath.IsAbs(path) {
		return path
	}
	return folder + string(filepath.Separator) + path
}

func openRegular(open func(string, int, fs.FileMode) (*os.File, error), name, asGiven string) (io.ReadCloser, int64, error) {
	// Without O_NONBLOCK, opening a named pipe waits for a writer.
	file, err := open(name, os.O_RDONLY|syscall.O_NONBLOCK, 0)
	if err != nil {
		return nil, 0, notFound(asGiven, err)
	}
	info, err := file.Stat()
	if err == nil && !info.Mode().IsRegular() {
		err = errors.New("it is not a regular file")
	}
	if err != nil {
		file.Close()
		return nil, 0, notFound(asGiven, err)
	}
	return file, info.Size(), nil
}

func notFound(path string, cause error) error {
	// The system's message would show where the base folder is.
	if pathError, ok := errors.AsType[*fs.PathError](cause); ok {
		cause = pathError.Err
	}
	return api.Errorf(api.InputNotFound, "cannot read %s: %v", path, cause)
}
