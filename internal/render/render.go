// Package render writes a comparison of two documents for people and for other tools.
package render

import (
	"io"
	"strings"
	"time"

	"chirograph/api"
	"chirograph/internal/report"
)

// Format names a rendering.
type Format string

// The renderings.
const (
	JSON  Format = "json"
	Text  Format = "text"
	HTML  Format = "html"
	SARIF Format = "sarif"
	DOCX  Format = "docx"
	PDF   Format = "pdf"
)

// ParseFormat reads a rendering's name. The empty name means JSON.
func ParseFormat(name string) (Format, error) {
	switch format := Format(strings.ToLower(name)); format {
	case "":
		return JSON, nil
	case JSON, Text, HTML, SARIF, DOCX, PDF:
		return format, nil
	default:
		return "", api.Errorf(api.InvalidArgs, "unknown report format %q: use json, text, html, sarif, docx or pdf", name)
	}
}

// ContentType is the rendering's media type.
func (f Format) ContentType() string {
	switch f {
	case Text:
		return "text/plain; charset=utf-8"
	case HTML:
		return "text/html; charset=utf-8"
	case SARIF:
		return "application/sarif+json"
	case DOCX:
		return "application/vnd.openxmlformats-officedocument.wordprocessingml.document"
	case PDF:
		return "application/pdf"
	default:
		return "application/json"
	}
}

// NeedsRedline says whether the comparison must merge both documents into one text.
func (f Format) NeedsRedline() bool { return f == HTML || f == DOCX }

// Options tune a rendering. The zero value suits a reply over the network.
type Options struct {
	// Colour adds terminal colours to Text.
	Colour bool
	// WholeClauses makes Text show both versions of each clause in place of its edits.
	WholeClauses bool
	// Indent spreads JSON over lines, for a terminal.
	Indent bool
	// Version is the program's, for SARIF and a record.
	Version string
	// Time dates a record, and the tracked changes of DOCX. If it is zero they are undated.
	Time time.Time
}

// Write renders a finished comparison.
func Write(w io.Writer, format Format, result *report.Result, options Options) error {
	switch format {
	case Text:
		return writeText(w, &result.Report, options)
	case SARIF:
		return writeIndentedJSON(w, newSARIF(&result.Report, newSARIFPlaces(&result.Script), options.Version))
	case HTML:
		return writeHTML(w, result, options)
	case PDF:
		_, err := w.Write(result.Pages.MarkedPDF)
		return err
	case DOCX:
		return writeDOCX(w, result, options.Time)
	default:
		if options.Indent {
			return writeIndentedJSON(w, &result.Report)
		}
		return newEncoder(w).Encode(&result.Report)
	}
}
