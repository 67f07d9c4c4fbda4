package console

import (
	"html/template"

	"github.com/aedifica/aedifica/functions/internal/model"
	"github.com/aedifica/aedifica/functions/internal/office/settings"
	"github.com/aedifica/aedifica/functions/internal/schema"
)

func showFirm(v *visit) error {
	firm, version, _ := v.firm()
	return showFirmForm(v, filledFrom(formOf[model.Organization](v), firm, version), nil)
}

// firm returns the firm's details with its usual working week spelled out.
func (v *visit) firm() (model.Organization, int, error) {
	firm := *v.Org
	firm.Workdays = firm.WorkingWeek()
	return firm, firm.Version, nil
}

type firmPage struct {
	Form shownForm
	Logo template.URL
}

func showFirmForm(v *visit, f *form, refusal error) (err error) {
	var page firmPage
	if page.Form, err = f.show(refusal); err != nil {
		return err
	}
	if page.Logo, err = v.logoAddress(); err != nil {
		return err
	}
	return showRefused(v, "firm", page, refusal)
}

func saveFirm(v *visit) error {
	f := formOf[model.Organization](v).posted()
	err := saveEdit(f, func() error {
		patch, err := readForm[schema.Patch[*model.Organization]](f)
		if err != nil {
			return err
		}
		return settings.UpdateOrganization(v.ctx, v.person, f.version, patch)
	}, v.firm)
	if err != nil {
		return showFirmForm(v, f, err)
	}
	return v.goTo(markedSaved("/settings"))
}
