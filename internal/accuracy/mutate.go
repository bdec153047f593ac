package accuracy

import (
	"archive/zip"
	"bytes"
	"context"
	"fmt"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"chirograph/internal/document"
	"chirograph/internal/extract/docx"
)

// A mutation plants one edit in the markup of a Word part, at a line. It returns nil where the line has nothing to edit.
type mutation struct {
	name  string
	plant func(markup []byte, lines []document.Line, at int) ([]byte, []knownEdit)
}

var mutations = []mutation{
	{"digit", inText(regexp.MustCompile(`[0-9]`), func(digit string) string { return string('0' + (digit[0]-'0'+3)%10) })},
	{"not", inText(regexp.MustCompile(` `), func(string) string { return " not " })},
	{"cells-swapped", swapWithNext(func(a, b document.Cell) bool { return a.Table != 0 && a.Table == b.Table && a.Row == b.Row && a != b })},
	{"values-swapped", swapWithNext(func(a, b document.Cell) bool {
		return a.Table != 0 && a.Table == b.Table && a.Row+1 == b.Row && a.Columns == b.Columns
	})},
	{"paragraphs-swapped", swapWithNext(func(a, b document.Cell) bool { return a == b })},
	{"note-moved", moveNote},
}

// mutantsOf plants, in the Word base of a pair that passes, one edit of each kind in each kind of place that it has:
// the body, a table, a note, a text box, a header, a footer. It writes the files to a folder.
func mutantsOf(ctx context.Context, pair Pair, folder string, random *rand.Rand) (mutants []Pair, err error) {
	data, err := os.ReadFile(pair.request.Base.Path)
	if err != nil {
		return nil, err
	}
	doc, err := docx.Read(ctx, data)
	if err != nil {
		return nil, err
	}
	archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		return nil, err
	}
	parts := make([][]byte, len(doc.Parts))
	for i, name := range doc.Parts {
		if parts[i], err = fs.ReadFile(archive, name); err != nil {
			return nil, err
		}
	}
	planted := map[string]bool{}
	for _, at := range random.Perm(len(doc.Lines)) {
		l := &doc.Lines[at]
		place := l.Flow.Kind.String()
		if l.Cell.Table != 0 && l.Flow.Kind == document.Body {
			place = "table"
		}
		for _, m := range mutations {
			id := fmt.Sprintf("%s %s in %s", pair.ID, m.name, place)
			if planted[id] || !isPlain(l) {
				continue
			}
			part := l.Anchors[0].Part
			markup, edits := m.plant(parts[part], doc.Lines, at)
			if planted[id] = markup != nil; markup == nil {
				continue
			}
			mutant, path := pair, filepath.Join(folder, strings.ReplaceAll(id, " ", "_")+".docx")
			if err := writeWith(path, archive, doc.Parts[part], markup); err != nil {
				return nil, err
			}
			mutant.ID, mutant.Expect, mutant.Edits = id, "changed", edits
			if mutant.request.Base, err = source(folder, path, ""); err != nil {
				return nil, err
			}
			mutants = append(mutants, mutant)
		}
	}
	return mutants, nil
}

// isPlain picks lines that are sure to be shown as they are typed, which contents and fields are not.
func isPlain(l *document.Line) bool {
	const unsure = document.Hidden | document.Struck | document.PageNumber | document.Refreshed | document.Running
	return len(l.Anchors) > 0 && l.Anchors[0].Run > 0 && !l.Contents && !l.Flow.Optional && !l.Continues &&
		!l.HasMark(unsure)
}

// inText replaces the last match in a line, where that lies among words.
func inText(pattern *regexp.Regexp, replace func(string) string) func([]byte, []document.Line, int) ([]byte, []knownEdit) {
	return func(markup []byte, lines []document.Line, at int) ([]byte, []knownEdit) {
		l := &lines[at]
		for _, a := range slices.Backward(l.Anchors) {
			text := l.Text[a.Start:a.End]
			found, stored := pattern.FindAllStringIndex(strings.TrimRight(text, " "), -1), bytes.Index(markup[a.Run:], []byte(">"+text+"</w:t>"))
			// A number that opens a paragraph is its label, and may count on differently.
			if len(found) == 0 || a.Derived || stored < 0 || stored > 2000 || len(squeeze(l.Text[:int(a.Start)+found[len(found)-1][0]])) < 12 {
				continue
			}
			last, start := found[len(found)-1], int(a.Run)+stored+1
			old := text[last[0]:last[1]]
			known := knownEdit{Removed: replace(old), Added: old}
			if stem := text[strings.LastIndex(text[:last[0]], " ")+1 : last[0]]; old != " " {
				known = knownEdit{Removed: stem + replace(old), Added: stem + old}
			}
			return slices.Concat(markup[:start+last[0]], []byte(replace(old)), markup[start+last[1]:]), []knownEdit{known}
		}
		return nil, nil
	}
}

// swapWithNext swaps a paragraph with the next in its flow that stands in a fitting cell.
func swapWithNext(fits func(a, b document.Cell) bool) func([]byte, []document.Line, int) ([]byte, []knownEdit) {
	return func(markup []byte, lines []document.Line, at int) ([]byte, []knownEdit) {
		const reach = 12
		a := &lines[at]
		next := slices.IndexFunc(lines[at+1:min(len(lines), at+reach)], func(b document.Line) bool { return b.Flow == a.Flow && fits(a.Cell, b.Cell) })
		if next < 0 {
			return nil, nil
		}
		b := &lines[at+1+next]
		if !isPlain(b) || b.SourceStart < a.SourceEnd || a.Heading+b.Heading > 0 || squeeze(a.Text) == squeeze(b.Text) || squeeze(a.Text) == "" || squeeze(b.Text) == "" {
			return nil, nil
		}
		first, second := markup[a.SourceStart:a.SourceEnd], markup[b.SourceStart:b.SourceEnd]
		if notSelfContained.Match(first) || notSelfContained.Match(second) {
			return nil, nil
		}
		return slices.Concat(markup[:a.SourceStart], second, markup[a.SourceEnd:b.SourceStart], first, markup[b.SourceEnd:]), nil
	}
}

var (
	notSelfContained = regexp.MustCompile(`<w:(fldChar|sectPr|drawing|pict|footnoteRef|endnoteRef)`)
	noteRun          = regexp.MustCompile(`<w:r[ >](?:[^<]|<w:rPr>|</w:rPr>|<w:[^>]*/>)*?<w:(?:foot|end)noteReference [^>]*/></w:r>`)
)

// moveNote cites a line's first note at the end of the next line instead.
func moveNote(markup []byte, lines []document.Line, at int) ([]byte, []knownEdit) {
	a := &lines[at]
	next := slices.IndexFunc(lines[at+1:], func(b document.Line) bool { return b.Flow == a.Flow && b.SourceStart >= a.SourceEnd && isPlain(&b) })
	run := noteRun.FindIndex(markup[a.SourceStart:a.SourceEnd])
	if next < 0 || run == nil {
		return nil, nil
	}
	from, to, end := a.SourceStart+run[0], a.SourceStart+run[1], lines[at+1+next].SourceEnd-len("</w:p>")
	return slices.Concat(markup[:from], markup[to:end], markup[from:to], markup[end:]), nil
}

func writeWith(path string, archive *zip.Reader, name string, markup []byte) error {
	var out bytes.Buffer
	w := zip.NewWriter(&out)
	for _, file := range archive.File {
		if file.Name != name {
			if err := w.Copy(file); err != nil {
				return err
			}
		}
	}
	part, err := w.CreateHeader(&zip.FileHeader{Name: name})
	if err != nil {
		return err
	}
	if _, err := part.Write(markup); err != nil {
		return err
	}
	if err := w.Close(); err != nil {
		return err
	}
	return os.WriteFile(path, out.Bytes(), 0o600)
}

// RunMutants compares the mutants of each pair that has a Word base, is labelled the same and has no fault.
func RunMutants(ctx context.Context, outcomes []Outcome, seed uint64) (results []Outcome, err error) {
	folder, err := os.MkdirTemp("", "mutants")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(folder)
	var all []Pair
	random := rand.New(rand.NewPCG(seed, 0))
	for _, o := range outcomes {
		if o.Pair.Expect != "same" || o.Score().String() != "" || o.Pair.MayBlock != nil || !strings.HasSuffix(o.Pair.Base, ".docx") {
			continue
		}
		mutants, err := mutantsOf(ctx, o.Pair, folder, random)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", o.Pair.ID, err)
		}
		all = append(all, mutants...)
	}
	return Run(ctx, all)
}
