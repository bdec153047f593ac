// Package script is the result of comparing two documents: each change with its origin, its class and
// the rule that decided it. The report and every renderer read a Script, and nothing of how it was made.
package script

import (
	"chirograph/api"
	"chirograph/internal/document"
	"chirograph/internal/redline"
)

// The indexes of whatever a script has once for each side.
const (
	Base = iota
	Candidate
)

// SideNames is what messages call the sides.
var SideNames = [2]string{"base", "candidate"}

// Script is all that differs between two documents.
type Script struct {
	Sides [2]Side
	// Sections has every section, with changes or without, in the report's order.
	Sections   []Section
	Renumbered []api.Renumbered
	Warnings   []string
	Fired      Fired
	// Filled holds what was added to an executed candidate in signing it.
	Filled []api.Fill
	// Merged is both documents as one text, if that was asked for. Its runs name changes by their Number.
	Merged redline.Document
	// Flows works out the same by places in the documents, the body first. It is nil unless a side is a Word file,
	// and keeps the comparison's working memory for as long as it is kept.
	Flows func() []redline.Flow
	// Turn is nil unless the candidate has tracked changes.
	Turn *Turn

	// Suppressed holds the sections that a filter dropped, and Accepted what the caller accepted.
	Suppressed []Section
	Accepted   []api.Accepted
}

// Blocks reports whether it holds a substantive change, or anything unverified.
func (s *Script) Blocks() bool {
	for i := range s.Sections {
		if s.Sections[i].Class().Gravity() >= api.Substantive.Gravity() {
			return true
		}
	}
	return len(s.Sides[Base].Unverified)+len(s.Sides[Candidate].Unverified) > 0
}

// Side is what became of one document.
type Side struct {
	Document *document.Document
	// Clauses counts them, and Tier names how they were found.
	Clauses    int
	Tier       string
	SetAside   []document.SetAside
	Unverified []api.Unverified
	// Places says where each of those stands in the wording of both sides, by its id, if that is known.
	Places map[string][2]Source
	// Comments are a Word file's, with their places.
	Comments []api.Comment
}

// Section is a clause with its counterpart, the preamble, the headers or the footers.
type Section struct {
	// Title is for the report. Titles are those without their numbers, the base's first.
	Title  string
	Titles []string
	// Index counts a side's clauses from 1. It is 0 outside clauses, and nil where the side lacks the clause.
	Index [2]*int
	// Text is each side's wording without the heading, if the section differs.
	Text    [2]string
	Changes []Change
	// Move is the Number of the clause's move, or 0 if it stayed in its place.
	Move int
	// Lone is Added or Removed for a clause that one side lacks. It is Whole if nothing else is in it, and then has one change.
	Lone  api.Class
	Whole bool
}

// Class is the gravest class of what differs in the section.
func (s *Section) Class() api.Class {
	class := api.Clean
	if s.Move != 0 {
		class = api.Moved
	}
	for _, change := range s.Changes {
		if s.Lone != "" {
			return s.Lone
		}
		if change.Class.Gravity() > class.Gravity() {
			class = change.Class
		}
	}
	return class
}

// Change is one difference that no rule explains.
type Change struct {
	api.Edit
	Class api.Class
	// Rule names the rule that found it or gave it its class.
	Rule string
	// Number counts a script's changes and moves from 1.
	Number int
	// Sources says where it stands on each side. A side without its words has one empty Source, at their place.
	Sources [2][]Source
	// Sentences quotes each side's sentences around it.
	Sentences [2]string
	// Refreshed: it is in a field that is computed anew on export.
	Refreshed bool
}

// Source is the bytes Lines[Line].Text[Start:End] of a side's document.
type Source struct{ Line, Start, End int }

// Origins traces sources back to the file: to Word runs, boxes on pages or offsets in a text.
func (s *Side) Origins(sources []Source) (origins []document.Anchor) {
	for _, source := range sources {
		origins = append(origins, s.Document.Lines[source.Line].Origins(source.Start, source.End)...)
	}
	return origins
}
