package access

import (
	"context"
	"slices"

	"github.com/aedifica/aedifica/functions/internal/fault"
	"github.com/aedifica/aedifica/functions/internal/model"
	"github.com/aedifica/aedifica/functions/internal/store"
)

// maxGrants keeps a service's whoami, which reads two rows a firm, within the 500 that a call may read.
const maxGrants = 250

// GrantSpec describes a firm's grant to a service. Without scopes it is read-only.
type GrantSpec struct {
	ServiceID model.ID `json:"serviceId" is:"required"`
	Scopes    []Scope  `json:"scopes,omitzero" is:"max=2"`
}

// GrantService lets a service work for the firm, on the person's membership. It
// replaces any earlier grant to that service, and ends what stood on that one.
func (p *Person) GrantService(ctx context.Context, spec GrantSpec) (grant *Credential, err error) {
	err = p.Mutate(ctx, func(c *Change) error {
		service, _, err := loadService(ctx, c, spec.ServiceID)
		if err != nil {
			return err
		}
		if !service.Live(c.At) {
			return fault.New(fault.NotFound, msgNoSuchService)
		}
		grant = c.NewCredential(model.ActorService, service.Name, spec.Scopes, service.Toolset)
		grant.ID, grant.Serial = service.ID, model.NewID()
		if err := c.reindex(ctx, service.ID, Grant{c.Org.ID, grant.MemberID, grant.Serial, grant.Scopes, grant.Tenure}); err != nil {
			return err
		}
		// The swap of the index already orders all changes to this row.
		c.Write(store.Put(store.Holding(c.NewRow(store.ServiceGrants, grant.ID), grant)))
		c.Audit(model.AuditEvent{Action: "grant.create", EntityID: grant.ID, Note: grant.Name})
		return nil
	})
	return grant, err
}

// reindex replaces the firm's entry among a service's grants, or with none takes it out.
func (c *Change) reindex(ctx context.Context, service model.ID, entry ...Grant) error {
	grants, row, err := store.Load[[]Grant](ctx, c, indexKey(service))
	if err != nil {
		return err
	}
	grants = append(slices.DeleteFunc(grants, func(grant Grant) bool { return grant.OrgID == c.Org.ID }), entry...)
	if len(grants) > maxGrants {
		return fault.New(fault.InvalidState, msgServiceFull.With(maxGrants))
	}
	c.Write(store.Swap(store.Holding(row, grants)))
	return nil
}

// markEndedServices shows a grant as revoked where its service is.
func (p *Person) markEndedServices(ctx context.Context, grants []*Credential) error {
	keys := make([]store.Key, len(grants))
	for i, grant := range grants {
		keys[i] = serviceKey(grant.ID)
	}
	rows, err := p.Get(ctx, keys...)
	for i, row := range rows {
		service, err := store.Decode[Credential](row)
		if err != nil {
			return err
		}
		if grants[i].RevokedAt.IsZero() {
			grants[i].RevokedAt = service.RevokedAt
		}
	}
	return err
}
