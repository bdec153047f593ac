//go:build e2e && linux

package e2e

import (
	"fmt"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// TestShadowRunGuide runs the guide's three commands, and then its CI script, against the example service.
func TestShadowRunGuide(t *testing.T) {
	guide := string(readFile(t, "docs/shadow-runs.md"))
	script := func(heading string) string {
		_, section, _ := strings.Cut(guide, "\n## "+heading+"\n")
		block := shellBlock.FindStringSubmatch(section)
		if block == nil {
			t.Fatalf("the guide has no commands under %q", heading)
		}
		return block[1]
	}
	folder := t.TempDir()
	check(t, os.CopyFS(filepath.Join(folder, "examples/shop"), os.DirFS("examples/shop")))
	shop := filepath.Join(folder, "shop")
	run(t, exec.Command("go", "build", "-o", shop, "./examples/shop"))
	against := func(exitCode int, script string, flags ...string) string {
		t.Helper()
		old, updated := freePort(t), freePort(t)
		startDaemon(t, exec.Command(shop, append(flags, "-old", old.address(), "-new", updated.address())...)).await(t, func() bool {
			_, _, oldErr := old.call(http.MethodGet, "/", "", nil)
			_, _, newErr := updated.call(http.MethodGet, "/", "", nil)
			return oldErr == nil && newErr == nil
		})
		script = strings.NewReplacer("localhost:8001", old.address(), "localhost:8002", updated.address()).Replace(script)
		bash := inFolder(folder, exec.Command("bash", "-eo", "pipefail", "-c", script))
		return runExpecting(t, exitCode, withEnv(bash, fmt.Sprintf("PATH=%s:%s", filepath.Dir(program), os.Getenv("PATH")), "TOKEN="+token))
	}

	// The options are learned beside the bugs, and must excuse none of them.
	wantBugs := func(output string) {
		t.Helper()
		for _, want := range []string{"40 pairs: 16 matched, 24 mismatched, 0 invalid.", "$.body.issued", "$.body.total", "$.status"} {
			if !strings.Contains(output, want) {
				t.Errorf("want %q in:\n%s", want, output)
			}
		}
	}
	wantBugs(against(1, script("Three commands")))
	wantBugs(against(1, script("In CI")))
	if output := against(0, script("In CI"), "-fixed"); !strings.Contains(output, "match in 40 pairs") {
		t.Errorf("the fixed service gave:\n%s", output)
	}
}
