package console

import (
	"net/url"
	"slices"

	"github.com/aedifica/aedifica/functions/internal/model"
	"github.com/aedifica/aedifica/functions/internal/record"
)

// week is Monday to Sunday, with links to its neighbours.
type week struct {
	record.Period
	Days                []model.Date
	Today               model.Date
	Before, This, After string
}

// week reads the parameter "week", which is any of its days.
func (v *visit) week() (week, error) {
	given, err := readValues[struct {
		Week model.Date `json:"week"`
	}](url.Values{"week": {v.r.FormValue("week")}}, "week")
	if err != nil {
		return week{}, err
	}
	w := week{Today: v.Today(), This: v.with("week", "")}
	if w.From = w.Today.Monday(); given.Week != "" {
		w.From = given.Week.Monday()
	}
	for i := range 7 {
		w.Days = append(w.Days, w.From.AddDays(i))
	}
	w.To, w.Before, w.After = w.Days[6], v.with("week", string(w.From.AddDays(-7))), v.with("week", string(w.From.AddDays(7)))
	return w, nil
}

// everyPage returns all that a filter selects, oldest first.
func everyPage[R model.Record](v *visit, resource *record.Kind[R], filter func(record.Listing) record.Filter[R]) (all []R, err error) {
	for listing := (record.Listing{Paging: record.Paging{Limit: 100}}); ; {
		found, err := resource.List(v.ctx, v.Session, filter(listing))
		if err != nil {
			return nil, err
		}
		all = append(all, found.Items...)
		if listing.Cursor = found.NextCursor; listing.Cursor == "" {
			slices.Reverse(all)
			return all, nil
		}
	}
}
