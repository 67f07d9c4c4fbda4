package doors_test

import (
	"net/http"
	"path/filepath"
	"testing"

	"github.com/aedifica/aedifica/functions/internal/access"
	"github.com/aedifica/aedifica/functions/internal/backup"
	"github.com/aedifica/aedifica/functions/internal/fault"
	"github.com/aedifica/aedifica/functions/internal/i18n"
	"github.com/aedifica/aedifica/functions/internal/model"
	"github.com/aedifica/aedifica/functions/internal/record"
	"github.com/aedifica/aedifica/functions/internal/search"
	"github.com/aedifica/aedifica/functions/internal/store"
	kit "github.com/aedifica/aedifica/functions/internal/testkit"
	"github.com/aedifica/aedifica/functions/internal/testkit/visitor"
)

// A throwaway kind, with nothing but this file. Every test of this package that
// walks the operations, such as those of isolation, scopes and cursors, walks its tools too.

type van struct {
	Plate     string   `json:"plate,omitzero" is:"required"`
	Model     string   `json:"model,omitzero"`
	ProjectID model.ID `json:"projectId,omitzero"`
	model.Meta
}

var vans = &record.Kind[*van]{
	About: record.About{
		Name: "van", Collection: "vans", Section: "vans", Route: "vans", Menu: 90,
		One: i18n.Phrase{EN: "Van", PT: "Carrinha"}, Many: i18n.Phrase{EN: "Vans", PT: "Carrinhas"},
		Labels: map[string]i18n.Phrase{"plate": {EN: "Number plate", PT: "Matrícula"}, "model": {EN: "Model", PT: "Modelo"}},
		Sample: `{"plate":$text,"projectId":$projectId}`,
		Tools: record.Tools{
			List:   record.Tool{Name: "list_vans", Title: "List vans", Toolset: access.All, Description: "List the firm's vans."},
			Get:    record.Tool{Name: "get_van", Title: "Get a van", Toolset: access.All, Description: "Read one van."},
			Create: record.Tool{Name: "create_van", Title: "Create a van", Toolset: access.All, Description: "Add a van."},
			Update: record.Tool{Name: "update_van", Title: "Update a van", Toolset: access.All, Description: "Change a van."},
		},
	},
	Terms:    func(v *van) search.Terms { return search.Terms{}.Code(v.Plate).Text(v.Model) },
	Headline: func(v *van) (string, string) { return v.Plate, v.Model },
	Links: func(v *van) []record.Link {
		return []record.Link{record.LinkTo("projectId", store.Projects, v.ProjectID)}
	},
}

// Its line in the registry.
func init() { record.Register(vans) }

func TestANewKindNeedsOnlyItsLineInTheRegistry(t *testing.T) {
	kit.EachStore(t, func(t *testing.T, w *kit.World) {
		f, other := w.NewFirm(t), w.NewFirm(t)
		id := kit.ID(f.Create("create_van", `{"plate":"AA-00-ZZ","model":"Furgão <b>"}`))

		kit.Has(t, f.Call("list_vans", `{}`), "items.#", "1", "items.0.plate", "AA-00-ZZ")
		kit.Has(t, f.Do(http.MethodGet, "/v1/vans/"+id, "").JSON(), "model", "Furgão <b>")
		kit.Has(t, f.Call("search_global", `{"query":"furgao"}`), "items.0.resource", "van", "items.0.id", id)

		kit.Has(t, other.Call("list_vans", `{}`), "items.#", "0")
		kit.Has(t, other.Call("search_global", `{"query":"furgao"}`), "items.#", "0")
		other.Refused(fault.NotFound, "get_van", `{"id":%q}`, id)

		owner, base := visitor.Owner(f), "/app/"+f.ID
		kit.Contains(t, owner.Get(base+"/contacts").Body, `href="`+base+`/vans"`, "Vans")
		kit.Contains(t, owner.Get(base+"/vans").Body, "AA-00-ZZ", base+"/vans/"+id)
		kit.Contains(t, owner.Get(base+"/vans/"+id).Body, "AA-00-ZZ", "Furgão &lt;b&gt;")
		kit.Contains(t, owner.Get(base+"/vans/new").Body, "Number plate", `name="plate"`, `name="projectId"`)
		kit.Contains(t, owner.Get(base+"/settings/audit").Body, "Van", base+"/vans/"+id)
		kit.Equal(t, "another firm's page", visitor.Owner(other).Get("/app/"+other.ID+"/vans/"+id).Status, http.StatusNotFound)

		path := filepath.Join(t.TempDir(), "firm.gz")
		kit.Must(backup.Save(t.Context(), w.App.Store, model.ID(f.ID), path))(t)
		copied := kit.OnSQLite(t).Restored(t, path)
		kit.Check(t, copied.World.App.Migrator.Rebuild(t.Context(), model.ID(f.ID)))
		kit.Has(t, copied.Call("search_global", `{"query":"aa00zz"}`), "items.0.id", id)
		f.Sound()
	})
}
