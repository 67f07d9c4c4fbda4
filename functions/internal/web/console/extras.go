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

// shownExtra is one version of an extra. Base is the firm's address in the console, and Href the extra's.
type shownExtra struct {
	*model.Extra
	Project, Base, Href string
}

// extraAt returns a version of an extra; 0 is the present one.
func (v *visit) extraAt(id model.ID, version int) (*shownExtra, error) {
	extra, err := sales.Extras.GetVersion(v.ctx, v.Session, id, version)
	if err != nil {
		return nil, err
	}
	sites, err := v.projectNames(extra.ProjectID)
	return &shownExtra{extra, sites[extra.ProjectID], v.at(""), v.link("extras", id)}, err
}

func showExtra(v *visit) error {
	extra, err := v.extraAt(v.id(), 0)
	if err != nil {
		return err
	}
	return show(v, "extra", extra)
}

func reopenExtra(v *visit) error { return v.back(sales.ReopenExtra(v.ctx, v.person, v.seen())) }

func judgeExtra(v *visit) error {
	approve, err := v.choice("approve", "reject")
	if err != nil {
		return err
	}
	return v.back(sales.JudgeExtra(v.ctx, v.person, v.seen(), approve))
}
