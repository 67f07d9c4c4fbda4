package office

import (
	"context"
	"slices"

	"github.com/aedifica/aedifica/functions/internal/access"
	"github.com/aedifica/aedifica/functions/internal/model"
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

// WhoAmI describes the assistant at the desk. It reads nothing, except a service's firms.
func (d *Desk) WhoAmI(ctx context.Context) (who Identity, err error) {
	credential := d.caller.Credential
	who = Identity{Scopes: credential.Scopes, Toolset: credential.Toolset, Credential: credential.Actor, ServerVersion: version.Number}
	if d.Tenant != nil {
		who.OrgID, who.OrgName, who.Today = d.Org.ID, d.Org.Name, d.Today()
	}
	if d.caller.Service != nil {
		who.Organizations, err = d.caller.Service.Firms(ctx)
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

// Company returns the firm's details and its members, oldest first.
func (d *Desk) Company(ctx context.Context) (Company, error) {
	company := Company{Organization: *d.Org}
	company.Format = 0
	members, err := d.Members(ctx)
	for _, member := range slices.Backward(members) {
		company.Members = append(company.Members, Colleague{member.ID, member.Name, member.Role, member.Active})
	}
	return company, err
}
