package console

import (
	"net/url"

	"github.com/aedifica/aedifica/functions/internal/fault"
	"github.com/aedifica/aedifica/functions/internal/model"
	"github.com/aedifica/aedifica/functions/internal/office/payments"
	"github.com/aedifica/aedifica/functions/internal/office/projects"
	"github.com/aedifica/aedifica/functions/internal/office/sales"
	"github.com/aedifica/aedifica/functions/internal/record"
)

// heldRetention is the invoices of a job whose retention is held.
type heldRetention struct {
	Project *model.Project
	Today   model.Date
	Rows    []tickRow
}

func showHeldRetention(v *visit) (err error) {
	page := heldRetention{Today: v.Today()}
	if page.Project, err = projects.Kind.Get(v.ctx, v.Session, v.id()); err != nil {
		return err
	}
	invoices, err := everyPage(v, sales.Invoices, func(l record.Listing) record.Filter[*model.Document] {
		return sales.TypedFilter{ProjectID: v.id(), Listing: l}
	})
	if err != nil {
		return err
	}
	for _, invoice := range invoices {
		if held := invoice.Balance; held != nil && held.Retained.Sign() > 0 {
			line := entry{Title: v.titleOf(invoice), Detail: dotted(invoice.Reference, v.date(invoice.IssueDate)), Amount: v.euros(held.Retained)}
			page.Rows = append(page.Rows, tickRowOf(line, invoice.Meta, true))
		}
	}
	return show(v, "retention", page)
}

// releaseHeldRetention may stop halfway. Its page then lists the rest.
func releaseHeldRetention(v *visit) error {
	invoices := v.ticked("tick")
	if len(invoices) == 0 {
		return fault.New(fault.InvalidArgument, msgNothingTicked)
	}
	given, err := readValues[releaseDay](v.r.PostForm, "date")
	for i := 0; err == nil && i < len(invoices); i++ {
		err = payments.ReleaseRetention(v.ctx, v.person, invoices[i], given.Date)
	}
	if err != nil {
		return err
	}
	return v.goTo(markedSaved("/projects/" + url.PathEscape(string(v.id()))))
}

type releaseDay struct {
	Date model.Date `json:"date" is:"required"`
}

func releaseRetention(v *visit) error {
	release, err := v.choice("release", "hold")
	var given releaseDay
	if release {
		given, err = readValues[releaseDay](v.r.PostForm, "date")
	}
	if err != nil {
		return err
	}
	return v.back(payments.ReleaseRetention(v.ctx, v.person, v.seen(), given.Date))
}
