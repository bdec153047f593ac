package cli

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"chirograph/api"
	"chirograph/internal/outfile"
)

// saveLearned refuses a batch with no valid pair, so that a wrong file cannot put empty options in the place of good ones.
func saveLearned(name string, s *api.BatchSummary, writing outfile.Options) error {
	switch {
	case s.Total == 0:
		return api.Errorf(api.InvalidArgs, "there are no pairs to learn from")
	case s.Invalid == s.Total:
		return api.Errorf(api.InvalidArgs, "there are no valid pairs to learn from; line %d: %s", s.Errors[0].Line, s.Errors[0].Error)
	}
	return outfile.Write(name, []byte(optionsText(s.SuggestedOptions)), writing)
}

func countOptions(o api.OutputOptions) int {
	count := len(o.Ignore) + len(o.Rules)
	for _, group := range o.Groups {
		count += len(group.Ignore) + len(group.Rules)
	}
	return count
}

// optionsText is JSON with one selector or rule on each line, to be read, edited and kept with the code.
func optionsText(o api.OutputOptions) string {
	members := optionLists(api.GroupOptions{Ignore: o.Ignore, Rules: o.Rules})
	if len(o.Groups) > 0 {
		var groups []string
		for _, name := range slices.Sorted(maps.Keys(o.Groups)) {
			groups = append(groups, jsonText(name)+": "+indented("{", optionLists(o.Groups[name]), "}"))
		}
		members = append(members, indented(`"groups": {`, groups, "}"))
	}
	if o.MaxDiffs != nil {
		members = append(members, fmt.Sprintf(`"maxDiffs": %d`, *o.MaxDiffs))
	}
	return indented("{", members, "}") + "\n"
}

func optionLists(o api.GroupOptions) []string {
	return slices.Concat(jsonList("ignore", o.Ignore), jsonList("rules", o.Rules))
}

// jsonList returns a member of an object, or none for an empty list.
func jsonList[Item any](name string, items []Item) []string {
	if len(items) == 0 {
		return nil
	}
	lines := make([]string, len(items))
	for i, item := range items {
		lines[i] = jsonText(item)
	}
	return []string{indented(jsonText(name)+": [", lines, "]")}
}

func indented(opening string, parts []string, closing string) string {
	if len(parts) == 0 {
		return opening + closing
	}
	return opening + "\n  " + strings.ReplaceAll(strings.Join(parts, ",\n"), "\n", "\n  ") + "\n" + closing
}

// learned says what each new option will excuse.
func (p page) learned(s *api.BatchSummary, file string) {
	count := countOptions(s.Learned)
	p.printf("%s\n", p.paint(styleBold, fmt.Sprintf("Learned %s from %s, and wrote %s.", counted(count, "option"), counted(s.Total-s.Invalid, "pair"), file)))
	if count == 0 {
		p.printf("Noise is learned from the differences between oldOutput and controlOutput.\n")
	}
	p.excuses("", api.GroupOptions{Ignore: s.Learned.Ignore, Rules: s.Learned.Rules})
	for _, name := range slices.Sorted(maps.Keys(s.Learned.Groups)) {
		p.excuses(groupTitle(name), s.Learned.Groups[name])
	}
	p.invalidLines(s)
	p.notes(s)
	p.printf("\nThis is no verdict. Read the options, and gate with --options.\n")
}

func (p page) excuses(title string, o api.GroupOptions) {
	const widest = 32
	var rows [][2]string
	for _, path := range o.Ignore {
		rows = append(rows, [2]string{path, "comes and goes; may be absent, or anything"})
	}
	for _, rule := range o.Rules {
		rows = append(rows, [2]string{rule.Path, excusedBy(rule)})
	}
	width := 0
	for _, row := range rows {
		width = max(width, min(len(row[0]), widest))
	}
	if len(rows) > 0 {
		p.printf("\n")
	}
	if title != "" {
		p.printf("%s\n", p.paint(styleBold, title))
	}
	for _, row := range rows {
		p.printf("  %s  %s\n", p.paint(styleBold, fmt.Sprintf("%-*s", width, row[0])), p.paint(styleFaint, row[1]))
	}
}

// excusedBy puts the settings that a batch can learn into words.
func excusedBy(r api.OutputRule) string {
	var f api.OutputForm
	if r.Form != nil {
		f = *r.Form
	}
	number, pattern := "number", ""
	if f.Integer {
		number = "whole number"
	}
	if r.NumericStrings != nil {
		number += " in a string"
	}
	if r.Pattern != nil {
		pattern = *r.Pattern
	}
	var phrases []string
	for _, phrase := range []struct {
		applies bool
		text    string
	}{
		{r.Unordered != nil, "its elements in any order"},
		{r.Key != nil, "its elements in any order, paired by " + strings.Join(r.Key, ", ")},
		{r.AnyKeys != nil, "the same values under other keys"},
		{f.Keys != "", "the keys must match " + f.Keys},
		{r.Tolerance != "", fmt.Sprintf("a %s within %s of the old one", number, r.Tolerance)},
		{r.RelativeTolerance != "", fmt.Sprintf("a %s within a relative %s of the old one", number, r.RelativeTolerance)},
		{f.Min != "", fmt.Sprintf("any %s from %s to %s", number, f.Min, f.Max)},
		{r.Pattern != nil, "any string that matches " + pattern},
		{f.Seconds != "", fmt.Sprintf("a time in the same spelling, within %s seconds", f.Seconds)},
		{f.Mask != "", "the same string, but for the groups of " + f.Mask},
		{r.Dates != nil, "the same instant in another spelling"},
		{r.EmbeddedJSON != nil, "the same JSON, written in another way"},
		{f.Boolean, "true or false"},
		{f.Nullable, "null on either side"},
		{f.Optional, "absent on either side"},
		{r.NullIsMissing != nil, "null for absent"},
		{r.EmptyIsNull != nil, "null for empty"},
	} {
		if phrase.applies {
			phrases = append(phrases, phrase.text)
		}
	}
	return strings.Join(phrases, "; ")
}
