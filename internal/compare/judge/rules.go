package judge

import (
	"slices"

	"chirograph/api"
	"chirograph/internal/each"
	"chirograph/internal/script"
)

// check is a rule that goes over the whole alignment.
type check struct {
	script.Rule
	apply func(*judge)
}

// excuse is a rule that explains a gap, and so gives it a class less grave than substantive.
type excuse struct {
	script.Rule
	class    api.Class
	explains func(*judge, *difference) bool
}

func forgives(name, doc string) script.Rule { return script.Rule{Name: name, Doc: doc} }
func blocks(name, doc string) script.Rule   { return script.Rule{Name: name, Doc: doc, Blocks: true} }

// checks run in this order: "wording" passes over what those before it have explained.
var checks = []check{
	{forgives("repeated_margin", "A header or footer is compared once, without its page number, however many pages repeat it."), (*judge).listRepeats},
	{forgives("unmatched_margin", "A header or footer that one side lacks is set aside if it only gives the other side's title, a heading or a party's name, a file's name or number, or a legend such as \"Confidential\"."), (*judge).setAsideHarmlessMargins},
	{forgives("unshown_margin", "A Word header or footer for a kind of page that the other side does not have is set aside."), (*judge).setAsideUnshownMargins},
	{blocks("margin_place", "A header or footer may not stand over other pages."), (*judge).checkMarginPlaces},
	{blocks("margin_layout", "In a header or footer, one of several blanks may not come or go, nor a count such as \"Year 2\" change, nor one page strike through what the others keep."), inPrint((*judge).checkMarginLayout)},
	{blocks("margin_figure", "A figure that one side's headers or footers keep from page to page may not change on some of the other's, although it then seems to count them, nor a typed one become a field for the page's number."), inPrint((*judge).checkMarginFigures)},
	{blocks("cited_page", "In the wording of a header or footer, a number after \"page\" may not change, come or go unless it counts the pages."), (*judge).checkCitedPages},
	{blocks("stale_reference", "A cross-reference that stays while its target is renumbered, relettered or removed now points elsewhere."), (*judge).checkReferences},
	{blocks("bare_reference", "A number that nothing marks as a cross-reference or an amount is unverified if the clause that had it now has another."), (*judge).checkBareNumbers},
	{blocks("stale_pointer", "Words such as \"the preceding clause\" or \"the clauses below\" may not stay while a move puts others in that place, nor any clause move where their order ranks them."), (*judge).checkPointers},
	{blocks("loose_pointer", "A word such as \"aforesaid\" or \"below\", which may point beyond its own clause, is unverified once a clause has moved past it. So is an opening such as \"Such sum\" once another clause stands before it."), (*judge).checkLoosePointers},
	{blocks("page_reference", "A field that gives the page of some words may not point at others, nor be printed with the number of another page."), (*judge).checkPageReferences},
	{blocks("equation", "An equation is unverified, and no edit, where a page has its letters, figures and signs of arithmetic, but not in one line, or spaced or accented otherwise."), (*judge).checkEquations},
	{blocks("wording", "Words that differ are substantive, unless another rule explains them."), (*judge).checkWording},
	{forgives("emphasis", "Bold, italics, underlining, colour, a highlight and a frame round words are cosmetic, between files of one format."), inPrint((*judge).checkMarkings)},
	{blocks("marked_box", "A box to tick, or the option beside it, may not be picked out from the others by a highlight, shading or a frame."), inPrint((*judge).checkMarkedBoxes)},
	{blocks("style_key", "A key in English that picks out terms by their typeface, size, shade, border or page is unverified, since those are not compared."), (*judge).checkStyleKeys},
	{blocks("slight_text", "Text that is too small, narrow, crowded or faint to read, or that its row may cut off, is unverified, unless the other side sets it so too."), inPrint((*judge).checkSlightText)},
	{blocks("exponent", "A letter or a sign may not be raised, or come down to the line."), inPrint((*judge).checkExponents)},
	{blocks("direction", "Figures and columns may not change places by being set from right to left."), (*judge).checkDirection},
	{forgives("white_space", "White space that joins or splits no word is cosmetic where the author typed it, and no difference on a page."), (*judge).checkSpacing},
	{blocks("other_blank", "A name that stands on the other party's blank has moved."), (*judge).checkBlanks},
	{blocks("lone_blank", "A blank to sign or fill in on may not come, go, be dashed out or change its row or column, nor a value move to the next one."), (*judge).checkLoneBlanks},
	{blocks("item_level", "An item or a heading may not hang under another one."), (*judge).checkItemLevels},
	{blocks("plain_list", "After a lead-in, a paragraph may not be indented into the list or out of it, nor two short lines become one."), (*judge).checkPlainLists},
	{blocks("minus_sign", "A dash may not join the amount after it, or leave it, nor may the letter of \"Plan A $500\", nor the sign of a grade such as \"BBB-\"."), (*judge).checkAmountSigns},
	{blocks("unit_in_capitals", "A unit, a code, an address or a lone short word may not become another by being shown in capitals."), (*judge).checkUnitsInCapitals},
	{blocks("moved_break", "Words may not leave their paragraph, line or tabbed part of a line for the next one, nor two short entries of a cell or of tabbed rows become one, nor a paragraph that speaks of itself be joined or split."), inPrint((*judge).checkMovedBreaks)},
	{blocks("other_block", "A short line may not leave the block of lines above it for the one below, as when a line break and a paragraph break trade places."), inPrint((*judge).checkBlocks)},
	{forgives("paragraph_break", "Any other paragraph break that comes or goes is cosmetic between Word files."), (*judge).checkParagraphBreaks},
	{blocks("list_tail", "Words that qualify a whole list may not join its last item, or be indented under it."), (*judge).checkListTails},
	{blocks("side_head", "Between two sets of pages, words that stand by themselves beside a list may not come level with another entry."), inPrint((*judge).checkSideHeads)},
	{blocks("tab_column", "A value that is lined up with tabs or spaces may not change its column."), (*judge).checkTabColumns},
	{blocks("other_order", "Of two lines in one cell or column, the second may not stand above the first, or on an earlier page."), inPrint((*judge).checkOrder)},
	{blocks("other_column", "Among columns, or under a row of them, a line may not leave the column of the line before it."), inPrint((*judge).checkSideways)},
	{blocks("cell_alignment", "A value may not cross a cell that lies under several heads."), inPrint((*judge).checkCellAlignment)},
	{blocks("cell_span", "A cell may not span other rows or columns."), (*judge).checkSpans},
	{forgives("cell_shading", "The shading of a cell is cosmetic, between files of one format."), (*judge).checkShading},
	{blocks("changed_label", "A label that comes, goes or changes is wording, unless it only counts on in another style or after a renumbering."), (*judge).checkLabels},
	{blocks("struck_label", "An item's number or bullet may not be struck through while its words stand."), (*judge).checkStruckLabels},
	{blocks("telling_bullet", "A bullet may not change its shape where a key or a note names it or it points or answers, as ▲ and ☒ do, nor trade shapes with the next item's."), (*judge).checkBullets},
	{blocks("typed_contents", "A typed table of contents may not gain, lose, renumber or reorder an entry while the headings stay, nor any have one struck through or stand in for a heading."), (*judge).checkContents},
	{blocks("other_cell", "Words may not change their table cell."), (*judge).checkCells},
	{blocks("cell_line", "A value may not stand level with another entry of the cell beside it."), (*judge).checkCellLines},
	{blocks("link_target", "A link's target is wording, where both formats carry one."), (*judge).checkLinks},
	{blocks("moved_float", "A note may not be cited elsewhere, lose its citation or the marker that the wording calls it by, nor a text box or a table stand elsewhere."), (*judge).checkFloats},
	{blocks("column_break", "Words that a break puts at the head of a column may not stay in the column before."), (*judge).checkColumnBreaks},
	{blocks("hidden_wording", "Hidden wording that only the candidate has is substantive."), (*judge).checkHidden},
	{forgives("same_unverified", "What cannot be read needs no look if both sides store it alike, with all that decides how it is shown, and in the same place."), (*judge).matchUnverified},
	{blocks("picture", "A picture, drawing, stamp or ink is unverified unless the other side shows the same in the same place."), (*judge).checkGraphics},
	{blocks("picture_label", "Between two sets of pages, a label that stands on a picture, such as a plan, may not move to another part of it, or off it."), inPrint((*judge).checkPictureLabels)},
	{blocks("black_panel", "A black panel without words is unverified unless the other side has one there, as it may stand for something blacked out."), (*judge).checkBlackPanels},
	{forgives("decoration", "Other rules or shading on a page whose words have not moved are cosmetic."), (*judge).checkDecoration},
}

// scanChecks run last, on the findings as they will be listed.
var scanChecks = []check{
	{forgives("scanned_signs", "On a scan, the shape of quotes and dashes, a space between letters, a note's marker and a blank that comes or goes cannot be told."), (*judge).forgiveScannedSigns},
	{forgives("scanned_blank", "Up to 12 words that OCR read on a blank of the other side are set aside, unless one is a negation or a modal."), (*judge).forgiveScannedBlanks},
	{forgives("unread_page", "Wording that belongs on a scanned page that could not be read is set aside, and the page is unverified."), (*judge).forgiveUnreadPages},
	{blocks("doubtful", "An edit on a scan is doubtful if its readings differ or are unsure, or if it is a slip that OCR is known for."), (*judge).doubtScanned},
}

// excuses are tried in this order, and the first that explains a gap decides.
var excuses = []excuse{
	{forgives("followed_reference", "A cross-reference may follow its renumbered target."), api.Clean, (*judge).followsTarget},
	{forgives("page_count", "A field that gives a page's number or the count of pages may show another number."), api.Clean, (*judge).countsPages},
	{forgives("echoed_label", "A label that is typed again after an automatic one says nothing new, nor does the bullet of an empty item."), api.Clean, (*judge).echoesLabel},
	{forgives("cell_bullet", "A plain bullet that is all that a cell holds may have another shape in another format."), api.Clean, (*judge).isCellsBullet},
	{forgives("typed_box", "A text file may spell a box to tick with brackets, as \"[x]\" and \"[ ]\"."), api.Clean, (*judge).isTypedBox},
	{forgives("drawn_box", "An empty box to tick on a page may be a small square that the Word file draws there."), api.Clean, (*judge).isDrawnBox},
	{forgives("lone_legend", "A line in a page's margin that is too rare to be known as a header or footer is set aside if it would be as one."), api.Clean, (*judge).isLoneLegend},
	{forgives("empty_contents", "The title of a table of contents without entries is not wording."), api.Clean, (*judge).isLoneContentsTitle},
	{forgives("stale_contents", "An entry of the base's contents field that names none of its headings may go when the field is brought up to date."), api.Clean, (*judge).isStaleEntry},
	{forgives("stop_in_leader", "On a page, a full stop before a dotted leader is one of its dots."), api.Clean, (*judge).isStopInLeader},
	{forgives("between_markers", "A comma between the markers of two notes is part of them."), api.Clean, (*judge).partsMarkers},
	{forgives("marker_signs", "On a page, raised brackets round a note's number are part of it, and so is a stop or bracket after the number that heads the note."), api.Clean, (*judge).dressesMarker},
	{blocks(unnamedSign, "A glyph that a page draws without saying which it is, where the other side has a sign or joined letters, is unverified, and no edit."), api.Clean, (*judge).differsInUnnamedSigns},
	{blocks(doubtfulHyphen, "A hyphen at a line's end that makes another word, name or address, as in \"re-sign\", is unverified if the other side lacks it and no other word is hyphenated."), api.Clean, (*judge).hasDoubtfulHyphen},
	{forgives("line_break", "A line may end between words, after a hyphen, or anywhere in an address or long code."), api.Clean, (*judge).differsInLineBreaks},
	{forgives("split_address", "A page that hyphenates other words may do so after a dot in an address."), api.Clean, (*judge).hyphenatesAddress},
	{forgives("lone_figure", "A small figure that is alone on its line on a page may be a raised one."), api.Clean, (*judge).isLoneFigure},
	{forgives("capitals", "Text that is shown in capitals may be typed in any case, and printed without its French accents."), api.Clean, (*judge).isShownInCapitals},
	{blocks("telling_sign", "A dash may not part a compound, as in \"No — charge\" for \"No-charge\", nor \"--all\" become \"-all\", nor ‹ become ›."), api.Substantive, (*judge).changesBySign},
	{forgives("signs", "The shape of quotes and dashes, spaces round a sign, and Unicode composition or width are cosmetic."), api.Cosmetic, (*judge).differsInSigns},
	{blocks("telling_case", "A defined term may not lose or gain its capital, nor a unit, a code, an address, a lone letter or a short abbreviation change by its case, as mW does to MW."), api.Substantive, (*judge).changesByCase},
	{forgives("letter_case", "Letter case is typographic."), api.Typographic, (*judge).differsInCase},
	{forgives("number_format", "Thousands separators, zero decimals and a comma before \"and\" or \"or\" are typographic, if every reading agrees."), api.Typographic, (*judge).differsInFigures},
}

// tellingMarks is applied by "emphasis" and "cell_shading", to what they find.
var tellingMarks = blocks(tellingMark, "Marking may not change where the document gives it a meaning, as in \"the underlined option applies\".")

// Rules lists this stage's rules.
func Rules() []script.Rule {
	ofChecks := each.Map(slices.Concat(checks, scanChecks), func(r check) script.Rule { return r.Rule })
	return slices.Concat(ofChecks, each.Map(excuses, func(r excuse) script.Rule { return r.Rule }), []script.Rule{tellingMarks})
}
