// Package crew keeps members, the plan and the hours that they work.
package crew

import (
	"context"
	"strings"

	"github.com/aedifica/aedifica/functions/internal/access"
	"github.com/aedifica/aedifica/functions/internal/fault"
	"github.com/aedifica/aedifica/functions/internal/i18n"
	"github.com/aedifica/aedifica/functions/internal/model"
	"github.com/aedifica/aedifica/functions/internal/record"
	"github.com/aedifica/aedifica/functions/internal/schema"
	"github.com/aedifica/aedifica/functions/internal/store"
)

var aboutMembers = record.About{
	Name:       "member",
	Collection: store.Members,
	One:        i18n.Phrase{EN: "Member", PT: "Membro"},
	Many:       i18n.Phrase{EN: "Members", PT: "Equipa"},
	Hint:       i18n.Phrase{EN: "member (see get_org)", PT: "membro (veja get_org)"},
	Section:    "settings/members",
}

// Members have no tools: only a person writes them.
var Members = &record.Kind[*model.Member]{
	About:    aboutMembers,
	Settle:   settleMember,
	Headline: func(m *model.Member) (string, string) { return m.Name, "" },
}

// AddMember adds someone to the crew, with no login, once for each key.
func AddMember(ctx context.Context, person *access.Person, member model.Member, key string) (*model.Member, error) {
	member.Active, member.UID = true, ""
	return Members.Create(ctx, record.ForPerson(person, ""), &member, key)
}

// UpdateMember changes a member's details, role, rates or whether they are active.
func UpdateMember(ctx context.Context, person *access.Person, seen record.VersionRef, patch schema.Patch[*model.Member]) (*model.Member, error) {
	return Members.Update(ctx, record.ForPerson(person, ""), seen, patch)
}

func isOwner(member *model.Member) bool {
	return member != nil && member.Active && member.Role == model.RoleOwner
}

// settleMember lets only owners make or change owners, and keeps the firm one who can get in.
func settleMember(ctx context.Context, c *access.Change, before, after *model.Member) error {
	touchesOwner := after.Role == model.RoleOwner || (before != nil && before.Role == model.RoleOwner)
	if touchesOwner && c.Member.Role != model.RoleOwner {
		return fault.New(fault.Forbidden, msgOwnersOnly)
	}
	after.DateRates(before, c.Today())
	if before != nil && before.Manages() != after.Manages() {
		after.Tenure++
	}
	if err := checkEmail(ctx, c, before, after); err != nil {
		return err
	}
	if !isOwner(before) || isOwner(after) {
		return nil
	}
	for row, err := range store.Walk(ctx, c, store.Query{Collection: store.Members, Limit: record.MaxRowsRead}) {
		if err != nil {
			return err
		}
		other, err := store.Decode[*model.Member](row)
		if err != nil {
			return err
		}
		if other.ID != after.ID && isOwner(other) && (other.UID != "" || before.UID == "") {
			// Two owners who remove each other at once cannot both succeed.
			c.Write(store.Guard(row))
			return nil
		}
	}
	return fault.New(fault.InvalidState, msgLastOwner)
}

// checkEmail keeps the e-mail that a member signs in with, and gives no two members the same one.
func checkEmail(ctx context.Context, c *access.Change, before, after *model.Member) error {
	switch {
	case before != nil && strings.EqualFold(string(before.Email), string(after.Email)):
		return nil
	case before != nil && before.UID != "":
		return fault.Field(fault.InvalidState, "email", msgEmailIsLogin)
	case after.Email == "":
		return nil
	}
	// A commit cannot depend on a query, so changes of e-mail take turns on one row.
	if err := access.Revise(ctx, c, c.Key(store.Sequences, "member-emails"), func(turn *int) error { *turn++; return nil }); err != nil {
		return err
	}
	members, err := c.Members(ctx)
	for _, other := range members {
		if other.ID != after.ID && strings.EqualFold(string(other.Email), string(after.Email)) {
			return fault.Invalid("email", msgEmailTaken.With(other.Name))
		}
	}
	return err
}
