package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"
)

// packageIn lays out a module whose files each hold their own name, and returns its package a/b.
func packageIn(t *testing.T, main bool, names ...string) []linkedPackage {
	t.Helper()
	files := fstest.MapFS{"a/b/b.go": {}}
	for _, name := range names {
		files[name] = &fstest.MapFile{Data: []byte("text of " + name)}
	}
	root := t.TempDir()
	if err := os.CopyFS(root, files); err != nil {
		t.Fatal(err)
	}
	return []linkedPackage{{filepath.Join(root, "a", "b"), &module{Path: "example.test/m", Dir: root, Main: main}}}
}

func TestLicencesAboveAPackageAreGathered(t *testing.T) {
	for _, main := range []bool{false, true} {
		notices, err := gatherLicences(packageIn(t, main, "LICENSE", "a/NOTICE.txt", "a/license.go", "unused/LICENSE"))
		if err != nil {
			t.Fatal(err)
		}
		for name, want := range map[string]bool{"LICENSE": !main, "a/NOTICE.txt": true, "a/license.go": false, "unused/LICENSE": false} {
			if got := strings.Contains(string(notices), "text of "+name); got != want {
				t.Errorf("main module %t: %s included is %t", main, name, got)
			}
		}
	}
}

func TestDependencyWithoutLicenceStopsTheRelease(t *testing.T) {
	if _, err := gatherLicences(packageIn(t, false)); err == nil || !strings.Contains(err.Error(), "example.test/m") {
		t.Errorf("got %v", err)
	}
}
