package service

import (
	"bytes"
	"context"
	"time"

	"chirograph/api"
	"chirograph/internal/compare"
	"chirograph/internal/document"
	"chirograph/internal/extract/docx"
	"chirograph/internal/memory"
	"chirograph/internal/script"
	"chirograph/internal/trackchanges"
)

// rereadingCost is the room for reading a Word side again, to reject its changes or to check its redline.
// Those comparisons follow the first, whose working memory they take over.
func rereadingCost(base, candidate *document.Document, inOwnFile bool) (cost memory.Estimate) {
	if len(candidate.Revisions) > 0 {
		cost = readingCost(candidate.File)
	}
	if inOwnFile {
		// What is added to the file is at most the other side.
		cost = cost.Plus(readingCost(base.File)).Plus(readingCost(candidate.File))
		cost = cost.Plus(cost).Plus(comparingCost(base)).Plus(comparingCost(candidate))
	}
	return cost
}

// withTurn says which of the changes the candidate tracked, if it has tracked changes. It also returns the
// comparison with those rejected.
func withTurn(ctx context.Context, changes script.Script, base, candidate *document.Document, executed bool) (turn, rejected script.Script, err error) {
	if len(candidate.Revisions) == 0 {
		return changes, changes, nil
	}
	before, own, err := docx.Reject(ctx, candidate, base)
	if err == nil {
		rejected, err = compareCopy(ctx, base, before, executed, false)
	}
	return changes.WithTurn(rejected, own), rejected, err
}

// wordRedline writes the changes into a side's own Word file.
//
// The result is then read, and compared with the other side. What still differs gets a comment, so no change can be missing from it.
func wordRedline(ctx context.Context, changes, rejected script.Script, base, candidate *document.Document, request api.DocumentsRequest) (_ []byte, err error) {
	host := trackchanges.Host(&changes)
	if request.Executed {
		// What was filled in is wording too.
		if changes, err = compare.Documents(ctx, base, candidate, false); err == nil {
			changes, rejected, err = withTurn(ctx, changes, base, candidate, false)
		}
		if err != nil {
			return nil, err
		}
	}
	if host == script.Candidate {
		// Its file already shows what it tracked.
		changes = rejected
	}
	var file bytes.Buffer
	options := trackchanges.Options{Author: request.Author, Time: time.Now()}
	if err := trackchanges.Write(ctx, &file, &changes, options); err != nil {
		return nil, err
	}
	written, err := docx.Read(ctx, bytes.Clone(file.Bytes()))
	if err == nil && host == script.Candidate {
		written, _, err = docx.Reject(ctx, written, &document.Document{})
	}
	if err != nil {
		return nil, err
	}
	sides := [2]*document.Document{base, candidate}
	sides[host] = written
	left, err := compare.Documents(ctx, sides[script.Base], sides[script.Candidate], false)
	if err == nil && trackchanges.Remarks(&left, host) {
		file.Reset()
		err = trackchanges.Remark(ctx, &file, &left, host, options)
	}
	return file.Bytes(), err
}
