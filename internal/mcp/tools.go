package mcp

import (
	"bytes"
	"context"
	"encoding/json"

	"github.com/google/jsonschema-go/jsonschema"
	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"chirograph/api"
	"chirograph/internal/render"
	"chirograph/internal/service"
)

// defaultMaxDiffs keeps a result within what an agent's host lets through.
const defaultMaxDiffs = 100

type tool struct {
	name, title, description string
	input, output            *jsonschema.Schema
	// writes says that it makes a file.
	writes bool
	run    func(ctx context.Context, arguments []byte) (answer, error)
}

// answer is a tool's result as JSON, and perhaps the same for people to read, a picture or a file.
type answer struct {
	structured, human, png []byte
	file                   *sdk.ResourceContents
}

func (t tool) definition() *sdk.Tool {
	return &sdk.Tool{
		Name:         t.name,
		Title:        t.title,
		Description:  t.description,
		InputSchema:  t.input,
		OutputSchema: t.output,
		Annotations:  &sdk.ToolAnnotations{ReadOnlyHint: !t.writes, IdempotentHint: !t.writes, DestructiveHint: new(false), OpenWorldHint: new(false)},
	}
}

func (s *Server) tools() []tool {
	report := outputSchema[api.Report]()
	return []tool{{
		name:  "compare_files",
		title: "Compare two contracts",
		description: "Check that the copy of a contract about to be signed says what was agreed. Takes Word, PDF, Markdown and text, in any mix. " +
			"exit_class is the verdict: clean; cosmetic or typographic (the wording is the same); moved (clauses changed places); " +
			"filled (with executed: only blanks were filled, so show the user summary.filled); or substantive. " +
			"Each difference lists its edits: the words that changed, with their clause and page. " +
			"If the candidate has tracked changes, summary.untracked lists what it changed without showing: tell the user those first. " +
			"A side's unverified list holds what can be seen and could not be read or matched, such as a scan, a picture or ink: it may hide a change, and a person must look. " +
			"Never say that a copy is safe to sign while the verdict is substantive or anything is unverified, and always say what summary.accepted or summary.suppressed took out of it. " +
			`A result over 50 KB is shortened, and its warnings say how.`,
		input:  filesSchema(),
		output: report,
		run:    s.compareFiles,
	}, {
		name:  "compare_with_negotiation",
		title: "Compare a contract with its negotiation",
		description: "As compare_files, but the agreed text is taken from a negotiation's state: " +
			"its last round if the negotiation has converged, and otherwise the last round that was agreed.",
		input:  negotiationSchema(),
		output: report,
		run:    s.compareWithNegotiation,
	}, {
		name:  "write_redline",
		title: "Write a redline",
		description: "Compare as compare_files does, and make a file for people. docx is the Word side's own file with tracked changes and no verdict, fit to send; " +
			"pdf is the PDF side's pages, marked; html is one page with the list of changes. It never replaces a file.",
		input:  redlineSchema(),
		output: outputSchema[api.WrittenRedline](),
		writes: true,
		run:    s.writeRedline,
	}, {
		name:        "compare_demo",
		title:       "Compare two sample contracts",
		description: "Compare two bundled contracts, to see what a report looks like. The verdict is always substantive.",
		input:       object(nil),
		output:      report,
		run:         s.compareDemo,
	}, {
		name:  "compare_outputs",
		title: "Compare two JSON outputs",
		description: "Compare the JSON outputs of old and new code, and list each differing value with its path. Numbers compare exactly. " +
			"Give controlOutput, a second run of the old code, and what varies from run to run is excused as noise. " +
			`Where numbers have more than 15 digits, set inputMode to "text", since a client may round them.`,
		input:  outputsSchema(),
		output: outputSchema[api.OutputsReport](),
		run:    s.compareOutputs,
	}, {
		name:  "compare_outputs_batch",
		title: "Summarise a shadow run",
		description: "Compare many pairs of JSON outputs, and list the paths that differ, the commonest first, each with an example. " +
			"Where pairs have a controlOutput, suggestedOptions holds the narrowest options that explain the noise.",
		input:  batchSchema(),
		output: outputSchema[api.BatchSummary](),
		run:    s.compareBatch,
	}, {
		name:        "view_page",
		title:       "Look at a page",
		description: "Get a PNG of a page of a PDF or scanned image, to check an edit or something unverified.",
		input:       viewSchema(),
		output:      outputSchema[api.PageView](),
		run:         s.viewPage,
	}}
}

func (s *Server) compareFiles(ctx context.Context, arguments []byte) (answer, error) {
	request, err := service.DecodeDocuments(ctx, arguments)
	switch {
	case err != nil:
		return answer{}, err
	case request.Negotiation != nil:
		return answer{}, api.Errorf(api.InvalidArgs, "negotiation is not an argument of compare_files; call compare_with_negotiation.")
	}
	return s.compareDocuments(ctx, request)
}

func (s *Server) compareWithNegotiation(ctx context.Context, arguments []byte) (answer, error) {
	request, err := service.DecodeDocuments(ctx, arguments)
	switch {
	case err != nil:
		return answer{}, err
	case request.Negotiation == nil:
		return answer{}, api.Errorf(api.InvalidArgs, "negotiation is missing. To compare two documents, call compare_files.")
	}
	return s.compareDocuments(ctx, request)
}

func (s *Server) compareDemo(ctx context.Context, arguments []byte) (answer, error) {
	if err := service.DecodeArguments(arguments, &struct{}{}); err != nil {
		return answer{}, err
	}
	return s.compareDocuments(ctx, service.Demo())
}

// compareDocuments keeps the result within maxResultBytes, unless the caller has asked for full detail or for so
// many differences. What matters least goes first; the verdict and counts stay whole, and warnings say what went.
func (s *Server) compareDocuments(ctx context.Context, asked api.DocumentsRequest) (a answer, err error) {
	mayListFewer := asked.MaxDifferences == 0
	err = s.service.ReviewDocuments(ctx, asked, render.JSON, func(result *service.Result, request *api.DocumentsRequest) (again bool, err error) {
		report := &result.Report
		if request.Detail != asked.Detail || request.MaxDifferences != asked.MaxDifferences {
			report.Warnings = append(report.Warnings, `to stay under 50 KB, this report has detail "edits"`+howToGetAll)
		}
		renderReport := func() (answer, error) { return s.renderDocuments(ctx, result, asked.IncludeHumanReport) }
		if a, err = renderReport(); err != nil || asked.Detail == api.DetailFull || a.size() <= maxResultBytes {
			return false, err
		}
		if again = askForLess(request, mayListFewer, report, a.size()); !again && mayListFewer {
			a, err = cutToFit(report, renderReport)
		}
		return again, err
	})
	return a, err
}

func (s *Server) renderDocuments(ctx context.Context, result *service.Result, withText bool) (a answer, err error) {
	if a.structured, err = s.service.Render(ctx, result, render.JSON); err == nil && withText {
		a.human, err = s.service.Render(ctx, result, render.Text)
	}
	a.structured = bytes.TrimSpace(a.structured)
	return a, err
}

func (s *Server) writeRedline(ctx context.Context, arguments []byte) (a answer, err error) {
	file, written, err := s.service.WriteRedline(ctx, arguments)
	if err != nil {
		return a, err
	}
	if file != nil {
		a.file = &sdk.ResourceContents{URI: "chirograph:///redline." + written.Format, MIMEType: render.Format(written.Format).ContentType(), Blob: file}
	}
	a.structured, err = json.Marshal(written)
	return a, err
}

func (s *Server) viewPage(ctx context.Context, arguments []byte) (a answer, err error) {
	var view api.PageView
	if a.png, view, err = s.service.ViewPage(ctx, arguments); err == nil {
		a.structured, err = json.Marshal(view)
	}
	return a, err
}

func (s *Server) compareOutputs(ctx context.Context, arguments []byte) (a answer, err error) {
	outputs, err := s.service.DecodeOutputs(ctx, arguments)
	if err == nil {
		a.structured, err = s.service.CompareOutputs(ctx, outputs, defaultMaxDiffs)
	}
	return a, err
}

func (s *Server) compareBatch(ctx context.Context, arguments []byte) (a answer, err error) {
	pairs, options, err := service.DecodeBatch(ctx, arguments)
	if err != nil {
		return a, err
	}
	var summary *api.BatchSummary
	if pairs.Path != "" {
		summary, err = s.service.CompareBatchFile(ctx, pairs.Path, options)
	} else {
		summary, err = s.service.CompareBatch(ctx, bytes.NewReader(pairs.Text), options)
	}
	if err != nil {
		return a, err
	}
	return fitSummary(summary)
}
