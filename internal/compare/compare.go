// Package compare runs the stages that judge whether two documents say the same:
//
//	trace → tokenize → align → reconcile → fill ─┬→ judge → compose
//	            ↑____ corrections _______________┘
//
// Each stage takes values and returns one. None asks which format it has, only what that format can be trusted to tell.
package compare

import (
	"context"
	"maps"
	"slices"

	"chirograph/internal/compare/align"
	"chirograph/internal/compare/compose"
	"chirograph/internal/compare/fill"
	"chirograph/internal/compare/judge"
	"chirograph/internal/compare/reconcile"
	"chirograph/internal/compare/tokenize"
	"chirograph/internal/compare/trace"
	"chirograph/internal/document"
	"chirograph/internal/each"
	"chirograph/internal/script"
)

// Rules lists every rule that forgives or blocks, in the order of the stages.
func Rules() []script.Rule {
	return slices.Concat(trace.Rules(), tokenize.Rules(), reconcile.Rules(), fill.Rules(), judge.Rules())
}

// rounds bounds how often the sides are corrected and aligned again. What is left unsettled is reported.
const rounds = 6

// Documents compares an agreed document with a candidate. With merged, the script holds a redline too.
func Documents(ctx context.Context, base, candidate *document.Document, merged bool) (script.Script, error) {
	return reading{docs: [2]*document.Document{base, candidate}}.script(ctx, merged, nil)
}

// script compares the sides, starting from their readers' own reading. lifted holds the fills that are already out of the candidate.
func (r reading) script(ctx context.Context, merged bool, lifted []fill.Fill) (script.Script, error) {
	plain, base, candidate := r, r.docs[script.Base], r.docs[script.Candidate]
	first := plain
	for side, doc := range plain.docs {
		if other := plain.docs[1-side]; doc.Traits.LaidOut && other.Traits.Styled && !other.Traits.LaidOut {
			first = plain.traced(side)
		}
	}
	best, err := first.judged(ctx)
	// Two PDFs declare nothing, and either reader may have guessed wrong, so each is read by the other in turn.
	// Every such reading is one that a person could follow, so the one that leaves least unexplained stands.
	if base.Traits.LaidOut && candidate.Traits.LaidOut && len(base.Scans)+len(candidate.Scans) == 0 {
		for _, side := range []int{script.Candidate, script.Base, script.Candidate} {
			if err != nil || !best.judgement.MayBeMisread(best.alignment) {
				break
			}
			var other verdict
			if other, err = best.traced(side).judged(ctx); err == nil && other.judgement.Weight() < best.judgement.Weight() {
				best = other
			}
		}
	}
	if err != nil {
		return script.Script{}, err
	}
	result := compose.Script(best.alignment, best.judgement, merged)
	maps.Copy(result.Fired, best.fired)
	for _, f := range lifted {
		result.Fired[f.Rule]++
	}
	result.Filled = fill.List(candidate, slices.Concat(lifted, best.fills))
	return result, ctx.Err()
}

// reading is one way to read the two sides.
type reading struct {
	docs        [2]*document.Document
	corrections [2][]tokenize.Correction
	fired       script.Fired
	// executed: the candidate has been signed.
	executed bool
}

// traced reads one side's pages by the structure of the other.
func (r reading) traced(side int) reading {
	traced := trace.Reread(r.docs[1-side], r.docs[side])
	maps.Copy(traced.Fired, r.fired)
	// Earlier corrections of this side point into lines that are now regrouped.
	r.docs[side], r.corrections[side], r.corrections[1-side], r.fired = traced.Pages, nil, traced.Corrections, traced.Fired
	return r
}

// verdict is what came of a reading.
type verdict struct {
	reading
	alignment *align.Alignment
	judgement judge.Judgement
	fills     []fill.Fill
}

func (r reading) judged(ctx context.Context) (verdict, error) {
	var streams [2]*tokenize.Stream
	var fresh [2][]tokenize.Correction
	var fills []fill.Fill
	docs, corrections, seeksFills := r.docs, r.corrections, r.executed
	for round := 0; ; round++ {
		onBothSides(func(side int) {
			if corrections[side] = slices.Concat(corrections[side], fresh[side]); round == 0 || len(fresh[side]) > 0 {
				streams[side] = tokenize.Read(docs[side], corrections[side])
			}
		})
		alignment, err := align.Streams(ctx, streams[script.Base], streams[script.Candidate])
		if err != nil {
			return verdict{}, err
		}
		if fresh = reconcile.Corrections(alignment); round < rounds && len(fresh[script.Base])+len(fresh[script.Candidate]) > 0 {
			continue
		}
		if seeksFills {
			// The rounds start again without the fills.
			if found := fill.Find(ctx, alignment); len(found.Fills) > 0 {
				docs[script.Candidate], fresh, fills, seeksFills, round = found.Candidate, found.Corrections, found.Fills, false, -1
				continue
			}
		}
		return verdict{r, alignment, judge.Alignment(ctx, alignment), fills}, nil
	}
}

func onBothSides(job func(side int)) {
	each.AtOnce(func() { job(script.Base) }, func() { job(script.Candidate) })
}
