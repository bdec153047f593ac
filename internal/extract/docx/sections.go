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
		s.sections = append(s.sections, properties)
		s.backdrop = 0
	}
}

// marginUses returns the use of each header and footer part, and their names as they are met.
func (r *reader) marginUses() (uses map[string]use, names []string) {
	uses = map[string]use{}
	current := map[slot]string{}
	evenPages := isOn(r.settings.Child("evenAndOddHeaders"))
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
		for _, kind := range []string{"header", "footer"} {
			for _, pages := range []string{"first", "default", "even"} {
				name, u := current[slot{kind, pages}], useIn(section, pages, i == 0, evenPages)
				if name != "" && u > uses[name] {
					if uses[name] == unused {
						names = append(names, name)
					}
					uses[name] = u
				}
			}
		}
	}
	return uses, names
}

func useIn(section node, pages string, isFirst, evenPages bool) use {
	titlePage, start := isOn(section.Child("titlePg")), value(section, "type")
	switch {
	case pages == "first" && !titlePage, pages == "even" && !evenPages:
		return unused
	case pages == "even", pages == "default" && (titlePage || evenPages && !isFirst):
		return possible
	case !isFirst && (start == "continuous" || start == "nextColumn"):
		return possible
	}
	return certain
}

func (r *reader) readMargins() {
	uses, names := r.marginUses()
	for i, name := range names {
		p := r.load(name)
		flow := document.Flow{Kind: document.Header, ID: i + 1, Optional: uses[name] == possible}
		if p.root.Name() == "ftr" {
			flow.Kind = document.Footer
		}
		r.doc.Lines = append(r.doc.Lines, r.newStory(p, flow).read(p.root)...)
	}
	for _, rel := range r.main.relationships {
		if (rel.kind == "header" || rel.kind == "footer") && uses[rel.target] == unused && r.archive.has(rel.target) {
			p := r.load(rel.target)
			r.setAsidePart(ruleUnusedHeader, p, p.root)
		}
	}
}
