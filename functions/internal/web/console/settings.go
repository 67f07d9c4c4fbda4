package console

import (
	"slices"
	"strconv"

	"github.com/aedifica/aedifica/functions/internal/fault"
	"github.com/aedifica/aedifica/functions/internal/model"
	"github.com/aedifica/aedifica/functions/internal/office/crew"
	"github.com/aedifica/aedifica/functions/internal/office/settings"
	"github.com/aedifica/aedifica/functions/internal/schema"
)

// editing is a form at the version that it was filled from.
type editing struct {
	Version int
	Fields  form
}

// mendable reports whether a refused form is worth showing again as it was typed.
func mendable(err error) bool {
	return fault.Is(err, fault.InvalidArgument) || fault.Is(err, fault.InvalidState) || fault.Is(err, fault.Forbidden)
}

func firmForm(org *model.Organization) form {
	return form{
		{Name: "name", Value: org.Name, Required: true, Wide: true},
		{Name: "nif", Value: string(org.NIF)},
		{Name: "email", Value: string(org.Email), Type: "email"},
		{Name: "phone", Value: org.Phone, Type: "tel"},
		{Name: "address.street", Value: org.Address.Street, Wide: true},
		{Name: "address.postalCode", Value: org.Address.PostalCode},
		{Name: "address.city", Value: org.Address.City},
		{Name: "address.country", Value: org.Address.Country},
		{Name: "iban", Value: org.IBAN},
		{Name: "licence", Value: org.Licence},
		{Name: "taxRegion", Value: string(org.TaxRegion), Options: org.TaxRegion.Values()},
		{Name: "footer", Value: org.Footer, Wide: true},
		{Name: "paymentTermDays", Value: strconv.Itoa(org.PaymentTermDays), Type: "number", Required: true},
		{Name: "quoteValidityDays", Value: strconv.Itoa(org.QuoteValidityDays), Type: "number", Required: true},
		{Name: "timezone", Value: string(org.Timezone), Required: true},
		{Name: "language", Value: string(org.Language), Options: org.Language.Values()},
	}
}

func showFirm(v *visit) error { return show(v, "firm", editing{v.Org.Version, firmForm(v.Org)}) }

func saveFirm(v *visit) error {
	typed := editing{v.number("version"), firmForm(v.Org).asPosted(v)}
	patch, err := readValues[schema.Patch[*model.Organization]](v.r.PostForm, typed.Fields.names()...)
	if err == nil {
		err = settings.UpdateOrganization(v.ctx, v.person, typed.Version, patch)
	}
	switch {
	case err == nil:
		return v.goTo("/settings?saved=1")
	case mendable(err):
		return showProblem(v, "firm", typed, err)
	default:
		return err
	}
}

func memberForm(m *model.Member) form {
	return form{
		{Name: "name", Value: m.Name, Required: true},
		{Name: "email", Value: string(m.Email), Type: "email"},
		{Name: "role", Value: string(m.Role), Options: m.Role.Values()},
		{Name: "hourlyCost", Value: m.HourlyCost.String()},
		{Name: "hourlyRate", Value: m.HourlyRate.String()},
	}
}

func activeField(m *model.Member) field {
	return field{Name: "active", Value: strconv.FormatBool(m.Active), Options: []string{"true", "false"}}
}

type crewPage struct {
	Members []*model.Member
	New     form
	// Key makes a form that is sent twice add one member.
	Key model.ID
}

func listMembers(v *visit) error {
	return showCrew(v, memberForm(&model.Member{Role: model.RoleMember}), nil)
}

func showCrew(v *visit, fields form, problem error) error {
	members, err := v.Members(v.ctx)
	if err != nil {
		return err
	}
	slices.Reverse(members)
	return showProblem(v, "members", crewPage{members, fields, model.NewID()}, problem)
}

func addMember(v *visit) error {
	typed := memberForm(&model.Member{}).asPosted(v)
	member, err := readValues[model.Member](v.r.PostForm, typed.names()...)
	if err == nil {
		_, err = crew.AddMember(v.ctx, v.person, member, v.r.PostFormValue("key"))
	}
	if mendable(err) {
		return showCrew(v, typed, err)
	}
	return v.back(err)
}

type memberPage struct {
	editing
	Member *model.Member
	// CanInvite is false on the local store, which has no passwords.
	CanInvite  bool
	Invitation string
}

func (v *visit) memberPage() (memberPage, error) {
	members, err := v.Members(v.ctx)
	if err != nil {
		return memberPage{}, err
	}
	at := slices.IndexFunc(members, func(m *model.Member) bool { return m.ID == v.id() })
	if at < 0 {
		return memberPage{}, errNoPage
	}
	m := members[at]
	return memberPage{editing: editing{m.Version, append(memberForm(m), activeField(m))}, Member: m, CanInvite: v.console.SignIn.Firebase != nil}, nil
}

func showMember(v *visit) error {
	data, err := v.memberPage()
	if err != nil {
		return err
	}
	return show(v, "member", data)
}

func saveMember(v *visit) error {
	data, err := v.memberPage()
	if err != nil {
		return err
	}
	data.editing = editing{v.number("version"), data.Fields.asPosted(v)}
	patch, err := readValues[schema.Patch[*model.Member]](v.r.PostForm, data.Fields.names()...)
	if err == nil {
		_, err = crew.UpdateMember(v.ctx, v.person, v.seen(), patch)
	}
	switch {
	case err == nil:
		return v.goTo("/settings/members?saved=1")
	case mendable(err):
		return showProblem(v, "member", data, err)
	default:
		return err
	}
}

func invite(v *visit) error {
	link, err := v.console.SignIn.Invite(v.ctx, v.person, v.id(), v.number("version"))
	if err != nil {
		return err
	}
	data, err := v.memberPage()
	if err != nil {
		return err
	}
	data.Invitation = link
	return show(v, "member", data)
}
