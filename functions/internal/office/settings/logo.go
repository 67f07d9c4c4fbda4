package settings

import (
	"context"

	"github.com/aedifica/aedifica/functions/internal/access"
	"github.com/aedifica/aedifica/functions/internal/codec"
	"github.com/aedifica/aedifica/functions/internal/model"
	"github.com/aedifica/aedifica/functions/internal/store"
)

type storedLogo struct {
	PNG []byte `json:"png"`
}

// SetLogo gives the firm a prepared picture as its logo, or with none takes it away. A
// picture is named by its content and never deleted, so a finalized document keeps its own.
func SetLogo(ctx context.Context, person *access.Person, picture []byte) error {
	return person.Mutate(ctx, func(c *access.Change) error {
		var id model.ID
		if picture != nil {
			id = model.ID(codec.Hash(string(picture))[:32])
		}
		org, row, err := store.Load[*model.Organization](ctx, c, c.OrgKey())
		if err != nil || org.Logo == id {
			return err
		}
		if org.Logo = id; id != "" {
			c.Write(store.Put(store.Holding(store.Row{Key: c.Key(store.Logos, id)}, storedLogo{picture})))
		}
		c.Touch(&org.Meta)
		c.Write(store.Swap(store.Holding(row, org)))
		c.Audit(model.AuditEvent{Action: "organization.logo", EntityID: org.ID, Version: org.Version})
		return nil
	})
}

// Logo returns the PNG that a letterhead names, or nil if it names none.
func Logo(ctx context.Context, tenant *access.Tenant, id model.ID) ([]byte, error) {
	if id == "" {
		return nil, nil
	}
	stored, _, err := store.Load[storedLogo](ctx, tenant, tenant.Key(store.Logos, id))
	return stored.PNG, err
}
