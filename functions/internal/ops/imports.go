package ops

import (
	"context"

	"github.com/aedifica/aedifica/functions/internal/office/imports"
	"github.com/aedifica/aedifica/functions/internal/record"
)

// ImportRows is the tool that file imports are made of.
const ImportRows = "import_rows"

// ImportCall is the input of ImportRows.
type ImportCall struct {
	imports.Import
	record.Keyed
}

func importOps() []*Op {
	// It creates, and it also overwrites prices.
	kind := Creates
	kind.Destructive, kind.advice = true, " Use one idempotencyKey per batch, and the same key on a retry."
	return []*Op{
		Define(kind, About{
			ImportRows, "Import rows", standard, "/v1/imports",
			"Store up to 500 catalog items, contacts, time entries, purchases or positions at once. Check errors, whose rows count from 1: with any, nothing was written. " +
				"Known records are updated, never doubled, and empty fields stay: items by code or name, contacts by NIF, e-mail or phone, positions by ref. " +
				"Other positions are appended to the draft documentId, and items need a quantity. Time entries may give member and project by name. " +
				"Rows are like {code, name, unit, unitPrice}, {name, nif, email, phone}, {ref, title, quantity, unit, unitPrice} or {memberId, date, minutes}. " +
				"A row's optional importKey stops it from ever being added twice.",
		}, func(ctx context.Context, s *record.Session, in ImportCall) (imports.Imported, error) {
			return imports.ImportRows(ctx, s, in.Import, in.IdempotencyKey)
		}),
	}
}
