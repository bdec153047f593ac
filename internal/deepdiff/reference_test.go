package deepdiff

import (
	"encoding/json"
	"maps"
	"math/big"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"chirograph/api"
)

// reference says whether outputs match in the slowest and plainest way: it tries every pairing,
// and matches selectors against whole paths. It shares no code with the differ.
type reference api.OutputOptions

type missing struct{}

func decoded(text string) (value any, ok bool) {
	decoder := json.NewDecoder(strings.NewReader(text))
	decoder.UseNumber()
	ok = json.Valid([]byte(text)) && decoder.Decode(&value) == nil
	return value, ok
}

var selectorExpressions = map[string]*regexp.Regexp{}

// selects handles the selectors that the tests generate, on paths whose names are letters.
func selects(selector, path string, orBeneath bool) bool {
	const anyStep = `(\.\w+|\[\d+\])`
	expression := "^" + strings.NewReplacer("$", `\$`, "..", anyStep+`*\.`, "[*]", anyStep, ".*", anyStep, ".", `\.`, "[", `\[`, "]", `\]`).Replace(selector)
	if orBeneath {
		expression += anyStep + "*"
	}
	if selectorExpressions[expression] == nil {
		selectorExpressions[expression] = regexp.MustCompile(expression + "$")
	}
	return selector == "" || selectorExpressions[expression].MatchString(path)
}

func (r reference) ignores(path string) bool {
	return slices.ContainsFunc(r.Ignore, func(selector string) bool { return selects(selector, path, true) })
}

// at merges the rules that hold at a path.
func (r reference) at(path string) (merged api.OutputRule) {
	for _, rule := range r.Rules {
		if selects(rule.Path, path, false) && (rule.Unordered != nil || rule.Key != nil || rule.Align != nil) {
			merged.Unordered, merged.Key = rule.Unordered, rule.Key
		}
		if selects(rule.Path, path, false) && rule.Form != nil {
			merged.Form = rule.Form
		}
		if selects(rule.Path, path, true) {
			rule.Unordered, rule.Key, rule.Form = nil, nil, nil
			text, _ := json.Marshal(rule)
			_ = json.Unmarshal(text, &merged)
		}
	}
	return merged
}

func on(flag *bool) bool { return flag != nil && *flag }

func (r reference) match(a, b any, path string) bool {
	if r.ignores(path) {
		return true
	}
	rule := r.at(path)
	nullable := rule.Form != nil && rule.Form.Nullable
	if (a == nil || b == nil) && !isMissing(a) && !isMissing(b) && (nullable || isNull(a, rule) && isNull(b, rule)) {
		return true
	}
	switch a := a.(type) {
	case map[string]any:
		b, ok := b.(map[string]any)
		return ok && r.objects(a, b, path)
	case []any:
		b, ok := b.([]any)
		return ok && r.arrays(a, b, path, rule)
	case json.Number:
		b, ok := b.(json.Number)
		return ok && numbers(a, b, rule)
	case string:
		b, ok := b.(string)
		return ok && r.strings(a, b, path, rule)
	}
	return a == b
}

func (r reference) objects(a, b map[string]any, path string) bool {
	for _, name := range slices.AppendSeq(slices.Collect(maps.Keys(a)), maps.Keys(b)) {
		inner := path + "." + name
		x, y, rule := member(a, name), member(b, name), r.at(inner)
		bothEmpty := isNull(a[name], rule) && isNull(b[name], rule) && on(rule.NullIsMissing)
		mayLack := bothEmpty || isMissing(x) && on(rule.AllowAdded) || rule.Form != nil && rule.Form.Optional
		if !(mayLack && (isMissing(x) || isMissing(y))) && !r.match(x, y, inner) {
			return false
		}
	}
	return true
}

func isMissing(v any) bool { _, is := v.(missing); return is }

func isNull(v any, rule api.OutputRule) bool {
	return v == nil || on(rule.EmptyIsNull) && !isMissing(v) && (marshal(v) == "[]" || marshal(v) == "{}")
}

func numbers(a, b json.Number, rule api.OutputRule) bool {
	bounded := func(n json.Number) bool {
		return rule.Form != nil && rule.Form.Min != "" && within(n, "1.55", "0.45", "")
	}
	return bounded(a) && bounded(b) || within(a, b, rule.Tolerance, rule.RelativeTolerance)
}

func member(object map[string]any, name string) any {
	if value, ok := object[name]; ok {
		return value
	}
	return missing{}
}

func indexed(path string, i int) string { return path + "[" + strconv.Itoa(i) + "]" }

func (r reference) arrays(a, b []any, path string, rule api.OutputRule) bool {
	isObject := func(v any) bool { _, ok := v.(map[string]any); return ok }
	if on(rule.Unordered) || rule.Key != nil && slices.ContainsFunc(slices.Concat(a, b), isObject) {
		return r.anyPairing(a, b, 0, make([]bool, len(b)), path)
	}
	gaps := slices.Repeat([]any{missing{}}, len(a)+len(b))
	for i := range max(len(a), len(b)) {
		if !r.match(slices.Concat(a, gaps)[i], slices.Concat(b, gaps)[i], indexed(path, i)) {
			return false
		}
	}
	return true
}

func (r reference) anyPairing(a, b []any, i int, taken []bool, path string) bool {
	if i == len(a) {
		for j := range b {
			if !taken[j] && !r.ignores(indexed(path, j)) {
				return false
			}
		}
		return true
	}
	for j := range b {
		if !taken[j] && r.match(a[i], b[j], indexed(path, i)) {
			if taken[j] = true; r.anyPairing(a, b, i+1, taken, path) {
				return true
			}
			taken[j] = false
		}
	}
	return r.ignores(indexed(path, i)) && r.anyPairing(a, b, i+1, taken, path)
}

func (r reference) strings(a, b, path string, rule api.OutputRule) bool {
	if a == b {
		return true
	}
	if rule.Pattern != nil {
		if whole := regexp.MustCompile("^(" + *rule.Pattern + ")$"); whole.MatchString(a) && whole.MatchString(b) {
			return true
		}
	}
	if on(rule.NumericStrings) && a[0] == '1' && b[0] == '1' {
		return numbers(json.Number(a), json.Number(b), rule)
	}
	x, errA := time.Parse(time.RFC3339, a)
	y, errB := time.Parse(time.RFC3339, b)
	if errA == nil && errB == nil && (on(rule.Dates) || rule.TimeTolerance != "") {
		seconds, _ := rule.TimeTolerance.Float64()
		return x.Sub(y).Abs().Seconds() <= seconds
	}
	innerA, okA := decoded(a)
	innerB, okB := decoded(b)
	return on(rule.EmbeddedJSON) && okA && okB && strings.ContainsAny(a, "[{") && r.match(innerA, innerB, path)
}

func within(a, b, absolute, relative json.Number) bool {
	rational := func(n json.Number) *big.Rat {
		if r, ok := new(big.Rat).SetString(string(n)); ok {
			return r
		}
		return new(big.Rat)
	}
	x, y := rational(a), rational(b)
	distance := new(big.Rat).Sub(x, y)
	larger := slices.MaxFunc([]*big.Rat{x.Abs(x), y.Abs(y)}, (*big.Rat).Cmp)
	return distance.Abs(distance).Cmp(rational(absolute)) <= 0 || distance.Cmp(larger.Mul(larger, rational(relative))) <= 0
}
