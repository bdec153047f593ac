package render

import (
	"cmp"
	"encoding/json"
	"maps"
	"slices"
	"strings"

	"chirograph/api"
	"chirograph/internal/report"
)

// circumstances says what it takes, besides the two files, to make a comparison again.
func circumstances(result *report.Result, options Options) []string {
	made := strings.TrimSpace("Compared by Chirograph " + options.Version)
	if !options.Time.IsZero() {
		made += options.Time.UTC().Format(" on 2006-01-02 at 15:04:05 UTC")
	}
	return []string{made + ".", "Options: " + cmp.Or(strings.Join(optionsOf(result.Request), "; "), "none") + "."}
}

// optionsOf goes by the request's JSON, so that no option can be forgotten here.
func optionsOf(request api.DocumentsRequest) (options []string) {
	for i, source := range []*api.Source{request.Base, request.Candidate} {
		if source != nil && source.Encoding != "" {
			options = append(options, [...]string{"base", "candidate"}[i]+" encoding "+source.Encoding)
		}
	}
	request.Base, request.Negotiation, request.Candidate = nil, nil, nil
	if request.Detail == api.DetailFull {
		request.Detail = ""
	}
	var given map[string]json.RawMessage
	var encoded strings.Builder
	// Neither can fail on strings, numbers and flags.
	_ = newEncoder(&encoded).Encode(request)
	_ = json.Unmarshal([]byte(encoded.String()), &given)
	for _, name := range slices.Sorted(maps.Keys(given)) {
		options = append(options, strings.TrimSuffix(name+" "+string(given[name]), " true"))
	}
	return options
}
