//go:build e2e && linux

package e2e

import (
	"archive/zip"
	"bytes"
	"debug/buildinfo"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"runtime/debug"
	"slices"
	"strings"
	"testing"
)

const testVersion = "0.0.0-e2e"

func TestRelease(t *testing.T) {
	dist := t.TempDir()
	run(t, exec.Command("go", "run", "./tools/release", "-version", testVersion, "-out", dist))
	if checked := run(t, inFolder(dist, exec.Command("sha256sum", "--check", "--strict", "SHA256SUMS"))); strings.Count(checked, ": OK") != 6 {
		t.Errorf("checked:\n%s", checked)
	}
	for _, system := range []string{"linux", "darwin", "windows"} {
		for _, arch := range []string{"amd64", "arm64"} {
			t.Run(system+"/"+arch, func(t *testing.T) {
				folder := unpack(t, dist, system, arch)
				wantProgramAndLicences(t, folder, system, arch)
				if system != runtime.GOOS || arch != runtime.GOARCH {
					return
				}
				if got := run(t, exec.Command(filepath.Join(folder, "chirograph"), "version")); !strings.Contains(got, testVersion) {
					t.Errorf("the version is %q", got)
				}
				runReadme(t, folder)
			})
		}
	}
}

// unpack returns the archive's one folder, outside the checkout.
func unpack(t *testing.T, dist, system, arch string) string {
	t.Helper()
	name, into := strings.Join([]string{"chirograph", testVersion, system, arch}, "_"), t.TempDir()
	if system == "windows" {
		archive, err := zip.OpenReader(filepath.Join(dist, name+".zip"))
		check(t, err)
		defer archive.Close()
		check(t, os.CopyFS(into, archive))
	} else {
		run(t, exec.Command("tar", "-xzf", filepath.Join(dist, name+".tar.gz"), "-C", into))
	}
	return filepath.Join(into, name)
}

func wantProgramAndLicences(t *testing.T, folder, system, arch string) {
	t.Helper()
	name := "chirograph"
	if system == "windows" {
		name += ".exe"
	}
	built, err := buildinfo.ReadFile(filepath.Join(folder, name))
	check(t, err)
	for key, value := range map[string]string{"GOOS": system, "GOARCH": arch, "CGO_ENABLED": "0"} {
		if !slices.Contains(built.Settings, debug.BuildSetting{Key: key, Value: value}) {
			t.Errorf("not built with %s=%s", key, value)
		}
	}
	readFile(t, filepath.Join(folder, "LICENSE"))
	licences := readFile(t, filepath.Join(folder, "THIRD_PARTY_LICENSES.txt"))
	for _, linked := range built.Deps {
		if !bytes.Contains(licences, []byte(linked.Path+" "+linked.Version)) {
			t.Errorf("no licence for %s", linked.Path)
		}
		if strings.Contains(linked.Path, "go-docx") {
			t.Errorf("%s, which is AGPL-3.0, is linked", linked.Path)
		}
	}
}

func TestInstalledFromACloneThatIsThenDeleted(t *testing.T) {
	clone, bin := filepath.Join(t.TempDir(), "chirograph"), t.TempDir()
	run(t, exec.Command("git", "clone", "--quiet", "--depth", "1", "file://"+absolute(t, "."), clone))
	installed := filepath.Join(bin, "chirograph")
	run(t, inFolder(clone, exec.Command("go", "build", "-o", installed, "./cmd/server")))
	check(t, os.RemoveAll(clone))

	runExpecting(t, 2, inFolder(bin, exec.Command(installed, "compare", "--demo")))
	at := freePort(t)
	startServer(t, installed, at)
	for route, want := range map[string]string{"/": "<html", "/openapi.yaml": "openapi:"} {
		if _, reply, err := at.call(http.MethodGet, route, "", nil); !bytes.Contains(reply, []byte(want)) {
			t.Errorf("%s: error %v: %.300s", route, err, reply)
		}
	}
	// A running server goes on starting PDF workers after an upgrade has taken its file away.
	check(t, os.Remove(installed))
	_, report, err := exampleUpload(t)(at)
	check(t, err)
	wantExampleReport(t, report)
}
