package judge

import (
	"chirograph/internal/compare/align"
	"chirograph/internal/document"
	"chirograph/internal/wording"
)

// checkPictures can only tell whether pictures are the same files, and only where both formats keep them as files.
func (j *judge) checkPictures() {
	byDigest := j.Base.Doc.Traits.StoresPictures && j.Candidate.Doc.Traits.StoresPictures
	for _, s := range j.Sides() {
		theirs := map[string]int{}
		for _, picture := range s.Other.Doc.Pictures {
			theirs[picture.Digest]++
		}
		lone := 0
		for _, picture := range s.Doc.Pictures {
			if theirs[picture.Digest]--; !byDigest {
				j.SetAside[s.Index] = append(j.SetAside[s.Index], document.SetAside{Rule: "picture"})
			} else if theirs[picture.Digest] < 0 {
				lone++
			}
		}
		if lone > 0 {
			j.foundUnverified(s, document.Unverified{Reason: "the " + s.Name() + " has " + wording.Plural(lone, "picture") + " that the " + s.Other.Name() + " lacks"})
		} else if n := len(s.Doc.Pictures); n > 0 && !byDigest {
			j.warn("the %s has %s, not compared", s.Name(), wording.Plural(n, "picture"))
		}
	}
}

func (j *judge) foundUnverified(s *align.Side, u document.Unverified) {
	j.Fired[j.rule]++
	j.Unverified[s.Index] = append(j.Unverified[s.Index], u)
}
