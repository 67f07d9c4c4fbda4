package sales

import (
	"cmp"
	"slices"

	"github.com/aedifica/aedifica/functions/internal/model"
	"github.com/aedifica/aedifica/functions/internal/money"
	"github.com/aedifica/aedifica/functions/internal/record"
)

// standInForQuote makes an invoice's new lines count against its quote when no
// line of the quote is left beside them. Otherwise retyping an invoice, say as
// one line for an advance, would let the quote be billed again in full.
func standInForQuote(former, lines []model.Line) {
	if slices.ContainsFunc(lines, func(line model.Line) bool { return line.Origin.Kind == model.FromQuote }) {
		return
	}
	known := make(map[model.ID]bool, len(former))
	for i := range former {
		known[former[i].ID] = true
	}
	for i := range lines {
		if lines[i].Kind == model.Item && !known[lines[i].ID] {
			lines[i].Origin.Kind = model.FromQuote
		}
	}
}

// deduct takes lines that earlier invoices billed off the last one, each at its own VAT.
func deduct(invoice *model.Document, billed []model.Line, org *model.Organization) {
	byVAT := func(a, b model.Line) int {
		return cmp.Or(b.VATRate.Cmp(a.VATRate), cmp.Compare(a.ExemptionCode, b.ExemptionCode))
	}
	slices.SortFunc(billed, byVAT)
	var back money.Amount
	for i, line := range billed {
		back = back.Minus(line.Net)
		if i == len(billed)-1 || byVAT(line, billed[i+1]) != 0 {
			addAmount(invoice, record.Choose(back.Sign() < 0, msgAlreadyInvoiced, msgAdjustment).In(org.Language), back, line, model.FromQuote)
			back = money.Amount{}
		}
	}
}

// closeGap adds the line that makes the last invoice's net complete the quote's
// exactly, at the VAT of the quote's largest line. Rounding leaves cents to close.
// An invoice with a discount of its own is meant to differ.
func closeGap(invoice, quote *model.Document, netLeft money.Amount, org *model.Organization) {
	if invoice.DiscountPercent.Cmp(quote.DiscountPercent) != 0 {
		return
	}
	largest := model.Line{DefaultVAT: true}
	for _, line := range quote.Lines {
		if line.Kind == model.Item && line.Counted() && line.Net.Abs().Cmp(largest.Net.Abs()) > 0 {
			largest = line
		}
	}
	_, facts := model.Calculate(invoice.Lines, invoice.Terms())
	addAmount(invoice, msgAdjustment.In(org.Language), netLeft.Minus(facts.QuotedNet), largest, model.FromAdjustment)
}

// addAmount adds a line for an amount other than zero, taxed like another line.
func addAmount(invoice *model.Document, title string, amount money.Amount, like model.Line, origin model.OriginKind) {
	if amount.Sign() == 0 {
		return
	}
	invoice.Lines = append(invoice.Lines, model.Line{
		Position: model.Position{
			ID: model.NewPositionID(), Kind: model.Item, Title: title,
			Quantity: money.Int(int64(amount.Sign())), UnitPrice: amount.Abs().Price(),
			VATRate: like.VATRate, ExemptionCode: like.ExemptionCode,
		},
		DefaultVAT: like.DefaultVAT, CatalogVAT: like.CatalogVAT,
		Origin: model.Origin{Kind: origin},
	})
}
