package money_test

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/tidwall/gjson"

	"github.com/aedifica/aedifica/functions/internal/codec"
	"github.com/aedifica/aedifica/functions/internal/fault"
	"github.com/aedifica/aedifica/functions/internal/files/saft"
	"github.com/aedifica/aedifica/functions/internal/model"
	"github.com/aedifica/aedifica/functions/internal/money"
	"github.com/aedifica/aedifica/functions/internal/office/fiscal"
	"github.com/aedifica/aedifica/functions/internal/office/payments"
	"github.com/aedifica/aedifica/functions/internal/store"
	kit "github.com/aedifica/aedifica/functions/internal/testkit"
	"github.com/aedifica/aedifica/functions/internal/testkit/recount"
	"github.com/aedifica/aedifica/functions/internal/testkit/saftfile"
	"github.com/aedifica/aedifica/functions/internal/testkit/visitor"
)

// export is a SAF-T of the job's firm. Its customers are the job's (ana), another (rui) and the final consumer (nobody).
func export(invoices []saftfile.Invoice, receipts ...saftfile.Receipt) []byte {
	return saftfile.File{
		NIF: firmNIF, Invoices: invoices, Receipts: receipts,
		Customers: []saftfile.Party{
			{ID: "ana", NIF: customerNIF, Name: "ANA M. CLIENTE"}, {ID: "rui", NIF: "500000000", Name: "Rui & Filhos"},
			{ID: "nobody", NIF: "999999990", Name: "Consumidor final"},
		},
	}.Bytes()
}

func (j job) tryImport(data []byte, options fiscal.Options) (gjson.Result, error) {
	file, err := saft.Open(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		return gjson.Result{}, err
	}
	report, err := fiscal.Import(j.T.Context(), j.Person(), file, options)
	return gjson.ParseBytes(codec.Encode(report)), err
}

// bringIn imports a file, and checks that a dry run foretells it and that a second run changes nothing.
func (j job) bringIn(data []byte, settled fiscal.SettledUntil) gjson.Result {
	t := j.T
	t.Helper()
	before := j.Data()
	foretold := kit.Must(j.tryImport(data, fiscal.Options{SettledUntil: settled, DryRun: true}))(t)
	kit.Equal(t, "data after a dry run", j.Data(), before)
	report := kit.Must(j.tryImport(data, fiscal.Options{SettledUntil: settled}))(t)
	kit.Equal(t, "the dry run", strings.Replace(foretold.Raw, `"dryRun":true,`, "", 1), report.Raw)
	after := j.Data()
	kit.Must(j.tryImport(data, fiscal.Options{}))(t)
	kit.Equal(t, "data after a second run", j.Data(), after)
	j.Sound()
	recount.Check(j.Firm)
	return report
}

// numbered returns the document with a fiscal number that is in force, or else any.
func (j job) numbered(number string) (found gjson.Result) {
	for _, doc := range j.Walk("list_documents", `"limit":100`) {
		if doc.Get("fiscalNumber").Str == number && (!found.Exists() || doc.Get("status").Str != "cancelled") {
			found = j.get(kit.ID(doc))
		}
	}
	return found
}

// sales sums the net of the invoices in force, less their credit notes.
func (j job) sales() string {
	sum := money.FromCents(0)
	for _, doc := range j.Walk("list_documents", `"limit":100`) {
		switch net := money.Must(doc.Get("totals.net").Str).Cents(); {
		case doc.Get("status").Str == "cancelled":
		case doc.Get("type").Str == "credit_note":
			sum = sum.Minus(net)
		default:
			sum = sum.Plus(net)
		}
	}
	return sum.String()
}

func TestTheTaxAuthoritysDemonstrationFile(t *testing.T) {
	data, err := os.ReadFile(os.Getenv("AEDIFICA_DEMO_SAFT"))
	if err != nil {
		t.Skip("set AEDIFICA_DEMO_SAFT to the tax authority's demonstration file, which is not ours to ship")
	}
	kit.EachStore(t, func(t *testing.T, w *kit.World) {
		j := job{Firm: w.NewFirm(t)}
		kit.Has(t, j.bringIn(data, fiscal.NoneSettled), "documents", "24", "cancelled", "6", "net", "12716.91", "payments", "3")
		kit.Equal(t, "sales", j.sales(), "12716.91")
		kit.Has(t, j.Call("get_report", `{"report":"sales"}`), "totals.net", "12716.91")
		kit.Has(t, j.numbered("1T 1/6"), "balance.paid", "7000.00")
		kit.Has(t, j.numbered("1T 1/4"), "balance.paid", "0.00")
	})
}

func TestOneFileBringsANewFirmItsCustomersAndHistory(t *testing.T) {
	kit.EachStore(t, func(t *testing.T, w *kit.World) {
		j := job{Firm: w.NewFirm(t)}
		known := j.Create("create_contact", `{"name":"rui & filhos"}`)
		file := saftfile.File{
			NIF: firmNIF,
			Customers: []saftfile.Party{
				{ID: "1", NIF: "500000000", Name: "Rui & Filhos"}, {ID: "2", NIF: "999999990", Name: "Consumidor final"},
				{ID: "3", NIF: "999999990", Name: "Zé"}, {ID: "4", NIF: "999999990", Name: "Inês"}, {ID: "5", NIF: "123456780", Name: "Gralha"},
			},
			Suppliers: []saftfile.Party{{ID: "1", NIF: "500000000", Name: "Rui & Filhos"}},
			Invoices: []saftfile.Invoice{
				{Number: "NC A/1", Date: "2025-03-05", Customer: "1", Net: "100", Corrects: "FT A/0002"},
				{Number: "FT A/1", Date: "2025-01-10", Customer: "1", Net: "1000"},
				{Number: "FT A/2", Date: "2025-03-01", Customer: "1", Net: "0.3333", Lines: 3000},
				{Number: "FT A/3", Date: "2025-03-02", Customer: "3", Net: "500", Status: "A"},
				{Number: "FS A/1", Date: "2025-03-03", Customer: "2", Net: "10"},
				{Number: "FS A/2", Date: "2025-03-03", Customer: "2", Net: "70", Status: "F"},
				{Number: "FT A/4", Date: "2025-03-04", Customer: "4", Net: "200"},
			},
			Receipts: []saftfile.Receipt{
				{Number: "RG A/1", Date: "2025-04-01", Pays: []string{"FT A/1", "230", "FT A/2", "623", "NC A/1", "-123"}},
				{Number: "RG A/2", Date: "2025-04-02", Pays: []string{"FT A/4", "246"}, Status: "A"},
			},
		}.Bytes()
		before := j.Data()
		_, err := j.tryImport(file, fiscal.Options{})
		kit.Equal(t, "without saying what is settled", errors.Is(err, fiscal.ErrSettledUnknown), true)
		kit.Equal(t, "data", j.Data(), before)

		kit.Has(t, j.bringIn(file, "2025-01-31"), "net", "2109.90", "contacts", "3", "contactsUpdated", "1", "invoices", "4", "creditNotes", "1",
			"cancelled", "1", "payments", "3", "settled", "1", "doubtCount", "0", "warnings.0.code", "firm_nif")
		kit.Equal(t, "sales", j.sales(), "2109.90")
		kit.Has(t, j.Call("get_org", `{}`), "nif", firmNIF)
		kit.Has(t, j.Call("get_contact", `{"id":%q}`, kit.ID(known)), "nif", "500000000", "roles", `["customer","supplier"]`)
		kit.Has(t, j.numbered("FT A/1"), "balance.open", "0.00", "payments.#.amount", `["1000.00","230.00"]`, "customerId", kit.ID(known), "toIssue", "")
		// The totals are the file's, where ours would round each line.
		kit.Has(t, j.numbered("FT A/2"), "issuedElsewhere", "true", "totals.net", "999.90", "totals.vat.0.base", "999.90", "positionCount", "3000",
			"balance.credited", "123.00", "balance.paid", "500.00", "balance.overdue", "606.88")
		kit.Has(t, j.numbered("FS A/1"), "balance.open", "0.00", "customerId", "")
		kit.Has(t, j.numbered("FT A/4"), "balance.open", "246.00")
		j.Refused(fault.InvalidState, "update_document_draft", kit.Patching(j.numbered("FT A/4"), `{"title":"x"}`))
		j.pay(kit.ID(j.numbered("FT A/4")), "246")
	})
}

func TestOurInvoicesGetTheirNumbersAndNoPaymentIsDoubled(t *testing.T) {
	kit.EachStore(t, func(t *testing.T, w *kit.World) {
		j := newJob(t, w)
		today := string(j.day(0))
		// The first two are alike, and only the reference tells them apart.
		named, twin, byAmount, inParts := j.invoice("", "1000"), j.invoice("", "1000"), j.invoice("", "200"), j.invoice("", "400")
		j.Create("create_payment", `{"invoiceId":%q,"amount":"500","date":%q}`, named, j.day(-3))
		j.pay(inParts, "100")
		j.pay(inParts, "150")
		card := j.get(named).Get("toIssue.lines.0")
		report := j.bringIn(export([]saftfile.Invoice{
			{Number: "FT A/1", Date: today, Customer: "ana", Net: "1000"},
			{Number: "FT A/2", Date: today, Customer: "ana", Net: card.Get("net").Str, Text: card.Get("description").Str},
			{Number: "FT A/3", Date: string(j.day(45)), Customer: "ana", Net: "200"},
			{Number: "FT A/4", Date: today, Customer: "ana", Net: "400"},
			{Number: "NC A/1", Date: today, Customer: "ana", Net: "50", Corrects: "FT A/3"},
		},
			saftfile.Receipt{Number: "RG A/1", Date: today, Pays: []string{"FT A/2", "500", "FT A/4", "250"}},
			saftfile.Receipt{Number: "RG A/2", Date: string(j.day(20)), Pays: []string{"FT A/2", "500"}},
		), "")
		kit.Has(t, report, "matched", "4", "invoices", "0", "contacts", "1", "payments", "1", "paymentsKnown", "2", "doubtCount", "0")
		kit.Has(t, j.get(named), "fiscalNumber", "FT A/2", "balance.paid", "1000.00", "payments.#", "2")
		kit.Has(t, j.get(twin), "fiscalNumber", "FT A/1")
		kit.Has(t, j.get(byAmount), "fiscalNumber", "FT A/3", "balance.credited", "61.50")
		kit.Has(t, j.get(inParts), "balance.paid", "250.00")
		kit.Has(t, j.summary(), "revenue", "2550.00", "paid", "1250.00")
	})
}

func TestADoubtIsReportedAndNeverGuessed(t *testing.T) {
	kit.EachStore(t, func(t *testing.T, w *kit.World) {
		j := newJob(t, w)
		today := string(j.day(0))
		first, second, wrong := j.invoice("", "100"), j.invoice("", "100"), j.invoice("", "300")
		for _, net := range []string{"400", "500", "600"} {
			j.invoice("", net)
		}
		paid := j.invoice("", "700")
		j.pay(paid, "860")
		invoices := []saftfile.Invoice{
			{Number: "FT A/1", Date: today, Customer: "ana", Net: "100"},
			{Number: "FT A/2", Date: today, Customer: "ana", Net: "310", Text: j.get(wrong).Get("reference").Str},
			{Number: "FT A/3", Date: today, Customer: "ana", Net: "400"},
			{Number: "FT A/4", Date: today, Customer: "ana", Net: "400"},
			{Number: "FT A/5", Date: today, Customer: "nobody", Net: "500"},
			{Number: "FT A/6", Date: today, Customer: "ana", Net: "600.01"},
			{Number: "FT A/7", Date: today, Customer: "ana", Net: "700"},
			{Number: "NC A/1", Date: today, Customer: "ana", Net: "10", Corrects: "FT A/1"},
		}
		file := export(invoices, saftfile.Receipt{Number: "RG A/1", Date: today, Pays: []string{"FT A/7", "861"}},
			saftfile.Receipt{Number: "RG A/2", Date: today, Pays: []string{"FT A/1", "50"}})
		report := j.bringIn(file, fiscal.NoneSettled)
		kit.Has(t, report, "matched", "1", "invoices", "0", "creditNotes", "0", "payments", "0", "doubts.0.documentIds", fmt.Sprintf("[%q,%q]", first, second))
		kit.Equal(t, "doubts", kit.Texts(report.Get("doubts.#.code")), strings.Fields(
			"several_matches different_total several_matches several_matches different_customer different_total no_invoice no_invoice payment"))
		kit.Equal(t, "sales", j.sales(), "2700.00")

		// Once a person has said which it is, what waited for it follows.
		kit.Check(t, payments.SetFiscalNumber(t.Context(), j.Person(), j.seen(second), "FT A/1"))
		kit.Has(t, j.bringIn(file, fiscal.NoneSettled), "creditNotes", "1", "payments", "1")
		kit.Has(t, j.get(second), "balance.credited", "12.30", "balance.paid", "50.00")
		kit.Has(t, j.get(first), "fiscalNumber", "")
	})
}

func TestAnAdvanceIsGivenBackOnlyHere(t *testing.T) {
	kit.EachStore(t, func(t *testing.T, w *kit.World) {
		j := newJob(t, w)
		today, advance := string(j.day(0)), j.bill(`{"sourceDocumentId":%q,"advancePercent":"30"}`, j.accepted("", `{"unitPrice":"1000"}`))
		file := export([]saftfile.Invoice{
			{Number: "FT A/1", Date: today, Customer: "ana", Net: "300"}, {Number: "NC A/1", Date: today, Customer: "ana", Net: "150", Corrects: "FT A/1"},
		})
		kit.Has(t, j.bringIn(file, ""), "creditNotes", "0", "doubts.#.code", `["advance"]`)
		note := j.credit(advance, "50")
		kit.Has(t, j.bringIn(file, ""), "doubtCount", "0")
		kit.Has(t, j.get(note), "fiscalNumber", "NC A/1")
		kit.Has(t, j.summary(), "revenue", "1000.00", "unbilled", "850.00")
	})
}

func TestADocumentIssuedElsewhereCanBeShownAndCredited(t *testing.T) {
	kit.EachStore(t, func(t *testing.T, w *kit.World) {
		j := newJob(t, w)
		j.bringIn(export([]saftfile.Invoice{
			{Number: "FT A/1", Date: "2025-05-05", Customer: "rui", Net: "100"}, {Number: "FS A/1", Date: "2025-05-05", Customer: "nobody", Net: "100"},
			{Number: "NC A/1", Date: "2025-05-05", Customer: "rui", Net: "10", Corrects: "unknown"},
		}), fiscal.NoneSettled)
		owner := visitor.Owner(j.Firm)
		for _, number := range []string{"FT A/1", "FS A/1", "NC A/1"} {
			id := kit.ID(j.numbered(number))
			kit.Contains(t, owner.Open("/documents/"+id).Text(), "Issued elsewhere", number)
			printed := j.Do(http.MethodGet, j.Call("render_document_pdf_link", `{"id":%q}`, id).Get("url").Str, "")
			kit.Equal(t, "the PDF", printed.Status, http.StatusOK)
			kit.Lacks(t, printed.Header.Get("Content-Disposition"), "/")
		}
		invoice := kit.ID(j.numbered("FT A/1"))
		j.credit(invoice, "50")
		kit.Has(t, j.get(invoice), "balance.open", "61.50")
		j.Sound()
	})
}

func TestALaterFileCancelsWhatAnEarlierOneBrought(t *testing.T) {
	kit.EachStore(t, func(t *testing.T, w *kit.World) {
		j := newJob(t, w)
		today, ours := string(j.day(0)), j.invoice("", "100")
		invoices := []saftfile.Invoice{
			{Number: "FT A/1", Date: today, Customer: "ana", Net: "100"},
			{Number: "FR A/1", Date: today, Customer: "rui", Net: "200"},
			{Number: "FT A/2", Date: today, Customer: "rui", Net: "300"},
			{Number: "NC A/1", Date: today, Customer: "rui", Net: "30", Corrects: "FT A/2"},
		}
		receipt := saftfile.Receipt{Number: "RG A/1", Date: today, Pays: []string{"FT A/2", "100"}}
		earlier := export(invoices, receipt)
		j.bringIn(earlier, fiscal.NoneSettled)

		invoices[0].Status, invoices[1].Status, invoices[3].Status, receipt.Status = "A", "A", "A", "A"
		later := export(append(invoices, saftfile.Invoice{Number: "FT A/3", Date: today, Customer: "ana", Net: "100"}), receipt)
		kit.Has(t, j.bringIn(later, ""), "matched", "1", "cancelled", "3", "paymentsUndone", "2", "doubts.#.code", `["cancelled"]`)
		for range 2 {
			kit.Has(t, j.get(ours), "fiscalNumber", "FT A/3")
			kit.Has(t, j.numbered("FT A/2"), "balance.open", "369.00")
			kit.Equal(t, "sales", j.sales(), "400.00")
			// The older file brings nothing back.
			j.bringIn(earlier, "")
		}
	})
}

func TestAWrongFileStoresNothing(t *testing.T) {
	kit.EachStore(t, func(t *testing.T, w *kit.World) {
		j := newJob(t, w)
		good, before := export(manyInvoices(300)), j.Data()
		for cause, data := range map[string][]byte{
			"cut short":    good[:len(good)-200],
			"another firm": bytes.Replace(good, []byte(firmNIF), []byte("500000000"), 1),
			"not a SAF-T":  []byte("Nome;NIF\nAna;123456789\n"),
		} {
			_, err := j.tryImport(data, fiscal.Options{SettledUntil: fiscal.NoneSettled})
			kit.Equal(t, cause, fault.From(err).Code, fault.InvalidArgument)
			kit.Contains(t, err.Error(), cause)
		}
		kit.Equal(t, "data", j.Data(), before)
	})
}

func manyInvoices(n int) (invoices []saftfile.Invoice) {
	for i := range n {
		invoices = append(invoices, saftfile.Invoice{Number: fmt.Sprintf("FT A/%d", i+1), Date: "2025-05-05", Customer: "rui", Net: "10"})
	}
	return invoices
}

// failing refuses the commit that a countdown reaches.
type failing struct {
	store.Store
	countdown *atomic.Int64
}

func (f failing) Commit(ctx context.Context, writes ...store.Write) error {
	if f.countdown.Add(-1) == 0 {
		return errors.New("the store has gone")
	}
	return f.Store.Commit(ctx, writes...)
}

func TestInterruptedAndRacingImportsEndTheSame(t *testing.T) {
	kit.EachStore(t, func(t *testing.T, w *kit.World) {
		j, countdown := newJob(t, w), w.App.Store.(failing).countdown
		file := export(append(manyInvoices(250), saftfile.Invoice{Number: "NC A/1", Date: "2025-05-06", Customer: "rui", Net: "10", Corrects: "FT A/1"}))
		options := fiscal.Options{SettledUntil: "2025-12-31"}
		countdown.Store(3)
		report, err := j.tryImport(file, options)
		kit.Contains(t, fmt.Sprint(err), "Run it again")
		kit.Has(t, report, "invoices", "100")

		for _, err := range kit.Together(3, func(int) error { _, err := j.tryImport(file, options); return err }) {
			kit.Check(t, err)
		}
		kit.Equal(t, "sales", j.sales(), "2490.00")
		kit.Equal(t, "payments", len(j.Walk("list_payments", `"limit":100`)), 249)
		kit.Has(t, j.numbered("FT A/1"), "balance.open", "0.00", "balance.refund", "")
		j.Sound()
	}, kit.Config{Wrap: func(db store.Store) store.Store { return failing{db, new(atomic.Int64)} }})
}

func TestTheCommandImportsASAFT(t *testing.T) {
	kit.EachStore(t, func(t *testing.T, w *kit.World) {
		j, path := newJob(t, w), filepath.Join(t.TempDir(), "saft.xml")
		kit.Check(t, os.WriteFile(path, export(manyInvoices(2)), 0o600))
		run := func(more ...string) kit.Ran {
			return kit.Run(t, kit.Aedifica(t, w.Env(), append([]string{"import", path, "--as", "saft", "--org", j.ID}, more...)...))
		}
		kit.Contains(t, run().Stderr, "--settled-until DATE")
		kit.Contains(t, run("--settled-until", "May").Stderr, "settled-until")
		kit.Has(t, gjson.Parse(run("--settled-until", "none").Stdout), "invoices", "2")
		kit.Equal(t, "status", j.numbered("FT A/2").Get("status").Str, string(model.Finalized))
	})
}

// Fifty invoices with 12 MB of lines.
func TestAnExportIsCutByWhatItsCommitsWeigh(t *testing.T) {
	t.Parallel()
	j := job{Firm: kit.OnSQLite(t).NewFirm(t)}
	file := saftfile.File{NIF: firmNIF, Customers: []saftfile.Party{{ID: "ana", NIF: customerNIF, Name: "Ana"}}}
	for n := range 50 {
		file.Invoices = append(file.Invoices, saftfile.Invoice{Number: fmt.Sprint("FT A/", n), Date: "2025-03-03", Customer: "ana", Net: "1.00", Lines: 100, Text: strings.Repeat("🧱", 600)})
	}
	kit.Has(t, kit.Must(j.tryImport(file.Bytes(), fiscal.Options{SettledUntil: fiscal.NoneSettled}))(t), "invoices", "50")
	kit.Equal(t, "sales", j.sales(), "5000.00")
}
