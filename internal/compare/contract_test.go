package compare_test

import (
	"bytes"
	"context"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"

	godocx "github.com/fumiama/go-docx"

	"chirograph/internal/document"
	"chirograph/internal/extract/docx"
	"chirograph/internal/extract/pdf"
)

// contract is a generated agreement that can be written in every format.
type contract []paragraph

type paragraph struct {
	label   string
	heading bool
	words   []string
}

var vocabulary = strings.Fields(`the the the of of and to shall may not any each party supplier customer notice within days written consent
	reasonable third-party deliver maintain confidential information agreement liability insurance premises equipment
	invoice monthly before after without under provided that unless responsibility documentation 30 45 1,250 2.5%`)

func newContract(random *rand.Rand, clauses int) (c contract) {
	words := func(n int) []string {
		list := make([]string, n)
		for i := range list {
			list[i] = vocabulary[random.IntN(len(vocabulary))]
		}
		return list
	}
	sentence := func(n int) []string { return slices.Concat([]string{"The"}, words(n), []string{words(1)[0] + "."}) }
	c = contract{{words: sentence(20)}}
	for i := 1; i <= clauses; i++ {
		c = append(c, paragraph{fmt.Sprintf("%d.", i), true, []string{"Works", "at", fmt.Sprintf("Yard%d", i)}})
		for j := 1; j <= 1+i%4; j++ {
			c = append(c, paragraph{label: fmt.Sprintf("%d.%d", i, j), words: sentence(15 + random.IntN(50))})
		}
	}
	return c
}

func (p paragraph) String() string {
	return strings.TrimSpace(p.label + " " + strings.Join(p.words, " "))
}

// wrapped breaks a paragraph into lines, and with hyphenate also its long words.
func (p paragraph) wrapped(hyphenate bool) []string {
	const width = 78
	lines := []string{""}
	for word := range strings.FieldsSeq(p.String()) {
		last := &lines[len(lines)-1]
		switch {
		case len(*last)+len(word) < width:
			*last = strings.TrimSpace(*last + " " + word)
		case hyphenate && len(word) > 9 && !strings.Contains(word, "-"):
			*last += " " + word[:4] + "-"
			lines = append(lines, word[4:])
		default:
			lines = append(lines, word)
		}
	}
	return lines
}

var formats = map[string]func(contract) *document.Document{
	"markdown": contract.markdown, "text": contract.text, "docx": contract.docx, "pdf": contract.pdf,
}

func (c contract) markdown() *document.Document {
	var source strings.Builder
	for _, p := range c {
		if p.heading {
			source.WriteString("## ")
		}
		source.WriteString(p.String() + "\n\n")
	}
	return md(source.String())
}

func (c contract) text() *document.Document {
	var source strings.Builder
	for _, p := range c {
		source.WriteString(strings.Join(p.wrapped(false), "\r\n") + "\r\n\r\n")
	}
	return txt(source.String())
}

func (c contract) docx() *document.Document {
	file := godocx.New().WithDefaultTheme()
	for _, p := range c {
		if run := file.AddParagraph().AddText(p.String()); p.heading {
			run.Bold()
		}
	}
	var data bytes.Buffer
	must(file.WriteTo(&data))
	return must(docx.Read(context.Background(), data.Bytes()))
}

// pdf sets the contract in Courier, hyphenated, under a running header and over page numbers.
func (c contract) pdf() *document.Document {
	var contents []string
	y := 0
	show := func(y int, text string) {
		contents[len(contents)-1] += fmt.Sprintf("BT /F1 9 Tf 72 %d Td (%s) Tj ET\n", y, text)
	}
	for _, p := range c {
		for _, line := range p.wrapped(true) {
			if y -= 12; y < 100 {
				contents, y = append(contents, ""), 700
				show(760, "Execution version")
				show(40, fmt.Sprint("Page ", len(contents)))
			}
			show(y, line)
		}
		y -= 8
	}
	objects := []string{"<</Type/Catalog/Pages 2 0 R>>", "", "<</Type/Font/Subtype/Type1/BaseFont/Courier>>"}
	var kids strings.Builder
	for _, content := range contents {
		fmt.Fprintf(&kids, "%d 0 R ", len(objects)+1)
		objects = append(objects,
			fmt.Sprintf("<</Type/Page/Parent 2 0 R/MediaBox[0 0 612 792]/Resources<</Font<</F1 3 0 R>>>>/Contents %d 0 R>>", len(objects)+2),
			fmt.Sprintf("<</Length %d>>\nstream\n%s\nendstream", len(content), content))
	}
	objects[1] = fmt.Sprintf("<</Type/Pages/Kids[%s]/Count %d>>", &kids, len(contents))
	file := bytes.NewBufferString("%PDF-1.4\n")
	table := bytes.NewBufferString(fmt.Sprintf("xref\n0 %d\n0000000000 65535 f \n", len(objects)+1))
	for i, object := range objects {
		fmt.Fprintf(table, "%010d 00000 n \n", file.Len())
		fmt.Fprintf(file, "%d 0 obj\n%s\nendobj\n", i+1, object)
	}
	fmt.Fprintf(file, "%strailer\n<</Size %d/Root 1 0 R>>\nstartxref\n%d\n%%%%EOF\n", table, len(objects)+1, file.Len())
	return must(pdf.Read(file.Bytes()))
}

// mutation is a change of one word.
type mutation struct{ label, removed, added string }

// mutated replaces, deletes or inserts a word in the middle of a paragraph.
func (c contract) mutated(random *rand.Rand) (contract, mutation) {
	c = slices.Clone(c)
	p := &c[random.IntN(len(c))]
	at := min(len(p.words)-1, 1+random.IntN(max(1, len(p.words)-2)))
	m := mutation{label: strings.TrimSuffix(p.label, "."), removed: p.words[at], added: []string{"never", "90", "landlord", "12,500"}[random.IntN(4)]}
	switch p.words = slices.Clone(p.words); random.IntN(3) {
	case 0:
		p.words[at] = m.added
	case 1:
		p.words, m.added = slices.Delete(p.words, at, at+1), ""
	default:
		p.words, m.removed = slices.Insert(p.words, at, m.added), ""
	}
	return c, m
}
