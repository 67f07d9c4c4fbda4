package console

import (
	"net/url"

	"github.com/aedifica/aedifica/functions/internal/model"
	"github.com/aedifica/aedifica/functions/internal/money"
	"github.com/aedifica/aedifica/functions/internal/office/payments"
	"github.com/aedifica/aedifica/functions/internal/office/purchases"
	"github.com/aedifica/aedifica/functions/internal/office/sales"
	"github.com/aedifica/aedifica/functions/internal/record"
)

func init() {
	listAs(payments.Kind, paymentEntries)
	listAs(purchases.Kind, purchaseEntries)
	listActions[payments.Kind.Section] = []place{{Href: "/saft", Name: "importSAFT"}, {Href: "/month", Name: "forAccountant"}}
	listActions[purchases.Kind.Section] = []place{{Href: "/purchases/sort", Name: "sortPurchases"}, {Href: "/import?as=purchases", Name: "importEFatura"}}
	formLimits[saftUploadRoute] = uploadLimit
}

// moneyRoutes are the pages of payments, purchases and the files that carry them.
func moneyRoutes() []route {
	return []route{
		{"POST /documents/{id}/number", numberDocument},
		{"POST /documents/{id}/release", releaseRetention},
		{"GET /payments/settle", showUntracked},
		{"POST /payments/settle/save", settleUntracked},
		{"GET /purchases/sort", showSorting},
		{"POST /purchases/sort/save", sortPurchases},
		{"GET /saft", showSAFTUpload},
		{saftUploadRoute, uploadSAFT},
		{"GET /saft/{id}", previewSAFT},
		{"POST /saft/{id}/confirm", confirmSAFT},
		{"GET /month", showMonth},
		{"GET /month/zip", sendMonth},
	}
}

func paymentEntries(v *visit, list []*model.Payment) ([]entry, error) {
	return each(list, func(p *model.Payment) entry {
		line := v.paymentEntry(p.Brief())
		line.Title, line.Detail = dotted(p.CustomerName, p.InvoiceReference), dotted(line.Title, line.Detail)
		return line
	}), nil
}

func (v *visit) paymentEntry(p model.PaymentBrief) entry {
	return entry{
		Href: v.link(payments.Kind.Section, p.ID), Title: v.date(p.Date), Amount: v.euros(p.Amount), Sum: p.Amount,
		Detail: dotted(v.label(string(p.Method)), p.Receipt, record.Choose(p.Assumed, v.label("assumed"), "")),
	}
}

// collection is what has become of a finalized invoice or credit note: the data of {{template "collection" .}}.
type collection struct {
	*model.Document
	// Base is the firm's address in the console, and Href the document's.
	Base, Href string
	Today      model.Date
	DaysLate   int
	// Retention is what is unpaid of it, held or released.
	Retention money.Amount
	// Movements are its payments and credit notes. Pay leads to the form for one more payment.
	Movements listing
	Pay       string
}

// collectionOf returns nil for a document that no certified program issues.
func (v *visit) collectionOf(id model.ID) (*collection, error) {
	doc, _, err := sales.Documents.Load(v.ctx, v.Tenant, v.Tenant, id)
	if err != nil || !doc.Fiscal() {
		return nil, err
	}
	today, debt := v.Today(), doc.Debt()
	c := &collection{Document: doc, Base: v.at(""), Href: v.link("documents", id), Today: today, DaysLate: doc.DaysLate(today), Retention: debt.Retention}
	if doc.AwaitsIssue() {
		doc.ToIssue = doc.IssueCard()
	}
	if !doc.Collectible() {
		return c, nil
	}
	doc.Balance, c.Movements.Entries = new(doc.BalanceOn(today)), each(doc.Settlement.Payments, v.paymentEntry)
	for _, credit := range doc.Settlement.Credits {
		c.Movements.Entries = append(c.Movements.Entries, entry{Href: v.link("documents", credit.ID), Title: v.say(msgCreditNote), Amount: v.euros(credit.Gross)})
	}
	suggested := record.Choose(doc.Balance.Open.Sign() > 0, doc.Balance.Open, debt.Owed()).Minus(debt.Refund)
	if suggested.Sign() != 0 && doc.Totals.Gross.Sign() > 0 {
		query := url.Values{"invoiceId": {string(id)}, "amount": {suggested.String()}, "back": {"/documents/" + string(id)}}
		c.Pay = withQuery(v.at("/payments/new"), query)
	}
	return c, nil
}

func numberDocument(v *visit) error {
	return v.back(payments.SetFiscalNumber(v.ctx, v.person, v.seen(), clean(v.r.PostFormValue("fiscalNumber"))))
}

type releaseDay struct {
	Date model.Date `json:"date" is:"required"`
}

func releaseRetention(v *visit) error {
	release, err := v.choice("release", "hold")
	var given releaseDay
	if release {
		given, err = readValues[releaseDay](v.r.PostForm, "date")
	}
	if err != nil {
		return err
	}
	return v.back(payments.ReleaseRetention(v.ctx, v.person, v.seen(), given.Date))
}

// untracked sums up the invoices from before payments were recorded.
type untracked struct {
	Count       int
	First, Last model.Date
	Owed        money.Amount
	Retained    bool
}

func showUntracked(v *visit) error { return untrackedPage(v, nil) }

func untrackedPage(v *visit, problem error) error {
	invoices, err := payments.Untracked(v.ctx, v.Session)
	if err != nil {
		return err
	}
	data := untracked{Count: len(invoices)}
	for _, invoice := range invoices {
		if data.Last = max(data.Last, invoice.IssueDate); data.First == "" || invoice.IssueDate < data.First {
			data.First = invoice.IssueDate
		}
		debt := invoice.Debt()
		data.Owed, data.Retained = data.Owed.Plus(debt.Owed()), data.Retained || debt.Retention.Sign() > 0
	}
	return showProblem(v, "settle", data, problem)
}

func settleUntracked(v *visit) error {
	settle, err := v.choice("settle", "none")
	var answer payments.Settling
	if settle {
		answer, err = readValues[payments.Settling](v.r.PostForm, "until", "retention")
	}
	if err == nil {
		_, err = payments.SettleUntracked(v.ctx, v.person, answer)
	}
	if err != nil {
		return untrackedPage(v, err)
	}
	return v.goTo(markedSaved("/payments"))
}
