package render

import (
	"fmt"
	"net/url"
	"path/filepath"
	"slices"
	"strings"

	"chirograph/api"
	"chirograph/internal/each"
	"chirograph/internal/script"
)

// The rule ids and property names are compare-cli's, so that alerts and filters made for it carry over.
const rulePrefix = "compare-cli."

type (
	sarifLog struct {
		Schema  string     `json:"$schema"`
		Version string     `json:"version"`
		Runs    []sarifRun `json:"runs"`
	}
	sarifRun struct {
		Tool struct {
			Driver sarifDriver `json:"driver"`
		} `json:"tool"`
		Invocations []sarifInvocation `json:"invocations"`
		Results     []sarifResult     `json:"results"`
		Properties  sarifSides        `json:"properties,omitzero"`
	}
	sarifDriver struct {
		Name    string      `json:"name"`
		Version string      `json:"version,omitempty"`
		Rules   []sarifRule `json:"rules"`
	}
	sarifRule struct {
		ID          string       `json:"id"`
		Name        string       `json:"name"`
		Description sarifMessage `json:"shortDescription"`
		level       string
	}
	sarifInvocation struct {
		Successful    bool                `json:"executionSuccessful"`
		ExitCode      int                 `json:"exitCode"`
		Failure       string              `json:"exitCodeDescription,omitempty"`
		Notifications []sarifNotification `json:"toolExecutionNotifications,omitempty"`
		Properties    sarifVerdict        `json:"properties,omitzero"`
	}
	sarifNotification struct {
		Level   string       `json:"level"`
		Message sarifMessage `json:"message"`
	}
	sarifVerdict struct {
		ExitClass             api.Class `json:"exit_class"`
		SuppressedByFilter    int       `json:"suppressed_by_filter"`
		TrackChangesBase      int       `json:"track_changes_base"`
		TrackChangesCandidate int       `json:"track_changes_candidate"`
	}
	sarifSides struct {
		BasePath         string `json:"base_path"`
		CandidatePath    string `json:"candidate_path"`
		ClausesBase      int    `json:"clauses_total_base"`
		ClausesCandidate int    `json:"clauses_total_candidate"`
	}
	sarifResult struct {
		RuleID       string            `json:"ruleId"`
		Level        string            `json:"level"`
		Message      sarifMessage      `json:"message"`
		Locations    []sarifLocation   `json:"locations"`
		Related      []sarifLocation   `json:"relatedLocations,omitempty"`
		Fingerprints sarifFingerprints `json:"partialFingerprints"`
	}
	sarifLocation struct {
		Physical struct {
			Artifact struct {
				URI string `json:"uri"`
			} `json:"artifactLocation"`
			Region sarifRegion `json:"region"`
		} `json:"physicalLocation"`
		Message sarifMessage `json:"message"`
	}
	sarifMessage struct {
		Text string `json:"text"`
	}
)

var sarifRules = []sarifRule{
	{rulePrefix + "substantive", "SubstantiveDrift", sarifMessage{"A clause's wording changed."}, "error"},
	{rulePrefix + "cosmetic", "CosmeticDrift", sarifMessage{"A clause differs only in spacing, quotes, dashes or emphasis."}, "warning"},
	{rulePrefix + "typographic", "TypographicDrift", sarifMessage{"A clause differs only in capitals, number style or a serial comma."}, "warning"},
	{rulePrefix + "added", "ClauseAdded", sarifMessage{"A clause is only in the candidate."}, "note"},
	{rulePrefix + "removed", "ClauseRemoved", sarifMessage{"A clause is only in the base."}, "note"},
	{rulePrefix + "moved", "ClauseMoved", sarifMessage{"A clause changed its place and kept its wording."}, "note"},
	{rulePrefix + "filled", "BlankFilled", sarifMessage{"A signed copy has a value or a signature where the base leaves room for one."}, "note"},
	{rulePrefix + "untracked", "UntrackedChange", sarifMessage{"The candidate has tracked changes, and this change is not among them."}, "error"},
}

func newSARIF(report *api.Report, places *sarifPlaces, version string) sarifLog {
	base, candidate := &report.Base, &report.Candidate
	invocation := sarifInvocation{
		Successful: true,
		ExitCode:   report.ExitCode,
		Properties: sarifVerdict{report.ExitClass, report.Summary.SuppressedByFilter, len(base.TrackChanges), len(candidate.TrackChanges)},
	}
	for _, warning := range append(qualifications(report), report.Warnings...) {
		invocation.Notifications = append(invocation.Notifications, sarifNotification{"warning", newSARIFMessage(warning)})
	}
	for _, entry := range accepted(report) {
		invocation.Notifications = append(invocation.Notifications, sarifNotification{"note", newSARIFMessage("accepted: " + entry.String())})
	}
	run := sarifRun{
		Invocations: []sarifInvocation{invocation},
		Results:     []sarifResult{},
		Properties:  sarifSides{base.Path, candidate.Path, base.ClausesTotal, candidate.ClausesTotal},
	}
	inCandidate := func(rule, level, text string, fingerprint ...string) {
		location := newSARIFLocation(sides(report)[1], nil, places.region(script.Candidate))
		location.Message.Text = "in candidate"
		run.Results = append(run.Results, sarifResult{
			RuleID: rulePrefix + rule, Level: level, Message: newSARIFMessage("[" + rule + "] " + text),
			Locations: []sarifLocation{location}, Fingerprints: places.fingerprint(append(fingerprint, rule)...),
		})
	}
	for _, edit := range report.Summary.Untracked {
		inCandidate("untracked", "error", untrackedFinding(edit).Text, edit.ID, edit.Base)
	}
	for _, difference := range report.Differences {
		run.Results = append(run.Results, newSARIFResult(report, &difference, places))
	}
	for _, fill := range report.Summary.Filled {
		inCandidate("filled", "note", fillFinding(fill).String(), fill.ID)
	}
	return newSARIFLog(run, version)
}

func newSARIFLog(run sarifRun, version string) sarifLog {
	run.Tool.Driver = sarifDriver{Name: "chirograph", Version: version, Rules: sarifRules}
	return sarifLog{"https://json.schemastore.org/sarif-2.1.0.json", "2.1.0", []sarifRun{run}}
}

func newSARIFResult(report *api.Report, difference *api.Difference, places *sarifPlaces) sarifResult {
	lines := []string{fmt.Sprintf("[%s] %s", difference.Class, difference.ClauseTitle)}
	for _, edit := range difference.Edits {
		lines = append(lines, withID(caption(difference.Class, &edit)+": "+markedEdit(&edit, unpainted), edit.ID))
	}
	identity := each.Map(difference.Edits, func(edit api.Edit) string { return edit.ID })
	if standsForUnverified(report, difference) {
		lines = append(lines, each.Map(unverified(report), finding.String)...)
		identity = each.Map(unverified(report), func(entry finding) string { return entry.ID })
	} else if len(difference.Edits) == 0 {
		lines, identity = append(lines, withoutEdits(difference)), []string{difference.ClauseTitle}
	}
	id := rulePrefix + string(difference.Class)
	rule := slices.IndexFunc(sarifRules, func(rule sarifRule) bool { return rule.ID == id })
	both := sides(report)
	result := sarifResult{
		RuleID:       id,
		Level:        sarifRules[max(rule, 0)].level,
		Message:      newSARIFMessage(strings.Join(lines, "\n")),
		Locations:    []sarifLocation{newSARIFLocation(both[1], difference.ClauseIndexCandidate, places.region(script.Candidate, difference.Edits...))},
		Fingerprints: places.fingerprint(append(identity, id)...),
	}
	if difference.ClauseIndexBase != nil {
		result.Related = []sarifLocation{newSARIFLocation(both[0], difference.ClauseIndexBase, places.region(script.Base, difference.Edits...))}
	}
	return result
}

// newSARIFMessage keeps a document's text from forming a link, which SARIF writes as [text](target).
func newSARIFMessage(text string) sarifMessage {
	return sarifMessage{strings.ReplaceAll(text, "](", "] (")}
}

func newSARIFLocation(side namedSide, index *int, region sarifRegion) sarifLocation {
	location := sarifLocation{Message: sarifMessage{"not in " + side.role}}
	if index != nil {
		location.Message.Text = fmt.Sprintf("clause %d in %s", *index, side.role)
	}
	location.Physical.Artifact.URI, location.Physical.Region = pathURI(side.Path), region
	return location
}

func pathURI(path string) string {
	uri := url.URL{Path: filepath.ToSlash(path)}
	if filepath.IsAbs(path) {
		uri.Scheme, uri.Path = "file", "/"+strings.TrimPrefix(uri.Path, "/")
	}
	return uri.String()
}
