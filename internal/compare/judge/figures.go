package judge

import (
	"crypto/sha256"
	"fmt"
	"slices"

	"chirograph/internal/document"
)

// figuresOf lists some of a document's graphics as a person would count them. An export may cut one diagram into
// a hundred pictures and shapes, so three or more that touch on a page are one drawing, whose digest covers them all.
func figuresOf(doc *document.Document, indexes []int, mayJoin func(*document.Graphic) bool) (figures []*document.Graphic) {
	const gap, fewestParts, mostSearched = 6, 3, 200
	type cluster struct {
		box   document.Box
		parts []int
	}
	var clusters []cluster
	for _, i := range indexes {
		g := &doc.Graphics[i]
		own := cluster{document.Box{Left: 1}, []int{i}}
		if g.Page > 0 && g.Kind <= document.Drawing && g.Flow.Kind == document.Body && mayJoin(g) {
			own.box = g.Box
			for k := len(clusters) - 1; k >= max(0, len(clusters)-mostSearched); k-- {
				if c := clusters[k]; doc.Graphics[c.parts[0]].Page == g.Page && !c.box.IsEmpty() && c.box.Grown(gap).Meets(own.box) {
					own = cluster{own.box.Union(c.box), append(c.parts, own.parts...)}
					clusters = slices.Delete(clusters, k, k+1)
					k = len(clusters)
				}
			}
		}
		clusters = append(clusters, own)
	}
	for _, c := range clusters {
		if slices.Sort(c.parts); len(c.parts) < fewestParts {
			for _, i := range c.parts {
				figures = append(figures, &doc.Graphics[i])
			}
			continue
		}
		whole, digest := doc.Graphics[c.parts[0]], sha256.New()
		for _, i := range c.parts {
			part := &doc.Graphics[i]
			fmt.Fprintf(digest, "%q %.0f %.0f\n", part.Digest, part.Box.Left-c.box.Left, part.Box.Top-c.box.Top)
		}
		whole.Kind, whole.Box, whole.Digest = document.Drawing, c.box, fmt.Sprintf("%x", digest.Sum(nil))
		figures = append(figures, &whole)
	}
	return figures
}
