package search_test

import (
	"strconv"

	"github.com/aedifica/aedifica/functions/internal/model"
	"github.com/aedifica/aedifica/functions/internal/search"
	"github.com/aedifica/aedifica/functions/internal/search/searchtest"
)

// entriesOf gives each item its place in the list as its id.
func entriesOf(items []searchtest.Item) []search.Entry {
	entries := make([]search.Entry, len(items))
	for i, item := range items {
		entries[i] = search.Entry{
			ID: strconv.Itoa(i), Version: 1, Created: int64(i),
			Class: search.Class{Kind: "item", Standing: search.Plentiful, Unit: model.UsualUnit(item.Unit)},
			Terms: search.Terms{}.Name(item.Name).Code(item.Code).Facet("type=" + item.Type),
		}
	}
	return entries
}

func numberOf(id string) int {
	n, _ := strconv.Atoi(id)
	return n
}

func indexOf(entries ...search.Entry) *search.Index {
	index := search.NewIndex()
	index.Absorb(search.Build(entries)...)
	return index
}

func indexOfItems(items []searchtest.Item) *search.Index { return indexOf(entriesOf(items)...) }

func everything(search.Class) bool { return true }

func firstPage(index *search.Index, query string) []search.Hit {
	return index.Search(search.Request{Query: search.Parse(query), Keep: everything, Limit: 25}).Hits
}

// find returns the ids of the first page, unless it is partial.
func find(index *search.Index, query string) (ids []string) {
	for _, hit := range firstPage(index, query) {
		if hit.Fit != search.Partial {
			ids = append(ids, hit.ID)
		}
	}
	return ids
}
