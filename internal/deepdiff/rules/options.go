// Package rules reads the options of a comparison, and says which settings hold at each path.
package rules

import (
	"encoding/json"
	"fmt"
	"math"

	"chirograph/api"
	"chirograph/internal/deepdiff/decimal"
	"chirograph/internal/deepdiff/tape"
)

const (
	maxOptionBytes     = 1 << 20
	maxToleranceLength = 100
)

// decode reads options and checks their types. Null, anywhere, is the same as left out.
func decode(v tape.Value) (api.OutputOptions, error) {
	var (
		options api.OutputOptions
		d       decoder
	)
	if len(v.Raw()) > maxOptionBytes {
		return options, api.Errorf(api.LimitExceeded, "The options are over the limit of 1 MiB. Use * and .. to need fewer selectors.")
	}
	if v.Kind() <= tape.Null {
		return options, nil
	}
	d.members("options", v, func(name, where string, v tape.Value) {
		switch name {
		case "ignore":
			options.Ignore = read(&d, where, v, (*decoder).strings)
		case "rules":
			options.Rules = read(&d, where, v, (*decoder).rules)
		case "groups":
			options.Groups = read(&d, where, v, (*decoder).groups)
		case "maxDiffs":
			options.MaxDiffs = read(&d, where, v, (*decoder).count)
		default:
			d.failf("%s is not an option. The options are ignore, rules, groups and maxDiffs.", where)
		}
	})
	return options, d.err
}

// decoder keeps the first fault that it meets.
type decoder struct{ err error }

func (d *decoder) failf(format string, args ...any) {
	if d.err == nil {
		d.err = api.Errorf(api.InvalidArgs, format, args...)
	}
}

// read decodes v with as, unless it is null.
func read[T any](d *decoder, where string, v tape.Value, as func(*decoder, string, tape.Value) T) T {
	if v.Kind() == tape.Null {
		var none T
		return none
	}
	return as(d, where, v)
}

func (d *decoder) is(kind tape.Kind, where string, v tape.Value) bool {
	if v.Kind() != kind {
		d.failf("%s must be %s, not %s.", where, kind, v.Kind())
	}
	return d.err == nil
}

func (d *decoder) members(where string, v tape.Value, each func(name, where string, v tape.Value)) {
	if d.is(tape.Object, where, v) {
		for name, member := range v.Members() {
			each(string(name), fmt.Sprintf("%s.%.100s", where, name), member)
		}
	}
}

func list[T any](d *decoder, where string, v tape.Value, as func(*decoder, string, tape.Value) T) []T {
	values := []T{}
	if d.is(tape.Array, where, v) {
		for i, element := range v.Elements() {
			values = append(values, as(d, fmt.Sprintf("%s[%d]", where, i), element))
		}
	}
	return values
}

func (d *decoder) strings(where string, v tape.Value) []string {
	return list(d, where, v, (*decoder).text)
}

func (d *decoder) rules(where string, v tape.Value) []api.OutputRule {
	return list(d, where, v, (*decoder).rule)
}

func (d *decoder) groups(where string, v tape.Value) map[string]api.GroupOptions {
	groups := map[string]api.GroupOptions{}
	d.members(where, v, func(name, _ string, v tape.Value) {
		groups[name] = read(d, groupPlace(name), v, (*decoder).group)
	})
	return groups
}

func groupPlace(name string) string { return fmt.Sprintf("options.groups[%.100q]", name) }

func (d *decoder) group(where string, v tape.Value) (group api.GroupOptions) {
	d.members(where, v, func(name, where string, v tape.Value) {
		switch name {
		case "ignore":
			group.Ignore = read(d, where, v, (*decoder).strings)
		case "rules":
			group.Rules = read(d, where, v, (*decoder).rules)
		default:
			d.failf("%s is not an option of a group, which has ignore and rules.", where)
		}
	})
	return group
}

func (d *decoder) rule(where string, v tape.Value) api.OutputRule {
	var r api.OutputRule
	d.members(where, v, func(name, where string, v tape.Value) {
		switch name {
		case "path":
			r.Path = read(d, where, v, (*decoder).path)
		case "unordered":
			r.Unordered = read(d, where, v, (*decoder).flag)
		case "key":
			r.Key = read(d, where, v, (*decoder).strings)
		case "align":
			r.Align = read(d, where, v, (*decoder).flag)
		case "tolerance":
			r.Tolerance = read(d, where, v, (*decoder).tolerance)
		case "relativeTolerance":
			r.RelativeTolerance = read(d, where, v, (*decoder).tolerance)
		case "dates":
			r.Dates = read(d, where, v, (*decoder).flag)
		case "timeTolerance":
			r.TimeTolerance = read(d, where, v, (*decoder).tolerance)
		case "pattern":
			r.Pattern = read(d, where, v, (*decoder).pattern)
		case "nullIsMissing":
			r.NullIsMissing = read(d, where, v, (*decoder).flag)
		case "embeddedJson":
			r.EmbeddedJSON = read(d, where, v, (*decoder).flag)
		case "anyKeys":
			r.AnyKeys = read(d, where, v, (*decoder).flag)
		case "numericStrings":
			r.NumericStrings = read(d, where, v, (*decoder).flag)
		case "emptyIsNull":
			r.EmptyIsNull = read(d, where, v, (*decoder).flag)
		case "allowAdded":
			r.AllowAdded = read(d, where, v, (*decoder).flag)
		case "form":
			r.Form = read(d, where, v, (*decoder).form)
		default:
			d.failf("%s is not a setting. A rule has path, unordered, key, align, tolerance, relativeTolerance, "+
				"dates, timeTolerance, pattern, nullIsMissing, embeddedJson, anyKeys, numericStrings, emptyIsNull, allowAdded and form.", where)
		}
	})
	return r
}

func (d *decoder) form(where string, v tape.Value) *api.OutputForm {
	var f api.OutputForm
	d.members(where, v, func(name, where string, v tape.Value) {
		switch name {
		case "mask":
			f.Mask = read(d, where, v, (*decoder).text)
		case "seconds":
			f.Seconds = read(d, where, v, (*decoder).tolerance)
		case "min":
			f.Min = read(d, where, v, (*decoder).number)
		case "max":
			f.Max = read(d, where, v, (*decoder).number)
		case "integer":
			f.Integer = isTrue(read(d, where, v, (*decoder).flag))
		case "boolean":
			f.Boolean = isTrue(read(d, where, v, (*decoder).flag))
		case "nullable":
			f.Nullable = isTrue(read(d, where, v, (*decoder).flag))
		case "optional":
			f.Optional = isTrue(read(d, where, v, (*decoder).flag))
		case "keys":
			f.Keys = read(d, where, v, (*decoder).text)
		default:
			d.failf("%s is not part of a form, which has mask, seconds, min, max, integer, boolean, nullable, optional and keys.", where)
		}
	})
	return &f
}

func (d *decoder) number(where string, v tape.Value) json.Number {
	if d.is(tape.Number, where, v) && len(v.Raw()) > maxToleranceLength {
		d.failf("%s must have at most %d characters.", where, maxToleranceLength)
	}
	return json.Number(v.Raw())
}

func (d *decoder) text(where string, v tape.Value) string {
	if !d.is(tape.String, where, v) {
		return ""
	}
	return string(v.Text())
}

func (d *decoder) path(where string, v tape.Value) string {
	path := d.text(where, v)
	if path == "" {
		d.failf("%s is empty. Leave it out for a rule that holds everywhere.", where)
	}
	return path
}

func (d *decoder) pattern(where string, v tape.Value) *string { return new(d.text(where, v)) }

func (d *decoder) flag(where string, v tape.Value) *bool {
	return new(d.is(tape.Bool, where, v) && v.Raw()[0] == 't')
}

func (d *decoder) tolerance(where string, v tape.Value) json.Number {
	if d.is(tape.Number, where, v) && (len(v.Raw()) > maxToleranceLength || decimal.Parse(v.Raw()).Sign() < 0) {
		d.failf("%s must be 0 or more, in at most %d characters.", where, maxToleranceLength)
	}
	return json.Number(v.Raw())
}

func (d *decoder) count(where string, v tape.Value) *int {
	if !d.is(tape.Number, where, v) {
		return nil
	}
	count := decimal.Parse(v.Raw()).Float()
	if !decimal.IsInteger(v.Raw()) || count < 0 || math.IsNaN(count) {
		d.failf("%s must be a whole number, 0 or more.", where)
	}
	return new(int(min(count, math.MaxInt32)))
}
