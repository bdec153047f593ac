package trackchanges

import (
	"slices"
	"strings"
)

// field is a field that begins and ends in one paragraph: its runs, of which those from result on follow its code.
type field struct {
	runs   []*element
	result int
}

// fieldsOf lists a paragraph's fields, the inner ones first, and says which runs belong to a field that reaches beyond it.
func fieldsOf(p *element) (fields []field, loose map[*element]bool) {
	// Most paragraphs have none, and a long one is asked at each of its edits.
	if start, end := p.source.Bounds(); p.fieldless || p.source.Exists() && !strings.Contains(p.source.Source()[start:end], "fld") {
		p.fieldless = true
		return nil, nil
	}
	runs := slices.Collect(p.all("r"))
	type begun struct{ at, result int }
	var open []begun
	loose = map[*element]bool{}
	for i, run := range runs {
		for child := range run.children {
			switch kind, n := fieldCharacter(child), len(open); {
			case kind == "begin":
				open = append(open, begun{i, -1})
			case kind != "" && n == 0:
				loose[run] = true
			case kind == "separate":
				open[n-1].result = i
			case kind == "end":
				from := open[n-1]
				if open = open[:n-1]; from.result < 0 {
					from.result = i
				}
				fields = append(fields, field{runs[from.at : i+1], from.result - from.at})
			}
		}
	}
	for _, from := range open {
		for _, run := range runs[from.at : max(from.at, from.result)+1] {
			loose[run] = true
		}
	}
	return fields, loose
}

func fieldCharacter(e *element) string {
	if !e.is("fldChar") {
		return ""
	}
	if !e.source.Exists() {
		return strings.Split(e.tag, `"`)[1]
	}
	return e.source.Attr("fldCharType")
}

// wholeField gives the runs of the innermost field that a run is part of, or nil if that reaches beyond its paragraph.
func wholeField(run *element) []*element {
	fields, _ := fieldsOf(run.within("p"))
	if i := slices.IndexFunc(fields, func(f field) bool { return slices.Contains(f.runs, run) }); i >= 0 {
		return fields[i].runs
	}
	return nil
}

// outside gives what to put new text after, or before, so that it stands beside a run but in none of the
// fields, links and controls that end there. beyond is the run on the far side of the place, or nil.
func outside(run, beyond *element, after bool) *element {
	fields, _ := fieldsOf(run.within("p"))
	for _, f := range fields {
		if !slices.Contains(f.runs, run) || slices.Contains(f.runs, beyond) {
			continue
		}
		if run = f.runs[0]; after {
			run = f.runs[len(f.runs)-1]
		}
	}
	e := run
	for outer := run.parent; outer != nil && !outer.is("p") && !outer.holds(beyond); outer = outer.parent {
		if !outer.is("ins", "del", "moveFrom", "moveTo") {
			e = outer
		}
	}
	return e
}

// shallowest gives the last of some runs that lie in the fewest fields, links and controls.
func shallowest(runs []*element) (best *element) {
	depths := map[*element]int{}
	fields, _ := fieldsOf(runs[0].within("p"))
	for _, f := range fields {
		for _, run := range f.runs {
			depths[run]++
		}
	}
	for _, run := range runs {
		for e := run.parent; e != nil && !e.is("p"); e = e.parent {
			if e.is("hyperlink", "fldSimple", "sdt") {
				depths[run]++
			}
		}
		if best == nil || depths[run] <= depths[best] {
			best = run
		}
	}
	return best
}

// trackEmptiedFields tracks the code of each field whose whole result is tracked. Left behind, it would bring the result back.
func trackEmptiedFields(p *element, kind string) {
	for _, simple := range slices.Collect(p.all("fldSimple")) {
		if emptiedBy(slices.Collect(simple.all("r")), kind) != nil {
			spellOut(simple)
		}
	}
	fields, _ := fieldsOf(p)
	for _, f := range fields {
		if r := emptiedBy(f.runs[f.result:], kind); r != nil {
			for _, run := range f.runs {
				trackRun(run, kind, r)
			}
		}
	}
}

// emptiedBy gives the change of ours that takes the last text out of a field's result, or nil.
func emptiedBy(result []*element, kind string) (r *revision) {
	for _, run := range result {
		switch change := pending(run, sameWay[kind]...); {
		case change == nil && holdsText(run):
			return nil
		case change != nil && change.revision != nil:
			r = change.revision
		}
	}
	return r
}

// spellOut turns a w:fldSimple, which cannot be tracked, into the same field made of runs.
func spellOut(simple *element) {
	start, end := fieldRuns(simple.source.Attr("instr"))
	for _, e := range slices.Concat(start, slices.Collect(simple.drop("fldData").children), []*element{end}) {
		simple.putBefore(e)
	}
	simple.remove()
}

// fieldRuns gives what stands before and after a field's result.
func fieldRuns(code string) (start []*element, end *element) {
	character := func(kind string) *element { return create("r", create(`fldChar w:fldCharType="`+kind+`"`)) }
	e := []*element{character("begin"), create("r", textElement("instrText", code)), character("separate"), character("end")}
	return e[:3], e[3]
}
