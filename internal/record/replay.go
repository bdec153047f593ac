package record

import (
	"context"
	"errors"
	"iter"
)

// ErrStopped means that requests were left unrecorded. The lines that were written are whole.
var ErrStopped = errors.New("stopped before every request was recorded")

// Replay records the requests, in their order. Once stop is closed it begins no more of them; the context ends it at once.
func (r *Recorder) Replay(ctx context.Context, requests iter.Seq2[*Request, error], stop <-chan struct{}) error {
	defer r.transport.CloseIdleConnections()
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	// The one that is being waited for is in flight too.
	inFlight := make(chan chan *exchange, r.config.Concurrency-1)
	ended := make(chan error, 1)
	go func() { ended <- r.send(ctx, requests, stop, inFlight) }()

	// A read from a pipe cannot be interrupted, so the sender is not waited for after a stop.
	var err error
	ending, stopping := ended, stop
	for sending := true; sending || len(inFlight) > 0; {
		select {
		case err = <-ending:
			sending, stopping = false, nil
		case <-stopping:
			sending, stopping, ending, err = false, nil, nil, ErrStopped
		case <-ctx.Done():
			return ErrStopped
		case answered := <-inFlight:
			e := <-answered
			if ctx.Err() != nil {
				return ErrStopped
			}
			if err := r.write(e); err != nil {
				return err
			}
		}
	}
	return err
}

func (r *Recorder) send(ctx context.Context, requests iter.Seq2[*Request, error], stop <-chan struct{}, inFlight chan<- chan *exchange) error {
	for request, err := range requests {
		if err != nil {
			return err
		}
		if !r.repeats(request.Method) {
			r.Counts.Skipped.Add(1)
			continue
		}
		select {
		case <-stop:
			return ErrStopped
		default:
		}
		answered := make(chan *exchange, 1)
		select {
		case inFlight <- answered:
		case <-stop:
			return ErrStopped
		case <-ctx.Done():
			return ErrStopped
		}
		go func() {
			e := &exchange{request: request, old: r.call(ctx, r.config.Old, request)}
			r.repeat(ctx, e)
			answered <- e
		}()
	}
	return nil
}
