package model_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/aedifica/aedifica/functions/internal/model"
	"github.com/aedifica/aedifica/functions/internal/money"
)

func TestBalance(t *testing.T) {
	const unpaid, retained = model.TagUnpaid, model.TagRetained
	for name, test := range map[string]struct {
		paid, credited int64
		release, today model.Date
		// want is retained, open, overdue, refund and the days late.
		want string
		tags []string
	}{
		"new":                          {0, 0, "", "2026-03-01", "500.00 11800.00 0.00  0", []string{unpaid, retained}},
		"on the due day":               {0, 0, "", "2026-03-31", "500.00 11800.00 0.00  0", []string{unpaid, retained}},
		"late":                         {5000, 1230, "", "2026-04-10", "450.00 5620.00 5620.00  10", []string{unpaid, retained}},
		"only retention, held":         {11800, 0, "", "2027-04-10", "500.00 0.00 0.00  0", []string{unpaid, retained}},
		"paid into the retention":      {12000, 0, "", "2026-04-10", "300.00 0.00 0.00  0", []string{unpaid, retained}},
		"half credited":                {0, 6150, "", "2026-03-10", "250.00 5900.00 0.00  0", []string{unpaid, retained}},
		"to be released":               {11800, 0, "2026-09-01", "2026-08-31", "500.00 0.00 0.00  0", []string{unpaid, retained}},
		"released today":               {11800, 0, "2026-09-01", "2026-09-01", "0.00 500.00 0.00  0", []string{unpaid, retained}},
		"released, and late":           {11800, 0, "2026-09-01", "2026-09-04", "0.00 500.00 500.00  3", []string{unpaid, retained}},
		"released today, the rest old": {11000, 0, "2026-04-02", "2026-04-02", "0.00 1300.00 800.00  2", []string{unpaid, retained}},
		"released before it is due":    {0, 0, "2026-03-02", "2026-03-20", "0.00 12300.00 0.00  0", []string{unpaid, retained}},
		"paid":                         {12300, 0, "", "2027-01-01", "0.00 0.00 0.00  0", nil},
		"credited after it was paid":   {12300, 123, "", "2027-01-01", "0.00 0.00 0.00 123.00 0", []string{model.TagRefund}},
	} {
		invoice := model.Document{Type: model.Invoice, Status: model.Sent}
		invoice.DueDate, invoice.RetentionReleaseDate, invoice.FiscalNumber = "2026-03-31", test.release, "FT A/1"
		invoice.Totals.Gross, invoice.Totals.Retention = money.Int(12300).Cents(), money.Int(500).Cents()
		invoice.Settlement.Payments = []model.PaymentBrief{{Amount: money.Int(test.paid).Cents()}}
		invoice.Settlement.Credits = []model.Credit{{Gross: money.Int(test.credited).Cents()}}
		b := invoice.BalanceOn(test.today)
		if got := fmt.Sprint(b.Retained, b.Open, b.Overdue, b.Refund, invoice.DaysLate(test.today)); got != test.want || !slices.Equal(invoice.OpenTags(), test.tags) {
			t.Errorf("%s: got %q %v, want %q %v", name, got, invoice.OpenTags(), test.want, test.tags)
		}
		if sum := b.Paid.Plus(b.Credited).Plus(b.Retained).Plus(b.Open).Minus(b.Refund); sum.CmpInt(12300) != 0 {
			t.Errorf("%s: the parts make %s", name, sum)
		}
	}
}

func TestANumberIsTheSameHoweverItIsWritten(t *testing.T) {
	for _, same := range []string{"ft a/12", "FT A / 0012", " FTA/12 "} {
		if model.NumberKey(same) != model.NumberKey("FT A/12") {
			t.Errorf("%q differs", same)
		}
	}
	for _, other := range []string{"FT A/120", "FT A1/2", "FT B/12", "NC A/12"} {
		if model.NumberKey(other) == model.NumberKey("FT A/12") {
			t.Errorf("%q is the same", other)
		}
	}
}
