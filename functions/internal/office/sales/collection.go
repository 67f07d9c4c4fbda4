package sales

import (
	"cmp"
	"context"
	"regexp"
	"slices"
	"sync"

	"golang.org/x/sync/errgroup"

	"github.com/aedifica/aedifica/functions/internal/access"
	"github.com/aedifica/aedifica/functions/internal/codec"
	"github.com/aedifica/aedifica/functions/internal/fault"
	"github.com/aedifica/aedifica/functions/internal/i18n"
	"github.com/aedifica/aedifica/functions/internal/model"
	"github.com/aedifica/aedifica/functions/internal/money"
	"github.com/aedifica/aedifica/functions/internal/record"
	"github.com/aedifica/aedifica/functions/internal/store"
)

// collectible adds to the documents' hooks what follows finalizing: the fiscal number, payments and credit.
func collectible(kind *record.Kind[*model.Document]) *record.Kind[*model.Document] {
	plain := *kind
	kind.Facets = func(doc *model.Document) []string { return append(plain.Facets(doc), collectionTags(doc)...) }
	kind.Claims = func(doc *model.Document) []record.Claim { return append(plain.Claims(doc), fiscalClaims(doc)...) }
	kind.Reserved = func(doc *model.Document) string {
		return plain.Reserved(doc) + doc.FiscalNumber + string(doc.RetentionReleaseDate)
	}
	kind.Verify = func(_ context.Context, _ *access.Change, before, doc *model.Document) error {
		return keepPaid(before, doc)
	}
	kind.Derive = func(ctx context.Context, c *access.Change, before, doc *model.Document) error {
		if err := listOnInvoice(ctx, c, kind, before, doc); err != nil {
			return err
		}
		return plain.Derive(ctx, c, before, doc)
	}
	kind.Recompute = recomputeSettlement
	kind.Expand = func(ctx context.Context, s *record.Session, doc *model.Document) error {
		var (
			looking errgroup.Group
			twin    *model.Document
		)
		if tag, day := saleTag(doc), doc.IssueDate; tag != "" && (doc.Status == model.Draft || doc.AwaitsIssue()) {
			looking.Go(func() (err error) { twin, err = issuedTwin(ctx, s, kind, tag, day); return err })
		}
		err := cmp.Or(plain.Expand(ctx, s, doc), looking.Wait())
		expandCollection(s, doc, twin)
		return err
	}
	kind.Finish = func(ctx context.Context, s *record.Session, docs []*model.Document) error {
		for _, doc := range docs {
			finishCollection(s, doc)
		}
		return plain.Finish(ctx, s, docs)
	}
	return kind
}

// DraftedIn is the tag of a year's invoices and credit notes that were finalized here.
func DraftedIn(year string) string { return record.Facet("drafted", year) }

func collectionTags(doc *model.Document) []string {
	switch {
	// A reissue is known to stand for another of ours.
	case !doc.Fiscal(), doc.IssuedElsewhere && doc.Kept.Family != "":
		return doc.OpenTags()
	case doc.IssuedElsewhere:
		return append(doc.OpenTags(), saleTag(doc))
	default:
		return append(doc.OpenTags(), DraftedIn(string(doc.IssueDate[:len("2006")])))
	}
}

// saleTag finds what was issued elsewhere with a document's type, customer and total.
func saleTag(doc *model.Document) string {
	if doc.Type == model.Quote || doc.CustomerID == "" || doc.Totals.Gross.Sign() <= 0 {
		return ""
	}
	return record.Facet("sale", string(doc.Type)+"/"+string(doc.CustomerID)+"/"+doc.Totals.Gross.String())
}

// issuedTwin returns a document with a saleTag that is dated near a day, or nil.
func issuedTwin(ctx context.Context, s *record.Session, documents *record.Kind[*model.Document], tag string, day model.Date) (*model.Document, error) {
	// Less than a month, so that a monthly fee is not taken for the one before.
	const nearDays = 20
	alike, err := documents.Tagged(ctx, s.Tenant, tag)
	for _, other := range alike {
		if day.Near(other.IssueDate, nearDays) {
			return other, err
		}
	}
	return nil, err
}

// FiscalClaim names the claim on a certified program's number.
func FiscalClaim(number string) model.ID {
	return model.ID("fiscal-" + codec.Hash(model.NumberKey(number)))
}

func fiscalClaims(doc *model.Document) []record.Claim {
	if doc.FiscalNumber == "" || !doc.Fiscal() {
		return nil
	}
	return []record.Claim{{ID: FiscalClaim(doc.FiscalNumber), Code: fault.InvalidState, Path: "fiscalNumber", Refusal: msgNumberTaken}}
}

// keepPaid refuses to cancel an invoice for which money has been recorded, since that money would count nowhere.
func keepPaid(before, doc *model.Document) error {
	if before != nil && before.Collectible() && !doc.Collectible() && len(doc.Settlement.Payments) > 0 {
		return fault.New(fault.InvalidState, msgHasPayments)
	}
	return nil
}

// listOnInvoice lowers an invoice's balance in the commit that finalizes what credits it, and raises it in the one that cancels it.
func listOnInvoice(ctx context.Context, c *access.Change, documents *record.Kind[*model.Document], before, note *model.Document) error {
	for _, credit := range record.Choose(before.Credits() == note.Credits(), nil, note.Lowers()) {
		err := documents.Restate(ctx, c, credit.ID, func(invoice *model.Document) error {
			invoice.SetCredit(note)
			return nil
		})
		if err != nil {
			return err
		}
	}
	return nil
}

// recomputeSettlement holds what an invoice lists against the records. Those that it lacks add themselves as they are replayed.
func recomputeSettlement(ctx context.Context, c *access.Change, invoice *model.Document) error {
	settlement := &invoice.Settlement
	var paymentIDs, noteIDs []model.ID
	for _, listed := range settlement.Payments {
		paymentIDs = append(paymentIDs, listed.ID)
	}
	for _, listed := range settlement.Credits {
		noteIDs = append(noteIDs, listed.ID)
	}
	payments, err := record.LoadMany[*model.Payment](ctx, c.Tenant, c, store.Payments, paymentIDs)
	if err != nil {
		return err
	}
	notes, err := record.LoadMany[*model.Document](ctx, c.Tenant, c, store.Documents, noteIDs)
	settlement.Payments, settlement.Credits = nil, nil
	for _, payment := range payments {
		if payment.InvoiceID == invoice.ID {
			settlement.SetPayment(payment)
		}
	}
	for _, note := range notes {
		invoice.SetCredit(note)
	}
	return err
}

// "Retenção" alone is also a check valve, a retaining wall or a basin.
var retentionWords = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?i)(liberta|devolu|restitui|releas).{0,25}(reten[cçt]|retid)|reten[cç][aã]o de garantia|retention (release|money)`)
})

// expandCollection adds what a single document shows of its payments and its issue. twin may be nil.
func expandCollection(s *record.Session, doc, twin *model.Document) {
	doc.Payments = doc.Settlement.Payments
	if twin != nil {
		doc.Warn(s.Org.Language, "issued_already", msgIssuedAlready.With(twin.FiscalNumber, twin.IssueDate.Format(s.Org.Language)))
	}
	if issued := doc.Settlement.IssuedGross; issued.IsSet() {
		doc.Warn(s.Org.Language, "issued_differently", msgIssuedDifferently.With(doc.FiscalNumber, money.InEuros(issued)))
	}
	if doc.AwaitsIssue() {
		doc.ToIssue = doc.IssueCard()
	}
	if doc.Type == model.Invoice && doc.Status == model.Draft && slices.ContainsFunc(doc.Lines, func(line model.Line) bool {
		return line.Net.Sign() > 0 && len(line.Title) < 120 && retentionWords().MatchString(line.Title)
	}) {
		doc.Warn(s.Org.Language, "retention_billed", msgRetentionBilled)
	}
}

// finishCollection turns what is stored of an invoice's money into its balance today.
func finishCollection(s *record.Session, doc *model.Document) {
	if doc.Collectible() && doc.Balance == nil {
		doc.Balance = new(doc.BalanceOn(s.Today()))
	}
	doc.Settlement = model.Settlement{}
}

var (
	msgNumberTaken = i18n.Phrase{
		EN: "Another document has this fiscal number. If that one was imported and is this same sale, cancel it first.",
		PT: "Outro documento já tem este número fiscal. Se esse foi importado e é esta mesma venda, anule-o primeiro.",
	}
	msgIssuedAlready = i18n.Phrase{
		EN: "%s of %s came from the certified program with this customer and total. If this is the same one, it would count twice: keep only that, or cancel that here and give this its number.",
		PT: "%s de %s veio do programa certificado com este cliente e este total. Se for o mesmo documento, contaria duas vezes: fique só com esse, ou anule-o aqui e dê a este o número dele.",
	}
	msgIssuedDifferently = i18n.Phrase{
		EN: "The certified program issued %s for %s with VAT, which is not this document's total.",
		PT: "O programa certificado emitiu %s por %s com IVA, que não é o total deste documento.",
	}
	msgHasPayments = i18n.Phrase{
		EN: "This invoice has payments. Correct it with a credit note, or first archive them or move them to another invoice.",
		PT: "Esta fatura tem recebimentos. Corrija-a com uma nota de crédito, ou primeiro arquive-os ou passe-os para outra fatura.",
	}
	msgRetentionBilled = i18n.Phrase{
		EN: "A line seems to bill retention, which was already invoiced and would count twice. A person releases it on the original invoice's page, and its payment is recorded on that invoice.",
		PT: "Uma linha parece faturar uma retenção, que já foi faturada e contaria duas vezes. Uma pessoa liberta-a na página da fatura original, e o recebimento regista-se nessa fatura.",
	}
)
