package docx

import (
	"cmp"
	"maps"
	"regexp"
	"strings"
)

// maxStyleChain bounds inheritance, which a file can make circular.
const maxStyleChain = 256

// layout is what a style or a paragraph says of the paragraph. Zero fields are inherited.
type layout struct {
	// outline is the heading level from 1, or bodyText.
	outline int
	listID  string
	// listLevel counts from 1.
	listLevel int
	// listStyle is the style that gave listID; a list's level may name it.
	listStyle string
	shade     colour
	frame     frame
	alignment string
	// wordWrap, turned off, lets a line end within a word.
	wordWrap node
	// bidi sets it from right to left.
	bidi node
	// indent is laid over that of the list's level, and that over unlisted: what was inherited from before the list was named.
	indent, unlisted indent
	tabs             []tabStop
	spacing          lineSpacing
	// spaceBefore is in points, and is not inherited: a style moves the lines of all its cells alike.
	spaceBefore float32
	// strange is a property that is not understood.
	strange node
}

const bodyText = 10

var justifications = map[string]float32{"center": 0.5, "right": 1, "end": 1}

// lineSpacing is a height in points or a multiple of the usual one. It is the zero value where none is given.
type lineSpacing struct{ exact, multiple float32 }

func parseSpacing(n node) lineSpacing {
	height, ok := twips(n.Attr("line"))
	switch rule := n.Attr("lineRule"); {
	case !ok:
		return lineSpacing{}
	case rule == "exact" || height < 0:
		return lineSpacing{exact: max(height, -height)}
	case rule == "atLeast" || height == 0:
		return lineSpacing{multiple: 1}
	}
	const single = 12
	return lineSpacing{multiple: height / single}
}

var paragraphProperties = understood["pPr"]

func parseLayout(properties node) layout {
	var l layout
	for n := range settingsOf(properties) {
		switch wordName(n) {
		case "outlineLvl":
			l.outline = min(max(integer(n.Attr("val"), bodyText), 0)+1, bodyText)
		case "numPr":
			l.listID = value(n, "numId")
			l.listLevel = min(max(integer(value(n, "ilvl"), -1)+1, 0), listLevels)
		case "shd":
			l.shade = parseShade(n)
		case "bidi":
			l.bidi = n
		case "framePr":
			l.frame = frame{n}
		case "ind":
			l.indent = parseIndent(n)
		case "jc":
			l.alignment = n.Attr("val")
		case "wordWrap":
			l.wordWrap = n
		case "tabs":
			l.tabs = parseTabs(n)
		case "spacing":
			l.spacing = parseSpacing(n)
			l.spaceBefore, _ = twips(n.Attr("before"))
		default:
			if isStrange(n, paragraphProperties) {
				l.strange = n
			}
		}
	}
	return l
}

func (l layout) with(top layout) layout {
	// A paragraph that is taken out of its style's list loses that style's indent too.
	leavesList := top.listID == "0" && l.listID != "" && l.listID != "0"
	if top.listID != "" {
		l.listID, l.listStyle = top.listID, top.listStyle
		l.unlisted, l.indent = l.unlisted.with(l.indent), indent{}
		if leavesList {
			l.unlisted = l.unlisted.with(indent{hasLeft: true, hasHanging: true})
		}
	}
	l.indent, l.tabs = l.indent.with(top.indent), withTabs(l.tabs, top.tabs)
	l.bidi = cmp.Or(top.bidi, l.bidi)
	l.outline, l.listLevel = cmp.Or(top.outline, l.outline), cmp.Or(top.listLevel, l.listLevel)
	l.spaceBefore = top.spaceBefore
	l.spacing, l.strange, l.alignment = cmp.Or(top.spacing, l.spacing), cmp.Or(top.strange, l.strange), cmp.Or(top.alignment, l.alignment)
	l.shade, l.frame, l.wordWrap = cmp.Or(top.shade, l.shade), l.frame.with(top.frame), cmp.Or(top.wordWrap, l.wordWrap)
	return l
}

// style is a style with all that it inherits.
type style struct {
	id, kind string
	format   format
	layout   layout
	// regions holds a table style's looks by the name of the region that each is for.
	regions map[string]cellLook
}

type styleSheet struct {
	defaults    format
	indent      indent
	alignment   string
	bidi        node
	language    string
	definitions map[string]node
	resolved    map[string]*style
	// fallbacks holds the ID of the default style of each type.
	fallbacks map[string]string
}

func newStyleSheet(root node) *styleSheet {
	s := &styleSheet{definitions: map[string]node{}, resolved: map[string]*style{}, fallbacks: map[string]string{}}
	defaults := root.Child("docDefaults").Child("rPrDefault").Child("rPr")
	s.defaults = format{size: defaultSize}.with(parseFormat(defaults))
	usual := parseLayout(root.Child("docDefaults").Child("pPrDefault").Child("pPr"))
	s.indent, s.alignment, s.bidi = usual.indent, usual.alignment, usual.bidi
	for n := range root.Children() {
		if id := n.Attr("styleId"); id != "" && wordName(n) == "style" {
			s.definitions[id] = n
			if isTrue(n.Attr("default")) {
				s.fallbacks[cmp.Or(n.Attr("type"), "paragraph")] = id
			}
		}
	}
	s.language = cmp.Or(languageOf(s.definitions[s.fallbacks["paragraph"]].Child("rPr")), languageOf(defaults))
	return s
}

// languageOf returns the language that run properties name, without its region.
func languageOf(properties node) string {
	language, _, _ := strings.Cut(value(properties, "lang"), "-")
	return language
}

// get returns the style with an ID, or the default one of the type if there is no such style of that type.
func (s *styleSheet) get(id, styleType string) *style {
	if s.definitions[id].Exists() {
		if named := s.resolve(id, 0); named.kind == styleType {
			return named
		}
	}
	fallback := s.resolve(s.fallbacks[styleType], 0)
	// Generators name Word's built-in headings without defining them.
	if level := headingLevel(id); level > 0 {
		builtIn := *fallback
		builtIn.layout.outline = level
		return &builtIn
	}
	return fallback
}

// ofTable returns a table's style. Word lets a character or paragraph style stand in for one, and sets every cell in it.
func (s *styleSheet) ofTable(id string) *style {
	if kind := s.definitions[id].Attr("type"); kind == "character" || kind == "paragraph" {
		return &style{regions: map[string]cellLook{wholeTable: {format: s.resolve(id, 0).format}}}
	}
	return s.get(id, "table")
}

func (s *styleSheet) resolve(id string, depth int) *style {
	if known := s.resolved[id]; known != nil {
		return known
	}
	definition, resolved := s.definitions[id], &style{}
	if parent := value(definition, "basedOn"); parent != "" && depth < maxStyleChain {
		*resolved = *s.resolve(parent, depth+1)
	}
	own := parseLayout(definition.Child("pPr"))
	own.listStyle = id
	own.outline = cmp.Or(own.outline, headingLevel(value(definition, "name")))
	resolved.id, resolved.kind = id, cmp.Or(definition.Attr("type"), "paragraph")
	resolved.layout = resolved.layout.with(own)
	resolved.format = resolved.format.with(parseFormat(definition.Child("rPr")))
	if definition.Attr("type") == "table" {
		resolved.regions = withRegions(maps.Clone(resolved.regions), definition)
	}
	s.resolved[id] = resolved
	return resolved
}

var headingName = regexp.MustCompile(`^(?:heading|überschrift|titre|título|ttulo|titolo|kop|rubrik|overskrift|otsikko|nagłówek|nadpis|címsor|başlık|заголовок|επικεφαλίδα|标题|標題|見出し|제목) ?([1-9])$`)

// headingLevel returns the level that a style's name gives it, or 0.
func headingLevel(name string) int {
	if name == "" {
		return 0
	}
	if match := headingName.FindStringSubmatch(strings.ToLower(name)); match != nil {
		return int(match[1][0] - '0')
	}
	return 0
}
