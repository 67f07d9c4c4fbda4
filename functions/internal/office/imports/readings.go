package imports

import (
	"bytes"
	"context"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/aedifica/aedifica/functions/internal/access"
	"github.com/aedifica/aedifica/functions/internal/model"
	"github.com/aedifica/aedifica/functions/internal/record"
	"github.com/aedifica/aedifica/functions/internal/store"
)

// Reading is how a supplier's last price list was read.
type Reading struct {
	Sheet   string   `json:"sheet,omitzero"`
	Columns []Column `json:"columns,omitzero" is:"max=100"`
}

// Column is a column of a file, and the field that it was read as, if any.
type Column struct {
	Letter string `json:"column" is:"max=3"`
	Header string `json:"header,omitzero"`
	Field  string `json:"field,omitzero"`
}

// AboutReading returns the call that keeps a reading for the target's supplier or, in a dry run, recalls the last one.
func AboutReading(target ImportTarget, reading Reading) Import {
	// Every call must have a row.
	return Import{ImportTarget: target, Rows: []jsontext.Value{jsontext.Value("{}")}, Reading: &reading}
}

// exchangeReading answers AboutReading. It needs no key, since keeping a reading twice changes nothing.
func exchangeReading(ctx context.Context, s *record.Session, target ImportTarget, reading Reading) (result Imported, err error) {
	supplier := target.SupplierID
	if err := requireField("supplierId", supplier != ""); err != nil {
		return result, err
	}
	key := s.Key(store.ImportReadings, supplier)
	if target.DryRun {
		result.Reading, _, err = store.Load[Reading](ctx, s.Tenant, key)
		return result, err
	}
	return result, s.Mutate(ctx, func(c *access.Change) error {
		if err := record.CheckLinks(ctx, c, []record.Link{record.LinkTo("supplierId", store.Contacts, supplier)}); err != nil {
			return err
		}
		_, row, err := store.Load[Reading](ctx, c, key)
		if next := store.Holding(row, reading); err == nil && !bytes.Equal(next.Data, row.Data) {
			c.Write(store.Swap(next))
			c.Audit(model.AuditEvent{Action: "import.columns", EntityID: supplier})
		}
		return err
	})
}
