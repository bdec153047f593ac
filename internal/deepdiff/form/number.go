package form

import (
	"bytes"
	"cmp"
	"math"

	"chirograph/api"
	"chirograph/internal/deepdiff/decimal"
)

const (
	// The largest relative differences that are jitter, drift, and numbers still close to each other.
	jitterShare, driftShare, closeShare = 1e-6, 1e-2, 0.25
	// rounding is what arithmetic leaves of a result that should be 0.
	rounding = 1e-9
	// likeSize is the factor at which a number is no longer of like size.
	likeSize = 10
)

// step is the difference between two numbers.
type step struct {
	a, b               float64
	absolute, relative float64
	// whole says that both are integers.
	whole bool
}

func stepOf(x, y []byte) step {
	// Floats cannot measure a difference of less than a few units in their last place.
	const lastPlaces, least = 2e-15, 1e-300
	s := step{a: decimal.Parse(x).Float(), b: decimal.Parse(y).Float(), whole: decimal.IsInteger(x) && decimal.IsInteger(y)}
	magnitude := max(math.Abs(s.a), math.Abs(s.b), least)
	s.absolute = max(math.Abs(s.a-s.b), magnitude*lastPlaces)
	s.relative = s.absolute / magnitude
	return s
}

func (s step) measurable() bool { return s.absolute < 1e290 } // false for NaN too

// clockUnit returns the epochUnit of two readings of a clock, or 0.
func (s step) clockUnit() float64 {
	const hour, finest = 3600, 1e-5
	unit := epochUnit(s.a)
	if s.absolute > hour*unit || !s.whole && s.absolute < finest*unit {
		return 0
	}
	return unit
}

// isJitter reports whether floating-point arithmetic alone explains the step.
func (s step) isJitter() bool {
	return !s.whole && s.clockUnit() == 0 && (s.relative <= jitterShare || s.absolute <= rounding)
}

// Jitters reports whether two numbers differ only as floating-point results do.
func Jitters(a, b []byte) bool { return stepOf(a, b).isJitter() }

// NumberFits reports whether a new number has the form of two old ones that differ.
func NumberFits(old, control, changed []byte) bool {
	const belowACent = 1e-3
	noise, moved := stepOf(old, control), stepOf(old, changed)
	switch unit := noise.clockUnit(); {
	case !noise.measurable() || !moved.measurable() || noise.whole && !moved.whole:
		return false
	case unit > 0:
		return moved.absolute <= nearSeconds*unit+4*noise.absolute
	case noise.isJitter():
		return moved.absolute <= rounding || moved.relative <= jitterShare && moved.absolute <= max(belowACent, 100*noise.absolute)
	case !noise.whole && noise.relative <= driftShare:
		return moved.relative <= max(driftShare, 50*noise.relative)
	}
	return noise.isLike(moved.b)
}

// NumberResembles reports whether a new number has what form a single old one shows.
func NumberResembles(model, changed []byte) bool {
	moved := stepOf(model, changed)
	if unit := epochUnit(moved.a); unit > 0 {
		return moved.absolute <= nearSeconds*unit
	}
	return stepOf(model, model).isLike(moved.b)
}

// isLike reports whether x is of like size with the step's two numbers.
func (s step) isLike(x float64) bool {
	low, high := min(s.a, s.b), max(s.a, s.b)
	if high <= 0 && low < 0 {
		low, high, x = -high, -low, -x
	}
	switch {
	case low < 0:
		return math.Abs(x) < likeSize*max(-low, high)
	case low == 0 || s.whole && low <= 2: // so small a count may well be 0
		return x >= 0 && x < likeSize*high
	}
	return x > low/likeSize && x < likeSize*high
}

// Dwarfs reports whether b is too small to be of like size with a.
func Dwarfs(a, b []byte) bool {
	return math.Abs(decimal.Parse(a).Float()) > likeSize*math.Abs(decimal.Parse(b).Float())
}

// spread bounds the steps between numbers.
type spread struct {
	pairs              int
	absolute, relative float64
	// smallest and largest bound the numbers' magnitudes.
	smallest, largest float64
}

func (s *spread) add(other spread) {
	if other.pairs > 0 {
		*s = spread{
			pairs:    s.pairs + other.pairs,
			absolute: max(s.absolute, other.absolute),
			relative: max(s.relative, other.relative),
			smallest: min(cmp.Or(s.smallest, other.smallest), other.smallest),
			largest:  max(s.largest, other.largest),
		}
	}
}

// Numbers learns how the numbers at one place vary between two runs. The zero Numbers knows of none.
type Numbers struct {
	all, jitter spread
	// clocks counts the pairs that read as times, in unit, and rises those in which the later run had more.
	clocks, rises int
	unit          float64

	low, high, sum float64
	// atLow counts the values that were low, and decimals is the most that any had.
	atLow, decimals int
	fractional      bool
}

// Add counts in the numbers of an old run and its control, which differ.
func (n *Numbers) Add(old, control []byte) {
	s := stepOf(old, control)
	if !s.measurable() {
		return
	}
	magnitude := s.absolute / s.relative
	one := Numbers{
		all: spread{1, s.absolute, s.relative, magnitude, magnitude}, unit: s.clockUnit(),
		low: min(s.a, s.b), high: max(s.a, s.b), sum: s.a + s.b, atLow: 1,
		decimals: max(decimalsOf(old), decimalsOf(control)), fractional: !s.whole,
	}
	if s.isJitter() {
		one.jitter = one.all
	}
	if one.unit > 0 {
		one.clocks = 1
	}
	if s.b > s.a {
		one.rises = 1
	}
	n.Merge(&one)
}

func decimalsOf(number []byte) int {
	if point := bytes.IndexByte(number, '.'); point >= 0 {
		return digitsAt(number, point+1)
	}
	return 0
}

// Merge counts in all that other has seen.
func (n *Numbers) Merge(other *Numbers) {
	switch {
	case other.all.pairs == 0:
		return
	case n.all.pairs == 0:
		*n = *other
		return
	case other.low < n.low:
		n.low, n.atLow = other.low, other.atLow
	case other.low == n.low:
		n.atLow += other.atLow
	}
	n.all.add(other.all)
	n.jitter.add(other.jitter)
	n.clocks, n.rises, n.unit = n.clocks+other.clocks, n.rises+other.rises, min(cmp.Or(n.unit, other.unit), cmp.Or(other.unit, n.unit))
	n.high, n.sum = max(n.high, other.high), n.sum+other.sum
	n.decimals, n.fractional = max(n.decimals, other.decimals), n.fractional || other.fractional
}

// Pairs counts what was added.
func (n *Numbers) Pairs() int { return n.all.pairs }

// Resembles reports whether two places have numbers of one kind and like size, or neither has any.
func (n *Numbers) Resembles(other *Numbers) bool {
	a, b := n.all.largest, other.all.largest
	return a <= likeSize*b && b <= likeSize*a && n.fractional == other.fractional
}

// AreCodes reports whether the numbers are random strings of digits, all of one length.
func (n *Numbers) AreCodes() bool {
	return !n.fractional && n.low >= 1000 && math.Floor(math.Log10(n.low)) == math.Floor(math.Log10(n.high)) && n.all.relative > closeShare
}

// IsTick reports whether two numbers are times, in seconds or milliseconds, no further apart than
// a clock moves between runs. Finer clocks do not agree by chance.
func IsTick(a, b []byte) bool {
	s := stepOf(a, b)
	return s.clockUnit() <= 1e3 && s.absolute <= tickSeconds*s.clockUnit()
}

// Distance returns how far apart two numbers are, roughly.
func Distance(a, b []byte) float64 { return stepOf(a, b).absolute }

// Candidates returns the narrowest settings that cover all that was seen, with a margin, and then those
// for the jitter alone. apart says that the new code's numbers are of like size, but not near the old ones.
func (n *Numbers) Candidates(apart bool) (candidates []Candidate) {
	// A few leaps do not make a number one that moves freely. Nor does any one rule fit both times and amounts.
	const nearlyAll = 20
	mixed := 10*n.clocks > n.all.pairs && n.clocks < n.all.pairs && n.all.largest > 1e3*n.all.smallest
	leaps := n.jitter.pairs >= nearlyAll*(n.all.pairs-n.jitter.pairs) && n.all.relative > 10*jitterShare
	if n.jitter.pairs < n.all.pairs && !leaps && !mixed {
		c, expected := n.cover(apart), float64(n.all.pairs)*min(8*jitterShare/n.all.relative, 1)
		c.Narrow = int(expected + 5*math.Sqrt(expected) + 0.8)
		candidates = append(candidates, c)
	}
	if n.jitter.pairs > 0 {
		candidates = append(candidates, Candidate{Rule: n.jitter.tolerance(), Jitter: true})
	}
	return candidates
}

func (n *Numbers) cover(apart bool) Candidate {
	const enough = 5
	falls := 10*n.rises <= n.all.pairs
	counter := !n.fractional && n.all.pairs >= enough && (falls || 10*n.rises >= 9*n.all.pairs)
	c := Candidate{Unique: counter || n.all.absolute*math.Pow(10, float64(n.decimals)) > 1e3*float64(n.all.pairs)}
	switch {
	case n.clocks == n.all.pairs:
		c = Candidate{Rule: api.OutputRule{Tolerance: written(roundUp(max(leastSeconds*n.unit, 4*n.all.absolute)))}, Clock: true}
	case counter && apart && falls && n.low >= 0 && 4*n.low < n.high:
		// Each service has a quota of its own, and one may be nearly spent while the other is full.
		c.Rule.Form = &api.OutputForm{Min: written(min(n.low, 1)), Max: written(roundUp(2 * n.high)), Integer: true}
	case counter && apart:
		// Each service keeps a count of its own.
		c.Rule = api.OutputRule{RelativeTolerance: written(1 - 1.0/likeSize)}
	case counter && 10*n.all.absolute < n.high:
		c.Rule = api.OutputRule{Tolerance: written(roundUp(4 * n.all.absolute))}
	case n.all.relative > closeShare && 3*n.all.absolute >= n.high-n.low:
		// Two runs are as far apart as any two values, so the request has no say in them.
		c.Rule.Form = n.bounds()
	default:
		c.Rule = n.all.tolerance()
	}
	return c
}

// tolerance returns an absolute or a relative tolerance: the one that allows less beyond what was
// seen, at the end of the range where it fits worst.
func (s spread) tolerance() api.OutputRule {
	const few = 20
	margin := 2.0
	switch {
	case s.pairs >= few:
	case s.relative <= jitterShare || s.absolute <= rounding:
		margin = 20 // which still hides nothing that anyone could see
	case s.relative <= closeShare/4:
		margin = 4
	}
	absoluteExcess, relativeExcess := s.absolute/(s.relative*s.smallest), s.relative*s.largest/s.absolute
	share := roundUp(margin * s.relative)
	switch {
	case s.relative > 1-1.0/likeSize || absoluteExcess <= 1.01*relativeExcess:
		return api.OutputRule{Tolerance: written(roundUp(margin * s.absolute))}
	case s.relative > closeShare:
		share = math.Ceil(100*(1-(1-s.relative)/2)) / 100 // twice the factor
	}
	return api.OutputRule{RelativeTolerance: written(share)}
}

// bounds returns a range with room for the values that another day will bring.
func (n *Numbers) bounds() *api.OutputForm {
	mean := n.sum / float64(2*n.all.pairs)
	room := 3.0
	if n.high > 4*math.Abs(mean) && n.low >= 0 { // a long tail, as durations have
		room = 8
	}
	low, high := 0.0, 0.0
	switch {
	case n.low < 0:
		low = -roundUp(-room * n.low)
	case n.low > 0:
		low = n.floor(mean)
	}
	switch {
	case n.high > 0:
		high = roundUp(room * n.high)
	case n.high < 0:
		high = -roundDown(-n.high / room)
	}
	return &api.OutputForm{Min: written(low), Max: written(high), Integer: !n.fractional}
}

// floor returns a lower bound for positive values. It is above 0, so that a value that was emptied
// differs, unless they come so near 0 that only chance has kept it from being seen.
func (n *Numbers) floor(mean float64) float64 {
	// Were the values spread evenly down to 0, the lowest would be about the mean over the number of pairs.
	const often, steps, wellAbove = 3, 20, 8
	resolution := math.Pow(10, -float64(n.decimals))
	switch {
	case n.atLow >= often || n.low >= mean*min(wellAbove/float64(n.all.pairs), 0.4):
		return roundDown(max(n.low/4, min(resolution, n.low)))
	case n.low <= resolution*float64(min(1+n.all.pairs/10, steps)):
		return 0
	}
	return roundDown(max(n.low/1e4, resolution))
}
