package font

import (
	"cmp"
	"slices"
	"sort"

	"chirograph/internal/extract/pdf/syntax"
)

// cmap maps character codes to text or to CIDs. Ranges stay ranges, so its size is bounded by its source.
type cmap struct {
	// parent names the predefined CMap that this one extends.
	parent  string
	spaces  []codeSpace
	singles map[uint32]target
	ranges  []codeRange
}

// codeSpace is a range of valid codes, byte by byte.
type codeSpace struct{ low, high []byte }

type target struct {
	text string
	cid  uint32
}

type codeRange struct {
	low, high uint32
	first     target
	// reach is the greatest high of this range and those sorted before it.
	reach uint32
}

const maxCodeSpaces = 100

func parseCMap(data []byte) *cmap {
	m := &cmap{singles: map[uint32]target{}}
	lexer := syntax.Lexer{Data: data}
	var operands []syntax.Token
	for t := lexer.Next(); t.Kind != syntax.End; t = lexer.Next() {
		if t.Kind != syntax.Keyword {
			operands = append(operands, t)
			continue
		}
		m.define(string(t.Bytes), operands)
		operands = operands[:0]
	}
	slices.SortStableFunc(m.ranges, func(a, b codeRange) int { return cmp.Compare(a.low, b.low) })
	reach := uint32(0)
	for i := range m.ranges {
		reach = max(reach, m.ranges[i].high)
		m.ranges[i].reach = reach
	}
	return m
}

func (m *cmap) define(keyword string, operands []syntax.Token) {
	switch keyword {
	case "usecmap":
		if len(operands) > 0 {
			m.parent = string(operands[len(operands)-1].Bytes)
		}
	case "endcodespacerange":
		for ; len(operands) >= 2 && len(m.spaces) < maxCodeSpaces; operands = operands[2:] {
			if low, high := operands[0].Bytes, operands[1].Bytes; len(low) == len(high) && len(low) >= 1 && len(low) <= 4 {
				m.spaces = append(m.spaces, codeSpace{low, high})
			}
		}
	case "endbfchar", "endcidchar":
		for ; len(operands) >= 2; operands = operands[2:] {
			m.singles[codeOf(operands[0].Bytes)] = targetOf(operands[1])
		}
	case "endbfrange", "endcidrange":
		for len(operands) >= 3 {
			operands = m.defineRange(operands)
		}
	}
}

func (m *cmap) defineRange(operands []syntax.Token) (rest []syntax.Token) {
	low, high := codeOf(operands[0].Bytes), codeOf(operands[1].Bytes)
	if operands[2].Kind != syntax.ArrayOpen {
		m.ranges = append(m.ranges, codeRange{low: low, high: high, first: targetOf(operands[2])})
		return operands[3:]
	}
	for rest = operands[3:]; len(rest) > 0 && rest[0].Kind != syntax.ArrayClose; rest = rest[1:] {
		m.singles[low] = targetOf(rest[0])
		low++
	}
	return rest[min(1, len(rest)):]
}

// maxTarget is the longest text, in bytes, that the specification lets a code stand for.
const maxTarget = 512

func targetOf(t syntax.Token) target {
	switch {
	case t.Kind == syntax.Name:
		return target{text: textOfName(string(t.Bytes))}
	case t.Kind == syntax.String && len(t.Bytes) <= maxTarget:
		return target{text: syntax.UTF16(t.Bytes)}
	}
	return target{cid: uint32(max(t.Number, 0))}
}

func codeOf(b []byte) (code uint32) {
	for _, c := range b {
		code = code<<8 | uint32(c)
	}
	return code
}

// lookup works on a nil cmap, which maps nothing.
func (m *cmap) lookup(code uint32) (target, bool) {
	if m == nil {
		return target{}, false
	}
	if found, ok := m.singles[code]; ok {
		return found, true
	}
	i := sort.Search(len(m.ranges), func(i int) bool { return m.ranges[i].reach >= code })
	if i == len(m.ranges) || m.ranges[i].low > code {
		return target{}, false
	}
	found, step := m.ranges[i].first, code-m.ranges[i].low
	found.cid += step
	if runes := []rune(found.text); len(runes) > 0 {
		runes[len(runes)-1] += rune(step)
		found.text = string(runes)
	}
	return found, true
}

// codeLength returns how many bytes the first code of s has.
func (m *cmap) codeLength(s []byte) int {
	for _, space := range m.spaces {
		if space.holds(s) {
			return len(space.low)
		}
	}
	return len(m.spaces[0].low)
}

func (c codeSpace) holds(s []byte) bool {
	for i := range c.low {
		if i == len(s) || s[i] < c.low[i] || s[i] > c.high[i] {
			return false
		}
	}
	return true
}
