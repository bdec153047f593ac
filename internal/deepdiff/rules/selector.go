package rules

import (
	"bytes"
	"errors"
	"fmt"
	"strconv"
	"strings"
	"unicode/utf8"
)

type stepKind uint8

const (
	byName stepKind = iota
	byIndex
	wildcard // any member or element
)

// step is one move of a selector, from a value to one inside it.
type step struct {
	kind  stepKind
	name  string
	index int
	// deep lets any number of levels come first.
	deep bool
}

// AppendName appends the step of a path that leads to a member.
func AppendName(path, name []byte) []byte {
	if len(name) > 0 && string(name) != "*" && !bytes.ContainsAny(name, ".[]") {
		return append(append(path, '.'), name...)
	}
	path = append(path, "['"...)
	for _, c := range name {
		if c == '\'' || c == '\\' {
			path = append(path, '\\')
		}
		path = append(path, c)
	}
	return append(path, "']"...)
}

// CutStep splits the first step off what follows the $ of a valid path.
func CutStep(path string) (first, rest string) {
	p := selectorParser{rest: path}
	p.step()
	return path[:len(path)-len(p.rest)], p.rest
}

// parseSelector reads a path that may also have * and "..".
func parseSelector(selector string) ([]step, error) {
	rest, ok := strings.CutPrefix(selector, "$")
	if !ok {
		return nil, errors.New("it must begin with $, as in $.id or $..updatedAt")
	}
	var steps []step
	p := selectorParser{rest: rest}
	for p.rest != "" && p.wanted == "" {
		steps = append(steps, p.step())
	}
	if p.wanted != "" {
		return nil, fmt.Errorf("expected %s at character %d", p.wanted, utf8.RuneCountInString(selector[:len(selector)-len(p.rest)])+1)
	}
	return steps, nil
}

type selectorParser struct {
	rest string
	// wanted, once set, says what should have come at the start of rest.
	wanted string
}

func (p *selectorParser) take(prefix string) (taken bool) {
	p.rest, taken = strings.CutPrefix(p.rest, prefix)
	return taken
}

func (p *selectorParser) step() step {
	var s step
	switch deep := p.take(".."); {
	case p.take("["):
		s = p.bracket()
		s.deep = deep
	case deep || p.take("."):
		s = p.name()
		s.deep = deep
	default:
		p.wanted = "'.' or '['"
	}
	return s
}

func (p *selectorParser) name() step {
	end := strings.IndexAny(p.rest, ".[]")
	if end < 0 {
		end = len(p.rest)
	}
	name := p.rest[:end]
	p.rest = p.rest[end:]
	switch name {
	case "":
		p.wanted = "a name or *"
	case "*":
		return step{kind: wildcard}
	}
	return step{kind: byName, name: name}
}

func (p *selectorParser) bracket() step {
	var s step
	switch {
	case p.take("*"):
		s.kind = wildcard
	case p.take("'"):
		s.name = p.quoted('\'')
	case p.take(`"`):
		s.name = p.quoted('"')
	default:
		rest := strings.TrimLeft(p.rest, "0123456789")
		index, err := strconv.Atoi(p.rest[:len(p.rest)-len(rest)])
		if err != nil {
			p.wanted = "an index, * or a quoted name"
			return s
		}
		s, p.rest = step{kind: byIndex, index: index}, rest
	}
	if p.wanted == "" && !p.take("]") {
		p.wanted = "']'"
	}
	return s
}

func (p *selectorParser) quoted(quote byte) string {
	var name []byte
	for ; p.rest != ""; p.rest = p.rest[1:] {
		switch p.rest[0] {
		case quote:
			p.rest = p.rest[1:]
			return string(name)
		case '\\':
			if p.rest = p.rest[1:]; p.rest == "" || p.rest[0] != quote && p.rest[0] != '\\' {
				p.wanted = "a quote or a backslash after the backslash"
				return ""
			}
		}
		name = append(name, p.rest[0])
	}
	p.wanted = "a closing quote"
	return ""
}
