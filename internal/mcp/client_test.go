//go:build e2e

package mcp

import (
	"bufio"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"testing"
)

// TestTheTypeScriptClient needs Node, and "npm ci" to have been run in e2e.
func TestTheTypeScriptClient(t *testing.T) {
	root, _ := filepath.Abs("../..")
	program := filepath.Join(t.TempDir(), "chirograph")
	if output, err := exec.Command("go", "build", "-o", program, root+"/cmd/server").CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, output)
	}
	const token = "test-token"
	examples := filepath.Join(root, "examples", "contracts")
	server := exec.Command(program)
	server.Dir = t.TempDir()
	server.Env = append(os.Environ(), "HOST=127.0.0.1", "PORT=0", "API_KEY="+token, "COMPARE_MCP_BASE_DIR="+examples)
	log, _ := server.StderrPipe()
	if err := server.Start(); err != nil {
		t.Fatal(err)
	}
	defer func() {
		_ = server.Process.Kill()
		_ = server.Wait()
	}()
	firstLine, _ := bufio.NewReader(log).ReadString('\n')
	address := regexp.MustCompile(`127\.0\.0\.1:\d+`).FindString(firstLine)
	if address == "" {
		t.Fatalf("the server did not start: %s", firstLine)
	}

	for name, args := range map[string][]string{"http": {"http://" + address + "/mcp", token}, "stdio": {program, examples}} {
		t.Run(name, func(t *testing.T) {
			client := exec.CommandContext(t.Context(), "node", append([]string{filepath.Join(root, "e2e", "mcp-client.js"), name}, args...)...)
			if output, err := client.CombinedOutput(); err != nil {
				t.Errorf("%v\n%s", err, output)
			}
		})
	}
}
