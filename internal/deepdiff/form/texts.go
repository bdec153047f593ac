package form

import (
	"bytes"
	"maps"
	"math"
	"regexp"
	"slices"
	"strings"

	"chirograph/api"
)

const (
	// maxChoices is how many different values are kept. With no more than that, values are scarce.
	maxChoices, maxChoiceBytes = 12, 120
	// A text with more words or longer gaps has no template.
	maxWords, maxGapBytes = 24, 64
	// maxProseBytes is the longest text for which "any text" is a rule worth having.
	maxProseBytes = 512
	// TextsBytes is about the most memory that Texts takes for usual values.
	TextsBytes = 2048
)

// Texts learns how the strings at one place vary between two runs. The zero Texts knows of none.
//
// It tries every grain at once, in two ways: as a template that all the strings follow, and as one
// kind of word that varies anywhere in them. The rule comes from the finest that held throughout.
type Texts struct {
	// respelled counts the pairs that are one instant in two spellings.
	pairs, respelled int
	// seconds is the most that a time in them moved, and reworded says that something else did too.
	seconds  float64
	reworded bool
	blank    bool
	longest  int

	// choices has the values, while they are few, each with the runs that gave it.
	choices map[string]runs
	many    bool

	templates [len(grains)]template
	scattered [len(grains)]scattered
	samples   samples
	ends      ends
}

type runs uint8

const oldRun, controlRun runs = 1, 2

// Add counts in the strings of an old run and its control, which differ. It returns the bytes that it kept of them.
func (t *Texts) Add(old, control []byte) (size int) {
	t.pairs++
	t.longest = max(t.longest, len(old), len(control))
	t.choose(old, oldRun)
	t.choose(control, controlRun)
	if sameInstant(old, control) {
		t.respelled++
	}
	a, b := clocksIn(old), clocksIn(control)
	if seconds, midnight := apart(a, b); !math.IsInf(seconds, 0) {
		t.seconds = max(t.seconds, seconds)
		old, control = stopped(old, a), stopped(control, b)
		if bytes.Equal(old, control) || midnight && seconds <= nearSeconds {
			return 0
		}
	}
	t.reworded = true
	if isBlank(old) || isBlank(control) {
		t.blank = true
		if old = slices.Concat(old, control); isBlank(old) {
			return 0
		}
		control = old
	}
	t.ends.merge(endsOf(old, control))
	for i, grain := range grains {
		if t.templates[i].broken && t.scattered[i].broken {
			continue
		}
		if !sameGaps(old, control, grain) {
			t.templates[i], t.scattered[i] = template{broken: true}, scattered{broken: true}
			continue
		}
		t.templates[i].add(old, control, grain)
		size += t.scattered[i].add(old, control, grain)
	}
	if !slices.ContainsFunc(t.templates[:], func(t template) bool { return t.holds() }) {
		size += t.samples.add(old, control)
	}
	return size
}

// AddKey counts in a key that only one run had.
func (t *Texts) AddKey(key []byte) {
	t.pairs++
	t.choose(key, oldRun)
	for i, grain := range grains {
		t.templates[i].add(key, key, grain)
	}
}

func (t *Texts) choose(value []byte, run runs) {
	if t.many {
		return
	}
	if t.choices == nil {
		t.choices = map[string]runs{}
	}
	t.choices[string(value[:min(len(value), maxChoiceBytes+1)])] |= run
	if t.many = len(t.choices) > maxChoices; t.many {
		t.choices = nil
	}
}

// Merge counts in all that other has seen.
func (t *Texts) Merge(other *Texts) {
	t.pairs, t.seconds, t.longest = t.pairs+other.pairs, max(t.seconds, other.seconds), max(t.longest, other.longest)
	t.respelled += other.respelled
	t.reworded, t.blank, t.many = t.reworded || other.reworded, t.blank || other.blank, t.many || other.many
	for value, run := range other.choices {
		t.choose([]byte(value), run)
	}
	for i := range grains {
		t.templates[i].merge(&other.templates[i])
		t.scattered[i].merge(&other.scattered[i])
	}
	for _, pair := range other.samples {
		t.samples.add(pair.old, pair.control)
	}
	t.ends.merge(other.ends)
}

// IsTextTick reports whether two strings differ only as far as a clock moves between runs.
func IsTextTick(a, b []byte) bool { return Near(a, b, tickSeconds, bytes.Equal) }

// Candidates returns the narrowest settings that cover what was seen, if there are any. closed says
// that the new code, too, gave none but the old runs' values.
func (t *Texts) Candidates(closed bool) []Candidate {
	const long, manyDigits = 8, 6
	rule := t.rule(closed)
	if rule.Pattern == nil && rule.Form == nil && rule.Dates == nil {
		return nil
	}
	numbers := &t.scattered[0]
	random := numbers.broken || numbers.all.word.longest >= manyDigits
	return []Candidate{{Rule: rule, Clock: t.seconds > 0, Unique: t.many && t.longest >= long && random}}
}

func (t *Texts) rule(closed bool) (rule api.OutputRule) {
	if t.respelled == t.pairs {
		return api.OutputRule{Dates: new(true)}
	}
	if choices := t.vocabulary(closed); choices != "" {
		return api.OutputRule{Pattern: &choices}
	}
	var form api.OutputForm
	if t.seconds > 0 {
		form.Seconds = written(roundUp(max(leastSeconds, 4*t.seconds)))
	}
	if t.reworded {
		whole, mask := t.expressions()
		switch {
		case whole != "" && t.blank:
			form.Mask = "^(?:" + whole + ")?$"
		case whole != "" && mask == "" && t.seconds == 0:
			return api.OutputRule{Pattern: &whole}
		case mask != "":
			form.Mask = mask
		case whole != "":
			form.Mask = "^(?:" + whole + ")$"
		default:
			return rule
		}
	}
	if strings.Contains(form.Mask, timeGroup) {
		form.Seconds = written(roundUp(max(leastSeconds, 4*t.seconds, 4*t.epochSeconds())))
	}
	return api.OutputRule{Form: &form}
}

// epochSeconds returns the most that a word which counts time since 1970 has moved.
func (t *Texts) epochSeconds() (seconds float64) {
	for i := range grains {
		for _, w := range t.templates[i].words {
			seconds = max(seconds, w.epochSeconds())
		}
		for _, site := range t.scattered[i].sites {
			seconds = max(seconds, site.word.epochSeconds())
		}
		seconds = max(seconds, t.scattered[i].all.word.epochSeconds())
	}
	return seconds
}

// vocabulary returns a pattern for a few words that the runs pick from, such as HIT and MISS.
func (t *Texts) vocabulary(closed bool) string {
	values, shared := slices.Sorted(maps.Keys(t.choices)), false
	for i, value := range values {
		if len(value) > maxChoiceBytes || hasDigit([]byte(value)) || strings.ToValidUTF8(value, "") != value {
			return ""
		}
		shared, values[i] = shared || t.choices[value] == oldRun|controlRun, regexp.QuoteMeta(value)
	}
	if t.many || !closed && (!shared || t.pairs < 2*len(values)) {
		return ""
	}
	return strings.Join(values, "|")
}

// expressions returns one that matches the whole of each string, or a mask of the parts that vary, or both.
func (t *Texts) expressions() (whole, mask string) {
	scarce := !t.many
	for i, grain := range grains {
		if template := &t.templates[i]; template.holds() && !(scarce && template.isProse()) {
			if t.blank {
				return template.whole(grain, scarce), ""
			}
			return template.expressions(grain, scarce)
		}
	}
	onlyTokens := false
	for i, grain := range grains {
		if s := &t.scattered[i]; !s.broken && !t.blank && s.all.word.class&digit != 0 {
			masks := s.masks(grain, scarce)
			if at := slices.IndexFunc(masks, t.samples.spares); at >= 0 {
				return "", masks[at]
			}
			onlyTokens = true
		}
	}
	switch {
	case onlyTokens || t.longest > maxProseBytes:
		return "", ""
	case t.ends.telling() && !t.blank:
		return "", t.ends.mask()
	}
	return `(?s).*\S.*`, ""
}

// KeyPattern returns an expression for the whole of each key, or "" if they have no one form.
func (t *Texts) KeyPattern() string {
	for i, grain := range grains {
		if t.templates[i].holds() {
			return t.templates[i].whole(grain, !t.many)
		}
	}
	return ""
}

// template is the words of strings that all have the same gaps. A gap comes before each word, and after the last.
type template struct {
	broken bool
	gaps   []string
	words  []word
}

func (t *template) holds() bool { return !t.broken && len(t.words) > 0 }

func (t *template) add(old, control []byte, grain class) {
	first := t.gaps == nil
	for i := 0; !t.broken; i++ {
		var gap, a, b []byte
		gap, a, old = cut(old, grain)
		_, b, control = cut(control, grain)
		if first && i <= maxWords && len(gap) <= maxGapBytes && bytes.Equal(gap, bytes.ToValidUTF8(gap, nil)) {
			if t.gaps = append(t.gaps, string(gap)); len(a) > 0 {
				t.words = append(t.words, word{})
			}
		}
		switch {
		case i >= len(t.gaps) || t.gaps[i] != string(gap) || (len(a) == 0) != (i == len(t.words)):
			*t = template{broken: true}
		case len(a) == 0:
			return
		default:
			t.words[i].addPair(a, b, grain)
		}
	}
}

func (t *template) merge(other *template) {
	switch {
	case t.broken || other.gaps == nil && !other.broken:
	case t.gaps == nil:
		*t = template{other.broken, other.gaps, slices.Clone(other.words)}
	case !slices.Equal(t.gaps, other.gaps):
		*t = template{broken: true}
	default:
		for i := range t.words {
			t.words[i].merge(&other.words[i])
		}
	}
}

func (t *template) isProse() bool {
	return slices.Contains(t.gaps, " ") && slices.ContainsFunc(t.words, func(w word) bool { return w.varies && w.class&digit == 0 })
}

func (t *template) write(word func(*word) string) string {
	var text strings.Builder
	for i, gap := range t.gaps {
		if text.WriteString(regexp.QuoteMeta(gap)); i < len(t.words) {
			text.WriteString(word(&t.words[i]))
		}
	}
	return text.String()
}

// whole returns an expression that lets every word vary in its form.
func (t *template) whole(grain class, scarce bool) string {
	return t.write(func(w *word) string {
		if w.isConstant() {
			return w.steady(grain)
		}
		return w.expression(grain, scarce)
	})
}

// expressions has a mask too if some word depends on the request, like the 7 in /orders/7?token=4f2a, or is a time.
func (t *template) expressions(grain class, scarce bool) (whole, mask string) {
	if !slices.ContainsFunc(t.words, func(w word) bool { return !w.varies && !w.isConstant() || w.isEpoch() }) {
		return t.whole(grain, scarce), ""
	}
	return "", "^" + t.write(func(w *word) string {
		if !w.varies {
			return w.steady(grain)
		}
		return w.group(grain, scarce)
	}) + "$"
}
