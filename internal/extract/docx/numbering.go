package docx

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"chirograph/internal/notation"
)

const (
	listLevels = 9
	bullet     = "•"
)

// level is how one level of a list is numbered.
type level struct {
	start int
	// pattern is the label, with %1 to %9 for the counters.
	pattern, numeral, style, language string
	// restartAfter is the deepest level, from 1, whose items restart this one; 0 is never.
	restartAfter int
	legal        bool
	format       format
	indent       indent
	// picture is the key of its bullet in numbering.bullets.
	picture string
}

// counters are shared by all the lists made from one definition.
type counters struct {
	values  [listLevels]int
	started [listLevels]bool
}

type list struct {
	levels [listLevels]level
	// restarts marks the levels that start anew at this list's first item on them.
	restarts [listLevels]bool
	pasted   bool
	counters *counters
	// language is the document's, for levels that name none.
	language string
}

type numbering struct {
	styles                 *styleSheet
	definitions, instances map[string]node
	lists                  map[string]*list
	shared                 map[node]*list
	// named gives the ID of a list by its definition's name, in lower case.
	named map[string]string
	part  *part
	// bullets holds the pictures that serve as bullets, by ID.
	bullets map[string]node
}

func newNumbering(p *part, styles *styleSheet) *numbering {
	n := &numbering{
		part: p, bullets: map[string]node{}, styles: styles, definitions: map[string]node{}, instances: map[string]node{},
		lists: map[string]*list{}, shared: map[node]*list{}, named: map[string]string{},
	}
	names := map[string]string{}
	for child := range settingsOf(p.root) {
		switch wordName(child) {
		case "abstractNum":
			id := child.Attr("abstractNumId")
			n.definitions[id], names[id] = child, strings.ToLower(value(child, "name"))
		case "numPicBullet":
			n.bullets["#"+child.Attr("numPicBulletId")] = child
		case "num":
			n.instances[child.Attr("numId")] = child
			if name := names[value(child, "abstractNumId")]; name != "" {
				n.named[name] = cmp.Or(n.named[name], child.Attr("numId"))
			}
		}
	}
	return n
}

// list returns the list with an ID, or nil.
func (n *numbering) list(id string) *list {
	if known := n.lists[id]; known != nil || id == "" || id == "0" {
		return known
	}
	instance := n.instances[id]
	if !instance.Exists() {
		return nil
	}
	l := *n.defined(n.definitionOf(instance))
	for override := range instance.Children() {
		index := integer(override.Attr("ilvl"), 0)
		if wordName(override) != "lvlOverride" || index < 0 || index >= listLevels {
			continue
		}
		if replacement := override.Child("lvl"); replacement.Exists() {
			l.levels[index] = parseLevel(replacement, index)
		}
		if start := override.Child("startOverride"); start.Exists() {
			l.levels[index].start, l.restarts[index] = integer(start.Attr("val"), 0), true
		}
	}
	// Word gives a pasted heading a list that restates all nine starts. Below the top level a number that shows that level then counts on: 6.1, not 1.1.
	if l.restarts[listLevels-1] && l.levels == n.defined(n.definitionOf(instance)).levels {
		l.pasted = true
	}
	n.lists[id] = &l
	return &l
}

// definitionOf follows a definition that only points to a numbering style's.
func (n *numbering) definitionOf(instance node) node {
	definition := n.definitions[value(instance, "abstractNumId")]
	if link := value(definition, "numStyleLink"); link != "" {
		linked := n.instances[n.styles.get(link, "numbering").layout.listID]
		return cmp.Or(n.definitions[value(linked, "abstractNumId")], definition)
	}
	return definition
}

func (n *numbering) defined(definition node) *list {
	if known := n.shared[definition]; known != nil {
		return known
	}
	l := &list{counters: &counters{}, language: n.styles.language}
	for child := range definition.Children() {
		if index := integer(child.Attr("ilvl"), 0); wordName(child) == "lvl" && index >= 0 && index < listLevels {
			l.levels[index] = parseLevel(child, index)
		}
	}
	n.shared[definition] = l
	return l
}

func parseLevel(definition node, index int) level {
	l := level{restartAfter: index}
	for n := range settingsOf(definition) {
		switch wordName(n) {
		case "start":
			l.start = integer(n.Attr("val"), 0)
		case "numFmt":
			l.numeral = cmp.Or(n.Attr("format"), n.Attr("val"))
		case "lvlText":
			l.pattern = n.Attr("val")
		case "lvlRestart":
			l.restartAfter = integer(n.Attr("val"), index)
		case "pStyle":
			l.style = n.Attr("val")
		case "lvlPicBulletId":
			l.picture = "#" + n.Attr("val")
		case "isLgl":
			l.legal = isOn(n)
		case "pPr":
			l.indent = parseIndent(n.Child("ind"))
		case "rPr":
			l.format, l.language = parseFormat(n), languageOf(n)
		}
	}
	return l
}

// levelOf returns the index of a paragraph's level. Where a style brought the list and no
// level, it is the level that names the style.
func (l *list) levelOf(p layout) int {
	if p.listLevel > 0 {
		return p.listLevel - 1
	}
	for index := range l.levels {
		if p.listStyle != "" && l.levels[index].style == p.listStyle {
			return index
		}
	}
	return 0
}

// laidOut returns a paragraph's layout with the indent that its list gives it.
func (n *numbering) laidOut(p layout) layout {
	beneath := n.styles.indent.with(p.unlisted)
	if l := n.list(p.listID); l != nil {
		beneath = beneath.with(l.levels[l.levelOf(p)].indent)
	}
	p.indent = beneath.with(p.indent)
	return p
}

// advance counts an item and returns its label.
func (l *list) advance(index int) string {
	c := l.counters
	if l.pasted && index > 0 && l.levels[index].style != "" && strings.Contains(l.levels[index].pattern, "%1") {
		l.restarts = [listLevels]bool{}
	}
	if c.started[index] && !l.restarts[index] {
		c.values[index]++
	} else {
		c.values[index] = l.levels[index].start
	}
	c.started[index], l.restarts[index] = true, false
	for above := range index {
		// Pandoc gives a nested list restarts for every level, and its outer list counts on.
		if !c.started[above] || l.restarts[above] && strings.Contains(l.levels[index].pattern, "%"+strconv.Itoa(above+1)) {
			c.values[above], c.started[above], l.restarts[above] = l.levels[above].start, true, false
		}
	}
	for below := index + 1; below < listLevels; below++ {
		if index < l.levels[below].restartAfter {
			c.started[below] = false
		}
	}
	return l.label(index)
}

func (l *list) label(index int) string {
	own := &l.levels[index]
	if own.format.on&flagVanish != 0 || own.format.sizeless {
		return ""
	}
	if own.numeral == "bullet" {
		return bulletLabel(own.format.font.translate(own.pattern))
	}
	var label strings.Builder
	for i := 0; i < len(own.pattern); i++ {
		if own.pattern[i] != '%' || i+1 == len(own.pattern) || own.pattern[i+1] < '1' || own.pattern[i+1] > '9' {
			label.WriteByte(own.pattern[i])
			continue
		}
		i++
		if shown := int(own.pattern[i] - '1'); shown <= index {
			count, kind := l.counters.values[shown], l.levels[shown].numeral
			if own.legal && kind != "decimalZero" && kind != "none" {
				label.WriteString(strconv.Itoa(count))
			} else {
				label.WriteString(numeralIn(cmp.Or(own.language, l.language), count, kind))
			}
		}
	}
	return strings.TrimSpace(label.String())
}

// bulletLabel makes all bullets alike, but for those that say something: a word, a number, a currency, a check box, a tick, or one of two opposites.
func bulletLabel(sign string) string {
	sign = strings.TrimSpace(sign)
	letters := 0
	for _, r := range sign {
		if unicode.IsLetter(r) {
			letters++
		}
	}
	worded := letters > 1 || strings.ContainsAny(sign, "0123456789$€£¥") || letters == 1 && strings.ContainsAny(sign, ".)")
	if sign == "" || worded || notation.IsAnswer(sign) || slices.Contains([]string{"+", "-", "–", "−", "●", "○"}, sign) {
		return sign
	}
	return bullet
}

// skip counts an empty item that is hidden. Word makes a list skip to 8.3 by restarting it and hiding items 8.1 and 8.2.
func (l *list) skip(index int) {
	if l.restarts[index] {
		l.counters.started[index] = false
	}
	l.advance(index)
}
