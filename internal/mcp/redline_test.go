//go:build unix

package mcp

import (
	"encoding/json"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"chirograph/internal/service"
)

func (s *Server) writeRedlineTo(t *testing.T, path string) response {
	t.Helper()
	return s.post(t, toolCall(1, "write_redline", fmt.Sprintf(`{"base":%s,"candidate":%s,"author":"Us","output_path":%q}`, agreedSide, changedSide, path)))
}

func listing(t *testing.T, folder string) (entries []string) {
	t.Helper()
	if err := filepath.WalkDir(folder, func(path string, entry fs.DirEntry, err error) error {
		content, _ := os.ReadFile(path) // a folder has none
		if err == nil && entry.Type().IsRegular() {
			entries = append(entries, fmt.Sprintf("%s %.2s", strings.TrimPrefix(path, folder), content))
		}
		return err
	}); err != nil {
		t.Fatal(err)
	}
	return entries
}

func TestARedlineIsWrittenOnlyWithinItsFolderAndOverNothing(t *testing.T) {
	top := t.TempDir()
	out := filepath.Join(top, "out")
	for _, err := range []error{
		os.MkdirAll(out+"/sub", 0o755), os.WriteFile(out+"/old.docx", []byte("ok"), 0o644), os.WriteFile(top+"/secret.docx", []byte("ok"), 0o644),
		os.Symlink(top, out+"/up"), os.Symlink("sub", out+"/in"), os.Symlink(top+"/secret.docx", out+"/link.docx"), os.Symlink(top+"/none.docx", out+"/dangling.docx"),
	} {
		if err != nil {
			t.Fatal(err)
		}
	}
	s := newServer(t, func(c *service.Config) { c.ReadsAnyPath, c.BaseDir, c.OutputDir = false, top, out })
	for path, want := range map[string][2]string{
		"../a.docx":       {"PATH_OUTSIDE_BASE_DIR", "COMPARE_MCP_OUTPUT_DIR"},
		top + "/a.docx":   {"PATH_OUTSIDE_BASE_DIR", ""},
		"up/a.docx":       {"PATH_OUTSIDE_BASE_DIR", ""},
		"in/../../a.docx": {"PATH_OUTSIDE_BASE_DIR", ""},
		"old.docx":        {"INVALID_ARGS", "exists"},
		"link.docx":       {"INVALID_ARGS", "exists"},
		"dangling.docx":   {"INVALID_ARGS", "exists"},
		"none/a.docx":     {"INVALID_ARGS", "no such file"},
		"old.docx/a.docx": {"INVALID_ARGS", "not a directory"},
		".profile":        {"INVALID_ARGS", "must end"},
		"a":               {"INVALID_ARGS", "must end"},
		"no-pages.pdf":    {"INVALID_ARGS", "PDF"},
	} {
		s.writeRedlineTo(t, path).wantFailure(t, want[0], want[1])
	}
	s.writeRedlineTo(t, "in/a.docx").wantResult(t, `"exit_class":"substantive"`)
	s.writeRedlineTo(t, "file://"+out+"/b.html").wantResult(t, `"format":"html"`)
	if got, want := listing(t, top), []string{"/out/b.html <!", "/out/old.docx ok", "/out/sub/a.docx PK", "/secret.docx ok"}; !slices.Equal(got, want) {
		t.Errorf("the files are %q, not %q", got, want)
	}
}

func TestOverHTTPNoRedlineIsSavedByDefault(t *testing.T) {
	folder := t.TempDir()
	newServer(t, func(c *service.Config) { c.ReadsAnyPath, c.BaseDir = false, folder }).writeRedlineTo(t, "a.docx").wantFailure(t, "PATH_OUTSIDE_BASE_DIR", "writes no files")
	confined := newServer(t, func(c *service.Config) { c.BaseDir = folder })
	confined.writeRedlineTo(t, "../a.docx").wantFailure(t, "PATH_OUTSIDE_BASE_DIR", "COMPARE_MCP_BASE_DIR")
	confined.writeRedlineTo(t, "a.docx").wantResult(t, `"path":"a.docx"`)
}

func TestOfSeveralCallsForOneNameOnlyOneWrites(t *testing.T) {
	s, folder := newServer(t), t.TempDir()
	var calls sync.WaitGroup
	failed := make([]bool, 6)
	for i := range failed {
		calls.Go(func() { failed[i] = s.writeRedlineTo(t, folder+"/a.docx").Result.IsError })
	}
	calls.Wait()
	if written := len(slices.DeleteFunc(failed, func(failed bool) bool { return failed })); written != 1 || !slices.Equal(listing(t, folder), []string{"/a.docx PK"}) {
		t.Errorf("%d calls wrote, and left %q", written, listing(t, folder))
	}
}

func TestWithoutAPathTheRedlineIsAResource(t *testing.T) {
	var reply struct {
		Result struct {
			Content []struct {
				Resource struct {
					MIMEType string
					Blob     []byte
				}
			}
		}
	}
	text := newServer(t).writeRedlineTo(t, "").text
	if err := json.Unmarshal([]byte(text), &reply); err != nil || len(reply.Result.Content) != 2 {
		t.Fatalf("%v: %.300s", err, text)
	}
	if file := reply.Result.Content[1].Resource; !strings.HasSuffix(file.MIMEType, "wordprocessingml.document") || !strings.HasPrefix(string(file.Blob), "PK") {
		t.Errorf("got %.300s", text)
	}
}
