package console

import (
	"strings"

	"github.com/aedifica/aedifica/functions/internal/record"
)

func searchAll(v *visit) error {
	list := listing{Section: "search"}
	if strings.TrimSpace(v.r.FormValue("query")) == "" {
		return show(v, "list", list)
	}
	search, err := queried[record.Search](v, "query", "archived")
	var found record.Page[record.Listed]
	if err == nil {
		found, err = record.BrowseAll(v.ctx, v.Session, search)
	}
	if err == nil {
		list.Entries, err = v.mixedEntries(found.Items)
	}
	list.Filters, list.Next, list.Partial = [][]place{v.orArchived(nil)}, v.next(found.NextCursor), found.Partial
	return showProblem(v, "list", list, err)
}

// mixedEntries words records of several kinds as their own lists do, each with its kind, and keeps their order.
func (v *visit) mixedEntries(records []record.Listed) ([]entry, error) {
	places, entries := map[string][]int{}, make([]entry, len(records))
	for i, listed := range records {
		places[listed.Resource] = append(places[listed.Resource], i)
	}
	for name, places := range places {
		kind := sectionOf(record.Named(name))
		own, err := v.entriesOf(kind, each(places, func(i int) record.Listed { return records[i] }))
		if err != nil {
			return nil, err
		}
		for i, line := range own {
			line.Detail = dotted(v.say(kind.One), line.Detail)
			entries[places[i]] = line
		}
	}
	return entries, nil
}
