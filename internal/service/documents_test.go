package service

import (
	"context"
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"chirograph/api"
	"chirograph/examples/contracts"
	"chirograph/internal/document"
)

var anyPDF = &api.Source{Content: []byte("%PDF-1.7\n")}

func TestTheReportDescribesEachSide(t *testing.T) {
	s := newService(t)
	got, err := reportOn(t, s, api.DocumentsRequest{
		Base:      &api.Source{Content: contracts.Agreed},
		Candidate: &api.Source{Content: contracts.Final, Name: "final.pdf"},
	})
	if err != nil {
		t.Fatal(err)
	}
	describe := func(side api.Side) string {
		return strings.Join([]string{side.Path, string(side.Format), side.Lossiness, side.SHA256}, " ")
	}
	want := []string{
		fmt.Sprintf("<inline:base> docx none %x", sha256.Sum256(contracts.Agreed)),
		fmt.Sprintf("final.pdf pdf extracted %x", sha256.Sum256(contracts.Final)),
	}
	if diff := cmp.Diff(want, []string{describe(got.Base), describe(got.Candidate)}); diff != "" {
		t.Error(diff)
	}
	if all := strings.Join(got.Warnings, "\n"); !strings.HasPrefix(all, "candidate was extracted from PDF") || strings.Contains(all, "base was extracted") {
		t.Errorf("warnings: %q", got.Warnings)
	}
	if s.ReservedBytes() != 0 {
		t.Errorf("%d bytes are still reserved", s.ReservedBytes())
	}
}

func TestInlineTextIsPlainUnlessToldOtherwise(t *testing.T) {
	got, err := reportOn(t, newService(t), api.DocumentsRequest{Base: &api.Source{Text: api.Text(agreed)}, Candidate: markdown(agreed)})
	if err != nil || got.Base.Format != api.FormatText || got.Candidate.Format != api.FormatMarkdown || got.Warnings == nil {
		t.Errorf("got %+v, error %v", got, err)
	}
}

func TestTheDemoIsSubstantive(t *testing.T) {
	got, err := reportOn(t, newService(t), Demo())
	if err != nil || got.ExitClass != api.Substantive || got.Base.Path != "<demo:base>" || got.Candidate.Path != "<demo:candidate>" {
		t.Errorf("got %+v, error %v", got, err)
	}
}

func TestOneEmptySideIsAVerdictAndTwoAreAnError(t *testing.T) {
	s := newService(t)
	got, err := reportOn(t, s, api.DocumentsRequest{Base: markdown(agreed), Candidate: markdown("")})
	if err != nil || got.ExitClass != api.Substantive {
		t.Errorf("got %s, error %v", got.ExitClass, err)
	}
	_, err = reportOn(t, s, api.DocumentsRequest{Base: markdown(" \n\u00a0"), Candidate: markdown("")})
	wantFailure(t, err, api.InputMalformed, "Neither document")
}

func TestAFailureNamesItsSide(t *testing.T) {
	s, broken := newService(t), &api.Source{Content: contracts.Agreed[:500]}
	_, err := reportOn(t, s, api.DocumentsRequest{Base: markdown(agreed), Candidate: broken})
	wantFailure(t, err, api.InputMalformed, "candidate: ")
	_, err = reportOn(t, s, api.DocumentsRequest{Base: broken, Candidate: broken})
	wantFailure(t, err, api.InputMalformed, "base: ")
}

func TestBothSidesAreReadAtOnce(t *testing.T) {
	s := newService(t)
	var both sync.WaitGroup
	both.Add(2)
	s.reader.PDF = func(context.Context, []byte) (*document.Document, error) {
		both.Done()
		both.Wait()
		return &document.Document{Lines: []document.Line{{Text: "Agreed."}}}, nil
	}
	if got, err := reportOn(t, s, api.DocumentsRequest{Base: anyPDF, Candidate: anyPDF}); err != nil || !got.OK {
		t.Errorf("got %s, error %v", got.ExitClass, err)
	}
}

func TestTheTimeoutStopsTheWork(t *testing.T) {
	s := newService(t, func(c *Config) { c.RequestTimeout = 20 * time.Millisecond })
	s.reader.PDF = func(ctx context.Context, _ []byte) (*document.Document, error) {
		<-ctx.Done()
		return nil, ctx.Err()
	}
	_, err := reportOn(t, s, api.DocumentsRequest{Base: markdown(agreed), Candidate: anyPDF})
	wantFailure(t, err, api.Timeout, "REQUEST_TIMEOUT")
}

func TestAReadersPanicIsAnInternalError(t *testing.T) {
	s := newService(t)
	s.reader.PDF = func(context.Context, []byte) (*document.Document, error) { panic("lost") }
	_, err := reportOn(t, s, api.DocumentsRequest{Base: anyPDF, Candidate: markdown(agreed)})
	wantFailure(t, Failure(err), api.InternalError, "lost")
}

func TestBadArguments(t *testing.T) {
	s := newService(t)
	for arguments, want := range map[string]string{
		`{"base":OK}`:                       "candidate is missing",
		`{"candidate":OK}`:                  "base is missing",
		`{"base":7,"candidate":OK}`:         "base must be an object, not a number",
		`{"base":{},"candidate":OK}`:        "base needs exactly one of",
		`{"base":{"text":"x"}}`:             "base.text is not an argument",
		`{"base":{"content_base64":"!!!"}}`: "base.content_base64 is not valid base64",

		`{"base":OK,"candidate":{"path":"a","content_text":""}}`:      "candidate needs exactly one of",
		`{"base":{"content_text":"x","format":"rtf"},"candidate":OK}`: `base.format must be docx, pdf, md or txt, not "rtf"`,
		`{"base":OK,"candidate":OK,"stict":true}`:                     "stict is not an argument",
		`{"base":OK,"candidate":OK,"only_clauses":"term"}`:            "only_clauses must be an array",
		`{"base":OK,"candidate":OK,"detail":"brief"}`:                 "detail must be",
		`{"base":OK,"candidate":OK,"require_signoffs":true}`:          "require_signoffs needs a negotiation",
		`{"base":OK,"candidate":OK,"negotiation":{"path":"a"}}`:       "Give only one",
		`{"negotiation":{},"candidate":OK}`:                           "negotiation needs exactly one of",
	} {
		request, err := DecodeDocuments(t.Context(), []byte(strings.ReplaceAll(arguments, "OK", `{"content_text":"x"}`)))
		if err == nil {
			_, err = reportOn(t, s, request)
		}
		wantFailure(t, err, api.InvalidArgs, want)
	}
}

func BenchmarkBallast(b *testing.B) {
	long := markdown(strings.Repeat(string(demoBase), 300))
	request := api.DocumentsRequest{Base: long, Candidate: long}
	for _, name := range []string{"without", "with"} {
		b.Run(name, func(b *testing.B) {
			s := newService(b)
			if name == "without" {
				s.ballast = func() []byte { return nil }
			}
			for b.Loop() {
				if _, err := reportOn(b, s, request); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}

// BenchmarkLongPairs is for profiles of the pairs that ./bench times. A PDF's own reading is in a worker, and so in no profile.
func BenchmarkLongPairs(b *testing.B) {
	for _, pair := range [][2]string{{"md", "md"}, {"docx", "docx"}, {"docx", "pdf"}, {"pdf", "pdf"}} {
		b.Run(pair[0]+"-"+pair[1], func(b *testing.B) {
			read := func(name string) *api.Source {
				content, err := os.ReadFile(filepath.Join("..", "..", "bench", "testdata", name))
				if err != nil {
					b.Fatal(err)
				}
				return &api.Source{Name: name, Content: content}
			}
			s, request := newService(b), api.DocumentsRequest{Base: read("agreed." + pair[0]), Candidate: read("five-edits." + pair[1])}
			b.ReportAllocs()
			for b.Loop() {
				if _, err := reportOn(b, s, request); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
