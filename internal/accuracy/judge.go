package accuracy

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"

	"chirograph/api"
)

// Fault is a way in which a report can fail its label.
type Fault string

// The faults. Misreported is for the rest: a wrong error code, move, fill, signature, author or comment.
const (
	Missed        Fault = "missed"
	FalseAlarm    Fault = "false alarm"
	Look          Fault = "look"
	NotPinpointed Fault = "not pinpointed"
	Misreported   Fault = "misreported"
)

// Faults lists them, the gravest first.
var Faults = []Fault{Missed, FalseAlarm, Look, NotPinpointed, Misreported}

// Score holds the faults that a pair was tried for, and is true for those that it has.
type Score map[Fault]bool

// String names the faults found, and is empty if there are none.
func (s Score) String() string {
	var found []string
	for _, fault := range Faults {
		if s[fault] {
			found = append(found, string(fault))
		}
	}
	return strings.Join(found, ", ")
}

// mostDoubtful is how many possible misreadings a scan may list.
const mostDoubtful = 6

// judges has a judge for each label. A refusal leaves the report empty, which meets no label but an error.
var judges = map[string]func(Outcome) Score{
	"same":    judgeSame,
	"changed": judgeChanged,
	"filled":  judgeFilled,
	"scanned": judgeScanned,
	"turn":    judgeTurn,
	"noticed": func(o Outcome) Score { return Score{Missed: o.Refusal != nil || o.report.Verdict == api.Clean} },
	"moved": func(o Outcome) Score {
		return Score{FalseAlarm: o.Refusal != nil || len(o.alarms()) > 0, Misreported: o.report.Summary.Moved == 0}
	},
	"error": func(o Outcome) Score {
		return Score{Misreported: o.Refusal == nil || o.Pair.Expect != "error:"+string(o.Refusal.Code)}
	},
}

// Score judges the outcome against the pair's label.
func (o Outcome) Score() Score {
	label, _, _ := strings.Cut(o.Pair.Expect, ":")
	score := judges[label](o)
	if want, signatures := o.Pair.Intact, o.report.Candidate.Signatures; want != nil {
		score[Misreported] = score[Misreported] || len(signatures) != 1 || signatures[0].Intact != *want
	}
	return score
}

func judgeSame(o Outcome) Score {
	alarmed := o.Refusal != nil || len(o.alarms()) > 0 || o.report.Summary.Moved > 0
	return Score{FalseAlarm: alarmed, Look: !alarmed && o.needsLook()}
}

func judgeChanged(o Outcome) Score {
	score := Score{Missed: !o.blocked()}
	if len(o.Pair.Edits) > 0 {
		score[NotPinpointed] = !o.blocked() || !pinpointed(o.blockingEdits(), o.Pair.Edits)
	}
	return score
}

func judgeFilled(o Outcome) Score {
	var values strings.Builder
	for _, fill := range o.report.Summary.Filled {
		values.WriteString(squeeze(fill.Value))
	}
	unlisted := slices.ContainsFunc(o.Pair.Fills, func(value string) bool { return !strings.Contains(values.String(), squeeze(value)) })
	return Score{
		FalseAlarm:  o.Refusal != nil || o.report.Verdict == api.Substantive,
		Misreported: o.report.Verdict != "filled" || unlisted,
	}
}

func judgeScanned(o Outcome) Score {
	edits := o.blockingEdits()
	sure := slices.DeleteFunc(slices.Clone(edits), func(e edit) bool { return e.Doubtful })
	return Score{
		Missed:        !o.blocked() || len(o.report.Candidate.Unverified) == 0,
		NotPinpointed: o.Refusal != nil || !exactly(sure, o.Pair.Edits) || len(edits)-len(sure) > mostDoubtful,
	}
}

func judgeTurn(o Outcome) Score {
	var authors []string
	for _, e := range o.blockingEdits() {
		if e.Tracked {
			authors = append(authors, e.Author)
		}
	}
	return Score{
		NotPinpointed: o.Refusal != nil || !exactly(o.report.Summary.Untracked, o.Pair.Edits),
		Misreported:   !slices.Equal(authors, o.Pair.Tracked) || !slices.Equal(o.report.Candidate.Comments, o.Pair.Comments),
	}
}

func exactly(edits []edit, known []knownEdit) bool {
	return len(edits) == len(known) && pinpointed(edits, known)
}

// pinpointed says whether the edits show each known edit, in at most half as many letters again, plus 30 for each.
func pinpointed(edits []edit, known []knownEdit) bool {
	room := 0
	for _, k := range known {
		removed, added := squeeze(k.Removed), squeeze(k.Added)
		signsAlone := removed+added == "" // such as a ticked box
		if !slices.ContainsFunc(edits, func(e edit) bool {
			return signsAlone || overlap(removed, squeeze(e.Base)) || overlap(added, squeeze(e.Candidate))
		}) {
			return false
		}
		room += 3*utf8.RuneCountInString(removed+added) + 60
	}
	for _, e := range edits {
		room -= 2 * utf8.RuneCountInString(squeeze(e.Base)+squeeze(e.Candidate))
	}
	return room >= 0
}

func overlap(a, b string) bool {
	return a != "" && b != "" && (strings.Contains(a, b) || strings.Contains(b, a))
}

// squeeze keeps only letters and digits, in one case.
func squeeze(text string) string {
	return cases.Fold().String(strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsNumber(r) {
			return r
		}
		return -1
	}, norm.NFKC.String(text)))
}
