package httpapi

import (
	"bytes"
	"context"
	"errors"
	"io"
	"mime/multipart"
	"net/http"

	"chirograph/api"
)

func (s *server) compareBatch(ctx context.Context, x *exchange, r *http.Request) error {
	var summary *api.BatchSummary
	u := &upload{x: x, body: r.Body, silence: s.limits.RequestTimeout, errTimeout: s.Service.SilenceError()}
	err := u.receive(ctx, r, func(body io.Reader, _ int64) (err error) {
		if declaredBoundary(r) != "" {
			const longestDelimiter = 72
			beginning, err := io.ReadAll(io.LimitReader(body, longestDelimiter))
			if err != nil {
				return err
			}
			body = io.MultiReader(bytes.NewReader(beginning), body)
			if boundary, isForm := formBoundary(r, beginning); isForm {
				summary, err = s.compareBatchForm(ctx, multipart.NewReader(body, boundary))
				return err
			}
		}
		summary, err = s.Service.CompareBatch(ctx, body, nil)
		return err
	})
	if err != nil {
		return err
	}
	return x.sendJSON(summary)
}

// compareBatchForm takes options beside the pairs, which may then be sent as they were recorded.
func (s *server) compareBatchForm(ctx context.Context, form *multipart.Reader) (*api.BatchSummary, error) {
	const pastOptionsLimit = 2<<20 + 3 // 1 MiB, in UTF-16 with its mark
	misplaced := api.Errorf(api.InvalidArgs, "A batch's form has the fields options, if any, and then pairs. "+
		"Or send the pairs as the body: with curl, --data-binary @FILE in place of -F.")
	var options []byte
	part, err := form.NextPart()
	if err == nil && part.FormName() == "options" {
		if options, err = io.ReadAll(io.LimitReader(part, pastOptionsLimit)); len(options) == pastOptionsLimit {
			return nil, api.Errorf(api.LimitExceeded, "The options are over the limit of 1 MiB.")
		} else if err == nil {
			part, err = form.NextPart()
		}
	}
	switch {
	case errors.Is(err, io.EOF) || err == nil && part.FormName() != "pairs":
		return nil, misplaced
	case err != nil:
		return nil, brokenForm(err)
	case len(options) == 0:
		options = nil // a browser sends a box that was left blank
	}
	summary, err := s.Service.CompareBatch(ctx, part, options)
	if errors.Is(err, io.ErrUnexpectedEOF) {
		return nil, brokenForm(err)
	} else if err != nil {
		return nil, err
	}
	if _, err := form.NextPart(); !errors.Is(err, io.EOF) {
		return nil, misplaced
	}
	return summary, nil
}
