package settings

import (
	"context"

	"github.com/aedifica/aedifica/functions/internal/access"
	"github.com/aedifica/aedifica/functions/internal/model"
	"github.com/aedifica/aedifica/functions/internal/record"
	"github.com/aedifica/aedifica/functions/internal/store"
)

// AuditLog returns a page of the firm's events, or of those about one record.
func AuditLog(ctx context.Context, person *access.Person, entityID model.ID, paging record.Paging) (page record.Page[model.AuditEvent], err error) {
	bound := record.ForPerson(person, "").Bind("audit", string(entityID))
	query := store.Query{Collection: store.Audit, Limit: paging.Size() + 1}
	if entityID != "" {
		query.AnyTag = []string{access.EntityTag(entityID)}
	}
	if query.Before, err = bound.Place(paging.Cursor); err != nil {
		return page, err
	}
	rows, err := person.Query(ctx, query)
	if err != nil {
		return page, err
	}
	if len(rows) > paging.Size() {
		rows = rows[:paging.Size()]
		page.NextCursor = bound.Cursor(rows[len(rows)-1].Order)
	}
	page.Items = make([]model.AuditEvent, len(rows))
	for i, row := range rows {
		if page.Items[i], err = store.Decode[model.AuditEvent](row); err != nil {
			return page, err
		}
	}
	return page, nil
}
