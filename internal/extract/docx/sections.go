package docx

import (
	"strings"

	"chirograph/internal/document"
)

// use is how sure it is that some page shows a header or footer.
type use uint8

const (
	unused use = iota
	possible
	certain
)

// slot is one of a section's six headers and footers.
type slot struct{ kind, pages string }

func (s *story) endSection(properties node) {
	if s.flow.Kind == document.Body {
		s.checkProperties(properties, node{})
		s.sections = append(s.sections, properties)
	}
}

// readSections describes each section. It returns the use of each header and footer part, and
// their names in the order of their flows' IDs.
func (r *reader) readSections() (uses map[string]use, names []string) {
	uses = map[string]use{}
	current, ids := map[slot]string{}, map[string]int{}
	evenPages := isOn(r.settings.Child("evenAndOddHeaders"))
	if spacing, given := twips(value(r.settings, "defaultTabStop")); given {
		const least = 0.25 // at 0, a tab leads nowhere
		r.doc.TabSpacing = max(spacing, least)
	}
	for i, section := range r.sections {
		for n := range section.Children() {
			if name := wordName(n); name == "headerReference" || name == "footerReference" {
				pages := n.Attr("type")
				if pages != "first" && pages != "even" {
					pages = "default"
				}
				current[slot{strings.TrimSuffix(name, "Reference"), pages}] = r.main.target(n, "id").target
			}
		}
		startsEven := integer(section.Child("pgNumType").Attr("start"), 1)%2 == 0
		margins := func(kind string) document.Margins {
			shown := map[string]int{}
			for _, pages := range []string{"first", "default", "even"} {
				name, u := current[slot{kind, pages}], useIn(section, pages, i == 0, evenPages)
				if u == unused {
					continue
				}
				if name != "" && ids[name] == 0 {
					names = append(names, name)
					ids[name] = len(names)
				}
				uses[name], shown[pages] = max(uses[name], u), ids[name]
			}
			return marginsByPage(shown, startsEven)
		}
		r.doc.Sections = append(r.doc.Sections, document.Section{
			Columns: max(integer(section.Child("cols").Attr("num"), countChildren(section.Child("cols"), "col")), 1),
			NewPage: i == 0 || !runsOn(section), LineNumbers: integer(section.Child("lnNumType").Attr("countBy"), 0) > 0,
			RightToLeft: isOn(section.Child("bidi")),
			Headers:     margins("header"), Footers: margins("footer"), StartsEven: startsEven,
		})
	}
	return uses, names
}

// marginsByPage fills in the kinds of page that have no header of their own. A first page that is numbered 0 is an even one.
func marginsByPage(shown map[string]int, startsEven bool) document.Margins {
	m := document.Margins{First: shown["default"], Even: shown["default"], Odd: shown["default"]}
	if id, special := shown["even"]; special {
		m.Even = id
	}
	if id, special := shown["first"]; special {
		m.First = id
	} else if startsEven {
		m.First = m.Even
	}
	return m
}

// runsOn reports whether a section starts on the page where the one before it ends.
func runsOn(section node) bool {
	start := value(section, "type")
	return start == "continuous" || start == "nextColumn"
}

func useIn(section node, pages string, isFirst, evenPages bool) use {
	titlePage := isOn(section.Child("titlePg"))
	switch {
	case pages == "first" && !titlePage, pages == "even" && !evenPages:
		return unused
	case pages == "even", pages == "default" && (titlePage || evenPages && !isFirst):
		return possible
	case !isFirst && runsOn(section):
		return possible
	}
	return certain
}

func (r *reader) readMargins() {
	uses, names := r.readSections()
	for i, name := range names {
		p := r.load(name)
		flow := document.Flow{Kind: document.Header, ID: i + 1, Optional: uses[name] == possible}
		if p.root.Name() == "ftr" {
			flow.Kind = document.Footer
		}
		r.all.append(r.newStory(p, flow).read(p.root))
	}
	for _, rel := range r.main.relationships {
		if (rel.kind == "header" || rel.kind == "footer") && uses[rel.target] == unused && r.archive.has(rel.target) {
			p := r.load(rel.target)
			r.setAside(ruleUnusedHeader, r.textAlone(p, p.root))
		}
	}
}
