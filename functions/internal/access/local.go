package access

import (
	"context"
	"errors"
	"slices"

	"github.com/aedifica/aedifica/functions/internal/fault"
	"github.com/aedifica/aedifica/functions/internal/model"
	"github.com/aedifica/aedifica/functions/internal/store"
)

const localCredentialID = "local"

var ownFirmKey = store.Key{Collection: store.Installation, ID: "ownFirm"}

// OwnFirm returns the local store's own firm. Its first use makes it from org and owner.
func (a *Authenticator) OwnFirm(ctx context.Context, org *model.Organization, owner *model.Member) (Profile, error) {
	for {
		profile, err := a.OwnFirmIfAny(ctx)
		if err != nil || profile.OrgID != "" {
			return profile, err
		}
		// A conflict means that another process has just made it.
		if profile, err = a.createOrg(ctx, org, owner, ownFirmKey); !errors.Is(err, store.ErrConflict) {
			return profile, err
		}
	}
}

// OfferOwnFirm makes a firm the local store's own, unless there is one. The firm need not be ready.
func (a *Authenticator) OfferOwnFirm(ctx context.Context, org model.ID) error {
	if !a.Local {
		return nil
	}
	members, err := store.All[*model.Member](ctx, a.db, string(org), store.Members)
	at := slices.IndexFunc(members, func(m *model.Member) bool { return m.Active && m.Role == model.RoleOwner })
	if err != nil || at < 0 {
		return err
	}
	err = a.db.Commit(ctx, store.Swap(store.Holding(store.Row{Key: ownFirmKey}, Profile{OrgID: org, MemberID: members[at].ID})))
	if errors.Is(err, store.ErrConflict) {
		return nil
	}
	return err
}

// OwnFirmIfAny returns the local store's own firm, or the zero Profile.
func (a *Authenticator) OwnFirmIfAny(ctx context.Context) (Profile, error) {
	if !a.Local {
		return Profile{}, fault.New(fault.InvalidState, msgLocalOnly)
	}
	profile, _, err := store.Load[Profile](ctx, a.db, ownFirmKey)
	return profile, err
}

// LocalAssistant is the keyless caller of `mcp --local`. It has no rate limit.
func (a *Authenticator) LocalAssistant(ctx context.Context, own Profile, toolset Toolset) (*Caller, error) {
	location := Location{Kind: model.ActorLocal, OrgID: own.OrgID, MemberID: own.MemberID, CredentialID: localCredentialID}
	caller, err := a.verify(ctx, a.db, location)
	if fault.Is(err, fault.Unauthenticated) {
		// It belongs to the computer, so when the first owner leaves it works on for the next.
		if owner, absent := a.Operator(ctx, own.OrgID); absent == nil {
			location.MemberID = owner.Member.ID
			caller, err = a.verify(ctx, a.db, location)
		}
	}
	if err == nil {
		caller.Credential.Toolset = toolset
	}
	return caller, err
}

func (a *Authenticator) localCredential() (*Credential, error) {
	if !a.Local {
		return nil, errRefused()
	}
	return &Credential{
		Actor:   model.Actor{ID: localCredentialID, Name: "Local assistant", Kind: model.ActorLocal},
		Scopes:  []Scope{Read, Write},
		Toolset: Standard,
	}, nil
}
