package font

import (
	"cmp"
	"encoding/binary"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/japanese"
	"golang.org/x/text/encoding/korean"
	"golang.org/x/text/encoding/simplifiedchinese"
	"golang.org/x/text/encoding/traditionalchinese"

	"chirograph/internal/extract/pdf/object"
	"chirograph/internal/extract/pdf/syntax"
)

// composite is a font whose codes, of one to four bytes, select CIDs.
type composite struct {
	*source
	// own is the CMap that the file embeds, if it does.
	own     *cmap
	charset charset
	widths  []widthRange
	// glyphIDs is the /CIDToGIDMap stream, read on first use.
	glyphIDs []byte
}

type widthRange struct {
	first, last uint32
	width       float64
}

func (f *Font) loadComposite(from *source) {
	c := &composite{source: from, widths: widthRanges(from.base.Key("W"))}
	named := from.dict.Key("Encoding")
	name := named.Name()
	if data, err := named.Stream(nil); err == nil {
		c.own = parseCMap(data)
		name = cmp.Or(c.own.parent, named.Key("UseCMap").Name())
	}
	c.charset = charsetOf(name)
	f.codeLength = c.charset.codeLength
	if c.own != nil && len(c.own.spaces) > 0 {
		f.codeLength = c.own.codeLength
	}
	f.Vertical = name == "V" || strings.HasSuffix(name, "-V") || named.Key("WMode").Int() == 1
	f.describe = func(code []byte) evidence {
		e := evidence{declared: c.text(code), width: c.width(code) / 1000}
		if f.Vertical {
			e.width = 1
		}
		if cid, known := c.cid(code); known && c.descriptor.KeyID("FontFile2") != 0 {
			c.examine(&e, c.glyphID(cid), -1)
		}
		// Bare glyph numbers select other letters in each font that a viewer may stand in.
		e.unsure = !c.embedded() && c.charset.identity && c.base.Key("CIDSystemInfo").Key("Ordering").Text() == "Identity"
		if c.charset.decode != nil { // The glyph is chosen by the character that the code is.
			e.drawn = append(e.drawn, []string{c.charset.decode(code)})
		}
		return e
	}
}

func widthRanges(list object.Value) []widthRange {
	var ranges []widthRange
	for i := 0; i+1 < list.Len(); i += 2 {
		first, next := uint32(list.Index(i).Int()), list.Index(i+1)
		if !next.IsArray() {
			ranges = append(ranges, widthRange{first, uint32(next.Int()), list.Index(i + 2).Float()})
			i++
		}
		for k, width := range next.Floats() {
			ranges = append(ranges, widthRange{first + uint32(k), first + uint32(k), width})
		}
		if len(ranges) > 1<<17 { // There are only 65,536 CIDs.
			break
		}
	}
	slices.SortStableFunc(ranges, func(a, b widthRange) int { return cmp.Compare(a.first, b.first) })
	return ranges
}

// asciiCIDs is how far above its CID an ASCII character lies in each of Adobe's CJK collections.
const asciiCIDs = 31

// cid is unknown for a predefined CMap, whose tables are not carried, beyond ASCII.
func (c *composite) cid(code []byte) (cid uint32, known bool) {
	if found, ok := c.own.lookup(codeOf(code)); ok {
		return found.cid, true
	}
	if c.charset.decode == nil {
		return codeOf(code), c.charset.identity
	}
	if text := c.charset.decode(code); len(text) == 1 && text[0] > asciiCIDs && !c.charset.halfWidth {
		return uint32(text[0] - asciiCIDs), true
	}
	return 0, false
}

func (c *composite) width(code []byte) float64 {
	cid, known := c.cid(code)
	i, exact := slices.BinarySearchFunc(c.widths, cid, func(r widthRange, cid uint32) int { return cmp.Compare(r.first, cid) })
	if !exact {
		i--
	}
	switch {
	case known && i >= 0 && cid <= c.widths[i].last:
		return c.widths[i].width
	case c.charset.decode != nil && codeOf(code) < utf8.RuneSelf:
		return 500
	case c.base.Key("DW").IsNumber():
		return c.base.Key("DW").Float()
	}
	return 1000
}

func (c *composite) text(code []byte) string {
	// A Word file knows a symbol by its code, whatever character Word exports it as.
	if cid, known := c.cid(code); known && c.pictures() != nil {
		if own := c.program().textOfGlyph(c.glyphID(cid)); isPrivate(own) {
			return c.pictured(own)
		}
	}
	if text := c.declared(code); text != "" {
		return text
	}
	if c.charset.decode != nil {
		return c.charset.decode(code)
	}
	if strings.HasPrefix(c.dict.Key("ToUnicode").Name(), "Identity") {
		return syntax.UTF16(code)
	}
	cid, known := c.cid(code)
	if !known {
		return ""
	}
	ordering := c.base.Key("CIDSystemInfo").Key("Ordering").Text()
	if slices.Contains([]string{"GB1", "CNS1", "Japan1", "Korea1"}, ordering) && cid >= 1 && cid <= 'z'-asciiCIDs {
		return string(rune(cid + asciiCIDs))
	}
	return c.pictured(c.program().textOfGlyph(c.glyphID(cid)))
}

func (c *composite) glyphID(cid uint32) int {
	table := c.base.Key("CIDToGIDMap")
	if !table.IsStream() {
		return int(cid)
	}
	if c.glyphIDs == nil {
		c.glyphIDs, _ = table.Stream([]byte{}) // A damaged table leaves glyphs unmapped.
	}
	return uint16At(c.glyphIDs, 2*int(cid))
}

// charset is what a predefined CMap's name says about its codes.
type charset struct {
	codeLength func([]byte) int
	// decode is nil where the codes are of no known character set.
	decode              func([]byte) string
	identity, halfWidth bool
}

func charsetOf(name string) charset {
	has := func(parts ...string) bool {
		return slices.ContainsFunc(parts, func(part string) bool { return strings.Contains(name, part) })
	}
	switch {
	case has("UCS2", "UTF16"):
		return charset{codeLength: utf16Length, decode: syntax.UTF16, halfWidth: has("HW")}
	case has("UTF32"):
		return charset{codeLength: func([]byte) int { return 4 }, decode: func(b []byte) string { return string(rune(codeOf(b))) }}
	case has("UTF8"):
		return charset{codeLength: utf8Length, decode: func(b []byte) string { return strings.ToValidUTF8(string(b), Unknown) }}
	case has("RKSJ"):
		return legacy(japanese.ShiftJIS)
	case has("B5"):
		return legacy(traditionalchinese.Big5)
	case strings.HasPrefix(name, "GB") && has("EUC", "GBK2K"):
		return legacy(simplifiedchinese.GB18030)
	case strings.HasPrefix(name, "KSC") && has("EUC", "UHC"):
		return legacy(korean.EUCKR)
	case strings.HasPrefix(name, "EUC"):
		return legacy(japanese.EUCJP)
	}
	return charset{codeLength: func([]byte) int { return 2 }, identity: has("Identity")}
}

func utf16Length(s []byte) int {
	if len(s) >= 4 && binary.BigEndian.Uint16(s)&0xfc00 == 0xd800 {
		return 4
	}
	return 2
}

func utf8Length(s []byte) int {
	_, n := utf8.DecodeRune(s)
	return n
}

func legacy(of encoding.Encoding) charset {
	decoder := of.NewDecoder()
	return charset{
		halfWidth: true,
		// A code is the shortest prefix that the decoder does not find incomplete.
		codeLength: func(s []byte) int {
			var text [16]byte
			for n := 1; n < min(len(s), 4); n++ {
				if _, read, _ := decoder.Transform(text[:], s[:n], false); read > 0 {
					return read
				}
			}
			return 4
		},
		decode: func(code []byte) string {
			text, _ := decoder.Bytes(code) // What is not valid comes out as Unknown.
			return string(text)
		},
	}
}
