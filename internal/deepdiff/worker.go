package deepdiff

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"

	"chirograph/api"
	"chirograph/internal/deepdiff/decimal"
	"chirograph/internal/deepdiff/form"
	"chirograph/internal/deepdiff/rules"
	"chirograph/internal/deepdiff/summary"
	"chirograph/internal/deepdiff/tape"
)

const (
	resultBytes      = 384
	findingBytes     = 192
	observationBytes = 640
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
	// groupRoots has the root of each group with options of its own, and misnamed the warning for each field's name.
	groupRoots map[string]*rules.Scope
	misnamed   map[string]string
	coverage   *rules.Coverage
	// paths has each path that was met lately, so that meeting it again allocates nothing.
	paths      map[string]*sighting
	cacheBytes int

	chunk *chunk
	line  int
	// recorded says that the line is an exchange with a service.
	recorded bool
}

// sighting says where the finding for a path is in the chunk, if it is of the current line.
type sighting struct {
	path          string
	line, finding int
	// events counts what was observed there in the line surveyed.
	surveyed int
	events   [summary.Events]int32
}

func newWorker(ctx context.Context, set *rules.Set, account *account) *worker {
	w := &worker{account: account, set: set}
	w.ctx, w.sink, w.path.folded = ctx, w, true
	w.reserve = func(bytes int64) error {
		w.borrowed += bytes
		return account.take(bytes)
	}
	w.coverage = set.NewCoverage(w.cacheScope)
	w.clearCaches()
	return w
}

func (w *worker) clearCaches() {
	w.paths, w.cacheBytes = map[string]*sighting{}, 0
	w.root, w.groupRoots, w.misnamed = w.set.Root(w.cacheScope), map[string]*rules.Scope{}, map[string]string{}
	w.coverage.Forget()
}

func (w *worker) cacheScope(bytes int) {
	w.cacheBytes += bytes
	w.holdScope(bytes)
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
			result = summary.Line{Number: number, Error: err.Error(), Warnings: result.Warnings}
		}
		c.results = append(c.results, result)
	}
	w.err = nil
	w.hold(len(c.results) * resultBytes)
	c.held = int64(len(c.results)*resultBytes + len(c.findings)*findingBytes + len(c.observations)*observationBytes)
	w.borrowed -= c.held
	return w.account.refusal()
}

func (w *worker) compareLine(number int, text []byte) (result summary.Line, _ error) {
	if w.cacheBytes > maxCacheBytes {
		w.clearCaches()
	}
	c := w.chunk
	findings, observations, inUse := len(c.findings), len(c.observations), w.borrowed-w.room
	defer func() {
		w.forget()
		w.room = w.borrowed - inUse - int64((len(c.findings)-findings)*findingBytes+(len(c.observations)-observations)*observationBytes)
	}()
	w.line = number
	line, err := w.envelope(text)
	result = summary.Line{Number: number, Text: text, ID: line.id.Raw(), Group: line.groupName(), Warnings: w.warningsFor(line)}
	switch {
	case err != nil:
		return result, fmt.Errorf("%w%s", err, layoutHint(text))
	case line.onlyOptions():
		return result, api.Errorf(api.InvalidArgs, "Options must be on the first line.")
	case !line.complete():
		return result, api.Errorf(api.InvalidArgs, "Missing oldOutput or newOutput in the line.%s", layoutHint(text))
	}
	s := surveyed{trio: line.outputs.withoutNullControl()}
	status, recorded := line.recordedStatus()
	if w.recorded = recorded; recorded {
		code := decimal.Parse(status.Raw()).Float()
		if code == 0 {
			return result, api.Errorf(api.InvalidArgs, "The old service gave no answer, so there is nothing to compare with.")
		}
		result.Recorded, result.Succeeded = true, code < 400
		w.compareStatus(&s, status)
	}
	scope := w.scopeOf(result.Group)
	w.cover(w.coverage, result.Group, s.trio)
	if w.walk(s.trio, scope); s.control.Present() {
		s.sound = !summary.AnyDiff(c.findings[findings:])
		w.survey(s, scope)
	}
	result.Findings, result.Observations = c.findings[findings:], c.observations[observations:]
	return result, w.err
}

// compareStatus keeps a failure from passing for noise. No option excuses another status, and a
// control that has one excuses nothing.
func (w *worker) compareStatus(s *surveyed, status tape.Value) {
	if w.digest = digestOf(s.old); !hasStatus(s.control, status) {
		s.control = tape.Value{}
	}
	if s.blind = !hasStatus(s.new, status); s.blind {
		w.path.pushName([]byte("status"))
		w.diff(trio{old: status, new: s.new.Field("status")})
		w.path.pop()
	}
}

func (w *worker) scopeOf(group []byte) *rules.Scope {
	if !w.set.HasGroup(group) {
		return w.root
	}
	scope := w.groupRoots[string(group)]
	if scope == nil {
		scope = w.set.Group(string(group)).Root(w.cacheScope)
		w.groupRoots[string(group)] = scope
	}
	return scope
}

// warningsFor names the fields of a line that do nothing, but look as if they should.
func (w *worker) warningsFor(line envelope) (warnings []string) {
	if line.options.Kind() > tape.Null && !line.onlyOptions() {
		warnings = append(warnings, "The options of a pair are ignored. Put them on a first line of their own.")
	}
	for _, name := range line.others {
		warning, known := w.misnamed[string(name)]
		if !known {
			warning = misnamed(string(name))
			w.misnamed[string(name)], w.cacheBytes = warning, w.cacheBytes+len(name)+128
		}
		if warning != "" {
			warnings = append(warnings, warning)
		}
	}
	return warnings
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

// sighting returns the entry of the current path.
func (w *worker) sighting() *sighting {
	path := w.path.render(summary.MaxPathBytes)
	s := w.paths[string(path)]
	if s == nil {
		s = &sighting{path: string(path)}
		w.paths[s.path] = s
		w.cacheBytes += len(path) + 192
		w.hold(len(path))
	}
	return s
}

// finding returns the current line's finding at the current path.
func (w *worker) finding() *summary.Finding {
	s := w.sighting()
	if s.line != w.line {
		w.hold(findingBytes)
		s.line, s.finding = w.line, len(w.chunk.findings)
		w.chunk.findings = append(w.chunk.findings, summary.Finding{Path: s.path})
	}
	return &w.chunk.findings[s.finding]
}

func (w *worker) diff(t trio) {
	if f := w.finding(); !f.Diff {
		f.Diff, f.Old, f.New = true, t.old.Raw(), t.new.Raw()
	}
}

func (w *worker) noise() { w.finding().Noise = true }

func (w *worker) inForm(t trio, scope *rules.Scope) {
	if w.recorded && t.old.Kind() == tape.String && t.new.Kind() == tape.String {
		w.observe(summary.Allowed, surveyed{trio: t})
	}
	switch {
	case scope.Form == nil:
	case dwarfs(t.old, t.new):
		w.observe(summary.Shrunk, surveyed{})
	case dwarfs(t.new, t.old):
		w.observe(summary.Grown, surveyed{})
	}
}

// dwarfs reports whether b is empty and a is not, or b is a number of a smaller size altogether.
func dwarfs(a, b tape.Value) bool {
	isEmpty := func(v tape.Value) bool { return v.Kind() <= tape.Null || string(v.Raw()) == `""` }
	if isEmpty(a) || isEmpty(b) {
		return !isEmpty(a)
	}
	x, y := a.Raw(), b.Raw()
	if a.Kind() == tape.String {
		x, y = a.Text(), b.Text()
	}
	return decimal.Valid(x) && decimal.Valid(y) && form.Dwarfs(x, y)
}
