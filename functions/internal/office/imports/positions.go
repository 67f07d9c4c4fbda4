package imports

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"

	"github.com/aedifica/aedifica/functions/internal/access"
	"github.com/aedifica/aedifica/functions/internal/codec"
	"github.com/aedifica/aedifica/functions/internal/fault"
	"github.com/aedifica/aedifica/functions/internal/likeness"
	"github.com/aedifica/aedifica/functions/internal/model"
	"github.com/aedifica/aedifica/functions/internal/money"
	"github.com/aedifica/aedifica/functions/internal/office/positions"
	"github.com/aedifica/aedifica/functions/internal/office/sales"
	"github.com/aedifica/aedifica/functions/internal/record"
	"github.com/aedifica/aedifica/functions/internal/store"
)

type positionRow struct {
	model.Position
	keyed
	// Place and After say where a file has the row, since one call holds only part of a long bill.
	Place *Place  `json:"place,omitzero"`
	After *Anchor `json:"after,omitzero"`
}

// id comes from the row's key, so that the document itself remembers which rows it has.
func (row *positionRow) id() model.ID { return cmp.Or(lineID(row.given()), row.ID) }

func lineID(key string) model.ID {
	if key == "" {
		return ""
	}
	return model.ID(codec.Hash(key)[:12])
}

// importPositions changes the lines that a draft has already, and adds the others.
func importPositions(ctx context.Context, run *importRun, rows []*positionRow) (err error) {
	target := run.target
	doc := &model.Document{Type: model.Quote, Status: model.Draft}
	if target.DocumentID != "" {
		if doc, _, err = sales.Documents.Load(ctx, run.Tenant, run.Change, target.DocumentID); err != nil {
			return err
		}
	}
	stored, room, err := linesAndRoom(ctx, run.Change, doc, rows)
	if err != nil {
		return err
	}
	lines, err := placeRows(ctx, run, stored, rows)
	if run.Version = doc.Version; target.DryRun {
		run.Room = &room
	}
	// Rows that are all there need no version: the import that is being repeated made theirs stale.
	if err != nil || run.Created+run.Updated == 0 || len(run.Errors) > 0 {
		return err
	}
	if target.DocumentID == "" {
		doc.Lines = lines
		return sales.Documents.Insert(ctx, run.Change, doc)
	}
	doc, err = sales.Documents.Amend(ctx, run.Change, record.VersionRef{ID: doc.ID, Version: cmp.Or(target.Version, doc.Version)}, func(_ *access.Change, doc *model.Document) error {
		doc.Lines = lines
		return nil
	})
	if err == nil && !target.DryRun {
		run.Version = doc.Version
	}
	return err
}

// linesAndRoom reads a document's lines, together with all else that the import will read.
func linesAndRoom(ctx context.Context, c *access.Change, doc *model.Document, rows []*positionRow) ([]model.Line, Room, error) {
	chunks := record.KeysOf(c.Tenant, store.PositionChunks, doc.Kept.Chunks)
	wanted := slices.Concat(chunks, sales.Documents.Wanted(c.Tenant, doc), record.KeysOf(c.Tenant, store.Ledgers, []model.ID{doc.ID}))
	for _, row := range rows {
		if row != nil && row.CatalogItemID != "" {
			wanted = append(wanted, c.Key(store.CatalogItems, row.CatalogItemID))
		}
	}
	read, err := c.Get(ctx, wanted...)
	if err != nil {
		return nil, Room{}, err
	}
	room := Room{model.MaxPositions - doc.PositionCount, model.MaxPositionsBytes}
	for _, chunk := range read[:len(chunks)] {
		room.Bytes -= len(chunk.Data)
	}
	lines, err := positions.Read(ctx, c.Tenant, c, doc.Kept.Chunks)
	return lines, room, err
}

// placeRows returns the draft's lines with the rows in them. It settles each row alone, so that every error names its row.
func placeRows(ctx context.Context, run *importRun, stored []model.Line, rows []*positionRow) ([]model.Line, error) {
	draft := pairLines(stored, rows, run.target.Rename)
	if run.target.DryRun && len(rows) > 0 && rows[0] != nil && rows[0].Place != nil {
		run.Paired, run.Lacking = draft.coverage(run.pairedElsewhere)
	}
	order, first := draft.newOrder(), map[model.ID]int{}
	for i, row := range rows {
		if row == nil {
			continue
		}
		earlier, again := first[row.id()]
		first[row.id()] = i
		var err error
		switch line := draft.paired[i]; {
		case again && row.id() != "":
			err = fault.Invalid("id", msgImportTwice.With(earlier+1))
		case line != nil:
			changed := false
			if !draft.kept[i] {
				changed, err = changeLine(run, i, line, row.Position)
			}
			if moved := row.Place != nil && order.follow(line); changed || moved {
				run.Updated++
			} else {
				run.Unchanged++
			}
		case draft.byID[row.id()] != nil && row.RowKey == "":
			err = positions.ErrTwice()
		case draft.strays[i]:
			err = fault.Invalid("ref", msgStrayPart.With(lineName(&row.Position)))
		case draft.clashes[i] != nil:
			err = fault.Field(fault.InvalidArgument, "ref", msgAnotherArticle.With(lineName(&row.Position))).Revealing(msgItIs.With(lineName(&draft.clashes[i].Position)))
		case cmp.Or(row.Kind, model.Item) == model.Item && !row.Quantity.IsSet() && len(row.Measurements) == 0:
			// The usual default of 1 would hide an empty cell.
			err = fault.Invalid("quantity", msgImportNoQuantity)
		default:
			position := row.Position
			position.ID = record.Choose(draft.byID[row.id()] == nil, row.id(), "")
			var added []model.Line
			if added, err = positions.Append(ctx, run.Tenant, run.Change, nil, []model.Position{position}); err == nil {
				run.Created++
				order.insert(&added[0], row.Place != nil)
			}
		}
		if err := run.note(i, withinPosition(err)); err != nil {
			return nil, err
		}
	}
	return order.result(), nil
}

func lineName(position *model.Position) string {
	return record.Joined(position.Ref, Excerpt(position.Label(), nameBytes), position.Unit)
}

// changeLine sets the fields that a row gives. An empty cell clears nothing, so the firm's prices outlive a new bill.
func changeLine(run *importRun, index int, line *model.Line, given model.Position) (changed bool, err error) {
	former := line.Position
	if given.ID = ""; former.Kind == model.Item && given.Kind != model.Item && given.Kind != "" && (former.UnitPrice.IsSet() || given.Kind == model.Text) {
		// The firm has measured or priced what the file left as text.
		given.Kind, given.Level = "", 0
	}
	after := former
	if after.Measurements = nil; len(given.Measurements) == 0 && (!given.Quantity.IsSet() || given.Quantity.Equal(former.Quantity)) {
		after.Measurements = former.Measurements
	}
	if err := json.Unmarshal(codec.Encode(given), &after); err != nil {
		return false, err
	}
	if after.Kind != model.Section {
		after.Level = 0
	}
	if after.Number, after.Net = former.Number, former.Net; len(after.Differences(&former)) == 0 {
		return false, nil
	}
	noteChanges(run, index, lineName(&former), former, after)
	reworded := likeness.Key(former.Title+former.Description) != likeness.Key(after.Title+after.Description)
	if run.target.DryRun && reworded && former.UnitPrice.Sign() != 0 && !given.UnitPrice.IsSet() {
		run.Reworded = append(run.Reworded, index+1)
	}
	if line.DefaultVAT && !given.VATRate.IsSet() && given.ExemptionCode == "" {
		after.VATRate, after.ExemptionCode = money.Decimal{}, ""
	}
	var problems fault.Problems
	line.Position = after
	line.Settle(&former, record.Indexed(positions.Path, 0), &problems)
	return true, problems.Err()
}

// withinPosition makes the paths of an error about one position start at its fields.
func withinPosition(err error) error {
	if fault.Is(err, fault.InvalidArgument) {
		problems := fault.From(err).Problems
		for i := range problems {
			problems[i].Path = strings.TrimPrefix(problems[i].Path, record.Indexed(positions.Path, 0)+".")
		}
	}
	return err
}
