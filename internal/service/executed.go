package service

import (
	"context"
	"time"

	"chirograph/api"
	"chirograph/internal/compare"
	"chirograph/internal/document"
	"chirograph/internal/script"
)

// compareCopy compares a candidate as a signed one if the caller says that it is, and otherwise says so if it looks like one.
func compareCopy(ctx context.Context, base, candidate *document.Document, executed, merged bool) (script.Script, error) {
	if executed {
		return compare.Executed(ctx, base, candidate, merged)
	}
	changes, err := compare.Documents(ctx, base, candidate, merged)
	if err == nil && compare.OnlyFilled(ctx, base, candidate, &changes) {
		changes.Warnings = append(changes.Warnings, "all that the candidate adds is values and signatures; if it has been signed, set executed (--executed) to list them")
	}
	return changes, err
}

func signaturesOf(doc *document.Document) []api.Signature {
	listed := []api.Signature{}
	for _, s := range doc.Signatures {
		signature := api.Signature{Signer: s.Signer, Intact: s.Intact, CoversWholeFile: s.CoversWholeFile}
		if !s.Time.IsZero() {
			signature.Time = s.Time.Format(time.RFC3339)
		}
		listed = append(listed, signature)
	}
	return listed
}
