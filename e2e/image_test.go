//go:build e2e && linux

package e2e

import (
	"bytes"
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"

	"chirograph/api"
	"chirograph/internal/extract/ocr/scantest"
)

// imageStore is a folder of images that buildah can use with no daemon and no registry.
type imageStore string

func (s imageStore) buildah(args ...string) *exec.Cmd {
	storage := []string{"--storage-driver", "vfs", "--root", string(s) + "/images", "--runroot", string(s) + "/run"}
	return withEnv(exec.Command("buildah", append(storage, args...)...), "BUILDAH_ISOLATION=chroot")
}

// build builds the Dockerfile on an empty builder image, into which this machine's Go is mounted.
func (s imageStore) build(t *testing.T, tag string, flags ...string) {
	t.Helper()
	builder := run(t, s.buildah("from", "scratch"))
	run(t, s.buildah("config", "--env", "PATH=/usr/local/go/bin", "--env", "GOMODCACHE=/modules",
		"--env", "GOCACHE=/cache", "--env", "GOPROXY=off", builder))
	run(t, s.buildah("commit", "--rm", builder, "builder"))

	run(t, exec.Command("go", "mod", "download"))
	args := []string{"build", "--pull-never", "--format", "docker", "--tag", tag, "--volume", openFolder(t) + ":/tmp",
		"--build-arg", "BUILDER=localhost/builder", "--build-arg", "VERSION=" + testVersion}
	for variable, place := range map[string]string{"GOROOT": "/usr/local/go:ro", "GOMODCACHE": "/modules:ro", "GOCACHE": "/cache"} {
		args = append(args, "--volume", run(t, exec.Command("go", "env", variable))+":"+place)
	}
	run(t, s.buildah(slices.Concat(args, flags, []string{"."})...))
}

func TestImage(t *testing.T) {
	store := imageStore(openFolder(t))
	store.build(t, "chirograph")
	var image struct {
		Docker struct {
			Config struct {
				Entrypoint  []string
				Healthcheck struct{ Test []string }
			}
		}
	}
	check(t, json.Unmarshal([]byte(run(t, store.buildah("inspect", "--type", "image", "chirograph"))), &image))
	config := image.Docker.Config
	container := run(t, store.buildah("from", "--pull-never", "chirograph"))
	inside := func(flags, command []string, args ...string) *exec.Cmd {
		return store.buildah(slices.Concat([]string{"run"}, flags, []string{container, "--"}, command, args)...)
	}

	t.Run("knows its version", func(t *testing.T) {
		if got := run(t, inside(nil, config.Entrypoint, "version")); !strings.Contains(got, testVersion) {
			t.Errorf("got %q", got)
		}
	})

	t.Run("compares files and is not root", func(t *testing.T) {
		out := openFolder(t)
		volumes := []string{"--volume", absolute(t, "examples") + ":/examples:ro", "--volume", out + ":/out"}
		runExpecting(t, 2, inside(volumes, config.Entrypoint, "compare", "/"+agreed, "/"+final, "--json", "--output", "/out/report.json"))
		wantExampleReport(t, readFile(t, filepath.Join(out, "report.json")))
		written, err := os.Stat(filepath.Join(out, "report.json"))
		check(t, err)
		if written.Sys().(*syscall.Stat_t).Uid == 0 {
			t.Error("the report belongs to root")
		}
	})

	t.Run("serves and checks its health", func(t *testing.T) {
		at := freePort(t)
		var settings []string
		for _, setting := range at.settings() {
			settings = append(settings, "--env", setting)
		}
		if len(config.Healthcheck.Test) < 2 {
			t.Fatal("the image has no health check")
		}
		healthcheck := config.Healthcheck.Test[1:]
		runExpecting(t, 1, inside(settings, healthcheck))
		startDaemon(t, inside(settings, config.Entrypoint)).await(t, at.healthy)
		run(t, inside(settings, healthcheck))
		_, report, err := exampleUpload(t)(at)
		check(t, err)
		wantExampleReport(t, report)
	})
}

// debian makes an image of the system that .ci/install bootstrapped.
func (s imageStore) debian(t *testing.T) string {
	t.Helper()
	cache, err := os.UserCacheDir()
	check(t, err)
	container := run(t, s.buildah("from", "scratch"))
	run(t, s.buildah("add", container, filepath.Join(cache, "chirograph", "debian.tar"), "/"))
	run(t, s.buildah("commit", "--rm", "--disable-compression", container, "localhost/base"))
	return "localhost/base"
}

func TestOCRImageReadsAScan(t *testing.T) {
	store := imageStore(openFolder(t))
	store.build(t, "ocr", "--target", "ocr", "--build-arg", "DEBIAN="+store.debian(t), "--build-arg", "OCR_LANGUAGES=deu")
	container := run(t, store.buildah("from", "--pull-never", "ocr"))
	page, group4 := faxedLease(t)
	files := openFolder(t)
	check(t, os.WriteFile(files+"/agreed.txt", bytes.Replace(readFile(t, leaseText), []byte("48,500"), []byte("43,500"), 1), 0o644))
	check(t, os.WriteFile(files+"/scan.pdf", scantest.PDF(scantest.FaxPage(page.Bounds().Size(), 200, group4)), 0o644))

	// The user has no home, and /tmp is read-only, as all of a hardened container is.
	text := runExpecting(t, 2, store.buildah("run", "--volume", files+":/files:ro", "--volume", openFolder(t)+":/tmp:ro", container, "--",
		"/chirograph", "compare", "--ocr", "--ocr-languages", "eng,deu", "--json", "/files/agreed.txt", "/files/scan.pdf"))
	var report api.Report
	check(t, json.Unmarshal([]byte(text), &report))
	if got := sureEdits(report); !slices.Equal(got, []string{"43,500>48,500"}) {
		t.Errorf("got %q", got)
	}
	if user := run(t, store.buildah("run", container, "--", "id", "-u")); user != "65532" {
		t.Errorf("it runs as user %s", user)
	}
}
