package service

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"slices"
	"strings"
	"time"

	"golang.org/x/sync/errgroup"

	"chirograph/api"
	"chirograph/internal/document"
	"chirograph/internal/extract"
	"chirograph/internal/extract/ocr"
	"chirograph/internal/memory"
	"chirograph/internal/render"
	"chirograph/internal/report"
)

// side is one of the two documents on its way from a request into the report.
type side struct {
	// role is what errors call it: "base", "negotiation" or "candidate".
	role string
	path string
	// given is how a failure describes it.
	given      api.FailedInput
	input      extract.Input
	resolution string
	// scans is set if it is to be read with OCR.
	scans *scanReader

	document *document.Document
	format   api.Format
	digest   string
	// cost is that of comparing it, worked out while the other side is read.
	cost memory.Estimate
}

// Result is a finished comparison of two documents.
type Result = report.Result

// CompareDocuments compares two documents, and returns all that the given rendering needs.
func (s *Service) CompareDocuments(ctx context.Context, request api.DocumentsRequest, rendering render.Format) (result *Result, err error) {
	err = s.ReviewDocuments(ctx, request, rendering, func(first *Result, _ *api.DocumentsRequest) (bool, error) {
		result = first
		return false, nil
	})
	return result, err
}

// Review is shown a result. It may change the request's options, and ask for the same documents to be compared again.
type Review func(*Result, *api.DocumentsRequest) (again bool, err error)

// ReviewDocuments reads two documents once, and compares them until review is content.
func (s *Service) ReviewDocuments(ctx context.Context, request api.DocumentsRequest, rendering render.Format, review Review) error {
	if err := validate(request); err != nil {
		return err
	}
	s.ballast()
	ctx, cancel := s.bounded(ctx)
	defer cancel()
	base, candidate, err := s.readDocuments(ctx, request, rendering)
	for err == nil {
		result, held, err := compareSides(ctx, base, candidate, request, rendering)
		if err == nil {
			result.Request = request
			result.Pages, err = s.showPages(ctx, result, [2]*side{base, candidate}, rendering)
		}
		if err != nil {
			return explain(ctx, err)
		}
		if again, err := review(result, &request); !again || err != nil {
			return explain(ctx, err)
		}
		memory.From(ctx).Shrink(held)
	}
	return explain(ctx, err)
}

func (s *Service) readDocuments(ctx context.Context, request api.DocumentsRequest, rendering render.Format) (base, candidate *side, err error) {
	if base, candidate, err = s.loadSides(ctx, request); err != nil {
		return nil, nil, err
	}
	if rendering == render.PDF && !base.isPDF() && !candidate.isPDF() {
		return nil, nil, api.Errorf(api.InvalidArgs, "The pdf format marks a PDF's own pages, and neither document is a PDF. Ask for html or docx.")
	}
	if request.OCR {
		tesseract, err := ocr.Find(ctx, request.OCRLanguages)
		if err != nil {
			return nil, nil, err
		}
		base.scans, candidate.scans = &scanReader{service: s, tesseract: tesseract}, &scanReader{service: s, tesseract: tesseract}
	}
	if err = s.readSides(ctx, base, candidate); err == nil {
		err = proofread(ctx, base, candidate)
	}
	if err == nil && !hasText(base.document) && !hasText(candidate.document) {
		err = api.Errorf(api.InputMalformed, "Neither document holds any text, so there is nothing to compare.")
	}
	return base, candidate, err
}

// compareSides also returns how many bytes the lease was charged for the result.
func compareSides(ctx context.Context, base, candidate *side, request api.DocumentsRequest, rendering render.Format) (result *Result, held int64, err error) {
	inOwnFile := rendering == render.DOCX && (base.document.File != nil || candidate.document.File != nil)
	cost := base.cost.Plus(candidate.cost).Plus(rereadingCost(base.document, candidate.document, inOwnFile))
	step, err := memory.From(ctx).Begin(ctx, cost)
	if err != nil {
		return nil, 0, err
	}
	// The result takes less than the work did, and its rendering needs room too.
	held = step.Size() / 2
	defer step.End(held)
	changes, err := compareCopy(ctx, base.document, candidate.document, request.Executed, rendering.NeedsRedline() && !inOwnFile)
	if err != nil {
		return nil, held, err
	}
	changes, rejected, err := withTurn(ctx, changes, base.document, candidate.document, request.Executed)
	if err != nil {
		return nil, held, err
	}
	result = report.New(changes.Accept(request.Accept).Filter(request.OnlyClauses, request.IgnoreClauses), report.Options{
		Strict: request.Strict, StrictCosmetic: request.StrictCosmetic,
		EditsOnly: request.Detail == api.DetailEdits, MaxDifferences: request.MaxDifferences,
	})
	base.describe(&result.Report.Base)
	candidate.describe(&result.Report.Candidate)
	result.Report.Warnings = slices.Insert(result.Report.Warnings, 0, slices.Concat(base.warnings(), candidate.warnings())...)
	if result.Script.Flows = nil; inOwnFile {
		result.Word, err = wordRedline(ctx, changes, rejected, base.document, candidate.document, request)
	}
	return result, held, err
}

func (s *Service) loadSides(ctx context.Context, request api.DocumentsRequest) (base, candidate *side, err error) {
	if request.Negotiation != nil {
		base, err = s.loadNegotiation(ctx, request.Negotiation, request.RequireSignoffs)
	} else {
		base, err = s.loadSource(ctx, "base", request.Base)
	}
	if err != nil {
		return nil, nil, err
	}
	candidate, err = s.loadSource(ctx, "candidate", request.Candidate)
	return base, candidate, err
}

func (s *Service) loadSource(ctx context.Context, role string, source *api.Source) (*side, error) {
	input := extract.Input{Data: source.Content, Name: cmp.Or(source.Path, source.Name), Format: formatNames[source.Format], Encoding: source.Encoding}
	switch {
	case source.Text != nil:
		input.Data, input.Format = source.Text, cmp.Or(input.Format, api.FormatText)
	case source.Path != "":
		var err error
		if input.Data, err = s.readFile(ctx, source.Path); err != nil {
			return nil, about(role, err)
		}
	}
	given := api.FailedInput{Side: role, Path: source.Path, Format: source.Format}
	return &side{role: role, path: cmp.Or(input.Name, "<inline:"+role+">"), given: given, input: input}, nil
}

func (s *Service) loadNegotiation(ctx context.Context, source *api.Negotiation, requireSignoffs bool) (*side, error) {
	const role = "negotiation"
	state, given := source.JSON, api.FailedInput{Side: role, Source: "content_json"}
	if source.Path != "" {
		given = api.FailedInput{Side: role, Path: source.Path}
		var err error
		if state, err = s.readFile(ctx, source.Path); err != nil {
			return nil, about(role, err)
		}
	}
	if err := memory.From(ctx).Grow(ctx, decodingCost*int64(len(state))); err != nil {
		return nil, err
	}
	text, resolution, err := agreedText(state, requireSignoffs)
	if err != nil {
		return nil, aboutInput(given, err)
	}
	return &side{
		given:      given,
		role:       role,
		path:       cmp.Or(source.Path, source.Name, "<inline:negotiation>"),
		input:      extract.Input{Data: text, Format: api.FormatMarkdown},
		resolution: resolution,
	}, nil
}

// readSides reads both documents, at once if there is room for both.
func (s *Service) readSides(ctx context.Context, base, candidate *side) error {
	// Only the base's failure stops the other side, so that two bad files always give the same error.
	group, candidateCtx := errgroup.WithContext(ctx)
	group.Go(func() error { return base.read(ctx, s.reader) })
	candidateErr := candidate.read(candidateCtx, s.reader)
	return cmp.Or(group.Wait(), candidateErr)
}

func (s *side) read(ctx context.Context, reader extract.Reader) (err error) {
	defer recoverInto(&err)
	if s.scans != nil {
		reader = s.scans.reader()
	}
	step, err := memory.From(ctx).Begin(ctx, readingCost(s.input.Data))
	if err != nil {
		return aboutInput(s.given, err)
	}
	var held int64
	defer func() { step.End(held) }()
	if s.document, s.format, err = reader.Read(ctx, s.input); err != nil {
		return aboutInput(s.given, err)
	}
	held, s.cost = holdingCost(s.document), comparingCost(s.document)
	digest := sha256.Sum256(s.input.Data)
	s.digest = hex.EncodeToString(digest[:])
	return nil
}

func hasText(doc *document.Document) bool {
	return slices.ContainsFunc(doc.Lines, func(line document.Line) bool { return strings.TrimSpace(line.Text) != "" })
}

func (s *side) describe(report *api.Side) {
	report.Path, report.Format, report.Lossiness, report.SHA256 = s.path, s.format, "none", s.digest
	if s.format == api.FormatPDF || s.format == api.FormatImage {
		report.Lossiness = "extracted"
	}
	if s.format == api.FormatPDF {
		report.Signatures = signaturesOf(s.document)
	}
	if s.resolution != "" {
		report.Format, report.NegotiationResolution = api.FormatNegotiation, s.resolution
	}
}

func (s *side) warnings() []string {
	if s.format != api.FormatPDF {
		return nil
	}
	return []string{s.role + api.InferredLayout}
}

// Render returns a rendering of a comparison. It is valid until the request's lease is released.
func (s *Service) Render(ctx context.Context, result *report.Result, format render.Format) ([]byte, error) {
	buffer := memory.NewBuffer(ctx)
	err := render.Write(buffer, format, result, render.Options{Version: s.config.Version, Time: time.Now()})
	return buffer.Bytes(), err
}
