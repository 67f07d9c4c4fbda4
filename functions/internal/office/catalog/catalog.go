// Package catalog keeps the firm's price list.
package catalog

import (
	"context"
	"slices"

	"github.com/aedifica/aedifica/functions/internal/access"
	"github.com/aedifica/aedifica/functions/internal/i18n"
	"github.com/aedifica/aedifica/functions/internal/model"
	"github.com/aedifica/aedifica/functions/internal/record"
	"github.com/aedifica/aedifica/functions/internal/search"
	"github.com/aedifica/aedifica/functions/internal/store"
)

var about = record.About{
	Name:       "catalog_item",
	Collection: store.CatalogItems,
	One:        i18n.Phrase{EN: "Catalog item", PT: "Artigo"},
	Many:       i18n.Phrase{EN: "Catalog", PT: "Catálogo"},
	Hint:       i18n.Phrase{EN: "catalog item (see search_catalog)", PT: "artigo do catálogo (veja search_catalog)"},
	Keeps:      []store.Declaration{{Name: structure, FirmData: true}},
	Labels:     labels,
	Section:    "catalog",
	Menu:       80,
	Icon:       "M12 3l8 4.5v9L12 21l-8-4.5v-9zM4 7.5l8 4.5 8-4.5M12 12v9",
	Route:      "catalog-items",
	Sample:     `{"type":"materials","name":$text}`,
	Tools: record.Tools{
		List: record.Tool{
			Name: "list_catalog_items", Title: "List catalog items", Toolset: access.Standard,
			Description: "Browse the price list. To find an item, use search_catalog.",
		},
		Get: record.Tool{
			Name: "get_catalog_item", Title: "Get a catalog item", Toolset: access.Standard,
			Description: "Read one catalog item.",
		},
		Create: record.Tool{
			Name: "create_catalog_item", Title: "Create a catalog item", Toolset: access.Standard,
			Description: "Add a material, service or piece of equipment to the price list.",
		},
		Update: record.Tool{
			Name: "update_catalog_item", Title: "Update a catalog item", Toolset: access.Standard,
			Description: "Change or archive a catalog item. Lines already in documents keep their values.",
		},
	},
}

// Kind is the items that the firm sells.
var Kind = &record.Kind[*model.CatalogItem]{
	About:  about,
	Filter: record.FilterOf[Filter](),
	Facets: func(item *model.CatalogItem) []string {
		own := []string{record.Facet("type", item.Type), record.Facet("supplierId", item.SupplierID), categoryTag(item.Category)}
		return slices.Concat(identityTags(item), own, componentTags(item.ComponentIDs()))
	},
	Terms: func(item *model.CatalogItem) search.Terms {
		return search.Terms{}.Name(item.Name).Code(item.Code).Text(item.Category, item.Description)
	},
	Standing: search.Plentiful,
	Unit:     func(item *model.CatalogItem) string { return model.UsualUnit(item.Unit) },
	Headline: func(item *model.CatalogItem) (string, string) {
		return item.Name, record.Joined(item.Code, item.UnitPrice.String(), item.Unit)
	},
	Links: func(item *model.CatalogItem) []record.Link {
		return append(componentLinks(item), record.LinkTo("supplierId", store.Contacts, item.SupplierID))
	},
	Claims:     claims,
	Neighbours: suppliersOfCode,
	Warn:       refuseSharedCode,
	Settle:     settle,
	Finish: func(ctx context.Context, s *record.Session, items []*model.CatalogItem) error {
		return derive(ctx, s.Tenant, s.Tenant, items)
	},
}

// Filter selects catalog items.
type Filter struct {
	Type       model.CatalogType `json:"type,omitzero"`
	SupplierID model.ID          `json:"supplierId,omitzero"`
	record.Listing
}

// Selection implements record.Filter.
func (f Filter) Selection() record.Selection[*model.CatalogItem] {
	return record.Selection[*model.CatalogItem]{Listing: f.Listing, Facets: []string{record.Facet("supplierId", f.SupplierID), record.Facet("type", f.Type)}}
}

// Query is a search of the catalog.
type Query struct {
	record.Search
	Type model.CatalogType `json:"type,omitzero"`
}

// Search returns a page of the items that a search finds.
func Search(ctx context.Context, s *record.Session, wanted Query) (record.Page[*model.CatalogItem], error) {
	return Kind.Search(ctx, s, wanted.Search, record.Facet("type", wanted.Type))
}
