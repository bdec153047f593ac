package compare

import (
	"slices"
	"strings"
	"unicode"

	"chirograph/api"
	"chirograph/internal/document"
)

// finding is one difference that no rule explains.
type finding struct {
	pair
	class api.Class
	// kind is set where the words alone would not show it.
	kind api.EditKind
	// texts replace the tokens' in the report where what changed is not among them: a label, a link's target, hidden text.
	texts   *[2]string
	passage *passage
	// change is its number in the report, or 0 if it is not reported.
	change int
}

// mostEdits bounds a report's memory. Past it, what is left of each passage makes one edit.
const mostEdits = 50_000

func (c *comparison) found(p *passage, f *finding) {
	c.findings++
	if n := len(p.findings); c.findings > mostEdits && n > 0 && f.texts == nil && p.findings[n-1].texts == nil {
		p.findings[n-1].absorb(f)
		return
	}
	f.passage, p.findings = p, append(p.findings, f)
}

func (f *finding) absorb(other *finding) {
	if other.class.Gravity() > f.class.Gravity() || other.kind == api.KindReference {
		f.class, f.kind = other.class, other.kind
	}
	f.pair = f.join(other.pair)
}

func movedAt(p pair) *finding { return &finding{pair: p, class: api.Substantive, kind: api.KindMoved} }

func (c *comparison) judge() {
	c.judgeReferences()
	for _, p := range c.passages {
		if p.quiet {
			continue
		}
		for _, g := range p.gaps {
			c.judgeGap(p, g)
		}
		for run := range p.runs {
			c.judgeRun(p, run)
		}
	}
	c.judgeLabels()
	c.judgeCells()
	c.judgeLinks()
	c.judgeFloats()
	c.judgeHidden()
	for _, p := range c.passages {
		c.tidyFindings(p)
	}
	if c.findings >= mostEdits {
		c.warn("past %d edits, the rest of each clause is shown as one edit", mostEdits)
	}
}

func (c *comparison) judgeGap(p *passage, g pair) {
	if c.base.allFlagged(g.base, paging|retargeted) && c.candidate.allFlagged(g.candidate, paging|retargeted) {
		return
	}
	if s := c.soleSide(g); s != nil && (s.echoesLabel(g.on(s)) || s.isLoneContentsTitle(g.on(s))) || c.countsPages(g) {
		return
	}
	if class := c.classify(g); class != api.Clean {
		c.found(p, &finding{pair: g, class: class})
	}
}

func (s *side) allFlagged(sp span, flags tokenFlags) bool {
	return !slices.ContainsFunc(s.tokens[sp.lo:sp.hi], func(t token) bool { return t.flags&flags == 0 })
}

// judgeRun checks tokens whose keys agree: their spelling, the space before them and their emphasis.
func (c *comparison) judgeRun(p *passage, run pair) {
	base, candidate := c.base, c.candidate
	sameText := base.raw(run.base) == candidate.raw(run.candidate)
	styled := base.doc.Traits == candidate.doc.Traits && !base.doc.Traits.LaidOut
	spaced := c.spacingIsKnown()
	for a, b := run.base.lo, run.candidate.lo; a < run.base.hi; a, b = a+1, b+1 {
		ta, tb := base.tokens[a], candidate.tokens[b]
		class := api.Clean
		if !sameText && base.word(a) != candidate.word(b) {
			class = c.classify(pair{span{a, a + 1}, span{b, b + 1}})
		}
		if class == api.Clean && styled && (ta.marks^tb.marks)&document.Emphasis != 0 && base.showsEmphasis(a) && candidate.showsEmphasis(b) {
			class = api.Cosmetic
		}
		if class != api.Clean {
			c.found(p, &finding{pair: pair{span{a, a + 1}, span{b, b + 1}}, class: class})
		}
		if ta.flags&tb.flags&lineStart != 0 && c.fillsOtherBlank(a, b, run) {
			c.found(p, movedAt(pair{base.lineOf(a).tokens, candidate.lineOf(b).tokens}))
		}
		switch {
		case a == run.base.lo || sameText && (ta.flags|tb.flags)&lineStart == 0:
		case base.leavesList(a) || candidate.leavesList(b) || styled && c.changedTabColumn(a, b):
			c.found(p, movedAt(pair{span{a, a + 1}, span{b, b + 1}}))
		case spaced && c.spacedOtherwise(a, b):
			c.found(p, &finding{pair: pair{span{a - 1, a + 1}, span{b - 1, b + 1}}, class: api.Cosmetic})
		}
	}
}

// showsEmphasis leaves out signs, and headings, whose type is their markup's.
func (s *side) showsEmphasis(at int) bool { return hasWording(s.word(at)) && s.lineOf(at).Heading == 0 }

// spacedOtherwise reports whether the author changed the white space before a token.
func (c *comparison) spacedOtherwise(a, b int) bool {
	base, candidate := c.base, c.candidate
	spaceA, spaceB := base.spaceBefore(a), candidate.spaceBefore(b)
	breaks := "\n\t" // what formats turn into each other
	if base.doc.Traits == candidate.doc.Traits {
		breaks = "\n"
	}
	if !strings.ContainsAny(spaceA, breaks) && !strings.ContainsAny(spaceB, breaks) {
		return spaceA != spaceB && !base.lineOf(a).emptiedInPart() && !candidate.lineOf(b).emptiedInPart()
	}
	if la, lb := base.lineOf(a), candidate.lineOf(b); !c.spacingIsAuthors() || la.inTable() || lb.inTable() || la.hadBlank || lb.hadBlank {
		return false
	}
	if base.startsLine(a) && candidate.startsLine(b) {
		return base.typedBreak(a) != candidate.typedBreak(b) && !base.followsHeading(a)
	}
	return spaceA != spaceB
}

// emptiedInPart reports whether something was taken out of the line, which leaves its spaces behind.
func (l *line) emptiedInPart() bool { return len(l.text) < len(l.Text) }

// typedBreak is the white space that the author put at the line break before a token.
type typedBreak struct {
	trailing, indent string
	lines            int
}

func (s *side) typedBreak(at int) typedBreak {
	previous, next := &s.lines[s.tokens[at].line-1], s.lineOf(at)
	if previous.SourceEnd > next.SourceStart {
		return typedBreak{}
	}
	source := s.doc.Source
	before, own := source[previous.SourceStart:previous.SourceEnd], source[next.SourceStart:next.SourceEnd]
	between := source[previous.SourceEnd:next.SourceStart]
	if strings.TrimSpace(between) != "" {
		between = "\n\n" // markup, such as a heading's underline
	}
	return typedBreak{before[len(strings.TrimRight(before, " \t")):], own[:len(own)-len(strings.TrimLeft(own, " \t"))], strings.Count(between, "\n")}
}

func (s *side) followsHeading(at int) bool {
	cl := s.clauseHolding(at)
	return cl != nil && cl.heading.hi == at
}

// addAside reports text that is not among the tokens and that only one side has, after one of that side's tokens.
func (c *comparison) addAside(s *side, after int, text string, moved bool) {
	own := span{after + 1, after + 1}
	at := c.facingAfter(s, after).lo
	f := &finding{pair: pairFrom(s, own, span{at, at}), class: api.Substantive, texts: &[2]string{"", text}}
	if s.isBase {
		f.texts = &[2]string{text, ""}
	}
	if moved {
		f.kind = api.KindMoved
	}
	c.found(c.passageOf(s, max(0, after)), f)
}

// passageOf gives the passage that holds a token.
func (c *comparison) passageOf(s *side, at int) *passage {
	if s.passages == nil {
		s.passages = filter(c.passages, func(p *passage) bool { return !p.on(s).empty() })
		slices.SortFunc(s.passages, func(a, b *passage) int { return a.on(s).lo - b.on(s).lo })
	}
	next, _ := slices.BinarySearchFunc(s.passages, at+1, func(p *passage, at int) int { return p.on(s).lo - at })
	if next == 0 {
		return c.passages[0]
	}
	return s.passages[next-1]
}

// judgeHidden reports hidden wording that only the candidate has. Wording that was visible in the base is already a deletion.
func (c *comparison) judgeHidden() {
	var known strings.Builder
	for i := range c.base.lines {
		known.WriteString(withoutSpaces(c.base.lines[i].concealed))
	}
	unclaimed := known.String()
	s := c.candidate
	for i := range s.lines {
		l := &s.lines[i]
		if !hasWording(l.concealed) {
			continue
		}
		const reach = 20_000 // how much hidden text of the base the candidate may lack before this
		text := withoutSpaces(l.concealed)
		if at := strings.Index(unclaimed[:min(len(unclaimed), len(text)+reach)], text); at >= 0 {
			unclaimed = unclaimed[at+len(text):]
		} else if !c.deletedNear(l, squeeze(l.concealed)) {
			c.addAside(s, l.tokens.hi-1, l.concealed, false)
			c.warn("the candidate has hidden text: %q", shorten(l.concealed, 200))
		}
	}
}

// deletedNear reports whether a deletion at one of the candidate's lines holds the squeezed text.
func (c *comparison) deletedNear(l *line, text string) bool {
	p := c.passageOf(c.candidate, max(0, l.tokens.hi-1))
	from, _ := slices.BinarySearchFunc(p.gaps, l.tokens.lo-1, func(g pair, at int) int { return g.candidate.hi - at })
	for _, g := range p.gaps[from:] {
		if g.candidate.lo > l.tokens.hi+1 {
			break
		}
		if !p.quiet && g.base.len() < 2000 && strings.Contains(squeeze(c.base.raw(g.base)), text) {
			return true
		}
	}
	return false
}

// tidyFindings widens each finding to whole words, and makes one of those that then touch.
func (c *comparison) tidyFindings(p *passage) {
	slices.SortStableFunc(p.findings, func(a, b *finding) int {
		return a.base.lo + a.candidate.lo - b.base.lo - b.candidate.lo
	})
	var kept []*finding
	var last *finding
	for _, f := range p.findings {
		if f.texts != nil {
			kept = append(kept, f)
			continue
		}
		if f.class != api.Cosmetic && (last == nil || f.base.hi > last.base.hi || f.candidate.hi > last.candidate.hi) {
			f.pair = c.wholeWords(p, f.pair)
		}
		overlaps := last != nil && (f.base.lo < last.base.hi || f.candidate.lo < last.candidate.hi)
		touches := last != nil && f.base.lo == last.base.hi && f.candidate.lo == last.candidate.hi
		if !overlaps && (!touches || last.class != f.class || c.base.startsParagraph(f.base.lo) || c.candidate.startsParagraph(f.candidate.lo)) {
			kept, last = append(kept, f), f
			continue
		}
		last.absorb(f)
	}
	p.findings = kept
}

func (c *comparison) wholeWords(within *passage, p pair) pair {
	const longestWord = 40
	inside := func(a, b int) bool { return c.base.continuesWord(a) || c.candidate.continuesWord(b) }
	paired := func(a, b int) bool { return within.base.holds(a) && int(c.base.across[a]) == b }
	for n := 0; n < longestWord && paired(p.base.lo-1, p.candidate.lo-1) && inside(p.base.lo, p.candidate.lo); n++ {
		p.base.lo, p.candidate.lo = p.base.lo-1, p.candidate.lo-1
	}
	for n := 0; n < longestWord && paired(p.base.hi, p.candidate.hi) && inside(p.base.hi, p.candidate.hi); n++ {
		p.base.hi, p.candidate.hi = p.base.hi+1, p.candidate.hi+1
	}
	return p
}

// continuesWord reports whether a reader would take a token and the one before it for one word, as in -20, 10² or a.example.
func (s *side) continuesWord(at int) bool {
	if at == 0 || at >= len(s.tokens) {
		return false
	}
	if space := s.spaceBefore(at); space != "" && (space != "\n" || s.word(at-1) != "-" || s.startsParagraph(at)) {
		return false
	}
	solid := func(at int) bool {
		return at >= 0 && at < len(s.tokens) && (isWordRune(firstRune(s.word(at))) || isRaised(firstRune(s.word(at))))
	}
	joiner := func(at int) bool { return s.isOneOf(at, "-/.'’@_") }
	sign := func(at int) bool {
		r := firstRune(s.word(at))
		return r == '-' || r == '−' || r == '+' || unicode.Is(unicode.Sc, r)
	}
	return solid(at) && (solid(at-1) || sign(at-1) || joiner(at-1) && solid(at-2) && s.spaceBefore(at-1) == "") ||
		solid(at-1) && joiner(at) && solid(at+1) && s.spaceBefore(at+1) == ""
}
