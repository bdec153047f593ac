package font

import (
	"bytes"
	"strings"

	"chirograph/internal/extract/pdf/object"
	"chirograph/internal/extract/pdf/syntax"
)

// builtInEncoding reads the text of each code from a Type 1 or CFF program. A damaged one maps nothing.
func builtInEncoding(descriptor object.Value) map[byte]string {
	if program, err := descriptor.Key("FontFile").Stream(nil); err == nil {
		return type1Encoding(program)
	}
	program, _ := descriptor.Key("FontFile3").Stream(nil)
	return cffEncoding(program)
}

func standardEncoding() map[byte]string {
	texts := map[byte]string{}
	for code := range 256 {
		texts[byte(code)] = standardText(byte(code))
	}
	return texts
}

func type1Encoding(program []byte) map[byte]string {
	plain, _, _ := bytes.Cut(program, []byte("eexec"))
	_, plain, _ = bytes.Cut(plain, []byte("/Encoding"))
	lexer := syntax.Lexer{Data: plain}
	texts := map[byte]string{}
	var code, name syntax.Token
	for t := lexer.Next(); t.Kind != syntax.End && !t.Is("def"); t = lexer.Next() {
		if t.Is("StandardEncoding") {
			return standardEncoding()
		}
		if t.Is("put") && code.Kind == syntax.Number && name.Kind == syntax.Name {
			texts[byte(int(code.Number))] = textOfName(string(name.Bytes))
		}
		code, name = name, t
	}
	return texts
}

// Operators of a CFF top dictionary.
const (
	cffCharset     = 15
	cffEncodingAt  = 16
	cffCharStrings = 17
)

func cffEncoding(program []byte) map[byte]string {
	texts := map[byte]string{}
	if len(program) < 4 {
		return texts
	}
	_, rest := cffIndex(from(program, int(program[2])))
	tops, rest := cffIndex(rest)
	names, _ := cffIndex(rest)
	if len(tops) == 0 {
		return texts
	}
	top := cffDictionary(tops[0])
	if top[cffEncodingAt] == 0 {
		return standardEncoding()
	}
	ids := cffStringIDs(program, top[cffCharset], min(uint16At(program, top[cffCharStrings]), 257))
	for i, code := range cffCodes(from(program, top[cffEncodingAt])) {
		if i < len(ids) {
			texts[code] = cffText(ids[i], names)
		}
	}
	return texts
}

func cffIndex(data []byte) (items [][]byte, rest []byte) {
	count := uint16At(data, 0)
	if count == 0 || len(data) < 3 || len(data) < 3+(count+1)*int(data[2]) {
		return nil, from(data, 2)
	}
	size := int(data[2])
	body := data[2+(count+1)*size:]
	offset := func(i int) int { return min(int(codeOf(data[3+i*size:][:size])), len(body)) }
	for i := range count {
		items = append(items, body[min(offset(i), offset(i+1)):offset(i+1)])
	}
	return items, body[offset(count):]
}

// cffDictionary returns the last whole-number operand of each one-byte operator.
func cffDictionary(data []byte) map[byte]int {
	entries, operand := map[byte]int{}, 0
	for i := 0; i < len(data); i++ {
		switch b := int(data[i]); {
		case b == 12:
			i++
		case b < 28:
			entries[data[i]] = operand
		case b == 28:
			operand, i = uint16At(data, i+1), i+2
		case b == 29:
			operand, i = uint32At(data, i+1), i+4
		case b == 30:
			for i++; i < len(data) && data[i]&0xf != 0xf; {
				i++
			}
		case b < 247:
			operand = b - 139
		default:
			operand, i = uint16At(data, i)-247<<8+108, i+1
		}
	}
	return entries
}

// cffStringIDs returns the string that names each glyph after the first.
func cffStringIDs(program []byte, at, glyphs int) []int {
	var ids []int
	if at == 0 {
		for id := 1; id < glyphs; id++ {
			ids = append(ids, id)
		}
	}
	if at <= 2 || at >= len(program) || program[at] > 2 {
		return ids
	}
	format := int(program[at]) // It is also the size of a range's length.
	for data := program[at+1:]; len(ids) < glyphs-1 && len(data) >= 2+format; data = data[2+format:] {
		for k := range min(int(codeOf(data[2:2+format])), glyphs) + 1 {
			ids = append(ids, uint16At(data, 0)+k)
		}
	}
	return ids
}

// cffCodes returns the code of each glyph after the first.
func cffCodes(data []byte) []byte {
	if len(data) < 2 {
		return nil
	}
	count, body := int(data[1]), data[2:]
	if data[0]&0x7f == 0 {
		return body[:min(count, len(body))]
	}
	var codes []byte
	for ; count > 0 && len(body) >= 2; count, body = count-1, body[2:] {
		for k := range int(body[1]) + 1 {
			codes = append(codes, body[0]+byte(k))
		}
	}
	return codes
}

// cffLatin is the characters that CFF's standard strings name, from string 96.
var cffLatin = []rune(strings.ReplaceAll(string(standardUpper), " ", "") +
	"¹¬µ™Ð½±Þ¼÷¦°þ¾²®−ð×³©ÁÂÄÀÅÃÇÉÊËÈÍÎÏÌÑÓÔÖÒÕŠÚÛÜÙÝŸŽáâäàåãçéêëèíîïìñóôöòõšúûüùýÿž")

func cffText(id int, own [][]byte) string {
	const firstLatin, firstLigature, firstOwn = 96, 266, 391
	switch {
	case id < firstLatin:
		return standardText(byte(id + asciiCIDs))
	case id-firstLatin < len(cffLatin):
		return string(cffLatin[id-firstLatin])
	case id >= firstLigature && id < firstLigature+3:
		return []string{"ff", "ffi", "ffl"}[id-firstLigature]
	case id >= firstOwn && id-firstOwn < len(own):
		return textOfName(string(own[id-firstOwn]))
	}
	return ""
}
