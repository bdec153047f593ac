package compare_test

import (
	"fmt"
	"strings"
	"testing"

	"chirograph/api"
	"chirograph/internal/document"
)

func indented(doc *document.Document, by float32, lines ...int) *document.Document {
	for _, i := range lines {
		if doc.Traits.LaidOut {
			displaced(doc, i, by, 0)
		} else {
			doc.Lines[i].Indent = by
		}
	}
	return doc
}

// formatRules are about structure that Markdown shows in its own way.
func formatRules() []rule {
	const quoted, rejected = "It rejects this:\n\n> Support is free.\n\nIt replaces parts.", "It rejects this:\nSupport is free.\nIt replaces parts."
	const tasks, options = "It orders:\n\n- [x] Support\n    - [ ] By night\n- [x] Training", "It orders:\n☒ Support\n☐ By night\n☒ Training"
	const outline = "# Order\n\n## Terms\n\nIt pays.\n\n### Extras\n\nThey cost more.\n\n### Support\n\nIt is daily."
	ranked := func(level string) string {
		return "Order\n#Terms\nIt pays.\n##Extras\nThey cost more.\n" + level + "Support\nIt is daily."
	}
	sized := func(extras, support float32) *document.Document {
		return with(pages(ranked("##")), func(doc *document.Document) {
			doc.Lines[1].Size, doc.Lines[3].Size, doc.Lines[5].Size = 16, extras, support
		})
	}
	mixed := func(mixes bool) *document.Document {
		return with(word(ranked("##")), func(doc *document.Document) {
			doc.Lines[1].Size, doc.Lines[3].Size, doc.Lines[5].Size, doc.Lines[5].MixesSizes = 16, 13, 13, mixes
			if mixes {
				doc.Lines[5].Size = 10
			}
		})
	}
	const sites, regrouped = "Leeds\n+Free\nYork\n+Hull\n+GBP 90", "Leeds\n+Free\n+York\nHull\n+GBP 90"
	// gapped has a space before the line at an index.
	gapped := func(first int) *document.Document {
		doc := pages("Leeds\nFree\nYork\nHull\nGBP 90")
		for i := first; i < len(doc.Lines); i++ {
			displaced(doc, i, 0, 8)
		}
		return doc
	}
	labelApart := func(by float32) *document.Document {
		return displaced(displaced(pages("It covers:\n1-\nlabour,\nin each case net."), 2, 20, -14), 3, by, -14)
	}
	hanging := at(indented(word("It covers:\n<1->labour,\nin each case net."), 20, 1, 2), "labour", func(l *document.Line) { l.Hanging = 20 })
	broken := func(twice bool) *document.Document {
		return at(word("Leeds\nFree\n+York\nHull\nGBP 90"), "York", func(l *document.Line) { l.FollowsEmpty = twice })
	}
	return []rule{
		{"a paragraph that joins a quote", md(quoted), indented(word(rejected), 36, 1), indented(word(rejected), 36, 1, 2), ""},
		{"the same, on a page", md(quoted), indented(pages(rejected), 36, 1), indented(pages(rejected), 36, 1, 2), ""},
		{"a quote that a text file has lost", indented(word(rejected), 36, 1, 2), txt(strings.ReplaceAll(rejected, "\n", "\n\n")), txt("It rejects this:\n\n    Support is free.\n\nIt replaces parts."), ""},
		{"a task under another", md(tasks), indented(word(options), 24, 2), indented(word(options), 24, 2, 3), ""},
		{"the same in a text file", txt(tasks), indented(word(options), 24, 2), indented(word(options), 24, 2, 3), ""},
		{"options whose indents a text file has lost", indented(word(options), 24, 2), txt(strings.ReplaceAll(tasks, "    ", "")), txt(strings.Replace(tasks, "- [x] Tr", "    - [x] Tr", 1)), ""},
		{"typed_box: in a text file", txt("It orders:\n- [x] Support\n- [ ] Training"), word("It orders:\n☒ Support\n☐ Training"), word("It orders:\n☒ Support\n☒ Training"), ""},
		{"a Markdown heading's rank", md(outline), word(ranked("##")), word(ranked("###")), ""},
		{"a Markdown heading that becomes text", md(outline), word(ranked("##")), word(ranked("")), ""},
		{"a Markdown heading's size", md(outline), sized(13, 13), sized(13, 11), ""},
		{"a label that the reader gave a line of its own", hanging, labelApart(20), labelApart(0), ""},
		{"a heading in two sizes", sized(13, 13), mixed(true), at(mixed(false), "Support", func(l *document.Line) { l.Size = 10 }), ""},
		{"other_block: a line break for a paragraph's", word(sites), gapped(2), word(regrouped), ""},
		{"a line that leaves its block on a page", word(sites), md("Leeds  \nFree\n\nYork  \nHull  \nGBP 90"), gapped(3), ""},
		{"a text file that has no empty lines", word(sites), txt("Leeds\nFree\nYork\nHull\nGBP 90"), txt("Leeds\nFree\nYork\n\nHull\nGBP 90"), ""},
		{"the same between pages", gapped(2), gapped(2), gapped(3), ""},
		{"an empty line within a paragraph", gapped(2), broken(true), broken(false), ""},
	}
}

// languageRules are about how other languages and trades write what the rules know in English.
func languageRules() []rule {
	signed := func(sign string) *document.Document {
		return word("範囲は次のとおり。\n<○>点検\n<" + sign + ">修理")
	}
	bracketed := func(open, shut string) *document.Document {
		return word("It pays.{^:" + open + "}{n:1}{^:" + shut + "} It ends.\nN1:In full.")
	}
	const title = "This title is long enough to reach across both of the columns that the page has under it"
	// The last paragraph stands in a second column so far across, or under the first.
	inColumn := func(across float32) *document.Document {
		doc := pages(title + "\nIt must re-\n+tire now.\nand so on" + strings.Repeat("\n+and so on", 4) + "\n+it ends.")
		for i := 3; i < len(doc.Lines); i++ {
			displaced(doc, i, across, 100)
		}
		doc.Lines[2].Box.Right += 200
		return doc
	}
	rules := []rule{
		{"a cross for a ring", signed("×"), pages("範囲は次のとおり。\n○\t点検\n×\t修理"), signed("○"), ""},
		{"a triangle for a ring", signed("△"), pages("範囲は次のとおり。\n○\t点検\n△\t修理"), signed("○"), ""},
		{"an apostrophe in a number", word("Die Last ist 1'250 kg."), word("Die Last ist 1250 kg."), word("Die Last ist 1'25 kg."), api.Typographic},
		retyped("the same in Spanish", "El peso es de 1'250 kg, o 2,00 t.", "1'250 kg, o 2,00", "1'250 kg, o 2", "1250 kg, o 2,00", api.Typographic),
		retyped("a dash for no cents", "Die Fracht ist 100,00 € und 5,50 €.", "100,00 € und 5,50", "100,– € und 5,50", "100,00 € und 5,–", api.Typographic),
		retyped("an option's two hyphens", "It runs purge --all -- and ends.", "--all -- and", "--all – and", "-all -- and", api.Cosmetic),
		{"a page out of so many, with a dash", word("It pays.\nF1:Page {p:1}-1"), pages("It pays.\nF1:Page {p:1}-1"), pages("It pays.\nF1:Page {p:1}-1 void"), ""},
		{"marker_signs: raised brackets", bracketed("[", "]"), pages("It pays.{n:1} It ends.\nN1:In full."), bracketed("[", "?]"), ""},
		{"a stop after a note's number", word("It pays.{n:1}\nN1:. 5% more."), pages("It pays.{n:1}\nN1:5% more."), word("It pays.{n:1}\nN1:.5% more."), ""},
		{"a point after a note's number", pages("It pays.{n:1}\nN1:5% more."), word("It pays.{n:1}\nN1:) 5% more."), word("It pays.{n:1}\nN1:.5% more."), ""},
		{"Turkish and German capitals", word("{C:Kira Maßnahmen} apply."), pages("KİRA MAẞNAHMEN apply."), pages("KÜRA MAẞNAHMEN apply."), ""},
		{"a hyphen in a column under a wide title", word(title + "\nIt must retire now.\n" + strings.Repeat("and so on ", 5) + "it ends."), inColumn(200), inColumn(0), ""},
		{"a lone note's number in brackets", word("It is used. {^:[9]}"), with(pages("It is used.\n+[9]"), func(doc *document.Document) { doc.Lines[1].Size = 6 }), pages("It is used.\n+[9]"), ""},
	}
	for _, key := range []string{"太字の業務は有償とする。", "굵은 글씨로 표시된 업무는 유상이다.", "Los servicios en negrilla son de pago."} {
		keyed := func(key, second string) *document.Document {
			return word(key + "\n{b:Repairs} are done.\n" + second + " are sent.")
		}
		rules = append(rules, rule{key, keyed(key, "Parts"), pages(key + "\n{b:Repairs} are done.\nParts are sent."), keyed(key, "{b:Parts}"), ""})
	}
	return rules
}

// An automatic label may hold more than is known as a label when it is typed.
func TestLabelsWithSigns(t *testing.T) {
	for _, pattern := range []string{"Article %d –", "Art. %d -", "%d -", "§ %d –", "Article %d :", "%d. §", "%d )", "Section %d—"} {
		list := func(before, after, second string) string {
			return fmt.Sprintf("It agrees as follows.\n"+before+pattern+after+"Fees are due.\n"+before+pattern+after+second, 1, 2)
		}
		automatic := word(list("<", ">", "Notices go by post."))
		for name, read := range map[string]func(string) *document.Document{"pages": pages, "word": word, "text": txt} {
			if got := report(t, automatic, read(list("", " ", "Notices go by post."))); got.ExitClass == api.Substantive {
				t.Errorf("%q in %s: %s", pattern, name, outline(got))
			}
			if got := report(t, automatic, read(list("", " ", "- Notices go by post."))); got.ExitClass != api.Substantive {
				t.Errorf("%q in %s: a further dash is %s", pattern, name, got.ExitClass)
			}
		}
	}
}

func TestKeysToDotsAndWavyLinesNeedALook(t *testing.T) {
	for text, want := range map[string]int{"傍点部の業務は有償とする。": 1, "标有波浪线的服务另行收费。": 1, "次の業務は有償とする。": 0} {
		if got := report(t, word(text), pages(text)).Candidate.Unverified; len(got) != want {
			t.Errorf("%s: got %v", text, got)
		}
	}
}

func TestWordsThatAreTiedFillTheirCellAsOne(t *testing.T) {
	shown := at(at(pages("Size | 500 by\n | te"), "500", func(l *document.Line) { l.Cell.Bounds.Bottom += 14 }), "te", func(l *document.Line) { l.Cell.Row, l.Cell.Bounds.Top = 1, l.Cell.Bounds.Top-14 })
	for space, want := range map[string]api.Class{"\u00a0": api.Clean, " ": api.Substantive} {
		if got := report(t, word("Size | 500"+space+"byte"), shown); got.ExitClass != want {
			t.Errorf("%q: got %s\n%s", space, got.ExitClass, outline(got))
		}
	}
}

func TestAWordThatItsShapeBreaks(t *testing.T) {
	labelled := func(drawn bool) *document.Document {
		return with(word("It is wired as the diagram shows, and no other way.\nB1:Timeserver"), func(doc *document.Document) { doc.Lines[1].Drawn = drawn })
	}
	shown := pages("It is wired as the diagram shows, and no other way.\nB1:Timeserv\nB1:er")
	for drawn, want := range map[bool]api.Class{true: api.Clean, false: api.Substantive} {
		if got := report(t, labelled(drawn), shown); got.ExitClass != want {
			t.Errorf("drawn %v: got %s\n%s", drawn, got.ExitClass, outline(got))
		}
	}
}
