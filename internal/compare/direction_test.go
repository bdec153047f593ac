package compare_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"unicode"

	"chirograph/api"
	"chirograph/internal/document"
	"chirograph/internal/extract/layout"
)

// As in Unicode's own examples, capitals here stand for right-to-left letters, and a page is written as it stands from the left.
const hebrew, arabic = 'א', 'ب'

func inScript(first rune, text string) string {
	return strings.Map(func(r rune) rune {
		if r >= 'A' && r <= 'Z' {
			return first + (r-'A')%19 // Arabic has no letter after its nineteenth.
		}
		return r
	}, text)
}

// leftward sketches a Word file whose paragraphs and tables run from right to left. {<:text} is a run that is flagged so.
func leftward(script rune, sketch string) *document.Document {
	return with(word(inScript(script, sketch)), func(doc *document.Document) {
		for i := range doc.Lines {
			doc.Lines[i].RightToLeft, doc.Lines[i].Cell.RightToLeft = true, doc.Lines[i].Cell.Table != 0
		}
	})
}

// flushRight gives what the reader makes of lines of glyphs. A tab is a wide gap, and a bar the rule between two cells.
func flushRight(script rune, lines string) *document.Document {
	page := layout.Page{Width: 600, Height: 800}
	for n, line := range strings.Split(inScript(script, lines), "\n") {
		x, y, first := float32(500), float32(200+14*n), len(page.Glyphs)
		for _, r := range slices.Backward([]rune(line)) {
			switch r {
			case '\t':
				x -= 25
			case '|':
				x = float32(int(x) / 100 * 100)
			default:
				if x -= 5; !unicode.IsSpace(r) {
					page.Glyphs = append(page.Glyphs, layout.Glyph{Text: string(r), X: x, Y: y, Advance: 5, Size: 10})
				}
			}
		}
		slices.Reverse(page.Glyphs[first:])
	}
	var b layout.Builder
	b.Add(page)
	return b.Document()
}

func directionRules() []rule {
	pair := func(name string, script rune, declared, same, nearMiss string) rule {
		return rule{name, leftward(script, declared), flushRight(script, same), flushRight(script, nearMiss), ""}
	}
	bilingual := with(leftward(hebrew, "{<:FEE}\n{<:10 - 20}\nfee\n10 - 20"), func(doc *document.Document) {
		doc.Lines[2].RightToLeft, doc.Lines[3].RightToLeft = false, false
	})
	return []rule{
		pair("declared_direction: figures alone on a line", hebrew, "{<:FEE}\n{<:10 - 20}", "EEF\n20 - 10", "EEF\n10 - 20"),
		pair("figures of unlike length", hebrew, "{<:FEE}\n{<:5 - 100}", "EEF\n100 - 5", "EEF\n5 - 100"),
		pair("figures in a run without the flag", hebrew, "{<:FEE IS }10 - 20", "10 - 20 SI EEF", "20 - 10 SI EEF"),
		pair("a range in Hebrew", hebrew, "{<:FEE IS 12-34}", "12-34 SI EEF", "34-12 SI EEF"),
		pair("a range in Arabic", arabic, "{<:FEE IS 12-34}", "34-12 SI EEF", "12-34 SI EEF"),
		pair("a date in Arabic", arabic, "{<:DUE ON 25/5/1989}", "1989/5/25 NO EUD", "25/5/1989 NO EUD"),
		pair("a date in Hebrew", hebrew, "{<:DUE ON 25/5/1989}", "25/5/1989 NO EUD", "1989/5/25 NO EUD"),
		pair("a range after a Latin word in Arabic", arabic, "{<:FEE }net{<: 12-34}", "34-12 net EEF", "12-34 net EEF"),
		pair("two numbers", hebrew, "{<:FEE IS 12 34}", "34 12 SI EEF", "3412 SI EEF"),
		pair("a decimal", hebrew, "{<:FEE IS }1.5", "1.5 SI EEF", "1. 5 SI EEF"),
		pair("a minus", hebrew, "{<:FEE IS -5 DAILY}", "YLIAD 5- SI EEF", "YLIAD 5 - SI EEF"),
		pair("right-to-left words", hebrew, "{<:ASH PAYS BIRCH}", "HCRIB SYAP HSA", "HSA SYAP HCRIB"),
		pair("a right-to-left letter", hebrew, "{<:ASH PAYS BIRCH}", "HCRIB SYAP HSA", "HCRIB SYAL HSA"),
		pair("a space between right-to-left words", hebrew, "{<:ASH PAYS BIRCH}", "HCRIB SYAP HSA", "HCRIBSYAP HSA"),
		pair("Latin words among them", hebrew, "{<:PAID BY }ash{<:, }elm", "elm ,ash YB DIAP", "ash ,elm YB DIAP"),
		pair("a space that ends a Latin run", hebrew, "{<:BY}ash {<: IN FULL}", "LLUF NI ash YB", "LLUF NI elm YB"),
		pair("a stop after a Latin line", hebrew, "{<:FEE}\nnet total{<:.}", "EEF\n.net total", "EEF\n.total net"),
		pair("a stop that another program puts on the left", hebrew, "{<:FEE}\nnet total.", "EEF\n.net total", "EEF\n,net total"),
		{"a tatweel that is a dash", word("بت 10ـ20"), word("بــت 10ـ20"), word("بت 1020"), ""},
		pair("a Latin run that wraps", hebrew, "{<:PAID BY }ash elm oak fir{<: IN FULL}", "ash elm YB DIAP\nLLUF NI oak fir", "oak fir YB DIAP\nLLUF NI ash elm"),
		pair("brackets named by shape", hebrew, "{<:FEE (}net{<:) IS DUE}", "EUD SI (net) EEF", "EUD (SI net) EEF"),
		pair("brackets named by meaning", hebrew, "{<:FEE }(net)", ")net( EEF", "]net( EEF"),
		pair("brackets that another program pairs", hebrew, "{<:FEE IS }f(x);", ";f(x) SI EEF", ";x(f) SI EEF"),
		pair("a comparison in a Latin run", hebrew, "{<:FEE IS }a < b", "a < b SI EEF", "a > b SI EEF"),
		pair("Arabic digits drawn for ASCII ones", arabic, "{<:FEE IS 250}", "٢٥٠ SI EEF", "٢٦٠ SI EEF"),
		pair("a kaf and a yeh that Persian shares", arabic, "{<:پول یک سری}", "يرس كي لوپ", "نرس كي لوپ"),
		pair("a last yeh in Arabic", arabic, "{<:دفع إلى علي بيتا}", "اتیب يلع یلإ عفد", "اتیب یلع یلإ عفد"),
		pair("a word that justifying lengthens", arabic, "{<:FEE IS 10ـ20}", "20ـ10 SI EــEF", "1020 SI EــEF"),
		pair("a label on the right", hebrew, "<1.>{<:FEE IS DUE}\n<2.>net", "EUD SI EEF\t.1\nnet\t.2", "EUD SI EEF\t.1\n.2\tnet"),
		pair("a bullet on the right", hebrew, "{<:FEE IS:}\n<•>tax due\n<•>net", ":SI EEF\ntax due •\nnet\t•", ":SI EEF\ndue tax •\nnet\t•"),
		pair("Latin items of unlike length", hebrew, "{<:FEE IS:}\n<•>tax due on it\n<•>net", ":SI EEF\ntax due on it\t•\nnet\t•", ":SI EEF\nnet\t•\ntax due on it\t•"),
		pair("a table from right to left", hebrew, "{<:ITEM} | {<:FEE}\n{<:KEY} | 50\n{<:CAR} | 70", "EEF|METI\n50|YEK\n70|RAC", "EEF|METI\nYEK|50\n70|RAC"),
		pair("tabbed names", hebrew, "{<:SELLER}\t{<:BUYER}\n{<:ASH}\t{<:ELM}", "REYUB\t\t\tRELLES\nMLE\t\t\tHSA", "REYUB\t\t\tRELLES\nHSA\t\t\tMLE"),
		{"the same figures in each direction", bilingual, flushRight(hebrew, "EEF\n20 - 10\nfee\n10 - 20"), flushRight(hebrew, "EEF\n10 - 20\nfee\n20 - 10"), ""},
	}
}

func TestWhatAPageCannotTellOfItsDirectionNeedsALook(t *testing.T) {
	for name, c := range map[string]struct{ declared, shown string }{
		"a mirrored comparison":           {"{<:FEE < 5}", "5 > EEF"},
		"one that is named by meaning":    {"{<:FEE < 5}", "5 < EEF"},
		"another program's order":         {"{<:FEE IS }10 - 20", "20 - 10 SI EEF"},
		"figures in a line of two cells ": {"{<:THE FEE IS DUE} | {<:10 - 20}", "10 - 20|EUD SI EEF EHT"},
	} {
		if got := report(t, leftward(hebrew, c.declared), flushRight(hebrew, c.shown)); got.Summary.Edits > 0 || got.Summary.Unverified == 0 {
			t.Errorf("%s: %s", name, outline(got))
		}
	}
}

func TestAnUnnamedGlyphInARightToLeftWordNeedsALook(t *testing.T) {
	for shown, edited := range map[string]bool{"SYAP HS\ufffdA": false, "SYAP H\ufffd": false, "SYAP HL\ufffdA": true, "\ufffd HSA": true} {
		if got := report(t, leftward(arabic, "{<:ASH PAYS}"), flushRight(arabic, shown)); got.Summary.Edits > 0 != edited || got.Summary.Unverified == 0 {
			t.Errorf("%s: %s", shown, outline(got))
		}
	}
}

func TestAChangeInMixedTextIsOneEdit(t *testing.T) {
	got := report(t, leftward(hebrew, "{<:FEE OF }ash (uk){<: IS 250, BY }elm{<:.}"), flushRight(hebrew, ".elm YB ,350 SI ash (uk) FO EEF"))
	if got.ExitClass != api.Substantive || got.Summary.Edits != 1 || got.Summary.Unverified > 0 {
		t.Error(outline(got))
	}
}

func TestANewLineIsNotReadByAnUnlikeOne(t *testing.T) {
	got := report(t, leftward(hebrew, "{<:FEE}\nabc{<:.}def"), flushRight(hebrew, "EEF\ndef.abc\nfed cba"))
	if !slices.ContainsFunc(got.Differences, func(d api.Difference) bool { return strings.Contains(fmt.Sprint(d), "fed cba") }) {
		t.Error(outline(got))
	}
}
