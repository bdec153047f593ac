package docx

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"chirograph/internal/extract/docx/xmltree"
)

// control reads a content control. Its content is what it shows, a placeholder or a check box's sign included.
func (s *story) control(n node) {
	properties, outer := n.Child("sdtPr"), s.surroundings
	if value(properties.Child("docPartObj"), "docPartGallery") == "Table of Contents" {
		s.contents = true
	}
	// A repeating section is bound to a list of items, whose own controls hold the values.
	binding := cmp.Or(properties.Child("dataBinding"), properties.ChildIn(spaceRecent, "dataBinding"))
	if binding.Exists() && !s.deleted && !s.bound && !properties.ChildIn(spaceRecent, "repeatingSection").Exists() {
		s.checkBinding(binding, properties, n.Child("sdtContent"))
		s.bound = true
	}
	s.walk(n)
	s.contents, s.bound = outer.contents, outer.bound
}

// checkBinding looks for a control that Word would fill, on opening, with something else than it holds.
func (s *story) checkBinding(binding, properties, content node) {
	store := s.store(binding.Attr("storeItemID"))
	if !store.Exists() {
		return
	}
	data, found, followed := s.follow(store, binding.Attr("xpath"))
	s.fail(s.archive.charge(uint64(len(data))))
	switch {
	case !followed:
		s.unverified("a content control is bound to data by a path that is not understood: "+quote(binding.Attr("xpath")), markupOf(store))
	case !found || isBlank(data) && properties.Child("showingPlcHdr").Exists():
	case !s.shows(properties, wording(content), strings.TrimSpace(data)):
		s.unverifiedWhole("a content control is bound to data that Word shows in place of its text: "+quote(data), data)
	}
}

// shows reports whether a control's text, without its white space, is how that kind of control shows the data.
func (s *story) shows(properties node, held, data string) bool {
	if held == withoutSpace(data) {
		return true
	}
	if box := properties.ChildIn(spaceWord2010, "checkbox"); box.Exists() {
		state, usual := "uncheckedState", "2610"
		if isTrue(data) {
			state, usual = "checkedState", "2612"
		}
		// A sign from a symbol font is not among the wording.
		return held == character(cmp.Or(value(box, state), usual)) || held == "" && isTrue(value(box, "checked")) == isTrue(data)
	}
	if date := properties.Child("date"); date.Exists() {
		return showsDate(held, date.Attr("fullDate"), data)
	}
	for item := range cmp.Or(properties.Child("dropDownList"), properties.Child("comboBox")).Children() {
		if item.Attr("value") == data {
			return withoutSpace(item.Attr("displayText")) == held
		}
	}
	// Formatted text is stored as a whole package.
	root, _ := xmltree.Parse(s.ctx, data, spaces)
	for n := range root.Descendants() {
		if n.Is(spaceWord, "body") {
			return wording(n) == held
		}
	}
	return false
}

var isoDate = regexp.MustCompile(`^(\d\d)(\d\d)-0?(\d+)-0?(\d+)`)

// showsDate reports whether a date picker was set to the day in the data, and its text has no other figures than that day's.
func showsDate(held, picked, data string) bool {
	day := isoDate.FindStringSubmatch(data)
	if day == nil || !strings.HasPrefix(picked, day[0]) {
		return false
	}
	const clock = "0:" // a time of day is midnight
	rest := strings.Replace(held, day[1]+day[2], "", 1)
	for _, part := range slices.SortedFunc(slices.Values(day[2:]), func(a, b string) int { return len(b) - len(a) }) {
		rest = strings.Replace(rest, part, "", 1)
	}
	return strings.Contains(rest, clock) || !strings.ContainsAny(rest, "123456789")
}

func quote(text string) string {
	const longest = 80
	return strconv.Quote(strings.ToValidUTF8(text[:min(len(text), longest)], ""))
}

// pathStep is one step of the paths that Word and template tools write: /ns0:a[1], /b[@id='fee'] or /@c.
var pathStep = regexp.MustCompile(`^/(@)?(?:[\w.-]+:)?([\pL\w.-]+)(?:\[@(?:[\w.-]+:)?([\w.-]+) ?= ?['"]([^'"]*)['"]\])?(?:\[(\d+)\])?`)

// follow returns the data at the end of a path, whether there is any, and whether the path is of a kind that it can follow.
func (r *reader) follow(root node, path string) (data string, found, followed bool) {
	n := root
	for first := true; path != "" || first; first = false {
		step := pathStep.FindStringSubmatch(path)
		if step == nil {
			return "", false, false
		}
		path = path[len(step[0]):]
		if step[1] != "" {
			data = attrNamed(n, step[2])
			return data, data != "", path == ""
		}
		if !first {
			n = r.nthChild(n, step[2], step[3], step[4], integer(step[5], 1))
		}
	}
	return n.Text(), n.Exists(), true
}

// nthChild counts the children of a name, and with a value of an attribute if one is given.
func (r *reader) nthChild(parent node, name, attr, want string, position int) node {
	if r.stopped() {
		return node{}
	}
	for n := range parent.Children() {
		if n.Name() == name && (attr == "" || attrNamed(n, attr) == want) {
			if position--; position == 0 {
				return n
			}
		}
	}
	return node{}
}

// attrNamed finds an attribute in any namespace.
func attrNamed(n node, name string) string {
	for key, setting := range n.Attrs() {
		if key == name {
			return setting
		}
	}
	return ""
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
