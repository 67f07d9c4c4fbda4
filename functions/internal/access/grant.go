package access

import "context"

// GrantKeeper returns the handle through which the OAuth endpoints create,
// renew and end a grant, for a secret that they have matched to its Location.
// It asks nothing of the member, because a demoted person's grant can still be
// revoked: whatever issues a token must check Member.Manages itself.
func (a *Authenticator) GrantKeeper(ctx context.Context, location Location) (*Tenant, error) {
	tenant, _, err := a.seat(ctx, a.db, location.OrgID, location.MemberID)
	if err != nil {
		return nil, err
	}
	if tenant == nil {
		return nil, errRefused()
	}
	tenant.recheck = func(ctx context.Context) (*Tenant, error) { return a.GrantKeeper(ctx, location) }
	return tenant, nil
}
