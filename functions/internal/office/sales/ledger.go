package sales

import (
	"context"
	"slices"

	"github.com/aedifica/aedifica/functions/internal/access"
	"github.com/aedifica/aedifica/functions/internal/fault"
	"github.com/aedifica/aedifica/functions/internal/model"
	"github.com/aedifica/aedifica/functions/internal/money"
	"github.com/aedifica/aedifica/functions/internal/office/positions"
	"github.com/aedifica/aedifica/functions/internal/record"
	"github.com/aedifica/aedifica/functions/internal/store"
)

// ledger holds the invoices that count against one quote. Each of them swaps
// this row in its own commit, so two that race cannot both take what is left.
type ledger map[model.ID]ledgerEntry

type ledgerEntry struct {
	Net    money.Amount `json:"net"`
	Chunks []string     `json:"chunks,omitzero"`
}

func (l ledger) billed() (net money.Amount) {
	for _, entry := range l {
		net = net.Plus(entry.Net)
	}
	return net.Cents()
}

// exceeds reports whether billed is beyond limit, in the direction of limit's sign.
func exceeds(billed, limit money.Decimal) bool {
	if limit.Sign() < 0 {
		return billed.Cmp(limit) < 0
	}
	return billed.Cmp(limit) > 0
}

// verifyAgainstLedger refuses an invoice that bills more than is left of its quote.
func verifyAgainstLedger(ctx context.Context, c *access.Change, before, doc *model.Document) error {
	if doc.Type == model.Quote && before != nil && doc.Status == model.Draft {
		return warnIfOverbilled(ctx, c, doc)
	}
	if doc.Kept.Bills == "" {
		return nil
	}
	rows, err := c.Get(ctx, c.Key(store.Ledgers, doc.Kept.Bills), c.Key(store.Documents, doc.Kept.Bills))
	if err != nil {
		return err
	}
	book, err := store.Decode[ledger](rows[0])
	if err != nil {
		return err
	}
	quote, err := store.Decode[*model.Document](rows[1])
	if err != nil {
		return err
	}
	former := book.billed()
	if book == nil {
		book = ledger{}
	}
	delete(book, doc.ID)
	left := quote.Totals.Net.Minus(book.billed())
	if doc.Counts() {
		book[doc.ID] = ledgerEntry{doc.Kept.Facts.QuotedNet, doc.Kept.Chunks}
		if now := book.billed(); exceeds(now.Decimal, quote.Totals.Net.Decimal) && now.Abs().Cmp(former.Abs()) > 0 {
			return errOverbilling(left)
		}
	}
	c.Write(store.Guard(rows[1]))
	return nil
}

// bookInLedger records what an invoice bills of its quote.
func bookInLedger(ctx context.Context, c *access.Change, _, doc *model.Document) error {
	if doc.Kept.Bills == "" {
		return nil
	}
	return access.Revise(ctx, c, c.Key(store.Ledgers, doc.Kept.Bills), func(book *ledger) error {
		if *book == nil {
			*book = ledger{}
		}
		if delete(*book, doc.ID); doc.Counts() {
			(*book)[doc.ID] = ledgerEntry{doc.Kept.Facts.QuotedNet, doc.Kept.Chunks}
		}
		return nil
	})
}

func errOverbilling(left money.Amount) error {
	return fault.New(fault.InvalidState, msgOverbilling).Revealing(msgLeftToBill.With(left))
}

func warnIfOverbilled(ctx context.Context, c *access.Change, quote *model.Document) error {
	book, _, err := store.Load[ledger](ctx, c, c.Key(store.Ledgers, quote.ID))
	if len(book) > 0 && exceeds(book.billed().Decimal, quote.Totals.Net.Decimal) {
		quote.Warn(c.Org.Language, "over_billed", msgQuoteBelowInvoices.With(book.billed()))
	}
	return err
}

// billQuote gives an invoice percent of each of a quote's quantities, or with
// no percent all that the quote's other invoices have left.
func billQuote(ctx context.Context, c *access.Change, invoice, quote *model.Document, percent money.Decimal) error {
	book, _, err := store.Load[ledger](ctx, c, c.Key(store.Ledgers, quote.ID))
	if err != nil {
		return err
	}
	left, unmatched, err := quantitiesLeft(ctx, c, quote, book)
	if err != nil {
		return err
	}
	netLeft := quote.Totals.Net.Minus(book.billed())
	// Each invoice so far may have rounded a quantity by half a millionth.
	slack := money.Must("0.000001").Mul(money.Int(int64(len(book))))
	closes, overdrawn := true, false
	take := func(item *model.Line) money.Decimal {
		if percent.IsSet() {
			return item.Quantity.Percent(percent).Round(money.MaxDecimals)
		}
		return left[item.ID]
	}
	invoice.Lines = billedLines(quote.Lines, func(item *model.Line) bool {
		quantity := take(item)
		if rest := left[item.ID].Sub(quantity); rest.Abs().Cmp(slack) > 0 {
			closes = false
			overdrawn = overdrawn || rest.Sign() == -item.Quantity.Sign()
		}
		if !quantity.Equal(item.Quantity) {
			item.Measurements = nil
		}
		item.Quantity, item.Origin = quantity, model.Origin{Kind: model.FromQuote, ID: item.ID}
		return quantity.Sign() != 0
	})
	_, facts := model.Calculate(invoice.Lines, invoice.Terms())
	switch {
	case overdrawn && !exceeds(book.billed().Plus(facts.QuotedNet).Decimal, quote.Totals.Net.Decimal):
		return fault.Field(fault.InvalidState, "percent", msgLineOverdrawn).Revealing(msgLeftToBill.With(netLeft))
	case overdrawn, len(book) > 0 && exceeds(book.billed().Decimal, quote.Totals.Net.Decimal):
		return errOverbilling(netLeft)
	case len(book) > 0 && netLeft.Sign() == 0 && quote.Totals.Net.Sign() != 0, facts.Items == 0 && (!closes || netLeft.Sign() == 0):
		return fault.Field(fault.InvalidState, "sourceDocumentId", msgNothingToBill)
	case closes:
		deduct(invoice, unmatched, c.Org)
		closeGap(invoice, quote, netLeft, c.Org)
	}
	return nil
}

// quantitiesLeft reads a quote's lines and says how much of each its invoices have left.
// unmatched are the invoices' lines that count against the quote but against none of its present lines.
func quantitiesLeft(ctx context.Context, c *access.Change, quote *model.Document, book ledger) (left map[model.ID]money.Decimal, unmatched []model.Line, err error) {
	chunks := slices.Clone(quote.Kept.Chunks)
	for _, entry := range book {
		chunks = append(chunks, entry.Chunks...)
	}
	_, err = c.Get(ctx, append(record.KeysOf(c.Tenant, store.PositionChunks, chunks), record.RowsBehind(c.Tenant, headingLinks(quote.Heading), nil)...)...)
	if err == nil {
		err = positions.Fill(ctx, c.Tenant, c, &quote.Priced)
	}
	if err != nil {
		return nil, nil, err
	}
	quoted, left := map[model.ID]*model.Line{}, map[model.ID]money.Decimal{}
	for i, line := range quote.Lines {
		quoted[line.ID], left[line.ID] = &quote.Lines[i], line.Quantity
	}
	for _, entry := range book {
		lines, err := positions.Read(ctx, c.Tenant, c, entry.Chunks)
		if err != nil {
			return nil, nil, err
		}
		for _, line := range lines {
			if line.Origin.Kind != model.FromQuote || !line.Counted() {
				continue
			}
			source := quoted[line.Origin.ID]
			if source == nil || source.Kind != model.Item || !source.Counted() {
				unmatched = append(unmatched, line)
				continue
			}
			// A line billed at another price counts by its value.
			if unit := source.NetUnitPrice(); unit.Sign() != 0 && unit.Cmp(line.NetUnitPrice()) != 0 {
				line.Quantity = line.Quantity.Mul(line.NetUnitPrice()).Div(unit).Round(money.MaxDecimals)
			}
			left[source.ID] = left[source.ID].Sub(line.Quantity)
		}
	}
	return left, unmatched, nil
}
