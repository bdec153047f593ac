// Package compare judges whether two documents say the same. It never asks which format it has.
package compare

import (
	"context"
	"errors"

	"chirograph/api"
	"chirograph/internal/document"
	"chirograph/internal/redline"
)

// Options tune the verdict and the size of the report.
type Options struct {
	Strict, StrictCosmetic     bool
	OnlyClauses, IgnoreClauses []string
	// EditsOnly cuts each difference's two texts down to the changed sentences.
	EditsOnly bool
	// MaxDifferences keeps only so many differences, the gravest. 0 keeps all.
	MaxDifferences int
	// Redline asks for Result.Redline.
	Redline bool
}

// Result is a finished comparison.
type Result struct {
	// Report lacks what only the caller knows of each side: path, format, lossiness and digest.
	Report  api.Report
	Redline redline.Document
}

// Documents compares an agreed document with a candidate.
func Documents(ctx context.Context, base, candidate *document.Document, options Options) (*Result, error) {
	return nil, errors.New("the comparer is not built yet")
}
