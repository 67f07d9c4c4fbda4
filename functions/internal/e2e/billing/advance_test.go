package billing_test

import (
	"testing"

	"github.com/aedifica/aedifica/functions/internal/fault"
	"github.com/aedifica/aedifica/functions/internal/model"
	kit "github.com/aedifica/aedifica/functions/internal/testkit"
)

func TestAnAdvancePaysItselfBack(t *testing.T) {
	eachJob(t, func(t *testing.T, j *job) {
		quote := j.accepted(`"retentionPercent":"5"`, `{"id":"wall","quantity":"10","unitPrice":"1000"}`)
		advance := j.bill(quote, `"advanceAmount":"3000"`)
		kit.Has(t, advance, "totals.net", "3000.00", "totals.retention", "0.00", "billing.advance", "3000.00", "billing.left", "10000.00")
		j.cannotBill(fault.InvalidState, quote, `"advancePercent":"71"`)
		j.cannotEdit(fault.InvalidArgument, advance, keeping(`{"id":`+advance.Get("editor.positions.0.id").Raw+`,"quantity":"2"}`))
		j.cannotEdit(fault.InvalidArgument, advance, keeping(`{"unitPrice":"5","additional":true}`))

		const measured, byHand = `"measured":[{"ref":"1","quantity":"1"}]`, `{"title":"Amortisation","quantity":"-1","unitPrice":"300"`
		j.cannotBill(fault.InvalidArgument, quote, measured+","+editor(byHand+`}`))
		auto := j.bill(quote, measured)
		kit.Has(t, auto, "editor.positions.#.net", `["1000.00","-300.00"]`, "editor.positions.1.bound", "advance_payback", "totals.retention", "50.00")
		payback := `{"id":` + auto.Get("editor.positions.1.id").Raw
		j.cannotEdit(fault.InvalidArgument, auto, keeping(payback+`,"unitPrice":"1"}`))
		j.cannotEdit(fault.InvalidArgument, auto, keeping(payback+`,"remove":true}`))
		kit.Has(t, j.edit(auto, keeping(byHand+`,"additional":true}`)), `warnings.#(code=="manual_deduction").code`, "manual_deduction")
		// A list that leaves the deduction out gets it back, for the new quantity.
		kit.Has(t, j.edit(auto, object(editor(`{"id":"wall","quantity":"2"}`))), "editor.positions.#.net", `["2000.00","-600.00"]`)
		j.cannotEdit(fault.InvalidArgument, auto, `{"customerId":`+j.Create("create_contact", `{"name":"Other"}`).Get("id").Raw+`}`)

		j.blocked(auto, "advance_not_finalized")
		advance, auto = j.issue(advance), j.issue(auto)
		refused(t, j.mark(advance, model.Cancelled), "paid back")
		rest := j.invoice(quote, ``)
		kit.Has(t, rest, "editor.positions.#.net", `["8000.00","-2400.00"]`, "billing.advance", "")
		kit.Equal(t, "all invoices", netOf(advance, auto, rest), "10000.00")
		kit.Equal(t, "retention", sumOf("totals.retention", advance, auto, rest).String(), "500.00")
		kit.Has(t, j.summary(), "revenue", "10000.00", "invoiced", "10000.00")
	})
}

func TestADeductionFallsWithItsAdvance(t *testing.T) {
	eachJob(t, func(t *testing.T, j *job) {
		quote := j.wall()
		advance, auto := j.invoice(quote, `"advancePercent":"30"`), j.bill(quote, `"percent":"50"`)
		kit.Check(t, j.mark(advance, model.Cancelled))
		j.blocked(auto, "billing_changed")
		kit.Has(t, j.edit(auto, `{}`), "totals.net", "5000.00")
	})
}

func TestAnAdvanceIsDeductedAtTheVATThatItBore(t *testing.T) {
	eachJob(t, func(t *testing.T, j *job) {
		quote := j.wall()
		kit.Has(t, j.invoice(quote, `"advancePercent":"30"`), "totals.vatTotal", "690.00")
		j.Update("update_contact", j.Call("get_contact", `{"id":%q}`, j.customer), `{"reverseCharge":true}`)
		last := j.invoice(quote, ``)
		kit.Has(t, last, "totals.vat",
			`[{"rate":"23","base":"-3000.00","amount":"-690.00"},{"rate":"0","exemptionCode":"M31","base":"10000.00","amount":"0.00"}]`)
		kit.Has(t, j.credit(last, `"percent":"50"`), "totals.net", "3500.00", "totals.vatTotal", "-345.00")
	})
}

func TestCreditNotes(t *testing.T) {
	eachJob(t, func(t *testing.T, j *job) {
		quote := j.accepted(`"retentionPercent":"5"`, `{"unitPrice":"100.06","vatRate":"23"},{"unitPrice":"200","vatRate":"6"}`)
		invoice := j.bill(quote, ``)
		cannot := func(code fault.Code, fields string) string {
			t.Helper()
			return j.Refused(code, "create_document_draft", kit.Fresh(crediting(invoice, fields)))
		}
		cannot(fault.InvalidState, ``)
		invoice = j.issue(invoice)
		kit.Contains(t, cannot(fault.InvalidState, editor(`{"unitPrice":"150"}`)), "100.06 (vatRate 23), 200.00 (vatRate 6)")
		cannot(fault.InvalidState, editor(`{"unitPrice":"1","vatRate":"13"}`))
		cannot(fault.InvalidArgument, editor(`{"quantity":"-1","unitPrice":"1"}`))
		cannot(fault.InvalidArgument, `"dueDate":"2099-01-01"`)
		cannot(fault.InvalidArgument, `"advancePercent":"5"`)
		j.Refused(fault.InvalidArgument, "create_document_draft", kit.Fresh(crediting(quote, ``)))
		j.Refused(fault.InvalidArgument, "create_document_draft", kit.Fresh(`{"type":"credit_note"}`))

		half := j.credit(invoice, `"percent":"50"`)
		kit.Has(t, half, "customerId", j.customer, "totals.net", "150.03", "totals.retention", "0.00", "dueDate", "")
		cannot(fault.InvalidState, `"percent":"51"`)
		half = j.issue(half)
		kit.Contains(t, half.Get("reference").Str, "NC-")
		kit.Contains(t, j.printed(half), "credit note", "Credits invoice "+invoice.Get("reference").Str, "Total credited")
		kit.Has(t, j.get(invoice), "balance.credited", half.Get("totals.gross").Str)
		kit.Has(t, j.summary(), "invoiced", "150.03", "revenue", "150.03", "unbilled", "0.00")
		j.cannotBill(fault.InvalidState, quote, ``)
		refused(t, j.mark(invoice, model.Cancelled), "credit note")

		// The VAT of two halves rounds up twice, so the second gives way by a cent.
		rest := j.credit(invoice, `"percent":"50"`)
		kit.Equal(t, "more than the invoice", sumOf("totals.gross", half, rest).Cmp(sumOf("totals.gross", invoice).Decimal) > 0, false)
		kit.Check(t, j.mark(half, model.Cancelled))
		kit.Check(t, j.mark(invoice, model.Cancelled))
		j.blocked(rest, "source_withdrawn")
	})
}

func TestCreditingAnAdvanceGivesItBack(t *testing.T) {
	eachJob(t, func(t *testing.T, j *job) {
		quote := j.wall()
		advance, auto := j.invoice(quote, `"advancePercent":"30"`), j.invoice(quote, `"percent":"50"`)
		j.Refused(fault.InvalidState, "create_document_draft", kit.Fresh(crediting(advance, `"percent":"100"`)))
		kit.Has(t, j.issue(j.credit(advance, ``)), "totals.net", "1500.00")
		rest := j.invoice(quote, ``)
		kit.Equal(t, "after the advance", netOf(auto, rest), "8500.00")
		kit.Has(t, j.summary(), "invoiced", "10000.00", "revenue", "10000.00")
	})
}

func TestTheLastDraftFollowsAnEarlierOneAndNotTheReverse(t *testing.T) {
	eachJob(t, func(t *testing.T, j *job) {
		quote := j.wall()
		advance, first, last := j.invoice(quote, `"advancePercent":"30"`), j.bill(quote, `"percent":"50"`), j.bill(quote, ``)
		kit.Check(t, j.mark(advance, model.Cancelled))
		kit.Has(t, j.edit(last, `{}`), "totals.net", "6500.00")
		kit.Has(t, j.issue(j.edit(first, `{}`)), "totals.net", "5000.00")
		j.blocked(last, "billing_changed")
		kit.Has(t, j.issue(j.edit(last, `{}`)), "totals.net", "5000.00")
	})
}

func TestTheEarlierOfTwoLastInvoicesSettlesTheAdvance(t *testing.T) {
	eachJob(t, func(t *testing.T, j *job) {
		quote := j.wall()
		earlier := j.bill(quote, `"measured":[{"ref":"1","quantity":10}],"closes":true`)
		j.issue(j.revise(quote, `{"id":"wall","quantity":20}`), model.Accepted)
		j.invoice(quote, `"advanceAmount":"3000"`)
		later := j.bill(quote, `"measured":[{"ref":"1","quantity":5}],"closes":true`)
		kit.Has(t, later, "totals.net", "2000.00")

		kit.Has(t, j.edit(earlier, `{}`), "totals.net", "7000.00")
		j.blocked(earlier, "earlier_draft")
		j.edit(later, `{}`)
		kit.Has(t, j.issue(j.edit(earlier, `{}`)), "totals.net", "7000.00")
		j.blocked(later, "already_closed")
	})
}

func TestAnAdvanceCannotComeBackOnceItsWorkIsBilled(t *testing.T) {
	eachJob(t, func(t *testing.T, j *job) {
		for _, last := range []string{``, `"measured":[{"ref":"1","quantity":1}],"closes":true`} {
			quote := j.wall()
			note := j.credit(j.invoice(quote, `"advancePercent":50`), ``)
			kit.Has(t, note, "warnings.#.code", `["advance_given_back"]`)
			j.issue(note)
			invoice := j.invoice(quote, last)
			refused(t, j.mark(note, model.Cancelled), "Cancel that invoice first")
			kit.Check(t, j.mark(invoice, model.Cancelled))
			kit.Check(t, j.mark(note, model.Cancelled))
		}
	})
}
