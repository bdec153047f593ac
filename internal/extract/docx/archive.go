package docx

import (
	"bytes"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"io"
	"net/url"
	"path"
	"regexp"
	"strings"
	"unicode/utf8"

	"github.com/klauspost/compress/zip"
	"golang.org/x/text/encoding/htmlindex"

	"chirograph/api"
	"chirograph/internal/charset"
	"chirograph/internal/extract/docx/xmltree"
)

const (
	maxUnpacked = 256 << 20
	// maxDeflateRatio is the most that a byte can inflate to; a part that claims more is lying.
	maxDeflateRatio = 1032
)

// archive is the ZIP container of a Word file.
type archive struct {
	files map[string]*zip.File
	// order lists the files as they are stored, each once.
	order []*zip.File
	size  uint64
	// unpacked counts a part each time that it is read.
	unpacked uint64
	kept     map[string]storedFile
}

// storedFile is a part that is not XML, such as a picture.
type storedFile struct {
	data   []byte
	digest string
}

// part is an XML file in the archive.
type part struct {
	// name is as the archive spells it.
	name string
	root node
	// preservesSpace says that the root keeps the white space of all text beneath it.
	preservesSpace bool
	// relationships are in the file's order, and byID indexes them.
	relationships []relationship
	byID          map[string]relationship
	// backdrops is worked out on first need.
	backdrops *backdrops
}

type relationship struct {
	// kind is the last segment of the type, which Strict and Transitional files share.
	kind string
	// target is a part's name or, if external, a URL.
	target   string
	external bool
}

func malformed(format string, args ...any) error {
	return api.Errorf(api.InputMalformed, "the Word file is damaged: "+format+"; get a fresh copy, or open it in Word and save it again", args...)
}

func openArchive(data []byte) (*archive, error) {
	container, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if container == nil || err != nil && !errors.Is(err, zip.ErrInsecurePath) {
		return nil, malformed("it is truncated, or its ZIP directory is broken")
	}
	a := &archive{files: make(map[string]*zip.File, len(container.File)), size: uint64(len(data)), kept: map[string]storedFile{}}
	for _, file := range container.File {
		name := partKey(file.Name)
		// Programs disagree on which of the two counts, so we might read one and a signer the other.
		if other := a.files[name]; other != nil && other.CRC32 != file.CRC32 {
			return nil, malformed("it holds two different parts named %q", name)
		}
		if !a.has(name) {
			a.files[name], a.order = file, append(a.order, file)
		}
	}
	return a, nil
}

func partKey(name string) string {
	if decoded, err := url.PathUnescape(name); err == nil {
		name = decoded
	}
	return strings.ToLower(strings.TrimPrefix(strings.ReplaceAll(name, `\`, "/"), "/"))
}

func (a *archive) has(name string) bool { return a.files[name] != nil }

// charge counts bytes against the limit on unpacked size.
func (a *archive) charge(size uint64) error {
	if size > maxUnpacked || a.unpacked+size > maxUnpacked {
		return api.Errorf(api.LimitExceeded, "the Word file unpacks to more than the limit of %d MiB", maxUnpacked>>20)
	}
	a.unpacked += size
	return nil
}

// unpack writes a part to w. The ZIP reader refuses one that is longer than it declares.
func (a *archive) unpack(ctx context.Context, name string, w io.Writer) error {
	file := a.files[name]
	if file == nil {
		return malformed("its part %q is missing", name)
	}
	if file.Flags&1 != 0 {
		return api.Errorf(api.InputMalformed, "the file is a password-protected ZIP archive; send the document without the password")
	}
	if err := a.charge(file.UncompressedSize64); err != nil {
		return err
	}
	if builder, ok := w.(interface{ Grow(int) }); ok {
		builder.Grow(int(min(file.UncompressedSize64, a.size*maxDeflateRatio)))
	}
	content, err := file.Open()
	if err == nil {
		buffer := make([]byte, min(file.UncompressedSize64+1, 32<<10))
		_, err = io.CopyBuffer(w, cancellable{ctx, content}, buffer)
		err = errors.Join(err, content.Close())
	}
	if err != nil && ctx.Err() == nil {
		return malformed("its part %q cannot be unpacked (%v)", name, err)
	}
	return ctx.Err()
}

type cancellable struct {
	ctx    context.Context
	source io.Reader
}

func (c cancellable) Read(p []byte) (int, error) {
	if err := c.ctx.Err(); err != nil {
		return 0, err
	}
	return c.source.Read(p)
}

func (a *archive) stored(ctx context.Context, name string) (storedFile, error) {
	if a.kept[name].digest == "" {
		var content bytes.Buffer
		if err := a.unpack(ctx, name, &content); err != nil {
			return storedFile{}, err
		}
		sum := sha256.Sum256(content.Bytes())
		a.kept[name] = storedFile{content.Bytes(), hex.EncodeToString(sum[:])}
	}
	return a.kept[name], nil
}

func (a *archive) parse(ctx context.Context, name string) (node, error) {
	var content strings.Builder
	if err := a.unpack(ctx, name, &content); err != nil {
		return node{}, err
	}
	source, ok := decodeXML(content.String())
	if !ok {
		return node{}, malformed("its part %q is not in the encoding that it declares", name)
	}
	root, err := xmltree.Parse(ctx, source, spaces)
	switch {
	case err == nil || ctx.Err() != nil:
		return root, ctx.Err()
	case errors.Is(err, xmltree.ErrTooDeep):
		return root, api.Errorf(api.LimitExceeded, "the Word file is nested deeper than the limit of %d levels", xmltree.MaxDepth)
	case errors.Is(err, xmltree.ErrTooLarge):
		return root, api.Errorf(api.LimitExceeded, "a part of the Word file has more than the limit of %d XML nodes", xmltree.MaxNodes)
	}
	return root, malformed("its part %q is not well-formed XML, as %v", name, err)
}

var declaredEncoding = regexp.MustCompile(`^<\?xml[^>]{1,40}encoding\s*=\s*["']([\w-]+)`)

func decodeXML(source string) (string, bool) {
	// UTF-8 keeps its byte order mark, so that offsets are those of the part as stored.
	if !strings.HasPrefix(strings.TrimPrefix(source, "\uFEFF"), "<") || strings.HasPrefix(source, "<\x00") {
		decoded, err := charset.UTF8([]byte(source))
		return string(decoded), err == nil && utf8.Valid(decoded)
	}
	if utf8.ValidString(source) {
		return source, true
	}
	declared := declaredEncoding.FindStringSubmatch(source)
	if declared == nil {
		return "", false
	}
	encoding, err := htmlindex.Get(declared[1])
	if err != nil {
		return "", false
	}
	decoded, err := encoding.NewDecoder().String(source)
	return decoded, err == nil && !strings.ContainsRune(decoded, utf8.RuneError)
}

// load reads a part with its relationships. The name "" gives those of the package.
func (a *archive) load(ctx context.Context, name string) (*part, error) {
	p := &part{byID: map[string]relationship{}}
	folder, file := path.Split(name)
	if listName := folder + "_rels/" + file + ".rels"; a.has(listName) {
		list, err := a.parse(ctx, listName)
		if err != nil {
			return nil, err
		}
		for n := range list.Children() {
			if n.Name() == "Relationship" {
				rel := newRelationship(n, folder)
				p.relationships = append(p.relationships, rel)
				p.byID[n.Attr("Id")] = rel
			}
		}
	}
	if name == "" {
		return p, nil
	}
	var err error
	if p.root, err = a.parse(ctx, name); err != nil {
		return nil, err
	}
	p.name, p.preservesSpace = a.files[name].Name, p.root.PreservesSpace()
	return p, nil
}

func newRelationship(n node, folder string) relationship {
	rel := relationship{kind: path.Base(n.Attr("Type")), target: n.Attr("Target"), external: n.Attr("TargetMode") == "External"}
	if rel.external || rel.kind == "hyperlink" {
		return rel
	}
	if strings.HasPrefix(rel.target, "/") || strings.HasPrefix(rel.target, `\`) {
		folder = ""
	}
	rel.target = path.Join("/", folder, partKey(rel.target))[1:]
	return rel
}

// related returns the name of the first part of a kind that this one refers to, or "".
func (p *part) related(kind string) string {
	for _, rel := range p.relationships {
		if rel.kind == kind && !rel.external {
			return rel.target
		}
	}
	return ""
}

// target follows the relationship that an attribute of n names.
func (p *part) target(n node, attr string) relationship {
	id := n.AttrIn(spaceRelationships, attr)
	if id == "" {
		return relationship{}
	}
	return p.byID[id]
}
