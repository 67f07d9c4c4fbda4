package record

import (
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/go-json-experiment/json/jsontext"
	"golang.org/x/sync/errgroup"

	"github.com/aedifica/aedifica/functions/internal/fault"
	"github.com/aedifica/aedifica/functions/internal/model"
	"github.com/aedifica/aedifica/functions/internal/search"
	"github.com/aedifica/aedifica/functions/internal/store"
)

// Search is what every search takes.
type Search struct {
	Query string `json:"query" is:"required,max=500" doc:"Words or their starts, in any order; a typo is forgiven"`
	Listing
}

// found is a hit with its record's row.
type found struct {
	search.Hit
	row store.Row
}

// foundPage is a page of a search, before its rows are decoded.
type foundPage struct {
	hits      []found
	more      bool
	lastAhead search.Place
	bound     Binding
	index     *search.Index
}

// fillNames spares the reading of the records whose names the index has.
func (p foundPage) fillNames(names []model.Name) {
	for _, name := range names {
		*name.Into = p.index.Label(string(name.ID))
	}
}

// pageOfFound returns the items that stand for a search's hits, one for each.
func pageOfFound[T any](p foundPage, items []T, hits []found) Page[T] {
	after := func(hit found) string {
		return p.bound.Cursor(strings.Join(Present(placeText(hit.Place), placeText(p.lastAhead)), "\n"))
	}
	next := ""
	if p.more {
		next = after(p.hits[len(p.hits)-1])
	}
	page := PageOf(items, func(i int) string { return after(hits[i]) }, next)
	page.Partial = len(hits) > 0 && hits[0].Fit == search.Partial
	return page
}

const placeFormat = "%x %x %x %s"

func placeText(place search.Place) string {
	return Choose(place.ID == "", "", fmt.Sprintf(placeFormat, place.Fit, place.Score, place.Created, place.ID))
}

// placesIn returns what a cursor says of the page before.
func placesIn(bound Binding, cursor string) (after *search.Place, lastAhead search.Place, err error) {
	text, err := bound.Place(cursor)
	if text == "" {
		return nil, lastAhead, err
	}
	var places [2]search.Place
	for i, line := range strings.SplitN(text, "\n", len(places)) {
		place := &places[i]
		if _, err := fmt.Sscanf(line, placeFormat, &place.Fit, &place.Score, &place.Created, &place.ID); err != nil {
			return nil, lastAhead, ErrBadCursor()
		}
	}
	return &places[0], places[1], nil
}

// find searches one kind, or every kind if its name is empty.
func find(ctx context.Context, s *Session, wanted Search, kind string, facets []string) (page foundPage, err error) {
	request := search.Request{
		Query: search.Parse(wanted.Query), Facets: indexedFacets(facets), Limit: wanted.Size(),
		Keep: func(class search.Class) bool {
			return class.Archived == wanted.Archived && (class.Kind == kind || kind == "")
		},
	}
	if request.Query.Empty() {
		return page, fault.Invalid("query", msgQueryWords)
	}
	page.bound = s.Bind(append([]string{"search", kind, strconv.FormatBool(wanted.Archived), wanted.Query}, facets...)...)
	if request.After, request.LastAhead, err = placesIn(page.bound, wanted.Cursor); err != nil {
		return page, err
	}
	var (
		result search.Result
		keys   []store.Key
	)
	rows, err := Consult(ctx, s.Tenant, func(index *search.Index) []store.Key {
		page.index, result, keys = index, index.Search(request), nil
		for _, hit := range result.Hits {
			keys = append(keys, s.Key(Named(hit.Kind).Info().Collection, model.ID(hit.ID)))
		}
		return keys
	})
	if err != nil {
		return page, err
	}
	for i, hit := range result.Hits {
		if !rows[keys[i]].Exists() {
			return page, errIndexDamaged()
		}
		page.hits = append(page.hits, found{hit, rows[keys[i]]})
	}
	page.more, page.lastAhead = result.More, result.LastAhead
	return page, nil
}

// Search returns a page of the records that a query finds and that have the facets, best first.
func (r *Kind[R]) Search(ctx context.Context, s *Session, wanted Search, facets ...string) (Page[R], error) {
	facets = Present(append(slices.Clone(facets), r.Only)...)
	page, err := find(ctx, s, wanted, r.Name, facets)
	if err != nil {
		return Page[R]{}, err
	}
	var (
		records []R
		hits    []found
	)
	for _, hit := range page.hits {
		record, err := store.Decode[R](hit.row)
		if err != nil {
			return Page[R]{}, err
		}
		if r.matches(Selection[R]{Listing: wanted.Listing, Facets: facets}, record, s.Org.Timezone) {
			records, hits = append(records, record), append(hits, hit)
		}
	}
	page.fillNames(namesIn(records))
	return pageOfFound(page, records, hits), r.Listed(ctx, s, records)
}

func (r *Kind[R]) searchable() bool { return r.Terms != nil }

// briefsOf reads no name that the index lacks, since a hit shows none but its owner's.
func (r *Kind[R]) briefsOf(ctx context.Context, s *Session, page foundPage, rows []store.Row) (briefs []Hit, err error) {
	records, err := DecodeAll[R](rows)
	if page.fillNames(namesIn(records)); err == nil && r.Finish != nil {
		err = r.Finish(ctx, s, records)
	}
	for _, record := range records {
		briefs = append(briefs, r.brief(s, record))
	}
	return briefs, err
}

func (r *Kind[R]) listedOf(ctx context.Context, s *Session, page foundPage, rows []store.Row) (listed []Listed, err error) {
	records, err := DecodeAll[R](rows)
	if page.fillNames(namesIn(records)); err == nil {
		err = r.Listed(ctx, s, records)
	}
	for _, record := range records {
		listed = append(listed, r.listed(s, record))
	}
	return listed, err
}

// findAll searches every kind, and has each convert its own rows. The items are in the order of the hits.
func findAll[T any](ctx context.Context, s *Session, wanted Search, convert func(AnyKind, context.Context, *Session, foundPage, []store.Row) ([]T, error)) (foundPage, []T, error) {
	page, err := find(ctx, s, wanted, "", nil)
	if err != nil {
		return page, nil, err
	}
	places, items := map[string][]int{}, make([]T, len(page.hits))
	for i, hit := range page.hits {
		places[hit.Kind] = append(places[hit.Kind], i)
	}
	var group errgroup.Group
	for kind, places := range places {
		group.Go(func() error {
			rows := make([]store.Row, len(places))
			for i, place := range places {
				rows[i] = page.hits[place].row
			}
			converted, err := convert(Named(kind), ctx, s, page, rows)
			for i, item := range converted {
				items[places[i]] = item
			}
			return err
		})
	}
	return page, items, group.Wait()
}

// SearchAll searches every kind of record at once, best first.
func SearchAll(ctx context.Context, s *Session, wanted Search) (Page[Hit], error) {
	page, items, err := findAll(ctx, s, wanted, AnyKind.briefsOf)
	for i := range items {
		if owner := page.hits[i].Owner; !strings.Contains(items[i].Title, owner) {
			items[i].Subtitle = Joined(owner, items[i].Subtitle)
		}
	}
	return pageOfFound(page, items, page.hits), err
}

// BrowseAll is SearchAll for a page that words each record itself.
func BrowseAll(ctx context.Context, s *Session, wanted Search) (Page[Listed], error) {
	page, items, err := findAll(ctx, s, wanted, AnyKind.listedOf)
	return pageOfFound(page, items, page.hits), err
}

// Fetch returns a record that SearchAll found, in brief and as JSON.
func Fetch(ctx context.Context, s *Session, resource string, id model.ID) (Hit, jsontext.Value, error) {
	if kind := Named(resource); kind != nil && kind.searchable() {
		return kind.Fetch(ctx, s, id)
	}
	return Hit{}, nil, fault.New(fault.NotFound, msgNotACitation)
}
