// Package compare runs the stages that judge whether two documents say the same:
//
//	trace → tokenize → align → reconcile ─┬→ judge → compose
//	            ↑____ corrections ________┘
//
// Each stage takes values and returns one. None asks which format it has, only what that format can be trusted to tell.
package compare

import (
	"context"
	"maps"
	"slices"
	"sync"

	"chirograph/internal/compare/align"
	"chirograph/internal/compare/compose"
	"chirograph/internal/compare/judge"
	"chirograph/internal/compare/reconcile"
	"chirograph/internal/compare/tokenize"
	"chirograph/internal/compare/trace"
	"chirograph/internal/document"
	"chirograph/internal/script"
)

// Rules lists every rule that forgives or blocks, in the order of the stages.
func Rules() []script.Rule {
	return slices.Concat(trace.Rules(), tokenize.Rules(), reconcile.Rules(), judge.Rules())
}

// rounds bounds how often the sides are corrected and aligned again. What is left unsettled is reported.
const rounds = 6

// Documents compares an agreed document with a candidate. With merged, the script holds a redline too.
func Documents(ctx context.Context, base, candidate *document.Document, merged bool) (script.Script, error) {
	docs := [2]*document.Document{base, candidate}
	var corrections, fresh [2][]tokenize.Correction
	var traced trace.Reading
	for side, doc := range docs {
		if other := docs[1-side]; doc.Traits.LaidOut && other.Traits.Styled && !other.Traits.LaidOut {
			traced = trace.Reread(other, doc)
			docs[side], corrections[1-side] = traced.Pages, traced.Corrections
		}
	}
	var streams [2]*tokenize.Stream
	for round := 0; ; round++ {
		onBothSides(func(side int) {
			if corrections[side] = append(corrections[side], fresh[side]...); round == 0 || len(fresh[side]) > 0 {
				streams[side] = tokenize.Read(docs[side], corrections[side])
			}
		})
		alignment, err := align.Streams(ctx, streams[script.Base], streams[script.Candidate])
		if err != nil {
			return script.Script{}, err
		}
		if fresh = reconcile.Corrections(alignment); round == rounds || len(fresh[script.Base])+len(fresh[script.Candidate]) == 0 {
			result := compose.Script(alignment, judge.Alignment(ctx, alignment), merged)
			maps.Copy(result.Fired, traced.Fired)
			return result, ctx.Err()
		}
	}
}

// onBothSides runs a job for the two sides at once. A panic in either reaches the caller, who can recover from it.
func onBothSides(job func(side int)) {
	var failure any
	var done sync.WaitGroup
	done.Go(func() {
		defer func() { failure = recover() }()
		job(script.Base)
	})
	job(script.Candidate)
	if done.Wait(); failure != nil {
		panic(failure)
	}
}
