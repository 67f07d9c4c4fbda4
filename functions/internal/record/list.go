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
	"github.com/aedifica/aedifica/functions/internal/store"
)

const (
	defaultLimit = 25
	// MaxRowsRead bounds what one page of a list may read.
	MaxRowsRead = 500
	// maxRowsBeforeFirst is how far a list of a period reads on rather than return an empty page.
	maxRowsBeforeFirst = 20 * MaxRowsRead
)

// Paging asks for one page of a list.
type Paging struct {
	Limit  int    `json:"limit,omitzero" is:"min=1,max=100" doc:"1-100, default 25"`
	Cursor string `json:"cursor,omitzero"`
}

// Size is the number of records on the page.
func (p Paging) Size() int { return cmp.Or(p.Limit, defaultLimit) }

// Listing is what every list of records takes.
type Listing struct {
	Paging
	Archived bool `json:"archived,omitzero"`
}

// Period keeps the records of a range of days.
type Period struct {
	From model.Date `json:"from,omitzero" doc:"YYYY-MM-DD"`
	To   model.Date `json:"to,omitzero" doc:"Included"`
}

// Days returns the period as a run of days.
func (p Period) Days() model.Days { return model.Days{First: p.From, Last: p.To} }

// Check refuses a period that ends before it begins.
func (p Period) Check() error {
	if p.To != "" && p.To < p.From {
		return fault.Invalid("to", NotBefore("from"))
	}
	return nil
}

// Filter selects records of type R.
type Filter[R model.Record] interface {
	Selection() Selection[R]
}

// Selection is a filter in the terms of the index.
type Selection[R model.Record] struct {
	Listing
	Period
	// Facets must all hold.
	Facets []string
}

// lookups returns the ways in which the index can narrow the selection; the rest is checked in memory.
func (sel Selection[R]) lookups() (lookups [][]string) {
	if sel.Period != (Period{}) {
		lookups = append(lookups, DayTags(sel.Days()))
	}
	if sel.Archived {
		lookups = append(lookups, []string{archivedTag})
	}
	for _, facet := range sel.Facets {
		lookups = append(lookups, []string{facet})
	}
	if lookups == nil {
		return [][]string{nil}
	}
	return lookups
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
	return sel.Period == Period{} || sel.Days().Overlaps(r.Days(record, zone))
}

// List returns a page of the records that a filter selects.
func (r *Kind[R]) List(ctx context.Context, s *Session, filter Filter[R]) (Page[R], error) {
	return r.list(ctx, s, filter.Selection())
}

func (r *Kind[R]) list(ctx context.Context, s *Session, sel Selection[R]) (page Page[R], err error) {
	bound, before, err := r.resume(s, &sel, "")
	if err != nil {
		return page, err
	}
	hits, next, err := r.scan(ctx, s, sel, before, MaxRowsRead)
	if err != nil {
		return page, err
	}
	return r.pageOf(ctx, s, bound, hits, next)
}

// resume checks and completes a selection, and returns the place that its cursor holds in the named order.
func (r *Kind[R]) resume(s *Session, sel *Selection[R], order string) (bound Binding, place string, err error) {
	if err := sel.Check(); err != nil {
		return "", "", err
	}
	sel.Facets = Present(append(sel.Facets, r.Only)...)
	bound = s.Bind(r.Name, strings.Join(sel.Facets, " "), string(sel.From), string(sel.To), strconv.FormatBool(sel.Archived), order)
	place, err = bound.Place(sel.Cursor)
	return bound, place, err
}

func (r *Kind[R]) pageOf(ctx context.Context, s *Session, bound Binding, hits []placed[R], next string) (Page[R], error) {
	records := make([]R, len(hits))
	for i, found := range hits {
		records[i] = found.value
	}
	return PageOf(records, func(i int) string { return bound.Cursor(hits[i].order) }, bound.Cursor(next)), r.Listed(ctx, s, records)
}

// Listed completes stored records as a list shows them.
func (r *Kind[R]) Listed(ctx context.Context, s *Session, records []R) error {
	var group errgroup.Group
	names := namesIn(records)
	group.Go(func() error { return FillNames(ctx, s.Tenant, names) })
	if r.Finish != nil {
		group.Go(func() error { return r.Finish(ctx, s, records) })
	}
	return group.Wait()
}

// placed is a value with its place in the order of creation.
type placed[T any] struct {
	value T
	order string
}

// scan reads down from before until it has a page or has spent its budget of
// rows. next is where to go on from, or "" at the end.
func (r *Kind[R]) scan(ctx context.Context, s *Session, sel Selection[R], before string, budget int) (hits []placed[R], next string, err error) {
	lookups, spent := sel.lookups(), 0
	// One row past the page tells whether there is another.
	for size := min(sel.Size()+1, budget/len(lookups)); ; size *= 3 {
		left := budget - spent
		if len(hits) == 0 && sel.Period != (Period{}) {
			left = maxRowsBeforeFirst - spent
		}
		if size = min(size, MaxRowsRead, left/len(lookups)); size < 1 {
			return hits, before, nil
		}
		spent += size * len(lookups)
		rows, err := sparsest(ctx, s.Tenant, store.Query{Collection: r.Collection, Before: before, Limit: size}, lookups)
		if err != nil {
			return nil, "", err
		}
		for _, row := range rows {
			record, err := store.Decode[R](row)
			if err != nil {
				return nil, "", err
			}
			if r.matches(sel, record, s.Org.Timezone) {
				if len(hits) == sel.Size() {
					return hits, before, nil
				}
				hits = append(hits, placed[R]{record, row.Order})
			}
			before = row.Order
		}
		if len(rows) < size {
			return hits, "", nil
		}
	}
}

// NotBefore says that a date cannot come before the one in another field.
func NotBefore(field string) i18n.Text { return msgNotBefore.With(field) }
