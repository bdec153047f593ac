package cli

import (
	"io"
	"os"
	"runtime/debug"
	"strings"
	"testing"
)

func save(t *testing.T, name, content string) {
	t.Helper()
	if err := os.WriteFile(name, []byte(content), 0o644); err != nil {
		t.Fatal(err)
	}
}

func wantContent(t *testing.T, name, want string) {
	t.Helper()
	if got, err := os.ReadFile(name); string(got) != want {
		t.Errorf("%s holds %.60q; error %v", name, got, err)
	}
}

func TestTypedPathsStartAtTheWorkingFolder(t *testing.T) {
	inContractFolder(t)
	base, _ := os.Getwd()
	save(t, "old.json", "1")
	save(t, "new.json", "1")
	save(t, "copy.md", agreedTerms)
	if err := os.Mkdir("deal", 0o755); err != nil {
		t.Fatal(err)
	}
	t.Chdir("deal")
	for name, content := range map[string]string{"agreed.md": agreedTerms, "copy.md": "Other.", "old.json": "1", "new.json": "2", ".env": "COMPARE_MCP_BASE_DIR=" + base} {
		save(t, name, content)
	}
	if code, _, stderr := compareWith(t, "agreed.md ./copy.md"); code != 2 {
		t.Errorf("compare exited with %d: %s", code, stderr)
	}
	if code := Run(t.Context(), []string{"diff", "old.json", "new.json"}, strings.NewReader(""), io.Discard, io.Discard); code != 1 {
		t.Errorf("diff exited with %d", code)
	}
	if code, _, stderr := compareWith(t, "agreed.md ../../copy.md"); code != 1 || !strings.Contains(stderr, "outside") {
		t.Errorf("outside the base folder: %d, %s", code, stderr)
	}
}

func TestOnlyASettingThatIsUsedStopsACommand(t *testing.T) {
	inContractFolder(t)
	for dotenv, want := range map[string]string{
		"REQUEST_TIMEOUT=30000\nPORT=web":           "",
		"[section]\nKEY='open":                      "",
		"[section]\nexport MAX_BODY_BYTES=9":        "limit of 9 bytes",
		"[section]\nCOMPARE_MCP_BASE_DIR='unclosed": "line 2",
		"MEMORY_LIMIT=lots":                         "MEMORY_LIMIT",
	} {
		save(t, ".env", dotenv)
		if code, _, stderr := compareWith(t, "agreed.md agreed.md"); (code == 0) != (want == "") || !strings.Contains(stderr, want) {
			t.Errorf("%q: exit code %d, %s", dotenv, code, stderr)
		}
	}
}

func TestTheReportNeverReplacesStandardInput(t *testing.T) {
	inContractFolder(t)
	stdin, err := os.Open("agreed.md")
	if err != nil {
		t.Fatal(err)
	}
	defer stdin.Close()
	if code := Run(t.Context(), strings.Fields("compare - changed.md -o agreed.md"), stdin, io.Discard, io.Discard); code != 1 {
		t.Errorf("exit code %d", code)
	}
	wantContent(t, "agreed.md", agreedTerms)
}

func TestAFailedRunRemovesAnEarlierReportAndNothingElse(t *testing.T) {
	inContractFolder(t)
	for _, name := range []string{"r.txt", "r.json", "r.sarif", "r.html"} {
		for _, failing := range []string{"agreed.md absent.md", "agreed.md", "--stict agreed.md agreed.md"} {
			if code, _, stderr := compareWith(t, "agreed.md agreed.md -o "+name); code != 0 {
				t.Fatal(stderr)
			}
			compareWith(t, "-o "+name+" "+failing)
			if _, err := os.Stat(name); err == nil {
				t.Errorf("%s outlived %q", name, failing)
			}
		}
	}
	for _, content := range []string{agreedTerms, `{"ok": true}`, "verdict: guilty\n", "<!doctype html><title>Redline: ours</title>"} {
		save(t, "other", content)
		compareWith(t, "agreed.md absent.md -o other")
		wantContent(t, "other", content)
	}
	_, report, _ := compareWith(t, "agreed.md agreed.md")
	save(t, "compared.txt", report)
	compareWith(t, "absent.md compared.txt -o compared.txt")
	wantContent(t, "compared.txt", report)
}

func TestTheTerminalKeepsToTheMemoryLimit(t *testing.T) {
	inContractFolder(t)
	t.Setenv("MEMORY_LIMIT", "256MiB")
	defer debug.SetMemoryLimit(debug.SetMemoryLimit(-1))
	save(t, "signs.txt", strings.Repeat(",;", 1<<20))
	if code, _, stderr := compareWith(t, "signs.txt signs.txt"); code != 1 || !strings.Contains(stderr, "MEMORY_LIMIT") {
		t.Errorf("exit code %d, %s", code, stderr)
	}
}
