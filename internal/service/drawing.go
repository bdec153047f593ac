package service

import (
	"context"
	"errors"
	"time"

	"chirograph/api"
	"chirograph/internal/document"
	"chirograph/internal/extract"
	"chirograph/internal/extract/pdfworker"
	"chirograph/internal/memory"
	"chirograph/internal/raster"
)

const (
	// drawingAllowance is processor time for one page. A scan takes a third of a second.
	drawingAllowance = 10 * time.Second
	// compilingMemory is what a worker needs to compile PDFium.
	compilingMemory = 376 << 20
	// leastLimitToCompile leaves room for that beside the server.
	leastLimitToCompile = 512 << 20
	// goSideOfDrawing is what a worker keeps for itself, and does not give to a decoder.
	goSideOfDrawing = 88 << 20
)

// drawing is what a task that draws needs besides its own arguments.
type drawing[A any] struct {
	Arguments   A
	CachePlaces []string
}

// newDrawingTask declares a task on the pages of a PDF or an image file.
func newDrawingTask[A, R any](name string, run func(*pdfworker.Job, *raster.File, A) (R, error)) pdfworker.Task[drawing[A], R] {
	return pdfworker.NewTask(name, drawingAllowance, func(job *pdfworker.Job, d drawing[A]) (result R, err error) {
		file, err := openForDrawing(job, d.CachePlaces)
		if err != nil {
			return result, err
		}
		defer file.Close()
		return run(job, file, d.Arguments)
	})
}

// engine is a worker's PDFium, once it has needed one.
var engine *raster.Engine

func openForDrawing(job *pdfworker.Job, cachePlaces []string) (_ *raster.File, err error) {
	room := job.Memory - int64(len(job.Data)) - min(goSideOfDrawing, job.Memory/2)
	if extract.IsImage(job.Data) {
		return raster.OpenImage(job.Data, room)
	}
	if engine == nil {
		if job.SetUp(func() { engine, err = raster.NewEngine(cachePlaces) }); err != nil {
			return nil, err
		}
	}
	job.UseOutsideHeap(room)
	return engine.Open(job.Data, room)
}

// draw runs a drawing task in a worker. If PDFium must be compiled first, that is done by one worker at a time, with more room.
func draw[A, R any](ctx context.Context, s *Service, task pdfworker.Task[drawing[A], R], data []byte, arguments A) (result R, err error) {
	attempt := func(kind *memory.Workers, setUpRoom int64) error {
		return s.withWorker(ctx, kind, func() (err error) {
			result, err = task.Run(ctx, s.pdfs, data, drawing[A]{arguments, s.cachePlaces}, setUpRoom)
			return err
		})
	}
	if err = attempt(s.pdfWorkers, 0); errors.Is(err, pdfworker.ErrNeedsRoom) {
		if s.config.MemoryLimit < leastLimitToCompile {
			return result, api.Errorf(api.LimitExceeded, "starting the page renderer for the first time needs a MEMORY_LIMIT of %dMiB", leastLimitToCompile>>20)
		}
		err = attempt(s.compilers, s.compilers.Memory-s.pdfWorkers.Memory)
	}
	if errors.Is(err, pdfworker.ErrNeedsRoom) {
		err = api.Errorf(api.InternalError, "the page renderer needs more memory to start than it was given")
	}
	return result, err
}

// drawnPicture is a PNG file, and the box that it shows.
type drawnPicture struct {
	PNG   []byte
	Box   document.Box
	Pages int
}

// pictureOrder asks for pictures, until they are over so many bytes.
type pictureOrder struct {
	Pictures  []raster.Picture
	MostBytes int
}

var drawPictures = newDrawingTask("pictures", func(job *pdfworker.Job, file *raster.File, order pictureOrder) (drawn []drawnPicture, err error) {
	for _, picture := range order.Pictures {
		png, box, err := file.PNG(picture)
		if err != nil {
			return nil, err
		}
		drawn = append(drawn, drawnPicture{png, box, file.Pages})
		if order.MostBytes -= len(png); order.MostBytes <= 0 {
			break
		}
		job.PageDone()
	}
	return drawn, nil
})
