package docx

import (
	"context"
	"io"
	"maps"
	"path"
	"slices"

	"github.com/klauspost/compress/flate"
	"github.com/klauspost/compress/zip"

	"chirograph/internal/extract/docx/xmltree"
)

// Word is the namespace of WordprocessingML in the trees that a File gives.
const Word = spaceWord

// File is a Word file that is open to be rewritten. It gives parts as Read sees them, so a Document's offsets hold in them.
type File struct {
	archive *archive
	main    *part
	// numbering is read on first need.
	numbering *numbering
}

// Open opens a Word file.
func Open(ctx context.Context, data []byte) (*File, error) {
	container, err := openArchive(data)
	if err != nil {
		return nil, err
	}
	main, err := mainPart(ctx, container)
	return &File{archive: container, main: main}, err
}

// Main is the name of the part that holds the body.
func (f *File) Main() string { return f.main.name }

// Relationships is the name of the part that lists what the main one refers to. The file may lack it.
func (f *File) Relationships() string {
	folder, file := path.Split(partKey(f.main.name))
	return folder + "_rels/" + file + ".rels"
}

// Name spells a part's name as the file does. It is "" if there is no such part.
func (f *File) Name(name string) string {
	if file := f.archive.files[partKey(name)]; file != nil {
		return file.Name
	}
	return ""
}

// Related names the main part's companion of a kind, such as "comments", or is "".
func (f *File) Related(kind string) string { return f.Name(f.main.related(kind)) }

// Target names the part that an element of the main part refers to by its r:id, or is "".
func (f *File) Target(n xmltree.Node) string { return f.Name(f.main.target(n, "id").target) }

// Part returns a part's root element.
func (f *File) Part(ctx context.Context, name string) (xmltree.Node, error) {
	if name == f.main.name {
		return f.main.root, nil
	}
	return f.archive.parse(ctx, partKey(name))
}

// Parse reads a part that no file holds yet.
func Parse(ctx context.Context, source string) (xmltree.Node, error) {
	return xmltree.Parse(ctx, source, spaces)
}

// Text gives what a child of a run adds to the run's text, in which an Origin's offset counts.
func Text(n xmltree.Node) string {
	switch wordName(n) {
	case "t", "delText":
		return shownText(n, n.Root().PreservesSpace())
	case "tab", "ptab":
		return "\t"
	case "br", "cr":
		return "\n"
	case "noBreakHyphen":
		return "\u2011"
	case "sym":
		return fontNamed(n.Attr("font")).translate(signOf(n))
	}
	return ""
}

// Write writes the file with some parts replaced or added. The rest are copied as they are stored.
func (f *File) Write(w io.Writer, parts map[string]string) error {
	out := zip.NewWriter(w)
	out.RegisterCompressor(zip.Deflate, func(w io.Writer) (io.WriteCloser, error) { return flate.NewWriter(w, flate.BestSpeed) })
	write := func(header zip.FileHeader) error {
		entry, err := out.CreateHeader(&zip.FileHeader{Name: header.Name, Method: zip.Deflate, Modified: header.Modified})
		if err == nil {
			_, err = io.WriteString(entry, parts[header.Name])
		}
		return err
	}
	for _, file := range f.archive.order {
		var err error
		if _, replaced := parts[file.Name]; replaced {
			err = write(file.FileHeader)
		} else {
			err = out.Copy(file)
		}
		if err != nil {
			return err
		}
	}
	for _, name := range slices.Sorted(maps.Keys(parts)) {
		if f.Name(name) != "" {
			continue
		}
		if err := write(zip.FileHeader{Name: name, Modified: f.archive.order[0].Modified}); err != nil {
			return err
		}
	}
	return out.Close()
}
