package deepdiff

import (
	"bytes"
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"unicode/utf8"

	"chirograph/api"
	"chirograph/internal/deepdiff/rules"
	"chirograph/internal/deepdiff/tape"
)

// maxEmbedding is how many strings of JSON may lie one inside another.
const maxEmbedding = 16

// strings compares two different strings as JSON, if both hold some.
func (d *differ) strings(t trio, scope *rules.Scope) bool {
	inner := d.insides(t)
	if !inner.old.Present() || !inner.new.Present() {
		return d.report(t, scope)
	}
	return d.walkInside(inner, scope)
}

func (d *differ) insides(t trio) trio {
	inner := trio{d.inside(t.old), d.inside(t.new), d.inside(t.control)}
	if inner.old.Present() && inner.new.Present() && respelled(t.old.Text(), t.new.Text()) {
		inner.new = tape.Value{}
	}
	return inner
}

func (d *differ) walkInside(inner trio, scope *rules.Scope) bool {
	defer d.leaveString()
	return d.enterString() && d.walk(inner, scope)
}

func (d *differ) enterString() bool {
	if d.embedding++; d.embedding > maxEmbedding {
		d.fail(api.Errorf(api.LimitExceeded, "JSON in strings is over the limit of %d strings, one inside another.", maxEmbedding))
	}
	return d.err == nil
}

func (d *differ) leaveString() { d.embedding-- }

// inside returns the object or array that a string holds, or else an absent value.
func (d *differ) inside(v tape.Value) tape.Value {
	const overhead = 192
	if v.Kind() != tape.String {
		return tape.Value{}
	}
	if inner, known := d.embedded[v]; known {
		return inner
	}
	text := heldJSON(v.Text())
	if text == nil || !d.hold(len(text)+overhead) || !d.spend(len(text)/8) {
		return tape.Value{}
	}
	inner, err := d.parse(new(tape.Tape), text, maxDepth)
	if fault, ok := errors.AsType[*tape.Error](err); ok && fault.Limit {
		d.fail(explain("The JSON in a string", err))
	}
	if d.embedded == nil {
		d.embedded = map[tape.Value]tape.Value{}
	}
	d.embedded[v] = inner
	return inner
}

// heldJSON returns what may be the JSON in a text, or nil. A cursor in base64 gives {"base64": …}, and a JSON
// Web Token {"header": …, "payload": …, "signature": "…"}, so that neither matches the same JSON in the clear.
func heldJSON(text []byte) []byte {
	if plain := bytes.TrimLeft(text, " \t\r\n"); beginsContainer(plain) {
		return plain
	}
	if !mayEncodeJSON(text) {
		return nil
	}
	first, rest, dotted := bytes.Cut(text, []byte("."))
	header := decodeJSON(first)
	switch {
	case header == nil:
		return nil
	case !dotted:
		return fmt.Appendf(nil, `{"base64":%s}`, header)
	}
	second, signature, signed := bytes.Cut(rest, []byte("."))
	payload := decodeJSON(second)
	if !signed || payload == nil {
		return nil
	}
	quoted, _ := json.Marshal(string(signature))
	return fmt.Appendf(nil, `{"header":%s,"payload":%s,"signature":%s}`, header, payload, quoted)
}

func beginsContainer(text []byte) bool { return len(text) > 0 && (text[0] == '{' || text[0] == '[') }

// mayEncodeJSON looks at two characters: base64 writes "{" as "e" and "[" as "W", and goes on with no letter before "w".
func mayEncodeJSON(text []byte) bool {
	const shortest = 8 // a shorter random token may be JSON by chance
	return len(text) >= shortest && (text[0] == 'e' || text[0] == 'W') && (text[1] >= 'w' || text[1] <= '9')
}

// decodeJSON returns the object or array in base64 of either alphabet, padded or not, or nil.
func decodeJSON(text []byte) []byte {
	if !mayEncodeJSON(text) {
		return nil
	}
	encoding := base64.RawURLEncoding
	if spellingOf(text).standard {
		encoding = base64.RawStdEncoding
	}
	decoded, err := encoding.AppendDecode(nil, bytes.TrimRight(text, "="))
	if err != nil || !beginsContainer(decoded) || !json.Valid(decoded) || !utf8.Valid(decoded) {
		return nil
	}
	return decoded
}

// spelling is what a text shows of the kind of base64 that it is in. It may show nothing.
type spelling struct{ standard, url, padded, unpadded bool }

func spellingOf(text []byte) spelling {
	return spelling{bytes.ContainsAny(text, "+/"), bytes.ContainsAny(text, "-_"), bytes.HasSuffix(text, []byte("=")), len(text)%4 != 0}
}

// respelled reports whether two strings that hold JSON are in different kinds of base64.
func respelled(old, changed []byte) bool {
	if decodeJSON(old) == nil {
		return false
	}
	a, b := spellingOf(old), spellingOf(changed)
	return a.standard && b.url || a.url && b.standard || a.padded && b.unpadded || a.unpadded && b.padded
}
