// Package imports stores many rows at once, as contacts, catalog items, positions or hours.
package imports

import (
	"cmp"
	"context"
	"errors"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/aedifica/aedifica/functions/internal/access"
	"github.com/aedifica/aedifica/functions/internal/codec"
	"github.com/aedifica/aedifica/functions/internal/fault"
	"github.com/aedifica/aedifica/functions/internal/i18n"
	"github.com/aedifica/aedifica/functions/internal/model"
	"github.com/aedifica/aedifica/functions/internal/record"
	"github.com/aedifica/aedifica/functions/internal/schema"
	"github.com/aedifica/aedifica/functions/internal/store"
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
	AsPurchases   ImportKind = "purchases"
)

// Values lists the kinds.
func (ImportKind) Values() []string {
	return codec.Strings(AsCatalog, AsContacts, AsPositions, AsTimeEntries, AsPurchases)
}

// ImportTarget says where rows go.
type ImportTarget struct {
	As         ImportKind `json:"as" is:"required"`
	DocumentID model.ID   `json:"documentId,omitzero" doc:"For positions: the draft"`
	Version    int        `json:"version,omitzero" is:"min=1" doc:"For positions: the version that you last read"`
	DryRun     bool       `json:"dryRun,omitzero" doc:"Check and count, and write nothing"`
	SupplierID model.ID   `json:"supplierId,omitzero" doc:"For catalog: whose price list it is"`
	Rename     bool       `json:"rename,omitzero" doc:"Let rows give a known code, NIF or article number another name. Ask the person"`
	MemberID   model.ID   `json:"memberId,omitzero" doc:"For time entries that name nobody"`
}

// Check refuses a document where none belongs, and positions without one. A dry run may try them on a new quote.
func (t ImportTarget) Check() error {
	switch {
	case t.As == AsPositions && t.DocumentID == "" && !t.DryRun:
		return fault.Invalid("documentId", msgImportNeedsDocument)
	case t.As != AsTimeEntries && t.MemberID != "":
		return fault.Invalid("memberId", msgImportHoursOnly)
	case t.As != AsCatalog && t.SupplierID != "":
		return fault.Invalid("supplierId", msgImportCatalogOnly)
	case t.As != AsPositions && (t.DocumentID != "" || t.Version != 0):
		return fault.Invalid("documentId", msgImportPositionsOnly)
	}
	return nil
}

// Import is rows to store together.
type Import struct {
	ImportTarget
	Rows []jsontext.Value `json:"rows" is:"required,max=500" doc:"Up to 500, each with the fields of a catalog item, contact, position or time entry"`
	// Reading makes the call one about a supplier's columns, whose rows are not read. A dry run recalls them, and any other keeps these.
	Reading *Reading `json:"reading,omitzero" is:"unlisted"`
	// Paired are the draft's lines that a bill's other calls have, as their results gave them.
	Paired []int `json:"paired,omitzero" is:"unlisted,max=5000"`
	// FromFile says that the rows are a person's file. A program's own rows may name any item by its code.
	FromFile bool `json:"fromFile,omitzero" is:"unlisted"`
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
	// Duplicates are the rows that make a record much like one that is there.
	Duplicates []int `json:"duplicates,omitzero"`
	// BelowCost are the rows that leave an item selling for less than it costs.
	BelowCost []int `json:"belowCost,omitzero"`
	// Leaps are the rows of a dry run that change a price fourfold, and Reworded those that give a line other words and leave it its price.
	Leaps    []int `json:"leaps,omitzero" is:"unlisted"`
	Reworded []int `json:"reworded,omitzero" is:"unlisted"`
	// NewSuppliers are the contacts that rows named, and that are made for them.
	NewSuppliers []string `json:"newSuppliers,omitzero"`
	// Changes are the first values that a dry run would replace.
	Changes []Change `json:"changes,omitzero"`
	// Room is what the document could still take before a dry run, so that a
	// file of several calls can be refused before the first one writes.
	Room *Room `json:"room,omitzero"`
	// Paired are the places in the draft of the lines that a file's rows are, and Lacking names the first of the others.
	Paired  []int    `json:"paired,omitzero" is:"unlisted"`
	Lacking []string `json:"lacking,omitzero" is:"unlisted"`
	// Reading is how the supplier's last list was read, if the call asked.
	Reading Reading `json:"reading,omitzero" is:"unlisted"`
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
	// ImportKey is the caller's word that the row is its own: only a code, a NIF or the like makes it another's record.
	ImportKey string `json:"importKey,omitzero"`
	// RowKey is a file's. It finds a record that has been edited since, and gives way to what the row says.
	RowKey string `json:"rowKey,omitzero"`
}

const importKeyField = "importKey"

func (k keyed) given() string { return cmp.Or(k.ImportKey, k.RowKey) }

// importRun is one attempt at an import.
type importRun struct {
	*access.Change
	target ImportTarget
	// given are the rows as they were sent.
	given []jsontext.Value
	// pairedElsewhere is Import.Paired.
	pairedElsewhere []int
	// fromFile is Import.FromFile.
	fromFile bool
	// mayRead lets an error name what is stored.
	mayRead bool
	// made are the ids of the records that its rows have made so far.
	made []model.ID
	Imported
}

// refusedRows stops a plan whose rows have errors, so that it commits nothing and spends no key.
type refusedRows []model.RowError

func (refusedRows) Error() string { return "imports: some rows are wrong" }

// errChangedMeanwhile stops a plan whose record changed between two of its reads, so that it is made again.
var errChangedMeanwhile = errors.New("imports: a record changed during the plan")

// ImportRows stores every row or none, once for each key.
func ImportRows(ctx context.Context, s *record.Session, in Import, key string) (Imported, error) {
	if err := in.Check(); err != nil {
		return Imported{}, err
	}
	if in.Reading != nil {
		return exchangeReading(ctx, s, in.ImportTarget, *in.Reading)
	}
	switch in.As {
	case AsCatalog:
		return importAs(ctx, s, in, key, importCatalog)
	case AsContacts:
		return importAs(ctx, s, in, key, importContacts)
	case AsTimeEntries:
		return importAs(ctx, s, in, key, importHours)
	case AsPurchases:
		return importAs(ctx, s, in, key, importPurchases)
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
	mayRead := s.Caller == nil || s.Caller.Audience().MayRead
	plan := func(c *access.Change) (Imported, error) {
		c.Bulk = true
		run := &importRun{c, in.ImportTarget, in.Rows, in.Paired, in.FromFile, mayRead, nil, Imported{Errors: slices.Clone(unreadable)}}
		if err := apply(ctx, run, rows); err != nil {
			return Imported{}, err
		}
		if len(run.Errors) > 0 {
			return Imported{}, refusedRows(run.Errors)
		}
		// A dry run asks for more room than the store does, since records may grow before the real one.
		if weight := store.Weigh(c.Writes()...); weight > store.MaxCommitBytes || (in.DryRun && !weight.FitsBatch()) {
			return Imported{}, fault.New(fault.TooLarge, msgTooHeavy)
		}
		c.Audit(model.AuditEvent{Action: "import." + string(in.As), EntityID: in.DocumentID, Version: run.Version})
		run.Changes = Within(run.Changes, MaxChangeBytes)
		return run.Imported, nil
	}
	type understood struct {
		Target ImportTarget
		Rows   []*Row
	}
	for err = errChangedMeanwhile; errors.Is(err, errChangedMeanwhile) && ctx.Err() == nil; {
		if in.DryRun {
			err = s.Rehearse(func(c *access.Change) (err error) { result, err = plan(c); return err })
		} else {
			result, err = record.Once(ctx, s, record.Intend("import", key, understood{in.ImportTarget, rows}), plan)
		}
	}
	if refused, ok := errors.AsType[refusedRows](err); ok {
		slices.SortStableFunc(refused, func(a, b model.RowError) int { return cmp.Compare(a.Row, b.Row) })
		return Imported{Errors: Within(refused[:min(len(refused), MaxImportErrors)], MaxErrorBytes)}, nil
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
	if !fault.Is(err, fault.InvalidArgument) && !fault.Is(err, fault.InvalidState) {
		return err
	}
	run.refuse(i, fault.From(err))
	return nil
}

func (run *importRun) refuse(i int, refusal *fault.Error) {
	errs := rowErrors(i, refusal, run.Org.Language)
	if refusal.Stored != nil && run.mayRead && errs != nil {
		errs[len(errs)-1].Message += " " + run.withoutIDs(refusal.Stored.In(run.Org.Language))
	}
	run.Errors = append(run.Errors, errs...)
}

var idAside = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(` \([a-z2-7]{20}\)`) })

// withoutIDs rewords a refusal that names a record of this very import, which will never be stored.
// A file's errors are read by a person, whom no id helps.
func (run *importRun) withoutIDs(message string) string {
	for _, id := range run.made {
		message = strings.ReplaceAll(message, string(id), msgAnotherRow.In(run.Org.Language))
	}
	if run.fromFile {
		return idAside().ReplaceAllString(message, "")
	}
	return message
}

// In returns ImportRows for one session, as a file's loader sends its batches.
func In(s *record.Session) func(context.Context, Import, string) (Imported, error) {
	return func(ctx context.Context, in Import, key string) (Imported, error) { return ImportRows(ctx, s, in, key) }
}
