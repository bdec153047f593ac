package cli

import (
	"bufio"
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"strconv"
	"strings"
	"unicode/utf8"

	"chirograph/api"
	"chirograph/internal/render"
)

// style is the parameter of an ANSI escape code.
type style string

const (
	styleBold    style = "1"
	styleFaint   style = "2"
	styleOld     style = "31"
	styleNew     style = "32"
	styleBad     style = "1;31"
	styleGood    style = "1;32"
	styleWarning style = "33"
)

// page writes the results of diff and batch for people. Flush reports any failure to write.
type page struct {
	*bufio.Writer
	colour bool
}

func newPage(w io.Writer) page { return page{bufio.NewWriter(w), wantsColour(w)} }

// paint makes text one harmless line, and colours it.
func (p page) paint(s style, text string) string {
	if text = strings.ReplaceAll(render.Harmless(text), "\n", "<U+000A>"); p.colour {
		return "\x1b[" + string(s) + "m" + text + "\x1b[0m"
	}
	return text
}

func (p page) printf(format string, args ...any) { fmt.Fprintf(p, format, args...) }

func (p page) report(r *api.OutputsReport) {
	if r.Match {
		p.printf("%s\n", p.paint(styleGood, "The outputs match."))
	} else {
		p.printf("%s\n\n", p.paint(styleBad, "The outputs differ in "+counted(r.DiffCount, "place")+"."))
	}
	for _, diff := range r.Diffs {
		p.printf("%s\n", p.paint(styleBold, diff.Path))
		p.values("  ", diff.OldValue, diff.NewValue)
	}
	if more := r.DiffCount - len(r.Diffs); more > 0 {
		p.printf("… and %s more. Use --json, or raise maxDiffs in the options.\n", grouped(more))
	}
	if len(r.Noise) > 0 {
		const shown = 20
		p.printf("\n%s\n", p.paint(styleBold, "Noise, which differs in the control too"))
		for _, path := range r.Noise[:min(len(r.Noise), shown)] {
			p.printf("  %s\n", p.paint(styleFaint, path))
		}
		if len(r.Noise) > shown {
			p.printf("  … and more. Use --json to list them.\n")
		}
	}
	p.warnings(r.Warnings)
}

func (p page) warnings(warnings []string) {
	section(p, "Warnings", warnings, func(warning string) { p.printf("  %s\n", p.paint(styleWarning, warning)) })
}

func (p page) values(indent string, old, changed json.RawMessage) {
	a, b := excerpts(compacted(old), compacted(changed))
	if old != nil {
		p.printf("%s%s\n", indent, p.paint(styleOld, "- "+a))
	}
	if changed != nil {
		p.printf("%s%s\n", indent, p.paint(styleNew, "+ "+b))
	}
}

func compacted(value json.RawMessage) string {
	var compact bytes.Buffer
	if json.Compact(&compact, value) != nil {
		return string(value)
	}
	return compact.String()
}

// excerpts cuts two long values to the part where they begin to differ.
func excerpts(a, b string) (string, string) {
	const longest, lead = 160, 40
	start := 0
	for start < min(len(a), len(b)) && a[start] == b[start] {
		start++
	}
	if start -= lead; start < lead || max(len(a), len(b)) <= longest {
		start = 0
	}
	cut := func(text string) string {
		from, to := start, min(start+longest, len(text))
		for from > 0 && !utf8.RuneStart(text[from]) {
			from--
		}
		for to < len(text) && !utf8.RuneStart(text[to]) {
			to++
		}
		return strings.Repeat("…", min(from, 1)) + text[from:to] + strings.Repeat("…", min(len(text)-to, 1))
	}
	return cut(a), cut(b)
}

func counted(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return grouped(n) + " " + noun
}

// grouped writes a count with commas between the thousands.
func grouped(n int) string {
	if n < 1000 {
		return strconv.Itoa(n)
	}
	return fmt.Sprintf("%s,%03d", grouped(n/1000), n%1000)
}
