package model

import (
	"slices"

	"github.com/aedifica/aedifica/functions/internal/money"
)

// DatedAmount is an hourly amount, and the first day on which it applies. An absent amount means unknown.
type DatedAmount struct {
	From   Date         `json:"from,omitzero"`
	Amount money.Amount `json:"amount,omitzero"`
}

// Timeline is the values that an hourly amount has had, oldest first. The first has no From: it applies to all earlier days.
type Timeline []DatedAmount

// On returns the amount in force on a day.
func (t Timeline) On(day Date) (amount money.Amount) {
	for _, step := range t {
		if step.From <= day {
			amount = step.Amount
		}
	}
	return amount
}

// Set returns the timeline in which amount applies from a day on, in place of whatever did.
func (t Timeline) Set(from Date, amount money.Amount) Timeline {
	kept := slices.DeleteFunc(slices.Clone(t), func(step DatedAmount) bool { return step.From >= from })
	switch {
	case kept.On(from).Equal(amount.Decimal):
		return kept
	case len(kept) == 0:
		return Timeline{{Amount: amount}}
	default:
		return append(kept, DatedAmount{from, amount})
	}
}

// ChangesWithin reports whether the days of a month, given as YYYY-MM, have different amounts.
func (t Timeline) ChangesWithin(month string) bool {
	return slices.ContainsFunc(t, func(step DatedAmount) bool {
		return step.From > Date(month+"-01") && step.From <= Date(month+"-31")
	})
}

// timeline is history, or for an amount that has never changed, that amount alone.
func timeline(history Timeline, only money.Amount) Timeline {
	if len(history) > 0 || !only.IsSet() {
		return history
	}
	return Timeline{{Amount: only}}
}

// Costs returns what an hour of the member has cost the firm.
func (m *Member) Costs() Timeline { return timeline(m.CostHistory, m.HourlyCost) }

// Rates returns what customers have been charged for an hour of the member.
func (m *Member) Rates() Timeline { return timeline(m.RateHistory, m.HourlyRate) }

// CostOn returns the cost of an hour worked on a day, absent if it is unknown.
func (m *Member) CostOn(day Date) money.Amount { return m.Costs().On(day) }

// RateOn returns the price of an hour worked on a day, absent if it is unknown.
func (m *Member) RateOn(day Date) money.Amount { return m.Rates().On(day) }

// DateRates records the cost and the rate that an edit has changed as applying
// from RatesFrom, or else from today. A day given with no change moves both to that day.
func (m *Member) DateRates(before *Member, today Date) {
	from, dated := m.RatesFrom, m.RatesFrom != ""
	if m.RatesFrom = ""; before == nil {
		return
	}
	if !dated {
		from = today
	}
	newCost, newRate := !m.HourlyCost.Equal(before.HourlyCost.Decimal), !m.HourlyRate.Equal(before.HourlyRate.Decimal)
	moved := dated && !newCost && !newRate
	if newCost || moved {
		m.CostHistory = before.Costs().Set(from, m.HourlyCost)
	}
	if newRate || moved {
		m.RateHistory = before.Rates().Set(from, m.HourlyRate)
	}
}
