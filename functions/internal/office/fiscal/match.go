package fiscal

import (
	"cmp"
	"slices"
	"strings"

	"github.com/aedifica/aedifica/functions/internal/i18n"
	"github.com/aedifica/aedifica/functions/internal/model"
	"github.com/aedifica/aedifica/functions/internal/money"
)

const (
	// nearDays is how far apart two records of one event may be dated.
	nearDays = 45
	// roundingCents is how far two programs' rounding may take one total.
	roundingCents = 5
)

// cents is an amount in a form that is small enough to hold for every document of a file.
type cents int64

func centsOf(amount money.Amount) cents { return cents(amount.InCents()) }

func (c cents) amount() money.Amount { return money.FromCents(int64(c)) }

// In implements i18n.Text.
func (c cents) In(language i18n.Language) string { return c.amount().Euros(language) }

// held is what the import needs to know of an invoice or a credit note.
type held struct {
	id        model.ID
	reference string
	// key is that of its fiscal number, or empty.
	key  string
	nif  model.NIF
	date model.Date
	// source is the invoice that a credit note corrects.
	source, customer, project     model.ID
	net, gross, payable, credited cents
	credit, elsewhere, inForce    bool
	// advance marks an invoice that later ones pay back, and deducts one that does or that takes work back. family names their quote.
	advance, deducts bool
	family           model.ID
	// issuedGross is the fiscal document's total, where that is known to differ.
	issuedGross cents
	offsets     []model.Credit
	// undone marks an invoice that is credited in full, by now or by the file.
	undone bool
}

func holding(doc *model.Document) *held {
	unsigned := func(amount money.Amount) cents { return centsOf(amount.Abs().Cents()) }
	h := &held{
		id: doc.ID, reference: doc.Reference, key: model.NumberKey(doc.FiscalNumber), nif: doc.BilledTo().NIF, date: doc.IssueDate,
		customer: doc.CustomerID, project: doc.ProjectID, elsewhere: doc.IssuedElsewhere, inForce: doc.Issued(),
		net: unsigned(doc.Totals.Net), gross: unsigned(doc.Totals.Gross), payable: unsigned(doc.Totals.Payable), credited: centsOf(doc.Debt().Credited),
		issuedGross: centsOf(doc.Settlement.IssuedGross), offsets: doc.Offsets,
		// A certified program issues an invoice for less than nothing as a credit note.
		credit: doc.Type != model.Invoice || doc.Totals.Gross.Sign() < 0,
	}
	h.undone = !h.credit && h.credited == h.gross
	if bill := doc.QuoteBill(); bill != nil {
		h.advance, h.family = bill.Manner == model.ByAdvance, bill.Ledger
		h.deducts = !h.advance && (bill.Advance.Sum().Sign() < 0 || bill.TakenBack.Sign() > 0)
	}
	if doc.Type == model.CreditNote {
		h.source = doc.SourceDocumentID
	}
	return h
}

// issued is a document of the file, as it would be stored, and what the import has found out about it.
type issued struct {
	held
	// party is the program's id of the customer.
	party              string
	mentions, corrects []string
	method             model.PaymentMethod
	paidAtOnce         bool
	// covered marks a document for which others stand.
	covered bool
	// reissues is the one of ours, undone, whose place a fresh invoice takes.
	reissues *held

	// stored is the document that has its number already, and match the one of ours that is to get it.
	stored, match *held
	doubt         *doubt
	// fresh marks one that is to be stored as issued elsewhere, and linked a stored credit note whose invoice is now known.
	fresh, linked bool
}

func issuedAs(read *model.FiscalDocument) *issued {
	return &issued{
		held: held{
			reference: read.Number, key: model.NumberKey(read.Number), date: read.Date, net: centsOf(read.Net), gross: centsOf(read.Gross),
			credit: read.Credit, elsewhere: true, inForce: !read.Cancelled && !read.Replaced,
		},
		party: read.CustomerID, mentions: read.Mentions, corrects: read.Corrects, method: read.Method, paidAtOnce: read.PaidAtOnce, covered: read.Replaced,
	}
}

// holder returns the document that has the number once the import is done, if any.
func (d *issued) holder() *held {
	if d.fresh || (d.covered && d.source != "") {
		return &d.held
	}
	return cmp.Or(d.stored, d.match)
}

// doubt is something that a person has to look at.
type doubt struct {
	code  string
	text  i18n.Text
	about []*held
}

// The codes of doubts.
const (
	doubtSeveral       = "several_matches"
	doubtTotal         = "different_total"
	doubtCustomer      = "different_customer"
	doubtNumbered      = "already_issued"
	doubtRepeated      = "repeated_number"
	doubtCancelled     = "cancelled"
	doubtNoInvoice     = "no_invoice"
	doubtAdvance       = "advance"
	doubtPayment       = "payment"
	doubtUnclearAmount = "unclear_receipt"
)

func references(ours []*held) i18n.Text {
	names := make([]string, len(ours))
	for i, own := range ours {
		names[i] = own.reference
	}
	return model.Enumerate(names)
}

func several(ours ...*held) *doubt {
	return &doubt{doubtSeveral, msgSeveral.With(references(ours)), ours}
}

func differentTotal(doc *issued, own *held) *doubt {
	return &doubt{doubtTotal, msgDifferentTotal.With(doc.gross, own.reference, own.gross), []*held{own}}
}

func sameNIF(a, b model.NIF) bool { return a != "" && a.Bare() == b.Bare() }

func where[T any](all []T, keep func(T) bool) []T {
	var kept []T
	for _, one := range all {
		if keep(one) {
			kept = append(kept, one)
		}
	}
	return kept
}

// matcher pairs the file's documents with those that were drafted here.
type matcher struct {
	byReference map[string]*held
	// byCents finds ours by their gross, their net and their payable amount.
	byCents map[cents][]*held
	// wanted lists the file's documents that could be each of ours.
	wanted map[*held][]*issued
	// taken are ours that have their match.
	taken map[*held]bool
}

// match gives each of docs that is one of ours its match, and a doubt to each
// that might be. ours are in force, and none of docs is void or stored.
func match(docs []*issued, ours []*held) {
	m := matcher{map[string]*held{}, map[cents][]*held{}, map[*held][]*issued{}, map[*held]bool{}}
	for _, own := range ours {
		m.byReference[own.reference] = own
		amounts := []cents{own.gross, own.net, own.payable}
		slices.Sort(amounts)
		for _, amount := range slices.Compact(amounts) {
			m.byCents[amount] = append(m.byCents[amount], own)
		}
	}
	for _, rule := range []func(*issued){m.byMention, m.byAmount, m.nearMiss} {
		// An invoice that was credited in full and issued again leaves ours to the second.
		for _, undone := range []bool{false, true} {
			open := where(docs, func(doc *issued) bool {
				return doc.match == nil && doc.doubt == nil && !doc.covered && doc.undone == undone
			})
			for _, doc := range open {
				rule(doc)
			}
			m.keepUncontested(open)
		}
	}
}

func (m *matcher) free(own *held) bool { return own.key == "" && !m.taken[own] }

// propose records that doc is one of candidates.
func (m *matcher) propose(doc *issued, candidates []*held) {
	for _, own := range candidates {
		m.wanted[own] = append(m.wanted[own], doc)
	}
	if len(candidates) == 1 {
		doc.match = candidates[0]
	} else if len(candidates) > 1 {
		doc.doubt = several(candidates...)
	}
}

func (m *matcher) keepUncontested(docs []*issued) {
	for _, doc := range docs {
		switch own := doc.match; {
		case own == nil:
		case len(m.wanted[own]) > 1:
			doc.match, doc.doubt = nil, &doubt{doubtSeveral, msgContested.With(len(m.wanted[own]), own.reference), []*held{own}}
		default:
			m.taken[own] = true
		}
	}
}

// byMention goes by our references in the text. An invoice may name others
// beside its own, such as the advance that it deducts; the total tells them apart.
func (m *matcher) byMention(doc *issued) {
	var named []*held
	for _, reference := range doc.mentions {
		if own := m.byReference[reference]; own != nil && own.credit == doc.credit {
			named = append(named, own)
		}
	}
	equal := where(named, func(own *held) bool { return own.gross == doc.gross })
	free, candidates := where(named, m.free), where(equal, m.free)
	switch {
	case len(candidates) == 1 && doc.nif != "" && candidates[0].nif != "" && !sameNIF(doc.nif, candidates[0].nif):
		doc.doubt = &doubt{doubtCustomer, msgOtherCustomer.With(candidates[0].reference), candidates}
	case len(candidates) > 0:
		m.propose(doc, candidates)
	case len(equal) > 0 && (doc.undone || len(where(equal, isUndone)) == len(equal)):
	case len(equal) > 0:
		doc.doubt = &doubt{doubtNumbered, msgAlreadyIssued.With(references(equal)), equal}
	case len(named) > 1 && grossOf(named) == doc.gross:
		if doc.covered = len(free) == 0; !doc.covered {
			doc.doubt = &doubt{doubtSeveral, msgIssuedTogether.With(references(named), doc.reference), named}
		}
	case len(free) == 1:
		doc.doubt = differentTotal(doc, free[0])
	case len(free) > 1:
		doc.doubt = several(free...)
	}
}

func isUndone(own *held) bool { return own.undone }

func grossOf(ours []*held) (sum cents) {
	for _, own := range ours {
		sum += own.gross
	}
	return sum
}

// around returns ours of doc's type and time that have one of amounts.
func (m *matcher) around(doc *issued, amounts ...cents) (found []*held) {
	first, last := doc.date.AddDays(-nearDays), doc.date.AddDays(nearDays)
	seen := map[*held]bool{}
	for _, amount := range amounts {
		for _, own := range m.byCents[amount] {
			if own.credit == doc.credit && first <= own.date && own.date <= last && !seen[own] {
				seen[own], found = true, append(found, own)
			}
		}
	}
	slices.SortFunc(found, func(a, b *held) int { return cmp.Compare(a.reference, b.reference) })
	return found
}

func (m *matcher) byAmount(doc *issued) {
	m.propose(doc, where(m.around(doc, doc.gross), func(own *held) bool {
		return m.free(own) && sameNIF(doc.nif, own.nif) && own.gross == doc.gross
	}))
}

// nearMiss holds back a document that is probably one of ours, since storing it would count the sale twice.
func (m *matcher) nearMiss(doc *issued) {
	amounts := []cents{doc.net}
	for amount := doc.gross - roundingCents; amount <= doc.gross+roundingCents; amount++ {
		amounts = append(amounts, amount)
	}
	for _, own := range m.around(doc, amounts...) {
		equal, same := own.gross == doc.gross, sameNIF(doc.nif, own.nif)
		switch {
		case m.free(own) && same:
			doc.doubt = differentTotal(doc, own)
		case m.free(own) && equal && (doc.nif == "" || own.nif == ""):
			doc.doubt = &doubt{doubtCustomer, msgNoNIF.With(own.reference), []*held{own}}
		case own.key != "" && equal && same && !doc.undone && serial(own.key) == serial(doc.key):
			doc.doubt = &doubt{doubtNumbered, msgMistyped.With(own.reference), []*held{own}}
		default:
			continue
		}
		return
	}
}

// serial returns the digits with which a number ends.
func serial(key string) string { return key[len(strings.TrimRight(key, "0123456789")):] }
