package docx

import (
	"strconv"
	"strings"

	"chirograph/internal/extract/docx/xmltree"
)

// control reads a content control. Its content is what it shows, a placeholder or a check box's sign included.
func (s *story) control(n node) {
	properties, content := n.Child("sdtPr"), n.Child("sdtContent")
	outer := s.contents
	if value(properties.Child("docPartObj"), "docPartGallery") == "Table of Contents" {
		s.contents = true
	}
	if !s.deleted && !s.bound && properties.Child("text").Exists() && properties.Child("dataBinding").Exists() {
		s.checkBinding(properties, content)
		s.bound = true
		defer func() { s.bound = false }()
	}
	s.walk(n)
	s.contents = outer
}

// checkBinding looks for a control that Word would fill, on opening, with other text than it holds.
func (s *story) checkBinding(properties, content node) {
	data := s.boundData(properties.Child("dataBinding"))
	if isBlank(data) {
		return
	}
	var held strings.Builder
	for n := range content.Descendants() {
		if wordName(n) == "t" {
			held.WriteString(n.Text())
		}
	}
	if withoutSpace(held.String()) != withoutSpace(data) {
		const longestQuote = 80
		s.unverified("a content control is bound to data that Word shows in place of its text: "+strconv.Quote(cut(data, longestQuote)), data)
	}
}

func withoutSpace(text string) string { return strings.Join(strings.Fields(text), "") }

func cut(text string, length int) string {
	return strings.ToValidUTF8(text[:min(len(text), length)], "")
}

// boundData follows a binding's path, of the plain kind that Word writes: /ns0:a[1]/ns0:b[2].
func (r *reader) boundData(binding node) string {
	n := r.store(binding.Attr("storeItemID"))
	steps := strings.Split(strings.TrimPrefix(binding.Attr("xpath"), "/"), "/")
	for _, step := range steps[1:] {
		name, position, _ := strings.Cut(strings.TrimSuffix(step, "]"), "[")
		if attr, ok := strings.CutPrefix(name, "@"); ok {
			return n.Attr(attr)
		}
		n = r.nthChild(n, name[strings.IndexByte(name, ':')+1:], integer(position, 1))
	}
	data := n.Text()
	r.fail(r.archive.charge(uint64(len(data))))
	return data
}

func (r *reader) nthChild(parent node, name string, position int) node {
	if r.stopped() {
		return node{}
	}
	for n := range parent.Children() {
		if n.Space() != xmltree.CharData && n.Name() == name {
			if position--; position == 0 {
				return n
			}
		}
	}
	return node{}
}

// builtInStores gives the parts that hold the document's properties, by their fixed IDs.
var builtInStores = map[string]string{
	"{6C3C8BC8-F283-45AE-878A-BAB7291924A1}": "docprops/core.xml",
	"{6668398D-A668-4E3E-A5EB-62B293D839F1}": "docprops/app.xml",
}

// store returns the root of the data with an ID.
func (r *reader) store(id string) node {
	if r.stores == nil {
		r.stores = map[string]node{}
		// Word opens a file whose data is broken, and so do we.
		for key, name := range builtInStores {
			r.stores[key], _ = r.archive.parse(r.ctx, name)
		}
		for _, rel := range r.main.relationships {
			if rel.kind != "customXml" {
				continue
			}
			if item, err := r.archive.load(r.ctx, rel.target); err == nil {
				description, _ := r.archive.parse(r.ctx, item.related("customXmlProps"))
				r.stores[strings.ToUpper(description.Attr("itemID"))] = item.root
			}
		}
	}
	return r.stores[strings.ToUpper(id)]
}
