package console

import (
	"cmp"
	"net/url"
	"slices"

	"github.com/aedifica/aedifica/functions/internal/model"
	"github.com/aedifica/aedifica/functions/internal/office/crew"
	"github.com/aedifica/aedifica/functions/internal/schema"
)

type crewPage struct {
	Members []*model.Member
	New     shownForm
}

func newMemberForm(v *visit) *form {
	return formOf[model.Member](v, "name", "role", "email", "hourlyCost", "hourlyRate")
}

func listMembers(v *visit) error {
	return showCrew(v, newMemberForm(v).suggest(url.Values{"role": {string(model.RoleMember)}}), nil)
}

func showCrew(v *visit, f *form, refusal error) (err error) {
	var page crewPage
	if page.Members, err = v.Members(v.ctx); err != nil {
		return err
	}
	slices.Reverse(page.Members)
	if page.New, err = f.show(refusal); err != nil {
		return err
	}
	return showRefused(v, "members", page, refusal)
}

func addMember(v *visit) error {
	f := newMemberForm(v).posted()
	member, err := readForm[model.Member](f)
	if err = cmp.Or(err, v.checkMemberName(f)); err == nil {
		_, err = crew.AddMember(v.ctx, v.person, member, f.key)
	}
	if err != nil {
		return showCrew(v, f, err)
	}
	return v.goTo(markedSaved("/settings/members"))
}

type memberPage struct {
	Member *model.Member
	Form   shownForm
	// CanInvite is false on the local store, which has no passwords.
	CanInvite  bool
	Invitation string
}

func (v *visit) member() (*model.Member, int, error) {
	member, _, err := crew.Members.Load(v.ctx, v.Tenant, v.Tenant, v.id())
	if err != nil {
		return nil, 0, err
	}
	return member, member.Version, nil
}

func showMember(v *visit) error { return showMemberPage(v, memberPage{}, nil, nil) }

// showMemberPage shows f, or else the member's form as it is stored.
func showMemberPage(v *visit, page memberPage, f *form, refusal error) (err error) {
	if page.Member, _, err = v.member(); err != nil {
		return err
	}
	if f == nil {
		f = filledFrom(sectionOf(crew.Members).form(v), page.Member, page.Member.Version)
	}
	if page.Form, err = f.show(refusal); err != nil {
		return err
	}
	page.CanInvite = v.console.SignIn.Firebase != nil
	return showRefused(v, "member", page, refusal)
}

func saveMember(v *visit) error {
	f := sectionOf(crew.Members).form(v).posted()
	err := saveEdit(f, func() error {
		patch, err := readForm[schema.Patch[*model.Member]](f)
		if err = cmp.Or(err, v.checkMemberName(f)); err == nil {
			_, err = crew.UpdateMember(v.ctx, v.person, v.seen(), patch)
		}
		return err
	}, v.member)
	if err != nil {
		return showMemberPage(v, memberPage{}, f, err)
	}
	return v.goTo(markedSaved("/settings/members"))
}

func invite(v *visit) error {
	link, err := v.console.SignIn.Invite(v.ctx, v.person, v.id(), v.number("version"))
	if err != nil {
		return err
	}
	return showMemberPage(v, memberPage{Invitation: link}, nil, nil)
}

func removeLogin(v *visit) error { return v.back(v.person.RemoveLogin(v.ctx, v.id())) }
