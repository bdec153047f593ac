package raster

import (
	"bytes"
	"context"
	"errors"
	"image"
	"image/draw"
	"io"
	"math"

	"github.com/klippa-app/go-pdfium"
	"github.com/klippa-app/go-pdfium/enums"
	pdfiumerrors "github.com/klippa-app/go-pdfium/errors"
	"github.com/klippa-app/go-pdfium/references"
	"github.com/klippa-app/go-pdfium/requests"
	"github.com/klippa-app/go-pdfium/webassembly"
	"github.com/tetratelabs/wazero"
	wasm "github.com/tetratelabs/wazero/api"
	"github.com/tetratelabs/wazero/experimental"

	"chirograph/api"
	"chirograph/internal/document"
)

// Engine is PDFium, compiled from WebAssembly. It has one file open at a time, each in a new
// instance, so that no file can see or spoil what another left.
type Engine struct {
	instances pdfium.Pool
	heap      *heap
}

// NewEngine compiles PDFium, which takes seconds, unless one of CachePlaces has it from an earlier run.
func NewEngine(cachePlaces []string) (*Engine, error) {
	config := wazero.NewRuntimeConfig().WithDebugInfoEnabled(false).
		WithCoreFeatures(wasm.CoreFeaturesV2 | experimental.CoreFeaturesExceptionHandling)
	if folder := cacheFolder(cachePlaces); folder != "" {
		if cache, err := wazero.NewCompilationCacheWithDir(folder); err == nil {
			if engine, err := newEngine(config.WithCompilationCache(cache)); err == nil {
				return engine, nil
			}
			// What is there is damaged, or the disk is full.
			clearCache(folder)
		}
	}
	return newEngine(config)
}

func newEngine(config wazero.RuntimeConfig) (*Engine, error) {
	e := &Engine{heap: &heap{}}
	var err error
	e.instances, err = webassembly.Init(webassembly.Config{
		Context:       experimental.WithMemoryAllocator(context.Background(), e.heap),
		RuntimeConfig: config,
		// Without one, the library mounts the whole file system.
		FSConfig: wazero.NewFSConfig(),
		Stdout:   io.Discard, Stderr: io.Discard, MaxTotal: 1,
	})
	if err != nil {
		return nil, api.Errorf(api.InternalError, "cannot start the page renderer: %v", err)
	}
	return e, nil
}

// heap is an instance's memory. It is set aside whole, and takes room only as it is used.
type heap struct {
	bytes []byte
	// exhausted says that the instance asked for more.
	exhausted bool
}

func (h *heap) Allocate(_, _ uint64) experimental.LinearMemory { return h }

func (h *heap) Reallocate(size uint64) []byte {
	if size > uint64(len(h.bytes)) {
		h.exhausted = true
		return nil
	}
	return h.bytes[:size]
}

func (h *heap) Free() {
	release(h.bytes)
	h.bytes = nil
}

// leastHeap is what an instance needs to start and draw a plain page.
const leastHeap = 32 << 20

func (e *Engine) instance(memory int64) (pdfium.Pdfium, error) {
	reserved, err := reserve(int(min(max(memory, leastHeap), 1<<30)))
	if err != nil {
		return nil, err
	}
	*e.heap = heap{bytes: reserved}
	return e.instances.GetInstanceWithContext(context.Background())
}

type pdfFile struct {
	pdfium   pdfium.Pdfium
	heap     *heap
	document references.FPDF_DOCUMENT
}

// Open opens a PDF file, whose drawing may take so many bytes of memory.
func (e *Engine) Open(data []byte, memory int64) (*File, error) {
	instance, err := e.instance(memory)
	if err != nil {
		return nil, api.Errorf(api.InternalError, "cannot start the page renderer: %v", err)
	}
	f := &pdfFile{pdfium: instance, heap: e.heap}
	opened, err := instance.OpenDocument(&requests.OpenDocument{FileReader: bytes.NewReader(data), FileReaderSize: int64(len(data))})
	if err != nil {
		f.Close()
		if errors.Is(err, pdfiumerrors.ErrPassword) {
			return nil, api.Errorf(api.InputMalformed, "the PDF needs a password; save a copy without protection")
		}
		return nil, api.Errorf(api.InputMalformed, "the PDF is damaged, and its pages cannot be drawn; export it again")
	}
	f.document = opened.Document
	count, err := instance.FPDF_GetPageCount(&requests.FPDF_GetPageCount{Document: f.document})
	if err != nil {
		f.Close()
		return nil, f.failure(1)
	}
	return &File{f, count.PageCount}, nil
}

func (f *pdfFile) Close() {
	if f.pdfium.Close() != nil {
		_ = f.pdfium.Kill() // fails only if it is closed after all
	}
}

func (f *pdfFile) failure(page int) error {
	if f.heap.exhausted {
		return tooLarge(page)
	}
	return api.Errorf(api.InputMalformed, "page %d of the PDF is damaged, and cannot be drawn; export it again", page)
}

func (f *pdfFile) page(number int) requests.Page {
	return requests.Page{ByIndex: &requests.PageByIndex{Document: f.document, Index: number - 1}}
}

func (f *pdfFile) size(page int) (document.Size, error) {
	size, err := f.pdfium.FPDF_GetPageSizeByIndex(&requests.FPDF_GetPageSizeByIndex{Document: f.document, Index: page - 1})
	if err != nil {
		return document.Size{}, f.failure(page)
	}
	return document.Size{Width: float32(size.Width), Height: float32(size.Height)}, nil
}

func (f *pdfFile) draw(canvas image.Image, page int, box document.Box) error {
	request := &requests.RenderPageInPixels{
		Page: f.page(page), Width: canvas.Bounds().Dx(), Height: canvas.Bounds().Dy(),
		Crop:        &requests.RenderPageCrop{X: float64(box.Left), Y: float64(box.Top), Width: float64(box.Width()), Height: float64(box.Height())},
		RenderFlags: enums.FPDF_RENDER_FLAG_ANNOT | enums.FPDF_RENDER_FLAG_RENDER_LIMITEDIMAGECACHE, RenderForm: true,
	}
	grey, isGrey := canvas.(*image.Gray)
	if isGrey {
		request.ImageFormat = requests.RenderImageFormatGrayscale
	}
	drawn, err := f.pdfium.RenderPageInPixels(request)
	// PDFium leaves out a picture that it has no room for, and says nothing.
	if err != nil || f.heap.exhausted {
		return f.failure(page)
	}
	defer drawn.Cleanup()
	switch pixels := drawn.Result.RenderedImage.(type) {
	case *image.Gray:
		for y := range min(pixels.Rect.Dy(), grey.Rect.Dy()) {
			copy(grey.Pix[y*grey.Stride:][:grey.Stride], pixels.Pix[y*pixels.Stride:][:pixels.Rect.Dx()])
		}
	case *image.RGBA:
		// Its colours are not multiplied by their opacity, whatever the type says.
		straight := &image.NRGBA{Pix: pixels.Pix, Stride: pixels.Stride, Rect: pixels.Rect}
		draw.Draw(canvas.(*image.RGBA), canvas.Bounds(), straight, image.Point{}, draw.Over)
	}
	return nil
}

// resolution goes by the first few objects, since a scan has no others.
func (f *pdfFile) resolution(page int) (dpi float64) {
	const fewObjects = 8
	for i := range fewObjects {
		object, err := f.pdfium.FPDFPage_GetObject(&requests.FPDFPage_GetObject{Page: f.page(page), Index: i})
		if err != nil {
			break
		}
		pixels, err := f.pdfium.FPDFImageObj_GetImagePixelSize(&requests.FPDFImageObj_GetImagePixelSize{ImageObject: object.PageObject})
		if err != nil {
			continue
		}
		if at, err := f.pdfium.FPDFPageObj_GetBounds(&requests.FPDFPageObj_GetBounds{PageObject: object.PageObject}); err == nil {
			dpi = max(dpi, 72*math.Sqrt(float64(pixels.Width)*float64(pixels.Height)/float64(max(1, (at.Right-at.Left)*(at.Top-at.Bottom)))))
		}
	}
	return dpi
}
