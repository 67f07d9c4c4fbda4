package console_test

import (
	"cmp"
	"maps"
	"net/http"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/PuerkitoBio/goquery"

	"github.com/aedifica/aedifica/functions/internal/demo"
	kit "github.com/aedifica/aedifica/functions/internal/testkit"
	"github.com/aedifica/aedifica/functions/internal/testkit/visitor"
)

var (
	anID     = regexp.MustCompile(`\b(?:[a-z2-7]{20}|[A-Za-z0-9]{28})\b`)
	download = regexp.MustCompile(`/(pdf|xlsx|csv|zip)\b`)
)

// shapeOf names a page whatever record it is about, and whatever its parameters are set to.
func shapeOf(address string) string {
	path, query, _ := strings.Cut(address, "?")
	values, _ := url.ParseQuery(query)
	values.Del("back")
	return strings.TrimPrefix(anID.ReplaceAllString(path, "id"), "/app/id") + strings.TrimSuffix("?"+strings.Join(slices.Sorted(maps.Keys(values)), "&"), "?")
}

// crawl follows the links from the home page, to some pages of each shape, and fails on any that leads nowhere.
func crawl(v *visitor.Visitor, perShape int) (pages []*visitor.Page) {
	queue, known, shapes := []string{v.Base + "/home"}, map[string]bool{}, map[string]int{}
	for ; len(queue) > 0; queue = queue[1:] {
		page := v.Visit(queue[0])
		kit.Equal(v.T, queue[0], page.Status, http.StatusOK)
		pages = append(pages, page)
		for _, link := range page.Find(`a[href^="/app/"]`).EachIter() {
			address, _, _ := strings.Cut(link.AttrOr("href", ""), "#")
			// Documents differ most from each other, and of filters one is enough.
			shape, most := shapeOf(address), 1
			if shape == "/documents/id" || shape == "/requests/id" {
				most = perShape
			}
			if !known[address] && !download.MatchString(address) && shapes[shape] < most && strings.Count(shape, "&") < 3 {
				known[address], queue = true, append(queue, address)
				shapes[shape]++
			}
		}
	}
	return pages
}

// wordsOn returns all that a page says or has read aloud, but for what is there to be copied into a program.
func wordsOn(page *visitor.Page) string {
	page.Find("pre.code, label:has([name=daysOff]) small").Remove()
	words := []string{page.TextOf("title, body")}
	for _, name := range []string{"aria-label", "placeholder", "data-ask", "data-label", "alt"} {
		words = append(words, page.Find("["+name+"]").Map(func(_ int, s *goquery.Selection) string { return s.AttrOr(name, "") })...)
	}
	return strings.Join(words, " ")
}

var (
	forPrograms = regexp.MustCompile(`\b[a-z]+([A-Z][a-z]+)+\b|\b[a-z]+(_[a-z]+)+\b|\b\d{4}-\d\d-\d\d|\b(null|true|false)\b|%!|<nil>|` + anID.String() + `([^@]|$)`)
	// Digits and the dots before a key's hint end no word, or a random e-mail or hint would now and then hold one.
	english = regexp.MustCompile(`(?i)(?:^|[^\pL\pN.@…-])(the|and|with|without|is|of|to|not|this|your|has|by|from|name|date|amount|key|assistant|draft|quote|invoice|hours|open|paid|net|cost|update|create|start|end|kind|status)(?:$|[^\pL\pN.@…-])`)
)

func checkWords(t *testing.T, page *visitor.Page, language string) {
	t.Helper()
	words, patterns := wordsOn(page), []*regexp.Regexp{forPrograms}
	if language == "pt" {
		patterns = append(patterns, english)
	}
	for _, pattern := range patterns {
		if at := pattern.FindStringIndex(words); at != nil {
			t.Errorf("%s in %s says: …%s…", shapeOf(page.Address), language, words[max(0, at[0]-40):min(len(words), at[1]+40)])
		}
	}
}

// demoFirm is the demo, in a language.
func demoFirm(t *testing.T, language string) *kit.Firm {
	w := kit.OnSQLite(t)
	owner := kit.Must(demo.Seed(t.Context(), w.App))(t).Owner
	f := &kit.Firm{Client: &kit.Client{T: t}, World: w, ID: string(owner.OrgID), Owner: owner}
	f.Client = f.NewClient("read", "write")
	f.Configure(`{"language":"` + language + `"}`)
	return f
}

// mistype sends each of a page's forms that has something to type in, filled with one text.
func mistype(v *visitor.Visitor, page *visitor.Page, text string) (answers []*visitor.Page) {
	const typed = "input[name]:not([type=hidden], [type=checkbox], [type=file], [name=language]), textarea"
	for _, form := range page.Find("main form[method=post][id]:has(" + typed + ")").EachIter() {
		var values []string
		for _, field := range form.Find(typed).EachIter() {
			values = append(values, field.AttrOr("name", ""), text)
		}
		answer := page.Try("#"+form.AttrOr("id", ""), values...)
		kit.Equal(v.T, "the server's own fault at "+answer.Address, answer.Status >= http.StatusInternalServerError, false)
		answers = append(answers, answer)
	}
	return answers
}

func TestNoPageShowsAFieldsNameOrAnUntranslatedPhrase(t *testing.T) {
	t.Parallel()
	for _, language := range []string{"pt", "en"} {
		t.Run(language, func(t *testing.T) {
			t.Parallel()
			check := func(f *kit.Firm) {
				t, v := f.T, visitor.Owner(f)
				pages, tried := crawl(v, 12), map[string]bool{}
				for _, page := range pages {
					checkWords(t, page, language)
					if path, _, _ := strings.Cut(shapeOf(page.Address), "?"); !tried[path] {
						tried[path] = true
						for _, answer := range slices.Concat(mistype(v, page, ""), mistype(v, page, "-1")) {
							checkWords(t, answer, language)
						}
					}
				}
				kit.Equal(t, "pages were found", len(tried) > 25, true)
			}
			t.Run("demo", func(t *testing.T) { check(demoFirm(t, language)) })
			t.Run("empty", func(t *testing.T) {
				kit.EachStore(t, func(t *testing.T, w *kit.World) {
					f := w.NewFirm(t)
					f.Configure(`{"language":"` + language + `"}`)
					check(f)
				})
			})
		})
	}
}

func TestRefusalsForAModelAreRewordedForAPerson(t *testing.T) {
	kit.EachStore(t, func(t *testing.T, w *kit.World) {
		f := w.NewFirm(t)
		f.Configure(`{"language":"pt","nif":"501964843"}`)
		doc, v := f.Create("create_quote_draft", `{"editor":{"positions":[{"title":"Telha"}]}}`), owner(f)
		for _, patch := range []string{"", `{"customerId":"` + kit.ID(f.Create("create_contact", `{"name":"Ana"}`)) + `"}`} {
			doc = f.Update("update_document_draft", doc, cmp.Or(patch, `{"title":"Telhado"}`))
			refused := v.Visit(doc.Get("url").Str).Try("#finalize button")
			kit.Equal(t, "finalizing", refused.Status, http.StatusConflict)
			checkWords(t, refused, "pt")
		}
	})
}
