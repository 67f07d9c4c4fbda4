package model_test

import (
	"testing"

	"github.com/aedifica/aedifica/functions/internal/model"
	"github.com/aedifica/aedifica/functions/internal/money"
	"github.com/aedifica/aedifica/functions/internal/testkit/assert"
)

func TestUnitsAgreeHoweverTheyAreWritten(t *testing.T) {
	for units, agree := range map[[2]string]bool{
		{"ml", "m"}: true, {"M.L.", "metro linear"}: true, {"m²", "M2"}: true, {"Un.", "peças"}: true, {"", "kg"}: true, {"palete", "Palete"}: true,
		{"m2", "m³"}: false, {"m", "m2"}: false, {"kg", "t"}: false, {"un", "vg"}: false, {"h", "dia"}: false,
	} {
		assert.Equal(t, units[0]+" and "+units[1], model.UnitsAgree(units[0], units[1]), agree)
	}
}

func TestARiseRoundsToTheCentUnlessThePriceHadMoreDecimals(t *testing.T) {
	for before, after := range map[string]string{"10": "10.50", "0.99": "1.04", "0.10": "0.11", "0.035": "0.03675", "1.234567": "1.296295", "2.500": "2.63"} {
		assert.Equal(t, before, model.PriceRise{Percent: money.Int(5)}.Of(money.Must(before).Price()).String(), after)
	}
}

func TestALinesBudgetSplitsAsItsBreakdownAndLosesNoCent(t *testing.T) {
	line := model.Line{Position: model.Position{
		Quantity: money.Must("3.333"), UnitCost: money.Int(10).Price(),
		Breakdown: &model.Costs{Work: money.Int(1).Price(), Goods: money.Int(1).Price()},
	}}
	split := func() [2]string { return [2]string{line.Budget().Work.String(), line.Budget().Goods.String()} }
	assert.Equal(t, "halves", split(), [2]string{"16.67", "16.66"})
	line.CostKind = model.CostSubcontract
	assert.Equal(t, "subcontracted", split(), [2]string{"33.33", ""})
}
