// Package accuracy scores the document gate on labelled pairs. docs/development.md gives the manifest's format.
package accuracy

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"chirograph/api"
	"chirograph/internal/service"
)

// Pair is a line of a manifest: two documents, and what a right report says of them.
type Pair struct {
	ID        string `json:"id"`
	Base      string `json:"base"`
	Candidate string `json:"candidate"`
	// Options are further arguments of the request.
	Options  json.RawMessage `json:"options"`
	Encoding struct {
		Base      string `json:"base"`
		Candidate string `json:"candidate"`
	} `json:"encoding"`

	Expect string      `json:"expect"`
	Edits  []knownEdit `json:"edits"`
	// MayBlock has the titles of clauses where a difference is neither a false alarm nor a catch.
	MayBlock []string `json:"may_block"`
	Fills    []string `json:"fills"`
	Intact   *bool    `json:"intact"`
	// Tracked has the author of each tracked edit.
	Tracked  []string  `json:"tracked"`
	Comments []comment `json:"comments"`

	request api.DocumentsRequest
	ocr     bool
}

type knownEdit struct {
	Removed string `json:"removed"`
	Added   string `json:"added"`
}

// Load reads a manifest, whose paths are relative to its folder.
func Load(manifest string) ([]Pair, error) {
	data, err := os.ReadFile(manifest)
	if err != nil {
		return nil, err
	}
	var pairs []Pair
	for i, line := range bytes.Split(bytes.TrimPrefix(data, []byte("\uFEFF")), []byte("\n")) {
		if len(bytes.TrimSpace(line)) == 0 {
			continue
		}
		pair, err := parse(line, filepath.Dir(manifest))
		if err == nil && slices.ContainsFunc(pairs, func(other Pair) bool { return other.ID == pair.ID }) {
			err = fmt.Errorf("the id %q is used twice", pair.ID)
		}
		if err != nil {
			return nil, fmt.Errorf("%s:%d: %w", manifest, i+1, err)
		}
		pairs = append(pairs, pair)
	}
	return pairs, nil
}

func parse(line []byte, folder string) (pair Pair, err error) {
	if err := json.Unmarshal(line, &pair); err != nil {
		return pair, err
	}
	if pair.ID == "" || pair.Base == "" || pair.Candidate == "" {
		return pair, errors.New("a pair needs an id, a base and a candidate")
	}
	if label, _, _ := strings.Cut(pair.Expect, ":"); judges[label] == nil {
		return pair, fmt.Errorf("expect is %q; use same, changed, noticed, moved, filled, scanned, turn or error:CODE", pair.Expect)
	}
	if pair.Options != nil {
		// An option that the gate does not have would be scored as the gate's fault.
		if err := service.DecodeArguments(pair.Options, &pair.request); err != nil {
			return pair, fmt.Errorf("options: %w", err)
		}
		pair.ocr = pair.request.OCR
	}
	if pair.request.Base, err = source(folder, pair.Base, pair.Encoding.Base); err != nil {
		return pair, err
	}
	pair.request.Candidate, err = source(folder, pair.Candidate, pair.Encoding.Candidate)
	return pair, err
}

// source checks that the file is there, or its absence would be scored as the gate's fault.
func source(folder, path, encoding string) (*api.Source, error) {
	if !filepath.IsAbs(path) {
		path = filepath.Join(folder, path)
	}
	if _, err := os.Stat(path); err != nil {
		return nil, err
	}
	return asCallerSees[*api.Source](map[string]string{"path": path, "encoding": encoding})
}

// asCallerSees passes a value through JSON, so that the suite depends on the documented names alone.
func asCallerSees[T any](value any) (seen T, err error) {
	data, err := json.Marshal(value)
	if err != nil {
		return seen, err
	}
	err = json.Unmarshal(data, &seen)
	return seen, err
}
