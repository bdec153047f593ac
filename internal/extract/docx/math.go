package docx

import (
	"cmp"
	"strings"

	"chirograph/internal/document"
	"chirograph/internal/notation"
)

// math writes an equation on one line, so that a change to its structure changes the text.
func (s *story) math(n node) {
	name := n.Name()
	properties := n.Child(name + "Pr")
	switch name {
	case "oMathPara":
		if alignment := properties.Child("jc").Attr("val"); alignment != "left" {
			s.draft.displayAlign = cmp.Or(justifications[alignment], justifications["center"])
		}
		s.walk(n)
	case "r":
		outer := s.inArray
		s.inArray = outer && !properties.Child("lit").Exists() && !properties.Child("nor").Exists() // plain text shows every sign
		s.run(n)
		s.inArray = outer
	case "t":
		s.sign(s.mathText(n))
	case "f":
		part, bar := s.operand, "/"
		switch properties.Child("type").Attr("val") {
		case "noBar":
			bar = "¦" // as Word itself types a stack
		case "lin":
			part = s.walk // on one line, only the brackets that are typed show where a part ends
		}
		part(n.Child("num"))
		s.sign(bar)
		part(n.Child("den"))
	case "sup", "deg":
		s.walkMarked(n, document.Raised)
	case "sub", "lim":
		s.walkMarked(n, document.Lowered)
	case "rad":
		s.math(n.Child("deg"))
		s.sign("√")
		s.operand(n.Child("e"))
	case "d":
		s.sign(mathSign(properties, "begChr", "("))
		s.joined(n, "e", mathSign(properties, "sepChr", "|"))
		s.sign(mathSign(properties, "endChr", ")"))
	case "nary":
		s.sign(mathSign(properties, "chr", "∫"))
		s.walk(n)
	case "acc":
		s.walk(n)
		s.sign(mathSign(properties, "chr", "\u0302"))
	case "bar":
		s.walk(n)
		s.sign("\u0305")
	case "m":
		s.joined(n, "mr", "; ")
	case "mr", "eqArr":
		outer, between := s.inArray, ", "
		if s.inArray = name == "eqArr"; s.inArray {
			between = "; " // as between the rows of a matrix
		}
		s.joined(n, "e", between)
		s.inArray = outer
	case "borderBox":
		var marks document.Mark
		for property := range properties.Children() {
			if strings.HasPrefix(property.Name(), "strike") && isOn(property) {
				marks = document.Struck
			}
		}
		s.walkMarked(n, marks)
	case "phant":
		if show := properties.Child("show"); show.Exists() && !isOn(show) {
			s.walkMarked(n, document.Hidden)
		} else {
			s.walk(n)
		}
	default:
		if !strings.HasSuffix(name, "Pr") {
			s.walk(n)
		}
	}
}

// arraySigns are not shown in an array of equations: & lines its rows up, and # sets a row's number at the margin.
var arraySigns = strings.NewReplacer("&", "", "#", " ")

func (s *story) mathText(n node) string {
	if s.inArray {
		return arraySigns.Replace(n.Text())
	}
	return n.Text()
}

func mathSign(properties node, name, usual string) string {
	if sign := properties.Child(name); sign.Exists() {
		return sign.Attr("val")
	}
	return usual
}

func (s *story) sign(text string) { s.write(lineEnds.Replace(text), s.formatOf(node{})) }

func (s *story) walkMarked(n node, marks document.Mark) {
	outer := s.marks
	s.marks |= marks
	s.walk(n)
	s.marks = outer
}

// operand brackets a part of a fraction or root, unless it is a single term.
func (s *story) operand(n node) {
	var text strings.Builder
	compound := false
	for child := range n.Children() {
		compound = compound || child.Name() != "r" && !strings.HasSuffix(child.Name(), "Pr")
		text.WriteString(child.Child("t").Text())
	}
	if compound || !notation.IsOneTerm(strings.TrimSpace(text.String())) {
		s.sign("(")
		defer s.sign(")")
	}
	s.walk(n)
}

func (s *story) joined(parent node, name, separator string) {
	first := true
	for n := range parent.Children() {
		if n.Is(spaceMath, name) {
			if !first {
				s.sign(separator)
			}
			first = false
		}
		s.element(n)
	}
}
