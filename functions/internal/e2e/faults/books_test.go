package faults_test

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/tidwall/gjson"

	"github.com/aedifica/aedifica/functions/internal/store"
	kit "github.com/aedifica/aedifica/functions/internal/testkit"
	"github.com/aedifica/aedifica/functions/internal/testkit/recount"
)

// patience is how long a test waits for what should come at once.
const patience = 2 * time.Minute

// quoted is the job's net in euros, so that each invoice of 0.01% bills one.
const quoted = 10_000

// job is a project on which several clerks book hours and bill one quote.
type job struct {
	*kit.Firm
	project, member, quote string
	accounts               accounts
	clerks                 []*clerk
}

func newJob(t *testing.T, w *kit.World, clerks int) *job {
	t.Helper()
	f := w.NewFirm(t)
	j := &job{Firm: f, project: kit.ID(f.Create("create_project", `{"name":"House"}`)), member: f.AddMember(`{"name":"Rui","role":"member"}`)}
	j.quote = kit.ID(f.Create("create_quote_draft", `{"editor":{"positions":[{"title":"All","quantity":%d,"unitPrice":1}]}}`, quoted))
	j.accounts = newAccounts(f)
	for i := range clerks {
		j.accounts.stock(f, "clerk"+strconv.Itoa(i))
		j.clerks = append(j.clerks, &clerk{t: t, job: j, name: "clerk" + strconv.Itoa(i), random: seeded(i), quote: f.Create("create_quote_draft", `{}`)})
	}
	return j
}

// at returns the job's key for another server on the same store.
func (j *job) at(url string) *kit.Client { return &kit.Client{T: j.T, URL: url, Key: j.Key} }

// together has every clerk do something at once.
func (j *job) together(work func(*clerk)) {
	kit.Together(len(j.clerks), func(i int) bool {
		work(j.clerks[i])
		return true
	})
}

// work has each clerk see that many errands through, the pending one first.
func (j *job) work(server *kit.Client, errands int) {
	j.together(func(c *clerk) {
		for range errands {
			eventually(j.T, func() string { return c.step(server) })
		}
	})
}

// eventually repeats try until it has no excuse.
func eventually(t *testing.T, try func() (excuse string)) {
	t.Helper()
	for deadline := time.Now().Add(patience); ; time.Sleep(20 * time.Millisecond) {
		excuse := try()
		if excuse == "" {
			return
		}
		if time.Now().After(deadline) || t.Failed() {
			t.Errorf("gave up: %s", excuse)
			return
		}
	}
}

func versionsOf(records ...gjson.Result) map[string]int64 {
	versions := map[string]int64{}
	for _, record := range records {
		versions[kit.ID(record)] = record.Get("version").Int()
	}
	return versions
}

// checkBooks compares the store, read through w, with what the clerks were told.
func (j *job) checkBooks(w *kit.World) {
	t, reader := j.T, j.at(w.URL)
	t.Helper()
	others := j.checkAccounts(reader)
	ours := func(records []gjson.Result, idPath string) []gjson.Result {
		return slices.DeleteFunc(records, func(record gjson.Result) bool { return slices.Contains(others, record.Get(idPath).Str) })
	}
	stored := func(collection store.Collection, idPath string) (records []gjson.Result) {
		for _, row := range w.Rows(j.ID, collection) {
			records = append(records, gjson.ParseBytes(row.Data))
		}
		return ours(records, idPath)
	}
	var items, entries, invoices []gjson.Result
	quotes, repeats := []gjson.Result{reader.Call("get_quote", `{"id":%q}`, j.quote)}, 0
	for _, c := range j.clerks {
		items, entries, invoices = append(items, c.items...), append(entries, c.entries...), append(invoices, c.invoices...)
		quotes, repeats = append(quotes, c.quote), repeats+c.repeats
		kit.Has(t, reader.Call("get_quote", `{"id":%q}`, kit.ID(c.quote)), "totals.net", fmt.Sprintf("%d.00", len(c.lines)))
		kit.Equal(t, "a quote's lines", titlesOf(reader, kit.ID(c.quote)), c.lines)
	}
	documents := slices.Concat(quotes, invoices)
	t.Logf("%d items, %d time entries and %d invoices; %d errands were repeated", len(items), len(entries), len(invoices), repeats)
	kit.Equal(t, "some errand met a fault", repeats > 0, true)

	kit.Equal(t, "catalog items", versionsOf(reader.Walk("list_catalog_items", `"type":"materials"`)...), versionsOf(items...))
	kit.Equal(t, "time entries", versionsOf(reader.Walk("list_time_entries", `"projectId":"`+j.project+`"`)...), versionsOf(entries...))
	kit.Equal(t, "documents", versionsOf(ours(reader.Walk("list_documents", ""), "id")...), versionsOf(documents...))
	kit.Equal(t, "claims on codes", sortedAt(stored(store.Claims, "heldBy"), "heldBy"), sortedAt(items, "id"))
	kit.Equal(t, "codes", sortedAt(stored(store.CatalogItems, "id"), "code"), sortedAt(items, "code"))
	for _, item := range items {
		kit.Has(t, reader.Call("search_catalog", `{"query":%q}`, item.Get("code").Str), "items.0.id", kit.ID(item))
	}
	kit.Equal(t, "kept versions", stepsOf(stored(store.Versions, "id"), "id"), everyStepOf(documents))
	events := slices.DeleteFunc(stored(store.Audit, "entityId"), func(event gjson.Result) bool {
		resource, _, _ := strings.Cut(event.Get("action").Str, ".")
		return !slices.Contains([]string{"catalog_item", "time_entry", "document"}, resource)
	})
	kit.Equal(t, "audit events", stepsOf(events, "entityId"), everyStepOf(slices.Concat(items, entries, documents)))

	kit.Has(t, reader.Call("get_project", `{"id":%q}`, j.project), "summary.minutesBooked", strconv.Itoa(len(entries)))
	kit.Has(t, reader.Create("create_invoice_draft", `{"sourceDocumentId":%q}`, j.quote), "totals.net", fmt.Sprintf("%d.00", quoted-len(invoices)))
	reopened := w.FirmOf(t, j.ID)
	reopened.Sound()
	recount.Check(reopened)
}

func titlesOf(reader *kit.Client, id string) (titles []string) {
	for cursor := ""; ; {
		page := reader.Call("get_quote", `{"id":%q,"cursor":%q}`, id, cursor)
		titles = append(titles, kit.Texts(page.Get("editor.positions.#.title"))...)
		if cursor = page.Get("nextCursor").Str; cursor == "" {
			return titles
		}
	}
}

func sortedAt(records []gjson.Result, path string) (values []string) {
	for _, record := range records {
		values = append(values, record.Get(path).Str)
	}
	slices.Sort(values)
	return values
}

// step is one version of one record.
type step struct {
	ID      string
	Version int64
}

func stepsOf(rows []gjson.Result, idPath string) map[step]int {
	steps := map[step]int{}
	for _, row := range rows {
		steps[step{row.Get(idPath).Str, row.Get("version").Int()}]++
	}
	return steps
}

func everyStepOf(records []gjson.Result) map[step]int {
	steps := map[step]int{}
	for id, last := range versionsOf(records...) {
		for version := range last {
			steps[step{id, version + 1}] = 1
		}
	}
	return steps
}
