package render

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"slices"

	"chirograph/api"
	"chirograph/internal/script"
)

// sarifRegion is lines of a file. Code scanning demands one even of a Word file or a PDF, where it is the first.
type sarifRegion struct {
	StartLine int `json:"startLine"`
	EndLine   int `json:"endLine"`
}

// sarifFingerprints lets code scanning know a result again. It reads no other key than this.
type sarifFingerprints struct {
	Primary string `json:"primaryLocationLineHash"`
}

// sarifPlaces finds results in the files that people type.
type sarifPlaces struct {
	script *script.Script
	// breaks holds the offset of each line break in a side's source.
	breaks  [2][]int
	sources map[string][2][]script.Source
	seen    map[string]int
}

func newSARIFPlaces(s *script.Script) *sarifPlaces {
	p := &sarifPlaces{script: s, sources: map[string][2][]script.Source{}, seen: map[string]int{}}
	for side, own := range s.Sides {
		for i := 0; own.Document != nil && i < len(own.Document.Source); i++ {
			if own.Document.Source[i] == '\n' {
				p.breaks[side] = append(p.breaks[side], i)
			}
		}
	}
	for _, section := range s.Sections {
		for _, change := range section.Changes {
			p.sources[change.ID] = change.Sources
		}
	}
	return p
}

// region gives the lines of a side from the first of some edits to the last.
func (p *sarifPlaces) region(side int, edits ...api.Edit) sarifRegion {
	var lines []int
	for _, edit := range edits {
		for _, source := range p.sources[edit.ID][side] {
			line, _ := slices.BinarySearch(p.breaks[side], p.script.Sides[side].Document.Lines[source.Line].SourceStart)
			lines = append(lines, line+1)
		}
	}
	if lines == nil {
		return sarifRegion{1, 1}
	}
	return sarifRegion{slices.Min(lines), slices.Max(lines)}
}

// fingerprint is made of what a result is, never of its line, and counts the results that are alike.
func (p *sarifPlaces) fingerprint(parts ...string) sarifFingerprints {
	sum := sha256.Sum256(fmt.Appendf(nil, "%q", parts))
	digest := hex.EncodeToString(sum[:8])
	p.seen[digest]++
	return sarifFingerprints{fmt.Sprint(digest, ":", p.seen[digest])}
}
