package cli

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

const agreedTerms = "## 1. Term\n\nTwo years.\n\n## 2. Fees\n\nPay $1,000 monthly.\n"

// inContractFolder moves the test to a folder of contracts, away from the caller's settings.
func inContractFolder(t *testing.T) {
	t.Helper()
	t.Chdir(t.TempDir())
	for _, name := range []string{"NO_COLOR", "FORCE_COLOR", "COMPARE_MCP_BASE_DIR"} {
		t.Setenv(name, "")
	}
	for name, content := range map[string]string{
		"agreed.md":  agreedTerms,
		"changed.md": strings.Replace(agreedTerms, "Two", "Three", 1),
		"upper.md":   strings.Replace(agreedTerms, "Two", "TWO", 1),
		"spaced.md":  strings.Replace(agreedTerms, "Two", "Two ", 1),
		"both.md":    strings.NewReplacer("Two", "TWO", "monthly", "weekly").Replace(agreedTerms),
		"moved.md":   "## 1. Fees\n\nPay $1,000 monthly.\n\n## 2. Term\n\nTwo years.\n",
		"latin.md":   agreedTerms + "\xA0",
		"open.json":  `{"rounds":[{"text":"Draft."}]}`,
		"done.json":  `{"status":"converged","rounds":[{"text":"` + strings.ReplaceAll(agreedTerms, "\n", `\n`) + `"}]}`,
	} {
		if err := os.WriteFile(name, []byte(content), 0o644); err != nil {
			t.Fatal(err)
		}
	}
}

func compareWith(t *testing.T, arguments string) (code int, stdout, stderr string) {
	t.Helper()
	var out, errOut strings.Builder
	code = Run(t.Context(), strings.Fields("compare "+arguments), strings.NewReader(agreedTerms), &out, &errOut)
	return code, out.String(), errOut.String()
}

func TestCompare(t *testing.T) {
	inContractFolder(t)
	// Each stream holds the given text, and is empty where none is given.
	for _, want := range []struct {
		arguments      string
		code           int
		stdout, stderr string
	}{
		{"agreed.md agreed.md", 0, "verdict: clean", ""},
		{"agreed.md changed.md", 2, "[-Two-]{+Three+} years", ""},
		{"agreed.md latin.md", 1, "", "--candidate-encoding"},
		{"latin.md latin.md --base-encoding latin1 --candidate-encoding windows-1252", 0, "verdict: clean", ""},
		{"agreed.md upper.md", 3, "verdict: typographic", ""},
		{"agreed.md moved.md", 4, "verdict: moved", ""},
		{"agreed.md upper.md --strict", 2, "[typographic]", ""},
		{"agreed.md spaced.md --strict", 3, "[cosmetic]", ""},
		{"agreed.md spaced.md --strict-cosmetic", 2, "[cosmetic]", ""},
		{"agreed.md changed.md --no-intra-diff", 2, "  - Two years.\n  + Three years.\n", ""},
		{"agreed.md changed.md --ignore-clauses fees,TERM", 0, "1 left out", ""},
		{"agreed.md changed.md --only-clauses=fees", 0, "1 left out", ""},
		{"agreed.md changed.md --only-clauses term --only-clauses fees", 2, "Three", ""},
		{"agreed.md both.md --max-differences 1", 2, "warnings:", ""},
		{"- changed.md", 2, "Three", ""},
		{"changed.md - -o -", 2, "[-Three-]", ""},
		{"--demo", 2, "<demo:base>", ""},

		{"agreed.md changed.md --json", 2, `"exit_class": "substantive"`, ""},
		{"agreed.md changed.md --json --format json", 2, `"exit_class": "substantive"`, ""},
		{"agreed.md changed.md --sarif", 2, `"ruleId": "compare-cli.substantive"`, ""},
		{"agreed.md changed.md --format html", 2, ">Three</ins>", ""},
		{"agreed.md changed.md --format docx", 2, "word/document.xml", ""},
		{"agreed.md changed.md --why", 2, "Three", "why: exit_class=substantive exit_code=2\n"},
		{"agreed.md changed.md --why", 2, "Three", "why: rule.wording=1 Words that differ"},
		{"agreed.md changed.md --why -q", 2, "Three", ""},
		{"agreed.md changed.md --why --json --check", 2, "", ""},

		{"--from-negotiation done.json agreed.md", 0, "verdict: clean", ""},
		{"--from-negotiation open.json agreed.md", 2, "", "agreed"},
		{"--from-negotiation open.json agreed.md --json", 2, `"code": "NO_AGREED_ROUND"`, ""},
		{"--from-negotiation done.json agreed.md --require-signoffs", 2, "", "signoffs"},

		{"agreed.md absent.md", 1, "", "absent.md"},
		{"agreed.md absent.md --json", 1, `"exit_class": "error"`, ""},
		{"agreed.md absent.md --sarif", 1, `"executionSuccessful": false`, ""},
		{"agreed.md absent.md --silent", 1, "", ""},
		{"agreed.md absent.md --json --check", 1, "", ""},
		{"agreed.md changed.md -o absent/report.txt", 1, "", "cannot write"},

		{"", 1, "", "two files"},
		{"agreed.md changed.md upper.md --sarif", 1, "", "of one copy"},
		{"- changed.md upper.md", 1, "", "no standard input"},
		{"- -", 1, "", "standard input"},
		{"--demo agreed.md", 1, "", "no file"},
		{"--from-negotiation done.json", 1, "", "one file"},
		{"agreed.md changed.md --require-signoffs", 1, "", "--from-negotiation"},
		{"agreed.md changed.md --json --sarif", 1, "", "choose one"},
		{"agreed.md changed.md --format rtf", 1, "", "unknown report format"},
		{"agreed.md changed.md --format pdf", 1, "", "neither document is a PDF"},
		{"agreed.md changed.md --detail some", 1, "", "detail"},
		{"agreed.md changed.md --max-differences -1", 1, "", "negative"},
		{"agreed.md changed.md --stict", 1, "", "--stict"},
		{"agreed.md changed.md -o ./agreed.md", 1, "", "overwrite"},

		{"-V", 0, "chirograph " + version(), ""},
		{"--catalog json", 0, `"name": "--strict-cosmetic"`, ""},
		{"--catalog yaml", 1, "", "json"},
		{"--completion bash", 0, "complete ", ""},
		{"--completion zsh", 0, "#compdef chirograph", ""},
		{"--completion csh", 1, "", "bash or zsh"},
	} {
		code, stdout, stderr := compareWith(t, want.arguments)
		holds := func(got, want string) bool { return strings.Contains(got, want) && (got == "") == (want == "") }
		if code != want.code || !holds(stdout, want.stdout) || !holds(stderr, want.stderr) {
			t.Errorf("want %+v\ngot exit code %d\nstdout: %.600s\nstderr: %s", want, code, stdout, stderr)
		}
	}
}

func TestCompareWritesAFile(t *testing.T) {
	inContractFolder(t)
	t.Setenv("FORCE_COLOR", "1")
	for arguments, start := range map[string]string{
		"report.txt":       "verdict: substantive",
		"redline.HTML":     "<!doctype html>",
		"redline.docx":     "PK",
		"data.html --json": "{",
		"report.json":      "{\n  \"ok\"",
		"report.sarif":     "{\n  \"$schema\"",
		"redline.htm":      "<!doctype html>",
		"report":           "verdict: substantive",
	} {
		code, stdout, _ := compareWith(t, "agreed.md changed.md -o "+arguments)
		content, err := os.ReadFile(strings.Fields(arguments)[0])
		if code != 2 || stdout != "" || err != nil || !strings.HasPrefix(string(content), start) {
			t.Errorf("-o %s: exit code %d, stdout %q, file %.40q, %v", arguments, code, stdout, content, err)
		}
	}
	compareWith(t, "agreed.md absent.md -o unwritten.txt")
	compareWith(t, "agreed.md changed.md --check -o unwritten.txt")
	if written, _ := filepath.Glob("unwritten*"); written != nil {
		t.Error("a failure or --check wrote a file")
	}
}

func TestCompareColour(t *testing.T) {
	inContractFolder(t)
	for _, c := range []struct {
		noColour, force string
		want            bool
	}{{"", "", false}, {"", "1", true}, {"", "0", false}, {"1", "1", false}} {
		t.Setenv("NO_COLOR", c.noColour)
		t.Setenv("FORCE_COLOR", c.force)
		if _, stdout, _ := compareWith(t, "agreed.md changed.md"); strings.Contains(stdout, "\x1b[") != c.want {
			t.Errorf("%+v: %q", c, stdout)
		}
	}
}
