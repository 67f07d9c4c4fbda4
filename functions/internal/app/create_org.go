package app

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/aedifica/aedifica/functions/internal/identity"
	"github.com/aedifica/aedifica/functions/internal/model"
)

// CreatedOrg is a new firm.
type CreatedOrg struct {
	OrgID   model.ID `json:"orgId"`
	OwnerID model.ID `json:"ownerId"`
	// PasswordLink lets a new Firebase user choose a password.
	PasswordLink string `json:"passwordLink,omitzero"`
}

// CreateOrg makes a firm, and on Firebase its owner's login.
func (a *App) CreateOrg(ctx context.Context, org *model.Organization, owner *model.Member) (created CreatedOrg, err error) {
	if created.PasswordLink, err = a.giveLogin(ctx, owner); err != nil {
		return created, err
	}
	if owner.Name == "" {
		owner.Name, _, _ = strings.Cut(string(owner.Email), "@")
	}
	profile, err := a.Auth.CreateOrg(ctx, org, owner)
	created.OrgID, created.OwnerID = profile.OrgID, profile.MemberID
	return created, err
}

// giveLogin makes the owner's Firebase user, unless owner.UID names one: an
// e-mail alone proves nothing about who holds an account.
func (a *App) giveLogin(ctx context.Context, owner *model.Member) (passwordLink string, err error) {
	switch {
	case a.Firebase == nil && owner.UID != "":
		err = errors.New("--owner-uid names a Firebase user, and the local store has none: give --owner-email")
	case a.Firebase == nil:
	case owner.UID != "":
		owner.Email, err = a.Firebase.EmailOf(ctx, owner.UID)
	default:
		owner.UID, passwordLink, err = a.Firebase.CreateUser(ctx, owner.Email)
	}
	if errors.Is(err, identity.ErrEmailTaken) {
		err = fmt.Errorf("a Firebase user with the e-mail %s exists: if it is the owner's, give its uid as --owner-uid", owner.Email)
	}
	return passwordLink, err
}
