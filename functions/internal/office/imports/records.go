package imports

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
	"github.com/aedifica/aedifica/functions/internal/office/catalog"
	"github.com/aedifica/aedifica/functions/internal/record"
	"github.com/aedifica/aedifica/functions/internal/schema"
	"github.com/aedifica/aedifica/functions/internal/store"
)

// incoming is a row on its way to a record.
type incoming[R model.Record] struct {
	index int
	value R
	// identity is the claim that finds the row's record, if it has one, and field is what gave it.
	identity model.ID
	field    string
}

const importKeyField = "importKey"

func incomingOf[R model.Record](r *record.Kind[R], index int, value R, key keyed) incoming[R] {
	row := incoming[R]{index: index, value: value, field: importKeyField}
	if key.ImportKey != "" {
		row.identity = model.ID("import-" + codec.Hash(r.Name + "\n" + key.ImportKey)[:32])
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
func importAll[R model.Record](ctx context.Context, r *record.Kind[R], run *importRun, rows []incoming[R], rules importRules[R]) error {
	holders, err := holdersOf(ctx, r, run.Change, rows)
	if err != nil {
		return err
	}
	first := make(map[model.ID]int, len(rows))
	for _, row := range rows {
		if earlier, again := first[row.identity]; again && row.identity != "" {
			err = fault.Invalid(row.field, msgImportTwice.With(earlier+1))
		} else if stored, found := holders[row.identity]; !found {
			err = importNew(ctx, r, run, row, rules)
		} else if rules.updates {
			err = importOver(ctx, r, run, stored, row.value, flagsIn(run.given[row.index]))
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
func holdersOf[R model.Record](ctx context.Context, r *record.Kind[R], c *access.Change, rows []incoming[R]) (map[model.ID]R, error) {
	var claimKeys, wanted []store.Key
	for _, row := range rows {
		wanted = append(wanted, r.Wanted(c.Tenant, row.value)...)
		if row.identity != "" {
			claimKeys = append(claimKeys, c.Key(record.Choose(row.field == importKeyField, store.ImportKeys, store.Claims), row.identity))
		}
	}

	if _, err := c.Get(ctx, record.Distinct(append(wanted, claimKeys...))...); err != nil {
		return nil, err
	}
	claims, err := c.Get(ctx, claimKeys...)
	if err != nil {
		return nil, err
	}
	ids := make([]model.ID, len(claims))
	for i, row := range claims {
		holder, err := store.Decode[record.ClaimRow](row)
		if err != nil {
			return nil, err
		}
		ids[i] = holder.HeldBy
	}
	records, err := record.LoadMany[R](ctx, c.Tenant, c, r.Collection, ids)
	holders := make(map[model.ID]R, len(records))
	for i, id := range ids {
		if value, found := records[id]; found {
			holders[model.ID(claims[i].Key.ID)] = value
		}
	}
	return holders, err
}

func importNew[R model.Record](ctx context.Context, r *record.Kind[R], run *importRun, row incoming[R], rules importRules[R]) error {
	err := rules.complete(row.value)
	if err == nil {
		err = r.Insert(ctx, run.Change, row.value)
	}
	if err != nil {
		return err
	}
	if row.identity != "" && row.field == importKeyField {
		run.Write(store.Swap(store.Holding(store.Row{Key: run.Key(store.ImportKeys, row.identity)}, record.ClaimRow{HeldBy: row.value.Base().ID})))
	}
	run.Created++
	return nil
}

// importOver sets the fields that given has. An empty one clears nothing, as an empty cell should not.
func importOver[R model.Record](ctx context.Context, r *record.Kind[R], run *importRun, stored, given R, flags jsontext.Value) error {
	given.Base().Archived = given.Base().Archived || stored.Base().Archived
	fields, before := codec.Encode(given), codec.Encode(stored)
	merge := func(_ *access.Change, value R) error {
		return cmp.Or(json.Unmarshal(fields, value), json.Unmarshal(flags, value))
	}
	if err := merge(run.Change, stored); err != nil {
		return err
	}
	if bytes.Equal(codec.Encode(stored), before) {
		run.Unchanged++
		return nil
	}
	run.Updated++
	_, err := r.Amend(ctx, run.Change, record.VersionRef{ID: stored.Base().ID, Version: stored.Base().Version}, merge)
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
		item := incomingOf(catalog.Kind, i, new(row.CatalogItem), row.keyed)
		if item.value.Code = strings.TrimSpace(row.Code); item.value.Code != "" {
			item.identity, item.field = catalog.CodeClaim(row.Code), "code"
		}
		items = append(items, item)
	}
	return importAll(ctx, catalog.Kind, run, items, importRules[*model.CatalogItem]{updates: true, complete: func(item *model.CatalogItem) error {
		item.Type = cmp.Or(item.Type, model.Materials)
		return requireField("name", item.Name != "")
	}})
}
