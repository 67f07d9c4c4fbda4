package ops

import (
	"github.com/aedifica/aedifica/functions/internal/office/catalog"
)

func catalogOps() []*Op {
	return []*Op{
		Define(Reads, About{
			"search_catalog", "Search the catalog", minimal, "/v1/catalog-items/search",
			"Find materials, services and equipment by name, size, code or category, best first. Give an item's id to a position as catalogItemId.",
		}, catalog.Search),
	}
}
