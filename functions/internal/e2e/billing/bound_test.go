package billing_test

import (
	"testing"

	"github.com/tidwall/gjson"

	"github.com/aedifica/aedifica/functions/internal/fault"
	"github.com/aedifica/aedifica/functions/internal/model"
	"github.com/aedifica/aedifica/functions/internal/money"
	"github.com/aedifica/aedifica/functions/internal/office/sales"
	kit "github.com/aedifica/aedifica/functions/internal/testkit"
)

const typedAdvance = `{"title":"Advance","unitPrice":"3000"}`

func TestATypedLineCannotStandForTheQuote(t *testing.T) {
	eachJob(t, func(t *testing.T, j *job) {
		quote := j.wall()
		offers := []string{"advancePercent", "measured", "detail"}
		kit.Contains(t, j.cannotBill(fault.InvalidArgument, quote, editor(typedAdvance)), append(offers, "data.editor.positions[0]", "additional")...)
		kit.Contains(t, j.cannotBill(fault.InvalidArgument, quote, editor(`{"id":"wall","quantity":"3"}`)), offers...)
		j.cannotBill(fault.InvalidArgument, quote, editor(`{"id":"wall","quantity":"3","additional":true}`))

		part := j.bill(quote, `"percent":"30"`)
		kit.Contains(t, j.cannotEdit(fault.InvalidArgument, part, keeping(typedAdvance)), offers...)
		j.cannotEdit(fault.InvalidArgument, part, object(editor(typedAdvance)))
		part = j.edit(part, keeping(`{"kind":"text","title":"Advance"}`))
		j.cannotEdit(fault.InvalidArgument, part, keeping(`{"id":`+part.Get("changes.positions.0.id").Raw+`,"kind":"item","unitPrice":"3000"}`))

		// With its lines gone, the invoice is still one that was made from a quote.
		kit.Has(t, j.edit(part, keeping(`{"id":"wall","remove":true}`)), "warnings.#.code", `["released"]`, "billing.left", "10000.00")
		j.cannotEdit(fault.InvalidArgument, part, keeping(typedAdvance))
		kit.Has(t, j.edit(part, keeping(`{"title":"Parking","unitPrice":"90","additional":true}`)), "totals.net", "90.00", "billing.now", "0.00")
		j.issue(part)
		kit.Has(t, j.invoice(quote, ``), "totals.net", "10000.00")
		kit.Has(t, j.summary(), "revenue", "10090.00", "invoiced", "10090.00", "unbilled", "0.00")
	})
}

func TestWhatABoundLineLetsChange(t *testing.T) {
	eachJob(t, func(t *testing.T, j *job) {
		quote := j.accepted(`"discountPercent":"10"`, `{"id":"walls","kind":"section","title":"Walls"},{"id":"wall","title":"Wall","quantity":"10","unitPrice":"100","discountPercent":"5"}`)
		invoice := j.bill(quote, `"percent":"50"`)
		for patch, path := range map[string]string{
			keeping(`{"id":"wall","unitPrice":"50"}`):                         "positions[0].unitPrice",
			keeping(`{"id":"wall","unitPrice":null}`):                         "positions[0].unitPrice",
			keeping(`{"id":"wall","discountPercent":null}`):                   "positions[0].discountPercent",
			keeping(`{"id":"wall","mode":"optional"}`):                        "positions[0].mode",
			keeping(`{"id":"wall","additional":true}`):                        "positions[0].additional",
			keeping(`{"id":"walls","mode":"optional"}`):                       "editor.positions",
			keeping(`{"id":"walls","kind":"item","unitPrice":"10"}`):          "positions[0].kind",
			keeping(`{"kind":"section","mode":"optional","afterId":"walls"}`): "optional or alternative section",
			`{"discountPercent":"9"}`:                                         "patch.discountPercent",
			`{"projectId":null}`:                                              "patch.projectId",
		} {
			kit.Contains(t, j.cannotEdit(fault.InvalidArgument, invoice, patch), path)
		}
		kit.Contains(t, j.cannotEdit(fault.InvalidState, invoice, keeping(`{"id":"wall","quantity":"11"}`)), "positions[0]", "overrun", "has 10 left")
		j.cannotEdit(fault.InvalidState, invoice, keeping(`{"id":"wall","quantity":"-1"}`))
		kit.Has(t, j.edit(invoice, object(`"editor":`+invoice.Get("editor").Raw)), "changes", `{"added":0,"changed":0,"removed":0}`, "editor.positions.1.bound", "quote")

		kit.Has(t, j.edit(invoice, keeping(`{"id":"wall","title":"East wall","quantity":"4"}`)), "totals.net", "342.00", "billing.left", "513.00")
		kit.Lacks(t, j.printed(invoice), "50%")
		read := j.get(quote)
		kit.Has(t, read, "billing.billed", "342.00", "billing.left", "513.00", "billing.drafts.0", kit.ID(invoice), "editor.positions.1.[billed,left]", `["4","6"]`)
		// What a read shows of the billing can be sent back, and is ignored.
		kit.Has(t, j.Create("create_quote_draft", object(`"editor":`+read.Get("editor").Raw)), "editor.positions.1.billed", "")
	})
}

func TestAGiftIsNeverBilledBack(t *testing.T) {
	eachJob(t, func(t *testing.T, j *job) {
		quote := j.wall()
		kit.Has(t, j.invoice(quote, `"percent":"50","discountPercent":"10"`), "totals.net", "4500.00", "billing.now", "5000.00")
		free := j.edit(j.bill(quote, `"percent":"10"`), keeping(`{"id":"wall","discountPercent":"100"}`))
		kit.Has(t, j.issue(free), "totals.net", "0.00")
		kit.Has(t, j.invoice(quote, ``), "totals.net", "4000.00", "positionCount", "1")
		kit.Has(t, j.summary(), "revenue", "8500.00", "unbilled", "0.00")
	})
}

func TestMoreThanQuotedNeedsSaying(t *testing.T) {
	eachJob(t, func(t *testing.T, j *job) {
		quote := j.accepted(``, `{"id":"floor","title":"Floor","unit":"m2","quantity":"55","unitPrice":"20"},{"title":"Paint","unitPrice":"100"}`)
		kit.Contains(t, j.cannotBill(fault.InvalidState, quote, `"measured":[{"ref":"1","quantity":"58"}]`), "data.measured[0]", "overrun: true", "55 left")
		over := j.invoice(quote, `"measured":[{"ref":"1","quantity":"58","overrun":true}]`)
		kit.Has(t, over, "totals.net", "1160.00", "editor.positions.0.overrun", "3", "billing.now", "1100.00")
		kit.Contains(t, j.printed(over), "Includes 3 m2 beyond the contract")
		kit.Has(t, j.invoice(quote, ``), "editor.positions.#.title", `["Paint"]`, "totals.net", "100.00")
		kit.Has(t, j.summary(), "revenue", "1260.00", "unbilled", "0.00")
	})
}

func TestMeasuring(t *testing.T) {
	eachJob(t, func(t *testing.T, j *job) {
		quote := j.accepted(``, `{"kind":"section","title":"Walls"},{"id":"a","title":"A","quantity":"10","unitPrice":"10"},
			{"id":"b","ref":"7.1","title":"B","quantity":"8","unitPrice":"100"},{"ref":"9","unitPrice":"1"},{"ref":"9","unitPrice":"1"},
			{"id":"wish","unitPrice":"5","mode":"optional"}`)
		for rows, text := range map[string]string{
			`{"quantity":"1"}`: "positionId or ref", `{"ref":"1","quantity":"1"}`: "names no item", `{"positionId":"wish","quantity":"1"}`: "names no item",
			`{"ref":"9","quantity":"1"}`: "several", `{"ref":"1.1"}`: "exactly one", `{"ref":"1.1","quantity":"1","cumulativePercent":"5"}`: "exactly one",
			`{"positionId":"a","ref":"7.1","quantity":"1"}`: "another", `{"ref":"1.1","quantity":"1"},{"positionId":"a","quantity":"1"}`: "measured[1]",
		} {
			kit.Contains(t, j.cannotBill(fault.InvalidArgument, quote, `"measured":[`+rows+`]`), text)
		}
		for _, fields := range []string{`"percent":"5","advancePercent":"5"`, `"advanceAmount":"1.005"`, `"advancePercent":"5","closes":true`} {
			j.cannotBill(fault.InvalidArgument, quote, fields)
		}
		first := j.invoice(quote, `"percent":0,"advanceAmount":0,"measured":[{"ref":"7.1.","cumulativePercent":"25"},{"ref":"1.1","quantity":"4"}]`)
		kit.Has(t, first, "editor.positions.#.ref", `["1","1.1","7.1"]`, "editor.positions.#.quantity", `["4","2"]`)
		j.cannotBill(fault.InvalidState, quote, `"measured":[{"ref":"7.1","cumulativePercent":"25"}]`)
		j.cannotBill(fault.InvalidState, quote, `"measured":[{"ref":"1.1","quantity":"-5"}]`)

		// A lower figure to date corrects the earlier one, but frees nothing until it is final.
		second := j.bill(quote, `"measured":[{"ref":"7.1","cumulativeQuantity":"5"},{"ref":"1.1","cumulativeQuantity":"3"}]`)
		kit.Has(t, second, "editor.positions.#.quantity", `["-1","3"]`, "billing", `{"contract":"902.00","before":"240.00","now":"290.00","left":"372.00","drafts":[]}`)
		j.cannotBill(fault.InvalidState, quote, `"measured":[{"ref":"1.1","quantity":"7"}]`)
		j.issue(second)
		third := j.invoice(quote, `"measured":[{"ref":"1.1","quantity":"7"}]`)
		refused(t, j.mark(second, model.Cancelled), "count on")
		kit.Equal(t, "all invoices", netOf(first, second, third, j.invoice(quote, ``)), "902.00")
	})
}

func TestDraftsReserveInTheOpen(t *testing.T) {
	eachJob(t, func(t *testing.T, j *job) {
		quote := j.wall()
		unwanted, wanted := j.bill(quote, `"percent":"40"`), j.bill(quote, `"percent":"40"`)
		kit.Has(t, wanted, "billing.before", "4000.00", "billing.drafts.0", kit.ID(unwanted), "warnings.#.code", `["other_drafts"]`)
		kit.Has(t, j.issue(wanted), "billing.before", "0.00")
		kit.Contains(t, j.cannotBill(fault.InvalidState, quote, `"percent":"60"`), kit.ID(unwanted), "2,000.00")

		rest := j.bill(quote, ``)
		kit.Has(t, rest, "totals.net", "2000.00", "billing.drafts.0", kit.ID(unwanted))
		j.blocked(rest, "earlier_draft")
		j.edit(unwanted, `{"archived":true}`)
		j.blocked(rest, "billing_changed")
		j.edit(rest, `{"archived":true}`)
		kit.Has(t, j.invoice(quote, ``), "totals.net", "6000.00")
		j.cannotEdit(fault.InvalidState, unwanted, `{"archived":false}`)
		j.cannotBill(fault.InvalidState, quote, ``)

		kit.Check(t, j.mark(wanted, model.Cancelled))
		kit.Has(t, j.edit(unwanted, `{"archived":false}`), "billing.left", "0.00")
	})
}

func TestARetryGetsItsInvoice(t *testing.T) {
	eachJob(t, func(t *testing.T, j *job) {
		args := kit.Fresh(object(from(j.wall())))
		kit.Equal(t, "a replay", j.Call("create_invoice_draft", args).Raw, j.Call("create_invoice_draft", args).Raw)
	})
}

func TestHoursAndExtrasStayBilled(t *testing.T) {
	eachJob(t, func(t *testing.T, j *job) {
		rui := j.AddMember(`{"name":"Rui","role":"member","hourlyRate":"30","hourlyCost":"18"}`)
		a, b, unrated := j.hours(rui, 2, 50), j.hours(rui, 3, 120), j.hours(string(j.Owner.MemberID), 2, 60)
		extra := j.approvedExtra(`{"title":"Niche","quantity":"3","unitPrice":"33.335"},{"title":"Shelf","unitPrice":"40"}`)
		sources := listing("timeEntryIds", a, b, unrated) + "," + listing("extraIds", extra)
		invoice := j.Create("create_invoice_draft", object(sources))
		kit.Has(t, invoice, "customerId", j.customer, "projectId", j.project, "totals.net", "225.01", "warnings.#.code", `["missing_price","source_not_approved"]`,
			"editor.positions.#.title", `["Niche","Niche","Shelf","Labour","Rui, 2 Mar 2026","Rui, 3 Mar 2026","Olga Owner, 2 Mar 2026"]`)
		line := func(i string) string { return `"id":` + invoice.Get("editor.positions."+i+".id").Raw }

		kit.Contains(t, j.cannotEdit(fault.InvalidArgument, invoice, object(editor(`{"title":"Labour, January","unitPrice":"225"}`))), "detail")
		j.cannotEdit(fault.InvalidArgument, invoice, keeping(object(line("4"), `"unitPrice":"35"`)))
		j.cannotEdit(fault.InvalidState, invoice, keeping(object(line("5"), `"quantity":"3"`)))
		j.cannotEdit(fault.InvalidState, invoice, keeping(object(line("1"), `"quantity":"4"`)))
		j.edit(invoice, keeping(object(line("6"), `"unitPrice":"45"`)))
		kit.Has(t, j.edit(invoice, `{"detail":"sections"}`), "totals.net", "270.01", "positionCount", "7")
		kit.Contains(t, j.printed(invoice), "Niche 1 140.01", "Hours: Rui 1 85.00", "Hours: Olga Owner 1 45.00")
		j.edit(invoice, `{"detail":"total","title":"Labour, January"}`)
		kit.Contains(t, j.printed(invoice), "Labour, January 1 270.01 23% 270.01")
		for _, again := range []string{listing("timeEntryIds", b), listing("extraIds", extra)} {
			kit.Contains(t, j.Refused(fault.InvalidState, "create_invoice_draft", kit.Fresh(object(again))), kit.ID(invoice))
		}

		// What is taken off is given back: an entry whole, and an extra by the quantity.
		kit.Has(t, j.edit(invoice, keeping(object(line("5"), `"remove":true`)+","+object(line("2"), `"remove":true`)+","+object(line("1"), `"quantity":"1"`))),
			`warnings.#(code=="released").code`, "released")
		kit.Check(t, j.judgeHours(true, a, b, unrated))
		invoice = j.issue(invoice)
		second := j.issue(j.Create("create_invoice_draft", object(listing("timeEntryIds", b), listing("extraIds", extra))))
		kit.Equal(t, "both invoices", netOf(invoice, second), "270.01")
		kit.Has(t, j.getExtra(extra), "billing.left", "0.00")
		kit.Has(t, j.summary(), "revenue", "270.01", "unbilled", "0.00")
	})
}

func TestFinalizingChecksItsExtrasAndHoursAgain(t *testing.T) {
	eachJob(t, func(t *testing.T, j *job) {
		ctx := t.Context()
		extra := j.extra(`{"id":"niche","unitPrice":"800"}`)
		invoice := j.Create("create_invoice_draft", object(listing("extraIds", extra)))
		j.blocked(invoice, "source_not_approved")
		kit.Has(t, j.Update("update_extra", extra, keeping(`{"id":"niche","unitPrice":"300"}`)), "warnings.#.code", `["already_billed"]`)
		kit.Check(t, j.judge(extra, true))
		j.blocked(invoice, "source_changed")
		kit.Check(t, sales.Refresh(ctx, j.Person(), j.seen(invoice)))
		kit.Has(t, j.issue(invoice), "totals.net", "300.00")
		refused(t, sales.ReopenExtra(ctx, j.Person(), kit.SeenOf(j.getExtra(extra))), "finalized invoice")
		kit.Check(t, j.mark(invoice, model.Cancelled))
		kit.Check(t, sales.ReopenExtra(ctx, j.Person(), kit.SeenOf(j.getExtra(extra))))
		kit.Has(t, j.summary(), "extras", "0.00")

		rui := j.AddMember(`{"name":"Rui","role":"member","hourlyRate":"30"}`)
		refusedHours, changed := j.hours(rui, 2, 60), j.hours(rui, 3, 60)
		invoice = j.Create("create_invoice_draft", object(listing("extraIds", extra), listing("timeEntryIds", refusedHours, changed)))
		j.Update("update_time_entry", changed, `{"minutes":30}`)
		kit.Check(t, j.judgeHours(true, changed))
		kit.Check(t, j.judgeHours(false, refusedHours))
		kit.Check(t, j.judge(extra, false))
		j.blocked(invoice, "source_withdrawn")
		j.blocked(invoice, "source_changed")
		kit.Has(t, j.edit(invoice, `{}`), "totals.net", "15.00", "positionCount", "2", "warnings.#.code", `["brought_up_to_date","source_dropped"]`)
		j.issue(invoice)
	})
}

func TestFinalizingChecksItsQuoteAgain(t *testing.T) {
	eachJob(t, func(t *testing.T, j *job) {
		quote := j.quote(``, `{"id":"wall","quantity":"10","unitPrice":"500"}`)
		j.edit(quote, keeping(`{"id":"wall","unitPrice":"1000"}`))
		invoice := j.edit(j.bill(quote, `"percent":"50"`), keeping(`{"id":"wall","title":"Our words","discountPercent":"10"}`))
		j.blocked(invoice, "source_not_accepted")
		kit.Check(t, sales.Restore(t.Context(), j.Person(), j.seen(quote), 1))
		j.issue(quote, model.Accepted)
		j.blocked(invoice, "source_changed")
		kit.Has(t, j.edit(invoice, `{}`), "totals.net", "2250.00", "editor.positions.0.title", "Our words")

		// An earlier version comes back at today's prices.
		kit.Check(t, sales.Restore(t.Context(), j.Person(), j.seen(invoice), 1))
		kit.Has(t, j.get(invoice), "totals.net", "2500.00", "warnings", "")
		for _, status := range []model.DocumentStatus{model.Rejected, model.Cancelled} {
			kit.Check(t, j.mark(quote, status))
			j.blocked(invoice, "source_withdrawn")
			j.cannotBill(fault.InvalidState, quote, ``)
		}
	})
}

func TestAnInvoiceStaysWithItsSourcesProject(t *testing.T) {
	eachJob(t, func(t *testing.T, j *job) {
		other := `"projectId":` + j.Create("create_project", `{"name":"Other"}`).Get("id").Raw
		extra, entry := j.approvedExtra(`{"unitPrice":"100"}`), j.hours(string(j.Owner.MemberID), 2, 60)
		for _, source := range []string{listing("extraIds", extra), listing("timeEntryIds", entry), from(j.wall())} {
			j.Refused(fault.InvalidArgument, "create_invoice_draft", kit.Fresh(object(source, other)))
			kit.Contains(t, j.cannotEdit(fault.InvalidArgument, j.Create("create_invoice_draft", object(source)), object(other)), "patch.projectId")
		}
		archived := j.Update("update_extra", j.extra(`{"unitPrice":"5"}`), `{"archived":true}`)
		refused(t, j.judge(archived, true), "archived")
		kit.Has(t, j.Update("update_extra", archived, `{"archived":false}`), "status", "proposed")
	})
}

func TestAJobThatEndsShort(t *testing.T) {
	eachJob(t, func(t *testing.T, j *job) {
		quote := j.wall()
		advance, first := j.invoice(quote, `"advancePercent":"30"`), j.invoice(quote, `"percent":"50"`)
		last := j.bill(quote, `"closes":true,"measured":[{"ref":"1","cumulativeQuantity":"7"}]`)
		kit.Has(t, last, "totals.net", "500.00", "billing.closed", "3000.00", "billing.left", "0.00", "warnings.#.code", `["closes_short"]`)
		kit.Contains(t, j.cannotBill(fault.InvalidState, quote, ``), "closed")
		kit.Equal(t, "all invoices", netOf(advance, first, j.issue(last)), "7000.00")
		kit.Has(t, j.summary(), "revenue", "7000.00", "unbilled", "0.00")
		kit.Has(t, j.get(quote), "billing.closed", "3000.00", "editor.positions.0.left", "0")
		refused(t, j.mark(first, model.Cancelled), "closed")
		j.Refused(fault.InvalidState, "create_quote_draft", kit.Fresh(`{"revisionOf":%q}`), kit.ID(quote))

		kit.Check(t, j.mark(last, model.Cancelled))
		kit.Has(t, j.bill(quote, `"closes":true`), "totals.net", "-1500.00", "warnings.#.code", `["negative_total","closes_short"]`)

		// With no advance and nothing more measured, the last invoice only says that the job is over.
		plain := j.wall()
		j.invoice(plain, `"percent":"10"`)
		kit.Has(t, j.invoice(plain, `"closes":true`), "totals.net", "0.00", "billing.closed", "9000.00")
	})
}

func TestAForgottenLineIsMeasuredAndNotRetyped(t *testing.T) {
	eachJob(t, func(t *testing.T, j *job) {
		quote := j.accepted(``, `{"title":"Concrete","quantity":10,"unitPrice":"100"},{"title":"Cement","quantity":3,"unitPrice":"5"}`)
		auto := j.bill(quote, `"measured":[{"ref":"1","quantity":2}],"issueDate":"2020-01-04",`+editor(`{"title":"cement","unitPrice":"5","additional":true}`))
		kit.Has(t, j.get(auto), "warnings.#.code", `["backdated","repeats_quote"]`)

		remeasure := func(draft gjson.Result, concrete int64) error {
			rows := []model.Measured{{Ref: "1", Quantity: money.Int(concrete)}, {Ref: "2", CumulativePercent: money.Int(100)}}
			_, err := sales.Remeasure(t.Context(), j.Session(), j.seen(draft), rows)
			return err
		}
		refused(t, remeasure(auto, 11), "overrun")
		kit.Check(t, remeasure(auto, 4))
		kit.Has(t, j.get(auto), "editor.positions.#.net", `["400.00","15.00","5.00"]`, "billing.left", "600.00", "warnings.#.code", `["backdated"]`)
		refused(t, remeasure(j.bill(quote, `"advanceAmount":"10"`), 1), "not to an advance")
	})
}
