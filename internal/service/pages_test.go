package service

import (
	"bytes"
	"image/color"
	"image/png"
	"os"
	"strings"
	"testing"
	"time"

	"chirograph/api"
	"chirograph/internal/extract/pdf"
	"chirograph/internal/extract/pdf/object"
	"chirograph/internal/render"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func example(name string) *api.Source {
	return &api.Source{Content: must(os.ReadFile("../../examples/contracts/" + name)), Name: name}
}

// patient allows for compiling the renderer on a slow machine.
func patient(c *Config) { c.RequestTimeout, c.Version = time.Hour, "1.2.3" }

func renderingOf(t *testing.T, s *Service, request api.DocumentsRequest, format render.Format) (*Result, []byte) {
	t.Helper()
	ctx, lease := s.Admit(t.Context())
	defer lease.Release()
	result := must(s.CompareDocuments(ctx, request, format))
	return result, bytes.Clone(must(s.Render(ctx, result, format)))
}

func TestThePDFSideIsMarkedAndIsARecord(t *testing.T) {
	s := newService(t, patient)
	word, paged := example("agreed.docx"), example("final.pdf")
	for other, request := range map[string]api.DocumentsRequest{"base": {Base: word, Candidate: paged, Strict: true}, "candidate": {Base: paged, Candidate: word, Strict: true}} {
		accepted := must(reportOn(t, s, request)).Differences[0].Edits[0].ID
		request.Accept = []string{accepted}
		result, marked := renderingOf(t, s, request, render.PDF)
		var notes, text string
		for i, page := range must(must(object.Open(marked, nil)).Pages()) {
			for annotation := range page.Key("Annots").Each() {
				if note := annotation.Key("Contents").Text(); i+1 == 3 {
					notes += note
				} else if strings.Contains(note, accepted) {
					t.Errorf("what was accepted is marked: %s", note)
				}
			}
		}
		if want := "The " + other + " has “250,000”"; !strings.Contains(notes, want) {
			t.Errorf("page 3 lacks %q, and has %q", want, notes)
		}
		for _, l := range must(pdf.Read(marked)).Lines {
			text += l.Text + " "
		}
		for _, want := range []string{"25,000", result.Report.Base.SHA256, result.Report.Candidate.SHA256, "Chirograph 1.2.3 on 20", "strict", "Accepted", "id " + accepted} {
			if !strings.Contains(text, want) {
				t.Errorf("the file lacks %q", want)
			}
		}
	}
	_, err := s.CompareDocuments(t.Context(), api.DocumentsRequest{Base: word, Candidate: markdown("Pay.")}, render.PDF)
	wantFailure(t, err, api.InvalidArgs, "neither document is a PDF")
}

func TestHTMLShowsEachEditOnItsPage(t *testing.T) {
	result, page := renderingOf(t, newService(t, patient), api.DocumentsRequest{Base: example("agreed.docx"), Candidate: example("final.pdf")}, render.HTML)
	if got := bytes.Count(page, []byte(`<img src="data:image/png;base64,`)); got != result.Report.Summary.Edits || got == 0 {
		t.Fatalf("got %d pictures: %s", got, result.Pages.Shortfall)
	}
	for id, excerpt := range result.Pages.Excerpts {
		picture, counts := must(png.Decode(bytes.NewReader(excerpt.PNG))), map[color.RGBA]int{}
		for y := range picture.Bounds().Dy() {
			for x := range picture.Bounds().Dx() {
				counts[color.RGBAModel.Convert(picture.At(x, y)).(color.RGBA)]++
			}
		}
		if letters, outline := counts[color.RGBA{0, 0, 0, 255}], counts[color.RGBA{204, 0, 0, 255}]; letters < 100 || outline < 100 {
			t.Errorf("%s has %d pixels of letters and %d of outline", id, letters, outline)
		}
	}
}

func TestHTMLIsWholeWhenPagesCannotBeDrawn(t *testing.T) {
	s := newService(t, patient)
	request := api.DocumentsRequest{Base: example("agreed.docx"), Candidate: example("final.pdf")}
	base, candidate, err := s.readDocuments(t.Context(), request, render.HTML)
	if err != nil {
		t.Fatal(err)
	}
	result := must(s.CompareDocuments(t.Context(), request, render.JSON))
	candidate.input.Data = []byte("\x89PNG\r\n\x1a\n")
	result.Pages = must(s.showPages(t.Context(), result, [2]*side{base, candidate}, render.HTML))
	page := string(must(s.Render(t.Context(), result, render.HTML)))
	if !strings.Contains(page, "The pages could not be drawn: the image is damaged") || !strings.Contains(page, "<ins>25,000</ins>") {
		t.Errorf("got %q", result.Pages.Shortfall)
	}
}
