package trackchanges

import (
	"context"
	"fmt"
	"io"
	"maps"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"chirograph/api"
	"chirograph/internal/document"
	"chirograph/internal/extract/docx"
)

// file is the Word file that is being edited, with the document that was read from it.
type file struct {
	ctx  context.Context
	word *docx.File
	doc  *document.Document
	// parts holds the root of each part that has been opened, by its name.
	parts map[string]*element
	// made names the new parts, by their kind.
	made map[string]string
	// taken holds the ids that the file uses, and lastID is the last that was given out.
	taken  map[int]bool
	lastID int
	// pieces lists what a run has been cut into.
	pieces map[*element][]piece
	// err is the first failure. Editing goes on without the part, and nothing is written.
	err error
}

func openFile(ctx context.Context, doc *document.Document) (*file, error) {
	word, err := docx.Open(ctx, doc.File)
	if err != nil {
		return nil, err
	}
	return &file{ctx: ctx, word: word, doc: doc, parts: map[string]*element{}, made: map[string]string{}, taken: map[int]bool{}, pieces: map[*element][]piece{}}, nil
}

func (f *file) part(name string) *element {
	if f.parts[name] == nil {
		root, err := f.word.Part(f.ctx, name)
		if err != nil {
			f.err = err
			return create("none")
		}
		f.parts[name] = fromFile(root).open()
		f.noteIDs(root.Source())
	}
	return f.parts[name]
}

func (f *file) body() *element { return f.part(f.word.Main()).need("body") }

func (f *file) noteIDs(source string) {
	for found := true; found; {
		if _, source, found = strings.Cut(source, "id="); found && source != "" {
			value, _, _ := strings.Cut(source[1:], source[:1])
			if id, err := strconv.Atoi(value); err == nil {
				f.taken[id] = true
			}
		}
	}
}

// newID gives an id that no open part has. They start high, to stay clear of the parts that are never opened.
func (f *file) newID() int {
	const firstID = 100_000
	for f.lastID = max(f.lastID+1, firstID); f.taken[f.lastID]; {
		f.lastID++
	}
	return f.lastID
}

// namespaces gives those of WordprocessingML and of relationships, in the file's own edition of the standard.
func (f *file) namespaces() (word, relationships string) {
	if strings.Contains(f.part(f.word.Main()).tag, "purl.oclc.org/ooxml/wordprocessingml") {
		return "http://purl.oclc.org/ooxml/wordprocessingml/main", "http://purl.oclc.org/ooxml/officeDocument/relationships"
	}
	return "http://schemas.openxmlformats.org/wordprocessingml/2006/main", "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
}

// companion gives the part of a kind, such as "comments", and makes it with some content if the file has none.
func (f *file) companion(kind, content string) *element {
	if name := f.word.Related(kind); name != "" {
		return f.part(name)
	}
	if f.made[kind] == "" {
		f.made[kind], _ = f.addPart(kind, kind, content)
	}
	return f.part(f.made[kind])
}

// addPart makes a part that the main one refers to, and returns its name and the id of that relationship.
func (f *file) addPart(kind, root, content string) (name, id string) {
	name = path.Join(path.Dir(f.word.Main()), kind+".xml")
	for n := 1; f.word.Name(name) != "" || f.parts[name] != nil; n++ {
		name = path.Join(path.Dir(name), fmt.Sprint(kind, n, ".xml"))
	}
	word, relationships := f.namespaces()
	f.makePart(name, fmt.Sprintf(`<w:%s xmlns:w=%q>%s</w:%[1]s>`, root, word, content))

	list := f.listPart(f.word.Relationships(), "Relationships", "relationships")
	for id = "rId" + strings.TrimSuffix(path.Base(name), ".xml"); strings.Contains(list.source.Source(), id); {
		id += "x"
	}
	addEntry(list, fmt.Sprintf(`Relationship Id="%s" Type="%s/%s" Target="%s"`, id, relationships, kind, path.Base(name)))
	types := f.listPart("[Content_Types].xml", "Types", "content-types")
	partName := "/" + strings.TrimPrefix(name, "/")
	for entry := range types.children {
		if strings.EqualFold(entry.source.Attr("PartName"), partName) {
			entry.remove()
		}
	}
	addEntry(types, fmt.Sprintf(`Override PartName="%s" ContentType="application/vnd.openxmlformats-officedocument.wordprocessingml.%s+xml"`, escape(partName), kind))
	return name, id
}

const declaration = `<?xml version="1.0" encoding="UTF-8" standalone="yes"?>`

func (f *file) makePart(name, source string) {
	root, err := docx.Parse(f.ctx, declaration+source)
	if err != nil {
		f.err, f.parts[name] = err, create("none")
		return
	}
	f.parts[name] = fromFile(root).open()
}

// listPart gives one of the package's own lists, and makes it if it is missing.
func (f *file) listPart(name, root, namespace string) *element {
	if stored := f.word.Name(name); stored != "" {
		return f.part(stored)
	}
	if f.parts[name] == nil {
		f.makePart(name, fmt.Sprintf(`<%s xmlns="http://schemas.openxmlformats.org/package/2006/%s"/>`, root, namespace))
	}
	return f.parts[name]
}

func addEntry(list *element, tag string) {
	prefix := strings.TrimSuffix(list.qualifiedName(), list.source.Name())
	list.add(&element{opened: true, tag: "<" + prefix + tag + "/>"})
}

var (
	declaredEncoding = regexp.MustCompile(`(?i)(encoding\s*=\s*["'])(?:utf-16|[^u"'])[^"']*`)
	declaresPrefix   = regexp.MustCompile(`xmlns:w\s*=`)
)

func (f *file) write(w io.Writer) error {
	word, _ := f.namespaces()
	if f.err != nil {
		return f.err
	}
	written := map[string]string{}
	for _, name := range slices.Sorted(maps.Keys(f.parts)) {
		root := f.parts[name]
		source := root.source.Source()
		start, end := root.source.Bounds()
		var out strings.Builder
		out.Grow(len(source) + len(source)/8)
		// It was decoded on reading, and is written as UTF-8.
		out.WriteString(declaredEncoding.ReplaceAllString(source[:start], "${1}UTF-8"))
		switch declared := declaresPrefix.MatchString(root.tag); {
		case root.name == "":
		case !declared:
			root.tag = strings.Replace(root.tag, root.qualifiedName(), fmt.Sprintf("%s xmlns:w=%q", root.qualifiedName(), word), 1)
		case root.source.SpaceOf("w") != docx.Word:
			return api.Errorf(api.InputMalformed, "the Word file uses the prefix w for other markup than Word's, so no changes can be written into it; open it in Word and save it again")
		}
		root.write(&out, func(r *revision) string { return fmt.Sprintf(` w:id="%d"`, f.newID()) + r.attributes() })
		if out.WriteString(source[end:]); out.String() != source || f.word.Name(name) == "" {
			written[name] = out.String()
		}
	}
	return f.word.Write(w, written)
}

// paragraphs gives the w:p elements that a line was read from: more than one where pending changes join them.
func (f *file) paragraphs(l *document.Line) (found []*element) {
	p := f.partOf(l).find(l.SourceStart)
	for ; p != nil; p = p.next {
		if !p.is("p") {
			continue
		}
		found = append(found, p)
		if _, end := p.source.Bounds(); end >= l.SourceEnd {
			break
		}
	}
	return found
}

// paragraph gives the w:p whose mark ends a line's paragraph, or nil for text that is in none, such as WordArt.
func (f *file) paragraph(l *document.Line) *element {
	if found := f.paragraphs(l); len(found) > 0 {
		return found[len(found)-1]
	}
	return nil
}

// isArt tells the words of WordArt or a chart, which are in no run, from those of a grouped text box.
func isArt(l *document.Line) bool {
	return l.Drawn && (len(l.Anchors) == 0 || l.Anchors[0].Run == 0 || l.Anchors[0].Derived)
}

// partOf gives a line's part. One without text is a bare label or citation, and so in the body.
func (f *file) partOf(l *document.Line) *element {
	switch {
	case isArt(l), len(l.Anchors) == 0 && l.Flow.Kind != document.Body && l.Flow.Kind != document.TextBox:
		return create("none")
	case len(l.Anchors) == 0:
		return f.part(f.word.Main())
	}
	return f.part(f.doc.Parts[l.Anchors[0].Part])
}
