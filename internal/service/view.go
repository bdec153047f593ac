package service

import (
	"context"

	"chirograph/api"
	"chirograph/internal/document"
	"chirograph/internal/extract"
	"chirograph/internal/raster"
)

const (
	// viewPixels is about what a model's eye takes in without scaling it down.
	viewPixels = 1_150_000
	viewDPI    = 300
	// viewMargin is shown round a box, in points, so that what is in it can be placed.
	viewMargin = 12
)

// ViewPage draws a page of a PDF or an image file, or a part of it, as a PNG file. The arguments are JSON.
func (s *Service) ViewPage(ctx context.Context, arguments []byte) (png []byte, view api.PageView, err error) {
	var request api.ViewRequest
	if err := decodeWithFiles(ctx, arguments, &request); err != nil {
		return nil, view, err
	}
	picture, err := pictureOf(request)
	if err != nil {
		return nil, view, err
	}
	ctx, cancel := s.bounded(ctx)
	defer cancel()
	source, err := s.loadSource(ctx, "source", request.Source)
	if err != nil {
		return nil, view, explain(ctx, err)
	}
	if !extract.HasPages(source.input) {
		return nil, view, about("source", api.Errorf(api.InvalidArgs, "only a PDF, PNG, JPEG or TIFF file has pages to look at"))
	}
	drawn, err := draw(ctx, s, drawPictures, source.input.Data, pictureOrder{Pictures: []raster.Picture{picture}})
	if err != nil {
		return nil, view, explain(ctx, aboutInput(source.given, err))
	}
	box := drawn[0].Box
	return drawn[0].PNG, api.PageView{Page: request.Page, Pages: drawn[0].Pages, Box: api.Box{box.Left, box.Top, box.Right, box.Bottom}}, nil
}

func pictureOf(request api.ViewRequest) (picture raster.Picture, err error) {
	picture.View = raster.View{Page: request.Page, DPI: viewDPI, MostPixels: viewPixels}
	switch box := request.Box; {
	case request.Source == nil:
		return picture, api.Errorf(api.InvalidArgs, "source is missing. Give the file to look at.")
	case request.Page < 1:
		return picture, api.Errorf(api.InvalidArgs, "page is missing. Pages count from 1.")
	case box == nil:
	case len(box) != 4 || box[0] > box[2] || box[1] > box[3]:
		return picture, api.Errorf(api.InvalidArgs, "box must be [left, top, right, bottom], in points from the page's top left corner.")
	default:
		picture.Box = document.Box{Left: box[0], Top: box[1], Right: box[2], Bottom: box[3]}.Grown(viewMargin)
	}
	return picture, validateSource("source", request.Source)
}
