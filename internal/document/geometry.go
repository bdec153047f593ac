package document

// Size is that of a page or a graphic, in points.
type Size struct{ Width, Height float32 }

// Extent is a horizontal interval.
type Extent struct{ Left, Right float32 }

// Box is an upright rectangle, in points from the top left corner of a page as it is read.
type Box struct{ Left, Top, Right, Bottom float32 }

// Width is the box's width.
func (b Box) Width() float32 { return b.Right - b.Left }

// Height is the box's height.
func (b Box) Height() float32 { return b.Bottom - b.Top }

// Extent is how far the box reaches across the page.
func (b Box) Extent() Extent { return Extent{b.Left, b.Right} }

// Union returns the least box that holds both.
func (b Box) Union(c Box) Box {
	return Box{min(b.Left, c.Left), min(b.Top, c.Top), max(b.Right, c.Right), max(b.Bottom, c.Bottom)}
}

// Contains reports whether the point is in the box or on its edge.
func (b Box) Contains(x, y float32) bool {
	return x >= b.Left && x <= b.Right && y >= b.Top && y <= b.Bottom
}

// Grown returns the box with a margin all round.
func (b Box) Grown(by float32) Box { return Box{b.Left - by, b.Top - by, b.Right + by, b.Bottom + by} }

// Meets reports whether the boxes share a point.
func (b Box) Meets(c Box) bool {
	return b.Left <= c.Right && c.Left <= b.Right && b.Top <= c.Bottom && c.Top <= b.Bottom
}

// Intersect returns what the boxes share, which may be empty.
func (b Box) Intersect(c Box) Box {
	return Box{max(b.Left, c.Left), max(b.Top, c.Top), min(b.Right, c.Right), min(b.Bottom, c.Bottom)}
}

// Area is 0 for an empty box.
func (b Box) Area() float32 { return max(b.Width(), 0) * max(b.Height(), 0) }

// IsEmpty reports whether the box holds not even a point.
func (b Box) IsEmpty() bool { return b.Left > b.Right || b.Top > b.Bottom }
