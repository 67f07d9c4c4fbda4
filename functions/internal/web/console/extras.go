package console

import (
	"github.com/aedifica/aedifica/functions/internal/model"
	"github.com/aedifica/aedifica/functions/internal/money"
	"github.com/aedifica/aedifica/functions/internal/office/sales"
	"github.com/aedifica/aedifica/functions/internal/record"
)

func extraEntries(v *visit, list []*model.Extra) ([]entry, error) {
	return each(list, func(extra *model.Extra) entry {
		return entry{
			Href: v.link("extras", extra.ID), Title: extra.Title, Status: string(extra.Status),
			Detail: dotted(extra.ProjectName, v.date(extra.Date)), Amount: v.euros(extra.Totals.Gross),
			Sum: record.Choose(extra.Status == model.ExtraRejected, money.FromCents(0), extra.Totals.Gross),
		}
	}), nil
}

// shownExtra is one version of an extra.
type shownExtra struct {
	*model.Extra
	surroundings
	Project   string
	IsPresent bool
}

// IsOpen reports whether the page's version can be edited and decided.
func (e shownExtra) IsOpen() bool {
	return e.IsPresent && e.Status == model.ExtraProposed && !e.Archived
}

func showExtraFor(v *visit, id model.ID, request *model.Request) error {
	extra, err := sales.Extras.Get(v.ctx, v.Session, id)
	if err != nil {
		return err
	}
	shown := shownExtra{Extra: extra, IsPresent: true}
	if version := v.number("version"); version != 0 && version != extra.Version {
		if shown.Extra, err = sales.Extras.GetVersion(v.ctx, v.Session, id, version); err != nil {
			return err
		}
		shown.IsPresent, shown.Billing = false, nil
	}
	sites, err := v.projectNames(shown.ProjectID)
	if shown.Project = sites[shown.ProjectID]; err != nil {
		return err
	}
	if shown.surroundings, err = extraPapers.surround(v, extraPaper(shown.Extra), extra.Requests, request); err != nil {
		return err
	}
	return show(v, "extra", shown)
}

func showExtra(v *visit) error { return showExtraFor(v, v.id(), nil) }

func reopenExtra(v *visit) error { return v.back(sales.ReopenExtra(v.ctx, v.person, v.seen())) }

func judgeExtra(v *visit) error {
	approve, err := v.choice("approve", "reject")
	if err != nil {
		return err
	}
	return v.back(sales.JudgeExtra(v.ctx, v.person, v.seen(), approve))
}
