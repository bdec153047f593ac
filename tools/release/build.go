package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"time"
)

const (
	mainPackage     = "./cmd/server"
	versionVariable = "chirograph/internal/cli.release"
)

type platform struct{ os, arch string }

// build returns the program and the licences that must travel with it.
func (p platform) build(version string) ([]file, error) {
	scratch, err := os.MkdirTemp("", "chirograph-release")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(scratch)

	program := file{name: "chirograph", mode: 0o755}
	if p.os == "windows" {
		program.name += ".exe"
	}
	path := filepath.Join(scratch, program.name)
	linkerFlags := "-s -w -X " + versionVariable + "=" + version
	if _, err := p.goTool("build", "-trimpath", "-ldflags", linkerFlags, "-o", path, mainPackage); err != nil {
		return nil, err
	}
	if program.content, err = os.ReadFile(path); err != nil {
		return nil, err
	}
	licence, err := os.ReadFile("LICENSE")
	if err != nil {
		return nil, err
	}
	notices, err := p.notices()
	return []file{program, {"LICENSE", licence, 0o644}, {"THIRD_PARTY_LICENSES.txt", notices, 0o644}}, err
}

func (p platform) goTool(args ...string) (string, error) {
	cmd := exec.Command("go", args...)
	cmd.Env = append(os.Environ(), "CGO_ENABLED=0", "GOOS="+p.os, "GOARCH="+p.arch)
	return output(cmd)
}

// trackedFiles reads what git tracks under the paths, so that a stray key is never shipped.
func trackedFiles(paths []string) ([]file, error) {
	names, err := output(exec.Command("git", append([]string{"ls-files", "-z", "--error-unmatch", "--"}, paths...)...))
	if err != nil {
		return nil, err
	}
	var files []file
	for name := range strings.SplitSeq(strings.TrimSuffix(names, "\x00"), "\x00") {
		content, err := os.ReadFile(name)
		if err != nil {
			return nil, err
		}
		files = append(files, file{name, content, 0o644})
	}
	return files, nil
}

// commitTime dates the archived files, so that one commit always gives the same bytes.
func commitTime() (time.Time, error) {
	text, err := output(exec.Command("git", "log", "-1", "--no-show-signature", "--format=%ct"))
	if err != nil {
		return time.Time{}, err
	}
	seconds, err := strconv.ParseInt(text, 10, 64)
	return time.Unix(seconds, 0).UTC(), err
}

func output(cmd *exec.Cmd) (string, error) {
	cmd.Stderr = os.Stderr
	text, err := cmd.Output()
	if err != nil {
		return "", fmt.Errorf("%s: %w", cmd, err)
	}
	return strings.TrimSpace(string(text)), nil
}
