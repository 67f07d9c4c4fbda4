package access

import (
	"context"

	"github.com/aedifica/aedifica/functions/internal/fault"
	"github.com/aedifica/aedifica/functions/internal/model"
	"github.com/aedifica/aedifica/functions/internal/store"
)

// SetLogin makes a Firebase user the one who signs in as a member, in place of
// any who did; with no uid the member has no login, and can be invited. It is
// for whoever holds the store's own credentials.
func (a *Authenticator) SetLogin(ctx context.Context, seat Profile, uid model.ID, email model.Email) error {
	operator, err := a.Operator(ctx, seat.OrgID)
	if err != nil {
		return err
	}
	return operator.Mutate(ctx, func(c *Change) error {
		member, row, err := store.Load[model.Member](ctx, c, c.Key(store.Members, seat.MemberID))
		if err != nil {
			return err
		}
		if !row.Exists() {
			return fault.New(fault.NotFound, msgNoSuchOrg)
		}
		if err := c.moveProfile(ctx, seat, member.UID, uid); err != nil {
			return err
		}
		member.UID, member.Email = uid, email
		c.SaveMember(row, &member, "member.update")
		return nil
	})
}

// SaveMember stores a member's next version over the row that it was read from, for a change to how they sign in.
func (c *Change) SaveMember(row store.Row, member *model.Member, action string) {
	c.Touch(&member.Meta)
	c.Write(store.Swap(store.Holding(row, member)))
	c.Audit(model.AuditEvent{Action: action, EntityID: member.ID, Version: member.Version, Note: member.Name})
}

// moveProfile passes a seat from one uid to another, either of which may be empty. It touches no other seat's profile.
func (c *Change) moveProfile(ctx context.Context, seat Profile, from, to model.ID) error {
	if from != "" && from != to {
		former, row, err := store.Load[Profile](ctx, c, ProfileKey(from))
		if err != nil {
			return err
		}
		if former == seat {
			c.Write(store.Take(row))
		}
	}
	if to == "" {
		return nil
	}
	present, row, err := store.Load[Profile](ctx, c, ProfileKey(to))
	if err == nil && row.Exists() && present != seat {
		err = fault.New(fault.InvalidState, msgAlreadyMember)
	}
	c.Write(store.Swap(store.Holding(row, seat)))
	return err
}

// AdoptFirm makes a firm the local store's own. The one before stays in the store.
func (a *Authenticator) AdoptFirm(ctx context.Context, orgID model.ID) error {
	if !a.Local {
		return fault.New(fault.InvalidState, msgLocalOnly)
	}
	owner, err := a.Operator(ctx, orgID)
	if err != nil {
		return err
	}
	return a.db.Commit(ctx, store.Put(store.Holding(store.Row{Key: ownFirmKey}, Profile{orgID, owner.Member.ID})))
}

// OwnFirmInUse returns the id of the local store's own firm, or "" if there is
// none or nothing has happened in it since it was founded.
func (a *Authenticator) OwnFirmInUse(ctx context.Context) (model.ID, error) {
	own, row, err := store.Load[Profile](ctx, a.db, ownFirmKey)
	if err != nil || !row.Exists() {
		return "", err
	}
	events, err := a.db.Query(ctx, store.Query{Org: string(own.OrgID), Collection: store.Audit, Limit: 2})
	if err != nil || len(events) < 2 {
		return "", err
	}
	return own.OrgID, nil
}
