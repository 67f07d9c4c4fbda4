package ops

import (
	"github.com/aedifica/aedifica/functions/internal/office/catalog"
	"github.com/aedifica/aedifica/functions/internal/office/matching"
)

func catalogOps() []*Op {
	adjusts := Creates
	adjusts.Destructive, adjusts.advice = true, " On a retry use the same idempotencyKey."
	return []*Op{
		Define(Reads, About{
			"search_catalog", "Search the catalog", minimal, "/v1/catalog-items/search",
			"Find materials, services and equipment by name, size, code or category, best first. Give an item's id to a position as catalogItemId.",
		}, catalog.Search),
		Define(Computes, About{
			"match_catalog", "Match lines to the catalog", standard, "/v1/catalog-items/match",
			"Price a bill: up to 3 catalog items for each unpriced line of documentId, or for each of lines. " +
				"Check those that score under 70, then set each line's catalogItemId.",
		}, matching.Find),
		Define(adjusts, About{
			"adjust_prices", "Adjust prices", standard, "/v1/catalog-items/adjustments",
			"Raise the price or cost of all or some catalog items; a negative percent lowers it. Documents keep their values.",
		}, creating(catalog.Adjust)),
	}
}
