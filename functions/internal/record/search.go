package record

import (
	"context"
	"slices"
	"strconv"
	"strings"

	"github.com/go-json-experiment/json/jsontext"
	"golang.org/x/sync/errgroup"

	"github.com/aedifica/aedifica/functions/internal/fault"
	"github.com/aedifica/aedifica/functions/internal/model"
	"github.com/aedifica/aedifica/functions/internal/search"
)

// Search is what every search takes.
type Search struct {
	Query string `json:"query" is:"required" doc:"Starts of words, in any order; case, accents and spacing do not matter"`
	Listing
}

func (wanted Search) words() (search.Query, error) {
	words := search.Parse(wanted.Query)
	if len(words) == 0 || len(words) > search.MaxWords {
		return nil, fault.Invalid("query", msgQueryWords.With(search.MaxWords))
	}
	return words, nil
}

// Search returns a page of the records that a query finds.
func (r *Kind[R]) Search(ctx context.Context, s *Session, wanted Search, facets ...string) (Page[R], error) {
	words, err := wanted.words()
	if err != nil {
		return Page[R]{}, err
	}
	return r.list(ctx, s, Selection[R]{Listing: wanted.Listing, Facets: facets, query: words})
}

func (r *Kind[R]) searchable() bool { return r.Terms != nil }

func (r *Kind[R]) find(ctx context.Context, s *Session, listing Listing, words search.Query, before string, budget int) ([]placed[Hit], string, error) {
	hits, next, err := r.scan(ctx, s, Selection[R]{Listing: listing, query: words}, before, budget)
	found := make([]placed[Hit], len(hits))
	for i, h := range hits {
		found[i] = placed[Hit]{r.brief(s, h.value), h.order}
	}
	return found, next, err
}

// SearchAll searches every kind of record at once, newest first.
func SearchAll(ctx context.Context, s *Session, wanted Search) (page Page[Hit], err error) {
	searched := slices.DeleteFunc(slices.Clone(registry), func(kind AnyKind) bool { return !kind.searchable() })
	words, err := wanted.words()
	if err != nil {
		return page, err
	}
	bound := s.Bind("search", strconv.FormatBool(wanted.Archived), strings.Join(words, " "))
	before, err := bound.Place(wanted.Cursor)
	if err != nil {
		return page, err
	}
	parts, nexts := make([][]placed[Hit], len(searched)), make([]string, len(searched))
	var group errgroup.Group
	for i, kind := range searched {
		group.Go(func() (err error) {
			parts[i], nexts[i], err = kind.find(ctx, s, wanted.Listing, words, before, MaxRowsRead/len(searched))
			return err
		})
	}
	if err := group.Wait(); err != nil {
		return page, err
	}
	// Below the highest place at which a kind stopped, the merged list has gaps.
	next := slices.Max(nexts)
	hits := slices.DeleteFunc(slices.Concat(parts...), func(h placed[Hit]) bool { return h.order < next })
	slices.SortFunc(hits, func(a, b placed[Hit]) int { return strings.Compare(b.order, a.order) })
	if len(hits) > wanted.Size() {
		hits = hits[:wanted.Size()]
		next = hits[len(hits)-1].order
	}
	for _, h := range hits {
		page.Items = append(page.Items, h.value)
	}
	page.NextCursor = bound.Cursor(next)
	return page, nil
}

// Fetch returns a record that SearchAll found, in brief and as JSON.
func Fetch(ctx context.Context, s *Session, resource string, id model.ID) (Hit, jsontext.Value, error) {
	if kind := Named(resource); kind != nil && kind.searchable() {
		return kind.Fetch(ctx, s, id)
	}
	return Hit{}, nil, fault.New(fault.NotFound, msgNotACitation)
}
