package docx

import (
	"cmp"
	"strconv"
	"strings"
)

// builtInLists gives, for each list that fields count in, its levels as pattern and numeral.
var builtInLists = map[string]string{
	"numberdefault":  "%1) decimal,%2) lowerLetter,%3) lowerRoman,(%4) decimal,(%5) lowerLetter,(%6) lowerRoman,%7. decimal,%8. lowerLetter,%9. lowerRoman",
	"outlinedefault": "%1. upperRoman,%2. upperLetter,%3. decimal,%4) lowerLetter,(%5) decimal,(%6) lowerLetter,(%7) lowerRoman,(%8) lowerLetter,(%9) lowerRoman",
}

var listsByField = map[string]string{"AUTONUM": "plain", "AUTONUMLGL": "legaldefault", "AUTONUMOUT": "outlinedefault"}

// advanceField counts a LISTNUM or AUTONUM field in a paragraph, and returns its number.
func (n *numbering) advanceField(code fieldCode, paragraph layout) string {
	if code.name != "LISTNUM" {
		label := n.builtIn(code.name, listsByField[code.name]).advance(max(paragraph.outline%bodyText-1, 0))
		if code.has(`\e`) {
			return strings.TrimSuffix(label, ".")
		}
		return label
	}
	name, index := strings.ToLower(code.argument()), 0
	l := n.list(n.named[name])
	if own := n.list(paragraph.listID); own != nil && (name == "" || l != nil && l.counters == own.counters) {
		l, index = own, own.levelOf(paragraph)+1
	}
	if l == nil {
		l = n.builtIn(code.name, cmp.Or(name, "numberdefault"))
	}
	index = min(max(integer(code.option(`\l`), index+1), 1), listLevels) - 1
	if start := integer(code.option(`\s`), -1); start >= 0 {
		l.counters.values[index], l.counters.started[index] = start-1, true
	}
	return l.advance(index)
}

func (n *numbering) builtIn(field, name string) *list {
	if name != "plain" && name != "legaldefault" && builtInLists[name] == "" {
		name = "numberdefault"
	}
	key := field + " " + name
	if n.lists[key] != nil {
		return n.lists[key]
	}
	l := &list{counters: &counters{}}
	levels, legal := strings.Split(builtInLists[name], ","), ""
	for i := range l.levels {
		own := "%" + strconv.Itoa(i+1) + "."
		legal += own
		l.levels[i] = level{start: 1, restartAfter: i, pattern: own, numeral: "decimal"}
		if name == "legaldefault" {
			l.levels[i].pattern = legal
		} else if len(levels) == listLevels {
			l.levels[i].pattern, l.levels[i].numeral, _ = strings.Cut(levels[i], " ")
		}
	}
	n.lists[key] = l
	return l
}
