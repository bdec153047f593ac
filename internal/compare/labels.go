package compare

import (
	"slices"
	"strings"
	"sync"
	"unicode"

	"chirograph/api"
	"chirograph/internal/notation"
)

// pairUnits pairs the labels that stand at the same place in the wording.
func (c *comparison) pairUnits() {
	if c.unitsPairOff() {
		for i, u := range c.base.units {
			u.partner, c.candidate.units[i].partner = c.candidate.units[i], u
		}
		return
	}
	for _, p := range c.passages {
		if p.only == nil && !p.base.empty() && !p.candidate.empty() {
			c.pairUnitsAt(p.base.lo, p.candidate.lo)
		}
	}
	for _, u := range c.base.units {
		if u.partner == nil && u.at < len(c.base.tokens) && c.base.matched(u.at) {
			c.pairUnitsAt(u.at, int(c.base.across[u.at]))
		}
	}
	// A unit's first words may be reworded, put in or taken out.
	for _, g := range c.gaps {
		if g.passage.only == nil && g.base.lo < g.passage.base.hi && g.candidate.lo < g.passage.candidate.hi {
			c.pairUnitsAt(g.base.lo, g.candidate.lo)
		}
	}
	c.pairUnitsAt(len(c.base.tokens), len(c.candidate.tokens))
}

// unitsPairOff reports the common case, in which both sides have the same labels before the same words.
func (c *comparison) unitsPairOff() bool {
	return slices.EqualFunc(c.base.units, c.candidate.units, func(a, b *unit) bool {
		return a.Text == b.Text && a.isFree() && b.isFree() && a.at < len(c.base.tokens) && int(c.base.across[a.at]) == b.at
	})
}

// pairUnitsAt pairs the free labels before two tokens. Where one side has more, those with the same text go first.
func (c *comparison) pairUnitsAt(a, b int) {
	left, right := c.base.unitsIn(a, a), c.candidate.unitsIn(b, b)
	const most = 16
	left, right = left[max(0, len(left)-most):], right[max(0, len(right)-most):]
	for _, anyText := range []bool{false, true} {
		for _, own := range slices.Backward(left) {
			for _, theirs := range slices.Backward(right) {
				if own.isFree() && theirs.isFree() && (anyText || own.Text == theirs.Text) {
					own.partner, theirs.partner = theirs, own
				}
			}
		}
	}
}

func (u *unit) isFree() bool { return u.partner == nil && !u.spelled }

// isKept reports whether the other side has the unit, with a number.
func (u *unit) isKept() bool { return u.partner != nil && u.partner.Numbered() }

// judgeLabels reports the changes of label that are more than a new number or style.
func (c *comparison) judgeLabels() {
	anyMoved := slices.ContainsFunc(c.base.clauses, func(cl *clause) bool { return cl.moved })
	for _, s := range c.sides() {
		numberedToo := sync.OnceValue(s.listsNumberedOnBothSides)
		for _, u := range s.units {
			switch {
			case u.spelled:
			case u.isKept() && u.Numbered():
				if s.isBase && (!isRelabelling(u, u.partner) || anyMoved && (changedAttachment(u) || changedAttachment(u.partner))) {
					c.reportLabel(s, u)
				}
			case u.partner == nil && c.goesWithEdit(s, u):
			case !u.Numbered():
				if u.partner == nil && c.mayBeSign(s, u) || s.isBase && isChoiceChanged(u, u.partner) {
					c.reportLabel(s, u)
				}
			case numberedToo()[u.First] || !c.listLostItsNumbers(s, u):
				c.reportLabel(s, u)
			}
		}
	}
}

// listsNumberedOnBothSides holds the first item of each list of which the other side numbers any item.
func (s *side) listsNumberedOnBothSides() map[*notation.Item]bool {
	lists := map[*notation.Item]bool{}
	for _, u := range s.units {
		lists[u.First] = lists[u.First] || u.isKept() || u.spelled
	}
	return lists
}

// echoesLabel reports whether words only say their unit's label again: typed after an automatic one,
// or alone on the line before, as a text export leaves for an empty list item.
func (s *side) echoesLabel(sp span) bool {
	echoed := func(at int) bool {
		return slices.ContainsFunc(s.unitsIn(at, at), func(u *unit) bool {
			return u.Numbered() && u.Text == s.raw(sp) && (u.Outer != nil || u.Reading.Numerals != notation.Decimal)
		})
	}
	l := s.lineOf(sp.lo)
	return echoed(sp.lo) || l.tokens == sp && !l.inTable() && echoed(sp.hi)
}

// isRelabelling reports whether two labels of one unit differ only in style or by renumbering.
func isRelabelling(a, b *unit) bool {
	if a.Keyword != b.Keyword && a.Keyword != "" && b.Keyword != "" {
		return false
	}
	if a.Number == b.Number {
		return true
	}
	if !a.Counted || !b.Counted || startsAgain(a) || startsAgain(b) {
		return a.CountsAs(&b.Item)
	}
	return a.Reading.Value == b.Reading.Value && a.First.Siblings == b.First.Siblings || keepsItsParent(a) && keepsItsParent(b)
}

// startsAgain reports whether a typed number opens a list where the other side counts on from an item that both have.
func startsAgain(u *unit) bool {
	theirs := u.partner
	if u.First != &u.Item || u.Automatic || theirs.Automatic || u.Heading || theirs.first == theirs || theirs.first == nil {
		return false
	}
	return theirs.first.isKept() && theirs.first.partner.First != u.First
}

// changedAttachment reports whether a clause went into a schedule that both sides have, or out of one.
func changedAttachment(u *unit) bool {
	own := u.root()
	return own != u && own.Rank == notation.Attachment && own.isKept() && u.partner.root() != own.partner
}

// keepsItsParent reports whether a unit did not leave the unit above it while that one stayed.
func keepsItsParent(u *unit) bool {
	if u.parent == nil || u.parent.partner == nil || u.Rank <= notation.Titled {
		return true
	}
	theirs := u.partner.parent
	return theirs == u.parent.partner || theirs != nil && theirs.partner == nil
}

// goesWithEdit reports whether a label without a partner belongs to words that are reported as put in or taken out.
func (c *comparison) goesWithEdit(s *side, u *unit) bool {
	standsAlone := s.lines[u.line].tokens.empty() && !s.lines[u.line].inTable() && u.Keyword != ""
	if u.at >= len(s.tokens) || s.matched(u.at) || standsAlone && c.gapOf(s, u.at).passage.only == nil {
		return false
	}
	return c.classify(c.gapOf(s, u.at).pair) == api.Substantive
}

// choices are the marks that say yes or no on a form, and that lists also use as mere bullets.
var choices = map[string]string{
	"☐": "empty box", "□": "empty box", "☒": "ticked box", "☑": "ticked box", "■": "full box", "○": "empty ring", "●": "full ring",
	"✓": "tick", "✔": "tick", "✗": "cross", "✘": "cross",
}

// isChoiceChanged reports whether two bullets are different answers. Filled and empty shapes are so only
// where they were typed, since word processors use them to tell the levels of a list apart.
func isChoiceChanged(a, b *unit) bool {
	if b == nil || choices[a.Text] == "" || choices[b.Text] == "" || choices[a.Text] == choices[b.Text] {
		return false
	}
	return !strings.ContainsAny(a.Text+b.Text, "●○■") || !a.Automatic && !b.Automatic || strings.ContainsAny(a.Text+b.Text, "☒☑")
}

// mayBeSign reports whether what was taken for a bullet could be a minus, a dash in mid-sentence or a box to tick.
func (c *comparison) mayBeSign(s *side, u *unit) bool {
	if strings.ContainsAny(u.Text, "☒☑") {
		return true
	}
	if u.Automatic || isPlainBullet(u.Label) || u.at >= len(s.tokens) {
		return false
	}
	first := firstRune(s.word(u.at))
	return !s.other.startsLine(c.facingBefore(s, u.at).hi) || u.Text != "*" && (unicode.IsDigit(first) || unicode.Is(unicode.Sc, first))
}

// listLostItsNumbers reports whether a label that the other side lacks is one of a list whose items it still sets on lines of their own.
func (c *comparison) listLostItsNumbers(s *side, u *unit) bool {
	isList := u.Automatic || u.Counted && u.First.Siblings > 1 && u.Rank != notation.Attachment || u.Counted && u.Outer != nil && u.parent != nil
	return isList && s.other.startsLine(c.facingBefore(s, u.at).hi)
}

func (c *comparison) reportLabel(s *side, u *unit) {
	theirs, texts := c.facingBefore(s, u.at).hi, [2]string{u.Text, ""}
	if u.isKept() || isChoiceChanged(u, u.partner) {
		theirs, texts[1] = u.partner.at, u.partner.Text
	}
	if !s.isBase {
		slices.Reverse(texts[:])
	}
	u.finding = &finding{pair: pairFrom(s, span{u.at, u.at}, span{theirs, theirs}), class: api.Substantive, kind: api.KindNumber, texts: &texts}
	if u.Counted && (u.partner == nil || u.partner.Counted && u.Keyword == u.partner.Keyword) && u.Rank != notation.Attachment {
		u.finding.kind = api.KindMoved
	}
	at := u.at
	if s.lines[u.line].inBody() {
		at = min(at, s.body.hi-1)
	}
	c.found(c.passageOf(s, at), u.finding)
}

// leavesList reports whether a token starts the words that follow a list and qualify all of it, where the other side has them in the last item.
func (s *side) leavesList(at int) bool {
	if !s.startsParagraph(at) || s.doc.Traits.LaidOut || s.other.startsLine(int(s.across[at])) || !s.body.holds(at) || s.lineOf(at).unit != nil {
		return false
	}
	item := s.unitHolding(at - 1)
	return unicode.IsLower(firstRune(s.word(at))) && s.isOneOf(at-1, ",;") && !s.lineOf(at).inTable() && item != nil && item != s.unitHolding(at)
}

// renumbered lists the units whose own number changed.
func (c *comparison) renumbered() []api.Renumbered {
	list := []api.Renumbered{}
	for _, u := range c.base.units {
		if u.Numbered() && u.isKept() && u.finding == nil && !u.CountsAs(&u.partner.Item) && !slices.Equal(u.path(), u.partner.path()) {
			list = append(list, api.Renumbered{Base: u.fullLabel(), Candidate: u.partner.fullLabel()})
		}
	}
	return list
}

// unitHolding gives the finest numbered unit that a body token lies in.
func (s *side) unitHolding(at int) *unit {
	from := 0
	if cl := s.clauseHolding(at); cl != nil {
		from = cl.lo
	}
	for _, u := range slices.Backward(s.unitsIn(from, at)) {
		if !u.Numbered() {
			continue
		}
		// A paragraph after a list goes on with the unit that the list is in.
		if u.Rank == notation.ListItem && at >= s.paragraphEnd(u.at) && !u.Continued && u.Punctuation >= notation.Bracket {
			return u.parent
		}
		return u
	}
	return nil
}
