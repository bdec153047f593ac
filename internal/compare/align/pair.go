package align

import (
	"chirograph/internal/compare/tokenize"
	"chirograph/internal/document"
	"chirograph/internal/script"
)

// Span is some tokens of one side.
type Span = tokenize.Span

// Pair is a span on each side.
type Pair struct{ Base, Candidate Span }

// Pair makes a pair of one of this side's spans and one of the other side's.
func (s *Side) Pair(own, theirs Span) Pair {
	if s.IsBase() {
		return Pair{own, theirs}
	}
	return Pair{theirs, own}
}

// On gives the span of one side.
func (p Pair) On(s *Side) Span {
	if s.IsBase() {
		return p.Base
	}
	return p.Candidate
}

// Empty reports whether both spans are.
func (p Pair) Empty() bool { return p.Base.Empty() && p.Candidate.Empty() }

// Size is the length of the longer span.
func (p Pair) Size() int { return max(p.Base.Len(), p.Candidate.Len()) }

// Join gives the least pair that holds both.
func (p Pair) Join(q Pair) Pair { return Pair{p.Base.Join(q.Base), p.Candidate.Join(q.Candidate)} }

// Shifted moves both spans by some tokens.
func (p Pair) Shifted(by int) Pair {
	return Pair{tokenize.Between(p.Base.Lo+by, p.Base.Hi+by), tokenize.Between(p.Candidate.Lo+by, p.Candidate.Hi+by)}
}

// SoleSide gives the side that has tokens in a pair, if only one has.
func (a *Alignment) SoleSide(p Pair) *Side {
	switch {
	case p.Candidate.Empty():
		return a.Base
	case p.Base.Empty():
		return a.Candidate
	}
	return nil
}

// Passage is a stretch of one side that is compared with a stretch of the other. Either may be empty.
type Passage struct {
	Pair
	// Index is its place in Alignment.Passages.
	Index   int
	Section *Section
	// Flows are the base's and the candidate's, outside the body.
	Flows [2]*tokenize.Flow
	// Only is the side that alone has the passage, or nil.
	Only *Side
	// Alike is set on a header or footer that the other side has too, but for its page number.
	Alike bool
	// Gaps are the places where the sides' keys differ.
	Gaps []Pair
}

// Kind says which kind of flow the passage is in.
func (p *Passage) Kind() document.FlowKind {
	for _, f := range p.Flows {
		if f != nil {
			return f.Kind
		}
	}
	return document.Body
}

// Runs yields the stretches between a passage's gaps, in which the tokens pair off.
func (p *Passage) Runs(yield func(Pair) bool) {
	a, b := p.Base.Lo, p.Candidate.Lo
	for _, g := range p.Gaps {
		if g.Base.Lo > a && !yield(Pair{tokenize.Between(a, g.Base.Lo), tokenize.Between(b, g.Candidate.Lo)}) {
			return
		}
		a, b = g.Base.Hi, g.Candidate.Hi
	}
	if p.Base.Hi > a {
		yield(Pair{tokenize.Between(a, p.Base.Hi), tokenize.Between(b, p.Candidate.Hi)})
	}
}

// Gap is one of a passage's gaps.
type Gap struct {
	Pair
	Passage *Passage
}

// Section is what one difference is about: a clause with its counterpart, the preamble, the headers or the footers.
type Section struct {
	// Clauses are the base's and the candidate's.
	Clauses [2]*Clause
	// Kind is Body, Header or Footer.
	Kind     document.FlowKind
	Passages []*Passage
}

// Moved reports whether the section is a clause that changed its place.
func (sec *Section) Moved() bool {
	return sec.Clauses[script.Base] != nil && sec.Clauses[script.Base].Moved
}

type sectionKey struct {
	clauses [2]*Clause
	kind    document.FlowKind
}

// sectionOf gives the section of one of this side's clauses, or with nil the preamble's.
func (s *Side) sectionOf(cl *Clause) *Section { return s.alignment.section(s.sectionKey(cl)) }

func (s *Side) sectionKey(cl *Clause) (key sectionKey) {
	if cl != nil {
		key.clauses[s.Index], key.clauses[s.Other.Index] = cl, cl.Partner
	}
	return key
}

func (a *Alignment) section(key sectionKey) *Section {
	if a.sections[key] == nil {
		a.sections[key] = &Section{Clauses: key.clauses, Kind: key.kind}
		a.Sections = append(a.Sections, a.sections[key])
	}
	return a.sections[key]
}
