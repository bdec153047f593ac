package service

import (
	"context"
	"image"
	"runtime"
	"slices"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"chirograph/api"
	"chirograph/internal/compare"
	"chirograph/internal/document"
	"chirograph/internal/extract"
	"chirograph/internal/extract/layout"
	"chirograph/internal/extract/ocr"
	"chirograph/internal/extract/pdf"
	"chirograph/internal/extract/pdfworker"
	"chirograph/internal/memory"
	"chirograph/internal/raster"
	"chirograph/internal/script"
)

// Pages are read at their own resolution, within these bounds. Less loses small print, and more only costs.
const (
	leastScanDPI, mostScanDPI = 200, 300
	// mostScanPixels is a legal page at 300 dpi.
	mostScanPixels = 11_000_000
)

type sheetOrder struct{ Page, ExtraQuarters int }

var prepareSheet = newDrawingTask("sheet", func(_ *pdfworker.Job, file *raster.File, o sheetOrder) (*ocr.Page, error) {
	size, err := file.Size(o.Page)
	if err != nil {
		return nil, err
	}
	// Many programs give a scan a point for each pixel. A page of no paper's size is read as if it were A4.
	const a6, a4, a3 = 295, 595, 850
	zoom := float32(1)
	if width := min(size.Width, size.Height); width >= 1 && width < a6 || width > a3 {
		zoom = max(width/a4, max(size.Width, size.Height)/(2*a4))
	}
	dpi := min(max(file.Resolution(o.Page)*float64(zoom), leastScanDPI), mostScanDPI) / float64(zoom)
	pixels, _, err := file.Draw(raster.View{Page: o.Page, DPI: dpi, MostPixels: mostScanPixels, Grey: true})
	if err != nil {
		return nil, err
	}
	page := ocr.Prepare(o.Page, pixels.(*image.Gray), document.Size{Width: size.Width / zoom, Height: size.Height / zoom}, o.ExtraQuarters)
	page.Zoom = zoom
	return page, nil
})

var countPages = newDrawingTask("count", func(_ *pdfworker.Job, file *raster.File, _ bool) (int, error) { return file.Pages, nil })

type scannedPDF struct {
	Document *document.Document
	Scans    []int
}

var readScannedPDF = pdfworker.NewTask("scanned", 0, func(job *pdfworker.Job, read map[int]layout.Page) (scannedPDF, error) {
	scans := pdf.Scans{Read: read}
	doc, err := pdf.ReadScanned(job.Data, &scans, job.PageDone)
	return scannedPDF{doc, scans.Found}, err
})

// scanReader reads one side with OCR, and keeps its scanned pages so that spots on them can be read again.
type scanReader struct {
	service   *Service
	tesseract *ocr.Tesseract
	data      []byte
	pages     []*ocr.Page
}

func (r *scanReader) reader() extract.Reader {
	return extract.Reader{PDF: r.readPDF, Image: r.readImage}
}

func (r *scanReader) readPDF(ctx context.Context, data []byte) (*document.Document, error) {
	r.data = data
	first, err := r.layOutPDF(ctx)
	if err != nil || len(first.Scans) == 0 {
		return first.Document, err
	}
	return r.readPages(ctx, first.Scans)
}

func (r *scanReader) readImage(ctx context.Context, data []byte) (*document.Document, error) {
	r.data = data
	count, err := draw(ctx, r.service, countPages, data, true)
	if err != nil {
		return nil, err
	}
	numbers := make([]int, count)
	for i := range numbers {
		numbers[i] = i + 1
	}
	return r.readPages(ctx, numbers)
}

// readPages reads pages side by side.
func (r *scanReader) readPages(ctx context.Context, numbers []int) (*document.Document, error) {
	r.pages = make([]*ocr.Page, len(numbers))
	progress := scanProgress{pages: len(numbers), atOnce: runtime.GOMAXPROCS(0)}
	err := sideBySide(ctx, len(numbers), func(ctx context.Context, i int) (err error) {
		var took time.Duration
		if r.pages[i], took, err = r.readPage(ctx, numbers[i]); err != nil {
			return err
		}
		return progress.pageRead(ctx, took)
	})
	if err != nil {
		return nil, err
	}
	return r.document(ctx)
}

// sideBySide does jobs on every core, and ends at the first that fails.
func sideBySide(ctx context.Context, jobs int, do func(ctx context.Context, job int) error) error {
	group, running := errgroup.WithContext(ctx)
	group.SetLimit(runtime.GOMAXPROCS(0))
	for job := 0; job < jobs && running.Err() == nil; job++ {
		group.Go(func() (err error) {
			defer recoverInto(&err)
			return do(running, job)
		})
	}
	if err := group.Wait(); err != nil {
		return err
	}
	return ctx.Err()
}

// readPage tries a page each way up until it is legible, and says how long Tesseract took.
func (r *scanReader) readPage(ctx context.Context, number int) (best *ocr.Page, took time.Duration, err error) {
	for _, extraQuarters := range []int{0, 2, 1, 3} {
		page, err := draw(ctx, r.service, prepareSheet, r.data, sheetOrder{number, extraQuarters})
		if err == nil {
			err = r.withTesseract(ctx, func() error {
				defer func(began time.Time) { took += time.Since(began) }(time.Now())
				return r.tesseract.Read(ctx, page)
			})
		}
		if err != nil {
			return nil, 0, err
		}
		if best == nil || page.Legibility() > best.Legibility()+0.1 {
			best = page
		}
		if best.IsLegible() {
			break
		}
	}
	return best, took, memory.From(ctx).Grow(ctx, best.Held())
}

func (r *scanReader) withTesseract(ctx context.Context, job func() error) error {
	return r.service.withWorker(ctx, r.service.tesseracts[r.tesseract.Languages()-1], job)
}

func (r *scanReader) layOutPDF(ctx context.Context) (read scannedPDF, err error) {
	pages := map[int]layout.Page{}
	for _, p := range r.pages {
		pages[p.Page] = p.Layout()
	}
	err = r.service.withWorker(ctx, r.service.pdfWorkers, func() (err error) {
		read, err = readScannedPDF.Run(ctx, r.service.pdfs, r.data, pages, 0)
		return err
	})
	return read, err
}

// document lays out the pages as they are now read.
func (r *scanReader) document(ctx context.Context) (*document.Document, error) {
	if extract.IsImage(r.data) {
		return ocr.Described(ocr.LaidOut(r.pages), r.pages), nil
	}
	read, err := r.layOutPDF(ctx)
	if err != nil {
		return nil, err
	}
	return ocr.Described(read.Document, r.pages), nil
}

// proofread compares the sides once, to find the spots on their scans that differ, and reads those again.
func proofread(ctx context.Context, sides ...*side) error {
	isScanned := func(s *side) bool { return s.scans != nil && len(s.scans.pages) > 0 }
	if !slices.ContainsFunc(sides, isScanned) {
		return nil
	}
	base, candidate := sides[script.Base].document, sides[script.Candidate].document
	step, err := memory.From(ctx).Begin(ctx, sides[script.Base].cost.Plus(sides[script.Candidate].cost))
	if err != nil {
		return err
	}
	changes, err := compare.Documents(ctx, base, candidate, false)
	step.End(step.Size() / 4)
	for i, s := range sides {
		if err == nil && isScanned(s) {
			s.document, err = s.scans.readAgain(ctx, changedBoxes(changes, i), ocr.WordingOf(changes.Sides[1-i].Document))
			err = aboutInput(s.given, err)
		}
	}
	return err
}

// changedBoxes gives where a side's changes stand, by page.
func changedBoxes(changes script.Script, side int) map[int][]document.Box {
	boxes := map[int][]document.Box{}
	for _, section := range changes.Sections {
		for _, change := range section.Changes {
			for _, at := range changes.Sides[side].Boxes(change.Sources[side]) {
				// An edit's place may be a point between two words, or just after a label that was misread.
				boxes[at.Page] = append(boxes[at.Page], document.Box{Left: at.Left - 3, Top: at.Top + 3, Right: at.Right + 3, Bottom: at.Bottom - 3})
			}
		}
	}
	return boxes
}

func (r *scanReader) readAgain(ctx context.Context, boxes map[int][]document.Box, expected *ocr.Wording) (*document.Document, error) {
	var spots []*ocr.Spot
	for _, p := range r.pages {
		spots = append(spots, p.Spots(boxes[p.Page], expected)...)
	}
	batches := slices.Collect(slices.Chunk(spots, ocr.SpotsAtOnce))
	err := sideBySide(ctx, len(batches), func(ctx context.Context, i int) error {
		return r.withTesseract(ctx, func() error { return r.tesseract.ReadAgain(ctx, batches[i]) })
	})
	if err != nil {
		return nil, err
	}
	for _, spot := range spots {
		spot.Settle(expected)
	}
	for _, p := range r.pages {
		p.MendLabels(expected)
	}
	return r.document(ctx)
}

// scanProgress tells early that a scan cannot be read in the time that is left.
type scanProgress struct {
	pages, atOnce int

	mu    sync.Mutex
	read  int
	spent time.Duration
}

func (p *scanProgress) pageRead(ctx context.Context, took time.Duration) error {
	// So many pages give a fair mean, and the rest may yet be quicker by a third.
	const sample = 4
	p.mu.Lock()
	defer p.mu.Unlock()
	p.read, p.spent = p.read+1, p.spent+took
	perPage := p.spent / time.Duration(p.read*p.atOnce)
	if deadline, bounded := ctx.Deadline(); bounded && p.read >= sample && perPage*time.Duration(p.pages-p.read-p.atOnce)*2/3 > time.Until(deadline) {
		return api.Errorf(api.Timeout, "Reading %d scanned pages would take about %v, which is longer than a request may. "+
			"Raise REQUEST_TIMEOUT, or use the terminal, which has no limit.", p.pages, (perPage * time.Duration(p.pages)).Round(time.Second))
	}
	return nil
}
