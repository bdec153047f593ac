package cli

import (
	"bytes"
	"compress/gzip"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/iotest"
	"time"
)

// runOnOutputs runs a command among the example outputs.
func runOnOutputs(t *testing.T, stdin string, args ...string) (code int, stdout, stderr string) {
	t.Helper()
	for i, arg := range args {
		if example := filepath.Join("..", "..", "examples", "outputs", arg); !filepath.IsAbs(arg) && strings.Contains(arg, "json") && arg != "--json" {
			args[i] = example
		}
	}
	var out, errs strings.Builder
	code = Run(t.Context(), args, strings.NewReader(stdin), &out, &errs)
	return code, out.String(), errs.String()
}

func savedOutput(t *testing.T, text string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "saved")
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func gzippedOutput(text string) string {
	var packed bytes.Buffer
	w := gzip.NewWriter(&packed)
	_, _ = io.WriteString(w, text)
	_ = w.Close()
	return packed.String()
}

func TestDiffCommand(t *testing.T) {
	t.Setenv("NO_COLOR", "1")
	const differences = "The outputs differ in 2 places.\n\n$.orderId\n  - 9007199254740993\n  + 9007199254740992\n$.items[0].quantity\n  - 2\n  + 3\n"
	one, pair := savedOutput(t, gzippedOutput("\uFEFF[1]\r\n")), `{"oldOutput":1,"newOutput":1}`
	for _, c := range []struct {
		args           []string
		stdin          string
		code           int
		stdout, stderr string
	}{
		{args: []string{"diff", "old.json", "control.json", "--options", "options.json"}, stdout: "The outputs match.\n"},
		{args: []string{"diff", "old.json", "new.json", "--options", "options.json"}, code: 1, stdout: differences},
		{
			args: []string{"diff", "old.json", "new.json", "--control", "control.json"}, code: 1,
			stdout: differences + "\nNoise, which differs in the control too\n  $.requestId\n  $.total\n  $.items\n",
		},
		{args: []string{"diff", one, "-", "--json"}, stdin: "[1.0]", stdout: `{"match":true,"diffCount":0,"diffs":[]}` + "\n"},
		{
			args: []string{"diff", savedOutput(t, "{}"), "-"}, stdin: `{"\u001b[2J\n":"` + "\u009b" + `"}`, code: 1,
			stdout: "The outputs differ in 1 place.\n\n$['<U+001B>[2J<U+000A>']\n  + \"<U+009B>\"\n",
		},
		{
			args: []string{"diff", savedOutput(t, "1"), "-", "--json"}, stdin: "[\r\n\"\u009b\u202e\"]", code: 1,
			stdout: `{"match":false,"diffCount":1,"diffs":[{"path":"$","oldValue":1,"newValue":[` + "\n" + `"\u009b\u202e"]}]}` + "\n",
		},
		{args: []string{"diff", one, one, "--options", "-"}, stdin: `{"ignore":["$.id"]}`, stdout: "The outputs match.\n\nWarnings\n  The selector $.id selected nothing.\n"},
		{args: []string{"diff", one, "-"}, stdin: "[1,]", code: 2, stderr: "The new output is not valid JSON: line 1, column 4"},
		{args: []string{"diff", one, one, "--options", savedOutput(t, "")}, code: 2, stderr: "The options text is not valid JSON"},
		{args: []string{"diff", one, "absent.json"}, code: 2, stderr: "absent.json"},
		{args: []string{"diff", "-", "-"}, code: 2, stderr: "only one file"},
		{args: []string{"diff", one}, code: 2, stderr: "usage"},
		{args: []string{"diff", one, one, "--unknown"}, code: 2, stderr: "unknown flag"},

		{args: []string{"batch", "-"}, stdin: gzippedOutput(pair), stdout: "The outputs match in 1 pair.\n"},
		{args: []string{"batch", "-"}, code: 1, stdout: "There are no pairs to compare.\n"},
		{args: []string{"batch", "-"}, stdin: gzippedOutput(pair)[:30], code: 2, stderr: "gzip"},
		{
			args: []string{"batch", "-"}, stdin: pair + "\n{}", code: 1,
			stdout: "2 pairs: 1 matched, 0 mismatched, 1 invalid.\n\nInvalid lines\n  line 2: Missing oldOutput or newOutput in the line.\n",
		},
	} {
		code, stdout, stderr := runOnOutputs(t, c.stdin, c.args...)
		if code != c.code || stdout != c.stdout || !strings.Contains(stderr, c.stderr) || (stderr == "") != (c.stderr == "") {
			t.Errorf("%v: got %d, want %d\nstdout: %s\nwant:   %s\nstderr: %s", c.args, code, c.code, stdout, c.stdout, stderr)
		}
	}
}

func TestDiffColour(t *testing.T) {
	t.Setenv("NO_COLOR", "")
	t.Setenv("FORCE_COLOR", "1")
	if _, stdout, _ := runOnOutputs(t, "2", "diff", savedOutput(t, "1"), "-"); !strings.Contains(stdout, "\x1b[31m- 1\x1b[0m\n  \x1b[32m+ 2\x1b[0m") {
		t.Errorf("got %q", stdout)
	}
}

func TestExcerptsShowWhereValuesDiffer(t *testing.T) {
	same := strings.Repeat("é", 500)
	a, b := excerpts(same+"old"+same, same+"new")
	if want := "…" + strings.Repeat("é", 20); b != want+"new" || a != want+"old"+strings.Repeat("é", 59)+"…" {
		t.Errorf("got %q and %q", a, b)
	}
}

func TestProgressBar(t *testing.T) {
	var screen strings.Builder
	bar := newProgress(iotest.OneByteReader(strings.NewReader("1234")), 4, &screen)
	clock := bar.started
	bar.now = func() time.Time {
		clock = clock.Add(3 * time.Second)
		return clock
	}
	if data, err := io.ReadAll(bar); err != nil || string(data) != "1234" {
		t.Fatalf("read %q, %v", data, err)
	}
	bar.erase()
	frames := strings.Split(screen.String(), "\r")
	if frames[1] != "[######                  ]  25%  0.0 of 0.0 MB, 9s left" || frames[len(frames)-2] != strings.Repeat(" ", len(frames[1])) {
		t.Errorf("got %q", frames)
	}
}
