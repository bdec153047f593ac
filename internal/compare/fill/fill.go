// Package fill tells what was added to a contract in signing it from what was changed in it.
//
// It works in two steps. Lift takes a signing service's own marks off the pages before they are
// compared. Find then looks at what the alignment left unmatched, and picks what stands in a room
// that the base leaves for it:
//
//	base        Name: ________      Date: [DATE]
//	candidate   Name: _A. Quill_    Date: 12 May 2027     but see rider
//
// gives the fills "A. Quill" and "12 May 2027". Whatever is taken out is listed, and the
// rest, here "but see rider", is judged as in any other copy.
package fill

import (
	"cmp"
	"context"
	"crypto/sha256"
	"fmt"
	"math"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"chirograph/api"
	"chirograph/internal/compare/align"
	"chirograph/internal/compare/tokenize"
	"chirograph/internal/document"
	"chirograph/internal/each"
	"chirograph/internal/picture"
	"chirograph/internal/script"
	"chirograph/internal/wording"
)

var (
	filledBlank     = script.Rule{Name: "filled_blank", Doc: "With `executed`, a short value, a picture or ink on one of the base's blanks is a fill."}
	marginInitials  = script.Rule{Name: "initials", Doc: "With `executed`, initials in a page's margin are a fill."}
	signatureFrame  = script.Rule{Name: "signature_frame", Doc: "With `executed`, the small print with which a signing service frames a signature is a fill."}
	certificatePage = script.Rule{Name: "certificate_page", Doc: "With `executed`, a signing service's certificate after the last page is a fill, but for any sentence that is not the service's."}
)

// Rules lists this stage's rules.
func Rules() []script.Rule {
	return []script.Rule{filledBlank, marginInitials, signatureFrame, certificatePage}
}

// Fill is one thing that was added in signing.
type Fill struct {
	Rule, Caption string
	// Value is empty for a picture or ink.
	Value string
	Page  int
	Box   document.Box
	// Digest identifies what Value does not say, such as a picture.
	Digest string
}

// Found is what stands in the base's rooms.
type Found struct {
	Fills []Fill
	// Corrections take the values out of the candidate, and their placeholders out of the base.
	Corrections [2][]tokenize.Correction
	// Candidate is that document without the graphics that are fills.
	Candidate *document.Document
}

// finder is the work on one alignment.
type finder struct {
	*align.Alignment
	*rooms
	pages map[int]*page
	// between gives the partners of the candidate's words between rooms, and kept holds those partners.
	between map[int]int
	kept    map[int]bool
}

// seat is where an addition stands: a room, and which part of it where it has several, as two empty cells are.
type seat struct {
	room    *room
	part    any
	caption string
	// overCaption: the room is a blank with its caption under it.
	overCaption bool
}

func (s seat) takes(value string) bool {
	// What stands over a caption such as "Tenant" is a name.
	if s.room.kind == captionRoom || s.overCaption {
		return isValue(withoutModalNames(value), s.caption) || isValue(value, s.caption)
	}
	return isValue(value, s.caption) && s.room.takes(value)
}

// isScannedValue reports whether words on a scan's blank are to be listed, whatever they say. They may be misread handwriting,
// which the judge would set aside unseen.
func (f *finder) isScannedValue(s seat, words []*addition, value string) bool {
	return s.room.kind == blankRoom && wording.HasWords(value) && f.Candidate.Doc.ScanOf(words[0].page) != nil &&
		countWords(value) <= mostWords && !binds(innocent.ReplaceAllString(value, " "))
}

// Find seats the candidate's additions in the base's rooms.
func Find(ctx context.Context, a *align.Alignment) Found {
	f := &finder{Alignment: a, rooms: findRooms(a.Base), pages: map[int]*page{}, between: map[int]int{}, kept: map[int]bool{}}
	f.pairBetweenRooms()
	f.unpairLoneNumbers()
	additions := slices.Concat(f.addedGraphics(ctx), f.addedWords())
	slices.SortStableFunc(additions, func(a, b *addition) int { return a.tokens.Lo - b.tokens.Lo })
	var seats []seat
	seated := map[seat][]*addition{}
	var previous *addition
	for _, added := range additions {
		if ctx.Err() != nil {
			break
		}
		if added.seat = f.seatOf(added, previous); added.seat.room != nil {
			if added.seat.room.taken = true; seated[added.seat] == nil {
				seats = append(seats, added.seat)
			}
			seated[added.seat] = append(seated[added.seat], added)
		}
		previous = added
	}
	var found Found
	lifted := map[*document.Graphic]bool{}
	for _, s := range seats {
		words := each.Filter(seated[s], func(a *addition) bool { return a.graphic == nil })
		if value := f.valueOf(words); s.takes(value) || f.isScannedValue(s, words, value) {
			found.Fills = append(found.Fills, f.fillOf(s, words, value))
			f.cut(&found, s.room, words, value)
			// One value may fill both rooms of "____ 20__".
			if r := first(f.after[s.room.tokens.Lo-1], func(r *room) bool { return r.endsYearOf(value) }); r != nil && !r.taken {
				f.cut(&found, r, nil, "")
			}
		}
		if graphics := each.Filter(seated[s], func(a *addition) bool { return a.graphic != nil }); len(graphics) > 0 {
			found.Fills = append(found.Fills, f.fillOf(s, graphics, ""))
			f.cut(&found, s.room, nil, "")
			for _, a := range graphics {
				lifted[a.graphic] = true
			}
		}
	}
	found.Candidate = new(*a.Candidate.Doc)
	found.Candidate.Graphics = nil
	for i, g := range a.Candidate.Doc.Graphics {
		if !lifted[&a.Candidate.Doc.Graphics[i]] && !f.crossesOnlyFills(&g, found.Fills) {
			found.Candidate.Graphics = append(found.Candidate.Graphics, g)
		}
	}
	return found
}

func (f *finder) fillOf(s seat, parts []*addition, value string) Fill {
	fill := Fill{Rule: filledBlank.Name, Caption: s.caption, Value: value, Page: parts[0].page, Box: parts[0].box}
	if party := cmp.Or(f.headOver(s.room, parts[0]), f.parties[s.room]); party != "" && s.caption == s.room.caption {
		fill.Caption += " (" + party + ")"
	}
	for _, a := range parts {
		if a.page == fill.Page {
			fill.Box = fill.Box.Union(a.box)
		}
		if a.graphic != nil {
			fill.Digest += a.graphic.Digest
		}
	}
	return fill
}

func (f *finder) valueOf(words []*addition) string {
	text := strings.Join(each.Map(words, func(a *addition) string {
		text := a.line.Text[a.start:a.end]
		// A value that floats above its blank looks like a superscript.
		if !a.tokens.Any(func(at int) bool { return !f.Candidate.Marked(at, document.Raised) }) {
			return norm.NFKC.String(text)
		}
		return text
	}), " ")
	return strings.Trim(strings.Join(strings.Fields(text), " "), "_ ")
}

func (f *finder) cut(found *Found, r *room, words []*addition, value string) {
	for _, a := range words {
		c := tokenize.Correction{Rule: filledBlank.Name, Action: tokenize.Cut, Line: a.line.Index}
		if c.Start, c.End = a.line.SourceRange(a.start, a.end); strings.TrimSpace(a.line.Line.Text) == a.line.Line.Text[c.Start:c.End] && len(a.line.Citations) == 0 {
			c.Action = tokenize.Omit
		}
		found.Corrections[script.Candidate] = append(found.Corrections[script.Candidate], c)
	}
	c := tokenize.Correction{Rule: filledBlank.Name, Action: tokenize.Fill, Line: r.line.Index, Marker: value}
	c.Start, c.End = r.line.SourceRange(r.start, r.end)
	found.Corrections[script.Base] = append(found.Corrections[script.Base], c)
}

// newGraphics gives the indexes of those among some of the candidate's graphics that the base shows nowhere.
func newGraphics(ctx context.Context, base, candidate *document.Document, among func(*document.Graphic) bool) []int {
	some := *candidate
	some.Graphics = nil
	var indexes []int
	for i := range candidate.Graphics {
		if among(&candidate.Graphics[i]) {
			some.Graphics, indexes = append(some.Graphics, candidate.Graphics[i]), append(indexes, i)
		}
	}
	if indexes == nil {
		return nil
	}
	lone := picture.Match(ctx, [2]*document.Document{base, &some}, func(int, int) picture.Standing { return picture.Repeated }).Lone
	return each.Map(lone[script.Candidate], func(i int) int { return indexes[i] })
}

// List writes fills as the report has them, in the order of the pages.
func List(candidate *document.Document, fills []Fill) []api.Fill {
	seen := map[string]int{}
	return each.Map(inReadingOrder(fills), func(f Fill) api.Fill {
		content := fmt.Sprintf("%q", []string{"fill", f.Caption, f.Value, f.Digest})
		seen[content]++
		sum := sha256.Sum256(fmt.Append(nil, content, seen[content]))
		listed := api.Fill{ID: fmt.Sprintf("%x", sum[:8]), Caption: f.Caption}
		if f.Value != "" {
			listed.Value = &f.Value
		}
		if round := func(v float32) float32 { return float32(math.Round(float64(v))) }; f.Page > 0 {
			f.Box = candidate.Displayed(f.Page, f.Box)
			listed.Page, listed.Box = &f.Page, &api.Box{round(f.Box.Left), round(f.Box.Top), round(f.Box.Right), round(f.Box.Bottom)}
		}
		return listed
	})
}

// inReadingOrder sorts fills down each page, and those that stand side by side from the left.
func inReadingOrder(fills []Fill) []Fill {
	const level = 5 // points: under half a line, by which the middle of a value that wraps is lower
	fills = slices.Clone(fills)
	slices.SortStableFunc(fills, func(a, b Fill) int { return cmp.Or(a.Page-b.Page, cmp.Compare(middleOf(a.Box), middleOf(b.Box))) })
	for lo, hi := 0, 0; lo < len(fills); lo = hi {
		for hi++; hi < len(fills) && fills[hi].Page == fills[lo].Page && middleOf(fills[hi].Box)-middleOf(fills[lo].Box) < level; {
			hi++
		}
		slices.SortStableFunc(fills[lo:hi], func(a, b Fill) int { return cmp.Compare(a.Box.Left, b.Box.Left) })
	}
	return fills
}

// MayExplain is a quick test of whether fills could be all that blocks in a script: no agreed word is lost, and no duty added.
func MayExplain(s *script.Script) bool {
	for _, section := range s.Sections {
		for _, c := range section.Changes {
			// A frame's "Signed by:" may have been paired with a caption.
			isAgreed := strings.Trim(c.Base, "_ ") != "" && !strings.ContainsAny(c.Base, "[]") && !bracketed.MatchString(c.Base) && !isBegunYear(c.Base, c.Candidate) && !isSigningCaption(c.Base)
			if c.Class == api.Substantive && (isAgreed || strings.Contains(c.Candidate, "shall")) {
				return false
			}
		}
	}
	return s.Blocks() && len(s.Sides[script.Base].Unverified) == 0
}
