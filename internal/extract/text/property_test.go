package text

import (
	"bytes"
	"context"
	"errors"
	"html"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"
	"unicode"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/extension"

	"chirograph/api"
	"chirograph/internal/document"
	"chirograph/internal/extract/extracttest"
	"chirograph/internal/notation"
)

func randomInline(random *rand.Rand, depth int) string {
	words := []string{"fee", "due", "(a)", "“Term”", "5%", "a_b", "\\*", "&amp;", "`x*y`", "*", "**", "[z]", "end.", "x, y"}
	wrappers := [][2]string{{"*", "*"}, {"**", "**"}, {"_", "_"}, {"__", "__"}, {"***", "***"}, {"~~", "~~"}}
	parts := []string{"start"}
	for range random.IntN(4) {
		part := words[random.IntN(len(words))]
		if depth > 0 && random.IntN(2) == 0 {
			w := wrappers[random.IntN(len(wrappers))]
			if depth == 3 && random.IntN(4) == 0 {
				w = [2]string{"[", "](https://a.example)"}
			}
			part = w[0] + randomInline(random, depth-1) + " stop" + w[1]
		}
		parts = append(parts, part)
	}
	return strings.Join(parts, " ")
}

var htmlPiece = regexp.MustCompile(`<(/?)(\w+)[^>]*>|[^<]+`)

// marksByByte writes a sign for each byte of the text that rendered HTML shows, so that two readings can be compared.
func marksByByte(rendered string) (text string, marks []document.Mark) {
	open := map[string]int{}
	for _, match := range htmlPiece.FindAllStringSubmatch(strings.TrimSpace(rendered), -1) {
		if match[2] != "" {
			open[match[2]] += 1 - 2*len(match[1])
			continue
		}
		var mark document.Mark
		for name, depth := range open {
			if depth > 0 {
				mark |= marksByTag[name]
			}
		}
		shown := html.UnescapeString(match[0])
		text += shown
		for range len(shown) {
			marks = append(marks, mark)
		}
	}
	return text, marks
}

func TestInlineMarkupAgreesWithGoldmark(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	renderer := goldmark.New(goldmark.WithExtensions(extension.Strikethrough))
	for range 3000 {
		source := randomInline(random, 3)
		var rendered bytes.Buffer
		if err := renderer.Convert([]byte(source), &rendered); err != nil {
			t.Fatal(err)
		}
		wantText, wantMarks := marksByByte(rendered.String())
		doc, err := ReadMarkdown(t.Context(), []byte(source))
		if err != nil {
			t.Fatal(err)
		}
		line := doc.Lines[0]
		if line.Text != wantText {
			t.Fatalf("%s\ngot  %s\nwant %s", source, line.Text, wantText)
		}
		got := make([]document.Mark, len(line.Text))
		for _, span := range line.Spans {
			for i := span.Start; i < span.End; i++ {
				got[i] = span.Marks
			}
		}
		for i := range got {
			if got[i] != wantMarks[i] {
				t.Fatalf("%s\ngot  %s\nwant %s", source, extracttest.Describe(doc), &rendered)
			}
		}
	}
}

// checkAnchors holds every line to its origins: they cover its words, and each gives back its source.
func checkAnchors(t *testing.T, doc *document.Document) {
	t.Helper()
	for _, line := range doc.Lines {
		covered := 0
		for _, a := range line.Anchors {
			text, source := line.Text[a.Start:a.End], doc.Source[a.Offset:]
			if a.Derived && source[0] == '[' {
				text, source = text+" ", notation.TypedBox(source[:3])+" "
			} else if a.Derived {
				source = spelled(escape.FindString(source))
			}
			if int(a.Start) != covered || !strings.HasPrefix(source, text) || int(a.Offset) < line.SourceStart || int(a.Offset) >= line.SourceEnd {
				t.Fatalf("%+v is not the origin of %q in %q", a, text, doc.Source)
			}
			covered = int(a.End)
		}
		if covered != len(line.Text) {
			t.Fatalf("%q has no origin in %q", line.Text[covered:], doc.Source)
		}
	}
}

func TestAnchorsGiveBackTheirSource(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	examples := slices.Concat(markdownExamples, plainExamples)
	for range 500 {
		var source strings.Builder
		for range 4 {
			part := examples[random.IntN(len(examples))].source + " " + randomInline(random, 2)
			prefix := []string{"", "", "> ", "- ", "\t", "1.\u00A0", "   "}[random.IntN(7)]
			source.WriteString(prefix + strings.ReplaceAll(part, "\n", "\n"+prefix) + "\n\n"[random.IntN(2):])
		}
		for _, read := range []func(context.Context, []byte) (*document.Document, error){ReadMarkdown, ReadPlain} {
			doc, err := read(t.Context(), []byte(source.String()))
			if err != nil {
				t.Fatal(err)
			}
			extracttest.Check(t, doc)
			checkAnchors(t, doc)
		}
	}
}

func countLetters(counts map[rune]int, text string, sign int) {
	for _, r := range text {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			counts[r] += sign
		}
	}
}

// FuzzRead holds both readers to the model's rules, and to losing no letter or digit. Those that
// name markup may go, so the count is only taken where the source has no sign that could start any.
func FuzzRead(f *testing.F) {
	for _, e := range append(markdownExamples, plainExamples...) {
		f.Add([]byte(e.source))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		data = bytes.ToValidUTF8(data, nil)
		for _, read := range []func(context.Context, []byte) (*document.Document, error){ReadMarkdown, ReadPlain} {
			doc, err := read(t.Context(), data)
			if err != nil {
				if failure := new(api.Error); !errors.As(err, &failure) {
					t.Fatalf("an error without a code: %v", err)
				}
				return
			}
			extracttest.Check(t, doc)
			checkAnchors(t, doc)
			if strings.ContainsAny(doc.Source, "[<&") || strings.HasPrefix(strings.TrimSpace(doc.Source), "---") || strings.Contains(doc.Source, "+++") {
				continue
			}
			counts, labelled := map[rune]int{}, false
			countLetters(counts, doc.Source, 1)
			for _, line := range doc.Lines {
				countLetters(counts, line.Text, -1)
				labelled = labelled || line.Label != ""
			}
			for _, aside := range doc.SetAside {
				countLetters(counts, aside.Text, -1)
			}
			for r, lost := range counts {
				if lost != 0 && (!labelled || !unicode.IsDigit(r)) {
					t.Fatalf("%d of %q lost from %q:\n%s", lost, r, doc.Source, extracttest.Describe(doc))
				}
			}
		}
	})
}
