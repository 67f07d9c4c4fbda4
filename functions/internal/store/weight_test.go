package store_test

import (
	"testing"

	"github.com/aedifica/aedifica/functions/internal/store"
	kit "github.com/aedifica/aedifica/functions/internal/testkit"
)

func TestAWriteWeighsTheIndexEntriesThatItRemoves(t *testing.T) {
	bare := store.Row{Key: store.Key{Org: "firm", Collection: store.Contacts, ID: "ana"}, Data: []byte(`{}`)}
	tagged := bare
	tagged.Tags = []string{"role=customer"}
	entry := store.Weigh(store.Swap(tagged)) - store.Weigh(store.Swap(bare))
	// Two names, an order, the tag in the document and in the entry, and an entry's overhead.
	kit.Equal(t, "one tag", entry, store.Weight(35+48+10+2*14+32))

	stored := tagged
	stored.Revision = 1
	kit.Equal(t, "a replacement", store.Weigh(store.Swap(stored)), store.Weigh(store.Swap(tagged))+entry)
	retagged := store.Swap(stored)
	retagged.FormerTags = []string{"role=supplier", "role=customer", "kind=whatever"}
	kit.Equal(t, "with its former tags", store.Weigh(retagged), store.Weigh(store.Swap(tagged))+3*entry)
}
