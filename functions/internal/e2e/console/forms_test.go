package console_test

import (
	"fmt"
	"net/http"
	"strings"
	"testing"

	kit "github.com/aedifica/aedifica/functions/internal/testkit"
	"github.com/aedifica/aedifica/functions/internal/testkit/visitor"
)

func TestRecordsAreCreatedAndEditedInForms(t *testing.T) {
	kit.EachStore(t, func(t *testing.T, w *kit.World) {
		f := w.NewFirm(t)
		f.Configure(`{"language":"pt"}`)
		rui, v := f.AddMember(`{"name":"Rui","role":"member"}`), visitor.Owner(f)

		contact := v.Open("/contacts/new").Submit("#form", "name", "Ana Costa", "phone", "+351 912 000 000 (casa)", "email", "ana@example.com",
			"address.city", "Faro", "roles", "customer", "roles", "supplier", "reverseCharge", "true", "tags", "vip, sul", "notes", "um\r\ndois")
		kit.Has(t, f.Call("get_contact", `{"id":%q}`, contact.ID()), "address.city", "Faro", "roles", `["customer","supplier"]`,
			"reverseCharge", "true", "tags", `["vip","sul"]`, "notes", "um\ndois", "createdBy.kind", "person")
		kit.Equal(t, "links to tap", contact.Has(`a[href="tel:+351912000000"]`) && contact.Has(`a[href="mailto:ana@example.com"]`), true)
		contact.Follow("#edit").Submit("#form")
		contact.Follow("#edit").Submit("#form", "reverseCharge", "", "tags", "", "address.street", "Rua A")
		kit.Has(t, f.Call("get_contact", `{"id":%q}`, contact.ID()), "version", "2", "reverseCharge", "", "tags", "", "address.city", "Faro", "address.street", "Rua A")

		back := contact.Follow(`#projects a.button`).Submit("#form", "name", "Telhado")
		kit.Equal(t, "the page after adding from the contact's", back.ID(), contact.ID())
		project := back.Follow("#projects .entries a")
		kit.Contains(t, project.Text(), "Telhado", "Cliente Ana Costa")
		project.Follow("#messages a.button").Submit("#form", "body", "Ligou de manhã", "kind", "call")
		project.Follow("#plan a.button").Submit("#form", "memberIds", rui, "start", "2027-07-01", "start.time", "08:00", "end", "2027-07-01", "end.time", "17:00")
		project = project.Follow("#hours a.button").Submit("#form", "memberId", rui, "date", "2027-01-04", "start", "08:00", "end", "12:30")
		kit.Contains(t, project.Text(), "Ligou de manhã", "Rui")
		kit.Contains(t, project.TextOf("#hours"), "Rui", "4 h 30")
		kit.Has(t, f.Call("list_assignments", `{}`), "items.0.start", "2027-07-01T08:00:00+01:00", "items.0.projectId", project.ID())
		kit.Equal(t, "the time in the form", project.Follow("#plan .entries a").Follow("#edit").Values("#form").Get("end.time"), "17:00")
		kit.Contains(t, project.Follow("#hours .entries a").Follow("#edit").Submit("#form", "end", "13:00").Text(), "5 h 00")

		item := v.Open("/catalog/new").Submit("#form", "type", "materials", "name", "Telha", "unitCost", "1,250", "markupPercent", "20")
		item.Follow("#edit").Submit("#form", "unitCost", "10")
		kit.Has(t, f.Call("get_catalog_item", `{"id":%q}`, item.ID()), "unitPrice", "12.00")
		refused := item.Follow("#edit").Try("#form", "unitCost", "1.250")
		kit.Contains(t, refused.Text(), `Escreva "1250" ou "1,250"`)
	})
}

func TestAFormLosesNothingAndRepeatsNothing(t *testing.T) {
	kit.EachStore(t, func(t *testing.T, w *kit.World) {
		f := w.NewFirm(t)
		v := visitor.Owner(f)
		refused := v.Open("/contacts/new").Try("#form", "name", "Ana", "nif", "123456780", "notes", "A long story", "roles", "customer")
		kit.Equal(t, "a wrong NIF", refused.Status, http.StatusBadRequest)
		kit.Contains(t, refused.TextOf("label:has([name=nif])"), "check digit")
		page := refused.Submit("#form", "nif", "123456789")
		kit.Equal(t, "the form sent twice", refused.Submit("#form", "nif", "123456789").ID(), page.ID())
		listed := f.Call("list_contacts", `{}`)
		kit.Has(t, listed, "items.#", "1", "items.0.roles", `["customer"]`)
		kit.Has(t, f.Call("get_contact", `{"id":%q}`, listed.Get("items.0.id").Str), "notes", "A long story")

		again := refused.Try("#form", "nif", "123456789", "name", "Ana Maria")
		kit.Contains(t, again.Text(), "already saved once")
		warned := again.Submit("#form")
		kit.Contains(t, warned.Text(), "Saved, but take note", "same NIF: Ana.")

		editing := page.Follow("#edit")
		f.Update("update_contact", f.Call("get_contact", `{"id":%q}`, page.ID()), `{"phone":"210000000","notes":"The assistant's story"}`)
		merged := editing.Try("#form", "notes", "My story", "address.city", "Faro")
		kit.Equal(t, "a conflict", merged.Status, http.StatusConflict)
		kit.Contains(t, merged.TextOf("#meanwhile"), "Phone: 210000000", "Notes: A long story → The assistant's story")
		merged.Submit("#form")
		merged.Submit("#form")
		kit.Has(t, f.Call("get_contact", `{"id":%q}`, page.ID()), "version", "3", "phone", "210000000", "notes", "My story", "address.city", "Faro")

		firm := v.Open("/settings")
		f.Configure(`{"phone":"289000000"}`)
		firm.Try("#firm", "licence", "12345-PUB").Submit("#firm")
		kit.Has(t, f.Call("get_org", `{}`), "phone", "289000000", "licence", "12345-PUB")
	})
}

func TestAPickerFindsWhatItDoesNotOffer(t *testing.T) {
	t.Parallel()
	f := kit.OnSQLite(t).NewFirm(t)
	oldest := kit.ID(f.Create("create_contact", `{"name":"Zulmira Antiga"}`))
	var rows []string
	for i := range 110 {
		rows = append(rows, fmt.Sprintf(`{"name":"Cliente %d"}`, i))
	}
	f.Call("import_rows", `{"as":"contacts","idempotencyKey":"k","rows":[%s]}`, strings.Join(rows, ","))
	v := visitor.Owner(f)
	form := v.Open("/projects/new")
	kit.Lacks(t, form.Text(), "Zulmira")
	kit.Has(t, v.Get(form.Find("[data-search]").AttrOr("data-search", "")+"&query=zulm").JSON(), "#", "1", "0.value", oldest)
	kit.Contains(t, v.Open("/projects/new?customerId="+oldest).TextOf("option[selected]"), "Zulmira Antiga")
	kit.Equal(t, "a list's own search", v.Open("/contacts").Submit("#narrow", "query", "antiga").TextOf(".entries"), "Zulmira Antiga")
}

func TestEveryKindOfRecordIsMadeEditedAndArchived(t *testing.T) {
	kit.EachStore(t, func(t *testing.T, w *kit.World) {
		f := w.NewFirm(t)
		rui, v := f.AddMember(`{"name":"Rui","role":"member"}`), visitor.Owner(f)
		invoice := kit.ID(f.Create("create_invoice_draft", `{"customerId":%s,"editor":{"positions":[{"title":"Roof","unitPrice":"100"}]}}`, draft(f).Get("customerId").Raw))
		f.Issue(invoice)
		for section, kind := range map[string]struct {
			tool, text string
			typed      []string
		}{
			"contacts":  {"list_contacts", "notes", []string{"name", "Bento"}},
			"projects":  {"list_projects", "description", []string{"name", "Garage"}},
			"catalog":   {"list_catalog_items", "description", []string{"type", "materials", "name", "Tile"}},
			"purchases": {"list_purchases", "description", []string{"net", "10"}},
			"payments":  {"list_payments", "note", []string{"invoiceId", invoice, "amount", "10"}},
			"plan":      {"list_assignments", "notes", []string{"memberIds", rui, "start", "2026-03-02", "end", "2026-03-02"}},
			"hours":     {"list_time_entries", "note", []string{"memberId", rui, "date", "2026-03-02", "minutes", "1"}},
		} {
			page := v.Open("/"+section+"/new").Submit("#form", kind.typed...).Follow("#edit").Submit("#form", kind.text, "Edited").Submit("#archive button")
			kit.Has(t, f.Call(kind.tool, `{"archived":true}`), "items.#", "1")
			kit.Contains(t, page.Submit("#archive button").Text(), "Edited")
			kit.Has(t, f.Call(kind.tool, `{"archived":true}`), "items.#", "0")
		}
		f.Sound()
	})
}
