package object

import (
	"errors"

	"chirograph/api"
)

// MaxPages is how many pages a file may have.
const MaxPages = 5000

// Pages returns the page dictionaries in order.
func (f *File) Pages() ([]Value, error) {
	var pages []Value
	open, visits := map[int]bool{}, 0
	var visit func(node Value, depth int)
	visit = func(node Value, depth int) {
		kids := node.Key("Kids")
		visits++
		switch {
		case f.err != nil:
		case node.IsNull():
			f.Fail(errors.New("one of its pages is missing"))
		case len(pages) == MaxPages || visits > MaxPages*maxAncestors:
			f.Fail(api.Errorf(api.LimitExceeded, "the PDF has more than %d pages, which is the limit", MaxPages))
		case open[node.id] || depth > maxAncestors:
			f.Fail(api.Errorf(api.InputMalformed, "the PDF is damaged: its list of pages loops; export it again"))
		case kids.IsNull():
			pages = append(pages, node)
		default:
			before := len(pages)
			open[node.id] = node.id != 0
			for kid := range kids.Each() {
				visit(kid, depth+1)
			}
			open[node.id], f.Miscounted = false, f.Miscounted || node.Key("Count").Int() != len(pages)-before
		}
	}
	visit(f.Catalog.Key("Pages"), 0)
	return pages, f.err
}
