package font

import "chirograph/internal/extract/symbols"

// trueType reads from an embedded program which character each glyph is. Subsets often
// lack tables that a general parser insists on, so only the few that matter are looked at.
type trueType struct {
	tables map[string][]byte
	// runes maps a glyph to its character, and codes a one-byte code to its glyph.
	runes map[int]rune
	codes map[byte]int
}

// uint16At, like its kin, reads zeros beyond the end.
func uint16At(b []byte, at int) int {
	if at < 0 || at+2 > len(b) {
		return 0
	}
	return int(b[at])<<8 | int(b[at+1])
}

func uint32At(b []byte, at int) int { return uint16At(b, at)<<16 | uint16At(b, at+2) }

func from(b []byte, at int) []byte { return b[min(max(at, 0), len(b)):] }

const maxSubtables = 8

func parseTrueType(data []byte) *trueType {
	t := &trueType{tables: map[string][]byte{}, runes: map[int]rune{}, codes: map[byte]int{}}
	for i := range uint16At(data, 4) {
		if record := from(data, 12+16*i); len(record) >= 16 {
			body := from(data, uint32At(record, 8))
			t.tables[string(record[:4])] = body[:min(len(body), uint32At(record, 12))]
		}
	}
	maps := t.tables["cmap"]
	for i := range min(uint16At(maps, 2), maxSubtables) {
		platform, encoding := uint16At(maps, 4+8*i), uint16At(maps, 6+8*i)
		isUnicode := platform == 0 || platform == 3 && encoding != 0
		eachMapping(from(maps, uint32At(maps, 8+8*i)), func(r rune, glyph int) {
			if earlier, ok := t.runes[glyph]; glyph != 0 && (isUnicode || r >= symbols.Area) && (!ok || r < earlier) {
				t.runes[glyph] = r
			}
			if r&^symbols.Area < 0x100 {
				t.codes[byte(r)] = glyph
			}
		})
	}
	return t
}

// eachMapping reads a cmap subtable of format 0, 4, 6 or 12.
func eachMapping(table []byte, visit func(r rune, glyph int)) {
	budget := 1 << 17 // Ranges may overlap, or claim all of Unicode.
	span := func(first, last int, glyph func(r int) int) {
		for r := first; r <= last && budget > 0; r++ {
			visit(rune(r), glyph(r))
			budget--
		}
	}
	switch uint16At(table, 0) {
	case 0:
		span(0, min(256, len(table)-6)-1, func(r int) int { return int(table[6+r]) })
	case 4:
		n := uint16At(table, 6)
		for at := 0; at < n; at += 2 {
			first, delta, offset := uint16At(table, 16+n+at), uint16At(table, 16+2*n+at), uint16At(table, 16+3*n+at)
			span(first, uint16At(table, 14+at), func(r int) int {
				if offset != 0 {
					if r = uint16At(table, 16+3*n+at+offset+2*(r-first)); r == 0 {
						return 0
					}
				}
				return (r + delta) & 0xffff
			})
		}
	case 6:
		first := uint16At(table, 6)
		span(first, first+uint16At(table, 8)-1, func(r int) int { return uint16At(table, 10+2*(r-first)) })
	case 12:
		for groups := from(table, 16); len(groups) >= 12 && budget > 0; groups = groups[12:] {
			first := uint32At(groups, 0)
			span(first, uint32At(groups, 4), func(r int) int { return uint32At(groups, 8) + r - first })
		}
	}
}

func (t *trueType) textOfCode(code byte) string {
	text := t.textOfGlyph(t.codes[code])
	if isPrivate(text) { // Subsetters number their glyphs in the symbol area, which says nothing.
		return ""
	}
	return text
}

func (t *trueType) textOfGlyph(glyph int) string {
	if r, ok := t.runes[glyph]; ok {
		return string(r)
	}
	if t.isBlank(glyph) {
		return " "
	}
	return ""
}

// isBlank reports whether the glyph has no outline.
func (t *trueType) isBlank(glyph int) bool {
	offsets, size, read := t.tables["loca"], 2, uint16At
	if uint16At(t.tables["head"], 50) == 1 {
		size, read = 4, uint32At
	}
	return glyph != 0 && len(t.tables["glyf"]) > 0 && size*(glyph+2) <= len(offsets) &&
		read(offsets, size*glyph) == read(offsets, size*(glyph+1))
}
