package content

import (
	"slices"
	"strings"

	"chirograph/internal/document"
	"chirograph/internal/extract/pdf/object"
)

// doubt is a reason why something cannot be vouched for, with a digest of its cause.
type doubt struct{ reason, cause string }

// maxDoubts is how many entries a page gets before those with one reason are merged.
const maxDoubts = 10

// doubt reports a part of the page as unverified.
func (s *scene) doubt(d *doubt, box document.Box) { s.doubtOf(d, box, "") }

func (s *scene) doubtOf(d *doubt, box document.Box, wording string) {
	list, digest := s.page.Unverified, object.Digest(d.reason, d.cause, wording)
	*s.work += 100
	for i := range slices.Backward(list) {
		if u := &list[i]; u.Reason == d.reason && (len(list) >= maxDoubts || u.Box.Grown(thickestRule).Meets(box)) {
			u.Box, u.Digest = u.Box.Union(box), object.Digest(u.Digest, digest)
			return
		}
	}
	s.page.Unverified = append(list, document.Unverified{Reason: d.reason, Box: box, Digest: digest})
}

// reportLetters makes an entry of each run of doubtful glyphs.
func (s *scene) reportLetters() {
	for k := 0; k < len(s.letters); {
		d := s.letters[k].doubt
		if d == nil {
			k++
			continue
		}
		var wording strings.Builder
		box := bodyOf(&s.page.Glyphs[k])
		for ; k < len(s.letters) && s.letters[k].doubt == d; k++ {
			g := &s.page.Glyphs[k]
			wording.WriteString(g.Text)
			box = box.Union(bodyOf(g).Grown(0.2 * g.Size))
		}
		s.doubtOf(d, box, wording.String())
	}
}

// wordingIn spells the glyphs that are seen in box.
func (s *scene) wordingIn(box document.Box) string {
	var wording strings.Builder
	for _, g := range s.glyphsIn(box) {
		if isSeen(g) {
			wording.WriteString(g.Text)
		}
	}
	return wording.String()
}
