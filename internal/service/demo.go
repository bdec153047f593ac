package service

import (
	_ "embed"

	"chirograph/api"
)

var (
	//go:embed demo/agreed.md
	demoBase []byte
	//go:embed demo/candidate.md
	demoCandidate []byte
)

// Demo returns a request to compare two bundled contracts, which differ in substance.
func Demo() api.DocumentsRequest {
	return api.DocumentsRequest{
		Base:      &api.Source{Text: demoBase, Format: "md", Name: "<demo:base>"},
		Candidate: &api.Source{Text: demoCandidate, Format: "md", Name: "<demo:candidate>"},
	}
}
