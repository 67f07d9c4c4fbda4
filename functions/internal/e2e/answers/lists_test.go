package answers_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/tidwall/gjson"

	"github.com/aedifica/aedifica/functions/internal/fault"
	"github.com/aedifica/aedifica/functions/internal/model"
	"github.com/aedifica/aedifica/functions/internal/office/crew"
	"github.com/aedifica/aedifica/functions/internal/office/projects"
	"github.com/aedifica/aedifica/functions/internal/office/sales"
	"github.com/aedifica/aedifica/functions/internal/record"
	kit "github.com/aedifica/aedifica/functions/internal/testkit"
	"github.com/aedifica/aedifica/functions/internal/tools/workload"
)

func TestListsNameWhatTheyReferToAndLeaveLongTextsOut(t *testing.T) {
	kit.EachStore(t, func(t *testing.T, w *kit.World) {
		s := newSite(t, w)
		quote := s.draft("quote", "100", `"intro":"Dear Ana",`)
		s.Create("create_extra", `{"projectId":%q,"title":"Ceiling","description":"Two coats"}`, s.project)
		s.Create("create_message", `{"projectId":%q,"body":"Tiles came"}`, s.project)
		s.Create("create_catalog_item", `{"type":"materials","name":"Tile","description":"White","supplierId":%q}`, s.customer)
		s.Create("create_purchase", `{"net":"10","supplierId":%q,"projectId":%q}`, s.customer, s.project)
		s.plan("2027-03-08", "2027-03-08", `"notes":"Bring the saw","projectId":"`+s.project+`",`)
		for tool, has := range map[string][]string{
			"list_quotes":        {"customerName", "Ana Sousa", "projectName", "Bathroom", "intro", "", "totals.net", "100.00"},
			"list_projects":      {"customerName", "Ana Sousa"},
			"list_extras":        {"projectName", "Bathroom", "description", ""},
			"list_messages":      {"projectName", "Bathroom", "body", "Tiles came"},
			"list_catalog_items": {"supplierName", "Ana Sousa", "description", ""},
			"list_purchases":     {"supplierName", "Ana Sousa", "projectName", "Bathroom"},
			"list_assignments":   {"memberNames", `["Rui"]`, "projectName", "Bathroom", "notes", "Bring the saw"},
		} {
			kit.Has(t, s.Call(tool, `{}`).Get("items.0"), has...)
		}
		kit.Has(t, s.get("get_quote", quote), "intro", "Dear Ana")
	})
}

func TestNoPagePassesTheLimitOfAResult(t *testing.T) {
	kit.EachStore(t, func(t *testing.T, w *kit.World) {
		s := newSite(t, w)
		inBulk(s, projects.Messages, 30, func(int) *model.Message {
			return &model.Message{ProjectID: model.ID(s.project), Body: strings.Repeat("é", 2000)}
		})
		inBulk(s, projects.Kind, 119, func(int) *model.Project { return &model.Project{Name: "Job"} })
		s.Call("import_rows", `{"as":"catalog","idempotencyKey":"k","rows":%s}`, repeated(120, func(i int) string {
			return fmt.Sprintf(`{"name":"Tile %d %s","description":%q}`, i, strings.Repeat("x ", 100), strings.Repeat("long ", 100))
		}))
		for list, want := range map[[2]string]int{
			{"list_messages"}: 30, {"list_projects", `"withSummary":true,`}: 120, {"list_catalog_items"}: 120, {"search_catalog", `"query":"tile",`}: 120,
		} {
			seen := map[string]int{}
			for cursor, more := "", true; more; more = cursor != "" {
				page := s.Call(list[0], `{%s"limit":100,"cursor":%q}`, list[1], cursor)
				if cursor = page.Get("nextCursor").Str; len(page.Raw) > record.MaxResultBytes || (cursor != "" && len(page.Raw) < 25_000) {
					t.Errorf("a page of %s has %d bytes", list[0], len(page.Raw))
				}
				for _, id := range kit.Texts(page.Get("items.#.id")) {
					if seen[id]++; seen[id] > 1 {
						t.Errorf("%s gives %s twice", list[0], id)
					}
				}
			}
			kit.Equal(t, list[0], len(seen), want)
		}
	})
}

func TestALongDocumentFitsEveryResult(t *testing.T) {
	kit.EachStore(t, func(t *testing.T, w *kit.World) {
		s := newSite(t, w)
		version := func(letter string) string {
			text := strings.Repeat(letter, 2500)
			return fmt.Sprintf(`{"intro":%q,"closing":%[1]q,"internalNotes":%[1]q,"editor":{"positions":%s}}`, text, repeated(150, func(i int) string {
				return fmt.Sprintf(`{"id":"line%d","title":"Work","description":%q,"unitPrice":"1"}`, i, text[:400])
			}))
		}
		quote := s.Create("create_quote_draft", version("á"))
		for tool, result := range map[string]gjson.Result{
			"create": quote, "update": s.Update("update_document_draft", quote, version("é")), "get": s.get("get_document", quote),
			"compare": s.get("compare_documents", quote), "fetch": s.Call("fetch", `{"id":"document:%s"}`, kit.ID(quote)),
		} {
			if size := len(result.Raw); size > record.MaxResultBytes || size < 20_000 {
				t.Errorf("%s gives %d bytes", tool, size)
			}
		}
	})
}

func TestADateFilterFindsItsFirstRecordOnItsFirstPage(t *testing.T) {
	kit.EachStore(t, func(t *testing.T, w *kit.World) {
		meter := w.App.Store.(*workload.Meter)
		s := newSite(t, w)
		// Five years, of which the last was entered first. Invoices and quotes take turns.
		// The emulator scans every row for each tag, so there they are further apart; a scan would still read too many.
		const days = 5 * 365
		var dates []model.Date
		for i := 0; i < days; i += record.Choose(w.App.Settings.Local(), 1, 13) {
			dates = append(dates, model.Date("2022-01-01").AddDays((i+days-365)%days))
		}
		inBulk(s, sales.Documents, len(dates), func(i int) *model.Document {
			return &model.Document{Type: record.Choose(i%2 == 0, model.Invoice, model.Quote), Status: model.Draft, Heading: model.Heading{IssueDate: dates[i]}}
		})
		rejected := s.hours(`"date":"2022-04-01","minutes":1`).Value
		kit.Check(t, s.judge(false, rejected))
		inBulk(s, crew.TimeEntries, len(dates), func(i int) *model.TimeEntry {
			return &model.TimeEntry{MemberID: model.ID(s.rui), Date: dates[i], Minutes: 60}
		})
		// within returns the dates of a period, last entered first, of every nth record.
		within := func(from, to model.Date, nth int) (found []model.Date) {
			for i, date := range slices.Backward(dates) {
				if i%nth == 0 && date >= from && (to == "" || date <= to) {
					found = append(found, date)
				}
			}
			return found
		}
		for _, c := range []struct {
			tool, status    string
			from, to, first model.Date
		}{
			{"list_invoices", "", "2022-01-01", "2022-12-31", within("2022-01-01", "2022-12-31", 2)[0]},
			{"list_documents", "", "", "2022-03-09", within("", "2022-03-09", 1)[0]},
			{"list_documents", "", "2026-11-11", "", within("2026-11-11", "", 1)[0]},
			{"list_documents", "", "1900-01-01", "2023-02-15", within("", "2023-02-15", 1)[0]},
			{"list_documents", "", "2026-06-03", "2999-12-31", within("2026-06-03", "", 1)[0]},
			{"list_documents", "", "", "2009-06-01", ""},
			{"list_documents", "", "2060-06-01", "", ""},
			{"list_time_entries", "recorded", "2022-04-01", "2022-06-30", within("2022-04-01", "2022-06-30", 1)[0]},
			{"list_time_entries", "rejected", "2022-04-01", "2022-06-30", "2022-04-01"},
			{"list_time_entries", "approved", "", "2022-06-30", ""},
		} {
			args := fmt.Sprintf(`{"limit":1,"status":%q,"from":%q,"to":%q}`, c.status, c.from, c.to)
			used := meter.Measure(0, func() {
				page := s.Call(c.tool, args)
				kit.Equal(t, args, page.Get("items.0.issueDate").Str+page.Get("items.0.date").Str, string(c.first))
				kit.Equal(t, args+" ends", c.first != "" || !page.Get("nextCursor").Exists(), true)
			})
			if used.Reads > 70 {
				t.Errorf("%s read %d rows", args, used.Reads)
			}
		}
		walked := s.Walk("list_documents", `"limit":100,"from":"2025-12-17","to":"2026-03-03"`)
		kit.Equal(t, "a walk of a period", len(walked), len(within("2025-12-17", "2026-03-03", 1)))
	}, kit.Config{Wrap: workload.Metered})
}

func TestPeriodsOfManyTagsAndOddYears(t *testing.T) {
	kit.EachStore(t, func(t *testing.T, w *kit.World) {
		s := newSite(t, w)
		dates := []string{"1999-12-31", "2010-01-01", "2026-12-28", "2027-01-03", "2049-12-31", "2101-01-01"}
		s.Create("log_hours", `{"memberIds":[%q],"dates":%s,"minutes":60}`, s.rui, quoted(dates...))
		for i, date := range dates {
			kit.Equal(t, "from "+date, len(s.Walk("list_time_entries", `"limit":2,"from":"`+date+`"`)), len(dates)-i)
			kit.Equal(t, "to "+date, len(s.Walk("list_time_entries", `"limit":2,"to":"`+date+`"`)), i+1)
		}
	})
}

func TestPlaceholdersCountAsAbsent(t *testing.T) {
	kit.EachStore(t, func(t *testing.T, w *kit.World) {
		s := newSite(t, w)
		kit.Has(t, s.Call("list_projects", `{"limit":0,"cursor":"null","status":"null","customerId":"null"}`), "items.#", "1")
		kit.Has(t, s.hours(`"date":"2027-03-08","minutes":0,"start":"08:00","end":"12:00","projectId":"null"`).Value, "minutes", "240", "projectId", "")
		kit.Has(t, s.hours(`"date":"2027-03-09","minutes":60,"start":0,"end":"null","breakMinutes":0`).Value, "minutes", "60")
		quote := s.Create("create_quote_draft", `{"editor":{"positions":[{"level":0,"quantity":0,"unitPrice":0,"vatRate":0,"unit":"null","measurements":"null"}]}}`)
		kit.Has(t, quote.Get("editor.positions.0"), "level", "", "unit", "", "quantity", "0", "unitPrice", "0.00", "vatRate", "0")

		contact := s.Create("create_contact", `{"name":"Nulla","phone":"null","email":"null","address":"null","notes":"null and void"}`)
		kit.Has(t, contact, "phone", "", "email", "", "address", "", "notes", "null and void")
		// In a patch, what is absent stays.
		kit.Has(t, s.Update("update_contact", contact, `{"name":"null","notes":"null"}`), "name", "Nulla", "notes", "null and void")
		kit.Contains(t, s.Refused(fault.InvalidArgument, "create_contact", kit.Fresh(`{"name":"null"}`)), "data.name")
		s.Refused(fault.InvalidArgument, "update_contact", `{"id":%q,"version":0,"patch":{}}`, kit.ID(contact))
		s.Refused(fault.InvalidArgument, "list_projects", `{"limit":-1}`)
	})
}
