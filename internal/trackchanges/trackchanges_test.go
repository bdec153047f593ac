package trackchanges_test

import (
	"fmt"
	"os"
	"regexp"
	"strings"
	"testing"

	"chirograph/api"
	"chirograph/internal/each"
	"chirograph/internal/render"
)

func body(blocks ...string) []byte { return word(strings.Join(blocks, ""), nil) }

func link(id, text string) string {
	return `<w:hyperlink r:id="` + id + `">` + r(text) + `</w:hyperlink>`
}

func box(text string) string {
	shape := `<w:pict><v:shape style="width:200pt;height:80pt"><v:textbox><w:txbxContent>` + plain(text) + `</w:txbxContent></v:textbox></v:shape></w:pict>`
	return `<w:r><mc:AlternateContent><mc:Choice Requires="v">` + shape + `</mc:Choice><mc:Fallback>` + shape + `</mc:Fallback></mc:AlternateContent></w:r>`
}

// listing is a table of contents, and the clauses that it lists.
func listing(titles ...string) (contents string) {
	const tab = "<w:r><w:tab/></w:r>"
	begin, end, _ := strings.Cut(field("TOC", ""), r(""))
	var clauses string
	for i, title := range titles {
		contents, begin = contents+p(begin, r(fmt.Sprint(i+1, ".")), tab, r(title), tab, r("1")), ""
		clauses += item(0, r(title)) + plain("See "+title+".")
	}
	return contents + p(end) + clauses
}

func formula(text string) string { return "<m:oMath><m:r><m:t>" + text + "</m:t></m:r></m:oMath>" }

func dropDown(chosen int, stored string) string {
	list := fmt.Sprintf(`<w:ffData><w:ddList><w:result w:val="%d"/><w:listEntry w:val="Owner"/><w:listEntry w:val="Hirer"/></w:ddList></w:ffData>`, chosen)
	return strings.NewReplacer(`"begin"/>`, `"begin">`+list+"</w:fldChar>", r(""), stored).Replace(field("FORMDROPDOWN", ""))
}

// bullets has list 1 with dots, and list 2 with crosses.
var bullets = parts{"numbering": bulletList(1, "•") + bulletList(2, "✗") + `<w:num w:numId="1"><w:abstractNumId w:val="1"/></w:num><w:num w:numId="2"><w:abstractNumId w:val="2"/></w:num>`}

func bulletList(id int, sign string) string {
	return fmt.Sprintf(`<w:abstractNum w:abstractNumId="%d"><w:lvl w:ilvl="0"><w:numFmt w:val="bullet"/><w:lvlText w:val="%s"/><w:pPr><w:ind w:left="720" w:hanging="360"/></w:pPr></w:lvl></w:abstractNum>`, id, sign)
}

func bulleted(list int, text string) string {
	return strings.Replace(item(0, r(text)), `numId w:val="1"`, fmt.Sprintf(`numId w:val="%d"`, list), 1)
}

const (
	pay     = "The Buyer pays each invoice on time."
	deliver = "Goods are delivered to the north gate."
	law     = "English law governs this whole agreement."
)

func TestChangesAreTrackedInTheFile(t *testing.T) {
	commented := p(r("Pay within "), `<w:commentRangeStart w:id="7"/>`, r("60 days"), `<w:commentRangeEnd w:id="7"/>`, r(" of delivery."))
	for _, c := range []struct {
		name            string
		base, candidate []byte
		// want sketches the body, and the others are after " / ": notes, header, comments.
		want string
	}{
		{"a word within a run", body(plain("Pay within 30 days.")), body(plain("Pay within 45 days.")), "Pay within [-30-]{+45+} days.¶"},
		{"in its neighbour's format", body(p(r("Pay "), styled("<w:b/>", "30 days"), r(" later."))), []byte("Pay 45 days later."), "Pay [-*30*-]{+*45*+}* days* later.¶"},
		{"emphasis alone", body(plain("Pay all fees now.")), body(p(r("Pay "), styled("<w:b/>", "all"), r(" fees now."))), "Pay *all* fees now.¶"},
		{"a blank stays", body(plain("Name: ______"), plain(pay)), []byte("Name: \\_\\_\\_\\_\n\nNew words.\n\n" + pay), "Name: ______¶{+New words.+}¶+" + pay + "¶"},
		{"a blank goes", body(plain("Name: ______"), plain(pay)), []byte("Name:\n\nNew words.\n\n" + pay), "Name:[- ______-]¶{+New words.+}¶+" + pay + "¶"},
		{"an item takes its siblings' numbering", body(item(0, r(pay)), item(0, r(law))), []byte("1. " + pay + "\n2. " + deliver + "\n3. " + law), "#" + pay + "¶#{+" + deliver + "+}¶+#" + law + "¶"},
		{"a level that had no items", body(item(0, r(pay)), item(0, r(law))), body(item(0, r(pay)), item(1, r(deliver)), item(1, r("Fees are fixed.")), item(0, r(law))),
			"#" + pay + "¶##{+" + deliver + "+}¶+##{+Fees are fixed.+}¶+#" + law + "¶"},
		{"under a new item", body(item(0, r(pay)), item(0, r(law))), []byte("1. " + pay + "\n\n2. Fees are fixed.\n\n(a) " + deliver + "\n\n3. " + law),
			"#" + pay + "¶#{+Fees are fixed.+}¶+##{+" + deliver + "+}¶+#" + law + "¶"},
		{"but not one that counts otherwise", body(item(0, r(pay)), item(0, r(law))), []byte("1. " + pay + "\n\n(i) " + deliver + "\n\n2. " + law),
			"#" + pay + "¶{+(i)→+}{+" + deliver + "+}¶+#" + law + "¶"},
		{"typed numbers follow", body(plain("1. "+pay), plain("2. "+law)), []byte("1. " + pay + "\n2. " + deliver + "\n3. " + law), "1. " + pay + "¶{+2. +}{+" + deliver + "+}¶+[-2.-]{+3.+} " + law + "¶"},
		{"a label alone stays", body(plain(pay), plain("Fees are fixed."), plain("Article 1"), plain(law), plain("Article 2"), plain(deliver)), []byte(pay + "\n\nArticle 1\n\n" + law + "\n\nArticle 2\n\n" + deliver),
			pay + "¶[-Fees are fixed.-]¶-Article 1¶" + law + "¶Article 2¶" + deliver + "¶"},
		{"and gains its text", body(plain("Article 1"), plain(pay), plain("Article 2"), plain("Article 3"), plain(law)), []byte("Article 1\n\n" + pay + "\n\nArticle 2\n\n" + deliver + "\n\nArticle 3\n\n" + law),
			"Article 1¶" + pay + "¶Article 2¶{+" + deliver + "+}¶+Article 3¶" + law + "¶"},
		{"labels after line breaks", body(plain(pay), plain(law)), body(plain(pay), p(r("(a) Red jars"), "<w:r><w:br/></w:r>", r("(b) Blue lids")), plain(law)),
			pay + "¶{+(a) +}{+Red jars↵(b) Blue lids+}¶+" + law + "¶"},
		{"a typed number after a bullet", word(bulleted(1, "3.1 "+pay)+bulleted(1, "3.2 "+law), bullets), word(bulleted(1, "3.1 "+pay)+bulleted(1, "3.2 "+law)+bulleted(1, "3.3 "+deliver), bullets),
			"#3.1 " + pay + "¶#3.2 " + law + "¶+#{+3.3 +}{+" + deliver + "+}¶"},
		{"a bullet that becomes a cross", word(bulleted(1, "Fire")+bulleted(1, "Flood")+plain(law), bullets), word(bulleted(1, "Fire")+bulleted(2, "Flood")+plain(law), bullets), "#Fire¶{+✗→+}Flood¶" + law + "¶"},
		{"a drop-down goes whole", body(p(r("Paid by the "), dropDown(0, r("Owner")), r("."))), []byte("Paid by the Hirer."), "Paid by the [-«FORMDROPDOWN|Owner»-]{+Hirer+}.¶"},
		{"also without a stored result", body(p(r("Paid by the "), dropDown(0, ""), r("."))), body(p(r("Paid by the "), dropDown(1, ""), r("."))), "Paid by the [-«FORMDROPDOWN|»-]{+Hirer+}.¶"},
		{"the last mark never goes", body(plain(pay), plain(law)), body(plain(pay)), pay + "¶-[-" + law + "-]¶"},
		{"spacing by empty lines", body(plain(pay), p(), plain(law)), body(plain(pay), p(), plain(deliver), p(), plain(law)), pay + "¶¶+{+" + deliver + "+}¶+¶" + law + "¶"},
		{"two paragraphs join", body(plain("The Buyer pays on time."), plain("It bears all costs.")), body(plain("The Buyer pays on time and bears all costs.")), "The Buyer pays on time[-.-]{+ and +}¶-[-It -]bears all costs.¶"},
		{"a move", body(plain(pay), plain(deliver), plain(law), plain("Signed.")), body(plain(deliver), plain(law), plain(pay), plain("Signed.")), "[<" + pay + "<]¶<" + deliver + "¶" + law + "¶{>" + pay + ">}¶>Signed.¶"},
		{"rows", body(table("Item|Price", "Red jars|10", "Blue lids|20"), plain(pay)), body(table("Item|Price", "Blue lids|20", "Tall corks|30"), plain(pay)),
			"(Item¶|Price¶|)(-[-Red jars-]¶-|[-10-]¶-|)(Blue lids¶|20¶|)(+{+Tall corks+}¶+|{+30+}¶+|)" + pay + "¶"},
		{"a value in another cell", body(table("Item|Buyer|Seller", "Freight|500|"), plain(pay)), body(table("Item|Buyer|Seller", "Freight||500"), plain(pay)),
			"(Item¶|Buyer¶|Seller¶|)(Freight¶|[-500-]¶|{+500+}¶|)" + pay + "¶"},
		{"a new table", body(plain(pay), plain(law)), body(plain(pay), table("Corks|30"), plain(law)), pay + "¶(+{+Corks+}¶+|{+30+}¶+|)" + law + "¶"},
		{"a field's result", body(p(r("Pay "), field("DOCPROPERTY Fee", "900"), r(" now."))), []byte("Pay 950 now."), "Pay «DOCPROPERTY Fee|[-900-]{+950+}» now.¶"},
		{"a field goes whole", body(p(r("Pay the "), field("REF x", "late"), r(" fee."))), []byte("Pay the fee."), "Pay the [-«REF x|-][-late»-][- -]fee.¶"},
		{"words after a link stay out of it", body(p(r("See the "), link("a", "terms"), r("."))), body(p(r("See the "), link("a", "terms"), r(" online."))), "See the <terms>{+ online+}.¶"},
		{"a link's target", body(p(r("See the "), link("a", "terms"), r("."))), body(p(r("See the "), link("b", "terms"), r("."))), `See the <[-terms-]>{+« HYPERLINK "https://b.example/" |terms»+}.¶`},
		{"both copies of a text box", body(p(r(pay), box("Fee is 10 pounds"))), body(p(r(pay), box("Fee is 20 pounds"))), pay + strings.Repeat("Fee is [-10-]{+20+} pounds¶", 2) + "¶"},
		{"the first note", body(plain(pay)), word(p(r(pay), cite(1)), parts{"footnotes": note(1, "Unless disputed.")}), pay + "{+†+}¶ / ¶¶{++}{+ Unless disputed.+}¶+"},
		{"a header", word(plain(pay), parts{"header": plain("Offer valid for 10 days")}), word(plain(pay), parts{"header": plain("Offer valid for 5 days")}), pay + "¶ / Offer valid for [-10-]{+5+} days¶"},
		{"the first header", body(plain(pay)), word(plain(pay), parts{"header": plain("Subject to contract")}), pay + "¶ / {+Subject to contract+}¶"},
		{"into the candidate's file", []byte("Pay within 30 days.\n\n" + law), body(plain("Pay within 45 days."), plain(deliver), plain(law)), "Pay within {+45+}[-30-] days.¶{+" + deliver + "+}¶+" + law + "¶"},
		{"which may have tracked some", []byte("Pay within 30 days, in full."), body(p(r("Pay within "), del("Al", "30"), ins("Al", "45"), r(" days, not in full."))), "Pay within [-Al:30-]{+Al:45+} days, {+not +}in full.¶"},
		{"within a pending insertion", body(p(r("Pay "), ins("Al", "all of the"), r(" fees."))), []byte("Pay half of the fees."), "Pay {+Al:[-all-]+}{+half+}{+Al: of the+} fees.¶"},
		{"the candidate's authors", body(plain("Pay within 30 days, in full.")), body(p(r("Pay within "), del("Al", "30"), ins("Al", "45"), r(" days, not in full."))), "Pay within [-Al:30-]{+Al:45+} days, {+not +}in full.¶"},
		{"but not for a misquotation", body(plain("Pay within 30 days.")), body(p(r("Pay within "), del("Al", "60"), ins("Al", "45"), r(" days."))), "Pay within [-30-]{+Al:45+} days.¶"},
		{"the candidate's comments", body(plain("Pay within 30 days of delivery.")), word(commented, parts{"comments": `<w:comment w:id="7" w:author="Al">` + plain("Our policy.") + "</w:comment>"}),
			"Pay within [-30-]⟦{+60+} days⟧ of delivery.¶ / Our policy.¶"},
		{"an entry goes with its heading", body(listing("Fees", "Audit", "Term", "Law")), body(listing("Fees", "Term", "Law")),
			"«TOC|1.→Fees→1¶[-2.→Audit→1-]¶-[-3.-]{+2.+}→Term→1¶[-4.-]{+3.+}→Law→1¶»¶#Fees¶See Fees.¶#[-Audit-]¶-[-See Audit.-]¶-#Term¶See Term.¶#Law¶See Law.¶"},
		{"a new first entry is within the field, and its clause after it", body(plain(pay), listing("Fees", "Law")), body(plain(pay), listing("Scope", "Fees", "Law")),
			pay + "¶«TOC|{+1.→Scope→1+}¶+[-1.-]{+2.+}→Fees→1¶[-2.-]{+3.+}→Law→1¶»¶#{+Scope+}¶+{+See Scope.+}¶+#Fees¶See Fees.¶#Law¶See Law.¶"},
		{"contents that the other side lacks stay", body(listing("Fees", "Law")), []byte("1. Fees\n\nSee Fees.\n\n2. Law\n\nSee no Law."),
			"«TOC|1.→Fees→1¶2.→Law→1¶»¶#Fees¶See Fees.¶#Law¶See {+no +}Law.¶"},
		{"what cannot be tracked", body(p(r("The fee is "), formula("2x"), r(" a day."))), body(p(r("The fee is "), formula("3x"), r(" a day."))),
			"⟦⟧The fee is 2x a day.¶ / Not shown as a tracked change (Document): the later version has “3x” in place of “2x”.¶"},
	} {
		t.Run(c.name, func(t *testing.T) {
			files, got := unpack(t, compared(t, c.base, c.candidate, render.DOCX).Word), []string{}
			for _, name := range []string{"document", "footnotes", "header", "comments"} {
				if source := files["word/"+name+".xml"]; source != "" {
					got = append(got, parse(t, source).sketch())
				}
			}
			if got := strings.Join(got, " / "); got != c.want {
				t.Errorf("\n got %s\nwant %s", got, c.want)
			}
		})
	}
}

func TestNumbersThatWordWouldNotGiveGetAComment(t *testing.T) {
	base := body(item(0, r(pay)), item(1, r(deliver)), item(1, r(law)), item(0, r("Signed in London.")))
	candidate := word(item(0, r(pay))+item(1, r(deliver))+item(1, r(law))+item(0, r("Signed in London.")), parts{"numbering": strings.Replace(numbering, `w:val="1"`, `w:val="4"`, 1)})
	if got := parse(t, unpack(t, compared(t, base, candidate, render.DOCX).Word)["word/comments.xml"]).sketch(); !strings.Contains(got, "Not shown") || !strings.Contains(got, "4") {
		t.Errorf("the comments are %q", got)
	}
}

func TestATellingHighlightIsTracked(t *testing.T) {
	const yellow = `<w:highlight w:val="yellow"/>`
	choice := func(legend, air, sea string) []byte {
		return body(plain(legend), p(r("Goods go by "), styled(air, "air freight"), r(" or "), styled(sea, "sea freight"), r(".")))
	}
	for legend, want := range map[string]string{"The highlighted option applies.": "sea", pay: "air"} {
		// Without a legend, a highlight is cosmetic if it only goes.
		base, candidate := choice(legend, yellow, ""), choice(legend, "", map[string]string{"sea": yellow}[want])
		got := parse(t, unpack(t, compared(t, base, candidate, render.DOCX).Word)["word/document.xml"])
		highlighted := strings.Join(each.Map(regexp.MustCompile(`(\w)\{highlight`).FindAllStringSubmatch(got.resolved(true, true), -1), func(m []string) string { return m[1] }), "")
		if highlighted != want+"freight" || got.resolved(false, true) != parse(t, unpack(t, base)["word/document.xml"]).resolved(false, true) {
			t.Errorf("after %q, accepting highlights %q, and rejecting gives %s", legend, highlighted, got.resolved(false, true))
		}
	}
}

func TestAcceptingLeavesNothingToRemark(t *testing.T) {
	const tab = "<w:r><w:tab/></w:r>"
	set := func(properties string, runs ...string) string {
		return p("<w:pPr>"+properties+"</w:pPr>", strings.Join(runs, ""))
	}
	list := func(tail string) []byte {
		return word(plain("The Owner may end the hire if the Hirer:")+bulleted(1, "pays late; or")+bulleted(1, "moves the kiln,")+tail+plain(law), bullets)
	}
	tail := func(indent string) string {
		return set(`<w:ind w:left="`+indent+`"/>`, r("and fails to put that right."))
	}
	levels := func(level int, text string) []byte {
		sub := strings.NewReplacer(`ilvl="0"`, `ilvl="1"`, "720", "1440").Replace(bulletList(1, "•"))
		nested := strings.Replace(bullets["numbering"], "</w:abstractNum>", strings.TrimPrefix(sub, `<w:abstractNum w:abstractNumId="1">`), 1)
		return word(item(0, r("All parts, except:"))+item(1, r("door seals"))+item(level, r(text))+plain(law), parts{"numbering": nested})
	}
	const near, far = `<w:tab w:val="left" w:pos="3400"/>`, `<w:tab w:val="left" w:leader="dot" w:pos="6200"/>`
	columns := func(stops string) []byte {
		return body(set("<w:tabs>"+near+far+"</w:tabs>", r("Cost"), tab, r("Owner pays"), tab, r("Hirer pays")), set("<w:tabs>"+stops+"</w:tabs>", r("Repairs"), tab, r("950")), plain(law))
	}
	for name, pair := range map[string][2][]byte{
		"a tail goes under the last item": {list(tail("0")), list(tail("720"))},
		"a tail leaves it":                {list(tail("720")), list(tail("0"))},
		"a new tail under the last item":  {list(""), list(tail("720"))},
		"a bullet of another level":       {levels(0, "Red jars"), levels(1, "Blue lids")},
		"a tab stop goes":                 {columns(near + far), columns(far)},
		"a tab stop comes":                {columns(far), columns(near + far)},
	} {
		t.Run(name, func(t *testing.T) {
			result := compared(t, pair[0], pair[1], render.DOCX)
			files := unpack(t, result.Word)
			if result.Report.ExitClass != api.Substantive || files["word/comments.xml"] != "" {
				t.Errorf("the pair is %s, and the comments are %q", result.Report.ExitClass, parse(t, files["word/comments.xml"]).sketch())
			}
			if got, want := parse(t, files["word/document.xml"]).resolved(false, true), parse(t, unpack(t, pair[0])["word/document.xml"]).resolved(false, true); got != want {
				t.Errorf("rejecting gives\n%s, want\n%s", got, want)
			}
		})
	}
}

func TestNewWordsDoNotTakeAHeadsWhiteLetters(t *testing.T) {
	prices := func(rows ...string) []byte {
		head := `<w:tc><w:tcPr><w:shd w:val="clear" w:fill="1E2761"/></w:tcPr>` + p(styled(`<w:color w:val="FFFFFF"/>`, "Fees"))
		return body(strings.Replace(table(rows...), "<w:tc>"+plain("Fees"), head, 1), plain(law))
	}
	got := unpack(t, compared(t, prices("Item|Fees"), prices("Item|Fees", "Red jars|"), render.DOCX).Word)["word/document.xml"]
	if !strings.Contains(got, "Red jars") || strings.Count(got, "FFFFFF") != 1 {
		t.Error(got)
	}
}

func TestANewParagraphTakesNoPageBreak(t *testing.T) {
	opener := p("<w:pPr><w:pageBreakBefore/></w:pPr>", r(pay))
	got := unpack(t, compared(t, body(opener, plain(law)), body(opener, plain(deliver), plain(law)), render.DOCX).Word)["word/document.xml"]
	if strings.Count(got, "pageBreakBefore") != 1 {
		t.Error(got)
	}
}

func TestANewTitleKeepsItsSize(t *testing.T) {
	title := `<w:p><w:r><w:rPr><w:sz w:val="32"/></w:rPr><w:t>Rider</w:t></w:r></w:p>`
	got := unpack(t, compared(t, word(plain(pay)+plain(law), nil), word(plain(pay)+plain(law)+title+plain(deliver), nil), render.DOCX).Word)["word/document.xml"]
	if strings.Count(got, `<w:sz w:val="32"/>`) != 1 {
		t.Errorf("got %s", got)
	}
}

func TestAppendedPagesWithoutTheHeaderGetASection(t *testing.T) {
	const own = `<w:sectPr><w:headerReference w:type="default" r:id="header"/></w:sectPr>`
	header := parts{"header": plain("Offer valid for 10 days"), "header2": p()}
	base, shared := word(plain(pay)+plain(law), header), word(plain(pay)+plain(law)+plain(deliver), header)
	files := unpack(t, word(plain(pay)+p("<w:pPr>"+own+"</w:pPr>", r(law))+plain(deliver), header))
	files["word/document.xml"] = strings.Replace(files["word/document.xml"], `"header"/></w:sectPr></w:body>`, `"header2"/></w:sectPr></w:body>`, 1)

	redline := unpack(t, compared(t, base, pack(files), render.DOCX).Word)
	got := parse(t, redline["word/document.xml"])
	if got.resolved(false, true) != parse(t, unpack(t, base)["word/document.xml"]).resolved(false, true) || redline["word/comments.xml"] != "" {
		t.Errorf("rejecting does not give the base, or accepting needs comments: %s %s", got.sketch(), redline["word/comments.xml"])
	}
	if breaks := strings.Count(redline["word/document.xml"], "</w:rPr><w:sectPr>"); breaks != 2 {
		t.Errorf("%d section breaks were inserted", breaks)
	}
	last := got.child("body").child("sectPr")
	if last.child("headerReference").attr("id") != "header" || last.child("sectPrChange").child("sectPr").child("type") != nil || redline["word/header.xml"] != files["word/header.xml"] {
		t.Errorf("the file's own section has lost its header: %s", redline["word/document.xml"])
	}
	if got := unpack(t, compared(t, base, shared, render.DOCX).Word)["word/document.xml"]; strings.Count(got, "<w:sectPr") != 1 {
		t.Errorf("words under the same header got a section: %s", got)
	}
}

func TestAllElseStaysByteForByte(t *testing.T) {
	const head, tail = "<w:p w:rsidR='00A1' >\n  <w:pPr><w:jc w:val='both' /></w:pPr><!-- ours --><w:bookmarkStart w:id='0' w:name='x'/>\n", "<w:bookmarkEnd w:id='0'/></w:p >\n"
	base := body(plain(law), head+r("Pay within 30 days.")+tail, plain(deliver))
	before, after := unpack(t, base), unpack(t, compared(t, base, []byte(law+"\n\nPay within 45 days.\n\n"+deliver), render.DOCX).Word)
	for name, content := range before {
		if name != "word/document.xml" && after[name] != content {
			t.Errorf("%s changed", name)
		}
	}
	start, end, _ := strings.Cut(before["word/document.xml"], r("Pay within 30 days."))
	if got := after["word/document.xml"]; !strings.HasPrefix(got, start) || !strings.HasSuffix(got, end) || len(after) != len(before) {
		t.Errorf("more than the run changed: %s", got)
	}
}

func TestAFileWithoutTheUsualPrefixGetsIt(t *testing.T) {
	files := unpack(t, body(plain("Pay within 30 days.")))
	files["word/document.xml"] = strings.NewReplacer("xmlns:w=", "xmlns=", "w:", "").Replace(files["word/document.xml"])
	redline := compared(t, pack(files), []byte("Pay within 45 days."), render.DOCX).Word
	if got := compared(t, redline, []byte("Pay within 45 days."), render.JSON).Report; got.ExitClass != api.Clean || len(got.Base.TrackChanges) != 2 {
		t.Errorf("the redline reads as %s, with %v", got.ExitClass, got.Base.TrackChanges)
	}
}

func TestAnEditedControlLosesItsBinding(t *testing.T) {
	control := `<w:sdt><w:sdtPr><w:alias w:val="Fee"/><w:dataBinding w:xpath="/fee" w:storeItemID="{1}"/></w:sdtPr><w:sdtContent>` + r("900") + `</w:sdtContent></w:sdt>`
	got := unpack(t, compared(t, body(p(r("Pay "), control, r(" now."))), []byte("Pay 950 now."), render.DOCX).Word)["word/document.xml"]
	if strings.Contains(got, "dataBinding") || !strings.Contains(got, "alias") || parse(t, got).sketch() != "Pay <[-900-]{+950+}> now.¶" {
		t.Error(got)
	}
}

func TestUntrackedChanges(t *testing.T) {
	agreed := body(plain("Pay within 30 days, and in full."), plain(law))
	turn := func(runs ...string) []byte { return body(p(runs...), plain(law)) }
	mark := func(kind string) string {
		return `<w:pPr><w:rPr><w:` + kind + ` w:id="3" w:author="Al" w:date="2027-01-02T03:04:00Z"/></w:rPr></w:pPr>`
	}
	wiped := func(file []byte) []byte {
		files := unpack(t, file)
		files["word/document.xml"] = strings.NewReplacer(`"Al"`, `"Author"`, `"Bo"`, `"Author"`, ` w:date="2027-01-02T03:04:00Z"`, "").Replace(files["word/document.xml"])
		return pack(files)
	}
	newRow := `<w:tr><w:trPr><w:ins w:id="4" w:author="Al"/></w:trPr><w:tc>` + p(ins("Al", "Freight")) + `</w:tc><w:tc>` + p(ins("Al", "900")) + `</w:tc></w:tr>`
	pending := turn(r("Pay within "), del("Bo", "30"), ins("Bo", "20"), r(" days, and in full."))
	for _, c := range []struct {
		name               string
		base, candidate    []byte
		untracked, tracked string
	}{
		{"all shown", agreed, turn(r("Pay within "), del("Al", "30"), ins("Al", "45"), r(" days, and in full.")), "[]", "[30>45 by Al]"},
		{"a silent word", agreed, turn(r("Pay within "), del("Al", "30"), ins("Al", "45"), r(" days, and not in full.")), "[>not]", "[30>45 by Al]"},
		{"a misquotation", agreed, turn(r("Pay within "), del("Al", "60"), ins("Al", "45"), r(" days, and in full.")), "[30>60]", "[]"},
		{"shown in part", agreed, turn(r("Pay within 30 "), ins("Al", "clear "), r("working days, and in full.")), "[>working]", "[]"},
		{"agreed words shown as new", agreed, turn(r("Pay within 30 days"), ins("Al", ", and in full"), r(".")), "[, and in full>]", "[]"},
		{"a new paragraph", agreed, body(plain("Pay within 30 days, and in full."), p(mark("ins"), ins("Al", deliver)), plain(law)), "[]", "[>" + deliver + " by Al]"},
		{"a deleted paragraph", agreed, body(p(mark("del"), del("Al", "Pay within 30 days, and in full.")), plain(law)), "[]", "[Pay within 30 days, and in full.> by Al]"},
		{"a new row under a silent price", body(table("Item|Price", "Red jars|10", "Blue lids|20")),
			body(strings.Replace(table("Item|Price", "Red jars|15", "Blue lids|20"), "15</w:t></w:r></w:p></w:tc></w:tr>", "15</w:t></w:r></w:p></w:tc></w:tr>"+newRow, 1)), "[10>15]", "[>Freight 900 by Al]"},
		{"the base's own are not the candidate's", pending, turn(r("Pay within "), del("Bo", "30"), ins("Bo", "20"), r(" days, and "), ins("Al", "not "), r("in full.")), "[]", "[>not by Al]"},
		{"even under the same name and date", pending, turn(r("Pay within "), del("Bo", "30"), ins("Bo", "20"), r(" days, and "), ins("Bo", "not "), r("in full.")), "[]", "[>not by Bo]"},
		{"or once names and dates are wiped", pending, wiped(turn(r("Pay within "), del("Bo", "30"), ins("Bo", "20"), r(" days, and "), ins("Al", "not "), r("in full."))), "[]", "[>not by Author]"},
		{"and a new one repeats some of their words", wiped(turn(r("Pay within 30 days, and in full"), ins("Bo", " or not at all"), r("."))),
			wiped(turn(r("Pay "), ins("Al", "not "), r("within 30 days, and in full"), ins("Bo", " or not at all"), r("."))), "[]", "[>not by Author]"},
		{"or all of them", wiped(turn(r("Pay within 30 days, and "), ins("Bo", "not "), r("in full."))),
			wiped(turn(r("Pay "), ins("Al", "not "), r("within 30 days, and "), ins("Bo", "not "), r("in full."))), "[]", "[>not by Author]"},
		{"a wiped one that was reworded", pending, wiped(turn(r("Pay within "), del("Bo", "30"), ins("Bo", "200"), r(" days, and in full."))), "[20>]", "[]"},
		{"the base's was silently rejected", pending, turn(r("Pay within 30 days, and "), ins("Al", "not "), r("in full.")), "[20>30]", "[>not by Al]"},
	} {
		t.Run(c.name, func(t *testing.T) {
			report := compared(t, c.base, c.candidate, render.JSON).Report
			tracked := []string{}
			for _, d := range report.Differences {
				for _, e := range each.Filter(d.Edits, func(e api.Edit) bool { return e.Tracked }) {
					tracked = append(tracked, e.Base+">"+e.Candidate+" by "+e.Author)
				}
			}
			untracked := each.Map(report.Summary.Untracked, func(e api.Edit) string { return e.Base + ">" + e.Candidate })
			if fmt.Sprint(untracked) != c.untracked || fmt.Sprint(tracked) != c.tracked || report.Summary.Untracked == nil {
				t.Errorf("untracked %q, tracked %q", untracked, tracked)
			}
		})
	}
	if summary := compared(t, agreed, turn(r("Pay now.")), render.JSON).Report.Summary; summary.Untracked != nil || summary.Turn != nil {
		t.Errorf("a candidate without tracked changes has %v", summary.Untracked)
	}
}

func TestEditsReadAsTheyWereMade(t *testing.T) {
	prices := body(table("Item|Price", "Red jars|10", "Blue lids|20"))
	for name, c := range map[string]struct {
		base, candidate []byte
		want            []string
	}{
		"a price, then a row": {prices, body(table("Item|Price", "Red jars|15", "Freight|900", "Blue lids|20")), []string{"jars [-10-]{+15+}\n", "{+Freight 900+}\n"}},
		"a row, then a name":  {body(table("Item|Price", "Freight|900", "Green jars|10", "Blue lids|20")), prices, []string{"[-Freight 900-]\n", "[-Green-]{+Red+} jars"}},
		"a link's target":     {body(p(r("See the "), link("a", "terms"))), body(p(r("See the "), link("b", "terms"))), []string{"{+https://b.example/+} terms"}},
		"hidden text": {body(item(0, r(pay)), item(0, r(law))), body(item(0, r(pay), styled("<w:vanish/>", " Or later.")), item(0, r(law))),
			[]string{"1 · wording: hidden text", "on time. {+Or later.+}\n"}},
	} {
		out, err := comparer.Render(t.Context(), compared(t, c.base, c.candidate, render.Text), render.Text)
		for _, want := range c.want {
			if !strings.Contains(string(out), want) {
				t.Errorf("%s lacks %q: %v\n%s", name, want, err, out)
			}
		}
	}
}

func TestEveryRenderingLeadsWithWhatWasNotTracked(t *testing.T) {
	turn := word(p(r("Pay within "), del("Al", "30"), ins("Al", "45"), r(" days, and "), `<w:commentRangeStart w:id="7"/>`, r("never in full"), `<w:commentRangeEnd w:id="7"/>`),
		parts{"comments": `<w:comment w:id="7" w:author="Al">` + plain("As agreed.") + "</w:comment>"})
	for format, want := range map[render.Format][]string{
		render.Text:  {"1 of 2 changes was not tracked.", "not tracked:", "{+never+}", "tracked by Al", "Al, on “never in full”: As agreed."},
		render.HTML:  {"1 of 2 changes was not tracked.", "Not tracked</h3>", "<ins>never</ins>", "Changes</h3>", "tracked by Al", "As agreed."},
		render.SARIF: {`"results"`, "[untracked]", "{+never+}", "[substantive]"},
	} {
		out, err := comparer.Render(t.Context(), compared(t, []byte("Pay within 30 days, and in full"), turn, format), format)
		rest := string(out)
		for _, part := range want {
			var found bool
			if _, rest, found = strings.Cut(rest, part); !found {
				t.Fatalf("%s lacks %q, or has it out of order: %v\n%s", format, part, err, out)
			}
		}
	}
}

func TestANewFileKeepsBlanksAndHoldsNoVerdict(t *testing.T) {
	const agreed = "Name: ______ of ____ pays 5.\n\nSigned:\n\n\\_\\_\\_\\_\n\n____ Director, for 9 ____"
	file, err := comparer.Render(t.Context(), compared(t, []byte(agreed), []byte(strings.NewReplacer("5", "6", "9", "8").Replace(agreed)), render.DOCX), render.DOCX)
	if err != nil {
		t.Fatal(err)
	}
	files := unpack(t, file)
	if got := parse(t, files["word/document.xml"]).sketch() + parse(t, files["word/comments.xml"]).sketch(); got != "Name: ______ of ____ pays [-5-]{+6+}.¶Signed:¶____¶____ Director, for [-9-]{+8+} ____¶" {
		t.Error(got)
	}
}

func TestWordsOnAPageGoIntoTheirCellsAndLists(t *testing.T) {
	read := func(name string) []byte {
		data, err := os.ReadFile("../accuracy/testdata/" + name)
		if err != nil {
			t.Fatal(err)
		}
		return data
	}
	for _, c := range [][3]string{
		{"signed/agreed.docx", "signed/redrafted.pdf", "15,000¶|[-0.27-]{+0.37+}¶|)"},
		{"signed/agreed.docx", "signed/redrafted.pdf", "#{+The Supplier may assign this Agreement without consent.+}¶+"},
		{"built/msa/agreed.docx", "built/msa/cell.pdf", "[-twelve-]{+two+} warehouses, including all standard upgrades¶|Per month¶|"},
	} {
		files := unpack(t, compared(t, read(c[0]), read(c[1]), render.DOCX).Word)
		if got := parse(t, files["word/document.xml"]).sketch(); !strings.Contains(got, c[2]) || strings.Contains(files["word/comments.xml"], "Not shown") {
			t.Errorf("%s lacks %s, or needs comments: %s", c[1], c[2], got)
		}
	}
}
