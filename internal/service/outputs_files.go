package service

import (
	"cmp"
	"context"
	"errors"
	"io"
	"os"

	"chirograph/internal/memory"
)

// ReadJSONFile returns the whole of a file of outputs or options, unpacked if it is gzipped.
func (s *Service) ReadJSONFile(ctx context.Context, path string) ([]byte, error) {
	file, size, err := s.OpenOutputs(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	source := &watchedReader{reader: file, progress: func() {}}
	data, err := memory.ReadAll(ctx, gunzipped(source), size, s.config.MaxBodyBytes)
	if err != nil {
		return nil, cmp.Or(source.err, err)
	}
	return data, nil
}

// OpenOutputs opens a file of outputs, and returns its size as stored, or -1 if that is unknown.
func (s *Service) OpenOutputs(path string) (io.ReadCloser, int64, error) {
	opened, size, err := s.open(path)
	if err != nil {
		return nil, 0, err
	}
	if file, ok := opened.(*os.File); ok {
		if info, err := file.Stat(); err == nil && info.Mode().IsRegular() {
			size = info.Size()
		}
	}
	return namedReader{opened, path}, size, nil
}

// namedReader names the file in a failure to read it.
type namedReader struct {
	io.ReadCloser
	path string
}

func (r namedReader) Read(p []byte) (int, error) {
	n, err := r.ReadCloser.Read(p)
	if err != nil && !errors.Is(err, io.EOF) {
		err = notFound(r.path, err)
	}
	return n, err
}
