package console

import (
	"cmp"
	"net/url"
	"strings"

	"github.com/aedifica/aedifica/functions/internal/model"
	"github.com/aedifica/aedifica/functions/internal/money"
	"github.com/aedifica/aedifica/functions/internal/office/sales"
	"github.com/aedifica/aedifica/functions/internal/record"
)

const pageLimit = "50"

// listing is a page of entries.
type listing struct {
	Section string
	Entries []entry
	// Filters are rows of links that narrow the list.
	Filters [][]place
	Next    string
	// Actions are the buttons beside the list's title.
	Actions []place
	// Narrowing holds the search and the filters that are not links.
	Narrowing *narrowing
	// Total is the entries' sum. Whole is set if they are all that the filters select.
	Total money.Amount
	Whole bool
	// Partial says that no record has every word of the search.
	Partial bool
}

type narrowing struct {
	Searchable bool
	Query      string
	Form       shownForm
	// Kept are the filters that links set, which the form sends along.
	Kept url.Values
	// Open is set while one of the form's filters applies.
	Open bool
}

// browse returns a page of the records that a query selects.
func (v *visit) browse(kind *section, query url.Values, limit string) (list listing, cursor string, err error) {
	filter := object{"limit": limit, "cursor": clean(query.Get("cursor"))}
	for _, f := range kind.filters {
		filter[f.path] = clean(query.Get(f.path))
	}
	found, err := kind.Browse(v.ctx, v.Session, encodeObject(filter), clean(query.Get("query")))
	if list.Section = kind.Section; err != nil {
		return list, "", err
	}
	list.Partial = found.Partial
	list.Entries, err = v.entriesOf(kind, found.Items)
	return list, found.NextCursor, err
}

// listActions are further buttons of a section's list.
var listActions = map[string][]place{
	"catalog":           {{Href: "/price-adjustments", Name: "adjustPrices"}, {Href: "/import?as=catalog", Name: "importFile"}},
	"price-adjustments": {{Href: "/price-adjustments/new", Name: "add"}},
	"contacts":          {{Href: "/import?as=contacts", Name: "importFile"}},
	"documents":         {{Href: "/import?as=positions", Name: "importBill"}},
	"payments":          {{Href: "/saft", Name: "importSAFT"}, {Href: "/month", Name: "forAccountant"}},
	"purchases":         {{Href: "/purchases/sort", Name: "sortPurchases"}, {Href: "/import?as=purchases", Name: "importEFatura"}},
}

// list is the page of a section, narrowed by its parameters.
func (kind *section) list(v *visit) error {
	query := v.r.URL.Query()
	if kind.Searchable() && query.Get("query") != "" {
		// A search covers all dates, and its form shows that.
		query.Del("from")
		query.Del("to")
	}
	list, cursor, refusal := v.browse(kind, query, pageLimit)
	if refusal != nil && !mendable(refusal) {
		return refusal
	}
	list.Next, list.Whole = v.next(cursor), cursor == "" && !query.Has("cursor")
	for _, line := range list.Entries {
		if line.Sum.IsSet() {
			list.Total = list.Total.Plus(line.Sum)
		}
	}
	for _, action := range listActions[kind.Section] {
		list.Actions = append(list.Actions, place{Href: v.at(action.Href), Name: action.Name})
	}
	list.Actions = append(list.Actions, v.additions(kind, query)...)
	var err error
	if list.Filters, list.Narrowing, err = v.filtersOf(kind, query); err != nil {
		return err
	}
	return showProblem(v, "list", list, refusal)
}

// additions are the buttons that add a record, which starts with what the query says of it.
func (v *visit) additions(kind *section, query url.Values) []place {
	given := url.Values{"back": query["back"]}
	for _, f := range inputs(kind.fields) {
		if id := cmp.Or(query.Get(f.path), query.Get(strings.TrimSuffix(f.path, "s"))); f.refers != nil && id != "" {
			given.Set(f.path, id)
		}
	}
	href := v.at("/" + kind.Section + "/new")
	switch {
	case kind.Name == sales.Documents.Name:
		given.Del("back")
		quote := withQuery(href, given)
		given.Set("type", string(model.Invoice))
		return []place{{Href: withQuery(href, given), Name: "newInvoice"}, {Href: quote, Name: "newQuote", Current: true}}
	case kind.create == nil && kind.Name != sales.Extras.Name:
		return nil
	}
	return []place{{Href: withQuery(href, given), Name: "add", Current: true}}
}

// filtersOf makes links of a list's closed choices, and a form of its other filters.
func (v *visit) filtersOf(kind *section, query url.Values) (links [][]place, rest *narrowing, err error) {
	rest = &narrowing{Searchable: kind.Searchable(), Query: query.Get("query"), Kept: url.Values{}}
	var (
		typed    []field
		switches []place
	)
	for _, f := range kind.filters {
		switch on := query.Get(f.path) != ""; {
		case f.widget == switchWidget:
			switches = append(switches, place{Href: v.with(f.path, record.Choose(on, "", "true")), Name: v.labelIn(kind.About, f.path), Current: on})
			rest.Kept[f.path] = query[f.path]
		case f.Values != nil && len(links) < 2:
			links = append(links, v.choices(kind.About, f.path, f.Values))
			rest.Kept[f.path] = query[f.path]
		default:
			typed, rest.Open = append(typed, f), rest.Open || on
		}
	}
	if len(links) == 0 {
		links = [][]place{nil}
	}
	links[0] = append(links[0], switches...)
	rest.Form, err = v.formFor(kind.About, typed).suggest(query).show(nil)
	return links, rest, err
}

// queried reads a filter and its page from the address.
func queried[F any](v *visit, names ...string) (F, error) {
	query := v.r.URL.Query()
	query.Set("limit", pageLimit)
	return readValues[F](query, append(names, "cursor", "limit")...)
}

// choices links to the list for each value of a parameter, and for none.
func (v *visit) choices(about *record.About, name string, values []string) []place {
	chosen := v.r.URL.Query().Get(name)
	places := []place{{Href: v.with(name, ""), Name: "all", Current: chosen == ""}}
	for _, value := range values {
		places = append(places, place{Href: v.with(name, value), Name: v.labelIn(about, value), Current: chosen == value})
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
