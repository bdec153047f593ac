// Package text reads Markdown and plain text.
package text

import (
	"context"
	"strings"

	"chirograph/api"
	"chirograph/internal/charset"
	"chirograph/internal/document"
)

// ReadMarkdown reads a Markdown file.
func ReadMarkdown(ctx context.Context, data []byte) (*document.Document, error) {
	return ReadPlain(ctx, data)
}

// ReadPlain reads a text file.
func ReadPlain(_ context.Context, data []byte) (*document.Document, error) {
	data, err := charset.UTF8(data)
	if err != nil {
		return nil, api.Errorf(api.InputMalformed, "%v", err)
	}
	doc := &document.Document{Source: strings.ReplaceAll(string(data), "\r\n", "\n"), Traits: document.Traits{Typed: true}}
	start, open := 0, false
	for raw := range strings.Lines(doc.Source) {
		line := document.Line{Text: strings.TrimSpace(raw), Continues: open, SourceStart: start, SourceEnd: start + len(strings.TrimSuffix(raw, "\n"))}
		if title, ok := strings.CutPrefix(line.Text, "## "); ok {
			line.Text, line.Heading, line.Continues = title, 2, false
		}
		if line.Text != "" {
			doc.Lines = append(doc.Lines, line)
		}
		start, open = start+len(raw), line.Text != "" && line.Heading == 0
	}
	return doc, nil
}
