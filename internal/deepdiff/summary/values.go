package summary

import (
	"bytes"
	"slices"

	"chirograph/api"
	"chirograph/internal/deepdiff/decimal"
	"chirograph/internal/deepdiff/form"
	"chirograph/internal/deepdiff/tape"
)

// Judge returns a test of whether a rule with no path lets two values, as written, match.
type Judge func(rule api.OutputRule) func(old, changed []byte) bool

// values is the evidence on the numbers and strings at a path.
type values struct {
	number, text trial
	// numerals are the strings that hold numbers, and texts all strings but those with a fraction.
	numbers, numerals form.Numbers
	texts             lazyTexts
	// fractions counts the numerals that are not among the texts.
	fractions int
	// inPlace counts the variations that were not beneath a shuffled array.
	inPlace int
}

// trial holds what speaks against a rule for one type of value.
type trial struct {
	odds
	// changes are the diffs where the old runs agreed, and misfits those where the new run left their form.
	// leaps are the misfits whose old runs differed only by jitter.
	changes, misfits, leaps exhibits
	// ticks counts the changes that a clock would explain, and strays the new numbers far from the old two.
	ticks, strays int
}

func (v *values) observe(o *Observation) (size int) {
	t, numbers := &v.number, &v.numbers
	old, control, changed := o.Old.Raw, o.Control.Raw, o.New.Raw
	if o.Old.Kind == tape.String {
		t, numbers = &v.text, &v.numerals
		old, control, changed = o.Old.Text, o.Control.Text, o.New.Text
	}
	numeric := decimal.Valid(old) && decimal.Valid(control)
	sameType := o.New.Kind == o.Old.Kind && !o.Blind
	measurable := sameType && numeric && decimal.Valid(changed)
	if o.Event == Changed {
		switch {
		case !sameType:
		case measurable && form.IsTick(old, changed), !numeric && form.IsTextTick(old, changed):
			t.ticks++
		default:
			return t.changes.add(o)
		}
		return 0
	}

	if t.vary(o.Echoed); !o.Moved {
		v.inPlace++
	}
	if numeric {
		numbers.Add(old, control)
	}
	switch {
	case o.Old.Kind != tape.String:
	case numeric && bytes.IndexByte(old, '.')+bytes.IndexByte(control, '.') > 0:
		v.fractions++
	default:
		texts := v.texts.get(&size)
		size += texts.Add(old, control)
	}
	switch {
	case !sameType:
	case !o.Fits && numeric && form.Jitters(old, control):
		size += t.leaps.add(o)
	case !o.Fits:
		size += t.misfits.add(o)
	case measurable && form.Distance(old, changed) > 2*form.Distance(old, control):
		t.strays++
	}
	return size
}

func (v *values) add(other *values) {
	v.number.add(&other.number)
	v.text.add(&other.text)
	v.numbers.Merge(&other.numbers)
	v.numerals.Merge(&other.numerals)
	v.texts.add(other.texts)
	v.fractions, v.inPlace = v.fractions+other.fractions, v.inPlace+other.inPlace
}

func (t *trial) add(other *trial) {
	t.odds.add(other.odds)
	t.changes.merge(other.changes)
	t.misfits.merge(other.misfits)
	t.leaps.merge(other.leaps)
	t.ticks, t.strays = t.ticks+other.ticks, t.strays+other.strays
}

// passes reports whether a rule would excuse no more diffs than chance explains.
func (t *trial) passes(c form.Candidate, judge Judge) bool {
	changes, misfits := 0, 0
	if t.changes.count+t.misfits.count+t.leaps.count > 0 {
		excuses := judge(c.Rule)
		changes, misfits = t.changes.excused(excuses)+max(t.leaps.excused(excuses)-c.Narrow, 0), t.misfits.excused(excuses)
	}
	if !c.Clock && !c.Jitter {
		changes += t.ticks
	}
	// Two values show less of a form than a batch does, so some honest values are misfits.
	return t.allows(changes, c.Unique) && misfits <= t.varied/4+min(t.varied/4, 3)
}

// rule returns the settings for the numbers and the strings. Any but a clock or jitter must have varied least times.
func (v *values) rule(judge Judge, least int) (rule api.OutputRule) {
	first := func(t *trial, candidates []form.Candidate) api.OutputRule {
		for _, c := range candidates {
			if (t.varied >= least || c.Clock || c.Jitter) && t.passes(c, judge) {
				return c.Rule
			}
		}
		return api.OutputRule{}
	}
	if v.number.varied > 0 {
		rule = first(&v.number, v.numbers.Candidates(2*v.number.strays > v.number.varied))
	}
	var texts []form.Candidate
	switch allNumerals := v.numerals.Pairs() == v.text.varied; {
	case v.text.varied == 0:
	case 2*v.fractions > v.text.varied || allNumerals && (v.fractions > 0 || !v.numerals.AreCodes()):
		if v.number.varied > 0 {
			break // one tolerance would have to do for both
		}
		texts = v.numerals.Candidates(2*v.text.strays > v.text.varied)
		for i := range texts {
			texts[i].Rule.NumericStrings = new(true)
		}
		return first(&v.text, texts)
	case v.texts.Texts != nil:
		texts = v.texts.Candidates(v.text.echoed == v.text.varied)
	}
	forText := first(&v.text, texts)
	if rule.Pattern, rule.Dates = forText.Pattern, forText.Dates; forText.Form != nil {
		formOf(&rule).Mask = forText.Form.Mask
		rule.Form.Seconds = forText.Form.Seconds
	}
	return rule
}

func formOf(rule *api.OutputRule) *api.OutputForm {
	if rule.Form == nil {
		rule.Form = new(api.OutputForm)
	}
	return rule.Form
}

// lazyTexts takes no memory at the many paths that have no strings.
type lazyTexts struct{ *form.Texts }

// get adds to size what it allocates.
func (l *lazyTexts) get(size *int) *form.Texts {
	if l.Texts == nil {
		l.Texts, *size = new(form.Texts), *size+form.TextsBytes
	}
	return l.Texts
}

func (l *lazyTexts) add(other lazyTexts) {
	if other.Texts != nil {
		l.get(new(int)).Merge(other.Texts)
	}
}

const maxExhibits, maxExhibitBytes = 16, 512

// exhibits counts some diffs, and keeps a sample of them on which to try a rule.
type exhibits struct {
	count int
	// kept has the old and the new value, or nothing where they were too long.
	kept [][2][]byte
}

// add returns how many bytes it has taken.
func (e *exhibits) add(o *Observation) (size int) {
	e.count++
	slot := len(e.kept)
	if slot == maxExhibits {
		// A reservoir sample, with a hash for its chance, so that results repeat.
		if slot = int(uint64(e.count) * 0x9E3779B97F4A7C15 >> 33 % uint64(e.count)); slot >= maxExhibits {
			return 0
		}
	} else {
		e.kept, size = append(e.kept, [2][]byte{}), 64
	}
	size -= len(e.kept[slot][0]) + len(e.kept[slot][1])
	if e.kept[slot] = [2][]byte{}; len(o.Old.Raw)+len(o.New.Raw) <= 2*maxExhibitBytes {
		e.kept[slot], size = [2][]byte{bytes.Clone(o.Old.Raw), bytes.Clone(o.New.Raw)}, size+len(o.Old.Raw)+len(o.New.Raw)
	}
	return size
}

func (e *exhibits) merge(other exhibits) {
	e.count += other.count
	e.kept = append(e.kept, other.kept[:min(len(other.kept), maxExhibits-len(e.kept))]...)
}

// excused estimates how many of the diffs a rule excuses. One that was too long to keep counts as excused.
func (e *exhibits) excused(excuses func(old, changed []byte) bool) int {
	found := 0
	for _, pair := range e.kept {
		if pair[0] == nil || excuses(pair[0], pair[1]) {
			found++
		}
	}
	return e.count * found / max(len(e.kept), 1)
}

const maxColumns, valuesBytes = 16, 768

// rows keeps the evidence on each index of short arrays, for as long as they all have one length.
type rows struct {
	columns []values
	ragged  bool
}

func (r *rows) observe(o *Observation) (size int) {
	if r.ragged || o.Length == 0 {
		return 0
	}
	if o.Length > maxColumns || r.columns != nil && o.Length != len(r.columns) {
		*r = rows{ragged: true}
		return 0
	}
	if r.columns == nil {
		r.columns, size = make([]values, o.Length), o.Length*valuesBytes
	}
	return size + r.columns[o.Index].observe(o)
}

func (r *rows) add(other *rows) {
	switch {
	case r.ragged || other.ragged || r.columns != nil && other.columns != nil && len(r.columns) != len(other.columns):
		*r = rows{ragged: true}
	case r.columns == nil && other.columns != nil:
		r.columns = make([]values, len(other.columns))
		fallthrough
	default:
		for i := range other.columns {
			r.columns[i].add(&other.columns[i])
		}
	}
}

// areRows reports whether the columns differ: some are steady, or their noise is of other kinds or sizes.
func (r *rows) areRows() bool {
	// Rare noise that may strike anywhere in a list leaves some places untouched by chance.
	const few, enoughForEach = 2, 12
	var noisy []*values
	sightings := 0
	for i := range r.columns {
		if c := &r.columns[i]; c.number.varied+c.text.varied > 0 {
			noisy, sightings = append(noisy, c), sightings+c.number.varied+c.text.varied
		}
	}
	if len(noisy) == 0 || len(noisy) > few && sightings < enoughForEach*len(noisy) {
		return false
	}
	return len(noisy) < len(r.columns) || slices.ContainsFunc(noisy, func(c *values) bool { return !c.numbers.Resembles(&noisy[0].numbers) })
}
