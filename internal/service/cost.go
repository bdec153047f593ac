package service

import (
	"archive/zip"
	"bytes"
	"io"
	"strings"
	"unicode"

	"chirograph/internal/document"
	"chirograph/internal/extract"
	"chirograph/internal/memory"
	"chirograph/internal/wording"
)

// What reading and comparing documents take, in bytes for each unit of input. The figures
// are peaks of the live heap on inputs made of nothing but that unit, rounded up.
const (
	// decodingCost is for each byte of JSON whose strings are unescaped.
	decodingCost = 1
	// lineCost is for each line or table cell that a document holds. Anchors and spans are a word or a run each.
	lineCost, anchorCost, spanCost = 400, 70, 60
	// parsedLineCost is for each line or cell of a text while it is read, and markupCost for each sign of emphasis, link, tag or escape.
	parsedLineCost, markupCost = 1300, 400
	// tokenCost and comparedLineCost are for each word or sign, and each line, that is compared.
	tokenCost, comparedLineCost = 56, 300
	// tracedWordCost is for each word on a page, of which tracing makes a copy in new lines.
	tracedWordCost = 130
	// editCost is for each token, if every other one turns out to be an edit, and clauseCost for each line, if it is a clause.
	editCost, clauseCost = 310, 600
	// densestXML is for each byte of a Word file's XML, if that holds nothing but one-letter lines.
	densestXML = 85
)

const (
	// readersMaxUnits is the most lines, or signs of markup, that a reader takes before it gives up.
	readersMaxUnits = 1_000_000
	// readersMaxUnpacked is the same for the bytes of a Word file's parts.
	readersMaxUnpacked = 256 << 20
)

func readingCost(data []byte) memory.Estimate {
	size := int64(len(data))
	switch {
	case bytes.HasPrefix(data, []byte("PK")):
		if xml, others, ok := unpackedSizes(data); ok {
			return memory.Estimate{Usual: xml + others, Worst: densestXML*xml + others}
		}
	case isPDF(data), extract.IsImage(data):
		// The work is a worker's, which is a step of its own.
		return memory.Estimate{}
	}
	count := func(signs string) (n int64) {
		for i := range len(signs) {
			n += int64(bytes.Count(data, []byte(signs[i:i+1])))
		}
		return min(n, readersMaxUnits)
	}
	return memory.Estimate{Usual: 2 * size, Worst: 4*size + parsedLineCost*count("\n\r|") + markupCost*count("*_~[]<`&\\")}
}

func isPDF(data []byte) bool { return bytes.HasPrefix(data, []byte("%PDF-")) }

// unpackedSizes returns the size of an archive's XML and of its other parts. The ZIP reader holds each part to the size that it declares.
func unpackedSizes(data []byte) (xml, others int64, ok bool) {
	archive, _ := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if archive == nil {
		return 0, 0, false
	}
	for _, part := range archive.File {
		switch {
		case part.UncompressedSize64 > readersMaxUnpacked || xml >= readersMaxUnpacked:
			// The reader refuses it without unpacking it.
		case mayBeXML(part):
			xml += int64(part.UncompressedSize64)
		default:
			others += int64(part.UncompressedSize64)
		}
	}
	return min(xml, readersMaxUnpacked), min(others, readersMaxUnpacked), true
}

// mayBeXML rules out pictures and fonts, which take no more than their size. A part's name proves nothing.
func mayBeXML(part *zip.File) bool {
	if part.UncompressedSize64 < 32<<10 || strings.HasSuffix(part.Name, ".xml") {
		return true
	}
	content, err := part.Open()
	if err != nil {
		return true
	}
	defer content.Close()
	var head [64]byte
	_, _ = io.ReadFull(content, head[:]) // what cannot be read stays zero, and so counts
	text := bytes.TrimLeft(head[:], "\x00\t\n\r ")
	for _, mark := range []string{"\xef\xbb\xbf", "\xff\xfe", "\xfe\xff", "<"} {
		if bytes.HasPrefix(text, []byte(mark)) {
			return true
		}
	}
	return len(text) == 0
}

// holdingCost is what a document takes once it has been read.
func holdingCost(doc *document.Document) int64 {
	const dividerCost = 48
	size := int64(len(doc.Source)) + lineCost*int64(len(doc.Graphics)) + dividerCost*int64(len(doc.Dividers))
	for i := range doc.Lines {
		size += heldLineCost(&doc.Lines[i])
	}
	for i := range doc.AsideLines {
		size += heldLineCost(&doc.AsideLines[i].Line)
	}
	counted := map[string]bool{}
	for i := range doc.Graphics {
		if g := &doc.Graphics[i]; !counted[g.Digest] {
			for img := g.Image; img != nil; img = img.Mask {
				size += int64(len(img.File) + len(img.Pixels))
			}
			counted[g.Digest] = true
		}
	}
	return size
}

func heldLineCost(l *document.Line) int64 {
	return int64(lineCost + len(l.Text) + anchorCost*len(l.Anchors) + spanCost*len(l.Spans))
}

// comparingCost is what comparing a document takes beyond holding it.
func comparingCost(doc *document.Document) (cost memory.Estimate) {
	for i := range doc.Lines {
		l := &doc.Lines[i]
		tokens := countTokens(l.Text)
		usual := comparedLineCost + len(l.Text) + tokenCost*tokens
		if doc.Traits.LaidOut {
			usual += lineCost + tracedWordCost*len(l.Anchors)
		}
		cost = cost.Plus(memory.Estimate{Usual: int64(usual), Worst: int64(usual + clauseCost + editCost*tokens)})
	}
	return cost
}

// countTokens counts runs of letters and digits, and every other sign. From U+0800 on, where the
// scripts without spaces are, each character counts.
func countTokens(text string) (tokens int) {
	var before uint8
	count := func(class uint8) { tokens, before = tokens+int(class&1-class&before>>1), class }
	if wording.IsASCII(text) {
		for i := range len(text) {
			count(classes[text[i]])
		}
		return tokens
	}
	for _, r := range text {
		count(classes[min(int(r), len(classes)-1)])
	}
	return tokens
}

// A class has a bit for being seen, and one for going on with a word. Arithmetic on them spares countTokens
// a branch at the end of each word, which the processor cannot foresee.
const spaceClass, signClass, letterClass = 0b00, 0b01, 0b11

// classes ends in one for all the later characters.
var classes = func() (all [0x801]uint8) {
	for r := range rune(len(all)) {
		if all[r] = signClass; r < 0x800 && (unicode.IsLetter(r) || unicode.IsDigit(r)) {
			all[r] = letterClass
		}
	}
	all[' '] = spaceClass
	return all
}()
