package content

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"chirograph/internal/document"
	"chirograph/internal/extract/pdf/font"
	"chirograph/internal/extract/pdf/object"
	"chirograph/internal/extract/pdf/syntax"
)

// marked is an open marked-content sequence.
type marked struct {
	tag int32
	// off says that the content is in a layer that is not shown.
	off bool
	// disputed says why only some viewers show it.
	disputed *doubt
	// actual replaces the glyphs from first on.
	actual    string
	hasActual bool
	first     int
	// opened is false for what a form or an annotation inherits, which its content cannot end.
	opened bool
}

func (in *Interpreter) top() marked {
	if len(in.marked) == 0 {
		return marked{tag: Untagged}
	}
	return in.marked[len(in.marked)-1]
}

func (in *Interpreter) beginMarked(args operands) {
	outer := in.top()
	m := marked{tag: outer.tag, off: outer.off, disputed: outer.disputed, first: len(in.page.Glyphs), opened: true}
	if len(args) == 2 && args[1].Kind == syntax.Name {
		named := in.resources.find("Properties", args[1].Bytes)
		if string(args[0].Bytes) == "OC" {
			m = in.layers.apply(m, named)
		}
		args = slices.Concat(args[:1], inline(named))
	}
	// The ids within a form count in that form, not on the page.
	if id, ok := args.entry("MCID"); ok && len(in.open) == 0 && id.Number >= 0 && id.Number < 1<<30 {
		m.tag = int32(id.Number)
	}
	if kind, _ := args.entry("Type"); kind.Kind == syntax.Name && string(kind.Bytes) == "Pagination" {
		m.tag = Pagination
	}
	if actual, ok := args.entry("ActualText"); ok && actual.Kind == syntax.String {
		m.actual, m.hasActual = syntax.Text(actual.Bytes), true
	}
	if in.marked = append(in.marked, m); len(in.marked) > maxNesting {
		in.exceed("nests its drawing more than %d levels deep", maxNesting)
	}
}

// inline spells the properties that matter as if they had been given in the content stream.
func inline(properties object.Value) (tokens operands) {
	add := func(key string, value syntax.Token) {
		if !properties.Key(key).IsNull() {
			tokens = append(tokens, syntax.Token{Kind: syntax.Name, Bytes: []byte(key)}, value)
		}
	}
	add("MCID", syntax.Token{Kind: syntax.Number, Number: properties.Key("MCID").Float()})
	add("Type", syntax.Token{Kind: syntax.Name, Bytes: []byte(properties.Key("Type").Name())})
	add("ActualText", syntax.Token{Kind: syntax.String, Bytes: properties.Key("ActualText").Bytes()})
	return tokens
}

func (in *Interpreter) endMarked() {
	m := in.top()
	if m.opened {
		in.marked = in.marked[:len(in.marked)-1]
	}
	if !m.hasActual || m.first >= len(in.page.Glyphs) {
		return
	}
	drawn := in.page.Glyphs[m.first:]
	if !in.spend(len(drawn)) || !explains(m.actual, drawn) {
		return
	}
	shown := font.NewGlyph(m.actual)
	whole := drawn[0]
	sin, cos := Direction(whole.Angle)
	start, end := float32(0), float32(0)
	for _, g := range drawn {
		along := (g.X-whole.X)*cos + (g.Y-whole.Y)*sin
		start, end = min(start, along), max(end, along+g.Advance)
		if g.Advance > drawn[0].Advance { // A mark may be drawn first, and off the baseline.
			whole.Y += (g.Y - whole.Y) * cos * cos
		}
		whole.Marks |= g.Marks & document.Hidden
	}
	whole.Glyph, whole.X, whole.Y, whole.Advance = &shown, whole.X+start*cos, whole.Y+start*sin, end-start
	own := in.scene.letters[m.first]
	in.scene.truncate(m.first)
	if shown.Class != font.Space && shown.Class != font.Invisible {
		in.page.Glyphs, in.scene.letters = append(in.page.Glyphs, whole), append(in.scene.letters, own)
	}
}

// explains reports whether an ActualText tells what the glyphs show. Nobody sees that text,
// so it may spell out a ligature or a glyph that is not mapped, but not overrule plain letters.
func explains(actual string, drawn []Glyph) bool {
	if len(drawn) == 1 && strings.EqualFold(actual, drawn[0].Text) { // Small capitals may be mapped to either case.
		return true
	}
	if len(drawn) == 1 && utf8.RuneCountInString(actual) <= 3 && strings.HasPrefix(actual, drawn[0].Text) &&
		!strings.ContainsFunc(actual, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsMark(r) }) {
		return true
	}
	plain, doubtful := "", false
	for _, g := range drawn {
		if r, _ := utf8.DecodeRuneInString(g.Text); r < utf8.RuneSelf && g.Class == font.Plain && len(plain) <= len(actual) {
			plain += g.Text
		} else {
			doubtful = doubtful || r >= utf8.RuneSelf
		}
	}
	return doubtful && strings.TrimSpace(actual) != "" && isSubsequence(plain, font.NewGlyph(actual).Text)
}

func isSubsequence(part, whole string) bool {
	for _, r := range part {
		_, rest, found := strings.Cut(whole, string(r))
		if !found {
			return false
		}
		whole = rest
	}
	return true
}
