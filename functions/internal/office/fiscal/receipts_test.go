package fiscal

import (
	"fmt"
	"strconv"
	"testing"

	"github.com/aedifica/aedifica/functions/internal/model"
	"github.com/aedifica/aedifica/functions/internal/money"
)

func TestAReceiptIsSplitByTheReadingThatAddsUp(t *testing.T) {
	line := func(document, amount, rate string) model.FiscalReceiptLine {
		return model.FiscalReceiptLine{Document: document, Amount: money.Must(amount), VATRate: money.Must(rate)}
	}
	rates := map[string]string{"A/1": "1.23", "A/2": "1.06"}
	withVAT := func(key string, net money.Decimal) money.Decimal { return net.Mul(money.Must(rates[key])) }
	for name, test := range map[string]struct {
		gross string
		lines []model.FiscalReceiptLine
		want  string
	}{
		"with VAT":            {"229", []model.FiscalReceiptLine{line("A/1", "123", "23"), line("A/2", "106", "6")}, "map[A/1:123.00 A/2:106.00]"},
		"net, with the rates": {"229", []model.FiscalReceiptLine{line("A/1", "100", "23"), line("A/2", "100", "6")}, "map[A/1:123.00 A/2:106.00]"},
		"net, without them":   {"229.01", []model.FiscalReceiptLine{line("A/1", "100", "0"), line("A/2", "100", "0")}, "map[A/1:123.00 A/2:106.01]"},
		"one invoice":         {"7000", []model.FiscalReceiptLine{line("A/1", "5000", "20"), line("A/01", "1000", "0")}, "map[A/1:7000.00]"},
		"money given back":    {"50", []model.FiscalReceiptLine{line("A/1", "-50", "0")}, "map[A/1:-50.00]"},
		"no reading adds up":  {"300", []model.FiscalReceiptLine{line("A/1", "100", "0"), line("A/2", "100", "0")}, "map[]"},
	} {
		shares, _ := apportion(&model.FiscalReceipt{Gross: money.Must(test.gross).Cents(), Lines: test.lines}, withVAT)
		if got := fmt.Sprint(shares); got != test.want {
			t.Errorf("%s: got %s, want %s", name, got, test.want)
		}
	}
}

func TestAReceiptIsNewMoneyOnlyIfNobodyRecordedIt(t *testing.T) {
	// Each pair is euros, and a number of days.
	type events [][2]int
	const start = model.Date("2026-01-01")
	for name, test := range map[string]struct {
		byHand, receipts events
		// want is the receipts that are added, known and in doubt.
		want [3]int
	}{
		"nothing recorded":           {nil, events{{400, 0}, {600, 9}}, [3]int{2, 0, 0}},
		"recorded some days before":  {events{{400, 0}}, events{{400, 12}}, [3]int{0, 1, 0}},
		"one of two instalments":     {events{{400, 30}}, events{{400, 0}, {400, 31}}, [3]int{1, 1, 0}},
		"two payments, one receipt":  {events{{100, 0}, {50, 3}, {300, 5}}, events{{400, 20}}, [3]int{0, 1, 0}},
		"one payment, two receipts":  {events{{400, 0}}, events{{100, 1}, {300, 1}}, [3]int{0, 2, 0}},
		"another amount that week":   {events{{399, 0}}, events{{400, 2}}, [3]int{0, 0, 1}},
		"another amount, much later": {events{{399, 0}}, events{{400, 20}}, [3]int{1, 0, 0}},
		"the same amount, months on": {events{{400, 0}}, events{{400, 90}}, [3]int{0, 0, 1}},
		"beyond the gross":           {events{{700, 0}}, events{{400, 20}}, [3]int{0, 0, 1}},
		"a refund that is not due":   {events{{700, 0}}, events{{-100, 20}}, [3]int{0, 0, 1}},
	} {
		invoice := &model.Document{Type: model.Invoice, Status: model.Finalized}
		invoice.Totals.Gross = money.Int(1000).Cents()
		for i, paid := range test.byHand {
			invoice.Settlement.SetPayment(&model.Payment{Meta: model.Meta{ID: model.ID(strconv.Itoa(i))}, Amount: money.Int(int64(paid[0])).Cents(), Date: start.AddDays(paid[1])})
		}
		var shares []share
		for i, received := range test.receipts {
			shares = append(shares, share{FiscalReceipt: &model.FiscalReceipt{Number: fmt.Sprint("RG/", i+1), Date: start.AddDays(received[1])}, amount: money.Int(int64(received[0])).Cents()})
		}
		plan := account(invoice, money.Amount{}, shares)
		if got := [3]int{len(plan.add), len(plan.known), len(plan.doubts)}; got != test.want {
			t.Errorf("%s: got %v, want %v", name, got, test.want)
		}
	}
}
