package console

import (
	"net/url"
	"slices"

	"github.com/aedifica/aedifica/functions/internal/fault"
	"github.com/aedifica/aedifica/functions/internal/model"
	"github.com/aedifica/aedifica/functions/internal/office/crew"
	"github.com/aedifica/aedifica/functions/internal/office/settings"
	"github.com/aedifica/aedifica/functions/internal/record"
	"github.com/aedifica/aedifica/functions/internal/schema"
)

// introduction is what a firm says of itself before its first document is finalized.
type introduction struct {
	OwnName string `json:"ownName" is:"required"`
	model.Organization
}

// needsDetails reports whether a document would name no real firm, or its history no real person.
func needsDetails(org *model.Organization, me *model.Member) bool {
	return org.NIF == "" || model.IsUnnamed(org.Name) || model.IsUnnamed(me.Name)
}

// NeedsDetails leads the person to the first-run page.
func (p page[T]) NeedsDetails() bool { return needsDetails(p.Org, p.Me) }

func welcomeForm(v *visit) *form {
	f := formOf[introduction](v, "ownName", "name", "nif", "phone", "email", "address", "iban", "licence", "taxRegion", "language")
	f.about = &record.About{Labels: welcomeLabels}
	f.fields[slices.IndexFunc(f.fields, func(f field) bool { return f.path == "nif" })].Required = true
	return f
}

func (v *visit) introduction() (introduction, int, error) {
	now := introduction{v.Member.Name, *v.Org}
	if model.IsUnnamed(now.Name) {
		now.Name = ""
	}
	// Until it is edited, a first owner's name is a guess from an account or an e-mail.
	if v.Member.Version == 1 && v.Member.CreatedBy.Kind == model.ActorOperator && needsDetails(v.Org, v.Member) {
		now.OwnName = ""
	}
	return now, v.Org.Version, nil
}

func welcomePage(v *visit) formPage {
	return formPage{Title: v.say(msgWelcome), Intro: v.say(msgWelcomeIntro), Back: "/home"}
}

func showWelcome(v *visit) error {
	now, version, _ := v.introduction()
	return showForm(v, welcomePage(v), filledFrom(welcomeForm(v), now, version), nil)
}

func saveWelcome(v *visit) error {
	f := welcomeForm(v).posted()
	var problems fault.Problems
	for _, field := range f.fields {
		if field.Required && !f.values.Has(field.path) {
			problems.Add(field.path, msgNeeded)
		}
	}
	err := problems.Err()
	if err == nil {
		err = saveEdit(f, func() error { return v.introduce(f) }, v.introduction)
	}
	if err != nil {
		return showForm(v, welcomePage(v), f, err)
	}
	return v.goTo(markedSaved(v.backOr("/home")))
}

func (v *visit) introduce(f *form) error {
	own, err := readValues[schema.Patch[*model.Member]](url.Values{"name": f.values["ownName"]}, "name")
	if err != nil {
		return fault.Invalid("ownName", fault.From(err).Problems[0].Text)
	}
	firm := *f
	firm.fields = slices.Clone(f.fields)
	patch, err := readForm[schema.Patch[*model.Organization]](firm.without("ownName"))
	if err == nil {
		err = settings.UpdateOrganization(v.ctx, v.person, f.version, patch)
	}
	if err == nil && own.Given.Name != v.Member.Name {
		_, err = crew.UpdateMember(v.ctx, v.person, record.VersionRef{ID: v.Member.ID, Version: v.Member.Version}, own)
	}
	return err
}
