package summary

import (
	"bytes"
	"regexp"
	"strings"
)

// form is what the noisy strings at a path have in common.
type form struct {
	known bool
	// prefix is a word such as "req_" that they all begin with.
	prefix string
	// hex says that all the rest is hexadecimal digits and hyphens.
	hex bool
}

func formOf(text []byte) form {
	const longest = 24
	word := 0
	for word < min(len(text), longest) && text[word]|0x20 >= 'a' && text[word]|0x20 <= 'z' {
		word++
	}
	f := form{known: true, hex: isHex(text)}
	if !f.hex && word > 0 && word < len(text) && strings.IndexByte("-_:=/", text[word]) >= 0 {
		f.prefix, f.hex = string(text[:word+1]), isHex(text[word+1:])
	}
	return f
}

func isHex(text []byte) bool {
	return len(text) > 0 && len(bytes.TrimLeft(text, "0123456789abcdefABCDEF-")) == 0
}

func (f *form) add(other form) {
	switch {
	case !f.known:
		*f = other
	case other.known && f.prefix == other.prefix:
		f.hex = f.hex && other.hex
	case other.known:
		f.prefix, f.hex = "", false
	}
}

// pattern matches the strings of the form. Unlike ignore, it lets none of them vanish or change type.
func (f *form) pattern() string {
	if f.hex {
		return regexp.QuoteMeta(f.prefix) + "[0-9a-fA-F-]+"
	}
	return "(?s)" + regexp.QuoteMeta(f.prefix) + ".*"
}
