package docx

import (
	"context"
	"strings"

	"chirograph/internal/document"
)

// maker is who made a tracked change, and when.
type maker struct{ author, date string }

func makerOf(r *document.Revision) maker { return maker{r.Author, r.Date} }

// likeness is what a tracked change and its copy in a later version have in common.
type likeness struct {
	maker
	inserted     bool
	text, beside string
}

// likenesses describe a change ever more loosely: with the words before it, with those after it, and alone.
func likenesses(doc *document.Document, r *document.Revision, by maker) [3]likeness {
	const reach = 24
	var before, after string
	if r.From.Line < len(doc.Lines) && r.To.Line < len(doc.Lines) {
		first, last := doc.Lines[r.From.Line].Text, doc.Lines[r.To.Line].Text
		from, to := min(r.From.Offset, len(first)), min(r.To.Offset, len(last))
		before, after = first[max(0, from-reach):from], last[to:min(len(last), to+reach)]
	}
	return [3]likeness{{by, r.Inserted, r.Text, "<" + before}, {by, r.Inserted, r.Text, ">" + after}, {by, r.Inserted, r.Text, ""}}
}

// laterNames says how the later version knows each maker of the earlier one's changes. Mail filters wipe names and dates,
// so one whom it lacks is whoever has the same change in the same place there, with that date or none.
func laterNames(earlier, later *document.Document) map[maker]maker {
	present, placed := map[maker]bool{}, map[likeness]maker{}
	for i := range later.Revisions {
		r := &later.Revisions[i]
		present[makerOf(r)] = true
		all := likenesses(later, r, maker{date: r.Date})
		placed[all[0]], placed[all[1]] = makerOf(r), makerOf(r)
	}
	names := map[maker]maker{}
	for i := range earlier.Revisions {
		r := &earlier.Revisions[i]
		by := makerOf(r)
		if _, named := names[by]; !named {
			names[by] = by
		}
		if present[names[by]] {
			continue
		}
		dated, undated := likenesses(earlier, r, maker{date: r.Date}), likenesses(earlier, r, maker{})
		for _, key := range []likeness{dated[0], dated[1], undated[0], undated[1]} {
			if name, found := placed[key]; found {
				names[by] = name
				break
			}
		}
	}
	return names
}

// alreadyPending says of each of the later version's changes whether the earlier one has it too.
func alreadyPending(ctx context.Context, earlier, later *document.Document, names map[maker]maker) []bool {
	inherited, claimed := make([]bool, len(later.Revisions)), make([]bool, len(earlier.Revisions))
	for looseness := range 3 {
		free := map[likeness][]int{}
		for i := range earlier.Revisions {
			if r := &earlier.Revisions[i]; !claimed[i] {
				key := likenesses(earlier, r, names[makerOf(r)])[looseness]
				free[key] = append(free[key], i)
			}
		}
		for i := range later.Revisions {
			r := &later.Revisions[i]
			if key := likenesses(later, r, makerOf(r))[looseness]; !inherited[i] && len(free[key]) > 0 {
				inherited[i], claimed[free[key][0]], free[key] = true, true, free[key][1:]
			}
		}
	}
	// Word cuts a change wherever a later one falls in it, so the words of the rest are matched off in order.
	texts, words := map[likeness][]string{}, map[likeness]string{}
	for i := range earlier.Revisions {
		if r := &earlier.Revisions[i]; !claimed[i] {
			key := likeness{maker: names[makerOf(r)], inserted: r.Inserted}
			texts[key] = append(texts[key], r.Text)
		}
	}
	for key, list := range texts {
		words[key] = strings.Join(list, "")
	}
	for i := range later.Revisions {
		if r := &later.Revisions[i]; !inherited[i] && ctx.Err() == nil {
			key := likeness{maker: makerOf(r), inserted: r.Inserted}
			if _, rest, found := strings.Cut(words[key], r.Text); found {
				inherited[i], words[key] = true, rest
			}
		}
	}
	return inherited
}
