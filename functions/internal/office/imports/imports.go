// Package imports stores many rows at once, as contacts, catalog items, positions or hours.
package imports

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/aedifica/aedifica/functions/internal/access"
	"github.com/aedifica/aedifica/functions/internal/codec"
	"github.com/aedifica/aedifica/functions/internal/fault"
	"github.com/aedifica/aedifica/functions/internal/i18n"
	"github.com/aedifica/aedifica/functions/internal/model"
	"github.com/aedifica/aedifica/functions/internal/record"
	"github.com/aedifica/aedifica/functions/internal/schema"
)

// Limits of one import.
const (
	MaxImportRows = 500
	// MaxImportErrors bounds the answer to rows that are wrong throughout.
	MaxImportErrors = 50
)

// ImportKind is what an import's rows are.
type ImportKind string

// The kinds.
const (
	AsCatalog     ImportKind = "catalog"
	AsContacts    ImportKind = "contacts"
	AsPositions   ImportKind = "positions"
	AsTimeEntries ImportKind = "time_entries"
)

// Values lists the kinds.
func (ImportKind) Values() []string {
	return codec.Strings(AsCatalog, AsContacts, AsPositions, AsTimeEntries)
}

// ImportTarget says where rows go.
type ImportTarget struct {
	As         ImportKind `json:"as" is:"required"`
	DocumentID model.ID   `json:"documentId,omitzero" doc:"For positions: the draft to append to"`
	Version    int        `json:"version,omitzero" is:"min=1" doc:"For positions: the version that you last read"`
	DryRun     bool       `json:"dryRun,omitzero" doc:"Check and count, and write nothing"`
}

// Check refuses a document where none belongs, and positions without one.
func (t ImportTarget) Check() error {
	switch {
	case t.As == AsPositions && t.DocumentID == "":
		return fault.Invalid("documentId", msgImportNeedsDocument)
	case t.As != AsPositions && (t.DocumentID != "" || t.Version != 0):
		return fault.Invalid("documentId", msgImportPositionsOnly)
	}
	return nil
}

// Import is rows to store together.
type Import struct {
	ImportTarget
	Rows []jsontext.Value `json:"rows" is:"required,max=500" doc:"Up to 500, each with the fields of a catalog item, contact, position or time entry"`
}

// ImportCounts says what became of rows.
type ImportCounts struct {
	Created   int `json:"created"`
	Updated   int `json:"updated"`
	Unchanged int `json:"unchanged"`
}

// Imported is what an import did, or with errors, why it did nothing.
type Imported struct {
	ImportCounts
	Errors []model.RowError `json:"errors"`
	// Version is the document's, after the import.
	Version int `json:"version,omitzero"`
	// Duplicates are the rows that would make a contact with another's NIF or e-mail. Only a dry run looks.
	Duplicates []int `json:"duplicates,omitzero"`
	// Room is what the document could still take before a dry run, so that a
	// file of several calls can be refused before the first one writes.
	Room *Room `json:"room,omitzero"`
}

// Room is how far a document is from its limits.
type Room struct {
	Positions int `json:"positions"`
	Bytes     int `json:"bytes"`
}

// Receipt leaves the counts out: "unchanged" would confirm a guess at a stored price.
func (i Imported) Receipt() model.Receipt {
	return model.Receipt{Version: i.Version, Errors: append([]model.RowError{}, i.Errors...)}
}

// keyed names a row in its source, so that the same row never makes a second record.
type keyed struct {
	ImportKey string `json:"importKey,omitzero"`
}

// importRun is one attempt at an import.
type importRun struct {
	*access.Change
	target ImportTarget
	// given are the rows as they were sent.
	given []jsontext.Value
	Imported
}

// refusedRows stops a plan whose rows have errors, so that it commits nothing and spends no key.
type refusedRows []model.RowError

func (refusedRows) Error() string { return "office: an import has wrong rows" }

// ImportRows stores every row or none, once for each key.
func ImportRows(ctx context.Context, s *record.Session, in Import, key string) (Imported, error) {
	if err := in.Check(); err != nil {
		return Imported{}, err
	}
	switch in.As {
	case AsCatalog:
		return importAs(ctx, s, in, key, importCatalog)
	case AsContacts:
		return importAs(ctx, s, in, key, importContacts)
	case AsTimeEntries:
		return importAs(ctx, s, in, key, importHours)
	default:
		return importAs(ctx, s, in, key, importPositions)
	}
}

// importAs reads the rows as Row, and has apply plan them. An unreadable row is nil there.
func importAs[Row any](ctx context.Context, s *record.Session, in Import, key string, apply func(context.Context, *importRun, []*Row) error) (result Imported, err error) {
	rows, unreadable := make([]*Row, len(in.Rows)), []model.RowError(nil)
	for i, raw := range in.Rows {
		// Read as a patch, since a row that updates a record need not repeat its required fields.
		if row, err := schema.Read[schema.Patch[Row]](raw); err != nil {
			unreadable = append(unreadable, rowErrors(i, fault.From(err), s.Org.Language)...)
		} else {
			rows[i] = &row.Given
		}
	}
	plan := func(c *access.Change) (Imported, error) {
		c.Bulk = true
		run := &importRun{c, in.ImportTarget, in.Rows, Imported{Errors: slices.Clone(unreadable)}}
		if err := apply(ctx, run, rows); err != nil {
			return Imported{}, err
		}
		if len(run.Errors) > 0 {
			return Imported{}, refusedRows(run.Errors)
		}
		c.Audit(model.AuditEvent{Action: "import." + string(in.As), EntityID: in.DocumentID, Version: run.Version})
		return run.Imported, nil
	}
	if in.DryRun {
		err = s.Rehearse(func(c *access.Change) (err error) { result, err = plan(c); return err })
	} else {
		type understood struct {
			Target ImportTarget
			Rows   []*Row
		}
		result, err = record.Once(ctx, s, record.Intend("import", key, understood{in.ImportTarget, rows}), plan)
	}
	if refused, ok := errors.AsType[refusedRows](err); ok {
		slices.SortStableFunc(refused, func(a, b model.RowError) int { return cmp.Compare(a.Row, b.Row) })
		return Imported{Errors: refused[:min(len(refused), MaxImportErrors)]}, nil
	}
	return result, err
}

// rowErrors words a refusal of the row at index i, with no stored values.
func rowErrors(i int, refusal *fault.Error, language i18n.Language) (errs []model.RowError) {
	if refusal.Text != nil {
		errs = append(errs, model.RowError{Row: i + 1, Message: refusal.Text.In(language)})
	}
	for _, problem := range refusal.Problems {
		errs = append(errs, model.RowError{Row: i + 1, Field: problem.Path, Message: problem.Text.In(language)})
	}
	return errs
}

// note keeps err against the row at index i if the row is to blame, and otherwise returns it.
func (run *importRun) note(i int, err error) error {
	if !fault.Is(err, fault.InvalidArgument) {
		return err
	}
	run.Errors = append(run.Errors, rowErrors(i, fault.From(err), run.Org.Language)...)
	return nil
}

// In returns ImportRows for one session, as a file's loader sends its batches.
func In(s *record.Session) func(context.Context, Import, string) (Imported, error) {
	return func(ctx context.Context, in Import, key string) (Imported, error) { return ImportRows(ctx, s, in, key) }
}
