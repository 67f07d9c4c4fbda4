package imports

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/aedifica/aedifica/functions/internal/fault"
	"github.com/aedifica/aedifica/functions/internal/model"
	"github.com/aedifica/aedifica/functions/internal/office/contacts"
	"github.com/aedifica/aedifica/functions/internal/office/purchases"
	"github.com/aedifica/aedifica/functions/internal/record"
	"github.com/aedifica/aedifica/functions/internal/store"
)

// purchaseRow may name its supplier and its project, as a list of bills does.
type purchaseRow struct {
	model.Purchase
	Supplier    string    `json:"supplier,omitzero"`
	SupplierNIF model.NIF `json:"supplierNif,omitzero"`
	Project     string    `json:"project,omitzero"`
	// Cancelled archives the purchase if it is there, and makes none.
	Cancelled bool `json:"cancelled,omitzero"`
	keyed
}

type billRow = incoming[*model.Purchase]

func importPurchases(ctx context.Context, run *importRun, rows []*purchaseRow) error {
	var named []string
	for _, row := range rows {
		if row != nil {
			named = append(named, row.Supplier, string(row.SupplierNIF))
		}
	}
	suppliers, err := findNamedSuppliers(ctx, run, record.Present(named...))
	if err != nil {
		return err
	}
	projects := directory[*model.Project]{field: "project", collection: store.Projects, names: func(p *model.Project) []string {
		return []string{p.Name, p.Reference}
	}}
	var bills []*billRow
	for i, row := range rows {
		if row == nil {
			continue
		}
		bill := row.Purchase
		bill.Archived = bill.Archived || row.Cancelled
		err := cmp.Or(requireField("net", bill.Net.IsSet()), projects.resolve(ctx, run.Tenant, row.Project, &bill.ProjectID))
		if err == nil && bill.SupplierID == "" {
			bill.SupplierID, err = suppliers.of(ctx, run, row)
		}
		if err == nil {
			bills = append(bills, newIncoming(purchases.Kind, i, &bill, row.keyed))
		} else if err := run.note(i, err); err != nil {
			return err
		}
	}
	for _, bill := range bills {
		if rows[bill.index].Cancelled {
			if err := archiveParts(ctx, run, bill.value); err != nil {
				return err
			}
		}
	}
	return rules[*model.Purchase]{
		kind: purchases.Kind,
		name: func(p *model.Purchase) string { return cmp.Or(p.Number, p.Description, string(p.Date)) },
		identity: func(p *model.Purchase) (string, string) {
			return string(purchases.NumberClaim(p.SupplierID, p.Number)), "number"
		},
		claims: func(p *model.Purchase) []model.ID {
			return []model.ID{purchases.NumberClaim(p.SupplierID, p.Number), partClaim(p, 2)}
		},
		seek:    func(p *model.Purchase, tags wanted) { tags.add(anyRecord, purchases.AmountTag(p)) },
		meets:   func(p *model.Purchase) []string { return []string{purchases.AmountTag(p)} },
		compare: compareBills,
		reconsider: func(m *matcher[*model.Purchase]) {
			for _, bill := range m.rows {
				bill.covered = bill.match == nil && rows[bill.index].Cancelled
			}
		},
		complete: func(*model.Purchase) error { return nil },
		update:   updateBill,
	}.importAll(ctx, run, bills)
}

// partClaim is the claim of a later part of a bill that has been split between jobs.
func partClaim(p *model.Purchase, part int) model.ID {
	return purchases.NumberClaim(p.SupplierID, record.Choose(p.Number == "", "", fmt.Sprintf("%s (%d)", p.Number, part)))
}

// archiveParts archives the later parts of a bill that was split.
func archiveParts(ctx context.Context, run *importRun, bill *model.Purchase) error {
	for part := 2; partClaim(bill, part) != ""; part++ {
		claim, row, err := store.Load[record.ClaimRow](ctx, run.Change, run.Key(store.Claims, partClaim(bill, part)))
		if err != nil || !row.Exists() {
			return err
		}
		err = purchases.Kind.Change(ctx, run.Change, claim.HeldBy, "update", func(p *model.Purchase) error {
			p.Archived = true
			return nil
		})
		if err != nil {
			return err
		}
	}
	return nil
}

// of returns a row's supplier. A NIF that nobody has goes to the one contact of that name without a NIF, or else to a new one.
func (b supplierBook) of(ctx context.Context, run *importRun, row *purchaseRow) (model.ID, error) {
	party := model.Party{Name: cmp.Or(row.Supplier, string(row.SupplierNIF)), NIF: row.SupplierNIF}
	marks := contacts.Identifiers(party)
	if len(marks) == 0 {
		return b.resolve(ctx, run, row.Supplier)
	}
	if found := b[marks[0]]; len(found) > 0 {
		// The oldest, so that a contact that is entered twice does not bring its bills in again.
		return slices.MinFunc(found, func(a, b *model.Contact) int {
			return cmp.Or(a.CreatedAt.Compare(b.CreatedAt), cmp.Compare(a.ID, b.ID))
		}).ID, nil
	}
	if err := party.Check(); err != nil {
		return "", fault.Invalid("supplierNif", fault.From(err).Problems[0].Text)
	}
	if row.Cancelled {
		return "", nil
	}
	namesakes := slices.DeleteFunc(slices.Clone(b[contacts.NameTag(party.Name)]), func(c *model.Contact) bool { return c.NIF != "" || c.Archived })
	if len(namesakes) != 1 {
		return b.create(ctx, run, party, string(party.NIF))
	}
	known := namesakes[0]
	known.NIF, b[marks[0]] = party.NIF, namesakes
	return known.ID, contacts.Kind.Change(ctx, run.Change, known.ID, "update", func(contact *model.Contact) error {
		contact.NIF = cmp.Or(contact.NIF, party.NIF)
		return nil
	})
}

// compareBills also knows a bill that someone entered from the paper, without its number or its supplier.
func compareBills(row *billRow, stored *model.Purchase) grade {
	const sameWeek = 7
	given := row.value
	claim := purchases.NumberClaim(given.SupplierID, given.Number)
	switch {
	case claim != "" && claim == purchases.NumberClaim(stored.SupplierID, stored.Number):
		return certain
	case len(row.keys) > 0 && row.heldBy(stored) == 0:
		return same
	case row.ImportKey != "", given.Archived, stored.Archived, !given.Net.Equal(stored.Net.Decimal):
		return unrelated
	}
	otherSupplier := given.SupplierID != "" && stored.SupplierID != "" && given.SupplierID != stored.SupplierID
	otherNumber := given.Number != "" && stored.Number != "" && !model.Abbreviates(given.Number, stored.Number)
	apart := given.Date.DaysUntil(stored.Date)
	switch {
	case otherSupplier, otherNumber:
		return unrelated
	case given.Number != "" && stored.Number != "":
		return likely
	case apart == 0:
		return record.Choose(given.SupplierID == stored.SupplierID, likely, perhaps)
	case -sameWeek <= apart && apart <= sameWeek:
		return similar
	}
	return unrelated
}

// updateBill takes the document's own facts from the row, and leaves what the firm has said of it.
func updateBill(row *billRow, stored *model.Purchase) *model.Purchase {
	given := *row.value
	split := partClaim(&given, 2) != "" && row.holders[len(row.holders)-1] != ""
	if split || stored.FirstNet.Equal(given.Net.Decimal) {
		given.Net, given.VAT = stored.Net, stored.VAT
	}
	if stored.ProjectID != "" || stored.Overhead {
		given.ProjectID, given.Overhead = stored.ProjectID, stored.Overhead
	}
	given.CostKind, given.PaidDate = cmp.Or(stored.CostKind, given.CostKind), cmp.Or(stored.PaidDate, given.PaidDate)
	given.SupplierID, given.Description = cmp.Or(stored.SupplierID, given.SupplierID), cmp.Or(stored.Description, given.Description)
	return &given
}
