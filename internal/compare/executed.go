package compare

import (
	"context"
	"fmt"
	"slices"

	"chirograph/internal/compare/fill"
	"chirograph/internal/document"
	"chirograph/internal/script"
)

// Executed is Documents for a candidate that has been signed. What signing added goes to the script's Filled.
func Executed(ctx context.Context, base, candidate *document.Document, merged bool) (script.Script, error) {
	candidate, lifted := fill.Lift(ctx, base, candidate)
	changes, err := reading{docs: [2]*document.Document{withBrokenSeals(base), withBrokenSeals(candidate)}, executed: true}.script(ctx, merged, lifted)
	if err == nil && len(changes.Filled) == 0 && len(candidate.Signatures) == 0 && !changes.Blocks() {
		changes.Warnings = append(changes.Warnings, "the candidate adds no value and no signature to the base; check that it is the signed copy")
	}
	return changes, err
}

// withBrokenSeals makes each digital signature that does not match its file a thing to look at.
func withBrokenSeals(doc *document.Document) *document.Document {
	doubted := *doc
	for _, s := range doc.Signatures {
		if !s.Intact {
			reason := fmt.Sprintf("the digital signature of %q is not intact: %s", s.Signer, s.Fault)
			doubted.Unverified = append(slices.Clip(doubted.Unverified), document.Unverified{Reason: reason, Digest: s.Digest})
		}
	}
	return &doubted
}

// OnlyFilled reports whether all that blocks in a result of Documents would be a fill to Executed.
func OnlyFilled(ctx context.Context, base, candidate *document.Document, plain *script.Script) bool {
	if !fill.MayExplain(plain) {
		return false
	}
	signed, err := Executed(ctx, base, candidate, false)
	return err == nil && len(signed.Filled) > 0 && !signed.Blocks()
}
