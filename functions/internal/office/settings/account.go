package settings

import (
	"context"
	"slices"

	"github.com/aedifica/aedifica/functions/internal/access"
	"github.com/aedifica/aedifica/functions/internal/model"
	"github.com/aedifica/aedifica/functions/internal/record"
	"github.com/aedifica/aedifica/functions/internal/version"
)

// Identity is who an assistant is.
type Identity struct {
	OrgID         model.ID       `json:"orgId,omitzero"`
	OrgName       string         `json:"orgName,omitzero"`
	Scopes        []access.Scope `json:"scopes"`
	Toolset       access.Toolset `json:"toolset"`
	Credential    model.Actor    `json:"credential"`
	Today         model.Date     `json:"today,omitzero"`
	ServerVersion string         `json:"serverVersion"`
	// Organizations are the firms that a service may select.
	Organizations []access.ServedFirm `json:"organizations,omitzero"`
}

// WhoAmI describes the session's assistant. It reads nothing, except a service's firms.
func WhoAmI(ctx context.Context, s *record.Session, _ struct{}) (who Identity, err error) {
	credential := s.Caller.Credential
	who = Identity{Scopes: credential.Scopes, Toolset: credential.Toolset, Credential: credential.Actor, ServerVersion: version.Number}
	if s.Tenant != nil {
		who.OrgID, who.OrgName, who.Today = s.Org.ID, s.Org.Name, s.Today()
	}
	if s.Caller.Service != nil {
		who.Organizations, err = s.Caller.Service.Firms(ctx)
	}
	return who, err
}

// Company is a firm with its members, without their pay.
type Company struct {
	model.Organization
	Members []Colleague `json:"members"`
}

// Colleague is a member as an assistant sees them.
type Colleague struct {
	ID     model.ID   `json:"id"`
	Name   string     `json:"name"`
	Role   model.Role `json:"role"`
	Active bool       `json:"active"`
}

// GetCompany returns the firm's details and its members, oldest first.
func GetCompany(ctx context.Context, s *record.Session, _ struct{}) (Company, error) {
	company := Company{Organization: *s.Org}
	company.Format = 0
	members, err := s.Members(ctx)
	for _, member := range slices.Backward(members) {
		company.Members = append(company.Members, Colleague{member.ID, member.Name, member.Role, member.Active})
	}
	return company, err
}
