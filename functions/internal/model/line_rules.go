package model

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/aedifica/aedifica/functions/internal/fault"
	"github.com/aedifica/aedifica/functions/internal/money"
)

const measuredDecimals = 3

// Settle fills a new or edited line's defaults and reports its wrong fields
// under path. former is the line before the edit, or the zero Position.
func (l *Line) Settle(former *Position, path string, problems *fault.Problems) {
	l.Number, l.Net, l.Path = "", money.Amount{}, path
	l.Kind = cmp.Or(l.Kind, Item)
	l.ExemptionCode = strings.ToUpper(strings.TrimSpace(l.ExemptionCode))
	if l.Kind == Section {
		l.Level = max(l.Level, 1)
	} else {
		l.Level = 0
	}
	if l.Kind != Item {
		// Money on a heading would silently stay out of the total, and a rate would reach no line.
		if l.UnitPrice.Sign() != 0 || l.DiscountPercent.Sign() != 0 || l.VATRate.IsSet() || l.CatalogItemID != "" || len(l.Measurements) > 0 {
			problems.Add(path+".kind", msgOnlyItemsPriced)
		}
		l.DefaultVAT, l.ExemptionCode = false, ""
		l.Quantity, l.UnitPrice = money.Decimal{}, money.Amount{}
		return
	}
	if l.UnitPrice.Sign() < 0 {
		problems.Add(path+".unitPrice", msgNegativePrice)
	}
	l.settleQuantity(former, path, problems)
	if l.ExemptionCode != "" {
		l.VATRate = l.VATRate.Or(money.Int(0))
	}
	if l.VATRate.Sign() != 0 && l.ExemptionCode != "" {
		if l.ExemptionCode != former.ExemptionCode {
			problems.Add(path+".exemptionCode", msgCodeNeedsZeroRate)
		}
		l.ExemptionCode = ""
	}
	l.DefaultVAT = !l.VATRate.IsSet()
}

func (l *Line) settleQuantity(former *Position, path string, problems *fault.Problems) {
	if len(l.Measurements) == 0 {
		l.Quantity = l.Quantity.Or(money.Int(1))
		return
	}
	var sum money.Decimal
	for i, row := range l.Measurements {
		value := row.Value()
		if !value.IsSet() {
			problems.Add(path+".measurements["+strconv.Itoa(i)+"]", msgEmptyMeasurement)
		}
		sum = sum.Add(value)
	}
	sum = sum.Round(measuredDecimals)
	changed := l.Differences(former)
	switch {
	case !sum.InRange():
		problems.Add(path+".measurements", msgMeasuredTooLarge)
	case l.Quantity.IsSet() && slices.Contains(changed, "quantity") && !slices.Contains(changed, "measurements"):
		problems.Add(path+".quantity", msgQuantityMeasured)
	}
	l.Quantity = sum
}
