package record

import "github.com/aedifica/aedifica/functions/internal/codec"

// HashedFacet is Facet for a value that may be long, such as a name.
func HashedFacet(field, value string) string {
	if value == "" {
		return ""
	}
	return Facet(field, codec.Hash(value)[:16])
}
