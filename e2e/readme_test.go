//go:build e2e && linux

package e2e

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

var (
	shellBlock = regexp.MustCompile("(?ms)^```sh\n(.*?)^```")
	// An example calls the server or the program. The other commands install, start or test it.
	example       = regexp.MustCompile(`^(?:\w+=\S+ )*(?:(curl)|(?:\./)?chirograph (compare|diff|batch|version))\b`)
	defaultServer = regexp.MustCompile(`(localhost|127\.0\.0\.1):3000`)

	// verdicts are the exit codes, other than 0, that are answers rather than errors.
	verdicts = map[string][]int{"compare": {2, 3, 4}, "diff": {1}, "batch": {1}}
)

// runReadme runs the examples in an unpacked archive's README, against the archive's program.
// They find the server's token in $API_KEY.
func runReadme(t *testing.T, folder string) {
	t.Helper()
	at := freePort(t)
	startServer(t, filepath.Join(folder, "chirograph"), at)
	ran := map[string]bool{}
	for _, command := range shellCommands(string(readFile(t, filepath.Join(folder, "README.md")))) {
		command = strings.ReplaceAll(command, "go run ./cmd/server", "./chirograph")
		match := example.FindStringSubmatch(command)
		if match == nil || match[1] == "curl" && !defaultServer.MatchString(command) {
			t.Logf("not an example: %s", command)
			continue
		}
		script := `curl() { command curl --fail-with-body "$@"; }; ` + defaultServer.ReplaceAllString(command, at.address())
		cmd := inFolder(folder, exec.Command("bash", "-u", "-o", "pipefail", "-c", script))
		output, err := withEnv(cmd, "API_KEY="+token, "PATH="+folder+":"+os.Getenv("PATH")).CombinedOutput()
		if err != nil && !slices.Contains(verdicts[match[2]], cmd.ProcessState.ExitCode()) {
			t.Errorf("%s\n%v\n%s", command, err, output)
		}
		ran[match[1]+match[2]] = true
	}
	if !ran["curl"] || !ran["compare"] {
		t.Errorf("want examples of both curl and compare, ran %v", ran)
	}
}

// shellCommands returns the commands in a page's sh blocks, each with all of its lines.
func shellCommands(page string) (commands []string) {
	for _, block := range shellBlock.FindAllStringSubmatch(page, -1) {
		command := ""
		for line := range strings.Lines(block[1]) {
			command += line
			if !strings.HasSuffix(line, "\\\n") && exec.Command("bash", "-n", "-c", command).Run() == nil {
				commands, command = append(commands, strings.TrimSpace(command)), ""
			}
		}
	}
	return commands
}
