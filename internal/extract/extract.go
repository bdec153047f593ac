// Package extract tells what format a file has and hands it to that format's reader.
package extract

import (
	"context"
	"fmt"
	"path"
	"strings"

	"chirograph/api"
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
}

// Reader reads documents in any supported format.
type Reader struct {
	// PDF reads a PDF. It is supplied from outside because it runs in a process of its own.
	PDF func(context.Context, []byte) (*document.Document, error)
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
	format, err := sniff(in.Data, claimed)
	if err != nil {
		return nil, "", err
	}
	doc, err := r.readAs(ctx, in.Data, format)
	if err != nil {
		return nil, "", err
	}
	if claimed != "" && claimed != format {
		doc.Warnings = append(doc.Warnings, fmt.Sprintf("was given as %s but its content is %s, and was read as that", claimed, format))
	}
	return doc, format, nil
}

func (r Reader) readAs(ctx context.Context, data []byte, format api.Format) (*document.Document, error) {
	switch format {
	case api.FormatPDF:
		if r.PDF == nil {
			return nil, api.Errorf(api.InternalError, "no PDF reader is set up")
		}
		return r.PDF(ctx, data)
	case api.FormatDOCX:
		return docx.Read(ctx, data)
	case api.FormatMarkdown:
		return text.ReadMarkdown(ctx, data)
	default:
		return text.ReadPlain(ctx, data)
	}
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
