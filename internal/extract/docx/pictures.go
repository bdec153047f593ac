package docx

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"chirograph/internal/document"
	"chirograph/internal/each"
)

// rasterSignatures start the files that hold pixels: PNG, JPEG, GIF, BMP, TIFF and WebP.
var rasterSignatures = []string{"\x89PNG", "\xFF\xD8", "GIF8", "BM", "II*\x00", "MM\x00*", "RIFF"}

func isRaster(file []byte) bool {
	return slices.ContainsFunc(rasterSignatures, func(start string) bool { return bytes.HasPrefix(file, []byte(start)) })
}

// trim is how much is cut from the left, top, right and bottom of a picture, in fractions. Less than 0 pads it.
type trim [4]float32

func drawingTrim(rect node) (t trim) {
	for i, side := range []string{"l", "t", "r", "b"} {
		attr, isPercent := strings.CutSuffix(rect.Attr(side), "%")
		if t[i] = number(attr) / 100; !isPercent {
			t[i] /= 1000
		}
	}
	return t
}

func vmlTrim(image node) (t trim) {
	for i, side := range []string{"cropleft", "croptop", "cropright", "cropbottom"} {
		attr, isFixed := strings.CutSuffix(image.Attr(side), "f")
		if t[i] = number(attr); isFixed {
			t[i] /= 1 << 16
		}
	}
	return t
}

// apply returns the part of the picture that shows, and its size in a frame.
func (t trim) apply(frame document.Size) (document.Box, document.Size) {
	crop := document.Box{Left: max(t[0], 0), Top: max(t[1], 0), Right: min(1-t[2], 1), Bottom: min(1-t[3], 1)}
	if width, height := 1-t[0]-t[2], 1-t[1]-t[3]; width > 0 && height > 0 {
		frame = document.Size{Width: frame.Width * crop.Width() / width, Height: frame.Height * crop.Height() / height}
	}
	if crop == (document.Box{Right: 1, Bottom: 1}) {
		crop = document.Box{}
	}
	return crop, frame
}

// blip reads a DrawingML picture. Its children recolour it, or name a vector original that Word shows instead.
func (s *story) blip(n node) {
	var effects strings.Builder
	var vector relationship
	for child := range n.Children() {
		if child.Name() != "extLst" && markupOf(child) != child.Name()+"\x00" || child.Name() == "grayscl" {
			describeMarkup(&effects, child)
		}
	}
	for child := range n.Descendants() {
		if child.Name() == "svgBlip" {
			vector = s.part.target(child, "embed")
			effects.WriteString(s.file(vector).digest)
		}
	}
	if g := s.picture(cmp.Or(s.part.target(n, "embed"), s.part.target(n, "link"), vector), effects.String()); g != nil && vector.target != "" {
		g.Kind = document.Drawing
	}
}

// picture adds the file that rel names, as the shape around it shows it. It returns nil if nothing shows.
func (s *story) picture(rel relationship, effects string) *document.Graphic {
	if rel.target == "" || !s.isShown() || s.figure.offPage {
		s.figure.understood = s.figure.understood || s.figure.offPage
		return nil
	}
	file, at := s.file(rel), s.placed
	crop, size := at.trim.apply(at.size)
	g := s.addGraphic(at.turned(size), fmt.Sprintf("%s %.3f %d %t %s %s", file.digest, crop, at.turn, at.mirrored, at.outline, effects))
	if s.figure.pictured, g.Worded = true, !isRaster(file.data); !g.Worded {
		g.Kind = document.Bitmap
		// Recoloured or cut to a shape, it no longer shows the file's pixels.
		if effects == "" && at.outline == "" {
			g.Image = &document.Image{File: file.data, Crop: crop, Turn: at.turn, Mirrored: at.mirrored}
		}
	}
	return g
}

// pictureBullet reads a list's picture, which Word shows about as high as a capital whatever size it declares.
func (s *story) pictureBullet(n node) {
	own, first := s.part, len(s.graphics)
	s.part = s.numbering.part
	s.graphic(n, format{})
	s.part = own
	height := s.formatOf(node{}).size * 0.75
	for _, g := range s.graphics[first:] {
		g.Size = document.Size{Width: g.Size.Width * height / max(g.Size.Height, 1), Height: height}
	}
}

// file returns what a relationship names. One that is not in the archive is known by its name.
func (s *story) file(rel relationship) storedFile {
	if rel.external || !s.archive.has(rel.target) {
		return storedFile{digest: digestOf(rel.target)}
	}
	file, err := s.archive.stored(s.ctx, rel.target)
	s.fail(err)
	return file
}

func (s *story) isShown() bool { return !s.deleted && s.marks&document.Hidden == 0 }

// addGraphic adds a Drawing here. Content is what identifies it.
func (s *story) addGraphic(size document.Size, content string) *document.Graphic {
	g := &document.Graphic{Kind: document.Drawing, Flow: s.flow, Size: size, Digest: digestOf(content), Floats: s.figure.floats, Frame: s.floatingFrame(), Band: s.floatingBand(), Link: cmp.Or(s.figure.link, s.link)}
	if s.figure.understood = true; s.figure.overlaid {
		g.Box = s.figure.box()
	}
	if g.Layer = s.figure.layer; s.figure.behind {
		g.Layer -= math.MaxUint32
	}
	if s.cell != nil {
		g.Cell = *s.cell
	}
	s.draft.pin(&g.Place)
	s.graphics = append(s.graphics, g)
	s.countLines(1)
	return g
}

// noteSetting tells the graphics of a paragraph without words which stand apart, and one that is alone how it is set. A pasted signature is such a one.
func (s *story) noteSetting(own []*document.Graphic, shape *layout) {
	d, bidi := &s.draft, cmp.Or(shape.bidi, s.styles.bidi)
	own = each.Filter(own, func(g *document.Graphic) bool { return !g.Floats || g.Box == document.Box{} }) // what lies over it takes no room
	if len(own) == 0 || len(d.lines) > 0 || d.label != "" || !isBlank(string(d.text)) || s.cell != nil {
		return
	}
	for i, g := range own {
		g.Apart = i > 0 || g.Place.Offset > 0 || s.alignmentOf(shape) > 0 || shape.indent.left > 0
	}
	if len(own) > 1 || own[0].Floats || own[0].Flow.Kind != document.Body || shape.frame.isPositioned() || bidi.Exists() && isOn(bidi) {
		return
	}
	before, page := string(d.text[:min(own[0].Place.Offset, len(d.text))]), s.page()
	start, _ := s.paragraphNode.Bounds()
	own[0].Setting = &document.Setting{Room: document.Extent{Left: page.left, Right: page.Width - page.right}, Line: document.Line{
		Text: before, SourceStart: start, Section: len(s.sections), Indent: shape.indent.left, Hanging: shape.indent.hanging, FarIndent: shape.indent.right,
		TabStops: tabStopsOf(before, shape.tabs), Align: s.alignmentOf(shape),
	}}
}

func digestOf(text string) string {
	sum := sha256.Sum256([]byte(text))
	return hex.EncodeToString(sum[:])
}

func number(attr string) float32 {
	if n, err := strconv.ParseFloat(strings.TrimSpace(attr), 32); err == nil && n > -1e12 && n < 1e12 {
		return float32(n)
	}
	return 0
}
