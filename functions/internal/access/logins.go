package access

import (
	"context"
	"errors"
	"time"

	"github.com/aedifica/aedifica/functions/internal/fault"
	"github.com/aedifica/aedifica/functions/internal/model"
	"github.com/aedifica/aedifica/functions/internal/store"
)

// loginCheckEvery is how often an instance asks whether the user behind a credential can still sign in.
const loginCheckEvery = time.Minute

// checkLogin refuses the credentials of a member whose user was disabled or
// deleted, and ends them for good. While that cannot be asked, the store alone decides.
func (a *Authenticator) checkLogin(ctx context.Context, tenant *Tenant) error {
	uid := tenant.Member.UID
	if uid == "" || a.LoginEnded == nil {
		return nil
	}
	if last, asked := a.logins.Get(uid); asked && a.Now().Sub(last) < loginCheckEvery {
		return nil
	}
	if !a.LoginEnded(ctx, uid) {
		a.logins.Add(uid, a.Now())
		return nil
	}
	change, member := Unattended(a.db, tenant.Org), *tenant.Member
	member.Tenure++
	change.SaveMember(tenant.guards[0], &member, "member.disabled")
	// After a conflict the member is read anew by the next request.
	if err := a.db.Commit(ctx, change.Writes()...); err != nil && !errors.Is(err, store.ErrConflict) {
		return err
	}
	return errRefused()
}

// RemoveLogin takes a member's login away, with all that stood on it. They can then be invited anew.
func (p *Person) RemoveLogin(ctx context.Context, id model.ID) error {
	if !store.ValidID(string(id)) {
		return fault.New(fault.NotFound, msgNoSuchOrg)
	}
	return p.Mutate(ctx, func(c *Change) error {
		member, row, err := store.Load[*model.Member](ctx, c, c.Key(store.Members, id))
		switch {
		case err != nil || member == nil || member.UID == "":
			return err
		case member.ID == c.Member.ID:
			return fault.New(fault.InvalidState, msgOwnLogin)
		case member.Role == model.RoleOwner && c.Member.Role != model.RoleOwner:
			return fault.New(fault.Forbidden, msgOwnersLogin)
		}
		if err := c.moveProfile(ctx, Profile{c.Org.ID, id}, member.UID, ""); err != nil {
			return err
		}
		member.UID = ""
		member.Tenure++
		c.SaveMember(row, member, "member.unlink")
		return nil
	})
}
