package deepdiff

import (
	"strconv"

	"chirograph/internal/deepdiff/rules"
)

// path is the way from the root to the values being compared. Its text is made only when it is
// asked for, and then only for the steps that are new.
type path struct {
	steps []pathStep
	// folded writes every index, and every key that pairs freely, as *.
	folded bool

	text []byte
	// ends[i] is the length of text up to and including steps[i].
	ends []int
}

const named, freeKey = -1, -2

type pathStep struct {
	name []byte
	// index is named or freeKey for a member.
	index int
	// length is that of an element's old array. Only a survey gives it.
	length int
}

func (p *path) pushName(name []byte) { p.steps = append(p.steps, pathStep{name: name, index: named}) }

func (p *path) pushKey(key []byte) { p.steps = append(p.steps, pathStep{name: key, index: freeKey}) }

func (p *path) pushIndex(i, length int) {
	p.steps = append(p.steps, pathStep{index: i, length: length})
}

func (p *path) pop() {
	last := len(p.steps) - 1
	p.steps[last].name = nil // a pooled path must not keep the input alive
	p.steps, p.ends = p.steps[:last], p.ends[:min(last, len(p.ends))]
}

// render returns the path's text, valid until the path changes. Of a text over limit bytes,
// it returns the first limit+1.
func (p *path) render(limit int) []byte {
	if len(p.ends) == 0 {
		p.text = append(p.text[:0], '$')
	} else {
		p.text = p.text[:p.ends[len(p.ends)-1]]
	}
	for len(p.ends) < len(p.steps) && len(p.text) <= limit {
		switch step := p.steps[len(p.ends)]; {
		case step.index == freeKey && p.folded:
			p.text = append(p.text, ".*"...)
		case step.index < 0:
			p.text = rules.AppendName(p.text, step.name[:min(len(step.name), limit)])
		case p.folded:
			p.text = append(p.text, "[*]"...)
		default:
			p.text = append(strconv.AppendInt(append(p.text, '['), int64(step.index), 10), ']')
		}
		p.ends = append(p.ends, len(p.text))
	}
	return p.text[:min(len(p.text), limit+1)]
}
