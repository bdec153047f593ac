package fill

import (
	"context"
	"crypto/sha256"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"chirograph/internal/document"
	"chirograph/internal/each"
	"chirograph/internal/wording"
)

// serviceWords are the labels and fixed sentences on the certificates of Docusign, Dropbox Sign, Adobe Acrobat Sign, Documenso and PandaDoc.
// Where two start alike, the longer comes first.
var serviceWords = regexp.MustCompile(`(?i)\b(?:` + strings.Join([]string{
	`certificate of (?:completion|signature)`, `(?:signing|signature) certificate(?: provided by)?`, `(?:final )?audit (?:trail|report|log)`,
	`envelope ?id stamping`, `envelope (?:id|originator|summary events|sent|updated)`, `source envelope`, `record tracking`, `(?:document|certificate) pages`,
	`(?:in person signer|signer|editor delivery|agent delivery|intermediary delivery|certified delivery|carbon copy|witness|notary|payment) events`,
	`security level`, `account authentication`, `signature adoption`, `pre-selected style`, `drawn on device`, `uploaded signature image`,
	`(?:using )?ip address`, `signed using mobile`, `electronic record and signature disclosure`, `not offered via docusign`, `hashed/encrypted`, `security checked`,
	`certified delivered`, `signing complete`, `time ?zone`, `autonav`, `(?:complete with|please) docusign`,
	`file name`, `document (?:id|history)`, `date format`, `sent for signature to`, `(?:document |email )?(?:created|viewed|e-signed|signed|completed|opened) by(?: all parties on)?`,
	`the document has been completed`, `(?:powered|provided) by`, `this document was (?:requested|signed) (?:from|on)`,
	`transaction id`, `document emailed to`, `for signature`, `signature (?:date|id)`, `time source: server`, `agreement completed`, `signer name`, `entered name at signing as`,
	`authentication level`, `i am the owner of this document`, `i am a signer of this document`, `signing reason`, `email verified`, `recipient verification`, `reference number`,
}, "|") + `)\b`)

var opensDisclosure = regexp.MustCompile(`(?i)^Electronic Record and Signature Disclosure created on|^ELECTRONIC RECORD AND SIGNATURE DISCLOSURE$`)

// liftCertificate lifts the pages at the end that a signing service added. A sentence on them stays, and so becomes an edit.
func (l *lifter) liftCertificate(ctx context.Context) {
	onPage := make([][]*document.Line, len(l.doc.Pages)+1)
	for i := range l.doc.Lines {
		if line := &l.doc.Lines[i]; line.Page < len(onPage) {
			onPage[line.Page] = append(onPage[line.Page], line)
		}
	}
	const fewestLabels, mostPages = 3, 40
	start := 0
	for page := len(onPage) - 1; page > max(1, len(onPage)-mostPages) && !l.hasAgreedWording(onPage[page]); page-- {
		if l.countLabels(onPage[page]) >= fewestLabels {
			start = page
		}
	}
	if start == 0 {
		return
	}
	last := start
	for page := start; page < len(onPage); page++ {
		if page > start && len(onPage[page]) > 0 && opensDisclosure.MatchString(strings.TrimSpace(onPage[page][0].Text)) && l.countLabels(onPage[page]) < fewestLabels {
			l.doubtDisclosure(page, slices.Concat(onPage[page:]...))
			break
		}
		if l.countLabels(onPage[page]) == 0 {
			break
		}
		l.liftCertificatePage(page, onPage[page])
		last = page
	}
	l.doc.Blanks = each.Filter(l.doc.Blanks, func(b document.Blank) bool { return b.Page < start || b.Page > last })
	for _, i := range newGraphics(ctx, l.base, &l.doc, func(g *document.Graphic) bool {
		// A logo, an icon or a signature again; what is wider may be a sentence.
		const widest, tallest = 220, 80
		return g.Page >= start && g.Page <= last && g.Box.Width() <= widest && g.Box.Height() <= tallest
	}) {
		l.gone[i] = true
		l.fills[l.doc.Graphics[i].Page-start].Digest += l.doc.Graphics[i].Digest
	}
}

// countLabels counts the service's different phrases that a page has and the base has not.
func (l *lifter) countLabels(lines []*document.Line) int {
	const longestLine = 200
	labels := map[string]bool{}
	for _, line := range lines {
		if len(line.Anchors) <= mostWords*2 && len(line.Text) < longestLine {
			for _, label := range serviceWords.FindAllString(line.Text, -1) {
				if label = squeezed(label); !strings.Contains(l.agreed, label) || strings.HasSuffix(label, "by") {
					labels[label] = true
				}
			}
		}
	}
	return len(labels)
}

// hasAgreedWording reports whether a page has several whole lines of the base. A certificate only repeats its title and its parties.
func (l *lifter) hasAgreedWording(lines []*document.Line) bool {
	const longLine, several = 10, 2
	return len(each.Filter(lines, func(line *document.Line) bool {
		return len(line.Anchors) >= longLine && line.Flow.Kind == document.Body && strings.Contains(l.agreed, squeezed(line.Text))
	})) >= several
}

func (l *lifter) liftCertificatePage(page int, lines []*document.Line) {
	size := l.doc.Pages[page-1]
	var lifted []string
	for _, line := range lines {
		parts := segments(line.Text, 0)
		if slices.ContainsFunc(parts, func(part []int) bool { return !l.isRecord(line.Text[part[0]:part[1]]) }) {
			continue
		}
		lifted = append(lifted, strings.Fields(line.Text)...)
		erase(line, 0, len(line.Text))
	}
	text := strings.Join(lifted, " ")
	l.fills = append(l.fills, Fill{
		Rule: certificatePage.Name, Caption: "Signing service's certificate", Value: wording.Shorten(text, 160), Digest: text,
		Page: page, Box: document.Box{Right: size.Width, Bottom: size.Height},
	})
}

// isRecord reports whether text, without the service's own words, is only names, addresses, times and the document's title.
func (l *lifter) isRecord(text string) bool {
	const mostNames, opening = 10, 300
	if label := ownLabel.FindString(text); label != "" && !serviceWords.MatchString(label) && !hasAny(wordsOf(label), recordWords) {
		return false
	}
	names, small := 0, 0
	var own []string // the words that are not the title's
	rest := innocent.ReplaceAllString(serviceWords.ReplaceAllString(strings.ReplaceAll(text, "(None)", ""), " "), " ")
	rest = withoutModalNames(rest)
	for field := range strings.FieldsSeq(rest) {
		words := wordsOf(field)
		isTitle := len(field) > 4 && strings.Contains(l.agreed[:min(len(l.agreed), opening)], squeezed(strings.Trim(strings.TrimSuffix(field, ".pdf"), `"“”,.`)))
		if !isTitle {
			own = append(own, field)
		}
		switch {
		case len(words) == 0 || strings.ContainsAny(field, wording.Digits) && len(words) <= 2 || isCode.MatchString(field):
		case isTitle && !wording.Modals[words[0]] && !isSentenceWord(words[0]):
			names++
		case binds(field) || slices.ContainsFunc(words, isSentenceWord):
			return false
		case unicode.IsLower(wording.FirstRune(field)) && !all(words, joiners):
			small++
		case !all(words, joiners):
			names++
		}
	}
	if isFileName.MatchString(rest) {
		names, small = names+small, 0
	} else if said := strings.Join(own, " "); rules(said) || namesTerm(said) {
		return false
	}
	return small <= 1 && names <= mostNames && !amount.MatchString(rest) && !qualifier.MatchString(rest) && !(wording.EndsSentence(strings.TrimSpace(rest)) && small > 0)
}

// ownLabel matches the start of "Status: Completed". Each of a service's labels has one of recordWords, which "Governing Law" has not.
var (
	ownLabel    = regexp.MustCompile(`^\p{L}[\p{L} ]{1,30}:(?:\s|$)`)
	recordWords = wording.Set(`status subject signature signatures initials stamps holder location pool sent resent viewed signed accepted created completed opened
		performed delivered verified by to from cc id ip name title company email phone sms device browser reason type result method details provider issuer
		signer signers sender recipient recipients owner document documents pages file date time timestamp ref reference hash fingerprint checksum authentication parties`)
)

func isSentenceWord(word string) bool { return verbs[word] || termWords[word] }

var isFileName = regexp.MustCompile(`(?i)\.(pdf|docx?)\W*$`)

var isCode = regexp.MustCompile(`^\W*(?:[0-9A-Fa-f-]{16,}|CBJ[\w-]{20,})\W*$`)

// doubtDisclosure makes one thing to look at of the terms for signing electronically that follow a certificate. Each sender writes their own.
func (l *lifter) doubtDisclosure(page int, lines []*document.Line) {
	digest := sha256.New()
	for _, line := range lines {
		// Its first lines have a date and the signers' names.
		if !strings.Contains(line.Text, "created on:") && !strings.HasPrefix(line.Text, "Parties agreed to:") || !l.isRecord(strings.TrimPrefix(line.Text, "Parties agreed to:")) {
			fmt.Fprintln(digest, line.Text)
		}
		erase(line, 0, len(line.Text))
	}
	size := l.doc.Pages[page-1]
	l.doc.Unverified = append(l.doc.Unverified, document.Unverified{
		Page: page, Box: document.Box{Right: size.Width, Bottom: size.Height}, Digest: fmt.Sprintf("%x", digest.Sum(nil)),
		Reason: "the pages from here on are the sender's terms for signing electronically, which the base does not have",
	})
}
