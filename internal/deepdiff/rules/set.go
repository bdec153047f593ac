package rules

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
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
	rules   []*rule
	groups  map[string][]*rule
}

// rule is a rule of the options, or one of their ignores.
type rule struct {
	api.OutputRule
	ignore     bool
	everywhere bool
	selector   []step
	pattern    *regexp.Regexp
	form       *Form
}

// Read checks and compiles options, which may be absent.
func Read(v tape.Value) (*Set, error) {
	options, err := decode(v)
	if err != nil {
		return nil, err
	}
	set := Set{Options: options, groups: map[string][]*rule{}}
	var patterns patternCache
	if set.rules, err = compile("options", api.GroupOptions{Ignore: options.Ignore, Rules: options.Rules}, &patterns); err != nil {
		return nil, err
	}
	for _, name := range slices.Sorted(maps.Keys(options.Groups)) {
		if set.groups[name], err = compile(groupPlace(name), options.Groups[name], &patterns); err != nil {
			return nil, err
		}
	}
	return &set, nil
}

func compile(where string, options api.GroupOptions, patterns *patternCache) (compiled []*rule, _ error) {
	for i, text := range options.Ignore {
		selector, err := parseSelector(text)
		if err != nil {
			return nil, api.Errorf(api.InvalidArgs, "%s.ignore[%d] has the bad selector %.200q: %v.", where, i, text, err)
		}
		compiled = append(compiled, &rule{OutputRule: api.OutputRule{Path: text}, ignore: true, selector: selector})
	}
	for i, given := range options.Rules {
		r, err := compileRule(given, patterns)
		if err != nil {
			return nil, api.Errorf(api.InvalidArgs, "%s.rules[%d]%v.", where, i, err)
		}
		compiled = append(compiled, &r)
	}
	return compiled, nil
}

// Then returns a set with the options of both, in which those of later win.
func (set *Set) Then(later *Set) *Set {
	both := &Set{Options: Join(set.Options, later.Options), rules: slices.Concat(set.rules, later.rules), groups: map[string][]*rule{}}
	for name := range both.Options.Groups {
		both.groups[name] = slices.Concat(set.groups[name], later.groups[name])
	}
	return both
}

// Join returns the options of both, in which those of later win.
func Join(first, later api.OutputOptions) api.OutputOptions {
	both := api.OutputOptions{
		Ignore:   joined(first.Ignore, later.Ignore),
		Rules:    joined(first.Rules, later.Rules),
		Groups:   maps.Clone(first.Groups),
		MaxDiffs: cmp.Or(later.MaxDiffs, first.MaxDiffs),
	}
	for name, group := range later.Groups {
		if both.Groups == nil {
			both.Groups = map[string]api.GroupOptions{}
		}
		was := both.Groups[name]
		both.Groups[name] = api.GroupOptions{Ignore: joined(was.Ignore, group.Ignore), Rules: joined(was.Rules, group.Rules)}
	}
	return both
}

// joined drops what later repeats, so that options do not grow each time that a suggestion is fed back.
func joined[T any](first, later []T) []T {
	text := func(item T) string {
		encoded, _ := json.Marshal(item)
		return string(encoded)
	}
	repeated := map[string]bool{}
	for _, item := range later {
		repeated[text(item)] = true
	}
	return append(slices.DeleteFunc(slices.Clone(first), func(item T) bool { return repeated[text(item)] }), later...)
}

// HasGroup reports whether a group has options of its own.
func (set *Set) HasGroup(name []byte) bool { return len(set.groups[string(name)]) > 0 }

// Group returns the set that holds for the pairs of a group.
func (set *Set) Group(name string) *Set {
	if len(set.groups[name]) == 0 {
		return set
	}
	return &Set{rules: slices.Concat(set.rules, set.groups[name])}
}

// Budget tells whether suggested rules still fit within the limits on options.
type Budget struct {
	patterns patternCache
	bytes    int
}

// NewBudget returns what the given options leave.
func NewBudget(given api.OutputOptions) *Budget {
	var b Budget
	for _, group := range append(slices.Collect(maps.Values(given.Groups)), api.GroupOptions{Rules: given.Rules}) {
		_, _ = compile("", group, &b.patterns) // they have been checked
	}
	text, _ := json.Marshal(given)
	b.bytes = len(text)
	return &b
}

// Admit counts in a rule of a group, and reports whether it is usable and within the limits.
func (b *Budget) Admit(group string, r api.OutputRule) bool {
	const room = maxOptionBytes * 3 / 4 // the rest is for white space
	text, _ := json.Marshal(r)
	b.bytes += len(text) + len(group) + len(`"":{"rules":[]},`)
	_, err := compileRule(r, &b.patterns)
	return err == nil && b.bytes <= room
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
		if r.pattern, err = patterns.whole(*r.Pattern); err != nil {
			return r, fmt.Errorf(".pattern is not usable: %w", err)
		}
	}
	if r.Form != nil {
		r.form, err = compileForm(*r.Form, patterns)
	}
	return r, err
}

func isTrue(flag *bool) bool  { return flag != nil && *flag }
func isFalse(flag *bool) bool { return flag != nil && !*flag }

type patternCache struct {
	compiled map[[2]string]*regexp.Regexp
	size     int
}

// whole returns an expression that matches the strings of which pattern matches the whole.
func (c *patternCache) whole(pattern string) (*regexp.Regexp, error) {
	return c.compile(`\A(?:`, pattern, `)\z`)
}

func (c *patternCache) compile(before, pattern, after string) (*regexp.Regexp, error) {
	key := [2]string{before, pattern}
	if known := c.compiled[key]; known != nil {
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
	compiled, err := regexp.Compile(before + parsed.String() + after)
	if c.compiled == nil {
		c.compiled = map[[2]string]*regexp.Regexp{}
	}
	c.compiled[key] = compiled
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
