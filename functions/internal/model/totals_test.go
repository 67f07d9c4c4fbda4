package model_test

import (
	"fmt"
	"math/big"
	"math/rand/v2"
	"os"
	"testing"

	"github.com/go-json-experiment/json"

	"github.com/aedifica/aedifica/functions/internal/model"
	"github.com/aedifica/aedifica/functions/internal/money"
	"github.com/aedifica/aedifica/functions/internal/testkit/assert"
)

// These were worked out on paper, each for one way of rounding wrongly. They run in any checkout.
func TestWorkedTotals(t *testing.T) {
	checkTotals(t, []byte(`[
		{"source":"a half cent rounds away from zero, both ways","net":"0.00","vat":"0.00","gross":"0.00",
			"lines":[{"quantity":"1","unitPrice":"0.125","vatRate":"23"},{"quantity":"-1","unitPrice":"0.125","vatRate":"23"}]},
		{"source":"each line is rounded before the sum","net":"3.03","vat":"0.70","gross":"3.73",
			"lines":[{"quantity":"1","unitPrice":"1.005","vatRate":"23"},{"quantity":"1","unitPrice":"1.005","vatRate":"23"},{"quantity":"1","unitPrice":"1.005","vatRate":"23"}]},
		{"source":"VAT is rounded for the group, not the line","net":"0.30","vat":"0.02","gross":"0.32",
			"lines":[{"quantity":"1","unitPrice":"0.10","vatRate":"6"},{"quantity":"1","unitPrice":"0.10","vatRate":"6"},{"quantity":"1","unitPrice":"0.10","vatRate":"6"}]},
		{"source":"each rate is rounded apart","net":"20.75","vat":"3.04","gross":"23.79",
			"lines":[{"quantity":"1","unitPrice":"10.50","vatRate":"23"},{"quantity":"1","unitPrice":"10.25","vatRate":"6"}]},
		{"source":"a discounted price is not rounded","net":"296.67","vat":"68.23","gross":"364.90",
			"lines":[{"quantity":"1000","unitPrice":"0.3333","discountPercent":"10.99","vatRate":"23"}]}
	]`))
}

// The figures are those of public example invoices (EN 16931, GOBL, XRechnung, ZUGFeRD), which the repository does not hold.
func TestPublishedTotals(t *testing.T) {
	path := os.Getenv("AEDIFICA_PUBLISHED_TOTALS")
	if path == "" {
		t.Skip("AEDIFICA_PUBLISHED_TOTALS names no file")
	}
	checkTotals(t, assert.Must(os.ReadFile(path))(t))
}

func checkTotals(t *testing.T, data []byte) {
	t.Helper()
	var examples []struct {
		Source string       `json:"source"`
		Lines  []model.Line `json:"lines"`
		Net    string       `json:"net"`
		VAT    string       `json:"vat"`
		Gross  string       `json:"gross"`
	}
	assert.Check(t, json.Unmarshal(data, &examples))
	assert.Equal(t, "there are examples", len(examples) > 0, true)
	for _, example := range examples {
		for i := range example.Lines {
			example.Lines[i].Kind = model.Item
		}
		totals, _ := model.Calculate(example.Lines, model.Terms{})
		assert.Equal(t, example.Source, fmt.Sprint(totals.Net, totals.VATTotal, totals.Gross), fmt.Sprint(example.Net, " ", example.VAT, " ", example.Gross))
	}
}

func exact(number fmt.Stringer) *big.Rat {
	value := new(big.Rat)
	if text := number.String(); text != "" {
		value.SetString(text)
	}
	return value
}

// cents relies on FloatString, which rounds half away from zero.
func cents(value *big.Rat) *big.Rat {
	rounded, _ := new(big.Rat).SetString(value.FloatString(2))
	return rounded
}

func times(a, b *big.Rat) *big.Rat { return new(big.Rat).Mul(a, b) }
func minus(a, b *big.Rat) *big.Rat { return new(big.Rat).Sub(a, b) }

func percent(value *big.Rat, rate money.Decimal) *big.Rat {
	return times(value, times(exact(rate), big.NewRat(1, 100)))
}

// decimal favours few decimals, where halves of a cent are common.
func decimal(random *rand.Rand, below int) money.Decimal {
	places := []int{1, 1, 2, 3, 6}[random.IntN(5)]
	return money.Must(fmt.Sprintf("%d.%06d", random.IntN(below), random.IntN(1e6))).Round(uint8(places))
}

func TestTotalsAgreeWithExactArithmetic(t *testing.T) {
	random := rand.New(rand.NewPCG(16931, 1))
	rates := []money.Decimal{money.Int(23), money.Int(6), money.Int(0), money.Must("5.5"), money.Must("19.999999")}
	for range 3000 {
		terms := model.Terms{Discount: decimal(random, 99), Retention: decimal(random, 20)}
		lines := make([]model.Line, random.IntN(8))
		bases, optional, cost := map[int]*big.Rat{}, new(big.Rat), new(big.Rat)
		for i := range lines {
			rate, scale := random.IntN(len(rates)), []int{3, 300, 300_000}[random.IntN(3)]
			line := model.Position{
				Kind: model.Item, VATRate: rates[rate], Mode: []model.Mode{"", "", model.Normal, model.Optional}[random.IntN(4)],
				Quantity: decimal(random, scale).Sub(money.Int(1)), UnitPrice: decimal(random, scale).Price(), UnitCost: decimal(random, 9).Price(),
			}
			if random.IntN(2) == 0 {
				line.DiscountPercent = decimal(random, 99)
			}
			lines[i].Position = line
			full := times(exact(line.Quantity), exact(line.UnitPrice))
			net := cents(minus(full, percent(full, line.DiscountPercent)))
			if line.Mode == model.Optional {
				optional.Add(optional, net)
				continue
			}
			if bases[rate] == nil {
				bases[rate] = new(big.Rat)
			}
			bases[rate].Add(bases[rate], net)
			cost.Add(cost, cents(times(exact(line.Quantity), exact(line.UnitCost))))
		}
		net, discount, vat := new(big.Rat), new(big.Rat), new(big.Rat)
		for rate, base := range bases {
			off := cents(percent(base, terms.Discount))
			discount.Add(discount, off)
			net.Add(net, minus(base, off))
			vat.Add(vat, cents(percent(minus(base, off), rates[rate])))
		}
		gross, retention := new(big.Rat).Add(net, vat), cents(percent(net, terms.Retention))

		got, _ := model.Calculate(lines, terms)
		for i, figure := range []struct {
			got  money.Amount
			want *big.Rat
		}{
			{got.Net, net}, {got.Discount, discount}, {got.VATTotal, vat}, {got.Gross, gross}, {got.Retention, retention},
			{got.Payable, minus(gross, retention)}, {got.OptionalNet, optional}, {got.Cost, cost}, {got.Margin, minus(net, cost)},
		} {
			if text := string(assert.Must(figure.got.MarshalText())(t)); text != figure.want.FloatString(2) {
				t.Fatalf("figure %d is %s, want %s, for %s with %v", i, text, figure.want.FloatString(2), assert.Must(json.Marshal(lines))(t), terms)
			}
		}
	}
}
