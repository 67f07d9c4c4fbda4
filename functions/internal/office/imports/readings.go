package imports

import (
	"bytes"
	"context"

	"github.com/aedifica/aedifica/functions/internal/access"
	"github.com/aedifica/aedifica/functions/internal/model"
	"github.com/aedifica/aedifica/functions/internal/record"
	"github.com/aedifica/aedifica/functions/internal/store"
)

// Reading is how a supplier's last price list was read.
type Reading struct {
	Sheet   string   `json:"sheet,omitzero"`
	Columns []Column `json:"columns"`
}

// Column is a column of a file, and the field that it was read as, if any.
type Column struct {
	Letter string `json:"column"`
	Header string `json:"header,omitzero"`
	Field  string `json:"field,omitzero"`
}

// LastReading returns a supplier's Reading, which is empty for no supplier and before their first list.
func LastReading(ctx context.Context, s *record.Session, supplier model.ID) (last Reading, err error) {
	if store.ValidID(string(supplier)) {
		last, _, err = store.Load[Reading](ctx, s.Tenant, s.Key(store.ImportReadings, supplier))
	}
	return last, err
}

// KeepReading notes how a supplier's list was read, once it has been imported.
func KeepReading(ctx context.Context, s *record.Session, supplier model.ID, reading Reading) error {
	if supplier == "" {
		return nil
	}
	return s.Mutate(ctx, func(c *access.Change) error {
		_, row, err := store.Load[Reading](ctx, c, c.Key(store.ImportReadings, supplier))
		if next := store.Holding(row, reading); err == nil && !bytes.Equal(next.Data, row.Data) {
			c.Write(store.Swap(next))
			c.Audit(model.AuditEvent{Action: "import.columns", EntityID: supplier})
		}
		return err
	})
}
