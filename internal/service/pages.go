package service

import (
	"context"
	"fmt"
	"slices"
	"time"

	"chirograph/api"
	"chirograph/internal/annotate"
	"chirograph/internal/document"
	"chirograph/internal/each"
	"chirograph/internal/extract"
	"chirograph/internal/extract/pdfworker"
	"chirograph/internal/memory"
	"chirograph/internal/raster"
	"chirograph/internal/render"
	"chirograph/internal/report"
	"chirograph/internal/script"
)

func (s *side) isPDF() bool { return extract.HasPages(s.input) && !extract.IsImage(s.input.Data) }

// showPages makes what a rendering shows of the sides' own pages.
func (s *Service) showPages(ctx context.Context, result *Result, sides [2]*side, rendering render.Format) (pages report.Pages, err error) {
	switch rendering {
	case render.PDF:
		pages.MarkedPDF, err = s.markPDF(ctx, result, sides)
	case render.HTML:
		pages = s.drawExcerpts(ctx, result, sides)
	}
	return pages, err
}

var applyMarks = pdfworker.NewTask("marks", 0, func(job *pdfworker.Job, plan annotate.Plan) ([]byte, error) {
	return annotate.Apply(job.Data, plan, job.PageDone)
})

func (s *Service) markPDF(ctx context.Context, result *Result, sides [2]*side) (marked []byte, err error) {
	which := script.Candidate
	if !sides[which].isPDF() {
		which = script.Base
	}
	data, plan := sides[which].input.Data, render.PlanPDF(result, which, render.Options{Version: s.config.Version, Time: time.Now()})
	// The file comes back in three copies, of which one stays.
	lease := memory.From(ctx)
	if err := lease.Grow(ctx, 3*int64(len(data))); err != nil {
		return nil, err
	}
	defer lease.Shrink(2 * int64(len(data)))
	err = s.withWorker(ctx, s.pdfWorkers, func() (err error) {
		marked, err = applyMarks.Run(ctx, s.pdfs, data, plan, 0)
		return err
	})
	return marked, aboutInput(sides[which].given, err)
}

// A report's excerpts are bounded in number and in bytes.
const mostExcerpts, mostExcerptBytes = 100, 6 << 20

// drawExcerpts cannot fail: a verdict without pictures is better than none.
func (s *Service) drawExcerpts(ctx context.Context, result *Result, sides [2]*side) report.Pages {
	shown := script.Candidate
	if len(sides[shown].document.Pages) == 0 {
		shown = script.Base
	}
	if len(sides[shown].document.Pages) == 0 {
		return report.Pages{}
	}
	findings := each.Filter(result.Findings(shown), func(f report.Finding) bool { return len(f.Places) > 0 && f.Class != api.Cosmetic })
	// Whole pages are the largest, and come last.
	slices.SortStableFunc(findings, func(a, b report.Finding) int { return min(len(b.Places[0].Quads), 1) - min(len(a.Places[0].Quads), 1) })
	if deadline, bounded := ctx.Deadline(); bounded {
		var cancel context.CancelFunc
		late := api.Errorf(api.Timeout, "that would have taken longer than a request may")
		ctx, cancel = context.WithTimeoutCause(ctx, time.Until(deadline)/4*3, late)
		defer cancel()
	}
	pages, room := report.Pages{Excerpts: map[string]report.Excerpt{}}, mostExcerptBytes
	for _, which := range []int{script.Candidate, script.Base} {
		own := each.Filter(findings[:min(len(findings), mostExcerpts)], func(f report.Finding) bool { return f.Side == which })
		if len(own) == 0 || room <= 0 {
			continue
		}
		order := pictureOrder{each.Map(own, func(f report.Finding) raster.Picture { return excerptOf(sides[which].document, f.Places[0]) }), room}
		drawn, err := draw(ctx, s, drawPictures, sides[which].input.Data, order)
		for _, picture := range drawn {
			room -= len(picture.PNG)
		}
		if err == nil {
			// They are held as they are, and again in base 64.
			err = memory.From(ctx).Grow(ctx, 3*int64(order.MostBytes-room))
		}
		if err != nil {
			pages.Shortfall = "The pages could not be drawn: " + Failure(explain(ctx, err)).Message
			return pages
		}
		for i, picture := range drawn {
			pages.Excerpts[own[i].ID] = report.Excerpt{PNG: picture.PNG, Page: own[i].Places[0].Page}
		}
	}
	if len(findings) > mostExcerpts || room <= 0 {
		pages.Shortfall = fmt.Sprintf("Only %d of %d findings are shown on their page. The pdf format marks them all.", len(pages.Excerpts), len(findings))
	}
	return pages
}

// excerptOf frames a place with some words on either side, and a line above and below.
func excerptOf(doc *document.Document, place report.Place) raster.Picture {
	const mostPixels = 900_000
	turn := doc.TurnOf(place.Page)
	scale := turn.Scale()
	dpi, leastWidth, across, down := 180/scale, 250*scale, 16*scale, 18*scale
	picture := raster.Picture{View: raster.View{Page: place.Page, DPI: float64(dpi), MostPixels: mostPixels}, Quarters: turn.Quarters}
	if len(place.Quads) == 0 {
		return picture
	}
	picture.Marks = each.Map(place.Quads, document.Quad.Bounds)
	box, page := picture.Marks[0], doc.Pages[place.Page-1]
	page.Width, page.Height = scale*page.Width, scale*page.Height
	for _, mark := range picture.Marks {
		box = box.Union(mark)
	}
	width, height := max(box.Width()+2*across, leastWidth), box.Height()+2*down
	if picture.Quarters%2 == 1 {
		width, height, page = box.Width()+2*down, max(box.Height()+2*across, leastWidth), document.Size{Width: page.Height, Height: page.Width}
	}
	left := max(0, min((box.Left+box.Right-width)/2, page.Width-width))
	top := max(0, min((box.Top+box.Bottom-height)/2, page.Height-height))
	picture.Box = document.Box{Left: left, Top: top, Right: left + width, Bottom: top + height}
	return picture
}
