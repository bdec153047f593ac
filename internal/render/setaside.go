package render

import (
	"slices"
	"strings"

	"chirograph/api"
)

// setAsideRule says in plain words what a rule leaves out, and why that is safe or what the reader must check.
type setAsideRule struct{ What, Why string }

// setAsideRules has every rule that the manual lists.
var setAsideRules = map[string]setAsideRule{
	"contents":              {"Table of contents", "These entries only repeat headings, and the headings were compared."},
	"page_number":           {"Page numbers", "They change with the layout, and are no part of the wording."},
	"line_numbers":          {"Line numbers in the margin", "They change with the layout, and are no part of the wording."},
	"repeated_header":       {"Repeats of a header", "The header was compared once. It is the same on the other pages."},
	"repeated_footer":       {"Repeats of a footer", "The footer was compared once. It is the same on the other pages."},
	"repeated_table_header": {"Repeats of a table's first rows", "They were compared once, and only stand again where the table runs on."},
	"unmatched_header":      {"A header that the other document lacks", "It only gives a title, a party's name, a reference or a legend such as \"Confidential\"."},
	"unshown_header":        {"A header that no page shows", "It is for a kind of page, such as an even one, that the other document does not have."},
	"unmatched_footer":      {"A footer that the other document lacks", "It only gives a title, a party's name, a reference or a legend such as \"Confidential\"."},
	"unshown_footer":        {"A footer that no page shows", "It is for a kind of page, such as an even one, that the other document does not have."},
	"same_unverified":       {"Parts that could not be read, and are the same in both", "Both documents store them alike and in the same place, so they show the same."},
	"other_sides_header":    {"A header typed into the text", "It says the same as the other document's header."},
	"other_sides_footer":    {"A footer typed into the text", "It says the same as the other document's footer."},
	"blank_line":            {"Lines to sign or fill in on", "They hold no words. Whatever is written on them was compared."},
	"signature_rule":        {"Lines to sign on", "They hold no words. Whatever is written on them was compared."},
	"rule_line":             {"Drawn lines and table borders", "They hold no words."},
	"link_target":           {"Where a link leads", "The other document has no address to compare it with. The link's words were compared; check the address."},
	"link_definition":       {"A link's definition or title", "It is not printed. The address was compared where the link is used."},
	"struck_text":           {"Struck-out text", "It was read as deleted, so it is a change if the other document keeps it."},
	"hidden_text":           {"Hidden text", "It is not printed. Hidden wording that only the candidate has is listed as a change."},
	"picture_description":   {"Descriptions of pictures", "They are for screen readers, and are not printed."},
	"comment":               {"Comments", "They are remarks on the contract, and no part of it."},
	"esignature_stamp":      {"A signing service's stamp", "It holds only the service's fixed words and an identifier."},
	"field_code":            {"Word's field instructions", "They are not printed. What each field shows was compared."},
	"read_again":            {"Words of a scan that were read again", "The first reading gave way to a second, which is after the arrow."},
	"scanned_picture":       {"Words in a picture on a scan", "The other document has a picture there, such as a logo. Check that it is the same."},
	"scanned_blank":         {"Words on a blank of a scan", "They stand where the other document has a line to fill in. Check each on the page."},
	"unread_page":           {"Wording for a page that could not be read", "It was not compared. Check that the page says the same."},
	"markup":                {"Markdown markup", "It says how the text is laid out, and is not printed."},

	"unused_header_or_footer": {"An unused header or footer", "No page shows it."},
}

// setAsideGroup is all that one rule left out of a side.
type setAsideGroup struct {
	setAsideRule
	Entries []api.SetAside
}

func groupSetAside(entries []api.SetAside) (groups []setAsideGroup) {
	for _, entry := range entries {
		rule, known := setAsideRules[entry.Rule]
		if !known {
			rule.What = strings.ReplaceAll(entry.Rule, "_", " ")
		}
		at := slices.IndexFunc(groups, func(group setAsideGroup) bool { return group.setAsideRule == rule })
		if at < 0 {
			at, groups = len(groups), append(groups, setAsideGroup{setAsideRule: rule})
		}
		groups[at].Entries = append(groups[at].Entries, entry)
	}
	return groups
}
