package console

import (
	"net/url"
	"slices"

	"github.com/aedifica/aedifica/functions/internal/fault"
	"github.com/aedifica/aedifica/functions/internal/model"
	"github.com/aedifica/aedifica/functions/internal/office/contacts"
	"github.com/aedifica/aedifica/functions/internal/record"
	"github.com/aedifica/aedifica/functions/internal/search"
)

// warnOfLikeContacts names the others that have a new contact's name or phone. The contact is saved, so a failure only loses the warning.
func (v *visit) warnOfLikeContacts(id model.ID, typed url.Values) []model.Warning {
	tags := append(contacts.Identifiers(model.Party{Phone: typed.Get("phone")}), contacts.NameTag(typed.Get("name")))
	found, _ := contacts.Kind.Tagged(v.ctx, v.Tenant, record.Present(tags...)...)
	found = slices.DeleteFunc(found, func(c *model.Contact) bool { return c.ID == id || c.Archived })
	if len(found) == 0 {
		return nil
	}
	like := each(found, func(c *model.Contact) string { return dotted(c.Name, c.Phone, c.Address.City) })
	return []model.Warning{{Message: v.say(msgLikeContacts.With(model.Enumerate(like)))}}
}

// checkMemberName refuses a name that another active member has, since the plan and the hours show nothing else of them.
func (v *visit) checkMemberName(f *form) error {
	name := search.Plain(f.values.Get("name"))
	if name == search.Plain(f.was.Get("name")) {
		return nil
	}
	members, err := v.activeMembers()
	if slices.ContainsFunc(members, func(m *model.Member) bool { return m.ID != v.id() && search.Plain(m.Name) == name }) {
		return fault.Invalid("name", msgNameTaken)
	}
	return err
}
