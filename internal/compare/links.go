package compare

import (
	"net/url"
	"slices"
	"strings"

	"chirograph/api"
)

// judgeLinks compares the targets of links whose words both sides have.
func (c *comparison) judgeLinks() {
	reported := map[[2]string]bool{}
	for _, s := range c.sides() {
		unchecked := 0
		for _, own := range s.links {
			first := own.lo + slices.IndexFunc(s.across[own.lo:own.hi], func(partner int32) bool { return partner >= 0 })
			if first < own.lo {
				continue
			}
			p := c.passageOf(s, first)
			theirs := s.other.linksIn(span{c.facingBefore(s, own.lo).lo, c.facingAfter(s, own.hi-1).hi})
			texts := [2]string{own.target, ""}
			switch {
			case p.quiet && !isMarginPassage(p), slices.ContainsFunc(theirs, func(l link) bool { return sameAddress(l.target, own.target) }):
				continue
			case len(theirs) > 0 && (!s.showsItsTarget(own) || !s.other.showsItsTarget(theirs[0])):
				texts[1] = theirs[0].target
			case len(theirs) > 0 || s.showsItsTarget(own):
				continue
			case !s.other.doc.Traits.Linked:
				s.setAside("link_target", own.target)
				unchecked++
				continue
			}
			if !s.isBase {
				slices.Reverse(texts[:])
			}
			if s.isBase || !reported[texts] {
				reported[texts] = true
				partner := int(s.across[first])
				c.found(p, &finding{pair: pairFrom(s, span{first, first}, span{partner, partner}), class: api.Substantive, kind: api.KindReference, texts: &texts})
			}
		}
		if unchecked > 0 {
			c.warn("the %s has %s whose target the %s does not carry, so it was not compared", s.name(), plural(unchecked, "link"), s.other.name())
		}
	}
}

func isMarginPassage(p *passage) bool {
	return slices.ContainsFunc(p.flows[:], func(f *flow) bool { return f != nil && isMargin(f.Kind) })
}

func (s *side) linksIn(sp span) []link {
	from, _ := slices.BinarySearchFunc(s.links, sp.lo+1, func(l link, at int) int { return l.hi - at })
	to, _ := slices.BinarySearchFunc(s.links, sp.hi, func(l link, at int) int { return l.lo - at })
	return s.links[from:max(from, to)]
}

// showsItsTarget reports whether a link only makes an address that is written out clickable.
func (s *side) showsItsTarget(l link) bool {
	const reach = 200
	start, end := int(s.tokens[l.lo].start), int(s.tokens[l.hi-1].end)
	shown, target := withoutSpaces(s.text[start:end]), bareAddress(l.target)
	around := withoutSpaces(s.text[max(0, start-reach):min(len(s.text), end+reach)])
	// A link may cover one line of an address that wraps.
	return bareAddress(strings.Trim(shown, "<>()[].,;")) == target || strings.Contains(l.target, shown) && strings.Contains(around, target) && s.doc.Traits.LaidOut
}

// sameAddress ignores what exporters change: escapes, the host's case and a closing slash.
func sameAddress(a, b string) bool { return plainAddress(a) == plainAddress(b) }

func plainAddress(target string) string {
	target = strings.TrimSpace(target)
	if unescaped, err := url.PathUnescape(target); err == nil {
		target = unescaped
	}
	scheme, rest, found := strings.Cut(target, "://")
	if !found {
		return strings.TrimSuffix(target, "/")
	}
	host := len(rest)
	if at := strings.IndexAny(rest, "/?#"); at >= 0 {
		host = at
	}
	return strings.TrimSuffix(strings.ToLower(scheme+"://"+rest[:host])+"/"+strings.TrimPrefix(rest[host:], "/"), "/")
}

func bareAddress(target string) string {
	for _, scheme := range []string{"https://", "http://", "mailto:", "tel:"} {
		if rest, found := strings.CutPrefix(plainAddress(target), scheme); found {
			return rest
		}
	}
	return strings.TrimPrefix(plainAddress("http://"+target), "http://")
}
