package money_test

import (
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/aedifica/aedifica/functions/internal/office/payments"
	kit "github.com/aedifica/aedifica/functions/internal/testkit"
	"github.com/aedifica/aedifica/functions/internal/testkit/browser"
	"github.com/aedifica/aedifica/functions/internal/testkit/saftfile"
	"github.com/aedifica/aedifica/functions/internal/testkit/visitor"
)

func TestAnInvoicesPageTakesItsMoney(t *testing.T) {
	kit.EachStore(t, func(t *testing.T, w *kit.World) {
		j := newJob(t, w)
		invoice := j.invoice(`"retentionPercent":"5",`, "1000")
		owner := visitor.Owner(j.Firm)
		page := owner.Open("/documents/" + invoice)
		kit.Contains(t, page.TextOf("#issue"), "To issue", customerNIF, j.get(invoice).Get("reference").Str, "1,230.00")
		kit.Equal(t, "a number without a digit", page.Try("#number button", "fiscalNumber", "soon").Status, http.StatusBadRequest)
		page = page.Submit("#number button", "fiscalNumber", "FT A/7")
		kit.Contains(t, page.TextOf("#issue"), "Issued as FT A/7")

		// The form starts with what is open.
		page = page.Follow("#pay").Submit("#form button", "method", "cash")
		kit.Contains(t, page.TextOf("#balance"), "1,180.00", "Cash")
		page = page.Submit("#release button")
		kit.Has(t, j.get(invoice), "balance.open", "50.00", "balance.retained", "0.00")
		page.Submit("#release button")
		kit.Has(t, j.get(invoice), "balance.open", "0.00", "balance.retained", "50.00")

		project := owner.Open("/projects/" + j.project)
		kit.Contains(t, project.TextOf("#revenue"), "before VAT", "1,000.00")
		kit.Contains(t, project.TextOf("#collected"), "with VAT", "1,180.00", "50.00")
		kit.Contains(t, project.TextOf("#documents"), "with VAT", "1,230.00")
		kit.Contains(t, project.TextOf("#margin"), "Unknown")
		kit.Contains(t, owner.Open("/payments").Text(), "Ana Cliente", "1,180.00")

		download := owner.Get(w.URL + "/app/" + j.ID + "/month/zip?month=" + j.day(0).Month())
		kit.Equal(t, "the month", download.Header.Get("Content-Type")+download.Body[:2], "application/zipPK")
		kit.Equal(t, "no month", owner.Get(w.URL+"/app/"+j.ID+"/month/zip?month=x").Status, http.StatusBadRequest)
	})
}

func TestAMembersPageDatesARise(t *testing.T) {
	kit.EachStore(t, func(t *testing.T, w *kit.World) {
		j := newJob(t, w)
		rui := j.AddMember(`{"name":"Rui","role":"member","hourlyCost":"10"}`)
		j.work(rui, "2025-03-10", 60)
		j.work(rui, "2025-03-20", 60)
		owner := visitor.Owner(j.Firm)
		owner.Open("/settings/members/"+rui).Submit("#member button", "hourlyCost", "12", "ratesFrom", "2025-03-15")
		kit.Contains(t, owner.Open("/settings/members/"+rui).TextOf("#rates"), "10.00", "15 Mar 2025", "12.00")
		kit.Has(t, j.summary(), "cost", "22.00")
	})
}

func TestAPageAssignsManyPurchases(t *testing.T) {
	kit.EachStore(t, func(t *testing.T, w *kit.World) {
		j := newJob(t, w)
		j.loadPurchases(eFatura)
		page := visitor.Owner(j.Firm).Open("/purchases/sort")
		kit.Contains(t, page.Try("#sort", "projectId", j.project).Text(), "Tick from 1")
		page = page.Follow(`.chips a:contains("Areias")`)
		refused := page.Try("#sort", page.Ticks("tick")...)
		kit.Equal(t, "ticks after a refusal", len(refused.Values("#sort")["tick"]), 2)
		page = refused.Submit("#sort", "projectId", j.project)
		kit.Has(t, j.summary(), "actual.goods", "900.00")
		kit.Contains(t, page.Submit("#sort", append(page.Ticks("tick"), "overhead", "true")...).Text(), "Nothing is waiting")
	})
}

func TestAnUpgradedFirmIsAskedOnceWhatWasPaid(t *testing.T) {
	t.Parallel()
	for _, settle := range []bool{true, false} {
		f := kit.OnSQLite(t).Restored(t, "../storage/testdata/format-1/backup.jsonl.gz")
		j, owner := job{Firm: f}, visitor.Owner(f)
		invoice := kit.ID(f.Call("list_invoices", `{"status":"sent"}`).Get("items.0"))
		before := j.get(invoice)
		kit.Equal(t, "the invoice's offer", owner.Open("/documents/"+invoice).Has("#balance .note a"), true)
		offer := owner.Open("/").Follow("#untracked a")
		if settle {
			kit.Equal(t, "without a day", offer.Try(`[value="settle"]`).Status, http.StatusBadRequest)
			offer.Submit(`[value="settle"]`, "until", before.Get("issueDate").Str)
			kit.Has(t, j.get(invoice), "balance.open", "0.00", "balance.retained", before.Get("totals.retention").Str, "payments.0.assumed", "true", "toIssue", "")
		} else {
			offer.Submit(`[value="none"]`)
			kit.Has(t, j.get(invoice), "balance.open", before.Get("totals.payable").Str)
		}
		kit.Equal(t, "still to answer for", len(kit.Must(payments.Untracked(t.Context(), f.Session()))(t)), 0)
		kit.Equal(t, "a second offer", owner.Open("/").Has("#untracked") || owner.Open("/payments/settle").Has("#settle"), false)
		f.Sound()
	}
}

func TestASAFTIsPreviewedAndImportedInTheBrowser(t *testing.T) {
	kit.EachStore(t, func(t *testing.T, w *kit.World) {
		j, p := newJob(t, w), browser.Start(t)
		ours := j.invoice("", "100")
		file := export(append(manyInvoices(2), saftfile.Invoice{Number: "FT B/1", Date: string(j.day(0)), Customer: "ana", Net: "100"}))
		p.Open(w.URL + "/app")
		p.SignIn(j.Firm)
		upload := func(content []byte) {
			path := filepath.Join(t.TempDir(), "saft.xml")
			kit.Check(t, os.WriteFile(path, content, 0o600))
			p.Open(w.URL + "/app/" + j.ID + "/saft")
			browser.Run(p, chromedp.SetUploadFiles(`#upload [type=file]`, []string{path}))
			p.Press("#upload button")
		}
		upload(file[:len(file)/2])
		kit.Contains(t, p.Text(), "cut short")
		upload(file)
		kit.Contains(t, strings.Join(strings.Fields(p.Text()), " "), "Ours that get their number 1", "New invoices 2")
		kit.Has(t, j.get(ours), "fiscalNumber", "")

		p.Click(`[value="until"]`)
		p.Press("#confirm button")
		kit.Contains(t, p.Text(), "Say up to which day")
		p.Click(`[value="until"]`)
		browser.Eval[string](p, `document.querySelector("[name=until]").value = "2025-12-31"`)
		p.Press("#confirm button")
		kit.Contains(t, p.Text(), "Imported.")
		kit.Has(t, j.get(ours), "fiscalNumber", "FT B/1")
		kit.Has(t, j.numbered("FT A/2"), "balance.open", "0.00")
	})
}
