//go:build unix

package outfile

import (
	"io/fs"
	"os"
	"strings"
	"testing"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// folderWithOld makes a working folder that holds the file "out".
func folderWithOld(t *testing.T) {
	t.Chdir(t.TempDir())
	must(t, os.WriteFile("out", []byte("old"), 0o640))
}

func wantFile(t *testing.T, name, content string, mode fs.FileMode) {
	t.Helper()
	data, err := os.ReadFile(name)
	must(t, err)
	if info, _ := os.Stat(name); string(data) != content || info.Mode().Perm() != mode {
		t.Errorf("%s holds %q with mode %v, want %q with %v", name, data, info.Mode(), content, mode)
	}
}

func wantRefusal(t *testing.T, err error, words string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), words) {
		t.Errorf("got %v, want an error with %q", err, words)
	}
}

func TestAFileIsReplacedOnlyAtCommit(t *testing.T) {
	folderWithOld(t)
	must(t, os.Symlink("out", "link"))
	for _, commits := range []bool{false, true} {
		file, err := Create("link", Options{})
		must(t, err)
		_, err = file.Write([]byte("new"))
		must(t, err)
		wantFile(t, "out", "old", 0o640)
		if commits {
			must(t, file.Commit())
		}
		file.Close()
		if left, _ := os.ReadDir("."); len(left) != 2 {
			t.Errorf("left %v", left)
		}
	}
	wantFile(t, "out", "new", 0o640)
}

func TestAnInputIsKeptUnderAnyName(t *testing.T) {
	folderWithOld(t)
	must(t, os.Symlink("out", "soft"))
	must(t, os.Link("out", "hard"))
	stdin, err := os.Open("out")
	must(t, err)
	defer stdin.Close()

	var inputs Inputs
	begun, err := Create("out", Options{Inputs: &inputs})
	must(t, err)
	defer begun.Close()
	inputs.AddPaths(stdin, "absent", "-")
	wantRefusal(t, begun.Commit(), "which this command reads")
	for _, name := range []string{"out", "soft", "hard"} {
		wantRefusal(t, Write(name, nil, Options{Inputs: &inputs, Stream: true}), "which this command reads")
	}
	wantFile(t, "out", "old", 0o640)
	must(t, Write("other", nil, Options{Inputs: &inputs}))
}

func TestNoReplace(t *testing.T) {
	folderWithOld(t)
	wantRefusal(t, Write("out", nil, Options{NoReplace: true, Stream: true}), "--force")
	begun, err := Create("late", Options{NoReplace: true})
	must(t, err)
	defer begun.Close()
	must(t, os.Rename("out", "late"))
	wantRefusal(t, begun.Commit(), "--force")
	wantFile(t, "late", "old", 0o640)
	must(t, Write("out", []byte("new"), Options{NoReplace: true, Private: true}))
	wantFile(t, "out", "new", 0o600)
	must(t, Write(os.DevNull, []byte("new"), Options{NoReplace: true}))
}

func TestAStreamIsThereAtOnce(t *testing.T) {
	folderWithOld(t)
	file, err := Create("out", Options{Stream: true, Private: true})
	must(t, err)
	_, err = file.Write([]byte("x"))
	must(t, err)
	file.Close()
	wantFile(t, "out", "x", 0o600)
}

func TestAFailureNamesTheFile(t *testing.T) {
	folderWithOld(t)
	wantRefusal(t, Write("absent/out", nil, Options{}), "cannot write absent/out: no such file")
	wantRefusal(t, Write(".", nil, Options{}), "cannot write .: is a directory")
}
