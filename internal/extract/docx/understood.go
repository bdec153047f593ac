package docx

import (
	"fmt"
	"slices"
	"strings"

	"chirograph/internal/extract/docx/xmltree"
)

// understood lists, for each element of properties, the children that the reader models or that cannot
// add, hide or alter a word. Any other child that Word may act on is unverified.
var understood = map[string]map[string]bool{
	"rPr": set(`rStyle rFonts b bCs i iCs caps smallCaps strike dstrike u vertAlign position vanish specVanish webHidden
		color highlight shd sz szCs cs rtl w spacing kern fitText outline shadow emboss imprint effect em bdr
		noProof lang snapToGrid eastAsianLayout oMath ins del moveFrom moveTo rPrChange
		textFill textOutline glow reflection scene3d props3d ligatures numForm numSpacing stylisticSets cntxtAlts`),
	"pPr": set(`pStyle numPr outlineLvl ind tabs jc spacing shd pBdr framePr sectPr rPr pPrChange cnfStyle divId collapsed
		keepNext keepLines pageBreakBefore widowControl suppressLineNumbers suppressAutoHyphens suppressOverlap
		kinsoku wordWrap overflowPunct topLinePunct autoSpaceDE autoSpaceDN bidi adjustRightInd snapToGrid
		contextualSpacing mirrorIndents textDirection textAlignment textboxTightWrap`),
	"tblPr": set(`tblStyle tblpPr tblOverlap bidiVisual tblStyleRowBandSize tblStyleColBandSize tblW jc tblCellSpacing tblInd
		tblBorders shd tblLayout tblCellMar tblLook tblCaption tblDescription tblPrChange`),
	"trPr": set(`cnfStyle divId gridBefore gridAfter wBefore wAfter cantSplit trHeight tblHeader tblCellSpacing jc hidden ins del trPrChange`),
	"tcPr": set(`cnfStyle tcW gridSpan hMerge vMerge tcBorders shd noWrap tcMar textDirection vAlign hideMark headers
		cellIns cellDel cellMerge tcPrChange`),
	"sectPr": set(`headerReference footerReference footnotePr endnotePr type pgSz pgMar paperSrc pgBorders lnNumType pgNumType cols
		formProt vAlign noEndnote titlePg textDirection bidi rtlGutter docGrid printerSettings footnoteColumns sectPrChange`),
}

// inert are the elements among the content that show nothing.
var inert = set(`permStart permEnd annotationRef separator continuationSeparator customXmlPr smartTagPr rubyPr
	moveFromRangeStart moveFromRangeEnd moveToRangeStart moveToRangeEnd
	customXmlInsRangeStart customXmlInsRangeEnd customXmlDelRangeStart customXmlDelRangeEnd
	customXmlMoveFromRangeStart customXmlMoveFromRangeEnd customXmlMoveToRangeStart customXmlMoveToRangeEnd`)

func set(names string) map[string]bool {
	all := map[string]bool{}
	for name := range strings.FieldsSeq(names) {
		all[name] = true
	}
	return all
}

// isWords reports whether Word may act on an element. It skips those of other makers' namespaces.
func isWords(n node) bool { return n.Space() >= xmltree.FirstSpace }

// isStrange reports whether a property is neither listed nor switched off. Generators put
// properties in the wrong element, such as a paragraph's among a run's, where Word passes over them.
func isStrange(property node, listed map[string]bool) bool {
	if listed[property.Name()] || !isWords(property) || !isOn(property) {
		return false
	}
	for _, others := range understood {
		if others[property.Name()] {
			return false
		}
	}
	return true
}

// checkProperties reports the properties of a table, row, cell or section that are not understood.
func (s *story) checkProperties(properties, owner node) {
	listed := understood[properties.Name()]
	for n := range settingsOf(properties) {
		if isStrange(n, listed) {
			s.strangeProperty(n, wording(owner))
		}
	}
}

func (s *story) strangeProperty(n node, text string) {
	if s.isShown() {
		s.unverifiedWhole(fmt.Sprintf("a property that is not understood (%q) may change what is shown", n.Name()), markupOf(n)+text)
	}
}

// unknownElement reads the text in an element that Word may or may not show, and says so.
func (s *story) unknownElement(n node, readChild func(node)) {
	outer := s.unknown
	switch {
	case outer || s.deleted:
	case !isBlank(n.Text()):
		s.unknownMarkup(fmt.Sprintf("text in markup that is not understood (%q), which may or may not be shown", n.Name()), n)
	case isWords(n) && !inert[n.Name()] && !understood["rPr"][n.Name()] && !understood["pPr"][n.Name()]:
		s.unknownMarkup(fmt.Sprintf("markup that is not understood (%q) may show something", n.Name()), n)
	}
	if n.Space() == xmltree.CharData {
		s.write(lineEnds.Replace(xmltree.TrimSpace(n.Text())), s.styles.defaults)
	}
	s.unknown = true
	for child := range n.Children() {
		readChild(child)
	}
	s.unknown = outer
}

// unknownMarkup reports an element, which is known whole unless it names another file.
func (s *story) unknownMarkup(reason string, n node) {
	for _, inner := range append(slices.Collect(n.Descendants()), n) {
		for name := range inner.Attrs() {
			if inner.AttrIn(spaceRelationships, name) != "" {
				s.unverified(reason, markupOf(n))
				return
			}
		}
	}
	s.unverifiedWhole(reason, markupOf(n))
}

// branch returns the alternative that Word shows, and reports one that other programs would word otherwise.
func (s *story) branch(alternatives node) node {
	shown, fallback := chosen(alternatives), alternatives.Child("Fallback")
	for prefix := range strings.FieldsSeq(shown.Attr("Requires")) {
		if shown.SpaceOf(prefix) == spaceRecent && !s.deleted && wording(shown) != wording(fallback) {
			s.unknownMarkup("the file words a passage in two ways, and programs differ in which they show", alternatives)
			break
		}
	}
	return shown
}

// wording returns the letters of the runs beneath n, without white space.
func wording(n node) string {
	var text strings.Builder
	for inner := range n.Descendants() {
		if inner.Is(spaceWord, "t") {
			text.WriteString(inner.Text())
		} else if inner.Is(spaceRecent, "symEx") {
			text.WriteString(signOf(inner))
		}
	}
	return withoutSpace(text.String())
}

func withoutSpace(text string) string { return strings.Join(strings.Fields(text), "") }
