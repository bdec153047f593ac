package judge

import (
	"net/url"
	"slices"
	"strings"

	"golang.org/x/net/idna"

	"chirograph/api"
	"chirograph/internal/compare/align"
	"chirograph/internal/compare/tokenize"
	"chirograph/internal/document"
	"chirograph/internal/wording"
)

// checkLinks compares the targets of links whose words both sides have.
func (j *judge) checkLinks() {
	reported := map[[2]string]bool{}
	for _, s := range j.Sides() {
		unchecked := 0
		for _, own := range s.Links {
			first := own.Lo
			for first < own.Hi && !s.Matched(first) {
				first++
			}
			if first == own.Hi {
				continue
			}
			p := s.PassageOf(first)
			theirs := linksIn(s.Other, tokenize.Between(s.FacingBefore(own.Lo).Lo, s.FacingAfter(own.Hi-1).Hi))
			// On a page a link is only an area, which may take in a word of the next line.
			near := theirs
			if reach := 40; s.Doc.Traits.LaidOut && len(theirs) == 0 {
				near = linksIn(s.Other, tokenize.Between(s.Across(first)-reach, s.Across(first)+reach))
			}
			target := ""
			switch {
			case p.Kind() == tokenize.Contents, slices.ContainsFunc(near, func(l tokenize.Link) bool { return sameAddress(s, own.Target, l.Target) }):
				continue
			case len(theirs) > 0 && (!showsItsTarget(s, own) || !showsItsTarget(s.Other, theirs[0])):
				target = theirs[0].Target
			case len(theirs) > 0 || showsItsTarget(s, own):
				continue
			case !s.Other.Doc.Traits.Linked:
				j.SetAside[s.Index] = append(j.SetAside[s.Index], document.SetAside{Rule: "link_target", Text: own.Target})
				unchecked++
				continue
			}
			if both := texts(s, own.Target, target); s.IsBase() || !reported[*both] {
				reported[*both] = true
				j.found(p, Finding{Pair: s.Pair(tokenize.At(first), tokenize.At(s.Across(first))), Kind: api.KindReference, Texts: both})
			}
		}
		if unchecked > 0 {
			j.warn("the %s has %s whose target the %s does not carry, so it was not compared", s.Name(), wording.Plural(unchecked, "link"), s.Other.Name())
		}
	}
}

func linksIn(s *align.Side, sp tokenize.Span) []tokenize.Link {
	from, _ := slices.BinarySearchFunc(s.Links, sp.Lo+1, func(l tokenize.Link, at int) int { return l.Hi - at })
	to, _ := slices.BinarySearchFunc(s.Links, sp.Hi, func(l tokenize.Link, at int) int { return l.Lo - at })
	return s.Links[from:max(from, to)]
}

// showsItsTarget reports whether a link only makes an address that is written out clickable.
func showsItsTarget(s *align.Side, l tokenize.Link) bool {
	const reach = 200
	start, end := int(s.Tokens[l.Lo].Start), int(s.Tokens[l.Hi-1].End)
	shown, target := wording.WithoutSpaces(s.Text[start:end]), bareAddress(l.Target)
	around := wording.WithoutSpaces(s.Text[max(0, start-reach):min(len(s.Text), end+reach)])
	// A link may cover one line of an address that wraps.
	return bareAddress(strings.Trim(shown, "<>()[].,;")) == target || strings.Contains(l.Target, shown) && strings.Contains(around, target) && s.Doc.Traits.LaidOut
}

// sameAddress holds a side's target to the other's. It ignores what exporters change: escapes, the host's case and Punycode, the default port and a closing slash.
func sameAddress(s *align.Side, own, theirs string) bool {
	own, theirs = plainAddress(own), plainAddress(theirs)
	return own == theirs || isRelativeTo(own, theirs) || isRelativeTo(theirs, own) || isExportOf(s, own, theirs) || isExportOf(s.Other, theirs, own)
}

// isExportOf reports whether a page has a declared address with its doubled slashes made single, as Word for Mac exports it.
func isExportOf(s *align.Side, printed, declared string) bool {
	scheme, rest, _ := strings.Cut(declared, "://")
	return s.Doc.Traits.LaidOut && !s.Other.Doc.Traits.LaidOut && printed == scheme+"://"+strings.ReplaceAll(rest, "//", "/")
}

// isRelativeTo reports whether a path such as "../x/a.pdf" may be the way from the document to "file:///C:/x/a.pdf".
func isRelativeTo(relative, file string) bool {
	for strings.HasPrefix(relative, "../") {
		relative = relative[len("../"):]
	}
	return strings.HasPrefix(file, "file:") && strings.HasSuffix(file, "/"+relative)
}

var defaultPorts = map[string]string{"http": ":80", "https": ":443"}

func plainAddress(target string) string {
	target = strings.TrimSpace(target)
	if unescaped, err := url.PathUnescape(target); err == nil {
		target = strings.TrimSpace(unescaped)
	}
	// Browsers, too, take one slash for the other.
	target = strings.ReplaceAll(target, `\`, "/")
	scheme, rest, found := strings.Cut(target, ":/")
	rest = strings.TrimPrefix(rest, "/") // Word for Mac drops one here too
	if strings.EqualFold(scheme, "file") {
		rest = strings.TrimLeft(rest, "/") // "file:///\\server" is exported as "file://server"
	}
	if !found {
		return strings.TrimSuffix(target, "/")
	}
	host := len(rest)
	if at := strings.IndexAny(rest, "/?#"); at >= 0 {
		host = at
	}
	scheme = strings.ToLower(scheme)
	name := strings.TrimSuffix(strings.ToLower(rest[:host]), defaultPorts[scheme])
	if encoded, err := idna.Punycode.ToASCII(name); err == nil {
		name = encoded
	}
	return strings.TrimSuffix(scheme+"://"+name+"/"+strings.TrimPrefix(rest[host:], "/"), "/")
}

func bareAddress(target string) string {
	for _, scheme := range []string{"https://", "http://", "mailto:", "tel:"} {
		if rest, found := strings.CutPrefix(plainAddress(target), scheme); found {
			return rest
		}
	}
	return strings.TrimPrefix(plainAddress("http://"+target), "http://")
}
