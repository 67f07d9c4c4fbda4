package imports

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/aedifica/aedifica/functions/internal/access"
	"github.com/aedifica/aedifica/functions/internal/codec"
	"github.com/aedifica/aedifica/functions/internal/fault"
	"github.com/aedifica/aedifica/functions/internal/model"
	"github.com/aedifica/aedifica/functions/internal/office/positions"
	"github.com/aedifica/aedifica/functions/internal/office/sales"
	"github.com/aedifica/aedifica/functions/internal/record"
	"github.com/aedifica/aedifica/functions/internal/store"
)

type positionRow struct {
	model.Position
	keyed
}

// id comes from the row's key, so that the document itself remembers which rows it has.
func (row *positionRow) id() model.ID {
	if row.ImportKey == "" {
		return row.ID
	}
	return model.ID(codec.Hash(row.ImportKey)[:12])
}

// importPositions appends the rows that a draft does not have yet.
func importPositions(ctx context.Context, run *importRun, rows []*positionRow) error {
	target := run.target
	doc, _, err := sales.Documents.Load(ctx, run.Tenant, run.Change, target.DocumentID)
	if err != nil {
		return err
	}
	lines, room, err := linesAndRoom(ctx, run.Change, doc, rows)
	if err != nil {
		return err
	}
	added, err := newLines(ctx, run, lines, rows)
	run.Created, run.Version = len(added), doc.Version
	if target.DryRun {
		run.Room = &room
	}
	// Rows that are all there need no version: the import that is being repeated made theirs stale.
	if err != nil || len(added) == 0 || len(run.Errors) > 0 {
		return err
	}
	doc, err = sales.Documents.Amend(ctx, run.Change, record.VersionRef{ID: doc.ID, Version: cmp.Or(target.Version, doc.Version)}, func(_ *access.Change, doc *model.Document) error {
		doc.Lines = slices.Concat(lines, added)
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
	wanted := slices.Concat(chunks, sales.Documents.Wanted(c.Tenant, doc), []store.Key{c.Key(store.Ledgers, doc.ID)})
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

// newLines settles each row alone, so that every error names its row.
func newLines(ctx context.Context, run *importRun, stored []model.Line, rows []*positionRow) (added []model.Line, err error) {
	taken := make(map[model.ID]bool, len(stored))
	for i := range stored {
		taken[stored[i].ID] = true
	}
	first := map[model.ID]int{}
	for i, row := range rows {
		if row == nil {
			continue
		}
		position := row.Position
		position.ID = row.id()
		earlier, again := first[position.ID]
		first[position.ID] = i
		var line []model.Line
		switch isItem := cmp.Or(position.Kind, model.Item) == model.Item; {
		case again && position.ID != "":
			err = fault.Invalid("id", msgImportTwice.With(earlier+1))
		case taken[position.ID] && row.ImportKey != "":
			run.Unchanged++
			continue
		case taken[position.ID]:
			err = positions.ErrTwice()
		case isItem && !position.Quantity.IsSet() && len(position.Measurements) == 0:
			// The usual default of 1 would hide an empty cell.
			err = fault.Invalid("quantity", msgImportNoQuantity)
		default:
			line, err = positions.Append(ctx, run.Tenant, run.Change, nil, []model.Position{position})
		}
		if err := run.note(i, withinPosition(err)); err != nil {
			return nil, err
		}
		added = append(added, line...)
	}
	return added, nil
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
