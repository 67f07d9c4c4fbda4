package office

import (
	"context"
	"strings"

	"github.com/aedifica/aedifica/functions/internal/access"
	"github.com/aedifica/aedifica/functions/internal/codec"
	"github.com/aedifica/aedifica/functions/internal/fault"
	"github.com/aedifica/aedifica/functions/internal/model"
	"github.com/aedifica/aedifica/functions/internal/search"
	"github.com/aedifica/aedifica/functions/internal/store"
)

// Catalog is what the firm sells.
var Catalog = &Resource[*model.CatalogItem]{
	name:       "catalog_item",
	collection: store.CatalogItems,
	facets: func(item *model.CatalogItem) []string {
		return []string{facet("type", item.Type), facet("supplierId", item.SupplierID)}
	},
	terms: func(item *model.CatalogItem) search.Terms {
		return search.Terms{}.Code(item.Code).Text(item.Name, item.Category, item.Description)
	},
	headline: func(item *model.CatalogItem) (string, string) {
		return item.Name, joined(item.Code, item.UnitPrice.String(), item.Unit)
	},
	links: func(item *model.CatalogItem) []link { return []link{{"supplierId", store.Contacts, item.SupplierID}} },
	claims: func(item *model.CatalogItem) []claim {
		if strings.TrimSpace(item.Code) == "" {
			return nil
		}
		return []claim{{codeClaim(item.Code), fault.InvalidArgument, "code", msgCodeTaken}}
	},
	settle: func(_ context.Context, _ *access.Change, _, item *model.CatalogItem) error {
		item.Code = strings.TrimSpace(item.Code)
		if !item.SellingPrice().InRange() {
			return fault.Invalid("markupPercent", msgAmountTooLarge)
		}
		return nil
	},
	// A price that comes from the cost is not stored, so that it follows the cost.
	derive: func(_ context.Context, _ *Desk, items []*model.CatalogItem) error {
		for _, item := range items {
			item.UnitPrice = item.SellingPrice()
		}
		return nil
	},
}

// codeClaim names the claim on a catalog code, whatever its case.
func codeClaim(code string) model.ID {
	return model.ID("code-" + codec.Hash(strings.ToLower(strings.TrimSpace(code)))[:32])
}

// CatalogFilter selects catalog items.
type CatalogFilter struct {
	Type       model.CatalogType `json:"type,omitzero"`
	SupplierID model.ID          `json:"supplierId,omitzero"`
	Listing
}

func (f CatalogFilter) selection() selection[*model.CatalogItem] {
	return selection[*model.CatalogItem]{Listing: f.Listing, facets: []string{facet("supplierId", f.SupplierID), facet("type", f.Type)}}
}

// CatalogSearch is a search of the catalog.
type CatalogSearch struct {
	Search
	Type model.CatalogType `json:"type,omitzero"`
}

// SearchCatalog returns a page of the items that a search finds.
func (d *Desk) SearchCatalog(ctx context.Context, s CatalogSearch) (Page[*model.CatalogItem], error) {
	return Catalog.Search(ctx, d, s.Search, facet("type", s.Type))
}
