// Package extract tells what format a file has and hands it to that format's reader.
package extract

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"path"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"

	"chirograph/api"
	"chirograph/internal/charset"
	"chirograph/internal/document"
	"chirograph/internal/extract/docx"
	"chirograph/internal/extract/text"
)

// Input is a file to read.
type Input struct {
	Data []byte
	// Name is the file's name or path, if it has one.
	Name string
	// Format is the format that the caller claims, or "" to go by content and then by name.
	Format api.Format
	// Encoding names that of a text without a byte order mark, or is "" for UTF-8.
	Encoding string
}

// Reader reads documents in any supported format.
type Reader struct {
	// PDF reads a PDF. It is supplied from outside because it runs in a process of its own.
	PDF func(context.Context, []byte) (*document.Document, error)
	// Image reads a PNG, JPEG or TIFF file by OCR. Without it they are refused.
	Image func(context.Context, []byte) (*document.Document, error)
}

// Read returns the document and the format that it was read as. Content that plainly is
// another format than its name or the caller says is read as what it is, with a warning.
// Errors are an *api.Error or the context's; neither they nor the warnings name the file.
func (r Reader) Read(ctx context.Context, in Input) (*document.Document, api.Format, error) {
	if err := ctx.Err(); err != nil {
		return nil, "", err
	}
	claimed := in.Format
	if claimed == "" {
		claimed = formatByName(in.Name)
	}
	format, err := sniff(in, claimed)
	if r.Image != nil && IsImage(in.Data) {
		format, err = api.FormatImage, nil
	}
	if err != nil {
		return nil, "", err
	}
	doc, err := r.readAs(ctx, in, format)
	if err != nil {
		return nil, "", err
	}
	if claimed != "" && claimed != format {
		doc.Warnings = append(doc.Warnings, fmt.Sprintf("was given as %s but its content is %s, and was read as that", claimed, format))
	}
	return doc, format, nil
}

func (r Reader) readAs(ctx context.Context, in Input, format api.Format) (*document.Document, error) {
	switch format {
	case api.FormatPDF:
		if r.PDF == nil {
			return nil, api.Errorf(api.InternalError, "no PDF reader is set up")
		}
		return r.PDF(ctx, in.Data)
	case api.FormatImage:
		return r.Image(ctx, in.Data)
	case api.FormatDOCX:
		return docx.Read(ctx, in.Data)
	}
	switch decoded, err := in.text(); {
	case err != nil:
		return nil, err
	case format == api.FormatMarkdown:
		return text.ReadMarkdown(ctx, decoded)
	default:
		return text.ReadPlain(ctx, decoded)
	}
}

const nameEncoding = "save it as UTF-8, or name its encoding, such as windows-1252, macintosh, gb18030 or utf-16le, " +
	"in this side's encoding field (--base-encoding, --candidate-encoding)"

// text returns the input in UTF-8, or says why it is not text.
func (in Input) text() ([]byte, error) {
	decoded, err := charset.Decode(in.Data, in.Encoding)
	// A decoder gives one sign for all that it cannot read, which would make different texts equal.
	if before, _, found := bytes.Cut(decoded, []byte(string(utf8.RuneError))); found && in.Encoding != "" {
		decoded, err = before, encoding.ErrInvalidUTF8
	}
	// Old programs pad a file, or end it with Ctrl-Z.
	content := bytes.TrimRight(decoded, "\x00\x1A")
	switch {
	case isBinary(content) || err != nil && isBinary(in.Data) || len(content) == 0 && len(decoded) > 1:
		return nil, api.Errorf(api.InputMalformed, "the file is binary data of an unknown kind; %s. If it is text, %s", sendSupported, nameEncoding)
	case err != nil:
		line := 1 + max(bytes.Count(decoded, []byte("\n")), bytes.Count(decoded, []byte("\r")))
		return nil, api.Errorf(api.InputMalformed, "line %d of the file is not valid %s; %s", line, cmp.Or(in.Encoding, "UTF-8"), nameEncoding)
	}
	return content, nil
}

// HasPages reports whether a file is a PDF or an image, whose pages can be drawn.
func HasPages(in Input) bool {
	return IsImage(in.Data) || isPDF(in.Data, in.Data[:min(len(in.Data), headSize)], cmp.Or(in.Format, formatByName(in.Name)))
}

func formatByName(name string) api.Format {
	switch strings.ToLower(path.Ext(name)) {
	case ".docx", ".docm", ".dotx", ".dotm":
		return api.FormatDOCX
	case ".pdf":
		return api.FormatPDF
	case ".md", ".markdown", ".mdown", ".mkd":
		return api.FormatMarkdown
	case ".txt", ".text":
		return api.FormatText
	}
	return ""
}
