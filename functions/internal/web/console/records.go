package console

import (
	"cmp"
	"net/url"
	"slices"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"golang.org/x/sync/errgroup"

	"github.com/aedifica/aedifica/functions/internal/model"
	"github.com/aedifica/aedifica/functions/internal/record"
)

// relatedLimit is the records of each kind that another record's page lists.
const relatedLimit = "8"

// recordPage is the page of one record.
type recordPage struct {
	Section, Title, Status string
	Meta                   model.Meta
	// Summary is a project's.
	Summary *model.ProjectSummary
	Facts   []fact
	Charts  []*chart
	// Texts are the facts that take several lines.
	Texts []fact
	// Editable offers the form and the archive.
	Editable bool
	// Actions lead to further pages, and Steps are taken at once.
	Actions []place
	Steps   []step
	Related []listing
}

// step is a button that asks its question, and then posts the record's version to an address.
type step struct{ Href, Name, Question string }

func metaOf(encoded jsontext.Value) (meta model.Meta) {
	// What the office wrote is a record.
	_ = json.Unmarshal(encoded, &meta)
	return meta
}

// page describes the record in the path from its fields, with the records that refer to it.
func (kind *section) page(v *visit) (recordPage, error) {
	var (
		group   errgroup.Group
		related []listing
	)
	hit, encoded, err := kind.Fetch(v.ctx, v.Session, v.id())
	if err != nil {
		return recordPage{}, err
	}
	group.Go(func() (err error) { related, err = v.relatedTo(kind, v.id()); return err })
	o := objectOf(encoded)
	page := recordPage{
		Section: kind.Section, Title: v.nameOf(record.Listed{Hit: hit, JSON: encoded}, v.membersOnce()), Status: textOf(o["status"]), Meta: metaOf(encoded),
		Editable: kind.update != nil && kind.Editable(encoded),
	}
	var short, long []field
	for _, f := range kind.fields {
		switch {
		case f.path == "status", f.widget == textWidget && textOf(valueAt(o, f.path)) == hit.Title:
		case f.widget == proseWidget, f.widget == rowsWidget:
			long = append(long, f)
		default:
			short = append(short, f)
		}
	}
	group.Go(func() (err error) { page.Facts, err = v.factsOf(kind.About, short, o); return err })
	group.Go(func() (err error) { page.Texts, err = v.factsOf(kind.About, long, o); return err })
	err = group.Wait()
	page.Related = related
	return page, err
}

func (kind *section) detail(v *visit) error {
	page, err := kind.page(v)
	if err != nil {
		return err
	}
	return showRecord(v, page)
}

func showRecord(v *visit, r recordPage) error {
	empty := fact.isEmpty
	r.Facts = append(r.Facts, fact{Name: "createdBy", Value: dotted(v.actor(r.Meta.CreatedBy), v.when(r.Meta.CreatedAt))})
	r.Facts, r.Texts = slices.DeleteFunc(r.Facts, empty), slices.DeleteFunc(r.Texts, empty)
	return show(v, "record", r)
}

// relatedTo lists, side by side, the records of each kind that can be filtered by this one.
func (v *visit) relatedTo(target *section, id model.ID) ([]listing, error) {
	kinds := slices.SortedStableFunc(slices.Values(sections()), func(a, b *section) int {
		return cmp.Compare(cmp.Or(a.Menu, 45), cmp.Or(b.Menu, 45))
	})
	var group errgroup.Group
	lists := make([]listing, len(kinds))
	for i, kind := range kinds {
		at := slices.IndexFunc(kind.filters, func(f field) bool { return f.refers != nil && f.refers.Info().Name == target.Name })
		if at < 0 {
			continue
		}
		group.Go(func() error {
			query := url.Values{kind.filters[at].path: {string(id)}}
			list, cursor, err := v.browse(kind, query, relatedLimit)
			if cursor != "" {
				list.Next = withQuery(v.at("/"+kind.Section+"/all"), query)
			}
			query.Set("back", "/"+target.Section+"/"+string(id))
			list.Actions = v.additions(kind, query)
			lists[i] = list
			return err
		})
	}
	err := group.Wait()
	return slices.DeleteFunc(lists, func(list listing) bool { return len(list.Entries) == 0 && list.Actions == nil }), err
}
