package model_test

import (
	"fmt"
	"testing"

	"github.com/aedifica/aedifica/functions/internal/model"
	"github.com/aedifica/aedifica/functions/internal/money"
)

func TestCostsAndRatesApplyFromTheirDay(t *testing.T) {
	amount := func(text string) (a money.Amount) {
		if text != "" {
			a = money.Must(text).Price()
		}
		return a
	}
	var member model.Member
	for _, edit := range []struct {
		what, cost, rate string
		from             model.Date
		// The values in January, on 14 and 15 March, and in December. Today is 15 March.
		costs, rates string
	}{
		{"the first cost applies to all earlier hours", "15", "", "", "[15 15 15 15]", "[   ]"},
		{"a rise applies from today", "16", "", "", "[15 15 16 16]", "[   ]"},
		{"a correction on the same day replaces it", "17", "", "", "[15 15 17 17]", "[   ]"},
		{"so does the first rate, whatever its day", "17", "25", "2026-06-01", "[15 15 17 17]", "[25 25 25 25]"},
		{"a future rise leaves the cost's dates alone", "17", "30", "2026-12-01", "[15 15 17 17]", "[25 25 25 30]"},
		{"an edit of something else changes nothing", "17", "30", "", "[15 15 17 17]", "[25 25 25 30]"},
		{"a day alone moves both", "17", "30", "2026-03-01", "[15 17 17 17]", "[25 30 30 30]"},
		{"clearing keeps the past", "", "30", "", "[15 17  ]", "[25 30 30 30]"},
		{"an early day corrects the past", "14", "30", "2020-01-01", "[14 14 14 14]", "[25 30 30 30]"},
	} {
		before := member
		member.HourlyCost, member.HourlyRate, member.RatesFrom = amount(edit.cost), amount(edit.rate), edit.from
		member.DateRates(&before, "2026-03-15")
		var costs, rates []money.Decimal
		for _, day := range []model.Date{"2026-01-10", "2026-03-14", "2026-03-15", "2026-12-01"} {
			costs, rates = append(costs, member.CostOn(day).Decimal), append(rates, member.RateOn(day).Decimal)
		}
		if fmt.Sprint(costs) != edit.costs || fmt.Sprint(rates) != edit.rates || member.RatesFrom != "" {
			t.Errorf("%s: costs %v, rates %v", edit.what, costs, rates)
		}
	}
}
