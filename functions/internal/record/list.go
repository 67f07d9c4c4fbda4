package record

import (
	"cmp"
	"context"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/sync/errgroup"

	"github.com/aedifica/aedifica/functions/internal/fault"
	"github.com/aedifica/aedifica/functions/internal/i18n"
	"github.com/aedifica/aedifica/functions/internal/model"
	"github.com/aedifica/aedifica/functions/internal/search"
	"github.com/aedifica/aedifica/functions/internal/store"
)

const (
	defaultLimit = 25
	// MaxRowsRead bounds what one page of a list may read.
	MaxRowsRead = 500
)

// Paging asks for one page of a list.
type Paging struct {
	Limit  int    `json:"limit,omitzero" is:"min=1,max=100" doc:"1-100, default 25"`
	Cursor string `json:"cursor,omitzero" doc:"nextCursor of the page before"`
}

// Size is the number of records on the page.
func (p Paging) Size() int { return cmp.Or(p.Limit, defaultLimit) }

// Listing is what every list of records takes.
type Listing struct {
	Paging
	Archived bool `json:"archived,omitzero" doc:"List the archived ones instead"`
}

// Period keeps the records of a range of days.
type Period struct {
	From model.Date `json:"from,omitzero" doc:"YYYY-MM-DD, included"`
	To   model.Date `json:"to,omitzero" doc:"Included"`
}

// Page is part of a list, newest first. It may be empty and still have a next.
type Page[T any] struct {
	Items      []T    `json:"items"`
	NextCursor string `json:"nextCursor,omitzero"`
}

// Filter selects records of type R.
type Filter[R model.Record] interface {
	Selection() Selection[R]
}

// Selection is a filter in the terms of the index.
type Selection[R model.Record] struct {
	Listing
	Period
	// Facets must all hold. The first is taken to be the rarest.
	Facets []string
	query  search.Query
	// Stored replaces Facets for the index, where those are derived on reading.
	Stored []string
}

func (sel Selection[R]) days() model.Days { return model.Days{First: sel.From, Last: sel.To} }

// lookups returns the ways in which the index can narrow the selection; the rest is checked in memory.
func (sel Selection[R]) lookups() [][]string {
	facets, days := sel.Facets, DayTags(sel.days())
	if sel.Stored != nil {
		facets = sel.Stored
	}
	switch {
	case len(sel.query) > 0:
		return sel.query.Lookups()
	case sel.Archived:
		return [][]string{{archivedTag}}
	case len(facets) > 0 && (days == nil || sel.From.DaysUntil(sel.To) > shortSpanDays):
		return [][]string{facets[:1]}
	default:
		return [][]string{days}
	}
}

func (r *Kind[R]) matches(sel Selection[R], record R, zone model.Zone) bool {
	if record.Base().Archived != sel.Archived {
		return false
	}
	if len(sel.Facets) > 0 {
		has := r.Facets(record)
		if slices.ContainsFunc(sel.Facets, func(wanted string) bool { return !slices.Contains(has, wanted) }) {
			return false
		}
	}
	return (sel.Period == Period{} || sel.days().Overlaps(r.Days(record, zone))) &&
		(len(sel.query) == 0 || sel.query.Match(r.Terms(record)))
}

// List returns a page of the records that a filter selects.
func (r *Kind[R]) List(ctx context.Context, s *Session, filter Filter[R]) (Page[R], error) {
	return r.list(ctx, s, filter.Selection())
}

func (r *Kind[R]) list(ctx context.Context, s *Session, sel Selection[R]) (page Page[R], err error) {
	if sel.To != "" && sel.To < sel.From {
		return page, fault.Invalid("to", NotBefore("from"))
	}
	sel.Facets = Present(append(sel.Facets, r.Only)...)
	bound := s.Bind(r.Name, strings.Join(sel.Facets, " "), string(sel.From), string(sel.To),
		strconv.FormatBool(sel.Archived), strings.Join(sel.query, " "))
	before, err := bound.Place(sel.Cursor)
	if err != nil {
		return page, err
	}
	hits, next, err := r.scan(ctx, s, sel, before, MaxRowsRead)
	for _, found := range hits {
		page.Items = append(page.Items, found.value)
	}
	page.NextCursor = bound.Cursor(next)
	return page, err
}

// placed is a value with its place in the order of creation.
type placed[T any] struct {
	value T
	order string
}

// scan reads down from before until it has a page or has spent its budget of
// rows. next is where to go on from, or "" at the end.
func (r *Kind[R]) scan(ctx context.Context, s *Session, sel Selection[R], before string, budget int) (hits []placed[R], next string, err error) {
	lookups := sel.lookups()
	// One row past the page tells whether there is another.
	for size := sel.Size() + 1; budget >= len(lookups); size *= 3 {
		size = min(size, budget/len(lookups))
		budget -= size * len(lookups)
		rows, best, err := sparsest(ctx, s, store.Query{Collection: r.Collection, Before: before, Limit: size}, lookups)
		if err != nil {
			return nil, "", err
		}
		lookups = [][]string{best}
		records, err := r.decode(ctx, s, rows)
		if err != nil {
			return nil, "", err
		}
		for i, record := range records {
			if r.matches(sel, record, s.Org.Timezone) {
				if len(hits) == sel.Size() {
					return hits, before, nil
				}
				hits = append(hits, placed[R]{record, rows[i].Order})
			}
			before = rows[i].Order
		}
		if len(rows) < size {
			return hits, "", nil
		}
	}
	return hits, before, nil
}

func (r *Kind[R]) decode(ctx context.Context, s *Session, rows []store.Row) (records []R, err error) {
	records = make([]R, len(rows))
	for i, row := range rows {
		if records[i], err = store.Decode[R](row); err != nil {
			return nil, err
		}
	}
	if r.Finish != nil {
		err = r.Finish(ctx, s, records)
	}
	return records, err
}

// sparsest runs the query with each lookup at once. Each holds every match, so
// it keeps the one whose page reaches furthest back.
func sparsest(ctx context.Context, s *Session, query store.Query, lookups [][]string) (rows []store.Row, best []string, err error) {
	if len(lookups) == 1 {
		query.AnyTag = lookups[0]
		rows, err = s.Query(ctx, query)
		return rows, lookups[0], err
	}
	pages := make([][]store.Row, len(lookups))
	var group errgroup.Group
	for i := range lookups {
		group.Go(func() (err error) {
			pages[i], _, err = sparsest(ctx, s, query, lookups[i:i+1])
			return err
		})
	}
	if err := group.Wait(); err != nil {
		return nil, nil, err
	}
	for i, page := range pages {
		if len(page) < query.Limit {
			return page, lookups[i], nil
		}
		if last := query.Limit - 1; rows == nil || page[last].Order < rows[last].Order {
			rows, best = page, lookups[i]
		}
	}
	return rows, best, nil
}

// NotBefore says that a date cannot come before the one in another field.
func NotBefore(field string) i18n.Text { return msgNotBefore.With(field) }
