package billing_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/go-json-experiment/json"

	"github.com/aedifica/aedifica/functions/internal/codec"
	"github.com/aedifica/aedifica/functions/internal/i18n"
	"github.com/aedifica/aedifica/functions/internal/model"
	"github.com/aedifica/aedifica/functions/internal/money"
	"github.com/aedifica/aedifica/functions/internal/office/billing"
	"github.com/aedifica/aedifica/functions/internal/store"
	"github.com/aedifica/aedifica/functions/internal/testkit/assert"
)

func item(id, quantity, price string, rate int64) model.Line {
	return model.Line{Position: model.Position{
		ID: model.ID(id), Kind: model.Item, Quantity: money.Must(quantity), UnitPrice: money.Must(price).Price(), VATRate: money.Int(rate),
	}}
}

func contractOf(discount string, billed billing.Lots, lines ...model.Line) *billing.Contract {
	totals, _ := model.Calculate(lines, model.Terms{Discount: money.Must(discount)})
	return &billing.Contract{Lines: lines, Discount: money.Must(discount), Net: totals.Net, Lots: billed}
}

// lots reads lots as they are stored: line, quantity, worth, gift, overrun, its worth, and VAT.
func lots(t *testing.T, texts ...string) (read billing.Lots) {
	t.Helper()
	assert.Check(t, json.Unmarshal(codec.Encode(texts), &read))
	return read
}

func amounts(t *testing.T, text string) (read model.ByVAT) {
	t.Helper()
	assert.Check(t, json.Unmarshal([]byte(text), &read))
	return read
}

func text[T any](value T) string { return string(codec.Encode(value)) }

func TestPostingAMeasurement(t *testing.T) {
	for name, c := range map[string]struct {
		contracted, billed, quantity string
		overrun                      bool
		want                         string
	}{
		"within the contract":            {"10", "a,4,36,,,,23", "6", false, `["a,6,54,,,,23"]`},
		"beyond it":                      {"10", "a,4,36,,,,23", "7", false, "refused"},
		"an overrun":                     {"10", "a,4,36,,,,23", "7", true, `["a,6,54,,1,9,23"]`},
		"after a revision lowered it":    {"3", "a,4,36,,,,23", "2", true, `["a,,,,2,18,23"]`},
		"a correction":                   {"10", "a,4,36,,,,23", "-4", false, `["a,-4,-36,,,,23"]`},
		"of more than was billed":        {"10", "a,4,36,,,,23", "-5", false, "refused"},
		"which takes the overrun first":  {"10", "a,10,90,,2,18,23", "-3", false, `["a,-1,-9,,-2,-18,23"]`},
		"a deduction in the quote":       {"-2", "a,-1,-9,,,,23", "-1", false, `["a,-1,-9,,,,23"]`},
		"more of a deduction than there": {"-2", "a,-1,-9,,,,23", "-2", false, "refused"},
	} {
		contract := contractOf("10", lots(t, c.billed), item("a", c.contracted, "10", 23))
		lines, err := contract.Measure([]model.Measured{{PositionID: "a", Quantity: money.Must(c.quantity), Overrun: c.overrun}})
		assert.Check(t, err)
		model.Outline(lines)
		got := "refused"
		if posting, err := contract.Post(lines, contract.Discount); err == nil {
			got = text(posting.Lots)
			assert.Equal(t, name+": gifts", posting.Gifts.Sign(), 0)
		}
		assert.Equal(t, name, got, c.want)
	}
}

func TestADraftThatReducesFreesNothingYet(t *testing.T) {
	contract := contractOf("0", lots(t, "a,5,50,,,,23"), item("a", "10", "10", 23))
	contract.Pending = []billing.Lots{lots(t, "a,-3,-30,,,,23")}
	assert.Equal(t, "the rest", contract.Rest()[0].Quantity.String(), "2")
}

func TestCorrectionsForARevision(t *testing.T) {
	for name, c := range map[string]struct {
		revised model.Line
		billed  []string
		want    string
	}{
		"unchanged":            {item("a", "10", "100", 23), []string{"a,5,500,,,,23"}, ""},
		"raised in quantity":   {item("a", "20", "100", 23), []string{"a,5,500,,,,23"}, ""},
		"dropped":              {item("b", "1", "1", 23), []string{"a,5,500,,,,6"}, "-5 -500.00 6;"},
		"dropped after a gift": {item("b", "1", "1", 23), []string{"a,5,500,50,,,23"}, "-5 -450.00 23;"},
		"dropped, overrun too": {item("b", "1", "1", 23), []string{"a,5,500,,2,200,23"}, "-5 -500.00 23;"},
		"lowered":              {item("a", "3", "100", 23), []string{"a,5,500,,,,23"}, "-2 -200.00 23;"},
		"lowered, two rates":   {item("a", "1", "100", 23), []string{"a,2,200,,,,0 M31", "a,3,300,,,,23"}, "-2 -200.00 0 M31;-2 -200.00 23;"},
		"dearer":               {item("a", "10", "120", 23), []string{"a,5,500,50,,,23"}, "0 100.00 23;"},
		"cheaper by its gift":  {item("a", "10", "90", 23), []string{"a,5,500,50,,,23"}, "0 0.00 23;"},
		"cheaper than that":    {item("a", "4", "80", 23), []string{"a,5,500,50,,,23"}, "-1 -130.00 23;"},
		"cheaper and lowered":  {item("a", "4", "80", 23), []string{"a,5,500,,,,23"}, "-1 -180.00 23;"},
	} {
		got := ""
		for _, correction := range contractOf("0", lots(t, c.billed...), c.revised).Corrections(nil) {
			got += fmt.Sprintf("%s %s %s;", correction.Quantity, correction.Net(), correction.VAT)
		}
		assert.Equal(t, name, got, c.want)
	}
}

func TestANegativeInvoiceLowersOnlyWhatIsUnpaid(t *testing.T) {
	euros := func(n int64) money.Amount { return money.FromCents(100 * n) }
	earlier := []billing.Owing{
		{ID: "paid", Debt: model.Debt{Retention: euros(5)}, Uncredited: euros(100)},
		{ID: "part", Debt: model.Debt{Ordinary: euros(30), Retention: euros(5)}, Uncredited: euros(50)},
	}
	for negative, want := range map[[2]int64]string{
		{-20, 0}:    `[{"id":"part","gross":"20.00","retention":"0.00"}]`,
		{-20, -7}:   `[{"id":"paid","gross":"5.00","retention":"5.00"},{"id":"part","gross":"15.00","retention":"2.00"}]`,
		{-999, -99}: `[{"id":"paid","gross":"5.00","retention":"5.00"},{"id":"part","gross":"35.00","retention":"5.00"}]`,
	} {
		assert.Equal(t, fmt.Sprint(negative), text(billing.Offsets(model.Totals{Gross: euros(negative[0]), Retention: euros(negative[1])}, earlier)), want)
	}
}

func TestPayback(t *testing.T) {
	for _, c := range []struct{ outstanding, work, unbilled, want string }{
		{`{"23":"3000"}`, "1000", "10000", `{"23":"300.00"}`},
		{`{"23":"200","6":"100"}`, "1", "3", `{"23":"66.67","6":"33.33"}`},
		{`{"23":"0.01","6":"0.01","13":"0.01"}`, "1", "2", `{"13":"0.01","23":"0.01"}`},
		{`{"23":"3000"}`, "500", "400", `{"23":"3000.00"}`},
		{`{"23":"3000"}`, "-500", "400", `{}`},
		{`{"23":"-3000"}`, "500", "1000", `{}`},
	} {
		assert.Equal(t, fmt.Sprint(c), text(billing.Payback(amounts(t, c.outstanding), money.Must(c.work).Cents(), money.Must(c.unbilled).Cents())), c.want)
	}
}

func TestAnySharesSumToTheQuoteInEachVATGroup(t *testing.T) {
	random := rand.New(rand.NewPCG(2027, 1))
	for range 300 {
		lines := []model.Line{item("large", "1", "5000", 23)}
		for i := range random.IntN(12) {
			line := item(fmt.Sprint(i), fmt.Sprintf("%d.%06d", random.IntN(40)-2, random.IntN(1e6)), fmt.Sprintf("%d.%06d", random.IntN(90), random.IntN(1e6)), []int64{23, 13, 6}[random.IntN(3)])
			line.DiscountPercent = money.Int(random.Int64N(30))
			lines = append(lines, line)
		}
		contract, left := contractOf(fmt.Sprintf("%d.25", random.IntN(20)), nil, lines...), money.Int(100)
		var billed model.ByVAT
		bill := func(manner model.Manner, lines []model.Line) bool {
			invoice := &model.Document{Type: model.Invoice, Heading: model.Heading{DiscountPercent: contract.Discount}}
			invoice.Kept.Billing = &model.Sources{Quote: &model.QuoteBill{Manner: manner, Agreed: model.Agreed{Net: contract.Net}}}
			invoice.Lines = lines
			model.Outline(lines)
			settled, err := contract.SettleQuote(invoice, nil, i18n.English)
			assert.Check(t, err)
			totals, _ := model.Calculate(append(lines, settled.Computed...), invoice.Terms())
			billed, contract.Lots = billed.Plus(totals.Bases()), contract.Lots.Plus(settled.Lots)
			contract.Ledger.Issued, contract.Ledger.Invoices = contract.Ledger.Issued.Plus(settled.Sums), contract.Ledger.Invoices+1
			return settled.Last
		}
		bill(model.ByAdvance, contract.Advance(money.FromCents(random.Int64N(100_000)), money.Decimal{}, i18n.English))
		for range random.IntN(4) {
			percent := money.Must(fmt.Sprintf("%d.33", 1+random.IntN(30)))
			left = left.Sub(percent)
			assert.Equal(t, "a share is the last", bill(model.ByShare, contract.Share(percent)), false)
		}
		// The last one closes the quote whether or not it names its share.
		assert.Equal(t, "the last is the last", bill(model.ByShare, [][]model.Line{contract.Rest(), contract.Share(left)}[random.IntN(2)]), true)
		quoted, _ := model.Calculate(lines, model.Terms{Discount: contract.Discount})
		assert.Equal(t, "billed", text(billed), text(quoted.Bases()))
	}
}

func TestALedgerIsTheSameInAnyOrder(t *testing.T) {
	random := rand.New(rand.NewPCG(2027, 2))
	var docs []*model.Document
	own := map[model.ID]billing.Lots{}
	for i := range 12 {
		doc := &model.Document{Type: model.Invoice, Status: []model.DocumentStatus{model.Draft, model.Finalized, model.Cancelled}[i%3]}
		doc.ID = model.ID(fmt.Sprint("invoice", i))
		sums := model.Sums{Work: amounts(t, fmt.Sprintf(`{"23":"%d"}`, i-4)), Retained: money.FromCents(int64(i % 2)).Nonzero()}
		doc.Kept.Billing = &model.Sources{Quote: &model.QuoteBill{Bill: model.Bill{Ledger: "quote", Sums: sums}, Place: i, Earlier: &model.Earlier{Number: i}}}
		docs, own[doc.ID] = append(docs, doc), lots(t, fmt.Sprintf("l%d,%d,1.5,,,,23", i%4, i-6))
	}
	replay := func() string {
		var (
			ledger billing.Ledger
			sum    billing.Lots
		)
		random.Shuffle(len(docs), func(i, j int) { docs[i], docs[j] = docs[j], docs[i] })
		for _, doc := range docs {
			// Taking an entry off and posting it again is what an edit does.
			entry := billing.EntriesOf(doc)[0]
			ledger.Post(entry)
			ledger.Withdraw(entry)
			ledger.Post(entry)
			sum = sum.Plus(own[doc.ID]).Minus(own[doc.ID]).Plus(own[doc.ID])
		}
		return text(ledger) + text(sum)
	}
	first := replay()
	for range 20 {
		assert.Equal(t, "the ledger", replay(), first)
	}
}

func TestTheLotsOfTwoLargestQuotesFitOneRow(t *testing.T) {
	var all []billing.Lot
	large := money.Must("1234567.123456")
	for i := range 2 * model.MaxPositions {
		key := billing.KeyOf(model.ID(fmt.Sprint(strings.Repeat("x", 120), i)))
		all = append(all, billing.Lot{Line: key, VAT: "0 M31", Quantity: large, Worth: large, Gift: large, Over: large})
	}
	assert.Equal(t, "they fit", len(codec.Encode(billing.Collect(all))) < store.MaxRowBytes, true)
}

func TestWhatACreditNoteMayCredit(t *testing.T) {
	totalsOf := func(lines ...model.Line) model.Totals {
		totals, _ := model.Calculate(lines, model.Terms{})
		return totals
	}
	invoice := totalsOf(item("a", "1", "100", 23), item("b", "-1", "30", 6))
	left := billing.Credits{"earlier": {Bases: amounts(t, `{"23":"10"}`), Gross: money.FromCents(1230)}}.Left(invoice, "")
	for name, c := range map[string]struct {
		note model.Totals
		want bool
	}{
		"all that is left":          {totalsOf(item("a", "1", "90", 23), item("b", "-1", "30", 6)), true},
		"part of one group":         {totalsOf(item("a", "1", "60", 23)), true},
		"a group, past the net":     {totalsOf(item("a", "1", "61", 23)), false},
		"against a group's sign":    {totalsOf(item("b", "1", "1", 6)), false},
		"a rate that it never bore": {totalsOf(item("c", "1", "1", 13)), false},
	} {
		assert.Equal(t, name, left.Allows(c.note), c.want)
	}
}
