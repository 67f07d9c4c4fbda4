package office

import (
	"bytes"
	"cmp"
	"context"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/aedifica/aedifica/functions/internal/access"
	"github.com/aedifica/aedifica/functions/internal/codec"
	"github.com/aedifica/aedifica/functions/internal/fault"
	"github.com/aedifica/aedifica/functions/internal/model"
	"github.com/aedifica/aedifica/functions/internal/schema"
	"github.com/aedifica/aedifica/functions/internal/store"
)

// incoming is a row on its way to a record.
type incoming[R model.Record] struct {
	index  int
	record R
	// identity is the claim that finds the row's record, if it has one, and field is what gave it.
	identity model.ID
	field    string
}

const importKeyField = "importKey"

func incomingOf[R model.Record](r *Resource[R], index int, record R, key keyed) incoming[R] {
	row := incoming[R]{index: index, record: record, field: importKeyField}
	if key.ImportKey != "" {
		row.identity = model.ID("import-" + codec.Hash(r.name + "\n" + key.ImportKey)[:32])
	}
	return row
}

// importRules are what differs between the kinds of record.
type importRules[R model.Record] struct {
	// complete fills a new record's defaults, and refuses one that lacks a required field.
	complete func(R) error
	// updates lets a row change the record that it finds.
	updates bool
}

// importAll plans rows with two reads: their claims and links, then the records that hold the claims.
func (r *Resource[R]) importAll(ctx context.Context, run *importRun, rows []incoming[R], rules importRules[R]) error {
	holders, err := r.holdersOf(ctx, run.Change, rows)
	if err != nil {
		return err
	}
	first := make(map[model.ID]int, len(rows))
	for _, row := range rows {
		if earlier, again := first[row.identity]; again && row.identity != "" {
			err = fault.Invalid(row.field, msgImportTwice.With(earlier+1))
		} else if stored, found := holders[row.identity]; !found {
			err = r.importNew(ctx, run, row, rules)
		} else if rules.updates {
			err = r.importOver(ctx, run, stored, row.record, flagsIn(run.given[row.index]))
		} else {
			run.Unchanged++
			err = nil
		}
		first[row.identity] = row.index
		if err := run.note(row.index, err); err != nil {
			return err
		}
	}
	return nil
}

// holdersOf returns the stored records by the identity that they hold.
func (r *Resource[R]) holdersOf(ctx context.Context, c *access.Change, rows []incoming[R]) (map[model.ID]R, error) {
	var identities []model.ID
	var wanted []store.Key
	for _, row := range rows {
		identities, wanted = append(identities, row.identity), append(wanted, r.wanted(c.Tenant, row.record)...)
	}
	claimKeys := keysOf(c.Tenant, store.Claims, identities)
	if _, err := c.Get(ctx, distinct(append(wanted, claimKeys...))...); err != nil {
		return nil, err
	}
	claims, err := c.Get(ctx, claimKeys...)
	if err != nil {
		return nil, err
	}
	ids := make([]model.ID, len(claims))
	for i, row := range claims {
		holder, err := store.Decode[claimRow](row)
		if err != nil {
			return nil, err
		}
		ids[i] = holder.HeldBy
	}
	records, err := loadMany[R](ctx, c.Tenant, c, r.collection, ids)
	holders := make(map[model.ID]R, len(records))
	for i, id := range ids {
		if record, found := records[id]; found {
			holders[model.ID(claims[i].Key.ID)] = record
		}
	}
	return holders, err
}

func (r *Resource[R]) importNew(ctx context.Context, run *importRun, row incoming[R], rules importRules[R]) error {
	err := rules.complete(row.record)
	if err == nil {
		err = r.insert(ctx, run.Change, row.record)
	}
	if err != nil {
		return err
	}
	if row.identity != "" && row.field == importKeyField {
		run.Write(store.Swap(store.Holding(store.Row{Key: run.Key(store.Claims, row.identity)}, claimRow{row.record.Base().ID})))
	}
	run.Created++
	return nil
}

// importOver sets the fields that given has. An empty one clears nothing, as an empty cell should not.
func (r *Resource[R]) importOver(ctx context.Context, run *importRun, stored, given R, flags jsontext.Value) error {
	given.Base().Archived = given.Base().Archived || stored.Base().Archived
	fields, before := codec.Encode(given), codec.Encode(stored)
	merge := func(_ *access.Change, record R) error {
		return cmp.Or(json.Unmarshal(fields, record), json.Unmarshal(flags, record))
	}
	if err := merge(run.Change, stored); err != nil {
		return err
	}
	if bytes.Equal(codec.Encode(stored), before) {
		run.Unchanged++
		return nil
	}
	run.Updated++
	_, err := r.amend(ctx, run.Change, Seen{stored.Base().ID, stored.Base().Version}, merge)
	return err
}

// flags are a row's booleans. In a record, false cannot be told from absent.
type flags[T any] struct {
	Archived      T `json:"archived,omitzero"`
	ReverseCharge T `json:"reverseCharge,omitzero"`
}

// flagsIn returns the flags that a row gives. The row has been read before, so it has no errors.
func flagsIn(row jsontext.Value) jsontext.Value {
	var written flags[jsontext.Value]
	_ = json.Unmarshal(row, &written)
	given, _ := schema.Read[flags[*bool]](codec.Encode(written))
	return codec.Encode(given)
}

func requireField(field string, given bool) error {
	if given {
		return nil
	}
	return fault.Invalid(field, msgImportRequired)
}

type catalogRow struct {
	model.CatalogItem
	keyed
}

func importCatalog(ctx context.Context, run *importRun, rows []*catalogRow) error {
	var items []incoming[*model.CatalogItem]
	for i, row := range rows {
		if row == nil {
			continue
		}
		// Each attempt gets a copy of its own to fill in.
		item := incomingOf(Catalog, i, new(row.CatalogItem), row.keyed)
		if item.record.Code = strings.TrimSpace(row.Code); item.record.Code != "" {
			item.identity, item.field = codeClaim(row.Code), "code"
		}
		items = append(items, item)
	}
	return Catalog.importAll(ctx, run, items, importRules[*model.CatalogItem]{updates: true, complete: func(item *model.CatalogItem) error {
		item.Type = cmp.Or(item.Type, model.Materials)
		return requireField("name", item.Name != "")
	}})
}
