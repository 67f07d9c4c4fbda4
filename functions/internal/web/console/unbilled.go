package console

import (
	"net/url"
	"slices"

	"golang.org/x/sync/errgroup"

	"github.com/aedifica/aedifica/functions/internal/fault"
	"github.com/aedifica/aedifica/functions/internal/i18n"
	"github.com/aedifica/aedifica/functions/internal/model"
	"github.com/aedifica/aedifica/functions/internal/office/billed"
	"github.com/aedifica/aedifica/functions/internal/office/crew"
	"github.com/aedifica/aedifica/functions/internal/office/projects"
	"github.com/aedifica/aedifica/functions/internal/office/sales"
	"github.com/aedifica/aedifica/functions/internal/record"
	"github.com/aedifica/aedifica/functions/internal/store"
)

// unbilledPage is all that a job can bill: its accepted quotes, and a form for its extras and hours.
type unbilledPage struct {
	Project *model.Project
	Quotes  []shownDocument
	Form    shownForm
	// Ticks is set if there is an extra or an hour to tick.
	Ticks bool
}

// unbilledHours returns a job's approved hours that no invoice holds, oldest first.
func (v *visit) unbilledHours(projectID model.ID) ([]*model.TimeEntry, error) {
	entries, err := everyPage(v, crew.TimeEntries, func(l record.Listing) record.Filter[*model.TimeEntry] {
		return crew.TimeFilter{ProjectID: projectID, Status: model.TimeApproved, Listing: l}
	})
	if err != nil {
		return nil, err
	}
	claims, err := v.Get(v.ctx, each(entries, func(t *model.TimeEntry) store.Key { return v.Key(store.Claims, billed.ClaimID(t.ID)) })...)
	var free []*model.TimeEntry
	for i, claim := range claims {
		if !claim.Exists() {
			free = append(free, entries[i])
		}
	}
	return free, err
}

func unbilledForm(v *visit) *form {
	f := formOf[sales.NewDocument](v, "extraIds", "timeEntryIds", "issueDate", "detail")
	f.about = &record.About{Labels: map[string]i18n.Phrase{}}
	return f
}

func showUnbilled(v *visit) error {
	return showUnbilledForm(v, unbilledForm(v).suggest(url.Values{"issueDate": {string(v.Today())}}).suggest(v.r.URL.Query()), nil)
}

func showUnbilledForm(v *visit, f *form, refusal error) (err error) {
	var (
		page   unbilledPage
		extras []*model.Extra
		hours  []*model.TimeEntry
		group  errgroup.Group
	)
	if page.Project, err = projects.Kind.Get(v.ctx, v.Session, v.id()); err != nil {
		return err
	}
	all := record.Listing{Paging: record.Paging{Limit: 100}}
	group.Go(func() error {
		quotes, err := fullRecords(v, sales.Quotes, sales.TypedFilter{ProjectID: v.id(), Status: model.Accepted, Listing: all})
		page.Quotes = each(quotes, func(quote *model.Document) shownDocument {
			return shownDocument{Document: quote, Present: quote, surroundings: surroundings{Href: v.link("documents", quote.ID)}}
		})
		return err
	})
	group.Go(func() (err error) {
		extras, err = fullRecords(v, sales.Extras, sales.ExtraFilter{ProjectID: v.id(), Status: model.ExtraApproved, Listing: all})
		return err
	})
	group.Go(func() (err error) { hours, err = v.unbilledHours(v.id()); return err })
	if err := group.Wait(); err != nil {
		return err
	}
	extras = slices.DeleteFunc(extras, func(extra *model.Extra) bool { return extra.Billing.Left.Sign() == 0 })
	f.offer("extraIds", each(extras, func(extra *model.Extra) option {
		return option{Value: string(extra.ID), Label: dotted(extra.Title, v.euros(extra.Billing.Left))}
	}))
	f.offer("timeEntryIds", each(hours, func(t *model.TimeEntry) option {
		return option{Value: string(t.ID), Label: dotted(v.date(t.Date), t.MemberName, duration(t.Minutes))}
	}))
	page.Ticks = len(extras)+len(hours) > 0
	if page.Form, err = f.show(refusal); err != nil {
		return err
	}
	return showRefused(v, "unbilled", page, refusal)
}

func saveUnbilled(v *visit) error {
	f := unbilledForm(v).posted()
	var created model.Meta
	typed, err := f.object()
	if err == nil && typed["extraIds"] == nil && typed["timeEntryIds"] == nil {
		err = fault.New(fault.InvalidArgument, msgNothingTicked)
	}
	if err == nil {
		created, err = v.draft(f, typed, object{"type": model.Invoice, "projectId": clean(string(v.id()))})
	}
	if err != nil {
		return showUnbilledForm(v, f, err)
	}
	return v.goTo(documentPapers.path(created.ID))
}
