package office_test

import (
	"testing"

	"github.com/tidwall/gjson"

	"github.com/aedifica/aedifica/functions/internal/fault"
	"github.com/aedifica/aedifica/functions/internal/model"
	"github.com/aedifica/aedifica/functions/internal/office/contacts"
	kit "github.com/aedifica/aedifica/functions/internal/testkit"
)

func TestSearchFindsWhatPeopleType(t *testing.T) {
	kit.EachStore(t, func(t *testing.T, w *kit.World) {
		j := newJob(t, w)
		contact := j.Create("create_contact", `{"name":"João Conceição-Araújo","nif":"PT 123 456 789","phone":"210000001 / +351 912 345 678","email":"joao.araujo@client.example"}`)
		item := j.Create("create_catalog_item", `{"type":"materials","name":"Tubo multicamada Ø16","code":"TM-16/002"}`)
		message := j.Create("create_message", `{"projectId":%q,"body":"Infiltração na cobertura"}`, j.project)
		quote := j.quote(`"title":"Impermeabilização",`, `{"unitPrice":"1"}`)
		j.Issue(kit.ID(quote))
		reference := j.Call("get_quote", `{"id":%q}`, kit.ID(quote)).Get("reference").Str
		for id, queries := range map[string][]string{
			kit.ID(contact): {
				"joao", "210 000 001", "ARAÚJO joã", "concei", "conceica", "123456789", "123 456 789", "pt123456789", "912345678", "91 234 56 78",
				"+351912345678", "00351 912 345 678", "araujo 912 345", "Joao.Araujo@client.example",
			},
			kit.ID(item):    {"tm16002", "TM 16 002", "tm-16", "multicam tubo", "ø16"},
			kit.ID(message): {"infiltracao"},
			kit.ID(quote):   {"impermeabilizaca", reference},
		} {
			for _, query := range queries {
				kit.Equal(t, query, ids(j.Walk("search_global", `"query":"`+query+`"`)), []string{id})
			}
		}
		for _, query := range []string{"ao", "xisto", "912345679"} {
			kit.Has(t, j.Call("search_global", `{"query":%q}`, query), "items", "[]")
		}
		kit.Has(t, j.Call("search_global", `{"query":"joao tubo"}`), "items.#", "2", "partial", "true")
		j.Refused(fault.InvalidArgument, "search_global", `{"query":"?!"}`)
		kit.Has(t, j.Call("search_global", `{"query":"tubo"}`), "items.0.resource", "catalog_item", "items.0.title", "Tubo multicamada Ø16", "items.0.subtitle", "TM-16/002")

		j.Update("update_catalog_item", item, `{"name":"Cano"}`)
		kit.Has(t, j.Call("search_catalog", `{"query":"multicamada"}`), "items", "[]")
		cited := j.Call("search", `{"query":"cano"}`).Get("results.0")
		kit.Has(t, cited, "title", "Cano", "url", w.URL+"/app/"+j.ID+"/catalog/"+kit.ID(item))
		fetched := j.Call("fetch", `{"id":%q}`, kit.ID(cited))
		kit.Has(t, fetched, "id", kit.ID(cited), "url", cited.Get("url").Str)
		kit.Has(t, gjson.Parse(fetched.Get("text").Str), "code", "TM-16/002")
	})
}

func TestASameNIFOrEmailWarns(t *testing.T) {
	kit.EachStore(t, func(t *testing.T, w *kit.World) {
		f := w.NewFirm(t)
		first := f.Create("create_contact", `{"name":"Ana","nif":"123456789","email":"ana@client.example"}`)
		second := f.Create("create_contact", `{"name":"Ana S.","nif":"PT123456789"}`)
		kit.Has(t, second, "warnings.#.code", `["duplicate_nif"]`)
		kit.Contains(t, second.Get("warnings.0.message").Str, kit.ID(first))
		kit.Contains(t, f.Update("update_contact", second, `{"email":"ANA@client.example"}`).Get("warnings.#.code").Raw, "duplicate_email")
		for _, nif := range []string{"NaN", "NIF: 123456780", "12345678", "PT123456780"} {
			f.Refused(fault.InvalidArgument, "create_contact", kit.Fresh(`{"name":"Wrong","nif":%q}`), nif)
		}
		kit.Has(t, f.Create("create_contact", `{"name":"Spanish","nif":"ESB12345678"}`), "warnings", "")
		kit.Has(t, f.Create("create_contact", `{"name":"French","nif":"123456780","address":{"country":"France"}}`), "nif", "123456780")
	})
}

func TestARareMatchAmongManyRows(t *testing.T) {
	kit.EachStore(t, func(t *testing.T, w *kit.World) {
		f := w.NewFirm(t)
		oldest := f.Create("create_contact", `{"name":"Construções Rocha","kind":"company","roles":["customer"]}`)
		session := f.Session()
		for range 520 {
			common := &model.Contact{Party: model.Party{Name: "Construções Silva"}, Roles: []model.ContactRole{"customer"}}
			kit.Must(contacts.Kind.Create(t.Context(), session, common, string(model.NewID())))(t)
		}
		for _, query := range []string{"rocha construcoes", "construcoes rocha"} {
			kit.Has(t, f.Call("search_global", `{"query":%q}`, query), "items.#.id", `["`+kit.ID(oldest)+`"]`, "nextCursor", "")
		}
		// So does the rarer filter.
		kit.Has(t, f.Call("list_contacts", `{"role":"customer","kind":"company"}`), "items.#.id", `["`+kit.ID(oldest)+`"]`, "nextCursor", "")
		kit.Equal(t, "a walk of the search", len(f.Walk("search_global", `"query":"constr","limit":100`)), 521)
	})
}
