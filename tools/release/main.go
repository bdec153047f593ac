// Release builds the archives for every platform, with their checksums. Run it from the checkout's root:
//
//	go run ./tools/release -version 1.2.0
package main

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"flag"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"
)

var platforms = []platform{
	{"linux", "amd64"}, {"linux", "arm64"},
	{"darwin", "amd64"}, {"darwin", "arm64"},
	{"windows", "amd64"}, {"windows", "arm64"},
}

// companions go in every archive, beside the program and the licences.
var companions = []string{"README.md", "openapi.yaml", ".env.example", "examples", "docs", "deploy"}

// A version becomes part of file names and of a linker flag.
var validVersion = regexp.MustCompile(`^[0-9A-Za-z][0-9A-Za-z.+_-]*$`)

func main() {
	log.SetFlags(0)
	version := flag.String("version", cmp.Or(os.Getenv("VERSION"), "dev"), "what the program reports; also $VERSION")
	out := flag.String("out", "dist", "the folder to write to")
	image := flag.Bool("image", false, "write only the files of a container image for $TARGETARCH, unpacked")
	flag.Parse()
	if flag.NArg() > 0 || !validVersion.MatchString(*version) {
		log.Fatal("usage: go run ./tools/release -version 1.2.0 [-out FOLDER]")
	}
	write := writeArchives
	if *image {
		write = writeImage
	}
	if err := os.MkdirAll(*out, 0o755); err != nil {
		log.Fatal(err)
	}
	if err := write(*out, *version); err != nil {
		log.Fatal(err)
	}
}

func writeArchives(out, version string) error {
	shared, err := trackedFiles(companions)
	if err != nil {
		return err
	}
	committed, err := commitTime()
	if err != nil {
		return err
	}
	var checksums bytes.Buffer
	for _, target := range platforms {
		own, err := target.build(version)
		if err != nil {
			return err
		}
		folder := strings.Join([]string{"chirograph", version, target.os, target.arch}, "_")
		name, pack := folder+".tar.gz", packTar
		if target.os == "windows" {
			name, pack = folder+".zip", packZip
		}
		var archive bytes.Buffer
		if err := pack(&archive, folder, slices.Concat(own, shared), committed); err != nil {
			return err
		}
		if err := os.WriteFile(filepath.Join(out, name), archive.Bytes(), 0o644); err != nil {
			return err
		}
		fmt.Fprintf(&checksums, "%x  %s\n", sha256.Sum256(archive.Bytes()), name)
		fmt.Println(filepath.Join(out, name))
	}
	return os.WriteFile(filepath.Join(out, "SHA256SUMS"), checksums.Bytes(), 0o644)
}

func writeImage(out, version string) error {
	files, err := platform{"linux", cmp.Or(os.Getenv("TARGETARCH"), runtime.GOARCH)}.build(version)
	if err != nil {
		return err
	}
	for _, f := range files {
		if err := os.WriteFile(filepath.Join(out, f.name), f.content, f.mode); err != nil {
			return err
		}
	}
	return nil
}
