package office

import (
	"context"
	"slices"
	"strconv"
	"strings"

	"github.com/go-json-experiment/json/jsontext"
	"golang.org/x/sync/errgroup"

	"github.com/aedifica/aedifica/functions/internal/codec"
	"github.com/aedifica/aedifica/functions/internal/fault"
	"github.com/aedifica/aedifica/functions/internal/model"
	"github.com/aedifica/aedifica/functions/internal/search"
)

// Search is what every search takes.
type Search struct {
	Query string `json:"query" is:"required" doc:"Starts of words, in any order; case, accents and spacing do not matter"`
	Listing
}

func (s Search) words() (search.Query, error) {
	words := search.Parse(s.Query)
	if len(words) == 0 || len(words) > search.MaxWords {
		return nil, fault.Invalid("query", msgQueryWords.With(search.MaxWords))
	}
	return words, nil
}

// Search returns a page of the records that a query finds.
func (r *Resource[R]) Search(ctx context.Context, d *Desk, s Search, facets ...string) (Page[R], error) {
	words, err := s.words()
	if err != nil {
		return Page[R]{}, err
	}
	return r.list(ctx, d, selection[R]{Listing: s.Listing, facets: facets, query: words})
}

// Found is a record of any kind, in brief.
type Found struct {
	Resource string   `json:"resource"`
	ID       model.ID `json:"id"`
	Title    string   `json:"title"`
	Subtitle string   `json:"subtitle,omitzero"`
}

// searchable is a Resource of any record type.
type searchable interface {
	find(ctx context.Context, d *Desk, listing Listing, words search.Query, before string, budget int) ([]hit[Found], string, error)
	fetch(ctx context.Context, d *Desk, id model.ID) (Found, jsontext.Value, error)
}

// searched pairs the kinds that global search covers with their console sections.
var searched = []struct {
	resource, section string
	searchable
}{
	{Contacts.name, "contacts", Contacts},
	{Projects.name, "projects", Projects},
	{Catalog.name, "catalog", Catalog},
	{Documents.name, "documents", Documents},
	{Extras.name, "extras", Extras},
	{Messages.name, "messages", Messages},
}

func (r *Resource[R]) brief(record R) Found {
	title, subtitle := r.headline(record)
	return Found{Resource: r.name, ID: record.Base().ID, Title: title, Subtitle: subtitle}
}

func (r *Resource[R]) find(ctx context.Context, d *Desk, listing Listing, words search.Query, before string, budget int) ([]hit[Found], string, error) {
	hits, next, err := r.scan(ctx, d, selection[R]{Listing: listing, query: words}, before, budget)
	found := make([]hit[Found], len(hits))
	for i, h := range hits {
		found[i] = hit[Found]{r.brief(h.value), h.order}
	}
	return found, next, err
}

func (r *Resource[R]) fetch(ctx context.Context, d *Desk, id model.ID) (Found, jsontext.Value, error) {
	record, err := r.Get(ctx, d, id)
	if err != nil {
		return Found{}, nil, err
	}
	return r.brief(record), codec.Encode(record), nil
}

// SearchAll searches every kind of record at once, newest first.
func (d *Desk) SearchAll(ctx context.Context, s Search) (page Page[Found], err error) {
	words, err := s.words()
	if err != nil {
		return page, err
	}
	bound := d.bind("search", strconv.FormatBool(s.Archived), strings.Join(words, " "))
	before, err := bound.place(s.Cursor)
	if err != nil {
		return page, err
	}
	parts, nexts := make([][]hit[Found], len(searched)), make([]string, len(searched))
	var group errgroup.Group
	for i, kind := range searched {
		group.Go(func() (err error) {
			parts[i], nexts[i], err = kind.find(ctx, d, s.Listing, words, before, maxRowsRead/len(searched))
			return err
		})
	}
	if err := group.Wait(); err != nil {
		return page, err
	}
	// Below the highest place at which a kind stopped, the merged list has gaps.
	next := slices.Max(nexts)
	hits := slices.DeleteFunc(slices.Concat(parts...), func(h hit[Found]) bool { return h.order < next })
	slices.SortFunc(hits, func(a, b hit[Found]) int { return strings.Compare(b.order, a.order) })
	if len(hits) > s.limit() {
		hits = hits[:s.limit()]
		next = hits[len(hits)-1].order
	}
	for _, h := range hits {
		page.Items = append(page.Items, h.value)
	}
	page.NextCursor = bound.cursor(next)
	return page, nil
}

// PageOf returns a found record's address in the console.
func (d *Desk) PageOf(found Found) string {
	for _, kind := range searched {
		if kind.resource == found.Resource {
			return d.Links.Page(d.Org.ID, kind.section, found.ID)
		}
	}
	return ""
}

// Fetch returns a record that SearchAll found, in brief and as JSON.
func (d *Desk) Fetch(ctx context.Context, resource string, id model.ID) (Found, jsontext.Value, error) {
	for _, kind := range searched {
		if kind.resource == resource {
			return kind.fetch(ctx, d, id)
		}
	}
	return Found{}, nil, fault.New(fault.NotFound, msgNotACitation)
}

// joined is a subtitle of the parts that are present.
func joined(parts ...string) string { return strings.Join(present(parts...), " · ") }
