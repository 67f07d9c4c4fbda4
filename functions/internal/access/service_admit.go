package access

import (
	"context"
	"errors"
	"slices"

	"github.com/aedifica/aedifica/functions/internal/fault"
	"github.com/aedifica/aedifica/functions/internal/model"
	"github.com/aedifica/aedifica/functions/internal/store"
)

// serviceIn returns the service in row, if the secret behind location is still its own.
func (a *Authenticator) serviceIn(row store.Row, location Location) (*Service, error) {
	service, err := store.Decode[*Service](row)
	if err == nil && (service == nil || !service.Live(a.Now()) || !location.holds(service.Hash)) {
		err = errRefused()
	}
	return service, err
}

// admitService seats a service in the firm that the request selects, at that
// grant's cost. Any other request reaches no firm, and costs the service's own quota.
func (a *Authenticator) admitService(ctx context.Context, location Location, request *Request) (*Caller, error) {
	rows, err := a.db.Get(ctx, serviceKey(location.CredentialID), indexKey(location.CredentialID))
	if err != nil {
		return nil, err
	}
	service, err := a.serviceIn(rows[0], location)
	if err == nil {
		err = a.checkSignature(ctx, &service.Credential, request)
	}
	if err != nil {
		return nil, err
	}
	grants, err := store.Decode[[]Grant](rows[1])
	if err != nil {
		return nil, err
	}
	service.hold(grants)
	var selected model.ID
	if request.Selects != nil {
		selected = request.Selects()
	}
	// Without a grant nothing of the firm is read, so not even timing tells a real id from an invented one.
	if i := slices.IndexFunc(service.Grants, func(grant Grant) bool { return grant.OrgID == selected }); i >= 0 {
		granted := location
		granted.OrgID, granted.MemberID, granted.Serial = selected, service.Grants[i].MemberID, service.Grants[i].Serial
		caller, err := a.admit(ctx, granted, true, nil)
		if err == nil {
			caller.Service = &Serving{service, selected, a}
		}
		if !fault.Is(err, fault.Unauthenticated) {
			return caller, err
		}
	}
	if err := a.countRequest(ctx, location); err != nil {
		return nil, err
	}
	return &Caller{Credential: &service.Credential, Location: location, Service: &Serving{service, selected, a}}, nil
}

// Serving is what a service's request adds to a Caller.
type Serving struct {
	service *Service
	// Selected is the orgId that the request named. The Caller has a Tenant only if that firm granted the service.
	Selected model.ID
	auth     *Authenticator
}

// ServedFirm is a firm that a service may select.
type ServedFirm struct {
	ID     model.ID `json:"id"`
	Name   string   `json:"name"`
	Scopes []Scope  `json:"scopes"`
}

// Firms returns the firms whose grants hold now, oldest grant first, in one round trip.
func (s *Serving) Firms(ctx context.Context) ([]ServedFirm, error) {
	firms := []ServedFirm{}
	var keys []store.Key
	for _, grant := range s.service.Grants {
		keys = append(keys, seatKeys(grant.OrgID, grant.MemberID)...)
	}
	if len(keys) == 0 {
		return firms, nil
	}
	rows, err := s.auth.db.Get(ctx, keys...)
	if err != nil {
		return nil, err
	}
	for i, grant := range s.service.Grants {
		org, orgErr := store.Decode[*model.Organization](rows[2*i])
		member, memberErr := store.Decode[*model.Member](rows[2*i+1])
		if err := errors.Join(orgErr, memberErr); err != nil {
			return nil, err
		}
		if org != nil && member.Upholds(grant.Tenure) {
			firms = append(firms, ServedFirm{org.ID, org.Name, grant.Scopes})
		}
	}
	return firms, nil
}
