package render_test

import (
	"strings"

	"chirograph/api"
	"chirograph/internal/document"
	"chirograph/internal/redline"
	"chirograph/internal/report"
)

func kept(text string) redline.Run { return redline.Run{Text: text} }

func deleted(text string, class api.Class, change int) redline.Run {
	return redline.Run{Op: redline.Deleted, Text: text, Class: class, Change: change}
}

func inserted(text string, class api.Class, change int) redline.Run {
	return redline.Run{Op: redline.Inserted, Text: text, Class: class, Change: change}
}

func runs(runs ...redline.Run) []redline.Run { return runs }

// sample has every class of difference and every kind of paragraph.
func sample() *report.Result {
	given := api.Report{
		ExitClass: api.Substantive,
		ExitCode:  2,
		Base: api.Side{Path: "agreed.docx", Format: api.FormatDOCX, Lossiness: "none", ClausesTotal: 5, SHA256: strings.Repeat("a", 64),
			TrackChanges: []api.TrackedChange{{Op: "ins", Text: "monthly", Author: "A"}}},
		Candidate: api.Side{Path: "to sign/final #2.pdf", Format: api.FormatPDF, Lossiness: "extracted", ClausesTotal: 5, SHA256: strings.Repeat("b", 64),
			SetAside:   []api.SetAside{{Rule: "repeated_header", Text: "Confidential", Count: 3}},
			Unverified: []api.Unverified{{ID: "5c0a77e1d2b34f60", Page: new(3), Reason: "the page is a scan"}},
			Signatures: []api.Signature{{Signer: "Birch Ltd", Time: "2027-03-01T09:00:00Z", Intact: true}}},
		Summary: api.Summary{
			Differences: api.ClassCounts{Cosmetic: 1, Typographic: 1, Substantive: 2, Added: 1, Removed: 1, Moved: 1},
			Renumbered:  []api.Renumbered{{Base: "5", Candidate: "3"}},
			Edits:       5, ClausesBlocking: 3, Unverified: 1,
			Filled:     []api.Fill{{ID: "0d1e", Caption: "Name", Value: new("Ann Lee"), Page: new(2)}, {ID: "77ab", Caption: "By", Page: new(2)}},
			Accepted:   []api.Accepted{{ID: "9f3c", ClauseTitle: "Preamble", Edit: &api.Edit{Before: "dated ", Base: "1", Candidate: "2", After: " May"}}},
			Suppressed: []api.Suppressed{{ClauseTitle: "6. Notices", Class: api.Substantive}}, SuppressedByFilter: 1,
		},
		Differences: sampleDifferences(),
		Warnings:    []string{"candidate was extracted from PDF"},
	}
	return &report.Result{Report: given, Redline: redline.Document{Paragraphs: sampleParagraphs()}}
}

func sampleDifferences() []api.Difference {
	return []api.Difference{
		{Class: api.Cosmetic, ClauseTitle: "Preamble", ClauseIndexBase: new(0), ClauseIndexCandidate: new(0),
			Base: new("Ash & Birch"), Candidate: new("Ash\u00a0& Birch"),
			Edits: []api.Edit{{Op: api.OpReplace, Before: "Ash", Base: " ", Candidate: "\u00a0", After: "& Birch", Kind: api.KindSpacing}}},
		{Class: api.Typographic, ClauseTitle: "1. Term", ClauseIndexBase: new(1), ClauseIndexCandidate: new(1),
			Base: new("Two years."), Candidate: new("TWO years."),
			Edits: []api.Edit{{Op: api.OpReplace, Base: "Two", Candidate: "TWO", After: " years.", Kind: api.KindWording, Label: "1", PageCandidate: new(1)}}},
		{Class: api.Substantive, ClauseTitle: "2. Fees", ClauseIndexBase: new(2), ClauseIndexCandidate: new(2),
			Base: new("Pay Ash 500 a m2,\nunder clause 4."), Candidate: new("Pay Аsh 900 a m2,\nunder clause 4."),
			Edits: []api.Edit{
				{Op: api.OpReplace, Before: ". Pay ", Base: "Ash", Candidate: "Аsh", Kind: api.KindLookalike, Label: "2(a)", PageCandidate: new(2)},
				{ID: "a41b09c7e5d8f236", In: "note", Op: api.OpReplace, Before: "Ash ", Base: "500", Candidate: "900", After: " a m2", Kind: api.KindNumber, Label: "2(a)", PageCandidate: new(2)},
				{Op: api.OpReplace, Before: "under clause ", Base: "4", Candidate: "4", After: ".", Kind: api.KindReference, Label: "2(a)", PageBase: new(1)},
			}},
		{Class: api.Moved, ClauseTitle: "3. Law", ClauseIndexBase: new(3), ClauseIndexCandidate: new(4), Base: new("English."), Candidate: new("English.")},
		{Class: api.Removed, ClauseTitle: "4. Audit", ClauseIndexBase: new(4), Base: new("Yearly."),
			Edits: []api.Edit{{Op: api.OpDelete, Base: "Yearly.", Kind: api.KindWording, Label: "4"}}},
		{Class: api.Added, ClauseTitle: "5. Rates", ClauseIndexCandidate: new(5), Candidate: new("Travel 40"),
			Edits: []api.Edit{{Op: api.OpInsert, Candidate: "Travel 40", Kind: api.KindWording, Label: "5", PageCandidate: new(2)}}},
		{Class: api.Substantive, ClauseTitle: "Unverified", Candidate: new("Page 3 could not be read.")},
	}
}

func sampleParagraphs() []redline.Paragraph {
	const grave = api.Substantive
	return []redline.Paragraph{
		{Flow: document.Header, Runs: runs(kept("Draft"))},
		{Page: 1, Runs: runs(kept("Ash"), deleted(" ", api.Cosmetic, 1), inserted("\u00a0", api.Cosmetic, 1), kept("& Birch"))},
		{Heading: true, Runs: runs(kept("1.\tTerm"))},
		{Runs: runs(deleted("Two", api.Typographic, 2), inserted("TWO", api.Typographic, 2), redline.Run{Text: " years.", Marks: document.Bold | document.Italic})},
		{Heading: true, Page: 2, Runs: runs(kept("2. Fees"))},
		{Depth: 1, Page: 2, Runs: runs(kept("(a) Pay "), deleted("Ash", grave, 3), inserted("Аsh", grave, 3), kept(" "),
			deleted("500", grave, 4), inserted("900", grave, 4), kept(" a m"), redline.Run{Text: "2", Marks: document.Raised},
			kept(",\nunder clause "), redline.Run{Text: "4", Class: grave, Change: 5}, kept("."))},
		{End: redline.Deleted, Runs: runs(deleted("3. Law English.", api.Moved, 6))},
		{End: redline.Deleted, Runs: runs(deleted("4. Audit Yearly.", api.Removed, 7))},
		{Heading: true, Runs: runs(deleted("5.", api.Clean, 0), inserted("3.", api.Clean, 0), kept(" Notices"), redline.Run{Text: "1", Marks: document.Raised, Note: 1})},
		{Flow: document.TextBox, Runs: runs(kept("שלום"))},
		{End: redline.Inserted, Runs: runs(inserted("4. Law English.", api.Moved, 6))},
		{Cell: redline.Cell{Table: 1, Column: 1}, Runs: runs(kept("Rate"))},
		{Cell: redline.Cell{Table: 1, Row: 1}, End: redline.Inserted, Runs: runs(inserted("Travel", api.Added, 8))},
		{Cell: redline.Cell{Table: 1, Row: 1, Column: 1}, End: redline.Inserted, Runs: runs(inserted("40", api.Added, 8))},
		{Flow: document.Note, Note: 1, Runs: runs(redline.Run{Text: "¹ ", Note: 1}, kept("By post."))},
		{Flow: document.Note, Note: 2, Runs: runs(kept("Net of tax."))},
		{Flow: document.Footer, Runs: runs(kept("Ref. 12"))},
	}
}

// saying is a comparison in which every text that a document or its name can reach is the given one.
func saying(text string) *report.Result {
	side := api.Side{Path: text, SetAside: []api.SetAside{{Text: text}}, Unverified: []api.Unverified{{Reason: text, Label: text}}, Signatures: []api.Signature{{Signer: text}}}
	edit := api.Edit{Base: text, Candidate: text + "!", Label: text, Before: text, After: text, Kind: api.KindLookalike}
	return &report.Result{
		Report: api.Report{
			ExitClass: api.Substantive, Base: side, Candidate: side, Warnings: []string{text},
			Summary: api.Summary{
				Renumbered: []api.Renumbered{{Base: text, Candidate: text}}, Filled: []api.Fill{{Caption: text, Value: &text}},
				Accepted: []api.Accepted{{ClauseTitle: text, Edit: &edit}}, Suppressed: []api.Suppressed{{ClauseTitle: text}},
			},
			Differences: []api.Difference{
				{Class: api.Substantive, ClauseTitle: text, Base: &text, Candidate: new(text + "!"), Edits: []api.Edit{edit}},
				{Class: api.Substantive, ClauseTitle: text, Candidate: &text},
			},
		},
		Redline: redline.Document{Paragraphs: []redline.Paragraph{
			{Runs: runs(kept(text), deleted(text, api.Substantive, 1), inserted(text, api.Substantive, 1))},
		}},
	}
}
