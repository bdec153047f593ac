package xmltree

import (
	"encoding/xml"
	"fmt"
	"strings"
	"testing"
	"unicode/utf8"
)

var testSpaces = map[string]Space{"urn:one": FirstSpace, "urn:two": FirstSpace + 1}

// outline writes elements with their namespaces, and text without its white space.
func outline(n Node) string {
	if n.Space() == CharData {
		return squeeze(n.Text())
	}
	var out strings.Builder
	for child := range n.Children() {
		out.WriteString(outline(child))
	}
	return fmt.Sprintf("<%d:%s>%s</>", n.Space(), n.Name(), &out)
}

func squeeze(text string) string { return strings.Join(strings.Fields(text), "") }

func standardOutline(source string) (string, error) {
	var out strings.Builder
	decoder := xml.NewDecoder(strings.NewReader(source))
	for depth := 0; ; {
		token, err := decoder.Token()
		if err != nil {
			return "", err
		}
		switch token := token.(type) {
		case xml.StartElement:
			depth++
			fmt.Fprintf(&out, "<%d:%s>", testSpaces[token.Name.Space], token.Name.Local)
		case xml.EndElement:
			out.WriteString("</>")
			if depth--; depth == 0 {
				return out.String(), nil
			}
		case xml.CharData:
			if depth > 0 {
				out.WriteString(squeeze(string(token)))
			}
		}
	}
}

// FuzzParse requires the same tree as encoding/xml gives, wherever both accept the source.
func FuzzParse(f *testing.F) {
	for _, seed := range []string{
		`<?xml version="1.0"?><!-- a --><p:a xmlns:p="urn:one" k='>'>x &lt; &#x41;&#66;<p:b/><![CDATA[<&amp;>]]></p:a >`,
		`<a xmlns="urn:one" xmlns:p="urn:two"><p:b xmlns:p="urn:one"><p:c/></p:b><p:d/><e xmlns=""/><f/></a>`,
	} {
		if _, err := Parse(f.Context(), seed, testSpaces); err != nil {
			f.Fatal(err)
		}
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, source string) {
		root, err := Parse(t.Context(), source, testSpaces)
		if err != nil {
			return
		}
		got := outline(root)
		root.Attr("k")
		// encoding/xml also takes names that begin or end with a colon, and references to half a character.
		isOdd := strings.Contains(source, "<:") || strings.Contains(source, "xmlns:=") || strings.Contains(source, "&#") && strings.Contains(got, "&#")
		if want, err := standardOutline(source); err == nil && got != want && utf8.ValidString(source) && !isOdd {
			t.Fatalf("got  %s\nwant %s", got, want)
		}
	})
}

func TestAttributesAndSpace(t *testing.T) {
	root, err := Parse(t.Context(), `<p:a xmlns:p="urn:one" xmlns:q="urn:two" xmlns:alias="urn:one" q:id = 'x' p:id="a&amp;b" alias:val="1" interval="2">
		<p:t xml:space="preserve"> </p:t>
		<p:u>a<!-- b --> <![CDATA[c]]></p:u>
	</p:a>`, testSpaces)
	if err != nil {
		t.Fatal(err)
	}
	got := fmt.Sprintf("%s|%s|%s|%s|%v|%v", root.Attr("id"), root.AttrIn(FirstSpace+1, "id"), root.Attr("val"), root.Text(), root.Child("t").PreservesSpace(), root.Child("none").Child("x").Exists())
	if want := "a&b|x|1| a c|true|false"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func BenchmarkParse(b *testing.B) {
	source := `<w:body xmlns:w="urn:one">` + strings.Repeat(`<w:r w:rsidR="00EA4225"><w:rPr><w:b/></w:rPr><w:t xml:space="preserve">within 30 days</w:t></w:r>`, 10_000) + `</w:body>`
	b.Run("xmltree", func(b *testing.B) {
		for b.Loop() {
			if _, err := Parse(b.Context(), source, testSpaces); err != nil {
				b.Fatal(err)
			}
		}
	})
	b.Run("encoding-xml", func(b *testing.B) {
		for b.Loop() {
			if err := xml.Unmarshal([]byte(source), &struct{}{}); err != nil {
				b.Fatal(err)
			}
		}
	})
}
