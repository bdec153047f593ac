package compare

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"chirograph/api"
	"chirograph/internal/compare/label"
	"chirograph/internal/document"
)

// reference is a phrase such as "clauses 7.1 and 7.2(a)".
type reference struct {
	// span covers its numbers and what joins them.
	span
	// at is the token that announces it.
	at      int
	keyword string
	targets []target
	// external: it names a part of another document.
	external bool
}

type target struct {
	span
	path []int
	// relative: it starts with a bracket, and is sought around the place where it stands.
	relative bool
}

// referenceWords maps the key of each word that announces a reference to its singular.
var referenceWords = func() map[uint64]string {
	words := map[uint64]string{}
	for word := range wordSet(`section clause article paragraph schedule exhibit annex annexure appendix attachment part chapter subsection subclause
		subparagraph para item sec art see § ziffer abschnitt artikel anlage anhang absatz nummer artículo cláusula sección anexo apartado
		artigo seção annexe articolo allegato bijlage статья статьи статье статьей пункт пункта пункте пунктом раздел раздела разделе 第`) {
		for _, ending := range []string{"", "s", "es", "n"} {
			words[keyOf(word+ending)] = word
		}
	}
	words[keyOf("appendices")] = "appendix"
	return words
}()

var (
	targetNumber  = regexp.MustCompile(`^(?:(\d{1,3}(?:\.\d{1,3})*(?:\.[a-z]\b)?|[IVXLC]+\b|[A-Z]\b(?:\.\d{1,3})*|[零一二三四五六七八九十百]+)\s?|\()`)
	targetBracket = regexp.MustCompile(`^\s?[(（](\d{1,2}|[a-zA-Z]|[ivx]{1,5}|[一二三四五六七八九十]+)[)）]`)
	targetJoiner  = regexp.MustCompile(`^\s*(?:,?\s*(?:and/or|and|or|to|through|und|oder|bis|y|e|et|и)\s|[,–-])\s*`)
	ownDocument   = regexp.MustCompile(`(?i)^\s*(?:of|to|in)\s+(?:this|these|the\s+(?:agreement|contract|lease|licen[cs]e|terms))\b`)
	otherDocument = regexp.MustCompile(`^\s*(?:(?:of|des|der|del|de\s+la|da|do)\s+(?:the\s+|that\s+)?\p{Lu}|\p{Lu}\p{L}*\p{Lu}\b)`)
)

// referenceAt reads the reference that a token announces.
func (s *side) referenceAt(at int) (ref reference, ok bool) {
	ref = reference{at: at, keyword: referenceWords[s.keys[at]]}
	first := at + 1
	if ref.keyword == "" {
		if first = at; s.tokens[at].marks&document.Reference == 0 || at > 0 && s.tokens[at-1].marks&document.Reference != 0 {
			return ref, false
		}
	} else if first < len(s.tokens) && (s.word(first) == "." && len(ref.keyword) <= len("para") || s.word(first) == "§") {
		first++
	}
	if first >= len(s.tokens) || first > at && s.startsParagraph(first) {
		return ref, false
	}
	plural := s.keys[at] != keyOf(ref.keyword) || first > at+1
	offset := int(s.tokens[first].start)
	const mostTargets = 40
	for next := offset; len(ref.targets) < mostTargets; {
		t, length := parseTarget(s.text[next:min(len(s.text), next+60)])
		if length == 0 || len(ref.targets) > 0 && !plural && len(t.path) == 1 && !t.relative {
			break
		}
		all := span{first, len(s.tokens)}
		t.span, offset = span{s.tokenFrom(all, next), s.tokenFrom(all, next+length)}, next+length
		if t.empty() || int(s.tokens[t.hi-1].end) > offset {
			break
		}
		if n := len(ref.targets); t.relative && n > 0 && !ref.targets[n-1].relative {
			previous := ref.targets[n-1].path
			t.path, t.relative = slices.Concat(previous[:max(1, len(previous)-len(t.path))], t.path), false
		}
		ref.targets, ref.span = append(ref.targets, t), span{first, t.hi}
		joiner := targetJoiner.FindString(s.text[offset:min(len(s.text), offset+20)])
		if next = offset + len(joiner); joiner == "" {
			break
		}
	}
	rest := s.text[offset:min(len(s.text), offset+40)]
	if ref.keyword == "第" {
		ref.keyword = string(firstRune(strings.TrimSpace(rest)))
		ref.external = at > 0 && s.isOneOf(at-1, "》法典")
		return ref, len(ref.targets) > 0 && label.KeywordRank(ref.keyword) != 0
	}
	ref.external = !s.startsParagraph(ref.hi) && otherDocument.MatchString(rest) && !ownDocument.MatchString(rest)
	return ref, len(ref.targets) > 0
}

// parseTarget reads a number such as 7.2(a), and gives its length.
func parseTarget(text string) (t target, length int) {
	found := targetNumber.FindStringSubmatch(text)
	if found == nil {
		return t, 0
	}
	var numerals []string
	if t.relative, length = found[1] == "", len(found[1]); !t.relative {
		numerals = strings.Split(found[1], ".")
	}
	for {
		bracket := targetBracket.FindStringSubmatch(text[length:])
		if bracket == nil {
			break
		}
		numerals, length = append(numerals, bracket[1]), length+len(bracket[0])
	}
	for _, numeral := range numerals {
		readings := label.Read(numeral)
		if readings == nil {
			return t, 0
		}
		t.path = append(t.path, readings[0].Value)
	}
	return t, length
}

// directory finds a side's units by their numbers.
type directory struct {
	*side
	byPath map[string][]*unit
}

func newDirectory(s *side) directory {
	d := directory{s, map[string][]*unit{}}
	for _, u := range s.units {
		if u.Numbered() && s.lines[u.line].inBody() {
			key := fmt.Sprint(u.path())
			d.byPath[key] = append(d.byPath[key], u)
		}
	}
	return d
}

// resolve finds the unit that a reference names. sure is false if several would do.
func (d directory) resolve(ref reference, t target) (found *unit, sure bool) {
	here := d.unitHolding(min(ref.at, d.body.hi))
	if !t.relative {
		return d.choose(d.byPath[fmt.Sprint(t.path)], ref.keyword, here)
	}
	for scope := here; scope != nil; scope = scope.parent {
		for _, u := range d.byPath[fmt.Sprint(slices.Concat(scope.path(), t.path))] {
			if u.Punctuation >= label.Bracket && u.root() == scope.root() {
				return u, true
			}
		}
	}
	return nil, true
}

func (d directory) choose(units []*unit, keyword string, here *unit) (found *unit, sure bool) {
	const most = 64
	if len(units) > most {
		return nil, false
	}
	best, sure := 0, true
	for _, u := range units {
		score := 1
		attached := u.root().Rank == label.Attachment
		switch {
		case label.KeywordRank(keyword) == label.Attachment && (u.root().Keyword != keyword || u.isAbsolute() && u.parent != nil):
			continue
		case label.KeywordRank(keyword) != label.Attachment && (u.Rank == label.Attachment || attached && !u.isAbsolute()):
			continue
		case u.Keyword == keyword:
			score += 8
		case u.Rank < label.ListItem:
			score += 4
		case u.parent == nil && u.Punctuation == label.Brackets:
			continue // a party or a recital
		}
		if !attached {
			score++
		} else if here != nil && here.root() == u.root() {
			score += 2
		}
		if score >= best {
			found, sure, best = u, score > best, score
		}
	}
	return found, sure
}

func (u *unit) root() *unit {
	for u.parent != nil {
		u = u.parent
	}
	return u
}

// judgeReferences excuses the cross-references that followed a renumbered target, and reports those that did not.
func (c *comparison) judgeReferences() {
	if !c.numberingChanged() {
		return
	}
	base, candidate := newDirectory(c.base), newDirectory(c.candidate)
	for at := 0; at < len(c.base.tokens); at++ {
		own, ok := c.base.referenceAt(at)
		if !ok {
			continue
		}
		at = own.hi - 1
		theirs, ok := c.counterpart(own)
		if !ok || own.external || theirs.external {
			continue
		}
		for i, a := range own.targets {
			b := theirs.targets[i]
			was, sureWas := base.resolve(own, a)
			is, sureIs := candidate.resolve(theirs, b)
			switch same := slices.Equal(a.path, b.path); {
			case !sureWas || !sureIs:
			case !same && followsItsTarget(was, is):
				c.excuse(own, theirs, i)
			case same && (c.leftBehind(base, was, is) || c.leftBehind(candidate, is, was)):
				c.reportReference(pair{a.span, b.span})
			}
		}
	}
}

func (c *comparison) numberingChanged() bool {
	changed := func(u *unit) bool {
		return u.Numbered() && !u.spelled && (!u.isKept() || !u.CountsAs(&u.partner.Item))
	}
	return slices.ContainsFunc(c.base.units, changed) || slices.ContainsFunc(c.candidate.units, changed)
}

// counterpart finds the candidate's reference at the place of one of the base's, if it has as many targets.
func (c *comparison) counterpart(own reference) (reference, bool) {
	at := int(c.base.across[own.at])
	if at < 0 {
		if at = c.gapOf(c.base, own.at).candidate.lo; own.keyword != "" || at >= len(c.candidate.tokens) {
			return reference{}, false
		}
	}
	theirs, ok := c.candidate.referenceAt(at)
	return theirs, ok && len(theirs.targets) == len(own.targets)
}

func followsItsTarget(was, is *unit) bool { return was != nil && is != nil && was.partner == is }

// leftBehind reports whether a reference that names a unit on one side names another, or none, on the other.
func (c *comparison) leftBehind(d directory, named, there *unit) bool {
	switch {
	case named == nil || named.spelled || named.partner == there && there != nil:
		return false
	case named.isKept():
		// A side whose numbers repeat has lost count, and says nothing about what was meant.
		return !slices.Equal(named.path(), named.partner.path()) && !named.partner.repeats
	}
	// Another format may have lost the number and kept the unit.
	gone := named.partner == nil && c.goesWithEdit(d.side, named) || d.doc.Traits == d.other.doc.Traits && !d.doc.Traits.LaidOut
	return gone && (there == nil || there.partner != nil)
}

// excuse flags a target, and what joins it to its neighbours if that is unchanged: the alignment may have paired one target with the next.
func (c *comparison) excuse(own, theirs reference, index int) {
	p := pair{own.targets[index].span, theirs.targets[index].span}
	if index > 0 {
		joiner := pair{span{own.targets[index-1].hi, p.base.lo}, span{theirs.targets[index-1].hi, p.candidate.lo}}
		if c.classify(joiner) == api.Clean {
			p = p.join(joiner)
		}
	}
	for _, s := range c.sides() {
		for at := p.on(s).lo; at < p.on(s).hi; at++ {
			s.tokens[at].flags |= retargeted
		}
	}
}

func (c *comparison) reportReference(p pair) {
	if c.base.countMatched(p.base) == p.base.len() && int(c.base.across[p.base.lo]) == p.candidate.lo {
		within := c.passageOf(c.base, p.base.lo)
		c.found(within, &finding{pair: p, class: api.Substantive, kind: api.KindReference})
	}
}

// inReference reports whether a span lies among the numbers of a cross-reference.
func (s *side) inReference(sp span) bool {
	const reach = 12
	for at := min(sp.lo, len(s.tokens)-1); at >= max(0, sp.lo-reach) && !sp.empty(); at-- {
		if ref, ok := s.referenceAt(at); ok {
			return sp.hi > ref.lo && sp.hi <= ref.hi
		}
	}
	return false
}
