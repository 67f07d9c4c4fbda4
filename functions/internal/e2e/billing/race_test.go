package billing_test

import (
	"fmt"
	"testing"

	"github.com/tidwall/gjson"

	"github.com/aedifica/aedifica/functions/internal/fault"
	"github.com/aedifica/aedifica/functions/internal/model"
	"github.com/aedifica/aedifica/functions/internal/office/crew"
	"github.com/aedifica/aedifica/functions/internal/office/sales"
	kit "github.com/aedifica/aedifica/functions/internal/testkit"
)

func TestRacingInvoicesBillOnce(t *testing.T) {
	eachJob(t, func(t *testing.T, j *job) {
		invoice := j.invoice(j.wall(), ``)
		for _, data := range []string{
			object(`"type":"invoice"`, from(j.wall()), `"percent":"60"`),
			object(`"type":"invoice"`, from(j.wall()), `"measured":[{"ref":"1","quantity":6}]`),
			object(`"type":"invoice"`, from(j.wall()), `"advancePercent":"60"`),
			object(`"type":"invoice"`, listing("extraIds", j.extra(`{"unitPrice":"100"}`))),
			object(`"type":"invoice"`, listing("timeEntryIds", j.hours(string(j.Owner.MemberID), 2, 60))),
			crediting(invoice, `"percent":"60"`),
		} {
			outcomes := kit.Together(4, func(int) kit.Outcome { return j.Try("create_document_draft", kit.Fresh(data)) })
			kit.Equal(t, data, kit.Codes(outcomes), map[fault.Code]int{"": 1, fault.InvalidState: 3})
		}
	})
}

// race takes steps at the same moment, and reports which worked. The others must have been refused.
func race(t *testing.T, steps ...func() error) (worked []bool) {
	t.Helper()
	for _, err := range kit.Together(len(steps), func(i int) error { return steps[i]() }) {
		if err != nil && !fault.Is(err, fault.InvalidState) && !fault.Is(err, fault.VersionConflict) {
			t.Errorf("a step failed: %v", err)
		}
		worked = append(worked, err == nil)
	}
	return worked
}

func (j *job) marking(doc gjson.Result, status model.DocumentStatus) func() error {
	person, seen := j.Person(), j.seen(doc)
	return func() error { return sales.Mark(j.T.Context(), person, seen, status) }
}

func (j *job) finalizing(doc gjson.Result) func() error {
	person, seen := j.Person(), j.seen(doc)
	parties := sales.Fingerprint(kit.Must(sales.View(j.T.Context(), j.Session(), seen.ID, 0))(j.T).Parties)
	return func() error { return sales.Finalize(j.T.Context(), person, seen, parties) }
}

func TestFinalizingNeverPassesTheUndoingOfItsSource(t *testing.T) {
	eachJob(t, func(t *testing.T, j *job) {
		person, rui := j.Person(), j.AddMember(`{"name":"Rui","role":"member","hourlyRate":"30"}`)
		quote, advanced, extra, entry := j.wall(), j.wall(), j.getExtra(j.approvedExtra(`{"unitPrice":"100"}`)), j.hours(rui, 2, 60)
		kit.Check(t, j.judgeHours(true, entry))
		entry = j.getHours(entry)
		advance, credited := j.invoice(advanced, `"advancePercent":30`), j.invoice(j.wall(), ``)
		for name, pair := range map[string]struct {
			draft gjson.Result
			undo  func() error
		}{
			"quote":   {j.bill(quote, ``), j.marking(quote, model.Cancelled)},
			"advance": {j.bill(advanced, `"percent":50`), j.marking(advance, model.Cancelled)},
			"credit":  {j.credit(credited, ``), j.marking(credited, model.Cancelled)},
			"extra":   {j.Create("create_invoice_draft", object(listing("extraIds", extra))), func() error { return sales.ReopenExtra(t.Context(), person, kit.SeenOf(extra)) }},
			"hours":   {j.Create("create_invoice_draft", object(listing("timeEntryIds", entry))), func() error { return crew.ReopenHours(t.Context(), person, kit.SeenOf(entry)) }},
		} {
			worked := race(t, j.finalizing(pair.draft), pair.undo)
			kit.Equal(t, "exactly one step on the "+name+" worked", worked[0] != worked[1], true)
		}
	})
}

func TestRacingAutosAdvancesAndRevisionsStillAddUp(t *testing.T) {
	eachJob(t, func(t *testing.T, j *job) {
		a := j.accepted(`"discountPercent":"3"`, billOf(6, ""))
		drafts := []gjson.Result{j.bill(a, `"advancePercent":10`), j.bill(a, measuring(0, 6, 20)), j.bill(a, `"percent":15`)}
		b, c := j.revise(a, `{"id":"l5","remove":true}`), j.revise(a, `{"id":"l1","unitPrice":"99"}`)
		creating := func(fields string) func() error {
			return func() error {
				if outcome := j.Try("create_invoice_draft", kit.Fresh(object(from(a), fields))); outcome.Code != "" {
					return fault.New(outcome.Code, nil)
				}
				return nil
			}
		}
		race(t, j.finalizing(b), j.finalizing(c), j.finalizing(drafts[0]), j.finalizing(drafts[1]), creating(`"advancePercent":20`), creating(measuring(0, 4, 60)))
		references := map[string]bool{j.get(b).Get("reference").Str: true, j.get(c).Get("reference").Str: true}
		kit.Equal(t, "references", references, map[string]bool{a.Get("reference").Str + "-B": true, a.Get("reference").Str + "-C": true})
		race(t, j.marking(b, model.Accepted), j.marking(c, model.Accepted), j.finalizing(drafts[2]), creating(`"percent":20`), creating(``), creating(`"advanceAmount":50`))

		accepted := j.Walk("list_quotes", `"status":"accepted"`)
		kit.Equal(t, "accepted quotes", len(accepted), 1)
		// Whatever order the calls took, each draft can be brought up to date and finalized in turn.
		for round, open := 0, j.Walk("list_invoices", `"status":"draft"`); len(open) > 0; round, open = round+1, j.Walk("list_invoices", `"status":"draft"`) {
			if round == 8 {
				for _, draft := range open {
					t.Error("stuck:", j.get(draft).Get("[id,billing,warnings,editor.positions.#.[bound,net]]").Raw)
				}
				return
			}
			for _, draft := range open {
				saved := j.Try("update_document_draft", kit.Patching(j.get(draft), `{}`))
				if saved.Code != "" || saved.Value.Get("positionCount").Int() == 0 {
					j.edit(draft, `{"archived":true}`)
				} else if err := j.finalize(draft); err != nil {
					refused(t, err)
				}
			}
		}
		if rest := j.Try("create_invoice_draft", kit.Fresh(object(from(a)))); rest.Code == "" {
			j.issue(rest.Value)
		}
		invoices := j.Walk("list_invoices", ``)
		for _, rate := range []string{"23", "6"} {
			base := fmt.Sprintf(`totals.vat.#(rate==%q).base`, rate)
			kit.Equal(t, base, sumOf(base, invoices...).String(), sumOf(base, accepted...).String())
		}
	})
}
