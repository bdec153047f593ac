package deepdiff

import (
	"bytes"
	"slices"

	"chirograph/internal/deepdiff/decimal"
	"chirograph/internal/deepdiff/rules"
	"chirograph/internal/deepdiff/summary"
	"chirograph/internal/deepdiff/tape"
)

// A survey gathers what a batch learns from. It compares the old output with the control, which shows
// the noise, and looks at the new output only for reasons not to excuse that noise.

// surveyed is a trio in a survey.
type surveyed struct {
	trio
	// blind says that the new output has nothing to compare here, as beneath a value that it lacks.
	blind bool
	// moved says that an array above is in another order in the control.
	moved bool
	// sound says that the pair matches, so that no value of it needs judging again.
	sound bool
}

func (s surveyed) at(t trio) surveyed {
	s.trio = t
	return s
}

func (w *worker) survey(s surveyed, scope *rules.Scope) {
	steady := w.identical(s.old, s.control)
	if scope.Ignored || s.old == w.digest && s.old.Present() || !w.spend(1) || steady && (s.blind || w.identical(s.old, s.new)) {
		return
	}
	if inner := w.insides(s.trio); inner.old.Present() && inner.control.Present() {
		if !steady && !scope.EmbeddedJSON {
			w.observe(summary.Embedded, s)
		}
		if w.enterString() {
			s.blind = s.blind || !inner.new.Present()
			w.survey(s.at(inner), scope)
		}
		w.leaveString()
		return
	}
	kind := s.old.Kind()
	if !kind.Container() || kind != s.control.Kind() {
		w.surveyValue(s, scope)
		return
	}
	if !s.blind && s.new.Kind() != kind {
		if !w.same(s.old, s.new, scope) {
			w.observe(summary.Changed, s)
		}
		s.new, s.blind = tape.Value{}, true
	}
	if kind == tape.Object {
		w.surveyObjects(s, scope)
	} else {
		w.surveyArrays(s, scope)
	}
}

func (w *worker) same(a, b tape.Value, scope *rules.Scope) bool {
	return absenceMatches(a, b, scope) || w.equal(a, b, scope)
}

func (w *worker) surveyValue(s surveyed, scope *rules.Scope) {
	kept := !s.blind && w.same(s.old, s.new, scope)
	if w.same(s.old, s.control, scope) {
		if !kept && !s.blind {
			w.observe(summary.Changed, s)
		}
		return
	}
	// A second pattern or form would replace the first, and with it all that the first covers.
	if scope.Form != nil || scope.Pattern != nil && s.old.Kind() == tape.String {
		return
	}
	o := w.observe(summary.Varied, s)
	o.Echoed = kept || !s.blind && w.same(s.control, s.new, scope)
	o.Fits = o.Echoed || s.blind || s.sound || w.excused(s.trio, scope)
}

// observe records something at the current path. The result is valid until the next.
func (w *worker) observe(event summary.Event, s surveyed) *summary.Observation {
	sample := func(v tape.Value) summary.Sample {
		if v.Kind() == tape.String {
			return summary.Sample{Kind: tape.String, Raw: v.Raw(), Text: v.Text()}
		}
		return summary.Sample{Kind: v.Kind(), Raw: v.Raw()}
	}
	// A long list says little more than its beginning, and would take much memory.
	const mostInALine = 256
	at := w.sighting()
	if at.surveyed != w.line {
		at.surveyed, at.events = w.line, [summary.Events]int32{}
	}
	if at.events[event]++; at.events[event] > mostInALine {
		return new(summary.Observation)
	}
	o := summary.Observation{
		Event: event, Path: at.path, Blind: s.blind, Moved: s.moved, Recorded: w.recorded,
		Old: sample(s.old), Control: sample(s.control), New: sample(s.new),
	}
	if steps := w.path.steps; len(steps) > 0 && steps[len(steps)-1].index >= 0 {
		o.Index, o.Length = steps[len(steps)-1].index, steps[len(steps)-1].length
	}
	w.hold(observationBytes)
	w.chunk.observations = append(w.chunk.observations, o)
	return &w.chunk.observations[len(w.chunk.observations)-1]
}

func (w *worker) surveyObjects(s surveyed, scope *rules.Scope) {
	members := (2*s.old.Len() + s.control.Len() + s.new.Len()) / 2
	defer w.release(members * tape.RowBytes)
	if !w.hold(members*tape.RowBytes) || !w.spend(members) {
		return
	}
	free := w.freeKeys(scope)
	if free == nil {
		free = w.randomKeys(s.old, s.control)
	}
	member := func(name []byte, t trio) {
		if free == nil || !free(name) {
			w.path.pushName(name)
			w.survey(s.at(t), scope.Field(name))
			w.path.pop()
		}
	}
	rows, unseen := w.joiner.Join(s.old, s.control, s.new, members), s.new.Len()/2
	for i := range rows {
		t := trio{old: rows[i].Value(0, s.old), control: rows[i].Value(1, s.control), new: rows[i].Value(2, s.new)}
		if t.new.Present() {
			unseen--
		}
		member(rows[i].Name(s.old, s.control), t)
	}
	if w.joiner.Pop(rows); unseen > 0 {
		rows = w.joiner.Join(s.old, s.new, s.control, members)
		for i := range rows {
			if !rows[i].Value(0, s.old).Present() && !rows[i].Value(2, s.control).Present() {
				member(rows[i].Name(s.old, s.new), trio{new: rows[i].Value(1, s.new)})
			}
		}
		w.joiner.Pop(rows)
	}
	switch {
	case free != nil:
		w.surveyEntries(s, scope, free)
	case unseen > 0 && w.randomKeys(s.old, s.new) != nil:
		w.observe(summary.KeysChanged, s)
	}
}

func (w *worker) surveyEntries(s surveyed, scope *rules.Scope, free keyTest) {
	const sampled = 8
	e, bytes := w.pairEntries(s.trio, scope, free)
	defer w.release(bytes)
	if !scope.AnyKeys {
		w.observe(summary.Rekeyed, s).Keys = slices.Concat(e.old.keys[:min(len(e.old.keys), sampled)], e.control.keys[:min(len(e.control.keys), sampled)])
	}
	for i, key := range e.old.keys {
		w.path.pushKey(key)
		w.surveyPair(s, e.toNew, e.toControl, i, scope.Any())
		w.path.pop()
	}
}

// surveyPair goes on with an old element and its partners. One that the control lacks shows nothing.
func (w *worker) surveyPair(s surveyed, p, control *pairing, i int, scope *rules.Scope) {
	if partner := control.partnerOf(i); partner.Present() {
		w.survey(s.at(trio{old: control.old[i], new: p.partnerOf(i), control: partner}), scope)
	}
}

func (w *worker) surveyArrays(s surveyed, scope *rules.Scope) {
	p, control := w.newPairing(s.old, s.new), w.newPairing(s.old, s.control)
	defer w.release(p.bytes + control.bytes)
	if order := w.orderOf(s.trio, scope); order == rules.Unordered || order == rules.Keyed {
		w.pairFreely(p, scope, w.pairFreely(control, scope, nil))
	} else {
		s.moved = w.surveyOrder(s, p, control, scope.Any()) || s.moved
	}
	for i := range control.old {
		w.path.pushIndex(i, len(control.old))
		w.surveyPair(s, p, control, i, scope.Index(i))
		w.path.pop()
	}
}

// surveyOrder pairs the elements of arrays whose order counts, and reports whether the control has another.
func (w *worker) surveyOrder(s surveyed, p, control *pairing, scope *rules.Scope) bool {
	var unsteady labelSet
	trace := func(p *pairing, other tape.Value) (reordered bool) {
		if len(p.old)+len(p.other) > 2 && !w.identical(s.old, other) {
			unsteady = w.follow(p, scope, unsteady)
		}
		if reordered = !p.rising(); !reordered && !p.shifted() {
			p.clear()
			p.pairByIndex()
		}
		p.pairRest()
		return reordered
	}
	shuffled, reordered := trace(control, s.control), trace(p, s.new)
	switch {
	case shuffled:
		o := w.observe(summary.Shuffled, s)
		o.Echoed, o.Keys, o.Elements = !s.blind && (!reordered || slices.Equal(p.partner, control.partner)), possibleKeys(control), len(control.old)
	case reordered:
		w.observe(summary.Reordered, s)
	case len(control.old) > 1 && !w.identical(s.old, s.control):
		w.observe(summary.KeptOrder, s)
	}
	return shuffled
}

// possibleKeys returns a few fields, the likeliest first, that tell the old elements apart and are the same in the control.
func possibleKeys(control *pairing) [][]byte {
	const maxTried, maxNameBytes = 8, 64
	if control.old[0].Kind() != tape.Object {
		return nil
	}
	var likely, rest [][]byte
	for name, value := range control.old[0].Members() {
		switch {
		case len(name) > maxNameBytes || !canBeKey(value):
		case namesAnIdentity(name):
			likely = append(likely, name)
		case value.Kind() == tape.String:
			rest = append(rest, name)
		}
	}
	fields := slices.Concat(likely, rest)
	return slices.DeleteFunc(fields[:min(len(fields), maxTried)], func(field []byte) bool { return !isKey(control, string(field)) })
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
