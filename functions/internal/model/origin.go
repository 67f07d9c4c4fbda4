package model

import (
	"github.com/aedifica/aedifica/functions/internal/fault"
	"github.com/aedifica/aedifica/functions/internal/money"
)

// OriginKind is what sort of thing an invoice line bills.
type OriginKind string

// The kinds.
const (
	FromQuote   OriginKind = "quote"
	FromExtra   OriginKind = "extra"
	FromHours   OriginKind = "hours"
	FromAdvance OriginKind = "advance"
	// FromPayback deducts an advance, FromRevision squares earlier invoices with
	// a revised quote, FromCredit keeps a credit note from being refunded again,
	// and FromAdjustment closes what rounding left.
	FromPayback    OriginKind = "advance_payback"
	FromRevision   OriginKind = "revision"
	FromCredit     OriginKind = "already_credited"
	FromAdjustment OriginKind = "adjustment"
)

// Computed reports whether the server works such lines out anew on each save.
func (k OriginKind) Computed() bool {
	return k == FromPayback || k == FromRevision || k == FromCredit || k == FromAdjustment
}

// Origin is what an invoice line is bound to.
type Origin struct {
	Kind OriginKind `json:"kind"`
	// ID is a quote's position, an extra or a time entry, and Position an extra's position.
	ID       ID `json:"id,omitzero"`
	Position ID `json:"position,omitzero"`
	// Discount is the line's agreed discount.
	Discount money.Decimal `json:"discount,omitzero"`
	// MayOverrun lets the quantity pass what is left.
	MayOverrun bool `json:"mayOverrun,omitzero"`
	// ToDate is the figure to date that the quantity came from, until that is edited.
	ToDate money.Decimal `json:"toDate,omitzero"`
	// Reworded keeps the line's own title and description when its source changes.
	Reworded bool `json:"reworded,omitzero"`
	// Unpriced marks hours of a member with no rate, whose price is the caller's to give.
	Unpriced bool `json:"unpriced,omitzero"`
}

// Bills reports whether the line is an item that is bound to a kind of source.
func (l *Line) Bills(kind OriginKind) bool { return l.Kind == Item && l.Origin.Kind == kind }

// CheckBound reports what an edit changed that a bound line must keep, and notes new wording.
func (l *Line) CheckBound(former *Position, path string, problems *fault.Problems) {
	kind := l.Origin.Kind
	if kind == "" {
		return
	}
	for _, field := range l.Differences(former) {
		at := path + "." + field
		switch {
		case kind.Computed():
			problems.Add(at, msgComputedLine)
		case field == "kind", field == "additional", field == "mode":
			problems.Add(at, msgBoundLine)
		case field == "unitPrice" && !l.Origin.Unpriced:
			problems.Add(at, msgBoundPrice)
		case kind == FromAdvance && (field == "quantity" || field == "discountPercent"):
			problems.Add(at, msgBoundAdvance)
		case field == "discountPercent" && l.DiscountPercent.Cmp(l.Origin.Discount) < 0:
			problems.Add(at, msgBoundDiscount)
		case field == "title", field == "description":
			l.Origin.Reworded = true
		case field == "quantity":
			l.Origin.ToDate = money.Decimal{}
		}
	}
}

// CheckRemoval reports a line that cannot be removed.
func (l *Line) CheckRemoval(path string, problems *fault.Problems) {
	if l.Origin.Kind.Computed() {
		problems.Add(path, msgComputedLine)
	}
}
