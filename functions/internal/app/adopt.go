package app

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/aedifica/aedifica/functions/internal/access"
	"github.com/aedifica/aedifica/functions/internal/model"
	"github.com/aedifica/aedifica/functions/internal/store"
)

// Adopt gives a firm that is already in the store an owner who can get in. On
// Firebase that is the user whom login names, as in CreateOrg. On the local store
// it is the user of this machine, whose own firm it becomes.
func (a *App) Adopt(ctx context.Context, orgID model.ID, login *model.Member) (adopted CreatedOrg, err error) {
	owner, err := a.Auth.Operator(ctx, orgID)
	if err != nil {
		return adopted, err
	}
	adopted = CreatedOrg{OrgID: orgID, OwnerID: owner.Member.ID}
	if adopted.PasswordLink, err = a.giveLogin(ctx, login); err != nil {
		return adopted, err
	}
	if a.Settings.Local() {
		return adopted, a.Auth.AdoptFirm(ctx, orgID)
	}
	if err := a.Auth.SetLogin(ctx, access.Profile{OrgID: orgID, MemberID: adopted.OwnerID}, login.UID, login.Email); err != nil {
		return adopted, fmt.Errorf("making the Firebase user %s the owner: %w", login.UID, err)
	}
	// A login from another project would keep its member from being invited in this one.
	_, dead, err := a.logins(ctx, orgID)
	for _, member := range dead {
		err = errors.Join(err, a.Auth.SetLogin(ctx, access.Profile{OrgID: orgID, MemberID: member.ID}, "", member.Email))
	}
	return adopted, err
}

// HasOwnerLogin reports whether some owner of a firm can sign in to this Firebase project.
func (a *App) HasOwnerLogin(ctx context.Context, orgID model.ID) (bool, error) {
	live, _, err := a.logins(ctx, orgID)
	return slices.ContainsFunc(live, func(m *model.Member) bool { return m.Active && m.Role == model.RoleOwner }), err
}

// logins sorts the members who have a uid by whether it leads to their seat in this project.
func (a *App) logins(ctx context.Context, orgID model.ID) (live, dead []*model.Member, err error) {
	members, err := store.All[*model.Member](ctx, a.Store, string(orgID), store.Members)
	if err != nil {
		return nil, nil, err
	}
	for _, member := range members {
		if member.UID == "" {
			continue
		}
		profile, _, readErr := store.Load[access.Profile](ctx, a.Store, access.ProfileKey(member.UID))
		known, err := a.Firebase.HasUser(ctx, member.UID)
		switch err = errors.Join(readErr, err); {
		case err != nil:
			return nil, nil, err
		case known && profile == access.Profile{OrgID: orgID, MemberID: member.ID}:
			live = append(live, member)
		default:
			dead = append(dead, member)
		}
	}
	return live, dead, nil
}
