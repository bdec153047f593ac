// Package deepdiff compares the JSON outputs of old and experimental code: one pair, or a stream
// of them. Every input may have a byte order mark or be in UTF-16. Errors are *api.Error, unless
// they come from the context, a reader or Limits.Reserve.
package deepdiff

import (
	"context"
	"errors"
	"sync"

	"chirograph/api"
	"chirograph/internal/charset"
	"chirograph/internal/deepdiff/rules"
	"chirograph/internal/deepdiff/tape"
)

// MemoryFactor is how many bytes a comparison may use for each byte of its input, beside the
// input itself, before it calls Limits.Reserve. The reply is counted in.
const MemoryFactor = 2

// maxDepth is how many levels an output may have.
const maxDepth = 10_000

// Limits bound one comparison.
type Limits struct {
	// DefaultMaxDiffs holds where the options give no maxDiffs. With 0, all diffs are listed.
	DefaultMaxDiffs int
	// Reserve is asked for memory beyond MemoryFactor, which dense input, pairing and long replies
	// need. Its error ends the comparison. The caller releases all that it granted once it is
	// done with the Result. If nil, all is granted.
	Reserve func(bytes int64) error
}

// Input holds the JSON texts of one comparison. Control and Options may be nil.
type Input struct {
	Old, New, Control, Options []byte
}

// Result is the outcome of one comparison.
type Result struct {
	Match bool
	// JSON is an api.OutputsReport. It shares no memory with the input.
	JSON []byte
}

// differs keeps tapes and tables between requests, so that a usual one allocates only its reply.
var differs = sync.Pool{New: func() any { return new(differ) }}

// CompareBody compares the outputs in a request body: an object with oldOutput, newOutput and
// perhaps controlOutput and options. Other members are ignored.
func CompareBody(ctx context.Context, body []byte, limits Limits) (Result, error) {
	return compare(ctx, len(body), limits, func(d *differ) (trio, tape.Value) {
		var request envelope
		if len(body) > 0 {
			request = envelopeOf(d.read(0, "The request body", body, maxDepth+1))
		}
		if !request.complete() {
			d.fail(api.Errorf(api.InvalidArgs, "Missing oldOutput or newOutput in request body."))
		}
		return request.outputs, request.options
	})
}

// Compare compares outputs that come as separate texts.
func Compare(ctx context.Context, in Input, limits Limits) (Result, error) {
	size := len(in.Old) + len(in.New) + len(in.Control) + len(in.Options)
	return compare(ctx, size, limits, func(d *differ) (t trio, options tape.Value) {
		t.old = d.read(0, "The old output", in.Old, maxDepth)
		t.new = d.read(1, "The new output", in.New, maxDepth)
		if in.Control != nil {
			t.control = d.read(2, "The control output", in.Control, maxDepth)
		}
		if in.Options != nil {
			options = d.read(3, "The options text", in.Options, maxDepth)
		}
		return t, options
	})
}

func compare(ctx context.Context, size int, limits Limits, input func(*differ) (trio, tape.Value)) (Result, error) {
	// Small inputs need more than their share, and may have this much unasked.
	const grace = 64 << 10
	d := differs.Get().(*differ)
	d.meter = meter{room: MemoryFactor*int64(size) + grace, reserve: limits.Reserve}
	d.start(ctx, size)
	outputs, options := input(d)
	result, err := d.answer(outputs, options, limits.DefaultMaxDiffs)
	d.forget()
	d.meter, d.sink = meter{}, nil
	differs.Put(d)
	return result, err
}

func (d *differ) answer(outputs trio, given tape.Value, defaultMaxDiffs int) (Result, error) {
	if d.err != nil {
		return Result{}, d.err
	}
	scope, maxDiffs := rules.Exact, (*int)(nil)
	if given.Present() {
		set, err := rules.Read(given)
		if err != nil {
			return Result{}, err
		}
		scope, maxDiffs = set.Root(d.holdScope), set.Options.MaxDiffs
	}
	if maxDiffs == nil && defaultMaxDiffs > 0 {
		maxDiffs = &defaultMaxDiffs
	}
	r := newReply(d, maxDiffs)
	d.sink = r
	d.walkRoot(outputs, scope)
	if result := r.finish(outputs.control.Present()); d.err == nil {
		return result, nil
	}
	return Result{}, d.err
}

// walkRoot takes a control of null for none, as that is what a recorder writes when it has none.
func (d *differ) walkRoot(outputs trio, scope *rules.Scope) {
	if outputs.control.Kind() == tape.Null {
		outputs.control = tape.Value{}
	}
	d.walk(outputs, scope)
}

// envelope is a request body or a line of a batch.
type envelope struct {
	outputs     trio
	id, options tape.Value
}

func envelopeOf(v tape.Value) envelope {
	var e envelope
	if v.Kind() != tape.Object {
		return e
	}
	for name, member := range v.Members() {
		switch string(name) {
		case "oldOutput":
			e.outputs.old = member
		case "newOutput":
			e.outputs.new = member
		case "controlOutput":
			e.outputs.control = member
		case "options":
			e.options = member
		case "id":
			e.id = member
		}
	}
	return e
}

func (e envelope) complete() bool { return e.outputs.old.Present() && e.outputs.new.Present() }

// read parses an input into one of the differ's tapes. A fault is left in the meter.
func (d *differ) read(slot int, name string, data []byte, depth int) tape.Value {
	if d.err != nil {
		return tape.Value{}
	}
	text, err := charset.UTF8(data)
	if err != nil {
		d.fail(api.Errorf(api.InvalidArgs, "%s is not valid JSON: %v.", name, err))
		return tape.Value{}
	}
	if converted := len(text) > 0 && &text[len(text)-1] != &data[len(data)-1]; converted {
		d.hold(cap(text))
	}
	v, err := d.parse(&d.tapes[slot], text, depth)
	d.fail(explain(name, err))
	return v
}

func (d *differ) parse(into *tape.Tape, text []byte, depth int) (tape.Value, error) {
	// stackBytes covers the calls that walk one level. The first few levels fit in any goroutine's stack.
	const stackBytes, fewLevels = 2048, 16
	v, err := into.Parse(text, tape.Limits{Depth: depth, Grow: func(bytes int) error {
		d.hold(bytes)
		return d.err
	}})
	d.hold(max(into.Depth()-fewLevels, 0) * stackBytes)
	return v, err
}

// explain turns a fault in the named JSON text into an error for callers.
func explain(name string, err error) error {
	fault, ok := errors.AsType[*tape.Error](err)
	switch {
	case !ok:
		return err
	case fault.Limit:
		return api.Errorf(api.LimitExceeded, "%s is too much to compare: at %v.", name, fault)
	}
	return api.Errorf(api.InvalidArgs, "%s is not valid JSON: %v.", name, fault)
}
