package console_test

import (
	"net/http"
	"testing"

	"github.com/aedifica/aedifica/functions/internal/i18n"
	"github.com/aedifica/aedifica/functions/internal/model"
	"github.com/aedifica/aedifica/functions/internal/money"
	"github.com/aedifica/aedifica/functions/internal/record"
	"github.com/aedifica/aedifica/functions/internal/store"
	kit "github.com/aedifica/aedifica/functions/internal/testkit"
	"github.com/aedifica/aedifica/functions/internal/testkit/visitor"
)

// van is a kind of record that the console has never heard of.
type van struct {
	Plate    string       `json:"plate" is:"required,max=10"`
	Price    money.Amount `json:"price,omitzero" is:"min=0"`
	DriverID model.ID     `json:"driverId,omitzero"`
	Stops    []struct {
		ProjectID model.ID      `json:"projectId" is:"required"`
		Distance  money.Decimal `json:"distance,omitzero"`
	} `json:"stops,omitzero"`
	model.Meta
}

func init() {
	record.Register(&record.Kind[*van]{
		About: record.About{
			Name: "van", Collection: "vans", Section: "vans", Route: "vans", Menu: 90,
			One: i18n.Phrase{EN: "Van", PT: "Carrinha"}, Many: i18n.Phrase{EN: "Vans", PT: "Carrinhas"},
			Labels: map[string]i18n.Phrase{
				"plate": {EN: "Number plate", PT: "Matrícula"}, "price": {EN: "Price", PT: "Preço"}, "driverId": {EN: "Driver", PT: "Condutor"},
				"stops": {EN: "Stops", PT: "Paragens"}, "distance": {EN: "Distance", PT: "Distância"},
			},
			Tools: record.Tools{Create: record.Tool{Name: "create_van"}, Update: record.Tool{Name: "update_van"}},
		},
		Headline: func(v *van) (string, string) { return v.Plate, "" },
		Links:    func(v *van) []record.Link { return []record.Link{record.LinkTo("driverId", store.Members, v.DriverID)} },
	})
}

func TestAKindThatIsOnlyRegisteredHasAllItsPages(t *testing.T) {
	kit.EachStore(t, func(t *testing.T, w *kit.World) {
		f := w.NewFirm(t)
		driver, site := f.AddMember(`{"name":"Rui","role":"member"}`), kit.ID(f.Create("create_project", `{"name":"Roof"}`))
		v := visitor.Owner(f)
		form := v.Open("/contacts").Follow(`nav a:contains("Vans")`).Follow(`a:contains("Add")`)
		kit.Contains(t, form.Text(), "New van", "Number plate", "Driver", "Rui", "Distance")

		refused := form.Try("#form", "plate", "AA-00-AA", "price", "9000", "driverId", driver, "stops[1].distance", "12.5")
		kit.Equal(t, "a row without its project", refused.Status, http.StatusBadRequest)
		kit.Contains(t, refused.TextOf(`label:has([name="stops[0].projectId"])`), "Is required")
		page := refused.Submit("#form", "stops[0].projectId", site)
		kit.Contains(t, page.Text(), "Saved.", "AA-00-AA", "Price 9,000.00 €", "Driver Rui", "Roof · Distance: 12.5")

		page = page.Follow("#edit").Submit("#form", "price", "8500", "stops[0].projectId", "", "stops[0].distance", "")
		kit.Lacks(t, page.Text(), "Roof")
		kit.Contains(t, v.Open("/vans").Text(), "AA-00-AA Rui 8,500.00 €", "Total of the list (1) 8,500.00 €")
		page.Submit("#archive button")
		kit.Lacks(t, v.Open("/vans").Text(), "AA-00-AA")
		v.Open("/vans").Follow(`a:contains("Archived")`).Follow(".entries a").Submit("#archive button")
		kit.Contains(t, v.Open("/vans").Text(), "AA-00-AA")
	})
}
