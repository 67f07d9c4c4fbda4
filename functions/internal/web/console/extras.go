package console

import (
	"github.com/aedifica/aedifica/functions/internal/model"
	"github.com/aedifica/aedifica/functions/internal/office/sales"
)

func extraEntries(v *visit, list []*model.Extra) ([]entry, error) {
	sites, err := v.projectNames(each(list, func(extra *model.Extra) model.ID { return extra.ProjectID })...)
	return each(list, func(extra *model.Extra) entry {
		return entry{
			Href: v.link("extras", extra.ID), Title: extra.Title, Status: string(extra.Status),
			Detail: dotted(sites[extra.ProjectID], v.date(extra.Date)), Amount: v.euros(extra.Totals.Gross),
		}
	}), err
}

type extraPage struct {
	*model.Extra
	Project string
}

func showExtra(v *visit) error {
	extra, err := sales.Extras.Get(v.ctx, v.Session, v.id())
	if err != nil {
		return err
	}
	sites, err := v.projectNames(extra.ProjectID)
	if err != nil {
		return err
	}
	return show(v, "extra", extraPage{extra, sites[extra.ProjectID]})
}

func judgeExtra(v *visit) error {
	approve, err := v.choice("approve", "reject")
	if err != nil {
		return err
	}
	return v.back(sales.JudgeExtra(v.ctx, v.person, v.seen(), approve))
}
