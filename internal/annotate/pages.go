package annotate

import (
	"errors"

	"github.com/pdfcpu/pdfcpu/pkg/pdfcpu/types"

	"chirograph/internal/document"
	"chirograph/internal/extract/pdf/object"
)

// page is a page of the file, with what it inherits.
type page struct {
	dict types.Dict
	// media and crop are in the page's own space, where Top is the lower edge.
	media, crop document.Box
	degrees     int
	unit        float32
	// added holds its new annotations, and notes counts those in its corner.
	added types.Array
	notes int
}

func (f *file) findPages(node types.Object, p page, depth int) error {
	const deepest = 100
	if p.dict = f.dict(node); p.dict == nil || depth > deepest || len(f.pages) >= object.MaxPages {
		return errors.New("its list of pages is damaged")
	}
	for key, box := range map[string]*document.Box{"MediaBox": &p.media, "CropBox": &p.crop} {
		if corners := f.array(p.dict[key]); len(corners) >= 4 {
			at := func(i int) float32 { return float32(f.number(corners[i])) }
			*box = document.Box{Left: at(0), Top: at(1), Right: at(2), Bottom: at(3)}.Quad().Bounds()
		}
	}
	if turn := p.dict["Rotate"]; turn != nil {
		p.degrees = int(f.number(turn))
	}
	if p.dict["Kids"] == nil {
		if p.unit = float32(f.number(p.dict["UserUnit"])); p.unit <= 0 {
			p.unit = 1
		}
		f.pages = append(f.pages, &p)
	}
	for _, kid := range f.array(p.dict["Kids"]) {
		if err := f.findPages(kid, p, depth+1); err != nil {
			return err
		}
	}
	return nil
}

// shown is the part of its own space that a page displays.
func (p *page) shown() document.Box {
	media := p.media
	if media.Area() == 0 {
		media = document.Box{Right: 612, Bottom: 792}
	}
	if crop := p.crop.Intersect(media); crop.Area() > 0 {
		return crop
	}
	return media
}

// inOwnSpace takes a quad from the page as it is displayed.
func (p *page) inOwnSpace(quad document.Quad) document.Quad {
	shown := p.shown()
	left, right, low, high := shown.Left, shown.Right, shown.Top, shown.Bottom
	for i := range quad {
		at := &quad[i]
		switch x, y := at.X/p.unit, at.Y/p.unit; (p.degrees/90%4 + 4) % 4 {
		case 0:
			at.X, at.Y = left+x, high-y
		case 1:
			at.X, at.Y = left+y, low+x
		case 2:
			at.X, at.Y = right-x, low+y
		default:
			at.X, at.Y = right-y, high-x
		}
	}
	return quad
}
