//go:build unix

package service

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"chirograph/api"
)

func TestPathsWithinTheBaseFolder(t *testing.T) {
	top := t.TempDir()
	inside, outside := filepath.Join(top, "docs"), filepath.Join(top, "docs-private")
	writeFile(t, filepath.Join(inside, "a.md"), "inside")
	writeFile(t, filepath.Join(inside, "deep/er/large.md"), strings.Repeat("x", 101))
	writeFile(t, filepath.Join(outside, "a.md"), "outside")
	err := syscall.Mkfifo(filepath.Join(inside, "pipe"), 0o600)
	for link, target := range map[string]string{
		"mount": inside, "docs/absolute": inside + "/a.md", "docs/down": "deep/er", "docs/loop": "loop",
		"docs/out": outside, "docs/dangling": outside + "/absent", "docs/dangling-inside": "absent",
	} {
		err = errors.Join(err, os.Symlink(target, filepath.Join(top, link)))
	}
	if err != nil {
		t.Fatal(err)
	}
	s := newService(t, func(c *Config) { c.BaseDir, c.MaxBodyBytes, c.ReadsAnyPath = filepath.Join(top, "mount"), 100, true })

	for _, path := range []string{"a.md", "./deep/../a.md", inside + "/a.md", top + "/mount/a.md", "absolute", "down/../../a.md"} {
		if data, err := s.readFile(t.Context(), path); string(data) != "inside" {
			t.Errorf("%s: got %q, error %v", path, data, err)
		}
	}
	for want, paths := range map[api.Code][]string{
		api.PathOutsideBaseDir: {"../docs-private/a.md", outside + "/a.md", "../absent", "..", "/", "out/a.md", "out/absent", "out/../a.md", "dangling", "absent/../out/a.md"},
		api.InputNotFound:      {"absent", "absent/too", "dangling-inside", "pipe", "deep", ".", "loop", "a.md/x", "-"},
		api.LimitExceeded:      {"down/large.md"},
		api.InvalidArgs:        {"a\x00", strings.Repeat("a/", 3000)},
	} {
		for _, path := range paths {
			_, err := s.readFile(t.Context(), path)
			if err == nil || Failure(err).Code != want || !filepath.IsAbs(path) && strings.Contains(err.Error(), top) {
				t.Errorf("%.40q: got %#v, want %s", path, err, want)
			}
		}
	}
}

func TestWhoMayReadPathsWithoutABaseFolder(t *testing.T) {
	path := filepath.Join(t.TempDir(), "a.md")
	writeFile(t, path, "file")

	_, err := newService(t).readFile(t.Context(), path)
	wantFailure(t, err, api.PathOutsideBaseDir, "COMPARE_MCP_BASE_DIR")

	stdio := newService(t, func(c *Config) { c.ReadsAnyPath = true })
	if data, err := stdio.readFile(t.Context(), path); string(data) != "file" {
		t.Errorf("stdio: got %q, error %v", data, err)
	}
	_, err = stdio.readFile(t.Context(), "-")
	wantFailure(t, err, api.InputNotFound, "-")

	terminal := newService(t, func(c *Config) { c.ReadsAnyPath, c.Stdin = true, strings.NewReader("piped") })
	if data, err := terminal.readFile(t.Context(), "-"); string(data) != "piped" {
		t.Errorf("terminal: got %q, error %v", data, err)
	}
	_, err = terminal.readFile(t.Context(), filepath.Dir(path))
	wantFailure(t, err, api.InputNotFound, "directory")
}
