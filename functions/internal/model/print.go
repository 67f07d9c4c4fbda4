package model

import "github.com/aedifica/aedifica/functions/internal/money"

// ExtraPaper is the type of a Document that stands for an extra in a Print. None is stored.
const ExtraPaper DocumentType = "extra"

// Print is a document ready for a customer's eyes: one version, with the lines
// to print in Document.Lines, and the parties as they are or as they were frozen.
type Print struct {
	Document *Document
	Parties  Parties
	// Logo is the PNG that Parties.Firm names, if any.
	Logo []byte
	// Void is Cancelled or Superseded if the document now is, whichever version this is.
	Void DocumentStatus
	// Source is the reference of the invoice that a credit note credits.
	Source string
	// Statement is set on an invoice that bills a quote.
	Statement *Statement
}

// Statement is where a quote's billing stands with one invoice.
type Statement struct {
	Bill    *QuoteBill
	Earlier Earlier
	// Lines has the quantities of an auto, by the id of each line of the quote.
	Lines map[ID]Quantities
}

// IsAuto reports whether the invoice is one of a series, and not an advance or the whole quote at once.
func (s *Statement) IsAuto() bool {
	whole := s.Bill.Last && !s.Bill.Short && s.Bill.Manner != ByMeasure && s.Earlier.Work == nil && s.Earlier.Advance == nil
	return s.Bill.Manner != ByAdvance && !whole
}

// Quantities is one line of an auto. Overruns are included.
type Quantities struct{ Contracted, Before, Now money.Decimal }

// ToDate is what has been billed, this invoice included.
func (q Quantities) ToDate() money.Decimal { return q.Before.Add(q.Now) }
