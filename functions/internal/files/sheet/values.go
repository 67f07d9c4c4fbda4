package sheet

import (
	"strings"

	"github.com/aedifica/aedifica/functions/internal/codec"
)

// values are a row's fields, in the notation of import_rows. An empty cell has none.
type values map[string]string

const listSeparator = ", "

// encode returns the row's JSON. Only a contact has fields that are more than text.
func (v values) encode() []byte {
	row, address := make(map[string]any, len(v)), values{}
	for name, value := range v {
		switch name {
		case "street", "postalCode", "city", "country":
			address[name], row["address"] = value, address
		case "roles", "tags":
			row[name] = strings.Split(value, listSeparator)
		default:
			row[name] = value
		}
	}
	return codec.Encode(row)
}
