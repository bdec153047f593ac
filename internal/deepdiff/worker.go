package deepdiff

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"slices"

	"chirograph/api"
	"chirograph/internal/deepdiff/decimal"
	"chirograph/internal/deepdiff/rules"
	"chirograph/internal/deepdiff/summary"
	"chirograph/internal/deepdiff/tape"
)

const (
	resultBytes  = 256
	findingBytes = 512
	// maxCacheBytes is how large a worker's scopes and paths may grow before it starts them afresh.
	maxCacheBytes = 1 << 20
)

// worker compares the lines of a batch, and is the sink for what they show.
type worker struct {
	differ
	account *account
	// borrowed is what the meter has had from the account since it was last settled.
	borrowed int64

	set  *rules.Set
	root *rules.Scope
	// paths has each path that was met lately, so that meeting it again allocates nothing.
	paths      map[string]*sighting
	cacheBytes int

	chunk *chunk
	line  int
	// hushed is set inside a noisy string, where findings are evidence but count in no list.
	hushed bool
}

// sighting says where the finding for a path is in the chunk, if it is of the current line.
type sighting struct {
	path          string
	line, finding int
}

func newWorker(ctx context.Context, set *rules.Set, account *account) *worker {
	w := &worker{account: account, set: set}
	w.ctx, w.sink, w.path.folded = ctx, w, true
	w.reserve = func(bytes int64) error {
		w.borrowed += bytes
		return account.take(bytes)
	}
	w.clearCaches()
	return w
}

func (w *worker) clearCaches() {
	w.paths, w.cacheBytes = map[string]*sighting{}, 0
	w.root = w.set.Root(func(bytes int) {
		w.cacheBytes += bytes
		w.holdScope(bytes)
	})
}

// settle gives back the memory that the meter borrowed.
func (w *worker) settle() {
	w.account.give(w.borrowed)
	w.borrowed, w.room = 0, 0
}

// compareAll fills in a chunk's results. Its error ends the batch.
func (w *worker) compareAll(c *chunk) (err error) {
	defer func() {
		// No caller could recover from a panic on this goroutine.
		if cause := recover(); cause != nil {
			err = api.Errorf(api.InternalError, "comparing line %d failed: %v", w.line, cause)
		}
	}()
	defer w.settle()
	w.chunk = c
	for number, text := range c.lines() {
		if len(text) > c.maxLine {
			c.results = append(c.results, summary.Line{Number: number, Error: c.tooLong()})
			continue
		}
		result, err := w.compareLine(number, text)
		if err != nil {
			if fatal := cmp.Or(w.ctx.Err(), w.account.refusal()); fatal != nil {
				return fatal
			}
			result = summary.Line{Number: number, Error: err.Error() + layoutHint(text)}
		}
		c.results = append(c.results, result)
	}
	w.err = nil
	w.hold(len(c.results) * resultBytes)
	c.held = int64(len(c.results)*resultBytes + len(c.findings)*findingBytes)
	w.borrowed -= c.held
	return w.account.refusal()
}

func (w *worker) compareLine(number int, text []byte) (summary.Line, error) {
	if w.cacheBytes > maxCacheBytes {
		w.clearCaches()
	}
	first, inUse := len(w.chunk.findings), w.borrowed-w.room
	defer func() {
		w.forget()
		w.room = w.borrowed - inUse - int64(len(w.chunk.findings)-first)*findingBytes
	}()
	w.line = number
	line, err := w.envelope(text)
	switch {
	case err != nil:
		return summary.Line{}, err
	case line.onlyOptions():
		return summary.Line{}, api.Errorf(api.InvalidArgs, "Options must be on the first line.")
	case !line.complete():
		return summary.Line{}, api.Errorf(api.InvalidArgs, "Missing oldOutput or newOutput in the line.")
	}
	w.walkRoot(line.outputs, w.root)
	return summary.Line{Number: number, ID: line.id.Raw(), Findings: w.chunk.findings[first:]}, w.err
}

func (w *worker) envelope(text []byte) (envelope, error) {
	w.start(w.ctx, len(text))
	v, err := w.parse(&w.tapes[0], text, maxDepth+1)
	if fault, ok := errors.AsType[*tape.Error](err); ok {
		fault.Line = w.line
	}
	return envelopeOf(v), explain("The line", err)
}

// layoutHint explains a bad line that looks like part of an array or of indented JSON, or like several lines.
func layoutHint(line []byte) string {
	if bytes.Contains(line, []byte(`}{"`)) {
		return " A batch has one whole object on each line. curl -d removes line ends; use -T or --data-binary."
	}
	if line[0] == '[' || line[len(line)-1] == '{' || bytes.Contains(line, []byte("}\r{")) {
		return " A batch has one whole object on each line, and lines end in LF or CRLF."
	}
	return ""
}

func (e envelope) onlyOptions() bool {
	return e.options.Present() && !e.outputs.old.Present() && !e.outputs.new.Present()
}

// finding returns the current line's finding at the current path.
func (w *worker) finding() *summary.Finding {
	path := w.path.render(summary.MaxPathBytes)
	s := w.paths[string(path)]
	if s == nil {
		s = &sighting{path: string(path)}
		w.paths[s.path] = s
		w.cacheBytes += len(path) + 128
		w.hold(len(path))
	}
	if s.line != w.line {
		w.hold(findingBytes)
		s.line, s.finding = w.line, len(w.chunk.findings)
		w.chunk.findings = append(w.chunk.findings, summary.Finding{Path: s.path})
	}
	return &w.chunk.findings[s.finding]
}

func (w *worker) diff(t trio) {
	f := w.finding()
	if !f.Diff && !w.hushed {
		f.Diff, f.Old, f.New = true, t.old.Raw(), t.new.Raw()
	}
	f.Evidence.Diff(t.old, t.new, t.control)
}

func (w *worker) noise(t trio, scope *rules.Scope) {
	f := w.finding()
	f.Noise = f.Noise || !w.hushed
	w.place(f)
	inner := w.insides(t)
	if !inner.old.Present() || !inner.new.Present() || !inner.control.Present() {
		f.Evidence.Noise(t.old, t.new, t.control)
		return
	}
	// To ignore a string of JSON for one timestamp in it would hide all else in it.
	f.Evidence.Embedded()
	was := w.hushed
	w.hushed = true
	w.walkInside(inner, scope)
	w.hushed = was
}

func (w *worker) oneSided(t trio) { w.finding().Evidence.OneSided(t.old, t.new, t.control) }

func (w *worker) reordered(control *pairing) {
	f := w.finding()
	f.Noise = f.Noise || !w.hushed
	f.Evidence.Shuffled(possibleKeys(control))
	w.place(f)
}

// place tells a finding which element is noisy, since its path has the index folded away.
func (w *worker) place(f *summary.Finding) {
	if steps := w.path.steps; len(steps) > 0 && steps[len(steps)-1].index >= 0 {
		f.Evidence.Element(steps[len(steps)-1].index, steps[len(steps)-1].length)
	}
}

// possibleKeys returns a few fields, the likeliest first, that tell the old elements apart and are the same in the control.
func possibleKeys(control *pairing) []string {
	const maxTried, maxNameBytes = 8, 64
	if control.old[0].Kind() != tape.Object {
		return nil
	}
	var likely, rest []string
	for name, value := range control.old[0].Members() {
		switch {
		case len(name) > maxNameBytes || !canBeKey(value):
		case namesAnIdentity(name):
			likely = append(likely, string(name))
		case value.Kind() == tape.String:
			rest = append(rest, string(name))
		}
	}
	fields := slices.Concat(likely, rest)
	return slices.DeleteFunc(fields[:min(len(fields), maxTried)], func(field string) bool { return !isKey(control, field) })
}

func canBeKey(v tape.Value) bool {
	return v.Kind() == tape.String || v.Kind() == tape.Number && decimal.IsInteger(v.Raw())
}

func isKey(control *pairing, field string) bool {
	values := make([][]byte, len(control.old))
	for i, element := range control.old {
		value, partner := element.Field(field), control.partnerOf(i)
		if !canBeKey(value) || partner.Present() && !bytes.Equal(value.Raw(), partner.Field(field).Raw()) {
			return false
		}
		values[i] = value.Raw()
	}
	slices.SortFunc(values, bytes.Compare)
	return len(slices.CompactFunc(values, bytes.Equal)) == len(control.old)
}
