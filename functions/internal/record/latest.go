package record

import (
	"context"
	"slices"
	"strings"
	"time"
)

// placeLayout sorts as text in the order of time.
const placeLayout = "2006-01-02T15:04:05"

// latest returns a page of a selection in the order in which its records happened.
// The store gives them in the order in which they were made. So once there is a
// pageful, the period shrinks to the days on which another could still displace one.
func (r *Kind[R]) latest(ctx context.Context, s *Session, sel Selection[R]) (page Page[R], err error) {
	bound, below, err := r.resume(s, &sel, "happened")
	if err != nil {
		return page, err
	}
	zone := s.Org.Timezone
	if below != "" {
		at, err := time.Parse(placeLayout, below[:min(len(below), len(placeLayout))])
		if err != nil {
			return page, ErrBadCursor()
		}
		sel.To = zone.DateOf(at)
	}
	var best []placed[R]
	for before := ""; ; {
		var hits []placed[R]
		if hits, before, err = r.scan(ctx, s, sel, before, MaxRowsRead); err != nil {
			return page, err
		}
		for _, hit := range hits {
			if hit.order = r.Happened(hit.value, zone).UTC().Format(placeLayout) + hit.order; below == "" || hit.order < below {
				best = append(best, hit)
			}
		}
		slices.SortFunc(best, func(a, b placed[R]) int { return strings.Compare(b.order, a.order) })
		// One record past the page tells whether there is another.
		if len(best) > sel.Size() {
			best = best[:sel.Size()+1]
			sel.From = zone.DateOf(r.Happened(best[sel.Size()].value, zone))
		}
		if before == "" {
			break
		}
	}
	var next string
	if len(best) > sel.Size() {
		best, next = best[:sel.Size()], best[sel.Size()-1].order
	}
	return r.pageOf(ctx, s, bound, best, next)
}
