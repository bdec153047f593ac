package ocr

import (
	"bytes"
	"encoding/xml"
	"fmt"
	"strings"

	"chirograph/api"
	"chirograph/internal/document"
)

// hocrElement is a page, block, paragraph, line or word. Its title holds properties, as in "bbox 1 2 3 4; x_wconf 96".
type hocrElement struct {
	Class    string        `xml:"class,attr"`
	Title    string        `xml:"title,attr"`
	Text     string        `xml:",chardata"`
	Children []hocrElement `xml:",any"`
}

func (e *hocrElement) property(name string, values ...any) {
	for property := range strings.SplitSeq(e.Title, "; ") {
		if rest, found := strings.CutPrefix(property, name+" "); found {
			_, _ = fmt.Sscan(rest, values...) // what is missing stays 0
		}
	}
}

func (e *hocrElement) box() (b document.Box) {
	e.property("bbox", &b.Left, &b.Top, &b.Right, &b.Bottom)
	return b
}

func parseHOCR(hocr []byte) (words []Word, err error) {
	var root hocrElement
	if err := xml.NewDecoder(bytes.NewReader(hocr)).Decode(&root); err != nil {
		return nil, api.Errorf(api.InternalError, "Tesseract's answer cannot be read (%v); it must be version 4 or later", err)
	}
	var walk func(parent *hocrElement)
	walk = func(parent *hocrElement) {
		for i := range parent.Children {
			if e := &parent.Children[i]; e.Class != "ocrx_word" {
				walk(e)
			} else if text := strings.TrimSpace(e.Text); text != "" {
				words = append(words, wordOf(text, e, parent))
			}
		}
	}
	walk(&root)
	return words, nil
}

func wordOf(text string, e, line *hocrElement) Word {
	w := Word{Text: text, Box: e.box()}
	var slope, offset float32
	e.property("x_wconf", &w.Confidence)
	line.property("baseline", &slope, &offset)
	line.property("x_size", &w.Size)
	// Letters fill about nine tenths of their type's size.
	w.Size /= 0.9
	w.Baseline = line.box().Bottom + offset + slope*(w.Box.Left-line.box().Left)
	return w
}
