package docx

import (
	"iter"
	"math"
	"strconv"
	"strings"

	"chirograph/internal/extract/docx/xmltree"
)

type node = xmltree.Node

// The namespaces that the reader understands.
const (
	spaceWord = xmltree.FirstSpace + iota
	spaceWord2010
	spaceRelationships
	spaceCompatibility
	spaceMath
	spaceDrawing
	spacePlacement
	spaceShape
	spaceChart
	spaceDiagram
	spaceVML
	spaceOffice
	// spaceExtension is what a Choice may require although none of its elements matter here.
	spaceExtension
	// spaceRecent is what Word has understood since 2013 or later, and other programs may not.
	spaceRecent
)

var spaces = func() map[string]xmltree.Space {
	const transitional, strict, microsoft = "http://schemas.openxmlformats.org/", "http://purl.oclc.org/ooxml/", "http://schemas.microsoft.com/office/"
	all := map[string]xmltree.Space{
		transitional + "markup-compatibility/2006":    spaceCompatibility,
		microsoft + "word/2010/wordml":                spaceWord2010,
		microsoft + "word/2010/wordprocessingShape":   spaceShape,
		microsoft + "word/2010/wordprocessingGroup":   spaceExtension,
		microsoft + "word/2010/wordprocessingCanvas":  spaceExtension,
		microsoft + "word/2010/wordprocessingDrawing": spaceExtension,
		microsoft + "word/2012/wordml":                spaceRecent,
		microsoft + "drawing/2010/main":               spaceExtension,
		microsoft + "word/2015/wordml/symex":          spaceRecent,
		microsoft + "word/2016/wordml/cid":            spaceRecent,
		microsoft + "word/2018/wordml":                spaceRecent,
		microsoft + "word/2018/wordml/cex":            spaceRecent,
		microsoft + "word/2020/wordml/sdtdatahash":    spaceRecent,
		microsoft + "word/2023/wordml/word16du":       spaceRecent,
		microsoft + "word/2024/wordml/sdtformatlock":  spaceRecent,
		microsoft + "word/2010/wordprocessingInk":     spaceRecent,
		microsoft + "drawing/2016/ink":                spaceRecent,
		microsoft + "drawing/2014/chartex":            spaceRecent,
		microsoft + "drawing/2015/9/8/chartex":        spaceRecent,
		microsoft + "drawing/2015/10/21/chartex":      spaceRecent,
		"urn:schemas-microsoft-com:office:word":       spaceOffice,
		"urn:schemas-microsoft-com:vml":               spaceVML,
		"urn:schemas-microsoft-com:office:office":     spaceOffice,
	}
	for name, space := range map[string]xmltree.Space{
		"wordprocessingml/main":           spaceWord,
		"officeDocument/relationships":    spaceRelationships,
		"officeDocument/math":             spaceMath,
		"drawingml/main":                  spaceDrawing,
		"drawingml/wordprocessingDrawing": spacePlacement,
		"drawingml/chart":                 spaceChart,
		"drawingml/diagram":               spaceDiagram,
	} {
		all[strict+name] = space
		all[transitional+strings.Replace(name, "/", "/2006/", 1)] = space
	}
	return all
}()

// value returns the val attribute of the named child.
func value(n node, child string) string { return n.Child(child).Attr("val") }

// isOn reads an on/off element, which is on by its mere presence.
func isOn(n node) bool {
	if !n.Exists() {
		return false
	}
	val := n.Attr("val")
	return val != "0" && val != "false" && val != "off"
}

func isTrue(attr string) bool { return attr == "1" || attr == "true" || attr == "on" }

// integer reads a number that fits 32 bits, or returns the fallback.
func integer(attr string, fallback int) int {
	if attr == "" {
		return fallback
	}
	n, err := strconv.ParseFloat(strings.TrimSpace(attr), 64)
	if err != nil || !(math.Abs(n) < math.MaxInt32) {
		return fallback
	}
	return int(n)
}

var pointsPerUnit = map[string]float64{"pt": 1, "in": 72, "cm": 72 / 2.54, "mm": 72 / 25.4, "pc": 12, "pi": 12, "px": 0.75}

// length reads a length as points. Scale is the size of one unit of a bare number.
func length(attr string, scale float64) (float32, bool) {
	if attr == "" {
		return 0, false
	}
	if unit := len(attr) - 2; unit > 0 && attr[unit] >= 'a' {
		attr, scale = attr[:unit], pointsPerUnit[attr[unit:]]
	}
	n, err := strconv.ParseFloat(attr, 32)
	if err != nil || scale == 0 || !(math.Abs(n*scale) < math.MaxInt16) {
		return 0, false
	}
	return float32(n * scale), true
}

func halfPoints(attr string) (float32, bool) { return length(attr, 0.5) }

func twips(attr string) (float32, bool) { return length(attr, 0.05) }

// describeMarkup writes out an element and all beneath it, in a form that prefixes and indenting do not change.
func describeMarkup(out *strings.Builder, n node) {
	describe := func(n node) {
		if out.WriteString(n.Name()); n.Space() == xmltree.CharData {
			out.WriteString(n.Text())
		}
		for name, setting := range n.Attrs() {
			if !strings.HasPrefix(name, "rsid") {
				out.WriteString(" " + name + "=" + setting)
			}
		}
		out.WriteByte(0)
	}
	if n.Exists() {
		describe(n)
	}
	for inner := range n.Descendants() {
		describe(inner)
	}
}

func markupOf(n node) string {
	var out strings.Builder
	describeMarkup(&out, n)
	return out.String()
}

// chosen returns the branch of an mc:AlternateContent that Word shows.
func chosen(alternatives node) node {
	for branch := range alternatives.Children() {
		if branch.Is(spaceCompatibility, "Choice") && isUnderstood(branch) {
			return branch
		}
	}
	if fallback := alternatives.Child("Fallback"); fallback.Exists() {
		return fallback
	}
	return alternatives.Child("Choice")
}

func isUnderstood(choice node) bool {
	for prefix := range strings.FieldsSeq(choice.Attr("Requires")) {
		if choice.SpaceOf(prefix) == xmltree.Unknown {
			return false
		}
	}
	return true
}

func isAlternatives(n node) bool { return n.Is(spaceCompatibility, "AlternateContent") }

// settingsOf yields the children of a properties element, with alternatives resolved.
func settingsOf(properties node) iter.Seq[node] {
	return func(yield func(node) bool) {
		for child := range properties.Children() {
			if !isAlternatives(child) {
				if !yield(child) {
					return
				}
				continue
			}
			for inner := range chosen(child).Children() {
				if !yield(inner) {
					return
				}
			}
		}
	}
}

// wordName returns the name of a WordprocessingML element, and "" for anything else.
func wordName(n node) string {
	if n.Space() != spaceWord {
		return ""
	}
	return n.Name()
}

func isBlank(text string) bool { return strings.TrimSpace(text) == "" }
