package firestore

import (
	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/aedifica/aedifica/functions/internal/store"
)

type indexField struct {
	FieldPath   string `json:"fieldPath"`
	ArrayConfig string `json:"arrayConfig,omitzero"`
	Order       string `json:"order,omitzero"`
}

type index struct {
	CollectionGroup store.Collection `json:"collectionGroup"`
	QueryScope      string           `json:"queryScope"`
	Fields          []indexField     `json:"fields"`
}

// exemption turns off a field's automatic indexes.
type exemption struct {
	CollectionGroup store.Collection `json:"collectionGroup"`
	FieldPath       string           `json:"fieldPath"`
	TTL             bool             `json:"ttl,omitzero"`
	Indexes         []indexField     `json:"indexes"`
}

// IndexFile returns firestore.indexes.json for the declared collections.
func IndexFile() ([]byte, error) {
	var file struct {
		Indexes        []index     `json:"indexes"`
		FieldOverrides []exemption `json:"fieldOverrides"`
	}
	for _, collection := range store.Declarations {
		exempt := func(field string) {
			file.FieldOverrides = append(file.FieldOverrides,
				exemption{CollectionGroup: collection.Name, FieldPath: field, TTL: field == expiresField})
		}
		exempt(dataField)
		if collection.Counted {
			exempt(countsField)
		}
		if collection.Tagged {
			exempt(tagsField)
			file.Indexes = append(file.Indexes, index{collection.Name, "COLLECTION", []indexField{
				{FieldPath: tagsField, ArrayConfig: "CONTAINS"},
				{FieldPath: orderField, Order: "DESCENDING"},
			}})
		}
		if collection.Expires {
			exempt(expiresField)
		}
	}
	data, err := json.Marshal(file, jsontext.WithIndent("  "))
	return append(data, '\n'), err
}
