package console

import (
	"cmp"
	"net/url"
	"slices"

	"github.com/aedifica/aedifica/functions/internal/model"
	"github.com/aedifica/aedifica/functions/internal/office/purchases"
	"github.com/aedifica/aedifica/functions/internal/record"
)

// sortingPage offers purchases to tick, and what can be said of them all at once.
type sortingPage struct {
	Filters [][]place
	Rows    []tickRow
	Form    shownForm
	// Action is where the form goes, and Next the rows after these.
	Action, Next string
}

func sortingForm(v *visit) *form {
	f := formOf[purchases.Sorting](v)
	f.about = &purchases.Kind.About
	return f
}

func showSorting(v *visit) error { return sortingPageWith(v, sortingForm(v), nil) }

func sortingPageWith(v *visit, f *form, refusal error) error {
	query := v.r.URL.Query()
	query.Set("status", cmp.Or(query.Get("status"), "unassigned"))
	query.Set("limit", "100")
	filter, err := readValues[purchases.Filter](query, "status", "supplierId", "cursor", "limit")
	if err != nil {
		return err
	}
	found, err := purchases.Kind.List(v.ctx, v.Session, filter)
	if err != nil {
		return err
	}
	data := sortingPage{Filters: make([][]place, 2), Action: v.saveAddress(), Next: v.next(found.NextCursor)}
	for _, status := range filter.Status.Values() {
		data.Filters[0] = append(data.Filters[0], place{Href: v.with("status", status), Name: v.label(status), Current: status == string(filter.Status)})
	}
	data.Filters[1] = []place{{Href: v.with("supplierId", ""), Name: v.label("all"), Current: filter.SupplierID == ""}}
	offered, posted := map[model.ID]bool{"": true}, v.ticked("tick")
	for _, p := range found.Items {
		ticked := slices.ContainsFunc(posted, func(ref record.VersionRef) bool { return ref.ID == p.ID })
		data.Rows = append(data.Rows, tickRowOf(v.purchaseEntry(p), p.Meta, ticked))
		if !offered[p.SupplierID] {
			offered[p.SupplierID] = true
			data.Filters[1] = append(data.Filters[1], place{Href: v.with("supplierId", string(p.SupplierID)), Name: p.SupplierName, Current: p.SupplierID == filter.SupplierID})
		}
	}
	if data.Form, err = f.show(refusal); err != nil {
		return err
	}
	return showRefused(v, "sort", data, refusal)
}

func sortPurchases(v *visit) error {
	f := sortingForm(v).posted()
	sorting, err := readForm[purchases.Sorting](f)
	if err == nil {
		err = purchases.Sort(v.ctx, v.person, sorting, v.ticked("tick")...)
	}
	if err != nil {
		return sortingPageWith(v, f, err)
	}
	// A supplier whose bills are all done would leave an empty page.
	return v.goTo(markedSaved(withQuery("/purchases/sort", url.Values{"status": v.r.URL.Query()["status"]})))
}
