package console

import (
	"strings"

	"github.com/aedifica/aedifica/functions/internal/model"
	"github.com/aedifica/aedifica/functions/internal/office/contacts"
	"github.com/aedifica/aedifica/functions/internal/office/projects"
	"github.com/aedifica/aedifica/functions/internal/record"
)

const pageLimit = "50"

// entry is a record as a line of a list. Status is a code; the rest is text.
type entry struct {
	Href, Title, Detail string
	// Body is text that is shown whole.
	Body           string
	Status, Amount string
}

// listing is a page of entries.
type listing struct {
	Section string
	Entries []entry
	// Filters are rows of links that narrow the list.
	Filters [][]place
	Next    string
}

// kind says how one resource is listed.
type kind[R model.Record] struct {
	resource *record.Kind[R]
	entries  func(*visit, []R) ([]entry, error)
}

// part returns a page of the records that a filter selects.
func (k kind[R]) part(v *visit, filter record.Filter[R]) (list listing, cursor string, err error) {
	found, err := k.resource.List(v.ctx, v.Session, filter)
	if err != nil {
		return list, "", err
	}
	list.Section = k.resource.Section
	list.Entries, err = k.entries(v, found.Items)
	return list, found.NextCursor, err
}

// related is part for another record's page, which leads on to the section's own list.
func (k kind[R]) related(v *visit, filter record.Filter[R], query string) (listing, error) {
	list, cursor, err := k.part(v, filter)
	if cursor != "" {
		list.Next = v.at("/" + k.resource.Section + "?" + query)
	}
	return list, err
}

// showList shows a section, narrowed by the parameters that names lists.
func showList[F record.Filter[R], R model.Record](v *visit, k kind[R], names []string, filters ...[]place) error {
	filter, err := queried[F](v, append(names, "archived")...)
	if err != nil {
		return err
	}
	list, cursor, err := k.part(v, filter)
	if err != nil {
		return err
	}
	list.Filters, list.Next = filters, v.next(cursor)
	return show(v, "list", list)
}

// queried reads a filter and its page from the address.
func queried[F any](v *visit, names ...string) (F, error) {
	query := v.r.URL.Query()
	query.Set("limit", pageLimit)
	return readValues[F](query, append(names, "cursor", "limit")...)
}

// choices links to the list for each value of a parameter, and for none.
func (v *visit) choices(name string, values []string) []place {
	chosen := v.r.URL.Query().Get(name)
	places := []place{{Href: v.with(name, ""), Name: "all", Current: chosen == ""}}
	for _, value := range values {
		places = append(places, place{Href: v.with(name, value), Name: value, Current: chosen == value})
	}
	return places
}

// orArchived adds a link that turns to the archived records and back.
func (v *visit) orArchived(places []place) []place {
	if v.r.URL.Query().Get("archived") != "" {
		return append(places, place{Href: v.with("archived", ""), Name: "archived", Current: true})
	}
	return append(places, place{Href: v.with("archived", "true"), Name: "archived"})
}

func each[A, B any](values []A, convert func(A) B) []B {
	converted := make([]B, len(values))
	for i, value := range values {
		converted[i] = convert(value)
	}
	return converted
}

// names holds what records are called, by id.
type names map[model.ID]string

func namesOf[R model.Record](v *visit, resource *record.Kind[R], name func(R) string, ids []model.ID) (names, error) {
	found, err := resource.GetMany(v.ctx, v.Session, ids...)
	named := make(names, len(found))
	for id, value := range found {
		named[id] = name(value)
	}
	return named, err
}

func (v *visit) contactNames(ids ...model.ID) (names, error) {
	return namesOf(v, contacts.Kind, func(c *model.Contact) string { return c.Name }, ids)
}

func (v *visit) projectNames(ids ...model.ID) (names, error) {
	return namesOf(v, projects.Kind, func(p *model.Project) string { return p.Name }, ids)
}

func (v *visit) memberNames() (names, error) {
	members, err := v.Members(v.ctx)
	named := make(names, len(members))
	for _, member := range members {
		named[member.ID] = member.Name
	}
	return named, err
}

func searchAll(v *visit) error {
	list := listing{Section: "search"}
	if strings.TrimSpace(v.r.FormValue("query")) == "" {
		return show(v, "list", list)
	}
	search, err := queried[record.Search](v, "query", "archived")
	var found record.Page[record.Hit]
	if err == nil {
		found, err = record.SearchAll(v.ctx, v.Session, search)
	}
	list.Filters, list.Next = [][]place{v.orArchived(nil)}, v.next(found.NextCursor)
	list.Entries = each(found.Items, func(hit record.Hit) entry {
		return entry{
			Href: strings.TrimPrefix(hit.URL(v.Session), string(v.Links)), Title: hit.Title, Status: hit.Resource,
			Detail: dotted(each(strings.Split(hit.Subtitle, " · "), v.label)...),
		}
	})
	return showProblem(v, "list", list, err)
}
