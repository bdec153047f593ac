package layout

// params holds the thresholds of the analysis. Distances are in ems, multiples of the type size, unless they say otherwise.
type params struct {
	// Type.

	// ascent and descent are how far a word's box reaches above and below its baseline.
	ascent, descent float32
	// letterMiddle is the height of the middle of a small letter, which decides the cell that it is in.
	letterMiddle float32
	// lineSpread is how far baselines may differ within a line.
	lineSpread float32
	// scriptSize is the share of its line's size below which type is a superscript from scriptRise,
	// or a subscript from scriptDrop. Larger type must be shifted by fullSizeShift.
	scriptSize, scriptRise, scriptDrop, fullSizeShift float32
	// watermarkSize is the least size, in points, of a watermark.
	watermarkSize float32

	// Gaps along a line, from narrow to wide.

	// closedGap cannot be seen, even if a space is drawn in it.
	closedGap float32
	// widestKern is the most that kerning and rounding leave between letters that follow each other.
	widestKern float32
	// impliedSpace is a space in a line that draws none, as in TeX, whose tightest is 0.22.
	impliedSpace float32
	// undrawnSpace is probably a space in a line that draws its others, and plainSpace surely is.
	undrawnSpace, plainSpace float32
	// labelTab is the least gap after a label that may be a tab.
	labelTab float32
	// runGap ends a run. It is narrow enough that two table cells are never one.
	runGap float32
	// ideographSpace is a space in Chinese, which is justified between its characters.
	ideographSpace float32
	// cellGap ends a segment where the text does not run straight on, and segmentGap ends any.
	cellGap, segmentGap float32
	// tabGap is a tab, and not a space that justification has stretched.
	tabGap float32
	// trackingSpread is how far kerning makes the gaps of a letter-spaced word differ.
	trackingSpread float32

	// Paragraphs.

	// leading is the distance between baselines where the pages show none, and boxLeading that in a text box.
	leading, boxLeading float32
	// paragraphGap is a distance between baselines that no paragraph has within it.
	paragraphGap float32
	// sizeSpread is the share by which type sizes may differ within a paragraph.
	sizeSpread float32
	// proseWidth is that of a line of prose rather than a value or a caption.
	proseWidth float32
	// narrowestColumn is the least width at which text outside tables is taken to wrap.
	narrowestColumn float32
	// widestIndent is the furthest that a label hangs from its text.
	widestIndent float32
	// wrapSlack is the room that a full line may leave beyond the next word's width,
	// and midSentenceSlack the same where the sentence plainly goes on.
	wrapSlack, midSentenceSlack float32

	// Tables.

	// ruleTolerance is how near, in points, rules must be to count as joined or as one.
	ruleTolerance float32
	// cellPadding lies between a cell's text and its right rule.
	cellPadding float32
	// cellLeading is the furthest apart that two lines of one unruled cell stand.
	cellLeading float32
	// titleGap above a lone line may start another table, and rowGap above any line ends one.
	titleGap, rowGap float32
	// tallestRow is how far up the next cell may start. Further up is the next column of the page.
	tallestRow float32

	// Footnotes.

	// noteSize is the share of the body's size below which type is smaller.
	noteSize float32
	// separatorGap is the furthest that a separator stands above the first note's baseline.
	separatorGap float32
	// notesStart is the share of the page's height below which notes need no separator.
	notesStart float32

	// Margins, in shares of the page.

	// marginShare may hold a header or footer, and pageNumberMargin a page number that no other page confirms.
	marginShare, pageNumberMargin float32
	// outerMargin seldom holds body, and narrowMargin never does. A signing service stamps within stampMargin.
	outerMargin, narrowMargin, stampMargin float32
	// sideMargin is where turned text may be running text.
	sideMargin float32
	// lineNumbersLeft and lineNumbersRight bound the text, with line numbers outside them.
	lineNumbersLeft, lineNumbersRight float32

	// Running text.

	// pageNumberGap parts a page number from a title beside it.
	pageNumberGap float32
	// marginRows is the most rows in a header or footer.
	marginRows int
	// sameDepth is how far, in points, a row may shift from page to page.
	sameDepth int
	// nearPages reaches the next odd or even page, beyond one that differs.
	nearPages int
}

// param is never changed.
var param = params{
	ascent: 0.8, descent: 0.2, letterMiddle: 0.3, lineSpread: 0.6, scriptSize: 0.9, scriptRise: 0.15, scriptDrop: 0.07,
	fullSizeShift: 0.24, watermarkSize: 28,
	closedGap: 0.04, widestKern: 0.08, impliedSpace: 0.14, undrawnSpace: 0.18, plainSpace: 0.3, labelTab: 0.4, runGap: 0.5,
	ideographSpace: 0.55, cellGap: 0.65, segmentGap: 0.95, tabGap: 2, trackingSpread: 0.11,
	leading: 1.2, boxLeading: 1.3, paragraphGap: 2.6, sizeSpread: 0.12, proseWidth: 12, narrowestColumn: 15, widestIndent: 6,
	wrapSlack: 0.5, midSentenceSlack: 3,
	ruleTolerance: 2.5, cellPadding: 0.6, cellLeading: 1.8, titleGap: 1.5, rowGap: 4, tallestRow: 16,
	noteSize: 0.96, separatorGap: 3.5, notesStart: 0.7,
	marginShare: 0.2, pageNumberMargin: 0.13, outerMargin: 0.08, narrowMargin: 0.06, stampMargin: 0.065, sideMargin: 0.1,
	lineNumbersLeft: 0.2, lineNumbersRight: 0.85,
	pageNumberGap: 4, marginRows: 8, sameDepth: 3, nearPages: 4,
}
