package ops

import (
	"context"
	"strings"

	"github.com/aedifica/aedifica/functions/internal/codec"
	"github.com/aedifica/aedifica/functions/internal/model"
	"github.com/aedifica/aedifica/functions/internal/office/settings"
	"github.com/aedifica/aedifica/functions/internal/record"
)

func accountOps() []*Op {
	return []*Op{
		Define(Reads, About{
			"whoami", "Who am I", minimal, "/v1/whoami",
			"The firm that you work for, your scopes, and today's date in the firm's time zone.",
		}, settings.WhoAmI).firmlessFor(model.ActorService),
		Define(Reads, About{
			"get_org", "Get the firm", standard, "/v1/org",
			"The firm's details and terms, and its members (the crew) with their ids.",
		}, settings.GetCompany),
		Define(Reads, About{
			"search_global", "Search everything", minimal, "/v1/search",
			"Find any record, best first, by name, code, number, e-mail, phone or NIF; documents also by customer or project. " +
				"partial means that none has every word. Use it to get an id, and before you create a contact.",
		}, record.SearchAll),
		Define(Reads, About{
			"search", "Search for citation", all, "/v1/citations",
			"Search the firm's records for sources to cite. Pass a result's id to fetch.",
		}, searchCitations),
		Define(Reads, About{
			"fetch", "Fetch for citation", all, "/v1/citations/{id}",
			"Read a record that search found, as text to cite.",
		}, fetchCitation),
	}
}

// citation is a record in the shape that ChatGPT cites from. Its id is "resource:id".
type citation struct {
	ID    string `json:"id"`
	Title string `json:"title"`
	Text  string `json:"text,omitzero"`
	URL   string `json:"url"`
}

type citations struct {
	Results []citation `json:"results"`
	Partial bool       `json:"partial,omitzero"`
}

type citationQuery struct {
	Query string `json:"query" is:"required,max=500"`
}

type citationID struct {
	ID string `json:"id" is:"required"`
}

func cite(s *record.Session, found record.Hit) citation {
	return citation{ID: found.Resource + ":" + string(found.ID), Title: found.Title, URL: found.URL(s)}
}

func searchCitations(ctx context.Context, s *record.Session, in citationQuery) (out citations, err error) {
	page, err := record.SearchAll(ctx, s, record.Search{Query: in.Query})
	out.Partial = page.Partial
	for _, found := range page.Items {
		out.Results = append(out.Results, cite(s, found))
	}
	return out, err
}

func fetchCitation(ctx context.Context, s *record.Session, in citationID) (citation, error) {
	resource, id, _ := strings.Cut(in.ID, ":")
	found, text, err := record.Fetch(ctx, s, resource, model.ID(id))
	if err != nil {
		return citation{}, err
	}
	out := cite(s, found)
	// As text, a record's quotation marks are escaped, which makes it longer.
	for out.Text = string(text); len(codec.Encode(out)) > record.MaxResultBytes; {
		out.Text = record.Clip(out.Text, len(out.Text)*9/10)
	}
	return out, nil
}
