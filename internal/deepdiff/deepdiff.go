// Package deepdiff compares the JSON outputs of old and experimental code: one pair, or a stream
// of them. Every input may have a byte order mark or be in UTF-16. Errors are *api.Error, unless
// they come from the context, a reader or Limits.Reserve.
package deepdiff

import (
	"bytes"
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
	// Ignored are the names of the other fields that came with them.
	Ignored []string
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
	return compare(ctx, len(body), limits, func(d *differ) (request envelope) {
		if len(body) > 0 {
			request = envelopeOf(d.read(0, "The request body", body, maxDepth+1))
		}
		if !request.complete() {
			d.fail(api.Errorf(api.InvalidArgs, "Missing oldOutput or newOutput in request body."))
		}
		return request
	})
}

// Compare compares outputs that come as separate texts.
func Compare(ctx context.Context, in Input, limits Limits) (Result, error) {
	size := len(in.Old) + len(in.New) + len(in.Control) + len(in.Options)
	return compare(ctx, size, limits, func(d *differ) (request envelope) {
		t := &request.outputs
		t.old = d.read(0, "The old output", in.Old, maxDepth)
		t.new = d.read(1, "The new output", in.New, maxDepth)
		if in.Control != nil {
			t.control = d.read(2, "The control output", in.Control, maxDepth)
		}
		if in.Options != nil {
			request.options = d.read(3, "The options text", in.Options, maxDepth)
		}
		for _, name := range in.Ignored {
			request.others = append(request.others, []byte(name))
		}
		return request
	})
}

func compare(ctx context.Context, size int, limits Limits, input func(*differ) envelope) (Result, error) {
	// Small inputs need more than their share, and may have this much unasked.
	const grace = 64 << 10
	d := differs.Get().(*differ)
	d.meter = meter{room: MemoryFactor*int64(size) + grace, reserve: limits.Reserve}
	d.start(ctx, size)
	result, err := d.answer(input(d), limits.DefaultMaxDiffs)
	d.forget()
	d.meter, d.sink = meter{}, nil
	differs.Put(d)
	return result, err
}

func (d *differ) answer(request envelope, defaultMaxDiffs int) (Result, error) {
	if d.err != nil {
		return Result{}, d.err
	}
	scope, maxDiffs := rules.Exact, (*int)(nil)
	var warnings []string
	for _, name := range request.others {
		if warning := misnamed(string(name)); warning != "" {
			warnings = append(warnings, warning)
		}
	}
	if request.options.Present() {
		set, err := rules.Read(request.options)
		if err != nil {
			return Result{}, err
		}
		scope, maxDiffs = set.Group(string(request.groupName())).Root(d.holdScope), set.Options.MaxDiffs
		coverage := set.NewCoverage(d.holdScope)
		d.cover(coverage, request.groupName(), request.outputs)
		warnings = append(warnings, coverage.Warnings()...)
	}
	if maxDiffs == nil && defaultMaxDiffs > 0 {
		maxDiffs = &defaultMaxDiffs
	}
	r := newReply(d, maxDiffs)
	d.sink = r
	d.walk(request.outputs.withoutNullControl(), scope)
	if result := r.finish(request.outputs.control.Present(), warnings); d.err == nil {
		return result, nil
	}
	return Result{}, d.err
}

// withoutNullControl takes a control of null for none, as that is what a recorder writes when it has none.
func (t trio) withoutNullControl() trio {
	if t.control.Kind() == tape.Null {
		t.control = tape.Value{}
	}
	return t
}

// cover seeks the selectors of a group in the outputs.
func (d *differ) cover(coverage *rules.Coverage, group []byte, t trio) {
	coverage.Look(group, t.old, d.inside)
	for _, other := range []tape.Value{t.new, t.control} {
		if !bytes.Equal(t.old.Raw(), other.Raw()) {
			coverage.Look(group, other, d.inside)
		}
	}
}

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
