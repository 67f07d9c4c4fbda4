// Package fiscal brings in what a certified invoicing program has issued: it
// gives our documents their fiscal numbers, stores the rest as issued elsewhere,
// and turns receipts into payments. What is unclear it reports, and never guesses.
//
// The export is read and checked whole before anything is stored. Every write
// follows from what is stored already, so a second run adds only what the first did not reach.
package fiscal

import (
	"context"
	"errors"
	"strings"

	"github.com/aedifica/aedifica/functions/internal/access"
	"github.com/aedifica/aedifica/functions/internal/fault"
	"github.com/aedifica/aedifica/functions/internal/i18n"
	"github.com/aedifica/aedifica/functions/internal/memory"
	"github.com/aedifica/aedifica/functions/internal/model"
	"github.com/aedifica/aedifica/functions/internal/money"
	"github.com/aedifica/aedifica/functions/internal/office/settings"
	"github.com/aedifica/aedifica/functions/internal/record"
	"github.com/aedifica/aedifica/functions/internal/schema"
	"github.com/aedifica/aedifica/functions/internal/store"
)

// Export is a certified program's records, which can be read more than once.
type Export interface {
	Walk(context.Context, model.FiscalVisitor) error
}

// SettledUntil is the last issue date of the new invoices that count as paid without a receipt.
type SettledUntil string

// NoneSettled says that only receipts tell what was paid.
const NoneSettled SettledUntil = "none"

// ReadInput accepts a date or "none".
func (s *SettledUntil) ReadInput(text string) i18n.Text {
	if *s = SettledUntil(text); *s == NoneSettled {
		return nil
	}
	return new(model.Date).ReadInput(text)
}

// Date returns the day, or "" for none.
func (s SettledUntil) Date() model.Date { return model.Date(record.Choose(s == NoneSettled, "", s)) }

// ErrSettledUnknown refuses new invoices when Options.SettledUntil is empty.
var ErrSettledUnknown = errors.New("it has new invoices, and many exports leave receipts out, so say which are paid")

// Options settle what the export alone leaves open.
type Options struct {
	SettledUntil SettledUntil
	DryRun       bool
}

// Counts are what an import wrote, or would write.
type Counts struct {
	Contacts        int `json:"contacts"`
	ContactsUpdated int `json:"contactsUpdated"`
	// Matched are our documents that got their fiscal numbers.
	Matched int `json:"matched"`
	// Invoices and CreditNotes are new, and in force.
	Invoices    int `json:"invoices"`
	CreditNotes int `json:"creditNotes"`
	// CreditNotesLinked came earlier than their invoices, whose balances they now lower.
	CreditNotesLinked int `json:"creditNotesLinked,omitzero"`
	Cancelled         int `json:"cancelled"`
	Payments          int `json:"payments"`
	// PaymentsKnown are receipts for money that was already recorded, and PaymentsUndone those cancelled since.
	PaymentsKnown  int `json:"paymentsKnown"`
	PaymentsUndone int `json:"paymentsUndone"`
	// Settled are new invoices that were taken as paid, without a receipt.
	Settled int `json:"settled"`
}

// Report says what an import did.
type Report struct {
	DryRun bool   `json:"dryRun,omitzero"`
	Firm   string `json:"firm"`
	// Documents, From, To and Net describe the export: Net is its sales less its credit notes.
	Documents int          `json:"documents"`
	From      model.Date   `json:"from,omitzero"`
	To        model.Date   `json:"to,omitzero"`
	Net       money.Amount `json:"net"`
	Counts
	Unchanged int `json:"unchanged"`
	// Unpaid counts the new invoices that no receipt pays in full.
	Unpaid int `json:"unpaid"`
	// Doubts are the first of DoubtCount.
	DoubtCount int             `json:"doubtCount"`
	Doubts     []Doubt         `json:"doubts,omitzero"`
	Warnings   []model.Warning `json:"warnings,omitzero"`
}

// Doubt is a document or a receipt of the export that a person has to look at.
type Doubt struct {
	Number string `json:"number"`
	model.Warning
	// DocumentIDs are the stored documents that it is about.
	DocumentIDs []model.ID `json:"documentIds,omitzero"`
}

const maxDoubtsListed = 200

// run is one import.
type run struct {
	Options
	Report
	person *access.Person
	export Export

	header   model.FiscalHeader
	parties  []model.FiscalParty
	docs     []*issued
	byKey    map[string]*issued
	receipts []*model.FiscalReceipt

	// customers are by the program's ids, and known are stored documents by the keys of their numbers.
	customers map[string]customer
	known     map[string]*held
	// shares are the receipts' parts for each invoice.
	shares map[model.ID][]share
	// credits are what the new credit notes take off each invoice.
	credits map[model.ID]cents
}

// Import brings an export in, as a person.
func Import(ctx context.Context, person *access.Person, export Export, options Options) (Report, error) {
	r := &run{Options: options, person: person, export: export}
	r.Report = Report{DryRun: options.DryRun, Net: money.FromCents(0)}
	for _, stage := range []func(context.Context) error{r.read, r.plan} {
		if err := stage(ctx); err != nil {
			return Report{}, err
		}
	}
	for _, stage := range []func(context.Context) error{r.adoptNIF, r.storeContacts, r.withdraw, r.number, r.noteDifferences, r.storeDocuments, r.linkStored, r.storeReceipts} {
		if err := stage(ctx); err != nil {
			return r.Report, interrupted(err)
		}
	}
	return r.Report, nil
}

func interrupted(err error) error {
	failure := *fault.From(err)
	if failure.Text == nil {
		failure.Text = i18n.Phrase{}
	}
	failure.Text = msgInterrupted.With(failure.Text)
	return &failure
}

// read takes in everything but the documents' lines, which are most of a file.
func (r *run) read(ctx context.Context) error {
	r.byKey = map[string]*issued{}
	declared, receipts, kept := -1, map[string]bool{}, 0
	// hold charges a server for the records that are kept, a thousand at a time.
	hold := func() error {
		const recordBytes = 1200
		if kept++; kept%1000 != 0 {
			return nil
		}
		return memory.Need(ctx, 1000*recordBytes)
	}
	err := r.export.Walk(ctx, model.FiscalVisitor{
		Header:        r.readHeader,
		Party:         func(party model.FiscalParty) error { r.parties = append(r.parties, party); return hold() },
		DocumentCount: func(n int) error { declared = n; return nil },
		Document:      func(doc model.FiscalDocument) error { r.readDocument(&doc); return hold() },
		Receipt: func(receipt model.FiscalReceipt) error {
			if key := model.NumberKey(receipt.Number); receipts[key] {
				r.doubt(receipt.Number, &doubt{code: doubtRepeated, text: msgRepeated})
			} else {
				receipts[key], r.receipts = true, append(r.receipts, &receipt)
			}
			return hold()
		},
	})
	switch {
	case err == nil && r.Documents == 0 && len(r.receipts) == 0:
		r.warn("no_documents", msgNoDocuments)
	case declared >= 0 && declared != r.Documents:
		r.warn("control_total", msgCountDiffers.With(declared, r.Documents))
	}
	return err
}

func (r *run) readHeader(header model.FiscalHeader) error {
	r.header, r.Firm = header, header.Name
	if ours := r.person.Org.NIF; ours != "" && !sameNIF(ours, header.NIF) {
		return fault.New(fault.InvalidArgument, msgForeign.With(header.Name, header.NIF, ours))
	}
	if (model.Party{NIF: header.NIF}).Check() != nil && r.person.Org.NIF == "" {
		return fault.New(fault.InvalidArgument, msgBadFirmNIF.With(header.NIF))
	}
	return nil
}

func (r *run) readDocument(read *model.FiscalDocument) {
	doc := issuedAs(read)
	r.Documents++
	if first := r.byKey[doc.key]; first != nil {
		if first.date != doc.date || first.gross != doc.gross || first.credit != doc.credit || first.inForce != doc.inForce {
			r.doubt(doc.reference, &doubt{code: doubtRepeated, text: msgRepeated})
		}
		return
	}
	r.byKey[doc.key], r.docs = doc, append(r.docs, doc)
	if r.To = max(r.To, doc.date); r.From == "" || doc.date < r.From {
		r.From = doc.date
	}
	if doc.inForce {
		r.Net = r.Net.Plus(record.Choose(doc.credit, -doc.net, doc.net).amount())
	}
}

func (r *run) warn(code string, text i18n.Text) {
	r.Warnings = append(r.Warnings, model.Warning{Code: code, Message: text.In(r.person.Org.Language)})
}

func (r *run) doubt(number string, d *doubt) {
	const mostNamed = 5
	if r.DoubtCount++; len(r.Doubts) == maxDoubtsListed {
		return
	}
	listed := Doubt{Number: number, Warning: model.Warning{Code: d.code, Message: strings.TrimSpace(d.text.In(r.person.Org.Language))}}
	for _, own := range d.about[:min(len(d.about), mostNamed)] {
		listed.DocumentIDs = append(listed.DocumentIDs, own.id)
	}
	r.Doubts = append(r.Doubts, listed)
}

// adoptNIF gives a new firm the export's NIF, so that from then on another firm's export is refused.
func (r *run) adoptNIF(ctx context.Context) error {
	org := r.person.Org
	if org.NIF != "" {
		return nil
	}
	r.warn("firm_nif", msgNIFAdopted.With(r.header.NIF))
	patch, err := schema.Read[schema.Patch[*model.Organization]]([]byte(`{"nif":"` + r.header.NIF.Bare() + `"}`))
	if err != nil || r.Options.DryRun {
		return err
	}
	return settings.UpdateOrganization(ctx, r.person, org.Version, patch)
}

// perCommit is the most items in one commit. Heavy ones get fewer.
const perCommit = 100

// commit runs plan in one commit, or in a dry run in none. What an attempt that lost a race has counted is forgotten.
func (r *run) commit(ctx context.Context, plan func(*access.Change) error) error {
	before := r.Report
	attempt := func(c *access.Change) error {
		c.Bulk, r.Report = true, before
		return plan(c)
	}
	var err error
	if r.Options.DryRun {
		err = r.person.Tenant().Rehearse(attempt)
	} else {
		err = r.person.Mutate(ctx, attempt)
	}
	if err != nil {
		r.Report = before
	}
	return err
}

// errTooHeavy stops a plan that has to be cut in two.
var errTooHeavy = errors.New("fiscal: a batch is too heavy for one commit")

// inBatches applies each item, with the rows that reads names for a batch read in one round trip.
func inBatches[T any](ctx context.Context, r *run, items []T, reads func(T) []store.Key, apply func(*access.Change, T) error) error {
	for size := perCommit; len(items) > 0; {
		batch := items[:min(size, len(items))]
		var keys []store.Key
		for _, item := range batch {
			keys = append(keys, reads(item)...)
		}
		err := r.commit(ctx, func(c *access.Change) error {
			if _, err := c.Get(ctx, record.Distinct(keys)...); err != nil {
				return err
			}
			for _, item := range batch {
				if err := apply(c, item); err != nil {
					return err
				}
			}
			if len(batch) > 1 && !store.Weigh(c.Writes()...).FitsBatch() {
				return errTooHeavy
			}
			return nil
		})
		switch {
		case errors.Is(err, errTooHeavy):
			size = len(batch) / 2
		case err != nil:
			return err
		default:
			items = items[len(batch):]
		}
	}
	return nil
}
