package search_test

import (
	"net/url"
	"slices"
	"testing"

	"github.com/tidwall/gjson"

	"github.com/aedifica/aedifica/functions/internal/codec"
	"github.com/aedifica/aedifica/functions/internal/model"
	"github.com/aedifica/aedifica/functions/internal/search/searchtest"
	kit "github.com/aedifica/aedifica/functions/internal/testkit"
	"github.com/aedifica/aedifica/functions/internal/testkit/visitor"
)

func stock(c *kit.Client, items []searchtest.Item) {
	c.T.Helper()
	for batch := range slices.Chunk(items, 500) {
		done := c.Call("import_rows", `{"as":"catalog","idempotencyKey":%q,"rows":%s}`, model.NewID(), codec.Encode(batch))
		kit.Has(c.T, done, "errors", "[]")
	}
}

func stockNames(c *kit.Client, names ...string) {
	c.T.Helper()
	items := make([]searchtest.Item, len(names))
	for i, name := range names {
		items[i] = searchtest.Item{Type: "materials", Name: name}
	}
	stock(c, items)
}

func ask(c *kit.Client, tool, query string) gjson.Result {
	c.T.Helper()
	return c.Call(tool, `{"query":%s}`, codec.Encode(query))
}

// whole returns a field of each item of a search's first page, unless the page is partial.
func whole(page gjson.Result, field string) []string {
	if page.Get("partial").Bool() {
		return nil
	}
	return kit.Texts(page.Get("items.#." + field))
}

// doors returns, for each way to search, the name of the first record that a query finds.
func doors(f *kit.Firm) map[string]func(query string) string {
	owner := visitor.Owner(f)
	console := func(path string) func(string) string {
		return func(query string) string {
			return owner.Open(path + "?query=" + url.QueryEscape(query)).Find(".entries a").First().Text()
		}
	}
	tool := func(name, path string) func(string) string {
		return func(query string) string { return ask(f.Client, name, query).Get(path).Str }
	}
	return map[string]func(string) string{
		"search_catalog": tool("search_catalog", "items.0.name"),
		"search_global":  tool("search_global", "items.0.title"),
		"search":         tool("search", "results.0.title"),
		"REST": func(query string) string {
			return f.Do("GET", "/v1/search?query="+url.QueryEscape(query), "").JSON().Get("items.0.title").Str
		},
		"console":      console("/search"),
		"console list": console("/catalog"),
	}
}

// secondProcess returns the firm's client at another process on the same store.
func secondProcess(t *testing.T, f *kit.Firm) *kit.Client {
	return &kit.Client{T: t, URL: kit.Serve(t, f.World.Env()).URL, Key: f.Key}
}
