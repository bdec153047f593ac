package text

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// run is a run of *, _ or ~ that may begin or end emphasis.
type run struct {
	token             int
	sign              byte
	length            int
	canOpen, canClose bool
}

// longestRun is bold italics inside bold italics. A longer run is a line to write on, or a redaction.
const longestRun = 6

func (in *inline) addRun(at int) int {
	sign := in.text[at]
	end := at + leading(in.text[at:], sign)
	before, after := ' ', ' '
	if at > 0 {
		before, _ = utf8.DecodeLastRuneInString(in.text[:at])
	}
	if end < len(in.text) {
		after, _ = utf8.DecodeRuneInString(in.text[end:])
	}
	r := run{token: len(in.tokens), sign: sign, length: end - at}
	if r.flank(before, after); r.canOpen || r.canClose {
		in.runs = append(in.runs, r)
		in.add(token{start: at, end: end, kind: delimiter, text: in.text[at:end]})
	}
	return end
}

func isSign(r rune) bool { return unicode.IsPunct(r) || unicode.IsSymbol(r) }

func isAlphanumeric(r rune) bool {
	return r < utf8.RuneSelf && (unicode.IsLetter(r) || unicode.IsDigit(r))
}

// flank decides from its neighbours what a run can do.
func (r *run) flank(before, after rune) {
	enclosed := before == '[' && after == ']' || before == '(' && after == ')'
	if enclosed || r.length > longestRun || r.sign == '~' && r.length != 2 || r.sign == '_' && r.length > 3 {
		return
	}
	spaceBefore, spaceAfter := unicode.IsSpace(before), unicode.IsSpace(after)
	left := !spaceAfter && (!isSign(after) || spaceBefore || isSign(before))
	right := !spaceBefore && (!isSign(before) || spaceAfter || isSign(after))
	inNumber := unicode.IsDigit(before) && unicode.IsDigit(after)
	switch {
	case r.sign == '_':
		isBlankToFill := strings.ContainsRune(",.;:)/%", after)
		r.canOpen, r.canClose = left && (!right || isSign(before)) && !isBlankToFill, right && (!left || isSign(after))
	case r.length > 1:
		// CommonMark wants a space beyond punctuation, which Chinese never has.
		r.canOpen, r.canClose = !spaceAfter && !inNumber, !spaceBefore
	default:
		multiplies := isAlphanumeric(before) || before == ')' || before == '%'
		r.canOpen, r.canClose = left && !multiplies, right && !inNumber
	}
}

// pairRuns matches the runs from an index on, as CommonMark does, and forgets them.
func (in *inline) pairRuns(from int) {
	// floors holds, for each kind of closer, how many openers are known not to match it.
	var floors [3][2][3]int
	runs := in.runs[from:]
	openers := runs[:0]
	for _, closer := range runs {
		floor := &floors[strings.IndexByte("*_~", closer.sign)][count(closer.canOpen)][closer.length%3]
		for i := len(openers) - 1; closer.canClose && i >= *floor && in.unpaired(closer) > 0; i-- {
			if !openers[i].matches(closer) {
				continue
			}
			in.pair(openers[i], closer)
			openers = openers[:i+count(in.unpaired(openers[i]) > 0)]
			i = len(openers)
			lowerFloors(&floors, len(openers))
		}
		if in.unpaired(closer) == 0 {
			continue
		}
		if closer.canClose {
			*floor = len(openers)
		}
		if closer.canOpen {
			openers = append(openers, closer)
		}
	}
	in.runs = in.runs[:from]
}

func lowerFloors(floors *[3][2][3]int, height int) {
	for sign := range floors {
		for kind := range floors[sign] {
			for length, floor := range floors[sign][kind] {
				floors[sign][kind][length] = min(floor, height)
			}
		}
	}
}

func count(condition bool) int {
	if condition {
		return 1
	}
	return 0
}

func (in *inline) unpaired(r run) int { return len(in.tokens[r.token].text) }

func (r run) matches(closer run) bool {
	// CommonMark's rule of three, by which *a**b**c* nests.
	nests := (r.canClose || closer.canOpen) && (r.length+closer.length)%3 == 0 && closer.length%3 != 0
	return r.sign == closer.sign && !nests
}

func (in *inline) pair(opener, closer run) {
	first, last := &in.tokens[opener.token], &in.tokens[closer.token]
	used, mark := 1, italic
	if len(first.text) > 1 && len(last.text) > 1 {
		used, mark = 2, bold
	}
	if opener.sign == '~' {
		mark = struck
	}
	first.text, last.text = first.text[used:], last.text[used:]
	first.opens[mark]++
	last.closes[mark]++
}
