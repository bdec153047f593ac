package document

// GraphicKind says what sort of thing a graphic is.
type GraphicKind uint8

// The kinds of graphic.
const (
	// Bitmap is a photograph, a logo, a pasted picture.
	Bitmap GraphicKind = iota
	// Drawing is shapes that belong together: a diagram, a chart, a metafile, outlined letters.
	Drawing
	// Ink is strokes made by hand, and Stamp an annotation that is put on a page.
	Ink
	Stamp
)

// Graphic is something seen that is neither text nor mere decoration, as rules and shading are.
type Graphic struct {
	Kind GraphicKind
	// Flow and Place say where it stands in the wording. On a page, Place is the start of the
	// first line that is level with it or below it.
	Flow  Flow
	Place Place
	// Cell is the declared one that holds it, if any.
	Cell Cell
	// Floats: it is only anchored at Place, and may be shown anywhere on that page.
	Floats bool
	// Apart: its paragraph has no words and is in no table, and it is off the left margin, where the next paragraph's line at Place starts.
	Apart bool
	// Plain: it is only rules and boxes that a Word file lays over or under its text, and no word is known
	// to lie there. A page shows it as decoration, or as something that crosses letters.
	Plain bool
	// Worded: it may show words that cannot be read from it, as a chart or a metafile does.
	Worded bool
	// Black: it is Plain, and has a black panel without text.
	Black bool
	// Border: it is a table's border on a page, and a graphic only because it runs through letters.
	Border bool
	Page   int
	// Box, in a Word file, is known only for what text does not make way for, and counts from its anchor.
	Box Box
	// Frame is where it is declared to float, if that can be told.
	Frame *Frame
	// Layer is higher for what lies in front.
	Layer int
	// Band is how far down a Word file declares it to float, if that can be told.
	Band *Band
	// Setting is known for one that is all that a paragraph of a Word file's body shows.
	Setting *Setting
	// Link is where a click on it leads, in a Word file.
	Link string
	// Size is as shown.
	Size Size
	// Digest is equal for graphics of one format that are stored, cropped and turned alike, at any scale or place.
	Digest string
	// Image is nil where the graphic cannot be turned into pixels.
	Image *Image
}

// Setting is what decides how far across its page a graphic stands.
type Setting struct {
	// Line has its paragraph's indents and alignment, and the tabs and spaces before it.
	Line Line
	// Room lies between the page's margins.
	Room Extent
}

// Band is a stretch down a page, in points from its top, or with FromText from the paragraph that anchors a graphic.
type Band struct {
	Top, Bottom float32
	FromText    bool
}

// Image is the pixels of a graphic, as a file or unpacked.
type Image struct {
	// File is in a format such as PNG or JPEG. Without one, Pixels has Width by Height pixels of Channels bytes: grey or RGB.
	File                    []byte
	Pixels                  []byte
	Width, Height, Channels int
	// Mask, if set, is grey and says how opaque each place is.
	Mask *Image
	// Premultiplied: its colours have been blended with black as far as Mask is clear.
	Premultiplied bool
	// Crop is the part that shows, in fractions of the width and height. The zero Box is all of it.
	Crop Box
	// Mirrored is applied first, from left to right, then Turn, in degrees clockwise.
	Mirrored bool
	Turn     int
}
