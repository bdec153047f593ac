package cli

import (
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"chirograph/api"
	"chirograph/internal/redline"
	"chirograph/internal/render"
	"chirograph/internal/service"
)

type compareFlags struct {
	negotiation                             string
	baseEncoding, candidateEncoding         string
	demo                                    bool
	requireSignoffs, strict, strictCosmetic bool
	ocr                                     bool
	ocrLanguages                            []string
	executed                                bool
	only, ignore, accept, acceptFiles       []string

	format, output, detail string
	author                 string
	json, sarif            bool
	wholeClauses           bool
	maxDifferences         int

	why, check, silent  bool
	completion, catalog string
}

func (f *compareFlags) register(command *cobra.Command) {
	flags := command.Flags()
	flags.SortFlags = false
	flags.StringVar(&f.negotiation, "from-negotiation", "", "take the base from the agreed round of the negotiation in `FILE`")
	flags.BoolVar(&f.requireSignoffs, "require-signoffs", false, "refuse a negotiation that both parties have not signed off")
	flags.StringVar(&f.baseEncoding, "base-encoding", "", "read a base that is text but not UTF-8 in this `ENCODING`, such as windows-1252")
	flags.StringVar(&f.candidateEncoding, "candidate-encoding", "", "read such a candidate in this `ENCODING`")
	flags.BoolVar(&f.ocr, "ocr", false, "read scanned pages, and PNG, JPEG and TIFF files, with Tesseract")
	flags.StringArrayVar(&f.ocrLanguages, "ocr-languages", nil, "read scans in these comma-separated `LANGUAGES`, such as deu,eng; the default is eng")
	flags.BoolVar(&f.demo, "demo", false, "compare two bundled contracts")
	flags.BoolVar(&f.strict, "strict", false, "count typographic differences as substantive")
	flags.BoolVar(&f.strictCosmetic, "strict-cosmetic", false, "count cosmetic differences as substantive")
	flags.StringArrayVar(&f.only, "only-clauses", nil, "count only clauses whose title holds one of these comma-separated `WORDS`")
	flags.StringArrayVar(&f.ignore, "ignore-clauses", nil, "leave out clauses whose title holds one of these comma-separated `WORDS`")
	flags.StringArrayVar(&f.accept, "accept", nil, "take the edits, fills and unverified things with these comma-separated `IDS` out of the verdict")
	flags.StringArrayVar(&f.acceptFiles, "accept-file", nil, "accept the ids in `FILE`: one a line, and # starts a comment")
	flags.StringVar(&f.format, "format", "", "write the report in this `FORMAT`: text, json, html, sarif, docx or pdf")
	flags.BoolVar(&f.executed, "executed", false, "the candidate has been signed: list what stands on the base's blanks as fills")
	flags.BoolVar(&f.json, "json", false, "the same as --format json")
	flags.BoolVar(&f.sarif, "sarif", false, "the same as --format sarif")
	flags.StringVarP(&f.output, "output", "o", "", "write the report to `FILE`; an ending such as .json or .docx picks that format")
	flags.StringVar(&f.author, "author", "", "put this `NAME` to the tracked changes of a Word redline; the default is "+redline.DefaultAuthor)
	flags.BoolVar(&f.wholeClauses, "no-intra-diff", false, "show both versions of each clause in place of its edits")
	flags.StringVar(&f.detail, "detail", "full", "quote clauses at this `LEVEL`: full, or edits for the changed sentences alone")
	flags.IntVar(&f.maxDifferences, "max-differences", 0, "list only the `N` gravest differences")
	flags.BoolVar(&f.why, "why", false, "say on standard error how the verdict was reached")
	flags.BoolVar(&f.check, "check", false, "write nothing; the exit code is the answer")
	flags.BoolVarP(&f.silent, "silent", "q", false, "write nothing on standard error")
	flags.StringVar(&f.completion, "completion", "", "print the completion script for a `SHELL`: bash or zsh")
	flags.StringVar(&f.catalog, "catalog", "", "describe the flags and exit codes in this `FORMAT`: json")
	flags.BoolP("version", "V", false, "print the version")
}

func (f *compareFlags) isQuiet() bool { return f.silent || f.check }

func (f *compareFlags) writesFile() bool { return f.output != "" && f.output != "-" && !f.check }

// rendering picks the format that the flags ask for.
func (f *compareFlags) rendering(stdout io.Writer) (render.Format, error) {
	var asked []render.Format
	if f.format != "" {
		format, err := render.ParseFormat(f.format)
		if err != nil {
			return "", err
		}
		asked = append(asked, format)
	}
	if f.json {
		asked = append(asked, render.JSON)
	}
	if f.sarif {
		asked = append(asked, render.SARIF)
	}
	ending := strings.ToLower(strings.TrimPrefix(filepath.Ext(f.output), "."))
	if ending == "htm" {
		ending = "html"
	}
	if byName, err := render.ParseFormat(ending); len(asked) == 0 && ending != "" && err == nil {
		asked = append(asked, byName)
	}

	switch asked = slices.Compact(asked); {
	case len(asked) > 1:
		return "", fmt.Errorf("the flags ask for both %s and %s; choose one format", asked[0], asked[1])
	case f.check:
		return render.Text, nil
	case len(asked) == 0:
		return render.Text, nil
	case asked[0] == render.DOCX && !f.writesFile() && isTerminal(stdout):
		return "", errors.New("a Word file cannot be shown in a terminal; add -o redline.docx")
	case asked[0] == render.PDF && !f.writesFile() && isTerminal(stdout):
		return "", errors.New("a PDF cannot be shown in a terminal; add -o redline.pdf")
	}
	return asked[0], nil
}

func (f *compareFlags) request(args []string) (api.DocumentsRequest, error) {
	request, err := f.sides(args)
	if err != nil {
		return request, err
	}
	if f.requireSignoffs && request.Negotiation == nil {
		return request, errors.New("--require-signoffs needs --from-negotiation")
	}
	if f.maxDifferences < 0 {
		return request, errors.New("--max-differences cannot be negative")
	}
	request.RequireSignoffs, request.Strict, request.StrictCosmetic = f.requireSignoffs, f.strict, f.strictCosmetic
	request.OnlyClauses, request.IgnoreClauses = splitPatterns(f.only), splitPatterns(f.ignore)
	request.OCR, request.OCRLanguages = f.ocr, f.ocrLanguages
	request.Detail, request.MaxDifferences, request.Author = api.Detail(f.detail), f.maxDifferences, f.author
	request.Executed = f.executed
	request.Accept, err = acceptedIDs(f.accept, f.acceptFiles)
	return request, err
}

func (f *compareFlags) sides(args []string) (api.DocumentsRequest, error) {
	var request api.DocumentsRequest
	paths := args
	if f.negotiation != "" {
		paths = append([]string{f.negotiation}, args...)
	}
	switch {
	case f.demo && len(paths) == 0:
		return service.Demo(), nil
	case f.demo:
		return request, errors.New("--demo compares its own two contracts; give it no file")
	case len(paths) < 2 && f.negotiation != "":
		return request, errors.New("with --from-negotiation, compare takes one file or more, the candidates; got none")
	case len(paths) < 2:
		return request, fmt.Errorf("compare takes two files, the base and the candidate; got %d. Try --demo or --help", len(args))
	case slices.Contains(paths, ""):
		return request, errors.New("a file's name is empty")
	case paths[0] == "-" && paths[1] == "-":
		return request, errors.New("only one of the two files can be standard input")
	case f.negotiation != "":
		request.Negotiation = &api.Negotiation{Path: paths[0]}
	default:
		request.Base = &api.Source{Path: paths[0], Encoding: f.baseEncoding}
	}
	request.Candidate = &api.Source{Path: paths[1], Encoding: f.candidateEncoding}
	return request, nil
}

func splitPatterns(lists []string) []string {
	var patterns []string
	for pattern := range strings.SplitSeq(strings.Join(lists, ","), ",") {
		if pattern = strings.TrimSpace(pattern); pattern != "" {
			patterns = append(patterns, pattern)
		}
	}
	return patterns
}
