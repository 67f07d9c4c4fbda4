package office

import (
	"context"

	"github.com/aedifica/aedifica/functions/internal/access"
	"github.com/aedifica/aedifica/functions/internal/fault"
	"github.com/aedifica/aedifica/functions/internal/model"
	"github.com/aedifica/aedifica/functions/internal/schema"
	"github.com/aedifica/aedifica/functions/internal/store"
)

// UpdateOrganization patches the firm's details at the version that was shown.
func (d *Director) UpdateOrganization(ctx context.Context, version int, patch schema.Patch[*model.Organization]) error {
	return d.Mutate(ctx, func(c *access.Change) error {
		org, row, err := store.Load[*model.Organization](ctx, c, c.OrgKey())
		if err != nil {
			return err
		}
		if org.Version != version {
			return versionConflict(version, org.Version)
		}
		patch.Apply(&org)
		if err := org.Check(); err != nil {
			return err
		}
		c.Touch(&org.Meta)
		c.Write(store.Swap(store.Holding(row, org)))
		c.Audit(model.AuditEvent{Action: "organization.update", EntityID: org.ID, Version: org.Version})
		return nil
	})
}

// members has no operations: only a Director's methods write them.
var members = &Resource[*model.Member]{name: "member", collection: store.Members, settle: settleMember}

// AddMember adds someone to the crew, with no login, once for each key.
func (d *Director) AddMember(ctx context.Context, member model.Member, key string) (*model.Member, error) {
	member.Active, member.UID = true, ""
	return members.Create(ctx, d.Desk, &member, key)
}

// UpdateMember changes a member's details, role, rates or whether they are active.
func (d *Director) UpdateMember(ctx context.Context, seen Seen, patch schema.Patch[*model.Member]) (*model.Member, error) {
	return members.Update(ctx, d.Desk, seen, patch)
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
	if !isOwner(before) || isOwner(after) {
		return nil
	}
	for row, err := range store.Walk(ctx, c, store.Query{Collection: store.Members, Limit: maxRowsRead}) {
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

// AuditLog returns a page of the firm's events, or of those about one record.
func (d *Director) AuditLog(ctx context.Context, entityID model.ID, paging Paging) (page Page[model.AuditEvent], err error) {
	bound := d.bind("audit", string(entityID))
	query := store.Query{Collection: store.Audit, Limit: paging.limit() + 1}
	if entityID != "" {
		query.AnyTag = []string{access.EntityTag(entityID)}
	}
	if query.Before, err = bound.place(paging.Cursor); err != nil {
		return page, err
	}
	rows, err := d.Query(ctx, query)
	if err != nil {
		return page, err
	}
	if len(rows) > paging.limit() {
		rows = rows[:paging.limit()]
		page.NextCursor = bound.cursor(rows[len(rows)-1].Order)
	}
	page.Items = make([]model.AuditEvent, len(rows))
	for i, row := range rows {
		if page.Items[i], err = store.Decode[model.AuditEvent](row); err != nil {
			return page, err
		}
	}
	return page, nil
}
