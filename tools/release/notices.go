package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

var licenceName = regexp.MustCompile(`(?i)^(licen[cs]e|copying|notice|patents)(-[\w.-]+|\.txt|\.md)?$`)

// linkedPackage is a package as "go list" describes it. The standard library's have no module.
type linkedPackage struct {
	Dir    string
	Module *module
}

type module struct {
	Path, Version, Dir string
	Main               bool
}

// notices gathers the licences of all that is linked into the program.
func (p platform) notices() ([]byte, error) {
	goEnv, err := p.goTool("env", "GOVERSION", "GOROOT")
	if err != nil {
		return nil, err
	}
	goVersion, goRoot, _ := strings.Cut(goEnv, "\n")
	listing, err := p.goTool("list", "-deps", "-json=Dir,Module", mainPackage)
	if err != nil {
		return nil, err
	}
	var packages []linkedPackage
	for decoder := json.NewDecoder(strings.NewReader(listing)); decoder.More(); {
		var linked linkedPackage
		if err := decoder.Decode(&linked); err != nil {
			return nil, err
		}
		if linked.Module == nil {
			linked.Module = &module{Path: "Go", Version: goVersion, Dir: goRoot}
		}
		packages = append(packages, linked)
	}
	return gatherLicences(packages)
}

func gatherLicences(packages []linkedPackage) ([]byte, error) {
	pathByHeading := map[string]string{}
	for _, linked := range packages {
		names, err := linked.licenceFiles()
		if err != nil {
			return nil, err
		}
		for _, name := range names {
			heading := strings.TrimSpace(linked.Module.Path+" "+linked.Module.Version) + ": " + filepath.ToSlash(name)
			pathByHeading[heading] = filepath.Join(linked.Module.Dir, name)
		}
	}
	notices := bytes.NewBufferString("Chirograph includes the following works, under their own licences.\n")
	for _, heading := range slices.Sorted(maps.Keys(pathByHeading)) {
		text, err := os.ReadFile(pathByHeading[heading])
		if err != nil {
			return nil, err
		}
		fmt.Fprintf(notices, "\n%s\n%s\n\n%s\n", strings.Repeat("=", 79), heading, bytes.TrimSpace(text))
	}
	return notices.Bytes(), nil
}

// licenceFiles looks in every folder from the package's up to its module's, since a module may
// carry others' work. The names are relative to the module.
func (l linkedPackage) licenceFiles() ([]string, error) {
	folder, err := filepath.Rel(l.Module.Dir, l.Dir)
	if err != nil {
		return nil, err
	}
	var names []string
	for ; folder != "." || !l.Module.Main; folder = filepath.Dir(folder) {
		entries, err := os.ReadDir(filepath.Join(l.Module.Dir, folder))
		if err != nil {
			return nil, err
		}
		for _, entry := range entries {
			if !entry.IsDir() && licenceName.MatchString(entry.Name()) {
				names = append(names, filepath.Join(folder, entry.Name()))
			}
		}
		if folder == "." {
			break
		}
	}
	if len(names) == 0 && !l.Module.Main {
		return nil, fmt.Errorf("%s has no licence file in %s, so it cannot be shipped", l.Module.Path, l.Module.Dir)
	}
	return names, nil
}
