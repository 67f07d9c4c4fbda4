// Package settings reads and changes the firm's own details, and shows its audit log.
package settings

import (
	"cmp"
	"context"

	"github.com/aedifica/aedifica/functions/internal/access"
	"github.com/aedifica/aedifica/functions/internal/model"
	"github.com/aedifica/aedifica/functions/internal/record"
	"github.com/aedifica/aedifica/functions/internal/schema"
	"github.com/aedifica/aedifica/functions/internal/store"
)

// UpdateOrganization patches the firm's details at the version that was shown.
func UpdateOrganization(ctx context.Context, person *access.Person, version int, patch schema.Patch[*model.Organization]) error {
	return person.Mutate(ctx, func(c *access.Change) error {
		org, row, err := store.Load[*model.Organization](ctx, c, c.OrgKey())
		if err != nil {
			return err
		}
		if org.Version != version {
			return record.VersionConflict(version, org.Version)
		}
		before := *org
		patch.Apply(&org)
		if err := cmp.Or(org.Check(), org.CheckIBAN()); err != nil {
			return err
		}
		c.Touch(&org.Meta)
		c.Write(store.Swap(store.Holding(row, org)))
		c.Audit(model.AuditEvent{Action: "organization.update", EntityID: org.ID, Version: org.Version, Edits: record.Edits(&before, org)})
		return nil
	})
}
