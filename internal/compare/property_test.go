package compare_test

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"chirograph/api"
	"chirograph/internal/compare/trace"
	"chirograph/internal/document"
	"chirograph/internal/redline"
)

func eachPairOfFormats(t *testing.T, test func(t *testing.T, random *rand.Rand, base, candidate func(contract) *document.Document)) {
	names := slices.Sorted(maps.Keys(formats))
	for i, base := range names {
		for j, candidate := range names {
			t.Run(base+"-"+candidate, func(t *testing.T) {
				test(t, rand.New(rand.NewPCG(uint64(i), uint64(j))), formats[base], formats[candidate])
			})
		}
	}
}

func blocking(r api.Report) (edits []api.Edit) {
	for _, d := range r.Differences {
		if d.Class.Gravity() == api.Substantive.Gravity() {
			edits = append(edits, d.Edits...)
		}
	}
	return edits
}

func TestTheSameWordingIsNoDifference(t *testing.T) {
	eachPairOfFormats(t, func(t *testing.T, random *rand.Rand, base, candidate func(contract) *document.Document) {
		c := newContract(random, 14)
		a, b := base(c), candidate(c)
		rewrapped := a.Traits.Typed && b.Traits.Typed && a.Source != b.Source
		if r := report(t, a, b); !r.OK && (!rewrapped || r.ExitClass != api.Cosmetic) {
			t.Error(outline(r))
		}
	})
}

func TestEverySmallEditIsFoundAndLocated(t *testing.T) {
	eachPairOfFormats(t, func(t *testing.T, random *rand.Rand, base, candidate func(contract) *document.Document) {
		c := newContract(random, 10)
		agreed := base(c)
		for range 15 {
			changed, want := c.mutated(random)
			r := report(t, agreed, candidate(changed))
			edits := blocking(r)
			if len(edits) != 1 || !shows(edits[0], want) {
				t.Errorf("%+v was reported as %+v", want, edits)
			}
			if back := blocking(report(t, candidate(changed), agreed)); len(back) != 1 || !shows(back[0], mutation{want.label, want.added, want.removed}) {
				t.Errorf("%+v, with the sides swapped, was reported as %+v", want, back)
			}
		}
	})
}

func shows(e api.Edit, want mutation) bool {
	return e.Label == want.label && e.Base == want.removed && e.Candidate == want.added
}

// wording gives the words of a redline without the runs of one kind.
func wording(doc redline.Document, without redline.Op) []string {
	var text strings.Builder
	for _, p := range doc.Paragraphs {
		for _, run := range p.Runs {
			if run.Op != without && p.Flow == document.Body {
				text.WriteString(run.Text)
			}
		}
		if p.End != without {
			text.WriteByte('\n')
		}
	}
	return strings.Fields(text.String())
}

func TestTheRedlineHoldsBothSides(t *testing.T) {
	eachPairOfFormats(t, func(t *testing.T, random *rand.Rand, base, candidate func(contract) *document.Document) {
		for range 5 {
			c := newContract(random, 8)
			changed := slices.Clone(c)
			for range 6 {
				changed, _ = changed.mutated(random)
			}
			from, to := random.IntN(len(c)), random.IntN(len(c)-1)
			changed = slices.Insert(slices.Delete(slices.Clone(changed), from, from+1), to, changed[from])

			merged := result(t, base(c), candidate(changed), options{Redline: true})
			for without, want := range map[redline.Op]contract{redline.Inserted: c, redline.Deleted: changed} {
				got, want := wording(merged.Redline, without), strings.Fields(strings.Trim(fmt.Sprint([]paragraph(want)), "[]"))
				if !slices.Equal(got, want) {
					at := 0
					for at < min(len(got), len(want)) && got[at] == want[at] {
						at++
					}
					t.Fatalf("without op %d: got %q, want %q", without, got[at:min(len(got), at+8)], want[at:min(len(want), at+8)])
				}
			}
		}
	})
}

// FuzzSketches holds that no two documents make the comparer panic, and that each is the same as itself.
func FuzzSketches(f *testing.F) {
	f.Add("H1:Draft {p:1}\n#<1.>Fee\nPay 5{n:1} by clause 2.\nB1:Box\n#<2.>Law\nA | 1\nB | {~:2}\nN1:Net.", "1. Fee\nPay 5{^:1} by clau-\n+se 2.\n===\n2. Law\n(a) A 1\n{^:1} Net.")
	f.Add("Contents\n1 A....1\n2 B....2\n1 A\n{@a.example:x} ___\n2 B\n{h:y}", "## 1 A\n- x\n## 3 B\n第一条 见第二条")
	f.Fuzz(func(t *testing.T, a, b string) {
		if a, b = strings.ToValidUTF8(a, ""), strings.ToValidUTF8(b, ""); strings.Contains(a+b, "\x00") {
			return
		}
		readers := []func(string) *document.Document{word, pages, md}
		for i, readA := range readers {
			for j, readB := range readers {
				docs := [2]*document.Document{}
				func() {
					defer func() { _ = recover() }() // what a reader refuses is not the comparer's concern
					docs = [2]*document.Document{readA(a), readB(b)}
				}()
				if docs[0] == nil {
					continue
				}
				result(t, docs[0], docs[1], options{Redline: true, EditsOnly: i == j, OnlyClauses: []string{"a"}})
				if r := report(t, docs[0], docs[0]); !r.OK {
					t.Fatalf("reader %d: differs from itself: %s", i, outline(r))
				}
			}
		}
	})
}

func BenchmarkLongContract(b *testing.B) {
	random := rand.New(rand.NewPCG(1, 1))
	for _, size := range []struct{ clauses, edits int }{{400, 5}, {400, 400}, {4000, 4000}} {
		c := newContract(random, size.clauses)
		changed := c
		for range size.edits {
			changed, _ = changed.mutated(random)
		}
		base, candidate := c.markdown(), changed.markdown()
		b.Run(fmt.Sprintf("%d clauses, %d edits", size.clauses, size.edits), func(b *testing.B) {
			for b.Loop() {
				report(b, base, candidate)
			}
		})
	}
}

// BenchmarkWorstCases shows that ten times the words take about ten times as long, however little the sides share.
func BenchmarkWorstCases(b *testing.B) {
	for _, words := range []int{30_000, 300_000} {
		repeated := strings.Repeat("word ", words)
		for name, sides := range map[string][2]*document.Document{
			"unrelated": {newContract(rand.New(rand.NewPCG(1, 1)), words/110).text(), newContract(rand.New(rand.NewPCG(2, 2)), words/110)[1:].unnumbered().text()},
			"bullets":   {md(strings.Repeat("- a b c x\n", words/4)), md(strings.Repeat("- a b c y\n", words/4))},
			"one word":  {txt(repeated), txt(strings.ReplaceAll(repeated, strings.Repeat("word ", 100), strings.Repeat("word ", 99)+"other "))},
		} {
			b.Run(fmt.Sprint(name, ", ", words), func(b *testing.B) {
				for b.Loop() {
					report(b, sides[0], sides[1])
				}
			})
		}
	}
}

func (c contract) unnumbered() contract {
	c = slices.DeleteFunc(slices.Clone(c), func(p paragraph) bool { return p.heading })
	for i := range c {
		c[i].label = ""
	}
	return c
}

// Prose in one column has one reading, so whatever the other side declares, tracing must leave its order alone.
func TestTracingNeverReordersProse(t *testing.T) {
	body := func(doc *document.Document) (words []string) {
		for _, l := range doc.Lines {
			if l.Flow.Kind == document.Body {
				words = append(words, strings.Fields(l.Label+" "+l.Text)...)
			}
		}
		return words
	}
	random := rand.New(rand.NewPCG(7, 8))
	for range 40 {
		c := newContract(random, 8)
		changed, _ := c.mutated(random)
		from, to := random.IntN(len(c)), random.IntN(len(c)-1)
		changed = slices.Insert(slices.Delete(slices.Clone(changed), from, from+1), to, changed[from])
		printed := c.pdf()
		if diff := cmp.Diff(body(printed), body(trace.Reread(changed.markdown(), printed).Pages)); diff != "" {
			t.Fatalf("paragraph %d moved to %d: %s", from, to, diff)
		}
	}
}
