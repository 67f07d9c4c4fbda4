package console

import (
	"cmp"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"github.com/aedifica/aedifica/functions/internal/model"
	"github.com/aedifica/aedifica/functions/internal/office/purchases"
	"github.com/aedifica/aedifica/functions/internal/record"
)

func purchaseEntries(v *visit, list []*model.Purchase) ([]entry, error) {
	var names []model.Name
	for _, p := range list {
		names = append(names, p.Names()...)
	}
	err := record.FillNames(v.ctx, v.Tenant, names)
	return each(list, v.purchaseEntry), err
}

func (v *visit) purchaseEntry(p *model.Purchase) entry {
	line := entry{
		Href: v.link(purchases.Kind.Section, p.ID), Title: cmp.Or(p.SupplierName, p.Description, p.Number, v.say(purchases.Kind.One)),
		Amount: v.euros(p.Net), Sum: p.Net,
	}
	line.Detail = dotted(v.date(p.Date), p.Number, record.Choose(p.SupplierName == "", "", p.Description), p.ProjectName)
	if p.Unassigned() {
		line.Status = "unassigned"
	} else if p.Unpaid() {
		line.Status = "unpaid"
	}
	return line
}

// sortingPage offers purchases to tick, and what can be said of them all at once.
type sortingPage struct {
	Filters [][]place
	Rows    []sortingRow
	Form    shownForm
	// Action is where the form goes, TickAll the page with every row ticked, and Next the rows after these.
	Action, TickAll, Next string
}

type sortingRow struct {
	entry
	// Ref is the purchase's id and the version that is shown.
	Ref    string
	Ticked bool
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
	link := func(changes ...string) string {
		next := url.Values{"status": query["status"], "supplierId": query["supplierId"]}
		for pair := range slices.Chunk(changes, 2) {
			if next.Set(pair[0], pair[1]); pair[1] == "" {
				next.Del(pair[0])
			}
		}
		return withQuery(v.at("/purchases/sort"), next)
	}
	data := sortingPage{Filters: make([][]place, 2), TickAll: link("cursor", filter.Cursor, "tick", "all")}
	data.Action = strings.Replace(link("cursor", filter.Cursor), "/sort?", "/sort/save?", 1)
	if found.NextCursor != "" {
		data.Next = link("cursor", found.NextCursor)
	}
	for _, status := range filter.Status.Values() {
		data.Filters[0] = append(data.Filters[0], place{Href: link("status", status), Name: v.label(status), Current: status == string(filter.Status)})
	}
	data.Filters[1] = []place{{Href: link("supplierId", ""), Name: v.label("all"), Current: filter.SupplierID == ""}}
	offered := map[model.ID]bool{"": true}
	for _, p := range found.Items {
		ticked := query.Get("tick") == "all" || slices.ContainsFunc(v.r.PostForm["purchase"], func(ref string) bool { return strings.HasPrefix(ref, string(p.ID)+":") })
		data.Rows = append(data.Rows, sortingRow{v.purchaseEntry(p), string(p.ID) + ":" + strconv.Itoa(p.Version), ticked})
		if !offered[p.SupplierID] {
			offered[p.SupplierID] = true
			data.Filters[1] = append(data.Filters[1], place{Href: link("supplierId", string(p.SupplierID)), Name: p.SupplierName, Current: p.SupplierID == filter.SupplierID})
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
		err = purchases.Sort(v.ctx, v.person, sorting, v.ticked("purchase")...)
	}
	if err != nil {
		return sortingPageWith(v, f, err)
	}
	// A supplier whose bills are all done would leave an empty page.
	return v.goTo(markedSaved(withQuery("/purchases/sort", url.Values{"status": v.r.URL.Query()["status"]})))
}
