package access

import (
	"context"
	"errors"

	"github.com/aedifica/aedifica/functions/internal/fault"
	"github.com/aedifica/aedifica/functions/internal/model"
	"github.com/aedifica/aedifica/functions/internal/store"
)

const localCredentialID = "local"

var ownFirmKey = store.Key{Collection: store.Installation, ID: "ownFirm"}

// OwnFirm returns the local store's own firm. Its first use founds it from org and owner.
func (a *Authenticator) OwnFirm(ctx context.Context, org *model.Organization, owner *model.Member) (Profile, error) {
	if !a.Local {
		return Profile{}, fault.New(fault.InvalidState, msgLocalOnly)
	}
	for {
		profile, row, err := store.Load[Profile](ctx, a.db, ownFirmKey)
		if err != nil || row.Exists() {
			return profile, err
		}
		// A conflict means that another process has just founded it.
		if profile, err = a.createOrg(ctx, org, owner, ownFirmKey); !errors.Is(err, store.ErrConflict) {
			return profile, err
		}
	}
}

// LocalAssistant is the keyless caller of `mcp --local`. It has no rate limit.
func (a *Authenticator) LocalAssistant(ctx context.Context, own Profile, toolset Toolset) (*Caller, error) {
	location := Location{Kind: model.ActorLocal, OrgID: own.OrgID, MemberID: own.MemberID, CredentialID: localCredentialID}
	caller, err := a.verify(ctx, location)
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
