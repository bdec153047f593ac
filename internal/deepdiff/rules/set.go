package rules

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"regexp/syntax"
	"slices"

	"chirograph/api"
	"chirograph/internal/deepdiff/decimal"
	"chirograph/internal/deepdiff/tape"
)

const (
	maxPatternBytes = 2000
	// maxPatternSize bounds the instructions of all patterns together, since a{1000} is short but not small.
	maxPatternSize = 50_000
)

// Set is compiled options. It never changes, so goroutines may share it.
type Set struct {
	// Options are the options as given.
	Options api.OutputOptions
	rules   []rule
}

// rule is a rule of the options, or one of their ignores.
type rule struct {
	api.OutputRule
	ignore     bool
	everywhere bool
	selector   []step
	pattern    *regexp.Regexp
}

// Read checks and compiles options, which may be absent.
func Read(v tape.Value) (*Set, error) {
	options, err := decode(v)
	if err != nil {
		return nil, err
	}
	set := Set{Options: options}
	var patterns patternCache
	for i, text := range options.Ignore {
		selector, err := parseSelector(text)
		if err != nil {
			return nil, api.Errorf(api.InvalidArgs, "options.ignore[%d] has the bad selector %.200q: %v.", i, text, err)
		}
		set.rules = append(set.rules, rule{ignore: true, selector: selector})
	}
	for i, given := range options.Rules {
		r, err := compileRule(given, &patterns)
		if err != nil {
			return nil, api.Errorf(api.InvalidArgs, "options.rules[%d]%v.", i, err)
		}
		set.rules = append(set.rules, r)
	}
	return &set, nil
}

// Then returns a set with the options of both, in which those of later win.
func (set *Set) Then(later *Set) *Set {
	return &Set{
		Options: api.OutputOptions{
			Ignore:   slices.Concat(set.Options.Ignore, later.Options.Ignore),
			Rules:    slices.Concat(set.Options.Rules, later.Options.Rules),
			MaxDiffs: cmp.Or(later.Options.MaxDiffs, set.Options.MaxDiffs),
		},
		rules: slices.Concat(set.rules, later.rules),
	}
}

// compileRule's error continues the rule's name.
func compileRule(given api.OutputRule, patterns *patternCache) (r rule, err error) {
	r = rule{OutputRule: given, everywhere: given.Path == ""}
	switch {
	case r.Key != nil && len(r.Key) == 0:
		return r, errors.New(".key is empty; name at least one field")
	case isTrue(r.Unordered) && isTrue(r.Align):
		return r, errors.New(" has both unordered, which frees the order, and align, which keeps it")
	case r.TimeTolerance != "" && isFalse(r.Dates):
		return r, errors.New(" has timeTolerance, which needs dates, but turns dates off")
	case decimal.Parse([]byte(r.RelativeTolerance)).Digits() > decimal.MaxFactorDigits:
		return r, fmt.Errorf(".relativeTolerance has more than %d significant digits", decimal.MaxFactorDigits)
	}
	if !r.everywhere {
		if r.selector, err = parseSelector(r.Path); err != nil {
			return r, fmt.Errorf(".path has the bad selector %.200q: %w", r.Path, err)
		}
	}
	if r.Pattern != nil {
		if r.pattern, err = patterns.compile(*r.Pattern); err != nil {
			return r, fmt.Errorf(".pattern is not usable: %w", err)
		}
	}
	return r, nil
}

func isTrue(flag *bool) bool  { return flag != nil && *flag }
func isFalse(flag *bool) bool { return flag != nil && !*flag }

type patternCache struct {
	compiled map[string]*regexp.Regexp
	size     int
}

// compile returns an expression that matches the strings of which pattern matches the whole.
func (c *patternCache) compile(pattern string) (*regexp.Regexp, error) {
	if known := c.compiled[pattern]; known != nil {
		return known, nil
	}
	if len(pattern) > maxPatternBytes {
		return nil, fmt.Errorf("it is over the limit of %d bytes", maxPatternBytes)
	}
	parsed, err := syntax.Parse(pattern, syntax.Perl)
	if err != nil {
		return nil, err
	}
	if c.size += expandedSize(parsed); c.size > maxPatternSize {
		return nil, fmt.Errorf("with repeats written out, the patterns are over the limit of %d parts", maxPatternSize)
	}
	compiled, err := regexp.Compile(`\A(?:` + parsed.String() + `)\z`)
	if c.compiled == nil {
		c.compiled = map[string]*regexp.Regexp{}
	}
	c.compiled[pattern] = compiled
	return compiled, err
}

func expandedSize(re *syntax.Regexp) int {
	size := 1
	if re.Op == syntax.OpLiteral {
		size = len(re.Rune)
	}
	for _, sub := range re.Sub {
		size += expandedSize(sub)
	}
	return size * max(re.Min, re.Max, 1)
}
